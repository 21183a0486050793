//! The timing behind `--repeat`.

use std::hint::black_box;
use std::num::NonZeroU32;
use std::time::Instant;

/// The mean wall time of `work`, in microseconds.
pub fn mean_micros<T>(runs: NonZeroU32, work: impl Fn() -> T) -> f64 {
    let start = Instant::now();
    (0..runs.get()).for_each(|_| drop(black_box(work())));
    1e6 * start.elapsed().as_secs_f64() / f64::from(runs.get())
}
