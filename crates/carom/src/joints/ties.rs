//! Entering joints in the graph.
//!
//! A joint on a disabled body keeps its edge, which is its handle. But there it ties that body to the empty body 0 and
//! sleeps for good, so nothing that walks the graph need know of it.

use super::{JointState, Joints};
use crate::model::Bodies;

impl JointState {
    /// The bodies that it ties in the graph.
    pub fn ends(&self, bodies: &Bodies) -> [u32; 2] {
        self.bodies.into_iter().find(|&body| !bodies.is_enabled(body)).map_or(self.bodies, |disabled| [0, disabled])
    }
}

impl Joints {
    /// Enters a joint at the edge that was last given up.
    pub fn tie(&mut self, state: JointState, bodies: &Bodies) -> u32 {
        let ends = state.ends(bodies);
        let dynamic = ends.map(|body| bodies.is_simulated(body));
        let edge = self.graph.insert(state, ends, dynamic);
        self.graph.set_awake(edge, (0..2).any(|side| dynamic[side] && bodies.is_awake(ends[side])));
        if let Some(body) = state.bodies.into_iter().find(|body| !ends.contains(body)) {
            self.loose_ends.insert(self.loose_ends.partition_point(|end| *end < [body, edge]), [body, edge]);
        }
        edge
    }

    /// Takes a joint out of the graph, and gives up its edge.
    pub fn untie(&mut self, edge: u32) -> JointState {
        let state = self.graph.remove(edge);
        for body in state.bodies {
            if let Ok(index) = self.loose_ends.binary_search(&[body, edge]) {
                self.loose_ends.remove(index);
            }
        }
        state
    }

    /// The edges of all of a body's joints.
    pub fn edges_of(&self, body: u32) -> impl Iterator<Item = u32> {
        let loose = &self.loose_ends[self.loose_ends.partition_point(|end| end[0] < body)..];
        let loose = loose.iter().take_while(move |end| end[0] == body).map(|end| end[1]);
        self.graph.around(body).map(|(edge, _)| edge).chain(loose)
    }
}
