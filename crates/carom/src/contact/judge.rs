//! Decides what a near pair is for this step.
//!
//! A pair that will bounce is left to the impact pass, and gets no contact, which would take its closing speed away.
//! So is a body that lands from free flight.
//! A pair that is near gets a contact. A pair that is apart but closing is followed along its forecast: it gets a
//! contact only if it does meet, with the normal that it has then, so fast bodies neither pass through each other nor
//! hit what they only pass by.

use carom_geometry::real::Real;

use super::measure::{Approach, Job};
use crate::body::linear;
use crate::tuning::{CONTACT_MARGIN, REUSE_DISTANCE};
use crate::{Vec2, World};

pub(super) enum Verdict {
    /// Nothing for the solver.
    Apart,
    /// For the impact pass.
    Bounces,
    /// Look again at this time.
    Later(f32),
    Touches,
}

impl World {
    #[inline(always)]
    pub(super) fn judge(
        &self,
        job: &Job,
        approach: &Approach,
        normal: impl Fn() -> Vec2,
        is_last_look: bool,
    ) -> Verdict {
        let (Approach { gap, slop, reach, .. }, is_first_look) = (*approach, job.time == 0.0);
        if gap >= reach + CONTACT_MARGIN * slop {
            return Verdict::Apart;
        }
        let can_bounce = is_first_look && approach.restitution > 0.0 && !self.is_in_heap(self.parts.bodies(job.parts));
        if (can_bounce && self.bounces(job, approach, normal())) || (is_first_look && self.lands(job, approach)) {
            return Verdict::Bounces;
        }
        let next = job.time + approach.wait;
        let may_meet = next <= 1.0 && gap < reach;
        let is_slow = is_first_look && approach.speed < REUSE_DISTANCE * slop;
        if gap <= slop || (may_meet && (is_slow || is_last_look)) {
            Verdict::Touches
        } else if may_meet {
            Verdict::Later(next)
        } else if is_first_look && gap < CONTACT_MARGIN * slop {
            Verdict::Touches
        } else {
            Verdict::Apart
        }
    }

    /// Whether a body in free flight is about to meet something immovable at speed. The solver would take the tiles that
    /// it lands on one at a time, and tip it.
    #[inline(always)]
    fn lands(&self, job: &Job, approach: &Approach) -> bool {
        approach.reach > self.tuning.heap_bounce_speed * self.tuning.step && {
            let [a, b] = job.parts.map(|part| &self.parts.tags[part as usize]);
            let body = if a.dynamic { a.body } else { b.body };
            let is_free = || self.contacts.graph.degree(body) + self.joints.graph.degree(body) == 0;
            a.dynamic != b.dynamic && is_free() && approach.gap > -approach.slop && approach.wait <= 1.0
        }
    }

    /// Whether a pair with restitution would rebound for longer than a step, against whatever presses it together.
    fn bounces(&self, job: &Job, approach: &Approach, normal: Vec2) -> bool {
        let [a, b] = self.parts.bodies(job.parts);
        // The speed that the pair gains toward each other in a step: from gravity, or from how it has been moving.
        let normal = self.bodies.center_pose(a).rot * normal;
        let pulled = normal.dot(self.bodies.pull(a, &self.tuning) - self.bodies.pull(b, &self.tuning));
        let carried = job.edge.map_or(0.0, |edge| self.contacts.graph.get(edge).memory.normal.iter().sum());
        let resisted = carried * self.tuning.substeps as f32 * (self.bodies.mass[a][0] + self.bodies.mass[b][0]);
        // A motor that has just flung a flipper up to speed is not pressing it on a ball that it has yet to reach.
        let is_flung = |body| approach.gap > CONTACT_MARGIN * approach.slop && self.joints.graph.degree(body) > 0;
        let gain = |body| if is_flung(body) { Vec2::ZERO } else { linear(self.bodies.change[body]) };
        let pressed = pulled.at_least(normal.dot(gain(a) - gain(b)) + resisted);

        let [first, second] = approach.closing;
        let speed = if approach.gap < -approach.slop {
            // Only the solver can push an overlap apart.
            if approach.gap < -self.parts.give(job.parts) { 0.0 } else { first.at_least(second) }
        } else if pressed > self.tuning.creep_speed {
            first.abs().at_least(second.abs())
        } else {
            approach.speed
        };
        let rebound = approach.restitution * speed / self.tuning.step;
        rebound > 2.0 * pressed.at_least(0.0) + self.tuning.creep_speed
    }
}
