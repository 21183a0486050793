//! What a step reads of a body, four numbers at a time.

use carom_geometry::real::{Real, Vector, vector};

use crate::Vec2;
use crate::base::simd::quads;

quads! {
    /// Where a body's centre of mass is, and how the body is turned.
    Transform { x, y, cos, sin }

    /// How readily a body moves, and how large it is.
    MassData {
        inverse_mass,
        inverse_inertia,
        /// From the centre of mass to the farthest core vertex: zero if turning moves no part.
        core_radius,
        /// From the centre of mass to the farthest point of the surface.
        radius,
    }

    /// What decides when a body sleeps, when it has sunk too deep, and which solver it needs.
    Rest {
        /// Seconds for which it has been slower than `sleep_speed`.
        timer,
        sleep_speed,
        /// How deep it may sink into another body before that counts as passing through.
        max_penetration,
        /// While its island is solved directly, the error that the soft step would make there, in tolerances. Below zero,
        /// it counts the steps until its island is considered again.
        strain,
    }

    /// A velocity, a change of one, or a displacement.
    Motion {
        x,
        y,
        angular,
        /// In a step's travel: 1 if no constraint acted on the body, or less than zero by the number of its last
        /// [`Waypoint`](super::Waypoint). Zero elsewhere.
        path,
    }
}

impl<R: Real> Transform<R> {
    #[inline(always)]
    pub fn at(&self) -> Vector<R> {
        vector(self.x, self.y)
    }

    #[inline(always)]
    pub fn rot(&self) -> Vector<R> {
        vector(self.cos, self.sin)
    }
}

impl<R: Real> Motion<R> {
    /// The linear part, for lanes.
    #[inline(always)]
    pub fn xy(&self) -> Vector<R> {
        vector(self.x, self.y)
    }

    /// The speed, or the distance, of a point `radius` from the centre of mass, at most.
    #[inline(always)]
    pub fn at_rim(&self, radius: R) -> R {
        self.xy().length() + self.angular.abs() * radius
    }
}

impl Motion {
    pub const ZERO: Self = Self::new(Vec2::ZERO, 0.0);

    #[inline(always)]
    pub const fn new(linear: Vec2, angular: f32) -> Self {
        Self { x: linear.x, y: linear.y, angular, path: 0.0 }
    }

    /// The same motion of a rigid body, at a point `lever` away.
    pub fn at_lever(self, lever: Vec2) -> Self {
        Self::new(self.linear() + self.angular * lever.perp(), self.angular)
    }

    #[inline(always)]
    pub fn linear(&self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }
}
