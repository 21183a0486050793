//! Pushing bodies.

use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Isometry2d, Vec2};
use bevy_time::Time;

use crate::error::Faults;
use crate::planar::{Planar, to_engine};
use crate::world::Refusal;
use crate::{Physics, PhysicsWorld};

/// Pushes bodies, at the start of the next step. A body may be pushed in the frame in which it is spawned.
///
/// A force lasts for one step, so apply it in `FixedUpdate`. Masses are in kg and lengths in the world's unit, so in
/// pixels a force is in kg·px/s².
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_carom::prelude::*;
/// # #[derive(Component)] struct Rocket;
/// fn thrust(rockets: Query<(Entity, &Transform), With<Rocket>>, mut forces: Forces) {
///     for (rocket, transform) in &rockets {
///         forces.apply_force(rocket, 20.0 * transform.up().truncate());
///     }
/// }
/// ```
#[derive(SystemParam)]
#[doc(alias = "ExternalForce", alias = "ExternalImpulse")]
pub struct Forces<'w> {
    pushes: ResMut<'w, Pushes>,
}

impl Forces<'_> {
    /// Pushes a body's centre of mass for one step.
    pub fn apply_force(&mut self, body: Entity, force: Vec2) {
        self.push(body, Push::Force(force, None));
    }

    /// Pushes a body at a point of the world for one step.
    pub fn apply_force_at_point(&mut self, body: Entity, force: Vec2, point: Vec2) {
        self.push(body, Push::Force(force, Some(point)));
    }

    /// Twists a body anticlockwise for one step.
    pub fn apply_torque(&mut self, body: Entity, torque: f32) {
        self.push(body, Push::Torque(torque));
    }

    /// Changes a body's momentum.
    pub fn apply_linear_impulse(&mut self, body: Entity, impulse: Vec2) {
        self.push(body, Push::Impulse(impulse, None));
    }

    /// Strikes a body at a point of the world.
    pub fn apply_linear_impulse_at_point(&mut self, body: Entity, impulse: Vec2, point: Vec2) {
        self.push(body, Push::Impulse(impulse, Some(point)));
    }

    /// Changes a body's angular momentum.
    pub fn apply_angular_impulse(&mut self, body: Entity, impulse: f32) {
        self.push(body, Push::AngularImpulse(impulse));
    }

    /// Has a kinematic body go to a pose of the world during the next step, and stop. Unlike writing its `Transform`,
    /// that pushes what is in the way and carries what rests on it.
    #[doc(alias = "KinematicPositionBased")]
    pub fn move_to(&mut self, body: Entity, pose: impl Into<Isometry2d>) {
        self.push(body, Push::MoveTo(pose.into()));
    }

    /// Pushes each dynamic body within `radius` away from `center`, with `impulse` on each unit of length that faces
    /// it, fading to nothing at `radius`. Static and kinematic bodies shield what is behind them.
    pub fn explode(&mut self, center: Vec2, radius: f32, impulse: f32) {
        self.pushes.blasts.push(carom::Explosion::new(to_engine(center), radius, impulse));
    }

    fn push(&mut self, body: Entity, push: Push) {
        self.pushes.on_bodies.push(OnBody { body, push });
    }
}

/// What is waiting for the next step.
#[derive(Resource, MapEntities, Clone, Default)]
pub(crate) struct Pushes {
    #[entities]
    on_bodies: Vec<OnBody>,
    blasts: Vec<carom::Explosion>,
}

#[derive(MapEntities, Clone, Copy)]
struct OnBody {
    #[entities]
    body: Entity,
    push: Push,
}

#[derive(Clone, Copy)]
enum Push {
    Force(Vec2, Option<Vec2>),
    Torque(f32),
    Impulse(Vec2, Option<Vec2>),
    AngularImpulse(f32),
    MoveTo(Isometry2d),
}

impl Push {
    /// Whether it acts through the time of a step, and so must not pile up while there are none.
    fn takes_time(self) -> bool {
        matches!(self, Self::Force(..) | Self::Torque(_) | Self::MoveTo(_))
    }

    fn apply(self, entity: Entity, physics: &mut PhysicsWorld) -> Result<(), Refusal> {
        let id = physics.body_id(entity)?;
        physics.links.edited.push(id);
        let mut body = physics.engine.body_mut(id)?;
        Ok(match self {
            Self::Force(force, None) => body.apply_force(to_engine(force)),
            Self::Force(force, Some(point)) => body.apply_force_at(to_engine(force), to_engine(point)),
            Self::Torque(torque) => body.apply_torque(torque),
            Self::Impulse(impulse, None) => body.apply_impulse(to_engine(impulse)),
            Self::Impulse(impulse, Some(point)) => body.apply_impulse_at(to_engine(impulse), to_engine(point)),
            Self::AngularImpulse(impulse) => body.apply_angular_impulse(impulse),
            Self::MoveTo(pose) => body.move_to(to_engine(pose.translation), Planar::from(pose).pose.rot.angle()),
        }?)
    }
}

pub(crate) fn apply_pushes(
    mut pushes: ResMut<Pushes>,
    mut physics: ResMut<PhysicsWorld>,
    clock: Res<Time<Physics>>,
    living: Query<()>,
    faults: Res<Faults>,
) {
    // A body that is waiting for its collider has no mass yet, so its impulses wait with it.
    let is_loading = |body| physics.links.bodies.get(&body).is_some_and(|link| link.spec.is_loading);
    let is_still = |body| clock.delta().is_zero() || is_loading(body);
    pushes.on_bodies.retain(|&OnBody { body, push }| living.contains(body) && !(push.takes_time() && is_still(body)));
    let waiting = Vec::from_iter(pushes.on_bodies.extract_if(.., |on| is_loading(on.body)));
    // They come in the order of the game's queries, which a rollback changes, and the order of waking is state.
    pushes.on_bodies.sort_by_cached_key(|on| physics.links.order_of(on.body));
    for OnBody { body, push } in pushes.on_bodies.drain(..) {
        push.apply(body, &mut physics).unwrap_or_else(|cause| faults.report(body, "A call of Forces", &cause));
    }
    pushes.on_bodies.extend(waiting);
    for blast in pushes.blasts.drain(..) {
        match physics.engine.explode(blast) {
            Ok(pushed) => physics.links.edited.extend(pushed),
            Err(cause) => faults.report(None, "Forces::explode", &cause),
        }
    }
}
