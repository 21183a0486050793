//! Overlap of a mask that is only moved: 64 pixels to each AND.

use std::ops::ControlFlow;

use glam::DVec2;

use super::Mask;
use super::bits::WORD;
use super::overlap::{Sink, TOUCH};

/// Rows that are tested before looking whether any had a hit: enough to vectorise, few enough to stop soon.
const BATCH: usize = 32;

pub(super) fn find_shared<S: Sink>(a: &Mask, b: &Mask, offset: DVec2, sink: &mut S) -> ControlFlow<()> {
    let limit = f64::from(Mask::MAX_SIDE);
    if !offset.abs().cmplt(DVec2::splat(limit)).all() {
        return ControlFlow::Continue(());
    }
    // Between whole offsets, a pixel covers just what it would at the ones on either side. Casts round down what is
    // positive, and are quicker than `floor`.
    let floor = |value: DVec2| (value + 2.0 * limit).as_ivec2() - 2 * Mask::MAX_SIDE as i32;
    let (low, high) = (floor(offset + TOUCH), floor(offset + (1.0 - TOUCH)));
    let offsets = || (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x, y)));
    let word = WORD as i32;
    let strips = low.x.div_euclid(word).max(0)..(high.x + b.width() as i32 + word - 1).div_euclid(word);
    let mut shared = Vec::new();
    for (strip, used) in (0..).zip(&a.rows_in_use).take(strips.end.max(0) as usize).skip(strips.start as usize) {
        if !S::STOPS {
            shared.clear();
            shared.resize(used.len(), 0);
        }
        for (x, y) in offsets() {
            // A strip of `a` lies across two of `b`.
            let first = (strip * word - x).div_euclid(word);
            for (other, other_used) in (first..first + 2).filter_map(|i| Some((i, b.rows_in_use.get(i as usize)?))) {
                let top = (used.start as i32).max(other_used.start as i32 + y);
                let bottom = (used.end as i32).min(other_used.end as i32 + y);
                let shift = (other - strip) * word + x;
                if top >= bottom || shift == word {
                    continue;
                }
                let ours = a.bits().strip(strip as u32, top as u32..bottom as u32);
                let theirs = b.bits().strip(other as u32, (top - y) as u32..(bottom - y) as u32);
                let (left, right) = (shift.max(0), (-shift).max(0));
                let meet = |(ours, theirs): (&u64, &u64)| ours & (theirs << left >> right);
                if S::STOPS {
                    let mut batches = ours.chunks(BATCH).zip(theirs.chunks(BATCH));
                    if batches
                        .any(|(ours, theirs)| ours.iter().zip(theirs).map(meet).fold(0, |all, word| all | word) != 0)
                    {
                        return ControlFlow::Break(());
                    }
                } else {
                    let rows = &mut shared[(top as u32 - used.start) as usize..];
                    rows.iter_mut().zip(ours.iter().zip(theirs).map(meet)).for_each(|(row, word)| *row |= word);
                }
            }
        }
        for (y, &word) in used.clone().zip(&shared).filter(|&(_, &word)| word != 0) {
            sink.take(strip as u32, y, word);
        }
    }
    ControlFlow::Continue(())
}
