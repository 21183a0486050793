//! Collision by the pixel.

mod bits;
mod edit;
mod image;
mod islands;
mod overlap;
mod placement;
mod query;
mod rect;
mod share;
mod shifted;
mod smooth;
mod trace;
mod turned;

use std::fmt;
use std::ops::Range;

use bits::Bits;
pub use image::Image;
pub use placement::Placement;
pub use rect::PixelRect;

/// Which pixels of an image are solid, at one bit each.
///
/// Pixel (x, y) is the square from (x, y) to (x + 1, y + 1), with y down the image. Every test is exact for those
/// squares: nothing is resampled or skipped.
///
/// ```
/// use carom_geometry::{Image, Mask, Placement};
/// let wire = Mask::new(Image::alpha(&[255; 100], 100, 1), 128)?;
/// let turned = Placement::new([50.5, 0.0], 1.0, [1.0, 1.0], [50.0, 0.5]);
/// assert!(wire.overlaps(&wire, turned));
/// assert!(!wire.overlaps(&wire, Placement::at([0.0, 1.0]))); // touching is not a hit
/// # Ok::<(), carom_geometry::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Mask {
    /// Level k has a bit for each block of 2ᵏ pixels square, set if any of them is solid. Level 0 is the pixels, and
    /// the last is one bit.
    any: Vec<Bits>,
    /// The same from level 1 on, but set if all of them are solid.
    all: Vec<Bits>,
    /// For each strip of pixels, the rows that have anything in them.
    rows_in_use: Vec<Range<u32>>,
}

/// Some of a mask's pixels, cropped to the rectangle round them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    /// Where the patch lies in the mask that it came from.
    pub rect: PixelRect,
    /// Its pixels, counted from the corner of `rect`.
    pub mask: Mask,
}

impl Mask {
    fn from_bits(pixels: Bits) -> Self {
        let rect = pixels.rect();
        let levels = 1..=rect.width.max(rect.height).next_power_of_two().ilog2();
        let coarse = || levels.clone().map(|k| Bits::new(rect.width.div_ceil(1 << k), rect.height.div_ceil(1 << k)));
        let rows_in_use = vec![0..0; pixels.strips() as usize];
        let mut mask =
            Self { any: std::iter::once(pixels).chain(coarse()).collect(), all: coarse().collect(), rows_in_use };
        mask.refresh(rect);
        mask
    }

    /// Brings all that is derived from the pixels of `rect` up to date.
    fn refresh(&mut self, mut rect: PixelRect) {
        for (strip, _) in bits::split(rect.columns()) {
            self.rows_in_use[strip as usize] = self.bits().rows_in_use(strip);
        }
        let halved = |range: Range<u32>| range.start / 2..range.end.div_ceil(2);
        for level in 1..self.any.len() {
            rect = PixelRect::spanning(halved(rect.columns()), halved(rect.rows()));
            let (finer, coarser) = self.any.split_at_mut(level);
            coarser[0].halve_from(&finer[level - 1], rect, |a, b| a | b);
            let (finer, coarser) = self.all.split_at_mut(level - 1);
            coarser[0].halve_from(finer.last().unwrap_or(&self.any[0]), rect, |a, b| a & b);
        }
    }

    fn bits(&self) -> &Bits {
        &self.any[0]
    }

    fn top_level(&self) -> usize {
        self.all.len()
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.bits().width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.bits().height
    }

    /// Whether a pixel is solid. Those outside the mask are not.
    pub fn get(&self, x: u32, y: u32) -> bool {
        self.bits().get(x, y)
    }

    /// Whether no pixel is solid.
    pub fn is_empty(&self) -> bool {
        !self.any[self.top_level()].get(0, 0)
    }

    /// The number of solid pixels.
    pub fn count(&self) -> u32 {
        self.bits().count()
    }

    /// The tightest rectangle round the solid pixels, if there are any.
    pub fn bounds(&self) -> Option<PixelRect> {
        self.bits().bounds()
    }

    /// The x and y of each solid pixel, row by row.
    pub fn pixels(&self) -> impl Iterator<Item = [u32; 2]> {
        self.bits().positions()
    }

    /// The columns and the row of each run of solid pixels, row by row.
    pub fn runs(&self) -> impl Iterator<Item = (Range<u32>, u32)> {
        (0..self.height()).flat_map(|y| self.bits().runs(y).map(move |columns| (columns, y)))
    }
}

impl fmt::Debug for Mask {
    /// Small masks are drawn, as in `Mask(#./.#)`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const MAX_DRAWN_PIXELS: u32 = 4096;
        if self.width() * self.height() > MAX_DRAWN_PIXELS {
            return write!(f, "Mask({} × {}, {} solid)", self.width(), self.height(), self.count());
        }
        let row = |y| (0..self.width()).map(|x| if self.get(x, y) { '#' } else { '.' }).collect();
        write!(f, "Mask({})", (0..self.height()).map(row).collect::<Vec<String>>().join("/"))
    }
}

impl Patch {
    /// The set bits of a window whose first pixel is at `x`, `y`.
    fn from_window(window: &Bits, x: u32, y: u32) -> Option<Self> {
        let rect = window.bounds()?;
        Some(Self {
            rect: PixelRect { x: x + rect.x, y: y + rect.y, ..rect },
            mask: Mask::from_bits(window.cropped(rect)),
        })
    }

    /// The number of pixels.
    pub fn count(&self) -> u32 {
        self.mask.count()
    }

    /// The x and y of each pixel in the mask that the patch came from, row by row.
    pub fn pixels(&self) -> impl Iterator<Item = [u32; 2]> {
        self.mask.pixels().map(|[x, y]| [self.rect.x + x, self.rect.y + y])
    }
}
