//! The pairs of bodies that a game has told to ignore each other.

use super::graph::Graph;
use crate::base::ledger::clone_in_place;
use crate::base::sort;

/// Unordered pairs of bodies, by slot.
#[derive(Default)]
pub(crate) struct Ignored {
    /// Only its links between bodies are used.
    graph: Graph<[u32; 2]>,
}

clone_in_place!(Ignored { graph });

impl Ignored {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.graph.len()
    }

    #[inline(always)]
    pub fn has(&self, a: u32, b: u32) -> bool {
        self.len() > 0 && self.edge(a, b).is_some()
    }

    #[inline(never)]
    fn edge(&self, a: u32, b: u32) -> Option<u32> {
        self.graph.edges_between(a, b).next()
    }

    /// Takes two different bodies.
    pub fn set(&mut self, a: u32, b: u32, is_ignored: bool) {
        let pair = [a.min(b), a.max(b)];
        match self.edge(a, b) {
            None if is_ignored => _ = self.graph.insert(pair, pair, [false; 2]),
            Some(edge) if !is_ignored => _ = self.graph.remove(edge),
            _ => {}
        }
    }

    /// Has a new body ignore all that `parent` does.
    pub fn inherit(&mut self, body: u32, parent: u32) {
        let others: Vec<_> = self.graph.around(parent).collect();
        others.into_iter().for_each(|(_, other)| self.set(body, other, true));
    }

    pub fn forget(&mut self, body: u32) {
        while let Some((edge, _)) = { self.graph.around(body).next() } {
            self.graph.remove(edge);
        }
    }

    /// Every pair with its lower slot first, in an order that does not depend on how they came.
    pub fn sorted(&self) -> Vec<[u32; 2]> {
        let mut pairs: Vec<_> = self.graph.iter().map(|(_, &pair)| pair).collect();
        sort::ascending(&mut pairs);
        pairs
    }
}
