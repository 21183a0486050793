//! The broad phase: which parts are near enough to meet in this step.
//!
//! Each part has a loose box in one of two trees: one for awake bodies, and one for fixed and sleeping ones. The pairs
//! whose loose boxes overlap are kept from step to step, and looked for again only around parts that have left their
//! box. Pairs that have a contact or an overlap are not kept here, so a resting stack costs almost nothing.
//!
//! None of this is state. What leaves the broad phase is filtered by each part's exact [`SweptBounds`], and is the same
//! whatever the shape of the trees or the size of the loose boxes.

mod around;
#[cfg(test)]
mod audit;
mod candidates;
mod crowd;
mod join;
mod node;
mod refit;
mod search;
mod tree;

pub(crate) use around::Among;
pub(crate) use candidates::PairFilter;

use crate::Vec2;
use crate::base::growth::resize_gently;
use crate::base::ledger::clone_in_place;
use crate::base::simd::prefetch;
use crate::model::extent::SweptBounds;
use crate::model::{Bodies, Pair, parts::Parts};
use join::Join;
use tree::Tree;

/// Awake parts: from so many up, prefetching saves more than it costs. They no longer fit a core's own cache.
const LARGE: usize = 3_500;

#[derive(Default)]
pub(crate) struct BroadPhase {
    awake: Tree,
    still: Tree,
    /// The swept bounds of each part.
    pub bounds: Vec<SweptBounds>,
    /// Parts that have been added, removed or redirected since pairs were last found.
    renewed: Vec<u32>,
    is_renewed: Vec<bool>,
    /// Pairs whose loose boxes overlap, that may collide and that have no contact or overlap.
    candidates: Vec<Pair>,
    join: Join,
}

clone_in_place!(BroadPhase { awake, still, bounds, renewed, is_renewed, candidates, join });

impl BroadPhase {
    /// Adds a part, or puts it back with a new swept bounds or in the other tree.
    pub fn place(&mut self, part: u32, bounds: SweptBounds, awake: bool) {
        self.set_aside(part, bounds);
        if awake { &mut self.awake } else { &mut self.still }.insert(part, bounds.aabb());
    }

    /// Makes room for a part, and leaves it out of both trees.
    fn set_aside(&mut self, part: u32, bounds: SweptBounds) {
        if self.bounds.len() <= part as usize {
            resize_gently(&mut self.bounds, part as usize + 1, bounds);
            self.is_renewed.resize(part as usize + 1, false);
        }
        self.remove(part);
        self.bounds[part as usize] = bounds;
    }

    pub fn remove(&mut self, part: u32) {
        for tree in [&mut self.awake, &mut self.still] {
            if tree.holds(part) {
                tree.remove(part);
            }
        }
        self.renew(part);
    }

    pub fn awake_len(&self) -> usize {
        self.awake.len()
    }

    /// Whether so many parts are awake that it pays to prefetch.
    #[inline]
    pub fn is_large(&self) -> bool {
        self.awake.len() > LARGE
    }

    /// Enters a body's parts as they are now.
    pub fn place_body(&mut self, bodies: &Bodies, parts: &Parts, body: u32) {
        bodies.records[body as usize].parts.iter().for_each(|&part| self.place_part(bodies, parts, part));
    }

    /// Enters a part as it is now, or leaves it out if its body is disabled.
    pub fn place_part(&mut self, bodies: &Bodies, parts: &Parts, part: u32) {
        let body = parts.tags[part as usize].body;
        let bounds = parts.extents[part as usize].swept_bounds(bodies.center_pose(body), Vec2::ZERO, 0.0);
        match bodies.is_enabled(body) {
            true => self.place(part, bounds, bodies.is_awake(body)),
            false => self.set_aside(part, bounds),
        }
    }

    /// Has the pairs of `part` found afresh in the next step.
    #[inline]
    pub fn renew(&mut self, part: u32) {
        if !std::mem::replace(&mut self.is_renewed[part as usize], true) {
            self.renewed.push(part);
        }
    }

    /// Has a pair leave the candidates or come back to them, once its overlap has begun or ended. The sensor may be
    /// near many parts, so the other is renewed.
    pub fn renew_sensed(&mut self, [a, b]: Pair, parts: &Parts) {
        self.renew(if parts.tags[a as usize].sensor { b } else { a });
    }

    /// Prefetches what redirecting a part, and searching around it, will read.
    #[inline]
    pub fn prefetch(&self, part: u32) {
        prefetch(&self.bounds[part as usize]);
        self.awake.leaf_of(part).into_iter().for_each(prefetch);
    }

    /// Changes the swept bounds of an awake part in the middle of a step.
    pub fn redirect(&mut self, part: u32, bounds: SweptBounds) {
        self.bounds[part as usize] = bounds;
        if self.awake.grow(part, bounds.aabb()) {
            self.renew(part);
        }
    }
}
