//! Contacts: pairs of parts that touch, or are about to, and that the solver keeps apart.

mod judge;
mod lineup;
mod make;
mod measure;
mod meeting;
mod narrow;
mod neighbours;
mod one_way;
mod outcome;
mod pair_set;
mod record;
mod review;
mod seam;
mod view;

pub(crate) use meeting::Meeting;
pub(crate) use narrow::NarrowPhase;
pub(crate) use record::{Contact, Placed};
pub use view::{Press, Touching};

use crate::World;
use crate::broad::Pair;
use crate::graph::Graph;
use crate::rollback::clone_in_place;

/// The most contacts that each part of a body may have with bodies of about its size or larger. No more than a dozen
/// such bodies fit around one unless they overlap.
const MAX_CONTACTS: u32 = 32;

/// Bodies count as about the same size down to this ratio of their radii.
const SIMILAR_SIZE: f32 = 0.5;

/// A number for a pair that does not depend on its order.
#[inline]
pub(crate) fn key([a, b]: Pair) -> u64 {
    u64::from(a.min(b)) << 32 | u64::from(a.max(b))
}

/// Every contact of a world.
#[derive(Default)]
pub(crate) struct Contacts {
    pub graph: Graph<Contact>,
    pairs: pair_set::PairSet,
}

clone_in_place!(Contacts { graph, pairs });

impl Contacts {
    /// The contacts of a graph, unless two are between the same parts.
    pub fn of(graph: Graph<Contact>) -> Option<Self> {
        let mut pairs = pair_set::PairSet::default();
        graph
            .iter()
            .try_for_each(|(_, contact)| (!pairs.contains(contact.parts)).then(|| pairs.insert(contact.parts)))?;
        Some(Self { graph, pairs })
    }

    /// Whether two parts have a contact.
    #[inline(always)]
    pub fn has(&self, pair: Pair) -> bool {
        self.pairs.contains(pair)
    }

    #[cfg(test)]
    pub fn pair_count(&self) -> usize {
        self.pairs.len()
    }
}

impl World {
    /// Adds a contact and wakes its bodies, unless that would pass the cap.
    fn add_contact(&mut self, contact: Contact) -> bool {
        let [a, b] = contact.bodies;
        let dynamic = [self.bodies.is_dynamic(a), true];
        let smaller = if self.bodies.radius(a) < self.bodies.radius(b) { a } else { b };
        if dynamic[0] && self.is_crowded(smaller) {
            return false;
        }
        for body in contact.bodies {
            if !self.bodies.is_awake(body) && self.bodies.is_dynamic(body) {
                self.wake(body);
            }
        }
        self.contacts.graph.insert(contact, contact.bodies, dynamic);
        self.contacts.pairs.insert(contact.parts);
        true
    }

    /// Whether a body has as many contacts as it may have.
    #[inline]
    pub(crate) fn is_crowded(&self, body: u32) -> bool {
        let degree = self.contacts.graph.degree(body);
        degree >= MAX_CONTACTS && {
            let cap = MAX_CONTACTS as usize * self.bodies.records[body as usize].parts.len();
            let least = SIMILAR_SIZE * self.bodies.radius(body);
            let mut similar = self.contacts.graph.around(body).filter(|&(_, other)| self.bodies.radius(other) >= least);
            degree as usize >= cap && similar.nth(cap - 1).is_some()
        }
    }

    fn remove_contact(&mut self, edge: u32) {
        let contact = self.contacts.graph.remove(edge);
        self.contacts.pairs.remove(contact.parts);
        if contact.is_touching() {
            self.log.note_touch(&self.bodies, contact.bodies, -1);
        }
    }

    /// Removes the contacts and sensor overlaps of `body`, and wakes the bodies at their other ends.
    pub(crate) fn remove_contacts_of(&mut self, body: u32) {
        while let Some((edge, other)) = { self.contacts.graph.around(body).next() } {
            self.wake_dynamic(other);
            self.remove_contact(edge);
        }
        self.remove_overlaps(body, |_| true);
    }

    /// Removes the contacts of some of the parts of `body`, given in order, and wakes the bodies at their other ends.
    pub(crate) fn remove_contacts_on(&mut self, body: u32, parts: &[u32]) {
        self.remove_overlaps_on(body, parts);
        for (edge, other) in self.contacts.graph.edges_on(body, parts, |contact| contact.parts) {
            self.wake_dynamic(other);
            self.remove_contact(edge);
        }
    }

    pub(crate) fn remove_contacts_between(&mut self, a: u32, b: u32) {
        let edges: Vec<_> = self.contacts.graph.edges_between(a, b).collect();
        edges.into_iter().for_each(|edge| self.remove_contact(edge));
        self.remove_overlaps(a, |other| other == b);
    }
}
