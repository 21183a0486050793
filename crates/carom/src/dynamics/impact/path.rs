//! Where a body is at each moment of a step.

use std::hint::select_unpredictable;

use bytemuck::cast;
use carom_geometry::real::Vector;

use super::Pass;
use crate::model::{Motion, Pair};
use crate::{Pose, Rot, Vec2};

/// A jointed body that ends a step with less than this share of its mean speed was stopped on the way.
const STOPPED_SHARE: f32 = 0.5;

/// A body's motion from some moment of the step onward: a parabola, and steady turning.
///
/// A body that the solver acted on is taken to move straight to where the solver put it, while it already has the
/// velocity that it ends with. So its rate of motion and its velocity can differ.
#[derive(Clone, Copy, Debug)]
pub(super) struct Path {
    /// Seconds into the step.
    pub time: f32,
    /// From where its centre was at the start of the step.
    pub offset: Vec2,
    /// From its angle at the start of the step.
    pub angle: f32,
    /// How fast `offset` changes.
    pub drift: Vec2,
    /// How fast `angle` changes.
    pub turning: f32,
    pub velocity: Vec2,
    pub spin: f32,
    pub acceleration: Vec2,
    /// Whether it flies, with nothing to hold it up.
    pub is_free: bool,
}

impl Path {
    /// The same path, from a later moment.
    #[inline]
    pub fn at(&self, time: f32) -> Self {
        let elapsed = time - self.time;
        let gained = elapsed * self.acceleration;
        Self {
            time,
            offset: self.offset + elapsed * (self.drift + 0.5 * gained),
            angle: self.angle + elapsed * self.turning,
            drift: self.drift + gained,
            velocity: self.velocity + gained,
            ..*self
        }
    }

    /// The rotation at this moment of a body that started at `start`.
    #[inline]
    pub fn rot(&self, start: Rot) -> Rot {
        if self.angle == 0.0 { start } else { Rot::from(Vector::from_angle(self.angle)) * start }
    }

    /// The pose at this moment of a body that started at `start`.
    #[inline]
    pub fn pose(&self, start: Pose) -> Pose {
        Pose { at: start.at + self.offset, rot: self.rot(start.rot) }
    }
}

/// A part's motion, from some moment onward.
#[derive(Clone, Copy, Debug)]
pub(super) struct Track {
    /// Its body's pose at the start of the step.
    pub start: Pose,
    pub path: Path,
}

impl Track {
    #[inline]
    pub fn at(&self, time: f32) -> Self {
        Self { path: self.path.at(time), ..*self }
    }

    #[inline]
    pub fn rot(&self) -> Rot {
        self.path.rot(self.start.rot)
    }

    /// From this centre to the other's. Taking the starts first keeps it precise far from the origin.
    #[inline]
    pub fn to(&self, other: &Self) -> Vec2 {
        (other.start.at - self.start.at) + (other.path.offset - self.path.offset)
    }
}

impl Pass<'_, '_> {
    /// The path of `body` from `time` onward.
    #[inline(always)]
    pub(super) fn path(&self, body: u32, time: f32) -> Path {
        if let Some(struck) = self.impacts.struck(body) {
            return struck.path.at(time);
        }
        let (travel, start, per_step) =
            (self.stores.bodies.travel[body], self.stores.bodies.start[body], self.stores.tuning.hz);
        let is_free = travel.path > 0.0;
        let is_jointed = self.stores.joints.graph.degree(body) > 0;
        let end = if is_jointed && !is_free { self.striking_velocity(body) } else { self.stores.bodies.velocity[body] };
        let velocity = select_vector(is_free, start.linear(), end.linear());
        let path = Path {
            time: 0.0,
            offset: Vec2::ZERO,
            angle: 0.0,
            drift: select_vector(is_free, velocity, travel.linear() * per_step),
            turning: travel.angular * per_step,
            velocity,
            spin: end.angular,
            acceleration: (end.linear() - velocity) * per_step,
            is_free,
        };
        path.at(time)
    }

    /// A flipper that reaches its limit ends the step at rest, but until then it strikes at the speed of its stroke.
    fn striking_velocity(&self, body: u32) -> Motion {
        let (travel, end) = (self.stores.bodies.travel[body], self.stores.bodies.velocity[body]);
        let mean = Motion::new(travel.linear() * self.stores.tuning.hz, travel.angular * self.stores.tuning.hz);
        let speed = |motion: Motion| motion.at_rim(self.stores.bodies.radius(body));
        if speed(end) < STOPPED_SHARE * speed(mean) { mean } else { end }
    }

    /// The track of `part` from `time` onward.
    #[inline(always)]
    pub(super) fn track(&self, part: u32, time: f32) -> Track {
        self.track_along(part, self.path(self.stores.parts.tags[part as usize].body, time))
    }

    /// The track of `part` when its body has this path. A circle about the centre of mass is taken not to turn.
    #[inline(always)]
    pub(super) fn track_along(&self, part: u32, mut path: Path) -> Track {
        let turns = f32::from(self.stores.parts[part].swing > 0.0);
        (path.angle, path.turning) = (path.angle * turns, path.turning * turns);
        Track { start: self.stores.bodies.center_pose(self.stores.parts.tags[part as usize].body), path }
    }

    #[inline(always)]
    pub(super) fn tracks(&self, [a, b]: Pair, time: f32) -> [Track; 2] {
        [self.track(a, time), self.track(b, time)]
    }
}

/// Chooses without a branch, which floats would otherwise get.
#[inline(always)]
fn select_vector(which: bool, yes: Vec2, no: Vec2) -> Vec2 {
    cast(select_unpredictable(which, cast::<_, u64>(yes), cast(no)))
}
