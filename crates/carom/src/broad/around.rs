//! The walk by which a step finds the parts around a box.

use super::BroadPhase;
use super::picks::Picks;
use crate::Aabb;
use crate::simd::{BUNDLE, Cpu, dispatch};

/// Enough for a walk of a tree twelve levels high, each of which leaves at most a node's children waiting. A split
/// leaves nodes half full, so it takes 8¹¹ insertions to grow one so high.
const WAITING: usize = 12 * BUNDLE;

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
            let (mut waiting, mut found) = (Picks::<u32, WAITING>::default(), Picks::<u32, { 4 * BUNDLE }>::default());
            for (tree, skipped) in [(&self.awake, Among::Still), (&self.still, Among::Awake)] {
                let mut next = (among != skipped).then_some(tree.root);
                while let Some(index) = next {
                    let node = &tree.nodes[index as usize];
                    match node.height {
                        0 => found.add(node.overlapping(lanes, bounds), |lane| node.children[lane]),
                        _ => waiting.add(node.overlapping(lanes, bounds), |lane| node.children[lane]),
                    }
                    if found.len() > 2 * BUNDLE {
                        visit(found.take());
                    }
                    next = waiting.pop();
                }
            }
            visit(found.take());
        });
    }
}
