//! The soft step (Catto, "Solver2D", 2024): sub-steps of soft constraints, each relaxed afterwards.
//!
//! A sub-step accelerates the bodies, *pushes* every constraint's error away through a stiff spring, moves the bodies,
//! and then *relaxes*: it solves again with no spring, so that correcting an error never leaves speed behind.
//!
//! Every sub-step is warm started with the impulses of the one before. Applying those again would take a pass over all the
//! constraints, but their sum on each body is known already: it is what the last sub-step did to its velocity. So only
//! the first sub-step visits the constraints for that. A joint turns with its bodies, so its impulse would now have a
//! slightly different effect: its next push makes up the difference.

mod contact;
mod drive;
mod ends;
mod hinge;
mod link;
mod plan;
mod runaway;
mod surface;
mod workers;

use bytemuck::Zeroable;
use carom_geometry::real::Real;

pub(crate) use contact::ContactRow;

use super::integrate::{accelerate, speed_limits};
use crate::base::growth::resize_gently;
use crate::base::simd::{BUNDLE, Cpu, Lanes, Quads, Table, Window};
use crate::base::threads::Throttle;
use crate::joints::{Joints, Link};
use crate::model::parts::Parts;
use crate::model::tuning::Tuning;
use crate::model::{Bodies, Contact, Contacts, Motion, Rulings, Transform};
use hinge::HingeRow;
use link::LinkRow;
use plan::{Plan, Share, share_size};

/// Fewer constraints than this are solved on one thread: waking another costs more than it saves.
const MIN_FOR_THREADS: usize = 4000;

/// Constraints: from so many up their rows take over 5 MB, and it pays to fetch them ahead.
const OUT_OF_CACHE: usize = 40_000;

/// The solver's buffers.
#[derive(Clone, Default)]
pub(crate) struct Solver {
    /// The awake contacts as the solver left them, colour after colour.
    contacts: Vec<ContactRow>,
    hinges: Vec<HingeRow>,
    /// A second row for each bundle of joints, in a world that has links.
    links: Vec<LinkRow>,
    throttle: Throttle,
}

/// What every kernel reads and writes.
pub(crate) struct Context<'a> {
    cpu: Cpu,
    tuning: &'a Tuning,
    pose: &'a Quads<Transform>,
    links: &'a [Link],
    mass: Table<'a>,
    start: Table<'a>,
    kick: &'a Quads<Motion>,
    damping: &'a Quads<Motion>,
    velocity: Table<'a>,
    travel: Table<'a>,
    /// The velocity in this sub-step before any constraint acted.
    unconstrained: Table<'a>,
    /// How far each body moved in this sub-step.
    stride: Table<'a>,
    /// Whether the rows may have left the cache between two passes.
    is_large: bool,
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
    /// Constraints: fill the rows, and warm start them.
    Prepare,
    Push,
    Relax,
    /// Constraints: restitution within heaps.
    Bounce,
    /// Constraints: keep the impulses for the next step.
    Store,
}

/// A bundle of constraints of one kind, in the layout that the solver works on.
trait Row: Zeroable + Copy + Send {
    /// What is stored of each between steps.
    type Item: Zeroable + Copy + Send;

    fn run<L: Lanes>(
        &mut self,
        pass: Pass,
        window: Window<L>,
        items: &mut [Self::Item; BUNDLE],
        colour: usize,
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
    pub contacts: &'a [ContactRow],
    /// Whether there was any constraint. If not, the bodies' tables are untouched.
    pub has_constraints: bool,
}

impl Solved<'_> {
    /// Each bundle of awake contacts, with its colour and its row.
    pub fn bundles<'a>(
        &'a self,
        contacts: &'a Contacts,
    ) -> impl Iterator<Item = (usize, &'a [Contact; BUNDLE], &'a ContactRow)> {
        let lists = contacts.graph.awake().iter().enumerate();
        let bundles = lists.flat_map(|(colour, list)| list.bundles.iter().map(move |bundle| (colour, bundle)));
        bundles.zip(self.contacts).map(|((colour, bundle), row)| (colour, bundle, row))
    }
}

impl Solver {
    /// Finds every awake body's travel and final velocity, and the impulses of the contacts and joints.
    pub fn solve(&mut self, mut problem: Problem, threads: usize) -> Solved<'_> {
        let count = problem.contacts.graph.awake_len() + problem.joints.graph.awake_len();
        if count > 0 {
            let mut throttle = std::mem::take(&mut self.throttle);
            let threads = if count < MIN_FOR_THREADS { 1 } else { threads };
            throttle.run(threads, count, |threads| self.solve_on(&mut problem, threads, count > OUT_OF_CACHE));
            self.throttle = throttle;
            problem.stop_runaways();
        }
        Solved { contacts: &self.contacts, has_constraints: count > 0 }
    }

    fn solve_on(&mut self, problem: &mut Problem, threads: usize, is_large: bool) {
        let Problem { bodies, parts, contacts, joints, tuning, cpu } = problem;
        let mut plan = Plan::default();
        plan.add_group(bodies.blocks.chunks(share_size(bodies.blocks.len(), threads)).map(Share::Bodies));
        let bundles = joints.graph.awake().iter().map(|list| list.bundles.len()).sum();
        resize_gently(&mut self.links, if joints.links.is_empty() { 0 } else { bundles }, LinkRow::zeroed());
        let mut links = &mut self.links[..];
        plan.add_colours(joints.graph.awake_mut(), &mut self.hinges, threads, |batch| {
            let links = links.split_off_mut(..batch.rows.len()).unwrap_or_default();
            Share::Joints(batch, links)
        });
        plan.add_colours(contacts.graph.awake_mut(), &mut self.contacts, threads, Share::Contacts);
        let context = Context {
            cpu: *cpu,
            is_large,
            tuning,
            pose: &bodies.pose,
            links: &joints.links,
            mass: bodies.mass.table(),
            start: bodies.start.table(),
            kick: &bodies.kick,
            damping: &bodies.damping,
            velocity: bodies.velocity.table(),
            travel: bodies.travel.table(),
            // These two have served their turn, and are filled again before they are next read.
            unconstrained: bodies.predicted.table(),
            stride: bodies.change.table(),
            bouncy: parts.bouncy > 0,
            special_parts: (parts.special > 0).then_some(parts),
            rulings: &contacts.rulings,
        };
        workers::run(&mut plan, &context, threads);
    }
}

/// Calls `stage` with each group and pass of a step, in order.
fn each_stage(groups: usize, context: &Context, mut stage: impl FnMut(usize, Pass)) {
    let mut run = |pass| match pass {
        Pass::Start | Pass::Accelerate | Pass::Move => stage(0, pass),
        _ => (1..groups).for_each(|group| stage(group, pass)),
    };
    run(Pass::Start);
    run(Pass::Prepare);
    for substep in 0..context.tuning.substeps {
        if substep > 0 {
            run(Pass::Accelerate);
        }
        run(Pass::Push);
        run(Pass::Move);
        run(Pass::Relax);
    }
    if context.bouncy {
        run(Pass::Bounce);
    }
    run(Pass::Store);
}

impl Context<'_> {
    #[inline(always)]
    fn integrate(&self, pass: Pass, blocks: &[u32]) {
        let (limits, substep) = (speed_limits(self.tuning), self.tuning.substep);
        for &block in blocks {
            let velocity = self.velocity.block(block).get();
            if pass == Pass::Move {
                // Held to the limits, so that even constraints that overflow leave every pose finite.
                let stride = velocity.zip(limits, |speed, limit| speed.at_most(limit).at_least(-limit) * substep);
                self.stride.block(block).set(stride);
                self.travel.block(block).update(|travel| travel.zip(stride, |travel, stride| travel + stride));
                continue;
            }
            let free =
                accelerate(velocity, self.damping.blocks[block as usize], self.kick.blocks[block as usize], limits);
            let before = self.unconstrained.block(block).replace(free);
            let impulses =
                velocity.zip(if pass == Pass::Start { velocity } else { before }, |after, before| after - before);
            self.velocity.block(block).set(free.zip(impulses, |speed, gain| speed + gain));
        }
    }
}
