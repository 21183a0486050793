//! The narrow phase: makes a manifold for each near pair and each stale contact, sixteen at a time.
//!
//! Looking at a pair changes nothing, so threads can share it. A contact that lasts is refreshed in place. Those that
//! begin or end are only listed, to be added and removed in an order that does not depend on who found them.

mod batch;
mod judge;
mod make;
mod measure;
mod review;

use std::sync::atomic::{AtomicUsize, Ordering};

use bytemuck::Zeroable;

pub(crate) use batch::PairBatch;
pub(crate) use measure::Approach;

use super::Space;
use crate::base::executor::Workers;
use crate::base::growth::push_gently;
use crate::base::simd::{BUNDLE, Lanes, Window, ones, prefetch};
use crate::base::throttle::Throttle;
use crate::model::graph::ConstraintIndex;
use crate::model::{Contact, Contacts, Pair};
use batch::{CLASSES, Job, class};
use measure::Findings;

/// How often a closing pair is looked at along its predicted motion. A straight one needs two looks, a corner more.
const MAX_LOOKS: usize = 8;

/// Jobs that are taken at a time: enough that their later looks fill bundles, and few enough to stay in the cache.
const SLAB: usize = 32 * BUNDLE;

/// Fewer jobs than this are looked at on one thread: waking another costs more than it saves.
const MIN_FOR_THREADS: usize = 3000;

/// Picks the pairs that go to the impact pass. The narrow phase asks while it has them in its registers.
pub(crate) trait Router: Sync {
    /// Whether the impact pass may take over a contact with restitution between these bodies.
    fn may_take(&self, bodies: [u32; 2]) -> bool;

    /// Those of the `open` pairs of a window that go to the impact pass.
    fn impacts<L: Lanes>(
        &self,
        contacts: &Contacts,
        window: Window<L>,
        batch: &PairBatch,
        approach: &Approach<L::F>,
        open: u32,
    ) -> u32;
}

/// What the narrow phase found.
#[derive(Clone, Default)]
pub(crate) struct Detected {
    /// Contacts to add, in any order.
    pub fresh: Vec<Contact>,
    /// The edges of contacts to remove, in any order.
    pub ended: Vec<u32>,
    /// Pairs that are left without a contact.
    pub apart: Vec<Pair>,
    /// Those of them that go to the impact pass.
    pub impacts: Vec<Pair>,
    /// Those of them that have a sensor.
    pub sensed: Vec<Pair>,
    /// Fast bodies whose first touch a seam hid. Nothing guards against what they meet after it.
    pub unguarded: Vec<u32>,
}

impl Detected {
    fn clear(&mut self) {
        let Self { fresh, ended, apart, impacts, sensed, unguarded } = self;
        fresh.clear();
        [ended, unguarded].into_iter().for_each(Vec::clear);
        [apart, impacts, sensed].into_iter().for_each(Vec::clear);
    }

    fn append(&mut self, other: &mut Self) {
        self.fresh.append(&mut other.fresh);
        self.ended.append(&mut other.ended);
        self.apart.append(&mut other.apart);
        self.impacts.append(&mut other.impacts);
        self.unguarded.append(&mut other.unguarded);
    }
}

/// The buffers of the narrow phase.
#[derive(Clone, Default)]
pub(crate) struct NarrowPhase {
    jobs: [Vec<Job>; CLASSES],
    /// One for each thread.
    scratches: Vec<Scratch>,
    throttle: Throttle,
}

/// One thread's scratch.
#[derive(Clone, Default)]
#[repr(align(128))]
struct Scratch {
    /// Jobs for the next look, and those of this one.
    later: [Vec<Job>; 2],
    /// Contacts that replace existing ones.
    refreshed: Vec<(ConstraintIndex, Contact)>,
    detected: Detected,
    batch: Box<BatchScratch>,
}

/// Room for the work on one batch.
#[derive(Clone, Copy, Zeroable)]
struct BatchScratch {
    findings: Findings,
    contacts: [Contact; BUNDLE],
}

impl Default for BatchScratch {
    fn default() -> Self {
        Self::zeroed()
    }
}

/// Looks at pairs, and changes nothing.
struct Examiner<'a, R> {
    space: Space<'a>,
    contacts: &'a Contacts,
    router: &'a R,
}

impl NarrowPhase {
    /// Looks at the `near` pairs, which have no contact, and refreshes the contacts that have gone stale.
    pub fn detect<R: Router>(
        &mut self,
        space: Space,
        contacts: &mut Contacts,
        near: &[Pair],
        router: &R,
        workers: Workers,
    ) -> &mut Detected {
        let Self { jobs, scratches, throttle } = self;
        scratches.resize_with(workers.count(), Scratch::default);
        scratches[0].detected.clear();
        Examiner { space, contacts, router }.list_jobs(near, jobs, &mut scratches[0].detected);
        let count = jobs.iter().map(Vec::len).sum();
        throttle.run(workers, count, MIN_FOR_THREADS, |workers| {
            if workers.count() > 1 {
                return Examiner { space, contacts, router }.look_together(jobs, scratches, workers);
            }
            for slab in slabs(jobs) {
                Examiner { space, contacts, router }.look(slab, &mut scratches[0]);
                // While the contacts are still in the cache.
                scratches[0].refresh(contacts);
            }
        });
        jobs.iter_mut().for_each(Vec::clear);
        let (first, others) = scratches.split_first_mut().expect("there is at least one thread");
        first.refresh(contacts);
        for other in others {
            other.refresh(contacts);
            first.detected.append(&mut other.detected);
        }
        &mut first.detected
    }
}

impl Scratch {
    fn refresh(&mut self, contacts: &mut Contacts) {
        self.refreshed.drain(..).for_each(|(at, contact)| *contacts.graph.at_mut(at) = contact);
    }
}

impl<R: Router> Examiner<'_, R> {
    fn list_jobs(&self, near: &[Pair], jobs: &mut [Vec<Job>; CLASSES], detected: &mut Detected) {
        let parts = self.space.parts;
        let mut queue = |pair @ [a, b]: Pair, existing| {
            let (a, b) = (parts.tags[a as usize].corners, parts.tags[b as usize].corners);
            push_gently(
                &mut jobs[class([a.max(b), a.min(b)])],
                Job { parts: parts.ordered(pair), existing, time: 0.0 },
            );
        };
        self.review_contacts(|contact, at| queue(contact.parts, Some(at)));
        for &pair in near {
            if parts.has_sensor(pair) {
                detected.sensed.push(parts.ordered(pair));
                detected.apart.push(pair);
            } else {
                queue(pair, None);
            }
        }
    }

    fn look_together(&self, jobs: &[Vec<Job>], scratches: &mut [Scratch], workers: Workers) {
        let next = AtomicUsize::new(0);
        workers.run_with(scratches, |scratch| {
            while let Some(slab) = slabs(jobs).nth(next.fetch_add(1, Ordering::Relaxed)) {
                self.look(slab, scratch);
            }
        });
    }

    /// Follows jobs of one class until each has its verdict.
    fn look(&self, jobs: &[Job], scratch: &mut Scratch) {
        self.look_once(jobs, false, scratch);
        for look in 2..=MAX_LOOKS {
            scratch.later.swap(0, 1);
            let mut jobs = std::mem::take(&mut scratch.later[1]);
            self.look_once(&jobs, look == MAX_LOOKS, scratch);
            jobs.clear();
            scratch.later[1] = jobs;
        }
    }

    fn look_once(&self, jobs: &[Job], is_last: bool, scratch: &mut Scratch) {
        let (Space { parts, broad, .. }, graph) = (self.space, &self.contacts.graph);
        let Scratch { later: [later, _], refreshed, detected, batch: room } = scratch;
        let BatchScratch { findings, contacts } = &mut **room;
        let mut coming = jobs.chunks(BUNDLE).skip(1).take_while(|_| broad.is_large());
        for jobs in jobs.chunks(BUNDLE) {
            for job in coming.next().unwrap_or_default() {
                job.parts.iter().for_each(|&part| prefetch(&parts[part]));
                job.existing.iter().for_each(|&at| prefetch(graph.at(at)));
            }
            let batch = PairBatch::new(parts, self.contacts, jobs);
            let verdicts = self.measure(&batch, is_last, findings);
            let made = self.make_contacts(&batch, verdicts, findings, contacts, &mut detected.unguarded);
            later.extend(ones(verdicts.later).map(|lane| Job { time: findings.next[lane], ..jobs[lane] }));
            detected.impacts.extend(ones(verdicts.impacts).map(|lane| jobs[lane].parts));
            for lane in ones(made & batch.had_contact) {
                refreshed.extend(jobs[lane].existing.map(|at| (at, contacts[lane])));
            }
            ones(made & !batch.had_contact).for_each(|lane| push_gently(&mut detected.fresh, contacts[lane]));
            let apart = !(made | verdicts.later) & ((1 << jobs.len()) - 1);
            detected.apart.extend(ones(apart).map(|lane| jobs[lane].parts));
            let ended = ones(apart & batch.had_contact).filter_map(|lane| jobs[lane].existing);
            detected.ended.extend(ended.map(|at| graph.edge_at(at)));
        }
    }
}

fn slabs(jobs: &[Vec<Job>]) -> impl Iterator<Item = &[Job]> {
    jobs.iter().flat_map(|class| class.chunks(SLAB))
}
