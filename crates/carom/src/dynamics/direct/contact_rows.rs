//! An island's contacts, as rows of its system: the two edges of a friction cone for each point.
//!
//! As in the soft step, normals and moment arms are held still, so an island with no joints keeps its factored matrix
//! for as long as its active set stands.

use std::ops::Range;

use super::island::{Island, Tie};
use super::stepper::Frame;
use super::system::{Bound, Row, System};
use crate::dynamics::soft::{PointResult, Problem, Solved};
use crate::joints::{Jacobian, UNBOUNDED};
use crate::model::Contact;
use crate::model::tuning::Tuning;

/// In joint tolerances: a gap or an overlap that is left as it is, so that a resting contact stays in the active set.
const LEVEL: f64 = 0.1;

/// 1/s: how fast an overlap is worked off, about as in the soft step.
const RECOVERY_RATE: f64 = 10.0;

/// A contact's D, as a share of a joint's. It starts from its last impulse, so it needs less to hold a steady load, and
/// with more, the least mismatch between redundant contacts would upset the active set.
const FIRMNESS: f64 = 0.002;

/// The share of its last impulse that a row starts from. Redundant rows then keep their shares of a load, and those
/// that are jammed against each other do not push ever harder.
const CARRIED: f64 = 0.99;

/// In creep speeds: the most that an impulse may part a contact by, if it is carried into a sub-step that has no need of it.
const UNSEEN: f64 = 10.0;

/// A steady load grows by no more than this factor in a sub-step.
const GROWTH: f64 = 2.0;

/// Friction below this is none, and above one over it is as good as glue: the edges of the cone would be in line.
const LEAST_FRICTION: f32 = 0.01;

/// One point of a contact.
#[derive(Clone)]
struct Point {
    /// One row, or the two of its cone.
    span: Range<usize>,
    separation: f64,
    /// At the start of the step.
    closing: f32,
    restitution: f32,
    load: f64,
    /// The most impulse that counts as a steady load. More is a blow, which would bounce if it were carried on.
    steady: f64,
}

/// The rows of one contact.
#[derive(Clone)]
struct Patch {
    points: Range<usize>,
    friction: f32,
    /// The row that resists rolling, and its greatest impulse for each unit of the normal one.
    rolling: Option<(usize, f64)>,
    length: f32,
}

/// The contacts' rows.
#[derive(Clone, Default)]
pub(super) struct ContactRows {
    patches: Vec<Patch>,
    points: Vec<Point>,
}

impl Point {
    fn impulse(&self, system: &System) -> f64 {
        system.rows[self.span.clone()].iter().map(|row| row.impulse).sum()
    }

    /// The share of its impulse that is steady.
    fn steady_share(&self, system: &System) -> f64 {
        (self.steady / self.impulse(system)).min(1.0)
    }

    /// How fast it parts: the mean over its cone's edges.
    fn speed(&self, system: &System) -> f64 {
        let rows = &system.rows[self.span.clone()];
        rows.iter().map(|row| row.along(&system.velocities) + row.offset).sum::<f64>() / rows.len() as f64
    }

    fn bounces(&self, tuning: &Tuning) -> bool {
        self.restitution > 0.0 && self.closing > tuning.heap_bounce_speed && self.load > 0.0
    }
}

impl ContactRows {
    /// Adds the rows, each with the impulse that it had in the last sub-step.
    pub fn start(&mut self, island: &Island, system: &mut System, problem: &Problem, frame: Frame) {
        self.patches.clear();
        self.points.clear();
        island.contacts.iter().for_each(|tie| self.add(tie, system, problem, frame));
    }

    fn add(
        &mut self,
        Tie { members, item: contact, .. }: &Tie<Contact>,
        system: &mut System,
        problem: &Problem,
        frame: Frame,
    ) {
        let (placed, warm, first) = (contact.placed(frame.bodies), contact.warm_start, self.points.len());
        let friction =
            Some(contact.material.friction.min(1.0 / LEAST_FRICTION)).filter(|&friction| friction >= LEAST_FRICTION);
        let (along, nearer) = (placed.normal.perp(), usize::from(placed.separation[1] < placed.separation[0]));
        let (tangent, belt) = (
            Jacobian::pulling(along, along, placed.levers[nearer]),
            problem.contacts.rulings.belt_speed(problem.parts, contact.parts, frame.tuning),
        );
        let blank = Row {
            bodies: *members,
            entry: system.matrix.entry(*members),
            gain: frame.rigid * FIRMNESS,
            upper: UNBOUNDED.into(),
            ..Row::default()
        };
        let add_row = |system: &mut System, jacobian, offset: f32, impulse: f32, lower: f32| {
            let mut row = Row { impulse: (frame.stride * impulse).max(lower).into(), lower: lower.into(), ..blank };
            frame.aim(&mut row, contact.bodies, jacobian);
            (row.offset, row.bound) = (row.offset + f64::from(offset), Bound::of(row.impulse, row.lower, row.upper));
            system.rows.push(row);
        };
        let (velocities, masses) = (
            contact.bodies.map(|body| frame.bodies.start[body]),
            contact.bodies.map(|body| frame.bodies.mass[body].inverse_mass),
        );
        let bend = placed.bend(contact.material.frame, velocities, masses, frame.tuning);
        // How far toward one edge of the cone the impulse leans, from -1 to 1.
        let lean = friction
            .map_or(0.0, |friction| warm.tangent / (friction * (warm.first + warm.second)).max(f32::MIN_POSITIVE))
            .clamp(-1.0, 1.0);
        for (point, impulse) in [warm.first, warm.second].into_iter().enumerate().take(contact.point_count()) {
            let (normal, start) =
                (Jacobian::pulling(placed.normal, placed.normal, placed.levers[point]), system.rows.len());
            match friction {
                Some(friction) => {
                    system.cones.push(start as u32);
                    for side in [1.0, -1.0] {
                        add_row(
                            system,
                            normal + tangent * (side * friction),
                            bend + side * friction * belt,
                            0.5 * impulse * (1.0 + side * lean),
                            0.0,
                        );
                    }
                }
                None => add_row(system, normal, bend, impulse, 0.0),
            }
            let (span, separation, restitution) =
                (start..system.rows.len(), placed.separation[point].into(), contact.material.restitution);
            let point = Point { span, separation, closing: 0.0, restitution, load: 0.0, steady: f64::MAX };
            self.points.push(Point { closing: bend - point.speed(system) as f32, ..point });
        }
        let arm = if contact.point_count() == 1 { problem.parts.rolling_arm(contact.parts) } else { 0.0 };
        let rolling = (arm > 0.0).then(|| {
            add_row(
                system,
                Jacobian::turning(-frame.length, frame.length),
                0.0,
                contact.rolling / frame.length,
                -UNBOUNDED,
            );
            (system.rows.len() - 1, (arm / frame.length).into())
        });
        self.patches.push(Patch {
            points: first..self.points.len(),
            friction: friction.unwrap_or(0.0),
            rolling,
            length: frame.length,
        });
    }

    /// Sets the targets for a sub-step. A point that is apart is speculative: it may just close its gap.
    pub fn follow(&mut self, system: &mut System, Frame { tuning, rigid, .. }: Frame) {
        let level = LEVEL * f64::from(tuning.joint_tolerance);
        for point in &mut self.points {
            let share = point.steady_share(system);
            point.steady =
                GROWTH * share * point.impulse(system) + rigid * FIRMNESS * UNSEEN * f64::from(tuning.creep_speed);
            for row in &mut system.rows[point.span.clone()] {
                row.target = -(point.separation - level).max(0.0) * f64::from(tuning.substep_rate);
                row.recovery = (RECOVERY_RATE * (-point.separation - level)).clamp(0.0, tuning.push_speed.into());
                row.bias = CARRIED * share * row.impulse;
            }
        }
        for (patch, (row, arm)) in self.patches.iter().filter_map(|patch| Some((patch, patch.rolling?))) {
            let most = arm * self.points[patch.points.start].impulse(system);
            (system.rows[row].lower, system.rows[row].upper) = (-most, most);
        }
        system.update_lifts();
    }

    /// Takes in a sub-step's motion.
    pub fn part(&mut self, system: &System, tuning: &Tuning) {
        self.points.iter_mut().for_each(|point| point.separation += point.speed(system) * f64::from(tuning.substep));
    }

    pub fn add_loads(&mut self, system: &System) {
        self.points.iter_mut().for_each(|point| point.load += point.impulse(system));
    }

    /// Takes out of the impulses what parts overlaps. Carried on, that would grow without end against a joint that resists.
    pub fn drop_recovery(&self, system: &mut System) {
        for row in self.points.iter().flat_map(|point| point.span.clone()) {
            let row = &mut system.rows[row];
            row.impulse = (row.impulse - row.gain * row.recovery).max(0.0);
        }
    }

    pub fn any_bounces(&self, tuning: &Tuning) -> bool {
        self.points.iter().any(|point| point.bounces(tuning))
    }

    /// Sets the targets for the bounce. As in the soft step, a point gives back no more than its share of the impulse
    /// that stopped it, or several would each give back the same energy.
    pub fn rebound(&self, system: &mut System, tuning: &Tuning) {
        for point in &self.points {
            for row in &mut system.rows[point.span.clone()] {
                row.bias = 0.0;
                if point.bounces(tuning) {
                    row.target = (point.restitution * point.closing).into();
                    row.upper = f64::from(point.restitution) * point.load / point.span.len() as f64;
                }
            }
        }
    }

    /// Replaces what the soft step found, in the contacts and in the island's copies of them.
    pub fn store(&self, island: &mut Island, system: &System, stride: f32, problem: &mut Problem, solved: &mut Solved) {
        for (patch, tie) in self.patches.iter().zip(&mut island.contacts) {
            let (points, mut results, mut tangent) =
                (&self.points[patch.points.clone()], [PointResult::default(); 2], 0.0);
            for (point, result) in points.iter().zip(&mut results) {
                *result = PointResult {
                    impulse: (point.steady_share(system) * point.impulse(system)) as f32 / stride,
                    load: point.load as f32,
                    separation: point.separation as f32,
                };
                tangent += patch.friction
                    * (system.rows[point.span.start].impulse - system.rows[point.span.end - 1].impulse) as f32;
            }
            let rolling = patch.rolling.map_or(0.0, |(row, _)| system.rows[row].impulse as f32 * patch.length);
            solved.overrule(problem, tie.edge, results, [tangent / stride, rolling / stride]);
            tie.item = *problem.contacts.graph.get(tie.edge);
        }
    }
}
