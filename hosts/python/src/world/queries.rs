//! Rays, casts, overlaps and closest points.

use std::cell::RefCell;
use std::path::Path;

use carom::{Aabb, BodyId, BodyRef, Filter, Query, Ray, ShapeId};
use pyo3::prelude::*;

use super::World;
use crate::convert::{Description, Fields, Point, ShapeLike, parse};
use crate::error::{Error, Result};
use crate::handles::{BodyKey, CastHit, Closest, Export, OnShape, Shape};

/// The keywords of `QueryFilters`.
#[derive(Default)]
pub struct Filters {
    layers: Option<u32>,
    colliding_with: Option<Filter>,
    pub without: Option<BodyId>,
    only: Option<BodyId>,
    only_shape: Option<ShapeId>,
    sensors: bool,
    pub predicate: Option<Py<PyAny>>,
}

impl Filters {
    /// `find` gives the handle of a body that a keyword names.
    pub fn read(keywords: Option<Fields>, find: impl Fn(BodyKey) -> Result<BodyId>) -> Result<Self> {
        let mut filters = Self::default();
        for (key, value) in keywords.into_iter().flatten() {
            filters.set(&key.to_string(), &value, &find).map_err(|error| error.within(key.py(), &key))?;
        }
        Ok(filters)
    }

    fn set(&mut self, key: &str, value: &Bound<PyAny>, find: impl Fn(BodyKey) -> Result<BodyId>) -> Result {
        let shape = || value.cast::<Shape>().map(Bound::get).map_err(PyErr::from);
        match key {
            "layers" | "colliding_with" | "without" | "only" | "where" if value.is_none() => {}
            "layers" => self.layers = Some(value.extract()?),
            "colliding_with" => self.colliding_with = Some(shape()?.read(|shape| shape.filter)?),
            "without" => self.without = Some(find(value.extract()?)?),
            "only" if value.is_instance_of::<Shape>() => {
                let shape = shape()?;
                find(BodyKey::Body(Bound::new(value.py(), shape.body(value.py())?)?))?;
                self.only_shape = Some(shape.id);
            }
            "only" => self.only = Some(find(value.extract()?)?),
            "sensors" => self.sensors = value.extract()?,
            "where" => self.predicate = Some(value.clone().unbind()),
            _ => {
                return Err(Error::wrong_type(
                    "not a filter",
                    "use layers, colliding_with, without, only, sensors or where",
                ));
            }
        }
        Ok(())
    }

    /// A query with all but the predicate.
    pub fn query<'w>(&self, world: &'w carom::World) -> Query<'w> {
        let query = world.query().sensors(self.sensors);
        let query = self.layers.map_or(query, |layers| query.layers(layers));
        let query = self.colliding_with.map_or(query, |filter| query.colliding_with(filter));
        let query = self.without.map_or(query, |body| query.without(body));
        let query = self.only.map_or(query, |body| query.only(body));
        self.only_shape.map_or(query, |shape| query.only_shape(shape))
    }
}

/// Asks a question of the shapes that the keywords choose.
fn ask<T: Export>(
    owner: &Bound<World>,
    keywords: Option<Fields>,
    question: impl FnOnce(Query, &carom::World) -> carom::Result<T>,
) -> Result<T::Python> {
    let filters = Filters::read(keywords, |body| body.id_in(owner.get()))?;
    let failure = RefCell::new(None);
    let accepts = |body: BodyRef, shape: &carom::Shape| {
        let index = body.shapes().iter().position(|own| std::ptr::eq(own, shape)).unwrap_or_default();
        let Some(predicate) = filters.predicate.as_ref().filter(|_| failure.borrow().is_none()) else { return false };
        let verdict = predicate.bind(owner.py()).call1((body.shape_ids()[index].export(owner),));
        verdict.and_then(|verdict| verdict.is_truthy()).map_err(|error| failure.replace(Some(error))).unwrap_or(false)
    };
    let answer = owner.get().read(|world| {
        let query = filters.query(world);
        question(if filters.predicate.is_some() { query.matching(&accepts) } else { query }, world)
    })?;
    failure.take().map_or(Ok(answer.export(owner)), |error| Err(error.into()))
}

fn on_shape(world: &carom::World) -> impl Fn(carom::CastHit) -> OnShape<carom::CastHit> {
    |hit| OnShape::new(world, hit.body, hit.shape, hit)
}

fn shapes(world: &carom::World, found: Vec<carom::Overlap>) -> Vec<ShapeId> {
    found.into_iter().map(|found| OnShape::new(world, found.body, found.shape, ()).shape).collect()
}

fn ray(origin: Point, direction: Point, limit: Option<f32>) -> Ray {
    Ray { origin: origin.0, direction: direction.0, limit: limit.unwrap_or(f32::INFINITY) }
}

impl World {
    /// Reads a shape that is not to be added, but to ask or to cut with. A live one is taken where it is in the world.
    pub(super) fn tool(&self, ShapeLike(source): &ShapeLike) -> Result<carom::Shape> {
        if let Ok(shape) = source.cast::<Shape>() {
            return shape
                .get()
                .read(|shape| shape.get().clone().at(shape.world_pose().at).angle(shape.world_pose().rot.angle()));
        }
        let mut description = Description::default();
        let mut shape: carom::Shape = parse(description.field("shape", source)?)?;
        if let Some(sprite) = shape.as_sprite_mut() {
            description.textures.load(&mut self.lock_shared()?.images.clone(), [sprite], Path::new(""))?;
        }
        Ok(shape)
    }
}

#[pymethods]
impl World {
    /// The first shape that a ray meets, within `limit` times its direction. By default it is endless.
    #[pyo3(signature = (origin, direction, limit = None, **filters: "Unpack[QueryFilters]"))]
    fn cast_ray(
        slf: &Bound<Self>,
        origin: Point,
        direction: Point,
        limit: Option<f32>,
        filters: Option<Fields>,
    ) -> Result<Option<CastHit>> {
        ask(slf, filters, |query, world| Ok(query.cast_ray(ray(origin, direction, limit))?.map(on_shape(world))))
    }

    /// Each shape that a ray meets, nearest first.
    #[pyo3(signature = (origin, direction, limit = None, **filters: "Unpack[QueryFilters]"))]
    fn cast_ray_all(
        slf: &Bound<Self>,
        origin: Point,
        direction: Point,
        limit: Option<f32>,
        filters: Option<Fields>,
    ) -> Result<Vec<CastHit>> {
        ask(slf, filters, |query, world| {
            Ok(query.cast_ray_all(ray(origin, direction, limit))?.into_iter().map(on_shape(world)).collect::<Vec<_>>())
        })
    }

    /// The first shape that `shape` meets as it moves by `shift` without turning.
    #[pyo3(signature = (shape, shift, **filters: "Unpack[QueryFilters]"))]
    fn cast_shape(
        slf: &Bound<Self>,
        shape: ShapeLike,
        shift: Point,
        filters: Option<Fields>,
    ) -> Result<Option<CastHit>> {
        let shape = slf.get().tool(&shape)?;
        ask(slf, filters, |query, world| Ok(query.cast_shape(&shape, shift)?.map(on_shape(world))))
    }

    /// Each shape that `shape` meets as it moves by `shift`, nearest first.
    #[pyo3(signature = (shape, shift, **filters: "Unpack[QueryFilters]"))]
    fn cast_shape_all(
        slf: &Bound<Self>,
        shape: ShapeLike,
        shift: Point,
        filters: Option<Fields>,
    ) -> Result<Vec<CastHit>> {
        let shape = slf.get().tool(&shape)?;
        ask(slf, filters, |query, world| {
            Ok(query.cast_shape_all(&shape, shift)?.into_iter().map(on_shape(world)).collect::<Vec<_>>())
        })
    }

    /// The shapes that a point is in or on.
    #[pyo3(signature = (point, **filters: "Unpack[QueryFilters]"))]
    fn at_point(slf: &Bound<Self>, point: Point, filters: Option<Fields>) -> Result<Vec<Shape>> {
        ask(slf, filters, |query, world| Ok(shapes(world, query.at_point(point)?)))
    }

    /// The shapes that share a point with the box from the corner `low` to the corner `high`.
    #[pyo3(signature = (low, high, **filters: "Unpack[QueryFilters]"))]
    fn in_box(slf: &Bound<Self>, low: Point, high: Point, filters: Option<Fields>) -> Result<Vec<Shape>> {
        ask(slf, filters, |query, world| Ok(shapes(world, query.in_box(Aabb::new(low, high))?)))
    }

    /// The shapes that share a point with `shape`.
    #[pyo3(signature = (shape, **filters: "Unpack[QueryFilters]"))]
    fn overlapping(slf: &Bound<Self>, shape: ShapeLike, filters: Option<Fields>) -> Result<Vec<Shape>> {
        let shape = slf.get().tool(&shape)?;
        ask(slf, filters, |query, world| Ok(shapes(world, query.overlapping(&shape)?)))
    }

    /// The closest point of any shape, if there is one `within` that distance. By default it may be any distance.
    #[pyo3(signature = (point, within = None, **filters: "Unpack[QueryFilters]"))]
    fn closest_point(
        slf: &Bound<Self>,
        point: Point,
        within: Option<f32>,
        filters: Option<Fields>,
    ) -> Result<Option<Closest>> {
        ask(slf, filters, |query, world| {
            let closest = query.closest_point(point, within.unwrap_or(f32::INFINITY))?;
            Ok(closest.map(|closest| OnShape::new(world, closest.body, closest.shape, closest)))
        })
    }
}
