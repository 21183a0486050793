//! A sparse Cholesky factorisation, A = L·Lᵀ, in 3 × 3 blocks: one on the diagonal for each body, and one below it for
//! each pair of bodies that a constraint ties or that elimination fills in.
//!
//! Bodies are eliminated in minimum-degree order (Tinney and Walker, 1967), so a chain or a tree gets no fill at all.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DMat3, DVec3};

/// The pattern of a matrix, and its numbers before or after they are factored.
#[derive(Clone, Default)]
pub(super) struct Cholesky {
    /// The bodies, in the order of elimination.
    order: Vec<u32>,
    /// Each body's place in that order.
    ranks: Vec<u32>,
    /// Where the column of each place starts in `below` and `blocks`.
    starts: Vec<usize>,
    /// The body of each block under the diagonal, by rank within a column.
    below: Vec<u32>,
    /// For each pair of blocks of each column, the block that their product is taken from.
    targets: Vec<u32>,
    /// By body. Once factored, the inverse of L's block.
    diagonal: Vec<DMat3>,
    blocks: Vec<DMat3>,
    /// The elimination graph.
    neighbours: Vec<Vec<u32>>,
    queue: BinaryHeap<Reverse<(u32, u32)>>,
}

/// Where a constraint adds to the matrix.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    block: u32,
    /// Whether its second body is eliminated before its first.
    is_flipped: bool,
}

impl Cholesky {
    /// Orders `count` bodies, given the pairs that are tied. Body number `count` is the ground, which takes no part.
    /// Gives up, and returns false, if one factorisation would take more than `most` block products.
    pub fn analyse(&mut self, count: usize, pairs: impl Iterator<Item = [u32; 2]>, most: u64) -> bool {
        self.neighbours.resize_with(self.neighbours.len().max(count), Vec::new);
        self.neighbours[..count].iter_mut().for_each(Vec::clear);
        for [a, b] in pairs.filter(|pair| !pair.contains(&(count as u32))) {
            if !self.neighbours[a as usize].contains(&b) {
                self.neighbours[a as usize].push(b);
                self.neighbours[b as usize].push(a);
            }
        }
        if !self.eliminate(count, most) {
            return false;
        }
        for column in self.starts.windows(2) {
            self.below[column[0]..column[1]].sort_unstable_by_key(|&body| self.ranks[body as usize]);
        }
        let mut targets = std::mem::take(&mut self.targets);
        targets.clear();
        for column in self.starts.windows(2).map(|column| &self.below[column[0]..column[1]]) {
            for (index, &first) in column.iter().enumerate() {
                targets.extend(column[index + 1..].iter().map(|&second| self.entry([first, second]).block));
            }
        }
        self.targets = targets;
        true
    }

    fn eliminate(&mut self, count: usize, most: u64) -> bool {
        let Self { order, ranks, starts, below, neighbours, queue, .. } = self;
        [&mut *order, ranks, below].into_iter().for_each(Vec::clear);
        ranks.resize(count + 1, u32::MAX);
        starts.clear();
        starts.push(0);
        queue.clear();
        queue.extend((0..count).map(|body| Reverse((neighbours[body].len() as u32, body as u32))));
        let mut products = 0;
        while let Some(Reverse((degree, body))) = queue.pop().filter(|_| products <= most) {
            if ranks[body as usize] != u32::MAX || neighbours[body as usize].len() != degree as usize {
                continue;
            }
            ranks[body as usize] = order.len() as u32;
            order.push(body);
            below.extend_from_slice(&neighbours[body as usize]);
            starts.push(below.len());
            products += u64::from(degree * (degree + 3) / 2);
            // Its neighbours become each other's.
            let clique = &below[below.len() - degree as usize..];
            for &other in clique {
                let list = &mut neighbours[other as usize];
                let before = list.len();
                list.retain(|&known| known != body && !clique.contains(&known));
                list.extend(clique.iter().filter(|&&new| new != other));
                queue.extend((list.len() != before).then_some(Reverse((list.len() as u32, other))));
            }
        }
        order.len() == count
    }

    /// Where a constraint between two bodies adds. One with the ground has a block that nothing reads.
    pub fn entry(&self, [a, b]: [u32; 2]) -> Entry {
        let is_flipped = self.ranks[b as usize] < self.ranks[a as usize];
        let (rank, later) = if is_flipped { (self.ranks[b as usize], a) } else { (self.ranks[a as usize], b) };
        let mut column = self.starts[rank as usize]..self.starts[rank as usize + 1];
        let block = column.find(|&block| self.below[block] == later).unwrap_or(self.below.len());
        Entry { block: block as u32, is_flipped }
    }

    /// Block products in one factorisation.
    pub fn factor_cost(&self) -> u64 {
        (self.targets.len() + 2 * self.below.len() + 2 * self.order.len()) as u64
    }

    /// The same measure of one solve.
    pub fn solve_cost(&self) -> u64 {
        (self.below.len() + self.order.len()) as u64 / 2
    }

    /// Starts a matrix from its diagonal.
    pub fn start(&mut self, masses: &[DVec3]) {
        self.diagonal.clear();
        self.diagonal.extend(masses.iter().map(|&mass| DMat3::from_diagonal(mass)));
        self.blocks.clear();
        self.blocks.resize(self.below.len() + 1, DMat3::ZERO);
    }

    /// Adds weight·JᵀJ.
    #[inline]
    pub fn add(&mut self, bodies: [u32; 2], entry: Entry, [a, b]: [DVec3; 2], weight: f64) {
        self.diagonal[bodies[0] as usize] += outer(a * weight, a);
        self.diagonal[bodies[1] as usize] += outer(b * weight, b);
        self.blocks[entry.block as usize] += if entry.is_flipped { outer(a * weight, b) } else { outer(b * weight, a) };
    }

    /// Factors the matrix. No pivot is let fall below its body's mass, which only rounding could make it do.
    pub fn factor(&mut self, masses: &[DVec3]) {
        let mut targets = self.targets.iter();
        for (&body, column) in self.order.iter().zip(self.starts.windows(2)) {
            let inverse = inverse_factor(self.diagonal[body as usize], masses[body as usize]);
            self.diagonal[body as usize] = inverse;
            self.blocks[column[0]..column[1]].iter_mut().for_each(|block| *block *= inverse.transpose());
            for first in column[0]..column[1] {
                let across = self.blocks[first].transpose();
                self.diagonal[self.below[first] as usize] -= self.blocks[first] * across;
                for (second, &target) in (first + 1..column[1]).zip(&mut targets) {
                    let product = self.blocks[second] * across;
                    self.blocks[target as usize] -= product;
                }
            }
        }
    }

    /// Replaces b with the x for which A·x = b.
    pub fn solve(&self, values: &mut [DVec3]) {
        let columns = self.order.iter().zip(self.starts.windows(2));
        for (&body, column) in columns.clone() {
            let value = self.diagonal[body as usize] * values[body as usize];
            values[body as usize] = value;
            (column[0]..column[1]).for_each(|block| values[self.below[block] as usize] -= self.blocks[block] * value);
        }
        for (&body, column) in columns.rev() {
            let later =
                (column[0]..column[1]).map(|block| self.blocks[block].transpose() * values[self.below[block] as usize]);
            let value = later.fold(values[body as usize], |value, term| value - term);
            values[body as usize] = self.diagonal[body as usize].transpose() * value;
        }
    }
}

/// a·bᵀ.
#[inline(always)]
fn outer(a: DVec3, b: DVec3) -> DMat3 {
    DMat3::from_cols(a * b.x, a * b.y, a * b.z)
}

/// The inverse of the lower Cholesky factor of a block.
#[inline]
fn inverse_factor(DMat3 { x_axis, y_axis, z_axis }: DMat3, floor: DVec3) -> DMat3 {
    let xx = x_axis.x.max(floor.x).sqrt().recip();
    let (yx, zx) = (x_axis.y * xx, x_axis.z * xx);
    let yy = (y_axis.y - yx * yx).max(floor.y).sqrt().recip();
    let zy = (y_axis.z - zx * yx) * yy;
    let zz = (z_axis.z - zx * zx - zy * zy).max(floor.z).sqrt().recip();
    let under = -yx * xx * yy;
    DMat3::from_cols(
        DVec3::new(xx, under, -(zx * xx + zy * under) * zz),
        DVec3::new(0.0, yy, -zy * yy * zz),
        DVec3::Z * zz,
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Random;

    #[test]
    fn it_solves_a_system_with_loops() {
        const COUNT: u32 = 30;
        let mut random = Random::new(1);
        let mut draw = || DVec3::from_array([(); 3].map(|()| random.between(-1.0, 1.0).into()));
        let pairs = (0..COUNT).flat_map(|a| [[a, a + 1], [(7 * a + 3) % COUNT, a]]).filter(|[a, b]| a != b);
        let rows: Vec<_> =
            pairs.map(|pair| (pair, [draw(), if pair[1] == COUNT { DVec3::ZERO } else { draw() }])).collect();
        let (masses, wanted) = (vec![DVec3::ONE; COUNT as usize + 1], (0..=COUNT).map(|_| draw()).collect::<Vec<_>>());
        let (mut matrix, mut values) = (Cholesky::default(), wanted.clone());
        assert!(!matrix.analyse(COUNT as usize, rows.iter().map(|row| row.0), 20));
        assert!(matrix.analyse(COUNT as usize, rows.iter().map(|row| row.0), u64::MAX));
        matrix.start(&masses);
        for &(pair @ [a, b], jacobian) in &rows {
            matrix.add(pair, matrix.entry(pair), jacobian, 1e4);
            let impulse = 1e4 * (jacobian[0].dot(wanted[a as usize]) + jacobian[1].dot(wanted[b as usize]));
            values[a as usize] += jacobian[0] * impulse;
            values[b as usize] += jacobian[1] * impulse;
        }
        matrix.factor(&masses);
        matrix.solve(&mut values);
        assert!((0..COUNT as usize).all(|body| values[body].abs_diff_eq(wanted[body], 1e-9)));
    }
}
