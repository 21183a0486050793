//! Many rays in one call.

use carom::{Query, Ray, Vec2};
use pyo3::prelude::*;

use super::{Batch, BodyArray, Grain, Worlds};
use crate::convert::{ArrayLike, Fields, Floats, array};
use crate::error::{Error, Result};
use crate::world::{Filters, World};

/// How far a ray goes, in lengths of its direction: `limit` if it meets nothing.
fn reach(query: Query, origin: Vec2, direction: Vec2, limit: f32) -> carom::Result<f32> {
    Ok(query.cast_ray(Ray { origin, direction, limit })?.map_or(limit, |hit| hit.t))
}

/// The length of the axis of rays: the last but one, or 1 if there is none.
fn ray_count(vectors: &ArrayLike) -> Result<usize> {
    Ok(vectors.shape()?.iter().rev().nth(1).copied().unwrap_or(1))
}

fn vectors(name: &str, values: &ArrayLike, mut shape: Vec<usize>) -> Result<Vec<Vec2>> {
    shape.push(2);
    Ok(values.broadcast(name, &shape)?.as_chunks().0.iter().copied().map(Vec2::from_array).collect())
}

impl Batch {
    fn filters(&self, keywords: Option<Fields>) -> Result<Filters> {
        match Filters::read(keywords, |key| self.body_id(key))? {
            filters if filters.predicate.is_none() => Ok(filters),
            _ => Err(Error::wrong_type("where", "cannot be asked about rays that are cast together: use `layers`")),
        }
    }

    fn cast_rays<'py>(
        &self,
        origins: ArrayLike<'py>,
        directions: ArrayLike,
        limit: Option<f32>,
        filters: Option<Fields>,
    ) -> Result<Floats<'py>> {
        let (py, filters, limit) = (origins.0.py(), self.filters(filters)?, limit.unwrap_or(f32::INFINITY));
        let count = match ray_count(&origins)? {
            1 => ray_count(&directions)?,
            count => count,
        };
        let shape = self.shape(&[count]);
        let origins = vectors("origins", &origins, shape.clone())?;
        let directions = vectors("directions", &directions, shape.clone())?;
        let reaches = self.gather(py, Grain::Heavy, (count, f32::NAN), |index, world, reaches| {
            for (ray, out) in (index * count..).zip(reaches) {
                *out = reach(filters.query(world), origins[ray], directions[ray], limit)?;
            }
            Ok(())
        })?;
        array(py, reaches, &shape).map(Floats)
    }
}

#[pymethods]
impl World {
    /// How far each ray goes, in lengths of its direction. One that meets nothing gives `limit`, by default infinity.
    ///
    /// `origins` and `directions` are broadcast to the shape `(rays, 2)`.
    #[pyo3(signature = (origins, directions, limit = None, **filters: "Unpack[RayFilters]"))]
    fn cast_rays<'py>(
        slf: &Bound<Self>,
        origins: ArrayLike<'py>,
        directions: ArrayLike,
        limit: Option<f32>,
        filters: Option<Fields>,
    ) -> Result<Floats<'py>> {
        Batch::alone(slf).cast_rays(origins, directions, limit, filters)
    }
}

#[pymethods]
impl Worlds {
    /// How far each ray goes, in lengths of its direction. One that meets nothing gives `limit`, by default infinity.
    ///
    /// `origins` and `directions` are broadcast to the shape `(worlds, rays, 2)`.
    #[pyo3(signature = (origins, directions, limit = None, **filters: "Unpack[RayFilters]"))]
    fn cast_rays<'py>(
        &self,
        origins: ArrayLike<'py>,
        directions: ArrayLike,
        limit: Option<f32>,
        filters: Option<Fields>,
    ) -> Result<Floats<'py>> {
        self.batch.cast_rays(origins, directions, limit, filters)
    }
}

#[pymethods]
impl BodyArray {
    /// A range finder on each body: how far rays go from its origin, in lengths of their directions.
    ///
    /// `directions` has the shape `(rays, 2)`, and with `local` they turn with the body. Rays pass through the body itself,
    /// or in its place the one named as `without`. One that meets nothing gives `limit`, by default infinity.
    #[pyo3(signature = (directions, limit = None, *, local = false, **filters: "Unpack[RayFilters]"))]
    fn cast_rays<'py>(
        &self,
        directions: ArrayLike<'py>,
        limit: Option<f32>,
        local: bool,
        filters: Option<Fields>,
    ) -> Result<Floats<'py>> {
        let (py, batch, count) = (directions.0.py(), &self.0.batch, ray_count(&directions)?);
        let (filters, limit) = (batch.filters(filters)?, limit.unwrap_or(f32::INFINITY));
        let directions = vectors("directions", &directions, vec![count])?;
        let reaches = batch.gather(py, Grain::Heavy, (self.0.ids.len() * count, f32::NAN), |_, world, reaches| {
            for (&id, fan) in self.0.ids.iter().zip(reaches.chunks_mut(count)) {
                let Ok(pose) = world.body(id).map(|body| body.pose()) else { continue };
                let query = filters.query(world).without(filters.without.unwrap_or(id));
                for (out, &direction) in fan.iter_mut().zip(&directions) {
                    *out = reach(query, pose.at, if local { pose.rot * direction } else { direction }, limit)?;
                }
            }
            Ok(())
        })?;
        array(py, reaches, &self.0.shape(&[count])).map(Floats)
    }
}
