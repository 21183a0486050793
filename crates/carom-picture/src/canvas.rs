//! Anti-aliased painting by distance.
//!
//! Every shape of the engine is some edges, perhaps filled, with a radius all around. So one routine paints them all:
//! it finds each pixel's distance to the nearest edge and whether it is inside. Rounding, line widths and the hairline
//! between touching bodies then cost nothing, and only the part of a shape that is in view is visited.

use std::ops::Range;
use std::sync::Arc;

use carom::{Aabb, Vec2, vec2};

use crate::palette::{Ink, LEVELS, Palette};
use crate::texture::Texture;

/// How to paint a set of edges.
#[derive(Clone, Copy)]
pub struct Brush {
    pub ink: Ink,
    /// From 0 to 1.
    pub opacity: f32,
    /// How far the paint reaches past the edges, in pixels. A filled shape shrinks if it is negative.
    pub radius: f32,
    /// Whether the edges form loops, whose inside is painted by the even-odd rule.
    pub filled: bool,
}

impl Brush {
    /// Paints all that is within `radius` of the edges.
    pub fn line(ink: Ink, radius: f32) -> Self {
        Self { ink, opacity: 1.0, radius, filled: false }
    }
}

/// Palette indices, row by row from the top.
#[derive(Clone)]
pub struct Canvas {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
    pub palette: Arc<Palette>,
    patch: Patch,
}

impl Canvas {
    pub fn new(width: usize, height: usize, palette: Arc<Palette>) -> Self {
        Self { width, height, pixels: vec![Ink::Night as u8; width * height], palette, patch: Patch::default() }
    }

    /// Paints `edges`, which are in pixels. An edge with equal ends is a dot.
    pub fn paint(&mut self, edges: &[[Vec2; 2]], brush: Brush) {
        if self.cover(edges, brush) {
            let blend = self.palette.blend(brush.ink);
            self.patch
                .blend(&mut self.pixels, self.width, brush, |_, _, level, under| blend[level][usize::from(under)]);
        }
    }

    /// The same, with a texture in place of the brush's ink.
    pub fn paint_texture(&mut self, edges: &[[Vec2; 2]], brush: Brush, texture: &Texture) {
        if self.cover(edges, brush) {
            self.patch.blend(&mut self.pixels, self.width, brush, |x, y, level, under| {
                let colour = if level == 0 { None } else { texture.colour_at(x, y) };
                colour.map_or(under, |colour| self.palette.blend_colour(colour, level, under))
            });
        }
    }

    /// Measures the patch under `edges`. Returns whether any of it is in view.
    fn cover(&mut self, edges: &[[Vec2; 2]], brush: Brush) -> bool {
        let reach = brush.radius.abs() + 0.5;
        let bounds = Aabb::around(edges.as_flattened().iter().copied()).grown(reach);
        let columns = centres_between(bounds.min.x, bounds.max.x, &(0..self.width));
        let rows = centres_between(bounds.min.y, bounds.max.y, &(0..self.height));
        if columns.is_empty() || rows.is_empty() {
            return false;
        }
        self.patch.reset(columns, rows);
        for &edge in edges {
            self.patch.measure(edge, reach);
            if brush.filled {
                self.patch.mark_crossings(edge);
            }
        }
        true
    }
}

/// Working space for the pixels under one shape.
#[derive(Clone, Default)]
struct Patch {
    columns: Range<usize>,
    rows: Range<usize>,
    /// To the nearest edge. Infinite where no edge is in reach.
    squared_distances: Vec<f32>,
    /// Whether an odd number of edges pass between a pixel's centre and the one to its left.
    crossings: Vec<bool>,
}

impl Patch {
    fn reset(&mut self, columns: Range<usize>, rows: Range<usize>) {
        self.squared_distances.clear();
        self.squared_distances.resize(columns.len() * rows.len(), f32::INFINITY);
        self.crossings.clear();
        self.crossings.resize(columns.len() * rows.len(), false);
        (self.columns, self.rows) = (columns, rows);
    }

    /// Replaces each pixel under the patch with what `paint` makes of its x and y, its level of cover and its index.
    fn blend(&self, pixels: &mut [u8], width: usize, brush: Brush, paint: impl Fn(usize, usize, usize, u8) -> u8) {
        let Self { columns, rows, squared_distances, crossings } = self;
        let opaque = brush.opacity * LEVELS as f32;
        let patch_rows = squared_distances.chunks_exact(columns.len()).zip(crossings.chunks_exact(columns.len()));
        for (y, (squared_distances, crossings)) in rows.clone().zip(patch_rows) {
            let pixels = pixels[y * width..][columns.clone()].iter_mut().zip(columns.clone());
            let mut inside = false;
            for (((pixel, x), squared), crossing) in pixels.zip(squared_distances).zip(crossings) {
                inside ^= crossing;
                let depth = brush.radius + if inside { squared.sqrt() } else { -squared.sqrt() };
                let level = ((depth + 0.5).clamp(0.0, 1.0) * opaque + 0.5) as u8;
                *pixel = paint(x, y, level.into(), *pixel);
            }
        }
    }

    fn index(&self, x: usize, y: usize) -> usize {
        (y - self.rows.start) * self.columns.len() + x - self.columns.start
    }

    /// Lowers the distances of the pixels within `reach` of an edge.
    fn measure(&mut self, [from, to]: [Vec2; 2], reach: f32) {
        let (direction, length) = (to - from).normalize_and_length();
        let (low, high) = (from.min(to), from.max(to));
        // A long slanted edge is near only a few pixels of each row.
        let slope = (high.y - low.y > reach).then(|| (to.x - from.x) / (to.y - from.y));
        let mut columns = centres_between(low.x - reach, high.x + reach, &self.columns);
        for y in centres_between(low.y - reach, high.y + reach, &self.rows) {
            let down = centre(y) - from.y;
            if let Some(slope) = slope {
                let (x, spread) = (from.x + slope * down, reach * (1.0 + slope.abs()));
                columns = centres_between(x - spread, x + spread, &self.columns);
            }
            let start = self.index(columns.start, y);
            for (x, squared) in columns.clone().zip(&mut self.squared_distances[start..]) {
                let offset = vec2(centre(x) - from.x, down);
                let (along, across) = (direction.dot(offset), direction.perp_dot(offset));
                let past_an_end = (along - length).max(-along).max(0.0);
                *squared = squared.min(across * across + past_an_end * past_an_end);
            }
        }
    }

    fn mark_crossings(&mut self, [from, to]: [Vec2; 2]) {
        let slope = (to.x - from.x) / (to.y - from.y);
        for y in centres_between(from.y.min(to.y), from.y.max(to.y), &self.rows) {
            let x = first_centre_past(from.x + slope * (centre(y) - from.y), &self.columns);
            if x < self.columns.end {
                let index = self.index(x, y);
                self.crossings[index] ^= true;
            }
        }
    }
}

fn centre(pixel: usize) -> f32 {
    pixel as i32 as f32 + 0.5
}

fn first_centre_past(position: f32, pixels: &Range<usize>) -> usize {
    ((position + 0.5) as u32 as usize).clamp(pixels.start, pixels.end)
}

/// Those of `pixels` whose centres are above `low` and at most `high`.
fn centres_between(low: f32, high: f32, pixels: &Range<usize>) -> Range<usize> {
    first_centre_past(low, pixels)..first_centre_past(high, pixels)
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::*;

    fn painted_area(edges: &[[Vec2; 2]], radius: f32, filled: bool) -> f32 {
        let mut canvas = Canvas::new(100, 100, Arc::new(Palette::new(&Default::default())));
        canvas.paint(edges, Brush { filled, ..Brush::line(Ink::White, radius) });
        let level = |&pixel: &u8| canvas.palette.blend(Ink::White).iter().position(|row| row[0] == pixel).unwrap();
        canvas.pixels.iter().map(level).sum::<usize>() as f32 / LEVELS as f32
    }

    fn square(middle: Vec2, corner: Vec2) -> [[Vec2; 2]; 4] {
        let corners = [corner, corner.perp(), -corner, -corner.perp()].map(|corner| middle + corner);
        [0, 1, 2, 3].map(|i| [corners[i], corners[(i + 1) % 4]])
    }

    #[test]
    fn paint_covers_the_area_of_the_shape() {
        let middle = vec2(50.3, 49.6);
        let ring = [square(middle, vec2(40.0, 13.0)), square(middle, vec2(3.0, 10.0))].concat();
        let floor = square(vec2(0.0, 1e6 + 75.0), vec2(1e6, 1e6));
        for (got, want) in [
            (painted_area(&[[middle; 2]], 20.0, false), PI * 400.0),
            (painted_area(&[[vec2(20.0, 20.0), vec2(80.0, 65.0)]], 5.0, false), 750.0 + PI * 25.0),
            (painted_area(&ring, 0.0, true), 2.0 * (1769.0 - 109.0)),
            (painted_area(&square(middle, vec2(20.0, 20.0)), -1.0, true), 38.0 * 38.0),
            (painted_area(&floor, 0.0, true), 2500.0),
            (painted_area(&square(vec2(-500.0, 1e9), vec2(9.0, 9.0)), 0.0, true), 0.0),
        ] {
            assert!((got - want).abs() <= 0.005 * want, "painted {got}, not {want}");
        }
    }
}
