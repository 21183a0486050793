//! Ends the contacts and sensor overlaps that an edit has made untrue, and mends those that last.

use crate::{Vec2, World};

impl World {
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
        if parts.is_empty() {
            return;
        }
        self.remove_overlaps_on(body, parts);
        for (edge, other) in self.contacts.graph.edges_on(body, parts, |contact| contact.parts) {
            self.wake_dynamic(other);
            self.remove_contact(edge);
        }
    }

    /// Has the next step look again at the contacts of some of the parts of `body`, given in order.
    pub(crate) fn outdate_contacts_on(&mut self, body: u32, parts: &[u32]) {
        for (edge, other) in self.contacts.graph.edges_on(body, parts, |contact| contact.parts) {
            self.wake_dynamic(other);
            self.outdate_contact(edge);
        }
    }

    /// Follows a centre of mass that has moved by `shift` in its body's frame, and keeps a share of each impulse.
    pub(crate) fn recenter_contacts(&mut self, body: u32, shift: Vec2, share: f32) {
        for (edge, _) in self.contacts.graph.around(body).collect::<Vec<_>>() {
            let contact = self.contacts.graph.get_mut(edge);
            contact.recenter(body, shift);
            contact.scale_impulses(share);
            self.outdate_contact(edge);
        }
    }

    pub(crate) fn remove_contacts_between(&mut self, a: u32, b: u32) {
        let edges: Vec<_> = self.contacts.graph.edges_between(a, b).collect();
        edges.into_iter().for_each(|edge| self.remove_contact(edge));
        self.remove_overlaps(a, |other| other == b);
    }

    /// Ends the overlaps of some of the parts of `body`, given in order.
    fn remove_overlaps_on(&mut self, body: u32, parts: &[u32]) {
        self.overlaps
            .graph
            .edges_on(body, parts, |overlap| overlap.parts)
            .into_iter()
            .for_each(|(edge, _)| self.remove_overlap(edge));
    }

    /// Ends the overlaps between `body` and the bodies that `which` picks.
    fn remove_overlaps(&mut self, body: u32, which: impl Fn(u32) -> bool) {
        let edges: Vec<_> = self.overlaps.graph.around(body).filter(|&(_, other)| which(other)).collect();
        edges.into_iter().for_each(|(edge, _)| self.remove_overlap(edge));
    }

    /// The sides of a contact go by its parts' corners. If those now put them the other way round, it is made afresh.
    fn outdate_contact(&mut self, edge: u32) {
        let contact = self.contacts.graph.get_mut(edge);
        let pair @ [first, second] = contact.parts;
        contact.outdate();
        if self.parts[first].is_dynamic() && self.parts.ordered(pair) != pair {
            self.remove_contact(edge);
            self.broad.renew(second);
        }
    }

    fn remove_contact(&mut self, edge: u32) {
        self.contacts.remove(edge, &self.bodies, &self.parts, &mut self.log);
    }

    fn remove_overlap(&mut self, edge: u32) {
        self.broad.renew_sensed(self.overlaps.graph.get(edge).parts, &self.parts);
        self.overlaps.remove(edge, &self.bodies, &self.parts, &mut self.log);
    }
}
