//! Finds what each path runs into.

use carom_geometry::real::Real;

use super::BUDGET;
use super::queue::Event;
use super::toi::Sweep;
use crate::broad::{Among, Pair};
use crate::{BodyType, Pose, World};

/// In slops: how near to touching an impact is placed. For a ball it turns the rebound by under a hundredth of a degree.
const TOLERANCE: f32 = 0.02;

/// In slops: how deep a struck body may sink into something immovable. The solver has no contact ready to stop it.
const STRUCK_DEPTH: f32 = 2.0;

/// In gives: how deep two dynamic bodies that do not bounce may sink into each other, which is until the centre of the
/// thinner reaches the other. The solver mends anything less, far more cheaply.
const FREE_DEPTH: f32 = 2.0;

/// In gives: two dynamic bodies that overlap by more were put there, and are left to the solver.
const BURIED_DEPTH: f32 = 3.0;

/// Two dynamic bodies that each have this many contacts are inside a pack, where the solver holds them and nobody
/// could see one slip past the other. Sweeping them would start an avalanche of impacts.
const PACKED: u32 = 3;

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

    /// Queues the first meeting, after `time`, of each part of `body` with each of its neighbours, but for the
    /// bodies that have just been `swept` themselves.
    pub(super) fn sweep_body(&mut self, body: u32, time: f32, swept: impl Fn(u32) -> bool) {
        let (mut queue, mut sensed) =
            (std::mem::take(&mut self.impacts.queue), std::mem::take(&mut self.sensors.pairs));
        let is_packed = |body| self.bodies.is_dynamic(body) && self.contacts.graph.degree(body) >= PACKED;
        let in_pack = is_packed(body);
        for &part in self.parts.of(&self.bodies, body) {
            let bounds = self.broad.reach[part as usize].swept();
            self.broad.query(self.cpu, bounds, Among::All, &mut |other| {
                let its_body = self.parts.tags[other as usize].body;
                let is_left_out = its_body == body || swept(its_body) || (in_pack && is_packed(its_body));
                if !is_left_out
                    && self.broad.reach[other as usize].swept().overlaps(bounds)
                    && self.parts.may_collide([part, other], &self.joints)
                {
                    let pair = self.parts.ordered([part, other]);
                    queue.extend(self.next_event(pair, time));
                    sensed.extend(self.parts.has_sensor(pair).then_some(pair));
                }
            });
        }
        (self.impacts.queue, self.sensors.pairs) = (queue, sensed);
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
        let can_bounce = self.parts.restitution(pair) > 0.0 && !self.is_in_heap(bodies);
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
            tolerance: TOLERANCE * self.tuning.slop_for(self.parts.give(pair)),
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

    fn are_dynamic(&self, pair: Pair) -> bool {
        pair.iter().all(|&part| self.parts[part].is_dynamic())
    }

    fn is_buried(&self, sweep: &Sweep) -> bool {
        self.are_dynamic(sweep.pair) && sweep.meeting(&sweep.tracks).gap() < -BURIED_DEPTH * self.parts.give(sweep.pair)
    }
}
