//! The one primitive that collides: a small convex polygon with rounding.

use glam::{Vec2, vec2};

use crate::{Aabb, Pose};

/// Every point within `radius` of a convex core of one to eight vertices.
///
/// One vertex makes a circle. Two make a capsule, or a segment when the radius is zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Convex {
    vertices: [Vec2; Self::MAX_VERTICES],
    count: u32,
    radius: f32,
}

impl Convex {
    /// The most vertices in a core. Comparing two cores takes time that grows with the square of this, so larger
    /// polygons are split into parts.
    pub const MAX_VERTICES: usize = 8;

    /// A circle.
    pub fn circle(center: impl Into<Vec2>, radius: f32) -> Self {
        Self::from_core(&[center.into()], radius)
    }

    /// Every point within `radius` of a segment. Equal ends give a circle.
    pub fn capsule(from: impl Into<Vec2>, to: impl Into<Vec2>, radius: f32) -> Self {
        let (from, to) = (from.into(), to.into());
        if from == to { Self::circle(from, radius) } else { Self::from_core(&[from, to], radius) }
    }

    /// A rectangle about the origin, from its full width and height.
    pub fn rect(width: f32, height: f32) -> Self {
        let (x, y) = (0.5 * width, 0.5 * height);
        Self::from_core(&[vec2(-x, -y), vec2(x, -y), vec2(x, y), vec2(-x, y)], 0.0)
    }

    /// A polygon from three to eight vertices that turn left at every corner, or `None` for anything else.
    pub fn polygon(vertices: &[Vec2]) -> Option<Self> {
        let count = vertices.len();
        let others_are_left_of = |i: usize| {
            let edge = vertices[(i + 1) % count] - vertices[i];
            (2..count).all(|k| edge.as_dvec2().perp_dot((vertices[(i + k) % count] - vertices[i]).as_dvec2()) > 0.0)
        };
        let valid = (3..=Self::MAX_VERTICES).contains(&count) && (0..count).all(others_are_left_of);
        valid.then(|| Self::from_core(vertices, 0.0))
    }

    fn from_core(core: &[Vec2], radius: f32) -> Self {
        let mut vertices = [core[0]; Self::MAX_VERTICES];
        vertices[..core.len()].copy_from_slice(core);
        Self { vertices, count: core.len() as u32, radius }
    }

    /// The same core with another radius.
    pub fn rounded(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// This shape without any vertex at which it has stopped turning left. Rounding can do that to a short edge when a
    /// shape is [`placed`](Self::placed), and the edge's normal is then wrong.
    pub fn tidied(&self) -> Self {
        if self.count > 2 && Self::polygon(self.vertices()).is_some()
            || self.count < 3 && self.vertices[0] != self.vertices[1]
        {
            return *self;
        }
        // Wraps the vertices, starting from the leftmost.
        let order = |a: &&Vec2, b: &&Vec2| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y));
        let first = *self.vertices().iter().min_by(order).unwrap_or(&self.vertices[0]);
        let (mut hull, mut count) = ([first; Self::MAX_VERTICES], 1);
        while count < self.vertices().len() {
            let from = |vertex: Vec2| vertex.as_dvec2() - hull[count - 1].as_dvec2();
            let next = self.vertices().iter().fold(hull[count - 1], |best, &vertex| {
                let turn = from(best).perp_dot(from(vertex));
                let is_farther = from(vertex).length_squared() > from(best).length_squared();
                if turn < 0.0 || turn == 0.0 && is_farther { vertex } else { best }
            });
            if next == first {
                break;
            }
            hull[count] = next;
            count += 1;
        }
        Self::from_core(&hull[..count], self.radius)
    }

    /// This shape, moved from a local frame to its parent.
    #[inline]
    pub fn placed(&self, pose: Pose) -> Self {
        Self { vertices: self.vertices.map(|vertex| pose * vertex), ..*self }
    }

    /// The vertices of the core, turning left.
    #[inline]
    pub fn vertices(&self) -> &[Vec2] {
        &self.vertices[..self.count as usize]
    }

    /// The vertices of the core, then its first vertex again until the array is full: element `i + 1`, wrapped, always
    /// ends edge `i`, and vector code needs no count.
    #[inline]
    pub fn padded_vertices(&self) -> &[Vec2; Self::MAX_VERTICES] {
        &self.vertices
    }

    /// How far the surface lies outside the core.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The tightest box around this shape when it is at `pose`.
    #[inline]
    pub fn bounds(&self, pose: Pose) -> Aabb {
        Aabb::around(self.vertices().iter().map(|&vertex| pose * vertex)).grown(self.radius)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tidying_keeps_thin_shapes_and_drops_what_rounding_broke() {
        assert_eq!(Convex::rect(2e5, 0.01).tidied(), Convex::rect(2e5, 0.01));
        let far = Pose::new([0.0, 1e4], 0.0);
        assert_eq!(Convex::rect(2.0, 1e-4).placed(far).tidied(), Convex::capsule([-1.0, 1e4], [1.0, 1e4], 0.0));
        let chipped = Convex::polygon(&[vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1e-4), vec2(0.0, 1.0)]).unwrap();
        assert_eq!(chipped.placed(far).tidied().vertices().len(), 3);
    }
}
