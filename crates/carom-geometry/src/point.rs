//! How far a point is from a filled shape.

use glam::Vec2;

use crate::ring::{self, turn};
use crate::{Convex, Region, Segment};

impl Convex {
    /// Whether `point` is in the shape or on its surface.
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        self.core_contains(point) || distance_to_edges(ring::edges(self.vertices()), point) <= self.radius()
    }

    /// How far `point` is outside the surface: negative inside.
    ///
    /// ```
    /// let cushion = carom_geometry::Convex::rect(2.0, 2.0).rounded(0.5);
    /// assert_eq!(cushion.signed_distance([4.0, 5.0]), 4.5);
    /// assert_eq!(cushion.signed_distance([0.25, 0.0]), -1.25);
    /// ```
    pub fn signed_distance(&self, point: impl Into<Vec2>) -> f32 {
        let point = point.into();
        let distance = distance_to_edges(ring::edges(self.vertices()), point);
        (if self.core_contains(point) { -distance } else { distance }) - self.radius()
    }

    /// How far `point` is from the shape: zero inside.
    pub fn distance(&self, point: impl Into<Vec2>) -> f32 {
        self.signed_distance(point).max(0.0)
    }

    /// The point of the shape that is closest to `point`, which is `point` itself inside.
    pub fn closest_point(&self, point: impl Into<Vec2>) -> Vec2 {
        let point = point.into();
        match closest_edge(ring::edges(self.vertices()), point) {
            Some((distance, edge)) if distance > self.radius() && !self.core_contains(point) => {
                edge.closest_point(point).lerp(point, self.radius() / distance)
            }
            _ => point,
        }
    }

    fn core_contains(&self, point: Vec2) -> bool {
        self.vertices().len() >= 3 && ring::edges(self.vertices()).all(|(a, b)| turn(a, b, point) >= 0.0)
    }
}

impl Region {
    /// How far `point` is outside the boundary: negative inside, and infinite for an empty region.
    pub fn signed_distance(&self, point: impl Into<Vec2>) -> f32 {
        let point = point.into();
        let distance = distance_to_edges(self.edges(), point);
        if self.contains(point) { -distance } else { distance }
    }

    /// The point of the region that is closest to `point`, which is `point` itself inside. An empty region has none.
    pub fn closest_point(&self, point: impl Into<Vec2>) -> Option<Vec2> {
        let point = point.into();
        if self.contains(point) { Some(point) } else { Some(closest_edge(self.edges(), point)?.1.closest_point(point)) }
    }
}

fn closest_edge(edges: impl Iterator<Item = (Vec2, Vec2)>, point: Vec2) -> Option<(f32, Segment)> {
    let measured = edges.map(|(from, to)| Segment { from, to }).map(|edge| (edge.distance(point), edge));
    measured.min_by(|a, b| a.0.total_cmp(&b.0))
}

fn distance_to_edges(edges: impl Iterator<Item = (Vec2, Vec2)>, point: Vec2) -> f32 {
    closest_edge(edges, point).map_or(f32::INFINITY, |(distance, _)| distance)
}
