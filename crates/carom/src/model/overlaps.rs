//! Overlaps: the pairs of parts, one of them a sensor, that lie in each other.

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;

use super::events::Log;
use super::graph::Graph;
use super::parts::Parts;
use super::roster::Roster;
use super::{Bodies, Pair, key};
use crate::base::ledger::clone_in_place;

/// The most rosters, since each pair with a sensor is looked for in all of them.
const MAX_ROSTERS: usize = 8;

/// A sensor's part and another that overlap.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Overlap {
    pub parts: Pair,
}

/// Every overlap of a world.
#[derive(Default)]
pub(crate) struct Overlaps {
    /// Only its links between bodies are used: overlaps are never solved, and tie no island.
    pub graph: Graph<Overlap>,
    edges: FxHashMap<u64, u32>,
    pub rosters: Vec<Roster>,
}

clone_in_place!(Overlaps { graph, edges, rosters });

impl Overlaps {
    /// The overlaps of a graph, unless two are between the same parts.
    pub fn of(graph: Graph<Overlap>) -> Option<Self> {
        let edges: FxHashMap<_, _> = graph.iter().map(|(edge, overlap)| (key(overlap.parts), edge)).collect();
        (edges.len() == graph.len()).then_some(Self { graph, edges, rosters: Vec::new() })
    }

    pub fn has(&self, pair: Pair) -> bool {
        self.edges.contains_key(&key(pair))
    }

    /// The same for any pair of parts, and quick for those that have no sensor.
    #[inline(always)]
    pub fn includes(&self, pair: Pair, parts: &Parts) -> bool {
        self.graph.len() > 0 && (self.is_enrolled(pair) || parts.has_sensor(pair) && self.has(pair))
    }

    /// Whether a pair is on a roster, which is the quickest way to tell that it overlaps.
    #[inline(always)]
    pub fn is_enrolled(&self, pair: Pair) -> bool {
        self.rosters.iter().any(|roster| roster.has(pair))
    }

    pub fn roster(&self, sensor: u32) -> Option<&Roster> {
        self.rosters.iter().find(|roster| roster.sensor == sensor)
    }

    /// Gives a part of a sensor a roster, unless there are too many.
    pub fn enrol(&mut self, sensor: u32, parts: &Parts) {
        if self.rosters.len() < MAX_ROSTERS {
            let mut roster = Roster { sensor, ..Roster::default() };
            self.graph.around(parts[sensor].body).for_each(|(edge, _)| roster.enter(self.graph.get(edge).parts, parts));
            self.rosters.push(roster);
        }
    }

    pub fn edge(&self, pair: Pair) -> Option<u32> {
        self.edges.get(&key(pair)).copied()
    }

    /// Adds an overlap, and begins its touch.
    pub fn insert(&mut self, pair: Pair, bodies: &Bodies, parts: &Parts, log: &mut Log) {
        let edge = self.graph.insert(Overlap { parts: pair }, parts.bodies(pair), [false; 2]);
        self.edges.insert(key(pair), edge);
        self.rosters.iter_mut().for_each(|roster| roster.enter(pair, parts));
        log.note_touch(bodies, parts, pair, 1);
    }

    /// Removes an overlap, and ends its touch.
    pub fn remove(&mut self, edge: u32, bodies: &Bodies, parts: &Parts, log: &mut Log) {
        let Overlap { parts: pair } = self.graph.remove(edge);
        self.edges.remove(&key(pair));
        self.rosters.iter_mut().for_each(|roster| roster.leave(pair, bodies, parts));
        log.note_touch(bodies, parts, pair, -1);
    }
}
