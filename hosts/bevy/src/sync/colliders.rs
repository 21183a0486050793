//! Finding each collider's body, and giving that its shapes.

use std::iter::once;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_transform::components::Transform;
use carom::{BodyId, Shape, ShapeId};

use super::dirty::Work;
use crate::PhysicsWorld;
use crate::components::*;
use crate::error::Faults;
use crate::links::LINKED;
use crate::planar::{Planar, Tree};

#[derive(Clone)]
pub(crate) struct ColliderLink {
    pub shapes: Vec<ShapeId>,
    pub order: SpawnOrder,
    pub spec: ColliderSpec,
}

/// What a collider's components, and its place in the hierarchy, ask for.
#[derive(Clone)]
pub(crate) struct ColliderSpec {
    pub body: Entity,
    pub collider: Collider,
    pub placement: Placement,
    pub material: Material,
}

impl ColliderSpec {
    /// Its shapes in the body's frame.
    pub fn shapes(&self, entity: Entity) -> carom::Result<Vec<Shape>> {
        let mut shapes = self.collider.shapes_at(self.placement)?;
        shapes.iter_mut().for_each(|shape| self.finish(shape, entity));
        Ok(shapes)
    }

    fn finish(&self, shape: &mut Shape, entity: Entity) {
        self.material.apply(shape);
        shape.user_data = entity.to_bits();
    }

    fn is(&self, other: &Self) -> bool {
        self.collider.is(&other.collider) && (self.placement, self.material) == (other.placement, other.material)
    }
}

/// The components that replace parts of a shape's own material.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Material {
    friction: Option<Friction>,
    restitution: Option<Restitution>,
    rolling_resistance: Option<RollingResistance>,
    density: Option<ColliderDensity>,
    conveyor: Option<Conveyor>,
    layers: Option<CollisionLayers>,
    field: Option<ForceField>,
    is_sensor: bool,
    is_one_way: bool,
}

impl Material {
    fn apply(&self, shape: &mut Shape) {
        if let Some(Friction { coefficient, combine_rule }) = self.friction {
            (shape.friction, shape.friction_mix) = (coefficient, combine_rule.map(Into::into));
        }
        if let Some(Restitution { coefficient, combine_rule }) = self.restitution {
            (shape.restitution, shape.restitution_mix) = (coefficient, combine_rule.map(Into::into));
        }
        if let Some(CollisionLayers { memberships, filters }) = self.layers {
            (shape.filter.layers, shape.filter.collides_with) = (memberships, filters);
        }
        shape.rolling_resistance = self.rolling_resistance.map_or(shape.rolling_resistance, |resistance| resistance.0);
        shape.density = self.density.map_or(shape.density, |density| density.0);
        shape.conveyor = self.conveyor.map_or(shape.conveyor, |speed| speed.0);
        shape.field = self.field.map(Into::into).or(shape.field);
        shape.sensor |= self.is_sensor || self.field.is_some();
        shape.one_way |= self.is_one_way;
    }

    /// Gives a shape the default for each part that this sets, so that removing a component still tells after a cut.
    pub fn strip(&self, shape: &mut Shape) {
        let plain = Shape::circle(1.0);
        let defaults = Self {
            friction: self.friction.and(Some(Friction::new(plain.friction))),
            restitution: self.restitution.and(Some(Restitution::new(plain.restitution))),
            rolling_resistance: self.rolling_resistance.and(Some(RollingResistance(plain.rolling_resistance))),
            density: self.density.and(Some(ColliderDensity(plain.density))),
            conveyor: self.conveyor.and(Some(Conveyor(plain.conveyor))),
            layers: self.layers.and(Some(CollisionLayers::default())),
            ..*self
        };
        defaults.apply(shape);
        shape.field = shape.field.filter(|_| self.field.is_none());
        shape.sensor &= !self.is_sensor && self.field.is_none();
        shape.one_way &= !self.is_one_way;
    }
}

#[derive(QueryData)]
struct ColliderData {
    collider: &'static Collider,
    order: &'static SpawnOrder,
    rolling_resistance: Option<&'static RollingResistance>,
    density: Option<&'static ColliderDensity>,
    conveyor: Option<&'static Conveyor>,
    layers: Option<&'static CollisionLayers>,
    field: Option<&'static ForceField>,
    is_sensor: Has<Sensor>,
    is_one_way: Has<OneWay>,
}

/// Reads colliders, and the hierarchy that ties them to bodies.
#[derive(SystemParam)]
pub(super) struct Colliders<'w, 's> {
    colliders: Query<'w, 's, ColliderData, (With<Transform>, Without<ColliderDisabled>)>,
    bodies: Query<'w, 's, Has<Disabled>, (With<RigidBody>, With<Transform>, Allow<Disabled>)>,
    loading: Query<'w, 's, (), With<Loading>>,
    frictions: Query<'w, 's, &'static Friction>,
    restitutions: Query<'w, 's, &'static Restitution>,
    transforms: Tree<'w, 's, &'static Transform>,
    parents: Tree<'w, 's, &'static ChildOf>,
    children: Tree<'w, 's, &'static Children>,
}

impl Colliders<'_, '_> {
    /// The nearest body at or above an entity. A collider that has none is a static body itself.
    pub fn body_of(&self, entity: Entity) -> Option<Entity> {
        match self.lineage(entity).find_map(|above| Some((above, self.bodies.get(above).ok()?))) {
            Some((body, is_disabled)) => (!is_disabled).then_some(body),
            None => self.colliders.contains(entity).then_some(entity),
        }
    }

    pub fn frame_above(&self, entity: Entity) -> Planar {
        Planar::above(entity, &self.parents, &self.transforms)
    }

    /// The colliders that a body can be added with, in order. Tile maps are left for later.
    pub fn of_new_body(&self, body: Entity) -> Vec<(SpawnOrder, Entity, ColliderSpec)> {
        let own = once(body).chain(self.children.iter_descendants(body)).filter(|&own| self.body_of(own) == Some(body));
        let specs = own.filter_map(|own| Some((*self.colliders.get(own).ok()?.order, own, self.spec(own)?)));
        let mut specs: Vec<_> = specs.filter(|(.., spec)| !spec.collider.has_tiles()).collect();
        specs.sort_unstable_by_key(|&(order, ..)| order);
        specs
    }

    /// Whether a collider below a body has yet to be made from its asset.
    pub fn is_loading_below(&self, body: Entity) -> bool {
        let is_awaited = |own| self.loading.contains(own) && self.body_of(own) == Some(body);
        !self.loading.is_empty() && self.children.iter_descendants(body).any(is_awaited)
    }

    fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        once(entity).chain(self.parents.iter_ancestors(entity))
    }

    fn spec(&self, entity: Entity) -> Option<ColliderSpec> {
        let (data, body) = (self.colliders.get(entity).ok()?, self.body_of(entity)?);
        let below_body = self.transforms.iter_many(self.lineage(entity).take_while(|&entity| entity != body));
        let local = below_body.fold(Planar::IDENTITY, |below, transform| Planar::from(transform) * below);
        let scale = self.frame_above(body).scale * Planar::from(self.transforms.get(body).ok()?).scale;
        let material = Material {
            friction: self.frictions.iter_many([entity, body]).next().copied(),
            restitution: self.restitutions.iter_many([entity, body]).next().copied(),
            rolling_resistance: data.rolling_resistance.copied(),
            density: data.density.copied(),
            conveyor: data.conveyor.copied(),
            layers: data.layers.copied(),
            field: data.field.copied(),
            is_sensor: data.is_sensor,
            is_one_way: data.is_one_way,
        };
        Some(ColliderSpec { body, collider: data.collider.clone(), placement: Placement { local, scale }, material })
    }
}

/// Takes each collider that is gone, or has another body now, from the body that had it.
pub(super) fn remove_colliders(work: Res<Work>, colliders: Colliders, mut physics: ResMut<PhysicsWorld>) {
    let PhysicsWorld { engine, links } = &mut *physics;
    for entity in work.entities() {
        let Some(ColliderLink { shapes, spec, .. }) = links.colliders.get(&entity) else { continue };
        if !colliders.colliders.contains(entity) || colliders.body_of(entity) != Some(spec.body) {
            shapes.iter().for_each(|&shape| engine.remove_shape(shape).expect(LINKED));
            links.colliders.remove(&entity);
        }
    }
}

pub(super) fn update_colliders(
    work: Res<Work>,
    colliders: Colliders,
    mut physics: ResMut<PhysicsWorld>,
    faults: Res<Faults>,
) {
    let PhysicsWorld { engine, links } = &mut *physics;
    for (order, entity) in work.iter() {
        let Some(spec) = colliders.spec(entity) else { continue };
        let (old, Some(body)) = (links.colliders.get(&entity), links.bodies.get(&spec.body)) else { continue };
        let shapes = match old {
            Some(old) if old.spec.is(&spec) => Ok(None),
            Some(old) if old.shapes.len() == 1 && spec.collider.len() == 1 && !spec.collider.has_tiles() => {
                set_shape(engine, old.shapes[0], &spec, entity).map(Some)
            }
            _ => replace_shapes(engine, body.id, old.map_or(&[], |old| &old.shapes), &spec, entity).map(Some),
        };
        if let Some(Some(shapes)) = faults.check(entity, "Collider or its material", shapes) {
            links.colliders.insert(entity, ColliderLink { shapes, order, spec });
        }
    }
}

fn set_shape(
    engine: &mut carom::World,
    id: ShapeId,
    spec: &ColliderSpec,
    entity: Entity,
) -> carom::Result<Vec<ShapeId>> {
    engine.shape_mut(id)?.set(spec.shapes(entity)?.remove(0)).map(|()| vec![id])
}

/// Adds a collider's shapes, and then takes away the old ones or, if one was refused, the new.
fn replace_shapes(
    engine: &mut carom::World,
    body: BodyId,
    old: &[ShapeId],
    spec: &ColliderSpec,
    entity: Entity,
) -> carom::Result<Vec<ShapeId>> {
    let (count, shapes) = (engine.body(body)?.shapes().len(), spec.collider.shapes_at(spec.placement)?);
    let added = shapes.into_iter().try_for_each(|shape| engine.body_mut(body)?.add_shape(shape).map(drop));
    let new = engine.body(body)?.shape_ids()[count..].to_vec();
    // Only now has a tile map been parted by material, so that the components reach every part.
    let finish = |&id: &ShapeId| engine.shape_mut(id)?.update(|shape| spec.finish(shape, entity));
    let finished = added.and_then(|()| new.iter().try_for_each(finish));
    let unwanted = if finished.is_ok() { old } else { &new };
    unwanted.iter().try_for_each(|&shape| engine.remove_shape(shape))?;
    finished.map(|()| new)
}
