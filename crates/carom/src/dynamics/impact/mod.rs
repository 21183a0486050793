//! The impact pass: bounces and continuous collision detection (CCD), each event at its true time and pose.
//!
//! The solver leaves each body a path for the step. The pairs and the CCD candidates that [routing](super::route) picked
//! are swept along those paths. Their times of impact wait in a queue and are resolved earliest first. Each gives its
//! bodies new paths, which are swept again against every neighbour, resting ones included: that is how a blow passes
//! along a row of balls.
//!
//! Each body has a budget of impacts in a step, and the whole step has a budget of work. Past either, a body that meets
//! something is [halted](halt).

mod cluster;
mod halt;
mod joint;
mod path;
mod prefetch;
mod queue;
mod response;
mod rows;
mod ruling;
mod sweep;
mod toi;

use super::Stores;
use super::pre_solve::Hook;
use super::route::Sweeps;
use crate::base::executor::Workers;
use crate::base::growth::resize_gently;
use crate::base::throttle::Throttle;
use crate::model::events::Log;
use crate::model::overlaps::Overlaps;
use crate::model::{Motion, Pair, Waypoint};
use halt::Hold;
use path::Path;
use queue::Queue;
use response::Response;

/// Impacts that a body may take in one step: enough for a ball at 400 m/s in a box a metre wide, at 30 Hz, and for a
/// ball between a wall and one a hundred times as heavy.
const BUDGET: u16 = 40;

/// What an impact costs a heaped body of its budget. Those come from being crushed, and more of them would not help.
const HEAPED_COST: u16 = 14;

/// The work that the impacts of a step may take, in solves of one row: about 25 ns each. It is enough for the break of
/// a snooker rack, or for a ball to run round an arch of hundreds of facets.
const STEP_WORK: i64 = 16_000;

/// More for each awake part, so that a large world spends about as long on impacts, at worst, as on all else.
const PART_WORK: i64 = 32;

/// A body that has taken an impact in this step.
#[derive(Clone, Copy)]
struct Struck {
    body: u32,
    path: Path,
    /// How much of its budget is spent, which rises whenever its path changes. An event that was found on an earlier path is stale.
    changes: u16,
    hold: Hold,
    /// The number of its latest [`Waypoint`].
    waypoint: u32,
}

/// The buffers of the impact pass.
#[derive(Clone, Default)]
pub(crate) struct Impacts {
    /// Pairs that met and did not bounce.
    landed: Vec<Pair>,
    struck: Vec<Struck>,
    /// For each body, one more than its index in `struck`, or zero.
    places: Vec<u32>,
    queue: Queue,
    /// What is left of the step's work.
    work_left: i64,
    /// One for each thread.
    scratches: Vec<cluster::Found>,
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
    fn note_path(&mut self, body: u32, path: Path, cost: u16, waypoints: &mut Vec<Waypoint>) {
        let (hold, previous) = self.struck(body).map_or((Hold::Free, 0), |struck| (struck.hold, struck.waypoint));
        waypoints.push(Waypoint { time: path.time, offset: path.offset, angle: path.angle, previous });
        let spent = self.changes(body);
        let struck = Struck {
            body,
            path,
            changes: (spent + cost).min(BUDGET).max(spent + 1),
            hold,
            waypoint: waypoints.len() as u32,
        };
        match self.places[body as usize] {
            0 => {
                self.struck.push(struck);
                self.places[body as usize] = self.struck.len() as u32;
            }
            place => self.struck[place as usize - 1] = struck,
        }
    }
}

/// The impact pass at work.
struct Pass<'a, 'w> {
    impacts: &'a mut Impacts,
    stores: &'a mut Stores<'w>,
    overlaps: &'a Overlaps,
    log: &'a mut Log,
    /// The pairs with a sensor that may have met.
    sensed: &'a mut Vec<Pair>,
}

/// What the impact pass reads and writes of sensors and events.
pub(crate) struct Reporting<'a> {
    pub overlaps: &'a Overlaps,
    pub log: &'a mut Log,
    /// The pairs with a sensor that may meet. The pass adds those that new paths bring together.
    pub sensed: &'a mut Vec<Pair>,
}

impl Impacts {
    /// Changes the travel and velocity of every body that meets something within the step. Returns the pairs that met
    /// and did not bounce.
    pub fn resolve(
        &mut self,
        sweeps: Sweeps,
        stores: &mut Stores,
        reporting: Reporting,
        hook: Hook,
        workers: Workers,
    ) -> &[Pair] {
        resize_gently(&mut self.places, stores.bodies.records.len(), 0);
        self.landed.clear();
        self.work_left = STEP_WORK + PART_WORK * stores.broad.awake_len() as i64;
        stores.bodies.waypoints.clear();
        let Reporting { overlaps, log, sensed } = reporting;
        let mut pass = Pass { impacts: self, stores, overlaps, log, sensed };
        sweeps.strays.iter().rev().for_each(|stray| pass.redirect(stray.body, &pass.path(stray.body, 0.0)));
        (0..pass.sensed.len()).for_each(|index| pass.sweep_sensor_pair(pass.sensed[index]));
        pass.sweep_from_start(&sweeps, workers);
        pass.resolve_queue(hook);
        self.finish_paths(stores);
        &self.landed
    }

    fn finish_paths(&mut self, Stores { bodies, tuning, .. }: &mut Stores) {
        for Struck { body, path, waypoint, .. } in self.struck.drain(..) {
            let end = path.at(tuning.step);
            self.places[body as usize] = 0;
            bodies.travel[body] = Motion { path: -(waypoint as f32), ..Motion::new(end.offset, end.angle) };
            bodies.set_velocity(body, end.velocity, end.spin, tuning);
        }
    }
}
