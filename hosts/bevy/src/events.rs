//! What a step tells the game, as messages and to observers.

use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_platform::collections::HashMap;
use bevy_reflect::prelude::*;
use carom::{ShapeId, ShapeTouch};

use crate::planar::to_bevy;
use crate::{JointDisabled, PhysicsWorld};

/// Two colliders began to touch, or to overlap where one is a sensor. Every collider reports, with nothing to turn on.
///
/// A `MessageReader` gets one for the pair. Observers get one for each of the two, with that one as `collider1`. A
/// step's starts come before its [hits](CollisionHit), and those before its [ends](CollisionEnd).
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_carom::prelude::*;
/// fn spawn_coin(mut commands: Commands) {
///     commands.spawn((Collider::circle(0.2), Sensor)).observe(|start: On<CollisionStart>, mut commands: Commands| {
///         commands.entity(start.collider1).try_despawn();
///     });
/// }
/// ```
#[derive(EntityEvent, Message, Reflect, MapEntities, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Clone, Debug, PartialEq)]
#[doc(alias = "CollisionEvent")]
pub struct CollisionStart {
    /// One collider: for an observer, the one that it watches.
    #[event_target]
    #[entities]
    pub collider1: Entity,
    /// The other.
    #[entities]
    pub collider2: Entity,
    /// The body of the first, unless it has none.
    #[entities]
    pub body1: Option<Entity>,
    /// The body of the second, unless it has none.
    #[entities]
    pub body2: Option<Entity>,
}

/// Two colliders ceased to touch. Every [`CollisionStart`] gets exactly one, also when either has been despawned or
/// cut.
#[derive(EntityEvent, Message, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Clone, Debug, PartialEq)]
pub struct CollisionEnd {
    /// One collider: for an observer, the one that it watches.
    #[event_target]
    pub collider1: Entity,
    /// The other.
    pub collider2: Entity,
    /// The body of the first, unless it has none.
    pub body1: Option<Entity>,
    /// The body of the second, unless it has none.
    pub body2: Option<Entity>,
}

/// Two colliders met at more than 0.1 m/s: the cue for a sound, or for damage. It is sent as a [`CollisionStart`] is.
#[derive(EntityEvent, Message, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Clone, Debug, PartialEq)]
#[doc(alias = "ContactForceEvent")]
pub struct CollisionHit {
    /// One collider: for an observer, the one that it watches.
    #[event_target]
    pub collider1: Entity,
    /// The other.
    pub collider2: Entity,
    /// Where they met.
    pub point: Vec2,
    /// A unit vector from the first toward the second.
    pub normal: Vec2,
    /// How fast they were closing along it.
    pub speed: f32,
    /// The momentum that passed along it.
    pub impulse: f32,
}

/// A [`Joint`](crate::Joint) was overloaded, or its anchor was cut away. It has been given [`JointDisabled`].
#[derive(EntityEvent, Message, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Clone, Debug, PartialEq)]
pub struct JointBroken {
    /// The joint's entity.
    pub entity: Entity,
}

/// Sends an event as a message and to its entity's observers.
pub(crate) fn announce<E>(commands: &mut Commands, event: E)
where
    E: Message + Clone + for<'a> Event<Trigger<'a>: Default>,
{
    commands.write_message(event.clone()).trigger(event);
}

/// What is touching. An end must name the entities that its start did, though their shapes may be gone by then.
#[derive(Clone, Default)]
pub(crate) struct Touches {
    pub starts: HashMap<[ShapeId; 2], CollisionStart>,
    /// For each pair of colliders, how many pairs of their shapes touch.
    pub counts: HashMap<[Entity; 2], u32>,
}

impl Touches {
    /// Notes that two shapes touch, and says whether their colliders did not.
    pub fn open(&mut self, shapes: [ShapeId; 2], start: CollisionStart) -> bool {
        self.starts.insert(shapes, start);
        let count = self.counts.entry(sorted([start.collider1, start.collider2])).or_default();
        *count += 1;
        *count == 1
    }

    /// Notes that two shapes have parted, and gives the start of their colliders if those have too.
    fn close(&mut self, shapes: [ShapeId; 2]) -> Option<CollisionStart> {
        let start = self.starts.remove(&shapes)?;
        let pair = sorted([start.collider1, start.collider2]);
        let count = self.counts.get_mut(&pair)?;
        *count -= 1;
        (*count == 0).then(|| self.counts.remove(&pair)).map(|_| start)
    }

    pub fn contains(&self, colliders: [Entity; 2]) -> bool {
        self.counts.contains_key(&sorted(colliders))
    }
}

fn sorted([a, b]: [Entity; 2]) -> [Entity; 2] {
    [a.min(b), a.max(b)]
}

/// The events of one step. They are sent from one command, since a heap of bodies makes hundreds.
#[derive(Default)]
struct Report {
    starts: Vec<CollisionStart>,
    hits: Vec<CollisionHit>,
    ends: Vec<CollisionEnd>,
}

impl Command for Report {
    type Out = ();

    fn apply(self, world: &mut World) {
        world.write_message_batch(self.starts.iter().copied());
        world.write_message_batch(self.hits.iter().copied());
        world.write_message_batch(self.ends.iter().copied());
        for start @ CollisionStart { collider1, collider2, body1, body2 } in self.starts {
            world.trigger(start);
            world.trigger(CollisionStart { collider1: collider2, collider2: collider1, body1: body2, body2: body1 });
        }
        for hit @ CollisionHit { collider1, collider2, normal, .. } in self.hits {
            world.trigger(hit);
            world.trigger(CollisionHit { collider1: collider2, collider2: collider1, normal: -normal, ..hit });
        }
        for end @ CollisionEnd { collider1, collider2, body1, body2 } in self.ends {
            world.trigger(end);
            world.trigger(CollisionEnd { collider1: collider2, collider2: collider1, body1: body2, body2: body1 });
        }
    }
}

pub(crate) fn report_collisions(mut physics: ResMut<PhysicsWorld>, mut commands: Commands) {
    let mut touches = std::mem::take(&mut physics.links.touches);
    let (events, shapes) = (physics.engine.events(), |touch: &ShapeTouch| [touch.shape_a, touch.shape_b]);
    let start = |touch| start_of(&physics, shapes(touch)).filter(|&start| touches.open(shapes(touch), start));
    let starts = events.shape_begins().iter().filter_map(start).collect();
    let hits = events.hits().iter().filter_map(|hit| hit_of(&physics, hit)).collect();
    let ended = events.shape_ends().iter().filter_map(|touch| touches.close(shapes(touch)));
    let end =
        |CollisionStart { collider1, collider2, body1, body2 }| CollisionEnd { collider1, collider2, body1, body2 };
    commands.queue(Report { starts, hits, ends: ended.map(end).collect() });
    physics.links.touches = touches;
}

fn start_of(physics: &PhysicsWorld, [a, b]: [ShapeId; 2]) -> Option<CollisionStart> {
    let (collider1, collider2) = (physics.collider_with(a)?, physics.collider_with(b)?);
    let is_rigid_body = |body: &Entity| physics.links.bodies.get(body).is_some_and(|link| link.spec.kind.is_some());
    let [body1, body2] = [collider1, collider2].map(|collider| physics.body_of(collider).filter(is_rigid_body));
    Some(CollisionStart { collider1, collider2, body1, body2 })
}

fn hit_of(physics: &PhysicsWorld, hit: &carom::Hit) -> Option<CollisionHit> {
    Some(CollisionHit {
        collider1: physics.collider_with(hit.shape_a)?,
        collider2: physics.collider_with(hit.shape_b)?,
        point: to_bevy(hit.point),
        normal: to_bevy(hit.normal),
        speed: hit.speed,
        impulse: hit.impulse,
    })
}

pub(crate) fn report_broken_joints(mut physics: ResMut<PhysicsWorld>, mut commands: Commands) {
    let PhysicsWorld { engine, links } = &mut *physics;
    let broken = engine.events().joint_breaks().iter().filter_map(|broken| links.unlink_broken_joint(broken.joint));
    broken.for_each(|entity| break_joint(entity, &mut commands));
}

pub(crate) fn break_joint(entity: Entity, commands: &mut Commands) {
    commands.entity(entity).try_insert(JointDisabled);
    announce(commands, JointBroken { entity });
}
