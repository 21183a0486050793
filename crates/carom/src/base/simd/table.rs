//! Tables with a quad for each body.
#![allow(unsafe_code)]

use std::hint::select_unpredictable;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};
use std::ptr::NonNull;

use bytemuck::{Pod, Zeroable, cast, cast_mut, cast_ref};

use super::{BUNDLE, Fields, Lanes, Quad, Window};
use crate::base::growth::push_gently;
use crate::base::ledger::clone_in_place;

/// Bytes in a line of the cache.
const LINE: usize = 64;

/// Starts to bring something into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    for offset in (0..size_of::<T>()).step_by(LINE) {
        let _address = std::ptr::from_ref(item).cast::<i8>().wrapping_add(offset);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has SSE.
        unsafe {
            std::arch::x86_64::_mm_prefetch(_address, std::arch::x86_64::_MM_HINT_T0);
        }
    }
}

/// The quads of a bundle's worth of consecutive slots.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Block(pub [Quad; BUNDLE]);

impl Block {
    /// Combines two blocks number by number, in a loop that the compiler vectorises.
    #[inline(always)]
    pub fn zip(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for (ours, &theirs) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *ours = combine(*ours, theirs);
        }
        self
    }

    /// A window as four registers. The lanes are in the order of [`Window::slot`].
    #[inline(always)]
    pub fn load<L: Lanes>(&self, window: Window<L>) -> [L::F; 4] {
        window.gather(|item| self.0[window.slot(item)])
    }
}

/// A quad for each slot, in whole blocks.
#[derive(Debug, Default)]
pub(crate) struct Quads<T> {
    pub blocks: Vec<Block>,
    fields: PhantomData<T>,
}

clone_in_place!(Quads<T> { blocks, fields });

impl<T: Fields> Quads<T> {
    pub fn add_block(&mut self, fill: T) {
        push_gently(&mut self.blocks, Block([cast(fill); BUNDLE]));
    }

    /// A window of a block, as four registers.
    #[inline(always)]
    pub fn load<L: Lanes>(&self, window: Window<L>, block: usize) -> T::Wide<L::F> {
        self.blocks[block].load(window).into()
    }

    /// The same, with each body in the lane of its own number.
    #[inline(always)]
    pub fn load_in_order<L: Lanes>(&self, window: Window<L>, block: usize) -> T::Wide<L::F> {
        window.gather_from(&self.blocks[block].0, |&quad| quad).into()
    }

    #[inline(always)]
    pub fn store<L: Lanes>(&mut self, window: Window<L>, block: usize, values: T::Wide<L::F>) {
        let block = &mut self.blocks[block];
        window.scatter(values.into(), |item, quad| block.0[window.slot(item)] = quad);
    }

    /// The quads of a window's bodies, as four registers.
    #[inline(always)]
    pub fn gather<L: Lanes>(&self, window: Window<L>, places: &Places) -> T::Wide<L::F> {
        let start = places.within(NonNull::from(&self.blocks[..]));
        // SAFETY: every offset is that of a quad, and none is past `last`, which is in bounds.
        window
            .gather_from(&places.offsets, |&offset| unsafe { start.add(offset as usize).cast::<Quad>().read() })
            .into()
    }

    pub fn table(&mut self) -> Table<'_> {
        Table { blocks: NonNull::from(&mut self.blocks[..]), borrow: PhantomData }
    }
}

impl<T: Fields> Index<u32> for Quads<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, slot: u32) -> &T {
        cast_ref(&self.blocks[slot as usize / BUNDLE].0[slot as usize % BUNDLE])
    }
}

impl<T: Fields> IndexMut<u32> for Quads<T> {
    #[inline(always)]
    fn index_mut(&mut self, slot: u32) -> &mut T {
        cast_mut(&mut self.blocks[slot as usize / BUNDLE].0[slot as usize % BUNDLE])
    }
}

/// Where a bundle's bodies are in any [`Table`].
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub(crate) struct Places {
    /// In bytes.
    offsets: [u32; BUNDLE],
    /// None of them is greater.
    last: u32,
}

impl Places {
    #[inline(always)]
    pub fn new(slot: impl Fn(usize) -> u32) -> Self {
        let offsets: [u32; BUNDLE] = std::array::from_fn(|item| slot(item).wrapping_mul(size_of::<Quad>() as u32));
        Self { offsets, last: offsets.into_iter().fold(0, u32::max) }
    }

    /// Changes the body of one item.
    #[inline]
    pub fn set(&mut self, item: usize, slot: u32) {
        self.offsets[item] = slot.wrapping_mul(size_of::<Quad>() as u32);
        self.last = self.last.max(self.offsets[item]);
    }

    /// The start of a table, once it is known that all these places are in it.
    #[inline(always)]
    fn within(&self, table: NonNull<[Block]>) -> *mut u8 {
        assert!((self.last as usize) < table.len() * size_of::<Block>());
        table.as_ptr().cast()
    }
}

/// [`Quads`] that threads read and write side by side, with one bounds check for a whole bundle.
///
/// Every access is `unsafe`: its caller must know that no other thread writes the same quads meanwhile, nor reads
/// those that it writes.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    blocks: NonNull<[Block]>,
    borrow: PhantomData<&'a mut [Block]>,
}

// SAFETY: sharing one gives no access but through its `unsafe` methods.
unsafe impl Sync for Table<'_> {}

impl<'a> Table<'a> {
    /// # Safety
    /// Nothing else uses the block while the result lives.
    #[inline(always)]
    pub unsafe fn block(self, index: u32) -> &'a mut Block {
        assert!((index as usize) < self.blocks.len());
        // SAFETY: it is in bounds, and the caller has it to itself.
        unsafe { self.blocks.cast::<Block>().add(index as usize).as_mut() }
    }

    /// # Safety
    /// No other thread writes these quads.
    #[inline(always)]
    pub unsafe fn gather<L: Lanes>(self, window: Window<L>, places: &Places) -> [L::F; 4] {
        let start = places.within(self.blocks);
        // SAFETY: as in `Quads::gather`.
        window.gather_from(&places.offsets, |&offset| unsafe { start.add(offset as usize).cast::<Quad>().read() })
    }

    /// Writes the items whose bit is set in `which`.
    ///
    /// # Safety
    /// No other thread reads or writes the quads of those items.
    #[inline(always)]
    pub unsafe fn scatter<L: Lanes>(self, window: Window<L>, places: &Places, values: [L::F; 4], which: u32) {
        let start = places.within(self.blocks);
        let (offsets, mut nowhere) = (window.of(&places.offsets), [0.0; 4]);
        let place = |lane: usize| start.wrapping_add(offsets[lane] as usize).cast::<Quad>();
        // SAFETY: as in `gather`, and the caller has the quads to itself.
        let write = |place: *mut Quad, quad| unsafe { place.write(quad) };
        if which & window.all() == window.all() {
            L::scatter(values, |lane, quad| write(place(lane), quad));
        } else if which & window.all() != 0 {
            let is_wanted = |lane: usize| which >> window.first() >> lane & 1 == 1;
            L::scatter(values, |lane, quad| {
                write(select_unpredictable(is_wanted(lane), place(lane), &raw mut nowhere), quad)
            });
        }
    }
}
