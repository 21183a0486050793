//! Reading and changing a joint.

use super::HingeState;
use crate::{BodyId, Hinge, JointId, JointKind, Motor, Result, Spring, Vec2, World};

/// A joint of a world, to read.
#[derive(Clone, Copy)]
pub struct JointRef<'w> {
    world: &'w World,
    edge: u32,
}

/// A joint of a world, to change. Every change wakes its bodies.
///
/// Each method fails, changing nothing, on a value that is not finite or is past a [limit](crate::limits).
pub struct JointMut<'w> {
    world: &'w mut World,
    edge: u32,
}

impl World {
    /// The joint with this handle.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn joint(&self, id: JointId) -> Result<JointRef<'_>> {
        Ok(JointRef { world: self, edge: self.joints.edge(id)? })
    }

    /// The joint with this handle, to change.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn joint_mut(&mut self, id: JointId) -> Result<JointMut<'_>> {
        Ok(JointMut { edge: self.joints.edge(id)?, world: self })
    }

    /// Every joint, in the order of their handles.
    pub fn joints(&self) -> impl Iterator<Item = JointRef<'_>> {
        let live = self.joints.records.iter().zip(0..).filter(|(record, _)| record.generation % 2 == 1);
        live.map(|(_, edge)| JointRef { world: self, edge })
    }
}

impl<'w> JointRef<'w> {
    fn state(self) -> &'w HingeState {
        self.world.joints.graph.get(self.edge)
    }

    /// Its handle.
    pub fn id(self) -> JointId {
        JointId { slot: self.edge, generation: self.world.joints.records[self.edge as usize].generation }
    }

    /// What it is, with its present settings.
    pub fn kind(self) -> JointKind {
        JointKind::Hinge(self.world.joints.records[self.edge as usize].hinge)
    }

    /// Bodies `a` and `b`.
    pub fn bodies(self) -> [BodyId; 2] {
        self.state().bodies.map(|body| self.world.bodies.id(body))
    }

    /// Where it holds each body, in the world.
    pub fn anchors(self) -> [Vec2; 2] {
        let HingeState { bodies, anchors, .. } = *self.state();
        [0, 1].map(|side| self.world.bodies.center_pose(bodies[side]) * anchors[side])
    }

    /// Its angle in radians, within half a turn of the middle of its limits, or of zero if it has none.
    pub fn angle(self) -> f32 {
        let HingeState { bodies, range, .. } = *self.state();
        let [a, b] = bodies.map(|body| self.world.bodies.center_pose(body).rot);
        range.middle + (a * range.turn).angle_to(b * Vec2::X)
    }
}

impl JointMut<'_> {
    /// The same joint, to read.
    pub fn get(&self) -> JointRef<'_> {
        JointRef { world: self.world, edge: self.edge }
    }

    /// Sets its least and greatest angle, or frees it.
    pub fn set_limits(&mut self, limits: impl Into<Option<[f32; 2]>>) -> Result<()> {
        self.change(|hinge| hinge.limits = limits.into())
    }

    /// Sets its motor, or takes it away.
    pub fn set_motor(&mut self, motor: impl Into<Option<Motor>>) -> Result<()> {
        self.change(|hinge| hinge.motor = motor.into())
    }

    /// Sets its spring, or takes it away.
    pub fn set_spring(&mut self, spring: impl Into<Option<Spring>>) -> Result<()> {
        self.change(|hinge| hinge.spring = spring.into())
    }

    fn change(&mut self, change: impl FnOnce(&mut Hinge)) -> Result<()> {
        let Self { world, edge } = self;
        let mut hinge = world.joints.records[*edge as usize].hinge;
        change(&mut hinge);
        hinge.check()?;
        world.joints.records[*edge as usize].hinge = hinge;
        let state = world.joints.graph.get_mut(*edge);
        state.configure(&hinge, &world.tuning);
        let bodies = state.bodies;
        bodies.into_iter().for_each(|body| world.wake_dynamic(body));
        Ok(())
    }
}
