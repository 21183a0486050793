//! Adding, changing and removing joints.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use carom::{Anchor, BodyId, JointId, JointMut, JointRef, Motor, Spring};

use super::dirty::Work;
use crate::PhysicsWorld;
use crate::components::*;
use crate::error::Faults;
use crate::links::LINKED;
use crate::planar::{to_bevy, to_engine};

#[derive(Clone, Copy)]
pub(crate) struct JointLink {
    pub id: JointId,
    pub order: SpawnOrder,
    pub joint: Joint,
}

/// Takes the links of the joints that go with a body, and leaves those joints to wait for it or to be despawned.
pub(super) fn unlink_joints_of(body: BodyId, PhysicsWorld { engine, links }: &mut PhysicsWorld) {
    for id in engine.body(body).expect(LINKED).joints() {
        let entity = links.unlink_broken_joint(id);
        links.waiting_joints.extend(entity);
    }
}

pub(super) fn remove_joints(
    work: Res<Work>,
    joints: Query<(), (With<Joint>, Without<JointDisabled>)>,
    mut physics: ResMut<PhysicsWorld>,
) {
    for entity in work.entities().filter(|&entity| !joints.contains(entity)) {
        remove(entity, &mut physics);
    }
}

pub(super) fn update_joints(
    work: Res<Work>,
    joints: Query<(&SpawnOrder, &Joint, Has<JointDisabled>, Has<RigidBody>, Has<Collider>)>,
    living: Query<Has<Disabled>, Allow<Disabled>>,
    mut physics: ResMut<PhysicsWorld>,
    faults: Res<Faults>,
    mut commands: Commands,
) {
    let waiting = std::mem::take(&mut physics.links.waiting_joints);
    let found = work.entities().chain(waiting).filter_map(|entity| Some((joints.get(entity).ok()?, entity)));
    let mut found: Vec<_> = found.collect();
    found.sort_unstable_by_key(|&((order, ..), _)| order);
    found.dedup_by_key(|&mut (_, entity)| entity);
    for ((&order, &joint, is_disabled, is_body, is_collider), entity) in found {
        let bodies = [joint.body1, joint.body2];
        match bodies.map(|body| physics.body_id(body).ok()) {
            [Some(a), Some(b)] if !is_disabled => {
                match faults.check(entity, "Joint", update(entity, order, joint, [a, b], &mut physics)) {
                    Some(taken) if taken != joint => _ = commands.entity(entity).try_insert(taken),
                    Some(_) => {}
                    None => _ = physics.links.waiting_joints.insert(entity),
                }
            }
            _ if bodies.iter().all(|&body| living.contains(body)) => {
                let is_no_body = |&body: &Entity| living.get(body) == Ok(false) && physics.body(body).is_none();
                if let Some(body) = bodies.into_iter().find(is_no_body).filter(|_| !is_disabled) {
                    faults.report(entity, "Joint", &format_args!("entity {body} is not a body"));
                }
                remove(entity, &mut physics);
                physics.links.waiting_joints.insert(entity);
            }
            _ if is_body || is_collider => _ = commands.entity(entity).try_remove::<Joint>(),
            _ => commands.entity(entity).try_despawn(),
        }
    }
}

fn remove(entity: Entity, physics: &mut PhysicsWorld) {
    if let Some(link) = physics.links.unlink_joint(entity) {
        physics.engine.remove_joint(link.id).expect(LINKED);
    }
}

/// Gives the joint as the engine has taken it.
fn update(
    entity: Entity,
    order: SpawnOrder,
    joint: Joint,
    bodies: [BodyId; 2],
    physics: &mut PhysicsWorld,
) -> carom::Result<Joint> {
    let wanted = describe(&joint, bodies);
    if let Some(link) = physics.links.joints.get_mut(&entity).filter(|link| can_become(&link.joint, &joint)) {
        return edit(physics.engine.joint_mut(link.id)?, &mut link.joint, &joint, &wanted.settings).map(|()| joint);
    }
    let id = physics.engine.add_joint(wanted)?;
    let joint = with_local_anchors(joint, physics.engine.joint(id)?);
    remove(entity, physics);
    physics.links.joints.insert(entity, JointLink { id, order, joint });
    physics.links.joint_entities.insert(id, entity);
    Ok(joint)
}

/// A point of the world is stale once the bodies have moved, and the joint may have to be made again by then.
fn with_local_anchors(mut joint: Joint, made: JointRef) -> Joint {
    use carom::JointKind::{Rack, Slider, Wheel};
    if let JointAnchor::World(_) = joint.anchor1
        && let Slider { axis: local } | Wheel { axis: local } | Rack { axis: local, .. } = made.kind()
        && let JointKind::Prismatic { axis } | JointKind::Wheel { axis } | JointKind::Rack { axis, .. } =
            &mut joint.kind
    {
        *axis = to_bevy(local);
    }
    for (anchor, local) in [&mut joint.anchor1, &mut joint.anchor2].into_iter().zip(made.local_anchors()) {
        if let JointAnchor::World(_) = anchor {
            *anchor = JointAnchor::Local(to_bevy(local));
        }
    }
    joint
}

/// Whether the engine can make a change in place. Otherwise the joint is made again, as its bodies then lie.
fn can_become(old: &Joint, new: &Joint) -> bool {
    use JointKind::*;
    let is_local = |anchor| matches!(anchor, JointAnchor::Local(_));
    let stays_given = |old: Option<f32>, new: Option<f32>| old == new || new.is_some();
    let kind_fits = match (old.kind, new.kind) {
        (Distance { length: old }, Distance { length: new })
        | (Rope { length: old }, Rope { length: new })
        | (Spring { length: old }, Spring { length: new })
        | (Drag { max_force: old, .. }, Drag { max_force: new, .. }) => stays_given(old, new),
        (
            Servo { target, max_force, max_torque, .. },
            Servo { target: to, max_force: force, max_torque: torque, .. },
        ) => (target == to || to.is_some()) && stays_given(max_force, force) && stays_given(max_torque, torque),
        (Gear { .. }, Gear { .. }) => true,
        (old, new) => old == new,
    };
    kind_fits
        && (old.body1, old.body2, old.collide) == (new.body1, new.body2, new.collide)
        && stays_given(old.reference_angle, new.reference_angle)
        && (old.anchor1 == new.anchor1 || is_local(new.anchor1))
        && (old.anchor2 == new.anchor2 || is_local(new.anchor2))
}

/// Sets each value that differs from `old`, which keeps those that were taken.
fn edit(mut joint: JointMut, old: &mut Joint, new: &Joint, settings: &carom::JointSettings) -> carom::Result<()> {
    macro_rules! follow {
        ($field:ident, $edit:expr) => {
            if old.$field != new.$field {
                $edit?;
                old.$field = new.$field;
            }
        };
    }
    follow!(kind, set_kind(&mut joint, settings.kind));
    follow!(anchor1, set_anchor(&mut joint, 0, new.anchor1));
    follow!(anchor2, set_anchor(&mut joint, 1, new.anchor2));
    follow!(reference_angle, new.reference_angle.map_or(Ok(()), |angle| joint.set_reference_angle(angle)));
    follow!(limits, joint.set_limits(settings.limits));
    follow!(motor, joint.set_motor(settings.motor));
    follow!(spring, joint.set_spring(settings.spring));
    follow!(break_force, joint.set_break_force(settings.break_force));
    follow!(break_torque, joint.set_break_torque(settings.break_torque));
    Ok(())
}

fn set_kind(joint: &mut JointMut, kind: carom::JointKind) -> carom::Result<()> {
    use carom::JointKind::*;
    match kind {
        Distance { length: Some(length) } | Rope { length: Some(length) } | Spring { length: Some(length) } => {
            joint.set_length(length)
        }
        Gear { ratio } => joint.set_ratio(ratio),
        Drag { target, max_force } => {
            target.map_or(Ok(()), |target| joint.set_target(target))?;
            max_force.map_or(Ok(()), |force| joint.set_max_force(force))
        }
        Servo { target, velocity, spin, max_force, max_torque } => {
            target.map_or(Ok(()), |target| joint.set_target(target))?;
            max_force.map_or(Ok(()), |force| joint.set_max_force(force))?;
            max_torque.map_or(Ok(()), |torque| joint.set_max_torque(torque))?;
            joint.set_velocity(velocity, spin)
        }
        _ => Ok(()),
    }
}

fn set_anchor(joint: &mut JointMut, side: usize, anchor: JointAnchor) -> carom::Result<()> {
    let mut anchors = joint.get().local_anchors();
    if let JointAnchor::Local(point) = anchor {
        anchors[side] = to_engine(point);
    }
    joint.set_local_anchors(anchors[0], anchors[1])
}

fn describe(joint: &Joint, [a, b]: [BodyId; 2]) -> carom::Joint {
    let kind = describe_kind(joint.kind);
    let motor = if kind.turns() { Motor::turning } else { Motor::sliding };
    let spring =
        |spring: JointSpring| Spring { offset: spring.offset, ..Spring::new(spring.frequency, spring.damping_ratio) };
    let mut settings = carom::JointSettings::from(kind);
    settings.reference_angle = joint.reference_angle;
    settings.limits = joint.limits;
    settings.motor = joint.motor.map(|JointMotor { speed, max }| motor(speed, max));
    settings.spring = joint.spring.map(spring);
    settings.break_force = joint.break_force;
    settings.break_torque = joint.break_torque;
    let [anchor_a, anchor_b] = [joint.anchor1, joint.anchor2].map(|anchor| match anchor {
        JointAnchor::Local(point) => Anchor::Local(to_engine(point)),
        JointAnchor::World(point) => Anchor::World(to_engine(point)),
    });
    carom::Joint { a: a.into(), b: b.into(), anchor_a, anchor_b, collide: joint.collide, settings }
}

fn describe_kind(kind: JointKind) -> carom::JointKind {
    use carom::JointKind as Engine;
    match kind {
        JointKind::Revolute => Engine::Hinge,
        JointKind::Fixed => Engine::Weld,
        JointKind::Prismatic { axis } => Engine::Slider { axis: to_engine(axis) },
        JointKind::Wheel { axis } => Engine::Wheel { axis: to_engine(axis) },
        JointKind::Distance { length } => Engine::Distance { length },
        JointKind::Rope { length } => Engine::Rope { length },
        JointKind::Spring { length } => Engine::Spring { length },
        JointKind::Drag { target, max_force } => Engine::Drag { target: Some(to_engine(target)), max_force },
        JointKind::Gear { ratio } => Engine::Gear { ratio },
        JointKind::Pulley { over, ratio, length } => Engine::Pulley { over: over.map(to_engine), ratio, length },
        JointKind::Servo { target, velocity, spin, max_force, max_torque } => {
            Engine::Servo { target: target.map(to_engine), velocity: to_engine(velocity), spin, max_force, max_torque }
        }
        JointKind::Rack { axis, radius } => Engine::Rack { axis: to_engine(axis), radius },
    }
}
