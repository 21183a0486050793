//! One row of a constraint's Jacobian, for one constraint or for lanes of them.

use std::ops::{Add, Mul, Sub};

use carom_geometry::real::{Real, Vector, vector};

use crate::model::tuning::{ANGLE_TOLERANCE, Tuning};
use crate::model::{Bodies, Motion};

/// A number for each of the six ways in which two bodies can move: a row J of a Jacobian, their velocities v, or an
/// impulse Jᵀλ on them.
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
    pub fn pulling(on_a: Vector<R>, on_b: Vector<R>, [lever_a, lever_b]: [Vector<R>; 2]) -> Self {
        Self { a: -on_a, b: on_b, turn: vector(on_a.cross(lever_a), lever_b.cross(on_b)) }
    }

    #[inline(always)]
    pub fn turning(a: R, b: R) -> Self {
        let zero = vector(a.splat(0.0), a.splat(0.0));
        Self { a: zero, b: zero, turn: vector(a, b) }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> R {
        (self.a.dot(other.a) + self.b.dot(other.b)) + self.turn.dot(other.turn)
    }

    /// M⁻¹Jᵀ: what this impulse does to the bodies' velocities.
    #[inline(always)]
    pub fn effect(self, masses: InverseMasses<R>) -> Self {
        let turn = vector(self.turn.x * masses.angular.x, self.turn.y * masses.angular.y);
        Self { a: self.a * masses.linear.x, b: self.b * masses.linear.y, turn }
    }

    #[inline(always)]
    pub fn to_words(self) -> [R; 6] {
        [self.a.x, self.a.y, self.turn.x, self.b.x, self.b.y, self.turn.y]
    }

    #[inline(always)]
    pub fn from_words([ax, ay, turn_a, bx, by, turn_b]: [R; 6]) -> Self {
        Self { a: vector(ax, ay), b: vector(bx, by), turn: vector(turn_a, turn_b) }
    }

    /// Whether the row measures a length, rather than an angle: such a row pulls `a` along a unit vector.
    #[inline(always)]
    pub fn is_length(self) -> R::Mask {
        (self.a.dot(self.a) + -1.0).abs().below(self.turn.y.splat(1e-3))
    }

    /// The error that the row may have before its joint counts as strained.
    #[inline(always)]
    pub fn tolerance(self, tuning: &Tuning) -> R {
        R::select(self.is_length(), self.turn.y.splat(tuning.joint_tolerance), self.turn.y.splat(ANGLE_TOLERANCE))
    }

    /// The torque of this impulse on `b` about the end of its lever.
    #[inline(always)]
    pub fn torque(self, lever_b: Vector<R>) -> R {
        self.turn.y - lever_b.cross(self.b)
    }

    #[inline(always)]
    pub fn select(mask: R::Mask, yes: Self, no: Self) -> Self {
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

/// M⁻¹: the inverse mass and the inverse inertia of `a`, in `x`, and of `b`, in `y`.
#[derive(Clone, Copy)]
pub(crate) struct InverseMasses<R> {
    pub linear: Vector<R>,
    pub angular: Vector<R>,
}

impl InverseMasses<f32> {
    pub fn of(bodies: &Bodies, [a, b]: [u32; 2]) -> Self {
        let (a, b) = (bodies.mass[a], bodies.mass[b]);
        Self { linear: vector(a.inverse_mass, b.inverse_mass), angular: vector(a.inverse_inertia, b.inverse_inertia) }
    }
}

impl Jacobian<f32> {
    /// The motions of two bodies, side by side.
    #[inline]
    pub fn of(a: Motion, b: Motion) -> Self {
        Self { a: a.xy(), b: b.xy(), turn: vector(a.angular, b.angular) }
    }
}

/// A joint's three rows, each less what it shares with the locked rows before it: Gram-Schmidt in the metric M⁻¹.
///
/// An impulse along such a row leaves those before it as they are. So solving the rows in turn is the same as solving
/// the 3 × 3 block K = J M⁻¹ Jᵀ, and a spring or a motor meets the mass that it has while the locked rows hold.
pub(crate) struct Decoupled<R> {
    pub rows: [Jacobian<R>; 3],
    /// How much of row 0 was taken from row 1, and of rows 0 and 1 from row 2.
    taken: [R; 3],
}

impl<R: Real> Decoupled<R> {
    #[inline(always)]
    pub fn new([first, second, third]: [Jacobian<R>; 3], locked: [R::Mask; 2], masses: InverseMasses<R>) -> Self {
        let effect = first.effect(masses);
        let mass = first.dot(effect).inverse_or_zero().only(locked[0]);
        let (from_second, from_third) = (second.dot(effect) * mass, third.dot(effect) * mass);
        let (second, third) = (second - first * from_second, third - first * from_third);
        let effect = second.effect(masses);
        let share = third.dot(effect) * second.dot(effect).inverse_or_zero().only(locked[1]);
        Self { rows: [first, second, third - second * share], taken: [from_second, from_third, share] }
    }

    /// What impulses along the joint's own second and third row add to those along the first two of these.
    #[inline(always)]
    pub fn carried(&self, second: R, third: R) -> [R; 2] {
        [self.taken[0] * second + self.taken[1] * third, self.taken[2] * third]
    }
}
