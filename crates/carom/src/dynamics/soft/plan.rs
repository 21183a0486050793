//! Divides a step's work into shares that can run side by side, and runs one.

use std::sync::Mutex;

use arrayvec::ArrayVec;

use super::hinge::HingeRow;
use super::link::LinkRow;
use super::{ContactRow, Context, Pass, Row};
use crate::base::growth::resize_gently;
use crate::base::simd::PREFETCH_DISTANCE;
use crate::base::simd::{BUNDLE, Lanes, Scalar, dispatch, prefetch};
use crate::base::threads::MAX_THREADS;
use crate::model::graph::{self, COLOURS, List};

/// A thread takes at least this many bundles at a time, which outweighs the cost of waiting for each other.
const MIN_SHARE: usize = 12;

/// Consecutive bundles of one colour.
pub(super) struct Batch<'a, R: Row> {
    items: &'a mut [[R::Item; BUNDLE]],
    pub rows: &'a mut [R],
    /// Constraints, of which the last bundle may have fewer than it has room for.
    len: usize,
    colour: usize,
}

/// What one thread takes of one stage.
pub(super) enum Share<'a> {
    Bodies(&'a [u32]),
    /// Each of the two kernels takes its own lanes of the same bundles.
    Joints(Batch<'a, HingeRow>, &'a mut [LinkRow]),
    Contacts(Batch<'a, ContactRow>),
}

/// All the work of a step, in groups whose shares can run side by side. The first group is the bodies.
#[derive(Default)]
pub(super) struct Plan<'a> {
    pub shares: ArrayVec<Mutex<Share<'a>>, { (2 * COLOURS + 1) * MAX_THREADS }>,
    pub groups: ArrayVec<std::ops::Range<usize>, { 2 * COLOURS + 1 }>,
}

pub(super) fn share_size(len: usize, threads: usize) -> usize {
    len.div_ceil((len / MIN_SHARE).clamp(1, threads)).max(1)
}

impl<'a> Plan<'a> {
    pub fn add_group(&mut self, shares: impl Iterator<Item = Share<'a>>) {
        let first = self.shares.len();
        self.shares.extend(shares.map(Mutex::new));
        self.groups.push(first..self.shares.len());
    }

    pub fn add_colours<R: Row>(
        &mut self,
        lists: &'a mut [List<R::Item>],
        rows: &'a mut Vec<R>,
        threads: usize,
        mut wrap: impl FnMut(Batch<'a, R>) -> Share<'a>,
    ) {
        let needed = lists.iter().map(|list| list.bundles.len()).sum::<usize>();
        resize_gently(rows, needed, R::zeroed());
        let mut rest = &mut rows[..];
        for (colour, list) in lists.iter_mut().enumerate().filter(|(_, list)| list.len() > 0) {
            let (len, rows) =
                (list.len(), rest.split_off_mut(..list.bundles.len()).expect("there is a row for each bundle"));
            let size = share_size(rows.len(), if graph::is_spill(colour) { 1 } else { threads });
            let chunks = list.bundles.chunks_mut(size).zip(rows.chunks_mut(size)).zip((0..).step_by(size * BUNDLE));
            self.add_group(chunks.map(|((items, rows), first)| wrap(Batch { items, rows, len: len - first, colour })));
        }
    }
}

impl Share<'_> {
    pub fn run(&mut self, pass: Pass, context: &Context) {
        match self {
            Self::Bodies(blocks) => dispatch!(context.cpu, _lanes => context.integrate(pass, blocks)),
            Self::Joints(batch, links) => {
                batch.run(pass, context);
                if !links.is_empty() {
                    Batch { items: batch.items, rows: links, len: batch.len, colour: batch.colour }.run(pass, context);
                }
            }
            Self::Contacts(batch) => batch.run(pass, context),
        }
    }
}

impl<R: Row> Batch<'_, R> {
    fn run(&mut self, pass: Pass, context: &Context) {
        /// Gives each pass a function of its own, in which `pass` is a constant.
        macro_rules! specialise {
            ($($pass:ident),*) => {
                match pass {
                    $(Pass::$pass if graph::is_spill(self.colour) => self.run_on(Scalar, Pass::$pass, context),
                      Pass::$pass => dispatch!(context.cpu, lanes => self.run_on(lanes, Pass::$pass, context)),)*
                    Pass::Start | Pass::Accelerate | Pass::Move => {}
                }
            };
        }
        specialise!(Prepare, Push, Relax, Bounce, Store);
    }

    #[inline(always)]
    fn run_on<L: Lanes>(&mut self, lanes: L, pass: Pass, context: &Context) {
        for index in 0..self.rows.len() {
            if context.is_large && index + PREFETCH_DISTANCE < self.rows.len() {
                prefetch(&self.rows[index + PREFETCH_DISTANCE]);
                if matches!(pass, Pass::Prepare | Pass::Store) {
                    prefetch(&self.items[index + PREFETCH_DISTANCE]);
                }
            }
            let (items, row) = (&mut self.items[index], &mut self.rows[index]);
            for window in lanes.windows(self.len - index * BUNDLE) {
                row.run(pass, window, items, self.colour, context);
            }
        }
    }
}
