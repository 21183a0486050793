//! Where a convex shape that moves in a straight line first meets another.
//!
//! The places at which the mover would touch the other shape form a convex shape too, their Minkowski difference. So a
//! sweep is one ray against that: exact, and with nothing to iterate.

use arrayvec::ArrayVec;
use glam::Vec2;

use crate::{Convex, Manifold, Pose, Ray, RayHit, Rot, ring};

type Difference = ArrayVec<Vec2, { 2 * Convex::MAX_VERTICES }>;

impl Convex {
    /// Where `mover`, turned by `rot`, first meets this shape as its origin follows `ray`. The hit's point is where
    /// that origin then is, and its normal points out of this shape.
    ///
    /// An overlap no deeper than `tolerance` is a touch. A mover that only slides along the shape or leaves it does not
    /// hit it, and one that starts deeper hits it at once, with `t` and the normal zero.
    ///
    /// ```
    /// use carom_geometry::{Convex, Ray, Rot, vec2};
    /// let (floor, crate_) = (Convex::rect(10.0, 2.0), Convex::rect(1.0, 1.0));
    /// let fall = floor.cast_convex(&crate_, Rot::IDENTITY, Ray::new([5.25, 4.0], [0.0, -1.0]), 1e-4).unwrap();
    /// assert_eq!((fall.t, fall.normal), (2.5, vec2(0.0, 1.0)));
    /// assert_eq!(floor.cast_convex(&crate_, Rot::IDENTITY, Ray::new(fall.point, [-1.0, 0.0]), 1e-4), None);
    /// ```
    pub fn cast_convex(&self, mover: &Self, rot: Rot, ray: Ray, tolerance: f32) -> Option<RayHit> {
        let (core, radius) = (self.difference(mover, rot), self.radius() + mover.radius());
        if ray.direction != Vec2::ZERO {
            if !crosses(&core, ray, radius - tolerance) {
                return None;
            }
            let entry = ray.enter_rounded(&core, radius)?;
            if entry.0 > 0.0 {
                return ray.first_hit(false, [entry]);
            }
        }
        let start = Manifold::between(self, Pose::IDENTITY, mover, Pose { at: ray.origin, rot });
        if start.separation() < -tolerance {
            return ray.first_hit(true, []);
        }
        let sinks = start.separation() <= tolerance && start.normal.dot(ray.direction) * ray.limit < -tolerance;
        sinks.then_some(RayHit { t: 0.0, point: ray.origin, normal: start.normal })
    }

    /// The ring around every point of this core less every point of the other: their edges, merged by direction.
    fn difference(&self, other: &Self, rot: Rot) -> Difference {
        let mirrored = other.padded_vertices().map(|vertex| -(rot * vertex));
        let (a, b) = (self.vertices(), &mirrored[..other.vertices().len()]);
        if let ([point], core) | (core, [point]) = (a, b) {
            return core.iter().map(|vertex| vertex + point).collect();
        }
        let edge = |ring: &[Vec2], i: usize| ring[ring::after(i, ring.len())].as_dvec2() - ring[i].as_dvec2();
        let (mut i, mut j, mut left) = (lowest(a), lowest(b), [a.len(), b.len()]);
        let mut merged = Difference::new();
        while left != [0, 0] {
            merged.push(a[i] + b[j]);
            let turn = edge(a, i).perp_dot(edge(b, j));
            let takes_a = left[0] > 0 && (left[1] == 0 || turn >= 0.0);
            if left[1] > 0 && (!takes_a || turn == 0.0) {
                (j, left[1]) = (ring::after(j, b.len()), left[1] - 1);
            }
            if takes_a {
                (i, left[0]) = (ring::after(i, a.len()), left[0] - 1);
            }
        }
        merged
    }
}

/// Whether a ring that is grown by `reach` lies on both sides of the ray's line.
fn crosses(core: &[Vec2], ray: Ray, reach: f32) -> bool {
    let (origin, direction) = (ray.origin.as_dvec2(), ray.direction.as_dvec2());
    let reach = f64::from(reach) * direction.length();
    let sides = core.iter().map(|vertex| direction.perp_dot(vertex.as_dvec2() - origin));
    sides.fold([false; 2], |[left, right], side| [left | (side >= -reach), right | (side <= reach)]) == [true; 2]
}

/// The index of the vertex with the least y, and then the least x.
fn lowest(ring: &[Vec2]) -> usize {
    (1..ring.len()).fold(0, |best, i| if (ring[i].y, ring[i].x) < (ring[best].y, ring[best].x) { i } else { best })
}
