//! Adds and removes contacts as pairs meet and part, and wakes the bodies that are touched.

use super::Stores;
use crate::collision::narrow::Detected;
use crate::model::events::Log;
use crate::model::{Contact, Pair, key};

/// Fresh contacts that there is always room for, on top of a share of those that exist.
const SPARE_CONTACTS: usize = 512;

/// The buffers for changing contacts.
#[derive(Clone, Default)]
pub(crate) struct Touching {
    /// The key and index of each fresh contact.
    order: Vec<(u64, u32)>,
}

impl Touching {
    /// Carries out what the narrow phase found, in sorted order, and gives the other pairs back to the broad phase.
    pub fn apply(&mut self, detected: &mut Detected, stores: &mut Stores, log: &mut Log) {
        let Detected { fresh, ended, apart, .. } = detected;
        ended.sort_unstable();
        ended.iter().for_each(|&edge| stores.contacts.remove(edge, stores.bodies, stores.parts, log));
        self.order.extend(fresh.iter().map(|contact| key(contact.parts)).zip(0..));
        self.order.sort_unstable_by_key(|&(key, _)| key);
        for (_, index) in self.order.drain(..) {
            let contact = fresh[index as usize];
            if !stores.add_contact(contact) {
                apart.push(contact.parts);
            }
        }
        stores.broad.keep(apart);
        // The first step makes all of a scene's contacts at once, and later ones a few.
        let usual = stores.contacts.graph.len() / 8 + SPARE_CONTACTS;
        fresh.clear();
        fresh.shrink_to(usual);
        self.order.shrink_to(usual);
    }
}

/// Gives a contact to each pair that met in the impact pass and stayed together, so that its touch goes on.
pub(crate) fn keep_landings(landed: &[Pair], stores: &mut Stores, log: &mut Log) {
    for &pair in landed.iter().rev() {
        let contact = stores.space().touching_contact(pair).filter(|_| !stores.contacts.has(pair));
        if let Some(contact) = contact.filter(|&contact| stores.add_contact(contact)) {
            log.note_touch(stores.bodies, stores.parts, contact.parts, 1);
            // That takes the pair out of the broad phase's candidates.
            stores.broad.renew(contact.parts[1]);
        }
    }
}

impl Stores<'_> {
    /// Adds a contact and wakes its bodies, unless the smaller has as many as it may.
    fn add_contact(&mut self, contact: Contact) -> bool {
        let [a, b] = contact.bodies;
        let smaller = if self.bodies.radius(a) < self.bodies.radius(b) { a } else { b };
        if self.bodies.is_dynamic(a) && self.contacts.is_crowded(self.bodies, smaller) {
            return false;
        }
        contact.bodies.into_iter().for_each(|body| self.wake_sleeper(body));
        self.contacts.insert(self.bodies, contact);
        true
    }
}
