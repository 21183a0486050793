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
        let spans = self.spans_in(region);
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

    fn paint(&mut self, region: &Region, solid: bool) -> Option<PixelRect> {
        let spans = self.spans_in(region).into_iter();
        let changed = spans.filter_map(|(columns, y)| self.any[0].put(columns, y, solid)).reduce(PixelRect::union)?;
        self.refresh(changed);
        Some(changed)
    }

    /// The columns and the row of each run of pixel centres in `region`.
    fn spans_in(&self, region: &Region) -> Vec<(Range<u32>, u32)> {
        let first_centre_from = |place: f64, count: u32| ((place - 0.5).ceil() as u32).min(count);
        // Each is a row above a column, so that they sort as plain numbers.
        let mut crossings = Vec::new();
        for (a, b) in region.edges() {
            // Always working downward gives both regions that share an edge the same crossings.
            let (top, bottom) = if a.y < b.y { (a.as_dvec2(), b.as_dvec2()) } else { (b.as_dvec2(), a.as_dvec2()) };
            for y in first_centre_from(top.y, self.height())..first_centre_from(bottom.y, self.height()) {
                let x = top.x + (f64::from(y) + 0.5 - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
                crossings.push(u64::from(y) << 32 | u64::from(first_centre_from(x, self.width())));
            }
        }
        crossings.sort_unstable();
        crossings.as_chunks().0.iter().map(|&[start, end]| (start as u32..end as u32, (start >> 32) as u32)).collect()
    }
}
