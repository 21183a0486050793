//! What is left to do for joints once the bodies have moved.

use super::{Form, JointRef};
use crate::{JointBreak, Vec2, World};

impl World {
    /// Counts the turns of gears, and breaks every joint that was overloaded.
    pub(crate) fn finish_joints(&mut self) {
        for index in 0..self.joints.watched.len() {
            let edge = self.joints.watched[index];
            if self.joints.graph.get(edge).bodies.iter().any(|&body| self.bodies.is_awake(body)) {
                self.count_turns(edge);
                let event = overload(JointRef { world: self, edge });
                self.log.events.joint_breaks.extend(event);
            }
        }
        for index in 0..self.log.events.joint_breaks.len() {
            self.remove_joint_at(self.log.events.joint_breaks[index].joint.slot);
        }
    }

    /// Poses do not tell how many turns a body has made, so a gear adds up by how much its teeth slip in each step.
    fn count_turns(&mut self, edge: u32) {
        let state = self.joints.graph.get(edge);
        if self.joints.link(state).is_none_or(|link| link.form.kind != Form::GEAR) {
            return;
        }
        let [turn_a, turn_b] = state.bodies.map(|body| self.bodies.travel[body][2]);
        let line = self.joint_layout(edge).apart;
        let link = &mut self.joints.links[edge as usize];
        let before = std::mem::replace(&mut link.points[1], Vec2::from(line));
        link.form.middle -=
            turn_b + link.form.ratio * turn_a - link.form.carrier * line.unturned(before.into()).angle();
    }
}

fn overload(joint: JointRef) -> Option<JointBreak> {
    let (settings, force, torque) = (joint.settings(), joint.force(), joint.torque());
    let is_overloaded = settings.break_force.is_some_and(|most| force.length() > most)
        || settings.break_torque.is_some_and(|most| torque.abs() > most);
    is_overloaded.then(|| {
        let [a, b] = joint.bodies();
        JointBreak { joint: joint.id(), a, b, point: joint.anchors()[1], force, torque }
    })
}
