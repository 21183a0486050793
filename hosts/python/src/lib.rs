//! `carom._native`, the compiled half of the Python package. There is no physics here.
//!
//! Doc comments on what Python sees are its docstrings. They go, with the signatures, into `carom/_native.pyi`.
//!
//! | Folder | Job |
//! |---|---|
//! | `convert` | Points, arrays and descriptions, between Python and Rust |
//! | `world` | `World`, with a file for each group of its methods |
//! | `handles` | What leads back into a world: bodies, shapes, joints, characters, and the records that name them |
//! | `batch` | `Worlds`, and arrays of bodies and joints |

mod batch;
mod convert;
mod error;
mod files;
mod handles;
mod world;

/// The compiled half of Carom. Import its names from `carom`.
#[pyo3::pymodule]
mod _native {
    /// The release of Carom.
    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "the name is Python's")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use crate::batch::{BodyArray, JointArray, Worlds};
    #[pymodule_export]
    use crate::files::{load_level, read_image};
    #[pymodule_export]
    use crate::handles::{
        Body, CastHit, Character, Closest, Contact, Counts, Crush, Cut, Events, Hit, Joint, JointBreak, Mesh, Pixel,
        PixelChange, PixelHit, PreSolve, Press, Shape, ShapeTouch, Surface,
    };
    #[pymodule_export]
    use crate::world::{Blade, Checkpoint, Clock, View, World};
}
