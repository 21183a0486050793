//! The description of a body.

use std::fmt;

use serde::de::Visitor;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::{BodyId, CharacterSettings, Shape, Vec2};

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum BodyType {
    /// Gravity, forces, contacts and joints move it.
    #[default]
    Dynamic,
    /// It never moves by itself.
    #[doc(alias = "Static")]
    Fixed,
    /// It keeps the velocity that it is given, whatever is in its way.
    Kinematic,
}

/// A body to add to a world.
///
/// ```
/// use carom::{Body, Shape};
/// let ball = Body::dynamic().at([0.0, 5.0]).spin(2.0).with(Shape::circle(0.5));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase", expecting = "a body object")]
#[doc(alias = "RigidBody", alias = "RigidBodyBuilder", alias = "BodyDef")]
pub struct Body {
    /// A name that no other body of the world has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What moves it.
    #[serde(rename = "type")]
    pub body_type: BodyType,
    /// Where its origin is. The origin is never moved to the centre of mass.
    #[doc(alias = "position", alias = "translation")]
    pub at: Vec2,
    /// Radians, from +x toward +y.
    #[doc(alias = "rotation")]
    pub angle: f32,
    /// The velocity of its centre of mass.
    #[doc(alias = "linear_velocity", alias = "linvel")]
    pub velocity: Vec2,
    /// Radians a second.
    #[doc(alias = "angular_velocity", alias = "angvel")]
    pub spin: f32,
    /// The rate at which its velocity decays, in 1/s.
    pub linear_damping: f32,
    /// The rate at which its spin decays, in 1/s.
    pub angular_damping: f32,
    /// How strongly gravity pulls it. By default 1.
    pub gravity_scale: f32,
    /// Whether it never turns.
    #[doc(alias = "fixed_rotation")]
    pub lock_rotation: bool,
    /// Whether nothing can move its centre of mass along the world's x axis, if it is dynamic.
    pub lock_x: bool,
    /// The same along y.
    pub lock_y: bool,
    /// Whether it starts asleep, and so at rest.
    pub asleep: bool,
    /// The speed below which it may fall asleep; 0 means never. By default 0.05 m/s, and less for tiny bodies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sleep_speed: Option<f32>,
    /// Whether it takes part in contacts, queries and time. By default it does.
    pub enabled: bool,
    /// Its mass in kg. By default, what its shapes weigh.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mass: Option<f32>,
    /// Its centre of mass, in its own frame. By default, that of its shapes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub center_of_mass: Option<Vec2>,
    /// Its moment of inertia about its centre of mass. By default, that of its shapes, in proportion to its mass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inertia: Option<f32>,
    /// What it is made of. A dynamic body whose shapes have no mass weighs 1 kg.
    pub shapes: Vec<Shape>,
    /// Makes it a character that each step moves, starting with the body's velocity. The body must be kinematic, with one
    /// convex shape, sensors apart.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub character: Option<CharacterSettings>,
    /// Anything of your own.
    #[serde(skip_serializing_if = "Value::is_null")]
    pub data: Value,
    /// A number of your own, such as an entity's. By default 0.
    #[serde(skip_serializing_if = "super::is_default")]
    pub user_data: u64,
}

impl Default for Body {
    fn default() -> Self {
        Self::dynamic()
    }
}

impl Body {
    /// A body that gravity, forces, contacts and joints move.
    pub fn dynamic() -> Self {
        Self {
            name: None,
            body_type: BodyType::Dynamic,
            at: Vec2::ZERO,
            angle: 0.0,
            velocity: Vec2::ZERO,
            spin: 0.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            lock_rotation: false,
            lock_x: false,
            lock_y: false,
            asleep: false,
            sleep_speed: None,
            enabled: true,
            mass: None,
            center_of_mass: None,
            inertia: None,
            shapes: Vec::new(),
            character: None,
            data: Value::Null,
            user_data: 0,
        }
    }

    /// A body that never moves by itself.
    #[doc(alias = "static", alias = "is_static")]
    pub fn fixed() -> Self {
        Self { body_type: BodyType::Fixed, ..Self::dynamic() }
    }

    /// A body that keeps the velocity it is given.
    pub fn kinematic() -> Self {
        Self { body_type: BodyType::Kinematic, ..Self::dynamic() }
    }

    /// Adds a shape.
    #[must_use]
    pub fn with(mut self, shape: Shape) -> Self {
        self.shapes.push(shape);
        self
    }

    /// Gives it a name that no other body of the world has.
    #[must_use]
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Puts its centre of mass at a point of its own frame.
    #[must_use]
    pub fn center_of_mass(self, center: impl Into<Vec2>) -> Self {
        Self { center_of_mass: Some(center.into()), ..self }
    }

    setters! {
        /// Puts its origin here.
        at: impl Into<Vec2>,
        /// Turns it, in radians from +x toward +y.
        angle: f32,
        /// Sets the velocity of its centre of mass.
        velocity: impl Into<Vec2>,
        /// Sets its spin, in radians a second.
        spin: f32,
        /// Sets the rate at which its velocity decays, in 1/s.
        linear_damping: f32,
        /// Sets the rate at which its spin decays, in 1/s.
        angular_damping: f32,
        /// Sets how strongly gravity pulls it.
        gravity_scale: f32,
        /// Sets whether it never turns.
        lock_rotation: bool,
        /// Sets whether it is held still along x.
        lock_x: bool,
        /// Sets whether it is held still along y.
        lock_y: bool,
        /// Sets whether it starts asleep.
        asleep: bool,
        /// Sets the speed below which it may fall asleep; 0 means never.
        sleep_speed: f32,
        /// Makes it a character that each step moves.
        character: CharacterSettings,
        /// Attaches anything of your own: a number, a string or any JSON value.
        data: impl Into<Value>,
        /// Attaches a number of your own.
        user_data: u64,
        /// Sets whether it takes part in contacts, queries and time.
        enabled: bool,
        /// Gives it a mass in kg, whatever its shapes weigh.
        mass: f32,
        /// Gives it a moment of inertia about its centre of mass.
        inertia: f32,
    }
}

/// A body, by handle or by name. Files hold names only.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum BodyKey {
    /// The body with this name.
    Name(String),
    /// The body with this handle.
    #[serde(skip)]
    Id(BodyId),
}

impl<'de> Deserialize<'de> for BodyKey {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        struct Name;

        impl Visitor<'_> for Name {
            type Value = BodyKey;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("the name of a body")
            }

            fn visit_str<E>(self, name: &str) -> Result<BodyKey, E> {
                Ok(name.into())
            }
        }
        reader.deserialize_str(Name)
    }
}

impl From<BodyId> for BodyKey {
    fn from(id: BodyId) -> Self {
        Self::Id(id)
    }
}

impl From<String> for BodyKey {
    fn from(name: String) -> Self {
        Self::Name(name)
    }
}

impl From<&str> for BodyKey {
    fn from(name: &str) -> Self {
        Self::Name(name.to_owned())
    }
}
