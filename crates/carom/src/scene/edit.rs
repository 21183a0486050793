//! The edits of shapes and settings that a script can make.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Error, Result, Settings, Shape, Vec2};

/// A shape of a body: the first with a name, or the one at an index.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(untagged, expecting = "expected the name or the index of a shape")]
pub enum ShapeKey {
    /// The first shape with this name.
    Name(String),
    /// The shape at this index.
    Index(usize),
}

impl ShapeKey {
    /// Its index among these shapes.
    pub(crate) fn find(&self, shapes: &[Shape]) -> Result<usize> {
        let missing = |what: String| Error::invalid("shape", format!("the body has no shape {what}"));
        match *self {
            Self::Name(ref name) => (shapes.iter().position(|shape| shape.name.as_ref() == Some(name)))
                .ok_or_else(|| missing(format!("called `{name}`"))),
            Self::Index(index) => shapes.get(index).map(|_| index).ok_or_else(|| missing(format!("at index {index}"))),
        }
    }
}

/// Adds a shape to a body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields, expecting = "an object with `body` and `shape`")]
pub struct AddShape {
    /// The body's name.
    pub body: String,
    /// The new shape.
    pub shape: Shape,
}

/// Changes some fields of a shape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields, expecting = "an object with `body`, `shape` and `to`")]
pub struct SetShape {
    /// The body's name.
    pub body: String,
    /// The shape's name or index.
    pub shape: ShapeKey,
    /// An object of the fields to change.
    #[cfg_attr(feature = "typescript", tsify(type = "Partial<ShapeFields>"))]
    pub to: Value,
}

/// Removes a shape from a body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields, expecting = "an object with `body` and `shape`")]
pub struct RemoveShape {
    /// The body's name.
    pub body: String,
    /// The shape's name or index.
    pub shape: ShapeKey,
}

/// Changes the world's settings. What is left out stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an object of the settings to change")]
pub struct SetWorld {
    /// In units/s².
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gravity: Option<Vec2>,
    /// Steps in a second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hz: Option<f32>,
    /// Whether bodies may sleep.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sleep: Option<bool>,
    /// The closing speed above which a contact is reported as a hit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hit_speed: Option<f32>,
}

impl SetWorld {
    pub(crate) fn over(self, settings: Settings) -> Settings {
        Settings {
            gravity: self.gravity.or(settings.gravity),
            hz: self.hz.unwrap_or(settings.hz),
            sleep: self.sleep.unwrap_or(settings.sleep),
            hit_speed: self.hit_speed.or(settings.hit_speed),
            ..settings
        }
    }
}
