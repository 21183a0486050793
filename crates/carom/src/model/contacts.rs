//! Contacts: pairs of parts that touch, or are about to, and that the solver keeps apart.

use super::events::Log;
use super::graph::Graph;
use super::parts::Parts;
use super::{Bodies, Contact, Pair, Rulings, pair_set};
use crate::base::ledger::clone_in_place;

/// The most contacts that each part of a body may have with bodies of about its size or larger. No more than a dozen
/// such bodies fit around one unless they overlap.
const MAX_CONTACTS: u32 = 32;

/// Bodies count as about the same size down to this ratio of their radii.
const SIMILAR_SIZE: f32 = 0.5;

/// Every contact of a world.
#[derive(Default)]
pub(crate) struct Contacts {
    pub graph: Graph<Contact>,
    pairs: pair_set::PairSet,
    /// Empty between steps.
    pub rulings: Rulings,
}

clone_in_place!(Contacts { graph, pairs, rulings });

impl Contacts {
    /// The contacts of a graph, unless two are between the same parts.
    pub fn of(graph: Graph<Contact>) -> Option<Self> {
        let mut pairs = pair_set::PairSet::default();
        graph
            .iter()
            .try_for_each(|(_, contact)| (!pairs.contains(contact.parts)).then(|| pairs.insert(contact.parts)))?;
        Some(Self { graph, pairs, rulings: Rulings::default() })
    }

    /// Whether two parts have a contact.
    #[inline(always)]
    pub fn has(&self, pair: Pair) -> bool {
        self.pairs.contains(pair)
    }

    /// Adds an awake contact.
    pub fn insert(&mut self, bodies: &Bodies, contact: Contact) {
        self.graph.insert(contact, contact.bodies, [bodies.is_dynamic(contact.bodies[0]), true]);
        self.pairs.insert(contact.parts);
    }

    /// Removes a contact, and ends its touch.
    pub fn remove(&mut self, edge: u32, bodies: &Bodies, parts: &Parts, log: &mut Log) {
        let contact = self.graph.remove(edge);
        self.pairs.remove(contact.parts);
        if contact.is_touching() {
            log.note_touch(bodies, parts, contact.parts, -1);
        }
    }

    /// Whether a body has as many contacts as it may have.
    #[inline]
    pub fn is_crowded(&self, bodies: &Bodies, body: u32) -> bool {
        let degree = self.graph.degree(body);
        degree >= MAX_CONTACTS && {
            let cap = MAX_CONTACTS as usize * bodies.records[body as usize].parts.len();
            let least = SIMILAR_SIZE * bodies.radius(body);
            let mut similar = self.graph.around(body).filter(|&(_, other)| bodies.radius(other) >= least);
            degree as usize >= cap && similar.nth(cap - 1).is_some()
        }
    }

    #[cfg(test)]
    pub fn pair_count(&self) -> usize {
        self.pairs.len()
    }
}
