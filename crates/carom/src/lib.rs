//! A 2D physics engine for games where things bounce, break and collide by the pixel.

mod error;
mod handle;
mod scene;

pub use carom_geometry::{self as geometry, Aabb, Pose, Rot, Vec2, vec2};
pub use error::{Error, Result};
pub use handle::{BodyId, JointId};
pub use scene::*;
