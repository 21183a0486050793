//! Changes a shape by the fields that a scene file gives it.

use serde_json::{Map, Value};

use crate::{Error, Geometry, Result, Shape};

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
