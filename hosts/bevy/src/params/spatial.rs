//! Asking what a ray or a moving shape meets, what is at a place, and what is nearest.

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Dir2, Isometry2d, Rect, Vec2};
use carom::{BodyRef, Overlap, Shape};

use crate::error::Faults;
use crate::links::collider_entity;
use crate::planar::{to_bevy, to_engine};
use crate::{Collider, PhysicsWorld};

/// Asks about the colliders as of the last step. Answers, and their order, are the same on every machine.
///
/// A question with a bad value finds nothing, and is [reported](crate::PhysicsError) once.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_carom::prelude::*;
/// fn height(spatial: &SpatialQuery, hero: Entity, at: Vec2) -> Option<f32> {
///     let others = SpatialQueryFilter::from_excluded_entities([hero]);
///     Some(spatial.cast_ray(at, Dir2::NEG_Y, f32::INFINITY, &others)?.distance)
/// }
/// ```
#[derive(SystemParam)]
#[doc(alias = "RapierContext")]
pub struct SpatialQuery<'w> {
    physics: Res<'w, PhysicsWorld>,
    faults: Res<'w, Faults>,
}

/// Which colliders a [`SpatialQuery`] looks at. By default, all but sensors.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpatialQueryFilter {
    /// If it is given, only colliders on one of these layers.
    pub mask: Option<u32>,
    /// Colliders to leave out. A body's entity leaves out all of its colliders.
    pub excluded_entities: EntityHashSet,
    /// Whether sensors are found too.
    pub sensors: bool,
}

impl SpatialQueryFilter {
    /// Keeps to the colliders on any of these layers.
    pub fn from_mask(mask: u32) -> Self {
        Self { mask: Some(mask), ..Self::default() }
    }

    /// Leaves out these colliders and bodies.
    pub fn from_excluded_entities(entities: impl IntoIterator<Item = Entity>) -> Self {
        Self::default().with_excluded_entities(entities)
    }

    /// Also leaves out these colliders and bodies.
    pub fn with_excluded_entities(mut self, entities: impl IntoIterator<Item = Entity>) -> Self {
        self.excluded_entities.extend(entities);
        self
    }

    /// Finds sensors too.
    pub fn with_sensors(self) -> Self {
        Self { sensors: true, ..self }
    }
}

/// Where a ray or a moving shape meets a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "RayHitData", alias = "ShapeHitData")]
pub struct CastHit {
    /// The collider.
    pub entity: Entity,
    /// How far the cast went.
    pub distance: f32,
    /// The point that was hit.
    pub point: Vec2,
    /// The unit vector out of the collider there, or zero if the cast started in it.
    pub normal: Vec2,
}

/// The point of any collider that is closest to another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointProjection {
    /// The collider.
    pub entity: Entity,
    /// The point. Colliders are filled, so in one it is the point that was asked about.
    pub point: Vec2,
    /// How far apart the two are.
    pub distance: f32,
}

impl SpatialQuery<'_> {
    /// The first collider that a ray meets within `max_distance`, which may be infinite.
    pub fn cast_ray(
        &self,
        origin: Vec2,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialQueryFilter,
    ) -> Option<CastHit> {
        let hit =
            self.ask("SpatialQuery::cast_ray", filter, |query| query.cast_ray(ray(origin, direction, max_distance)));
        self.hit(hit?, 1.0)
    }

    /// Each collider that a ray meets, nearest first.
    pub fn ray_hits(
        &self,
        origin: Vec2,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialQueryFilter,
    ) -> Vec<CastHit> {
        let hits = self
            .ask("SpatialQuery::ray_hits", filter, |query| query.cast_ray_all(ray(origin, direction, max_distance)));
        self.nearest_first(hits, 1.0)
    }

    /// The first collider that a shape meets as it moves from `pose` without turning. Sliding along a surface is no
    /// hit.
    pub fn cast_shape(
        &self,
        shape: &Collider,
        pose: impl Into<Isometry2d>,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialQueryFilter,
    ) -> Option<CastHit> {
        let (shapes, distance) = (shape.shapes_moved(pose.into()), self.within_world(max_distance));
        let hits = self.ask("SpatialQuery::cast_shape", filter, |query| {
            gather(&shapes, |shape| query.cast_shape(shape, to_engine(distance * direction)))
        });
        self.hit(hits.into_iter().min_by(|a, b| a.t.total_cmp(&b.t))?, distance)
    }

    /// Each collider that a [moving shape](Self::cast_shape) meets, nearest first.
    pub fn shape_hits(
        &self,
        shape: &Collider,
        pose: impl Into<Isometry2d>,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialQueryFilter,
    ) -> Vec<CastHit> {
        let (shapes, distance) = (shape.shapes_moved(pose.into()), self.within_world(max_distance));
        let hits = self.ask("SpatialQuery::shape_hits", filter, |query| {
            gather(&shapes, |shape| query.cast_shape_all(shape, to_engine(distance * direction)))
        });
        self.nearest_first(hits, distance)
    }

    /// The colliders that a point is in or on.
    pub fn point_intersections(&self, point: Vec2, filter: &SpatialQueryFilter) -> Vec<Entity> {
        self.colliders(self.ask("SpatialQuery::point_intersections", filter, |query| query.at_point(to_engine(point))))
    }

    /// The colliders that share a point with a rectangle. The test is of each shape itself, not of a box around it.
    #[doc(alias = "aabb_intersections_with_aabb")]
    pub fn rect_intersections(&self, rect: Rect, filter: &SpatialQueryFilter) -> Vec<Entity> {
        let bounds = carom::Aabb { min: to_engine(rect.min), max: to_engine(rect.max) };
        self.colliders(self.ask("SpatialQuery::rect_intersections", filter, |query| query.in_box(bounds)))
    }

    /// The colliders that share a point with a shape at `pose`.
    pub fn shape_intersections(
        &self,
        shape: &Collider,
        pose: impl Into<Isometry2d>,
        filter: &SpatialQueryFilter,
    ) -> Vec<Entity> {
        let shapes = shape.shapes_moved(pose.into());
        self.colliders(self.ask("SpatialQuery::shape_intersections", filter, |query| {
            gather(&shapes, |shape| query.overlapping(shape))
        }))
    }

    /// The closest point of any collider within `max_distance`, which may be infinite.
    pub fn project_point(
        &self,
        point: Vec2,
        max_distance: f32,
        filter: &SpatialQueryFilter,
    ) -> Option<PointProjection> {
        let carom::Closest { body, shape, point, distance, .. } =
            self.ask("SpatialQuery::project_point", filter, |query| {
                query.closest_point(to_engine(point), max_distance)
            })?;
        Some(PointProjection { entity: self.physics.collider_at(body, shape)?, point: to_bevy(point), distance })
    }

    fn ask<T: Default>(
        &self,
        subject: &'static str,
        filter: &SpatialQueryFilter,
        question: impl FnOnce(carom::Query) -> carom::Result<T>,
    ) -> T {
        let excluded = &filter.excluded_entities;
        let is_wanted = |body: BodyRef, shape: &Shape| {
            !excluded.contains(&collider_entity(shape))
                && !excluded.contains(&self.physics.links.bodies[body.id()].entity)
        };
        let query = self.physics.engine.query().sensors(filter.sensors);
        let query = filter.mask.map_or(query, |mask| query.layers(mask));
        let answer = question(if excluded.is_empty() { query } else { query.matching(&is_wanted) });
        answer.inspect_err(|cause| self.faults.report(None, subject, cause)).unwrap_or_default()
    }

    /// A shape's cast needs an end, so one that is longer than the world is wide stops at that.
    fn within_world(&self, distance: f32) -> f32 {
        let width = carom::limits::MAX_COORDINATE * self.physics.engine.settings().pixels_per_meter;
        if distance > width { width } else { distance }
    }

    /// `length` is the distance at which the hit's `t` is 1.
    fn hit(&self, hit: carom::CastHit, length: f32) -> Option<CastHit> {
        let (entity, distance) = (self.physics.collider_at(hit.body, hit.shape)?, hit.t * length);
        Some(CastHit { entity, distance, point: to_bevy(hit.point), normal: to_bevy(hit.normal) })
    }

    fn nearest_first(&self, mut hits: Vec<carom::CastHit>, length: f32) -> Vec<CastHit> {
        hits.sort_by(|a, b| a.t.total_cmp(&b.t));
        let mut seen = EntityHashSet::new();
        hits.into_iter().filter_map(|hit| self.hit(hit, length)).filter(|hit| seen.insert(hit.entity)).collect()
    }

    fn colliders(&self, overlaps: Vec<Overlap>) -> Vec<Entity> {
        let mut seen = EntityHashSet::new();
        let colliders =
            overlaps.into_iter().filter_map(|Overlap { body, shape }| self.physics.collider_at(body, shape));
        colliders.filter(|&collider| seen.insert(collider)).collect()
    }
}

fn ray(origin: Vec2, direction: Dir2, limit: f32) -> carom::Ray {
    carom::Ray { limit, ..carom::Ray::new(to_engine(origin), to_engine(*direction)) }
}

/// The answers for all the shapes of a collider, together.
fn gather<A: IntoIterator>(shapes: &[Shape], ask: impl Fn(&Shape) -> carom::Result<A>) -> carom::Result<Vec<A::Item>> {
    let mut all = Vec::new();
    for shape in shapes {
        all.extend(ask(shape)?);
    }
    Ok(all)
}
