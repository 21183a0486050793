//! Adding, changing and removing bodies.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_math::{Quat, Vec2};
use bevy_transform::components::Transform;
use carom::{Body, BodyId, BodyMut, CharacterSettings};

use super::colliders::{ColliderLink, ColliderSpec, Colliders};
use super::dirty::{Dirty, Work};
use super::joints::unlink_joints_of;
use crate::PhysicsWorld;
use crate::components::*;
use crate::error::Faults;
use crate::links::{LINKED, collider_entity};
use crate::planar::{Planar, to_engine};

#[derive(Clone)]
pub(crate) struct BodyLink {
    pub entity: Entity,
    pub id: BodyId,
    pub order: SpawnOrder,
    pub spec: BodySpec,
    /// The `Transform` that stands for the engine's pose,
    pub shown: Shown,
    /// and the frame that it was in.
    pub frame: Planar,
    /// `None` unless it is a character.
    pub character: Option<CharacterSettings>,
}

/// What of a `Transform` bears on physics.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Shown {
    pub translation: Vec2,
    pub rotation: Quat,
    scale: Vec2,
}

impl Shown {
    /// Takes the pose that a step has written. The scale is the game's alone.
    pub fn follow(&mut self, transform: &Transform) {
        (self.translation, self.rotation) = (transform.translation.truncate(), transform.rotation);
    }
}

impl From<&Transform> for Shown {
    fn from(&Transform { translation, rotation, scale }: &Transform) -> Self {
        Self { translation: translation.truncate(), rotation, scale: scale.truncate() }
    }
}

/// What a body's components ask for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct BodySpec {
    /// `None` for the static body of a collider that has no other.
    pub kind: Option<RigidBody>,
    pub velocity: Vec2,
    pub spin: f32,
    pub mass: Option<f32>,
    pub inertia: Option<f32>,
    pub center: Option<Vec2>,
    pub is_asleep: bool,
    damping: [f32; 2],
    gravity_scale: f32,
    locks: LockedAxes,
    pub is_enabled: bool,
    /// Whether it is waiting for a collider that is made from an asset.
    pub is_loading: bool,
    sleep_speed: Option<f32>,
}

impl BodySpec {
    /// The same kind of body, with no value that can be wrong.
    fn plain(self) -> Self {
        Self {
            velocity: Vec2::ZERO,
            spin: 0.0,
            mass: None,
            inertia: None,
            center: None,
            is_asleep: false,
            damping: [0.0; 2],
            gravity_scale: 1.0,
            locks: LockedAxes::new(),
            sleep_speed: None,
            ..self
        }
    }

    fn describe(&self) -> Body {
        // `Sleeping` may be left from before the entity was disabled or cloned. A velocity ends it, as it does in place.
        let stays_asleep = self.kind != Some(RigidBody::Kinematic) && (self.velocity, self.spin) == (Vec2::ZERO, 0.0);
        Body {
            body_type: self.kind.unwrap_or(RigidBody::Static).into(),
            velocity: to_engine(self.velocity),
            spin: self.spin,
            mass: self.mass,
            inertia: self.inertia,
            center_of_mass: self.center.map(to_engine),
            asleep: self.is_asleep && stays_asleep,
            linear_damping: self.damping[0],
            angular_damping: self.damping[1],
            gravity_scale: self.gravity_scale,
            lock_x: self.locks.x,
            lock_y: self.locks.y,
            lock_rotation: self.locks.rotation,
            enabled: self.is_enabled,
            sleep_speed: self.sleep_speed,
            ..Body::default()
        }
    }
}

#[derive(QueryData)]
pub(super) struct BodyData {
    transform: &'static Transform,
    kind: Option<&'static RigidBody>,
    velocity: Option<&'static LinearVelocity>,
    spin: Option<&'static AngularVelocity>,
    mass: Option<&'static Mass>,
    inertia: Option<&'static AngularInertia>,
    center: Option<&'static CenterOfMass>,
    linear_damping: Option<&'static LinearDamping>,
    angular_damping: Option<&'static AngularDamping>,
    gravity_scale: Option<&'static GravityScale>,
    locks: Option<&'static LockedAxes>,
    is_asleep: Has<Sleeping>,
    never_sleeps: Has<SleepingDisabled>,
    is_disabled: Has<RigidBodyDisabled>,
    is_loading: Has<Loading>,
}

impl BodyDataItem<'_, '_> {
    fn spec(&self, waits_for_child: bool) -> BodySpec {
        let is_loading = self.is_loading || waits_for_child;
        BodySpec {
            kind: self.kind.copied(),
            velocity: self.velocity.map_or(Vec2::ZERO, |velocity| velocity.0),
            spin: self.spin.map_or(0.0, |spin| spin.0),
            mass: self.mass.map(|mass| mass.0),
            inertia: self.inertia.map(|inertia| inertia.0),
            center: self.center.map(|center| center.0),
            is_asleep: self.is_asleep,
            damping: [self.linear_damping.map_or(0.0, |rate| rate.0), self.angular_damping.map_or(0.0, |rate| rate.0)],
            gravity_scale: self.gravity_scale.map_or(1.0, |scale| scale.0),
            locks: self.locks.copied().unwrap_or_default(),
            is_enabled: !self.is_disabled && !is_loading,
            is_loading,
            sleep_speed: self.never_sleeps.then_some(0.0),
        }
    }
}

pub(super) fn remove_bodies(work: Res<Work>, colliders: Colliders, mut physics: ResMut<PhysicsWorld>) {
    for entity in work.entities().filter(|&entity| colliders.body_of(entity) != Some(entity)) {
        let Some(BodyLink { id, .. }) = physics.links.bodies.remove(&entity) else { continue };
        unlink_joints_of(id, &mut physics);
        let PhysicsWorld { engine, links } = &mut *physics;
        for shape in engine.body(id).expect(LINKED).shapes() {
            links.colliders.remove(&collider_entity(shape));
        }
        engine.remove(id).expect(LINKED);
    }
}

pub(super) fn add_bodies(
    work: Res<Work>,
    bodies: Query<BodyData>,
    colliders: Colliders,
    mut physics: ResMut<PhysicsWorld>,
    faults: Res<Faults>,
) {
    for (order, entity) in work.iter() {
        if physics.links.bodies.get(&entity).is_some() || colliders.body_of(entity) != Some(entity) {
            continue;
        }
        let Ok(data) = bodies.get(entity) else { continue };
        let (frame, whole) = (colliders.frame_above(entity), data.spec(colliders.is_loading_below(entity)));
        let pose = (frame * Planar::from(data.transform)).pose;
        let mut add = |spec: BodySpec, colliders| {
            let body = spec.describe().at(pose.at).angle(pose.rot.angle());
            add_with_colliders(&mut physics, body, colliders).map(|id| (id, spec))
        };
        // If a value is wrong, the systems that follow give a plain body all the others, and say which it was.
        let added = add(whole, colliders.of_new_body(entity)).or_else(|_| add(whole.plain(), Vec::new()));
        if let Some((id, spec)) = faults.check(entity, "Transform", added) {
            let link = BodyLink { entity, id, order, spec, shown: data.transform.into(), frame, character: None };
            physics.links.bodies.insert(link);
            physics.links.edited.push(id);
        }
    }
}

/// Adds a body in one call, so that it is weighed once and has the bits of one that is built without Bevy.
fn add_with_colliders(
    PhysicsWorld { engine, links }: &mut PhysicsWorld,
    mut body: Body,
    colliders: Vec<(SpawnOrder, Entity, ColliderSpec)>,
) -> carom::Result<BodyId> {
    for (_, entity, spec) in &colliders {
        body.shapes.extend(spec.shapes(*entity)?);
    }
    let id = engine.add(body)?;
    let mut first = 0;
    for (order, entity, spec) in colliders {
        let shapes = engine.body(id)?.shape_ids()[first..][..spec.collider.len()].to_vec();
        first += shapes.len();
        links.colliders.insert(entity, ColliderLink { shapes, order, spec });
    }
    Ok(id)
}

pub(super) fn update_bodies(
    work: Res<Work>,
    bodies: Query<BodyData>,
    colliders: Colliders,
    mut physics: ResMut<PhysicsWorld>,
    mut dirty: ResMut<Dirty>,
    faults: Res<Faults>,
) {
    let PhysicsWorld { engine, links } = &mut *physics;
    for entity in work.entities() {
        let (Some(link), Ok(data)) = (links.bodies.get_mut(&entity), bodies.get(entity)) else { continue };
        let (shown, frame) = (Shown::from(data.transform), colliders.frame_above(entity));
        if (shown, frame) != (link.shown, link.frame) {
            let moved = teleport(engine.body_mut(link.id).expect(LINKED), link, data.transform, frame);
            if faults.check(entity, "Transform", moved).is_some() {
                (link.shown, link.frame) = (shown, frame);
            }
        }
        // A body that is under way does not stop for a new child's image.
        let wanted = data.spec(link.spec.is_loading && colliders.is_loading_below(entity));
        dirty.0.extend(wanted.is_loading.then_some(entity));
        links.edited.extend((wanted != link.spec).then_some(link.id));
        edit(engine.body_mut(link.id).expect(LINKED), link, &wanted, &faults);
    }
}

pub(super) fn update_motion(
    work: Res<Work>,
    bodies: Query<BodyData>,
    mut physics: ResMut<PhysicsWorld>,
    faults: Res<Faults>,
) {
    let PhysicsWorld { engine, links } = &mut *physics;
    for entity in work.entities() {
        let (Some(link), Ok(data)) = (links.bodies.get_mut(&entity), bodies.get(entity)) else { continue };
        let BodySpec { velocity, spin, is_asleep, .. } = data.spec(false);
        let (mut body, is_taken) = (engine.body_mut(link.id).expect(LINKED), |subject, result| {
            faults.check(entity, subject, result).is_some()
        });
        if spin != link.spec.spin && is_taken("AngularVelocity", body.set_spin(spin)) {
            link.spec.spin = spin;
        }
        if is_asleep != link.spec.is_asleep && is_taken("Sleeping", set_asleep(&mut body, is_asleep)) {
            link.spec.is_asleep = is_asleep;
        }
        if velocity != link.spec.velocity && is_taken("LinearVelocity", set_velocity(engine, link, to_engine(velocity)))
        {
            link.spec.velocity = velocity;
        }
    }
}

/// Sets only what has changed, so that a body that the game turns in every step is still interpolated as it falls.
fn teleport(mut body: BodyMut, link: &BodyLink, transform: &Transform, frame: Planar) -> carom::Result<()> {
    let (pose, is_carried) = ((frame * Planar::from(transform)).pose, frame != link.frame);
    let is_moved = is_carried || transform.translation.truncate() != link.shown.translation;
    let is_turned = is_carried || transform.rotation != link.shown.rotation;
    match (is_moved, is_turned) {
        (true, true) => body.set_pose(pose.at, pose.rot.angle()),
        (true, false) => body.set_at(pose.at),
        (false, true) => body.set_angle(pose.rot.angle()),
        (false, false) => Ok(()),
    }
}

/// Gives a body each value that differs from its link's, but for its motion. The link keeps those that were taken.
fn edit(mut body: BodyMut, link: &mut BodyLink, wanted: &BodySpec, faults: &Faults) {
    macro_rules! follow {
        ($field:ident, $subject:literal, $edit:expr) => {
            // Putting a value back as it was ends its fault too.
            let result = if wanted.$field == link.spec.$field { Ok(()) } else { $edit };
            if faults.check(link.entity, $subject, result).is_some() {
                link.spec.$field = wanted.$field;
            }
        };
    }
    link.spec.is_loading = wanted.is_loading;
    if (wanted.kind, wanted.is_enabled, wanted.locks) != (link.spec.kind, link.spec.is_enabled, link.spec.locks) {
        body.set_type(wanted.kind.unwrap_or(RigidBody::Static).into());
        body.set_enabled(wanted.is_enabled);
        body.set_lock_rotation(wanted.locks.rotation);
        body.set_lock_axes([wanted.locks.x, wanted.locks.y]);
        (link.spec.kind, link.spec.is_enabled, link.spec.locks) = (wanted.kind, wanted.is_enabled, wanted.locks);
    }
    follow!(mass, "Mass", body.set_mass(wanted.mass));
    follow!(inertia, "AngularInertia", body.set_inertia(wanted.inertia));
    follow!(center, "CenterOfMass", body.set_center_of_mass(wanted.center.map(to_engine)));
    follow!(damping, "LinearDamping or AngularDamping", body.set_damping(wanted.damping[0], wanted.damping[1]));
    follow!(gravity_scale, "GravityScale", body.set_gravity_scale(wanted.gravity_scale));
    follow!(sleep_speed, "SleepingDisabled", body.set_sleep_speed(wanted.sleep_speed));
}

fn set_asleep(body: &mut BodyMut, is_asleep: bool) -> carom::Result<()> {
    if is_asleep {
        return body.sleep();
    }
    body.wake();
    Ok(())
}

/// A character keeps what blows have given it, since a game sets its velocity in every step.
fn set_velocity(engine: &mut carom::World, link: &BodyLink, velocity: carom::Vec2) -> carom::Result<()> {
    if link.character.is_none() {
        return engine.body_mut(link.id)?.set_velocity(velocity);
    }
    let mut character = engine.character(link.id)?;
    character.velocity = velocity;
    engine.set_character(character)
}
