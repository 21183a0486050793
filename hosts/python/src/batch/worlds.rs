//! `Worlds`.

use std::num::NonZeroUsize;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyMapping, PyString};

use super::bodies::BodyKeys;
use super::joints::JointKeys;
use super::{Batch, BodyArray, Grain, JointArray, Parts, Which};
use crate::convert::{Floats, Json, Reduced, frozen, hinted};
use crate::error::{Error, Result};
use crate::world::{STEPS_BETWEEN_SIGNALS, SceneLike, Table, World, poses, velocities};

/// The most worlds in a batch. Even empty ones would then take gigabytes.
const MAX_WORLDS: usize = 1 << 20;

hinted! {
    Each = "Iterator[World]";
    Originals = "World | Worlds";
    Sources = "_Source | Iterable[_Source]";
}

/// Many worlds, stepped in one call on `threads` threads. Each has the bits that it would have alone.
///
/// `Worlds(scene, 1024)` has that many copies of a scene or of a `World`, and `Worlds([a, b, c])` one of each.
///
/// It is indexed as a NumPy array is. `worlds[3]` is a `World`, and a slice, a mask or a list of indices gives a `Worlds`
/// of those same worlds. `worlds[which] = other` makes them copies of a `World`, or of as many `Worlds`.
#[pyclass(frozen, sequence, module = "carom")]
pub struct Worlds {
    pub(super) batch: Batch,
    /// What `reset` makes each a copy of. Nothing changes these, so they are shared.
    starts: Vec<Py<World>>,
}

/// A world of the batch's own, from a scene or from a world that may go on to change.
fn start_of(source: Bound<PyAny>) -> Result<Py<World>> {
    let py = source.py();
    let world = match source.cast::<World>() {
        Ok(world) => world.get().copy()?,
        Err(_) => World::from_scene(SceneLike(source), None)?,
    };
    Ok(Py::new(py, world)?)
}

fn is_one_source(source: &Bound<PyAny>) -> bool {
    let is_scene = source.is_instance_of::<PyString>() || source.cast::<PyMapping>().is_ok();
    is_scene || source.try_iter().is_err()
}

fn copies<'a>(py: Python, worlds: impl IntoIterator<Item = &'a Py<World>>) -> Result<Vec<Py<World>>> {
    worlds.into_iter().map(|world| Ok(Py::new(py, world.get().copy()?)?)).collect()
}

impl Worlds {
    fn subset(&self, py: Python, indices: &[usize]) -> Self {
        let starts = indices.iter().map(|&index| self.starts[index].clone_ref(py)).collect();
        Self { batch: self.batch.subset(py, indices, true), starts }
    }

    /// A row for each body of each world, and NaN where a world has fewer than the largest.
    fn table<'py>(&self, py: Python<'py>, read: fn(&carom::World) -> carom::Result<Table>) -> Result<Floats<'py>> {
        let tables = self
            .batch
            .gather(py, Grain::Light, (1, Table::new()), |_, world, own| read(world).map(|table| own[0] = table))?;
        let width = tables.iter().map(Vec::len).max().unwrap_or(0);
        let mut rows = vec![[f32::NAN; 3]; tables.len() * width];
        tables
            .iter()
            .enumerate()
            .for_each(|(index, table)| rows[index * width..][..table.len()].copy_from_slice(table));
        frozen(py, rows.into_flattened(), &self.batch.shape(&[width, 3])).map(Floats)
    }
}

#[pymethods]
impl Worlds {
    #[new]
    #[pyo3(signature = (source, count = None, *, threads = NonZeroUsize::MIN), text_signature = "(source, count=None, *, threads=1)")]
    fn new(source: Sources, count: Option<usize>, threads: NonZeroUsize) -> Result<Self> {
        let (py, Sources(source)) = (source.0.py(), source);
        let starts: Vec<_> = match (is_one_source(&source), count) {
            (true, Some(count @ ..=MAX_WORLDS)) => {
                let start = start_of(source)?;
                (0..count).map(|_| start.clone_ref(py)).collect()
            }
            (true, Some(count)) => {
                return Err(Error::invalid("count", format!("must be at most {MAX_WORLDS}, not {count}")));
            }
            (true, None) => return Err(Error::wrong_type("count", "is needed with a single scene or world")),
            (false, None) => source.try_iter()?.map(|source| start_of(source?)).collect::<Result<_>>()?,
            (false, Some(_)) => {
                return Err(Error::wrong_type("count", "goes with a single scene or world, not a list"));
            }
        };
        Ok(Self { batch: Batch::from_parts((copies(py, &starts)?, true, threads.get())), starts })
    }

    /// The most threads that a call uses. Results do not depend on it.
    #[getter]
    fn threads(&self) -> usize {
        self.batch.threads
    }

    /// Advances each world by `count` steps. Other threads of Python's run meanwhile.
    #[pyo3(signature = (count = 1))]
    fn step(&self, py: Python, count: u64) -> Result {
        for done in (0..count).step_by(STEPS_BETWEEN_SIGNALS as usize) {
            py.check_signals()?;
            self.batch.edit(py, Grain::Heavy, |_, state| {
                (0..STEPS_BETWEEN_SIGNALS.min(count - done)).for_each(|_| state.engine.step());
                state.engine.take_script_error().map_or(Ok(()), |error| Err(error.into()))
            })?;
        }
        Ok(())
    }

    /// Puts all the worlds, or those that an index picks, back as they were made.
    #[pyo3(signature = (which = None))]
    fn reset(&self, py: Python, which: Option<Which>) -> Result {
        match which {
            Some(which) => self.subset(py, &self.batch.pick(&which.0)?.0).reset(py, None),
            None => self.batch.copy_from(py, &self.starts.iter().collect::<Vec<_>>()),
        }
    }

    /// Each world's `poses`, with the shape `(worlds, bodies, 3)`. A world that has fewer bodies ends in NaN.
    #[getter]
    fn poses<'py>(&self, py: Python<'py>) -> Result<Floats<'py>> {
        self.table(py, |world| poses(world, 1.0))
    }

    /// Each world's `velocities`, in the same way.
    #[getter]
    fn velocities<'py>(&self, py: Python<'py>) -> Result<Floats<'py>> {
        self.table(py, velocities)
    }

    /// The same bodies in each world, by default all, to read and change as arrays.
    ///
    /// Each is given by name, or as a body of any one of the worlds or of the world that they are copies of.
    #[pyo3(signature = (bodies = None))]
    fn body_array(&self, py: Python, bodies: Option<BodyKeys>) -> Result<BodyArray> {
        Batch::from_parts(self.batch.parts(py)).body_array(bodies)
    }

    /// The same joints in each world, by default all, to read and drive as arrays.
    #[pyo3(signature = (joints = None))]
    fn joint_array(&self, py: Python, joints: Option<JointKeys>) -> Result<JointArray> {
        Batch::from_parts(self.batch.parts(py)).joint_array(joints)
    }

    /// Each world's `hash`.
    fn hashes(&self) -> Result<Vec<String>> {
        self.batch.worlds.iter().map(|world| world.get().hash()).collect()
    }

    /// An exact copy of every world.
    fn copy(&self, py: Python) -> Result<Self> {
        let batch = Batch { worlds: copies(py, &self.batch.worlds)?, ..self.batch };
        Ok(Self { batch, starts: self.starts.iter().map(|start| start.clone_ref(py)).collect() })
    }

    fn __copy__(&self, py: Python) -> Result<Self> {
        self.copy(py)
    }

    fn __len__(&self) -> usize {
        self.batch.worlds.len()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> Result<Each<'py>> {
        Ok(Each(PyList::new(py, &self.batch.worlds)?.try_iter()?.into_any()))
    }

    fn __getitem__<'py>(&self, which: Which<'py>) -> Result<Json<'py>> {
        let py = which.0.py();
        // The usual case of one world, at no cost for the others.
        if which.0.is_exact_instance_of::<pyo3::types::PyInt>()
            && let Some(world) = which.0.extract().ok().and_then(|index: usize| self.batch.worlds.get(index))
        {
            return Ok(Json(world.into_bound_py_any(py)?));
        }
        Ok(Json(match self.batch.pick(&which.0)? {
            (indices, true) => self.subset(py, &indices).into_bound_py_any(py)?,
            (indices, false) => (&self.batch.worlds[indices[0]]).into_bound_py_any(py)?,
        }))
    }

    fn __setitem__(&self, which: Which, source: Originals) -> Result {
        let Originals(source) = source;
        let py = source.py();
        let targets = self.batch.subset(py, &self.batch.pick(&which.0)?.0, true);
        let count = targets.worlds.len();
        if let Ok(world) = source.cast::<World>() {
            return targets.copy_from(py, &vec![world.as_unbound(); count]);
        }
        let sources = source.cast::<Self>().map_err(|_| Error::wrong_type("source", "expected a World or Worlds"))?;
        match &sources.get().batch.worlds {
            sources if sources.len() == count => targets.copy_from(py, &sources.iter().collect::<Vec<_>>()),
            sources => {
                Err(Error::invalid("source", format!("has {} worlds, and the index picks {count}", sources.len())))
            }
        }
    }

    fn __repr__(&self) -> String {
        format!("<Worlds count={} threads={}>", self.batch.worlds.len(), self.batch.threads)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Reduced<'py>> {
        Reduced::new::<Self>(py, (self.batch.parts(py), &self.starts))
    }

    #[staticmethod]
    fn _rebuild(batch: Parts, starts: Vec<Py<World>>) -> Self {
        Self { batch: Batch::from_parts(batch), starts }
    }
}
