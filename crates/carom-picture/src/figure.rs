//! What a body looks like, in its own frame.

use carom::geometry::{Chunks, Placement};
use carom::{Aabb, BodyType, Geometry, Pose, Shape, Vec2};

use crate::palette::Ink;

/// A shape as edges with a radius all around.
pub struct Outline {
    /// In the shape's frame.
    edges: Vec<[Vec2; 2]>,
    /// What a fixed region or sprite has in place of edges. They are shared with the world, and so with the figure of
    /// the same terrain before each crater. Merging them would cost as much as the whole terrain, every time.
    chunks: Chunks,
    /// The shape's place in the body.
    pub pose: Pose,
    pub radius: f32,
    pub filled: bool,
    /// The shorter side of its box, before it is turned.
    pub thickness: f32,
    /// A circle looks the same at any angle, and needs a mark to show its spin.
    pub is_circle: bool,
    /// For a sprite: the name of its image, and where that lies in the body.
    pub image: Option<(String, Placement)>,
}

impl Outline {
    fn new(shape: &Shape, body_type: BodyType) -> Self {
        // A moving body is not painted with an overlap, so the borders between its chunks would show.
        let chunks = shape.geometry.chunks().filter(|_| body_type == BodyType::Fixed);
        let (edges, radius, filled): (Vec<_>, _, _) = match &shape.geometry {
            &Geometry::Circle { radius } => (vec![[Vec2::ZERO; 2]], radius, false),
            &Geometry::Rect { size, radius } => {
                (link(&Aabb::new(-0.5 * size, 0.5 * size).corners(), true).collect(), radius, true)
            }
            &Geometry::Capsule { from, to, radius } => (vec![[from, to]], radius, false),
            &Geometry::Segment { from, to } => (vec![[from, to]], 0.0, false),
            Geometry::Chain { points, closed } => (link(points, *closed).collect(), 0.0, false),
            Geometry::Polygon { points, holes, radius } => {
                (std::iter::once(points).chain(holes).flat_map(|ring| link(ring, true)).collect(), *radius, true)
            }
            _ if chunks.is_some() => (Vec::new(), 0.0, true),
            Geometry::Region(_) | Geometry::Sprite(_) => {
                (shape.geometry.outline().edges().map(<[Vec2; 2]>::from).collect(), 0.0, true)
            }
        };
        let (pose, chunks) = (shape.pose(), chunks.cloned().unwrap_or_default());
        let bounds = Aabb::around(edges.as_flattened().iter().copied()).union(chunks.bounds());
        let thickness = if filled { bounds.size().min_element() } else { 0.0 } + 2.0 * radius;
        let image = shape.as_sprite().and_then(|sprite| sprite.image.clone().zip(sprite.image_placement(pose)));
        let is_circle = matches!(shape.geometry, Geometry::Circle { .. });
        Self { edges, chunks, pose, radius, filled, thickness, is_circle, image }
    }

    /// Offers each set of edges that is painted as one, with every end taken from the shape's frame by `place`.
    pub fn trace(
        &self,
        place: impl Fn(Vec2) -> Vec2,
        buffer: &mut Vec<[Vec2; 2]>,
        mut paint: impl FnMut(&[[Vec2; 2]]),
    ) {
        buffer.clear();
        buffer.extend(self.edges.iter().map(|edge| edge.map(&place)));
        paint(buffer);
        for chunk in self.chunks.iter() {
            buffer.clear();
            buffer.extend(chunk.edges().map(|(from, to)| [place(from), place(to)]));
            paint(buffer);
        }
    }

    /// Whether it is a line with no thickness.
    pub fn is_thin(&self) -> bool {
        !self.filled && self.radius == 0.0
    }

    pub fn bounds(&self, pose: Pose) -> Aabb {
        let (pose, corners) = (pose * self.pose, self.chunks.iter().flat_map(|chunk| chunk.rings().flatten()));
        Aabb::around(self.edges.as_flattened().iter().chain(corners).map(|&end| pose * end)).grown(self.radius)
    }
}

/// The edges from each point to the next.
pub fn link(points: &[Vec2], closed: bool) -> impl Iterator<Item = [Vec2; 2]> {
    let ends = points.iter().skip(1).chain(points.first().filter(|_| closed));
    points.iter().zip(ends).map(|(&from, &to)| [from, to])
}

/// A body, for as long as its shapes and type stay the same.
pub struct Figure {
    /// Only while the body has them, since a sprite's mask can be large.
    pub shapes: Vec<Shape>,
    pub body_type: BodyType,
    pub outlines: Vec<Outline>,
    pub ink: Ink,
    /// Where it was first seen.
    pub entrance: Pose,
    /// The longer side of its box.
    pub size: f32,
}

impl Figure {
    pub fn new(shapes: &[Shape], body_type: BodyType, ink: Ink, entrance: Pose) -> Self {
        let outlines = shapes.iter().map(|shape| Outline::new(shape, body_type)).collect();
        let figure = Self { shapes: shapes.to_vec(), body_type, outlines, ink, entrance, size: 0.0 };
        Self { size: figure.bounds(Pose::IDENTITY).size().max_element(), ..figure }
    }

    pub fn is_fixed(&self) -> bool {
        self.body_type == BodyType::Fixed
    }

    pub fn bounds(&self, pose: Pose) -> Aabb {
        self.outlines.iter().map(|outline| outline.bounds(pose)).fold(Aabb::EMPTY, Aabb::union)
    }
}
