//! Decides what counts as a meeting of two parts, and finds their next.

use carom_geometry::real::Real;

use super::path::Track;
use super::queue::Event;
use super::toi::Sweep;
use super::{BUDGET, Pass, STEP_WORK};
use crate::collision::TOUCH_TOLERANCE;
use crate::dynamics::route;
use crate::model::Pair;

/// In slops: how deep a struck body may sink into something immovable. The solver has no contact ready to stop it.
const STRUCK_DEPTH: f32 = 2.0;

/// In maximum penetrations: how deep two dynamic bodies that do not bounce may sink into each other, which is until the centre of the
/// thinner reaches the other. The solver mends anything less, far more cheaply.
const FREE_DEPTH: f32 = 2.0;

/// A ball that has taken this many impacts in a step cuts corners, so that the rest of its budget lasts.
const EXACT_BUDGET: u16 = BUDGET * 3 / 4;

/// So does every ball, once the step has only this much work left.
const EXACT_WORK: i64 = STEP_WORK / 2;

impl Pass<'_, '_> {
    pub(super) fn next_event(&self, sweep: &Sweep) -> Option<Event> {
        let pair = sweep.pair;
        let bodies = self.stores.parts.bodies(pair);
        let changes = self.impacts.changes_of(bodies);
        let is_struck = changes != [0, 0];
        let time = if self.stores.parts.has_sensor(pair) {
            self.time_of_sensing(sweep)?
        } else if self.stores.space().is_one_way(pair) && !self.stores.contacts.has(pair)
            || route::can_bounce(self.stores.bodies, self.stores.parts, pair)
                && (is_struck || !self.stores.contacts.has(pair))
        {
            self.time_of_bounce(sweep)?
        } else {
            self.time_of_crossing(sweep, is_struck)?
        };
        Some(Event { time, pair, changes })
    }

    #[inline]
    pub(super) fn first_bounce(&self, pair: Pair) -> Option<Event> {
        let time = self.time_of_bounce(&self.sweep(pair, self.tracks(pair, 0.0).each_ref()))?;
        Some(Event { time, pair, changes: [0, 0] })
    }

    pub(super) fn sweep_sensor_pair(&mut self, pair: Pair) {
        let event = self.next_event(&self.sweep(pair, self.tracks(pair, 0.0).each_ref()));
        self.impacts.queue.extend(event);
    }

    #[inline(always)]
    pub(super) fn sweep<'a>(&'a self, pair: Pair, tracks: [&'a Track; 2]) -> Sweep<'a> {
        Sweep {
            stores: self.stores,
            pair,
            parts: [&self.stores.parts[pair[0]], &self.stores.parts[pair[1]]],
            tracks,
            end: self.stores.tuning.step,
            tolerance: TOUCH_TOLERANCE * self.stores.tuning.slop_for(self.stores.parts.max_penetration(pair)),
            creep: self.stores.tuning.creep_speed,
        }
    }

    #[inline]
    fn time_of_bounce(&self, sweep: &Sweep) -> Option<f32> {
        sweep.first_overlap(0.0).filter(|&touch| touch > sweep.start() || !self.is_buried(sweep))
    }

    /// When a sensor is first touched by something that is not in it already.
    fn time_of_sensing(&self, sweep: &Sweep) -> Option<f32> {
        if self.overlaps.has(sweep.pair) { None } else { sweep.first_overlap(0.0) }
    }

    /// When to stop a pair that would otherwise pass too far into each other.
    fn time_of_crossing(&self, sweep: &Sweep, is_struck: bool) -> Option<f32> {
        let (pair, time, max_penetration) = (sweep.pair, sweep.start(), self.stores.parts.max_penetration(sweep.pair));
        let depth = match !route::is_walled(self.stores.bodies, self.stores.parts, pair) {
            true if sweep.speed() * (sweep.end - time) < FREE_DEPTH * max_penetration => return None,
            true => FREE_DEPTH * max_penetration,
            false if is_struck => max_penetration.at_most(STRUCK_DEPTH * self.stores.tuning.slop),
            false => max_penetration,
        };
        if is_struck
            && self.is_rolling_on(pair)
            && let Some(touch) = sweep.first_overlap(0.0).filter(|&touch| touch > time)
        {
            return Some(touch);
        }
        let deep = sweep.first_overlap(depth).filter(|_| !self.is_buried(sweep))?;
        // Stopping where they first touch looks right. A pair that touches already would only be stopped over and over.
        Some(sweep.first_overlap(0.0).filter(|&touch| touch > time).map_or(deep, |touch| touch.at_most(deep)))
    }

    /// Whether a pair is a ball and something immovable, with impacts to spare. Such a ball meets every facet of a curve,
    /// however shallow: it would lose more speed by cutting across several.
    fn is_rolling_on(&self, pair: Pair) -> bool {
        let (bodies, [a, b]) = (&*self.stores.bodies, self.stores.parts.bodies(pair));
        let is_ball = |body: u32| bodies.mass[body].core_radius == 0.0 && self.impacts.changes(body) < EXACT_BUDGET;
        self.impacts.work_left > EXACT_WORK
            && [(a, b), (b, a)].into_iter().any(|(ball, other)| is_ball(ball) && !bodies.is_dynamic(other))
    }

    fn is_buried(&self, sweep: &Sweep) -> bool {
        route::is_buried(self.stores.bodies, self.stores.parts, sweep.pair, || sweep.manifold().gap())
    }
}
