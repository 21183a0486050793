//! Changes that a scene makes to itself as it runs.

use serde::{Deserialize, Serialize};

use super::flat::Object;
use crate::{Body, Carve, Explosion, Fracture, Joint, Slice, Vec2};

/// One change, and when to make it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Object<EntryFields>", into = "EntryFields")]
pub struct ScriptEntry {
    /// It runs once this many steps are done, so 0 is before the first.
    pub step: u64,
    /// What it does.
    pub action: Action,
}

/// Moves a body or sets its speed. What is left out stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields, expecting = "an object with `body` and what to set")]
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
    /// Moves a body or sets its speed.
    Set(SetBody) = set,
    /// Has the two bodies of these names pass through each other.
    Ignore([String; 2]) = ignore,
    /// Has two bodies that ignore each other collide again.
    Unignore([String; 2]) = unignore,
    /// Cuts along a path.
    Slice(Slice) = slice,
    /// Removes all that a shape covers.
    Carve(Carve) = carve,
    /// Breaks a body into pieces.
    Fracture(Fracture) = fracture,
    /// Pushes the bodies around a point.
    Explode(Explosion) = explode,
}
