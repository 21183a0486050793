//! A body's outline and mesh, for drawing.

use std::ops::Range;

use carom_geometry::Region;

use super::BodyRef;
use crate::{Aabb, Pose, Rot, Shape, Vec2, World, YAxis, vec2};

/// Triangles that cover a body, in the body's frame.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<Vec2>,
    /// For each corner, its place in a texture, from 0 to 1 with 0 at the top left. A sprite's texture is its whole
    /// image. Any other covers the box around the body as it was before its first cut, so it stays in place on pieces.
    pub uvs: Vec<Vec2>,
    /// Three corners for each triangle, turning from +x toward +y.
    pub indices: Vec<u32>,
    /// For each of the body's shapes, its run of `indices`.
    pub shapes: Vec<Range<usize>>,
}

impl BodyRef<'_> {
    /// The area that its shapes fill together, in its own frame. Segments and chains fill none.
    pub fn outline(self) -> Region {
        self.outline_of(|_| true)
    }

    pub(crate) fn outline_of(self, is_wanted: impl Fn(&Shape) -> bool) -> Region {
        let shapes = self.shapes().iter().filter(|shape| is_wanted(shape));
        let outlines: Vec<_> = shapes.map(|shape| shape.geometry.outline().placed(shape.pose())).collect();
        if outlines.len() == 1 { outlines.into_iter().collect() } else { Region::union_all(&outlines) }
    }

    /// Triangles that cover each of its shapes, in its own frame, with texture coordinates.
    pub fn mesh(self) -> Mesh {
        let bounds = self
            .record()
            .ancestor
            .as_ref()
            .map_or_else(|| self.world.local_bounds(self.slot), |ancestor| ancestor.bounds);
        let mut mesh = Mesh::default();
        for shape in self.shapes() {
            let (first_vertex, first_index) = (mesh.vertices.len(), mesh.indices.len());
            mesh.add(&shape.geometry.outline().placed(shape.pose()));
            mesh.shapes.push(first_index..mesh.indices.len());
            let uv = texture_map(shape, bounds, self.world.settings.y_axis);
            mesh.uvs.extend(mesh.vertices[first_vertex..].iter().map(|&vertex| uv(vertex)));
        }
        mesh
    }
}

impl World {
    /// The box around a body's shapes, in its own frame.
    pub(crate) fn local_bounds(&self, slot: u32) -> Aabb {
        let record = &self.bodies.records[slot as usize];
        let center = Pose { at: record.local_center, rot: Rot::IDENTITY };
        record.parts.iter().map(|&part| self.parts[part].convex.bounds(center)).fold(Aabb::EMPTY, Aabb::union)
    }
}

impl Mesh {
    fn add(&mut self, region: &Region) {
        let mut known = rustc_hash::FxHashMap::default();
        for &corner in region.triangles().as_flattened() {
            let index = known.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
                self.vertices.push(corner);
                self.vertices.len() as u32 - 1
            });
            self.indices.push(*index);
        }
    }
}

/// Takes a point of the body to its texture coordinates on `shape`.
fn texture_map(shape: &Shape, bounds: Aabb, y_axis: YAxis) -> impl Fn(Vec2) -> Vec2 {
    let image = shape.as_sprite().and_then(|sprite| {
        let [width, height] = sprite.pixels.as_ref()?.image_size;
        Some((sprite.image_placement(shape.pose())?.inverse(), vec2(width as f32, height as f32)))
    });
    move |point| match (image, (point - bounds.min) / bounds.size()) {
        (Some((to_image, size)), _) => to_image * point / size,
        (None, share) if y_axis == YAxis::Up => vec2(share.x, 1.0 - share.y),
        (None, share) => share,
    }
}
