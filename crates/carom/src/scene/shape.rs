//! The description of a shape.

use carom_geometry::{Chunks, Region};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::flat::Object;
use super::shape_fields::ShapeFields;
use crate::{Field, Mix, Sprite, Vec2};

/// The form of a shape, in the shape's own frame.
#[derive(Clone, Debug, PartialEq)]
pub enum Geometry {
    /// A disc about the origin.
    Circle {
        /// Its radius.
        radius: f32,
    },
    /// A rectangle about the origin.
    Rect {
        /// Full width and height, before rounding.
        size: Vec2,
        /// Rounding, which is added all around.
        radius: f32,
    },
    /// Every point within a radius of a segment.
    Capsule {
        /// The centre of one end.
        from: Vec2,
        /// The centre of the other end.
        to: Vec2,
        /// Half its thickness.
        radius: f32,
    },
    /// A line with no thickness or mass, solid from both sides.
    Segment {
        /// One end.
        from: Vec2,
        /// The other end.
        to: Vec2,
    },
    /// Segments joined end to end, solid from both sides.
    Chain {
        /// The corners, in order.
        points: Vec<Vec2>,
        /// Whether the last point is joined to the first: `loop` in a file.
        closed: bool,
    },
    /// A filled outline: any number of points, convex or not, in either winding.
    Polygon {
        /// The outline.
        points: Vec<Vec2>,
        /// Outlines of the holes.
        holes: Vec<Vec<Vec2>>,
        /// Rounding, which is added all around. Only for a convex outline of at most eight corners.
        radius: f32,
    },
    /// A filled area of any form, which is what a cut leaves of a shape.
    Region(Chunks),
    /// The solid pixels of an image, or the solid cells of a tile map.
    Sprite(Box<Sprite>),
}

/// Which shapes a shape collides with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "CollisionGroups", alias = "InteractionGroups")]
pub struct Filter {
    /// The layers that the shape is on, one to a bit.
    #[doc(alias = "category_bits", alias = "memberships")]
    pub layers: u32,
    /// The layers that it collides with. Each shape of a pair must accept the other.
    #[doc(alias = "mask_bits")]
    pub collides_with: u32,
    /// Shapes that share a negative group never collide, and those that share a positive one always do.
    pub group: i32,
}

impl Default for Filter {
    fn default() -> Self {
        Self { layers: 1, collides_with: u32::MAX, group: 0 }
    }
}

impl Filter {
    /// Whether shapes with these two filters collide.
    #[inline]
    pub fn accepts(self, other: Self) -> bool {
        if self.group != 0 && self.group == other.group {
            return self.group > 0;
        }
        (self.layers & other.collides_with != 0) & (other.layers & self.collides_with != 0)
    }
}

/// A piece of a body: a form, its place in the body, a material and a filter.
///
/// ```
/// use carom::Shape;
/// let bumper = Shape::capsule([-1.0, 0.0], [1.0, 0.0], 0.2).at([0.0, 3.0]).restitution(0.9);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Object<ShapeFields>", into = "ShapeFields")]
#[doc(alias = "Collider", alias = "Fixture", alias = "ShapeDef")]
pub struct Shape {
    /// Its form.
    pub geometry: Geometry,
    /// Where its origin is in the body.
    pub at: Vec2,
    /// How it is turned in the body, in radians.
    pub angle: f32,
    /// In kg/m², whatever the world's unit. By default 1.
    pub density: f32,
    /// By default 0.6.
    pub friction: f32,
    /// The share of closing speed that a bounce gives back. By default 0. Above 1 it adds energy, as a bumper does.
    #[doc(alias = "bounce", alias = "bounciness", alias = "elasticity")]
    pub restitution: f32,
    /// How a pair's frictions mix. If neither shape has a rule, the pair takes the geometric mean.
    pub friction_mix: Option<Mix>,
    /// How a pair's restitutions mix. If neither shape has a rule, the pair takes the larger.
    pub restitution_mix: Option<Mix>,
    /// The torque that resists rolling, over the normal force times the radius. By default 0. A pair takes the larger.
    pub rolling_resistance: f32,
    /// The speed at which its surface runs around it, clockwise on screen: what lies on top is carried to the right.
    #[doc(alias = "tangent_speed", alias = "surface_velocity")]
    pub conveyor: f32,
    /// Whether it only reports overlaps. A sensor pushes nothing and weighs nothing.
    #[doc(alias = "trigger", alias = "is_sensor", alias = "area")]
    pub sensor: bool,
    /// Whether it is solid only from above on screen. That side turns with the body.
    #[doc(alias = "one_sided", alias = "platform")]
    pub one_way: bool,
    /// Whether the hook of [`World::step_with`](crate::World::step_with) is asked about its contacts.
    pub pre_solve: bool,
    /// What it does to the dynamic bodies in it. Only a sensor has one.
    pub field: Option<Field>,
    /// Which shapes it collides with.
    pub filter: Filter,
    /// What you call it, such as `head`. Shapes may share a name.
    pub name: Option<String>,
    /// Anything of your own.
    pub data: Value,
    /// A number of your own, such as an entity's. By default 0.
    pub user_data: u64,
}

fn collect(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Vec<Vec2> {
    points.into_iter().map(Into::into).collect()
}

impl Shape {
    /// A shape of the default material.
    pub fn new(geometry: Geometry) -> Self {
        let filter = Filter::default();
        Self {
            geometry,
            at: Vec2::ZERO,
            angle: 0.0,
            density: 1.0,
            friction: 0.6,
            restitution: 0.0,
            friction_mix: None,
            restitution_mix: None,
            rolling_resistance: 0.0,
            conveyor: 0.0,
            sensor: false,
            one_way: false,
            pre_solve: false,
            field: None,
            filter,
            name: None,
            data: Value::Null,
            user_data: 0,
        }
    }

    /// A shape like this one in all but its form.
    #[must_use]
    pub fn with_geometry(&self, geometry: Geometry) -> Self {
        Self { geometry, name: self.name.clone(), data: self.data.clone(), ..*self }
    }

    /// All of it but its form and place.
    pub(crate) fn material(&self) -> Self {
        Self { at: Vec2::ZERO, angle: 0.0, ..self.with_geometry(Geometry::Circle { radius: 1.0 }) }
    }

    /// A disc.
    #[doc(alias = "ball", alias = "disc")]
    pub fn circle(radius: f32) -> Self {
        Self::new(Geometry::Circle { radius })
    }

    /// A rectangle, from its full width and height.
    #[doc(alias = "box", alias = "cuboid", alias = "rectangle")]
    pub fn rect(width: f32, height: f32) -> Self {
        Self::rounded_rect(width, height, 0.0)
    }

    /// A rectangle with `radius` of rounding added all around.
    pub fn rounded_rect(width: f32, height: f32, radius: f32) -> Self {
        Self::new(Geometry::Rect { size: Vec2::new(width, height), radius })
    }

    /// Every point within `radius` of a segment.
    pub fn capsule(from: impl Into<Vec2>, to: impl Into<Vec2>, radius: f32) -> Self {
        Self::new(Geometry::Capsule { from: from.into(), to: to.into(), radius })
    }

    /// A line with no thickness or mass.
    #[doc(alias = "edge", alias = "line")]
    pub fn segment(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self::new(Geometry::Segment { from: from.into(), to: to.into() })
    }

    /// Segments joined end to end.
    #[doc(alias = "polyline", alias = "heightfield")]
    pub fn chain(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::new(Geometry::Chain { points: collect(points), closed: false })
    }

    /// Segments joined into a loop, which is hollow.
    #[doc(alias = "loop")]
    pub fn closed_chain(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::new(Geometry::Chain { points: collect(points), closed: true })
    }

    /// A filled outline: any number of points, convex or not, in either winding.
    #[doc(alias = "convex_hull", alias = "concave", alias = "convex_decomposition", alias = "from_vertices")]
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::rounded_polygon(points, 0.0)
    }

    /// A convex outline of at most eight corners, with `radius` of rounding added all around.
    pub fn rounded_polygon(points: impl IntoIterator<Item = impl Into<Vec2>>, radius: f32) -> Self {
        Self::new(Geometry::Polygon { points: collect(points), holes: Vec::new(), radius })
    }

    /// A filled outline with holes in it.
    pub fn polygon_with_holes(
        points: impl IntoIterator<Item = impl Into<Vec2>>,
        holes: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<Vec2>>>,
    ) -> Self {
        let holes = holes.into_iter().map(collect).collect();
        Self::new(Geometry::Polygon { points: collect(points), holes, radius: 0.0 })
    }

    /// A filled area of any form, with any number of islands.
    pub fn region(region: Region) -> Self {
        Self::new(Geometry::Region(region.into()))
    }

    setters! {
        /// Puts its origin here in the body.
        at: impl Into<Vec2>,
        /// Turns it in the body, in radians.
        angle: f32,
        /// Sets its density, in kg/m².
        density: f32,
        /// Sets its coefficient of friction.
        friction: f32,
        /// Sets the share of closing speed that a bounce gives back.
        restitution: f32,
        /// Sets how its friction mixes with another shape's.
        friction_mix: Mix,
        /// Sets how its restitution mixes with another shape's.
        restitution_mix: Mix,
        /// Sets the torque that resists rolling, over the normal force times the radius.
        rolling_resistance: f32,
        /// Sets the speed at which its surface runs around it, clockwise on screen.
        conveyor: f32,
        /// Sets whether it only reports overlaps.
        sensor: bool,
        /// Sets whether it is solid only from above on screen.
        one_way: bool,
        /// Sets whether the hook of [`World::step_with`](crate::World::step_with) is asked about its contacts.
        pre_solve: bool,
        /// Attaches anything of your own: a number, a string or any JSON value.
        data: impl Into<Value>,
        /// Attaches a number of your own.
        user_data: u64,
    }

    /// Gives it a name.
    #[must_use]
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Makes it a sensor with this field.
    #[must_use]
    pub fn field(self, field: Field) -> Self {
        Self { sensor: true, field: Some(field), ..self }
    }

    /// Puts it on these layers, one to a bit.
    #[must_use]
    pub fn layers(mut self, layers: u32) -> Self {
        self.filter.layers = layers;
        self
    }

    /// Makes it collide with these layers alone.
    #[must_use]
    pub fn collides_with(mut self, layers: u32) -> Self {
        self.filter.collides_with = layers;
        self
    }

    /// Shapes that share a negative group never collide, and those that share a positive one always do.
    #[must_use]
    pub fn group(mut self, group: i32) -> Self {
        self.filter.group = group;
        self
    }
}
