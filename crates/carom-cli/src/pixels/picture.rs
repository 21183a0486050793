//! Pictures of sprites, enlarged so that single pixels show.

use std::path::Path;

use anyhow::{Context, Result};
use carom::geometry::{Aabb, Mask, Placement, Region, Vec2, vec2};
use tiny_skia::{Color, ColorU8, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::sprite::Sprite;
use crate::files;

/// Small sprites are enlarged by a whole factor until the picture is about this many pixels across.
const WANTED_SIDE: f32 = 768.0;

/// Anything wider than this many pixels is shrunk to fit.
const MAX_SIDE: f32 = 4096.0;

/// The space round the subject, in pixels of the picture.
const MARGIN: f32 = 16.0;

const BACKGROUND: [u8; 3] = [24, 27, 34];
const OUTLINE: [u8; 3] = [255, 255, 255];

/// A view of part of the plane of a sprite's pixels.
pub struct Picture {
    pixmap: Pixmap,
    /// From the plane to the picture.
    view: Placement,
}

impl Picture {
    pub fn of(subject: Aabb) -> Result<Self> {
        let side = subject.size().max_element();
        let zoom = (WANTED_SIDE / side).floor().max(1.0).min(MAX_SIDE / side);
        let size = (zoom * subject.size() + 2.0 * MARGIN).ceil().as_uvec2();
        let mut pixmap = Pixmap::new(size.x, size.y).context("the sprites are too far apart to draw")?;
        pixmap.fill(Color::from_rgba8(BACKGROUND[0], BACKGROUND[1], BACKGROUND[2], u8::MAX));
        Ok(Self { pixmap, view: Placement::new(Vec2::splat(MARGIN), 0.0, Vec2::splat(zoom), subject.min) })
    }

    /// Draws a sprite's solid pixels in their own colours, and the others faintly.
    pub fn sprite(&mut self, sprite: &Sprite, placement: Placement, opacity: f32) {
        self.blend(&sprite.mask, placement, |x, y| {
            let [red, green, blue, alpha] = sprite.image.get_pixel(x, y).0;
            ([red, green, blue], if sprite.mask.get(x, y) { opacity } else { 0.3 * opacity * f32::from(alpha) / 255.0 })
        });
    }

    /// Tints a mask's solid pixels.
    pub fn tint(&mut self, mask: &Mask, placement: Placement, color: [u8; 3], opacity: f32) {
        self.blend(mask, placement, |x, y| (color, if mask.get(x, y) { opacity } else { 0.0 }));
    }

    /// Lays the colour and opacity of each pixel of `mask` over the picture.
    fn blend(&mut self, mask: &Mask, placement: Placement, paint: impl Fn(u32, u32) -> ([u8; 3], f32)) {
        let to_mask = placement.relative(self.view.inverse());
        let size = vec2(mask.width() as f32, mask.height() as f32);
        let width = self.pixmap.width() as usize;
        for (index, pixel) in self.pixmap.pixels_mut().iter_mut().enumerate() {
            let point = to_mask * (vec2((index % width) as f32, (index / width) as f32) + 0.5);
            if point.cmpge(Vec2::ZERO).all() && point.cmplt(size).all() {
                let ([red, green, blue], opacity) = paint(point.x as u32, point.y as u32);
                let mix =
                    |under: u8, over: u8| (f32::from(under) + opacity * (f32::from(over) - f32::from(under))) as u8;
                let (red, green, blue) = (mix(pixel.red(), red), mix(pixel.green(), green), mix(pixel.blue(), blue));
                *pixel = ColorU8::from_rgba(red, green, blue, u8::MAX).premultiply();
            }
        }
    }

    pub fn outline(&mut self, region: &Region) {
        let mut path = PathBuilder::new();
        for ring in region.rings() {
            for (index, point) in ring.iter().map(|&point| self.view * point).enumerate() {
                if index == 0 { path.move_to(point.x, point.y) } else { path.line_to(point.x, point.y) }
            }
            path.close();
        }
        let mut paint = Paint::default();
        paint.set_color_rgba8(OUTLINE[0], OUTLINE[1], OUTLINE[2], u8::MAX);
        if let Some(path) = path.finish() {
            self.pixmap.stroke_path(&path, &paint, &Stroke::default(), Transform::identity(), None);
        }
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        files::write(path, &self.pixmap.encode_png()?)
    }
}
