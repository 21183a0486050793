//! Pools of threads that survive a fork.
//!
//! A child of `multiprocessing` has its parent's pools but none of their threads, and would wait for those for ever. So
//! pools are kept by process, and never dropped.

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Error, Result};

static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

/// This process's pool with so many threads, or one for each core if that is fewer.
///
/// It asks for the GIL, so that no fork can catch the lock in another thread's hands.
pub fn pool(_: Python, threads: usize) -> Result<&'static ThreadPool> {
    static POOLS: Mutex<BTreeMap<(u32, usize), &'static ThreadPool>> = Mutex::new(BTreeMap::new());
    let (mut pools, threads) = (POOLS.lock().unwrap_or_else(PoisonError::into_inner), threads.min(*CORES));
    let key = (std::process::id(), threads);
    if let Some(pool) = pools.get(&key) {
        return Ok(pool);
    }
    let pool =
        ThreadPoolBuilder::new().num_threads(threads).build().map_err(|error| Error::invalid("threads", error))?;
    Ok(pools.entry(key).or_insert(Box::leak(Box::new(pool))))
}

/// Runs work that uses rayon, without the GIL.
pub fn on_all_cores<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> Result<T> {
    let pool = pool(py, usize::MAX)?;
    Ok(py.detach(|| pool.install(work)))
}
