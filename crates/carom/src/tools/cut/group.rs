//! Grouping a cut's fragments into connected pieces.
//!
//! Two fragments are joined if they touch, anywhere but along the blade. All of a dynamic body is looked at. In a
//! terrain the search starts around the cut and always grows the smallest group, so it ends as soon as the groups have
//! met again or all but one have been walked round: the largest is never explored.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::sync::Arc;

use carom_geometry::{Error, Region};
use rustc_hash::FxHashMap;

use super::plan::{Fragment, Plan, Tool, in_body};
use crate::base::sort;
use crate::model::{ChunkId, Record};
use crate::{Aabb, World, limits};

/// Chunks touch if they are nearer than this share of the body's radius: some tens of roundings.
const CHUNK_GAP: f32 = 16.0 * f32::EPSILON;

/// The same for the shapes of a dynamic body. It covers how far the outlines of two circles that touch can fall short.
const SHAPE_GAP: f32 = 1e-3;

/// In gaps: the width of the strip along a blade in which touching does not count.
const SCAR_GAPS: f32 = 3.0;

/// A fragment in the body's frame, and its place in a forest of groups.
struct Node {
    region: Arc<Region>,
    bounds: Aabb,
    /// The region without the scar, if that runs through it.
    core: Option<Region>,
    parent: usize,
    /// Of the whole group, at its root.
    area: f64,
    /// At a root: the nodes of the group whose neighbours have not been looked for.
    frontier: VecDeque<usize>,
}

pub(super) struct Grouping<'a> {
    world: &'a World,
    record: &'a Record,
    plan: &'a mut Plan,
    gap: f32,
    scar: Region,
    /// One for each of the plan's fragments.
    nodes: Vec<Node>,
    /// The nodes that are whole chunks.
    known: FxHashMap<ChunkId, usize>,
    /// Pairs of nodes that were joined before the cut, and are not now.
    severed: Vec<[usize; 2]>,
}

impl<'a> Grouping<'a> {
    /// Gives each fragment its piece, adding the untouched chunks that it meets. Returns whether the tool has parted
    /// anything that was joined.
    pub fn run(world: &'a World, plan: &'a mut Plan, tool: &Tool) -> Result<bool, Error> {
        let (record, is_dynamic) = (&world.bodies.records[plan.slot as usize], world.bodies.is_dynamic(plan.slot));
        if record.chunk_ids().nth(1).is_none() {
            return Ok(number_by_area(plan));
        }
        let share = if is_dynamic && record.shapes.len() > 1 { SHAPE_GAP } else { CHUNK_GAP };
        let radius = world.bodies.radius(plan.slot) + record.local_center.length();
        let gap = (share * radius).max(limits::MIN_SIZE * world.tuning.metre);
        let scar = match tool {
            Tool::Blade { path, width, .. } if *width < SCAR_GAPS * gap => {
                Region::strip(path, SCAR_GAPS * gap, Aabb::new([-radius; 2], [radius; 2]).grown(radius))?
            }
            _ => Region::default(),
        };
        let (nodes, known, severed) = Default::default();
        let mut grouping = Self { world, record, plan, gap, scar, nodes, known, severed };
        grouping.seed(is_dynamic, matches!(tool, Tool::Cells(_)));
        grouping.join_seeds();
        grouping.grow_groups(!is_dynamic);
        let piece = |node: usize| grouping.plan.fragments[node].piece;
        // A sliver that was dropped may have been what joined two pieces.
        let has_slivers = grouping.plan.replaced.iter().any(|replaced| !replaced.slivers.is_empty());
        Ok((has_slivers && grouping.plan.piece_count > 1)
            || grouping.severed.iter().any(|&[a, b]| piece(a) != piece(b)))
    }

    /// Starts with all of a dynamic body, and with what borders on the cut in any other.
    fn seed(&mut self, is_dynamic: bool, is_fracture: bool) {
        for fragment in std::mem::take(&mut self.plan.fragments) {
            let borders = || self.placed(fragment.source, &fragment.region).touches(&self.scar, 0.0);
            if fragment.is_new || is_dynamic || is_fracture || borders() {
                self.add(fragment);
            }
        }
        if is_dynamic {
            self.record.chunk_ids().for_each(|id| _ = self.node_of(id));
            return;
        }
        for index in 0..self.plan.replaced.len() {
            let old = self.placed(self.plan.replaced[index].id, &self.plan.replaced[index].region);
            for id in self.world.chunks_near(self.plan.slot, old.bounds().grown(self.gap)) {
                if self.is_untouched(id) && self.placed(id, &self.record.chunk(id)).touches(&old, self.gap) {
                    self.node_of(id);
                }
            }
        }
    }

    fn placed(&self, id: ChunkId, region: &Arc<Region>) -> Arc<Region> {
        in_body(region, &self.record.shapes[id.shape as usize])
    }

    fn is_untouched(&self, id: ChunkId) -> bool {
        self.record.shapes[id.shape as usize].is_matter() && !self.plan.is_replaced(id)
    }

    fn add(&mut self, fragment: Fragment) -> usize {
        let (index, region) = (self.nodes.len(), self.placed(fragment.source, &fragment.region));
        let core = region.touches(&self.scar, 0.0).then(|| region.subtract(&self.scar));
        let (bounds, area) = (region.bounds(), region.precise_area());
        self.nodes.push(Node { region, bounds, core, parent: index, area, frontier: [index].into() });
        if !fragment.is_new {
            self.known.insert(fragment.source, index);
        } else if self.plan.fragments.last().is_some_and(|last| last.source == fragment.source) {
            self.severed.push([index - 1, index]);
        }
        self.plan.fragments.push(fragment);
        index
    }

    /// The node of a chunk that the tool has left whole.
    fn node_of(&mut self, id: ChunkId) -> Option<usize> {
        let whole = || Fragment { source: id, region: self.record.chunk(id), is_new: false, cell: 0, piece: 0 };
        match self.known.get(&id) {
            None if self.is_untouched(id) => Some(self.add(whole())),
            known => known.copied(),
        }
    }

    fn root(&mut self, mut node: usize) -> usize {
        while self.nodes[node].parent != node {
            self.nodes[node].parent = self.nodes[self.nodes[node].parent].parent;
            node = self.nodes[node].parent;
        }
        node
    }

    /// Takes the group of `b` into that of `a`, if the two are joined. Returns whether it did.
    fn join(&mut self, a: usize, b: usize) -> bool {
        let (root, other) = (self.root(a), self.root(b));
        if root == other || !self.are_joined(a, b) {
            return false;
        }
        let mut frontier = std::mem::take(&mut self.nodes[other].frontier);
        if frontier.len() > self.nodes[root].frontier.len() {
            std::mem::swap(&mut frontier, &mut self.nodes[root].frontier);
        }
        self.nodes[root].frontier.append(&mut frontier);
        self.nodes[root].area += self.nodes[other].area;
        self.nodes[other].parent = root;
        true
    }

    fn are_joined(&mut self, a: usize, b: usize) -> bool {
        let [first, second] = [a, b].map(|index| (&self.nodes[index], &self.plan.fragments[index]));
        let is_near = first.1.source != second.1.source && first.0.bounds.grown(self.gap).overlaps(second.0.bounds);
        if !is_near || !first.0.region.touches(&second.0.region, self.gap) {
            return false;
        }
        let [core, other_core] = [first.0, second.0].map(|node| node.core.as_ref().unwrap_or(&node.region));
        let is_clear_of_scar = first.0.core.is_none() && second.0.core.is_none();
        let is_joined = first.1.cell == second.1.cell && (is_clear_of_scar || core.touches(other_core, self.gap));
        self.severed.extend((!is_joined).then_some([a, b]));
        is_joined
    }

    fn join_seeds(&mut self) {
        let mut order: Vec<_> = (0..self.nodes.len()).collect();
        sort::by(&mut order, |&a, &b| self.nodes[a].bounds.min.x.total_cmp(&self.nodes[b].bounds.min.x));
        for (rank, &a) in order.iter().enumerate() {
            for &b in &order[rank + 1..] {
                if self.nodes[b].bounds.min.x > self.nodes[a].bounds.max.x + self.gap {
                    break;
                }
                self.join(a, b);
            }
        }
    }

    /// Closes the smallest groups until one is left, and numbers the pieces from the largest.
    fn grow_groups(&mut self, explores: bool) {
        // The bits of floats that are not negative sort as the floats do.
        let entry = |nodes: &[Node], root: usize| (Reverse(nodes[root].area.to_bits()), root);
        let roots = (0..self.nodes.len()).filter(|&node| self.nodes[node].parent == node);
        let mut smallest: BinaryHeap<_> = roots.map(|root| entry(&self.nodes, root)).collect();
        let (mut open, mut closed, seeds) = (smallest.len(), Vec::new(), self.nodes.len());
        while let Some((_, root)) = smallest.pop().filter(|_| open > 1) {
            if self.nodes[root].parent != root {
                continue;
            }
            let Some(node) = self.nodes[root].frontier.pop_front().filter(|_| explores) else {
                closed.push(root);
                open -= 1;
                continue;
            };
            for id in self.world.chunks_near(self.plan.slot, self.nodes[node].bounds.grown(self.gap)) {
                let Some(other) = self.node_of(id) else { continue };
                // A chunk that was seen but never joined is not a group to count.
                let other_root = self.root(other);
                open -= usize::from(self.join(node, other) && other_root < seeds);
            }
            smallest.push(entry(&self.nodes, root));
        }
        let mut pieces = vec![0; self.nodes.len()];
        closed.iter().rev().zip(1..).for_each(|(&root, piece)| pieces[root] = piece);
        for node in 0..self.nodes.len() {
            self.plan.fragments[node].piece = pieces[self.root(node)];
        }
        self.plan.piece_count = 1 + closed.len() as u32;
    }
}

/// Makes a piece of each fragment of a body that was one chunk. Returns whether there are several.
fn number_by_area(plan: &mut Plan) -> bool {
    let areas: Vec<_> = plan.fragments.iter().map(|fragment| fragment.region.precise_area()).collect();
    let mut order: Vec<_> = (0..areas.len()).collect();
    sort::by(&mut order, |&a, &b| areas[b].total_cmp(&areas[a]));
    order.into_iter().zip(0..).for_each(|(index, piece)| plan.fragments[index].piece = piece);
    plan.piece_count = plan.fragments.len().max(1) as u32;
    plan.piece_count > 1
}
