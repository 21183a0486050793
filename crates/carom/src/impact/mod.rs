//! The impact pass: bounces, and whatever else would pass through something, each at its true time and pose.
//!
//! The solver leaves each body a path for the step. Two kinds of pair are swept along those paths: the pairs that the
//! narrow phase expects to bounce, and all pairs of a *suspect*, a body that went far from its forecast or is being
//! pressed into something immovable. Meetings wait in a queue and are resolved earliest first. Each gives its bodies
//! new paths, which are swept again against every neighbour, resting ones included: that is how a blow passes along a
//! row of balls.
//!
//! Each body has a budget of impacts in a step. When it is spent, the body stops where it is, and keeps its velocity.
//! Unless its impacts are nearly elastic, it is then left to the solver in the next step.

mod cluster;
mod joint;
mod path;
mod queue;
mod response;
mod rows;
mod sweep;
mod toi;

use crate::World;
use crate::body::motion;
use crate::broad::Pair;
use crate::room::resize_gently;
use crate::threads::Throttle;
use path::Path;
use queue::Queue;
use response::Response;
pub(crate) use sweep::TOUCH_TOLERANCE;

/// Impacts that a body may take in one step: enough for a ball at 400 m/s in a box a metre wide, at 30 Hz, and for a
/// ball between a wall and one a hundred times as heavy.
const BUDGET: u16 = 32;

/// What an impact costs a heaped body of its budget. Those come from being crushed, and more of them would not help.
const HEAPED_COST: u16 = 11;

/// A body that has taken an impact in this step.
#[derive(Clone, Copy)]
struct Struck {
    body: u32,
    path: Path,
    /// How much of its budget is spent, which rises whenever its path changes. An event that was found on an earlier path is stale.
    changes: u16,
}

/// The buffers of the impact pass.
#[derive(Clone, Default)]
pub(crate) struct Impacts {
    /// Pairs that are expected to bounce.
    pub pairs: Vec<Pair>,
    pub suspects: Vec<u32>,
    /// Bodies that left their reach, each with how far it is from its forecast.
    pub strays: Vec<(u32, f32)>,
    /// Pairs that met and did not bounce.
    pub landed: Vec<Pair>,
    struck: Vec<Struck>,
    /// For each body, one more than its index in `struck`, or zero.
    places: Vec<u32>,
    queue: Queue,
    /// One for each thread.
    trays: Vec<cluster::Found>,
    throttle: Throttle,
    simultaneous: queue::Simultaneous,
    response: Response,
}

impl Impacts {
    #[inline]
    fn struck(&self, body: u32) -> Option<&Struck> {
        self.struck.get((self.places[body as usize] as usize).wrapping_sub(1))
    }

    #[inline]
    fn changes(&self, body: u32) -> u16 {
        self.struck(body).map_or(0, |struck| struck.changes)
    }

    #[inline]
    fn changes_of(&self, [a, b]: [u32; 2]) -> [u16; 2] {
        [self.changes(a), self.changes(b)]
    }

    #[inline]
    fn note_path(&mut self, body: u32, path: Path, cost: u16) {
        let spent = self.changes(body);
        let struck = Struck { body, path, changes: (spent + cost).min(BUDGET).max(spent + 1) };
        match self.places[body as usize] {
            0 => {
                self.struck.push(struck);
                self.places[body as usize] = self.struck.len() as u32;
            }
            place => self.struck[place as usize - 1] = struck,
        }
    }
}

impl World {
    /// Changes the travel and velocity of every body that meets something within the step.
    pub(crate) fn resolve_impacts(&mut self) {
        resize_gently(&mut self.impacts.places, self.bodies.records.len(), 0);
        self.follow_strays();
        for index in 0..self.sensors.pairs.len() {
            self.sweep_sensor_pair(self.sensors.pairs[index]);
        }
        self.impacts.suspects.sort_unstable();
        self.impacts.suspects.dedup();
        self.sweep_from_start();
        self.impacts.suspects.clear();
        self.impacts.pairs.clear();
        self.resolve_queue();
        self.finish_paths();
    }

    /// Puts each stray's true path in the broad phase, and suspects it if it went far enough to miss something.
    fn follow_strays(&mut self) {
        while let Some((body, error)) = self.impacts.strays.pop() {
            self.redirect(body, &self.path(body, 0.0));
            let may_bounce = self.parts.bouncy > 0 && !self.bodies.is_heaped(body);
            if self.bodies.is_dynamic(body) && (may_bounce || error > self.bodies.give(body)) {
                self.impacts.suspects.push(body);
            }
        }
    }

    fn finish_paths(&mut self) {
        for Struck { body, path, .. } in self.impacts.struck.drain(..) {
            let end = path.at(self.tuning.step);
            self.impacts.places[body as usize] = 0;
            self.bodies.travel[body] = motion(end.offset, end.angle);
            self.bodies.set_velocity(body, end.velocity, end.spin, &self.tuning);
        }
    }
}
