//! The edits of shapes and settings that a script can make.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Error, Geometry, Result, Settings, Shape, Vec2};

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

impl Shape {
    /// The same shape with some fields changed, given as a scene file has them. `null` gives a field its default.
    /// With another `type`, no field of the old form is kept.
    ///
    /// ```
    /// use carom::Shape;
    /// let grown = Shape::circle(0.2).name("head").with_fields(&serde_json::json!({ "radius": 0.3, "friction": 0 }))?;
    /// assert_eq!(grown, Shape::circle(0.3).name("head").friction(0.0));
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `fields` is not an object, or the result is not a shape.
    pub fn with_fields(&self, fields: &Value) -> Result<Self> {
        let fields = fields.as_object().ok_or_else(|| Error::invalid("to", "must be an object of a shape's fields"))?;
        let is_form = |name: &String| super::shape_fields::FORM_FIELDS.contains(&name.as_str());
        // A form that is not changed is not written out, which for a terrain would be slow and lose its pixels.
        let stand_in = Geometry::Circle { radius: 1.0 };
        let keeps_form = !fields.keys().any(is_form);
        let form = if keeps_form { stand_in } else { self.geometry.clone() };
        let mut all = fields_of(&Self { data: Value::Null, ..self.with_geometry(form) });
        if fields.get("type").is_some_and(|kind| Some(kind) != all.get("type")) {
            all.retain(|name, _| !is_form(name));
        }
        all.extend(fields.clone());
        let data = all.remove("data").unwrap_or_else(|| self.data.clone());
        let mut shape = Self { data, ..shape_of(all)? };
        if keeps_form {
            shape.geometry = self.geometry.clone();
        } else if let Some((new, old)) = shape.as_sprite_mut().zip(self.as_sprite())
            && !fields.contains_key("rows")
        {
            new.inherit_pixels(old);
        }
        Ok(shape)
    }
}

// Both go through text, by the reader and writer of scenes, of which WebAssembly then needs no second copy.
fn fields_of(shape: &Shape) -> Map<String, Value> {
    serde_json::to_string(shape).and_then(|text| serde_json::from_str(&text)).unwrap_or_default()
}

fn shape_of(fields: Map<String, Value>) -> Result<Shape> {
    let text = Value::Object(fields).to_string();
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(&text)).map_err(|error| {
        let problem = error.to_string();
        Error::invalid("to", problem.trim_start_matches(".: ").split(" at line ").next().unwrap_or_default())
    })
}
