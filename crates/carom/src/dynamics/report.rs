//! Turns a step's changes of contacts and overlaps into `begin` and `end` events, for pairs of bodies and of shapes.

use crate::model::events::Log;
use crate::model::overlaps::Overlaps;
use crate::model::parts::Parts;
use crate::model::{Bodies, Contacts, key};
use crate::{ShapeId, ShapeTouch, Touch};

/// What touches what, at the end of a step.
pub(crate) struct Touches<'a> {
    pub bodies: &'a Bodies,
    pub parts: &'a Parts,
    pub contacts: &'a Contacts,
    pub overlaps: &'a Overlaps,
}

/// Reports a pair whose touching contacts have changed by `net`, and now number `after`.
fn announce<T: Copy>(pair: T, net: i32, after: i32, begins: &mut Vec<T>, ends: &mut Vec<T>) {
    if after == net {
        begins.push(pair);
    }
    if after == 0 {
        ends.push(pair);
    }
}

fn net_of(changes: &[(ShapeTouch, i32)]) -> i32 {
    changes.iter().map(|change| change.1).sum()
}

impl Touches<'_> {
    /// Nets the changes of each pair, so that moving from one part to the next is no event. `were_edits` tells whether
    /// any changes are from before the step. `present` is a buffer.
    pub fn report(&self, log: &mut Log, were_edits: bool, present: &mut Vec<[ShapeId; 2]>) {
        let Log { changes, events, .. } = log;
        changes.sort_unstable_by_key(|(ShapeTouch { a, b, .. }, _)| {
            u128::from(key([a.slot, b.slot])) << 64 | u128::from(a.generation) << 32 | u128::from(b.generation)
        });
        for changes in changes.chunk_by_mut(|x, y| x.0.bodies() == y.0.bodies()) {
            let (first, net) = (changes[0].0, net_of(changes));
            // After an edit a loss tells nothing: a body that is now one part may have been several.
            let is_plain = !were_edits || (net >= 0 && changes.iter().all(|change| change.0 == first));
            if is_plain && let Some(after) = self.count_at_once(first.bodies(), net) {
                announce(first.bodies(), net, after, &mut events.begins, &mut events.ends);
                announce(first, net, after, &mut events.shape_begins, &mut events.shape_ends);
                continue;
            }
            self.list_shapes(first.bodies(), present);
            announce(first.bodies(), net, present.len() as i32, &mut events.begins, &mut events.ends);
            changes.sort_unstable_by_key(|change| change.0.shapes());
            for changes in changes.chunk_by(|x, y| x.0 == y.0).filter(|run| run[0].0.shape_a != ShapeId::UNKNOWN) {
                let (touch, shapes) = (changes[0].0, changes[0].0.shapes());
                let from = &present[present.partition_point(|pair| *pair < shapes)..];
                let after = from.partition_point(|pair| *pair == shapes) as i32;
                announce(touch, net_of(changes), after, &mut events.shape_begins, &mut events.shape_ends);
            }
        }
        changes.clear();
    }

    /// How many contacts touch between two bodies of one part each, if by how much that has changed tells.
    fn count_at_once(&self, Touch { a, b }: Touch, net: i32) -> Option<i32> {
        let pair = [self.parts.sole(self.bodies, a.slot)?, self.parts.sole(self.bodies, b.slot)?];
        (net != 0 || !(self.contacts.has(pair) || self.parts.has_sensor(pair))).then_some(net.max(0))
    }

    /// Lists in order the shapes of each contact that touches, and of each overlap, between two bodies.
    fn list_shapes(&self, Touch { a, b }: Touch, present: &mut Vec<[ShapeId; 2]>) {
        present.clear();
        let (Ok(a), Ok(b)) = (self.bodies.slot(a), self.bodies.slot(b)) else { return };
        let solid = self.contacts.graph.between(a, b).filter(|contact| contact.is_touching());
        let sensed = self.overlaps.graph.between(a, b).map(|overlap| overlap.parts);
        let pairs = solid.map(|contact| contact.parts).chain(sensed);
        present.extend(pairs.map(|pair| ShapeTouch::of(self.bodies, self.parts, pair).shapes()));
        present.sort_unstable();
    }
}
