//! Points, circles and rays against a mask.

use glam::{DVec2, UVec2, Vec2, uvec2};

use super::Mask;
use crate::ray::through_box;
use crate::{Aabb, Circle, Ray, RayHit, sort};

impl Mask {
    /// Whether the pixel under `point` is solid. A pixel has its left and top edges, and not the other two.
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        point.cmpge(Vec2::ZERO).all() && self.get(point.x as u32, point.y as u32)
    }

    /// The closest point of any solid pixel, if there is one `within` that distance, which may be infinite.
    pub fn closest_point(&self, point: impl Into<Vec2>, within: f32) -> Option<Vec2> {
        let point = point.into();
        let closest_in = |block: Aabb| point.max(block.min).min(block.max);
        let distance = |block: Aabb| closest_in(block).as_dvec2().distance(point.as_dvec2());
        self.least(within.into(), &distance).map(closest_in)
    }

    /// Whether a solid pixel shares area with `circle`.
    pub fn overlaps_circle(&self, circle: Circle) -> bool {
        let is_inside = |point: Vec2| point.as_dvec2().distance(circle.center.as_dvec2()) < f64::from(circle.radius);
        self.closest_point(circle.center, circle.radius).is_some_and(is_inside)
    }

    /// Where `ray` first meets a solid pixel, with the normal of that pixel's side. No ray slips between two pixels that
    /// touch at a corner.
    pub fn cast_ray(&self, ray: Ray) -> Option<RayHit> {
        let (origin, direction): (DVec2, DVec2) = (ray.origin.as_dvec2(), ray.direction.as_dvec2());
        let arrival = |block: Aabb| match through_box(origin, direction, block) {
            (enter, leave, _) if enter <= leave && leave >= 0.0 => enter.max(0.0),
            _ => f64::NAN,
        };
        self.least(ray.limit.into(), &arrival)?.cast_ray(ray)
    }

    /// The solid pixel of least `cost`, if that is at most `limit`. No block may cost more than a part of it does, and
    /// one that costs NaN is left out.
    fn least(&self, limit: f64, cost: &impl Fn(Aabb) -> f64) -> Option<Aabb> {
        let mut best = (limit, None);
        self.descend(self.top_level(), UVec2::ZERO, cost, &mut best);
        best.1
    }

    /// Searches the four blocks from `corner` on, cheapest first.
    fn descend(&self, level: usize, corner: UVec2, cost: &impl Fn(Aabb) -> f64, best: &mut (f64, Option<Aabb>)) {
        let bounds =
            |block: UVec2| Aabb::new((block << level as u32).as_vec2(), ((block + 1) << level as u32).as_vec2());
        let mut blocks = [uvec2(0, 0), uvec2(1, 0), uvec2(0, 1), uvec2(1, 1)].map(|step| corner + step).map(|block| {
            (if self.any[level].get(block.x, block.y) { cost(bounds(block)).abs() } else { f64::NAN }, block)
        });
        sort::by(&mut blocks, |a, b| a.0.total_cmp(&b.0));
        for (block_cost, block) in blocks {
            let improves = block_cost < best.0 || (block_cost == best.0 && best.1.is_none());
            match level {
                0 if improves => *best = (block_cost, Some(bounds(block))),
                _ if improves => self.descend(level - 1, 2 * block, cost, best),
                _ => {}
            }
        }
    }
}
