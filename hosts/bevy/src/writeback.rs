//! From the engine to components, at a cost that follows the number of bodies awake.

use bevy_ecs::prelude::*;

use crate::PhysicsWorld;
use crate::components::*;
use crate::links::LINKED;
use crate::moved::MovedTransforms;
use crate::planar::to_bevy;

pub(crate) fn write_transforms(mut physics: ResMut<PhysicsWorld>, mut moved: MovedTransforms) {
    moved.list(&physics, |_, body| body.pose());
    let links = &mut physics.links.bodies;
    moved.place(|own, transform, new, frame| {
        *transform = new;
        let link = &mut links[own.id];
        link.shown.follow(&new);
        link.frame = frame;
    });
}

pub(crate) fn write_motion(
    mut physics: ResMut<PhysicsWorld>,
    mut velocities: Query<(Option<&mut LinearVelocity>, Option<&mut AngularVelocity>)>,
    mut commands: Commands,
) {
    let PhysicsWorld { engine, links } = &mut *physics;
    let characters = engine.characters().map(|character| character.body());
    let others = links.edited.drain(..).chain(engine.events().woke().iter().copied()).chain(characters);
    engine.moved().chain(others.filter_map(|id| engine.body(id).ok())).for_each(|body| {
        let link = &mut links.bodies[body.id()];
        let Ok((linear, angular)) = velocities.get_mut(link.entity) else { return };
        if let Some(mut linear) = linear {
            let walking = link.character.as_ref().map(|_| engine.character(link.id).expect(LINKED).velocity);
            link.spec.velocity = to_bevy(walking.unwrap_or(body.velocity()));
            linear.set_if_neq(LinearVelocity(link.spec.velocity));
        }
        if let Some(mut angular) = angular {
            link.spec.spin = body.spin();
            angular.set_if_neq(AngularVelocity(link.spec.spin));
        }
        match (std::mem::replace(&mut link.spec.is_asleep, body.is_asleep()), link.spec.is_asleep) {
            (false, true) => _ = commands.entity(link.entity).try_insert(Sleeping),
            (true, false) => _ = commands.entity(link.entity).try_remove::<Sleeping>(),
            _ => {}
        }
    });
}

pub(crate) fn write_characters(physics: Res<PhysicsWorld>, mut characters: Query<&mut CharacterContacts>) {
    let surface = |surface: Option<carom::Surface>| {
        let carom::Surface { body, shape, point, normal, .. } = surface?;
        Some(Surface { entity: physics.collider_at(body, shape)?, point: to_bevy(point), normal: to_bevy(normal) })
    };
    for character in physics.engine.characters() {
        if let Ok(mut contacts) = characters.get_mut(physics.links.bodies[character.body()].entity) {
            let [ground, wall, ceiling] = [character.ground(), character.wall(), character.ceiling()].map(surface);
            contacts.set_if_neq(CharacterContacts { ground, wall, ceiling, is_crushed: character.is_crushed() });
        }
    }
}
