//! Keeping the hierarchy and the links whole while a load despawns some entities and respawns others.

use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{GgrsComponentSnapshots, RollbackFrameCount};

use crate::PhysicsWorld;
use crate::components::*;
use crate::cut::Requests;
use crate::links::{LINKED, Links};
use crate::params::Pushes;
use crate::sync::BodyLink;

/// A plain entity between a body and its collider places that collider, and so must come back with them.
pub(super) fn enlist_pivots(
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
pub(super) fn spare_adopted_children(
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
pub(super) fn map_respawned(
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
