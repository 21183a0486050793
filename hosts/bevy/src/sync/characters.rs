//! Making characters of bodies, and keeping their settings.

use bevy_ecs::prelude::*;
use carom::{Character, CharacterSettings};

use super::BodyLink;
use super::dirty::Work;
use crate::PhysicsWorld;
use crate::components::{CharacterController, GravityScale, Mass, RigidBody};
use crate::error::Faults;
use crate::links::LINKED;
use crate::planar::to_engine;

/// Every character is looked at in every step, since one may be waiting for a collider on another entity.
pub(super) fn update_characters(
    work: Res<Work>,
    characters: Query<(Entity, &CharacterController, Option<&GravityScale>, Option<&Mass>)>,
    mut physics: ResMut<PhysicsWorld>,
    faults: Res<Faults>,
) {
    let PhysicsWorld { engine, links } = &mut *physics;
    for entity in work.entities() {
        let Some(link) = links.bodies.get_mut(&entity).filter(|link| link.character.is_some()) else { continue };
        if !characters.contains(entity) || link.spec.kind != Some(RigidBody::Kinematic) {
            link.character = None;
            engine.remove_character(link.id).expect(LINKED);
            links.edited.push(link.id);
        }
    }
    for (entity, controller, gravity_scale, mass) in &characters {
        let Some(link) = links.bodies.get_mut(&entity).filter(|link| link.spec.is_enabled) else { continue };
        let &CharacterController { max_slope, step_height, snap_distance, push_force, knockback, .. } = controller;
        let (gravity_scale, mass, knockback) =
            (gravity_scale.map(|scale| scale.0), mass.map(|mass| mass.0), Some(knockback));
        let settings =
            CharacterSettings { gravity_scale, max_slope, step_height, snap_distance, mass, push_force, knockback };
        if link.character != Some(settings) {
            faults.check(entity, "CharacterController", configure(engine, link, settings));
        }
        if let Some(mut character) = engine.character(link.id).ok().filter(|_| controller.drop_through) {
            character.drop_through();
            engine.set_character(character).expect(LINKED);
        }
    }
}

fn configure(engine: &mut carom::World, link: &mut BodyLink, settings: CharacterSettings) -> carom::Result<()> {
    let mut character = engine.character(link.id).or_else(|_| Character::new(engine, link.id))?;
    character.configure(engine, settings)?;
    character.velocity = to_engine(link.spec.velocity);
    engine.set_character(character)?;
    link.character = Some(settings);
    Ok(())
}
