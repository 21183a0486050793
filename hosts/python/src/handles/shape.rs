//! `Shape`. Its fields are looked up by name in the engine's own description, so none is listed here.

use carom::{Aabb, Geometry, ShapeId, ShapeRef};
use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::Value;

use super::records::Touching;
use super::{Body, Contact, Export, handle, properties};
use crate::convert::{Bools, Description, Fields, Json, Writer, array, camel_case, respelled, snake_case};
use crate::error::{Error, Result};
use crate::world::World;

handle! {
    /// A shape of a body in a world. Each of its fields is an attribute: `shape.friction = 0`.
    ///
    /// A field that its type does not have, or that is not set, reads as `None`.
    Shape(ShapeId, shape)
}

/// The fields of one of the generated `TypedDict`s.
fn fields_of<'py>(py: Python<'py>, class: &str) -> PyResult<Bound<'py, PyDict>> {
    Ok(py.import("carom.fields")?.getattr(class)?.getattr("__annotations__")?.cast_into()?)
}

fn no_attribute(name: &str) -> Error {
    PyAttributeError::new_err(format!("a shape has no field called {name:?}")).into()
}

/// The engine words a bad field as a fault of a script's `to`.
fn in_python_terms(error: carom::Error) -> Error {
    let carom::Error::Invalid { problem, .. } = &error else { return error.into() };
    let (field, problem) =
        problem.split_once(": ").filter(|(field, _)| !field.contains(' ')).unwrap_or(("shape", problem));
    Error::invalid(snake_case(field), respelled(problem))
}

impl Shape {
    pub fn read<T>(&self, read: impl FnOnce(ShapeRef) -> T) -> Result<T> {
        self.world.get().read(|world| world.shape(self.id).map(read))
    }
}

properties!(Shape {
    /// Its area.
    area: f32 = |shape| shape.area();
    /// The lowest and highest corners of the box around it, in the world.
    bounds: Aabb = |shape| shape.bounds();
});

#[pymethods]
impl Shape {
    /// The body that it is part of.
    #[getter]
    pub fn body(&self, py: Python) -> Result<Body> {
        Ok(self.read(|shape| shape.body().id())?.export(self.world.bind(py)))
    }

    /// What it touches now or, for a sensor, overlaps.
    #[getter]
    fn contacts(&self, py: Python) -> Result<Vec<Contact>> {
        let contacts = self.world.get().read(|world| {
            world.shape(self.id).map(|shape| Touching::all(world, shape.body().id(), shape.contacts()))
        })?;
        Ok(contacts.export(self.world.bind(py)))
    }

    fn __getattr__<'py>(&self, py: Python<'py>, name: &str) -> Result<Json<'py>> {
        let is_form = !fields_of(py, "ShapeOptions")?.contains(name)?;
        if is_form && !fields_of(py, "ShapeFields")?.contains(name)? {
            return Err(no_attribute(name));
        }
        self.world.get().with_state(|state| {
            let shape = state.engine.shape(self.id)?.get();
            // The form is written out only when it is asked for, since a terrain's is long.
            let shape = if is_form { shape.clone() } else { shape.with_geometry(Geometry::Circle { radius: 1.0 }) };
            let (fields, writer) = (Writer::json(shape.fields())?, Writer::with_textures(py, &state.images));
            Ok(Json(match &fields[camel_case(name)] {
                object @ Value::Object(_) if name == "field" => writer.read_only(object)?.0,
                value => writer.field(name, value)?,
            }))
        })
    }

    fn __setattr__(&self, name: &str, value: Json) -> Result {
        if !fields_of(value.0.py(), "ShapeFields")?.contains(name)? {
            return Err(no_attribute(name));
        }
        let fields = PyDict::new(value.0.py());
        fields.set_item(name, value.0)?;
        self.set(Some(&fields))
    }

    fn __dir__(slf: &Bound<Self>) -> PyResult<Vec<String>> {
        let mut names: Vec<String> = slf.get_type().dir()?.extract()?;
        names.extend(fields_of(slf.py(), "ShapeFields")?.keys().extract::<Vec<String>>()?);
        Ok(names)
    }

    /// Changes several fields at once. `None` is a field's default.
    #[pyo3(signature = (**fields: "Unpack[ShapeChanges]"))]
    fn set(&self, fields: Option<Fields>) -> Result {
        let mut description = Description::default();
        let fields = description.fields(fields)?.into();
        self.world.get().with_state_mut(|state| {
            let mut shape = state.engine.shape(self.id)?.with_fields(&fields).map_err(in_python_terms)?;
            state.load(&description.textures, shape.as_sprite_mut().filter(|sprite| sprite.mask().is_none()))?;
            Ok(state.engine.shape_mut(self.id)?.set(shape)?)
        })
    }

    /// The fields that are not at their defaults, from which to make another.
    #[pyo3(signature = () -> "ShapeFields")]
    fn describe<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        self.world
            .get()
            .with_state(|state| Writer::with_textures(py, &state.images).write(state.engine.shape(self.id)?.get()))
    }

    /// For a sprite or a tile map: the solid pixels that cuts have left, and the column and row of the first in its image.
    fn mask<'py>(&self, py: Python<'py>) -> Result<Option<(Bools<'py>, (u32, u32))>> {
        let pixels = self.read(|shape| {
            let (mask, rect) = shape.get().as_sprite()?.mask()?;
            let solid = (0..rect.height).flat_map(|y| (0..rect.width).map(move |x| mask.get(x, y)));
            Some((solid.collect(), rect))
        })?;
        let Some((solid, rect)) = pixels else { return Ok(None) };
        Ok(Some((Bools(array(py, solid, &[rect.height as usize, rect.width as usize])?), (rect.x, rect.y))))
    }

    /// Takes it off its body.
    fn remove(&self) -> Result {
        self.world.get().edit(|world| world.remove_shape(self.id))
    }

    fn __repr__(&self) -> String {
        let name = self.read(|shape| shape.name.as_ref().map(|name| format!("{name:?}"))).ok().flatten();
        format!("<Shape {}>", name.unwrap_or_else(|| self.id.index().to_string()))
    }
}
