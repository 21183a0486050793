//! The engine's world, as a resource.

use bevy_ecs::prelude::*;
use carom::{BodyId, BodyRef, JointRef, ShapeId};

use crate::links::{Links, collider_entity};

/// The simulation, to read. Components are the way to change it.
///
/// It is as of the last step: what has been spawned or changed since reaches it in
/// [`PhysicsSystems::Prepare`](crate::PhysicsSystems::Prepare). The engine's own vectors convert through `to_array`.
#[derive(Resource)]
pub struct PhysicsWorld {
    pub(crate) engine: carom::World,
    pub(crate) links: Links,
}

impl PhysicsWorld {
    /// The engine's own world.
    pub fn engine(&self) -> &carom::World {
        &self.engine
    }

    /// A number that follows the whole simulated state. Two apps that spawn and change the same things in the same
    /// order have the same one, on any machine.
    pub fn hash(&self) -> u64 {
        self.engine.hash()
    }

    /// The engine's body for an entity, with its mass, bounds, pixels and so on.
    #[doc(alias = "ComputedMass")]
    pub fn body(&self, entity: Entity) -> Option<BodyRef<'_>> {
        self.engine.body(self.links.bodies.get(&entity)?.id).ok()
    }

    /// The engine's joint for an entity, with its angle, travel and load.
    #[doc(alias = "JointForces")]
    pub fn joint(&self, entity: Entity) -> Option<JointRef<'_>> {
        self.engine.joint(self.links.joints.get(&entity)?.id).ok()
    }

    /// The entity of the body that a collider belongs to: its own, if there is no body above it.
    #[doc(alias = "ColliderOf")]
    pub fn body_of(&self, collider: Entity) -> Option<Entity> {
        Some(self.links.colliders.get(&collider)?.spec.body)
    }

    /// The handle of an entity's body, for a call that needs one.
    pub(crate) fn body_id(&self, entity: Entity) -> Result<BodyId, Refusal> {
        self.links.bodies.get(&entity).map(|link| link.id).ok_or(Refusal::NoBody)
    }

    /// The collider whose shape has this index in a body.
    pub(crate) fn collider_at(&self, body: BodyId, index: usize) -> Option<Entity> {
        self.engine.body(body).ok()?.shapes().get(index).map(collider_entity)
    }

    /// The collider that has this shape.
    pub(crate) fn collider_with(&self, shape: ShapeId) -> Option<Entity> {
        self.engine.shape(shape).ok().map(|shape| collider_entity(&shape))
    }
}

/// Why a call on an entity changed nothing.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("the entity is not a body")]
    NoBody,
    #[error(transparent)]
    Engine(#[from] carom::Error),
}
