//! [Carom](carom), a 2D physics engine, as a Bevy plugin.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_carom::prelude::*;
//!
//! fn main() {
//!     let physics = PhysicsPlugin::default().with_pixels_per_meter(50.0);
//!     App::new().add_plugins((DefaultPlugins, physics)).add_systems(Startup, setup).run();
//! }
//!
//! fn setup(mut commands: Commands) {
//!     commands.spawn((RigidBody::Static, Collider::rectangle(800.0, 40.0), Transform::from_xyz(0.0, -200.0, 0.0)));
//!     commands.spawn((RigidBody::Dynamic, Collider::circle(20.0), Restitution::new(0.8)));
//! }
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Make bodies | [`RigidBody`], [`Collider`], [`Friction`], [`Restitution`], [`Mass`], [`CollisionLayers`], [`Sensor`] |
//! | Move them | `Transform`, [`LinearVelocity`], [`Forces`], [`Joint`], [`ForceField`], [`CharacterController`] |
//! | Hear what happened | [`CollisionStart`], [`CollisionHit`], [`CollisionEnd`], [`JointBroken`] |
//! | Ask | [`SpatialQuery`], [`Collisions`], [`PhysicsWorld`] |
//! | Cut | [`Slice`], [`Carve`], [`Fracture`], [`PieceSpawned`] |
//! | Order, pause and slow | [`PhysicsSystems`], [`PhysicsTime`] |
//!
//! Inserting, changing or removing a component takes effect in place, in the next step. A value that the engine refuses
//! changes nothing, and is [reported](PhysicsError) once.
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `gizmos` | Yes | `PhysicsDebugPlugin` |
//! | `sprites` | Yes | `SpriteCollider`, `Collider::from_image`, and meshes for what is cut. It needs no renderer |
//! | `sprite_render` | Yes | Materials for those meshes |
//! | `levels` | No | Tiled, LDtk and SVG files as assets: `Level` and `LevelRoot` |
//! | `ggrs` | No | Rollback, by `PhysicsPlugin::new(GgrsSchedule)` |

mod components;
mod cut;
#[cfg(feature = "gizmos")]
mod debug;
mod error;
mod events;
mod interpolation;
#[cfg(feature = "levels")]
mod levels;
mod links;
mod moved;
mod params;
mod planar;
mod plugin;
#[cfg(feature = "ggrs")]
mod rollback;
#[cfg(feature = "sprites")]
mod sprites;
mod step;
mod sync;
mod world;
mod writeback;

pub use carom;
pub use prelude::*;

/// All that a game uses.
pub mod prelude {
    pub use crate::components::*;
    pub use crate::cut::{BodyCut, Carve, Fill, Fracture, PieceSpawned, SetTile, Slice};
    #[cfg(feature = "gizmos")]
    pub use crate::debug::{PhysicsDebugPlugin, PhysicsGizmos};
    pub use crate::error::PhysicsError;
    pub use crate::events::{CollisionEnd, CollisionHit, CollisionStart, JointBroken};
    pub use crate::interpolation::NoInterpolation;
    #[cfg(feature = "levels")]
    pub use crate::levels::{Level, LevelData, LevelReady, LevelRoot, LevelSettings};
    pub use crate::params::{CastHit, Collisions, Contact, Forces, PointProjection, SpatialQuery, SpatialQueryFilter};
    pub use crate::plugin::{PhysicsPlugin, PhysicsSystems};
    #[cfg(feature = "sprites")]
    pub use crate::sprites::{ImageColliderError, SpriteCollider};
    pub use crate::step::{Gravity, Physics, PhysicsTime};
    pub use crate::world::PhysicsWorld;
}

/// Compiles the snippets of the manual's page.
#[cfg(all(doctest, feature = "ggrs", feature = "levels", feature = "sprites"))]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
