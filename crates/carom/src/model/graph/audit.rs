//! Checks a graph's lists, links and colours against each other.

use bytemuck::{Pod, cast_slice};

use super::{ASLEEP, BUNDLE, Graph, is_anchored, is_spill};

impl<T: Pod> Graph<T> {
    pub fn is_awake(&self, edge: u32) -> bool {
        self.edges[edge as usize].list as usize != ASLEEP
    }

    pub fn audit(&self, is_dynamic: impl Fn(u32) -> bool, bodies_of: impl Fn(&T) -> [u32; 2]) {
        let (mut colours, mut degrees) = (vec![0_u32; self.nodes.len()], vec![0; self.nodes.len()]);
        for (number, list) in self.lists.iter().enumerate() {
            let padding: &[u32] = cast_slice(&list.bundles.as_flattened()[list.len()..]);
            assert!(padding.iter().all(|&word| word == 0), "the padding of list {number} is not zero");
            for (index, (&edge, item)) in list.edges.iter().zip(list.items()).enumerate() {
                let record = self.edges[edge as usize];
                let (colour, bodies) = (record.colour as usize, record.bodies);
                assert_eq!((record.list as usize, record.index as usize, bodies), (number, index, bodies_of(item)));
                assert!(number == colour || number == ASLEEP);
                assert_ne!(bodies[0], bodies[1]);
                let writable =
                    [0, 1].map(|side| list.claims[index / BUNDLE].writable(side) >> (index % BUNDLE) & 1 == 1);
                assert_eq!([writable, record.dynamic], [bodies.map(&is_dynamic); 2], "the claim on {bodies:?}");
                assert_eq!(is_anchored(colour), !bodies.iter().all(|&body| is_dynamic(body)));
                for body in bodies {
                    let (taken, bit) = (&mut colours[body as usize], u32::from(is_dynamic(body)) << colour);
                    assert!(is_spill(colour) || *taken & bit == 0, "body {body} is twice in colour {colour}");
                    *taken |= bit;
                    degrees[body as usize] += 1;
                }
            }
        }
        assert_eq!(self.iter().count(), self.len());
        let spills: u32 = (0..ASLEEP).filter(|&colour| is_spill(colour)).map(|colour| 1 << colour).sum();
        for ((node, body), (colours, degree)) in self.nodes.iter().zip(0..).zip(colours.into_iter().zip(degrees)) {
            assert_eq!((node.colours | spills, node.degree), (colours | spills, degree), "the node of body {body}");
            let is_own = |&(edge, _): &(u32, u32)| bodies_of(self.get(edge)).contains(&body);
            assert_eq!(self.around(body).take(degree as usize + 1).filter(is_own).count(), degree as usize);
        }
    }
}
