//! Decides what a near pair is for this step.
//!
//! A pair that will bounce is left to the impact pass, and gets no contact, which would take its closing speed away.
//! So is a body that lands from free flight.
//! A pair that is near gets a contact. A pair that is apart but closing is followed along its forecast: it gets a
//! contact only if it does meet, with the normal that it has then, so fast bodies neither pass through each other nor
//! hit what they only pass by.

use bytemuck::cast;
use carom_geometry::real::{Real, Vector, vector};

use super::lineup::Lineup;
use super::measure::Approach;
use crate::World;
use crate::simd::{Lanes, Window, ones};
use crate::tuning::{CONTACT_MARGIN, REUSE_DISTANCE};

/// A bit for each pair of a lineup. Those in none of the first three are apart.
#[derive(Clone, Copy, Default)]
pub(super) struct Verdicts {
    /// For the impact pass.
    pub bounces: u32,
    /// For the solver.
    pub touches: u32,
    /// To be looked at again.
    pub later: u32,
    /// It moves by more than its give.
    pub fast: u32,
}

impl World {
    #[inline(always)]
    pub(super) fn judge<L: Lanes>(
        &self,
        window: Window<L>,
        lineup: &Lineup,
        approach: &Approach<L::F>,
        is_last_look: bool,
        verdicts: &mut Verdicts,
    ) {
        let Approach { gap, slop, reach, speed, wait, gives, .. } = *approach;
        let mut open = window.bits(gap.below(reach + slop * CONTACT_MARGIN)) & ((1 << lineup.jobs.len()) - 1);
        let may_meet = window.bits(!(window.load(&lineup.times) + wait).above(window.splat(1.0)) & gap.below(reach));
        let mut touches = window.bits(!gap.above(slop)) | if is_last_look { may_meet } else { 0 };
        if lineup.is_first_look() {
            let bounces = self.bouncing(window, lineup, approach, open) | self.landing(window, lineup, approach, open);
            verdicts.bounces |= bounces;
            open &= !bounces;
            touches |= may_meet & window.bits(speed.below(slop * REUSE_DISTANCE));
            touches |= !may_meet & window.bits(gap.below(slop * CONTACT_MARGIN));
        }
        verdicts.touches |= open & touches;
        verdicts.later |= open & !touches & may_meet;
        verdicts.fast |= window.bits(speed.above(gives[0].at_most(gives[1])));
    }

    /// The `open` pairs in which a body in free flight is about to meet something immovable at speed. The solver would
    /// take the tiles that it lands on one at a time, and tip it.
    #[inline(always)]
    fn landing<L: Lanes>(&self, window: Window<L>, lineup: &Lineup, approach: &Approach<L::F>, open: u32) -> u32 {
        let is_anchored = approach.gives[0].at_least(approach.gives[1]).equals(window.splat(f32::INFINITY));
        let is_fast = approach.reach.above(window.splat(self.tuning.heap_bounce_speed * self.tuning.step));
        let arrives = approach.gap.above(-approach.slop) & !approach.wait.above(window.splat(1.0));
        let is_free = |lane: usize| {
            let body = lineup.bodies_of(lane)[usize::from(lineup.parts[1][lane].is_dynamic())];
            self.contacts.graph.degree(body) + self.joints.graph.degree(body) == 0
        };
        those(open & window.bits(is_anchored & is_fast & arrives), is_free)
    }

    /// The `open` pairs that would rebound for longer than a step, against whatever presses them together.
    #[inline(always)]
    fn bouncing<L: Lanes>(&self, window: Window<L>, lineup: &Lineup, approach: &Approach<L::F>, open: u32) -> u32 {
        let bouncy = open & window.bits(approach.restitution.positive());
        let loose = those(bouncy, |lane| !self.is_in_heap(lineup.bodies_of(lane)));
        if loose == 0 {
            return 0;
        }
        let Approach { gap, slop, closing: [first, second], gives, .. } = *approach;
        let (pressed, creep) = (self.pressing(window, lineup, approach), window.splat(self.tuning.creep_speed));
        // Only the solver can push an overlap apart.
        let in_overlap = first.at_least(second).only(!gap.below(-gives[0].at_most(gives[1])));
        let in_the_open = L::F::select(pressed.above(creep), first.abs().at_least(second.abs()), approach.speed);
        let speed = L::F::select(gap.below(-slop), in_overlap, in_the_open);
        let rebound = approach.restitution * speed / window.splat(self.tuning.step);
        loose & window.bits(rebound.above(pressed.at_least(window.splat(0.0)) * 2.0 + creep))
    }

    /// The speed that each pair gains toward each other in a step: from gravity, or from how it has been moving.
    #[inline(always)]
    fn pressing<L: Lanes>(&self, window: Window<L>, lineup: &Lineup, approach: &Approach<L::F>) -> L::F {
        let (zero, substeps) = (window.splat(0.0), self.tuning.substeps as f32);
        let is_clear = approach.gap.above(approach.slop * CONTACT_MARGIN);
        let (mut pulls, mut gains, mut per_mass) = ([approach.normal; 2], [approach.normal; 2], zero);
        for (side, bodies) in lineup.bodies.iter().enumerate() {
            let ([x, y, ..], change) =
                (self.bodies.drive.gather(window, bodies), self.bodies.change.gather(window, bodies));
            (pulls[side], gains[side]) = (vector(x, y) * window.splat(substeps), vector(change[0], change[1]));
            per_mass += self.bodies.mass.gather(window, bodies)[0];
            if self.joints.graph.len() > 0 {
                // A motor that has just flung a flipper up to speed is not pressing it on a ball that it has yet to reach.
                let joints = window.each(|lane| self.joints.graph.degree(lineup.bodies_of(lane)[side]) as f32);
                gains[side] = Vector::select(is_clear & joints.positive(), vector(zero, zero), gains[side]);
            }
        }
        let [first, second, ..] = window.gather_from(&lineup.contacts, |it| cast(it.memory));
        let resisted = (first + second) * substeps * per_mass;
        approach.normal.dot(pulls[0] - pulls[1]).at_least(approach.normal.dot(gains[0] - gains[1]) + resisted)
    }
}

/// The bits whose lanes pass a test.
#[inline(always)]
fn those(bits: u32, test: impl Fn(usize) -> bool) -> u32 {
    ones(bits).fold(0, |passed, lane| passed | u32::from(test(lane)) << lane)
}
