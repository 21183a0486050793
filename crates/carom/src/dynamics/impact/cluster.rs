//! Finds the parts that a new path may run into.

use std::hint::select_unpredictable;
use std::mem::take;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;
use carom_geometry::real::Real;

use super::Pass;
use super::path::{Path, Track};
use super::queue::Event;
use super::toi::pass_wide;
use crate::Aabb;
use crate::base::executor::Workers;
use crate::collision::broad::Among;
use crate::dynamics::route::{self, Sweeps};
use crate::model::Pair;

/// The most parts that share a walk of the trees. Each is tested against all that the walk finds.
const MAX_CLUSTER: usize = 4;

/// Pairs or CCD candidates that a thread takes at a time: a few microseconds' work.
const SLAB: usize = 16;

/// Fewer pairs and CCD candidates than this are swept on one thread: waking another costs more than it saves.
const MIN_FOR_THREADS: usize = 200;

/// The work of a time of impact by conservative advancement. That of two balls is 1, as is that of ruling a pair out.
const ADVANCE_WORK: usize = 12;

/// A part whose neighbours are being looked for.
struct Swept {
    part: u32,
    bounds: Aabb,
    track: Track,
}

/// What one thread's sweeps have found.
#[derive(Clone, Default)]
#[repr(align(128))]
pub(super) struct Found {
    events: Vec<Event>,
    /// See [`STEP_WORK`](super::STEP_WORK).
    work: usize,
    /// Pairs with a sensor.
    sensed: Vec<Pair>,
    /// An index in the cluster and another part, for those whose boxes overlap.
    near: Vec<(usize, u32)>,
    /// Those of them that may meet.
    close: Vec<(usize, u32)>,
}

impl Pass<'_, '_> {
    /// Tells the broad phase where a body goes along a path.
    #[inline]
    pub(super) fn redirect(&mut self, body: u32, now: &Path) {
        let (end, can_turn) = (now.at(self.stores.tuning.step), self.stores.bodies.mass[body].core_radius > 0.0);
        let pose = Path { angle: now.angle.only(can_turn), ..*now }.pose(self.stores.bodies.center_pose(body));
        for &part in self.stores.parts.of(self.stores.bodies, body) {
            let bounds = self.stores.parts.extents[part as usize].swept_bounds(
                pose,
                end.offset - now.offset,
                end.angle - now.angle,
            );
            self.stores.broad.redirect(part, bounds);
        }
    }

    /// Queues the first meeting, after `time`, of each part of these bodies with each of its neighbours.
    pub(super) fn sweep_bodies(&mut self, bodies: impl IntoIterator<Item = u32>, time: f32) {
        let mut scratches = take(&mut self.impacts.scratches);
        self.find_events(bodies, time, &mut scratches[0]);
        self.impacts.work_left -= std::mem::take(&mut scratches[0].work) as i64;
        self.unload_found(&mut scratches[0]);
        self.impacts.scratches = scratches;
    }

    /// Queues the first meetings of the pairs that are expected to bounce, and of the candidates. These sweeps do not
    /// depend on each other, so threads can share them.
    pub(super) fn sweep_from_start(&mut self, &Sweeps { pairs, candidates, .. }: &Sweeps, workers: Workers) {
        let (mut scratches, mut throttle) = (take(&mut self.impacts.scratches), take(&mut self.impacts.throttle));
        scratches.resize_with(workers.count(), Found::default);
        let (count, next_pairs, next_candidates) =
            (pairs.len() + candidates.len(), AtomicUsize::new(0), AtomicUsize::new(0));
        throttle.run(workers, count, MIN_FOR_THREADS, |workers| {
            workers.run_with(&mut scratches, |found| {
                while let Some(slab) = candidates.chunks(SLAB).nth(next_candidates.fetch_add(1, Relaxed)) {
                    self.find_events(slab.iter().copied(), 0.0, found);
                }
                while let Some(slab) = pairs.chunks(SLAB).nth(next_pairs.fetch_add(1, Relaxed)) {
                    if self.stores.broad.is_large() {
                        slab.as_flattened().iter().for_each(|&part| self.prefetch_track(part));
                    }
                    found.events.extend(slab.iter().filter_map(|&pair| self.first_bounce(pair)));
                }
            });
        });
        for found in &mut scratches {
            // These sweeps are as many as the pairs, whatever follows from them.
            found.work = 0;
            self.unload_found(found);
        }
        (self.impacts.scratches, self.impacts.throttle) = (scratches, throttle);
    }

    #[inline]
    fn unload_found(&mut self, found: &mut Found) {
        self.impacts.queue.extend(found.events.drain(..));
        self.sensed.append(&mut found.sensed);
    }

    fn find_events(&self, bodies: impl IntoIterator<Item = u32>, time: f32, found: &mut Found) {
        // Parts that are close together, such as the two of an impact, share one walk of the trees.
        let (mut cluster, mut around) = (ArrayVec::<Swept, MAX_CLUSTER>::new(), Aabb::EMPTY);
        for &part in bodies.into_iter().flat_map(|body| self.stores.parts.of(self.stores.bodies, body)) {
            let bounds = self.stores.broad.bounds[part as usize].aabb();
            if cluster.is_full() || (!cluster.is_empty() && !around.overlaps(bounds)) {
                self.sweep_cluster(&cluster, std::mem::replace(&mut around, Aabb::EMPTY), time, found);
                cluster.clear();
            }
            cluster.push(Swept { part, bounds, track: self.track(part, time) });
            around = around.union(bounds);
        }
        if !cluster.is_empty() {
            self.sweep_cluster(&cluster, around, time, found);
        }
    }

    /// Whether a test passes cannot be predicted, so each is made of all the pairs before the next, without a branch.
    fn sweep_cluster(&self, cluster: &[Swept], around: Aabb, time: f32, found: &mut Found) {
        self.stores.broad.query_in_batches(self.stores.cpu, around, Among::All, &mut |others| {
            found.near.clear();
            for &other in others {
                // Stopping at `other` itself takes each pair within the cluster once.
                let (its_bounds, mut is_before) = (self.stores.broad.bounds[other as usize].aabb(), true);
                for (index, own) in cluster.iter().enumerate() {
                    is_before &= own.part != other;
                    push_if(&mut found.near, (index, other), is_before & own.bounds.overlaps(its_bounds));
                }
            }
            if self.stores.broad.is_large() {
                found.near.iter().for_each(|&(_, other)| self.prefetch_track(other));
            }
            found.work += found.near.len();
            found.close.clear();
            for &(index, other) in &found.near {
                push_if(&mut found.close, (index, other), self.may_meet(&cluster[index], other, time));
            }
            for &(index, other) in &found.close {
                let (pair, event) = self.sweep_neighbour(&cluster[index], other, time);
                found.work +=
                    if pair.iter().all(|&part| self.stores.parts[part].swing == 0.0) { 1 } else { ADVANCE_WORK };
                found.events.extend(event);
                found.sensed.extend(self.stores.parts.has_sensor(pair).then_some(pair));
            }
        });
    }

    #[inline(always)]
    fn sweep_neighbour(&self, own: &Swept, other: u32, time: f32) -> (Pair, Option<Event>) {
        let (pair, track) = (self.stores.parts.ordered([own.part, other]), &self.track(other, time));
        let track_of = |part: u32| select_unpredictable(part == other, track, &own.track);
        (pair, self.next_event(&self.sweep(pair, [track_of(pair[0]), track_of(pair[1])])))
    }

    #[inline(always)]
    fn may_meet(&self, own: &Swept, other: u32, time: f32) -> bool {
        let pair = [own.part, other];
        // An overlap can only end, which is looked for after the step.
        if self.overlaps.includes(pair, self.stores.parts) {
            return false;
        }
        if route::is_left_to_heap(self.stores.bodies, self.stores.parts, pair) {
            return false;
        }
        let (parts, tracks) =
            ([&self.stores.parts[own.part], &self.stores.parts[other]], [&own.track, &self.track(other, time)]);
        let is_wide = pass_wide(parts, tracks, self.stores.tuning.step, self.stores.tuning.slop);
        self.stores.parts.may_collide(pair, self.stores.joints) & (!is_wide | self.stores.parts.has_sensor(pair))
    }
}

/// Pushes without a branch on whether to.
#[inline(always)]
fn push_if<T: Copy>(items: &mut Vec<T>, item: T, is_wanted: bool) {
    let len = items.len();
    items.push(item);
    items.truncate(len + usize::from(is_wanted));
}
