//! The broad phase: which parts are near enough to meet in this step.
//!
//! Each part has a loose box in one of two trees: one for awake bodies, and one for fixed and sleeping ones. The pairs
//! whose loose boxes overlap are kept from step to step, and looked for again only around parts that have left their
//! box. Pairs that have a contact are not kept here, so a resting stack costs almost nothing.
//!
//! None of this is state. What leaves the broad phase is filtered by each part's exact [`Reach`], and is the same
//! whatever the shape of the trees or the size of the loose boxes.

mod around;
#[cfg(test)]
mod audit;
mod candidates;
mod crowd;
mod join;
mod node;
mod reach;
mod search;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use around::Among;
pub(crate) use join::Pair;
pub(crate) use reach::{Extent, Reach};

use crate::rollback::clone_in_place;
use crate::room::resize_gently;
use crate::simd::prefetch;
use join::Join;
use tree::Tree;

#[derive(Default)]
pub(crate) struct BroadPhase {
    awake: Tree,
    still: Tree,
    /// The reach of each part.
    pub reach: Vec<Reach>,
    /// Parts that have been added, removed or redirected since pairs were last found.
    renewed: Vec<u32>,
    is_renewed: Vec<bool>,
    /// Pairs whose loose boxes overlap, that may collide and that have no contact.
    pub candidates: Vec<Pair>,
    join: Join,
}

clone_in_place!(BroadPhase { awake, still, reach, renewed, is_renewed, candidates, join });

impl BroadPhase {
    /// Adds a part, or puts it back with a new reach or in the other tree.
    pub fn place(&mut self, part: u32, reach: Reach, awake: bool) {
        if self.reach.len() <= part as usize {
            resize_gently(&mut self.reach, part as usize + 1, reach);
            self.is_renewed.resize(part as usize + 1, false);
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

    #[inline]
    pub fn awake_len(&self) -> usize {
        self.awake.len()
    }

    /// Has the pairs of `part` found afresh in the next step.
    #[inline]
    pub fn renew(&mut self, part: u32) {
        if !std::mem::replace(&mut self.is_renewed[part as usize], true) {
            self.renewed.push(part);
        }
    }

    /// Starts to fetch what redirecting a part, and searching around it, will read.
    #[inline]
    pub fn expect(&self, part: u32) {
        prefetch(&self.reach[part as usize]);
        self.awake.leaf_of(part).into_iter().for_each(prefetch);
    }

    /// Changes the reach of an awake part in the middle of a step.
    pub fn redirect(&mut self, part: u32, reach: Reach) {
        self.reach[part as usize] = reach;
        if self.awake.grow(part, reach.swept()) {
            self.renew(part);
        }
    }
}
