//! Counts the bytes on the heap of any program that links this crate.

#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

static IS_COUNTING: AtomicBool = AtomicBool::new(true);
static LIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Counting;

fn grow(bytes: usize) {
    if IS_COUNTING.load(Relaxed) {
        PEAK.fetch_max(LIVE.fetch_add(bytes, Relaxed) + bytes, Relaxed);
    }
}

fn shrink(bytes: usize) {
    if IS_COUNTING.load(Relaxed) {
        LIVE.fetch_sub(bytes, Relaxed);
    }
}

/// Ends the counting for good. It costs as much as allocating does, which would show in the time of a single call.
pub(crate) fn stop_counting() {
    IS_COUNTING.store(false, Relaxed);
}

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        grow(layout.size());
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        grow(layout.size());
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        shrink(layout.size());
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        shrink(layout.size());
        grow(size);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.realloc(block, layout, size) }
    }
}

/// Measures how far the heap rises above what the runner itself holds.
pub(crate) struct Gauge {
    floor: usize,
}

impl Gauge {
    pub(crate) fn start() -> Self {
        let floor = LIVE.load(Relaxed);
        PEAK.store(floor, Relaxed);
        Self { floor }
    }

    /// Leaves out of the count whatever `work` allocates. It must free nothing older than itself for good.
    pub(crate) fn overlook(&mut self, work: impl FnOnce()) {
        let (peak, before) = (self.peak(), LIVE.load(Relaxed));
        work();
        self.floor += LIVE.load(Relaxed) - before;
        PEAK.store(self.floor + peak, Relaxed);
    }

    pub(crate) fn peak(&self) -> usize {
        PEAK.load(Relaxed) - self.floor
    }
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    use super::*;

    #[test]
    fn the_peak_leaves_out_what_is_overlooked() {
        const MB: usize = 1 << 20;
        let block = |megabytes: usize| black_box(vec![0u8; megabytes * MB]);
        let mut kept = vec![block(16)];
        let mut gauge = Gauge::start();
        drop(block(4));
        gauge.overlook(|| kept.push(block(8)));
        kept.push(block(2));
        assert_eq!((gauge.peak() + MB / 2) / MB, 4);
    }
}
