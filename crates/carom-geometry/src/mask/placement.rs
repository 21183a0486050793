//! Where one mask lies on another.

use std::ops::Mul;

use glam::{DAffine2, DMat2, DVec2, Vec2};

use crate::{Pose, Rot};

/// A rotation this close to a quarter turn, in radians, is one. An `f32` cannot say π/2 any better, and a tile turned
/// by it should still only touch its neighbours.
const QUARTER_TURN_SLACK: f32 = 1e-6;

/// Takes a mask's pixel coordinates somewhere else. One that is not finite, or has a scale of zero, overlaps nothing.
///
/// To test two sprites that are both placed, use [`relative`](Self::relative):
///
/// ```
/// use carom_geometry::{Mask, Placement};
/// let block = Mask::from_fn(8, 8, |_, _| true)?;
/// let ship = Placement::new([100.0, 50.0], 0.3, [2.0, 1.0], [4.0, 4.0]);
/// let rock = Placement::new([110.0, 52.0], -1.0, [-1.0, 1.0], [4.0, 4.0]);
/// assert!(block.overlaps(&block, ship.relative(rock)));
/// # Ok::<(), carom_geometry::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement(pub(super) DAffine2);

impl Placement {
    /// Moves a point `p` to `at + rotate(angle) * (scale * (p - pivot))`. A negative scale flips.
    pub fn new(at: impl Into<Vec2>, angle: f32, scale: impl Into<Vec2>, pivot: impl Into<Vec2>) -> Self {
        Self::from_pose(Pose::new(at, angle), scale, pivot)
    }

    /// Only moves the mask, so that its corner is at `at`.
    pub fn at(at: impl Into<Vec2>) -> Self {
        Self(DAffine2::from_translation(at.into().as_dvec2()))
    }

    /// As [`new`](Self::new), with the position and angle of `pose`.
    pub fn from_pose(pose: Pose, scale: impl Into<Vec2>, pivot: impl Into<Vec2>) -> Self {
        let Rot { cos, sin } = pose.rot;
        let axis = DVec2::new(cos.into(), sin.into());
        let axis = if cos.abs().min(sin.abs()) < QUARTER_TURN_SLACK { axis.round() } else { axis };
        let scale = scale.into().as_dvec2();
        let matrix = DMat2::from_cols(scale.x * axis, scale.y * axis.perp());
        Self(DAffine2::from_mat2_translation(matrix, pose.at.as_dvec2() - matrix * pivot.into().as_dvec2()))
    }

    /// Another placement in the same world, as seen from the pixels of the mask that has this one.
    pub fn relative(self, other: Self) -> Self {
        Self(self.0.inverse() * other.0)
    }

    /// Its x axis, its y axis and its origin: the six numbers of a canvas's transform.
    pub fn to_array(self) -> [f64; 6] {
        self.0.to_cols_array()
    }

    /// The placement that takes points back to the mask's pixel coordinates.
    pub fn inverse(self) -> Self {
        Self(self.0.inverse())
    }

    pub(crate) fn mirrors(self) -> bool {
        self.0.matrix2.determinant() < 0.0
    }
}

impl Mul<Vec2> for Placement {
    type Output = Vec2;

    fn mul(self, point: Vec2) -> Vec2 {
        self.0.transform_point2(point.as_dvec2()).as_vec2()
    }
}

/// Half the size of the box round a unit square that `matrix` has moved.
pub(super) fn half_extent(matrix: DMat2) -> DVec2 {
    0.5 * (matrix.x_axis.abs() + matrix.y_axis.abs())
}
