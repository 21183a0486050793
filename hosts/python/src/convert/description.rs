//! Descriptions. Keyword arguments and dicts become JSON, which the engine reads as it does a scene file. So no field of
//! a world, body, shape, joint or cut is named here.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PyMapping, PyString, PyTuple};
use serde::de::DeserializeOwned;
use serde_json::{Map, Number, Value};

use super::names::Keys;
use super::textures::texture_class;
use super::{Textures, camel_case, hinted, respelled, snake_case};
use crate::error::{Error, Result};

hinted! {
    Json = "Any";
    ShapeLike = "ShapeFields | Shape";
}

/// Keyword arguments.
pub type Fields<'a, 'py> = &'a Bound<'py, PyDict>;

/// Reads JSON as one of the engine's types. An error names the field as Python spells it.
pub fn parse<T: DeserializeOwned>(json: Value) -> Result<T> {
    serde_path_to_error::deserialize(json).map_err(|error| {
        let path = snake_case(&error.path().to_string());
        Error::invalid(if path == "." { "value" } else { &path }, respelled(&error.inner().to_string()))
    })
}

/// Turns Python's objects into JSON, and keeps the textures that it meets.
#[derive(Default)]
pub struct Description<'py> {
    pub textures: Textures<'py>,
    /// The way to the value that is being read, for messages.
    path: Vec<Step>,
}

enum Step {
    Key(String),
    Index(usize),
}

impl<'py> Description<'py> {
    /// Keyword arguments, as an object.
    pub fn fields(&mut self, fields: Option<Fields<'_, 'py>>) -> Result<Map<String, Value>> {
        fields.map_or(Ok(Map::new()), |fields| self.object(fields.as_mapping(), Keys::Engine))
    }

    /// The value of the field with this name.
    pub fn field(&mut self, name: &str, value: &Bound<'py, PyAny>) -> Result<Value> {
        self.nested(Step::Key(name.to_owned()), value, Keys::Engine.under(name))
    }

    fn nested(&mut self, step: Step, value: &Bound<'py, PyAny>, keys: Keys) -> Result<Value> {
        // Which also stops a list that holds itself.
        if self.path.len() > carom::limits::MAX_NESTING {
            self.path.truncate(1);
            return Err(Error::invalid(self.place(), "is nested too deeply"));
        }
        self.path.push(step);
        let json = self.value(value, keys)?;
        self.path.pop();
        Ok(json)
    }

    fn value(&mut self, value: &Bound<'py, PyAny>, keys: Keys) -> Result<Value> {
        if value.is_none() {
            Ok(Value::Null)
        } else if let Ok(number) = value.cast::<PyFloat>() {
            let finite = Number::from_f64(number.value());
            finite
                .map(Value::Number)
                .ok_or_else(|| Error::invalid(self.place(), format!("must be finite, not {number}")))
        } else if let Ok(flag) = value.cast::<PyBool>() {
            Ok(flag.is_true().into())
        } else if value.is_instance_of::<PyInt>() {
            let whole = value.extract::<i64>().map(Value::from).or_else(|_| value.extract::<u64>().map(Value::from));
            whole.map_err(|_| Error::invalid(self.place(), "does not fit in 64 bits"))
        } else if let Ok(text) = value.cast::<PyString>() {
            Ok(text.to_str()?.into())
        } else if value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyList>() {
            self.list(value, keys)
        } else if let Ok(mapping) = value.cast::<PyMapping>() {
            self.object(mapping, keys).map(Value::Object)
        } else {
            self.foreign(value, keys)
        }
    }

    /// Textures, live shapes, NumPy's arrays and numbers, and the vectors of other libraries.
    fn foreign(&mut self, value: &Bound<'py, PyAny>, keys: Keys) -> Result<Value> {
        if keys != Keys::User && value.is_instance(texture_class(value.py())?)? {
            let name: String = value.getattr("name")?.extract()?;
            self.textures.0.insert(name.clone(), value.clone());
            Ok(name.into())
        } else if keys != Keys::User && value.is_instance_of::<crate::handles::Shape>() {
            self.value(&value.call_method0("describe")?, keys)
        } else if let Some(to_list) = value.getattr_opt("tolist")?
            && let plain = to_list.call0()?
            && !plain.get_type().is(value.get_type())
        {
            self.value(&plain, keys)
        } else if value.hasattr("__getitem__")? && value.len().is_ok() && !value.is_instance_of::<PyBytes>() {
            self.list(value, keys)
        } else {
            Err(Error::wrong_type(self.place(), format!("cannot be of type {}", value.get_type().name()?)))
        }
    }

    fn list(&mut self, items: &Bound<'py, PyAny>, keys: Keys) -> Result<Value> {
        items.try_iter()?.enumerate().map(|(index, item)| self.nested(Step::Index(index), &item?, keys)).collect()
    }

    fn object(&mut self, mapping: &Bound<'py, PyMapping>, keys: Keys) -> Result<Map<String, Value>> {
        let mut object = Map::new();
        for item in mapping.items()? {
            let (key, value): (Bound<PyAny>, Bound<PyAny>) = item.extract()?;
            let not_text = |_| Error::wrong_type(self.place(), format!("a key must be a string, not {key:?}"));
            let key: String = key.extract().map_err(not_text)?;
            let (name, inner) = (keys.spell(&key, camel_case), keys.under(&key));
            if object.contains_key(&name) {
                return Err(Error::invalid(key, "is given twice, in two spellings"));
            }
            object.insert(name, self.nested(Step::Key(key), &value, inner)?);
        }
        Ok(object)
    }

    fn place(&self) -> String {
        let steps = self.path.iter().map(|step| match step {
            Step::Key(key) => format!(".{key}"),
            Step::Index(index) => format!("[{index}]"),
        });
        steps.collect::<String>().trim_start_matches('.').to_owned()
    }
}
