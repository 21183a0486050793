//! Keeps memory bounded when many bodies are put in one place, where every one would pair with every other.
//!
//! Past a budget, pairs are no longer stored. They are counted, and each crowded part gets a random sample of its
//! pairs, a different one in every step, until the crowd has pushed itself apart. Sensors push nothing, so their
//! sample stays the same, or their overlaps would pile up.

use std::ops::ControlFlow;

use super::BroadPhase;
use super::candidates::PairFilter;
use crate::base::mix;
use crate::base::simd::Cpu;
use crate::model::{Pair, key};

/// Pairs that a crowded part is given in one step. Equal bodies in a tight heap have about ten.
const PAIRS_PER_PART: u32 = 32;

/// Pairs that any world may have on top of that, enough for 500 bodies that all overlap.
const SPARE_PAIRS: usize = 1 << 17;

/// The number of pairs at which thinning starts.
pub(super) fn pair_budget(awake_parts: usize) -> usize {
    SPARE_PAIRS + PAIRS_PER_PART as usize * awake_parts
}

impl BroadPhase {
    /// Fills `near` without storing candidates. Loose boxes decide that this runs, but not what it gives: unless the
    /// exact count is over the budget, it finds every pair.
    pub(super) fn thin_crowd(&mut self, cpu: Cpu, filter: PairFilter, step: u64, near: &mut Vec<Pair>) {
        near.clear();
        (0..self.bounds.len() as u32).for_each(|part| self.renew(part));
        // For each part: its solid pairs, and those with a sensor.
        let mut counts = vec![[0_u32; 2]; self.bounds.len()];
        let mut total = 0_u64;
        self.each_near_pair(cpu, |pair| {
            if filter.parts.may_collide(pair, filter.joints) {
                let kind = usize::from(filter.parts.has_sensor(pair));
                pair.iter().for_each(|&part| counts[part as usize][kind] += 1);
                total += 1;
            }
        });
        let crowded = total > pair_budget(self.awake.len()) as u64;
        self.each_near_pair(cpu, |pair @ [a, b]| {
            let senses = filter.parts.has_sensor(pair);
            let fewer = u64::from(counts[a as usize][usize::from(senses)].min(counts[b as usize][usize::from(senses)]));
            let lot = mix(if senses { 0 } else { step }, key(pair)) >> 32;
            let drawn = lot * fewer < u64::from(PAIRS_PER_PART) << 32;
            let anchored = || filter.parts.tags[a as usize].dynamic != filter.parts.tags[b as usize].dynamic;
            if (!crowded || drawn || anchored()) && filter.is_candidate(pair) {
                near.push(pair);
            }
        });
    }

    /// Visits every pair of parts whose swept bounds meet.
    fn each_near_pair(&mut self, cpu: Cpu, mut visit: impl FnMut(Pair)) {
        let bounds = std::mem::take(&mut self.bounds);
        let _ = self.walk(cpu, &mut |pairs| {
            pairs
                .iter()
                .filter(|&&[a, b]| !bounds[a as usize].is_apart_from(&bounds[b as usize]))
                .for_each(|&pair| visit(pair));
            ControlFlow::Continue(())
        });
        self.bounds = bounds;
    }
}
