//! A node of a [`Tree`](super::tree::Tree): sixteen boxes that are tested at once.

use carom_geometry::real::Real;

use crate::base::simd::{BUNDLE, Column, Lanes, Slots};
use crate::{Aabb, vec2};

/// Stands for no node, part or place.
pub(super) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub min: [Column; 2],
    pub max: [Column; 2],
    /// Parts in a leaf, and nodes elsewhere.
    pub children: Slots,
    /// The box around all the children.
    pub bounds: Aabb,
    /// The place of this node in its parent. A place is a node times `BUNDLE`, plus a lane.
    pub place: u32,
    pub len: usize,
    /// Zero for a leaf.
    pub height: u32,
    /// While pairs are being found, a bit for each child that is or holds a part with a new box.
    pub moved: u32,
}

impl Node {
    pub fn new(height: u32) -> Self {
        Self {
            min: [Column([f32::INFINITY; BUNDLE]); 2],
            max: [Column([f32::NEG_INFINITY; BUNDLE]); 2],
            children: [0; BUNDLE],
            bounds: Aabb::EMPTY,
            place: NONE,
            len: 0,
            height,
            moved: 0,
        }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Aabb {
        let lane = lane % BUNDLE;
        Aabb { min: vec2(self.min[0][lane], self.min[1][lane]), max: vec2(self.max[0][lane], self.max[1][lane]) }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, bounds: Aabb) {
        (self.min[0][lane], self.min[1][lane]) = bounds.min.into();
        (self.max[0][lane], self.max[1][lane]) = bounds.max.into();
    }

    /// The children with their boxes.
    pub fn entries(&self) -> impl Iterator<Item = (u32, Aabb)> {
        (0..self.len).map(|lane| (self.children[lane], self.get(lane)))
    }

    /// The box around all the children, worked out afresh.
    #[inline(always)]
    pub fn union(&self) -> Aabb {
        let min = vec2(fold(&self.min[0], f32::at_most), fold(&self.min[1], f32::at_most));
        Aabb { min, max: vec2(fold(&self.max[0], f32::at_least), fold(&self.max[1], f32::at_least)) }
    }

    /// A bit for each child whose box overlaps `bounds`.
    #[inline(always)]
    pub fn overlapping<L: Lanes>(&self, lanes: L, bounds: Aabb) -> u32 {
        let mut apart = 0;
        for window in lanes.windows(BUNDLE) {
            let (min, max) = (window.load_vector(&self.min), window.load_vector(&self.max));
            let beyond = min.x.above(window.splat(bounds.max.x)) | min.y.above(window.splat(bounds.max.y));
            let before = max.x.below(window.splat(bounds.min.x)) | max.y.below(window.splat(bounds.min.y));
            apart |= window.bits(beyond | before);
        }
        !apart & ((1 << self.len) - 1)
    }

    /// The child that has least to grow to hold `bounds`, and the smallest of those.
    pub fn best_fit(&self, bounds: Aabb) -> usize {
        // Growth outweighs size, which only breaks ties between boxes that already hold it.
        const SIZE_WEIGHT: f32 = 1e-3;
        let costs: [f32; BUNDLE] = std::array::from_fn(|lane| {
            let child = self.get(lane);
            child.union(bounds).size().element_sum() - (1.0 - SIZE_WEIGHT) * child.size().element_sum()
        });
        (1..self.len).fold(0, |best, lane| if costs[lane] < costs[best] { lane } else { best })
    }
}

/// Folds by halves, which compiles to a few vector instructions.
#[inline(always)]
fn fold(column: &Column, pick: impl Fn(f32, f32) -> f32) -> f32 {
    let four: [f32; 4] =
        std::array::from_fn(|i| pick(pick(column[i], column[i + 8]), pick(column[i + 4], column[i + 12])));
    pick(pick(four[0], four[2]), pick(four[1], four[3]))
}
