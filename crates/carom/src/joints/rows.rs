//! The geometry of joints: the directions in which each kind holds its bodies, for one joint or for lanes of them.
//!
//! Every joint has up to two *held* rows, which are to stay at zero, and one *free* row, on which its spring, motor and
//! limits act. A rigid joint is one whose free row is locked.
//!
//! | Kind | Held | Free |
//! |---|---|---|
//! | Hinge, weld | x and y | Angle |
//! | Slider | Angle, and across the axis | Along the axis |
//! | Wheel | Across the axis. The motor has the angle | Along the axis |
//! | Distance, rope, spring | | Length |
//! | Drag | x and y, softly | |
//! | Gear | | Slip of the teeth |
//! | Pulley | | Length of the rope |

use std::ops::{Add, Mul, Sub};

use bytemuck::cast;
use carom_geometry::real::{Real, Vector, vector};

use super::{Form, JointState, Link};
use crate::Pose;

/// A number for each way in which two bodies can move: their velocities, an impulse on them, or the direction of a row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jacobian<R> {
    pub a: Vector<R>,
    pub b: Vector<R>,
    /// The angular part for `a`, and for `b`.
    pub turn: Vector<R>,
}

impl<R: Real> Jacobian<R> {
    /// The row that pulls `b` along `on_b` and `a` against `on_a`, at the ends of their levers.
    #[inline(always)]
    fn pulling(on_a: Vector<R>, on_b: Vector<R>, [lever_a, lever_b]: [Vector<R>; 2]) -> Self {
        Self { a: -on_a, b: on_b, turn: vector(on_a.cross(lever_a), lever_b.cross(on_b)) }
    }

    #[inline(always)]
    fn turning(a: R, b: R) -> Self {
        let zero = vector(a.splat(0.0), a.splat(0.0));
        Self { a: zero, b: zero, turn: vector(a, b) }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> R {
        (self.a.dot(other.a) + self.b.dot(other.b)) + self.turn.dot(other.turn)
    }

    /// What this impulse does to the velocities of bodies with these inverse masses and inertias.
    #[inline(always)]
    pub fn effect(self, inverse_mass: Vector<R>, inverse_inertia: Vector<R>) -> Self {
        let turn = vector(self.turn.x * inverse_inertia.x, self.turn.y * inverse_inertia.y);
        Self { a: self.a * inverse_mass.x, b: self.b * inverse_mass.y, turn }
    }

    /// The torque of this impulse on `b` about the end of its lever.
    #[inline(always)]
    pub fn torque(self, lever_b: Vector<R>) -> R {
        self.turn.y - lever_b.cross(self.b)
    }

    #[inline(always)]
    fn select(mask: R::Mask, yes: Self, no: Self) -> Self {
        let (a, b) = (Vector::select(mask, yes.a, no.a), Vector::select(mask, yes.b, no.b));
        Self { a, b, turn: Vector::select(mask, yes.turn, no.turn) }
    }
}

impl<R: Real> Add for Jacobian<R> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { a: self.a + other.a, b: self.b + other.b, turn: self.turn + other.turn }
    }
}

impl<R: Real> Sub for Jacobian<R> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { a: self.a - other.a, b: self.b - other.b, turn: self.turn - other.turn }
    }
}

impl<R: Real> Mul<R> for Jacobian<R> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: R) -> Self {
        Self { a: self.a * scale, b: self.b * scale, turn: self.turn * scale }
    }
}

/// How a joint lies in the world.
#[derive(Clone, Copy)]
pub(crate) struct Layout<R> {
    /// From each centre of mass to its anchor.
    pub levers: [Vector<R>; 2],
    /// From the anchor of `a` to that of `b`.
    pub apart: Vector<R>,
    pub axis: Vector<R>,
    /// From each point of a pulley to its anchor.
    pub strands: [Vector<R>; 2],
    /// From [`Range::turn`](super::state::Range::turn).
    pub angle: R,
}

/// The rows of a joint. One that it does not have is zero.
#[derive(Clone, Copy)]
pub(crate) struct Rows<R> {
    pub held: [Jacobian<R>; 2],
    pub free: Jacobian<R>,
    /// How far each held row is from zero.
    pub errors: Vector<R>,
    /// How far the free row is from the middle of its range.
    pub position: R,
}

impl<R: Real> Layout<R> {
    /// Each pose is a centre of mass and a rotation.
    #[inline(always)]
    pub fn new(poses: [[Vector<R>; 2]; 2], anchors: [Vector<R>; 2], points: [Vector<R>; 2], turn: Vector<R>) -> Self {
        let [[at_a, rot_a], [at_b, rot_b]] = poses;
        let levers @ [lever_a, lever_b] = [anchors[0].turned(rot_a), anchors[1].turned(rot_b)];
        Self {
            levers,
            apart: (at_b - at_a) + (lever_b - lever_a),
            axis: points[0].turned(rot_a),
            strands: [(at_a - points[0]) + lever_a, (at_b - points[1]) + lever_b],
            angle: rot_b.unturned(rot_a).unturned(turn).angle(),
        }
    }

    /// The layout once the bodies have moved by `travel`.
    #[inline(always)]
    pub fn moved(self, travel: Jacobian<R>) -> Self {
        let (turn_a, turn_b) = (Vector::from_angle(travel.turn.x), Vector::from_angle(travel.turn.y));
        let levers = [self.levers[0].turned(turn_a), self.levers[1].turned(turn_b)];
        let (shift_a, shift_b) = (travel.a + (levers[0] - self.levers[0]), travel.b + (levers[1] - self.levers[1]));
        Self {
            levers,
            apart: self.apart + (shift_b - shift_a),
            axis: self.axis.turned(turn_a),
            strands: [self.strands[0] + shift_a, self.strands[1] + shift_b],
            angle: self.angle + (travel.turn.y - travel.turn.x),
        }
    }

    /// The rows of a link with this [`Form`]. A gear's position is as it was at the start of the step.
    #[inline(always)]
    pub fn rows(&self, [kind, middle, ratio, carrier]: [R; 4]) -> Rows<R> {
        let (zero, one) = (kind.splat(0.0), kind.splat(1.0));
        let (slider, wheel) = (kind.equals(kind.splat(Form::SLIDER)), kind.equals(kind.splat(Form::WHEEL)));
        let (drag, gear) = (kind.equals(kind.splat(Form::DRAG)), kind.equals(kind.splat(Form::GEAR)));
        let (pulley, has_axis) = (kind.equals(kind.splat(Form::PULLEY)), slider | wheel | drag);

        let distance = self.apart.length();
        let per_distance = distance.inverse_or_zero();
        let line = Vector::select(has_axis | !distance.positive(), self.axis, self.apart * per_distance);
        let at_b = [self.levers[0] + self.apart, self.levers[1]];
        let (along, across) = (Jacobian::pulling(line, line, at_b), Jacobian::pulling(line.perp(), line.perp(), at_b));

        // Teeth push across the line between the axles, so gears also work on a carrier that turns.
        let tooth = line.perp() * -(carrier * per_distance);
        let slip = Jacobian::pulling(tooth, tooth, self.levers) + Jacobian::turning(ratio, one);

        let lengths = vector(self.strands[0].length(), self.strands[1].length());
        let (out_a, out_b) =
            (self.strands[0] * lengths.x.inverse_or_zero(), self.strands[1] * lengths.y.inverse_or_zero());
        let rope = Jacobian::pulling(-out_a, out_b * ratio, self.levers);

        let (none, angle) = (Jacobian::turning(zero, zero), Jacobian::turning(-one.only(has_axis), one.only(has_axis)));
        let free = Jacobian::select(gear, slip, Jacobian::select(pulley, rope, Jacobian::select(drag, none, along)));
        let offset = line.dot(self.apart);
        Rows {
            held: [Jacobian::select(drag, along, angle), Jacobian::select(has_axis, across, none)],
            free,
            errors: vector(R::select(drag, offset, self.angle), line.cross(self.apart)),
            position: R::select(pulley, lengths.x + lengths.y * ratio, offset.only(!gear)) - middle,
        }
    }
}

impl JointState {
    /// How it lies when its bodies' centres of mass have these poses.
    pub fn layout(&self, link: Option<&Link>, poses: [Pose; 2]) -> Layout<f32> {
        let points = link.map(|link| link.points).unwrap_or_default().map(Into::into);
        let poses = poses.map(|pose| [pose.at.into(), pose.rot.into()]);
        Layout::new(poses, self.anchors.map(Into::into), points, self.range.turn.into())
    }
}

impl Layout<f32> {
    /// The rows of any joint. The solver has a shorter way with those of a hinge or a weld, which have no link.
    pub fn rows_of(&self, link: Option<&Link>) -> Rows<f32> {
        link.map_or_else(|| self.hinge_rows(), |link| self.rows(cast(link.form)))
    }

    fn hinge_rows(&self) -> Rows<f32> {
        let held = [vector(1.0, 0.0), vector(0.0, 1.0)].map(|axis| Jacobian::pulling(axis, axis, self.levers));
        Rows { held, free: Jacobian::turning(-1.0, 1.0), errors: self.apart, position: self.angle }
    }
}
