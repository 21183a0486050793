//! The part of a bundle that one register covers.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable, cast};
use carom_geometry::real::{Real, Vector, vector};

use super::{BUNDLE, Fields, Lanes, Quad};

/// One value for each item of a bundle, filling a cache line.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Column(pub [f32; BUNDLE]);

impl Deref for Column {
    type Target = [f32; BUNDLE];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Column {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// One index for each item of a bundle.
pub(crate) type Slots = [u32; BUNDLE];

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// A quad as two vectors.
#[inline(always)]
pub(crate) fn vectors<R>([x, y, z, w]: [R; 4]) -> [Vector<R>; 2] {
    [vector(x, y), vector(z, w)]
}

/// As many consecutive items of a bundle as a register has lanes. Items are always numbered within the bundle.
#[derive(Clone, Copy)]
pub(crate) struct Window<L> {
    lanes: L,
    index: usize,
}

impl<L: Lanes> Window<L> {
    #[inline(always)]
    pub fn new(lanes: L, index: usize) -> Self {
        Self { lanes, index }
    }

    /// The first item. The remainder lets the compiler drop bounds checks.
    #[inline(always)]
    pub fn first(self) -> usize {
        self.index % (BUNDLE / L::WIDTH) * L::WIDTH
    }

    #[inline(always)]
    pub fn splat(self, value: f32) -> L::F {
        self.lanes.splat(value)
    }

    #[inline(always)]
    pub fn load(self, column: &Column) -> L::F {
        self.lanes.load(&column[self.first()..])
    }

    #[inline(always)]
    pub fn store(self, column: &mut Column, value: L::F) {
        L::store(value, &mut column[self.first()..]);
    }

    #[inline(always)]
    pub fn load_vector(self, [x, y]: &[Column; 2]) -> Vector<L::F> {
        vector(self.load(x), self.load(y))
    }

    #[inline(always)]
    pub fn store_vector(self, [x, y]: &mut [Column; 2], value: Vector<L::F>) {
        self.store(x, value.x);
        self.store(y, value.y);
    }

    #[inline(always)]
    pub fn add(self, column: &mut Column, value: L::F) {
        self.store(column, self.load(column) + value);
    }

    #[inline(always)]
    pub fn load_all<const N: usize>(self, columns: &[Column; N]) -> [L::F; N] {
        let mut values = [self.splat(0.0); N];
        for (value, column) in values.iter_mut().zip(columns) {
            *value = self.load(column);
        }
        values
    }

    /// Fills the columns from the first of `values`.
    #[inline(always)]
    pub fn store_all(self, columns: &mut [Column], values: &[L::F]) {
        for (column, &value) in columns.iter_mut().zip(values) {
            self.store(column, value);
        }
    }

    /// Loads a quad for each item, as four registers.
    #[inline(always)]
    pub fn gather(self, quad: impl Fn(usize) -> Quad) -> [L::F; 4] {
        self.lanes.gather(
            #[inline(always)]
            |lane| quad(self.first() + lane),
        )
    }

    /// Which slot of a block an item stands for. In this order, whole registers are loaded and then transposed.
    #[inline(always)]
    pub fn slot(self, item: usize) -> usize {
        let lane = item - self.first();
        self.first() + lane % 4 * (L::WIDTH / 4) + lane / 4
    }

    /// The window's items of a bundle. Indexing those by lane gives constant offsets.
    #[inline(always)]
    pub fn of<T>(self, bundle: &[T; BUNDLE]) -> &[T] {
        &bundle[self.first()..][..L::WIDTH]
    }

    /// Loads a quad from each item of a bundle, as four registers.
    #[inline(always)]
    pub fn gather_from<T>(self, bundle: &[T; BUNDLE], quad: impl Fn(&T) -> Quad) -> [L::F; 4] {
        let items = self.of(bundle);
        self.lanes.gather(
            #[inline(always)]
            |lane| quad(&items[lane]),
        )
    }

    /// Loads a named quad from each item of a bundle.
    #[inline(always)]
    pub fn fields<T, Q: Fields>(self, bundle: &[T; BUNDLE], quad: impl Fn(&T) -> Q) -> Q::Wide<L::F> {
        self.gather_from(
            bundle,
            #[inline(always)]
            |item| cast(quad(item)),
        )
        .into()
    }

    /// Loads a number for each item.
    #[inline(always)]
    pub fn each(self, value: impl Fn(usize) -> f32) -> L::F {
        let mut column = Column::zeroed();
        (self.first()..self.first() + L::WIDTH).for_each(|item| column[item] = value(item));
        self.load(&column)
    }

    /// Loads a quad for each item, as two vectors.
    #[inline(always)]
    pub fn gather_vectors(self, quad: impl Fn(usize) -> Quad) -> [Vector<L::F>; 2] {
        vectors(self.gather(quad))
    }

    /// Hands each item its quad.
    #[inline(always)]
    pub fn scatter(self, values: [L::F; 4], mut quad: impl FnMut(usize, Quad)) {
        L::scatter(
            values,
            #[inline(always)]
            |lane, values| quad(self.first() + lane, values),
        );
    }

    /// A bit for each item in `mask`.
    #[inline(always)]
    pub fn bits(self, mask: <L::F as Real>::Mask) -> u32 {
        L::bits(mask) << self.first()
    }

    /// A bit for each item of the window.
    #[inline(always)]
    pub fn all(self) -> u32 {
        ((1 << L::WIDTH) - 1) << self.first()
    }
}
