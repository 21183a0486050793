//! What is left to do for joints once the solvers have run.

use super::Stores;
use crate::JointBreak;
use crate::joints::kinds::ask;
use crate::joints::{Jacobian, JointState};
use crate::model::events::Log;

impl Stores<'_> {
    /// Lets gears count their turns and winches reel in, once the bodies' travel is known and before they move.
    pub(crate) fn follow_joints(&mut self) {
        let Self { joints, bodies, tuning, .. } = self;
        for index in 0..joints.watched.len() {
            let (edge, joint) = (joints.watched[index], joints.graph.get(joints.watched[index]));
            let [a, b] = joint.bodies;
            if joint.link == 0 || !(bodies.is_awake(a) || bodies.is_awake(b)) {
                continue;
            }
            let layout = joint.start(bodies).moved(Jacobian::of(bodies.travel[a], bodies.travel[b]));
            let (settings, params) = (joints.records[edge as usize].settings, &mut joints.links[edge as usize].params);
            if let Some(kind) = ask(settings.kind, |kind| kind.finish(&settings, &layout, params, tuning)) {
                joints.records[edge as usize].settings.kind = kind;
                joints.configure(edge, bodies, tuning);
            }
        }
    }

    /// Breaks every joint that was overloaded.
    pub(crate) fn break_joints(&mut self, log: &mut Log) {
        let is_awake =
            |&&edge: &&u32| self.joints.graph.get(edge).bodies.iter().any(|&body| self.bodies.is_awake(body));
        log.events
            .joint_breaks
            .extend(self.joints.watched.iter().filter(is_awake).filter_map(|&edge| self.overload(edge)));
        log.events.joint_breaks.iter().for_each(|broken| self.remove_joint(broken.joint.slot));
    }

    pub fn remove_joint(&mut self, edge: u32) {
        let joint @ JointState { bodies, .. } = self.joints.untie(edge);
        self.joints.share_chassis(&joint, self.bodies, self.tuning);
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
}
