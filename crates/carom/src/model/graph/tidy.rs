//! Puts a colour's constraints back in the order of their bodies.
//!
//! Adding and removing scrambles a list, and a bundle then reads and writes all over the bodies' tables.

use bytemuck::Zeroable;

use super::{COLOURS, Graph, is_spill};

/// A shorter list's bodies stay in the cache, and sorting it costs as much as it saves.
const WORTH_TIDYING: usize = 4096;

/// Marks a place that has its item.
const DONE: u64 = u64::MAX;

impl<T: Zeroable + Copy> Graph<T> {
    /// Sorts the list whose `turn` it is. Its constraints share no dynamic body, so their order changes no impulse.
    pub fn tidy(&mut self, turn: u64, order: &mut Vec<u64>) {
        let colour = (turn % COLOURS as u64) as usize;
        let list = &mut self.lists[colour];
        if list.len() < WORTH_TIDYING || is_spill(colour) {
            return;
        }
        let body = |edge: u32| u64::from(self.edges[edge as usize].bodies[1]);
        order.clear();
        order.extend(list.edges.iter().zip(0..).map(|(&edge, index)| body(edge) << 32 | index));
        order.sort_unstable();
        // Each place takes its item from where `order` says, along the cycles of that permutation.
        let items = list.bundles.as_flattened_mut();
        for first in 0..order.len() {
            let (mut place, held) = (first, (items[first], list.edges[first]));
            while order[place] != DONE {
                let from = std::mem::replace(&mut order[place], DONE) as u32 as usize;
                (items[place], list.edges[place]) = if from == first { held } else { (items[from], list.edges[from]) };
                self.edges[list.edges[place] as usize].index = place as u32;
                place = from;
            }
        }
        (0..list.len()).for_each(|index| list.set_claim(index, &self.edges[list.edges[index] as usize]));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::mix;

    #[test]
    fn it_sorts_a_long_list_and_keeps_the_graph_whole() {
        let mut pairs: Vec<[u32; 2]> = (0..WORTH_TIDYING as u32 + 9).map(|pair| [2 * pair + 1, 2 * pair + 2]).collect();
        let sorted = pairs.clone();
        pairs.sort_by_key(|pair| mix(1, pair[0].into()));
        let mut graph = Graph::default();
        let edges: Vec<_> = pairs.iter().map(|&pair| graph.insert(pair, pair, [true; 2])).collect();
        graph.tidy(COLOURS as u64, &mut Vec::new());
        graph.audit(|_| true, |&bodies| bodies);
        assert_eq!(graph.awake()[0].items(), sorted);
        assert!(edges.iter().zip(&pairs).all(|(&edge, pair)| graph.get(edge) == pair));
    }
}
