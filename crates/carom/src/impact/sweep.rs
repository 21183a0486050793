//! Finds what each path runs into.

use std::collections::BinaryHeap;
use std::mem::take;

use arrayvec::ArrayVec;
use carom_geometry::real::Real;

use super::BUDGET;
use super::queue::Event;
use super::toi::Sweep;
use crate::broad::{Among, Pair};
use crate::{Aabb, BodyType, Pose, World};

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

/// What sweeps add to.
struct Found {
    events: BinaryHeap<Event>,
    /// Pairs with a sensor.
    sensed: Vec<Pair>,
}

impl World {
    /// Tells the broad phase where a body goes from `time` onward.
    pub(super) fn redirect(&mut self, body: u32, time: f32) {
        let (now, start) = (self.path(body, time), self.bodies.center_pose(body));
        let end = now.at(self.tuning.step);
        let turned = self.bodies.mass[body][2] > 0.0;
        let pose = Pose { at: start.at + now.offset, rot: if turned { now.rot(start.rot) } else { start.rot } };
        for &part in self.parts.of(&self.bodies, body) {
            let reach = self.parts.extents[part as usize].reach(pose, end.offset - now.offset, end.angle - now.angle);
            self.broad.redirect(part, reach);
        }
    }

    /// Queues the first meeting, after `time`, of each part of these bodies with each of its neighbours.
    pub(super) fn sweep_bodies(&mut self, bodies: impl IntoIterator<Item = u32>, time: f32) {
        let mut found = Found { events: take(&mut self.impacts.queue), sensed: take(&mut self.sensors.pairs) };
        // Parts that are close together, such as the two of an impact, share one walk of the trees.
        let (mut cluster, mut around) = (ArrayVec::<(u32, Aabb), MAX_CLUSTER>::new(), Aabb::EMPTY);
        for &part in bodies.into_iter().flat_map(|body| self.parts.of(&self.bodies, body)) {
            let bounds = self.broad.reach[part as usize].swept();
            if cluster.is_full() || (!cluster.is_empty() && !around.overlaps(bounds)) {
                self.sweep_cluster(&cluster.take(), std::mem::replace(&mut around, Aabb::EMPTY), time, &mut found);
            }
            cluster.push((part, bounds));
            around = around.union(bounds);
        }
        if !cluster.is_empty() {
            self.sweep_cluster(&cluster, around, time, &mut found);
        }
        (self.impacts.queue, self.sensors.pairs) = (found.events, found.sensed);
    }

    fn sweep_cluster(&self, cluster: &[(u32, Aabb)], around: Aabb, time: f32, found: &mut Found) {
        let is_packed = |part: u32| {
            let tag = &self.parts.tags[part as usize];
            self.contacts.graph.degree(tag.body) >= PACKED && tag.dynamic
        };
        self.broad.query(self.cpu, around, Among::All, &mut |other| {
            let its_bounds = self.broad.reach[other as usize].swept();
            // Stopping at `other` itself takes each pair within the cluster once.
            for &(part, bounds) in cluster.iter().take_while(|entry| entry.0 != other) {
                let is_in_pack = || is_packed(part) && is_packed(other) && !self.can_bounce([part, other]);
                let is_wanted = bounds.overlaps(its_bounds) && !is_in_pack();
                if is_wanted && self.parts.may_collide([part, other], &self.joints) {
                    let pair = self.parts.ordered([part, other]);
                    found.events.extend(self.next_event(pair, time));
                    found.sensed.extend(self.parts.has_sensor(pair).then_some(pair));
                }
            }
        });
    }

    pub(super) fn next_event(&self, pair: Pair, time: f32) -> Option<Event> {
        let bodies = self.parts.bodies(pair);
        let changes = self.impacts.changes_of(bodies);
        // A body that has ridden with a kinematic one into a wall stays there: fixed geometry wins.
        let is_kinematic = |&body: &u32| self.bodies.body_type(body) == BodyType::Kinematic;
        if changes[0].max(changes[1]) > BUDGET && bodies.iter().any(is_kinematic) {
            return None;
        }
        let is_struck = changes != [0, 0];
        let can_bounce = self.can_bounce(pair);
        let time = if self.parts.has_sensor(pair) {
            self.time_of_sensing(pair, time)?
        } else if self.is_one_way(pair) && !self.contacts.has(pair)
            || can_bounce && (is_struck || !self.contacts.has(pair))
        {
            self.time_of_bounce(pair, time)?
        } else {
            self.time_of_crossing(pair, time, is_struck)?
        };
        Some(Event { time, pair, changes })
    }

    pub(super) fn sweep_bouncing_pair(&mut self, pair: Pair) {
        let found = self.time_of_bounce(pair, 0.0);
        self.impacts.queue.extend(found.map(|time| Event { time, pair, changes: [0, 0] }));
    }

    #[inline(always)]
    pub(super) fn sweep(&self, pair: Pair, time: f32) -> Sweep<'_> {
        Sweep {
            world: self,
            pair,
            shapes: [&self.parts[pair[0]].convex, &self.parts[pair[1]].convex],
            tracks: [self.track(pair[0], time), self.track(pair[1], time)],
            end: self.tuning.step,
            tolerance: TOUCH_TOLERANCE * self.tuning.slop_for(self.parts.give(pair)),
            creep: self.tuning.creep_speed,
        }
    }

    fn time_of_bounce(&self, pair: Pair, time: f32) -> Option<f32> {
        let sweep = self.sweep(pair, time);
        sweep.first_overlap(0.0).filter(|&touch| touch > time || !self.is_buried(&sweep))
    }

    /// When a sensor is first touched by something that is not in it already.
    fn time_of_sensing(&self, pair: Pair, time: f32) -> Option<f32> {
        if self.sensors.overlap(pair) { None } else { self.sweep(pair, time).first_overlap(0.0) }
    }

    /// When to stop a pair that would otherwise pass too far into each other.
    fn time_of_crossing(&self, pair: Pair, time: f32, is_struck: bool) -> Option<f32> {
        let (sweep, give) = (self.sweep(pair, time), self.parts.give(pair));
        let depth = match self.are_dynamic(pair) {
            true if sweep.speed(&sweep.tracks) * (sweep.end - time) < FREE_DEPTH * give => return None,
            true => FREE_DEPTH * give,
            false if is_struck => give.at_most(STRUCK_DEPTH * self.tuning.slop),
            false => give,
        };
        let deep = sweep.first_overlap(depth).filter(|_| !self.is_buried(&sweep))?;
        // Stopping where they first touch looks right. A pair that touches already would only be stopped over and over.
        Some(sweep.first_overlap(0.0).filter(|&touch| touch > time).map_or(deep, |touch| touch.at_most(deep)))
    }

    fn can_bounce(&self, pair: Pair) -> bool {
        self.parts.bouncy > 0 && !self.is_in_heap(self.parts.bodies(pair)) && self.parts.restitution(pair) > 0.0
    }

    fn are_dynamic(&self, pair: Pair) -> bool {
        pair.iter().all(|&part| self.parts[part].is_dynamic())
    }

    fn is_buried(&self, sweep: &Sweep) -> bool {
        self.are_dynamic(sweep.pair) && sweep.meeting(&sweep.tracks).gap() < -BURIED_DEPTH * self.parts.give(sweep.pair)
    }
}
