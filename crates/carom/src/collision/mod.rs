//! Collision detection: which parts are near each other, and where they touch.

pub(crate) mod broad;
mod manifold;
pub(crate) mod narrow;
mod neighbours;
mod one_way;
mod seam;
pub(crate) mod sensing;
mod sounding;

pub(crate) use manifold::Manifold;
pub(crate) use sounding::Sounding;

use crate::base::simd::Cpu;
use crate::joints::Joints;
use crate::model::parts::Parts;
use crate::model::tuning::Tuning;
use crate::model::{Bodies, Pair};
use broad::BroadPhase;

/// In slops: how near to touching counts as touching, for an impact or a sensor. It turns a ball's rebound by under a
/// hundredth of a degree.
pub(crate) const TOUCH_TOLERANCE: f32 = 0.02;

/// All that collision detection reads: where everything is, and what may touch what.
#[derive(Clone, Copy)]
pub(crate) struct Space<'a> {
    pub bodies: &'a Bodies,
    pub parts: &'a Parts,
    pub joints: &'a Joints,
    pub broad: &'a BroadPhase,
    pub tuning: &'a Tuning,
    pub cpu: Cpu,
}

impl Space<'_> {
    /// The manifold of two parts at their bodies' present poses.
    pub fn manifold(&self, pair: Pair, tolerance: f32) -> Manifold {
        let [a, b] = pair.map(|part| &self.parts[part]);
        let pose = self.bodies.center_pose(a.body).relative(self.bodies.center_pose(b.body));
        Manifold::between(self.cpu, &a.convex, &b.convex, pose, tolerance)
    }
}

impl Parts {
    /// Whether filters, body types, joints and ignored pairs let two parts collide, or one sense the other.
    #[inline(always)]
    pub fn may_collide(&self, [a, b]: Pair, joints: &Joints) -> bool {
        let (a, b) = (&self.tags[a as usize], &self.tags[b as usize]);
        let can_meet = (a.body != b.body) & (a.dynamic | b.dynamic | a.sensor | b.sensor) & a.filter.accepts(b.filter);
        let can_meet = can_meet & !self.ignored.has(a.body, b.body);
        if joints.graph.len() > 0 && can_meet & joints.are_on_both(a.body, b.body) {
            return !joints.stop_collision(a.body, b.body);
        }
        can_meet
    }
}
