//! Letting a joint follow a piece of a body that has been cut.

use crate::base::sort;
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
        let end = |(edge, _): (u32, u32)| {
            let state = self.joints.graph.get(edge);
            let side = usize::from(state.bodies[1] == body);
            JointEnd { id: self.joints.id(edge), side, anchor: self.joints.records[edge as usize].anchors[side] }
        };
        let mut ends: Vec<_> = self.joints.graph.around(body).map(end).collect();
        sort::by_key(&mut ends, |end| end.id);
        ends
    }

    /// Puts one end of a joint on `body`, or back on its own body after the centre of mass has moved. It keeps its handle.
    pub(crate) fn rehome_joint(&mut self, JointEnd { id, side, anchor }: JointEnd, body: u32) {
        let before = self.joints.graph.remove(id.slot);
        let mut state = before;
        state.bodies[side] = body;
        self.joints.records[id.index()].anchors[side] = anchor;
        // What held the whole body would fling a small piece.
        state.unload();
        state.bodies.iter().for_each(|&body| self.wake_dynamic(body));
        let dynamic = state.bodies.map(|body| self.bodies.is_dynamic(body));
        // The edge that was freed last is the first to be used again.
        let edge = self.joints.graph.insert(state, state.bodies, dynamic);
        debug_assert_eq!(edge, id.slot);
        self.joints.graph.set_awake(edge, dynamic != [false; 2]);
        self.stores().renew_pairs(state.bodies);
        self.start_joint(edge);
        self.joints.share_chassis(&before, &self.bodies, &self.tuning);
    }
}
