//! Letting a joint follow a body that has changed, or a piece of one that has been cut.

use crate::base::sort;
use crate::joints::JointState;
use crate::{JointId, Vec2, World};

/// Where a joint holds one of its bodies.
#[derive(Clone, Copy)]
pub(crate) struct JointEnd {
    pub id: JointId,
    /// 0 for body `a`, and 1 for `b`.
    pub side: usize,
    /// From the body's origin, which all its pieces share.
    pub anchor: Vec2,
}

impl World {
    /// The ends of joints that are on a body, in the order of their handles.
    pub(crate) fn joint_ends(&self, body: u32) -> Vec<JointEnd> {
        let end = |edge: u32| {
            let state = self.joints.graph.get(edge);
            let side = usize::from(state.bodies[1] == body);
            JointEnd { id: self.joints.id(edge), side, anchor: self.joints.records[edge as usize].anchors[side] }
        };
        let mut ends: Vec<_> = self.joints.edges_of(body).map(end).collect();
        sort::by_key(&mut ends, |end| end.id);
        ends
    }

    /// Puts one end of a joint on `body`, or back on its own body after the centre of mass has moved. It keeps its handle.
    pub(crate) fn rehome_joint(&mut self, JointEnd { id, side, anchor }: JointEnd, body: u32) {
        let mut state = self.joints.untie(id.slot);
        self.joints.share_chassis(&state, &self.bodies, &self.tuning);
        state.bodies[side] = body;
        self.joints.records[id.index()].anchors[side] = anchor;
        self.retie(id.slot, state);
    }

    /// Works a body's joints out again, after a change of its type, mass or centre of mass, of whether it is enabled,
    /// or of the world's step.
    pub(crate) fn rework_joints(&mut self, body: u32) {
        // All leave the graph first, since their colours went by what the body was.
        let edges: Vec<_> = self.joints.edges_of(body).collect();
        let states: Vec<_> = edges.iter().map(|&edge| self.joints.untie(edge)).collect();
        edges.into_iter().zip(states).rev().for_each(|(edge, state)| self.retie(edge, state));
    }

    /// Puts back the joint that was last untied, and wakes its bodies.
    fn retie(&mut self, edge: u32, mut state: JointState) {
        // What held the whole body would fling a small piece.
        state.unload();
        state.bodies.iter().for_each(|&body| self.wake_dynamic(body));
        let tied = self.joints.tie(state, &self.bodies);
        debug_assert_eq!(tied, edge);
        self.stores().renew_pairs(state.bodies);
        self.start_joint(edge);
    }
}
