//! What becomes of a body that meets something when no more impacts can be spent on it.
//!
//! It stops for the rest of the step, and keeps its velocity for the solver to deal with in the next. Stopping is safe
//! only against what stops too, so a body that a kinematic one meets is carried along by it instead, as is whatever
//! that body meets in turn. One that is carried into something immovable has no room left: it stays there, the
//! kinematic body passes into it, and the game is told.

use super::path::Path;
use super::{BUDGET, Pass};
use crate::dynamics::route;
use crate::model::Pair;
use crate::{BodyType, Rot, Vec2};

/// From this restitution up, bodies run out of impacts because they are fast and crowded, not because they collapse.
const NEARLY_ELASTIC: f32 = 0.9;

/// How a body moves for the rest of the step. It only ever goes down this list, so halting comes to an end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hold {
    Free,
    /// Side by side with this other dynamic body, at their common speed. Two that are locked together in flight would
    /// otherwise hang in the air.
    Paired(u32),
    Stopped,
    /// As a part of this kinematic body.
    Carried(u32),
    Wedged,
}

impl Pass<'_, '_> {
    /// Halts the bodies of a pair that meets at `time`.
    pub(super) fn halt(&mut self, pair: Pair, time: f32) {
        let bodies @ [a, b] = self.stores.parts.bodies(pair);
        bodies.iter().for_each(|&body| self.stores.wake_sleeper(body));
        let changed = [(a, b), (b, a)].map(|(body, other)| Some(body).zip(self.next_hold(body, other)));
        let paths = changed.map(|change| change.map(|(body, hold)| (body, hold, self.held_path(body, hold, time))));
        for (body, hold, path) in paths.into_iter().flatten() {
            // The solver ends a collapse or a crush, but would only take energy from an elastic crowd.
            if self.coefficients(pair).restitution < NEARLY_ELASTIC || matches!(hold, Hold::Carried(_) | Hold::Wedged) {
                route::mark_heaped(self.stores.bodies, body);
            }
            self.set_path(body, path, BUDGET);
            self.impacts.struck[self.impacts.places[body as usize] as usize - 1].hold = hold;
        }
        self.sweep_bodies(changed.into_iter().flatten().map(|(body, _)| body), time);
        for (body, other) in [(a, b), (b, a)] {
            if self.hold(body) == Hold::Wedged && self.stores.bodies.body_type(other) == BodyType::Kinematic {
                self.log.note_crush(self.stores.bodies, body, other);
            }
        }
    }

    fn hold(&self, body: u32) -> Hold {
        match self.stores.bodies.body_type(body) {
            BodyType::Kinematic if self.stores.bodies.is_awake(body) => Hold::Carried(body),
            BodyType::Dynamic => self.impacts.struck(body).map_or(Hold::Free, |struck| struck.hold),
            _ => Hold::Stopped,
        }
    }

    /// The hold that `body` changes to on meeting `other`, if it changes.
    fn next_hold(&self, body: u32, other: u32) -> Option<Hold> {
        match (self.hold(body), self.hold(other)) {
            _ if !self.stores.bodies.is_dynamic(body) => None,
            (Hold::Free | Hold::Paired(_) | Hold::Stopped, carried @ Hold::Carried(_)) => Some(carried),
            (Hold::Free, Hold::Free) if self.impacts.work_left >= 0 => Some(Hold::Paired(other)),
            (Hold::Free | Hold::Paired(_), _) => Some(Hold::Stopped),
            (Hold::Carried(carrier), _) if other != carrier && !self.stores.bodies.is_dynamic(other) => {
                Some(Hold::Wedged)
            }
            _ => None,
        }
    }

    fn held_path(&self, body: u32, hold: Hold, time: f32) -> Path {
        let stopped = Path { drift: Vec2::ZERO, turning: 0.0, acceleration: Vec2::ZERO, ..self.path(body, time) };
        if let Hold::Paired(other) = hold {
            let [own, its] =
                [body, other].map(|body| (self.path(body, time).drift, self.stores.bodies.mass[body].inverse_mass));
            return Path { drift: (own.0 * its.1 + its.0 * own.1) / (own.1 + its.1), ..stopped };
        }
        let (Hold::Carried(carrier), left) = (hold, self.stores.tuning.step - time) else { return stopped };
        let (bodies, carrier_path) = (&*self.stores.bodies, self.path(carrier, time));
        let lever =
            (bodies.center_pose(body).at - bodies.center_pose(carrier).at) + (stopped.offset - carrier_path.offset);
        // Along the chord of its arc, so that it ends the step where it is on the carrier now.
        let swung =
            if left > 0.0 { (Rot::new(carrier_path.turning * left) * lever - lever) / left } else { Vec2::ZERO };
        let turning = if bodies.mass[body].inverse_inertia > 0.0 { carrier_path.turning } else { 0.0 };
        Path { drift: carrier_path.drift + swung, turning, ..stopped }
    }
}
