//! From pixels to an outline: following the staircase between solid and empty.

use glam::{DVec2, IVec2, Vec2, ivec2, uvec2};

use super::bits::{self, Bits, WORD};
use super::smooth::{Seams, Side, smooth};
use super::{Mask, PixelRect};
use crate::{Aabb, Region};

impl Mask {
    /// A smooth outline of the solid pixels, in pixel coordinates. It is empty if the mask is.
    ///
    /// It stays within about a pixel of the mask and has the mask's area. A staircase becomes the slope that it stands
    /// for, while level and upright sides and the corners between them stay exact. Pixels that touch at a corner are
    /// joined, so a thin diagonal line is one bar.
    ///
    /// ```
    /// let ramp = carom_geometry::Mask::from_fn(300, 200, |x, y| 3 * y > x + 100)?;
    /// let outline = ramp.trace();
    /// assert_eq!(outline.rings().flatten().count(), 4);
    /// assert!((outline.area() - ramp.count() as f32).abs() < 0.1);
    /// # Ok::<(), carom_geometry::Error>(())
    /// ```
    pub fn trace(&self) -> Region {
        self.trace_rect(self.bits().rect())
    }

    /// The [`trace`](Self::trace) of one chunk of a large mask, still in the coordinates of the whole.
    ///
    /// Chunks meet along their borders with no gap or overlap, and a surface passes from one to the next with no ledge.
    /// For that a chunk looks one pixel beyond itself, so trace it again after any change that near.
    pub fn trace_rect(&self, rect: impl Into<PixelRect>) -> Region {
        let Some(rect) = rect.into().intersect(self.bits().rect()) else { return Region::default() };
        self.trace_with(rect, |sides, chunk| smooth(sides, chunk))
    }

    /// The exact outline of the solid squares, stairs and all, as for a tile map.
    pub fn trace_squares(&self) -> Region {
        self.trace_with(self.bits().rect(), |sides, _| sides.iter().map(|side| side.from.as_vec2()).collect())
    }

    /// The number of points in [`trace_squares`](Self::trace_squares), which the cost of any trace follows. Counting
    /// them is quick.
    ///
    /// ```
    /// let stairs = carom_geometry::Mask::from_fn(100, 100, |x, y| x <= y)?;
    /// assert_eq!(stairs.corner_count(), stairs.trace_squares().point_count());
    /// # Ok::<(), carom_geometry::Error>(())
    /// ```
    pub fn corner_count(&self) -> usize {
        let bits = self.bits();
        let tops_and_bottoms = |strip: u32, y: u32| {
            let (row, above) = (bits.word(strip, y), bits.word(strip, y.wrapping_sub(1)));
            [row & !above, above & !row]
        };
        // Each level side has two corners, and starts where the pixel to the left has no such edge.
        let sides = |strip: u32, y: u32| {
            let edges = tops_and_bottoms(strip, y).into_iter().zip(tops_and_bottoms(strip.wrapping_sub(1), y));
            edges.map(|(own, left)| (own & !(own << 1 | left >> (WORD - 1))).count_ones() as usize).sum::<usize>()
        };
        2 * (0..bits.strips()).flat_map(|strip| (0..=bits.height).map(move |y| sides(strip, y))).sum::<usize>()
    }

    fn trace_with(&self, rect: PixelRect, ring_of: impl Fn(&[Side], &Chunk) -> Vec<Vec2>) -> Region {
        let chunk = Chunk { mask: self, rect, pixels: self.bits().cropped(rect) };
        let mut walked = Bits::new(rect.width, rect.height);
        let mut rings = Vec::new();
        for strip in 0..chunk.pixels.strips() {
            for y in 0..rect.height {
                // Every loop runs along the top of some pixel.
                let tops = chunk.pixels.word(strip, y) & !chunk.pixels.word(strip, y.wrapping_sub(1));
                while let Some(bit) = bits::ones(tops & !walked.word(strip, y)).next() {
                    let sides = chunk.walk(uvec2(strip * WORD + bit, y).as_ivec2(), &mut walked);
                    rings.push(ring_of(&sides, &chunk));
                }
            }
        }
        Region::enclosed_by(&rings)
    }
}

struct Chunk<'a> {
    mask: &'a Mask,
    rect: PixelRect,
    pixels: Bits,
}

impl Chunk<'_> {
    fn origin(&self) -> IVec2 {
        uvec2(self.rect.x, self.rect.y).as_ivec2()
    }

    /// The loop that leaves `start` along +x, with the solid on its left. Marks the pixels whose tops it passes.
    fn walk(&self, start: IVec2, walked: &mut Bits) -> Vec<Side> {
        let mut sides = Vec::new();
        let (mut at, mut direction, mut length) = (start, IVec2::X, 0);
        loop {
            if direction == IVec2::X {
                *walked.word_mut(at.x as u32 / WORD, at.y as u32) |= 1 << (at.x as u32 % WORD);
            }
            (at, length) = (at + direction, length + 1);
            let left = direction.perp();
            let turned = match [-left, left].map(|side| is_solid(&self.pixels, at, direction + side)) {
                [true, _] => -left,
                [false, true] => continue,
                [false, false] => left,
            };
            sides.push(Side { from: self.origin() + at - length * direction, direction, length });
            (direction, length) = (turned, 0);
            if at == start && direction == IVec2::X {
                return sides;
            }
        }
    }
}

impl Seams for Chunk<'_> {
    fn bounds(&self) -> Aabb {
        let (Aabb { min, max }, whole) = (self.rect.bounds(), self.mask.bits().rect().bounds());
        let open_at = |side: Vec2, border: Vec2, open: Vec2| Vec2::select(side.cmpeq(border), open, side);
        Aabb::new(open_at(min, whole.min, Vec2::NEG_INFINITY), open_at(max, whole.max, Vec2::INFINITY))
    }

    fn holds(&self, side: Side) -> bool {
        let (columns, rows, at) = (self.rect.columns(), self.rect.rows(), side.from.as_uvec2());
        let on =
            |place: u32, start: u32, end: u32, size: u32| (place == start || place == end) && 0 < place && place < size;
        match side.direction.x {
            0 => on(at.x, columns.start, columns.end, self.mask.width()),
            _ => on(at.y, rows.start, rows.end, self.mask.height()),
        }
    }

    fn meeting_point(&self, corner: IVec2, onward: IVec2, inward: IVec2) -> DVec2 {
        // Of the two pixels astride the seam, so many steps onward of the corner, how many are solid?
        let solid = |step: i32| {
            let at = corner + step * onward;
            [inward, -inward].into_iter().filter(|&side| is_solid(self.mask.bits(), at, onward + side)).count()
        };
        // Where the surface steps by one pixel right on the seam, both chunks go to the middle of the step.
        let shift = match [-2, -1, 0, 1].map(solid) {
            [2, 1, 0, _] => -0.5,
            [_, 2, 1, 0] => 0.5,
            _ => 0.0,
        };
        corner.as_dvec2() + shift * onward.as_dvec2()
    }
}

/// Whether the pixel that has a corner at `corner`, and lies diagonally `toward` from it, is solid.
fn is_solid(bits: &Bits, corner: IVec2, toward: IVec2) -> bool {
    let pixel = corner + toward.min(ivec2(0, 0));
    bits.get(pixel.x as u32, pixel.y as u32)
}
