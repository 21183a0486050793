//! From components to the engine.
//!
//! Change detection only says which entities to look at. What is done to the engine follows from comparing their
//! components with their links, in the order in which they were spawned. Looking at an entity that has not changed does
//! nothing, which is what lets a rollback, after which all seems changed, go on to the same bits.

mod bodies;
mod characters;
mod colliders;
mod dirty;
mod joints;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};

pub(crate) use bodies::{BodyLink, Shown};
pub(crate) use colliders::{ColliderLink, ColliderSpec};
#[cfg(feature = "ggrs")]
pub(crate) use dirty::Dirty;
pub(crate) use joints::JointLink;

/// Brings the engine up to date. Its systems are many and brief, so they are kept from the multi-threaded executor.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SyncSchedule;

/// The stages of the [`SyncSchedule`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SyncSystems {
    /// Makes components from assets.
    Construct,
    /// Finds the entities that may have changed.
    Watch,
    /// Edits the engine.
    Apply,
}

pub(crate) fn plugin(app: &mut App) {
    let apply = (
        dirty::list_work,
        joints::remove_joints,
        // Bodies first, since taking thousands of shapes from one singly takes quadratic time.
        bodies::remove_bodies,
        colliders::remove_colliders,
        bodies::add_bodies,
        bodies::update_bodies,
        colliders::update_colliders,
        characters::update_characters,
        // Motion last, since what a body can take depends on its shapes, and on whether it is a character.
        bodies::update_motion,
        joints::update_joints,
    );
    let mut schedule = Schedule::new(SyncSchedule);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.configure_sets((SyncSystems::Construct, SyncSystems::Watch, SyncSystems::Apply).chain());
    schedule.add_systems(apply.chain_ignore_deferred().in_set(SyncSystems::Apply));
    app.add_schedule(schedule).add_plugins(dirty::plugin);
}

pub(crate) fn run_sync(world: &mut World) {
    world.run_schedule(SyncSchedule);
}
