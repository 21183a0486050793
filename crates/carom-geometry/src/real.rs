//! Numbers that are one `f32` or a SIMD register of them, so that a kernel is written once for every width.
//!
//! Every operation here is rounded as IEEE 754 says, lane by lane. A kernel therefore gives the same bits at any width
//! and on any processor. Kernels are `#[inline(always)]` and avoid closures, since code that is not inlined into the
//! function that enabled an instruction set cannot use it.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};
use std::ops::{Add, AddAssign, BitAnd, BitOr, Div, Mul, Neg, Not, Sub, SubAssign};

use glam::Vec2;

use crate::Rot;

/// One `f32`, or several side by side.
pub trait Real:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Add<f32, Output = Self>
    + Mul<f32, Output = Self>
    + AddAssign
    + SubAssign
{
    /// One truth value for each lane.
    type Mask: Copy + BitAnd<Output = Self::Mask> + BitOr<Output = Self::Mask> + Not<Output = Self::Mask>;

    /// `value` in every lane. `self` only proves that the processor has the instructions.
    fn splat(self, value: f32) -> Self;
    /// The square root.
    fn sqrt(self) -> Self;
    /// The magnitude.
    fn abs(self) -> Self;
    /// Where `self` is less than `other`; false for NaN.
    fn below(self, other: Self) -> Self::Mask;
    /// Where `self` equals `other`.
    fn equals(self, other: Self) -> Self::Mask;
    /// `yes` in the lanes of `mask`, and `no` in the rest.
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    /// Where `self` is greater than `other`; false for NaN.
    #[inline(always)]
    fn above(self, other: Self) -> Self::Mask {
        other.below(self)
    }

    /// Where `self` is greater than zero.
    #[inline(always)]
    fn positive(self) -> Self::Mask {
        self.splat(0.0).below(self)
    }

    /// The lesser, or `other` when neither is. Processors' own minimums disagree about zeros and NaN.
    #[inline(always)]
    fn at_most(self, other: Self) -> Self {
        Self::select(self.below(other), self, other)
    }

    /// The greater, or `other` when neither is.
    #[inline(always)]
    fn at_least(self, other: Self) -> Self {
        Self::select(self.above(other), self, other)
    }

    /// `self` in the lanes of `mask`, and zero in the rest.
    #[inline(always)]
    fn only(self, mask: Self::Mask) -> Self {
        Self::select(mask, self, self.splat(0.0))
    }

    /// One over `self` where that is positive, and zero elsewhere.
    #[inline(always)]
    fn inverse_or_zero(self) -> Self {
        (self.splat(1.0) / self).only(self.positive())
    }
}

impl Real for f32 {
    type Mask = bool;

    #[inline(always)]
    fn splat(self, value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        f32::sqrt(self)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        f32::abs(self)
    }

    #[inline(always)]
    fn below(self, other: Self) -> bool {
        self < other
    }

    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        self == other
    }

    #[inline(always)]
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        std::hint::select_unpredictable(mask, yes, no)
    }
}

/// A vector in each lane. A unit vector also serves as a rotation: its cosine and sine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vector<R> {
    /// The x of each lane.
    pub x: R,
    /// The y of each lane.
    pub y: R,
}

/// Makes a [`Vector`].
#[inline(always)]
pub fn vector<R>(x: R, y: R) -> Vector<R> {
    Vector { x, y }
}

/// Adding this and taking it away again rounds a float to a whole number: 1.5 × 2²³.
const ROUNDER: f32 = 12_582_912.0;

/// The Taylor series of sin(x)/x and cos(x) in x², highest power first. They are exact to an `f32` up to a quarter turn.
const SINE: [f32; 6] = [-1.0 / 39_916_800.0, 1.0 / 362_880.0, -1.0 / 5_040.0, 1.0 / 120.0, -1.0 / 6.0, 1.0];
const COSINE: [f32; 7] = [1.0 / 479_001_600.0, -1.0 / 3_628_800.0, 1.0 / 40_320.0, -1.0 / 720.0, 1.0 / 24.0, -0.5, 1.0];

/// The Taylor series of atan(x)/x in x², highest power first. It is exact to an `f32` up to tan(π/8).
const ARCTANGENT: [f32; 8] = [-1.0 / 15.0, 1.0 / 13.0, -1.0 / 11.0, 1.0 / 9.0, -1.0 / 7.0, 0.2, -1.0 / 3.0, 1.0];
const TAN_EIGHTH_PI: f32 = std::f32::consts::SQRT_2 - 1.0;

#[inline(always)]
fn polynomial<R: Real, const N: usize>(coefficients: [f32; N], x: R) -> R {
    let mut sum = x.splat(coefficients[0]);
    for &coefficient in &coefficients[1..] {
        sum = sum * x + coefficient;
    }
    sum
}

impl<R: Real> Vector<R> {
    /// The rotation by `angle` radians. Zero gives exactly (1, 0).
    #[inline(always)]
    pub fn from_angle(angle: R) -> Self {
        let turns = (angle * (1.0 / TAU) + ROUNDER) + -ROUNDER;
        let half = (angle - turns * TAU) * 0.5;
        let (sin, cos) = (half * polynomial(SINE, half * half), polynomial(COSINE, half * half));
        vector(sin * sin * -2.0 + 1.0, sin * cos * 2.0)
    }

    /// The angle from +x to this vector, from -π to π.
    #[inline(always)]
    pub fn angle(self) -> R {
        let (x, y) = (self.x.abs(), self.y.abs());
        let (low, high) = (x.at_most(y), x.at_least(y));
        let wide = low.above(high * TAN_EIGHTH_PI);
        let slope = R::select(wide, low - high, low) * R::select(wide, low + high, high).inverse_or_zero();
        let octant = slope * polynomial(ARCTANGENT, slope * slope) + x.splat(FRAC_PI_4).only(wide);
        let quadrant = R::select(y.above(x), -octant + FRAC_PI_2, octant);
        let half = R::select((-self.x).positive(), -quadrant + PI, quadrant);
        R::select((-self.y).positive(), -half, half)
    }

    /// The dot product.
    #[inline(always)]
    pub fn dot(self, other: Self) -> R {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive when `other` points to the left.
    #[inline(always)]
    pub fn cross(self, other: Self) -> R {
        self.x * other.y - self.y * other.x
    }

    /// The length.
    #[inline(always)]
    pub fn length(self) -> R {
        self.dot(self).sqrt()
    }

    /// This vector turned a quarter from +x toward +y.
    #[inline(always)]
    pub fn perp(self) -> Self {
        vector(-self.y, self.x)
    }

    /// This vector turned by `rot`.
    #[inline(always)]
    pub fn turned(self, rot: Self) -> Self {
        vector(rot.x * self.x - rot.y * self.y, rot.y * self.x + rot.x * self.y)
    }

    /// This vector turned back by `rot`.
    #[inline(always)]
    pub fn unturned(self, rot: Self) -> Self {
        vector(rot.dot(self), rot.cross(self))
    }

    /// `yes` in the lanes of `mask`, and `no` in the rest.
    #[inline(always)]
    pub fn select(mask: R::Mask, yes: Self, no: Self) -> Self {
        vector(R::select(mask, yes.x, no.x), R::select(mask, yes.y, no.y))
    }
}

impl<R: Real> Add for Vector<R> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        vector(self.x + other.x, self.y + other.y)
    }
}

impl<R: Real> Sub for Vector<R> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        vector(self.x - other.x, self.y - other.y)
    }
}

impl<R: Real> Neg for Vector<R> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        vector(-self.x, -self.y)
    }
}

impl<R: Real> Mul<R> for Vector<R> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: R) -> Self {
        vector(self.x * scale, self.y * scale)
    }
}

impl From<Vec2> for Vector<f32> {
    #[inline(always)]
    fn from(v: Vec2) -> Self {
        vector(v.x, v.y)
    }
}

impl From<Rot> for Vector<f32> {
    #[inline(always)]
    fn from(rot: Rot) -> Self {
        vector(rot.cos, rot.sin)
    }
}

impl From<Vector<f32>> for Vec2 {
    #[inline(always)]
    fn from(v: Vector<f32>) -> Self {
        Self::new(v.x, v.y)
    }
}

impl From<Vector<f32>> for Rot {
    #[inline(always)]
    fn from(v: Vector<f32>) -> Self {
        Self { cos: v.x, sin: v.y }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rotations_and_angles_match_the_library() {
        for step in -2000..2000 {
            let angle = step as f32 * 0.005;
            let rot = Vector::from_angle(angle);
            assert!(Vec2::from(rot).abs_diff_eq(Vec2::from_angle(angle), 1e-6), "{angle}");
            assert!((rot.angle() - libm::atan2f(rot.y, rot.x)).abs() < 5e-7, "{angle}");
        }
        assert_eq!(Vector::from_angle(0.0), vector(1.0, 0.0));
    }
}
