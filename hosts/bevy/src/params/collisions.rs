//! Asking what touches what.

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec2;

use crate::PhysicsWorld;
use crate::planar::to_bevy;

/// What each collider touches, or overlaps where one is a sensor, as of the last step. Sleeping bodies count.
#[derive(SystemParam)]
#[doc(alias = "CollidingEntities", alias = "ContactGraph")]
pub struct Collisions<'w> {
    physics: Res<'w, PhysicsWorld>,
}

/// Where two solid colliders press on each other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The other collider.
    pub entity: Entity,
    /// Where they are nearest.
    pub point: Vec2,
    /// A unit vector along which the other pushes this one: up, for the ground.
    pub normal: Vec2,
    /// How hard.
    pub force: f32,
}

impl Collisions<'_> {
    /// Whether two colliders touch.
    pub fn contains(&self, collider1: Entity, collider2: Entity) -> bool {
        self.physics.links.touches.contains([collider1, collider2])
    }

    /// Each collider that this one touches, once.
    pub fn entities_colliding_with(&self, collider: Entity) -> impl Iterator<Item = Entity> {
        let mut seen = EntityHashSet::new();
        self.touching(collider).map(|(other, _)| other).filter(move |&other| seen.insert(other))
    }

    /// Where a collider presses on others. Concave shapes may meet in several places.
    pub fn contacts(&self, collider: Entity) -> impl Iterator<Item = Contact> {
        self.touching(collider).filter_map(|(entity, press)| {
            let carom::Press { point, normal, force, .. } = press?;
            Some(Contact { entity, point: to_bevy(point), normal: to_bevy(normal), force })
        })
    }

    fn touching(&self, collider: Entity) -> impl Iterator<Item = (Entity, Option<carom::Press>)> {
        let shapes = self.physics.links.colliders.get(&collider).into_iter().flat_map(|link| &link.shapes);
        let touches =
            shapes.filter_map(|&shape| self.physics.engine.shape(shape).ok()).flat_map(|shape| shape.contacts());
        touches.filter_map(|touch| Some((self.physics.collider_at(touch.other, touch.other_shape)?, touch.press)))
    }
}
