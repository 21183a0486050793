//! The narrow phase: looks at each near pair and each stale contact, and brings the contacts up to date.
//!
//! Looking changes nothing, so threads can share it. What it finds is applied afterwards, in an order that does not
//! depend on who found it.

use std::sync::atomic::{AtomicUsize, Ordering};

use bytemuck::Zeroable;

use super::lineup::{CLASSES, Job, Lineup, class};
use super::measure::Findings;
use super::{Contact, key};
use crate::World;
use crate::broad::Pair;
use crate::graph::Seat;
use crate::room::push_gently;
use crate::simd::{BUNDLE, ones, prefetch};
use crate::threads::{self, Throttle};

/// How often a closing pair is looked at along its forecast. Straight motion needs two looks, a corner a few more.
const MAX_LOOKS: usize = 8;

/// Jobs that are taken at a time: enough that their later looks fill bundles, and few enough to stay in the cache.
const SLAB: usize = 32 * BUNDLE;

/// Fewer jobs than this are looked at on one thread: waking another costs more than it saves.
const MIN_FOR_THREADS: usize = 3000;

/// The buffers of the narrow phase.
#[derive(Clone, Default)]
pub(crate) struct NarrowPhase {
    pub near: Vec<Pair>,
    jobs: [Vec<Job>; CLASSES],
    /// One for each thread.
    trays: Vec<Tray>,
    /// The key and index of each fresh contact.
    order: Vec<(u64, u32)>,
    tidying: Vec<u64>,
    throttle: Throttle,
}

/// What one thread has found.
#[derive(Clone, Default)]
#[repr(align(128))]
struct Tray {
    /// Jobs for the next look, and those of this one.
    later: [Vec<Job>; 2],
    /// Contacts that replace the one in a seat.
    updated: Vec<(Seat, Contact)>,
    fresh: Vec<Contact>,
    /// The edges of contacts that are no more.
    ended: Vec<u32>,
    /// Pairs that are left without a contact.
    apart: Vec<Pair>,
    /// Those of them that are expected to bounce.
    bouncing: Vec<Pair>,
    suspects: Vec<u32>,
    desk: Box<Desk>,
}

/// Room for the work on one lineup.
#[derive(Clone, Copy, Zeroable)]
struct Desk {
    findings: Findings,
    contacts: [Contact; BUNDLE],
}

impl Default for Desk {
    fn default() -> Self {
        Self::zeroed()
    }
}

impl World {
    /// Brings the contacts up to date, given the near pairs that have none.
    pub(crate) fn update_contacts(&mut self, narrow: &mut NarrowPhase) {
        self.contacts.graph.tidy(self.steps, &mut narrow.tidying);
        self.list_jobs(narrow);
        let NarrowPhase { jobs, trays, throttle, .. } = narrow;
        let count = jobs.iter().map(Vec::len).sum();
        trays.resize_with(self.threads, Tray::default);
        throttle.run(if count < MIN_FOR_THREADS { 1 } else { self.threads }, count, |threads| match threads {
            1 => self.look_alone(jobs, &mut trays[0]),
            _ => self.look_together(jobs, trays),
        });
        jobs.iter_mut().for_each(Vec::clear);
        self.end_and_add_contacts(&mut narrow.trays[0], &mut narrow.order);
        if self.bodies.any_woke {
            self.bodies.make_forecast(self.cpu, &self.tuning);
            self.impacts.strays.extend(self.bodies.falling_from_rest(&self.tuning));
        }
    }

    fn list_jobs(&mut self, narrow: &mut NarrowPhase) {
        let mut queue = |pair @ [a, b]: Pair, seat| {
            let (a, b) = (self.parts.tags[a as usize].corners, self.parts.tags[b as usize].corners);
            let jobs = &mut narrow.jobs[class([a.max(b), a.min(b)])];
            push_gently(jobs, Job { parts: self.parts.ordered(pair), seat, time: 0.0 });
        };
        self.review_contacts(|contact, seat| queue(contact.parts, Some(seat)));
        for &pair in &narrow.near {
            if self.parts.has_sensor(pair) {
                self.sensors.pairs.push(self.parts.ordered(pair));
                self.broad.candidates.push(pair);
            } else {
                queue(pair, None);
            }
        }
    }

    fn look_alone(&mut self, jobs: &[Vec<Job>], tray: &mut Tray) {
        for slab in slabs(jobs) {
            self.look(slab, tray);
            self.unload(tray);
        }
    }

    fn look_together(&mut self, jobs: &[Vec<Job>], trays: &mut [Tray]) {
        let next = AtomicUsize::new(0);
        threads::each(trays, |tray| {
            while let Some(slab) = slabs(jobs).nth(next.fetch_add(1, Ordering::Relaxed)) {
                self.look(slab, tray);
            }
        });
        trays.iter_mut().for_each(|tray| self.unload(tray));
        if let [first, others @ ..] = trays {
            for other in others {
                first.fresh.append(&mut other.fresh);
                first.ended.append(&mut other.ended);
            }
        }
    }

    /// Follows jobs of one class until each has its verdict.
    fn look(&self, jobs: &[Job], tray: &mut Tray) {
        self.look_once(jobs, false, tray);
        for look in 2..=MAX_LOOKS {
            tray.later.swap(0, 1);
            let mut jobs = std::mem::take(&mut tray.later[1]);
            self.look_once(&jobs, look == MAX_LOOKS, tray);
            jobs.clear();
            tray.later[1] = jobs;
        }
    }

    fn look_once(&self, jobs: &[Job], is_last: bool, tray: &mut Tray) {
        let mut coming = jobs.chunks(BUNDLE).skip(1).take_while(|_| self.broad.is_large());
        for jobs in jobs.chunks(BUNDLE) {
            for job in coming.next().unwrap_or_default() {
                job.parts.iter().for_each(|&part| prefetch(&self.parts[part]));
                job.seat.iter().for_each(|&seat| prefetch(self.contacts.graph.at(seat)));
            }
            let (lineup, Desk { findings, contacts }) = (Lineup::new(self, jobs), &mut *tray.desk);
            let verdicts = self.measure(&lineup, is_last, findings);
            let made = self.make_contacts(&lineup, verdicts, findings, contacts, &mut tray.suspects);
            tray.later[0].extend(ones(verdicts.later).map(|lane| Job { time: findings.next[lane], ..jobs[lane] }));
            tray.bouncing.extend(ones(verdicts.bounces).map(|lane| jobs[lane].parts));
            for lane in ones(made & lineup.seated) {
                tray.updated.extend(jobs[lane].seat.map(|seat| (seat, contacts[lane])));
            }
            for lane in ones(made & !lineup.seated) {
                push_gently(&mut tray.fresh, contacts[lane]);
            }
            let apart = !(made | verdicts.later) & ((1 << jobs.len()) - 1);
            tray.apart.extend(ones(apart).map(|lane| jobs[lane].parts));
            let ended = ones(apart & lineup.seated).filter_map(|lane| jobs[lane].seat);
            tray.ended.extend(ended.map(|seat| self.contacts.graph.edge_at(seat)));
        }
    }

    /// Takes out of a tray all that can be applied in any order.
    fn unload(&mut self, tray: &mut Tray) {
        tray.updated.drain(..).for_each(|(seat, contact)| *self.contacts.graph.at_mut(seat) = contact);
        self.broad.candidates.append(&mut tray.apart);
        self.impacts.pairs.append(&mut tray.bouncing);
        self.impacts.suspects.append(&mut tray.suspects);
    }

    fn end_and_add_contacts(&mut self, tray: &mut Tray, order: &mut Vec<(u64, u32)>) {
        tray.ended.sort_unstable();
        tray.ended.drain(..).for_each(|edge| self.remove_contact(edge));
        order.extend(tray.fresh.iter().map(|contact| key(contact.parts)).zip(0..));
        order.sort_unstable_by_key(|&(key, _)| key);
        for (_, index) in order.drain(..) {
            let contact = tray.fresh[index as usize];
            if !self.add_contact(contact) {
                self.broad.candidates.push(contact.parts);
            }
        }
        // The first step makes all of a scene's contacts at once, and later ones a few.
        let usual = self.contacts.graph.len() / 8 + SLAB;
        tray.fresh.clear();
        tray.fresh.shrink_to(usual);
        order.shrink_to(usual);
    }
}

fn slabs(jobs: &[Vec<Job>]) -> impl Iterator<Item = &[Job]> {
    jobs.iter().flat_map(|class| class.chunks(SLAB))
}
