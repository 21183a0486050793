//! A grid of bits.

use std::ops::Range;

use super::PixelRect;

/// Pixels in a word. Bit 0 is the leftmost.
pub(super) const WORD: u32 = u64::BITS;

/// Bits in upright strips one word wide. Going down a strip every word needs the same shift and the same mask, so
/// loops over a strip vectorise. Bits beyond the width are clear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Bits {
    pub width: u32,
    pub height: u32,
    words: Vec<u64>,
}

impl Bits {
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, words: vec![0; (width.div_ceil(WORD) * height) as usize] }
    }

    pub fn rect(&self) -> PixelRect {
        PixelRect::new(0, 0, self.width, self.height)
    }

    pub fn strips(&self) -> u32 {
        self.width.div_ceil(WORD)
    }

    #[inline]
    pub fn strip(&self, strip: u32, rows: Range<u32>) -> &[u64] {
        &self.words[(strip * self.height + rows.start) as usize..(strip * self.height + rows.end) as usize]
    }

    /// Clear outside the grid.
    #[inline]
    pub fn word(&self, strip: u32, y: u32) -> u64 {
        if strip < self.strips() && y < self.height { self.words[(strip * self.height + y) as usize] } else { 0 }
    }

    #[inline]
    pub fn word_mut(&mut self, strip: u32, y: u32) -> &mut u64 {
        &mut self.words[(strip * self.height + y) as usize]
    }

    /// Clear outside the grid.
    #[inline]
    pub fn get(&self, x: u32, y: u32) -> bool {
        self.word(x / WORD, y) >> (x % WORD) & 1 == 1
    }

    pub fn count(&self) -> u32 {
        self.words.iter().map(|word| word.count_ones()).sum()
    }

    /// The tightest rectangle round the set bits.
    pub fn bounds(&self) -> Option<PixelRect> {
        let bounds_in = |strip: u32| {
            let rows = self.rows_in_use(strip);
            let columns = self.strip(strip, rows.clone()).iter().fold(0, |all, word| all | word);
            (columns != 0).then(|| PixelRect::spanning(columns_of(strip, columns), rows))
        };
        (0..self.strips()).filter_map(bounds_in).reduce(PixelRect::union)
    }

    /// The rows from the first to the last in which a strip has a set bit.
    pub fn rows_in_use(&self, strip: u32) -> Range<u32> {
        let words = self.strip(strip, 0..self.height);
        let first = words.iter().position(|&word| word != 0).unwrap_or(0);
        first as u32..words.iter().rposition(|&word| word != 0).map_or(0, |last| last as u32 + 1)
    }

    /// Whether any bit of a rectangle within the grid is set.
    #[inline]
    pub fn any_in(&self, columns: Range<u32>, rows: Range<u32>) -> bool {
        split(columns).any(|(strip, mask)| self.strip(strip, rows.clone()).iter().any(|word| word & mask != 0))
    }

    /// Whether every bit of a rectangle within the grid is set.
    #[inline]
    pub fn all_in(&self, columns: Range<u32>, rows: Range<u32>) -> bool {
        split(columns).all(|(strip, mask)| self.strip(strip, rows.clone()).iter().all(|word| !word & mask == 0))
    }

    /// Sets or clears part of a row, and returns the rectangle round the bits that changed.
    pub fn put(&mut self, columns: Range<u32>, y: u32, value: bool) -> Option<PixelRect> {
        let put_word = |(strip, mask): (u32, u64)| {
            let word = self.word_mut(strip, y);
            let changed = mask & if value { !*word } else { *word };
            *word ^= changed;
            (changed != 0).then(|| PixelRect::spanning(columns_of(strip, changed), y..y + 1))
        };
        split(columns).filter_map(put_word).reduce(PixelRect::union)
    }

    /// A copy of a rectangle within the grid.
    pub fn cropped(&self, rect: PixelRect) -> Self {
        let mut part = Self::new(rect.width, rect.height);
        for (strip, mask) in split(0..rect.width) {
            let source = strip + rect.x / WORD;
            for y in 0..rect.height {
                let pair =
                    u128::from(self.word(source + 1, rect.y + y)) << WORD | u128::from(self.word(source, rect.y + y));
                *part.word_mut(strip, y) = (pair >> (rect.x % WORD)) as u64 & mask;
            }
        }
        part
    }

    /// The unbroken runs of set bits in a row, from left to right.
    pub fn runs(&self, y: u32) -> impl Iterator<Item = Range<u32>> {
        let mut flips = (0..=self.strips()).flat_map(move |strip| {
            let (word, carry) = (self.word(strip, y), self.word(strip.wrapping_sub(1), y) >> (WORD - 1));
            ones(word ^ (word << 1 | carry)).map(move |bit| strip * WORD + bit)
        });
        std::iter::from_fn(move || Some(flips.next()?..flips.next()?))
    }

    /// The set bits, row by row.
    pub fn positions(&self) -> impl Iterator<Item = [u32; 2]> {
        (0..self.height).flat_map(|y| self.runs(y).flatten().map(move |x| [x, y]))
    }

    /// Sets each bit of `rect` from the four of `finer` that it covers, joined by `join`.
    pub fn halve_from(&mut self, finer: &Self, rect: PixelRect, join: impl Fn(u64, u64) -> u64) {
        let half_word = |strip: u32, y: u32| {
            let rows = join(finer.word(strip, 2 * y), finer.word(strip, 2 * y + 1));
            even_bits(join(rows, rows >> 1))
        };
        for (strip, _) in split(rect.columns()) {
            for y in rect.rows() {
                *self.word_mut(strip, y) = half_word(2 * strip, y) | half_word(2 * strip + 1, y) << (WORD / 2);
            }
        }
    }
}

/// The strips that `columns` reach into, each with the bits that they take up there.
#[inline]
pub(super) fn split(columns: Range<u32>) -> impl Iterator<Item = (u32, u64)> {
    let Range { start, end } = columns;
    let strips = if start < end { start / WORD..(end - 1) / WORD + 1 } else { 0..0 };
    strips.map(move |strip| {
        let (left, right) = (strip * WORD, strip * WORD + WORD);
        (strip, (u64::MAX << start.saturating_sub(left)) & (u64::MAX >> right.saturating_sub(end)))
    })
}

/// The places of a word's set bits.
#[inline]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(lowest)
    })
}

fn columns_of(strip: u32, word: u64) -> Range<u32> {
    strip * WORD + word.trailing_zeros()..(strip + 1) * WORD - word.leading_zeros()
}

/// Bits 0, 2, 4 and so on, packed into the low half.
fn even_bits(word: u64) -> u64 {
    let mut word = word & 0x5555_5555_5555_5555;
    word = (word | word >> 1) & 0x3333_3333_3333_3333;
    word = (word | word >> 2) & 0x0f0f_0f0f_0f0f_0f0f;
    word = (word | word >> 4) & 0x00ff_00ff_00ff_00ff;
    word = (word | word >> 8) & 0x0000_ffff_0000_ffff;
    (word | word >> 16) & 0xffff_ffff
}
