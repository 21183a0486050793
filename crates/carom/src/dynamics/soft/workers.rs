//! Runs a plan on one thread or several.
//!
//! Every thread walks the same list of stages, and claims shares of each: its own first, so that the same bodies stay
//! in its cache, and then any that nobody has started. No thread waits for work that is not under way, so a helper
//! that starts late or never costs nothing.
#![allow(unsafe_code)]

use std::sync::PoisonError;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::{Context, Plan, each_pass};
use crate::base::executor::{MAX_THREADS, Workers};

/// A stage takes microseconds. A thread that has spun this often is waiting for one that lost its core.
const SPINS_BEFORE_YIELDING: u32 = 2000;

/// A counter with a cache line to itself.
#[derive(Default)]
#[repr(align(128))]
struct Counter(AtomicUsize);

#[derive(Default)]
struct Progress {
    /// For each position within a group, the last stage in which that share was claimed.
    claimed: [Counter; MAX_THREADS],
    /// How many shares have been run, over all stages.
    finished: Counter,
}

/// Counts a share as finished even if it panics, so that the other threads do not wait for ever.
struct Finish<'a>(&'a Counter);

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.0.0.fetch_add(1, Release);
    }
}

pub(super) fn run(plan: &mut Plan, context: &Context, workers: Workers) {
    if workers.count() > 1 {
        let progress = Progress::default();
        return workers.run(&|thread| work(thread, plan, context, &progress));
    }
    each_pass(context, |pass, elapsed| {
        for group in plan.order.groups(pass) {
            for share in &mut plan.shares[group] {
                // SAFETY: no other thread has the plan.
                unsafe { share.get_mut().unwrap_or_else(PoisonError::into_inner).run(pass, elapsed, context) };
            }
        }
    });
}

fn work(thread: usize, plan: &Plan, context: &Context, progress: &Progress) {
    let (mut stage, mut earlier) = (0, 0);
    each_pass(context, |pass, elapsed| {
        for shares in plan.order.groups(pass).map(|group| &plan.shares[group]) {
            stage += 1;
            if thread < shares.len() {
                wait_until(&progress.finished, earlier);
                for position in (thread..shares.len()).chain(0..thread) {
                    let claim = &progress.claimed[position].0;
                    if claim.load(Relaxed) < stage && claim.fetch_max(stage, Relaxed) < stage {
                        let _finish = Finish(&progress.finished);
                        let mut share = shares[position].lock().unwrap_or_else(PoisonError::into_inner);
                        // SAFETY: every share of the earlier stages has finished, with a release that the wait acquired,
                        // and no later stage starts until this share has.
                        unsafe { share.run(pass, elapsed, context) };
                    }
                }
            }
            earlier += shares.len();
        }
    });
}

fn wait_until(counter: &Counter, count: usize) {
    let mut spins = 0;
    while counter.0.load(Acquire) < count {
        spins += 1;
        if spins < SPINS_BEFORE_YIELDING { std::hint::spin_loop() } else { std::thread::yield_now() }
    }
}
