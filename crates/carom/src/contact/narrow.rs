//! The narrow phase: decides what each near pair is for this step.
//!
//! A pair that will bounce is left to the impact pass, and gets no contact, which would take its closing speed away.
//! A pair that is near gets a contact. A pair that is apart but closing is followed along its forecast: it gets a
//! contact only if it does meet, with the normal that it has then, so fast bodies neither pass through each other nor
//! hit what they only pass by.

use bytemuck::Zeroable;
use carom_geometry::real::{Real, Vector};

use super::measure::{Approach, CLASSES, Findings, Job, class};
use super::record::{Character, Contact, Memory, Reuse, Surface, frame};
use super::{Meeting, key};
use crate::body::linear;
use crate::broad::Pair;
use crate::graph::grow_gently;
use crate::hash::mix;
use crate::simd::BUNDLE;
use crate::tuning::{CONTACT_MARGIN, REUSE_DISTANCE};
use crate::{Rot, Vec2, World};

/// How often a closing pair is looked at along its forecast. Straight motion needs two looks, a corner a few more.
const MAX_LOOKS: usize = 8;

/// The buffers of the narrow phase.
#[derive(Clone, Default)]
pub(crate) struct NarrowPhase {
    pub near: Vec<Pair>,
    jobs: [Vec<Job>; CLASSES],
    /// Jobs for the next look.
    later: Vec<Job>,
    ended: Vec<u32>,
    fresh: Vec<Contact>,
    /// The key and index of each fresh contact.
    order: Vec<(u64, u32)>,
}

enum Verdict {
    /// Nothing for the solver.
    Apart,
    /// For the impact pass.
    Bounces,
    /// Look again at this time.
    Later(f32),
    Touches,
}

impl World {
    /// Brings the contacts up to date, given the near pairs that have none.
    pub(crate) fn update_contacts(&mut self, narrow: &mut NarrowPhase) {
        let mut queue = |pair: Pair, edge| {
            let parts = self.parts.ordered(pair);
            let class = class(parts.map(|part| self.parts.tags[part as usize].corners.into()));
            grow_gently(&mut narrow.jobs[class]);
            narrow.jobs[class].push(Job { parts, edge, time: 0.0 });
        };
        self.review_contacts(|contact, edge| queue(contact.parts, Some(edge)));
        for &pair in &narrow.near {
            if self.parts.has_sensor(pair) {
                self.sensors.pairs.push(self.parts.ordered(pair));
                self.broad.candidates.push(pair);
            } else {
                queue(pair, None);
            }
        }
        for class in 0..CLASSES {
            let mut jobs = std::mem::take(&mut narrow.jobs[class]);
            for look in 1..=MAX_LOOKS {
                self.run_jobs(&jobs, look == MAX_LOOKS, narrow);
                jobs.clear();
                jobs.append(&mut narrow.later);
            }
            narrow.jobs[class] = jobs;
        }
        self.apply_changes(narrow);
        if self.bodies.any_woke {
            self.bodies.make_forecast(self.cpu, &self.tuning);
        }
    }

    fn run_jobs(&mut self, jobs: &[Job], is_last_look: bool, narrow: &mut NarrowPhase) {
        if jobs.is_empty() {
            return;
        }
        let mut findings = Findings::zeroed();
        for bundle in jobs.chunks(BUNDLE) {
            self.measure(bundle, &mut findings);
            for (lane, job) in bundle.iter().enumerate() {
                let (approach, meeting) = (findings.approach(lane), || findings.meeting(lane));
                match self.judge(job, &approach, || meeting().normal, is_last_look) {
                    Verdict::Later(time) => narrow.later.push(Job { time, ..*job }),
                    Verdict::Touches if self.keep_contact(job, meeting(), &approach, &mut narrow.fresh) => {}
                    verdict => {
                        if matches!(verdict, Verdict::Bounces) {
                            self.impacts.pairs.push(job.parts);
                        }
                        self.broad.candidates.push(job.parts);
                        narrow.ended.extend(job.edge);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn judge(&self, job: &Job, approach: &Approach, normal: impl Fn() -> Vec2, is_last_look: bool) -> Verdict {
        let (Approach { gap, slop, reach, .. }, is_first_look) = (*approach, job.time == 0.0);
        if gap >= reach + CONTACT_MARGIN * slop {
            return Verdict::Apart;
        }
        let can_bounce = is_first_look && approach.restitution > 0.0 && !self.is_in_heap(self.parts.bodies(job.parts));
        if can_bounce && self.bounces(job, approach, normal()) {
            return Verdict::Bounces;
        }
        let next = job.time + approach.wait;
        let may_meet = next <= 1.0 && gap < reach;
        let is_slow = is_first_look && approach.speed < REUSE_DISTANCE * slop;
        if gap <= slop || (may_meet && (is_slow || is_last_look)) {
            Verdict::Touches
        } else if may_meet {
            Verdict::Later(next)
        } else if is_first_look && gap < CONTACT_MARGIN * slop {
            Verdict::Touches
        } else {
            Verdict::Apart
        }
    }

    /// Whether a pair with restitution would rebound for longer than a step, against whatever presses it together.
    fn bounces(&self, job: &Job, approach: &Approach, normal: Vec2) -> bool {
        let [a, b] = self.parts.bodies(job.parts);
        // The speed that the pair gains toward each other in a step: from gravity, or from how it has been moving.
        let normal = self.bodies.center_pose(a).rot * normal;
        let pulled = normal.dot(self.bodies.pull(a, &self.tuning) - self.bodies.pull(b, &self.tuning));
        let carried = job.edge.map_or(0.0, |edge| self.contacts.graph.get(edge).memory.normal.iter().sum());
        let resisted = carried * self.tuning.substeps as f32 * (self.bodies.mass[a][0] + self.bodies.mass[b][0]);
        let pressed =
            pulled.at_least(normal.dot(linear(self.bodies.change[a]) - linear(self.bodies.change[b])) + resisted);

        let [first, second] = approach.closing;
        let speed = if approach.gap < -approach.slop {
            // Only the solver can push an overlap apart.
            if approach.gap < -self.parts.give(job.parts) { 0.0 } else { first.at_least(second) }
        } else if pressed > self.tuning.creep_speed {
            first.abs().at_least(second.abs())
        } else {
            approach.speed
        };
        let rebound = approach.restitution * speed / self.tuning.step;
        rebound > 2.0 * pressed.at_least(0.0) + self.tuning.creep_speed
    }

    /// Stores the contact of a pair that touches. Returns false if a seam hides it or a one-way part lets it through.
    #[inline]
    fn keep_contact(&mut self, job: &Job, mut meeting: Meeting, approach: &Approach, fresh: &mut Vec<Contact>) -> bool {
        let mended = self.mend_seams(job.parts, &mut meeting);
        if mended != Some(false) {
            self.watch_if_fast(job.parts, approach);
        }
        let Some(mended) = mended else { return false };
        if self.is_one_way(job.parts) && self.lets_through(job.parts, &meeting, job.edge.is_some()) {
            return false;
        }
        if job.time > 0.0 {
            self.rewind(job, &mut meeting);
        }
        let mut contact = self.contact_from(job.parts, meeting, job.time == 0.0 && !mended);
        match job.edge {
            Some(edge) => {
                let old = self.contacts.graph.get_mut(edge);
                contact.inherit(old);
                *old = contact;
            }
            None => {
                grow_gently(fresh);
                fresh.push(contact);
            }
        }
        true
    }

    /// A seam hides the first touch, but maybe not what comes after it in the same step.
    fn watch_if_fast(&mut self, pair: Pair, approach: &Approach) {
        if approach.speed > self.parts.give(pair) {
            let movers = pair.map(|part| &self.parts[part]).into_iter().filter(|part| part.is_dynamic());
            self.impacts.suspects.extend(movers.map(|part| part.body));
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

    /// Removes and adds contacts in an order that does not depend on how the pairs were found.
    fn apply_changes(&mut self, narrow: &mut NarrowPhase) {
        narrow.ended.sort_unstable();
        narrow.ended.drain(..).for_each(|edge| self.remove_contact(edge));
        narrow.order.extend(narrow.fresh.iter().map(|contact| key(contact.parts)).zip(0..));
        narrow.order.sort_unstable_by_key(|&(key, _)| key);
        for (_, index) in narrow.order.drain(..) {
            let contact = narrow.fresh[index as usize];
            if !self.add_contact(contact) {
                self.broad.candidates.push(contact.parts);
            }
        }
        // The first step makes all of a scene's contacts at once, and later ones a few.
        narrow.fresh.clear();
        narrow.fresh.shrink_to(self.contacts.graph.len() / 8 + BUNDLE * BUNDLE);
    }
}
