//! `Body`: what it is, and its settings.

use carom::{BodyId, BodyMut, BodyRef, JointId};
use pyo3::prelude::*;

use super::{Character, Export, handle, properties};
use crate::convert::{Description, Fields, Json, Writer, hinted, parse};
use crate::error::Result;
use crate::world::World;

hinted! {
    BodyType = "BodyType";
}

handle! {
    /// A body in a world, from `World.add`.
    ///
    /// Two objects for the same body are equal, so a body can be the key to anything of your own in a dict. Every change
    /// but that of its name or data wakes it.
    Body(BodyId, body)
}

impl Body {
    pub fn read<T>(&self, read: impl FnOnce(BodyRef) -> T) -> Result<T> {
        self.world.get().read(|world| world.body(self.id).map(read))
    }

    pub fn edit<T>(&self, edit: impl FnOnce(&mut BodyMut) -> carom::Result<T>) -> Result<T> {
        self.world.get().edit(|world| edit(&mut world.body_mut(self.id)?))
    }

    pub(super) fn assign<T, R: Outcome>(&self, value: T, set: impl FnOnce(&mut BodyMut, T) -> R) -> Result {
        self.edit(|body| set(body, value).into_result())
    }
}

/// What a setter returns, whether or not it can fail.
pub trait Outcome {
    fn into_result(self) -> carom::Result<()>;
}

impl Outcome for () {
    fn into_result(self) -> carom::Result<()> {
        Ok(())
    }
}

impl Outcome for carom::Result<()> {
    fn into_result(self) -> carom::Result<()> {
        self
    }
}

properties!(Body {
    /// A name that no other body of the world has, if it has one.
    name: Option<String> = |body| body.name().map(str::to_owned),
        set_name(Option<&str>) = |body, name| body.set_name(name);
    /// The name of the body that it was first cut from, or else its own.
    origin: Option<String> = |body| body.origin().map(str::to_owned);
    /// A whole number of your own, below 2⁶⁴.
    user_data: u64 = |body| body.user_data(), set_user_data(u64) = |body, number| body.set_user_data(number);
    /// Whether it takes part in contacts, queries and time.
    enabled: bool = |body| body.is_enabled(), set_enabled(bool) = |body, enabled| body.set_enabled(enabled);
    /// Whether it sleeps. Putting it to sleep does the same to all that it touches.
    asleep: bool = |body| body.is_asleep(), set_asleep(bool) = |body, asleep| {
        if asleep {
            return body.sleep();
        }
        body.wake();
        Ok(())
    };
    /// The speed below which it may fall asleep: 0 for never, or `None` for the default.
    sleep_speed: Option<f32> = |body| body.sleep_speed(),
        set_sleep_speed(Option<f32>) = |body, speed| body.set_sleep_speed(speed);
    /// Whether it never turns.
    lock_rotation: bool = |body| body.lock_rotation(), set_lock_rotation(bool) = |body, lock| body.set_lock_rotation(lock);
    /// Whether it never moves along x.
    lock_x: bool = |body| body.lock_axes()[0],
        set_lock_x(bool) = |body, lock| body.set_lock_axes([lock, body.get().lock_axes()[1]]);
    /// Whether it never moves along y.
    lock_y: bool = |body| body.lock_axes()[1],
        set_lock_y(bool) = |body, lock| body.set_lock_axes([body.get().lock_axes()[0], lock]);
    /// How strongly gravity pulls it.
    gravity_scale: f32 = |body| body.gravity_scale(), set_gravity_scale(f32) = |body, scale| body.set_gravity_scale(scale);
    /// The rate at which its velocity decays, in 1/s.
    linear_damping: f32 = |body| body.damping()[0],
        set_linear_damping(f32) = |body, rate| body.set_damping(rate, body.get().damping()[1]);
    /// The rate at which its spin decays, in 1/s.
    angular_damping: f32 = |body| body.damping()[1],
        set_angular_damping(f32) = |body, rate| body.set_damping(body.get().damping()[0], rate);
    /// The joints that hold it.
    joints: Vec<JointId> = |body| body.joints().collect();
});

#[pymethods]
impl Body {
    /// What moves it: `"dynamic"`, `"fixed"` or `"kinematic"`.
    #[getter]
    fn r#type<'py>(&self, py: Python<'py>) -> Result<BodyType<'py>> {
        Writer::new(py).write(self.read(|body| body.body_type())?).map(BodyType)
    }

    #[setter]
    fn set_type(&self, value: BodyType) -> Result {
        self.assign(parse(Description::default().field("type", &value.0)?)?, |body, kind| body.set_type(kind))
    }

    /// Any JSON of your own, which copies and saves keep. Reading gives a copy: assign it back to change it.
    #[getter]
    fn data<'py>(&self, py: Python<'py>) -> Result<Json<'py>> {
        Writer::new(py).field("data", &self.read(|body| body.data().clone())?).map(Json)
    }

    #[setter]
    fn set_data(&self, value: Json) -> Result {
        self.assign(Description::default().field("data", &value.0)?, |body, data| body.set_data(data))
    }

    /// What walks it, if it is a character.
    #[getter]
    fn character(&self, py: Python) -> Result<Option<Character>> {
        let walks = self.world.get().read(|world| world.body(self.id).map(|_| world.character(self.id).is_ok()))?;
        Ok(walks.then(|| Character { world: self.world.clone_ref(py), id: self.id }))
    }

    /// Has each step move it as a character. It must be kinematic, with one convex shape and any sensors.
    #[pyo3(signature = (**settings: "Unpack[CharacterSettings]"))]
    fn make_character(&self, py: Python, settings: Option<Fields>) -> Result<Character> {
        let settings = parse(Description::default().fields(settings)?.into())?;
        self.world.get().edit(|world| {
            let mut character = carom::Character::new(world, self.id)?;
            character.configure(world, settings)?;
            world.set_character(character)
        })?;
        Ok(Character { world: self.world.clone_ref(py), id: self.id })
    }

    /// Its fields as they are now. `world.add(**body.describe())` adds a copy, once that has another `name`.
    #[pyo3(signature = () -> "BodyFields")]
    fn describe<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        self.world
            .get()
            .with_state(|state| Writer::with_textures(py, &state.images).write(state.engine.body(self.id)?.describe()))
    }

    /// Takes it out of the world, with its joints.
    fn remove(&self) -> Result {
        self.world.get().edit(|world| world.remove(self.id))
    }

    pub(super) fn __repr__(&self) -> String {
        let summary = self.read(|body| {
            let name = body.name().map_or_else(|| self.id.index().to_string(), |name| format!("{name:?}"));
            format!("<Body {name} at ({}, {})>", body.at().x, body.at().y)
        });
        summary.unwrap_or_else(|_| format!("<Body {}>", self.id.index()))
    }
}
