//! Making entities of a level's bodies.

use bevy_asset::{AssetEvent, AssetId, Assets, Handle};
use bevy_derive::Deref;
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use carom::{Body, BodyType, Pose, Shape};
use serde_json::Value;

use super::Level;
use crate::PieceSpawned;
use crate::components::*;
use crate::planar::{Planar, to_bevy};

/// Spawns a [`Level`]'s bodies as children of this entity, once it is loaded, and again when it or the handle changes.
///
/// Each has its `Name`, its [`LevelData`] and the usual components. A body of several shapes, such as a layer with ice
/// and spikes, has a child collider for each. A point has only a `Transform`. Nothing is drawn.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_carom::prelude::*;
/// fn load(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn((LevelRoot(assets.load("hills.tmx")), Transform::from_xyz(-320.0, 180.0, 0.0)));
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Deref)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform)]
pub struct LevelRoot(pub Handle<Level>);

/// What a level's file says of a body or a collider, such as `data["class"]` and `data["properties"]["damage"]`.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Deref)]
#[reflect(opaque, Component, Clone, Debug, Default, PartialEq)]
pub struct LevelData(pub Value);

/// A [`LevelRoot`]'s bodies have been spawned.
#[derive(EntityEvent, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Clone, Debug, PartialEq)]
pub struct LevelReady {
    /// The root.
    pub entity: Entity,
}

/// The level that a root's children were spawned from.
#[derive(Component)]
pub(super) struct Spawned(AssetId<Level>);

/// Is on each child that a root has from its level, and on the pieces of those.
#[derive(Component)]
pub(super) struct FromLevel;

pub(super) fn spawn_levels(
    roots: Query<(Entity, &LevelRoot, Option<&Spawned>, Option<&Children>)>,
    from_level: Query<Entity, With<FromLevel>>,
    levels: Res<Assets<Level>>,
    mut changes: MessageReader<AssetEvent<Level>>,
    mut commands: Commands,
) {
    let changes: Vec<_> = changes.read().collect();
    for (entity, root, spawned, children) in &roots {
        let is_modified = changes.iter().any(|change| change.is_modified(root.id()));
        let is_stale = is_modified || spawned.is_none_or(|spawned| spawned.0 != root.id());
        let Some(level) = levels.get(root.id()).filter(|_| is_stale) else { continue };
        from_level.iter_many(children.into_iter().flatten()).for_each(|old| commands.entity(old).despawn());
        level.bodies.iter().for_each(|body| spawn_body(commands.spawn((ChildOf(entity), FromLevel)), body));
        commands.entity(entity).insert(Spawned(root.id())).trigger(|entity| LevelReady { entity });
    }
}

pub(super) fn mark_piece(spawned: On<PieceSpawned>, from_level: Query<(), With<FromLevel>>, mut commands: Commands) {
    if from_level.contains(spawned.source) {
        commands.entity(spawned.piece).try_insert(FromLevel);
    }
}

fn spawn_body(mut entity: EntityCommands, body: &Body) {
    entity.insert(Transform::from(Planar { pose: Pose::new(body.at, body.angle), ..Planar::IDENTITY }));
    if body.body_type != BodyType::Fixed || !body.shapes.is_empty() {
        insert_motion(&mut entity, body);
    }
    let is_plain = |shape: &Shape| shape.name.is_none() && shape.data.is_null();
    match &body.shapes[..] {
        [only] if is_plain(only) || only.as_sprite().is_none() => _ = entity.insert(Collider::from(only.clone())),
        shapes => {
            let (parent, mut commands) = (entity.id(), entity.commands());
            for shape in shapes {
                label(commands.spawn((ChildOf(parent), Collider::from(shape.clone()))), &shape.name, &shape.data);
            }
        }
    }
    label(entity, &body.name, &body.data);
}

fn insert_motion(entity: &mut EntityCommands, body: &Body) {
    let locks = LockedAxes { x: body.lock_x, y: body.lock_y, rotation: body.lock_rotation };
    entity
        .insert((RigidBody::from(body.body_type), LinearVelocity(to_bevy(body.velocity)), AngularVelocity(body.spin)))
        .insert((LinearDamping(body.linear_damping), AngularDamping(body.angular_damping)))
        .insert((GravityScale(body.gravity_scale), locks))
        .insert_if(Sleeping, || body.asleep)
        .insert_if(SleepingDisabled, || body.sleep_speed == Some(0.0));
}

fn label(mut entity: EntityCommands, name: &Option<String>, data: &Value) {
    if let Some(name) = name {
        entity.insert(Name::new(name.clone()));
    }
    entity.insert(LevelData(data.clone()));
}
