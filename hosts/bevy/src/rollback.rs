//! Rollback with `bevy_ggrs`.
//!
//! A snapshot has the engine's checkpoint, the links and every physics component. They come back together, so the next
//! sync finds just the differences that it found the first time. An entity that was despawned comes back as another
//! `Entity`, and all that named it is mapped.

use std::marker::PhantomData;

use bevy_app::App;
use bevy_ecs::component::Mutable;
use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy_ggrs::prelude::*;
use bevy_ggrs::{
    ComponentSnapshotPlugin, GgrsComponentSnapshots, LoadWorld, ResourceSnapshotPlugin, RollbackFrameCount, SaveWorld,
    Strategy,
};
use bevy_time::Time;
use bevy_transform::components::Transform;
use carom::Checkpoint;

use crate::components::*;
use crate::cut::Requests;
use crate::links::{LINKED, Links};
use crate::params::Pushes;
use crate::sync::{BodyLink, Dirty};
use crate::{Gravity, Physics, PhysicsWorld};

pub(crate) fn plugin(app: &mut App) {
    app.register_required_components::<SpawnOrder, Rollback>();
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
    #[cfg(feature = "levels")]
    app.register_required_components::<crate::LevelRoot, Rollback>();

    let (save, load) = (Components::Save.system(app), Components::Load.system(app));
    app.add_systems(SaveWorld, save.in_set(SaveWorldSystems::Snapshot));
    app.add_systems(SaveWorld, enlist_pivots.before(SaveWorldSystems::Checksum));
    app.add_systems(LoadWorld, load.in_set(LoadWorldSystems::Data));

    app.add_plugins((
        ResourceSnapshotPlugin::<Checkpoints>::default(),
        ResourceSnapshotPlugin::<Cloned<Gravity>>::default(),
        ResourceSnapshotPlugin::<Cloned<Time<Physics>>>::default(),
        ResourceSnapshotPlugin::<Cloned<Pushes>>::default(),
        ResourceSnapshotPlugin::<Cloned<Requests>>::default(),
    ))
    .checksum_resource(PhysicsWorld::hash)
    .add_systems(
        LoadWorld,
        spare_adopted_children.after(LoadWorldSystems::EntityResurrect).before(LoadWorldSystems::Entity),
    )
    .add_systems(LoadWorld, (map_respawned, look_at_all).chain().in_set(LoadWorldSystems::Mapping))
    .add_observer(|add: On<Add, RollbackDespawned>, mut dirty: ResMut<Dirty>| _ = dirty.0.insert(add.entity));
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

/// A plain entity between a body and its collider places that collider, and so must come back with them.
fn enlist_pivots(
    colliders: Query<(&SpawnOrder, Entity), (With<Collider>, With<ChildOf>, Without<RigidBody>)>,
    parents: Query<&ChildOf>,
    bodies: Query<(), With<RigidBody>>,
    plain: Query<Entity, Without<Rollback>>,
    mut commands: Commands,
) {
    for (_, collider) in colliders.iter().sort_unstable::<&SpawnOrder>() {
        let depth = parents.iter_ancestors(collider).position(|above| bodies.contains(above)).unwrap_or(0);
        for pivot in plain.iter_many(parents.iter_ancestors(collider).take(depth)) {
            commands.entity(pivot).insert_if_new(Rollback);
        }
    }
}

/// A cut may have moved a collider to a piece that is about to be despawned, with all its children.
fn spare_adopted_children(
    colliders: Query<(Entity, &RollbackId, &ChildOf), With<SpawnOrder>>,
    ids: Query<&RollbackId>,
    snapshots: Res<GgrsComponentSnapshots<Entity>>,
    frame: Res<RollbackFrameCount>,
    mut commands: Commands,
) {
    let Some(then) = snapshots.peek(frame.0) else { return };
    for (entity, id, parent) in &colliders {
        if then.get(id).is_some() && ids.get(parent.parent()).is_ok_and(|parent| then.get(parent).is_none()) {
            commands.entity(entity).remove::<ChildOf>();
        }
    }
}

/// `RollbackEntityMap` would not do: it lacks an entity that came back in an earlier load of the same frame.
fn map_respawned(
    entities: Query<(Entity, &RollbackId)>,
    snapshots: Res<GgrsComponentSnapshots<Entity>>,
    mut components: Query<AnyOf<(&mut Joint, &mut CharacterContacts)>>,
    mut physics: ResMut<PhysicsWorld>,
    mut pushes: ResMut<Pushes>,
    mut requests: ResMut<Requests>,
    parents: Res<GgrsComponentSnapshots<ChildOf>>,
    mut commands: Commands,
) {
    let pairs = entities.iter().filter_map(|(now, id)| Some((*snapshots.get().get(id)?, now)));
    let map = &mut EntityHashMap::from_iter(pairs.filter(|(then, now)| then != now));
    if map.is_empty() {
        return;
    }
    for (entity, id) in &entities {
        if let Some(&parent) = parents.get().get(id).and_then(|then| map.get(&then.parent())) {
            commands.entity(entity).insert(ChildOf(parent));
        }
    }
    for (joint, contacts) in &mut components {
        joint.into_iter().for_each(|mut joint| MapEntities::map_entities(&mut *joint, map));
        contacts.into_iter().for_each(|mut contacts| MapEntities::map_entities(&mut *contacts, map));
    }
    MapEntities::map_entities(&mut *pushes, map);
    MapEntities::map_entities(&mut *requests, map);
    let PhysicsWorld { engine, links } = &mut *physics;
    map_links(links, map);
    for (entity, link) in map.values().filter_map(|entity| links.colliders.get_key_value(entity)) {
        link.shapes.iter().for_each(|&shape| engine.shape_mut(shape).expect(LINKED).set_user_data(entity.to_bits()));
    }
}

fn map_links(links: &mut Links, map: &mut EntityHashMap<Entity>) {
    let Links { bodies, colliders, joints, joint_entities, waiting_joints, touches, edited: _ } = links;
    for (then, &entity) in map.iter() {
        bodies.remove(then).into_iter().for_each(|link| bodies.insert(BodyLink { entity, ..link }));
    }
    map_keys(colliders, map);
    map_keys(joints, map);
    waiting_joints.map_entities(map);
    colliders.values_mut().for_each(|link| link.spec.body.map_entities(map));
    joints.values_mut().for_each(|link| MapEntities::map_entities(&mut link.joint, map));
    joint_entities.values_mut().for_each(|entity| entity.map_entities(map));
    for (shapes, mut start) in std::mem::take(touches).starts {
        start.map_entities(map);
        touches.open(shapes, start);
    }
}

fn map_keys<V>(table: &mut EntityHashMap<V>, map: &EntityHashMap<Entity>) {
    for (then, &now) in map {
        if let Some(value) = table.remove(then) {
            table.insert(now, value);
        }
    }
}

/// Whatever was removed after the saved frame's step is still linked, and no change of a component says so.
fn look_at_all(physics: Res<PhysicsWorld>, mut dirty: ResMut<Dirty>) {
    let Links { bodies, colliders, joints, .. } = &physics.links;
    dirty.0.extend(bodies.keys().chain(colliders.keys()).chain(joints.keys()));
}
