//! Changes that a scene makes to itself as it runs.

use serde::{Deserialize, Serialize};

use super::flat::Object;
use crate::{
    AddShape, Body, BodyType, Carve, Explosion, Fill, Fracture, Joint, RemoveShape, SetShape, SetWorld, Slice, Vec2,
};

/// One change, and when to make it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Object<EntryFields>", into = "EntryFields")]
pub struct ScriptEntry {
    /// It runs once this many steps are done, so 0 is before the first.
    pub step: u64,
    /// What it does.
    pub action: Action,
}

/// Changes a body. What is left out stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an object with `body` and what to set")]
pub struct SetBody {
    /// The body's name.
    pub body: String,
    /// Where its origin goes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Vec2>,
    /// Its new angle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub angle: Option<f32>,
    /// The new velocity of its centre of mass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub velocity: Option<Vec2>,
    /// Its new spin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spin: Option<f32>,
    /// What moves it.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub body_type: Option<BodyType>,
    /// Whether it takes part in contacts, queries and time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enabled: Option<bool>,
    /// Whether it never turns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lock_rotation: Option<bool>,
    /// Whether it is held still along x.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lock_x: Option<bool>,
    /// Whether it is held still along y.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lock_y: Option<bool>,
    /// Its mass in kg.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mass: Option<f32>,
    /// Its centre of mass, in its own frame.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub center_of_mass: Option<Vec2>,
    /// Its moment of inertia about its centre of mass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inertia: Option<f32>,
    /// How strongly gravity pulls it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gravity_scale: Option<f32>,
    /// Factors by which to stretch it along its own axes. A negative one mirrors it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<Vec2>,
}

/// Declares the actions, and the object in which a file holds exactly one of them.
macro_rules! actions {
    ($($(#[$doc:meta])* $variant:ident($type:ty) = $field:ident),* $(,)?) => {
        /// What a script entry does.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Action {
            $($(#[$doc])* $variant($type),)*
        }

        #[derive(Default, Serialize, Deserialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        #[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "a script entry")]
        struct EntryFields {
            step: u64,
            $(#[serde(skip_serializing_if = "Option::is_none")] $field: Option<$type>,)*
        }

        impl TryFrom<Object<EntryFields>> for ScriptEntry {
            type Error = &'static str;

            fn try_from(Object(fields): Object<EntryFields>) -> Result<Self, Self::Error> {
                let mut actions = [$(fields.$field.map(Action::$variant)),*].into_iter().flatten();
                match (actions.next(), actions.next()) {
                    (Some(action), None) => Ok(Self { step: fields.step, action }),
                    _ => Err("a script entry takes `step` and exactly one action, such as `add`, `remove` or `set`"),
                }
            }
        }

        impl From<ScriptEntry> for EntryFields {
            fn from(ScriptEntry { step, action }: ScriptEntry) -> Self {
                match action {
                    $(Action::$variant(value) => Self { step, $field: Some(value), ..Self::default() },)*
                }
            }
        }
    };
}

actions! {
    /// Adds a body.
    Add(Body) = add,
    /// Adds a joint.
    AddJoint(Joint) = add_joint,
    /// Removes the body of this name, and its joints.
    Remove(String) = remove,
    /// Changes a body.
    Set(SetBody) = set,
    /// Has the two bodies of these names pass through each other.
    Ignore([String; 2]) = ignore,
    /// Has two bodies that ignore each other collide again.
    Unignore([String; 2]) = unignore,
    /// Adds a shape to a body.
    AddShape(AddShape) = add_shape,
    /// Changes some fields of a shape.
    SetShape(SetShape) = set_shape,
    /// Removes a shape from a body.
    RemoveShape(RemoveShape) = remove_shape,
    /// Changes the world's settings.
    SetWorld(SetWorld) = set_world,
    /// Cuts along a path.
    Slice(Slice) = slice,
    /// Removes all that a shape covers.
    Carve(Carve) = carve,
    /// Adds all that a shape covers to a body.
    Fill(Fill) = fill,
    /// Breaks a body into pieces.
    Fracture(Fracture) = fracture,
    /// Pushes the bodies around a point.
    Explode(Explosion) = explode,
}
