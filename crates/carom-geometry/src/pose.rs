//! Rotations and rigid placements.

use std::ops::Mul;

use glam::{Vec2, vec2};

/// A rotation, kept as its cosine and sine. Positive angles turn +x toward +y.
///
/// ```
/// use carom_geometry::{Rot, vec2};
/// let turned = Rot::new(std::f32::consts::FRAC_PI_2) * vec2(1.0, 0.0);
/// assert!(turned.abs_diff_eq(vec2(0.0, 1.0), 1e-6));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rot {
    /// Cosine of the angle.
    pub cos: f32,
    /// Sine of the angle.
    pub sin: f32,
}

impl Rot {
    /// No rotation.
    pub const IDENTITY: Self = Self { cos: 1.0, sin: 0.0 };

    /// The rotation by `angle` radians, with the same bits on every platform.
    #[inline]
    pub fn new(angle: f32) -> Self {
        let (sin, cos) = libm::sincosf(angle);
        Self { cos, sin }
    }

    /// The angle in radians, from -π to π.
    #[inline]
    pub fn angle(self) -> f32 {
        libm::atan2f(self.sin, self.cos)
    }

    /// The rotation that undoes this one.
    #[inline]
    pub fn inverse(self) -> Self {
        Self { cos: self.cos, sin: -self.sin }
    }
}

impl Default for Rot {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul<Vec2> for Rot {
    type Output = Vec2;

    #[inline]
    fn mul(self, v: Vec2) -> Vec2 {
        vec2(self.cos * v.x - self.sin * v.y, self.sin * v.x + self.cos * v.y)
    }
}

impl Mul for Rot {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let turned = self * vec2(other.cos, other.sin);
        Self { cos: turned.x, sin: turned.y }
    }
}

/// Where something is and how it is turned. `pose * point` takes a local point to the parent frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Where the local origin lies.
    pub at: Vec2,
    /// How the local axes are turned.
    pub rot: Rot,
}

impl Pose {
    /// At the origin, unturned.
    pub const IDENTITY: Self = Self { at: Vec2::ZERO, rot: Rot::IDENTITY };

    /// A pose at `at`, turned by `angle` radians.
    #[inline]
    pub fn new(at: impl Into<Vec2>, angle: f32) -> Self {
        Self { at: at.into(), rot: Rot::new(angle) }
    }

    /// A point of the parent frame, in this frame.
    #[inline]
    pub fn to_local(self, point: Vec2) -> Vec2 {
        self.rot.inverse() * (point - self.at)
    }

    /// Another pose of the same parent, as seen from this frame.
    #[inline]
    pub fn relative(self, other: Self) -> Self {
        Self { at: self.to_local(other.at), rot: self.rot.inverse() * other.rot }
    }
}

impl Mul<Vec2> for Pose {
    type Output = Vec2;

    #[inline]
    fn mul(self, point: Vec2) -> Vec2 {
        self.rot * point + self.at
    }
}

impl Mul for Pose {
    type Output = Self;

    #[inline]
    fn mul(self, child: Self) -> Self {
        Self { at: self * child.at, rot: self.rot * child.rot }
    }
}
