//! A 2D physics engine for games where things bounce, break and collide by the pixel.
//!
//! ```
//! use carom::{Body, Shape, World};
//!
//! let mut world = World::new(); // metres, y up, the Earth's gravity, 60 Hz
//! world.add(Body::fixed().with(Shape::rect(20.0, 1.0)))?;
//! let ball = world.add(Body::dynamic().at([0.0, 5.0]).with(Shape::circle(0.5).restitution(0.8)))?;
//! for _ in 0..180 {
//!     world.step();
//!     for hit in world.events().hits() {
//!         println!("bounced at {:.1} m/s", hit.speed);
//!     }
//! }
//! assert!(world.body(ball)?.at().y > 1.0);
//! # Ok::<(), carom::Error>(())
//! ```
//!
//! A [`World`] holds bodies and joints. [`Body`], [`Shape`] and [`Joint`] describe them, in code or in a [`Scene`] file.
//! Handles lead back to them: [`World::body`] reads a body and [`World::body_mut`] changes it. Wherever a point is
//! wanted, an array, a tuple, a [`Vec2`] or a `mint` vector will do.
//!
//! - Bounces follow the closed form, and fast bodies do not pass through each other. There is nothing to switch on.
//! - The same calls give the same bits on every machine, with any instruction set and any number of threads.
//! - A call that is refused changes nothing, and its [`Error`] names the cause.
//!
//! The features `cutting`, `json`, `save` and `threads` are on by default. A game builds sooner without those it lacks a use for.

// The stores have methods that only these features call.
#![cfg_attr(not(all(feature = "cutting", feature = "json", feature = "save")), allow(dead_code, unused_imports))]

// Each folder uses only those above it, which `tests/layers.rs` checks.
mod base;

mod scene;

mod model;

mod joints;

mod collision;

mod dynamics;

mod world;

mod tools;

mod step;

mod io;

#[cfg(test)]
mod hard_use;

pub use base::error::{Error, Result};
pub use base::executor::{Executor, Job};
pub use base::handle::{BodyId, JointId, ShapeId};
pub use base::simd::Simd;
pub use base::{limits, math};
pub use carom_geometry::{self as geometry, Aabb, Pose, Ray, Rot, Vec2, vec2};
pub use dynamics::pre_solve::{ContactSide, PreSolve};
pub use model::events::{Crush, Cut, Events, Hit, JointBreak, PixelChange, ShapeTouch, Touch};
pub use model::{Character, Surface};
pub use scene::*;
pub use step::clock::Clock;
#[cfg(feature = "cutting")]
pub use tools::cut::Blade;
pub use tools::debug::{DebugLayers, DebugRole, DebugShape};
pub use tools::query::{CastHit, Closest, Overlap, Query};
pub use world::World;
pub use world::body::{BodyMut, BodyRef, Mesh, Pixel};
pub use world::joint::{JointMut, JointRef};
pub use world::profile::{Counts, Profile};
pub use world::rollback::Checkpoint;
pub use world::shape::{ShapeMut, ShapeRef};
pub use world::touching::{Press, Touching};
