//! Values on their way between Python and Rust.

mod arrays;
mod description;
mod names;
mod point;
mod textures;
mod writer;

pub use arrays::{ArrayLike, Bools, Bytes, Floats, Indices, array, frozen};
pub use description::{Description, Fields, Json, ShapeLike, parse};
pub use names::{camel_case, respelled, snake_case};
pub use point::Point;
pub use textures::{NamedImages, Textures, texture_of};
pub use writer::{ReadOnly, Writer};

/// A type as the stubs name it. `tools/generate.py` imports the names.
macro_rules! hint {
    ($text:literal) => {
        pyo3::inspect::PyStaticExpr::Name { id: $text }
    };
}
pub(crate) use hint;

/// Declares wrappers of any Python object, each with its type for the stubs.
macro_rules! hinted {
    ($($name:ident = $text:literal;)*) => {$(
        #[doc = concat!("What the stubs call `", $text, "`.")]
        pub struct $name<'py>(pub pyo3::Bound<'py, pyo3::PyAny>);

        impl<'py> pyo3::FromPyObject<'_, 'py> for $name<'py> {
            type Error = pyo3::PyErr;
            const INPUT_TYPE: pyo3::inspect::PyStaticExpr = $crate::convert::hint!($text);

            fn extract(object: pyo3::Borrowed<'_, 'py, pyo3::PyAny>) -> pyo3::PyResult<Self> {
                Ok(Self(object.to_owned()))
            }
        }

        impl<'py> pyo3::IntoPyObject<'py> for $name<'py> {
            type Target = pyo3::PyAny;
            type Output = pyo3::Bound<'py, pyo3::PyAny>;
            type Error = pyo3::PyErr;
            const OUTPUT_TYPE: pyo3::inspect::PyStaticExpr = $crate::convert::hint!($text);

            fn into_pyobject(self, _: pyo3::Python<'py>) -> pyo3::PyResult<Self::Output> {
                Ok(self.0)
            }
        }
    )*};
}
pub(crate) use hinted;

hinted! {
    Reduced = "tuple[Any, ...]";
}

impl<'py> Reduced<'py> {
    /// What `__reduce__` returns for an object that its class's `_rebuild` makes again from `arguments`.
    pub fn new<T: pyo3::PyTypeInfo>(
        py: pyo3::Python<'py>,
        arguments: impl pyo3::IntoPyObject<'py>,
    ) -> crate::error::Result<Self> {
        use pyo3::IntoPyObjectExt;
        use pyo3::types::PyAnyMethods;
        Ok(Self((py.get_type::<T>().getattr("_rebuild")?, arguments).into_bound_py_any(py)?))
    }
}
