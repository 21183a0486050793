//! Colliders from the opaque pixels of images.

use bevy_asset::AssetId;
use bevy_color::Alpha;
use bevy_ecs::prelude::*;
use bevy_image::{Image, TextureAccessError};
use bevy_math::{URect, UVec2};
use bevy_reflect::prelude::*;
use bevy_sprite::{Anchor, Sprite};
use carom::{Body, Shape};

use super::layout::{Layout, Pictures};
use super::skin::Skin;
use crate::Collider;
use crate::components::{Loading, SpawnOrder};
use crate::error::Faults;
use crate::planar::{scaled, to_engine};

/// Gives an entity a [`Collider`] from the opaque pixels of its `Sprite`, holes and separate islands included.
///
/// It follows the sprite's image, atlas frame, rectangle, flips, size and anchor. Until the image is loaded, a body
/// with this waits where it is, as does a new body with this on a child. The outline is smoothed, so a slope is not a staircase.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_carom::prelude::*;
/// fn spawn_ship(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn((RigidBody::Dynamic, Sprite::from_image(assets.load("ship.png")), SpriteCollider::default()));
/// }
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Loading, SpawnOrder = SpawnOrder::next())]
pub struct SpriteCollider {
    /// The alpha, out of 255, at or above which a pixel is solid. By default 128.
    pub threshold: u8,
}

impl Default for SpriteCollider {
    fn default() -> Self {
        Self { threshold: carom::Sprite::THRESHOLD }
    }
}

/// Why an image gave no collider.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImageColliderError {
    /// The image is compressed or has no data in the main world, or the frame reaches outside it.
    #[error("the image's pixels cannot be read: {0}")]
    Pixels(#[from] TextureAccessError),
    /// It is too large, or has no solid pixel.
    #[error(transparent)]
    Shape(#[from] carom::Error),
}

impl Collider {
    /// The pixels of an image whose alpha, out of 255, is at or above `threshold`. It lies as a plain `Sprite` of the
    /// image does: centred, with a unit to a pixel. [`SpriteCollider`] does this for an image that is still loading.
    ///
    /// # Errors
    /// If the pixels cannot be read, none is solid, or a side is longer than 16,384 of them.
    pub fn from_image(image: &Image, threshold: u8) -> Result<Self, ImageColliderError> {
        Ok(shape_of(image, URect::from_corners(UVec2::ZERO, image.size()), threshold)?.into())
    }
}

fn shape_of(image: &Image, frame: URect, threshold: u8) -> Result<Shape, ImageColliderError> {
    let pixels = (frame.min.y..frame.max.y).flat_map(|y| (frame.min.x..frame.max.x).map(move |x| (x, y)));
    let alpha = |(x, y)| image.get_color_at(x, y).map(|color| (255.0 * color.alpha()).round() as u8);
    let alphas = pixels.map(alpha).collect::<Result<Vec<_>, _>>()?;
    let sprite = carom::Sprite::new(carom::geometry::Image::alpha(&alphas, frame.width(), frame.height()), threshold)?;
    // A world traces the outline, which every body with this collider then shares.
    let mut world = carom::World::new();
    let body = world.add(Body::fixed().with(Shape::sprite(sprite)))?;
    Ok(world.body(body)?.shapes()[0].clone())
}

/// All that an entity's collider was made from.
#[derive(Component, Clone, Copy, PartialEq)]
pub(crate) struct Traced {
    image: AssetId<Image>,
    layout: Layout,
    threshold: u8,
}

impl Traced {
    fn collider(&self, image: &Image) -> Result<Collider, ImageColliderError> {
        let Layout { frame, center, scale } = self.layout;
        Ok(scaled(shape_of(image, frame.as_urect(), self.threshold)?, to_engine(scale))?.at(to_engine(center)).into())
    }
}

pub(super) fn trace_sprites(
    sprites: Query<
        (Entity, &SpriteCollider, Option<(&Sprite, &Anchor)>, Option<&Traced>),
        Or<(With<Loading>, Changed<SpriteCollider>, Changed<Sprite>, Changed<Anchor>)>,
    >,
    cut: Query<(), With<Skin>>,
    pictures: Pictures,
    faults: Res<Faults>,
    mut commands: Commands,
) {
    for (entity, &SpriteCollider { threshold }, sprite, before) in &sprites {
        let mut target = commands.entity(entity);
        let Some((sprite, anchor)) = sprite else {
            // A cut or a rollback may take the sprite from an entity that has its collider.
            if before.is_none() && !cut.contains(entity) {
                faults.report(entity, "SpriteCollider", &"the entity has no Sprite");
            }
            target.remove::<Loading>();
            continue;
        };
        let Some((image, layout)) = pictures.of(sprite, anchor) else {
            target.insert_if_new(Loading);
            continue;
        };
        let traced = Traced { image: sprite.image.id(), layout, threshold };
        if before != Some(&traced)
            && let Some(collider) = faults.check(entity, "SpriteCollider", traced.collider(image))
        {
            target.insert((collider, traced));
        }
        target.remove::<Loading>();
    }
}

/// The collider stays as it is, and no longer follows the sprite.
pub(super) fn forget_sprite(remove: On<Remove, SpriteCollider>, mut commands: Commands) {
    commands.entity(remove.entity).try_remove::<(Loading, Traced)>();
}
