//! Decides what a near pair is for this step.
//!
//! A pair that the [`Router`] takes for the impact pass gets no contact, which would take its closing speed away. Any
//! other that is near gets one. A pair that is apart but closing is followed along its predicted motion, and gets a
//! *speculative* contact only if it does meet, with the normal that it has then. So fast bodies neither pass through
//! each other nor hit what they only pass by.

use carom_geometry::real::Real;

use super::batch::PairBatch;
use super::measure::Approach;
use super::{Examiner, Router};
use crate::base::simd::{Lanes, Window};
use crate::model::tuning::{CONTACT_MARGIN, REUSE_DISTANCE};

/// A bit for each pair of a batch. Those in none of the first three are apart.
#[derive(Clone, Copy, Default)]
pub(super) struct Verdicts {
    /// For the impact pass.
    pub impacts: u32,
    /// For the solver.
    pub touches: u32,
    /// To be looked at again.
    pub later: u32,
    /// It moves by more than its maximum penetration.
    pub fast: u32,
}

impl<R: Router> Examiner<'_, R> {
    #[inline(always)]
    pub(super) fn judge<L: Lanes>(
        &self,
        window: Window<L>,
        batch: &PairBatch,
        approach: &Approach<L::F>,
        is_last_look: bool,
        verdicts: &mut Verdicts,
    ) {
        let Approach { gap, slop, reach, speed, wait, max_penetrations, .. } = *approach;
        let mut open = window.bits(gap.below(reach + slop * CONTACT_MARGIN)) & ((1 << batch.jobs.len()) - 1);
        let may_meet = window.bits(!(window.load(&batch.times) + wait).above(window.splat(1.0)) & gap.below(reach));
        let mut touches = window.bits(!gap.above(slop)) | if is_last_look { may_meet } else { 0 };
        if batch.is_first_look() {
            let impacts = self.router.impacts(self.contacts, window, batch, approach, open);
            verdicts.impacts |= impacts;
            open &= !impacts;
            touches |= may_meet & window.bits(speed.below(slop * REUSE_DISTANCE));
            touches |= !may_meet & window.bits(gap.below(slop * CONTACT_MARGIN));
        }
        verdicts.touches |= open & touches;
        verdicts.later |= open & !touches & may_meet;
        verdicts.fast |= window.bits(speed.above(max_penetrations[0].at_most(max_penetrations[1])));
    }
}
