//! Work on many worlds and bodies in one call.
//!
//! A [`Batch`] is a list of worlds, and the loops over them. Each world is an ordinary [`World`], which no other's work
//! touches, so it has the bits that it would have alone.

mod bodies;
mod columns;
mod joints;
mod pool;
mod rays;
mod worlds;

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use pyo3::intern;
use pyo3::prelude::*;
use rayon::prelude::*;

pub use bodies::BodyArray;
pub use joints::JointArray;
pub use pool::on_all_cores;
pub use worlds::Worlds;

use crate::convert::hinted;
use crate::error::{Error, Result, guarded};
use crate::world::{State, World};

hinted! {
    Which = "int | slice | Sequence[int] | NDArray[Any]";
}

/// How long a job takes for one world, and so how many worlds are worth another thread's waking.
#[derive(Clone, Copy)]
enum Grain {
    /// A step, a copy or a fan of rays: microseconds or more.
    Heavy = 1,
    /// Reading or writing a few numbers: a tenth of a microsecond.
    Light = 256,
}

/// What a pickle keeps of a batch.
type Parts = (Vec<Py<World>>, bool, usize);

pub struct Batch {
    worlds: Vec<Py<World>>,
    /// Whether arrays have an axis for the worlds. They do not for a `World` on its own.
    has_axis: bool,
    threads: usize,
}

impl Batch {
    fn alone(world: &Bound<World>) -> Self {
        Self { worlds: vec![world.clone().unbind()], has_axis: false, threads: 1 }
    }

    fn from_parts((worlds, has_axis, threads): Parts) -> Self {
        Self { worlds, has_axis, threads }
    }

    fn parts(&self, py: Python) -> Parts {
        (self.worlds.iter().map(|world| world.clone_ref(py)).collect(), self.has_axis, self.threads)
    }

    /// The shape of an array that has `inner` for each world.
    fn shape(&self, inner: &[usize]) -> Vec<usize> {
        self.has_axis.then_some(self.worlds.len()).into_iter().chain(inner.iter().copied()).collect()
    }

    /// The worlds that an index, a slice, a mask or a list of indices picks by NumPy's rules, and whether it was a plural.
    fn pick(&self, which: &Bound<PyAny>) -> Result<(Vec<usize>, bool)> {
        let py = which.py();
        let all = numpy::PyArray1::from_iter(py, 0..self.worlds.len());
        let picked = all.get_item(which)?.call_method0(intern!(py, "tolist"))?;
        match picked.extract() {
            Ok(one) => Ok((vec![one], false)),
            Err(_) => Ok((picked.extract().map_err(|_| Error::invalid("index", "must have one axis"))?, true)),
        }
    }

    fn subset(&self, py: Python, indices: &[usize], has_axis: bool) -> Self {
        let worlds = indices.iter().map(|&index| self.worlds[index].clone_ref(py)).collect();
        Self { worlds, has_axis, threads: self.threads }
    }

    /// Does a job for each of `items` on the batch's threads, without the GIL. All are done, and the first error is raised.
    fn run<T: Send>(&self, py: Python, grain: Grain, items: Vec<T>, job: impl Fn(T) -> Result + Sync) -> Result {
        let failure = |(index, item)| job(item).err().map(|error| (index, error));
        let first = if self.threads > 1 && items.len() >= 2 * grain as usize {
            let (pool, items) = (pool::pool(py, self.threads)?, items.into_par_iter().with_min_len(grain as usize));
            py.detach(|| pool.install(|| items.enumerate().filter_map(failure).min_by_key(|failure| failure.0)))
        } else {
            py.detach(|| items.into_iter().enumerate().filter_map(failure).min_by_key(|failure| failure.0))
        };
        first.map_or(Ok(()), |(index, error)| Err(self.blame(py, index, error)))
    }

    fn blame(&self, py: Python, index: usize, error: Error) -> Error {
        if self.has_axis { error.within(py, format_args!("world {index}")) } else { error }
    }

    /// Has each world fill its `width` items of a new array, which start as `blank`.
    fn gather<T: Clone + Send>(
        &self,
        py: Python,
        grain: Grain,
        (width, blank): (usize, T),
        fill: impl Fn(usize, &carom::World, &mut [T]) -> carom::Result<()> + Sync,
    ) -> Result<Vec<T>> {
        let mut items = vec![blank; self.worlds.len() * width];
        let jobs = self.worlds.iter().zip(items.chunks_mut(width.max(1))).enumerate().collect();
        self.run(py, grain, jobs, |(index, (world, own))| world.get().read(|world| fill(index, world, own)))?;
        Ok(items)
    }

    /// Changes each world. All are locked first, so that none changes unless all can.
    fn edit(&self, py: Python, grain: Grain, edit: impl Fn(usize, &mut State) -> Result + Sync) -> Result {
        guarded(|| {
            let locks: Result<Vec<_>> = self.worlds.iter().map(|world| world.get().lock()).collect();
            let mut locks = locks.map_err(|error| if self.has_repeats() { repeated() } else { error })?;
            let states = locks.iter_mut().map(|lock| &mut **lock).enumerate().collect();
            self.run(py, grain, states, |(index, state)| edit(index, state))
        })
    }

    fn has_repeats(&self) -> bool {
        self.worlds.iter().map(Py::as_ptr).collect::<HashSet<_>>().len() < self.worlds.len()
    }

    /// Makes each world a copy of its source, as that was before any was changed.
    fn copy_from(&self, py: Python, sources: &[&Py<World>]) -> Result {
        let targets: HashSet<_> = self.worlds.iter().map(Py::as_ptr).collect();
        let mut stand_ins = HashMap::new();
        for source in sources.iter().filter(|source| targets.contains(&source.as_ptr())) {
            if let Entry::Vacant(entry) = stand_ins.entry(source.as_ptr()) {
                entry.insert(source.get().copy()?);
            }
        }
        let sources =
            sources.iter().map(|source| stand_ins.get(&source.as_ptr()).unwrap_or(source.get()).lock_shared());
        let locks = sources.collect::<Result<Vec<_>>>()?;
        let sources: Vec<&State> = locks.iter().map(|lock| &**lock).collect();
        self.edit(py, Grain::Heavy, |index, state| {
            state.copy_from(sources[index]);
            Ok(())
        })
    }
}

fn repeated() -> Error {
    Error::invalid("index", "picks a world twice, so it cannot be used to change them")
}
