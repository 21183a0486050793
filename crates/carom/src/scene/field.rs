//! What a sensor does to the dynamic bodies in it.

use serde::{Deserialize, Serialize};

use super::flat::{Object, flat_object, need, unless};
use crate::Vec2;

/// What a sensor does to the dynamic bodies that overlap it. Fields add to gravity and to each other.
///
/// ```
/// use carom::{Body, Field, Shape, World};
///
/// let mut world = World::new();
/// world.add(Body::fixed().at([0.0, -2.0]).with(Shape::rect(20.0, 4.0).field(Field::liquid(1.0))))?;
/// let raft = world.add(Body::dynamic().at([0.0, 1.0]).with(Shape::rect(4.0, 1.0).density(0.25)))?;
/// (0..300).for_each(|_| world.step());
/// assert!((world.body(raft)?.at().y - 0.25).abs() < 0.02);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Object<FieldFields>", into = "FieldFields")]
#[non_exhaustive]
pub enum Field {
    /// Buoyancy and drag, by the area that is under.
    #[doc(alias = "buoyancy", alias = "water")]
    Liquid {
        /// In kg/m². Shapes that are less dense float.
        density: f32,
        /// In 1/s: the rate at which a body that floats in it takes on its velocity.
        drag: f32,
        /// Its velocity apart from that of the sensor, in the world's axes.
        flow: Vec2,
    },
    /// An acceleration of `strength` / r² toward the shape's centroid.
    Attraction {
        /// In units³/s². Below zero it repels.
        strength: f32,
    },
    /// The same acceleration everywhere: wind, or other gravity.
    Acceleration {
        /// In units/s², in the world's axes.
        vector: Vec2,
    },
}

impl Field {
    /// 1/s: a liquid's default drag, at which a floating body's bobbing falls a hundredfold in three seconds.
    pub const DRAG: f32 = 3.0;

    /// A still liquid of this density, in kg/m², with the default drag.
    pub fn liquid(density: f32) -> Self {
        Self::Liquid { density, drag: Self::DRAG, flow: Vec2::ZERO }
    }

    /// An acceleration of `strength` / r² toward the shape's centroid.
    pub fn attraction(strength: f32) -> Self {
        Self::Attraction { strength }
    }

    /// The same acceleration everywhere.
    pub fn acceleration(vector: impl Into<Vec2>) -> Self {
        Self::Acceleration { vector: vector.into() }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
enum FieldType {
    Liquid,
    Attraction,
    Acceleration,
}

flat_object!(
    FieldFields,
    "a field object",
    FieldType { density: f32, drag: f32, flow: Vec2, strength: f32, vector: Vec2 }
);

impl TryFrom<Object<FieldFields>> for Field {
    type Error = String;

    fn try_from(Object(mut fields): Object<FieldFields>) -> Result<Self, String> {
        let field = match fields.r#type {
            FieldType::Liquid => Self::Liquid {
                density: fields.density.take().unwrap_or(1.0),
                drag: fields.drag.take().unwrap_or(Self::DRAG),
                flow: fields.flow.take().unwrap_or_default(),
            },
            FieldType::Attraction => Self::attraction(need(&mut fields.strength, "strength")?),
            FieldType::Acceleration => Self::acceleration(need(&mut fields.vector, "vector")?),
        };
        fields.finish().map(|()| field)
    }
}

impl From<Field> for FieldFields {
    fn from(field: Field) -> Self {
        match field {
            Field::Liquid { density, drag, flow } => Self {
                density: Some(density),
                drag: unless(Field::DRAG, drag),
                flow: unless(Vec2::ZERO, flow),
                ..Self::of(FieldType::Liquid)
            },
            Field::Attraction { strength } => Self { strength: Some(strength), ..Self::of(FieldType::Attraction) },
            Field::Acceleration { vector } => Self { vector: Some(vector), ..Self::of(FieldType::Acceleration) },
        }
    }
}
