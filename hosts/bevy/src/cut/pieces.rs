//! Giving entities to what a cut has left.
//!
//! Here the engine leads. Each component is written together with its link, so the next sync finds nothing to do. All
//! pieces have the frame of the body that they came from, and so its `Transform`.

use std::iter::once;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_transform::components::Transform;
use carom::{BodyId, BodyRef, Cut, Shape, ShapeId};

use super::{BodyCut, PieceSpawned};
use crate::components::*;
use crate::events::{announce, break_joint};
use crate::links::{LINKED, collider_entity};
use crate::planar::{Tree, to_bevy};
use crate::sync::{BodyLink, ColliderLink, ColliderSpec};
use crate::{NoInterpolation, PhysicsWorld};

type BodyComponents = (LinearDamping, AngularDamping, GravityScale, LockedAxes, SleepingDisabled, NoInterpolation);
type MaterialComponents =
    (Friction, Restitution, RollingResistance, ColliderDensity, Conveyor, CollisionLayers, Sensor, OneWay, ForceField);

/// An entity's form is now a part of what its source's was. The two may be the same entity.
#[derive(Event)]
#[cfg_attr(not(feature = "sprites"), expect(dead_code))]
pub(crate) struct Reshaped {
    pub source: Entity,
    pub entity: Entity,
}

#[derive(SystemParam)]
pub(super) struct Pieces<'w, 's> {
    commands: Commands<'w, 's>,
    transforms: Tree<'w, 's, &'static Transform>,
    parents: Tree<'w, 's, &'static ChildOf>,
    children: Tree<'w, 's, &'static Children>,
}

/// A collider of the body as it was before the cut.
struct Original {
    entity: Entity,
    link: ColliderLink,
    /// Whether a piece has its entity by now.
    is_taken: bool,
    /// Whether it is below another collider, which may go with another piece.
    is_nested: bool,
}

/// What has been made of one body so far.
struct Family {
    source: Entity,
    originals: Vec<Original>,
    pieces: Vec<Entity>,
    spawned: Vec<PieceSpawned>,
}

impl Pieces<'_, '_> {
    /// The game is told only once every body has its pieces, since its observers may despawn any of them.
    pub fn follow_cuts(&mut self, physics: &mut PhysicsWorld, cuts: &[Cut]) {
        let broken = cuts.iter().flat_map(|cut| &cut.broken_joints);
        let broken: Vec<_> = broken.filter_map(|&joint| physics.links.unlink_broken_joint(joint)).collect();
        let families: Vec<_> = cuts.iter().map(|cut| self.make_pieces(physics, cut)).collect();
        families.iter().flat_map(|family| &family.spawned).for_each(|&spawned| announce(&mut self.commands, spawned));
        broken.into_iter().for_each(|joint| break_joint(joint, &mut self.commands));
        families.into_iter().zip(cuts).for_each(|(family, cut)| self.report(family, cut));
    }

    fn make_pieces(&mut self, physics: &mut PhysicsWorld, cut: &Cut) -> Family {
        let mut family = self.unlink_colliders(physics, cut.body);
        let (source, link) = (family.source, physics.links.bodies[cut.body].clone());
        for &id in &cut.pieces {
            let entity = if id == cut.body { source } else { self.spawn_body(physics, &mut family, &link, id) };
            self.follow_mass(physics, entity);
            self.follow_joints(physics, id, entity);
            self.share_colliders(physics, &mut family, id, entity);
            self.commands.trigger(Reshaped { source, entity });
            family.pieces.push(entity);
        }
        if cut.pieces.is_empty() {
            physics.links.bodies.remove(&source);
        }
        family
    }

    /// Sends a body's event, and then clears away what has no shapes left.
    fn report(&mut self, Family { source, originals, pieces, .. }: Family, cut: &Cut) {
        let crossings = cut.crossings.iter().map(|ends| ends.map(to_bevy)).collect();
        announce(&mut self.commands, BodyCut { entity: source, pieces, crossings, removed_area: cut.removed_area });
        for original in originals.iter().filter(|original| !original.is_taken) {
            let mut gone = self.commands.entity(original.entity);
            if original.entity == source { _ = gone.try_remove::<Collider>() } else { gone.try_despawn() }
        }
        if cut.pieces.is_empty() {
            self.commands.entity(source).try_despawn();
        }
    }

    /// Follows a change of a body's shapes that left it all of them.
    pub fn follow_shapes(&mut self, physics: &mut PhysicsWorld, id: BodyId) {
        let mut family = self.unlink_colliders(physics, id);
        let source = family.source;
        self.share_colliders(physics, &mut family, id, source);
    }

    fn unlink_colliders(&self, physics: &mut PhysicsWorld, id: BodyId) -> Family {
        let source = physics.links.bodies[id].entity;
        let is_own = |&entity: &Entity| physics.body_of(entity) == Some(source);
        let is_nested = |entity| self.parents.iter_ancestors(entity).any(|above| above != source && is_own(&above));
        let own = once(source).chain(self.children.iter_descendants(source)).filter(is_own);
        let own: Vec<_> = own.map(|entity| (entity, is_nested(entity))).collect();
        let unlink = |(entity, is_nested)| {
            Some(Original { entity, link: physics.links.colliders.remove(&entity)?, is_taken: false, is_nested })
        };
        let mut originals: Vec<_> = own.into_iter().filter_map(unlink).collect();
        originals.sort_unstable_by_key(|original| original.link.order);
        Family { source, originals, pieces: Vec::new(), spawned: Vec::new() }
    }

    fn spawn_body(&mut self, physics: &mut PhysicsWorld, family: &mut Family, link: &BodyLink, id: BodyId) -> Entity {
        let (source, body) = (family.source, physics.engine.body(id).expect(LINKED));
        let mut link = BodyLink { id, order: SpawnOrder::next(), character: None, ..link.clone() };
        let (kind, velocity, spin) = (RigidBody::from(body.body_type()), to_bevy(body.velocity()), body.spin());
        (link.spec.kind, link.spec.velocity, link.spec.spin, link.spec.is_asleep) = (Some(kind), velocity, spin, false);
        let transform = self.transforms.get(source).copied().unwrap_or_default();
        let mut piece =
            self.commands.spawn((link.order, kind, transform, LinearVelocity(velocity), AngularVelocity(spin)));
        if let Ok(parent) = self.parents.get(source) {
            piece.insert(parent.clone());
        }
        let piece = piece.id();
        self.commands.entity(source).clone_components::<(BodyComponents, MaterialComponents)>(piece);
        physics.links.bodies.insert(BodyLink { entity: piece, ..link });
        family.spawned.push(PieceSpawned { source, piece });
        piece
    }

    /// Writes a piece's share of what its body was given.
    fn follow_mass(&mut self, PhysicsWorld { engine, links }: &mut PhysicsWorld, entity: Entity) {
        let BodyLink { id, spec, .. } = links.bodies.get_mut(&entity).expect(LINKED);
        links.edited.push(*id);
        if (spec.mass, spec.inertia, spec.center) != (None, None, None) {
            let given = engine.body(*id).expect(LINKED).describe();
            (spec.mass, spec.inertia, spec.center) = (given.mass, given.inertia, given.center_of_mass.map(to_bevy));
            let mut piece = self.commands.entity(entity);
            put(&mut piece, spec.mass.map(Mass));
            put(&mut piece, spec.inertia.map(AngularInertia));
            put(&mut piece, spec.center.map(CenterOfMass));
        }
    }

    fn follow_joints(&mut self, PhysicsWorld { engine, links }: &mut PhysicsWorld, id: BodyId, piece: Entity) {
        for joint in engine.body(id).expect(LINKED).joints().filter_map(|joint| engine.joint(joint).ok()) {
            let entity = links.joint_entities[&joint.id()];
            let own = &mut links.joints.get_mut(&entity).expect(LINKED).joint;
            let ends = [&mut own.body1, &mut own.body2].into_iter().zip(joint.bodies());
            ends.filter(|&(_, body)| body == id).for_each(|(end, _)| *end = piece);
            self.commands.entity(entity).insert(*own);
        }
    }

    /// Gives a piece a collider for each of the originals that it has shapes of.
    fn share_colliders(&mut self, physics: &mut PhysicsWorld, family: &mut Family, id: BodyId, body: Entity) {
        let mut shares = shapes_by_collider(physics.engine.body(id).expect(LINKED));
        for original in &mut family.originals {
            let Some((ids, mut shapes)) = shares.remove(&original.entity) else { continue };
            let (entity, order) = self.choose_entity(original, family.source, body, &mut family.spawned);
            let order = if entity == body { physics.links.bodies[id].order } else { order };
            let mut spec = ColliderSpec { body, ..original.link.spec.clone() };
            if entity != original.entity || spec.shapes(entity).is_ok_and(|before| before != shapes) {
                shapes.iter_mut().for_each(|shape| spec.material.strip(shape));
                spec.collider = Collider::already_placed(shapes, spec.placement);
                self.commands.entity(entity).insert(spec.collider.clone());
                self.commands.trigger(Reshaped { source: original.entity, entity });
            }
            ids.iter().for_each(|&id| physics.engine.shape_mut(id).expect(LINKED).set_user_data(entity.to_bits()));
            physics.links.colliders.insert(entity, ColliderLink { shapes: ids, order, spec });
        }
    }

    /// A collider of the body's own entity stays one. A child goes with the first piece that has any of it, and later
    /// pieces get copies.
    fn choose_entity(
        &mut self,
        original: &mut Original,
        source: Entity,
        body: Entity,
        spawned: &mut Vec<PieceSpawned>,
    ) -> (Entity, SpawnOrder) {
        let (entity, order) = (original.entity, original.link.order);
        if entity == source {
            original.is_taken |= body == source;
            return (body, order);
        }
        let place = (ChildOf(body), self.transform_in_body(original, source));
        if !std::mem::replace(&mut original.is_taken, true) {
            if body != source || original.is_nested {
                self.commands.entity(entity).insert(place);
            }
            return (entity, order);
        }
        let order = SpawnOrder::next();
        let piece = self.commands.spawn((order, place)).id();
        self.commands.entity(entity).clone_components::<MaterialComponents>(piece);
        spawned.push(PieceSpawned { source: entity, piece });
        (piece, order)
    }

    fn transform_in_body(&self, original: &Original, body: Entity) -> Transform {
        let own = self.transforms.get(original.entity).copied().unwrap_or_default();
        if self.parents.get(original.entity).is_ok_and(|parent| parent.parent() == body) {
            return own;
        }
        let flat = Transform::from(original.link.spec.placement.local);
        flat.with_translation(flat.translation.with_z(own.translation.z))
    }
}

fn shapes_by_collider(body: BodyRef) -> EntityHashMap<(Vec<ShapeId>, Vec<Shape>)> {
    let mut shares = EntityHashMap::<(Vec<_>, Vec<_>)>::new();
    for (&id, shape) in body.shape_ids().iter().zip(body.shapes()) {
        shares.entry(collider_entity(shape)).or_default().extend([(id, shape.clone())]);
    }
    shares
}

/// Inserts a component, or removes it.
fn put<C: Component>(entity: &mut EntityCommands, component: Option<C>) {
    match component {
        Some(component) => entity.insert(component),
        None => entity.remove::<C>(),
    };
}
