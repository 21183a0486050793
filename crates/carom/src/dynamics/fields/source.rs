//! Finds the bodies that a field acts on.

use carom_geometry::real::Real;

use crate::collision::Space;
use crate::collision::broad::Among;
use crate::model::tuning::{CONTACT_MARGIN, Tuning};
use crate::model::{Bodies, Motion};
use crate::{Field, Pose, Rot};

/// A part with a field, halfway through the step.
pub(super) struct Source {
    pub part: u32,
    /// That of its body.
    pub pose: Pose,
}

/// Where a body will be halfway through the step, if it keeps its velocity.
#[inline]
pub(super) fn midway(bodies: &Bodies, body: u32, tuning: &Tuning) -> Pose {
    let (Pose { at, rot }, velocity, half) = (bodies.center_pose(body), bodies.velocity[body], 0.5 * tuning.step);
    let turns = (velocity.angular != 0.0) & (bodies.mass[body].core_radius > 0.0);
    Pose { at: at + half * velocity.linear(), rot: if turns { Rot::new(half * velocity.angular) * rot } else { rot } }
}

pub(super) fn field_of(space: Space, part: u32) -> Field {
    let tag = space.parts.tags[part as usize];
    space.bodies.records[tag.body as usize].shapes[tag.shape as usize].field.expect("a source has a field")
}

/// The farthest that any part is, halfway through the step, from its box in the broad phase.
pub(super) fn reach(Space { bodies, tuning, .. }: Space) -> f32 {
    let speed = |body: u32| {
        let Motion { x, y, angular, .. } = bodies.velocity[body];
        x.abs() + y.abs() + angular.abs() * bodies.mass[body].core_radius
    };
    0.5 * tuning.step * bodies.awake_slots().map(speed).fold(0.0, f32::at_least) + CONTACT_MARGIN * tuning.slop
}

impl Source {
    pub fn new(space: Space, part: u32) -> Self {
        Self { part, pose: midway(space.bodies, space.parts[part].body, space.tuning) }
    }

    /// Whether its field acts on a part.
    #[inline]
    pub fn acts_on(&self, space: Space, part: u32) -> bool {
        let tag = &space.parts.tags[part as usize];
        tag.dynamic && !tag.sensor && space.parts.may_collide([self.part, part], space.joints)
    }

    /// Whether a part will overlap it.
    #[inline]
    pub fn holds(&self, space: Space, part: u32) -> bool {
        let pose = midway(space.bodies, space.parts.tags[part as usize].body, space.tuning);
        space.are_overlapping([self.part, part], self.pose.relative(pose))
    }

    /// Adds to `found` the body of each part that it acts on, that is near and that is `wanted`, in no set order.
    pub fn find(&self, space: Space, among: Among, reach: f32, wanted: impl Fn(u32) -> bool, found: &mut Vec<u32>) {
        let bounds = space.parts[self.part].convex.bounds(self.pose).grown(reach);
        space.broad.query(space.cpu, bounds, among, |part| {
            if self.acts_on(space, part) && wanted(part) {
                found.push(space.parts.tags[part as usize].body);
            }
        });
    }
}
