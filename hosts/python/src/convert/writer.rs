//! Descriptions on their way out.

use carom_picture::Images;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping, PyMappingProxy};
use serde::Serialize;
use serde_json::Value;

use super::names::Keys;
use super::{hinted, snake_case, texture_of};
use crate::error::{Error, Result};

hinted! {
    ReadOnly = "Mapping[str, Any]";
}

/// Turns the engine's types into dicts and lists, with Python's spelling.
#[derive(Clone, Copy)]
pub struct Writer<'a, 'py> {
    py: Python<'py>,
    /// With these, a sprite's image is a `Texture`, so that its description serves in any world.
    images: Option<&'a Images>,
}

impl<'a, 'py> Writer<'a, 'py> {
    pub fn new(py: Python<'py>) -> Self {
        Self { py, images: None }
    }

    pub fn with_textures(py: Python<'py>, images: &'a Images) -> Self {
        Self { py, images: Some(images) }
    }

    pub fn json(value: impl Serialize) -> Result<Value> {
        serde_json::to_value(value).map_err(|error| Error::invalid("description", error))
    }

    pub fn write(self, value: impl Serialize) -> Result<Bound<'py, PyAny>> {
        self.value(&Self::json(value)?, Keys::Engine)
    }

    /// For a property: an assignment to one of its keys would change nothing, and so must fail.
    pub fn read_only(self, value: impl Serialize) -> Result<ReadOnly<'py>> {
        let mapping = self.write(value)?.cast_into::<PyMapping>().map_err(PyErr::from)?;
        Ok(ReadOnly(PyMappingProxy::new(self.py, &mapping).into_any()))
    }

    /// The value of the field with this name.
    pub fn field(self, name: &str, value: &Value) -> Result<Bound<'py, PyAny>> {
        self.entry(Keys::Engine, name, value)
    }

    fn entry(self, keys: Keys, key: &str, value: &Value) -> Result<Bound<'py, PyAny>> {
        let image = value.as_str().filter(|_| keys == Keys::Engine && key == "image");
        match image.and_then(|name| self.images?.get(name)) {
            Some(image) => texture_of(self.py, image),
            None => self.value(value, keys.under(key)),
        }
    }

    fn value(self, value: &Value, keys: Keys) -> Result<Bound<'py, PyAny>> {
        let py = self.py;
        Ok(match value {
            Value::Null => py.None().into_bound(py),
            Value::Bool(flag) => flag.into_bound_py_any(py)?,
            Value::Number(number) if number.is_f64() => number.as_f64().into_bound_py_any(py)?,
            Value::Number(number) => number.as_i128().into_bound_py_any(py)?,
            Value::String(text) => text.into_bound_py_any(py)?,
            Value::Array(items) => {
                items.iter().map(|item| self.value(item, keys)).collect::<Result<Vec<_>>>()?.into_bound_py_any(py)?
            }
            Value::Object(object) => {
                let dict = PyDict::new(py);
                for (key, value) in object {
                    dict.set_item(keys.spell(key, snake_case), self.entry(keys, key, value)?)?;
                }
                dict.into_any()
            }
        })
    }
}
