//! What a step tells the game.

use crate::body::Bodies;
use crate::rollback::clone_in_place;
use crate::{BodyId, Cut, JointId, Vec2, World};

/// Two bodies that began or ceased to touch. `a` has the lower handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Touch {
    /// One body.
    pub a: BodyId,
    /// The other.
    pub b: BodyId,
}

/// A contact that closed faster than [`Settings::hit_speed`](crate::Settings::hit_speed).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The body with the lower handle.
    pub a: BodyId,
    /// The other body.
    pub b: BodyId,
    /// Where they met.
    pub point: Vec2,
    /// A unit vector from `a` toward `b`.
    pub normal: Vec2,
    /// How fast they were closing along the normal.
    pub speed: f32,
    /// The momentum that passed along the normal: a good measure for the volume of a sound.
    pub impulse: f32,
}

/// A joint that broke, and is gone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointBreak {
    /// Its handle, which is now stale.
    pub joint: JointId,
    /// Its first body.
    pub a: BodyId,
    /// Its second body.
    pub b: BodyId,
    /// Where it held `b`.
    pub point: Vec2,
    /// The force that it put on `b` in its last step.
    pub force: Vec2,
    /// The torque that it put on `b` in its last step.
    pub torque: f32,
}

/// What happened in the last step. Read begins, then hits, then ends, and each pair's events are in order.
///
/// Every begin gets exactly one end. A bounce begins and ends within one step.
#[derive(Debug, Default, PartialEq)]
pub struct Events {
    begins: Vec<Touch>,
    hits: Vec<Hit>,
    ends: Vec<Touch>,
    cuts: Vec<Cut>,
    pub(crate) joint_breaks: Vec<JointBreak>,
}

clone_in_place!(Events { begins, hits, ends, cuts, joint_breaks });

impl Events {
    /// The pairs of bodies that began to touch, or to overlap where one is a sensor.
    pub fn begins(&self) -> &[Touch] {
        &self.begins
    }

    /// The contacts that closed hard.
    pub fn hits(&self) -> &[Hit] {
        &self.hits
    }

    /// The pairs of bodies that ceased to touch. If that is because one was removed, its handle is stale.
    pub fn ends(&self) -> &[Touch] {
        &self.ends
    }

    /// The bodies that were cut since the step before, or by this step's script entries.
    pub fn cuts(&self) -> &[Cut] {
        &self.cuts
    }

    /// The joints that broke, in the order of their handles.
    pub fn joint_breaks(&self) -> &[JointBreak] {
        &self.joint_breaks
    }
}

/// Collects what happens to contacts, and turns it into events for pairs of bodies.
#[derive(Default)]
pub(crate) struct Log {
    /// Since the last report: +1 for a contact that began, -1 for one that ended, and 0 for a bounce.
    pub changes: Vec<(Touch, i32)>,
    /// Since the last report.
    pub cuts: Vec<Cut>,
    pub events: Events,
}

clone_in_place!(Log { changes, cuts, events });

impl Log {
    pub fn start_step(&mut self) {
        self.events.begins.clear();
        self.events.hits.clear();
        self.events.ends.clear();
        self.events.cuts.clear();
        self.events.joint_breaks.clear();
    }

    pub fn report_cuts(&mut self) {
        self.events.cuts.append(&mut self.cuts);
    }

    #[inline]
    pub fn note_touch(&mut self, bodies: &Bodies, [a, b]: [u32; 2], change: i32) {
        self.changes.push((Touch { a: bodies.id(a.min(b)), b: bodies.id(a.max(b)) }, change));
    }

    #[inline]
    pub fn note_hit(
        &mut self,
        bodies: &Bodies,
        [a, b]: [u32; 2],
        [point, normal]: [Vec2; 2],
        speed: f32,
        impulse: f32,
    ) {
        let normal = if a < b { normal } else { -normal };
        self.events.hits.push(Hit { a: bodies.id(a.min(b)), b: bodies.id(a.max(b)), point, normal, speed, impulse });
    }
}

impl World {
    /// What happened in the last step.
    pub fn events(&self) -> &Events {
        &self.log.events
    }

    /// Nets the changes of each pair of bodies, so that moving from one part to the next is no event.
    /// `were_edits` tells whether any changes are from before the step.
    pub(crate) fn report_touches(&mut self, were_edits: bool) {
        let mut changes = std::mem::take(&mut self.log.changes);
        changes.sort_unstable_by_key(|(Touch { a, b }, _)| {
            u128::from(crate::contact::key([a.slot, b.slot])) << 64
                | u128::from(a.generation) << 32
                | u128::from(b.generation)
        });
        for changes in changes.chunk_by(|x, y| x.0 == y.0) {
            let (touch, net) = (changes[0].0, changes.iter().map(|change| change.1).sum::<i32>());
            let after = self.touching_contacts(touch, net, were_edits);
            if after == net {
                self.log.events.begins.push(touch);
            }
            if after == 0 {
                self.log.events.ends.push(touch);
            }
        }
        changes.clear();
        self.log.changes = changes;
    }

    /// How many contacts between two bodies touch, given by how much that has changed.
    fn touching_contacts(&self, Touch { a, b }: Touch, net: i32, were_edits: bool) -> i32 {
        let (Ok(a), Ok(b)) = (self.bodies.slot(a), self.bodies.slot(b)) else { return 0 };
        if let (Some(part_a), Some(part_b)) = (self.parts.sole(&self.bodies, a), self.parts.sole(&self.bodies, b)) {
            // After an edit a loss tells nothing: a body that is now one part may have been several before a cut.
            if net > 0
                || (net < 0 && !were_edits)
                || !(self.contacts.has([part_a, part_b]) || self.parts.has_sensor([part_a, part_b]))
            {
                return net.max(0);
            }
        }
        let solid = self.contacts.graph.between(a, b).filter(|contact| contact.is_touching());
        (solid.count() + self.sensors.graph.between(a, b).count()) as i32
    }
}
