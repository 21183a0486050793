//! 2D geometry for games, usable without a physics world.
//!
//! ```
//! use carom_geometry::{Convex, Ray, Region, vec2};
//!
//! // A slab with a round window, shot at and then cut in two.
//! let slab = Region::from(&Convex::rect(8.0, 4.0)).subtract(&Region::from(&Convex::circle([0.0, 0.0], 1.0)));
//! let hit = slab.cast_ray(Ray::new([-9.0, 0.5], [1.0, 0.0])).expect("the slab is in the way");
//! assert_eq!(hit.point, vec2(-4.0, 0.5));
//!
//! let pieces = slab.split(&[vec2(-9.0, 0.5), vec2(9.0, 0.5)])?;
//! assert_eq!(pieces.len(), 2);
//! for piece in pieces {
//!     println!("{:?} in {} convex parts", piece.mass_properties(), piece.convex_parts().len());
//! }
//! # Ok::<(), carom_geometry::Error>(())
//! ```
//!
//! Nothing here has a unit, so pixels serve as well as metres. Coordinates are `f32`, with `f64` inside where that
//! matters, and results have the same bits on every platform. "Left" is the side that +y is on, looking along +x.

mod aabb;
mod circle;
mod convex;
mod error;
mod line;
mod manifold;
mod mask;
mod mass;
pub mod nearest;
mod outline;
mod point;
mod pose;
mod ray;
pub mod real;
mod region;
mod ring;
mod segment;
#[doc(hidden)]
pub mod sort;
mod sweep;

pub use aabb::Aabb;
pub use carom_random::Random;
pub use circle::{Ball, Circle, Touch, bounce};
pub use convex::Convex;
pub use error::Error;
pub use glam::{Vec2, vec2};
pub use line::{Intersection, Line, Side};
pub use manifold::{Manifold, ManifoldPoint};
pub use mask::{Image, Mask, Patch, PixelRect, Placement};
pub use mass::MassProperties;
pub use pose::{Pose, Rot};
pub use ray::{Ray, RayHit};
pub use region::{Chunks, FillRule, Region};
pub use segment::Segment;
