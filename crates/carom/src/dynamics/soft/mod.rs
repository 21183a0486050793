//! The soft step (Catto, "Solver2D", 2024): sub-steps of soft constraints, each relaxed afterwards.
//!
//! A sub-step accelerates the bodies, *pushes* every constraint's error away through a stiff spring, moves the bodies,
//! and then *relaxes*: it solves again with no spring, so that correcting an error never leaves speed behind.
//!
//! Every sub-step is warm started with the impulses of the one before. Applying those again would take a pass over all the
//! constraints, but their sum on each body is known already: it is what the last sub-step did to its velocity. So only
//! the first sub-step visits the constraints for that. A joint turns with its bodies, so its impulse would now have a
//! slightly different effect: its next push makes up the difference.

mod access;
mod contact;
mod drive;
mod ends;
mod link;
mod pin;
mod plan;
pub(crate) mod preload;
mod runaway;
mod surface;
mod workers;

use bytemuck::Zeroable;
use carom_geometry::real::Real;

pub(crate) use contact::{ContactRow, PointResult};

use super::integrate::accelerate;
use crate::base::executor::Workers;
use crate::base::growth::resize_gently;
use crate::base::simd::{BUNDLE, Block, Cpu, Lanes, Window, ones};
use crate::base::throttle::Throttle;
use crate::joints::{Joints, Link};
use crate::model::graph::Degrees;
use crate::model::parts::Parts;
use crate::model::tuning::Tuning;
use crate::model::{Bodies, Contact, Contacts, Rulings};
use access::{Access, Blocks, Tables};
use link::LinkRow;
use pin::PinRow;
use plan::{Plan, Share};

/// Fewer constraints than this are solved on one thread: waking another costs more than it saves.
const MIN_FOR_THREADS: usize = 4000;

/// Constraints: from so many up their rows take over 5 MB, and it pays to fetch them ahead.
const OUT_OF_CACHE: usize = 40_000;

/// The solver's buffers.
#[derive(Clone, Default)]
pub(crate) struct Solver {
    /// The awake contacts as the solver left them, colour after colour.
    contacts: Vec<ContactRow>,
    pins: Vec<PinRow>,
    /// A second row for each bundle of joints, in a world that has links.
    links: Vec<LinkRow>,
    throttle: Throttle,
}

/// What every kernel reads.
struct Context<'a> {
    cpu: Cpu,
    tuning: &'a Tuning,
    tables: Tables<'a>,
    links: &'a [Link],
    /// How many joints each body has.
    degrees: Degrees<'a>,
    /// Whether the rows may have left the cache between two passes.
    is_large: bool,
    /// See [`preload::rate`].
    preload_rate: f32,
    /// Whether any part has restitution.
    bouncy: bool,
    /// The parts, if any has a conveyor or rolling resistance.
    special_parts: Option<&'a Parts>,
    rulings: &'a Rulings,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    /// Bodies, in the first sub-step: gravity, forces and damping.
    Start,
    /// Bodies, in later sub-steps: the same, and the last sub-step's impulses.
    Accelerate,
    /// Bodies: a sub-step's motion.
    Move,
    /// Constraints: fill the rows. Contacts and pins are also warm started.
    Prepare,
    /// Links: work out the rows where the bodies now are.
    Follow,
    /// Links: apply the last step's impulses.
    WarmStart,
    Push,
    Relax,
    /// Contacts: restitution within heaps.
    Bounce,
    /// Constraints: keep the impulses for the next step.
    Store,
}

/// One pass over one colour.
#[derive(Clone, Copy)]
struct Stage {
    pass: Pass,
    colour: usize,
    /// Seconds of the step that the bodies have moved through.
    elapsed: f32,
}

/// A bundle of constraints of one kind, in the layout that the solver works on.
trait Kernel: Zeroable + Copy + Send {
    /// What is stored of each between steps.
    type Item: Zeroable + Copy + Send;

    fn run<L: Lanes>(
        &mut self,
        stage: Stage,
        window: Window<L>,
        items: &mut [Self::Item; BUNDLE],
        bodies: Access,
        context: &Context,
    );
}

/// What the solver borrows.
pub(crate) struct Problem<'a> {
    pub bodies: &'a mut Bodies,
    pub parts: &'a Parts,
    pub contacts: &'a mut Contacts,
    pub joints: &'a mut Joints,
    pub tuning: &'a Tuning,
    pub cpu: Cpu,
}

/// What the solver found for the contacts. Each body's travel and velocity are in its tables.
pub(crate) struct Solved<'a> {
    /// A row for each bundle of awake contacts, colour after colour.
    pub contacts: &'a mut [ContactRow],
    pins: &'a [PinRow],
    links: &'a [LinkRow],
    /// Whether there was any constraint. If not, the bodies' tables are untouched.
    pub has_constraints: bool,
}

impl Solved<'_> {
    /// The row and the lane of an awake contact.
    pub fn row_of(&self, contacts: &Contacts, edge: u32) -> (usize, usize) {
        let (colour, index) = contacts.graph.place(edge);
        (
            contacts.graph.awake()[..colour].iter().map(|list| list.bundles.len()).sum::<usize>() + index / BUNDLE,
            index % BUNDLE,
        )
    }

    /// See [`ContactRow::overrule`].
    pub fn overrule(&mut self, problem: &mut Problem, edge: u32, points: [PointResult; 2], friction: [f32; 2]) {
        let ((row, lane), (colour, index)) = (self.row_of(problem.contacts, edge), problem.contacts.graph.place(edge));
        let bundle = &mut problem.contacts.graph.awake_mut()[colour].bundles[index / BUNDLE];
        self.contacts[row].overrule(lane, bundle, points, friction, colour, problem.tuning);
    }

    /// The edges of the joints that ended the step past their tolerance.
    pub fn strained_joints<'a>(&'a self, joints: &'a Joints) -> impl Iterator<Item = u32> + 'a {
        let bundles = joints.graph.awake().iter().flat_map(|list| list.edges.chunks(BUNDLE));
        bundles.zip(self.pins).enumerate().flat_map(|(index, (edges, pins))| {
            let strained = pins.strained | self.links.get(index).map_or(0, |links| links.strained);
            ones(strained).filter_map(|lane| edges.get(lane).copied())
        })
    }

    /// Each bundle of awake contacts, with its colour and its row.
    pub fn bundles<'a>(
        &'a self,
        contacts: &'a Contacts,
    ) -> impl Iterator<Item = (usize, &'a [Contact; BUNDLE], &'a ContactRow)> {
        let lists = contacts.graph.awake().iter().enumerate();
        let bundles = lists.flat_map(|(colour, list)| list.bundles.iter().map(move |bundle| (colour, bundle)));
        bundles.zip(&*self.contacts).map(|((colour, bundle), row)| (colour, bundle, row))
    }
}

impl Solver {
    /// Finds every awake body's travel and final velocity, and the impulses of the contacts and joints.
    pub fn solve(&mut self, problem: &mut Problem, workers: Workers) -> Solved<'_> {
        let count = problem.contacts.graph.awake_len() + problem.joints.graph.awake_len();
        if count > 0 {
            let mut throttle = std::mem::take(&mut self.throttle);

            throttle
                .run(workers, count, MIN_FOR_THREADS, |workers| self.solve_on(problem, workers, count > OUT_OF_CACHE));
            self.throttle = throttle;
            problem.stop_runaways();
        }
        Solved { contacts: &mut self.contacts, pins: &self.pins, links: &self.links, has_constraints: count > 0 }
    }

    fn solve_on(&mut self, problem: &mut Problem, workers: Workers, is_large: bool) {
        let Problem { bodies, parts, contacts, joints, tuning, cpu } = problem;
        let ((tables, blocks), (lists, degrees)) = (Tables::of(bodies), joints.graph.awake_and_degrees());
        let preload_rate = preload::rate(contacts.graph.awake_len());
        let threads = workers.count();
        let mut plan = Plan::default();
        plan.add_bodies(blocks, threads);
        let bundles = lists.iter().map(|list| list.bundles.len()).sum();
        resize_gently(&mut self.links, if joints.links.is_empty() { 0 } else { bundles }, LinkRow::zeroed());
        let mut links = &mut self.links[..];
        plan.add_colours(lists, &mut self.pins, threads, |batch| {
            let links = links.split_off_mut(..batch.len()).unwrap_or_default();
            Share::Joints(batch, links)
        });
        plan.add_colours(contacts.graph.awake_mut(), &mut self.contacts, threads, Share::Contacts);
        let (bouncy, special_parts, rulings) =
            (parts.bouncy > 0, (parts.special > 0).then_some(*parts), &contacts.rulings);
        let context = Context {
            cpu: *cpu,
            tuning,
            tables,
            links: &joints.links,
            degrees,
            is_large,
            preload_rate,
            bouncy,
            special_parts,
            rulings,
        };
        workers::run(&mut plan, &context, workers);
    }
}

/// Calls `run` with each pass of a step in order, and the time that the bodies have moved through.
fn each_pass(context: &Context, mut run: impl FnMut(Pass, f32)) {
    let Tuning { substeps, substep, step, .. } = *context.tuning;
    run(Pass::Start, 0.0);
    run(Pass::Prepare, 0.0);
    for done in 0..substeps {
        let elapsed = done as f32 * substep;
        if done > 0 {
            run(Pass::Accelerate, elapsed);
        }
        run(Pass::Push, elapsed);
        run(Pass::Move, elapsed);
        run(Pass::Relax, elapsed + substep);
    }
    if context.bouncy {
        run(Pass::Bounce, step);
    }
    run(Pass::Store, step);
}

/// One of the bodies' passes, over one block.
#[inline(always)]
fn integrate(pass: Pass, blocks: Blocks, limits: Block, context: &Context) {
    let (Blocks { kick, damping, velocity, travel, unconstrained, stride }, substep) = (blocks, context.tuning.substep);
    if pass == Pass::Move {
        // Held to the limits, so that even constraints that overflow leave every pose finite.
        *stride = velocity.zip(limits, |speed, limit| speed.at_most(limit).at_least(-limit) * substep);
        *travel = travel.zip(*stride, |travel, stride| travel + stride);
        return;
    }
    if pass == Pass::Start && !context.links.is_empty() {
        *stride = velocity.zip(limits, |speed, _| speed * substep);
    }
    let free = accelerate(*velocity, *damping, *kick, limits);
    let before = std::mem::replace(unconstrained, free);
    let impulses = velocity.zip(if pass == Pass::Start { *velocity } else { before }, |after, before| after - before);
    *velocity = free.zip(impulses, |speed, gain| speed + gain);
}
