//! Overlap of a mask that is turned, scaled or flipped.
//!
//! The search goes down the coarse levels of mask `a`. Each block that has a solid pixel is taken into the frame of `b`,
//! where the box round it is a few words of a coarse level. If those are empty the block is done with, and if they are
//! full so is every pixel in it. Only where both boundaries meet does the search reach single pixels, and there the
//! squares are compared exactly.

use std::ops::{ControlFlow, Range};

use glam::{DAffine2, DVec2, UVec2, uvec2};

use super::bits::{self, WORD};
use super::overlap::{Sink, TOUCH};
use super::placement::half_extent;
use super::{Mask, PixelRect};

/// A block's box is looked up on the level where it is from one to two times this many bits across. Finer would rule
/// out a little more, and read more words.
const BITS_ACROSS: f64 = 2.0;

struct Search<'a, S> {
    a: &'a Mask,
    b: &'a Mask,
    a_from_b: DAffine2,
    b_from_a: DAffine2,
    /// Half the box, in `b`, round a pixel of `a`.
    half_pixel: DVec2,
    /// Pixels whose centres are this far apart along an axis of `a` do not overlap.
    apart: DVec2,
    /// What to add to a level of `a` for the level of `b` to look at.
    level_step: i32,
    b_size: DVec2,
    sink: &'a mut S,
}

/// `reach` holds every pixel of `a` that `b` can cover.
pub(super) fn find_shared<S: Sink>(
    a: &Mask,
    b: &Mask,
    a_from_b: DAffine2,
    reach: PixelRect,
    sink: &mut S,
) -> ControlFlow<()> {
    let b_from_a = a_from_b.inverse();
    if !b_from_a.is_finite() {
        return ControlFlow::Continue(());
    }
    let half_pixel = half_extent(b_from_a.matrix2);
    let mut search = Search {
        a,
        b,
        a_from_b,
        b_from_a,
        half_pixel,
        apart: half_extent(a_from_b.matrix2) + (0.5 - TOUCH),
        level_step: libm::ilogb(2.0 * half_pixel.min_element() / BITS_ACROSS),
        b_size: uvec2(b.width(), b.height()).as_dvec2(),
        sink,
    };
    // Start from the few blocks that cover the reach, so that a small sprite does not pay for a large terrain.
    let level = reach.width.max(reach.height).ilog2();
    let (first, last) = (uvec2(reach.x, reach.y), uvec2(reach.columns().end, reach.rows().end) - 1);
    for y in first.y >> level..=last.y >> level {
        for x in (first.x >> level..=last.x >> level).filter(|&x| a.any[level as usize].get(x, y)) {
            search.visit(level, uvec2(x, y))?;
        }
    }
    ControlFlow::Continue(())
}

impl<S: Sink> Search<'_, S> {
    /// Searches a block of `a` that has a solid pixel.
    fn visit(&mut self, level: u32, block: UVec2) -> ControlFlow<()> {
        let size = f64::from(1 << level);
        let center = (block.as_dvec2() + 0.5) * size;
        let (middle, half) = (self.b_from_a.transform_point2(center), (size - 2.0 * TOUCH) * self.half_pixel);
        let (low, high) = (middle - half, middle + half);
        if high.x <= 0.0 || high.y <= 0.0 || low.x >= self.b_size.x || low.y >= self.b_size.y {
            return ControlFlow::Continue(());
        }
        let (first, last) = (low.as_uvec2(), high.as_uvec2().min(uvec2(self.b.width(), self.b.height()) - 1));
        let covered = |level: usize| (first.x >> level..(last.x >> level) + 1, first.y >> level..(last.y >> level) + 1);
        if level == 0 {
            let (columns, rows) = covered(0);
            return if self.pixel_hits(center, columns, rows) {
                self.report(0, block)
            } else {
                ControlFlow::Continue(())
            };
        }
        let b_level = (self.level_step.saturating_add(level as i32).max(0) as usize).min(self.b.top_level());
        let (columns, rows) = covered(b_level);
        if !self.b.any[b_level].any_in(columns.clone(), rows.clone()) {
            return ControlFlow::Continue(());
        }
        let all = if b_level == 0 { self.b.bits() } else { &self.b.all[b_level - 1] };
        if low.min_element() >= 0.0 && high.cmple(self.b_size).all() && all.all_in(columns, rows) {
            return self.report(level, block);
        }
        let (finer, corner) = (&self.a.any[level as usize - 1], 2 * block);
        let pair = |y: u32| finer.word(corner.x / WORD, y) >> (corner.x % WORD) & 0b11;
        for quarter in bits::ones(pair(corner.y) | pair(corner.y + 1) << 2) {
            self.visit(level - 1, corner + uvec2(quarter % 2, quarter / 2))?;
        }
        ControlFlow::Continue(())
    }

    /// Two parallelograms overlap unless an axis of one parts them. `columns` and `rows` are the pixels of `b` that its
    /// own axes do not part from the pixel of `a` at `center`, which leaves the axes of `a`.
    fn pixel_hits(&self, center: DVec2, columns: Range<u32>, rows: Range<u32>) -> bool {
        bits::split(columns).any(|(strip, mask)| {
            rows.clone().zip(self.b.bits().strip(strip, rows.clone())).any(|(y, word)| {
                bits::ones(word & mask).any(|bit| {
                    let other = self.a_from_b.transform_point2(uvec2(strip * WORD + bit, y).as_dvec2() + 0.5);
                    (other - center).abs().cmplt(self.apart).all()
                })
            })
        })
    }

    /// Reports all the solid pixels of a block, of which there is at least one.
    fn report(&mut self, level: u32, block: UVec2) -> ControlFlow<()> {
        if S::STOPS {
            return ControlFlow::Break(());
        }
        let (first, end) = (block << level, ((block + 1) << level).min(uvec2(self.a.width(), self.a.height())));
        for (strip, mask) in bits::split(first.x..end.x) {
            for (y, word) in (first.y..).zip(self.a.bits().strip(strip, first.y..end.y)) {
                self.sink.take(strip, y, word & mask);
            }
        }
        ControlFlow::Continue(())
    }
}
