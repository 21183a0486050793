//! The space that a part may take up during a step.

use bytemuck::{Pod, Zeroable};
use carom_geometry::Convex;
use carom_geometry::real::{Real, Vector, vector};

use super::tuning::{CONTACT_MARGIN, Tuning};
use crate::base::simd::quads;
use crate::{Aabb, Pose, Vec2};

/// A loose box is at most this share of its part's size wider on each side, so that small parts have few false pairs.
const LOOSE_SHARE: f32 = 0.125;

quads! {
    /// The box around a part's core, in its body's frame.
    CoreBox { x, y, half_width, half_height }

    /// What a part's bounds need besides its [`CoreBox`].
    Rim {
        /// That of the part, with half a contact margin.
        radius,
        /// From the centre of mass to the farthest vertex.
        swing,
        /// What a loose box leaves around the part.
        room,
        /// From the centre of the core's box to the farthest vertex.
        span,
    }

    /// An axis-aligned box.
    Corners { min_x, min_y, max_x, max_y }

    /// How a part's bounds move in a step.
    Shift {
        x,
        y,
        /// That of a circle about the centre of the bounds, which also holds the part.
        radius,
        /// 1 while the part's candidate pairs are out of date.
        is_renewed,
    }
}

/// A part's size, from which its bounds at any pose follow without reading its vertices.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub core: CoreBox,
    pub rim: Rim,
}

impl Extent {
    pub fn new(convex: &Convex, max_penetration: f32, tuning: &Tuning) -> Self {
        let core = Aabb::around(convex.vertices().iter().copied());
        let (center, half) = (core.center(), 0.5 * core.size());
        let radius = convex.radius() + 0.5 * CONTACT_MARGIN * tuning.slop_for(max_penetration);
        let farthest_from =
            |point| convex.vertices().iter().map(|vertex| vertex.distance(point)).fold(0.0, f32::at_least);
        let room = tuning.looseness.at_most(LOOSE_SHARE * 2.0 * (half.max_element() + convex.radius()));
        Self {
            core: CoreBox { x: center.x, y: center.y, half_width: half.x, half_height: half.y },
            rim: Rim { radius, swing: farthest_from(Vec2::ZERO), room, span: farthest_from(center) },
        }
    }

    /// Whether `point`, in the body's frame, is within `range` of the box around the part.
    #[inline]
    pub fn is_near(&self, point: Vec2, range: f32) -> bool {
        let CoreBox { x, y, half_width, half_height } = self.core;
        ((point - Vec2::new(x, y)).abs() - Vec2::new(half_width, half_height)).max_element() < range + self.rim.radius
    }

    /// The bounds of the part when its body starts at `pose`, moves by `shift` and turns by `turn`.
    #[inline]
    pub fn swept_bounds(&self, pose: Pose, shift: Vec2, turn: f32) -> SweptBounds {
        let (start, radius) = self.core.turning(self.rim, pose.at.into(), pose.rot.into(), turn);
        SweptBounds { start, shift: Shift { x: shift.x, y: shift.y, radius, is_renewed: 0.0 } }
    }
}

impl<R: Real> CoreBox<R> {
    /// A box that holds the part at a pose and while it turns by `turn`, and the radius of a circle about the same
    /// centre that does too.
    #[inline(always)]
    pub fn turning(self, rim: Rim<R>, at: Vector<R>, rot: Vector<R>, turn: R) -> (Corners<R>, R) {
        let center = vector(self.x, self.y).turned(rot) + at;
        // However far it turns, a vertex stays within a diameter of where it was.
        let margin = rim.radius + rim.swing * turn.abs().at_most(turn.splat(2.0));
        let (cos, sin) = (rot.x.abs(), rot.y.abs());
        let half = vector(
            (cos * self.half_width + sin * self.half_height).at_most(rim.span) + margin,
            (sin * self.half_width + cos * self.half_height).at_most(rim.span) + margin,
        );
        (Corners::new(center - half, center + half), rim.span + margin)
    }
}

impl<R: Real> Corners<R> {
    #[inline(always)]
    pub fn new(min: Vector<R>, max: Vector<R>) -> Self {
        Self { min_x: min.x, min_y: min.y, max_x: max.x, max_y: max.y }
    }

    /// The least and greatest corner of all that it covers as it moves by `x` and `y`.
    #[inline(always)]
    pub fn swept(self, x: R, y: R) -> [Vector<R>; 2] {
        let zero = x.splat(0.0);
        [
            vector(self.min_x + x.at_most(zero), self.min_y + y.at_most(zero)),
            vector(self.max_x + x.at_least(zero), self.max_y + y.at_least(zero)),
        ]
    }
}

/// A box and a circle that hold a part at the start of a step, and how far they move during it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct SweptBounds {
    pub start: Corners,
    pub shift: Shift,
}

impl SweptBounds {
    /// The box around all of the motion.
    #[inline]
    pub fn aabb(&self) -> Aabb {
        let [min, max] = self.start.swept(self.shift.x, self.shift.y);
        Aabb { min: min.into(), max: max.into() }
    }

    /// Whether two parts cannot overlap at any one moment.
    #[inline]
    pub fn is_apart_from(&self, other: &Self) -> bool {
        are_apart((self.start, self.shift), (other.start, other.shift))
    }
}

/// Where two swept bounds cannot overlap at the same moment. Those of parts that fly side by side do not.
#[inline(always)]
pub(crate) fn are_apart<R: Real>(
    (a, shift_a): (Corners<R>, Shift<R>),
    (b, shift_b): (Corners<R>, Shift<R>),
) -> R::Mask {
    // The swept boxes are tested as well because the trees hold those: a pair that rounding alone let through would be
    // found with some loose boxes and not with others.
    let ([min_a, max_a], [min_b, max_b]) = (a.swept(shift_a.x, shift_a.y), b.swept(shift_b.x, shift_b.y));
    let (closing, zero) = (vector(shift_a.x - shift_b.x, shift_a.y - shift_b.y), a.min_x.splat(0.0));
    // Every test gives the same bits with the two exchanged.
    let ahead =
        (b.min_x - a.max_x).above(closing.x.at_least(zero)) | (b.min_y - a.max_y).above(closing.y.at_least(zero));
    let behind =
        (b.max_x - a.min_x).below(closing.x.at_most(zero)) | (b.max_y - a.min_y).below(closing.y.at_most(zero));
    // Twice the distance between the circles halfway through the step, and twice what they can reach from there.
    let between =
        vector((b.min_x - a.min_x) + (b.max_x - a.max_x), (b.min_y - a.min_y) + (b.max_y - a.max_y)) - closing;
    let range = (shift_a.radius + shift_b.radius) * 2.0 + (closing.x.abs() + closing.y.abs());
    let never = min_a.x.above(max_b.x) | min_a.y.above(max_b.y) | min_b.x.above(max_a.x) | min_b.y.above(max_a.y);
    never | ahead | behind | between.dot(between).above(range * range)
}
