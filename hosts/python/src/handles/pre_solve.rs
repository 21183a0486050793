//! `PreSolve`: the contact that a step's hook is asked about.

use carom::{BodyId, ShapeId, Vec2};
use pyo3::prelude::*;

use super::{Export, properties};
use crate::error::{Error, Result};
use crate::world::World;

/// Two shapes that touch or are about to, as the `pre_solve` hook of `World.step` sees them.
///
/// What the hook changes holds for this step alone. The world is in mid-step, so the hook can compare bodies and shapes,
/// and use them as keys, but cannot read or change them.
#[pyclass(frozen, module = "carom")]
pub struct PreSolve {
    world: Py<World>,
    contact: std::sync::Mutex<Lent>,
}

struct Lent {
    contact: carom::PreSolve,
    /// Whether the hook is still running, and so whether a change would count.
    is_open: bool,
}

impl PreSolve {
    /// Lets a Python function rule on a contact.
    pub fn ask(hook: &Bound<PyAny>, world: &Py<World>, contact: &mut carom::PreSolve) -> Result {
        let (py, lent) = (hook.py(), Lent { contact: contact.clone(), is_open: true });
        let asked = Bound::new(py, Self { world: world.clone_ref(py), contact: lent.into() })?;
        let answer = hook.call1((&asked,));
        let mut lent = asked.get().contact.lock().map_err(|_| Error::lost())?;
        lent.is_open = false;
        contact.clone_from(&lent.contact);
        // In other libraries that cancels the contact, and here it would do nothing.
        if answer?.extract::<bool>().is_ok_and(|keep| !keep) {
            return Err(Error::wrong_type("pre_solve", "returned False: to drop a contact, call its `cancel`"));
        }
        Ok(())
    }

    fn read<T>(&self, read: impl FnOnce(&carom::PreSolve) -> T) -> Result<T> {
        Ok(read(&self.contact.lock().map_err(|_| Error::lost())?.contact))
    }

    fn assign<T>(&self, value: T, set: impl FnOnce(&mut carom::PreSolve, T) -> carom::Result<()>) -> Result {
        match &mut *self.contact.lock().map_err(|_| Error::lost())? {
            Lent { contact, is_open: true } => Ok(set(contact, value)?),
            _ => Err(Error::invalid("contact", "can be changed only while the hook is asked about it")),
        }
    }
}

properties!(PreSolve {
    /// The body of `shape`.
    body: BodyId = |contact| contact.own.body;
    /// A shape that has `pre_solve` set.
    shape: ShapeId = |contact| contact.own.shape_id;
    /// The body that it meets.
    other: BodyId = |contact| contact.other.body;
    /// The shape that it meets.
    other_shape: ShapeId = |contact| contact.other.shape_id;
    /// The centres of mass of `body` and `other`.
    centers: [Vec2; 2] = |contact| [contact.own.center, contact.other.center];
    /// The velocities of `body` and `other` at the contact.
    velocities: [Vec2; 2] = |contact| [contact.own.velocity, contact.other.velocity];
    /// Where they are nearest.
    point: Vec2 = |contact| contact.point;
    /// A unit vector from `shape` toward `other_shape`.
    normal: Vec2 = |contact| contact.normal;
    /// The gap between them: negative in an overlap.
    separation: f32 = |contact| contact.separation;
    /// How fast they close.
    speed: f32 = |contact| contact.speed();
    /// Their coefficient of friction.
    friction: f32 = |contact| contact.friction(), set_friction(f32) = |contact, value| contact.set_friction(value);
    /// Their restitution.
    restitution: f32 = |contact| contact.restitution(),
        set_restitution(f32) = |contact, value| contact.set_restitution(value);
    /// The speed at which the surfaces run, as a conveyor's does.
    surface_speed: f32 = |contact| contact.surface_speed(),
        set_surface_speed(f32) = |contact, speed| contact.set_surface_speed(speed);
});

#[pymethods]
impl PreSolve {
    /// Lets them pass through each other, with no event.
    fn cancel(&self) -> Result {
        self.assign((), |contact, ()| {
            contact.cancel();
            Ok(())
        })
    }
}
