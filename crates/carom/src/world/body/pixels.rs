//! Asking a body about its pixels, and setting its tiles.

use std::sync::Arc;

use carom_geometry::{Circle, Convex, Mask, Placement, Ray, RayHit, Region};

use super::{BodyMut, BodyRef};
use crate::{Error, Pose, Result, Rot, Sprite, Vec2, vec2};

/// A pixel of a sprite, or a cell of a tile map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pixel {
    /// The index of the shape in its body.
    pub shape: usize,
    /// The column in the whole image.
    pub x: u32,
    /// The row, from the top.
    pub y: u32,
    /// Whether it is solid.
    pub solid: bool,
}

impl<'w> BodyRef<'w> {
    /// The mask of each of its sprites, and where that lies in the world. Every test of a [`Mask`] can start from here.
    pub fn masks(self) -> impl Iterator<Item = (&'w Mask, Placement)> {
        self.sprites().filter_map(|(_, sprite, pose)| Some((sprite.mask()?.0, sprite.mask_placement(pose)?)))
    }

    /// The pixel or tile under a point of the world, solid or not. Where sprites overlap, a solid one is chosen.
    pub fn pixel_at(self, point: impl Into<Vec2>) -> Option<Pixel> {
        let point = point.into();
        let pixels = self.sprites().filter_map(|(shape, sprite, pose)| {
            let ((mask, rect), at) = (sprite.mask()?, sprite.mask_placement(pose)?.inverse() * point);
            let (x, y) = (at.x as u32, at.y as u32);
            let is_inside = at.cmpge(Vec2::ZERO).all() && x < rect.width && y < rect.height;
            is_inside.then(|| Pixel { shape, x: rect.x + x, y: rect.y + y, solid: mask.get(x, y) })
        });
        pixels.min_by_key(|pixel| !pixel.solid)
    }

    /// Whether a solid pixel of this body shares area with a solid pixel of `other`.
    pub fn pixels_overlap(self, other: BodyRef) -> bool {
        self.masks()
            .any(|(mask, at)| other.masks().any(|(other, other_at)| mask.overlaps(other, at.relative(other_at))))
    }

    /// Whether a solid pixel shares area with a circle in the world.
    pub fn pixels_overlap_circle(self, center: impl Into<Vec2>, radius: f32) -> bool {
        let center = center.into();
        self.sprites().any(|(_, sprite, pose)| {
            let Some(((mask, _), placement)) = sprite.mask().zip(sprite.mask_placement(pose)) else { return false };
            mask.overlaps_circle(Circle::new(placement.inverse() * center, radius / sprite.pixel_size))
        })
    }

    /// Where a ray in the world first meets a solid pixel.
    pub fn cast_ray_at_pixels(self, ray: Ray) -> Option<RayHit> {
        let hits = self.sprites().filter_map(|(_, sprite, pose)| {
            let (local, scale) = (ray.to_local(pose), sprite.trace.as_ref()?.scale);
            let origin = sprite.mask_placement(pose)?.inverse() * ray.origin;
            let hit = sprite.mask()?.0.cast_ray(Ray { origin, direction: local.direction / scale, ..ray })?;
            Some(RayHit { t: hit.t, point: ray.at(hit.t), normal: pose.rot * (hit.normal * scale.signum()) })
        });
        hits.min_by(|a, b| a.t.total_cmp(&b.t))
    }

    /// Each sprite with the index of its shape and its pose in the world.
    fn sprites(self) -> impl Iterator<Item = (usize, &'w Sprite, Pose)> {
        let shapes = self.shapes().iter().enumerate();
        shapes.filter_map(move |(index, shape)| Some((index, shape.as_sprite()?, self.pose() * shape.pose())))
    }
}

impl BodyMut<'_> {
    /// Makes a cell of the body's first tile map solid or empty, and wakes what is near it. `y` counts from the top.
    /// The body stays one body, and for a fixed or kinematic one the cost does not grow with the map.
    ///
    /// # Errors
    /// If the body has no tile map, is disabled, or the cell is outside the map.
    pub fn set_tile(&mut self, x: u32, y: u32, solid: bool) -> Result<()> {
        self.world.need_enabled(self.slot)?;
        let no_map = || Error::invalid("body", "it has no tile map");
        let (index, map, _) = self.get().sprites().find(|(_, sprite, _)| sprite.is_tile_map).ok_or_else(no_map)?;
        let ((mask, rect), placement) = map.mask().zip(map.mask_placement(Pose::IDENTITY)).ok_or_else(no_map)?;
        for (name, place, range) in [("x", x, rect.columns()), ("y", y, rect.rows())] {
            if !range.contains(&place) {
                return Err(Error::invalid(
                    name,
                    format!("must be from {} to {}, not {place}", range.start, range.end - 1),
                ));
            }
        }
        let (x, y) = (x - rect.x, y - rect.y);
        if mask.get(x, y) != solid {
            let at = vec2(x as f32, y as f32) + 0.5;
            let cell = Region::from(&Convex::rect(1.0, 1.0).placed(Pose { at, rot: Rot::IDENTITY }));
            self.paint_outline(index, &cell.placed_by(placement), solid);
            let shape = &mut self.world.bodies.records[self.slot as usize].shapes[index];
            if let Some(pixels) = shape.as_sprite_mut().and_then(|map| map.pixels.as_mut()) {
                let mask = Arc::make_mut(&mut pixels.mask);
                _ = if solid { mask.fill(&cell) } else { mask.clear(&cell) };
            }
        }
        Ok(())
    }

    /// Adds an area in a shape's frame to that shape's outline, or takes it away.
    fn paint_outline(&mut self, index: usize, area: &Region, solid: bool) {
        let Self { world, slot } = self;
        let record = &world.bodies.records[*slot as usize];
        let mut near = world.chunks_near(*slot, area.placed(record.shapes[index].pose()).bounds());
        near.retain(|&id| id.shape as usize == index && record.chunk(id).touches(area, area.rounding()));
        let old: Vec<_> = near.iter().map(|&id| record.chunk(id)).collect();
        let new = match solid {
            true => vec![Region::union_all(old.iter().map(Arc::as_ref).chain([area]))],
            false => old.iter().map(|chunk| chunk.subtract(area)).collect(),
        };
        let new = new.into_iter().flat_map(Region::into_pieces).map(|piece| (index as u32, Arc::new(piece)));
        let ends = world.joint_ends(*slot);
        world.reshape(*slot, near, new.collect());
        if world.bodies.is_dynamic(*slot) {
            ends.into_iter().for_each(|end| world.rehome_joint(end, *slot));
        }
    }
}
