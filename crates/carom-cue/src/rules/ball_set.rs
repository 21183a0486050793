use std::ops::{BitAnd, BitOr, Sub};

use glam::DVec2;

/// A set of ball indices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct BallSet(u32);

impl BallSet {
    pub const NONE: Self = Self(0);

    pub const fn one(ball: usize) -> Self {
        Self(1 << ball)
    }

    /// From `first` up to, but not including, `end`.
    pub const fn range(first: usize, end: usize) -> Self {
        Self((1 << end) - (1 << first))
    }

    pub fn on_table(layout: &[Option<DVec2>]) -> Self {
        (0..layout.len()).filter(|&ball| layout[ball].is_some()).collect()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn has(self, ball: usize) -> bool {
        self.0 & (1 << ball) != 0
    }

    pub fn size(self) -> u32 {
        self.0.count_ones()
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(lowest)
        })
    }

    /// Only the member with the lowest index.
    pub fn lowest(self) -> Self {
        self.iter().take(1).collect()
    }

    /// The members that are on the table, each with its place.
    pub fn places(self, layout: &[Option<DVec2>]) -> impl Iterator<Item = (usize, DVec2)> {
        self.iter().filter_map(|ball| Some((ball, layout[ball]?)))
    }
}

impl FromIterator<usize> for BallSet {
    fn from_iter<I: IntoIterator<Item = usize>>(balls: I) -> Self {
        balls.into_iter().fold(Self::NONE, |set, ball| set | Self::one(ball))
    }
}

impl BitOr for BallSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for BallSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for BallSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
