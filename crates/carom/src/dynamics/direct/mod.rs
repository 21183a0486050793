//! The direct solver, for islands whose load the soft step cannot hold: a chain with a great weight on it, a truss, a
//! heavy box on a light one, a tall tower.
//!
//! The soft step runs first, on everything, and marks the constraints that it left *strained*: past their tolerance.
//! Their islands are then stepped again from the start, with all their joints and contacts solved together as one
//! sparse [system](system), and that result replaces the soft one. An island goes on being solved directly for as long
//! as its loads would strain the soft step.
//!
//! The work in a step has a budget, counted in operations so that it is the same on every machine. The most strained
//! islands go first, and whatever does not fit keeps the soft step's result.

mod cholesky;
mod contact_rows;
mod interior;
mod island;
mod joint_rows;
mod stepper;
mod system;

use super::soft::{Problem, Solved};
use crate::base::simd::{BUNDLE, ones};
use crate::base::sort;
use crate::model::Bodies;
use island::{Finder, Island};
use stepper::Stepper;

/// Operations that a step may take by default: about 3 ms on a desktop core.
const BUDGET: f32 = 250_000.0;

/// Operations that a step takes at the least for each joint, and for each contact, of a large island.
const COSTS: [f32; 2] = [100.0, 500.0];

/// The urgency from which an island may have the whole budget. A less urgent one is solved only while as much less has
/// been spent, so that a crowd of slightly strained islands does not slow every step.
const URGENT: f32 = 50.0;

/// An island that is solved directly goes on being so until its urgency is below this.
const RELEASE: f32 = 0.5;

/// The urgency of an island with a new joint. It is solved directly once, before it can sag, to learn its loads.
const UNTRIED: f32 = 1.01 * RELEASE;

/// The share of its strain that an island keeps from one step to the next, so that it does not flit between solvers.
const MEMORY: f32 = 0.9;

/// The most urgency that is remembered: it fades to [`RELEASE`] in a fifth of a second.
const REMEMBERED: f32 = 2.0;

/// In tolerances: more strain than this is not told apart.
const MAX_STRAIN: f32 = 1e6;

/// Steps for which an island that the budget had no room for is left alone, unless it is urgent.
const PASSED_OVER: f32 = 16.0;

/// Bodies that are searched in one step for islands that are newly strained.
const SEARCH: usize = 1000;

/// An island that is turned down is left alone for a step for each of this many bodies that it has.
const BODIES_FOR_EACH_WAIT: f32 = 12.0;

/// The contacts of a world are looked through for towers once in this many steps, and in as many parts.
const TOWER_STEPS: u64 = 8;

/// Bundles of contacts: in a world with joints and no more than this, all are looked through in every step.
const FEW_BUNDLES: usize = 64;

/// A body of a tower has a contact below and one above, and perhaps one beside it.
const TOWER_DEGREE: u32 = 3;

impl Bodies {
    /// Has the island of a new rigid joint solved directly in the next step.
    pub fn try_directly(&mut self, pair: [u32; 2]) {
        for body in pair {
            if self.is_dynamic(body) {
                self.set_strain(&[body], self.rest[body].strain.max(UNTRIED));
            }
        }
    }
}

/// The buffers of the direct solver.
#[derive(Clone, Default)]
pub(crate) struct Direct {
    finder: Finder,
    /// The first `count` are this step's.
    islands: Vec<Island>,
    count: usize,
    seeds: Vec<u32>,
    stepper: Stepper,
}

impl Direct {
    /// Lists the islands that are being solved directly, with their impulses, before the soft step overwrites those.
    pub fn resume(&mut self, problem: &mut Problem) {
        self.finder.restart();
        self.count = 0;
        self.seeds.clear();
        problem.bodies.list_strained(&mut self.seeds);
        for index in 0..self.seeds.len() {
            self.consider(self.seeds[index], problem, RELEASE, |island, problem| {
                island.bodies.iter().map(|&body| problem.bodies.rest[body].strain).fold(0.0, f32::max)
            });
        }
    }

    /// Solves those islands again, and any that the soft step has left strained. `step` is the step's number.
    pub fn solve(&mut self, problem: &mut Problem, solved: &mut Solved, step: u64) {
        self.list_seeds(problem, solved, step);
        let searched = self.finder.effort();
        for index in 0..self.seeds.len() {
            if self.finder.effort() < searched + SEARCH {
                self.consider(self.seeds[index], problem, 1.0, |island, problem| {
                    island.measured_strain(problem, solved)
                });
            }
        }
        let (islands, budget) = (&mut self.islands[..self.count], BUDGET * problem.tuning.solver_budget);
        sort::by(islands, |a, b| b.urgency.total_cmp(&a.urgency));
        let mut left = budget as i64;
        for island in islands {
            let is_due = budget - (left as f32) < budget * island.urgency / URGENT;
            let strain = is_due.then(|| self.stepper.step(island, problem, solved, &mut left)).flatten();
            let remembered = MEMORY * island.urgency.min(REMEMBERED) * island.threshold;
            let strain = match strain.map(|strain| strain.max(remembered)) {
                Some(strain) if strain < RELEASE * island.threshold => 0.0,
                Some(strain) => strain.min(MAX_STRAIN),
                None if island.urgency < URGENT => -PASSED_OVER,
                None => 0.0,
            };
            problem.bodies.set_strain(&island.bodies, strain);
        }
    }

    /// Lists a dynamic body of each strained constraint that may belong to an island worth solving.
    fn list_seeds(&mut self, Problem { bodies, contacts, joints, .. }: &Problem, solved: &Solved, step: u64) {
        let is_ready = |&body: &u32| bodies.is_dynamic(body) && bodies.rest[body].strain >= 0.0;
        self.seeds.clear();
        let strained = solved.strained_joints(joints).take(SEARCH);
        self.seeds.extend(strained.filter_map(|edge| joints.graph.get(edge).bodies.into_iter().find(is_ready)));
        let (degrees, has_joints) = (joints.graph.degrees(), joints.graph.awake_len() > 0);
        let is_small = has_joints && solved.contacts.len() <= FEW_BUNDLES;
        for ((_, bundle, row), turn) in solved.bundles(contacts).zip(step..) {
            let (outcome, is_turn) = (row.outcome, turn % TOWER_STEPS == 0);
            for lane in ones(outcome.strained & if is_small || is_turn { u32::MAX } else { outcome.uneven }) {
                let [a, b] = bundle[lane % BUNDLE].bodies;
                let is_special = outcome.uneven >> lane & 1 == 1 || has_joints && degrees.of(a) + degrees.of(b) > 0;
                let may_be_tower =
                    || is_turn && contacts.graph.degrees().of(a).max(contacts.graph.degree(b)) <= TOWER_DEGREE;
                self.seeds.extend(Some(b).filter(|_| is_special || may_be_tower()).filter(is_ready));
            }
        }
    }

    /// Finds the island of `seed`, and keeps it if its `strain` is at least `share` of its threshold.
    fn consider(&mut self, seed: u32, problem: &mut Problem, share: f32, strain: impl Fn(&Island, &Problem) -> f32) {
        if self.finder.has_reached(seed) {
            return;
        }
        self.islands.resize_with(self.islands.len().max(self.count + 1), Island::default);
        let (island, budget) = (&mut self.islands[self.count], BUDGET * problem.tuning.solver_budget);
        let fits = self.finder.flood(seed, problem, COSTS.map(|cost| (budget / cost) as usize), island).is_some();
        island.threshold = if fits { island.threshold(problem) } else { 1.0 };
        island.urgency = if fits { strain(island, problem) / island.threshold } else { 0.0 };
        if island.urgency >= share {
            self.count += 1;
        } else {
            // What is too large is likely to stay so, whichever part of it the flood has reached.
            let size = if fits { self.finder.last().len() } else { SEARCH };
            problem.bodies.set_strain(self.finder.last(), -(size as f32 / BODIES_FOR_EACH_WAIT).floor());
        }
    }
}
