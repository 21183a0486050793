//! 2D geometry for games, usable without a physics world.

mod aabb;
mod convex;
mod error;
mod mass;
mod outline;
mod pose;
mod random;
mod region;
mod ring;

pub use aabb::Aabb;
pub use convex::Convex;
pub use error::Error;
pub use glam::{Vec2, vec2};
pub use mass::MassProperties;
pub use pose::{Pose, Rot};
pub use region::Region;
