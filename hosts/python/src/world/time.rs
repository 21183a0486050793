//! Stepping, and the clock.

use std::num::NonZeroU32;

use pyo3::prelude::*;

use super::World;
use crate::convert::{Json, hinted};
use crate::error::{Error, Result};
use crate::handles::{Events, Export, PreSolve};

/// A long run takes the GIL this often, to see whether Ctrl-C has been pressed.
pub const STEPS_BETWEEN_SIGNALS: u64 = 64;

hinted! {
    Hook = "Callable[[PreSolve], None]";
}

/// Takes some steps without the GIL. It stops after one in which the script or the hook fails.
fn run(world: &Bound<World>, steps: u64, hook: Option<&Py<PyAny>>) -> Result {
    let (py, owner) = (world.py(), world.as_unbound());
    world.get().with_state_mut(|state| {
        py.detach(|| {
            (0..steps).try_for_each(|_| {
                let mut outcome = Ok(());
                state.engine.step_with(|contact| {
                    if let (Some(hook), Ok(())) = (hook, &outcome) {
                        outcome = Python::attach(|py| PreSolve::ask(hook.bind(py), owner, contact));
                    }
                });
                outcome?;
                state.engine.take_script_error().map_or(Ok(()), |error| Err(error.into()))
            })
        })
    })
}

#[pymethods]
impl World {
    /// Advances by `count` steps, each of `1 / hz` seconds. Other threads run meanwhile.
    ///
    /// Forces act in the first step, and `events` are those of the last. `pre_solve` is called with each contact of a
    /// shape that has `pre_solve` set, and may cancel or change it. If it raises, the step ends before that is passed on.
    #[pyo3(signature = (count = 1, *, pre_solve = None))]
    fn step(slf: &Bound<Self>, count: u64, pre_solve: Option<Hook>) -> Result {
        let hook = pre_solve.map(|hook| hook.0);
        if hook.as_ref().is_some_and(|hook| !hook.is_callable()) {
            return Err(Error::wrong_type("pre_solve", "must be callable"));
        }
        for done in (0..count).step_by(STEPS_BETWEEN_SIGNALS as usize) {
            slf.py().check_signals()?;
            run(slf, STEPS_BETWEEN_SIGNALS.min(count - done), hook.as_ref().map(Bound::as_unbound))?;
        }
        Ok(())
    }

    /// How many steps it has taken.
    #[getter]
    fn steps(&self) -> Result<u64> {
        self.read(|world| Ok(world.steps()))
    }

    /// What happened in the last step.
    #[getter]
    fn events(slf: &Bound<Self>) -> Result<Events> {
        slf.get().read(|world| Ok(world.events().export(slf)))
    }
}

/// Turns the time between frames into whole steps, so that a game runs the same at any frame rate.
///
/// It gives at most `max_steps` in a frame, by default an eighth of a second's worth, and drops any more time.
#[pyclass(module = "carom")]
pub struct Clock(carom::Clock);

#[pymethods]
impl Clock {
    #[new]
    #[pyo3(signature = (*, max_steps = None))]
    fn new(max_steps: Option<NonZeroU32>) -> Self {
        Self(max_steps.map_or_else(carom::Clock::new, |steps| carom::Clock::new().max_steps(steps.get())))
    }

    /// Lets time pass, and returns how many steps `world` should now take.
    fn advance(&mut self, world: &World, seconds: f64) -> Result<u32> {
        world.read(|world| self.0.advance(world, seconds))
    }

    /// The time left over, as a share of a step.
    #[getter]
    fn alpha(&self) -> f32 {
        self.0.alpha()
    }

    fn __copy__(&self) -> Self {
        Self(self.0)
    }

    fn __deepcopy__(&self, _memo: Json) -> Self {
        self.__copy__()
    }
}
