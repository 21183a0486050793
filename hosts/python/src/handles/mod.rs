//! What leads back into a world. Each of these objects is a world and a handle, and keeps no state of the engine's.

mod body;
mod body_form;
mod body_key;
mod body_motion;
mod character;
mod export;
mod joint;
mod pre_solve;
mod records;
mod shape;

pub use body::Body;
pub use body_form::Mesh;
pub use body_key::BodyKey;
pub use character::Character;
pub use export::{Export, OnShape};
pub use joint::Joint;
pub use pre_solve::PreSolve;
pub use records::{
    CastHit, Closest, Contact, Counts, Crush, Cut, Events, Hit, JointBreak, Pixel, PixelChange, PixelHit, Press,
    ShapeTouch, Surface,
};
pub use shape::Shape;

/// Declares the class for a kind of handle. `$find` is the engine's method that follows one.
macro_rules! handle {
    ($(#[$doc:meta])* $name:ident($id:ty, $find:ident)) => {
        $(#[$doc])*
        #[pyclass(frozen, eq, hash, module = "carom")]
        pub struct $name {
            pub world: Py<World>,
            pub id: $id,
        }

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                self.world.is(&other.world) && self.id == other.id
            }
        }

        impl std::hash::Hash for $name {
            fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
                self.id.hash(hasher);
            }
        }

        #[pymethods]
        impl $name {
            /// The world that it is in.
            #[getter(world)]
            fn owner(&self, py: Python) -> Py<World> {
                self.world.clone_ref(py)
            }

            /// Whether it is gone. All else that reads or changes it then raises.
            #[getter]
            fn removed(&self) -> Result<bool> {
                self.world.get().read(|world| Ok(world.$find(self.id).is_err()))
            }

            fn __reduce__<'py>(&self, py: Python<'py>) -> Result<$crate::convert::Reduced<'py>> {
                $crate::convert::Reduced::new::<Self>(py, (&self.world, self.id.to_bits()))
            }

            #[staticmethod]
            fn _rebuild(world: Py<World>, bits: u64) -> Self {
                Self { world, id: <$id>::from_bits(bits) }
            }
        }
    };
}
use handle;

/// Declares properties of a class that has `read` and `edit`: a type, what reads it, and perhaps what sets it.
macro_rules! properties {
    ($class:ident { $(
        $(#[$doc:meta])* $name:ident: $type:ty = $get:expr $(, $setter:ident($given:ty) = $set:expr)?;
    )* }) => {
        #[pymethods]
        impl $class {$(
            $(#[$doc])*
            #[getter]
            fn $name(&self, py: Python) -> Result<<$type as Export>::Python> {
                let value: $type = self.read($get)?;
                Ok(value.export(self.world.bind(py)))
            }

            $(
                #[setter]
                fn $setter(&self, value: $given) -> Result {
                    self.assign(value, $set)
                }
            )?
        )*}
    };
}
use properties;
