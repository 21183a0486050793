//! Gravity, the physics clock, and the step itself.

use std::time::Duration;

use bevy_derive::{Deref, DerefMut};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use bevy_tasks::ComputeTaskPool;
use bevy_time::Time;

use crate::PhysicsWorld;
use crate::error::Faults;
use crate::planar::to_engine;

/// Rates that differ by a smaller share than this are the same. Clocks count in nanoseconds, so 1/60 s comes out two
/// ways.
const RATE_ROUNDING: f32 = 1e-6;

/// The acceleration of free fall, in units/s². The plugin starts it at 9.81 m/s² downward, in its own unit.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Resource, Clone, Debug, PartialEq)]
pub struct Gravity(pub Vec2);

impl Gravity {
    /// For a game that is seen from above, or is in space.
    pub const ZERO: Self = Self(Vec2::ZERO);
}

/// The clock of the simulation, as `Time<Physics>`. [`PhysicsTime`] pauses and slows it.
///
/// Each run of the plugin's schedule is one step, of that schedule's timestep times the relative speed. For the usual
/// schedule, `Time<Fixed>` sets the rate.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Clone, Debug, Default, PartialEq)]
pub struct Physics {
    is_paused: bool,
    relative_speed: f32,
}

impl Default for Physics {
    fn default() -> Self {
        Self { is_paused: false, relative_speed: 1.0 }
    }
}

/// Pauses and slows `Time<Physics>`, while the rest of the game goes on.
pub trait PhysicsTime {
    /// Stops the steps. Changes to components, cuts and impulses still reach the world, and queries see them.
    fn pause(&mut self);
    /// Lets the steps go on.
    fn unpause(&mut self);
    /// Whether they are stopped.
    fn is_paused(&self) -> bool;
    /// Makes each step this many times as long, so that slow motion is as smooth as any other. No step is
    /// shorter than 0.1 ms, and 0 takes none.
    fn set_relative_speed(&mut self, speed: f32);
    /// How many times as long each step is.
    fn relative_speed(&self) -> f32;
}

impl PhysicsTime for Time<Physics> {
    fn pause(&mut self) {
        self.context_mut().is_paused = true;
    }

    fn unpause(&mut self) {
        self.context_mut().is_paused = false;
    }

    fn is_paused(&self) -> bool {
        self.context().is_paused
    }

    fn set_relative_speed(&mut self, speed: f32) {
        self.context_mut().relative_speed = speed;
    }

    fn relative_speed(&self) -> f32 {
        self.context().relative_speed
    }
}

/// Lends the engine Bevy's compute threads, beside the one that steps.
pub(crate) fn borrow_threads(mut physics: ResMut<PhysicsWorld>) {
    if let Some(pool) = ComputeTaskPool::try_get().filter(|_| bevy_tasks::cfg::multi_threaded!()) {
        let threads = (pool.thread_num() + 1).min(bevy_tasks::available_parallelism());
        physics.engine.set_executor(threads, |job: carom::Job| pool.spawn(async { job.run() }).detach());
    }
}

/// Gives the engine its gravity and its rate, and the clock the length of the coming step: zero if there is to be none.
pub(crate) fn advance_clock(
    time: Res<Time>,
    gravity: Res<Gravity>,
    mut clock: ResMut<Time<Physics>>,
    mut physics: ResMut<PhysicsWorld>,
    faults: Res<Faults>,
) {
    let engine = &mut physics.engine;
    if to_engine(gravity.0) != engine.gravity() {
        faults.check(None, "Gravity", engine.set_gravity(to_engine(gravity.0)));
    }
    let seconds = time.delta_secs_f64() * f64::from(clock.relative_speed());
    if clock.is_paused() || seconds == 0.0 {
        return clock.advance_by(Duration::ZERO);
    }
    let hz = (seconds.recip() as f32).clamp(f32::MIN, *carom::limits::HZ.end());
    let is_same_rate = (hz / engine.settings().hz - 1.0).abs() < RATE_ROUNDING;
    if !is_same_rate {
        faults.check(None, "The rate of steps", engine.set_hz(hz));
    }
    clock.advance_by(Duration::from_secs_f64(f64::from(engine.settings().hz).recip()));
}

/// Whether the latest run of the schedule takes a step.
pub(crate) fn is_stepping(clock: Res<Time<Physics>>) -> bool {
    !clock.delta().is_zero()
}

pub(crate) fn step(mut physics: ResMut<PhysicsWorld>) {
    physics.engine.step();
}
