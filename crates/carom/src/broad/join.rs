//! Finds, in one walk of two trees, every pair of overlapping boxes of which at least one has moved.

use std::ops::ControlFlow;

use super::node::Node;
use super::tree::Tree;
use crate::simd::{BUNDLE, Lanes, ones};

/// Pairs are handed on in batches of about this many, which stay in the first-level cache.
const BATCH: usize = 1024;

/// Two parts, or two nodes.
pub(crate) type Pair = [u32; 2];

/// Takes a batch of pairs, and says whether it wants more.
pub(super) type Sink<'a> = &'a mut dyn FnMut(&[Pair]) -> ControlFlow<()>;

/// The buffers of a walk.
#[derive(Clone, Default)]
pub(super) struct Join {
    waiting: Vec<Pair>,
    found: Vec<Pair>,
    /// Leaves with a moved part, in the last walk of a tree against itself.
    pub leaves: usize,
    /// Pairs of different leaves that the last walk compared.
    pub comparisons: usize,
}

impl Join {
    /// Walks `a` against `b`, which may be the same tree. Each pair is found once.
    #[inline(always)]
    pub fn run<L: Lanes>(&mut self, lanes: L, a: &Tree, b: &Tree, sink: Sink) -> ControlFlow<()> {
        (self.leaves, self.comparisons) = (0, 0);
        self.found.clear();
        self.waiting.clear();
        self.waiting.push([a.root, b.root]);
        while let Some([index_a, index_b]) = self.waiting.pop() {
            let (node_a, node_b) = (&a.nodes[index_a as usize], &b.nodes[index_b as usize]);
            let in_leaves = node_a.height + node_b.height == 0;
            let out = if in_leaves { &mut self.found } else { &mut self.waiting };
            if std::ptr::eq(node_a, node_b) {
                self.leaves += usize::from(in_leaves);
                within(lanes, node_a, out);
            } else if node_a.height > node_b.height {
                out.extend(ones(needed(lanes, node_a, node_b)).map(|lane| [node_a.children[lane], index_b]));
            } else if node_a.height < node_b.height {
                out.extend(ones(needed(lanes, node_b, node_a)).map(|lane| [index_a, node_b.children[lane]]));
            } else {
                self.comparisons += usize::from(in_leaves);
                across(lanes, node_a, node_b, out);
            }
            if self.found.len() >= BATCH {
                sink(&self.found)?;
                self.found.clear();
            }
        }
        sink(&self.found)
    }
}

/// The children of `other` that child `lane` of `node` overlaps, if either has moved.
#[inline(always)]
fn partners<L: Lanes>(lanes: L, node: &Node, lane: usize, other: &Node) -> u32 {
    let has_moved = (node.moved >> lane & 1).wrapping_neg();
    other.overlapping(lanes, node.get(lane)) & (has_moved | other.moved)
}

/// Pairs among the children of one node. A child that is a node is paired with itself too.
#[inline(always)]
fn within<L: Lanes>(lanes: L, node: &Node, out: &mut Vec<Pair>) {
    let itself = u32::from(node.height > 0);
    for lane in ones(node.moved) {
        let wanted = !node.moved | !1 << lane | itself << lane;
        for other in ones(node.overlapping(lanes, node.get(lane)) & wanted) {
            out.push([node.children[lane % BUNDLE], node.children[other % BUNDLE]]);
        }
    }
}

/// Pairs of a child of `a` and a child of `b`, found from the side that has fewer in the overlap.
#[inline(always)]
fn across<L: Lanes>(lanes: L, a: &Node, b: &Node, out: &mut Vec<Pair>) {
    let (in_a, in_b) = (a.overlapping(lanes, b.bounds), b.overlapping(lanes, a.bounds));
    let from_a = in_a.count_ones() <= in_b.count_ones();
    let (few, lanes_of_few, many) = if from_a { (a, in_a, b) } else { (b, in_b, a) };
    for lane in ones(lanes_of_few) {
        for other in ones(partners(lanes, few, lane, many)) {
            let (x, y) = (few.children[lane % BUNDLE], many.children[other % BUNDLE]);
            out.push(if from_a { [x, y] } else { [y, x] });
        }
    }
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
