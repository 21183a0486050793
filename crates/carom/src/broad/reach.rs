//! The space that each part may take up during a step.

use bytemuck::{Pod, Zeroable};
use carom_geometry::Convex;
use carom_geometry::real::{Real, Vector, vector};

use super::BroadPhase;
use super::node::Node;
use crate::ahead::BUNDLES_AHEAD;
use crate::body::Bodies;
use crate::part::Parts;
use crate::simd::{BUNDLE, Cpu, Lanes, Quad, Window, dispatch, prefetch};
use crate::tuning::{CONTACT_MARGIN, Tuning};
use crate::{Aabb, Pose, Vec2};

/// A loose box is at most this share of its part's size wider on each side, so that small parts have few false pairs.
const LOOSE_SHARE: f32 = 0.125;

/// Steps of further motion that a slow part's loose box makes room for.
const STEPS_AHEAD: f32 = 2.0;

/// A part that crosses its room in fewer steps than this gets a tight box. A loose one would soon be renewed anyway,
/// and would only make more pairs.
const WORTHWHILE_STEPS: f32 = 1.0;

/// A loose box is renewed once it is this many times as wide and high as a new one would be, as after a fast flight.
const SHRINK_RATIO: f32 = 1.5;

/// A part's size, as two quads from which its bounds at any pose follow without reading its vertices.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    /// The centre and half size of the box around its core, in the body's frame.
    core: Quad,
    /// Its radius with half a contact margin, the distance of its farthest vertex from the centre of mass, the
    /// room that a loose box leaves around it, and the distance of its farthest vertex from the box's centre.
    rim: Quad,
}

impl Extent {
    pub fn new(convex: &Convex, give: f32, tuning: &Tuning) -> Self {
        let core = Aabb::around(convex.vertices().iter().copied());
        let (center, half) = (core.center(), 0.5 * core.size());
        let radius = convex.radius() + 0.5 * CONTACT_MARGIN * tuning.slop_for(give);
        let farthest_from =
            |point| convex.vertices().iter().map(|vertex| vertex.distance(point)).fold(0.0, f32::at_least);
        let room = tuning.looseness.at_most(LOOSE_SHARE * 2.0 * (half.max_element() + convex.radius()));
        Self {
            core: [center.x, center.y, half.x, half.y],
            rim: [radius, farthest_from(Vec2::ZERO), room, farthest_from(center)],
        }
    }

    /// How far the core's farthest vertex is from the centre of mass: zero if turning does not move the part.
    #[inline]
    pub fn swing(&self) -> f32 {
        self.rim[1]
    }

    /// Whether `point`, in the body's frame, is within `range` of the box around the part.
    #[inline]
    pub fn is_near(&self, point: Vec2, range: f32) -> bool {
        let [x, y, half_x, half_y] = self.core;
        ((point - Vec2::new(x, y)).abs() - Vec2::new(half_x, half_y)).max_element() < range + self.rim[0]
    }

    /// The reach of the part when its body starts at `pose`, moves by `shift` and turns by `turn`.
    #[inline]
    pub fn reach(&self, pose: Pose, shift: Vec2, turn: f32) -> Reach {
        let ([min, max], radius) = bounds(self.core, self.rim, [pose.at.into(), pose.rot.into()], turn);
        Reach { bounds: [min.x, min.y, max.x, max.y], motion: [shift.x, shift.y, radius, 0.0] }
    }
}

/// The least and greatest corner of a box that holds a part at `pose` and while it turns by `turn`, and the radius of
/// a circle about the same centre that does too.
#[inline(always)]
fn bounds<R: Real>(
    core: [R; 4],
    [radius, swing, _, span]: [R; 4],
    [at, rot]: [Vector<R>; 2],
    turn: R,
) -> ([Vector<R>; 2], R) {
    let center = vector(core[0], core[1]).turned(rot) + at;
    // However far it turns, a vertex stays within a diameter of where it was.
    let rim = radius + swing * turn.abs().at_most(turn.splat(2.0));
    let (cos, sin) = (rot.x.abs(), rot.y.abs());
    let half = vector(
        (cos * core[2] + sin * core[3]).at_most(span) + rim,
        (sin * core[2] + cos * core[3]).at_most(span) + rim,
    );
    ([center - half, center + half], span + rim)
}

/// A box and a circle that hold a part at the start of a step, and how far they move during it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Reach {
    /// The least and the greatest corner.
    pub(super) bounds: Quad,
    /// The shift in x and y, the circle's radius, and 1 while the part's candidates are out of date.
    pub(super) motion: Quad,
}

impl Reach {
    /// The box around all of the motion.
    #[inline]
    pub fn swept(&self) -> Aabb {
        let [min, max] = swept(self.bounds, self.motion);
        Aabb { min: min.into(), max: max.into() }
    }

    #[inline]
    pub(super) fn set_renewed(&mut self, renewed: bool) {
        self.motion[3] = renewed.into();
    }
}

#[inline(always)]
fn swept<R: Real>(bounds: [R; 4], [x, y, ..]: [R; 4]) -> [Vector<R>; 2] {
    let zero = x.splat(0.0);
    [
        vector(bounds[0] + x.at_most(zero), bounds[1] + y.at_most(zero)),
        vector(bounds[2] + x.at_least(zero), bounds[3] + y.at_least(zero)),
    ]
}

/// Where two reaches, each as its two quads, cannot overlap at the same moment. Parts that fly side by side do not.
#[inline(always)]
pub(super) fn are_apart<R: Real>([a, motion_a]: [[R; 4]; 2], [b, motion_b]: [[R; 4]; 2]) -> R::Mask {
    // The swept boxes are tested as well because the trees hold those: a pair that rounding alone let through would be
    // found with some loose boxes and not with others.
    let ([min_a, max_a], [min_b, max_b]) = (swept(a, motion_a), swept(b, motion_b));
    let (closing, zero) = (vector(motion_a[0] - motion_b[0], motion_a[1] - motion_b[1]), a[0].splat(0.0));
    // Every test gives the same bits with the two exchanged.
    let ahead = (b[0] - a[2]).above(closing.x.at_least(zero)) | (b[1] - a[3]).above(closing.y.at_least(zero));
    let behind = (b[2] - a[0]).below(closing.x.at_most(zero)) | (b[3] - a[1]).below(closing.y.at_most(zero));
    // Twice the distance between the circles halfway through the step, and twice what they can reach from there.
    let between = vector((b[0] - a[0]) + (b[2] - a[2]), (b[1] - a[1]) + (b[3] - a[3])) - closing;
    let range = (motion_a[2] + motion_b[2]) * 2.0 + (closing.x.abs() + closing.y.abs());
    let never = min_a.x.above(max_b.x) | min_a.y.above(max_b.y) | min_b.x.above(max_a.x) | min_b.y.above(max_a.y);
    never | ahead | behind | between.dot(between).above(range * range)
}

impl BroadPhase {
    /// Works out the reach of every awake part, and renews the loose boxes that no longer fit.
    pub(super) fn update_reach(&mut self, cpu: Cpu, bodies: &Bodies, parts: &Parts) {
        dispatch!(cpu, lanes => {
            for index in 0..self.awake.nodes.len() {
                if self.is_large() {
                    self.expect_leaves(index, bodies, parts);
                }
                let leaf = &mut self.awake.nodes[index];
                if leaf.height > 0 || leaf.len == 0 {
                    continue;
                }
                let mut renewed = 0;
                for window in lanes.windows(leaf.len) {
                    renewed |= update_leaf(window, leaf, &mut self.reach, bodies, parts);
                }
                if renewed != 0 {
                    self.awake.mark_lanes(index, renewed);
                    self.awake.refit(index);
                }
            }
        });
    }

    /// Fetches the nodes after `index`, the parts of nearer ones, and the bodies of the nearest.
    #[inline]
    fn expect_leaves(&self, index: usize, bodies: &Bodies, parts: &Parts) {
        let ahead = |stage: usize| self.awake.nodes.get(index + stage * BUNDLES_AHEAD);
        let parts_of =
            |stage| ahead(stage).filter(|node| node.height == 0).map_or(&[][..], |leaf| &leaf.children[..leaf.len]);
        ahead(3).into_iter().for_each(prefetch);
        for &part in parts_of(2) {
            parts.expect_extent(part);
            prefetch(&self.reach[part as usize]);
        }
        for body in parts_of(1).iter().map(|&part| parts.tags[part as usize].body) {
            prefetch(&bodies.pose[body]);
            prefetch(&bodies.forecast[body]);
        }
    }
}

/// Returns a bit for each part that gets a new loose box.
#[inline(always)]
fn update_leaf<L: Lanes>(
    window: Window<L>,
    leaf: &mut Node,
    reach: &mut [Reach],
    bodies: &Bodies,
    parts: &Parts,
) -> u32 {
    // Empty lanes repeat the last part.
    let (mut part, mut body) = ([0; BUNDLE], [0; BUNDLE]);
    for lane in window.first()..window.first() + L::WIDTH {
        part[lane] = leaf.children[lane.min(leaf.len - 1)] as usize;
        body[lane] = parts.tags[part[lane]].body;
    }
    let rim = window.gather(|lane| parts.extents[part[lane]].rim);
    let core = window.gather(|lane| parts.extents[part[lane]].core);
    let [x, y, turn, _] = window.gather(|lane| bodies.forecast[body[lane]]);
    let ([min, max], radius) = bounds(core, rim, window.gather_vectors(|lane| bodies.pose[body[lane]]), turn);
    let (corners, zero) = ([min.x, min.y, max.x, max.y], window.splat(0.0));
    let [min, max] = swept(corners, [x, y, zero, zero]);
    let is_slow = (x.abs().at_least(y.abs()) * WORTHWHILE_STEPS).below(rim[2]);
    let (room, ahead) = (rim[2].only(is_slow), window.splat(STEPS_AHEAD).only(is_slow));
    let [new_min, new_max] =
        swept([min.x - room, min.y - room, max.x + room, max.y + room], [x * ahead, y * ahead, zero, zero]);
    let (old_min, old_max) = (window.load_vector(&leaf.min), window.load_vector(&leaf.max));
    let (old_size, new_size) = (old_max - old_min, new_max - new_min);
    let escaped = min.x.below(old_min.x) | min.y.below(old_min.y) | max.x.above(old_max.x) | max.y.above(old_max.y);
    let baggy = (old_size.x + old_size.y).above((new_size.x + new_size.y) * SHRINK_RATIO);
    let renewed = (escaped | baggy) & !old_size.x.below(zero);
    window.store_vector(&mut leaf.min, Vector::select(renewed, new_min, old_min));
    window.store_vector(&mut leaf.max, Vector::select(renewed, new_max, old_max));
    window.scatter(corners, |lane, quad| reach[part[lane]].bounds = quad);
    window.scatter([x, y, radius, window.splat(1.0).only(renewed)], |lane, quad| {
        if lane < leaf.len {
            reach[part[lane]].motion = quad;
        }
    });
    window.bits(renewed)
}
