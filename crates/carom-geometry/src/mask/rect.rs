//! Rectangles of whole pixels.

use std::ops::Range;

use glam::uvec2;

use crate::Aabb;

/// A rectangle of whole pixels, from the corner with the least x and y: the top left of an image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PixelRect {
    /// The first column.
    pub x: u32,
    /// The first row.
    pub y: u32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl PixelRect {
    /// A rectangle from its first pixel and its size.
    pub fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    pub(super) fn spanning(columns: Range<u32>, rows: Range<u32>) -> Self {
        Self::new(columns.start, rows.start, columns.len() as u32, rows.len() as u32)
    }

    /// The x of each column.
    pub fn columns(self) -> Range<u32> {
        self.x..self.x.saturating_add(self.width)
    }

    /// The y of each row.
    pub fn rows(self) -> Range<u32> {
        self.y..self.y.saturating_add(self.height)
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        let join = |a: Range<u32>, b: Range<u32>| a.start.min(b.start)..a.end.max(b.end);
        Self::spanning(join(self.columns(), other.columns()), join(self.rows(), other.rows()))
    }

    /// The pixels that are in both, if there are any.
    pub fn intersect(self, other: Self) -> Option<Self> {
        let meet = |a: Range<u32>, b: Range<u32>| a.start.max(b.start)..a.end.min(b.end);
        let shared = Self::spanning(meet(self.columns(), other.columns()), meet(self.rows(), other.rows()));
        (shared.width > 0 && shared.height > 0).then_some(shared)
    }

    /// The area that the pixels cover.
    pub fn bounds(self) -> Aabb {
        Aabb::new(uvec2(self.x, self.y).as_vec2(), uvec2(self.columns().end, self.rows().end).as_vec2())
    }
}

impl From<[u32; 4]> for PixelRect {
    /// From `[x, y, width, height]`.
    fn from([x, y, width, height]: [u32; 4]) -> Self {
        Self { x, y, width, height }
    }
}

impl From<PixelRect> for [u32; 4] {
    fn from(rect: PixelRect) -> Self {
        [rect.x, rect.y, rect.width, rect.height]
    }
}
