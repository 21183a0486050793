//! Finds what each path runs into.

use std::hint::select_unpredictable;
use std::mem::take;

use arrayvec::ArrayVec;
use carom_geometry::real::Real;

use super::BUDGET;
use super::path::{Path, Track};
use super::queue::{Event, Queue};
use super::toi::{Sweep, pass_wide};
use crate::broad::{Among, Pair};
use crate::{Aabb, BodyType, World};

/// In slops: how near to touching an impact is placed. For a ball it turns the rebound by under a hundredth of a degree.
pub(crate) const TOUCH_TOLERANCE: f32 = 0.02;

/// In slops: how deep a struck body may sink into something immovable. The solver has no contact ready to stop it.
const STRUCK_DEPTH: f32 = 2.0;

/// In gives: how deep two dynamic bodies that do not bounce may sink into each other, which is until the centre of the
/// thinner reaches the other. The solver mends anything less, far more cheaply.
const FREE_DEPTH: f32 = 2.0;

/// In gives: two dynamic bodies that overlap by more were put there, and are left to the solver.
const BURIED_DEPTH: f32 = 3.0;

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

#[inline(always)]
fn push_if<T: Copy>(items: &mut Vec<T>, item: T, is_wanted: bool) {
    let len = items.len();
    items.push(item);
    items.truncate(len + usize::from(is_wanted));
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
            if self.bodies.are_many() {
                found.near.iter().for_each(|&(_, other)| self.expect_track(other));
            }
            found.close.clear();
            for &(index, other) in &found.near {
                push_if(&mut found.close, (index, other), self.may_meet(&cluster[index], other, time));
            }
            for &(index, other) in &found.close {
                let (own, track) = (&cluster[index], self.track(other, time));
                let pair = self.parts.ordered([own.part, other]);
                let is_first = pair[0] == other;
                let tracks = [
                    select_unpredictable(is_first, &track, &own.track),
                    select_unpredictable(is_first, &own.track, &track),
                ];
                found.events.extend(self.next_event(&self.sweep(pair, tracks)));
                found.sensed.extend(self.parts.has_sensor(pair).then_some(pair));
            }
        });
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

    fn next_event(&self, sweep: &Sweep) -> Option<Event> {
        let pair = sweep.pair;
        let bodies = self.parts.bodies(pair);
        let changes = self.impacts.changes_of(bodies);
        // A body that has ridden with a kinematic one into a wall stays there: fixed geometry wins.
        let is_kinematic = |&body: &u32| self.bodies.body_type(body) == BodyType::Kinematic;
        if changes[0].max(changes[1]) > BUDGET && bodies.iter().any(is_kinematic) {
            return None;
        }
        let is_struck = changes != [0, 0];
        let time = if self.parts.has_sensor(pair) {
            self.time_of_sensing(sweep)?
        } else if self.is_one_way(pair) && !self.contacts.has(pair)
            || self.can_bounce(pair) && (is_struck || !self.contacts.has(pair))
        {
            self.time_of_bounce(sweep)?
        } else {
            self.time_of_crossing(sweep, is_struck)?
        };
        Some(Event { time, pair, changes })
    }

    pub(super) fn sweep_bouncing_pair(&mut self, pair: Pair) {
        let found = self.time_of_bounce(&self.sweep(pair, self.tracks(pair, 0.0).each_ref()));
        self.impacts.queue.extend(found.map(|time| Event { time, pair, changes: [0, 0] }));
    }

    pub(super) fn sweep_sensor_pair(&mut self, pair: Pair) {
        let event = self.next_event(&self.sweep(pair, self.tracks(pair, 0.0).each_ref()));
        self.impacts.queue.extend(event);
    }

    #[inline(always)]
    pub(super) fn sweep<'a>(&'a self, pair: Pair, tracks: [&'a Track; 2]) -> Sweep<'a> {
        Sweep {
            world: self,
            pair,
            parts: [&self.parts[pair[0]], &self.parts[pair[1]]],
            tracks,
            end: self.tuning.step,
            tolerance: TOUCH_TOLERANCE * self.tuning.slop_for(self.parts.give(pair)),
            creep: self.tuning.creep_speed,
        }
    }

    #[inline]
    fn time_of_bounce(&self, sweep: &Sweep) -> Option<f32> {
        sweep.first_overlap(0.0).filter(|&touch| touch > sweep.start() || !self.is_buried(sweep))
    }

    /// When a sensor is first touched by something that is not in it already.
    fn time_of_sensing(&self, sweep: &Sweep) -> Option<f32> {
        if self.sensors.overlap(sweep.pair) { None } else { sweep.first_overlap(0.0) }
    }

    /// When to stop a pair that would otherwise pass too far into each other.
    fn time_of_crossing(&self, sweep: &Sweep, is_struck: bool) -> Option<f32> {
        let (pair, time, give) = (sweep.pair, sweep.start(), self.parts.give(sweep.pair));
        let depth = match self.are_dynamic(pair) {
            true if sweep.speed() * (sweep.end - time) < FREE_DEPTH * give => return None,
            true => FREE_DEPTH * give,
            false if is_struck => give.at_most(STRUCK_DEPTH * self.tuning.slop),
            false => give,
        };
        let deep = sweep.first_overlap(depth).filter(|_| !self.is_buried(sweep))?;
        // Stopping where they first touch looks right. A pair that touches already would only be stopped over and over.
        Some(sweep.first_overlap(0.0).filter(|&touch| touch > time).map_or(deep, |touch| touch.at_most(deep)))
    }

    #[inline]
    fn can_bounce(&self, pair: Pair) -> bool {
        self.parts.bouncy > 0 && !self.is_in_heap(self.parts.bodies(pair)) && self.parts.restitution(pair) > 0.0
    }

    fn are_dynamic(&self, pair: Pair) -> bool {
        pair.iter().all(|&part| self.parts[part].is_dynamic())
    }

    fn is_buried(&self, sweep: &Sweep) -> bool {
        self.are_dynamic(sweep.pair) && sweep.meeting().gap() < -BURIED_DEPTH * self.parts.give(sweep.pair)
    }
}
