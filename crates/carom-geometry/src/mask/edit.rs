//! Cutting a mask with a region.

use std::ops::Range;

use super::bits::{self, Bits, WORD};
use super::{Mask, Patch, PixelRect};
use crate::Region;

impl Mask {
    /// Empties the pixels whose centres are in `region`, and returns the rectangle round those that were solid. The
    /// cost follows the region, not the mask.
    ///
    /// A centre on the boundary belongs to just one of two regions that meet there.
    ///
    /// ```
    /// use carom_geometry::{Convex, Mask, PixelRect, Region};
    /// let mut ground = Mask::from_fn(4096, 2048, |_, y| y >= 1000)?;
    /// let crater = Region::from(&Convex::circle([500.0, 1000.0], 20.0));
    /// assert_eq!(ground.clear(&crater), Some(PixelRect::new(480, 1000, 40, 20)));
    /// # Ok::<(), carom_geometry::Error>(())
    /// ```
    pub fn clear(&mut self, region: &Region) -> Option<PixelRect> {
        self.paint(region, false)
    }

    /// The opposite of [`clear`](Self::clear).
    pub fn fill(&mut self, region: &Region) -> Option<PixelRect> {
        self.paint(region, true)
    }

    /// The solid pixels that [`clear`](Self::clear) would empty.
    pub fn part_in(&self, region: &Region) -> Option<Patch> {
        let spans = Self::runs_within(region, self.bits().rect());
        let rects = spans.iter().map(|(columns, y)| PixelRect::spanning(columns.clone(), *y..y + 1));
        let rect = rects.reduce(PixelRect::union)?;
        let first_strip = rect.x / WORD;
        let mut window = Bits::new(rect.columns().end - first_strip * WORD, rect.height);
        for (columns, y) in spans {
            for (strip, mask) in bits::split(columns) {
                *window.word_mut(strip - first_strip, y - rect.y) |= self.bits().word(strip, y) & mask;
            }
        }
        Patch::from_window(&window, first_strip * WORD, rect.y)
    }

    /// Makes some [runs](Self::runs) solid or empty, and returns the rectangle round the pixels that changed. What lies
    /// outside the mask is left out.
    pub fn set_runs(&mut self, runs: impl IntoIterator<Item = (Range<u32>, u32)>, solid: bool) -> Option<PixelRect> {
        let (width, height) = (self.width(), self.height());
        let inside = runs.into_iter().filter(|(columns, y)| columns.start < columns.end.min(width) && *y < height);
        let put = |(columns, y): (Range<u32>, u32)| self.any[0].put(columns.start..columns.end.min(width), y, solid);
        let changed = inside.filter_map(put).reduce(PixelRect::union)?;
        self.refresh(changed);
        Some(changed)
    }

    fn paint(&mut self, region: &Region, solid: bool) -> Option<PixelRect> {
        self.set_runs(Self::runs_within(region, self.bits().rect()), solid)
    }

    /// The columns and the row of each run of pixels of `rect` whose centres are in `region`. A run may be empty.
    pub fn runs_within(region: &Region, rect: PixelRect) -> Vec<(Range<u32>, u32)> {
        let first_centre_from =
            |place: f64, range: Range<u32>| ((place - 0.5).ceil() as u32).clamp(range.start, range.end);
        // Each is a row above a column, so that they sort as plain numbers.
        let mut crossings = Vec::new();
        for (a, b) in region.edges() {
            // Always working downward gives both regions that share an edge the same crossings.
            let (top, bottom) = if a.y < b.y { (a.as_dvec2(), b.as_dvec2()) } else { (b.as_dvec2(), a.as_dvec2()) };
            for y in first_centre_from(top.y, rect.rows())..first_centre_from(bottom.y, rect.rows()) {
                let x = top.x + (f64::from(y) + 0.5 - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
                crossings.push(u64::from(y) << 32 | u64::from(first_centre_from(x, rect.columns())));
            }
        }
        crossings.sort_unstable();
        crossings.as_chunks().0.iter().map(|&[start, end]| (start as u32..end as u32, (start >> 32) as u32)).collect()
    }
}
