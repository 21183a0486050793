//! What a body looks like, in its own frame.

use carom::geometry::Placement;
use carom::{Aabb, BodyType, Geometry, Pose, Shape, Vec2, vec2};

use super::palette::Ink;

/// A shape as edges with a radius all around.
pub struct Outline {
    pub edges: Vec<[Vec2; 2]>,
    pub radius: f32,
    pub filled: bool,
    /// The shorter side of its box, before it is turned.
    pub thickness: f32,
    /// For a circle, which looks the same at any angle: the direction of the mark that shows its spin.
    pub spoke: Option<Vec2>,
    /// For a sprite: the name of its image, and where that lies in the body.
    pub image: Option<(String, Placement)>,
}

impl Outline {
    fn new(shape: &Shape) -> Self {
        let pose = Pose::new(shape.at, shape.angle);
        let (edges, radius, filled): (Vec<_>, _, _) = match &shape.geometry {
            &Geometry::Circle { radius } => (vec![[Vec2::ZERO; 2]], radius, false),
            &Geometry::Rect { size, radius } => {
                let corners = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];
                (link(&corners.map(|corner| corner * size), true).collect(), radius, true)
            }
            &Geometry::Capsule { from, to, radius } => (vec![[from, to]], radius, false),
            &Geometry::Segment { from, to } => (vec![[from, to]], 0.0, false),
            Geometry::Chain { points, closed } => (link(points, *closed).collect(), 0.0, false),
            Geometry::Polygon { points, holes, radius } => {
                (std::iter::once(points).chain(holes).flat_map(|ring| link(ring, true)).collect(), *radius, true)
            }
            Geometry::Region(_) | Geometry::Sprite(_) => {
                (shape.geometry.outline().edges().map(<[Vec2; 2]>::from).collect(), 0.0, true)
            }
        };
        let spoke = matches!(shape.geometry, Geometry::Circle { .. }).then(|| pose.rot * Vec2::X);
        let core = if filled { Aabb::around(edges.as_flattened().iter().copied()).size().min_element() } else { 0.0 };
        let edges = edges.into_iter().map(|edge| edge.map(|end| pose * end)).collect();
        let image = shape.as_sprite().and_then(|sprite| sprite.image.clone().zip(sprite.image_placement(pose)));
        Self { edges, radius, filled, thickness: core + 2.0 * radius, spoke, image }
    }

    /// Whether it is a line with no thickness.
    pub fn is_thin(&self) -> bool {
        !self.filled && self.radius == 0.0
    }

    pub fn bounds(&self, pose: Pose) -> Aabb {
        Aabb::around(self.edges.as_flattened().iter().map(|&end| pose * end)).grown(self.radius)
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
        let outlines = shapes.iter().map(Outline::new).collect();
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
