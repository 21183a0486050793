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

mod ahead;
mod body;
mod broad;
mod character;
mod check;
mod clock;
mod contact;
mod cut;
mod debug;
mod error;
mod events;
mod graph;
mod handle;
#[cfg(test)]
mod hard_use;
mod hash;
mod impact;
mod joint;
pub mod limits;
pub mod math;
mod part;
mod profile;
mod query;
mod rollback;
mod room;
mod save;
mod scene;
mod script;
mod sensor;
mod simd;
mod sleep;
mod solid;
mod solver;
mod threads;
mod tuning;
mod world;

pub use body::{BodyMut, BodyRef, Mesh, Pixel};
use carom_geometry::sort;
pub use carom_geometry::{self as geometry, Aabb, Pose, Ray, Rot, Vec2, vec2};
pub use character::{Character, Surface};
pub use clock::Clock;
pub use contact::{Press, Touching};
pub use cut::{Blade, Cut, PixelChange};
pub use debug::{DebugLayers, DebugRole, DebugShape};
pub use error::{Error, Result};
pub use events::{Events, Hit, JointBreak, Touch};
pub use handle::{BodyId, JointId};
pub use joint::{JointMut, JointRef};
pub use profile::{Counts, Profile};
pub use query::{CastHit, Closest, Overlap, Query};
pub use rollback::Checkpoint;
pub use scene::*;
pub use simd::Simd;
pub use world::World;
