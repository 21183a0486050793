//! Checks the trees against the parts that they should hold.

use super::BroadPhase;
use super::node::NONE;
use super::tree::Tree;
use crate::Aabb;
use crate::base::simd::BUNDLE;

impl BroadPhase {
    /// Takes every part, with whether it is awake and the box around it, which may stand `slack` out of its loose box.
    pub fn audit(&self, parts: &[(u32, bool, Aabb)], slack: f32) {
        for (tree, awake) in [(&self.awake, true), (&self.still, false)] {
            let mut held = Vec::new();
            assert_eq!(tree.nodes[tree.root as usize].place, NONE);
            tree.walk(tree.root as usize, &mut held);
            held.sort_unstable_by_key(|entry| entry.0);
            let mut wanted: Vec<_> = parts.iter().filter(|part| part.1 == awake).collect();
            wanted.sort_unstable_by_key(|part| part.0);
            assert!(held.iter().map(|entry| entry.0).eq(wanted.iter().map(|part| part.0)), "a tree has other parts");
            assert_eq!(held.len(), tree.len());
            for ((part, loose), (.., tight)) in held.into_iter().zip(wanted) {
                assert!(tree.holds(part));
                let rounding = 4.0 * f32::EPSILON * tight.min.abs().max(tight.max.abs()).max_element();
                let is_inside = loose.grown(slack + rounding).contains(*tight);
                assert!(is_inside, "part {part} has left its box: {tight:?} is not in {loose:?}");
            }
        }
    }
}

impl Tree {
    /// Checks the nodes under one, and lists their parts.
    fn walk(&self, index: usize, parts: &mut Vec<(u32, Aabb)>) {
        let node = &self.nodes[index];
        if node.height == 0 {
            return parts.extend(node.entries());
        }
        for (lane, (child, bounds)) in node.entries().enumerate() {
            let below = &self.nodes[child as usize];
            assert_eq!((below.place as usize, below.height + 1), (index * BUNDLE + lane, node.height));
            assert!(below.len > 0 && bounds.contains(below.union()), "a node does not hold its children");
            self.walk(child as usize, parts);
        }
    }
}
