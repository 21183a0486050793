//! Takes one island through the sub-steps of a step.
//!
//! Each sub-step *pushes*: it solves with every error being corrected, and moves the bodies by the result. If those
//! corrections were worth anything it then *relaxes*, as the soft step does, so that they leave no speed behind and
//! count in no force.

use glam::DVec3;

use super::contact_rows::ContactRows;
use super::island::{Extent, Island};
use super::joint_rows::JointRows;
use super::system::{GaveUp, Row, System};
use crate::dynamics::soft::{Problem, Solved};
use crate::joints::{InverseMasses, Jacobian};
use crate::limits::MAX_SPIN;
use crate::model::tuning::Tuning;
use crate::model::{Bodies, MassData, Motion};

/// D of a rigid row, in masses of the whole island. Under all their weight it yields 4 µm a second.
pub(super) const RIGIDITY: f64 = 1e4;

/// The same, at most, in masses of the lightest body. Beyond it that mass would be lost to rounding.
const MAX_RIGIDITY: f64 = 1e13;

/// Factorisations that a sub-step takes in a mechanism. Every contact adds one, up to the second number.
const EASY_ITERATIONS: u64 = 1;
const HARD_ITERATIONS: u64 = 24;

/// Operations that an iteration spends on a pair of rows.
const ROW_COST: u64 = 8;

/// How often a sub-step is solved again because the bodies turn, or are loaded, otherwise than was assumed.
const REVISIONS: usize = 6;

/// In joint tolerances: an error of a bend that is worth solving again for.
const BEND_ERROR: f64 = 0.1;

/// The same where solving is dear, as it is once the interior-point method is needed.
const HARD_BEND_ERROR: f64 = 2.0;

/// In tolerances: the slowest correction that is then worth relaxing for.
const HARD_RELAX: f64 = 100.0;

/// The share of the way by which a body's smoothed velocity follows its velocity in a sub-step.
const SMOOTHING: f64 = 0.5;

/// A dynamic body of the island.
///
/// A light link under great tension is a stiff spring about its own centre, which no explicit step can follow. So it
/// gets as much *added* inertia as that *geometric stiffness* needs (Andrews, Teichmann and Kry, 2017). The added part
/// moves at a smoothed velocity, so it damps the link's flutter and leaves its swing alone.
#[derive(Clone, Copy, Default)]
pub(super) struct Member {
    /// Its mass, twice, and its inertia. A body that cannot turn has any, and no row turns it.
    mass: DVec3,
    added: DVec3,
    smoothed: DVec3,
    /// The mass and the inertia that its joints' loads call for.
    pub needed: DVec3,
    /// How far its joints' anchors curve away for each unit of squared velocity: a curvature, twice, and a lever.
    pub curving: DVec3,
    /// What it gains in one of the soft step's sub-steps from gravity, forces, and contacts that are not in the island.
    kick: DVec3,
    /// Its velocity before any constraint acts in this sub-step.
    coasting: DVec3,
    /// The velocity for which its joints' bends were found.
    pub assumed: DVec3,
    pub travel: DVec3,
}

/// What all of an island's rows are made with.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub bodies: &'a Bodies,
    /// With this island's own sub-steps.
    pub tuning: &'a Tuning,
    /// How many of the soft step's sub-steps each of those lasts, by which stored impulses are scaled.
    pub stride: f32,
    /// D of a rigid row.
    pub rigid: f64,
    /// The size of the largest body, by which angular rows are scaled.
    pub length: f32,
}

impl Frame<'_> {
    /// Gives a row its direction. A body that is not dynamic has a known speed, and goes into the offset.
    #[inline]
    pub fn aim(&self, row: &mut Row, pair @ [a, b]: [u32; 2], jacobian: Jacobian<f32>) {
        row.inverse_mass = jacobian.dot(jacobian.effect(InverseMasses::of(self.bodies, pair))).into();
        row.offset = 0.0;
        let [ax, ay, turn_a, bx, by, turn_b] = jacobian.to_words().map(f64::from);
        for (side, (body, mut direction)) in
            [(a, DVec3::new(ax, ay, turn_a)), (b, DVec3::new(bx, by, turn_b))].into_iter().enumerate()
        {
            let mass = self.bodies.mass[body];
            if mass.inverse_mass == 0.0 {
                row.offset += direction.dot(widen(self.bodies.start[body]));
                direction = DVec3::ZERO;
            } else {
                direction *= self.bodies.freedom(body).as_dvec2().extend((mass.inverse_inertia > 0.0).into());
            }
            row.jacobian[side] = direction;
        }
    }
}

pub(super) fn widen(Motion { x, y, angular, .. }: Motion) -> DVec3 {
    DVec3::new(x.into(), y.into(), angular.into())
}

pub(super) fn narrow(DVec3 { x, y, z }: DVec3) -> Motion {
    // Adding zero turns -0 into 0, as the soft step does.
    Motion { x: x as f32 + 0.0, y: y as f32 + 0.0, angular: z as f32 + 0.0, path: 0.0 }
}

/// What a body gained in each of the soft step's sub-steps from its contacts with other dynamic bodies.
fn pushed_from_outside(body: u32, Problem { bodies, contacts, tuning, .. }: &Problem, solved: &Solved) -> DVec3 {
    let impulse = |(edge, _)| {
        let (row, lane) = solved.row_of(contacts, edge);
        widen(solved.contacts[row].impulse_on(lane, usize::from(contacts.graph.get(edge).bodies[1] == body)))
    };
    let sum: DVec3 = contacts.graph.around(body).filter(|&(_, other)| bodies.is_dynamic(other)).map(impulse).sum();
    let MassData { inverse_mass, inverse_inertia, .. } = bodies.mass[body];
    sum * DVec3::new(inverse_mass.into(), inverse_mass.into(), inverse_inertia.into()) / f64::from(tuning.substeps)
}

/// The buffers for stepping an island.
#[derive(Clone, Default)]
pub(super) struct Stepper {
    members: Vec<Member>,
    system: System,
    joints: JointRows,
    contacts: ContactRows,
    /// The operations that the last push took.
    last_cost: i64,
}

impl Stepper {
    /// Steps an island within the operations that are `left`, and replaces the soft step's result. Returns the strain
    /// that its loads would put on the soft step, or `None` if it has left that result as it was.
    pub fn step(
        &mut self,
        island: &mut Island,
        problem: &mut Problem,
        solved: &mut Solved,
        left: &mut i64,
    ) -> Option<f32> {
        self.system.budget = *left;
        let outcome =
            self.plan(island, problem.tuning).and_then(|tuning| self.simulate(island, problem, solved, &tuning));
        *left = self.system.budget.max(0);
        let stride = outcome.ok().filter(|_| !self.joints.any_smashed(island, problem))?;
        for ((&body, member), &velocity) in island.bodies.iter().zip(&self.members).zip(&self.system.velocities) {
            (problem.bodies.velocity[body], problem.bodies.travel[body]) = (narrow(velocity), narrow(member.travel));
        }
        self.contacts.store(island, &self.system, stride, problem, solved);
        let joints = self.joints.store(island, &self.system, stride, problem);
        Some(island.contact_strain(problem, |_, by_load| by_load).max(joints))
    }

    /// Orders the matrix, and gives the island as many sub-steps as are likely to fit the budget, up to the usual number.
    /// Fewer are as stable, and only follow quick motion less closely.
    fn plan(&mut self, island: &Island, tuning: &Tuning) -> Result<Tuning, GaveUp> {
        let (system, contacts) = (&mut self.system, island.contacts.len() as u64);
        let iterations = (EASY_ITERATIONS + contacts).min(HARD_ITERATIONS);
        let pairs = island.joints.iter().map(|tie| tie.members).chain(island.contacts.iter().map(|tie| tie.members));
        let most = system.budget as u64 / iterations;
        let fits = system.matrix.analyse(island.bodies.len(), pairs, most);
        system.spend(if fits { 2 * system.matrix.factor_cost() } else { most })?;
        let points = island.contacts.iter().map(|tie| tie.item.point_count() as u64).sum::<u64>();
        let iteration = system.matrix.factor_cost() + ROW_COST * (2 * island.joints.len() as u64 + points);
        // Half the iterations may still do.
        match system.budget as u64 * 2 / (iterations * iteration) {
            halves @ 1.. if fits => Ok(tuning.with_substeps((halves / 2).clamp(1, tuning.substeps.into()) as u32)),
            _ => Err(GaveUp),
        }
    }

    /// Returns the stride of its sub-steps.
    fn simulate(
        &mut self,
        island: &Island,
        problem: &Problem,
        solved: &Solved,
        tuning: &Tuning,
    ) -> Result<f32, GaveUp> {
        let frame = self.start(island, problem, solved, tuning);
        let (stride, limits) = (f64::from(frame.stride), widen(Motion::new([tuning.max_speed; 2].into(), MAX_SPIN)));
        for done in 0..tuning.substeps {
            self.system.reserve = self.system.budget - self.system.budget / i64::from(tuning.substeps - done);
            self.system.spend((4 * island.joints.len() + self.system.rows.len()) as u64)?;
            for ((member, &body), &velocity) in self.members.iter_mut().zip(&island.bodies).zip(&self.system.velocities)
            {
                let (kept, freedom) =
                    (widen(frame.bodies.damping[body]), frame.bodies.freedom(body).as_dvec2().extend(1.0));
                member.coasting = freedom * (velocity * kept / (kept + stride * (1.0 - kept)) + stride * member.kick);
            }
            self.joints.follow(island, &self.members, &mut self.system, problem, frame, done as f32 * tuning.substep);
            self.contacts.follow(&mut self.system, frame);
            self.push(island, problem, frame)?;
            self.system.velocities.iter_mut().for_each(|velocity| *velocity = velocity.clamp(-limits, limits));
            self.members
                .iter_mut()
                .zip(&self.system.velocities)
                .for_each(|(member, &velocity)| member.travel += velocity * f64::from(tuning.substep));
            self.contacts.part(&self.system, tuning);
            self.relax()?;
            self.joints.add_loads(&mut self.system, frame)?;
            self.contacts.add_loads(&self.system);
            for (member, &velocity) in self.members.iter_mut().zip(&self.system.velocities) {
                member.smoothed += SMOOTHING * (velocity - member.smoothed);
            }
        }
        self.bounce(frame).map(|()| frame.stride)
    }

    fn start<'a>(&mut self, island: &Island, problem: &'a Problem, solved: &Solved, tuning: &'a Tuning) -> Frame<'a> {
        let (Self { members, system, .. }, bodies) = (&mut *self, &*problem.bodies);
        members.clear();
        members.extend(island.bodies.iter().map(|&body| {
            let [mass, inertia] = [bodies.mass[body].inverse_mass, bodies.mass[body].inverse_inertia]
                .map(|inverse| f64::from(inverse).recip());
            let mass = DVec3::new(mass, mass, if inertia.is_finite() { inertia } else { mass });
            let outside = if island.extent == Extent::Mechanism {
                pushed_from_outside(body, problem, solved)
            } else {
                DVec3::ZERO
            };
            Member {
                mass,
                kick: widen(bodies.kick[body]) + outside,
                smoothed: widen(bodies.start[body]),
                ..Member::default()
            }
        }));
        system.velocities.clear();
        system.velocities.extend(members.iter().map(|member| member.smoothed).chain([DVec3::ZERO]));
        system.free.clone_from(&system.velocities);
        system.masses.clear();
        system.masses.extend(members.iter().map(|member| member.mass).chain([DVec3::ONE]));
        (system.is_factored, system.is_hard, system.tolerance) = (false, false, tuning.creep_speed.into());
        system.rows.clear();
        system.cones.clear();

        let masses = || members.iter().map(|member| member.mass.x);
        let rigid = (RIGIDITY * masses().sum::<f64>()).min(MAX_RIGIDITY * masses().fold(f64::MAX, f64::min));
        let length = 2.0 * island.bodies.iter().map(|&body| bodies.radius(body)).fold(0.0, f32::max);
        let frame = Frame { bodies, tuning, stride: tuning.substep / problem.tuning.substep, rigid, length };
        self.joints.start(island, &mut self.system, problem, frame);
        self.contacts.start(island, &mut self.system, problem, frame);
        frame
    }

    /// Solves with errors being corrected, and again while that belies the velocities or the loads that were assumed.
    fn push(&mut self, island: &Island, problem: &Problem, frame: Frame) -> Result<(), GaveUp> {
        self.joints.find_needs(island, &self.system, &mut self.members, frame);
        for revision in 0..=REVISIONS {
            self.members
                .iter_mut()
                .zip(&self.system.velocities)
                .for_each(|(member, &velocity)| member.assumed = velocity);
            self.joints.bend(island, &self.members, &mut self.system, problem, frame);
            self.add_inertia(revision > 0);
            let before = self.system.budget;
            self.system.solve()?;
            self.last_cost = before - self.system.budget;
            self.joints.find_needs(island, &self.system, &mut self.members, frame);
            if !self.can_afford_another() || !self.is_belied(frame.tuning, self.system.is_hard) {
                break;
            }
            self.system.spend(4 * island.joints.len() as u64)?;
        }
        Ok(())
    }

    /// Gives each body the inertia that it needs. A revision only adds to it.
    fn add_inertia(&mut self, is_revision: bool) {
        for (index, member) in self.members.iter_mut().enumerate() {
            let added = (member.needed - member.mass).max(if is_revision { member.added } else { DVec3::ZERO });
            // Inertia that is new starts at rest, or it would bring energy with it.
            let is_grown = added.cmpgt(member.added) & member.added.cmpgt(DVec3::ZERO);
            member.smoothed = DVec3::select(is_grown, member.smoothed * member.added / added, member.smoothed);
            self.system.is_factored &= std::mem::replace(&mut member.added, added) == added;
            self.system.masses[index] = member.mass + added;
            self.system.free[index] = (member.mass * member.coasting + added * member.smoothed) / (member.mass + added);
        }
    }

    fn is_belied(&self, tuning: &Tuning, is_hard: bool) -> bool {
        let (substep, most) = (f64::from(tuning.substep), if is_hard { HARD_BEND_ERROR } else { BEND_ERROR });
        self.members.iter().zip(&self.system.velocities).any(|(member, &velocity)| {
            let bend = 0.5
                * substep
                * substep
                * member.curving.dot((velocity * velocity - member.assumed * member.assumed).abs());
            bend > most * f64::from(tuning.joint_tolerance)
                || member.needed.cmpgt(2.0 * (member.mass + member.added)).any()
        })
    }

    /// Whether there is room for a solve that could be done without.
    fn can_afford_another(&self) -> bool {
        self.system.budget - self.system.reserve > self.last_cost
    }

    /// Solves again with no error being corrected, if that is worth it and there is room.
    fn relax(&mut self) -> Result<(), GaveUp> {
        let fastest = self.system.rows.iter().map(|row| row.recovery.abs()).fold(0.0, f64::max);
        let is_due = fastest > self.system.tolerance * if self.system.is_hard { HARD_RELAX } else { 1.0 };
        if is_due && !self.can_afford_another() {
            self.contacts.drop_recovery(&mut self.system);
        }
        self.system.rows.iter_mut().for_each(|row| row.recovery = 0.0);
        if is_due && self.can_afford_another() { self.system.solve() } else { Ok(()) }
    }

    /// Gives back a share of the closing speed of each contact that bounces, with all that is rigid holding.
    fn bounce(&mut self, frame: Frame) -> Result<(), GaveUp> {
        if !self.contacts.any_bounces(frame.tuning) || !self.can_afford_another() {
            return Ok(());
        }
        let rows = self.system.rows.clone();
        self.system.free.clone_from(&self.system.velocities);
        self.joints.hold(&mut self.system);
        self.contacts.rebound(&mut self.system, frame.tuning);
        self.system.solve()?;
        self.contacts.add_loads(&self.system);
        // The next step is warm started from the last sub-step, not from this.
        self.system.rows = rows;
        Ok(())
    }
}
