//! A bounding-volume tree with sixteen children to a node and all its leaves at one depth.
//!
//! Edits are cheap and let the tree's shape decay. It counts the work that this wastes, and is built afresh once that
//! equals the cost of doing so.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::node::{NONE, Node};
use crate::Aabb;
use crate::base::growth::{push_gently, resize_gently};
use crate::base::ledger::clone_in_place;
use crate::base::simd::{BUNDLE, Lanes, ones};
use crate::base::sort;

/// Building costs about as much for each part as comparing two leaves this many times.
const BUILD_COST: usize = 2;

/// A fresh tree has a node for fifteen parts. Room for one in twelve allows for leaves that split.
const PARTS_PER_NODE: usize = 12;

/// The most levels in a tree. Sixteen that are half full would hold more parts than can be numbered.
pub(super) const MAX_LEVELS: usize = 16;

/// A child and its box.
type Entry = (u32, Aabb);

pub(super) struct Tree {
    pub nodes: Vec<Node>,
    pub root: u32,
    free: Vec<u32>,
    /// The place of each part in the tree.
    places: Vec<u32>,
    len: usize,
    /// Comparisons of leaves that a freshly built tree would have saved.
    pub waste: usize,
}

clone_in_place!(Tree { nodes, root, free, places, len, waste });

impl Default for Tree {
    fn default() -> Self {
        Self { nodes: vec![Node::new(0)], root: 0, free: Vec::new(), places: Vec::new(), len: 0, waste: 0 }
    }
}

fn split(place: u32) -> (usize, usize) {
    (place as usize / BUNDLE, place as usize % BUNDLE)
}

impl Tree {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn holds(&self, part: u32) -> bool {
        self.places.get(part as usize).is_some_and(|&place| place != NONE)
    }

    #[inline]
    pub fn leaf_of(&self, part: u32) -> Option<&Node> {
        self.nodes.get(split(*self.places.get(part as usize)?).0)
    }

    /// Makes the box of `part` hold `bounds`. Returns whether it had to grow.
    #[inline]
    pub fn grow(&mut self, part: u32, bounds: Aabb) -> bool {
        let (first, mut place) = (self.places[part as usize], self.places[part as usize]);
        while place != NONE {
            let (index, lane) = split(place);
            let node = &mut self.nodes[index];
            if node.get(lane).contains(bounds) {
                break;
            }
            node.set(lane, node.get(lane).union(bounds));
            node.bounds = node.bounds.union(bounds);
            place = node.place;
        }
        place != first
    }

    pub fn insert(&mut self, part: u32, bounds: Aabb) {
        if self.places.len() <= part as usize {
            resize_gently(&mut self.places, part as usize + 1, NONE);
        }
        let mut node = &self.nodes[self.root as usize];
        let mut index = self.root;
        while node.height > 0 {
            index = node.children[node.best_fit(bounds)];
            node = &self.nodes[index as usize];
        }
        self.add_child(index as usize, part, bounds);
        self.len += 1;
        self.waste += 2 * BUILD_COST;
    }

    pub fn remove(&mut self, part: u32) {
        let place = std::mem::replace(&mut self.places[part as usize], NONE);
        self.remove_child(place);
        self.len -= 1;
        self.waste += BUILD_COST;
    }

    /// Brings the boxes above a node up to date.
    #[inline(always)]
    pub fn refit(&mut self, mut index: usize) {
        loop {
            let node = &mut self.nodes[index];
            let bounds = node.union();
            if std::mem::replace(&mut node.bounds, bounds) == bounds || node.place == NONE {
                return;
            }
            let (parent, lane) = split(node.place);
            self.nodes[parent].set(lane, bounds);
            index = parent;
        }
    }

    /// Marks `part` as moved, if it is in this tree.
    #[inline]
    pub fn mark(&mut self, part: u32) {
        if let Some(&place) = self.places.get(part as usize).filter(|&&place| place != NONE) {
            let (leaf, lane) = split(place);
            self.mark_lanes(leaf, 1 << lane);
        }
    }

    /// Marks some children of a node as moved, and the way to them from the root.
    #[inline]
    pub fn mark_lanes(&mut self, mut index: usize, mut lanes: u32) {
        loop {
            let node = &mut self.nodes[index];
            let was_marked = node.moved != 0;
            node.moved |= lanes;
            if was_marked || node.place == NONE {
                return;
            }
            let (parent, lane) = split(node.place);
            (index, lanes) = (parent, 1 << lane);
        }
    }

    pub fn has_marks(&self) -> bool {
        self.nodes[self.root as usize].moved != 0
    }

    pub fn clear_marks(&mut self) {
        self.clear_marks_under(self.root as usize);
    }

    fn clear_marks_under(&mut self, index: usize) {
        let moved = std::mem::take(&mut self.nodes[index].moved);
        if self.nodes[index].height > 0 {
            ones(moved).for_each(|lane| self.clear_marks_under(self.nodes[index].children[lane] as usize));
        }
    }

    /// Visits each leaf that has a part whose box overlaps `bounds`, with a bit for each such part.
    #[inline(always)]
    pub fn leaves_in<L: Lanes>(
        &self,
        lanes: L,
        bounds: Aabb,
        mut visit: impl FnMut(&Node, u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut waiting = ArrayVec::<u32, { MAX_LEVELS * BUNDLE }>::new();
        waiting.push(self.root);
        while let Some(index) = waiting.pop() {
            let node = &self.nodes[index as usize];
            let overlapping = node.overlapping(lanes, bounds);
            if node.height > 0 {
                ones(overlapping).for_each(|lane| waiting.push(node.children[lane % BUNDLE]));
            } else if overlapping != 0 {
                visit(node, overlapping)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn allocate(&mut self, height: u32) -> usize {
        if let Some(index) = self.free.pop() {
            self.nodes[index as usize] = Node::new(height);
            return index as usize;
        }
        push_gently(&mut self.nodes, Node::new(height));
        self.nodes.len() - 1
    }

    /// Puts a child in a lane, and tells it so.
    fn put(&mut self, index: usize, lane: usize, child: u32, bounds: Aabb) {
        let node = &mut self.nodes[index];
        node.children[lane] = child;
        node.set(lane, bounds);
        node.len = node.len.max(lane + 1);
        let place = (index * BUNDLE + lane) as u32;
        if node.height == 0 { self.places[child as usize] = place } else { self.nodes[child as usize].place = place }
    }

    /// Gives an empty node its children.
    fn fill(&mut self, index: usize, entries: impl IntoIterator<Item = Entry>) -> Entry {
        for (lane, (child, bounds)) in entries.into_iter().enumerate() {
            self.put(index, lane, child, bounds);
        }
        self.nodes[index].bounds = self.nodes[index].union();
        (index as u32, self.nodes[index].bounds)
    }

    fn add_child(&mut self, index: usize, child: u32, bounds: Aabb) {
        let Node { len, height, place, .. } = self.nodes[index];
        if len < BUNDLE {
            self.put(index, len, child, bounds);
            return self.refit(index);
        }
        let mut entries: ArrayVec<_, { BUNDLE + 1 }> = self.nodes[index].entries().chain([(child, bounds)]).collect();
        let axis = Aabb::around(entries.iter().map(|entry| entry.1.center())).size().max_position();
        sort::by(&mut entries, |a, b| a.1.center()[axis].total_cmp(&b.1.center()[axis]));
        let (low, high) = entries.split_at(BUNDLE / 2);
        self.nodes[index] = Node::new(height);
        let sibling = self.allocate(height);
        let (kept, new) = (self.fill(index, low.iter().copied()), self.fill(sibling, high.iter().copied()));
        if place == NONE {
            let root = self.allocate(height + 1);
            self.root = self.fill(root, [kept, new]).0;
        } else {
            let (parent, lane) = split(place);
            self.put(parent, lane, kept.0, kept.1);
            self.add_child(parent, new.0, new.1);
        }
    }

    fn remove_child(&mut self, place: u32) {
        let (index, lane) = split(place);
        let node = &mut self.nodes[index];
        node.len -= 1;
        let (last, parent_place) = (node.len, node.place);
        let (child, bounds) = (node.children[last], node.get(last));
        node.set(last, Aabb::EMPTY);
        if lane != last {
            self.put(index, lane, child, bounds);
        }
        if last > 0 {
            self.refit(index);
        } else if parent_place == NONE {
            self.nodes[index] = Node::new(0);
        } else {
            self.free.push(index as u32);
            self.remove_child(parent_place);
        }
    }

    pub fn rebuild_if_worthwhile(&mut self) {
        if self.waste > BUILD_COST * self.len.max(BUNDLE) {
            self.rebuild();
        }
    }

    fn rebuild(&mut self) {
        let mut entries = Vec::with_capacity(self.len);
        entries.extend(self.nodes.iter().filter(|node| node.height == 0).flat_map(Node::entries));
        self.nodes.clear();
        // Parts go from one tree to the other as they sleep and wake, and each would keep room for them all.
        self.nodes.shrink_to(self.len / PARTS_PER_NODE + BUNDLE);
        self.free.clear();
        let (height, cell) = ((self.len.max(2) - 1).ilog(BUNDLE), cell_of(&entries));
        self.root = self.build(&mut entries, cell, height).0;
        self.waste = 0;
    }

    /// Builds a node over `entries`, whose centres lie in `cell`.
    fn build(&mut self, entries: &mut [Entry], cell: Aabb, height: u32) -> Entry {
        let index = self.allocate(height);
        if height == 0 {
            return self.fill(index, entries.iter().copied());
        }
        let mut children = ArrayVec::<_, BUNDLE>::new();
        let groups = entries.len().div_ceil(BUNDLE.pow(height));
        divide(entries, cell, groups, &mut |group| {
            let cell = if height > 1 { cell_of(group) } else { cell };
            children.push(self.build(group, cell, height - 1));
        });
        self.fill(index, children)
    }
}

fn cell_of(entries: &[Entry]) -> Aabb {
    Aabb::around(entries.iter().map(|entry| entry.1.center()))
}

/// Halves `entries` along the longer side of their cell until there are `groups` groups, each of whole leaves.
fn divide(entries: &mut [Entry], cell: Aabb, groups: usize, each: &mut dyn FnMut(&mut [Entry])) {
    if groups == 1 {
        return each(entries);
    }
    let axis = cell.size().max_position();
    let middle = (entries.len().div_ceil(BUNDLE) * (groups / 2)).div_ceil(groups) * BUNDLE;
    let along = |(_, bounds): &Entry| bounds.min.to_array()[axis % 2] + bounds.max.to_array()[axis % 2];
    let pivot = 0.5 * along(entries.select_nth_unstable_by(middle, |a, b| along(a).total_cmp(&along(b))).1);
    let (mut low_cell, mut high_cell) = (cell, cell);
    (low_cell.max[axis], high_cell.min[axis]) = (pivot, pivot);
    let (low, high) = entries.split_at_mut(middle);
    divide(low, low_cell, groups / 2, each);
    divide(high, high_cell, groups - groups / 2, each);
}
