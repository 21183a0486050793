//! The direct solver, for islands whose load the soft step cannot hold: a chain with a great weight on it, a truss, a
//! heavy box on a light one, a tall tower.
//!
//! The soft step runs first, on everything, and marks the constraints that it left *strained*: past their tolerance.
//! Their islands are then stepped again from the start, with all their joints and contacts solved together as one
//! sparse [system](system), and that result replaces the soft one. An island goes on being solved directly for as long
//! as its loads would strain the soft step.
//!
//! The work in a step has a budget, counted in operations so that it is the same on every machine. The most strained
//! islands go first. Of one that is too dear, a second round solves the [mechanisms](Extent::Mechanism) alone, and
//! whatever is left keeps the soft step's result.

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
use island::{CutShort, Extent, Finder, Island};
use stepper::Stepper;

/// Operations that a step may spend by default on whole islands, and then on mechanisms: about 3 ms in all.
const BUDGETS: [f32; 2] = [190_000.0, 60_000.0];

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

/// An island that is turned down is left alone for a step for each of this many contacts that it has. A bare chain is
/// not, since it may snap taut in any step.
const CONTACTS_FOR_EACH_WAIT: f32 = 16.0;

/// Steps for which an island that is too large is left alone. It is likely to stay so, whichever part a flood has reached.
pub(crate) const LONGEST_WAIT: f32 = 83.0;

/// The contacts of a large world are looked through for towers and joints once in this many steps, and in as many parts.
const TOWER_STEPS: u64 = 8;

/// Bundles of contacts: in a world with no more than this, all are looked through in every step.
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

/// A body whose island may be worth solving.
#[derive(Clone, Copy)]
struct Seed {
    body: u32,
    /// Its island's strain, if that was solved directly in the last step.
    remembered: Option<f32>,
}

/// The buffers of the direct solver.
#[derive(Clone, Default)]
pub(crate) struct Direct {
    finder: Finder,
    /// The first `count` are this step's.
    islands: Vec<Island>,
    count: usize,
    seeds: Vec<Seed>,
    stepper: Stepper,
}

impl Direct {
    /// Lists the islands that are being solved directly, with their impulses, before the soft step overwrites those.
    pub fn resume(&mut self, problem: &mut Problem) {
        self.finder.restart();
        self.count = 0;
        self.seeds.clear();
        problem.bodies.for_each_strained(|body, strain| self.seeds.push(Seed { body, remembered: Some(strain) }));
        self.consider_seeds(0, Extent::Whole, problem, None);
    }

    /// Solves those islands again, and any that the soft step has left strained. `step` is the step's number.
    pub fn solve(&mut self, problem: &mut Problem, solved: &mut Solved, step: u64) {
        let resumed = self.seeds.len();
        self.add_seeds(problem, solved, step);
        self.consider_seeds(resumed, Extent::Whole, problem, Some(solved));
        self.solve_islands(Extent::Whole, problem, solved);

        self.seeds.retain(|seed| problem.is_jointed(seed.body) && !self.finder.is_settled(seed.body));
        self.finder.restart();
        self.count = 0;
        self.consider_seeds(0, Extent::Mechanism, problem, Some(solved));
        self.solve_islands(Extent::Mechanism, problem, solved);
    }

    fn solve_islands(&mut self, extent: Extent, problem: &mut Problem, solved: &mut Solved) {
        let (islands, budget) = (&mut self.islands[..self.count], extent.budget(problem));
        sort::by(islands, |a, b| b.urgency.total_cmp(&a.urgency));
        let mut left = budget as i64;
        for island in islands {
            let is_due = budget - (left as f32) < budget * island.urgency / URGENT;
            let strain = is_due.then(|| self.stepper.step(island, problem, solved, &mut left)).flatten();
            if strain.is_some() {
                self.finder.settle(&island.bodies);
            }
            let remembered = MEMORY * island.urgency.min(REMEMBERED) * island.threshold;
            let strain = match strain.map(|strain| strain.max(remembered)) {
                Some(strain) if strain < RELEASE * island.threshold => 0.0,
                Some(strain) => strain.min(MAX_STRAIN),
                // It tries again, since its whole island may be left alone for long.
                None if extent == Extent::Mechanism => (MEMORY * island.urgency * island.threshold).min(MAX_STRAIN),
                None if island.urgency < URGENT || is_due && !island.joints.is_empty() => -PASSED_OVER,
                None => 0.0,
            };
            problem.bodies.set_strain(&island.bodies, strain);
        }
    }

    /// Lists a dynamic body of each strained constraint that may belong to an island worth solving.
    fn add_seeds(&mut self, problem: &Problem, solved: &Solved, step: u64) {
        let Problem { bodies, contacts, joints, .. } = problem;
        let is_ready = |&body: &u32| bodies.is_dynamic(body) && bodies.rest[body].strain >= 0.0;
        let mut add = |body: Option<u32>| self.seeds.extend(body.map(|body| Seed { body, remembered: None }));
        for edge in solved.strained_joints(joints).take(SEARCH) {
            add(joints.graph.get(edge).bodies.into_iter().find(is_ready));
        }
        let (degrees, is_small) = (contacts.graph.degrees(), solved.contacts.len() <= FEW_BUNDLES);
        for ((_, bundle, row), turn) in solved.bundles(contacts).zip(step..) {
            let (outcome, is_turn) = (row.outcome, is_small || turn % TOWER_STEPS == 0);
            for lane in ones(outcome.strained & if is_turn { u32::MAX } else { outcome.uneven }) {
                let [a, b] = bundle[lane % BUNDLE].bodies;
                let may_be_tower = degrees.of(a).max(degrees.of(b)) <= TOWER_DEGREE;
                let is_jointed = problem.is_jointed(a) || problem.is_jointed(b);
                add(Some(b).filter(|_| outcome.uneven >> lane & 1 == 1 || is_jointed || may_be_tower).filter(is_ready));
            }
        }
    }

    /// Considers the seeds from the `first` on: all that are remembered, and as many others as there is time to search.
    fn consider_seeds(&mut self, first: usize, extent: Extent, problem: &mut Problem, solved: Option<&Solved>) {
        let searched = self.finder.effort();
        for index in first..self.seeds.len() {
            let seed = self.seeds[index];
            let is_in_time = seed.remembered.is_some() || self.finder.effort() < searched + SEARCH;
            if is_in_time && !self.finder.has_reached(seed.body) {
                self.consider(seed, extent, problem, solved);
            }
        }
    }

    /// Finds the island of `seed`, and keeps it if it is strained enough. If not, its bodies are left alone for a while.
    fn consider(&mut self, seed: Seed, extent: Extent, problem: &mut Problem, solved: Option<&Solved>) {
        self.islands.resize_with(self.islands.len().max(self.count + 1), Island::default);
        let (island, most) =
            (&mut self.islands[self.count], COSTS.map(|cost| (extent.budget(problem) / cost) as usize));
        let wait = match self.finder.flood(seed.body, extent, problem, most, island) {
            Err(CutShort::TooLarge) => LONGEST_WAIT,
            Err(CutShort::Waiting(steps)) => steps,
            Ok(()) => {
                let (strain, share) = match seed.remembered {
                    Some(strain) => (
                        island.bodies.iter().map(|&body| problem.bodies.rest[body].strain).fold(strain, f32::max),
                        RELEASE,
                    ),
                    None => (solved.map_or(0.0, |solved| island.measured_strain(problem, solved)), 1.0),
                };
                island.threshold = island.threshold(problem);
                island.urgency = strain / island.threshold;
                // What a mechanism of even masses touches moves it too much to be taken as known.
                if island.urgency >= share && (extent == Extent::Whole || island.is_uneven(problem.bodies)) {
                    return self.count += 1;
                }
                (island.contacts.len() as f32 / CONTACTS_FOR_EACH_WAIT).min(LONGEST_WAIT)
            }
        };
        // A mechanism keeps the wait of its whole island, so that all of that is ready again at once.
        if extent == Extent::Whole {
            problem.bodies.set_strain(self.finder.last(), -wait.floor());
        }
    }
}

impl Extent {
    fn budget(self, problem: &Problem) -> f32 {
        BUDGETS[self as usize] * problem.tuning.solver_budget
    }
}

impl Problem<'_> {
    fn is_jointed(&self, body: u32) -> bool {
        self.joints.graph.len() > 0 && self.joints.graph.degrees().of(body) > 0
    }
}
