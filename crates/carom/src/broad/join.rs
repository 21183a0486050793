//! Finds, in one walk of two trees, every pair of overlapping boxes of which at least one has moved.

use std::hint::select_unpredictable;
use std::ops::ControlFlow;

use super::node::Node;
use super::picks::{Picks, WRITTEN_BLIND};
use super::tree::Tree;
use crate::simd::{BUNDLE, Lanes, ones};

/// Pairs are handed on in batches of about this many, which stay in the first-level cache.
const BATCH: usize = 256;

/// Two parts, or two nodes.
pub(crate) type Pair = [u32; 2];

/// Takes a batch of pairs, and says whether it wants more.
pub(super) type Sink<'a> = &'a mut dyn FnMut(&[Pair]) -> ControlFlow<()>;

/// Probes are run once there are this many.
const PROBES: usize = 48;

/// Pairs as they are found, with room for a batch and all the pairs of one more probe.
type Found = Picks<Pair, { BATCH + BUNDLE + WRITTEN_BLIND }>;

/// Probes that wait, with room for those of one more pair of leaves.
type Probes<'a> = Picks<Probe<'a>, { PROBES + BUNDLE + WRITTEN_BLIND }>;

/// One child of a node, to be tested against the children of another node or of its own.
#[derive(Clone, Copy)]
struct Probe<'a> {
    node: &'a Node,
    lane: u32,
    other: &'a Node,
    /// A bit for each child of `other` that it overlaps, once that is known.
    partners: u32,
}

/// The buffers and the tallies of a walk.
#[derive(Default)]
pub(super) struct Join {
    waiting: Vec<Pair>,
    /// The pairs under two nodes.
    below: Box<Picks<Pair, { BUNDLE * BUNDLE + WRITTEN_BLIND }>>,
    found: Box<Found>,
    /// Leaves with a moved part, in the last walk of a tree against itself.
    pub leaves: usize,
    /// Pairs of different leaves that the last walk compared.
    pub comparisons: usize,
}

/// It holds nothing between walks.
impl Clone for Join {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

impl Join {
    /// Walks `a` against `b`, which may be the same tree. Each pair is found once.
    #[inline(always)]
    pub fn run<L: Lanes>(&mut self, lanes: L, a: &Tree, b: &Tree, sink: Sink) -> ControlFlow<()> {
        (self.leaves, self.comparisons) = (0, 0);
        let root = &a.nodes[a.root as usize];
        let mut probes = Probes::new(Probe::new(root, 0, root));
        self.waiting.clear();
        self.waiting.push([a.root, b.root]);
        while let Some([index_a, index_b]) = self.waiting.pop() {
            let (node_a, node_b) = (&a.nodes[index_a as usize], &b.nodes[index_b as usize]);
            if node_a.height | node_b.height > 0 {
                self.descend(lanes, [index_a, index_b], [node_a, node_b]);
                continue;
            }
            let (few, lanes_of_few, many) = smaller_side(lanes, node_a, node_b);
            probes.add(lanes_of_few, |lane| Probe::new(few, lane, many));
            self.leaves += usize::from(std::ptr::eq(few, many));
            self.comparisons += usize::from(!std::ptr::eq(few, many));
            if probes.len() >= PROBES {
                run_probes(lanes, probes.take(), &mut self.found, sink)?;
            }
        }
        run_probes(lanes, probes.take(), &mut self.found, sink)?;
        sink(self.found.take())
    }

    /// Lists the pairs of nodes under two that are not both leaves.
    #[inline(always)]
    fn descend<L: Lanes>(&mut self, lanes: L, [index_a, index_b]: Pair, [a, b]: [&Node; 2]) {
        if a.height > b.height {
            return self.waiting.extend(ones(needed(lanes, a, b)).map(|lane| [a.children[lane], index_b]));
        } else if a.height < b.height {
            return self.waiting.extend(ones(needed(lanes, b, a)).map(|lane| [index_a, b.children[lane]]));
        }
        let (few, lanes_of_few, many) = smaller_side(lanes, a, b);
        let side = usize::from(!std::ptr::eq(few, a));
        for lane in ones(lanes_of_few) {
            let own = few.children[lane % BUNDLE];
            self.below.add(partners(lanes, few, lane, many), |other| [own, many.children[other]]);
        }
        self.waiting.extend(self.below.take().iter().map(|pair| [pair[side], pair[1 - side]]));
    }
}

impl<'a> Probe<'a> {
    #[inline(always)]
    fn new(node: &'a Node, lane: usize, other: &'a Node) -> Self {
        Self { node, lane: lane as u32, other, partners: 0 }
    }
}

/// Runs probes between leaves. Each of the two loops has no branch that depends on what it finds.
#[inline(always)]
fn run_probes<L: Lanes>(lanes: L, probes: &mut [Probe], found: &mut Found, sink: Sink) -> ControlFlow<()> {
    let mut kept = 0;
    for index in 0..probes.len() {
        let probe = probes[index];
        let partners = partners(lanes, probe.node, probe.lane as usize, probe.other);
        probes[kept] = Probe { partners, ..probe };
        kept += usize::from(partners != 0);
    }
    for &Probe { node, lane, other, partners } in &probes[..kept] {
        let own = node.children[lane as usize % BUNDLE];
        found.add(partners, |lane| [own, other.children[lane]]);
        if found.len() >= BATCH {
            sink(found.take())?;
        }
    }
    ControlFlow::Continue(())
}

/// Of two nodes of one height, the one with fewer children to test, a bit for each of those, and the other node.
#[inline(always)]
fn smaller_side<'a, L: Lanes>(lanes: L, a: &'a Node, b: &'a Node) -> (&'a Node, u32, &'a Node) {
    let (in_a, in_b) = (a.overlapping(lanes, b.bounds), b.overlapping(lanes, a.bounds));
    let in_a = select_unpredictable(std::ptr::eq(a, b), a.moved, in_a);
    select_unpredictable(in_a.count_ones() > in_b.count_ones(), (b, in_b, a), (a, in_a, b))
}

/// The children of `other` that child `lane` of `node` overlaps, if either has moved. Within one node each pair is
/// found once, and a child that is a node goes with itself too.
#[inline(always)]
fn partners<L: Lanes>(lanes: L, node: &Node, lane: usize, other: &Node) -> u32 {
    let within = !node.moved | !1 << lane | u32::from(node.height > 0) << lane;
    let across = (node.moved >> lane & 1).wrapping_neg() | other.moved;
    other.overlapping(lanes, node.get(lane)) & select_unpredictable(std::ptr::eq(node, other), within, across)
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
