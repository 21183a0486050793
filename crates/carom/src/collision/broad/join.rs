//! Finds, in one walk of two trees, every pair of overlapping boxes of which at least one has moved.

use std::ops::ControlFlow;

use super::node::Node;
use super::tree::Tree;
use crate::base::ledger::clone_in_place;
use crate::base::simd::{BUNDLE, Lanes, ones};
use crate::model::Pair;

/// Pairs are handed on in batches of about this many, which stay in the first-level cache.
const BATCH: usize = 256;

/// Takes a batch of pairs, and says whether it wants more.
pub(super) type Sink<'a> = &'a mut dyn FnMut(&[Pair]) -> ControlFlow<()>;

/// Partners that are written whether or not there are so many, which is quicker than a branch that cannot be predicted.
const WRITTEN_BLIND: usize = 4;

/// Room for a batch, all the pairs of two more nodes, and a blind write.
const CAPACITY: usize = BATCH + BUNDLE * BUNDLE + WRITTEN_BLIND;

/// Pairs as they are found.
struct Found {
    pairs: [Pair; CAPACITY],
    len: usize,
}

impl Found {
    /// Adds `own` with each child of `other` that has a bit in `partners`.
    #[inline(always)]
    fn add(&mut self, own: u32, other: &Node, mut partners: u32) {
        loop {
            let room = &mut self.pairs[self.len..][..WRITTEN_BLIND];
            for pair in room {
                *pair = [own, other.children[partners.trailing_zeros() as usize % BUNDLE]];
                self.len += usize::from(partners != 0);
                partners &= partners.wrapping_sub(1);
            }
            if partners == 0 {
                return;
            }
        }
    }
}

/// The buffer and the tallies of a walk.
#[derive(Default)]
pub(super) struct Join {
    waiting: Vec<Pair>,
    /// Leaves with a moved part, in the last walk of a tree against itself.
    pub leaves: usize,
    /// Pairs of different leaves that the last walk compared.
    pub comparisons: usize,
}

clone_in_place!(Join { waiting, leaves, comparisons });

impl Join {
    /// Walks `a` against `b`, which may be the same tree. Each pair is found once.
    #[inline(always)]
    pub fn run<L: Lanes>(&mut self, lanes: L, a: &Tree, b: &Tree, sink: Sink) -> ControlFlow<()> {
        (self.leaves, self.comparisons) = (0, 0);
        let mut found = Found { pairs: [[0; 2]; CAPACITY], len: 0 };
        self.waiting.clear();
        self.waiting.push([a.root, b.root]);
        while let Some([index_a, index_b]) = self.waiting.pop() {
            let (node_a, node_b) = (&a.nodes[index_a as usize], &b.nodes[index_b as usize]);
            if node_a.height > node_b.height {
                self.waiting.extend(ones(needed(lanes, node_a, node_b)).map(|lane| [node_a.children[lane], index_b]));
                continue;
            } else if node_a.height < node_b.height {
                self.waiting.extend(ones(needed(lanes, node_b, node_a)).map(|lane| [index_a, node_b.children[lane]]));
                continue;
            }
            let (before, is_one_node) = (found.len, std::ptr::eq(node_a, node_b));
            if is_one_node {
                within(lanes, node_a, &mut found);
            }
            let exchanged = !is_one_node && across(lanes, node_a, node_b, &mut found);
            if node_a.height > 0 {
                self.waiting.extend(
                    found.pairs[before..found.len].iter().map(|&[x, y]| if exchanged { [y, x] } else { [x, y] }),
                );
                found.len = before;
                continue;
            }
            *if is_one_node { &mut self.leaves } else { &mut self.comparisons } += 1;
            if found.len >= BATCH {
                sink(&found.pairs[..std::mem::take(&mut found.len)])?;
            }
        }
        sink(&found.pairs[..found.len])
    }
}

/// The children of `other` that child `lane` of `node` overlaps, if either has moved.
#[inline(always)]
fn partners<L: Lanes>(lanes: L, node: &Node, lane: usize, other: &Node) -> u32 {
    let has_moved = (node.moved >> lane & 1).wrapping_neg();
    other.overlapping(lanes, node.get(lane)) & (has_moved | other.moved)
}

/// Finds the pairs among the children of one node, in which a child that is a node goes with itself too.
#[inline(always)]
fn within<L: Lanes>(lanes: L, node: &Node, found: &mut Found) {
    let itself = u32::from(node.height > 0);
    for lane in ones(node.moved) {
        let wanted = !node.moved | !1 << lane | itself << lane;
        found.add(node.children[lane % BUNDLE], node, node.overlapping(lanes, node.get(lane)) & wanted);
    }
}

/// Finds the pairs of a child of `a` and a child of `b`, from the side that has fewer in the overlap. Returns whether
/// that put those of `b` first.
#[inline(always)]
fn across<L: Lanes>(lanes: L, a: &Node, b: &Node, found: &mut Found) -> bool {
    let (in_a, in_b) = (a.overlapping(lanes, b.bounds), b.overlapping(lanes, a.bounds));
    let exchanged = in_a.count_ones() > in_b.count_ones();
    let (few, lanes_of_few, many) = if exchanged { (b, in_b, a) } else { (a, in_a, b) };
    for lane in ones(lanes_of_few) {
        found.add(few.children[lane % BUNDLE], many, partners(lanes, few, lane, many));
    }
    exchanged
}

/// The children of `tall` that any child of `short` is a partner of. Going by the box of `short` would visit all that
/// lies between a few far-flung bodies.
#[inline(always)]
fn needed<L: Lanes>(lanes: L, tall: &Node, short: &Node) -> u32 {
    let mut needed = 0;
    for lane in ones(short.overlapping(lanes, tall.bounds)) {
        needed |= partners(lanes, short, lane, tall);
    }
    needed
}
