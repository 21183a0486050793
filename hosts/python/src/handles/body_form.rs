//! `Body`: its shapes, outline, pixels and tiles.

use carom::{Aabb, Ray, ShapeId, Vec2};
use pyo3::prelude::*;

use super::{Body, BodyKey, Export, OnShape, Pixel, PixelHit, Shape, properties};
use crate::convert::{Description, Floats, Indices, Point, ShapeLike, array, parse};
use crate::error::Result;

fn points<'py>(py: Python<'py>, points: &[Vec2]) -> Result<Bound<'py, PyAny>> {
    array(py, points.iter().flat_map(Vec2::to_array).collect(), &[points.len(), 2])
}

/// Triangles that cover a body, in the body's frame.
#[pyclass(frozen, module = "carom")]
pub struct Mesh(carom::Mesh);

#[pymethods]
impl Mesh {
    /// The corners, with the shape `(corners, 2)`.
    #[getter]
    fn vertices<'py>(&self, py: Python<'py>) -> Result<Floats<'py>> {
        points(py, &self.0.vertices).map(Floats)
    }

    /// Each corner's place in a texture, from 0 to 1. It stays in place on the pieces of a cut.
    #[getter]
    fn uvs<'py>(&self, py: Python<'py>) -> Result<Floats<'py>> {
        points(py, &self.0.uvs).map(Floats)
    }

    /// The corners of each triangle, with the shape `(triangles, 3)`.
    #[getter]
    fn triangles<'py>(&self, py: Python<'py>) -> Result<Indices<'py>> {
        array(py, self.0.indices.clone(), &[self.0.indices.len() / 3, 3]).map(Indices)
    }
}

properties!(Body {
    /// What it is made of.
    shapes: Vec<ShapeId> = |body| body.shape_ids().to_vec();
    /// The area of its shapes.
    area: f32 = |body| body.area();
    /// The lowest and highest corners of the box around it.
    bounds: Aabb = |body| body.bounds();
});

#[pymethods]
impl Body {
    /// Its first shape with this name, if it has one.
    fn find_shape(&self, py: Python, name: &str) -> Result<Option<Shape>> {
        Ok(self.read(|body| body.find_shape(name))?.export(self.world.bind(py)))
    }

    /// Adds a shape. Its mass follows at once.
    fn add_shape(&self, shape: ShapeLike) -> Result<Shape> {
        let (py, mut description) = (shape.0.py(), Description::default());
        let mut shape: carom::Shape = parse(description.field("shape", &shape.0)?)?;
        let id = self.world.get().with_state_mut(|state| {
            state.load(&description.textures, shape.as_sprite_mut())?;
            Ok(state.engine.body_mut(self.id)?.add_shape(shape)?)
        })?;
        Ok(id.export(self.world.bind(py)))
    }

    /// Stretches it about its origin, by `x` along both its axes or by `x` and `y`. A negative factor mirrors it.
    #[pyo3(signature = (x, y = None))]
    fn scale(&self, x: f32, y: Option<f32>) -> Result {
        self.edit(|body| body.scale([x, y.unwrap_or(x)]))
    }

    /// The rings of points around the area that it fills, in its own frame. Holes turn the other way from outlines.
    fn outline<'py>(&self, py: Python<'py>) -> Result<Vec<Floats<'py>>> {
        self.read(|body| body.outline())?.rings().map(|ring| points(py, ring).map(Floats)).collect()
    }

    /// Triangles to draw it with.
    fn mesh(&self) -> Result<Mesh> {
        self.read(|body| Mesh(body.mesh()))
    }

    /// The symbol in a cell of its tile map, if there is a tile. Row 0 is at the top.
    fn tile(&self, x: u32, y: u32) -> Result<Option<char>> {
        self.read(|body| body.tile(x, y))
    }

    /// Puts a tile in a cell of its tile map. `"."` empties the cell.
    fn set_tile(&self, x: u32, y: u32, symbol: char) -> Result {
        self.edit(|body| body.put_tile(x, y, symbol))
    }

    /// The pixel of its sprites that is under a point of the world.
    fn pixel_at(&self, py: Python, point: Point) -> Result<Option<Pixel>> {
        let pixel = self.world.get().read(|world| {
            Ok(world.body(self.id)?.pixel_at(point).map(|pixel| OnShape::new(world, self.id, pixel.shape, pixel)))
        })?;
        Ok(pixel.export(self.world.bind(py)))
    }

    /// Whether its solid pixels share area with those of another body.
    fn pixels_overlap(&self, other: BodyKey) -> Result<bool> {
        let other = other.id_in(self.world.get())?;
        self.world.get().read(|world| Ok(world.body(self.id)?.pixels_overlap(world.body(other)?)))
    }

    /// Whether its solid pixels share area with a circle.
    fn pixels_overlap_circle(&self, center: Point, radius: f32) -> Result<bool> {
        self.read(|body| body.pixels_overlap_circle(center, radius))
    }

    /// Where a ray first meets its solid pixels, within `limit` times the direction.
    #[pyo3(signature = (origin, direction, limit = None))]
    fn cast_ray_at_pixels(
        &self,
        py: Python,
        origin: Point,
        direction: Point,
        limit: Option<f32>,
    ) -> Result<Option<PixelHit>> {
        let ray = Ray { limit: limit.unwrap_or(f32::INFINITY), ..Ray::new(origin, direction) };
        Ok(self.read(|body| body.cast_ray_at_pixels(ray))?.export(self.world.bind(py)))
    }
}
