//! Asking a body about its pixels.

use std::ops::Range;

use carom_geometry::{Circle, Mask, PixelRect, Placement, Ray, RayHit};

use super::BodyRef;
use crate::{Pose, Sprite, Vec2};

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
            if sprite.cell_size().y == sprite.pixel_size {
                return mask.overlaps_circle(Circle::new(placement.inverse() * center, radius / sprite.pixel_size));
            }
            // A mask knows only round circles, and among oblong cells this one is not.
            let (at, size) = (placement.inverse() * center, sprite.cell_size());
            let is_near = |(columns, y): (Range<u32>, u32)| {
                let run = PixelRect::new(columns.start, y, columns.end - columns.start, 1).bounds();
                ((at.clamp(run.min, run.max) - at) * size).length() < radius
            };
            mask.runs().any(is_near)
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
