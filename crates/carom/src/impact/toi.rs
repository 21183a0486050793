//! The time at which two moving parts first touch.
//!
//! Each round finds a plane between the parts and advances as far as no vertex can cross it, allowing for how paths
//! curve. So it never steps past a touch, and it converges as Newton's method does.

use carom_geometry::Convex;
use carom_geometry::real::Real;

use super::path::Track;
use crate::broad::Pair;
use crate::contact::Meeting;
use crate::{Vec2, World};

/// Rounds before a search gives up and reports how far it got. Only parts that spin fast side by side need so many.
const MAX_ROUNDS: usize = 32;

/// In gives: how far parts that touch only at a seam move before the next look.
const SEAM_STRIDE: f32 = 0.5;

/// Two parts in motion, and what counts as their touching.
pub(super) struct Sweep<'a> {
    pub world: &'a World,
    pub pair: Pair,
    pub shapes: [&'a Convex; 2],
    /// Both from the moment at which the search starts.
    pub tracks: [Track; 2],
    /// The moment at which it ends.
    pub end: f32,
    /// How near to touching is near enough.
    pub tolerance: f32,
    /// Slower closing is rounding error.
    pub creep: f32,
}

impl Sweep<'_> {
    /// The parts' manifold at a moment.
    #[inline]
    pub fn meeting(&self, [a, b]: &[Track; 2]) -> Meeting {
        Meeting::between(self.shapes[0], self.shapes[1], a.relative(b), self.tolerance)
    }

    #[inline]
    fn tracks_at(&self, time: f32) -> [Track; 2] {
        [self.tracks[0].at(time), self.tracks[1].at(time)]
    }

    /// The first moment at which the parts overlap by `depth` or more and are closing, other than at a seam.
    pub fn first_overlap(&self, depth: f32) -> Option<f32> {
        let [a, b] = &self.tracks;
        let are_balls = self.shapes.iter().all(|shape| shape.vertices() == [Vec2::ZERO]);
        if are_balls && self.are_plain() && a.path.acceleration == b.path.acceleration {
            return self.balls(depth);
        }
        if self.pass_wide(depth) {
            return None;
        }
        let mut time = a.path.time;
        for _ in 0..MAX_ROUNDS {
            let tracks = self.tracks_at(time);
            let meeting = self.meeting(&tracks);
            if self.is_closing(&tracks, &meeting, depth) {
                if self.is_exposed(&tracks, meeting) {
                    let is_held = || self.world.contacts.has(self.pair);
                    let passes =
                        self.world.is_one_way(self.pair) && self.world.lets_through(self.pair, &meeting, is_held());
                    return (!passes).then_some(time);
                }
                time += SEAM_STRIDE * self.world.parts.give(self.pair) / self.speed(&tracks);
            } else if meeting.is_face_of_b() {
                time += self.safe_wait([1, 0], &tracks, meeting.flipped(), depth);
            } else {
                time += self.safe_wait([0, 1], &tracks, meeting, depth);
            }
            if time > self.end {
                return None;
            }
        }
        Some(time)
    }

    /// Whether a point of the manifold overlaps by `depth` or more and is closing.
    #[inline]
    fn is_closing(&self, [a, b]: &[Track; 2], meeting: &Meeting, depth: f32) -> bool {
        let drift = a.rot().inverse() * (b.path.drift - a.path.drift);
        (0..meeting.point_count()).any(|point| {
            let on_a = meeting.anchors[point][0];
            let on_b = meeting.pose().rot * meeting.anchors[point][1];
            let parting = meeting.normal.dot(drift + b.path.turning * on_b.perp() - a.path.turning * on_a.perp());
            meeting.separation[point] + depth < self.tolerance && parting < -self.creep
        })
    }

    /// The most that any point of one core moves against the other, in a second.
    pub fn speed(&self, [a, b]: &[Track; 2]) -> f32 {
        let (swing_a, swing_b) = (self.world.parts[self.pair[0]].swing, self.world.parts[self.pair[1]].swing);
        (b.path.drift - a.path.drift).length() + a.path.turning.abs() * swing_a + b.path.turning.abs() * swing_b
    }

    /// Whether the parts touch at the moment at which the search starts.
    pub fn are_touching(&self) -> bool {
        self.meeting(&self.tracks).gap() < 2.0 * self.tolerance
    }

    /// Whether all of both surfaces is solid.
    fn are_plain(&self) -> bool {
        !self.world.is_one_way(self.pair) && !self.pair.iter().any(|&part| self.world.parts[part].has_seams)
    }

    /// Whether parts that are closing still are once seams are allowed for.
    fn is_exposed(&self, tracks: &[Track; 2], mut meeting: Meeting) -> bool {
        let mended = self.world.mend_seams(self.pair, &mut meeting);
        mended.is_some_and(|mended| !mended || self.is_closing(tracks, &meeting, 0.0))
    }

    /// Whether the circles that the parts sweep as they turn never meet.
    fn pass_wide(&self, depth: f32) -> bool {
        let [a, b] = &self.tracks;
        let (offset, drift, left) = (a.to(b), b.path.drift - a.path.drift, self.end - a.path.time);
        let nearest = (-offset.dot(drift) * drift.length_squared().inverse_or_zero()).at_least(0.0).at_most(left);
        let bend = 0.5 * (b.path.acceleration - a.path.acceleration).abs().element_sum() * left * left;
        let radius = |side: usize| self.world.parts[self.pair[side]].swing + self.shapes[side].radius();
        let reach = radius(0) + radius(1) + bend + self.tolerance - depth;
        (offset + nearest * drift).length_squared() > reach * reach
    }

    /// Two circles that move straight as seen from each other: a quadratic.
    fn balls(&self, depth: f32) -> Option<f32> {
        let [a, b] = &self.tracks;
        let (offset, drift) = (a.to(b), b.path.drift - a.path.drift);
        let reach = self.shapes[0].radius() + self.shapes[1].radius() - depth;
        let (closing, miss) = (-offset.dot(drift), offset.perp_dot(drift));
        let discriminant = reach * reach * drift.length_squared() - miss * miss;
        if closing <= self.creep * reach || discriminant <= 0.0 || reach <= 0.0 {
            return None;
        }
        let wait = (offset.length_squared() - reach * reach).at_least(0.0) / (closing + discriminant.sqrt());
        Some(a.path.time + wait).filter(|&time| time <= self.end)
    }

    /// How long no vertex of the second part can cross the plane that turns with the first.
    fn safe_wait(&self, [owner, other]: [usize; 2], tracks: &[Track; 2], meeting: Meeting, depth: f32) -> f32 {
        let (own, its, normal, pose) = (&tracks[owner].path, &tracks[other].path, meeting.normal, meeting.pose());
        let (back, left) = (tracks[owner].rot().inverse(), self.end - own.time);
        let (drift, acceleration) = (back * (its.drift - own.drift), back * (its.acceleration - own.acceleration));
        // The most by which the other's centre can accelerate toward the plane, seen from the turning frame.
        let curving = if own.turning == 0.0 {
            (-normal.dot(acceleration)).at_least(0.0)
        } else {
            let (rate, speed) = (own.turning.abs(), drift.length() + acceleration.length() * left);
            acceleration.length() + 2.0 * rate * speed + rate * rate * (pose.at.length() + speed * left)
        };
        let plane =
            self.shapes[owner].vertices().iter().map(|vertex| normal.dot(*vertex)).fold(f32::MIN, f32::at_least);
        let plane = plane + meeting.radii[0] + meeting.radii[1] - depth;
        let turning = its.turning - own.turning;
        let wait = |&vertex: &Vec2| {
            let lever = pose.rot * vertex;
            let height = normal.dot(pose.at + lever) - plane;
            let rising = normal.dot(drift + its.turning * lever.perp() - own.turning * (pose.at + lever).perp());
            // A vertex that touches without closing may sink a little, or the search could not move on.
            let room = if height < self.tolerance { self.tolerance } else { height };
            time_to_fall(room, rising, curving + turning * turning * lever.length())
        };
        self.shapes[other].vertices().iter().map(wait).fold(f32::INFINITY, f32::at_most)
    }
}

/// When something at `height`, rising at `speed` and pulled down by `pull`, reaches zero: maybe never.
fn time_to_fall(height: f32, speed: f32, pull: f32) -> f32 {
    let landing = (speed * speed + 2.0 * pull * height).sqrt();
    if speed > 0.0 { (speed + landing) / pull } else { 2.0 * height / (landing - speed).abs() }
}
