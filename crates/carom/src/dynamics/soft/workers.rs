//! Runs a plan on one thread or several.
//!
//! Every thread walks the same list of stages, and claims shares of each: its own first, so that the same bodies stay
//! in its cache, and then any that nobody has started. No thread waits for work that is not under way, so a helper
//! that starts late or never costs nothing.

use std::sync::PoisonError;

use super::{Context, Plan, each_stage};

pub(super) fn run(plan: &mut Plan, context: &Context, threads: usize) {
    #[cfg(feature = "threads")]
    if threads > 1 {
        return together::run(plan, context, threads);
    }
    debug_assert_eq!(threads, 1);
    each_stage(plan.groups.len(), context, |group, pass| {
        for share in &mut plan.shares[plan.groups[group].clone()] {
            share.get_mut().unwrap_or_else(PoisonError::into_inner).run(pass, context);
        }
    });
}

#[cfg(feature = "threads")]
mod together {
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

    use super::*;
    use crate::base::threads::{self, MAX_THREADS};

    /// A stage takes microseconds. A thread that has spun this often is waiting for one that lost its core.
    const SPINS_BEFORE_YIELDING: u32 = 2000;

    /// The solver's tables, shared between its threads.
    struct Coloured<'a>(&'a Context<'a>);

    // SAFETY: only the `Table`s of a context are not `Sync`. The workers run one stage at a time, with a release and an
    // acquire between stages. Within a stage, threads take different blocks of bodies, or different constraints of one
    // colour. Those share no dynamic body, and constraints write to dynamic bodies alone.
    #[allow(unsafe_code)]
    unsafe impl Sync for Coloured<'_> {}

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

    pub fn run(plan: &Plan, context: &Context, threads: usize) {
        let (progress, context) = (&Progress::default(), &Coloured(context));
        let mut numbers: [usize; MAX_THREADS] = std::array::from_fn(|thread| thread);
        threads::each(&mut numbers[..threads], |&mut thread| work(thread, plan, context, progress));
    }

    fn work(thread: usize, plan: &Plan, context: &Coloured, progress: &Progress) {
        let (mut stage, mut earlier) = (0, 0);
        each_stage(plan.groups.len(), context.0, |group, pass| {
            let shares = &plan.shares[plan.groups[group].clone()];
            stage += 1;
            if thread < shares.len() {
                wait_until(&progress.finished, earlier);
                for position in (thread..shares.len()).chain(0..thread) {
                    let claim = &progress.claimed[position].0;
                    if claim.load(Relaxed) < stage && claim.fetch_max(stage, Relaxed) < stage {
                        let _finish = Finish(&progress.finished);
                        shares[position].lock().unwrap_or_else(PoisonError::into_inner).run(pass, context.0);
                    }
                }
            }
            earlier += shares.len();
        });
    }

    fn wait_until(counter: &Counter, count: usize) {
        let mut spins = 0;
        while counter.0.load(Acquire) < count {
            spins += 1;
            if spins < SPINS_BEFORE_YIELDING { std::hint::spin_loop() } else { std::thread::yield_now() }
        }
    }
}
