//! The broad phase: which parts are near enough to meet in this step.
//!
//! Each part has a loose box in one of two trees: one for awake bodies, and one for fixed and sleeping ones. The pairs
//! whose loose boxes overlap are kept from step to step, and looked for again only around parts that have left their
//! box. Pairs that have a contact are not kept here, so a resting stack costs almost nothing.
//!
//! None of this is state. What leaves the broad phase is filtered by each part's exact [`Reach`], and is the same
//! whatever the shape of the trees or the size of the loose boxes.

mod crowd;
mod join;
mod node;
mod reach;
mod search;
mod tree;

use std::ops::ControlFlow;

pub(crate) use join::Pair;
pub(crate) use reach::{Extent, Reach};

use crate::contact::Contacts;
use crate::joint::Joints;
use crate::part::Parts;
use crate::simd::{Cpu, dispatch};
use crate::{Aabb, World};
use join::{Join, Sink};
use tree::Tree;

/// In a well-built tree, a leaf overlaps about this many others that come after it: half of its eight neighbours, and
/// a little more.
const TIDY_COMPARISONS: usize = 5;

#[derive(Clone, Default)]
pub(crate) struct BroadPhase {
    awake: Tree,
    still: Tree,
    /// The reach of each part.
    pub reach: Vec<Reach>,
    /// Parts that have a new loose box, or are gone, since pairs were last found.
    moved: Vec<u32>,
    has_moved: Vec<bool>,
    /// Pairs whose loose boxes overlap, that may collide and that have no contact.
    pub candidates: Vec<Pair>,
    join: Join,
}

impl BroadPhase {
    /// Adds a part, or puts it back with a new reach or in the other tree.
    pub fn place(&mut self, part: u32, reach: Reach, awake: bool) {
        if self.reach.len() <= part as usize {
            self.reach.resize(part as usize + 1, reach);
            self.has_moved.resize(part as usize + 1, false);
        }
        self.remove(part);
        self.reach[part as usize] = reach;
        if awake { &mut self.awake } else { &mut self.still }.insert(part, reach.swept());
    }

    pub fn remove(&mut self, part: u32) {
        for tree in [&mut self.awake, &mut self.still] {
            if tree.holds(part) {
                tree.remove(part);
            }
        }
        self.renew(part);
    }

    /// Has the pairs of `part` found afresh in the next step.
    #[inline]
    pub fn renew(&mut self, part: u32) {
        if !std::mem::replace(&mut self.has_moved[part as usize], true) {
            self.moved.push(part);
        }
    }

    /// Changes the reach of an awake part in the middle of a step.
    pub fn redirect(&mut self, part: u32, reach: Reach) {
        self.reach[part as usize] = reach;
        let (loose, swept) = (self.awake.get(part), reach.swept());
        if !loose.contains(swept) {
            self.awake.set(part, loose.union(swept));
            self.renew(part);
        }
    }

    /// Visits the parts whose loose boxes overlap `bounds`. Their order, and which are found that lie a
    /// little outside it, must not reach the state.
    pub fn query(&self, cpu: Cpu, bounds: Aabb, among: Among, visit: &mut dyn FnMut(u32)) {
        dispatch!(cpu, lanes => {
            for (tree, skipped) in [(&self.awake, Among::Still), (&self.still, Among::Awake)] {
                if among != skipped {
                    tree.query(lanes, bounds, visit);
                }
            }
        });
    }

    /// Breaks off if there are so many pairs that they might have to be thinned.
    fn update_candidates(&mut self, cpu: Cpu, rules: Rules) -> ControlFlow<()> {
        let room = crowd::pair_budget(self.awake.len()).saturating_sub(rules.contacts.graph.awake_len());
        let fits = |count| if count < room { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        if !self.moved.is_empty() {
            let mut candidates = std::mem::take(&mut self.candidates);
            keep(&mut candidates, |[a, b]| !(self.has_moved[a as usize] | self.has_moved[b as usize]));
            self.walk(cpu, &mut |pairs| {
                candidates.extend(pairs.iter().filter(|&&pair| rules.is_candidate(pair)));
                fits(candidates.len())
            })?;
            self.candidates = candidates;
            for part in self.moved.drain(..) {
                self.has_moved[part as usize] = false;
            }
        }
        fits(self.candidates.len())
    }

    /// Hands `sink` every pair of an awake part and another whose loose boxes overlap, if either has moved.
    fn walk(&mut self, cpu: Cpu, sink: Sink) -> ControlFlow<()> {
        self.mark(true);
        let Self { awake, still, join, .. } = self;
        let mut walk = |other: &Tree| dispatch!(cpu, lanes => join.run(lanes, awake, other, sink));
        let outcome = if walk(still).is_continue() { walk(awake) } else { ControlFlow::Break(()) };
        awake.waste += join.comparisons.saturating_sub(TIDY_COMPARISONS * join.leaves);
        self.mark(false);
        outcome
    }

    fn mark(&mut self, moved: bool) {
        for &part in &self.moved {
            self.awake.mark(part, moved);
            self.still.mark(part, moved);
        }
    }

    /// Forgets every candidate, to be found again.
    fn renew_all(&mut self) {
        self.candidates.clear();
        for part in 0..self.reach.len() as u32 {
            self.renew(part);
        }
    }
}

/// Which parts a query looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Among {
    All,
    Awake,
    /// Those of fixed and sleeping bodies.
    Still,
}

impl World {
    /// Fills `near` with the pairs that have no contact and may meet in this step, taking them out of the candidates.
    pub(crate) fn find_pairs(&mut self, near: &mut Vec<Pair>) {
        near.clear();
        let rules = Rules { parts: &self.parts, joints: &self.joints, contacts: &self.contacts };
        let broad = &mut self.broad;
        broad.update_reach(self.cpu, &self.bodies, &self.parts);
        broad.awake.rebuild_if_worthwhile();
        broad.still.rebuild_if_worthwhile();
        if broad.update_candidates(self.cpu, rules).is_continue() {
            take_near(&mut broad.candidates, &broad.reach, near);
        } else {
            broad.thin_crowd(self.cpu, rules, self.steps, near);
        }
    }
}

/// What decides whether two parts make a candidate.
#[derive(Clone, Copy)]
struct Rules<'a> {
    parts: &'a Parts,
    joints: &'a Joints,
    contacts: &'a Contacts,
}

impl Rules<'_> {
    #[inline]
    fn is_candidate(self, pair: Pair) -> bool {
        self.parts.may_collide(pair, self.joints) && self.contacts.find(pair).is_none()
    }
}

/// `Vec::retain` without a branch, for a condition that cannot be predicted.
#[inline(always)]
fn keep(pairs: &mut Vec<Pair>, mut wanted: impl FnMut(Pair) -> bool) {
    let mut kept = 0;
    for index in 0..pairs.len() {
        let pair = pairs[index];
        pairs[kept] = pair;
        kept += usize::from(wanted(pair));
    }
    pairs.truncate(kept);
}

fn take_near(candidates: &mut Vec<Pair>, reach: &[Reach], near: &mut Vec<Pair>) {
    near.resize(candidates.len(), [0; 2]);
    let mut taken = 0;
    keep(candidates, |pair| {
        let meets = reach[pair[0] as usize].meets(&reach[pair[1] as usize]);
        near[taken] = pair;
        taken += usize::from(meets);
        !meets
    });
    near.truncate(taken);
}
