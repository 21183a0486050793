//! The walks of the trees that answer queries. Each finds a superset, in an order that must reach no result.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use bytemuck::Zeroable;
use carom_geometry::real::{Real, vector};

use super::BroadPhase;
use super::node::Node;
use super::tree::MAX_LEVELS;
use crate::base::simd::{BUNDLE, Column, Cpu, Lanes, Slots, Window, dispatch};
use crate::{Aabb, Ray, Vec2};

/// Boxes are padded by this share of the coordinates at hand: a few roundings, so that an exact test never finds what
/// a test of its box would miss.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// Is given a part, and returns how far the search need still go.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(u32) -> f32;

/// Is given the parts of a leaf, a bit for each whose box overlaps, and a bit for each whose box lies wholly inside.
pub(crate) type VisitLeaf<'a> = &'a mut dyn FnMut(&Slots, u32, u32) -> ControlFlow<()>;

impl BroadPhase {
    /// Visits the parts that `bounds`, taken from the ray's origin, may meet as it follows the ray, near ones first.
    pub fn search_along(&self, cpu: Cpu, ray: Ray, bounds: Aabb, visit: Visit) {
        let reach = bounds.min.abs().max(bounds.max.abs());
        let beam = Beam::new(ray, bounds.grown(self.rounding(ray.origin.abs() + reach)));
        dispatch!(cpu, lanes => self.nearest_first(lanes, &beam, ray.limit, visit));
    }

    /// Visits the parts that may be within `range` of `point`, near ones first.
    pub fn search_around(&self, cpu: Cpu, point: Vec2, range: f32, visit: Visit) {
        let spot = Spot(Aabb::new(point, point).grown(self.rounding(point.abs())));
        dispatch!(cpu, lanes => self.nearest_first(lanes, &spot, range, visit));
    }

    /// Visits the leaves with a part that may overlap `bounds`.
    pub fn search_within(&self, cpu: Cpu, bounds: Aabb, visit: VisitLeaf) -> ControlFlow<()> {
        let padded = bounds.grown(self.rounding(Vec2::ZERO));
        dispatch!(cpu, lanes => {
            for tree in [&self.still, &self.awake] {
                tree.leaves_in(lanes, padded, #[inline(always)] |leaf, bits| visit(&leaf.children, bits, inside(lanes, leaf, bounds)))?;
            }
            ControlFlow::Continue(())
        })
    }

    /// More than the rounding error between a box of either tree and a point with coordinates as large as `size`.
    #[inline]
    fn rounding(&self, size: Vec2) -> f32 {
        let all = self.still.nodes[self.still.root as usize].bounds;
        let all = all.union(self.awake.nodes[self.awake.root as usize].bounds);
        ROUNDING * size.max(all.max).max(-all.min).max_element()
    }

    #[inline(always)]
    fn nearest_first<L: Lanes>(&self, lanes: L, gauge: &impl Gauge, limit: f32, visit: Visit) {
        let mut limit = Ranking::last_within(limit);
        let mut path = ArrayVec::<Ranking, MAX_LEVELS>::new();
        for tree in [&self.still, &self.awake] {
            let mut ranking = Ranking::new(lanes, &tree.nodes[tree.root as usize], gauge);
            loop {
                if let Some(child) = ranking.next(limit) {
                    if ranking.node.height == 0 {
                        limit = Ranking::last_within(visit(child));
                    } else {
                        path.push(ranking);
                        ranking = Ranking::new(lanes, &tree.nodes[child as usize], gauge);
                    }
                } else if let Some(parent) = path.pop() {
                    ranking = parent;
                } else {
                    break;
                }
            }
        }
    }
}

/// A bit for each lane whose box lies wholly in `bounds`.
#[inline(always)]
fn inside<L: Lanes>(lanes: L, node: &Node, bounds: Aabb) -> u32 {
    let mut inside = 0;
    for window in lanes.windows(BUNDLE) {
        let (min, max) = (window.load_vector(&node.min), window.load_vector(&node.max));
        let after = min.x.above(window.splat(bounds.min.x)) & min.y.above(window.splat(bounds.min.y));
        let before = max.x.below(window.splat(bounds.max.x)) & max.y.below(window.splat(bounds.max.y));
        inside |= window.bits(after & before);
    }
    inside
}

/// Says how far away boxes are.
trait Gauge {
    /// Zero or more for each box, and infinite for one that is empty or out of the way.
    fn distances<L: Lanes>(&self, window: Window<L>, node: &Node) -> L::F;
}

/// A box that follows a ray. Its distances are values of the ray's `t`.
struct Beam {
    /// The corners of the box that lead and that trail, at the start.
    front: Vec2,
    back: Vec2,
    per_direction: Vec2,
}

impl Beam {
    #[inline]
    fn new(ray: Ray, bounds: Aabb) -> Self {
        // Kept finite, so that no product is NaN.
        let per_direction = ray.direction.recip().min(Vec2::MAX).max(Vec2::MIN);
        let (min, max, forward) = (ray.origin + bounds.min, ray.origin + bounds.max, per_direction.cmpgt(Vec2::ZERO));
        Self { front: Vec2::select(forward, max, min), back: Vec2::select(forward, min, max), per_direction }
    }

    /// When the box enters and leaves each child's range on one axis.
    #[inline(always)]
    fn span<L: Lanes>(&self, window: Window<L>, node: &Node, axis: usize) -> [L::F; 2] {
        let scale = self.per_direction[axis];
        let (near, far) = if scale > 0.0 { (&node.min, &node.max) } else { (&node.max, &node.min) };
        [(window.load(&near[axis]) + -self.front[axis]) * scale, (window.load(&far[axis]) + -self.back[axis]) * scale]
    }
}

impl Gauge for Beam {
    #[inline(always)]
    fn distances<L: Lanes>(&self, window: Window<L>, node: &Node) -> L::F {
        let (x, y) = (self.span(window, node, 0), self.span(window, node, 1));
        let enter = x[0].at_least(y[0]).at_least(window.splat(0.0));
        L::F::select(x[1].at_most(y[1]).below(enter), window.splat(f32::INFINITY), enter)
    }
}

/// A point, as a box that allows for rounding.
struct Spot(Aabb);

impl Gauge for Spot {
    #[inline(always)]
    fn distances<L: Lanes>(&self, window: Window<L>, node: &Node) -> L::F {
        let (min, max, zero) = (window.load_vector(&node.min), window.load_vector(&node.max), window.splat(0.0));
        let x = (min.x + -self.0.max.x).at_least(-max.x + self.0.min.x);
        let y = (min.y + -self.0.max.y).at_least(-max.y + self.0.min.y);
        vector(x.at_least(zero), y.at_least(zero)).length()
    }
}

/// The children of a node, handed out nearest first without being sorted.
///
/// A child's *rank* is the bits of its distance, which order as the distance does, with its lane in the lowest four. So
/// one minimum, which compiles to a few vector instructions, gives both.
#[derive(Clone, Copy)]
struct Ranking<'a> {
    ranks: [u32; BUNDLE],
    node: &'a Node,
    /// Ranks below this have been handed out.
    floor: u32,
}

impl<'a> Ranking<'a> {
    const LANE_BITS: u32 = BUNDLE as u32 - 1;

    #[inline(always)]
    fn new<L: Lanes>(lanes: L, node: &'a Node, gauge: &impl Gauge) -> Self {
        let mut distances = Column::zeroed();
        for window in lanes.windows(BUNDLE) {
            window.store(&mut distances, gauge.distances(window, node));
        }
        let ranks = std::array::from_fn(|lane| distances[lane].to_bits() & !Self::LANE_BITS | lane as u32);
        Self { ranks, node, floor: 0 }
    }

    /// The highest rank of a child that is no farther than `distance`.
    #[inline(always)]
    fn last_within(distance: f32) -> u32 {
        distance.abs().at_most(f32::MAX).to_bits() | Self::LANE_BITS
    }

    #[inline(always)]
    fn next(&mut self, limit: u32) -> Option<u32> {
        // Ranks below the floor wrap around to the top.
        let above = self.ranks.iter().fold(u32::MAX, |least, rank| least.min(rank.wrapping_sub(self.floor)));
        let rank = self.floor.checked_add(above).filter(|&rank| rank <= limit)?;
        self.floor = rank + 1;
        Some(self.node.children[(rank & Self::LANE_BITS) as usize])
    }
}
