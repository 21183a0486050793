//! Shares a phase between threads, and never waits for one that has not started.
//!
//! The stepping thread offers a [`Job`] to an [`Executor`] for each helper that it could use, and starts on the work
//! itself. All take pieces of it until none is left. It then closes a gate, which waits only for the helpers that are
//! inside: a job that starts later finds the gate shut, and returns at once.
#![allow(unsafe_code)]

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, PoisonError, RwLock, TryLockError};
use std::thread::{self, ThreadId};

use arrayvec::ArrayVec;

use super::float_mode;

/// The most threads that a step uses. Beyond this, waiting for each other costs more than it saves.
pub(crate) const MAX_THREADS: usize = 8;

/// Lends a world the threads of a host's own pool: see [`World::set_executor`](crate::World::set_executor).
///
/// A closure that takes a [`Job`] is one.
pub trait Executor: Send + Sync {
    /// Has another thread [run](Job::run) the job soon. A step is right, only slower, if it is run late or never.
    fn spawn(&self, job: Job);
}

impl<F: Fn(Job) + Send + Sync> Executor for F {
    fn spawn(&self, job: Job) {
        self(job);
    }
}

/// One helper's share of a phase of a step. It takes from microseconds to milliseconds.
pub struct Job {
    gate: Arc<Gate>,
    index: usize,
}

/// What helpers pass through to reach work that is on another thread's stack.
struct Gate {
    /// `None` once it is shut. A helper holds a read lock for as long as it works.
    work: RwLock<Option<Work>>,
    /// The stepping thread.
    owner: ThreadId,
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

/// A borrow whose lifetime the gate stands in for.
struct Work(*const (dyn Fn(usize) + Sync));

// SAFETY: it is only ever used as a shared reference to something that is `Sync`.
unsafe impl Send for Work {}
// SAFETY: likewise.
unsafe impl Sync for Work {}

/// Shuts a gate when it is dropped, even by a panic.
struct Shut<'a>(&'a Gate);

impl Drop for Shut<'_> {
    fn drop(&mut self) {
        // The helpers inside are on their last pieces, which end sooner than a sleeping thread would wake.
        loop {
            match self.0.work.try_write() {
                Ok(mut work) => return *work = None,
                Err(TryLockError::Poisoned(work)) => return *work.into_inner() = None,
                Err(TryLockError::WouldBlock) => thread::yield_now(),
            }
        }
    }
}

impl Job {
    /// Helps with the phase, if it is still going on.
    pub fn run(self) {
        // A helper may wait for the stepping thread's pieces, so that thread cannot be one.
        if thread::current().id() != self.gate.owner
            && let Some(work) = &*self.gate.work.read().unwrap_or_else(PoisonError::into_inner)
        {
            // SAFETY: the borrow ends only after the gate is shut, which waits for the read lock that is held here.
            let work = unsafe { &*work.0 };
            if let Err(panic) = catch_unwind(AssertUnwindSafe(|| float_mode::standard(|| work(self.index)))) {
                *self.gate.panic.lock().unwrap_or_else(PoisonError::into_inner) = Some(panic);
            }
        }
    }
}

/// The threads that a world may use, as it keeps them.
#[derive(Clone, Default)]
pub(crate) struct Threads {
    /// Not counting the stepping thread.
    helpers: usize,
    executor: Option<Arc<dyn Executor>>,
}

impl Threads {
    pub fn new(count: usize, executor: Arc<dyn Executor>) -> Self {
        Self { helpers: count.clamp(1, MAX_THREADS) - 1, executor: Some(executor) }
    }

    /// Rayon's pool, with no more threads than there are cores. Without the `threads` feature, the stepping thread alone.
    pub fn pooled(_count: usize) -> Self {
        #[cfg(feature = "threads")]
        {
            let cores = thread::available_parallelism().map_or(1, usize::from);
            Self::new(_count.min(cores), Arc::new(|job: Job| rayon_core::spawn(|| job.run())))
        }
        #[cfg(not(feature = "threads"))]
        Self::default()
    }

    pub fn workers(&self) -> Workers<'_> {
        Workers { helpers: self.helpers, executor: self.executor.as_deref() }
    }
}

/// The threads that a phase may use.
#[derive(Clone, Copy)]
pub(crate) struct Workers<'a> {
    helpers: usize,
    executor: Option<&'a dyn Executor>,
}

impl Workers<'_> {
    pub const ALONE: Self = Self { helpers: 0, executor: None };

    pub fn count(self) -> usize {
        1 + self.helpers
    }

    /// Calls `work` with 0 on this thread, and with its own number on each helper that starts before that returns.
    pub fn run(self, work: &(dyn Fn(usize) + Sync)) {
        let Some(executor) = self.executor.filter(|_| self.helpers > 0) else { return work(0) };
        // SAFETY: only the lifetime changes, and `Shut` ends every use of the pointer before this returns.
        let lent =
            unsafe { std::mem::transmute::<*const (dyn Fn(usize) + Sync + '_), *const (dyn Fn(usize) + Sync)>(work) };
        let gate = Arc::new(Gate {
            work: RwLock::new(Some(Work(lent))),
            owner: thread::current().id(),
            panic: Mutex::new(None),
        });
        let shut = Shut(&gate);
        (1..=self.helpers).for_each(|index| executor.spawn(Job { gate: gate.clone(), index }));
        work(0);
        drop(shut);
        if let Some(panic) = gate.panic.lock().unwrap_or_else(PoisonError::into_inner).take() {
            resume_unwind(panic);
        }
    }

    /// The same, giving each thread a scratch of its own.
    pub fn run_with<T: Send>(self, scratches: &mut [T], work: impl Fn(&mut T) + Sync) {
        let scratches: ArrayVec<_, MAX_THREADS> = scratches.iter_mut().map(Mutex::new).collect();
        self.run(&|index| work(&mut scratches[index].lock().unwrap_or_else(PoisonError::into_inner)));
    }
}
