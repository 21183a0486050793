//! The plugin, and the order of its systems.

use bevy_app::prelude::*;
use bevy_ecs::intern::Interned;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_time::Time;
use bevy_transform::TransformSystems;

use crate::error::{Faults, tell_faults};
use crate::params::{Pushes, apply_pushes};
use crate::planar::to_bevy;
use crate::step::{advance_clock, borrow_threads, is_stepping, step};
use crate::writeback::{write_characters, write_motion, write_transforms};
use crate::*;

/// Adds Carom to an app. Add it after `DefaultPlugins`, or after `MinimalPlugins` for a server.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_carom::prelude::*;
/// App::new().add_plugins((MinimalPlugins, PhysicsPlugin::default().with_pixels_per_meter(50.0)));
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "PhysicsPlugins", alias = "RapierPhysicsPlugin")]
pub struct PhysicsPlugin {
    schedule: Interned<dyn ScheduleLabel>,
    pixels_per_meter: f32,
    interpolates: bool,
}

impl Default for PhysicsPlugin {
    /// Steps in `FixedPostUpdate`, in metres, with interpolation.
    fn default() -> Self {
        Self::new(FixedPostUpdate)
    }
}

impl PhysicsPlugin {
    /// Takes one step in each run of this schedule. Bodies are interpolated only if that is one of Bevy's fixed ones.
    ///
    /// With the `ggrs` feature, giving it `GgrsSchedule` is all that rollback needs.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        let fixed = [
            FixedFirst.intern(),
            FixedPreUpdate.intern(),
            FixedUpdate.intern(),
            FixedPostUpdate.intern(),
            FixedLast.intern(),
        ];
        Self { schedule: schedule.intern(), pixels_per_meter: 1.0, interpolates: fixed.contains(&schedule.intern()) }
    }

    /// Says how many of the game's units make a metre. That scales the default [`Gravity`], masses and every tolerance.
    /// All lengths stay in the game's unit.
    #[doc(alias = "with_length_unit")]
    #[must_use]
    pub fn with_pixels_per_meter(self, pixels_per_meter: f32) -> Self {
        Self { pixels_per_meter, ..self }
    }

    /// Leaves every `Transform` where the last step put it. For one body, use [`NoInterpolation`].
    #[must_use]
    pub fn without_interpolation(self) -> Self {
        Self { interpolates: false, ..self }
    }
}

/// The stages of a step, in order, in the plugin's schedule.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PhysicsSystems {
    /// Takes changed components to the engine, and then makes the cuts and applies the [`Forces`] that are waiting.
    /// Change components before this or after `Writeback`.
    Prepare,
    /// Takes the step, unless time is paused.
    StepSimulation,
    /// Writes transforms, velocities, [`Sleeping`] and [`CharacterContacts`].
    Writeback,
    /// Sends messages and runs observers.
    Report,
    /// Eases each moving body's `Transform`. This one runs once a frame, in `RunFixedMainLoop` after the steps.
    Interpolate,
}

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        self.add_world(app);
        self.add_step(app);
        app.add_plugins((sync::plugin, cut::plugin));
        if self.interpolates {
            app.add_plugins(interpolation::plugin);
        }
        #[cfg(feature = "sprites")]
        app.add_plugins(sprites::plugin);
        #[cfg(feature = "levels")]
        app.add_plugins(levels::plugin);
        #[cfg(feature = "ggrs")]
        if self.schedule == bevy_ggrs::GgrsSchedule.intern() {
            app.add_plugins(rollback::plugin);
        }
        if !cfg!(feature = "ggrs") && format!("{:?}", self.schedule) == "GgrsSchedule" {
            log::error!("Physics will not be rolled back: turn on the `ggrs` feature of bevy_carom");
        }
    }
}

impl PhysicsPlugin {
    fn add_world(&self, app: &mut App) {
        let (faults, settings) =
            (Faults::default(), carom::Settings::default().pixels_per_meter(self.pixels_per_meter));
        let engine = faults.check(None, "PhysicsPlugin", carom::World::with_settings(settings)).unwrap_or_default();
        app.world_mut().get_resource_or_insert_with(|| Gravity(to_bevy(engine.gravity())));
        app.insert_resource(PhysicsWorld { engine, links: Default::default() })
            .insert_resource(faults)
            .init_resource::<Time<Physics>>()
            .init_resource::<Pushes>()
            .add_message::<CollisionStart>()
            .add_message::<CollisionHit>()
            .add_message::<CollisionEnd>()
            .add_message::<JointBroken>()
            .add_message::<PhysicsError>()
            .register_type::<Gravity>()
            .register_type::<Time<Physics>>()
            .register_type::<CharacterContacts>()
            .register_type::<NoInterpolation>();
    }

    fn add_step(&self, app: &mut App) {
        use PhysicsSystems::*;
        let reports = (events::report_broken_joints, events::report_collisions).chain_ignore_deferred();
        app.add_systems(PreStartup, borrow_threads)
            .configure_sets(
                self.schedule,
                (Prepare, StepSimulation, Writeback, Report).chain().before(TransformSystems::Propagate),
            )
            .add_systems(
                self.schedule,
                (
                    (advance_clock, sync::run_sync, cut::make_cuts, apply_pushes).chain().in_set(Prepare),
                    step.run_if(is_stepping).in_set(StepSimulation),
                    (write_transforms, write_characters, write_motion).chain().in_set(Writeback),
                    (tell_faults, reports.run_if(is_stepping)).chain().in_set(Report),
                ),
            );
    }
}
