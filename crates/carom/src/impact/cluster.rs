//! Finds the parts that a new path may run into.

use std::hint::select_unpredictable;
use std::mem::take;

use arrayvec::ArrayVec;
use carom_geometry::real::Real;

use super::path::{Path, Track};
use super::queue::{Event, Queue};
use super::toi::pass_wide;
use crate::broad::{Among, Pair};
use crate::{Aabb, World};

/// Two dynamic bodies that each have this many contacts are inside a pack, where the solver holds them and nobody
/// could see one slip past the other. Sweeping them would start an avalanche of impacts, so it is done only if they
/// can bounce.
const PACKED: u32 = 3;

/// The most parts that share a walk of the trees. Each is tested against all that the walk finds.
const MAX_CLUSTER: usize = 4;

/// A part whose neighbours are being looked for.
struct Swept {
    part: u32,
    bounds: Aabb,
    track: Track,
    is_packed: bool,
}

/// What sweeps add to.
struct Found {
    events: Queue,
    /// Pairs with a sensor.
    sensed: Vec<Pair>,
    /// An index in the cluster and another part, for those whose boxes overlap.
    near: Vec<(usize, u32)>,
    /// Those of them that may meet.
    close: Vec<(usize, u32)>,
}

impl World {
    /// Tells the broad phase where a body goes along a path.
    #[inline]
    pub(super) fn redirect(&mut self, body: u32, now: &Path) {
        let (end, can_turn) = (now.at(self.tuning.step), self.bodies.mass[body][2] > 0.0);
        let pose = Path { angle: now.angle.only(can_turn), ..*now }.pose(self.bodies.center_pose(body));
        for &part in self.parts.of(&self.bodies, body) {
            let reach = self.parts.extents[part as usize].reach(pose, end.offset - now.offset, end.angle - now.angle);
            self.broad.redirect(part, reach);
        }
    }

    /// Queues the first meeting, after `time`, of each part of these bodies with each of its neighbours.
    pub(super) fn sweep_bodies(&mut self, bodies: impl IntoIterator<Item = u32>, time: f32) {
        let [near, close] = take(&mut self.impacts.neighbours);
        let mut found =
            Found { events: take(&mut self.impacts.queue), sensed: take(&mut self.sensors.pairs), near, close };
        // Parts that are close together, such as the two of an impact, share one walk of the trees.
        let (mut cluster, mut around) = (ArrayVec::<Swept, MAX_CLUSTER>::new(), Aabb::EMPTY);
        for &part in bodies.into_iter().flat_map(|body| self.parts.of(&self.bodies, body)) {
            let bounds = self.broad.reach[part as usize].swept();
            if cluster.is_full() || (!cluster.is_empty() && !around.overlaps(bounds)) {
                self.sweep_cluster(&cluster, std::mem::replace(&mut around, Aabb::EMPTY), time, &mut found);
                cluster.clear();
            }
            cluster.push(Swept { part, bounds, track: self.track(part, time), is_packed: self.is_packed(part) });
            around = around.union(bounds);
        }
        if !cluster.is_empty() {
            self.sweep_cluster(&cluster, around, time, &mut found);
        }
        (self.impacts.queue, self.sensors.pairs) = (found.events, found.sensed);
        self.impacts.neighbours = [found.near, found.close];
    }

    /// Whether a test passes cannot be predicted, so each is made of all the pairs before the next, without a branch.
    fn sweep_cluster(&self, cluster: &[Swept], around: Aabb, time: f32, found: &mut Found) {
        self.broad.query_in_batches(self.cpu, around, Among::All, &mut |others| {
            found.near.clear();
            for &other in others {
                // Stopping at `other` itself takes each pair within the cluster once.
                let (its_bounds, mut is_before) = (self.broad.reach[other as usize].swept(), true);
                for (index, own) in cluster.iter().enumerate() {
                    is_before &= own.part != other;
                    push_if(&mut found.near, (index, other), is_before & own.bounds.overlaps(its_bounds));
                }
            }
            if self.broad.is_large() {
                found.near.iter().for_each(|&(_, other)| self.expect_track(other));
            }
            found.close.clear();
            for &(index, other) in &found.near {
                push_if(&mut found.close, (index, other), self.may_meet(&cluster[index], other, time));
            }
            for &(index, other) in &found.close {
                let (pair, event) = self.sweep_neighbour(&cluster[index], other, time);
                found.events.extend(event);
                found.sensed.extend(self.parts.has_sensor(pair).then_some(pair));
            }
        });
    }

    #[inline(always)]
    fn sweep_neighbour(&self, own: &Swept, other: u32, time: f32) -> (Pair, Option<Event>) {
        let (pair, track) = (self.parts.ordered([own.part, other]), &self.track(other, time));
        let track_of = |part: u32| select_unpredictable(part == other, track, &own.track);
        (pair, self.next_event(&self.sweep(pair, [track_of(pair[0]), track_of(pair[1])])))
    }

    #[inline(always)]
    fn may_meet(&self, own: &Swept, other: u32, time: f32) -> bool {
        let pair = [own.part, other];
        if own.is_packed && self.is_packed(other) && !self.can_bounce(pair) {
            return false;
        }
        let (parts, tracks) = ([&self.parts[own.part], &self.parts[other]], [&own.track, &self.track(other, time)]);
        let is_wide = pass_wide(parts, tracks, self.tuning.step, self.tuning.slop);
        self.parts.may_collide(pair, &self.joints) & (!is_wide | self.parts.has_sensor(pair))
    }

    #[inline]
    fn is_packed(&self, part: u32) -> bool {
        let tag = &self.parts.tags[part as usize];
        (self.contacts.graph.degree(tag.body) >= PACKED) & tag.dynamic
    }
}

/// Pushes without a branch on whether to.
#[inline(always)]
fn push_if<T: Copy>(items: &mut Vec<T>, item: T, is_wanted: bool) {
    let len = items.len();
    items.push(item);
    items.truncate(len + usize::from(is_wanted));
}
