//! The time of impact of two moving parts, by conservative advancement (Mirtich, 1996).
//!
//! Each round finds a plane between the parts and advances as far as no vertex can cross it, allowing for how paths
//! curve. So it never steps past a touch, and it converges as Newton's method does.

use carom_geometry::real::{Real, Vector};

use super::path::Track;
use crate::base::simd::dispatch;
use crate::collision::Manifold;
use crate::dynamics::Stores;
use crate::model::Pair;
use crate::model::parts::Part;
use crate::{Pose, Vec2};

/// Rounds before a search gives up and reports how far it got. Only parts that spin fast side by side need so many.
const MAX_ROUNDS: usize = 32;

/// In maximum penetrations: how far parts that touch only at a seam move before the next look.
const SEAM_STRIDE: f32 = 0.5;

/// Two parts in motion, and what counts as their touching.
pub(super) struct Sweep<'a> {
    pub stores: &'a Stores<'a>,
    pub pair: Pair,
    pub parts: [&'a Part; 2],
    /// Both from the moment at which the search starts.
    pub tracks: [&'a Track; 2],
    /// The moment at which it ends.
    pub end: f32,
    /// How near to touching is near enough.
    pub tolerance: f32,
    /// Slower closing is rounding error.
    pub creep: f32,
}

/// How one body moves as seen from another, at one moment.
#[derive(Clone, Copy)]
struct Glance {
    pose: Pose,
    drift: Vec2,
    acceleration: Vec2,
    /// Of the one that sees, and of the other.
    turning: [f32; 2],
}

impl Glance {
    #[inline(always)]
    fn new([a, b]: [&Track; 2], time: f32) -> Self {
        let (a, b) = (a.at(time), b.at(time));
        let back = a.rot().inverse();
        Self {
            pose: Pose { at: back * a.to(&b), rot: back * b.rot() },
            drift: back * (b.path.drift - a.path.drift),
            acceleration: back * (b.path.acceleration - a.path.acceleration),
            turning: [a.path.turning, b.path.turning],
        }
    }

    /// As the other sees it.
    #[inline(always)]
    fn flipped(&self) -> Self {
        let back = self.pose.rot.inverse();
        Self {
            pose: Pose { at: back * -self.pose.at, rot: back },
            drift: back * -self.drift,
            acceleration: back * -self.acceleration,
            turning: [self.turning[1], self.turning[0]],
        }
    }
}

impl Sweep<'_> {
    /// The moment at which the search starts.
    #[inline(always)]
    pub fn start(&self) -> f32 {
        self.tracks[0].path.time
    }

    /// The parts' manifold at the moment at which the search starts.
    #[inline]
    pub fn manifold(&self) -> Manifold {
        self.manifold_at(&Glance::new(self.tracks, self.start()))
    }

    #[inline]
    fn manifold_at(&self, glance: &Glance) -> Manifold {
        Manifold::between(self.stores.cpu, &self.parts[0].convex, &self.parts[1].convex, glance.pose, self.tolerance)
    }

    /// The first moment at which the parts overlap by `depth` or more and are closing, other than at a seam.
    #[inline]
    pub fn first_overlap(&self, depth: f32) -> Option<f32> {
        let ([a, b], are_balls) = (self.tracks, self.parts[0].swing + self.parts[1].swing == 0.0);
        if are_balls & self.are_plain() & (a.path.acceleration == b.path.acceleration) {
            self.balls(depth)
        } else if pass_wide(self.parts, self.tracks, self.end, self.tolerance - depth) {
            None
        } else {
            dispatch!(self.stores.cpu, _lanes => self.advance(depth))
        }
    }

    #[inline(always)]
    fn advance(&self, depth: f32) -> Option<f32> {
        let mut time = self.start();
        for _ in 0..MAX_ROUNDS {
            let glance = Glance::new(self.tracks, time);
            let manifold = self.manifold_at(&glance);
            if !self.is_closing(&glance, &manifold, depth) {
                time += self.safe_wait(glance, &manifold, depth, self.end - time);
            } else if self.is_exposed(&glance, &manifold) {
                let is_held = || self.stores.contacts.has(self.pair);
                let passes = self.stores.space().is_one_way(self.pair)
                    && self.stores.space().lets_through(self.stores.contacts, self.pair, &manifold, is_held());
                return (!passes).then_some(time);
            } else {
                time += SEAM_STRIDE * self.stores.parts.max_penetration(self.pair) / self.speed_at(glance.drift);
            }
            if time > self.end {
                return None;
            }
        }
        Some(time)
    }

    /// Whether a point of the manifold overlaps by `depth` or more and is closing.
    #[inline(always)]
    fn is_closing(&self, glance: &Glance, manifold: &Manifold, depth: f32) -> bool {
        let closes = |point: usize| {
            let [on_a, on_b] = manifold.anchors[point];
            let swung = glance.turning[1] * (glance.pose.rot * on_b) - glance.turning[0] * on_a;
            let parting = manifold.normal.dot(glance.drift + swung.perp());
            (manifold.separation[point] + depth < self.tolerance) & (parting < -self.creep)
        };
        closes(0) | closes(1)
    }

    /// The most that any point of one core moves against the other, in a second.
    #[inline]
    pub fn speed(&self) -> f32 {
        self.speed_at(self.tracks[1].path.drift - self.tracks[0].path.drift)
    }

    #[inline]
    fn speed_at(&self, drift: Vec2) -> f32 {
        let swung = |side: usize| self.tracks[side].path.turning.abs() * self.parts[side].swing;
        length(drift) + swung(0) + swung(1)
    }

    /// Whether the parts touch at the moment at which the search starts.
    pub fn are_touching(&self) -> bool {
        self.manifold().gap() < 2.0 * self.tolerance
    }

    /// Whether all of both surfaces is solid.
    #[inline]
    fn are_plain(&self) -> bool {
        !(self.parts[0].is_irregular() | self.parts[1].is_irregular())
    }

    /// Whether parts that are closing still are once seams are allowed for.
    #[inline]
    fn is_exposed(&self, glance: &Glance, manifold: &Manifold) -> bool {
        self.are_plain() || {
            let mut manifold = *manifold;
            let mended = self.stores.space().mend_seams(self.pair, &mut manifold);
            mended.is_some_and(|mended| !mended || self.is_closing(glance, &manifold, 0.0))
        }
    }

    /// Two circles that move straight as seen from each other: a quadratic.
    #[inline]
    fn balls(&self, depth: f32) -> Option<f32> {
        let [a, b] = self.tracks;
        let (offset, drift) = (a.to(b), b.path.drift - a.path.drift);
        let reach = self.parts[0].radius + self.parts[1].radius - depth;
        let (closing, miss) = (-offset.dot(drift), offset.perp_dot(drift));
        let discriminant = reach * reach * drift.length_squared() - miss * miss;
        if closing <= self.creep * reach || discriminant <= 0.0 || reach <= 0.0 {
            return None;
        }
        let wait = (offset.length_squared() - reach * reach).at_least(0.0) / (closing + discriminant.sqrt());
        Some(a.path.time + wait).filter(|&time| time <= self.end)
    }

    /// How long no vertex of one part can cross the plane that turns with the other, whose face it is.
    #[inline(always)]
    fn safe_wait(&self, glance: Glance, manifold: &Manifold, depth: f32, left: f32) -> f32 {
        let (glance, normal, [owner, other]) = match manifold.is_face_of_b() {
            true => (glance.flipped(), glance.pose.rot.inverse() * -manifold.normal, [self.parts[1], self.parts[0]]),
            false => (glance, manifold.normal, self.parts),
        };
        let Glance { pose, drift, acceleration, turning: [own, its] } = glance;
        // The most by which the other's centre can accelerate toward the plane, seen from the turning frame.
        let (rate, speed) = (own.abs(), length(drift) + length(acceleration) * left);
        let whirl = length(acceleration) + 2.0 * rate * speed + rate * rate * (length(pose.at) + speed * left);
        let curving = f32::select(own == 0.0, (-normal.dot(acceleration)).at_least(0.0), whirl);
        let pull = curving + (its - own) * (its - own) * other.swing;

        let plane = extreme(owner, |vertex| normal.dot(vertex), f32::at_least);
        let center_height = normal.dot(pose.at) - (plane + owner.radius + other.radius - depth);
        let center_rising = normal.dot(drift - own * pose.at.perp());
        let normal = pose.rot.inverse() * normal;
        let wait = |vertex: Vec2| {
            // A vertex that touches without closing may sink a little, or the search could not move on.
            let room = (center_height + normal.dot(vertex)).at_least(self.tolerance);
            time_to_fall(room, center_rising + (its - own) * vertex.perp_dot(normal), pull)
        };
        extreme(other, wait, f32::at_most)
    }
}

/// Whether the circles that two parts sweep as they turn stay more than `margin` apart until `end`. The order of the
/// two does not matter.
#[inline(always)]
pub(super) fn pass_wide(parts: [&Part; 2], [a, b]: [&Track; 2], end: f32, margin: f32) -> bool {
    let (offset, drift, left) = (a.to(b), b.path.drift - a.path.drift, end - a.path.time);
    let nearest = (-offset.dot(drift) / drift.length_squared()).at_least(0.0).at_most(left);
    let bend = 0.5 * (b.path.acceleration - a.path.acceleration).abs().element_sum() * left * left;
    let reach = (parts[0].swing + parts[0].radius) + (parts[1].swing + parts[1].radius) + bend + margin;
    (offset + nearest * drift).length_squared() > reach * reach
}

/// Picks from the values at a part's vertices. Taking the padding too is quicker than a loop of unknown length.
#[inline(always)]
fn extreme(part: &Part, value: impl Fn(Vec2) -> f32, pick: impl Fn(f32, f32) -> f32) -> f32 {
    let mut values = [0.0; 8];
    for (slot, &vertex) in values.iter_mut().zip(part.convex.padded_vertices()) {
        *slot = value(vertex);
    }
    let four = |first: usize| pick(pick(values[first], values[first + 4]), pick(values[first + 2], values[first + 6]));
    pick(four(0), four(1))
}

/// When something at `height`, rising at `speed` and pulled down by `pull`, reaches zero: maybe never.
#[inline(always)]
fn time_to_fall(height: f32, speed: f32, pull: f32) -> f32 {
    let sum = (speed * speed + 2.0 * pull * height).sqrt() + speed.abs();
    let rises = speed > 0.0;
    (if rises { sum } else { 2.0 * height }) / if rises { pull } else { sum }
}

/// Not `Vec2::length`, whose square root is an SSE instruction in assembly. Among AVX ones, that stalls the processor.
#[inline(always)]
fn length(vector: Vec2) -> f32 {
    Vector::from(vector).length()
}
