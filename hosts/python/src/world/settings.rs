//! A world's settings, and its random numbers.

use std::num::NonZeroUsize;

use carom::math::Random;
use pyo3::prelude::*;
use serde_json::Value;

use super::World;
use crate::convert::{Description, Fields, Point, ReadOnly, Writer, parse};
use crate::error::Result;

#[pymethods]
impl World {
    /// All its settings, to read. `configure` changes them.
    #[getter]
    fn settings<'py>(&self, py: Python<'py>) -> Result<ReadOnly<'py>> {
        Writer::new(py).read_only(self.read(|world| Ok(*world.settings()))?)
    }

    /// Changes any settings but `pixels_per_meter` and `y_axis`.
    #[pyo3(signature = (**settings: "Unpack[Settings]"))]
    fn configure(&self, settings: Option<Fields>) -> Result {
        let mut all = Writer::json(self.read(|world| Ok(*world.settings()))?)?;
        if let Value::Object(all) = &mut all {
            all.extend(Description::default().fields(settings)?);
        }
        let settings = parse(all)?;
        self.edit(|world| world.set_settings(settings))
    }

    /// The acceleration of free fall.
    #[getter]
    fn gravity(&self) -> Result<Point> {
        self.read(|world| Ok(Point(world.gravity())))
    }

    #[setter]
    fn set_gravity(&self, gravity: Point) -> Result {
        self.edit(|world| world.set_gravity(gravity))
    }

    /// Steps in a second.
    #[getter]
    fn hz(&self) -> Result<f32> {
        self.read(|world| Ok(world.settings().hz))
    }

    #[setter]
    fn set_hz(&self, hz: f32) -> Result {
        self.edit(|world| world.set_hz(hz))
    }

    /// The most threads that a step of a large world uses: 1 by default. Results do not depend on it.
    #[getter]
    fn threads(&self) -> Result<usize> {
        Ok(self.lock_shared()?.threads)
    }

    #[setter(threads)]
    fn set_thread_count(&self, threads: NonZeroUsize) -> Result {
        self.lock().map(|mut state| state.set_threads(threads.get()))
    }

    /// A number from 0 up to 1, from a generator that copies, checkpoints and saves take along.
    fn random(&self) -> Result<f64> {
        self.edit(|world| Ok(world.random().unit()))
    }

    /// Starts the numbers of `random` afresh. The seed is 0 at first.
    fn seed(&self, seed: u64) -> Result {
        self.lock().map(|mut state| *state.engine.random() = Random::new(seed))
    }
}
