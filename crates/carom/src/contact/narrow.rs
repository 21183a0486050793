//! The narrow phase: looks at each near pair and each stale contact, and brings the contacts up to date.
//!
//! Looking changes nothing, so threads can share it. What it finds is applied afterwards, in an order that does not
//! depend on who found it.

use std::sync::atomic::{AtomicUsize, Ordering};

use bytemuck::Zeroable;

use super::judge::Verdict;
use super::measure::{CLASSES, Findings, Job, class};
use super::{Contact, key};
use crate::World;
use crate::broad::Pair;
use crate::graph::grow_gently;
use crate::simd::BUNDLE;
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
    throttle: Throttle,
}

/// What one thread has found.
#[derive(Clone, Default)]
#[repr(align(128))]
struct Tray {
    /// Jobs for the next look, and those of this one.
    later: [Vec<Job>; 2],
    /// Contacts that replace the one at an edge.
    updated: Vec<(u32, Contact)>,
    fresh: Vec<Contact>,
    /// The edges of contacts that are no more.
    ended: Vec<u32>,
    /// Pairs that are left without a contact.
    apart: Vec<Pair>,
    /// Those of them that are expected to bounce.
    bouncing: Vec<Pair>,
    suspects: Vec<u32>,
}

impl World {
    /// Brings the contacts up to date, given the near pairs that have none.
    pub(crate) fn update_contacts(&mut self, narrow: &mut NarrowPhase) {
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
        }
    }

    fn list_jobs(&mut self, narrow: &mut NarrowPhase) {
        let mut queue = |pair: Pair, edge| {
            let parts @ [a, b] = self.parts.ordered(pair);
            let corners = |part: u32| self.parts.tags[part as usize].corners.into();
            let jobs = &mut narrow.jobs[class([corners(a), corners(b)])];
            grow_gently(jobs);
            jobs.push(Job { parts, edge, time: 0.0 });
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
        let mut findings = Findings::zeroed();
        self.look_once(jobs, false, &mut findings, tray);
        for look in 2..=MAX_LOOKS {
            tray.later.swap(0, 1);
            let mut jobs = std::mem::take(&mut tray.later[1]);
            self.look_once(&jobs, look == MAX_LOOKS, &mut findings, tray);
            jobs.clear();
            tray.later[1] = jobs;
        }
    }

    fn look_once(&self, jobs: &[Job], is_last: bool, findings: &mut Findings, tray: &mut Tray) {
        for bundle in jobs.chunks(BUNDLE) {
            self.measure(bundle, findings);
            for (lane, job) in bundle.iter().enumerate() {
                let approach = findings.approach(lane);
                let contact = match self.judge(job, &approach, || findings.meeting(lane).normal, is_last) {
                    Verdict::Later(time) => {
                        tray.later[0].push(Job { time, ..*job });
                        continue;
                    }
                    Verdict::Touches => self.make_contact(job, findings.meeting(lane), &approach, &mut tray.suspects),
                    Verdict::Bounces => {
                        tray.bouncing.push(job.parts);
                        None
                    }
                    Verdict::Apart => None,
                };
                tray.put(job, contact);
            }
        }
    }

    /// Takes out of a tray all that can be applied in any order.
    fn unload(&mut self, tray: &mut Tray) {
        tray.updated.drain(..).for_each(|(edge, contact)| *self.contacts.graph.get_mut(edge) = contact);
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

impl Tray {
    #[inline(always)]
    fn put(&mut self, job: &Job, contact: Option<Contact>) {
        match (contact, job.edge) {
            (Some(contact), Some(edge)) => self.updated.push((edge, contact)),
            (Some(contact), None) => {
                grow_gently(&mut self.fresh);
                self.fresh.push(contact);
            }
            (None, edge) => {
                self.apart.push(job.parts);
                self.ended.extend(edge);
            }
        }
    }
}
