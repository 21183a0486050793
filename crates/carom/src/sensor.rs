//! Sensors: shapes that report what overlaps them, and push nothing.
//!
//! Overlaps are tested at the end of each step. A body that crosses a sensor within a step is caught by the impact pass.

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;

use crate::World;
use crate::broad::Pair;
use crate::contact::{Meeting, key};
use crate::graph::Graph;
use crate::impact::TOUCH_TOLERANCE;
use crate::rollback::clone_in_place;
use crate::sort;

/// A sensor's part and another that overlap.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Overlap {
    pub parts: Pair,
}

/// Every overlap of a world.
#[derive(Default)]
pub(crate) struct Sensors {
    /// Only its links between bodies are used: overlaps are never solved, and tie no island.
    pub graph: Graph<Overlap>,
    edges: FxHashMap<u64, u32>,
    /// The pairs to test at the end of this step.
    pub pairs: Vec<Pair>,
}

clone_in_place!(Sensors { graph, edges, pairs });

impl Sensors {
    /// The overlaps of a graph, unless two are between the same parts.
    pub fn of(graph: Graph<Overlap>) -> Option<Self> {
        let edges: FxHashMap<_, _> = graph.iter().map(|(edge, overlap)| (key(overlap.parts), edge)).collect();
        (edges.len() == graph.len()).then_some(Self { graph, edges, pairs: Vec::new() })
    }

    pub fn overlap(&self, pair: Pair) -> bool {
        self.edges.contains_key(&key(pair))
    }
}

impl World {
    /// Begins and ends overlaps as the bodies now stand.
    pub(crate) fn update_sensors(&mut self) {
        let mut pairs = std::mem::take(&mut self.sensors.pairs);
        let has_moved =
            |pair: &Pair| pair.iter().any(|&part| self.bodies.is_awake(self.parts.tags[part as usize].body));
        pairs.extend(self.sensors.graph.iter().map(|(_, overlap)| overlap.parts).filter(has_moved));
        sort::ascending(&mut pairs);
        pairs.dedup();
        for pair in pairs.drain(..) {
            match (self.sensors.edges.get(&key(pair)), self.parts_overlap(pair)) {
                (None, true) => self.add_overlap(pair),
                (Some(&edge), false) => self.remove_overlap(edge),
                _ => {}
            }
        }
        self.sensors.pairs = pairs;
    }

    fn parts_overlap(&self, pair: Pair) -> bool {
        let [a, b] = pair.map(|part| &self.parts[part]);
        let pose = self.bodies.center_pose(a.body).relative(self.bodies.center_pose(b.body));
        // The same test as a sweep's, or a touch at the very end of a step would begin, end and begin again.
        let tolerance = TOUCH_TOLERANCE * self.tuning.slop_for(self.parts.give(pair));
        Meeting::between(self.cpu, &a.convex, &b.convex, pose, tolerance).gap() < 2.0 * tolerance
    }

    pub(crate) fn add_overlap(&mut self, parts: Pair) {
        let bodies = self.parts.bodies(parts);
        let edge = self.sensors.graph.insert(Overlap { parts }, bodies, [false; 2]);
        self.sensors.edges.insert(key(parts), edge);
        self.log.note_touch(&self.bodies, bodies, 1);
    }

    fn remove_overlap(&mut self, edge: u32) {
        let Overlap { parts } = self.sensors.graph.remove(edge);
        self.sensors.edges.remove(&key(parts));
        self.log.note_touch(&self.bodies, self.parts.bodies(parts), -1);
    }

    /// Ends the overlaps of some of the parts of `body`, given in order.
    pub(crate) fn remove_overlaps_on(&mut self, body: u32, parts: &[u32]) {
        self.sensors
            .graph
            .edges_on(body, parts, |overlap| overlap.parts)
            .into_iter()
            .for_each(|(edge, _)| self.remove_overlap(edge));
    }

    /// Ends the overlaps between `body` and the bodies that `which` picks.
    pub(crate) fn remove_overlaps(&mut self, body: u32, which: impl Fn(u32) -> bool) {
        let edges: Vec<_> = self.sensors.graph.around(body).filter(|&(_, other)| which(other)).collect();
        edges.into_iter().for_each(|(edge, _)| self.remove_overlap(edge));
    }
}
