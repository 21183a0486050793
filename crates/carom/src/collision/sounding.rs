//! How deep a block of bodies is in a sensor, by their bounding circles.

use arrayvec::ArrayVec;
use carom_geometry::Convex;
use carom_geometry::real::{Real, Vector, vector};

use super::Space;
use super::neighbours::edges;
use crate::base::simd::{Lanes, Window};
use crate::model::tuning::CONTACT_MARGIN;
use crate::{Pose, Vec2};

/// A part of a sensor, in the world's axes.
pub(crate) struct Sounding {
    /// A vertex of its core, in the world.
    origin: Vec2,
    /// The outward normal of each side of its core, and how far out that is from `origin`. A circle has none.
    sides: ArrayVec<(Vec2, f32), { Convex::MAX_VERTICES }>,
    radius: f32,
    /// More than rounding error, and than the tolerance of any exact test.
    margin: f32,
}

impl Sounding {
    /// That of a part whose body is at `pose`.
    pub fn new(space: Space, part: u32, pose: Pose) -> Self {
        let convex = &space.parts[part].convex;
        let first = convex.vertices()[0];
        let side = |(start, edge): (Vec2, Vec2)| {
            let normal = -edge.perp().try_normalize()?;
            Some((pose.rot * normal, normal.dot(start - first)))
        };
        let size = pose.at.abs().max_element() + space.parts[part].swing + convex.radius();
        let margin = CONTACT_MARGIN * space.tuning.slop + 16.0 * f32::EPSILON * size;
        Self { origin: pose * first, sides: edges(convex).filter_map(side).collect(), radius: convex.radius(), margin }
    }

    /// A bit for each circle that is surely all inside, and one for each that is surely all outside.
    #[inline(always)]
    pub fn classify<L: Lanes>(&self, window: Window<L>, center: Vector<L::F>, radius: L::F) -> [u32; 2] {
        let (offset, reach) = (vector(center.x + -self.origin.x, center.y + -self.origin.y), radius + self.margin);
        if self.sides.is_empty() {
            let (squared, inner, outer) = (offset.dot(offset), -reach + self.radius, reach + self.radius);
            return [window.bits(squared.below(inner * inner.abs())), window.bits(squared.above(outer * outer))];
        }
        let mut height = window.splat(f32::MIN);
        for &(normal, out) in &self.sides {
            height = height.at_least(offset.x * normal.x + offset.y * normal.y + -out);
        }
        [window.bits(height.below(-reach)), window.bits(height.above(reach + self.radius))]
    }
}
