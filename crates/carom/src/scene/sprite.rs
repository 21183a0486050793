//! Shapes that are made of pixels.

use std::sync::Arc;

use carom_geometry::{Chunks, Image, Mask, Patch, PixelRect, Placement};

use super::tiles::{Layout, Run, Tiles, bounds_of, counted_from, runs_of};
use crate::base::check;
use crate::{Action, Body, Carve, Error, Fill, Geometry, Pose, Result, Scene, Shape, Vec2, limits, vec2};

/// The solid pixels of an image, or the solid cells of a tile map, centred on the shape's origin and upright on screen.
///
/// ```
/// use carom::geometry::Image;
/// use carom::{Body, Shape, Sprite, World};
/// let alpha = [255; 32 * 16];
/// let brick = Sprite::new(Image::alpha(&alpha, 32, 16), 128)?.pixel_size(0.0625);
/// let mut world = World::new();
/// let body = world.add(Body::dynamic().with(Shape::sprite(brick)))?;
/// assert_eq!(world.body(body)?.area(), 2.0);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    /// What its image is called, for whoever [loads](Self::load) and draws it. The engine opens no files.
    pub image: Option<String>,
    /// The part of an atlas to load. By default the whole image.
    pub frame: Option<PixelRect>,
    /// The alpha at or above which a pixel is loaded as solid.
    pub threshold: u8,
    /// The side of a pixel or the width of a cell, in the world's unit.
    pub pixel_size: f32,
    /// Whether it is flipped from left to right.
    pub mirrored: bool,
    /// `None` unless it is a tile map.
    pub(crate) tiles: Option<Tiles>,
    pub(crate) pixels: Option<Pixels>,
    /// Made when it enters a world, and from then on cut along with the pixels.
    pub(crate) trace: Option<Trace>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pixels {
    pub mask: Arc<Mask>,
    /// Where the mask's first pixel is in the image.
    pub corner: [u32; 2],
    /// The point of the image that lies at the shape's origin.
    pub pivot: Vec2,
    pub image_size: [u32; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trace {
    /// In the shape's frame.
    pub chunks: Chunks,
    /// The step in the shape's frame from a pixel to the next, across and down the image.
    pub scale: Vec2,
}

impl Sprite {
    /// The usual [`threshold`](Self::threshold): half opaque.
    pub const THRESHOLD: u8 = 128;

    /// The pixels of `image` whose alpha is at or above `threshold`.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn new(image: Image, threshold: u8) -> Result<Self> {
        let mut sprite = Self { threshold, ..Self::blank() };
        sprite.load(image).map(|()| sprite)
    }

    /// A sprite that has only the name of its image so far, as in a scene file. It must be [loaded](Self::load).
    pub fn named(image: impl Into<String>) -> Self {
        Self { image: Some(image.into()), ..Self::blank() }
    }

    /// A tile map: its outline is not smoothed, it may be empty, and its cells [can be set](crate::BodyMut::set_tile).
    /// Row 0 is at the top of the screen. For slopes and materials, use [`tile_rows`](Self::tile_rows).
    pub fn tiles(cells: Mask, cell_size: f32) -> Self {
        Self { tiles: Some(Tiles::default()), pixel_size: cell_size, ..Self::from(cells) }
    }

    fn blank() -> Self {
        let threshold = Self::THRESHOLD;
        Self {
            image: None,
            frame: None,
            threshold,
            pixel_size: 1.0,
            mirrored: false,
            tiles: None,
            pixels: None,
            trace: None,
        }
    }

    setters! {
        /// Sets the side of a pixel, in the world's unit.
        pixel_size: f32,
        /// Sets whether it is flipped from left to right.
        mirrored: bool,
    }

    /// Takes its pixels from `image`, by its frame and threshold.
    ///
    /// # Errors
    /// If the bytes do not match the size, the frame reaches outside the image, or it is past [`Mask::MAX_SIDE`].
    pub fn load(&mut self, image: Image) -> Result<()> {
        let image = self.frame.map_or(image, |frame| image.frame(frame));
        let mask = Arc::new(Mask::new(image, self.threshold).map_err(|error| Error::invalid("image", error))?);
        let frame = image.rect();
        let (corner, pivot) = ([frame.x, frame.y], frame.bounds().center());
        (self.pixels, self.trace) = (Some(Pixels { mask, corner, pivot, image_size: image.size() }), None);
        Ok(())
    }

    /// Whether it is a [tile map](Self::tiles).
    pub fn is_tile_map(&self) -> bool {
        self.tiles.is_some()
    }

    /// Its solid pixels, once it is loaded, and the rectangle of the image that they cover. Cuts keep them up to date.
    pub fn mask(&self) -> Option<(&Mask, PixelRect)> {
        let Pixels { mask, corner: [x, y], .. } = self.pixels.as_ref()?;
        Some((mask, PixelRect::new(*x, *y, mask.width(), mask.height())))
    }

    /// The outline through which it collides, in the shape's frame, once it is in a world.
    pub fn outline(&self) -> Option<&Chunks> {
        self.trace.as_ref().map(|trace| &trace.chunks)
    }

    /// Where the pixels of the whole image lie when the shape is at `pose`, once it is in a world.
    pub fn image_placement(&self, pose: Pose) -> Option<Placement> {
        Some(Placement::from_pose(pose, self.trace.as_ref()?.scale, self.pixels.as_ref()?.pivot))
    }

    /// Where the pixels of its [`mask`](Self::mask) lie when the shape is at `pose`, once it is in a world.
    pub fn mask_placement(&self, pose: Pose) -> Option<Placement> {
        Some(self.pixels.as_ref()?.placement(pose, self.trace.as_ref()?.scale))
    }

    /// Takes the pixels and the outline of a sprite with the same image, frame and threshold. A tile map has its rows.
    pub(crate) fn inherit_pixels(&mut self, other: &Self) {
        let source = |sprite: &Self| (sprite.image.clone(), sprite.frame, sprite.threshold);
        if !self.is_tile_map() && !other.is_tile_map() && source(self) == source(other) {
            (self.pixels, self.trace) = (other.pixels.clone(), other.trace.clone());
        }
    }

    /// The step in the shape's frame from a pixel to the next, in a world where this way is up.
    pub(crate) fn pixel_step(&self, up: Vec2) -> Vec2 {
        self.cell_size() * vec2(if self.mirrored { -1.0 } else { 1.0 }, -up.y)
    }

    /// Its outline in a world where this way is up. One that it already has is kept, with all the cuts that made it.
    pub(crate) fn traced(&self, up: Vec2) -> Result<Trace> {
        let scale = self.pixel_step(up);
        if let Some(trace) = self.trace.as_ref().filter(|trace| trace.scale == scale) {
            return Ok(trace.clone());
        }
        let name = self.image.as_ref().map_or("the image".to_owned(), |name| format!("`{name}`"));
        let pixels = self.pixels.as_ref().ok_or_else(|| Error::invalid("image", format!("{name} is not loaded")))?;
        let chunks = match &self.tiles {
            Some(tiles) => {
                let layout = Layout { tiles, scale, pivot: pixels.pivot };
                check::count("rows", layout.count(self.runs()), "runs and parts of tiles", limits::MAX_TILE_PIECES)?;
                layout.area(self.runs()).into_iter().collect()
            }
            None if pixels.mask.is_empty() => {
                let problem = format!("{name} has no solid pixel: none has an alpha of {} or more", self.threshold);
                return Err(Error::invalid("image", problem));
            }
            None => {
                check::count("image", pixels.mask.corner_count(), "corners around its pixels", limits::MAX_CORNERS)?;
                pixels.mask.trace().placed_by(pixels.placement(Pose::IDENTITY, scale)).into()
            }
        };
        Ok(Trace { chunks, scale })
    }
}

impl From<Mask> for Sprite {
    /// A sprite whose image is the size of the mask.
    fn from(mask: Mask) -> Self {
        let image_size = [mask.width(), mask.height()];
        let pivot = 0.5 * vec2(image_size[0] as f32, image_size[1] as f32);
        Self { pixels: Some(Pixels { mask: Arc::new(mask), corner: [0; 2], pivot, image_size }), ..Self::blank() }
    }
}

impl Pixels {
    /// Makes some pixels of the image solid or empty, and returns the rectangle around them. The mask of a piece is
    /// cropped, and grows to hold them.
    pub fn set(&mut self, runs: &[Run], solid: bool) -> Option<PixelRect> {
        let rect = bounds_of(runs)?;
        let own = PixelRect::new(self.corner[0], self.corner[1], self.mask.width(), self.mask.height());
        let all = own.union(rect);
        if all != own {
            let mask = Mask::from_runs(all.width, all.height, counted_from(all, runs_of(&self.mask, own))).ok()?;
            (self.mask, self.corner) = (Arc::new(mask), [all.x, all.y]);
        }
        Arc::make_mut(&mut self.mask).set_runs(counted_from(all, runs.iter().cloned()), solid);
        Some(rect)
    }

    /// Takes some solid pixels of the image out of the mask.
    pub fn take(&mut self, runs: &[Run]) -> Option<Patch> {
        let rect = self.set(runs, false)?;
        let mask = Mask::from_runs(rect.width, rect.height, counted_from(rect, runs.iter().cloned())).ok()?;
        Some(Patch { rect: PixelRect { x: rect.x - self.corner[0], y: rect.y - self.corner[1], ..rect }, mask })
    }

    fn placement(&self, pose: Pose, scale: Vec2) -> Placement {
        Placement::from_pose(pose, scale, self.pivot - vec2(self.corner[0] as f32, self.corner[1] as f32))
    }
}

impl Shape {
    /// The solid pixels of an image, or a tile map.
    pub fn sprite(sprite: impl Into<Sprite>) -> Self {
        Self::new(Geometry::Sprite(Box::new(sprite.into())))
    }

    /// The sprite or tile map that it is, if it is one.
    pub fn as_sprite(&self) -> Option<&Sprite> {
        if let Geometry::Sprite(sprite) = &self.geometry { Some(sprite) } else { None }
    }

    /// The same, to change or [load](Sprite::load).
    pub fn as_sprite_mut(&mut self) -> Option<&mut Sprite> {
        if let Geometry::Sprite(sprite) = &mut self.geometry { Some(sprite) } else { None }
    }
}

impl Body {
    /// Its sprites, to [load](Sprite::load).
    pub fn sprites_mut(&mut self) -> impl Iterator<Item = &mut Sprite> {
        self.shapes.iter_mut().filter_map(Shape::as_sprite_mut)
    }
}

impl Scene {
    /// Every sprite of its bodies and its script, to [load](Sprite::load) before a world is made from it.
    pub fn sprites_mut(&mut self) -> impl Iterator<Item = &mut Sprite> {
        let scripted = self.script.iter_mut().flat_map(|entry| match &mut entry.action {
            Action::Add(body) => &mut body.shapes[..],
            Action::AddShape(add) => std::slice::from_mut(&mut add.shape),
            Action::Carve(Carve { shape, .. }) | Action::Fill(Fill { shape, .. }) => std::slice::from_mut(shape),
            _ => &mut [],
        });
        self.bodies.iter_mut().flat_map(Body::sprites_mut).chain(scripted.filter_map(Shape::as_sprite_mut))
    }
}
