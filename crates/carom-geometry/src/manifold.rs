//! Contact points and distance between two convex shapes.

use glam::Vec2;

use crate::nearest::Nearest;
use crate::{Convex, Pose};

/// Distances that differ by less than this share of the smaller shape's size count as equal: well above rounding
/// error, and well below anything visible.
const TOLERANCE: f32 = 1e-4;

/// A point of one shape's surface and the point of the other's that faces it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ManifoldPoint {
    /// On the first shape.
    pub on_a: Vec2,
    /// On the second shape.
    pub on_b: Vec2,
    /// From one to the other along the normal: negative in an overlap.
    pub separation: f32,
}

/// Where two convex shapes touch, overlap or are nearest: one point, or two where a face meets an edge.
///
/// ```
/// use carom_geometry::{Convex, Manifold, Pose};
/// let (floor, crate_) = (Convex::rect(10.0, 1.0), Convex::rect(1.0, 1.0));
/// let manifold = Manifold::between(&floor, Pose::IDENTITY, &crate_, Pose::new([2.0, 0.75], 0.0));
/// assert_eq!(manifold.normal.to_array(), [0.0, 1.0]);
/// assert_eq!((manifold.points().len(), manifold.separation()), (2, -0.25));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Manifold {
    /// A unit vector from the first shape toward the second.
    pub normal: Vec2,
    points: [ManifoldPoint; 2],
    count: usize,
}

impl Manifold {
    /// The manifold of `a` at `pose_a` and `b` at `pose_b`, however far apart they are.
    pub fn between(a: &Convex, pose_a: Pose, b: &Convex, pose_b: Pose) -> Self {
        let size = |shape: &Convex| shape.bounds(Pose::IDENTITY).size().max_element();
        let nearest = Nearest::shapes(a, b, pose_a.relative(pose_b), TOLERANCE * size(a).min(size(b)));
        let normal = pose_a.rot * Vec2::from(nearest.normal);
        let mut points = [0, 1].map(|i| ManifoldPoint {
            on_a: pose_a * Vec2::from(nearest.on_a[i]) + a.radius() * normal,
            on_b: pose_a * Vec2::from(nearest.on_b[i]) - b.radius() * normal,
            separation: nearest.gap[i] - a.radius() - b.radius(),
        });
        if points[1].separation < points[0].separation {
            points.reverse();
        }
        Self { normal, points, count: 1 + usize::from(nearest.two) }
    }

    /// The points, nearest first. The second may be far from touching.
    pub fn points(&self) -> &[ManifoldPoint] {
        &self.points[..self.count]
    }

    /// The distance between the shapes, or the negative depth of their overlap.
    pub fn separation(&self) -> f32 {
        self.points[0].separation
    }
}
