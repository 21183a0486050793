//! What is saved in each frame, and loaded again.

use std::marker::PhantomData;

use bevy_app::App;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy_ggrs::prelude::*;
use bevy_ggrs::{
    ComponentSnapshotPlugin, GgrsComponentSnapshots, LoadWorld, ResourceSnapshotPlugin, SaveWorld, Strategy,
};
use bevy_time::Time;
use bevy_transform::components::Transform;
use carom::Checkpoint;

use crate::components::*;
use crate::cut::Requests;
use crate::links::Links;
use crate::params::Pushes;
use crate::{Gravity, Physics, PhysicsWorld};

pub(super) fn plugin(app: &mut App) {
    register_all::<Snapshots>(app);
    Snapshots::component::<Transform>(app);
    Snapshots::component::<SpawnOrder>(app);
    Snapshots::component::<Loading>(app);
    Snapshots::component::<CharacterContacts>(app);
    #[cfg(feature = "sprites")]
    {
        Snapshots::component::<crate::SpriteCollider>(app);
        Snapshots::component::<crate::sprites::Traced>(app);
        Snapshots::component::<crate::sprites::Skin>(app);
    }

    let (save, load) = (Components::Save.system(app), Components::Load.system(app));
    app.add_systems(SaveWorld, save.in_set(SaveWorldSystems::Snapshot));
    app.add_systems(LoadWorld, load.in_set(LoadWorldSystems::Data));

    app.add_plugins((
        ResourceSnapshotPlugin::<Checkpoints>::default(),
        ResourceSnapshotPlugin::<Cloned<Gravity>>::default(),
        ResourceSnapshotPlugin::<Cloned<Time<Physics>>>::default(),
        ResourceSnapshotPlugin::<Cloned<Pushes>>::default(),
        ResourceSnapshotPlugin::<Cloned<Requests>>::default(),
    ));
}

/// As `CloneStrategy`, but with types of its own, so that a game may also register any of these, such as `Transform`.
struct Cloned<T>(PhantomData<T>);

struct Stored<T>(T);

impl<T: Clone> Strategy for Cloned<T> {
    type Target = T;
    type Stored = Stored<T>;

    fn store(target: &T) -> Stored<T> {
        Stored(target.clone())
    }

    fn load(stored: &Stored<T>) -> T {
        stored.0.clone()
    }
}

/// Save and load the components. Their systems are many and brief, so they are kept from the multi-threaded executor.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Components {
    Save,
    Load,
}

impl Components {
    fn system(self, app: &mut App) -> impl Fn(&mut World) + use<> {
        app.edit_schedule(self, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
        move |world| world.run_schedule(self)
    }
}

struct Snapshots;

impl Snapshots {
    fn component<C: Component<Mutability = Mutable> + Clone>(app: &mut App) {
        type Store<C> = GgrsComponentSnapshots<C, Stored<C>>;
        let save = (Store::<C>::sync_depth, ComponentSnapshotPlugin::<Cloned<C>>::save).chain();
        app.init_resource::<Store<C>>()
            .add_systems(Components::Save, save)
            .add_systems(Components::Load, ComponentSnapshotPlugin::<Cloned<C>>::load);
    }
}

impl Registrar for Snapshots {
    fn register<C: Component<Mutability = Mutable> + Clone>(app: &mut App) {
        Self::component::<C>(app);
    }
}

struct Checkpoints;

impl Strategy for Checkpoints {
    type Target = PhysicsWorld;
    type Stored = (Checkpoint, Links);

    fn store(physics: &PhysicsWorld) -> Self::Stored {
        (physics.engine.checkpoint(), physics.links.clone())
    }

    fn load(stored: &Self::Stored) -> PhysicsWorld {
        let mut physics = PhysicsWorld { engine: carom::World::new(), links: Links::default() };
        Self::update(&mut physics, stored);
        physics
    }

    fn update(physics: &mut PhysicsWorld, (checkpoint, links): &Self::Stored) {
        physics.engine.restore(checkpoint);
        physics.links.clone_from(links);
    }
}
