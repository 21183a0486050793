//! The space that each part may take up during a step.

use bytemuck::{Pod, Zeroable};
use carom_geometry::Convex;
use carom_geometry::real::{Real, Vector, vector};

use super::BroadPhase;
use super::node::Node;
use crate::body::Bodies;
use crate::part::Parts;
use crate::simd::{BUNDLE, Cpu, Lanes, Quad, Window, dispatch, ones};
use crate::tuning::{CONTACT_MARGIN, Tuning};
use crate::{Aabb, Pose, Vec2};

/// A loose box is at most this share of its part's size wider on each side, so that small parts have few false pairs.
const LOOSE_SHARE: f32 = 0.125;

/// Steps of further motion that a new loose box makes room for.
const STEPS_AHEAD: f32 = 1.0;

/// A loose box is renewed once it is this many times as wide and high as a new one would be, as after a fast flight.
const SHRINK_RATIO: f32 = 1.5;

/// A part's size, as two quads from which its bounds at any pose follow without reading its vertices.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    /// The centre and half size of the box around its core, in the body's frame.
    core: Quad,
    /// Its radius with half a contact margin, the distance of its farthest vertex from the centre of mass, the
    /// room that a loose box leaves around it, and its bare radius.
    rim: Quad,
}

impl Extent {
    pub fn new(convex: &Convex, give: f32, tuning: &Tuning) -> Self {
        let core = Aabb::around(convex.vertices().iter().copied());
        let (center, half) = (core.center(), 0.5 * core.size());
        let radius = convex.radius() + 0.5 * CONTACT_MARGIN * tuning.slop_for(give);
        let swing = convex.vertices().iter().map(|vertex| vertex.length()).fold(0.0, f32::at_least);
        let room = tuning.looseness.at_most(LOOSE_SHARE * 2.0 * (half.max_element() + convex.radius()));
        Self { core: [center.x, center.y, half.x, half.y], rim: [radius, swing, room, convex.radius()] }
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
        ((point - Vec2::new(x, y)).abs() - Vec2::new(half_x, half_y)).max_element() < range + self.rim[3]
    }

    /// The reach of the part when its body starts at `pose`, moves by `shift` and turns by `turn`.
    #[inline]
    pub fn reach(&self, pose: Pose, shift: Vec2, turn: f32) -> Reach {
        let [min, max] = bounds(self.core, self.rim, [pose.at.into(), pose.rot.into()], turn);
        Reach { bounds: [min.x, min.y, max.x, max.y], shift: [shift.x, shift.y, 0.0, 0.0] }
    }
}

/// The least and greatest corner of a box that holds a part at `pose`, and while it turns by `turn`.
#[inline(always)]
fn bounds<R: Real>(core: [R; 4], [radius, swing, ..]: [R; 4], [at, rot]: [Vector<R>; 2], turn: R) -> [Vector<R>; 2] {
    let center = vector(core[0], core[1]).turned(rot) + at;
    // However far it turns, a vertex stays within a diameter of where it was.
    let rim = radius + swing * turn.abs().at_most(turn.splat(2.0));
    let (cos, sin) = (rot.x.abs(), rot.y.abs());
    let half = vector(cos * core[2] + sin * core[3] + rim, sin * core[2] + cos * core[3] + rim);
    [center - half, center + half]
}

/// A box that holds a part at the start of a step, and how far that box moves during it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Reach {
    bounds: Quad,
    shift: Quad,
}

impl Reach {
    /// The box around all of the motion.
    #[inline]
    pub fn swept(&self) -> Aabb {
        let ([x0, y0, x1, y1], shift) = (self.bounds, Vec2::new(self.shift[0], self.shift[1]));
        Aabb { min: Vec2::new(x0, y0) + shift.min(Vec2::ZERO), max: Vec2::new(x1, y1) + shift.max(Vec2::ZERO) }
    }

    /// Whether the two boxes may overlap at the same moment. Parts that fly side by side do not meet.
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        let mut meets = self.swept().overlaps(other.swept());
        for axis in 0..2 {
            let closing = self.shift[axis] - other.shift[axis];
            meets &= other.bounds[axis] - self.bounds[axis + 2] <= closing.at_least(0.0);
            meets &= self.bounds[axis] - other.bounds[axis + 2] <= (-closing).at_least(0.0);
        }
        meets
    }
}

impl BroadPhase {
    /// Works out the reach of every awake part, and renews the loose boxes that no longer fit.
    pub(super) fn update_reach(&mut self, cpu: Cpu, bodies: &Bodies, parts: &Parts) {
        dispatch!(cpu, lanes => {
            for index in 0..self.awake.nodes.len() {
                let leaf = &mut self.awake.nodes[index];
                if leaf.height > 0 || leaf.len == 0 {
                    continue;
                }
                let mut renewed = 0;
                for window in lanes.windows(leaf.len) {
                    renewed |= update_leaf(window, leaf, &mut self.reach, bodies, parts);
                }
                if renewed != 0 {
                    let children = leaf.children;
                    ones(renewed).for_each(|lane| self.renew(children[lane % BUNDLE]));
                    self.awake.refit(index);
                }
            }
        });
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
    let part: [usize; BUNDLE] = std::array::from_fn(|lane| leaf.children[lane.min(leaf.len - 1)] as usize);
    let body = |lane: usize| parts.tags[part[lane]].body;
    let rim = window.gather(|lane| parts.extents[part[lane]].rim);
    let core = window.gather(|lane| parts.extents[part[lane]].core);
    let [x, y, turn, _] = window.gather(|lane| bodies.forecast[body(lane)]);
    let [min, max] = bounds(core, rim, window.gather_vectors(|lane| bodies.pose[body(lane)]), turn);
    let zero = window.splat(0.0);
    window.scatter([min.x, min.y, max.x, max.y], |lane, quad| reach[part[lane]].bounds = quad);
    window.scatter([x, y, zero, zero], |lane, quad| reach[part[lane]].shift = quad);

    let (back, forth) = (vector(x.at_most(zero), y.at_most(zero)), vector(x.at_least(zero), y.at_least(zero)));
    let (min, max) = (min + back, max + forth);
    let (room, ahead) = (vector(rim[2], rim[2]), window.splat(STEPS_AHEAD));
    let (new_min, new_max) = (min + back * ahead - room, max + forth * ahead + room);
    let (old_min, old_max) = (window.load_vector(&leaf.min), window.load_vector(&leaf.max));
    let (old_size, new_size) = (old_max - old_min, new_max - new_min);
    let escaped = min.x.below(old_min.x) | min.y.below(old_min.y) | max.x.above(old_max.x) | max.y.above(old_max.y);
    let baggy = (old_size.x + old_size.y).above((new_size.x + new_size.y) * SHRINK_RATIO);
    let renewed = (escaped | baggy) & !old_size.x.below(zero);
    window.store_vector(&mut leaf.min, Vector::select(renewed, new_min, old_min));
    window.store_vector(&mut leaf.max, Vector::select(renewed, new_max, old_max));
    window.bits(renewed)
}
