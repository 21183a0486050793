//! Constraints between bodies, stored in the order in which the solver takes them.
//!
//! Each constraint has a colour, and no two of a colour share a dynamic body, so SIMD lanes and threads can solve them
//! side by side. Constraints on a fixed or kinematic body, the *anchored* ones, have colours of their own, which are
//! solved last so that they win in a crush. A body with more constraints than there are colours spills into a list
//! that is solved one at a time. Constraints between sleeping bodies keep their colour but wait in a list apart.

#[cfg(test)]
mod audit;
mod claim;
mod image;
mod tidy;

use std::num::NonZeroU32;
use std::ops::Range;

use bytemuck::Zeroable;

pub(crate) use claim::Claim;
pub(crate) use image::{Image, is_permutation};

use crate::base::growth::{push_gently, put_gently, resize_gently};
use crate::base::ledger::clone_in_place;
use crate::base::simd::BUNDLE;

/// Colours between two dynamic bodies. Equal bodies in a heap need about ten.
const FREE_COLOURS: Range<u8> = 0..20;
/// Colours of anchored constraints. Few bodies touch more than three fixed parts.
const ANCHORED_COLOURS: Range<u8> = 21..29;
/// Each range of colours is followed by the list that it spills into, and those by the sleeping list.
const ASLEEP: usize = ANCHORED_COLOURS.end as usize + 1;
/// How many lists hold awake constraints.
pub(crate) const COLOURS: usize = ASLEEP;

/// Bundles of room that a list keeps when it shrinks, so that the usual coming and going allocates nothing.
const SPARE_BUNDLES: usize = 4;

const NONE: u32 = u32::MAX;

/// Whether constraints of this colour may share bodies.
pub(crate) fn is_spill(colour: usize) -> bool {
    colour == FREE_COLOURS.end as usize || colour == ANCHORED_COLOURS.end as usize
}

/// Whether constraints of this colour have a body that is not dynamic.
pub(crate) fn is_anchored(colour: usize) -> bool {
    colour >= ANCHORED_COLOURS.start as usize
}

/// The constraints of one colour, in whole bundles. Padding is zero, which ties the empty body 0 to itself.
pub(crate) struct List<T> {
    pub bundles: Vec<[T; BUNDLE]>,
    /// The edge of each constraint.
    pub edges: Vec<u32>,
    /// The bodies of each bundle.
    claims: Vec<Claim>,
}

clone_in_place!(List<T> { bundles, edges, claims });

impl<T: Zeroable + Copy> List<T> {
    pub fn len(&self) -> usize {
        self.edges.len()
    }

    pub fn items(&self) -> &[T] {
        &self.bundles.as_flattened()[..self.len()]
    }

    pub fn claims(&self) -> &[Claim] {
        &self.claims
    }

    /// Its bundles to change, each with its claim.
    pub fn split(&mut self) -> (&mut [[T; BUNDLE]], &[Claim]) {
        (&mut self.bundles, &self.claims)
    }

    fn set_claim(&mut self, index: usize, record: &Edge) {
        self.claims[index / BUNDLE].set(index % BUNDLE, record.bodies, record.dynamic);
    }

    fn push(&mut self, edge: u32, record: &Edge, item: T) -> u32 {
        let index = self.len();
        if index.is_multiple_of(BUNDLE) {
            push_gently(&mut self.bundles, [T::zeroed(); BUNDLE]);
            push_gently(&mut self.claims, Claim::zeroed());
        }
        self.bundles.as_flattened_mut()[index] = item;
        push_gently(&mut self.edges, edge);
        self.set_claim(index, record);
        index as u32
    }

    fn swap_remove(&mut self, index: usize) -> T {
        self.edges.swap_remove(index);
        let last = self.len();
        let items = self.bundles.as_flattened_mut();
        let item = items[index];
        items[index] = items[last];
        items[last] = T::zeroed();
        self.set_claim(last, &UNUSED);
        self.bundles.truncate(last.div_ceil(BUNDLE));
        self.claims.truncate(last.div_ceil(BUNDLE));
        // As a heap loosens, its constraints move to the first colours.
        if self.bundles.capacity() > self.bundles.len() + self.bundles.len() / 6 + 2 * SPARE_BUNDLES {
            self.bundles.shrink_to(self.bundles.len() + SPARE_BUNDLES);
        }
        item
    }
}

/// Where a constraint is stored, until one is added or removed. It saves looking up an edge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ConstraintIndex(NonZeroU32);

impl ConstraintIndex {
    /// Bits for the list, above a bit that is always set. The rest can count more constraints than fit in memory.
    const INDEX_SHIFT: u32 = 6;

    #[inline(always)]
    pub fn new(list: usize, index: usize) -> Self {
        Self(NonZeroU32::MIN | (list as u32) << 1 | (index as u32) << Self::INDEX_SHIFT)
    }

    #[inline(always)]
    fn split(self) -> (usize, usize) {
        ((self.0.get() as usize % (1 << Self::INDEX_SHIFT)) >> 1, (self.0.get() >> Self::INDEX_SHIFT) as usize)
    }
}

/// Where a constraint is stored, and its links in the lists of its two bodies. A link is twice an edge, plus the side.
#[derive(Clone, Copy)]
struct Edge {
    bodies: [u32; 2],
    /// Which of them it was coloured for.
    dynamic: [bool; 2],
    next: [u32; 2],
    previous: [u32; 2],
    index: u32,
    colour: u8,
    list: u8,
}

const UNUSED: Edge =
    Edge { bodies: [0; 2], dynamic: [false; 2], next: [NONE; 2], previous: [NONE; 2], index: 0, colour: 0, list: 0 };

#[derive(Clone, Copy)]
struct Node {
    first: u32,
    degree: u32,
    /// A bit for each colour that the body has a constraint in.
    colours: u32,
    /// Whether its constraints were coloured for it.
    is_dynamic: bool,
}

impl Node {
    const EMPTY: Self = Self { first: NONE, degree: 0, colours: 0, is_dynamic: false };

    /// Counts a constraint in. One that only read the body could race with one that writes it, so all must agree.
    fn join(&mut self, colour: u8, is_dynamic: bool) {
        assert!(self.degree == 0 || self.is_dynamic == is_dynamic, "a body changed type with its constraints in place");
        (self.degree, self.is_dynamic) = (self.degree + 1, is_dynamic);
        self.colours |= u32::from(is_dynamic) << colour;
    }
}

/// How many constraints each body has.
#[derive(Clone, Copy)]
pub(crate) struct Degrees<'a>(&'a [Node]);

impl Degrees<'_> {
    /// Zero unless the body is dynamic.
    #[inline]
    pub fn of(self, body: u32) -> u32 {
        self.0.get(body as usize).map_or(0, |node| node.degree * u32::from(node.is_dynamic))
    }
}

/// Constraints of one kind. Each is known by its edge, a number that it keeps while it lives.
pub(crate) struct Graph<T> {
    lists: [List<T>; COLOURS + 1],
    edges: Vec<Edge>,
    free: Vec<u32>,
    nodes: Vec<Node>,
}

clone_in_place!(Graph<T> { lists, edges, free, nodes });

impl<T> Default for Graph<T> {
    fn default() -> Self {
        let lists = std::array::from_fn(|_| List { bundles: Vec::new(), edges: Vec::new(), claims: Vec::new() });
        Self { lists, edges: Vec::new(), free: Vec::new(), nodes: Vec::new() }
    }
}

impl<T: Zeroable + Copy> Graph<T> {
    pub fn len(&self) -> usize {
        self.edges.len() - self.free.len()
    }

    pub fn awake_len(&self) -> usize {
        self.len() - self.lists[ASLEEP].len()
    }

    /// The lists of awake constraints, by colour.
    pub fn awake(&self) -> &[List<T>] {
        &self.lists[..COLOURS]
    }

    pub fn awake_mut(&mut self) -> &mut [List<T>] {
        &mut self.lists[..COLOURS]
    }

    /// The same, with the bodies' degrees.
    pub fn awake_and_degrees(&mut self) -> (&mut [List<T>], Degrees<'_>) {
        (&mut self.lists[..COLOURS], Degrees(&self.nodes))
    }

    pub fn degrees(&self) -> Degrees<'_> {
        Degrees(&self.nodes)
    }

    /// The colour of an awake constraint, and its place in that list.
    pub fn place(&self, edge: u32) -> (usize, usize) {
        let Edge { colour, index, .. } = self.edges[edge as usize];
        (colour.into(), index as usize)
    }

    /// Every constraint with its edge, asleep or not.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        self.lists.iter().flat_map(|list| list.edges.iter().copied().zip(list.items()))
    }

    pub fn get(&self, edge: u32) -> &T {
        let Edge { list, index, .. } = self.edges[edge as usize];
        &self.lists[list as usize].bundles.as_flattened()[index as usize]
    }

    pub fn get_mut(&mut self, edge: u32) -> &mut T {
        let Edge { list, index, .. } = self.edges[edge as usize];
        &mut self.lists[list as usize].bundles.as_flattened_mut()[index as usize]
    }

    #[inline(always)]
    pub fn at(&self, at: ConstraintIndex) -> &T {
        let (list, index) = at.split();
        &self.lists[list].bundles.as_flattened()[index]
    }

    #[inline(always)]
    pub fn at_mut(&mut self, at: ConstraintIndex) -> &mut T {
        let (list, index) = at.split();
        &mut self.lists[list].bundles.as_flattened_mut()[index]
    }

    #[inline]
    pub fn edge_at(&self, at: ConstraintIndex) -> u32 {
        let (list, index) = at.split();
        self.lists[list].edges[index]
    }

    /// How many constraints `body` has.
    #[inline]
    pub fn degree(&self, body: u32) -> u32 {
        self.nodes.get(body as usize).map_or(0, |node| node.degree)
    }

    /// The edges of `body`, each with the body at its other end.
    pub fn around(&self, body: u32) -> impl Iterator<Item = (u32, u32)> {
        let mut link = self.nodes.get(body as usize).map_or(NONE, |node| node.first);
        std::iter::from_fn(move || {
            let (edge, side) = (link / 2, link as usize % 2);
            let record = self.edges.get(edge as usize)?;
            link = record.next[side];
            Some((edge, record.bodies[1 - side]))
        })
    }

    /// Those edges [around](Self::around) `body` whose pair of parts has one of `parts`, which are in order.
    pub fn edges_on(&self, body: u32, parts: &[u32], pair: impl Fn(&T) -> [u32; 2]) -> Vec<(u32, u32)> {
        let is_on = |&(edge, _): &(u32, u32)| pair(self.get(edge)).iter().any(|part| parts.binary_search(part).is_ok());
        self.around(body).filter(is_on).collect()
    }

    /// The constraints between two bodies.
    pub fn between(&self, a: u32, b: u32) -> impl Iterator<Item = &T> {
        self.edges_between(a, b).map(|edge| self.get(edge))
    }

    pub fn edges_between(&self, a: u32, b: u32) -> impl Iterator<Item = u32> {
        let (few, many) = if self.degree(a) <= self.degree(b) { (a, b) } else { (b, a) };
        self.around(few).filter(move |&(_, other)| other == many).map(|(edge, _)| edge)
    }

    /// Adds an awake constraint between two different bodies, in the first colour that both have free.
    pub fn insert(&mut self, item: T, bodies: [u32; 2], dynamic: [bool; 2]) -> u32 {
        let needed = bodies[0].max(bodies[1]) as usize + 1;
        if self.nodes.len() < needed {
            resize_gently(&mut self.nodes, needed, Node::EMPTY);
        }
        let colours = if dynamic == [true; 2] { FREE_COLOURS } else { ANCHORED_COLOURS };
        let taken = self.nodes[bodies[0] as usize].colours | self.nodes[bodies[1] as usize].colours;
        let colour = (colours.start + (taken >> colours.start).trailing_ones() as u8).min(colours.end);

        let edge = self.free.pop().unwrap_or(self.edges.len() as u32);
        let mut record = Edge { bodies, dynamic, colour, list: colour, ..UNUSED };
        record.index = self.lists[colour as usize].push(edge, &record, item);
        for side in 0..2 {
            let (node, link) = (&mut self.nodes[bodies[side] as usize], 2 * edge + side as u32);
            node.join(colour, dynamic[side]);
            record.next[side] = std::mem::replace(&mut node.first, link);
            self.set_previous(record.next[side], link);
        }
        put_gently(&mut self.edges, edge as usize, record);
        edge
    }

    pub fn remove(&mut self, edge: u32) -> T {
        let Edge { bodies, next, previous, colour, .. } = self.edges[edge as usize];
        for side in 0..2 {
            let node = &mut self.nodes[bodies[side] as usize];
            node.colours &= !(1 << colour);
            node.degree -= 1;
            match previous[side] {
                NONE => node.first = next[side],
                link => self.edges[link as usize / 2].next[link as usize % 2] = next[side],
            }
            self.set_previous(next[side], previous[side]);
        }
        self.free.push(edge);
        self.take(edge)
    }

    /// Moves every constraint of `body` into the solver's lists, or out of them.
    pub fn set_awake_around(&mut self, body: u32, awake: bool) {
        let mut link = self.nodes.get(body as usize).map_or(NONE, |node| node.first);
        while link != NONE {
            self.set_awake(link / 2, awake);
            link = self.edges[link as usize / 2].next[link as usize % 2];
        }
    }

    pub fn set_awake(&mut self, edge: u32, awake: bool) {
        let Edge { colour, list, .. } = self.edges[edge as usize];
        let wanted = if awake { colour } else { ASLEEP as u8 };
        if list != wanted {
            let item = self.take(edge);
            let index = self.lists[wanted as usize].push(edge, &self.edges[edge as usize], item);
            let record = &mut self.edges[edge as usize];
            (record.list, record.index) = (wanted, index);
        }
    }

    fn set_previous(&mut self, link: u32, previous: u32) {
        if link != NONE {
            self.edges[link as usize / 2].previous[link as usize % 2] = previous;
        }
    }

    fn take(&mut self, edge: u32) -> T {
        let Edge { list, index, .. } = self.edges[edge as usize];
        let list = &mut self.lists[list as usize];
        let item = list.swap_remove(index as usize);
        if let Some(&moved) = list.edges.get(index as usize) {
            self.edges[moved as usize].index = index;
            list.set_claim(index as usize, &self.edges[moved as usize]);
        }
        item
    }
}
