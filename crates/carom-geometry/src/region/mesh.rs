//! Triangulating an island, and merging its triangles into convex cells.

use glam::Vec2;
use i_triangle::int::triangulatable::IntTriangulatable;

use super::Island;
use super::grid::Grid;
use crate::ring::{self, turn};

/// The most points in a ring whose ears are clipped. Clipping takes quadratic time, but beats a sweep up to here.
const MAX_CLIPPED_POINTS: usize = 256;

/// Flips allowed for each half-edge. Usual outlines need under one; the limit keeps contrived ones from taking
/// quadratic time, at the price of thinner triangles.
const FLIPS_PER_EDGE: usize = 32;

/// Stands for the twin of an edge on the boundary, and for what follows an edge that is gone.
const NONE: u32 = u32::MAX;

/// One side of an edge. Its face lies to its left.
#[derive(Clone, Copy)]
struct HalfEdge {
    from: Vec2,
    next: u32,
    previous: u32,
    twin: u32,
}

/// Convex faces that cover an island, and have no vertices but the island's.
pub(super) struct Mesh {
    edges: Vec<HalfEdge>,
}

impl Mesh {
    /// The constrained Delaunay triangulation, whose smallest angle is as large as it can be.
    pub fn new(island: &Island) -> Self {
        let is_small = island.holes.is_empty() && island.outline.len() <= MAX_CLIPPED_POINTS;
        let clipped = is_small.then(|| Self::by_clipping_ears(&island.outline)).flatten();
        let mut mesh = clipped.unwrap_or_else(|| Self::by_sweeping(island));
        mesh.flip_to_delaunay();
        mesh
    }

    /// `None` if no ear is left, as where the ring touches itself. Triangles that all turn left add up to the ring's
    /// winding number everywhere, so any result is right.
    fn by_clipping_ears(outline: &[Vec2]) -> Option<Self> {
        let count = outline.len();
        let mut mesh = Self { edges: Vec::with_capacity(3 * (count - 2)) };
        // For each point: its neighbours on what is left of the ring, and the twin of the edge that leaves it.
        let mut links: Vec<_> = (0..count).map(|i| (ring::before(i, count), ring::after(i, count), NONE)).collect();
        // Only a point where the ring does not turn left can be the first to reach into an ear.
        let mut dents = Vec::with_capacity(count);
        dents.extend((0..count).filter(|&i| ring::turn_at(outline, i) <= 0.0));
        let (mut tip, mut left, mut misses) = (0, count, 0);
        while left >= 3 {
            let (before, after, twin) = links[tip];
            let [a, b, c] = [outline[before], outline[tip], outline[after]];
            let is_in_ear = |&i: &usize| {
                let point = outline[i];
                turn(c, a, point) >= 0.0
                    && turn(a, b, point) >= 0.0
                    && turn(b, c, point) >= 0.0
                    && i != before
                    && i != after
            };
            if turn(a, b, c) <= 0.0 || dents.iter().any(is_in_ear) {
                (tip, misses) = (after, misses + 1);
                if misses > left {
                    return None;
                }
                continue;
            }
            let closing_twin = if left == 3 { links[after].2 } else { NONE };
            let first = mesh.add_triangle([a, b, c], [links[before].2, twin, closing_twin]);
            links[before] = (links[before].0, after, first + 2);
            links[after].0 = before;
            for i in [before, after] {
                if turn(outline[links[i].0], outline[i], outline[links[i].1]) > 0.0
                    && let Some(index) = dents.iter().position(|&dent| dent == i)
                {
                    dents.swap_remove(index);
                }
            }
            // Skipping a point goes round the ring in layers, where staying put would make a fan.
            (tip, left, misses) = (links[after].1, left - 1, 0);
        }
        Some(mesh)
    }

    fn by_sweeping(island: &Island) -> Self {
        let mut grid = Grid::over(island.bounds());
        let triangulation = grid.snap(island.rings()).triangulate();
        let points: Vec<Vec2> = triangulation.points().iter().map(grid.into_restorer()).collect();
        let indices = triangulation.triangle_indices::<usize>();
        let mut mesh = Self { edges: Vec::with_capacity(indices.len()) };
        for (triangle, neighbors) in triangulation.triangle_neighbors().into_iter().enumerate() {
            let corners = [0, 1, 2].map(|k| indices[3 * triangle + k]);
            // A neighbour is listed by the corner that faces it. Later ones will link back to this triangle.
            let twins = [0, 1, 2].map(|k| {
                let neighbor = neighbors[(k + 2) % 3];
                let mut its_edges = if neighbor < triangle { 3 * neighbor..3 * neighbor + 3 } else { 0..0 };
                its_edges.find(|&edge| indices[edge] == corners[(k + 1) % 3]).map_or(NONE, |edge| edge as u32)
            });
            mesh.add_triangle(corners.map(|corner| points[corner]), twins);
        }
        mesh
    }

    /// Returns the first of the triangle's three half-edges.
    fn add_triangle(&mut self, corners: [Vec2; 3], twins: [u32; 3]) -> u32 {
        let first = self.edges.len() as u32;
        for k in 0..3 {
            let (from, twin) = (corners[k as usize], twins[k as usize]);
            self.edges.push(HalfEdge { from, next: first + (k + 1) % 3, previous: first + (k + 2) % 3, twin });
            if twin != NONE {
                self.edges[twin as usize].twin = first + k;
            }
        }
        first
    }

    fn edge(&self, index: u32) -> HalfEdge {
        self.edges[index as usize]
    }

    fn link(&mut self, first: u32, second: u32) {
        self.edges[first as usize].next = second;
        self.edges[second as usize].previous = first;
    }

    /// One side of each edge that has a face on both.
    fn diagonals(&self) -> impl Iterator<Item = u32> {
        (0..self.edges.len() as u32).filter(|&index| self.edge(index).twin < index)
    }

    fn flip_to_delaunay(&mut self) {
        let mut suspects = Vec::with_capacity(self.edges.len());
        suspects.extend(self.diagonals());
        let mut budget = FLIPS_PER_EDGE * self.edges.len();
        while let Some(index) = suspects.pop() {
            let edge = self.edge(index);
            let twin = self.edge(edge.twin);
            let (left, right) = (self.edge(edge.previous).from, self.edge(twin.previous).from);
            if budget == 0 || !should_flip(edge.from, twin.from, left, right) {
                continue;
            }
            budget -= 1;
            self.edges[index as usize].from = right;
            self.edges[edge.twin as usize].from = left;
            for [diagonal, second, third] in [[index, edge.previous, twin.next], [edge.twin, twin.previous, edge.next]]
            {
                self.link(diagonal, second);
                self.link(second, third);
                self.link(third, diagonal);
                for side in [second, third] {
                    if self.edge(side).twin != NONE {
                        suspects.push(side);
                    }
                }
            }
        }
    }

    /// Removes each diagonal that leaves a convex face (Hertel and Mehlhorn). Those that are longest for the width of
    /// their two triangles go first, since they are the sides of slivers.
    pub fn merge_faces(&mut self) {
        let key = |index: u32| {
            let edge = self.edge(index);
            let twin = self.edge(edge.twin);
            let width_squared = self.edge(edge.previous).from.distance_squared(self.edge(twin.previous).from);
            let slenderness = edge.from.distance_squared(twin.from) / width_squared.max(f32::MIN_POSITIVE);
            // The bits of floats that are not negative sort as the floats do.
            u64::from(slenderness.to_bits()) << 32 | u64::from(index)
        };
        let mut diagonals = Vec::with_capacity(self.edges.len() / 2);
        diagonals.extend(self.diagonals().map(key));
        diagonals.sort_unstable();
        for index in diagonals.into_iter().rev().map(|key| key as u32) {
            let edge = self.edge(index);
            let twin = self.edge(edge.twin);
            let stays_convex = |edge: HalfEdge, twin: HalfEdge| {
                turn(self.edge(edge.previous).from, edge.from, self.edge(self.edge(twin.next).next).from) >= 0.0
            };
            if stays_convex(edge, twin) && stays_convex(twin, edge) {
                self.link(edge.previous, twin.next);
                self.link(twin.previous, edge.next);
                self.edges[index as usize].next = NONE;
                self.edges[edge.twin as usize].next = NONE;
            }
        }
    }

    /// Calls `visit` with the ring of each face, which it may change.
    pub fn for_each_face(mut self, mut visit: impl FnMut(&mut Vec<Vec2>)) {
        let mut face = Vec::with_capacity(16);
        for mut index in 0..self.edges.len() {
            face.clear();
            while self.edges[index].next != NONE {
                face.push(self.edges[index].from);
                index = std::mem::replace(&mut self.edges[index].next, NONE) as usize;
            }
            if !face.is_empty() {
                visit(&mut face);
            }
        }
    }
}

/// Whether the diagonal from `a` to `b` should give way to the one between the corners that face it: whether their
/// angles add up to more than half a turn.
fn should_flip(a: Vec2, b: Vec2, left: Vec2, right: Vec2) -> bool {
    /// Far above f64 rounding, so that four points on one circle do not flip for ever.
    const MARGIN: f64 = 1e-9;
    let cosine = |corner: Vec2| (a.as_dvec2() - corner.as_dvec2()).dot(b.as_dvec2() - corner.as_dvec2());
    let (first, second) = (turn(left, a, b) * cosine(right), turn(right, b, a) * cosine(left));
    first + second < -MARGIN * first.abs() && turn(left, a, right) > 0.0 && turn(right, b, left) > 0.0
}
