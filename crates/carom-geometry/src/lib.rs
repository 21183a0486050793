//! 2D geometry for games, usable without a physics world.

mod aabb;
mod convex;
mod pose;

pub use aabb::Aabb;
pub use convex::Convex;
pub use glam::{Vec2, vec2};
pub use pose::{Pose, Rot};
