//! A list that takes the lanes of a mask without a branch for each, since their number cannot be predicted.

use crate::simd::BUNDLE;

/// Items that are written whether or not there are so many. A list needs this much room to spare.
pub(super) const WRITTEN_BLIND: usize = 4;

/// Up to `N` items, less [`WRITTEN_BLIND`].
pub(super) struct Picks<T, const N: usize> {
    items: [T; N],
    len: usize,
}

impl<T: Copy + Default, const N: usize> Default for Picks<T, N> {
    #[inline(always)]
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T: Copy, const N: usize> Picks<T, N> {
    /// An empty list, whose room is filled with `filler`.
    #[inline(always)]
    pub fn new(filler: T) -> Self {
        Self { items: [filler; N], len: 0 }
    }

    /// Adds the item of each lane that has a bit in `lanes`.
    #[inline(always)]
    pub fn add(&mut self, mut lanes: u32, item: impl Fn(usize) -> T) {
        let end = self.len + lanes.count_ones() as usize;
        loop {
            for place in &mut self.items[self.len..][..WRITTEN_BLIND] {
                *place = item((lanes | 1 << BUNDLE).trailing_zeros() as usize % BUNDLE);
                lanes &= lanes.wrapping_sub(1);
            }
            self.len += WRITTEN_BLIND;
            if lanes == 0 {
                return self.len = end;
            }
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self.items[self.len])
    }

    /// Removes and returns all the items.
    #[inline(always)]
    pub fn take(&mut self) -> &mut [T] {
        &mut self.items[..std::mem::take(&mut self.len)]
    }
}
