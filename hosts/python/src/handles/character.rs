//! `Character`.

use carom::{BodyId, Vec2};
use pyo3::prelude::*;

use super::{Export, OnShape, Surface, handle, properties};
use crate::convert::Point;
use crate::error::Result;
use crate::world::World;

handle! {
    /// Moves a kinematic body as the hero of a platform game moves: up slopes and steps, and with moving platforms.
    ///
    /// Add a body with `character={}`, and find this as its `character`. Each step moves it.
    Character(BodyId, character)
}

impl Character {
    fn read<T>(&self, read: impl FnOnce(carom::Character) -> T) -> Result<T> {
        self.world.get().read(|world| world.character(self.id).map(read))
    }

    fn assign<T>(&self, value: T, set: impl FnOnce(&mut carom::Character, T)) -> Result {
        self.world.get().edit(|world| {
            let mut character = world.character(self.id)?;
            set(&mut character, value);
            world.set_character(character)
        })
    }

    fn surface(&self, py: Python, which: fn(&carom::Character) -> Option<carom::Surface>) -> Result<Option<Surface>> {
        let surface = self.world.get().read(|world| {
            let met = which(&world.character(self.id)?);
            Ok(met.and_then(|surface| OnShape::find(world, surface.body, surface.shape, surface)))
        })?;
        Ok(surface.export(self.world.bind(py)))
    }
}

properties!(Character {
    /// The body that it moves.
    body: BodyId = |hero| hero.body();
    /// How it means to move, apart from any platform. Set it to run and to jump.
    velocity: Vec2 = |hero| hero.velocity, set_velocity(Point) = |hero, velocity| hero.velocity = velocity.0;
    /// The sideways velocity that blows and joints have given it, which adds to `velocity`.
    knock: Vec2 = |hero| hero.knock, set_knock(Point) = |hero, knock| hero.knock = knock.0;
    /// How strongly gravity pulls it.
    gravity_scale: f32 = |hero| hero.gravity_scale, set_gravity_scale(f32) = |hero, scale| hero.gravity_scale = scale;
    /// The steepest ground that it stands on, in radians.
    max_slope: f32 = |hero| hero.max_slope, set_max_slope(f32) = |hero, slope| hero.max_slope = slope;
    /// The highest step that it walks up.
    step_height: f32 = |hero| hero.step_height, set_step_height(f32) = |hero, height| hero.step_height = height;
    /// The deepest drop that it walks down without leaving the ground.
    snap_distance: f32 = |hero| hero.snap_distance, set_snap_distance(f32) = |hero, drop| hero.snap_distance = drop;
    /// The mass with which it meets dynamic bodies and joints, in kg.
    mass: f32 = |hero| hero.mass, set_mass(f32) = |hero, mass| hero.mass = mass;
    /// The most force with which it pushes or pulls.
    push_force: f32 = |hero| hero.push_force, set_push_force(f32) = |hero, force| hero.push_force = force;
    /// How much blows, blasts and impulses move it, from 0 to 1.
    knockback: f32 = |hero| hero.knockback, set_knockback(f32) = |hero, share| hero.knockback = share;
    /// Whether its last move found no room for it.
    crushed: bool = |hero| hero.is_crushed();
});

#[pymethods]
impl Character {
    /// What it stands on.
    #[getter]
    fn ground(&self, py: Python) -> Result<Option<Surface>> {
        self.surface(py, carom::Character::ground)
    }

    /// What stopped it going sideways in its last move.
    #[getter]
    fn wall(&self, py: Python) -> Result<Option<Surface>> {
        self.surface(py, carom::Character::wall)
    }

    /// What stopped it rising in its last move.
    #[getter]
    fn ceiling(&self, py: Python) -> Result<Option<Surface>> {
        self.surface(py, carom::Character::ceiling)
    }

    /// Has it fall, in its next move, through the one-way platform that it stands on.
    fn drop_through(&self) -> Result {
        self.assign((), |hero, ()| hero.drop_through())
    }

    /// Makes its body a plain kinematic one again.
    fn remove(&self) -> Result {
        self.world.get().edit(|world| world.remove_character(self.id).map(drop))
    }
}
