//! NumPy arrays.

use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;

use super::hinted;
use crate::error::{Error, Result};

hinted! {
    ArrayLike = "ArrayLike";
    Floats = "NDArray[float32]";
    Bools = "NDArray[bool_]";
    Bytes = "NDArray[uint8]";
    Indices = "NDArray[uint32]";
}

/// An array that takes over `items`.
pub fn array<'py, T: Element>(py: Python<'py>, items: Vec<T>, shape: &[usize]) -> Result<Bound<'py, PyAny>> {
    Ok(PyArray1::from_vec(py, items).reshape(shape)?.into_any())
}

/// The same for a property, where it is read-only: `world.poses[0] = …` would change nothing, and so must fail.
pub fn frozen<'py, T: Element>(py: Python<'py>, items: Vec<T>, shape: &[usize]) -> Result<Bound<'py, PyAny>> {
    let array = array(py, items, shape)?;
    array.call_method1(intern!(py, "setflags"), (false,))?;
    Ok(array)
}

impl ArrayLike<'_> {
    /// Its own shape.
    pub fn shape(&self) -> Result<Vec<usize>> {
        Ok(numpy::get_array_module(self.0.py())?.call_method1("asarray", (&self.0,))?.getattr("shape")?.extract()?)
    }

    /// Its numbers, broadcast to `shape` by NumPy's rules. `name` is that of the argument.
    pub fn broadcast(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        let py = self.0.py();
        let full = PyArrayDyn::<f32>::zeros(py, shape, false);
        full.set_item(py.Ellipsis(), &self.0).map_err(|error| match error.is_instance_of::<PyValueError>(py) {
            true => Error::invalid(name, error.value(py)),
            false => Error::from(error).within(py, name),
        })?;
        Ok(full.to_vec().map_err(PyErr::from)?)
    }
}
