//! What ties entities to the engine.
//!
//! A *link* has an entity's handle, and the values that the engine last took from it. Each shape carries its collider's
//! entity as user data. No handle is in a component, so entities can be cloned and saved like any others.

use std::ops::{Index, IndexMut};

use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::prelude::*;
use bevy_platform::collections::HashMap;
use carom::{BodyId, JointId, Shape};

use crate::components::SpawnOrder;
use crate::events::Touches;
use crate::sync::{BodyLink, ColliderLink, JointLink};

/// Why a handle is expected to be live, or to have a link.
pub(crate) const LINKED: &str = "links and the engine's handles come and go together";

#[derive(Clone, Default)]
pub(crate) struct Links {
    pub bodies: BodyLinks,
    pub colliders: EntityHashMap<ColliderLink>,
    pub joints: EntityHashMap<JointLink>,
    pub joint_entities: HashMap<JointId, Entity>,
    /// Joints that are disabled, were refused or lack a body, and so are looked at in every step.
    pub waiting_joints: EntityHashSet,
    pub touches: Touches,
    /// Bodies whose velocity or sleep may have changed since the last step, whether or not they then move.
    pub edited: Vec<BodyId>,
}

impl Links {
    pub fn unlink_joint(&mut self, entity: Entity) -> Option<JointLink> {
        self.joints.remove(&entity).inspect(|link| _ = self.joint_entities.remove(&link.id))
    }

    /// Follows the engine's own removal of a joint, and gives the joint's entity.
    pub fn unlink_broken_joint(&mut self, id: JointId) -> Option<Entity> {
        self.joint_entities.remove(&id).inspect(|entity| _ = self.joints.remove(entity))
    }

    /// When an entity was spawned, which may be gone by now.
    pub fn order_of(&self, entity: Entity) -> Option<SpawnOrder> {
        let body = self.bodies.get(&entity).map(|link| link.order);
        let collider = || self.colliders.get(&entity).map(|link| link.order);
        body.or_else(collider).or_else(|| self.joints.get(&entity).map(|link| link.order))
    }
}

/// The links of bodies, by entity or by handle. They lie in the engine's order, in which each step walks them.
#[derive(Clone, Default)]
pub(crate) struct BodyLinks {
    by_index: Vec<Option<BodyLink>>,
    ids: EntityHashMap<BodyId>,
}

impl BodyLinks {
    pub fn insert(&mut self, link: BodyLink) {
        let index = link.id.index();
        self.ids.insert(link.entity, link.id);
        self.by_index.resize(self.by_index.len().max(index + 1), None);
        self.by_index[index] = Some(link);
    }

    pub fn remove(&mut self, entity: &Entity) -> Option<BodyLink> {
        self.by_index[self.ids.remove(entity)?.index()].take()
    }

    pub fn get(&self, entity: &Entity) -> Option<&BodyLink> {
        self.ids.get(entity).map(|&id| &self[id])
    }

    pub fn get_mut(&mut self, entity: &Entity) -> Option<&mut BodyLink> {
        self.ids.get(entity).copied().map(|id| &mut self[id])
    }

    #[cfg(feature = "ggrs")]
    pub fn keys(&self) -> impl Iterator<Item = &Entity> {
        self.ids.keys()
    }
}

impl Index<BodyId> for BodyLinks {
    type Output = BodyLink;

    fn index(&self, id: BodyId) -> &BodyLink {
        self.by_index[id.index()].as_ref().expect(LINKED)
    }
}

impl IndexMut<BodyId> for BodyLinks {
    fn index_mut(&mut self, id: BodyId) -> &mut BodyLink {
        self.by_index[id.index()].as_mut().expect(LINKED)
    }
}

pub(crate) fn collider_entity(shape: &Shape) -> Entity {
    Entity::from_bits(shape.user_data)
}
