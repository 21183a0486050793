//! A graph's order and colours as plain numbers, for saves.

use bytemuck::Zeroable;

use super::{ANCHORED_COLOURS, ASLEEP, Edge, FREE_COLOURS, Graph, NONE, Node, UNUSED, is_anchored, is_spill};

/// All of a graph but its constraints.
pub(crate) struct Image {
    /// For each constraint, in the order of [`Graph::iter`]: its edge, its colour and whether it is awake.
    pub places: Vec<(u32, u8, bool)>,
    pub free: Vec<u32>,
    /// The edges of each body.
    pub around: Vec<Vec<u32>>,
}

/// Whether `numbers` has each number below `count` once.
pub(crate) fn is_permutation(mut numbers: impl Iterator<Item = u32>, count: usize) -> bool {
    let mut seen = vec![false; count];
    numbers.all(|number| seen.get_mut(number as usize).is_some_and(|seen| !std::mem::replace(seen, true)))
        && seen.iter().all(|&seen| seen)
}

impl<T: Zeroable + Copy> Graph<T> {
    /// An empty graph that will hand out these edges, last first. They are each number below their count.
    pub fn with_free_edges(free: Vec<u32>) -> Self {
        Self { edges: vec![UNUSED; free.len()], free, ..Self::default() }
    }

    pub fn free_edges(&self) -> &[u32] {
        &self.free
    }

    pub fn image(&self) -> Image {
        let Self { lists: _, edges, free, nodes } = self;
        let place = |(edge, _)| {
            let Edge { colour, list, bodies: _, dynamic: _, next: _, previous: _, index: _ } = edges[edge as usize];
            (edge, colour, usize::from(list) != ASLEEP)
        };
        let around = (0..nodes.len() as u32).map(|body| self.around(body).map(|(edge, _)| edge).collect());
        Image { places: self.iter().map(place).collect(), free: free.clone(), around: around.collect() }
    }

    /// The graph of an image, given each constraint with its bodies, and whether each body is awake if it is dynamic.
    /// It is `None` if that would break any rule that the solver relies on.
    pub fn from_image(image: Image, items: &[(T, [u32; 2])], awake: impl Fn(u32) -> Option<bool>) -> Option<Self> {
        let Image { places, free, around } = image;
        let count = places.len() + free.len();
        if places.len() != items.len() || !is_permutation(places.iter().map(|place| place.0).chain(free.clone()), count)
        {
            return None;
        }
        let nodes = vec![Node::EMPTY; around.len()];
        let mut graph = Self { edges: vec![UNUSED; count], free, nodes, ..Self::default() };
        for (&(edge, colour, is_awake), &(item, bodies)) in places.iter().zip(items) {
            let states = bodies.map(&awake);
            let is_free = states.iter().all(Option::is_some);
            let last = if is_free { FREE_COLOURS.end } else { ANCHORED_COLOURS.end };
            let fits = bodies[0] != bodies[1] && colour <= last && is_anchored(colour.into()) != is_free;
            (fits && states.iter().flatten().all(|&state| state == is_awake)).then_some(())?;
            for (body, state) in bodies.into_iter().zip(states) {
                let (node, bit) = (graph.nodes.get_mut(body as usize)?, u32::from(state.is_some()) << colour);
                (node.colours & bit == 0 || is_spill(colour.into())).then_some(())?;
                node.join(colour, state.is_some());
            }
            let list = if is_awake { colour } else { ASLEEP as u8 };
            let record = Edge { bodies, dynamic: states.map(|state| state.is_some()), colour, list, ..UNUSED };
            graph.edges[edge as usize] = Edge { index: graph.lists[list as usize].push(edge, &record, item), ..record };
        }
        around.iter().zip(0..).try_for_each(|(edges, body)| graph.link_all(body, edges))?;
        Some(graph)
    }

    /// Links every edge of a body, in this order.
    fn link_all(&mut self, body: u32, edges: &[u32]) -> Option<()> {
        (edges.len() == self.degree(body) as usize).then_some(())?;
        for &edge in edges.iter().rev() {
            let record = self.edges.get_mut(edge as usize).filter(|record| record.bodies != UNUSED.bodies)?;
            let side = record.bodies.iter().position(|&end| end == body)?;
            let (link, first) = (2 * edge + side as u32, &mut self.nodes[body as usize].first);
            (*first != link && record.previous[side] == NONE).then_some(())?;
            let next = std::mem::replace(first, link);
            record.next[side] = next;
            self.set_previous(next, link);
        }
        Some(())
    }
}
