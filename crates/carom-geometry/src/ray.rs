//! Rays, and where they first meet a shape.

use glam::{DVec2, Vec2};

use crate::{Aabb, Circle, Convex, Pose, Region, Segment, ring};

/// The points `origin + t * direction` for `t` from 0 to `limit`.
///
/// Every shape has a `cast_ray`. Shapes are filled and their surface is part of them, so a ray that grazes one hits
/// it, and a ray that starts in or on one hits it at once, with `t` and the normal zero.
///
/// ```
/// use carom_geometry::{Circle, Ray, vec2};
/// let hit = Circle::new([5.0, 0.0], 1.0).cast_ray(Ray::between([0.0, 0.0], [8.0, 0.0])).unwrap();
/// assert_eq!((hit.t, hit.point, hit.normal), (0.5, vec2(4.0, 0.0), vec2(-1.0, 0.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where the ray starts.
    pub origin: Vec2,
    /// Which way it goes. With unit length, `t` is a distance.
    pub direction: Vec2,
    /// The greatest `t` that counts, which may be infinite.
    pub limit: f32,
}

/// Where a ray first meets a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    /// How far along the ray, in lengths of its direction.
    pub t: f32,
    /// The point that was hit.
    pub point: Vec2,
    /// The unit vector out of the surface there, or zero if the ray started in the shape.
    pub normal: Vec2,
}

/// A `t` at which a ray enters something, and the normal there at any length.
pub(crate) type Entry = (f64, DVec2);

impl Ray {
    /// An endless ray.
    pub fn new(origin: impl Into<Vec2>, direction: impl Into<Vec2>) -> Self {
        Self { origin: origin.into(), direction: direction.into(), limit: f32::INFINITY }
    }

    /// The ray from one point, where `t` is 0, to another, where it is 1.
    pub fn between(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        let origin = from.into();
        Self { origin, direction: to.into() - origin, limit: 1.0 }
    }

    /// The point at `t`.
    pub fn at(self, t: f32) -> Vec2 {
        self.origin + t * self.direction
    }

    /// This ray of the parent frame, in the frame of a shape at `pose`.
    pub fn to_local(self, pose: Pose) -> Self {
        Self { origin: pose.to_local(self.origin), direction: pose.rot.inverse() * self.direction, ..self }
    }

    /// The hit of a ray that starts inside, or else the first of `entries` that is in range.
    pub(crate) fn first_hit(self, starts_inside: bool, entries: impl IntoIterator<Item = Entry>) -> Option<RayHit> {
        if starts_inside {
            return Some(RayHit { t: 0.0, point: self.origin, normal: Vec2::ZERO });
        }
        let in_range = entries.into_iter().filter(|&(t, _)| t >= 0.0 && t.is_finite() && t as f32 <= self.limit);
        let (t, normal) = in_range.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let (origin, direction) = (self.origin.as_dvec2(), self.direction.as_dvec2());
        let normal = normal.normalize_or(-direction.normalize_or_zero());
        Some(RayHit { t: t as f32, point: (origin + t * direction).as_vec2(), normal: normal.as_vec2() })
    }

    /// Crossing an edge from its right, once the edge is moved that way by `offset`. Edges that share an end agree on
    /// which side of the ray it lies, so no ray slips between them.
    fn enter_edge(self, (a, b): (Vec2, Vec2), offset: f32) -> Option<Entry> {
        let normal = (a.as_dvec2() - b.as_dvec2()).perp();
        let shift = if offset > 0.0 { f64::from(offset) * normal.normalize_or_zero() } else { DVec2::ZERO };
        let [a, b] = [a, b].map(|end| end.as_dvec2() + shift - self.origin.as_dvec2());
        let direction = self.direction.as_dvec2();
        let (left, right) = (direction.perp_dot(a), direction.perp_dot(b));
        (left >= 0.0 && right <= 0.0 && left > right).then(|| (b.perp_dot(a) / (left - right), normal))
    }

    /// Where the ray's endless line enters a convex ring that is rounded by `radius`.
    pub(crate) fn enter_rounded(self, core: &[Vec2], radius: f32) -> Option<Entry> {
        // A line enters a convex shape once: through a side, or else at the first corner that it meets.
        ring::edges(core).find_map(|edge| self.enter_edge(edge, radius)).or_else(|| {
            let corners = core.iter().filter_map(|&center| self.enter_circle(Circle { center, radius }));
            corners.min_by(|a, b| a.0.total_cmp(&b.0))
        })
    }

    fn enter_circle(self, circle: Circle) -> Option<Entry> {
        let (origin, direction) = (self.origin.as_dvec2(), self.direction.as_dvec2());
        let (t, _) = through_circle(origin, direction, circle)?;
        let normal = if circle.radius > 0.0 { origin - circle.center.as_dvec2() + t * direction } else { -direction };
        Some((t, normal))
    }
}

impl RayHit {
    /// This hit, moved from the frame of a shape at `pose` to its parent.
    pub fn placed(self, pose: Pose) -> Self {
        Self { t: self.t, point: pose * self.point, normal: pose.rot * self.normal }
    }
}

impl Segment {
    /// Where `ray` first meets the segment, from either side or along its line.
    pub fn cast_ray(self, ray: Ray) -> Option<RayHit> {
        Convex::capsule(self.from, self.to, 0.0).cast_ray(ray)
    }
}

impl Circle {
    /// Where `ray` first meets the circle.
    pub fn cast_ray(self, ray: Ray) -> Option<RayHit> {
        ray.first_hit(self.contains(ray.origin), ray.enter_circle(self))
    }
}

impl Aabb {
    /// Where `ray` first meets the box.
    pub fn cast_ray(self, ray: Ray) -> Option<RayHit> {
        let (enter, leave, normal) = through_box(ray.origin.as_dvec2(), ray.direction.as_dvec2(), self);
        ray.first_hit(self.contains(Self::new(ray.origin, ray.origin)), (enter <= leave).then_some((enter, normal)))
    }
}

impl Convex {
    /// Where `ray` first meets the shape.
    pub fn cast_ray(&self, ray: Ray) -> Option<RayHit> {
        let entry = ray.enter_rounded(self.vertices(), self.radius());
        let is_ahead = entry.is_some_and(|(t, _)| t > 0.0);
        let may_be_inside = !is_ahead && (entry.is_some() || ray.direction == Vec2::ZERO);
        ray.first_hit(may_be_inside && self.contains(ray.origin), entry)
    }
}

impl Region {
    /// Where `ray` first meets the region.
    pub fn cast_ray(&self, ray: Ray) -> Option<RayHit> {
        ray.first_hit(self.contains(ray.origin), self.edges().filter_map(|edge| ray.enter_edge(edge, 0.0)))
    }
}

/// Where an endless line enters and leaves a circle.
pub(crate) fn through_circle(origin: DVec2, direction: DVec2, circle: Circle) -> Option<(f64, f64)> {
    // Working from the closest approach keeps a small, far circle from vanishing in the usual discriminant.
    let (offset, radius) = (circle.center.as_dvec2() - origin, f64::from(circle.radius));
    let (length_squared, miss) = (direction.dot(direction), direction.perp_dot(offset));
    let (middle, half) = (direction.dot(offset), (radius * radius * length_squared - miss * miss).sqrt());
    (half >= 0.0 && length_squared > 0.0).then(|| ((middle - half) / length_squared, (middle + half) / length_squared))
}

/// Where an endless line enters and leaves a box, and the normal of the side that it enters. If it misses, it leaves
/// before it enters.
pub(crate) fn through_box(origin: DVec2, direction: DVec2, bounds: Aabb) -> (f64, f64, DVec2) {
    const MISS: (f64, f64, DVec2) = (f64::INFINITY, f64::NEG_INFINITY, DVec2::ZERO);
    let (low, high) = (bounds.min.as_dvec2() - origin, bounds.max.as_dvec2() - origin);
    let (mut enter, mut leave, mut normal) = (f64::NEG_INFINITY, f64::INFINITY, DVec2::ZERO);
    for (axis, unit) in DVec2::AXES.into_iter().enumerate() {
        let (near, far, outward) = match direction[axis] {
            speed if speed > 0.0 => (low[axis] / speed, high[axis] / speed, -unit),
            speed if speed < 0.0 => (high[axis] / speed, low[axis] / speed, unit),
            speed if speed == 0.0 && low[axis] <= 0.0 && high[axis] >= 0.0 => continue,
            _ => return MISS,
        };
        if near.is_nan() {
            return MISS;
        }
        if near > enter {
            (enter, normal) = (near, outward);
        }
        leave = leave.min(far);
    }
    (enter, leave, normal)
}
