//! Where a sprite's pixels lie in its entity's frame.

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_image::{Image, TextureAtlasLayout};
use bevy_math::{Affine2, Rect, Vec2};
use bevy_sprite::{Anchor, Sprite};

/// The assets that sprites are drawn from, if the app has any.
#[derive(SystemParam)]
pub(super) struct Pictures<'w> {
    images: Option<Res<'w, Assets<Image>>>,
    atlases: Option<Res<'w, Assets<TextureAtlasLayout>>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Layout {
    /// The part of the image that is shown.
    pub frame: Rect,
    /// Where the middle of that is.
    pub center: Vec2,
    /// The size of a pixel, which is negative along an axis that is flipped.
    pub scale: Vec2,
}

impl Pictures<'_> {
    /// A sprite's image and layout, once its assets are loaded.
    pub fn of(&self, sprite: &Sprite, anchor: &Anchor) -> Option<(&Image, Layout)> {
        let image = self.images.as_ref()?.get(&sprite.image)?;
        let cell = match &sprite.texture_atlas {
            Some(atlas) => atlas.texture_rect(self.atlases.as_ref()?)?.as_rect(),
            None => Rect::from_corners(Vec2::ZERO, image.size_f32()),
        };
        let frame = sprite.rect.map_or(cell, |rect| Rect { min: cell.min + rect.min, max: cell.min + rect.max });
        let size = sprite.custom_size.unwrap_or(frame.size());
        let flip = Vec2::select([sprite.flip_x, sprite.flip_y].into(), Vec2::NEG_ONE, Vec2::ONE);
        Some((image, Layout { frame, center: -anchor.as_vec() * size, scale: flip * size / frame.size() }))
    }
}

impl Layout {
    /// From the entity's frame to texture coordinates, whose y grows downward.
    pub fn to_texture(self, image: &Image) -> Affine2 {
        Affine2::from_scale(image.size_f32().recip())
            * Affine2::from_scale_angle_translation(Vec2::new(1.0, -1.0) / self.scale, 0.0, self.frame.center())
            * Affine2::from_translation(-self.center)
    }
}
