//! Keeps memory bounded when many bodies are put in one place, where every one would pair with every other.
//!
//! Past a budget, pairs are no longer stored. They are counted, and each crowded part gets a random sample of its
//! pairs, a different one in every step, until the crowd has pushed itself apart. Sensors push nothing, so their
//! sample stays the same, or their overlaps would pile up.

use std::ops::ControlFlow;

use super::candidates::Rules;
use super::reach::are_apart;
use super::{BroadPhase, Pair};
use crate::hash::mix;
use crate::simd::Cpu;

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
    pub(super) fn thin_crowd(&mut self, cpu: Cpu, rules: Rules, step: u64, near: &mut Vec<Pair>) {
        near.clear();
        (0..self.reach.len() as u32).for_each(|part| self.renew(part));
        // For each part: its solid pairs, and those with a sensor.
        let mut counts = vec![[0_u32; 2]; self.reach.len()];
        let mut total = 0_u64;
        self.each_meeting(cpu, |pair| {
            if rules.parts.may_collide(pair, rules.joints) {
                let kind = usize::from(rules.parts.has_sensor(pair));
                pair.iter().for_each(|&part| counts[part as usize][kind] += 1);
                total += 1;
            }
        });
        let crowded = total > pair_budget(self.awake.len()) as u64;
        self.each_meeting(cpu, |pair @ [a, b]| {
            let senses = rules.parts.has_sensor(pair);
            let fewer = u64::from(counts[a as usize][usize::from(senses)].min(counts[b as usize][usize::from(senses)]));
            let lot = mix(if senses { 0 } else { step }, crate::contact::key(pair)) >> 32;
            let drawn = lot * fewer < u64::from(PAIRS_PER_PART) << 32;
            let anchored = || rules.parts.tags[a as usize].dynamic != rules.parts.tags[b as usize].dynamic;
            if (!crowded || drawn || anchored()) && rules.is_candidate(pair) {
                near.push(pair);
            }
        });
    }

    /// Visits every pair of parts whose reaches meet.
    fn each_meeting(&mut self, cpu: Cpu, mut visit: impl FnMut(Pair)) {
        let reach = std::mem::take(&mut self.reach);
        let _ = self.walk(cpu, &mut |pairs| {
            let quads = |part: u32| [reach[part as usize].bounds, reach[part as usize].motion];
            pairs.iter().filter(|&&[a, b]| !are_apart(quads(a), quads(b))).for_each(|&pair| visit(pair));
            ControlFlow::Continue(())
        });
        self.reach = reach;
    }
}
