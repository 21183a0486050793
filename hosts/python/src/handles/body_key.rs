//! Arguments that name a body.

use std::fmt;

use carom::{BodyId, BodyRef};
use pyo3::exceptions::PyTypeError;
use pyo3::inspect::PyStaticExpr;
use pyo3::prelude::*;

use super::Body;
use crate::convert::hint;
use crate::error::{Error, Result};
use crate::world::World;

/// An argument that is a body, or the name of one.
pub enum BodyKey<'py> {
    Body(Bound<'py, Body>),
    Name(String),
}

impl<'py> FromPyObject<'_, 'py> for BodyKey<'py> {
    type Error = PyErr;
    const INPUT_TYPE: PyStaticExpr = hint!("Body | str");

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let neither = |_| PyTypeError::new_err(format!("expected a body or its name, not {:?}", *object));
        match object.cast::<Body>() {
            Ok(body) => Ok(Self::Body(body.to_owned())),
            Err(_) => object.extract().map(Self::Name).map_err(neither),
        }
    }
}

impl BodyKey<'_> {
    /// Its handle, if it is a body of `owner` itself.
    pub fn id_in(&self, owner: &World) -> Result<BodyId> {
        match self {
            Self::Body(body) if std::ptr::eq(body.get().world.get(), owner) => body.get().read(|body| body.id()),
            Self::Body(_) => Err(Error::invalid(self, "is in another world: in a copy of that, use `copy[body]`")),
            Self::Name(_) => owner.read(|world| Ok(self.counterpart(world)))?.ok_or_else(|| self.missing()),
        }
    }

    /// The body of `world` that has this name or handle.
    pub fn counterpart(&self, world: &carom::World) -> Option<BodyId> {
        match self {
            Self::Body(body) => world.body(body.get().id).ok().map(BodyRef::id),
            Self::Name(name) => world.find(name),
        }
    }

    pub fn missing(&self) -> Error {
        Error::invalid(self, "the world has no such body")
    }
}

impl fmt::Display for BodyKey<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Body(body) => formatter.write_str(&body.get().__repr__()),
            Self::Name(name) => formatter.write_str(name),
        }
    }
}
