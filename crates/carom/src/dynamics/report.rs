//! Turns a step's changes of contacts and overlaps into `begin` and `end` events for pairs of bodies.

use crate::Touch;
use crate::model::events::Log;
use crate::model::overlaps::Overlaps;
use crate::model::parts::Parts;
use crate::model::{Bodies, Contacts, key};

/// What touches what, at the end of a step.
pub(crate) struct Touches<'a> {
    pub bodies: &'a Bodies,
    pub parts: &'a Parts,
    pub contacts: &'a Contacts,
    pub overlaps: &'a Overlaps,
}

impl Touches<'_> {
    /// Nets the changes of each pair of bodies, so that moving from one part to the next is no event.
    /// `were_edits` tells whether any changes are from before the step.
    pub fn report(&self, log: &mut Log, were_edits: bool) {
        let mut changes = std::mem::take(&mut log.changes);
        changes.sort_unstable_by_key(|(Touch { a, b }, _)| {
            u128::from(key([a.slot, b.slot])) << 64 | u128::from(a.generation) << 32 | u128::from(b.generation)
        });
        for changes in changes.chunk_by(|x, y| x.0 == y.0) {
            let (touch, net) = (changes[0].0, changes.iter().map(|change| change.1).sum::<i32>());
            let after = self.touching_contacts(touch, net, were_edits);
            if after == net {
                log.events.begins.push(touch);
            }
            if after == 0 {
                log.events.ends.push(touch);
            }
        }
        changes.clear();
        log.changes = changes;
    }

    /// How many contacts between two bodies touch, given by how much that has changed.
    fn touching_contacts(&self, Touch { a, b }: Touch, net: i32, were_edits: bool) -> i32 {
        let (Ok(a), Ok(b)) = (self.bodies.slot(a), self.bodies.slot(b)) else { return 0 };
        if let (Some(part_a), Some(part_b)) = (self.parts.sole(self.bodies, a), self.parts.sole(self.bodies, b)) {
            // After an edit a loss tells nothing: a body that is now one part may have been several before a cut.
            if net > 0
                || (net < 0 && !were_edits)
                || !(self.contacts.has([part_a, part_b]) || self.parts.has_sensor([part_a, part_b]))
            {
                return net.max(0);
            }
        }
        let solid = self.contacts.graph.between(a, b).filter(|contact| contact.is_touching());
        (solid.count() + self.overlaps.graph.between(a, b).count()) as i32
    }
}
