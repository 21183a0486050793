//! Which near pairs go to the impact pass instead of the solver.

use carom_geometry::real::{Real, Vector, vector};

use super::is_in_heap;
use crate::BodyType;
use crate::base::simd::{Lanes, Window, ones};
use crate::collision::Space;
use crate::collision::narrow::{Approach, PairBatch, Router};
use crate::model::tuning::CONTACT_MARGIN;
use crate::model::{Contacts, WarmStart};

/// Routes the pairs of a world as it stands before the solver runs.
pub(crate) struct PairRouter<'a>(pub Space<'a>);

impl Router for PairRouter<'_> {
    /// Outside a heap, any step may turn a bouncy contact into an impact.
    #[inline]
    fn may_take(&self, bodies: [u32; 2]) -> bool {
        !is_in_heap(self.0.bodies, bodies)
    }

    #[inline(always)]
    fn impacts<L: Lanes>(
        &self,
        contacts: &Contacts,
        window: Window<L>,
        batch: &PairBatch,
        approach: &Approach<L::F>,
        open: u32,
    ) -> u32 {
        self.bouncing(window, batch, approach, open) | self.landing(contacts, window, batch, approach, open)
    }
}

impl PairRouter<'_> {
    /// The `open` pairs in which a free body is about to meet something immovable at speed. The solver would take the
    /// tiles that it lands on one at a time, and tip it, and the facets of a curve several at a time, and slow it.
    #[inline(always)]
    fn landing<L: Lanes>(
        &self,
        contacts: &Contacts,
        window: Window<L>,
        batch: &PairBatch,
        approach: &Approach<L::F>,
        open: u32,
    ) -> u32 {
        let (Space { bodies, joints, tuning, .. }, &Approach { gap, slop, reach, speed, wait, .. }) =
            (self.0, approach);
        let [own, other] = approach.max_penetrations;
        let fast = window.splat(tuning.heap_bounce_speed * tuning.step);
        let closes = own.at_least(other).equals(window.splat(f32::INFINITY))
            & speed.above(fast)
            & gap.above(-slop)
            & reach.above(slop + tuning.sag);
        let arrives = window.bits(reach.above(fast) & !wait.above(window.splat(1.0)));
        // A ball cannot tip, so it is free even while it rolls on what is fixed.
        let is_free = |lane: usize| {
            let body = batch.bodies_of(lane)[usize::from(batch.parts[1][lane].is_dynamic())];
            let is_rolling =
                || contacts.graph.around(body).all(|(_, other)| bodies.body_type(other) == BodyType::Fixed);
            let is_flying = contacts.graph.degree(body) == 0 && arrives >> lane & 1 == 1;
            joints.graph.degree(body) == 0 && (is_flying || bodies.mass[body].core_radius == 0.0 && is_rolling())
        };
        those(open & window.bits(closes), is_free)
    }

    /// The `open` pairs that would rebound for longer than a step, against whatever presses them together.
    #[inline(always)]
    fn bouncing<L: Lanes>(&self, window: Window<L>, batch: &PairBatch, approach: &Approach<L::F>, open: u32) -> u32 {
        let bouncy = open & window.bits(approach.restitution.positive());
        let loose = those(bouncy, |lane| !is_in_heap(self.0.bodies, batch.bodies_of(lane)));
        if loose == 0 {
            return 0;
        }
        let Approach { gap, slop, closing: [first, second], max_penetrations, .. } = *approach;
        let (pressed, creep) = (self.pressing(window, batch, approach), window.splat(self.0.tuning.creep_speed));
        // Only the solver can push an overlap apart.
        let in_overlap = first.at_least(second).only(!gap.below(-max_penetrations[0].at_most(max_penetrations[1])));
        let in_the_open = L::F::select(pressed.above(creep), first.abs().at_least(second.abs()), approach.speed);
        let speed = L::F::select(gap.below(-slop), in_overlap, in_the_open);
        let rebound = approach.restitution * speed / window.splat(self.0.tuning.step);
        loose & window.bits(rebound.above(pressed.at_least(window.splat(0.0)) * 2.0 + creep))
    }

    /// The speed that each pair gains toward each other in a step: from gravity, or from how it has been moving.
    #[inline(always)]
    fn pressing<L: Lanes>(&self, window: Window<L>, batch: &PairBatch, approach: &Approach<L::F>) -> L::F {
        let (zero, substeps) = (window.splat(0.0), self.0.tuning.substeps as f32);
        let is_clear = approach.gap.above(approach.slop * CONTACT_MARGIN);
        let (mut pulls, mut gains, mut inverse_mass) = ([approach.normal; 2], [approach.normal; 2], zero);
        for (side, bodies) in batch.bodies.iter().enumerate() {
            let (kick, change) =
                (self.0.bodies.kick.gather(window, bodies), self.0.bodies.change.gather(window, bodies));
            (pulls[side], gains[side]) = (kick.xy() * window.splat(substeps), change.xy());
            inverse_mass += self.0.bodies.mass.gather(window, bodies).inverse_mass;
            if self.0.joints.graph.len() > 0 {
                // A motor that has just flung a flipper up to speed is not pressing it on a ball that it has yet to reach.
                let joints = window.each(|lane| self.0.joints.graph.degree(batch.bodies_of(lane)[side]) as f32);
                gains[side] = Vector::select(is_clear & joints.positive(), vector(zero, zero), gains[side]);
            }
        }
        let WarmStart { first, second, .. } = window.fields(&batch.contacts, |it| it.warm_start);
        let resisted = (first + second) * substeps * inverse_mass;
        approach.normal.dot(pulls[0] - pulls[1]).at_least(approach.normal.dot(gains[0] - gains[1]) + resisted)
    }
}

/// The bits whose lanes pass a test.
#[inline(always)]
fn those(bits: u32, test: impl Fn(usize) -> bool) -> u32 {
    ones(bits).fold(0, |passed, lane| passed | u32::from(test(lane)) << lane)
}
