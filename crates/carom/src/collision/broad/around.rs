//! The walk by which a step finds the parts around a box.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::BroadPhase;
use crate::Aabb;
use crate::base::simd::{BUNDLE, Cpu, dispatch, ones};

/// Which parts a query looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Among {
    All,
    Awake,
    /// Those of fixed and sleeping bodies.
    Still,
}

impl BroadPhase {
    /// Visits the parts whose loose boxes overlap `bounds`. Their order, and which are found that lie a little outside
    /// it, must not reach the state.
    #[inline]
    pub fn query(&self, cpu: Cpu, bounds: Aabb, among: Among, mut visit: impl FnMut(u32)) {
        self.query_in_batches(cpu, bounds, among, &mut |parts| parts.iter().for_each(|&part| visit(part)));
    }

    /// The same, several parts at a time.
    pub fn query_in_batches(&self, cpu: Cpu, bounds: Aabb, among: Among, visit: &mut dyn FnMut(&[u32])) {
        dispatch!(cpu, lanes => {
            let mut found = ArrayVec::<u32, { 3 * BUNDLE }>::new();
            for (tree, skipped) in [(&self.awake, Among::Still), (&self.still, Among::Awake)] {
                if among != skipped {
                    let _ = tree.leaves_in(lanes, bounds, |leaf, bits| {
                        if found.remaining_capacity() < BUNDLE {
                            visit(&found.take());
                        }
                        ones(bits).for_each(|lane| found.push(leaf.children[lane % BUNDLE]));
                        ControlFlow::Continue(())
                    });
                }
            }
            visit(&found);
        });
    }
}
