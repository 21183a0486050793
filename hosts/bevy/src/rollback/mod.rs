//! Rollback with `bevy_ggrs`.
//!
//! A snapshot has the engine's checkpoint, the links and every physics component. They come back together, so the next
//! sync finds just the differences that it found the first time. An entity that was despawned comes back as another
//! `Entity`, and all that named it is mapped.

mod entities;
mod snapshots;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{AdvanceWorld, AdvanceWorldSystems, LoadWorld, RollbackFrameCount, SaveWorld};
use bevy_time::Time;

use crate::components::SpawnOrder;
use crate::links::Links;
use crate::sync::Dirty;
use crate::{Physics, PhysicsWorld};
use entities::{enlist_pivots, map_respawned, spare_adopted_children};

pub(crate) fn plugin(app: &mut App) {
    app.register_required_components::<SpawnOrder, Rollback>();
    #[cfg(feature = "levels")]
    app.register_required_components::<crate::LevelRoot, Rollback>();

    // A session starts by saving frame 0, or for a spectator, by playing frame 1.
    let afresh_at = |frame| start_afresh.run_if(resource_equals(RollbackFrameCount(frame)));
    let spare = spare_adopted_children.after(LoadWorldSystems::EntityResurrect).before(LoadWorldSystems::Entity);
    app.add_plugins(snapshots::plugin)
        .checksum_resource(PhysicsWorld::hash)
        .add_systems(AdvanceWorld, afresh_at(1).in_set(AdvanceWorldSystems::First))
        .add_systems(SaveWorld, (afresh_at(0), enlist_pivots).before(SaveWorldSystems::Checksum))
        .add_systems(LoadWorld, (spare, (map_respawned, look_at_all).chain().in_set(LoadWorldSystems::Mapping)))
        .add_observer(|add: On<Add, RollbackDespawned>, mut dirty: ResMut<Dirty>| _ = dirty.0.insert(add.entity));
}

/// Empties the engine, to be filled from the components. Peers have different pasts, which it would remember.
fn start_afresh(
    mut physics: ResMut<PhysicsWorld>,
    mut clock: ResMut<Time<Physics>>,
    mut dirty: ResMut<Dirty>,
    entities: Query<Entity, With<SpawnOrder>>,
) -> Result {
    let settings = carom::Settings::default().pixels_per_meter(physics.engine.settings().pixels_per_meter);
    physics.engine.restore(&carom::World::with_settings(settings)?.checkpoint());
    physics.links = Links::default();
    *clock = Time::new_with(*clock.context());
    dirty.0.extend(entities);
    Ok(())
}

/// Whatever was removed after the saved frame's step is still linked, and no change of a component says so.
fn look_at_all(physics: Res<PhysicsWorld>, mut dirty: ResMut<Dirty>) {
    let Links { bodies, colliders, joints, .. } = &physics.links;
    dirty.0.extend(bodies.keys().chain(colliders.keys()).chain(joints.keys()));
}
