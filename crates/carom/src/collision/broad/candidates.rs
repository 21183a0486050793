//! Keeps the candidate pairs up to date, and picks those that may meet in this step.

use std::ops::ControlFlow;

use bytemuck::cast;
use carom_geometry::real::Real;

use super::join::Sink;
use super::tree::Tree;
use super::{BroadPhase, crowd};
use crate::base::growth::{reserve_gently, resize_gently};
use crate::base::simd::{BUNDLE, Cpu, Lanes, PREFETCH_DISTANCE, dispatch, prefetch};
use crate::joints::Joints;
use crate::model::extent::{Corners, Shift, SweptBounds, are_apart};
use crate::model::overlaps::Overlaps;
use crate::model::parts::Parts;
use crate::model::{Bodies, Contacts, Pair};

/// In a well-built tree, a leaf overlaps about this many others that come after it: half of its eight neighbours.
const TIDY_COMPARISONS: usize = 4;

/// What decides whether two parts make a candidate.
#[derive(Clone, Copy)]
pub(crate) struct PairFilter<'a> {
    pub parts: &'a Parts,
    pub joints: &'a Joints,
    pub contacts: &'a Contacts,
    pub overlaps: &'a Overlaps,
}

impl PairFilter<'_> {
    #[inline(always)]
    pub fn is_candidate(self, pair: Pair) -> bool {
        if self.overlaps.includes(pair, self.parts) {
            return false;
        }
        self.parts.may_collide(pair, self.joints) & !self.contacts.has(pair)
    }
}

impl BroadPhase {
    /// Fills `near` with the pairs that have no contact or overlap and may meet in step number `step`. They leave the candidates
    /// until they are [given back](Self::keep).
    pub fn find_pairs(&mut self, cpu: Cpu, bodies: &Bodies, filter: PairFilter, step: u64, near: &mut Vec<Pair>) {
        near.clear();
        self.awake.rebuild_if_worthwhile();
        self.still.rebuild_if_worthwhile();
        self.refit(cpu, bodies, filter.parts);
        if self.update_candidates(cpu, filter, near).is_break() {
            self.thin_crowd(cpu, filter, step, near);
        }
    }

    /// Takes back pairs that were left without a contact.
    pub fn keep(&mut self, pairs: &[Pair]) {
        reserve_gently(&mut self.candidates, pairs.len());
        self.candidates.extend_from_slice(pairs);
    }

    /// Breaks off if there are so many pairs that they might have to be thinned.
    fn update_candidates(&mut self, cpu: Cpu, filter: PairFilter, near: &mut Vec<Pair>) -> ControlFlow<()> {
        let mut candidates = std::mem::take(&mut self.candidates);
        self.renewed.iter().for_each(|&part| self.bounds[part as usize].shift.is_renewed = 1.0);
        self.sift(cpu, &mut candidates, 0, true, near);
        self.renewed.iter().for_each(|&part| self.bounds[part as usize].shift.is_renewed = 0.0);

        let (kept, budget) = (candidates.len(), crowd::pair_budget(self.awake.len()));
        let others = near.len() + filter.contacts.graph.awake_len() + filter.overlaps.graph.len();
        self.walk(cpu, &mut |pairs| {
            append_if(&mut candidates, pairs, |_, pair| filter.is_candidate(pair));
            if candidates.len() + others < budget { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        self.renewed.drain(..).for_each(|part| self.is_renewed[part as usize] = false);
        self.sift(cpu, &mut candidates, kept, false, near);
        self.candidates = candidates;
        ControlFlow::Continue(())
    }

    /// Moves the candidates from `first` onward whose swept bounds meet to `near`. It can also drop those of renewed parts.
    fn sift(&self, cpu: Cpu, candidates: &mut Vec<Pair>, first: usize, drops_renewed: bool, near: &mut Vec<Pair>) {
        let (mut kept, end) = (first, candidates.len());
        // Padding with any pair makes whole bundles.
        resize_gently(candidates, first + (end - first).next_multiple_of(BUNDLE), [0; 2]);
        dispatch!(cpu, lanes => {
            for start in (first..end).step_by(BUNDLE) {
                let pairs: [Pair; BUNDLE] = *candidates[start..].first_chunk().expect("the last bundle is padded");
                if self.is_large() {
                    let coming = candidates.iter().skip(start + PREFETCH_DISTANCE * BUNDLE).take(BUNDLE);
                    coming.flatten().for_each(|&part| prefetch(&self.bounds[part as usize]));
                }
                let len = BUNDLE.min(end - start);
                let (apart, renewed) = classify(lanes, &self.bounds, &pairs, len);
                let live = ((1 << len) - 1) & if drops_renewed { !renewed } else { !0 };
                for (lane, &pair) in pairs.iter().enumerate() {
                    candidates[kept] = pair;
                    kept += ((live & apart) >> lane & 1) as usize;
                }
                if live & !apart != 0 {
                    append_if(near, &pairs, |lane, _| (live & !apart) >> lane & 1 == 1);
                }
            }
        });
        candidates.truncate(kept);
    }

    /// Hands `sink` every pair of an awake part and another whose loose boxes overlap, if either box is new.
    pub(super) fn walk(&mut self, cpu: Cpu, sink: Sink) -> ControlFlow<()> {
        let Self { awake, still, join, renewed, .. } = self;
        for &part in &*renewed {
            awake.mark(part);
            still.mark(part);
        }
        if !awake.has_marks() && !still.has_marks() {
            return sink(&[]);
        }
        let mut walk = |other: &Tree| dispatch!(cpu, lanes => join.run(lanes, awake, other, sink));
        let outcome = if walk(still).is_continue() { walk(awake) } else { ControlFlow::Break(()) };
        awake.waste += join.comparisons.saturating_sub(TIDY_COMPARISONS * join.leaves);
        awake.clear_marks();
        still.clear_marks();
        outcome
    }
}

/// Appends the pairs that are `wanted`, given each with its index, without a branch on what cannot be predicted.
#[inline(always)]
fn append_if(out: &mut Vec<Pair>, pairs: &[Pair], wanted: impl Fn(usize, Pair) -> bool) {
    let start = out.len();
    reserve_gently(out, pairs.len());
    out.extend_from_slice(pairs);
    let (tail, mut kept) = (&mut out[start..], 0);
    for (index, &pair) in pairs.iter().enumerate() {
        tail[kept] = pair;
        kept += usize::from(wanted(index, pair));
    }
    out.truncate(start + kept);
}

/// A bit for each pair whose swept bounds are apart, and one for each with a renewed part.
#[inline(always)]
fn classify<L: Lanes>(lanes: L, bounds: &[SweptBounds], pairs: &[Pair; BUNDLE], len: usize) -> (u32, u32) {
    let (mut apart, mut renewed) = (0, 0);
    for window in lanes.windows(len) {
        let of = |lane: usize, side: usize| &bounds[pairs[lane][side] as usize];
        let a = (
            Corners::from(window.gather(|lane| cast(of(lane, 0).start))),
            Shift::from(window.gather(|lane| cast(of(lane, 0).shift))),
        );
        let b = (
            Corners::from(window.gather(|lane| cast(of(lane, 1).start))),
            Shift::from(window.gather(|lane| cast(of(lane, 1).shift))),
        );
        apart |= window.bits(are_apart(a, b));
        renewed |= window.bits((a.1.is_renewed + b.1.is_renewed).positive());
    }
    (apart, renewed)
}
