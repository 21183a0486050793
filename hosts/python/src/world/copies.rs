//! Copies, checkpoints, saves and pickles.

use std::collections::BTreeMap;

use carom_picture::Images;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::{State, World};
use crate::convert::{Json, NamedImages, Reduced, hinted, texture_of};
use crate::error::Result;

hinted! {
    Texture = "Texture";
}

/// A world as it was at one moment, from `World.checkpoint`.
#[pyclass(module = "carom")]
#[derive(Default)]
pub struct Checkpoint {
    engine: carom::Checkpoint,
    images: Images,
}

#[pymethods]
impl Checkpoint {
    /// How many steps the world had taken.
    #[getter]
    fn steps(&self) -> u64 {
        self.engine.steps()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Reduced<'py>> {
        let world = World::from(State::new(carom::World::new(), Images::default()));
        world.restore(self)?;
        Reduced::new::<Self>(py, (world,))
    }

    #[staticmethod]
    fn _rebuild<'py>(py: Python<'py>, world: &World) -> Result<Bound<'py, Self>> {
        world.checkpoint(py, None)
    }
}

#[pymethods]
impl World {
    /// Sixteen hex digits that cover all that is simulated. Every machine and every binding gives the same.
    pub fn hash(&self) -> Result<String> {
        self.read(|world| Ok(format!("{:016x}", world.hash())))
    }

    /// An exact copy. `copy[body]` is its counterpart of a body.
    pub fn copy(&self) -> Result<Self> {
        self.with_state(|state| Ok(state.copy().into()))
    }

    fn __copy__(&self) -> Result<Self> {
        self.copy()
    }

    fn __deepcopy__(&self, _memo: Json) -> Result<Self> {
        self.copy()
    }

    /// Keeps this moment, to `restore` later. To reuse a checkpoint's memory, pass one that you are done with.
    #[pyo3(signature = (into = None))]
    fn checkpoint<'py>(&self, py: Python<'py>, into: Option<Bound<'py, Checkpoint>>) -> Result<Bound<'py, Checkpoint>> {
        let into = into.map_or_else(|| Bound::new(py, Checkpoint::default()), Ok)?;
        self.with_state(|state| {
            let mut into = into.try_borrow_mut().map_err(PyErr::from)?;
            state.engine.checkpoint_into(&mut into.engine);
            into.images.clone_from(&state.images);
            Ok(())
        })?;
        Ok(into)
    }

    /// Goes back to a checkpoint, of this world or another. Bodies that were removed since then are back.
    fn restore(&self, checkpoint: &Checkpoint) -> Result {
        self.with_state_mut(|state| {
            state.engine.restore(&checkpoint.engine);
            state.images.clone_from(&checkpoint.images);
            Ok(())
        })
    }

    /// The bytes of a save, which `World.load` opens in this release and every later one.
    fn save<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyBytes>> {
        self.read(|world| Ok(PyBytes::new(py, &world.save())))
    }

    /// The images that it draws sprites with, by the names that a save has for them.
    #[getter]
    fn images<'py>(&self, py: Python<'py>) -> Result<BTreeMap<String, Texture<'py>>> {
        let images = self.lock_shared()?.images.clone();
        images.iter().map(|(name, image)| Ok((name.to_owned(), Texture(texture_of(py, image)?)))).collect()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Reduced<'py>> {
        let threads = self.lock_shared()?.threads;
        Reduced::new::<Self>(py, (self.save(py)?, self.images(py)?, threads))
    }

    #[staticmethod]
    fn _rebuild<'py>(save: Json<'py>, images: NamedImages<'py>, threads: usize) -> Result<Self> {
        let world = Self::load(save, Some(images))?;
        world.lock()?.set_threads(threads);
        Ok(world)
    }
}
