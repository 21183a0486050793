//! Where a body is at each moment of a step.

use carom_geometry::real::Vector;

use crate::body::linear;
use crate::simd::Quad;
use crate::{Pose, Rot, Vec2, World};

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

    /// The other's pose in this one's frame.
    #[inline]
    pub fn relative(&self, other: &Self) -> Pose {
        let back = self.rot().inverse();
        Pose { at: back * self.to(other), rot: back * other.rot() }
    }
}

impl World {
    /// The path of `body` from `time` onward.
    #[inline(always)]
    pub(super) fn path(&self, body: u32, time: f32) -> Path {
        if let Some(struck) = self.impacts.struck(body) {
            return struck.path.at(time);
        }
        let (travel, end, per_step) = (self.bodies.travel[body], self.bodies.velocity[body], self.settings.hz);
        let is_free = travel[3] != 0.0;
        let end = if is_free || self.joints.graph.degree(body) == 0 { end } else { self.striking_velocity(body) };
        let velocity = linear(if is_free { self.bodies.start[body] } else { end });
        let path = Path {
            time: 0.0,
            offset: Vec2::ZERO,
            angle: 0.0,
            drift: if is_free { velocity } else { linear(travel) * per_step },
            turning: travel[2] * per_step,
            velocity,
            spin: end[2],
            acceleration: (linear(end) - velocity) * per_step,
            is_free,
        };
        path.at(time)
    }

    /// A flipper that reaches its limit ends the step at rest, but until then it strikes at the speed of its stroke.
    fn striking_velocity(&self, body: u32) -> Quad {
        let (travel, end) = (self.bodies.travel[body], self.bodies.velocity[body]);
        let mean = travel.map(|distance| distance * self.settings.hz);
        let speed = |motion: Quad| linear(motion).length() + motion[2].abs() * self.bodies.radius(body);
        if speed(end) < STOPPED_SHARE * speed(mean) { mean } else { end }
    }

    /// The track of `part` from `time` onward. A circle about the centre of mass is taken not to turn.
    #[inline(always)]
    pub(super) fn track(&self, part: u32, time: f32) -> Track {
        let body = self.parts[part].body;
        let mut path = self.path(body, time);
        if self.parts[part].swing == 0.0 {
            (path.angle, path.turning) = (0.0, 0.0);
        }
        Track { start: self.bodies.center_pose(body), path }
    }
}
