//! The form of a body.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_math::prelude::*;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use carom::Shape;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::SpawnOrder;
use crate::planar::{Planar, scaled, to_engine, without_pixels};

/// A shape of the nearest [`RigidBody`](crate::RigidBody) at or above its entity. With no such body it is static.
///
/// Sizes are in the entity's own frame, so they follow its `Transform` and those above it, scale included. Inserting
/// another changes the shape in place: the body keeps its contacts and joints. Clones share their memory.
///
/// It can be made from Bevy's primitives, and from any [`carom::Shape`]. Such a shape keeps each part of its material
/// that no component sets.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(opaque, Component, Clone, Debug, Serialize, Deserialize)]
#[require(Transform, SpawnOrder = SpawnOrder::next())]
pub struct Collider {
    shapes: Arc<[Shape]>,
    /// What has been applied to them already. A cut leaves shapes in the body's frame, and they are kept so, since
    /// scaling a whole terrain back would cost far more than the crater did.
    placed: Placement,
}

impl Collider {
    /// A disc.
    #[doc(alias = "ball")]
    pub fn circle(radius: f32) -> Self {
        Shape::circle(radius).into()
    }

    /// A rectangle, from its full width and height.
    #[doc(alias = "cuboid")]
    pub fn rectangle(width: f32, height: f32) -> Self {
        Shape::rect(width, height).into()
    }

    /// A rectangle with `radius` of rounding added all around.
    pub fn round_rectangle(width: f32, height: f32, radius: f32) -> Self {
        Shape::rounded_rect(width, height, radius).into()
    }

    /// An upright capsule, with `length` between the centres of its ends.
    pub fn capsule(radius: f32, length: f32) -> Self {
        Self::capsule_endpoints(radius, Vec2::new(0.0, -0.5 * length), Vec2::new(0.0, 0.5 * length))
    }

    /// Every point within `radius` of a segment.
    pub fn capsule_endpoints(radius: f32, from: Vec2, to: Vec2) -> Self {
        Shape::capsule(to_engine(from), to_engine(to), radius).into()
    }

    /// A line with no thickness or mass, solid from both sides.
    pub fn segment(from: Vec2, to: Vec2) -> Self {
        Shape::segment(to_engine(from), to_engine(to)).into()
    }

    /// A triangle, in either winding.
    pub fn triangle(a: Vec2, b: Vec2, c: Vec2) -> Self {
        Self::polygon([a, b, c])
    }

    /// Segments joined end to end, with no seams.
    #[doc(alias = "chain", alias = "heightfield")]
    pub fn polyline(points: impl IntoIterator<Item = Vec2>) -> Self {
        Shape::chain(points.into_iter().map(to_engine)).into()
    }

    /// A filled outline: any number of points, convex or not, in either winding.
    #[doc(alias = "convex_decomposition", alias = "trimesh")]
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Self {
        Shape::polygon(points.into_iter().map(to_engine)).into()
    }

    /// Several colliders as one, each at a place and an angle of its own.
    pub fn compound(parts: impl IntoIterator<Item = (impl Into<Isometry2d>, Self)>) -> Self {
        parts.into_iter().flat_map(|(pose, part)| part.shapes_moved(pose.into())).collect::<Vec<_>>().into()
    }

    /// Its shapes when it is at `pose`, with no scale.
    pub(crate) fn shapes_moved(&self, pose: Isometry2d) -> Vec<Shape> {
        let placement = Placement { local: pose.into(), ..Placement::IDENTITY };
        self.shapes_at(placement).expect("a scale that a shape has taken can be undone")
    }

    /// The collider that gives exactly these shapes at `placed`.
    pub(crate) fn already_placed(shapes: Vec<Shape>, placed: Placement) -> Self {
        Self { shapes: shapes.into(), placed }
    }

    /// Its shapes in the frame of a body.
    pub(crate) fn shapes_at(&self, placement: Placement) -> carom::Result<Vec<Shape>> {
        let shapes = self.shapes.iter().cloned();
        if placement == self.placed {
            return Ok(shapes.collect());
        }
        shapes.map(|shape| placement.place(self.placed.unplace(shape)?)).collect()
    }

    /// How many shapes it has.
    pub(crate) fn len(&self) -> usize {
        self.shapes.len()
    }

    /// Whether it may have more shapes than that in a world, where each material of a tile map is one.
    pub(crate) fn has_tiles(&self) -> bool {
        self.shapes.iter().filter_map(Shape::as_sprite).any(carom::Sprite::is_tile_map)
    }

    /// Whether the two are clones of one. It is quick for any size of shape.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shapes, &other.shapes)
    }
}

impl From<Shape> for Collider {
    fn from(shape: Shape) -> Self {
        Self { shapes: Arc::new([shape]), placed: Placement::IDENTITY }
    }
}

impl From<Vec<Shape>> for Collider {
    fn from(shapes: Vec<Shape>) -> Self {
        Self::already_placed(shapes, Placement::IDENTITY)
    }
}

impl From<Collider> for Vec<Shape> {
    /// Its shapes, in its entity's frame.
    fn from(collider: Collider) -> Self {
        collider.shapes_moved(Isometry2d::IDENTITY)
    }
}

/// As the JSON of a scene's shapes, in a string, which any of Bevy's formats can hold. An image or a tile map is
/// written as its outline.
impl Serialize for Collider {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        let shapes = Vec::from_iter(self.shapes_moved(Isometry2d::IDENTITY).into_iter().map(without_pixels));
        serde_json::to_string(&shapes).map_err(ser::Error::custom)?.serialize(writer)
    }
}

impl<'de> Deserialize<'de> for Collider {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        serde_json::from_str::<Vec<Shape>>(&String::deserialize(reader)?).map(Self::from).map_err(de::Error::custom)
    }
}

impl From<Circle> for Collider {
    fn from(circle: Circle) -> Self {
        Self::circle(circle.radius)
    }
}

impl From<Rectangle> for Collider {
    fn from(rectangle: Rectangle) -> Self {
        Self::rectangle(rectangle.size().x, rectangle.size().y)
    }
}

impl From<Capsule2d> for Collider {
    fn from(capsule: Capsule2d) -> Self {
        Self::capsule(capsule.radius, 2.0 * capsule.half_length)
    }
}

impl From<Triangle2d> for Collider {
    fn from(triangle: Triangle2d) -> Self {
        Self::polygon(triangle.vertices)
    }
}

impl From<RegularPolygon> for Collider {
    fn from(polygon: RegularPolygon) -> Self {
        Self::polygon(polygon.vertices(0.0))
    }
}

/// Takes a collider out of its body, as if it were not there.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
pub struct ColliderDisabled;

/// Holds a body still until its collider has been made from an asset, so that it does not fall through the floor.
#[derive(Component, Clone, Copy, Default)]
pub(crate) struct Loading;

/// Where a collider is in its body. The body's scale is applied apart, so that it shears a turned child as it does its
/// mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    /// From the collider's entity to the body's.
    pub local: Planar,
    /// The body's, in the world.
    pub scale: carom::Vec2,
}

impl Placement {
    pub const IDENTITY: Self = Self { local: Planar::IDENTITY, scale: carom::Vec2::ONE };

    fn place(self, shape: Shape) -> carom::Result<Shape> {
        scaled(self.local.place(shape)?, self.scale)
    }

    fn unplace(self, shape: Shape) -> carom::Result<Shape> {
        self.local.unplace(scaled(shape, self.scale.recip())?)
    }
}
