//! Turning the engine's poses into the `Transform`s of the bodies that moved, wherever they are in the hierarchy.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_transform::components::Transform;
use carom::{BodyId, BodyRef, BodyType, Pose};

use crate::PhysicsWorld;
use crate::planar::{Planar, Tree, posed};

/// A body, and the pose of the world that it is to be shown at.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub entity: Entity,
    pub id: BodyId,
    pose: Pose,
}

#[derive(SystemParam)]
pub(crate) struct MovedTransforms<'w, 's> {
    transforms: Tree<'w, 's, &'static mut Transform>,
    family: Query<'w, 's, (Has<ChildOf>, Has<Children>)>,
    parents: Tree<'w, 's, &'static ChildOf>,
    children: Tree<'w, 's, &'static Children>,
    roots: Local<'s, Vec<Move>>,
    /// Each after its depth.
    nested: Local<'s, Vec<(usize, Move)>>,
}

impl MovedTransforms<'_, '_> {
    /// Lists each body that moved, and each that is below one of those and so needs another `Transform` to stay put.
    pub fn list(&mut self, physics: &PhysicsWorld, pose_of: impl Fn(Entity, BodyRef) -> Pose) {
        let Self { family, parents, children, roots, nested, .. } = self;
        let move_of = |body: BodyRef| {
            let entity = physics.links.bodies[body.id()].entity;
            Move { entity, id: body.id(), pose: pose_of(entity, body) }
        };
        let with_depth = |own: Move| (parents.iter_ancestors(own.entity).count(), own);
        // A static body moves only when the game has written its `Transform` already.
        physics
            .engine
            .moved()
            .filter(|body| body.body_type() != BodyType::Fixed)
            .for_each(|body| roots.push(move_of(body)));
        roots.retain(|&own| {
            let (has_parent, has_children) = family.get(own.entity).unwrap_or_default();
            if has_children {
                let below = children.iter_descendants(own.entity).filter_map(|entity| physics.body(entity));
                nested.extend(below.map(move_of).map(with_depth));
            }
            if has_parent {
                nested.push(with_depth(own));
            }
            !has_parent
        });
        nested.sort_unstable_by_key(|&(depth, own)| (depth, own.id));
        nested.dedup_by_key(|(_, own)| own.id);
    }

    /// Visits the listed bodies, parents first. Each visit has the `Transform`, its new value, and the frame that it is
    /// in.
    pub fn place(&mut self, mut visit: impl FnMut(Move, &mut Transform, Transform, Planar)) {
        for own in self.roots.drain(..) {
            if let Ok(mut transform) = self.transforms.get_mut(own.entity) {
                let new = posed(&transform, own.pose);
                visit(own, &mut transform, new, Planar::IDENTITY);
            }
        }
        for (_, own) in self.nested.drain(..) {
            let frame = Planar::above(own.entity, &self.parents, &self.transforms.as_readonly());
            let local = frame.to_local(own.pose);
            // Under a parent that is scaled to nothing, no `Transform` will do.
            if let Some(mut transform) = self.transforms.get_mut(own.entity).ok().filter(|_| local.at.is_finite()) {
                let new = posed(&transform, local);
                visit(own, &mut transform, new, frame);
            }
        }
    }
}
