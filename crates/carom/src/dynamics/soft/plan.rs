//! Divides a step's work into shares that can run side by side, and runs one.
#![allow(unsafe_code)]

use std::ops::Range;
use std::sync::Mutex;

use arrayvec::ArrayVec;

use super::link::LinkRow;
use super::pin::PinRow;
use super::{ContactRow, Context, Kernel, Pass, Stage, integrate};
use crate::base::executor::MAX_THREADS;
use crate::base::growth::resize_gently;
use crate::base::simd::{BUNDLE, Lanes, PREFETCH_DISTANCE, Scalar, dispatch, prefetch};
use crate::dynamics::integrate::speed_limits;
use crate::model::graph::{self, COLOURS, Claim, List};

/// A thread takes at least this many bundles at a time, which outweighs the cost of waiting for each other.
const MIN_SHARE: usize = 12;

/// Consecutive bundles of one colour.
pub(super) struct Batch<'a, K: Kernel> {
    items: &'a mut [[K::Item; BUNDLE]],
    claims: &'a [Claim],
    rows: &'a mut [K],
    /// Constraints, of which the last bundle may have fewer than it has room for.
    count: usize,
    colour: usize,
}

/// What one thread takes of one stage.
pub(super) enum Share<'a> {
    Bodies(&'a [u32]),
    /// Each of the two kernels takes its own lanes of the same bundles.
    Joints(Batch<'a, PinRow>, &'a mut [LinkRow]),
    Contacts(Batch<'a, ContactRow>),
}

/// All the work of a step, in groups whose shares can run side by side: the bodies, and then each colour.
///
/// It is large, and is filled in place: moving it would take a tiny world a fifth of its step.
#[derive(Default)]
pub(super) struct Plan<'a> {
    pub shares: ArrayVec<Mutex<Share<'a>>, { (2 * COLOURS + 1) * MAX_THREADS }>,
    pub order: Order,
}

/// Which shares make each group.
#[derive(Default)]
pub(super) struct Order {
    groups: ArrayVec<Range<usize>, { 2 * COLOURS + 1 }>,
}

impl Order {
    /// The shares of each group that a pass takes, in order.
    pub fn groups(&self, pass: Pass) -> impl Iterator<Item = Range<usize>> {
        let (bodies, colours) = self.groups.split_at(1);
        if matches!(pass, Pass::Start | Pass::Accelerate | Pass::Move) { bodies } else { colours }.iter().cloned()
    }
}

fn share_size(len: usize, threads: usize) -> usize {
    len.div_ceil((len / MIN_SHARE).clamp(1, threads)).max(1)
}

impl<'a> Plan<'a> {
    pub fn add_bodies(&mut self, blocks: &'a [u32], threads: usize) {
        assert!(self.shares.is_empty(), "the bodies are the first group");
        assert!(threads == 1 || blocks.is_sorted_by(|a, b| a < b), "two threads would share a block");
        self.add_group(blocks.chunks(share_size(blocks.len(), threads)).map(Share::Bodies));
    }

    fn add_group(&mut self, shares: impl Iterator<Item = Share<'a>>) {
        let first = self.shares.len();
        self.shares.extend(shares.map(Mutex::new));
        self.order.groups.push(first..self.shares.len());
    }

    pub fn add_colours<K: Kernel>(
        &mut self,
        lists: &'a mut [List<K::Item>],
        rows: &'a mut Vec<K>,
        threads: usize,
        mut wrap: impl FnMut(Batch<'a, K>) -> Share<'a>,
    ) {
        resize_gently(rows, lists.iter().map(|list| list.bundles.len()).sum(), K::zeroed());
        let mut rest = &mut rows[..];
        for (colour, list) in lists.iter_mut().enumerate().filter(|(_, list)| list.len() > 0) {
            let (count, (items, claims)) = (list.len(), list.split());
            let rows = rest.split_off_mut(..items.len()).expect("there is a row for each bundle");
            let size = share_size(rows.len(), if graph::is_spill(colour) { 1 } else { threads });
            let chunks = items.chunks_mut(size).zip(claims.chunks(size)).zip(rows.chunks_mut(size));
            self.add_group(chunks.zip((0..).step_by(size * BUNDLE)).map(|(((items, claims), rows), first)| {
                wrap(Batch { items, claims, rows, count: count - first, colour })
            }));
        }
    }
}

/// Runs whichever of the listed passes is asked for. Each gets a function of its own, in which it is a constant.
macro_rules! run {
    ($batch:expr, $pass:expr, $elapsed:expr, $context:expr; $($known:ident),*) => {
        match $pass {
            // SAFETY: that of `Share::run`.
            $(Pass::$known if graph::is_spill($batch.colour) => unsafe { $batch.run(Scalar, Pass::$known, $elapsed, $context) },
              // SAFETY: likewise.
              Pass::$known => dispatch!($context.cpu, lanes => unsafe { $batch.run(lanes, Pass::$known, $elapsed, $context) }),)*
            _ => {}
        }
    };
}

impl Share<'_> {
    /// # Safety
    /// Meanwhile, other threads run only other shares of the same group of the same plan.
    pub unsafe fn run(&mut self, pass: Pass, elapsed: f32, context: &Context) {
        match self {
            Self::Bodies(blocks) => dispatch!(context.cpu, _lanes => {
                let limits = speed_limits(context.tuning);
                // SAFETY: the other shares of this group have other blocks.
                blocks.iter().for_each(#[inline(always)] |&block| integrate(pass, unsafe { context.tables.blocks(block) }, limits, context));
            }),
            Self::Contacts(batch) => run!(batch, pass, elapsed, context; Prepare, Push, Relax, Bounce, Store),
            Self::Joints(pins, rows) => {
                run!(pins, pass, elapsed, context; Prepare, Push, Relax, Store);
                let mut links =
                    Batch { items: pins.items, claims: pins.claims, rows, count: pins.count, colour: pins.colour };
                let passes: &[Pass] = match pass {
                    _ if links.rows.is_empty() => &[],
                    Pass::Prepare => &[Pass::Prepare, Pass::Follow, Pass::WarmStart],
                    Pass::Relax => &[Pass::Follow, Pass::Relax],
                    _ => &[pass],
                };
                for pass in passes {
                    run!(links, pass, elapsed, context; Prepare, Follow, WarmStart, Push, Relax, Store);
                }
            }
        }
    }
}

impl<K: Kernel> Batch<'_, K> {
    /// In bundles.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// # Safety
    /// As for [`Share::run`].
    #[inline(always)]
    unsafe fn run<L: Lanes>(&mut self, lanes: L, pass: Pass, elapsed: f32, context: &Context) {
        for index in 0..self.rows.len() {
            if context.is_large && index + PREFETCH_DISTANCE < self.rows.len() {
                prefetch(&self.rows[index + PREFETCH_DISTANCE]);
                prefetch(&self.claims[index + PREFETCH_DISTANCE]);
                if matches!(pass, Pass::Prepare | Pass::Store) {
                    prefetch(&self.items[index + PREFETCH_DISTANCE]);
                }
            }
            // SAFETY: the other shares of this group have other claims of this colour, and one that spills has no other.
            let bodies = unsafe { context.tables.access(&self.claims[index]) };
            let (items, row) = (&mut self.items[index], &mut self.rows[index]);
            for window in lanes.windows(self.count - index * BUNDLE) {
                row.run(Stage { pass, colour: self.colour, elapsed }, window, items, bodies, context);
            }
        }
    }
}
