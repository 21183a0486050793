//! What is left to do for joints once the bodies have moved.

use super::Stores;
use crate::joints::Form;
use crate::model::events::Log;
use crate::{JointBreak, Vec2};

impl Stores<'_> {
    /// Counts the turns of gears, and breaks every joint that was overloaded.
    pub(crate) fn finish_joints(&mut self, log: &mut Log) {
        for index in 0..self.joints.watched.len() {
            let edge = self.joints.watched[index];
            if self.joints.graph.get(edge).bodies.iter().any(|&body| self.bodies.is_awake(body)) {
                self.count_turns(edge);
                log.events.joint_breaks.extend(self.overload(edge));
            }
        }
        log.events.joint_breaks.iter().for_each(|broken| self.remove_joint(broken.joint.slot));
    }

    pub fn remove_joint(&mut self, edge: u32) {
        let bodies = self.joints.untie(edge).bodies;
        self.joints.generations.advance(edge);
        self.joints.set_watched(edge, false);
        bodies.iter().for_each(|&body| self.wake_dynamic(body));
        self.renew_pairs(bodies);
    }

    /// Has the pairs between two bodies filtered again, by renewing whichever has fewer parts.
    pub fn renew_pairs(&mut self, bodies: [u32; 2]) {
        let [a, b] = bodies.map(|body| &self.bodies.records[body as usize].parts);
        if a.len() < b.len() { a } else { b }.iter().for_each(|&part| self.broad.renew(part));
    }

    fn overload(&self, edge: u32) -> Option<JointBreak> {
        let Self { joints, bodies, tuning, .. } = self;
        let settings = &joints.records[edge as usize].settings;
        let (force, torque) = (joints.force(edge, tuning), joints.torque(bodies, edge, tuning));
        let is_overloaded = settings.break_force.is_some_and(|most| force.length() > most)
            || settings.break_torque.is_some_and(|most| torque.abs() > most);
        is_overloaded.then(|| {
            let [a, b] = joints.graph.get(edge).bodies;
            let [a, b] = [if a == 0 { b } else { a }, b].map(|body| bodies.id(body));
            JointBreak { joint: joints.id(edge), a, b, point: joints.anchors(bodies, edge)[1], force, torque }
        })
    }

    /// Poses do not tell how many turns a body has made, so a gear adds up by how much its teeth slip in each step.
    fn count_turns(&mut self, edge: u32) {
        let state = self.joints.graph.get(edge);
        if self.joints.link(state).is_none_or(|link| link.form.kind != Form::GEAR) {
            return;
        }
        let [turn_a, turn_b] = state.bodies.map(|body| self.bodies.travel[body].angular);
        let line = self.joints.layout(self.bodies, edge).apart;
        let link = &mut self.joints.links[edge as usize];
        let before = std::mem::replace(&mut link.points[1], Vec2::from(line));
        link.form.middle -=
            turn_b + link.form.ratio * turn_a - link.form.carrier * line.unturned(before.into()).angle();
    }
}
