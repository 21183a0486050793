//! An island's joints, as rows of its system: one for each spring, motor and stop.

use std::ops::Range;

use glam::DVec3;

use super::island::{Island, Tie};
use super::stepper::{Frame, Member, RIGIDITY, narrow};
use super::system::{Bound, GaveUp, Row, System};
use crate::Vec2;
use crate::dynamics::soft::Problem;
use crate::joints::kinds::Measure;
use crate::joints::{
    Decoupled, Drive, FreeImpulses, HeldImpulses, InverseMasses, Jacobian, JointState, Layout, Link, NO_LIMIT, Rows,
    SpringLaw, Start, UNBOUNDED,
};
use crate::model::Motion;
use crate::model::tuning::Tuning;

/// The share of a joint's error that a sub-step corrects. More would overshoot where the error is not linear.
const CORRECTION: f32 = 0.3;

/// A load of this many times a joint's rating is a blow that goes through it.
const SMASHED: f32 = 4.0;

/// The part of a drive that a row stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Spring,
    Motor,
    Lock,
    Lower,
    Upper,
}

/// Where a row of the system comes from.
#[derive(Clone, Copy)]
struct Source {
    /// Which of its joint's three rows it acts along.
    index: usize,
    part: Part,
    /// 1 for a length, and [`Frame::length`] for an angle.
    scale: f32,
}

/// A joint as it is in the present sub-step.
#[derive(Clone)]
struct Joint {
    span: Range<usize>,
    start: Start<f32>,
    layout: Layout<f32>,
    rows: Rows<f32>,
    /// The sum of its bodies' inverse masses.
    inverse_mass: f32,
    /// Whether it acts along a line that swings.
    swings: bool,
    /// The sums of the sub-steps' impulses on `b`, and about its anchor.
    load: Motion,
    /// The greatest error that its loads would make in the soft step, in tolerances.
    strain: f32,
}

/// The joints' rows, which come first in the system.
#[derive(Clone, Default)]
pub(super) struct JointRows {
    joints: Vec<Joint>,
    sources: Vec<Source>,
    /// Whether the joints close a loop, so that some may be redundant.
    has_loops: bool,
}

fn parts(drive: &Drive) -> impl Iterator<Item = Part> + use<> {
    let is_limited = drive.has_stops() && !drive.is_locked();
    let parts = [
        (Part::Spring, drive.has_spring()),
        (Part::Motor, drive.has_motor()),
        (Part::Lock, drive.is_locked()),
        (Part::Lower, is_limited && drive.range.lower > -NO_LIMIT),
        (Part::Upper, is_limited),
    ];
    parts.into_iter().filter_map(|(part, is_there)| is_there.then_some(part))
}

/// The two bodies' motions, from their members or else `known` from their velocity.
fn motions(
    tie: &Tie<JointState>,
    members: &[Member],
    frame: Frame,
    own: impl Fn(&Member) -> DVec3,
    known: f32,
) -> Jacobian<f32> {
    let [a, b] = [0, 1].map(|side| match members.get(tie.members[side] as usize) {
        Some(member) => narrow(own(member)),
        None => Motion::from(<[f32; 4]>::from(frame.bodies.start[tie.item.bodies[side]]).map(|speed| speed * known)),
    });
    Jacobian::of(a, b)
}

impl JointRows {
    /// Adds the rows, each with the impulse that it had in the last sub-step.
    pub fn start(&mut self, island: &Island, system: &mut System, problem: &Problem, frame: Frame) {
        self.joints.clear();
        self.sources.clear();
        let is_anchored = island.joints.iter().any(|tie| tie.members.contains(&(island.bodies.len() as u32)));
        self.has_loops = island.joints.len() + usize::from(!is_anchored) > island.bodies.len();
        for Tie { edge, members, item: joint } in &island.joints {
            let (link, start, first) = (problem.joints.link(joint), joint.start(frame.bodies), system.rows.len());
            let (rows, entry) = (joint.rows(link, &start.still()), system.matrix.entry(*members));
            let masses = InverseMasses::of(frame.bodies, joint.bodies);
            for (index, drive) in joint.drives(link).into_iter().enumerate() {
                for part in parts(drive) {
                    let scale = if rows[index].jacobian.is_length() { 1.0 } else { frame.length };
                    // A row that neither body can move along would only pile up impulse.
                    let can_move = rows[index].jacobian.dot(rows[index].jacobian.effect(masses)) > 0.0;
                    let [lower, upper] = if can_move { bounds(drive, part) } else { [0.0; 2] }
                        .map(|bound| f64::from(bound) * f64::from(frame.stride / scale));
                    let impulse =
                        f64::from(last_impulse(joint, index, part) * frame.stride / scale).max(lower).min(upper);
                    let bound = Bound::of(impulse, lower, upper);
                    self.sources.push(Source { index, part, scale });
                    system.rows.push(Row {
                        bodies: *members,
                        entry,
                        gain: frame.rigid,
                        lower,
                        upper,
                        impulse,
                        bound,
                        ..Row::default()
                    });
                }
            }
            let swings =
                joint.link != 0 && problem.joints.records[*edge as usize].settings.traits().measure == Measure::Length;
            let (span, layout) = (first..system.rows.len(), start.still());
            self.joints.push(Joint {
                span,
                start,
                layout,
                rows,
                inverse_mass: masses.linear.x + masses.linear.y,
                swings,
                load: Motion::ZERO,
                strain: 0.0,
            });
        }
    }

    /// Works out the rows where the bodies have got to, `elapsed` seconds into the step.
    pub fn follow(
        &mut self,
        island: &Island,
        members: &[Member],
        system: &mut System,
        problem: &Problem,
        frame: Frame,
        elapsed: f32,
    ) {
        system.is_factored &= self.joints.is_empty();
        for (joint, tie) in self.joints.iter_mut().zip(&island.joints) {
            let link = problem.joints.link(&tie.item);
            if elapsed > 0.0 {
                joint.layout = joint.start.moved(motions(tie, members, frame, |member| member.travel, elapsed));
                joint.rows = tie.item.rows(link, &joint.layout);
            }
            let (rows, sources) = (&mut system.rows[joint.span.clone()], &self.sources[joint.span.clone()]);
            for (row, &source) in rows.iter_mut().zip(sources) {
                frame.aim(row, tie.item.bodies, joint.rows[source.index].jacobian * source.scale);
                match source.part {
                    Part::Spring => set_spring(
                        row,
                        source,
                        joint.spring(&tie.item, link, source.index, problem, frame.tuning.substep),
                    ),
                    _ => set_speed(
                        row,
                        source,
                        tie.item.drives(link)[source.index],
                        joint.rows[source.index].position,
                        elapsed,
                        frame.tuning,
                    ),
                }
            }
            if link.most_held < UNBOUNDED {
                share_disc(rows, sources, (link.most_held * frame.stride).into(), &system.velocities, frame);
            }
        }
        // All errors are slowed alike, so that joints that cannot all hold settle where their errors balance.
        let rows = &mut system.rows[..self.sources.len()];
        let fastest = rows.iter().map(|row| row.recovery.abs()).fold(0.0, f64::max);
        let share = (f64::from(frame.tuning.push_speed) / fastest).min(1.0);
        rows.iter_mut().for_each(|row| row.recovery *= share);
    }

    /// Allows for how each row bends at the velocities that are assumed.
    pub fn bend(&self, island: &Island, members: &[Member], system: &mut System, problem: &Problem, frame: Frame) {
        let Tuning { substep, substep_rate, .. } = *frame.tuning;
        // Past a radian in a sub-step, an arc is no guide.
        let most = DVec3::new(f64::MAX, f64::MAX, substep_rate.into());
        for (joint, tie) in self.joints.iter().zip(&island.joints) {
            let velocity = motions(tie, members, frame, |member| member.assumed.clamp(-most, most), 1.0);
            let known = motions(tie, members, frame, |_| DVec3::ZERO, 1.0);
            let next = tie
                .item
                .rows(problem.joints.link(&tie.item), &joint.start.moved(joint.layout.travel + velocity * substep));
            for (row, &Source { index, scale, .. }) in
                system.rows[joint.span.clone()].iter_mut().zip(&self.sources[joint.span.clone()])
            {
                let own = &joint.rows[index];
                row.offset =
                    (scale * (own.jacobian.dot(known) + own.bend(next[index].position, velocity, substep_rate))).into();
            }
        }
    }

    /// Finds the inertia that each body's joints call for: h·Σ|λ|·|r| about its centre, and 2h·Σ|λ|/length across.
    pub fn find_needs(&self, island: &Island, system: &System, members: &mut [Member], frame: Frame) {
        members.iter_mut().for_each(|member| (member.needed, member.curving) = (DVec3::ZERO, DVec3::ZERO));
        for (joint, tie) in self.joints.iter().zip(&island.joints) {
            let (Layout { levers, apart, .. }, force) = (joint.layout, self.impulse(joint, system).b.length());
            let curvature = if joint.swings { 2.0 / apart.length().max(frame.tuning.slop) } else { 0.0 };
            let arms = [if joint.swings { levers[0] } else { levers[0] + apart }, levers[1]];
            for (member, arm) in tie.members.into_iter().zip(arms) {
                if let Some(member) = members.get_mut(member as usize) {
                    let curving = DVec3::new(curvature.into(), curvature.into(), arm.length().into());
                    member.needed += f64::from(frame.tuning.substep * force) * curving;
                    member.curving = member.curving.max(curving);
                }
            }
        }
    }

    /// Jᵀλ, over all of a joint's rows.
    fn impulse(&self, joint: &Joint, system: &System) -> Jacobian<f32> {
        joint.span.clone().fold(Jacobian::turning(0.0, 0.0), |sum, row| {
            let Source { index, scale, .. } = self.sources[row];
            sum + joint.rows[index].jacobian * (system.rows[row].impulse as f32 * scale)
        })
    }

    /// Adds the sub-step's impulses to the joints' loads.
    pub fn add_loads(&mut self, system: &mut System, Frame { tuning, stride, .. }: Frame) -> Result<(), GaveUp> {
        if self.has_loops {
            system.remove_self_stress(|row| self.sources.get(row).is_some_and(|source| source.part == Part::Lock))?;
        }
        for joint in &mut self.joints {
            for (row, &Source { index, part, scale }) in
                system.rows[joint.span.clone()].iter().zip(&self.sources[joint.span.clone()])
            {
                let (jacobian, inverse_mass) = (joint.rows[index].jacobian, row.inverse_mass as f32 / (scale * scale));
                let (mut impulse, tolerance) = (row.impulse as f32 * scale, jacobian.tolerance(tuning));
                if !matches!(part, Part::Spring | Part::Motor) && inverse_mass > 0.0 {
                    let compliance = tuning.joint.compression(1.0 / stride, inverse_mass);
                    // A misfit that cannot be mended bears on the joint as on a soft one, alike in every direction.
                    let own = if jacobian.is_length() { joint.inverse_mass } else { inverse_mass };
                    impulse -= (row.error - row.error.clamp(-tolerance, tolerance)) / compliance * (inverse_mass / own);
                    joint.strain = joint.strain.max(impulse.abs() * compliance / tolerance);
                }
                let on_b = jacobian * impulse;
                joint.load = Motion::new(
                    joint.load.linear() + Vec2::from(on_b.b),
                    joint.load.angular + on_b.torque(joint.layout.levers[1]),
                );
            }
        }
        Ok(())
    }

    /// Whether a joint has passed on far more than it can bear. Held rigid, it would stop a blow dead and only then break.
    pub fn any_smashed(&self, island: &Island, problem: &Problem) -> bool {
        self.joints.iter().zip(&island.joints).any(|(Joint { load, .. }, tie)| {
            let settings = &problem.joints.records[tie.edge as usize].settings;
            [(load.linear().length(), settings.break_force), (load.angular.abs(), settings.break_torque)]
                .into_iter()
                .any(|(impulse, most)| most.is_some_and(|most| impulse > SMASHED * most * problem.tuning.step))
        })
    }

    /// Leaves only what is rigid, for an instant in which springs and motors have no time to act.
    pub fn hold(&self, system: &mut System) {
        for (row, source) in system.rows.iter_mut().zip(&self.sources) {
            if matches!(source.part, Part::Spring | Part::Motor) {
                (row.lower, row.upper, row.bound) = (0.0, 0.0, Bound::Lower);
            }
        }
    }

    /// Keeps the impulses and the loads. Returns the greatest strain.
    pub fn store(&self, island: &Island, system: &System, stride: f32, problem: &mut Problem) -> f32 {
        for (joint, tie) in self.joints.iter().zip(&island.joints) {
            let mut held =
                HeldImpulses { load_x: joint.load.x + 0.0, load_y: joint.load.y + 0.0, ..HeldImpulses::default() };
            let can_twist = tie.item.link != 0 || !tie.item.drive.is_idle();
            let mut free = FreeImpulses {
                twist: if can_twist { joint.load.angular + 0.0 } else { 0.0 },
                ..FreeImpulses::default()
            };
            for row in joint.span.clone() {
                let Source { index, part, scale } = self.sources[row];
                *match (index, part) {
                    (0, _) => &mut held.first,
                    (1, _) => &mut held.second,
                    (_, Part::Spring) => &mut free.spring,
                    (_, Part::Motor) => &mut free.motor,
                    _ => &mut free.stops,
                } += system.rows[row].impulse as f32 * scale / stride;
            }
            let stored = problem.joints.graph.get_mut(tie.edge);
            (stored.held, stored.free) = (held, free);
        }
        self.joints.iter().map(|joint| joint.strain).fold(0.0, f32::max)
    }
}

impl Joint {
    /// The law of the spring on one row, which meets the mass that it has while the locked rows hold.
    fn spring(&self, joint: &JointState, link: &Link, index: usize, problem: &Problem, substep: f32) -> SpringLaw<f32> {
        let (drives, masses) = (joint.drives(link), InverseMasses::of(problem.bodies, joint.bodies));
        let along =
            Decoupled::new(self.rows.map(|row| row.jacobian), [drives[0].is_locked(), drives[1].is_locked()], masses)
                .rows[index];
        let degree = joint.bodies.map(|body| problem.joints.graph.degrees().of(body)).into_iter().max().unwrap_or(0);
        drives[index].spring_law(self.rows[index].position, along.dot(along.effect(masses)), degree as f32, substep)
    }
}

fn bounds(drive: &Drive, part: Part) -> [f32; 2] {
    let effort = drive.effort;
    match part {
        Part::Spring => [-effort.spring, effort.spring],
        Part::Motor => [-effort.motor, effort.motor],
        Part::Lock => [-effort.stops, effort.stops],
        Part::Lower => [0.0, effort.stops],
        Part::Upper => [-effort.stops, 0.0],
    }
}

fn last_impulse(joint: &JointState, index: usize, part: Part) -> f32 {
    match (index, part) {
        (0, _) => joint.held.first,
        (1, _) => joint.held.second,
        (_, Part::Spring) => joint.free.spring,
        (_, Part::Motor) => joint.free.motor,
        _ => joint.free.stops,
    }
}

fn set_spring(row: &mut Row, Source { scale, .. }: Source, SpringLaw { impulse, damper }: SpringLaw<f32>) {
    (row.bias, row.gain) = ((impulse / scale).into(), (damper / (scale * scale)).into());
}

/// Gives a rigid row its target, and the speed at which it corrects its error.
fn set_speed(
    row: &mut Row,
    Source { part, scale, .. }: Source,
    drive: &Drive,
    position: f32,
    elapsed: f32,
    tuning: &Tuning,
) {
    let [still, correcting] = [0.0, CORRECTION * tuning.substep_rate].map(|bias_rate| {
        let band = drive.band(position, elapsed, bias_rate, tuning.substep_rate);
        scale
            * match part {
                Part::Motor => drive.motor_speed(&band),
                Part::Upper => band.greatest,
                _ => band.least,
            }
    });
    (row.target, row.recovery) = (still.into(), (correcting - still).into());
    row.error = if row.bound == Bound::Neither { drive.overrun(position, elapsed) } else { 0.0 };
}

/// Bounds the two held rows by a disc, which the system cannot do. Each gets the share of it that lies along the row
/// when the impulse points the way that they now want, and at least enough to change that way.
fn share_disc(rows: &mut [Row], sources: &[Source], most: f64, velocities: &[DVec3], frame: Frame) {
    /// Of the radius of the disc.
    const LEAST_SHARE: f64 = 0.02;
    let held = sources.iter().take_while(|source| source.index < 2).count();
    let [first, second] = &mut rows[..held] else { return };
    let wanted = [&*first, &*second].map(|row| match row.gain < frame.rigid {
        true => row.bias - row.gain * row.excess(velocities),
        false => row.impulse - row.excess(velocities) * frame.rigid / RIGIDITY,
    });
    let length = (wanted[0] * wanted[0] + wanted[1] * wanted[1]).sqrt();
    for (row, wanted) in [first, second].into_iter().zip(wanted) {
        row.upper = if length > most { most * (wanted.abs() / length).max(LEAST_SHARE) } else { most };
        row.lower = -row.upper;
    }
}
