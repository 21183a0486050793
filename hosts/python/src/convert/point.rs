//! Points and vectors.

use carom::{Vec2, vec2};
use pyo3::exceptions::PyTypeError;
use pyo3::inspect::PyStaticExpr;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyTuple, PyType};

use super::hint;

/// Comes from any pair of numbers, and goes out as a `carom.Vec2`.
#[derive(Clone, Copy)]
pub struct Point(pub Vec2);

impl FromPyObject<'_, '_> for Point {
    type Error = PyErr;
    const INPUT_TYPE: PyStaticExpr = hint!("Point");

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let pair = if object.is_instance_of::<PyTuple>() {
            object.extract().map(|(x, y)| vec2(x, y))
        } else {
            object.extract().map(Vec2::from_array)
        };
        pair.map(Self).map_err(|_| PyTypeError::new_err(format!("expected a pair of numbers, not {:?}", *object)))
    }
}

impl<'py> IntoPyObject<'py> for Point {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;
    const OUTPUT_TYPE: PyStaticExpr = hint!("Vec2");

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        static VEC2: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        // As a named tuple's own `_make` does it, but with no frame of Python's.
        let class = VEC2.import(py, "carom.vector", "Vec2")?;
        py.get_type::<PyTuple>().call_method1(intern!(py, "__new__"), (class, (self.0.x, self.0.y)))
    }
}

impl From<Point> for Vec2 {
    fn from(point: Point) -> Self {
        point.0
    }
}
