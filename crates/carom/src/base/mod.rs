//! What everything else stands on, and that knows nothing of physics: SIMD, threads, storage, limits and errors.

pub(crate) mod check;
pub(crate) mod error;
pub(crate) mod executor;
pub(crate) mod float_mode;
pub(crate) mod growth;
pub(crate) mod handle;
pub(crate) mod ledger;
pub mod limits;
pub mod math;
pub(crate) mod simd;
pub(crate) mod slots;
pub(crate) mod throttle;

pub(crate) use carom_geometry::sort;

/// Stirs `value` into `state`, with the same result on every platform. The multiplier is 2⁶⁴ over the golden ratio.
#[inline]
pub(crate) fn mix(state: u64, value: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let once = (state.rotate_left(23) ^ value).wrapping_add(ODD).wrapping_mul(ODD);
    let twice = (once ^ once >> 32).wrapping_mul(ODD);
    twice ^ twice >> 29
}
