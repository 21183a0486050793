//! Turns the manifold of a pair that touches into a contact.

use bytemuck::Zeroable;
use carom_geometry::real::{Real, Vector};

use super::measure::{Approach, Job};
use super::record::{Character, Contact, Memory, Reuse, Surface, frame};
use super::{Meeting, key};
use crate::broad::Pair;
use crate::hash::mix;
use crate::tuning::{CONTACT_MARGIN, FACE_TOLERANCE};
use crate::{Rot, Vec2, World};

impl World {
    /// The pair's contact, unless a seam hides it or a one-way part lets it through. Adds to `suspects` the bodies
    /// that it may fail to stop.
    #[inline]
    pub(super) fn make_contact(
        &self,
        job: &Job,
        mut meeting: Meeting,
        approach: &Approach,
        suspects: &mut Vec<u32>,
    ) -> Option<Contact> {
        let mended = self.mend_seams(job.parts, &mut meeting);
        // A seam hides the first touch, but maybe not what comes after it in the same step.
        if mended != Some(false) && approach.speed > self.parts.give(job.parts) {
            suspects.extend(self.parts.bodies(job.parts).into_iter().filter(|&body| self.bodies.is_dynamic(body)));
        }
        let reusable = !mended? && job.time == 0.0;
        if self.is_one_way(job.parts) && self.lets_through(job.parts, &meeting, job.edge.is_some()) {
            return None;
        }
        if job.time > 0.0 {
            self.rewind(job, &mut meeting);
        }
        let mut contact = self.contact_from(job.parts, meeting, reusable);
        if let Some(edge) = job.edge {
            contact.inherit(self.contacts.graph.get(edge));
        }
        Some(contact)
    }

    /// Gives a contact to each pair that met in the impact pass and stayed together, so that its touch goes on.
    pub(crate) fn keep_landings(&mut self) {
        while let Some(pair @ [a, b]) = self.impacts.landed.pop() {
            let [own, other] = self.parts.bodies(pair).map(|body| self.bodies.center_pose(body));
            let slop = self.tuning.slop_for(self.parts.give(pair));
            let mut meeting = Meeting::between(
                &self.parts[a].convex,
                &self.parts[b].convex,
                own.relative(other),
                FACE_TOLERANCE * slop,
            );
            if self.contacts.has(pair) || meeting.gap() > slop || self.mend_seams(pair, &mut meeting).is_none() {
                continue;
            }
            let mut contact = self.contact_from(pair, meeting, false);
            contact.character.touching = 1.0;
            if self.add_contact(contact) {
                self.log.note_touch(&self.bodies, contact.bodies, 1);
                // That takes the pair out of the candidates.
                self.broad.renew(contact.parts[1]);
            }
        }
    }

    /// Restates a manifold from later in the step for the present poses. Its normal and levers stay as they will be,
    /// and its separation gains the distance that turning is forecast to close.
    fn rewind(&self, job: &Job, meeting: &mut Meeting) {
        let bodies = self.parts.bodies(job.parts);
        let angles = bodies.map(|body| self.bodies.forecast[body][2] * job.time);
        let normals = [meeting.normal, meeting.pose().rot.inverse() * meeting.normal];
        let turns = angles.map(|angle| Rot::from(Vector::from_angle(angle)));
        for anchors in &mut meeting.anchors {
            for side in 0..2 {
                let closed = angles[side] * anchors[side].perp_dot(normals[side]);
                anchors[side] = turns[side] * (anchors[side] - closed * normals[side]);
            }
        }
        let [a, b] = bodies.map(|body| self.bodies.center_pose(body).rot);
        let turn = a.inverse() * b;
        (meeting.normal, meeting.turn) = (turns[0] * meeting.normal, Vec2::new(turn.cos, turn.sin));
        meeting.frame = frame::FACE_OF_A;
    }

    #[inline]
    fn contact_from(&self, [a, b]: Pair, meeting: Meeting, reusable: bool) -> Contact {
        let (parts, meeting) = if self.parts[b].is_dynamic() { ([a, b], meeting) } else { ([b, a], meeting.flipped()) };
        let Meeting { anchors, mut normal, mut frame, radii, turn, .. } = meeting;
        let slop = self.tuning.slop_for(self.parts.give(parts));
        if frame == frame::FACE_OF_B {
            normal = meeting.pose().rot.inverse() * normal;
        } else if frame == frame::CORNER && self.parts[a].convex.vertices().len() == 1 {
            // Circles put in one place need a direction to part in, and each pair another.
            frame = frame::ROUND;
            normal = Vector::from_angle(f32::from(mix(0, key(parts)) as u8)).into();
        } else if frame == frame::CORNER && radii[0] + radii[1] < CONTACT_MARGIN * slop {
            // The line between two sharp corners swings about wildly, and cannot show an overlap.
            frame = frame::FACE_OF_A;
        }
        Contact {
            anchors,
            surface: Surface { normal, radii },
            reuse: Reuse { turn, width: self.parts[a].width.at_most(self.parts[b].width), slop: slop.only(reusable) },
            character: Character {
                friction: self.parts.friction(parts),
                restitution: self.parts.restitution(parts),
                frame,
                touching: 0.0,
            },
            memory: Memory::zeroed(),
            bodies: self.parts.bodies(parts),
            parts,
        }
    }
}
