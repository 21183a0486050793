//! The walk by which a step finds the parts around a box.

use arrayvec::ArrayVec;

use super::BroadPhase;
use crate::Aabb;
use crate::simd::{BUNDLE, Cpu, dispatch, ones};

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
            let (mut waiting, mut found) = (ArrayVec::<u32, WAITING>::new(), ArrayVec::<u32, { 3 * BUNDLE }>::new());
            for (tree, skipped) in [(&self.awake, Among::Still), (&self.still, Among::Awake)] {
                waiting.extend((among != skipped).then_some(tree.root));
                while let Some(index) = waiting.pop() {
                    let node = &tree.nodes[index as usize];
                    for child in ones(node.overlapping(lanes, bounds)).map(|lane| node.children[lane % BUNDLE]) {
                        if node.height == 0 { found.push(child) } else { waiting.push(child) }
                    }
                    if found.remaining_capacity() < BUNDLE {
                        visit(&found);
                        found.clear();
                    }
                }
            }
            visit(&found);
        });
    }
}
