//! Preloads: the integral term that takes the sag out of a contact's spring.
//!
//! A preload p moves the spring's rest outward, so that the spring is compressed by p + d at an overlap of d:
//!
//! ```text
//! ṗ = rate · (d − leak · p)
//! ```
//!
//! The leak leaves a little of the overlap, which shares a misfit among bodies that are wedged in a row.
//!
//! An integral term lags behind its load, and so feeds any slow rocking of what it carries. What it gives back in each
//! swing therefore *wears* it out, until it follows no overlap any more, and the rocking dies.

use carom_geometry::real::Real;

use crate::model::tuning::{Tuning, UNEVEN_MASSES};

/// 1/s: the fastest that a preload takes over an overlap, which is before a heap has locked in its sagged shape.
const FASTEST: f32 = 12.0;

/// 1/s: an integral term sets a pile bouncing if it is faster than about this over the square of the pile's height, in
/// bodies. A pile that can stand has more contacts than that square, so the world's count of those stands in for it.
const STEADY: f32 = 4500.0;

/// Bodies whose masses differ by less than this factor have preloads in a heap of any size.
const ALIKE: f32 = 2.0;

/// The overlap that is left for each unit of preload.
const LEAK: f32 = 0.04;

/// In slops: the greatest preload, which is that at the foot of a pile 400 bodies deep.
const GREATEST: f32 = 16.0;

/// In slops: the greatest that the direct solver hands over. It must be safe to lose at once.
pub(super) const HANDED_OVER: f32 = 8.0;

/// In rest depths: the widest gap that a preload may open while its load falls. It is less than a slop.
const GAP: f32 = 4.0;

/// s: how long a new contact does not wear, since the loads in a heap swing widely as it forms.
const GRACE: f32 = 3.0;

/// In slops: how much a preload gives back before it is worn out, which a rocking body takes a few swings for.
const LIFE: f32 = 6.0;

/// In time constants: how long a preload takes to work off all but a hundredth of an overlap.
const SETTLED: f32 = 5.0;

/// s: the longest that is worth waiting for that.
const LONGEST_WAIT: f32 = 6.0;

/// The rate of preloads, in 1/s, in a world with this many awake contacts.
pub(super) fn rate(contacts: usize) -> f32 {
    (STEADY / contacts as f32).min(FASTEST)
}

/// The greatest ratio of masses that has a preload at this rate. A great mass on a small one rocks as slowly as a tall pile
/// does, so the larger the heap, the less uneven its pairs may be.
pub(super) fn greatest_ratio(rate: f32) -> f32 {
    (UNEVEN_MASSES * (rate / FASTEST) * (rate / FASTEST)).max(ALIKE)
}

/// The seconds after which an overlap that is left in such a world is wedged, and will stay.
pub(crate) fn settling_time(contacts: usize) -> f32 {
    (SETTLED / rate(contacts)).min(LONGEST_WAIT)
}

/// The overlap that a preload of this depth is content with.
pub(crate) fn final_overlap(preload: f32, tuning: &Tuning) -> f32 {
    tuning.rest_depth + LEAK * preload
}

/// A contact's preload, in each lane.
#[derive(Clone, Copy)]
pub(super) struct Preload<R> {
    pub depth: R,
    /// Rises to 1 in the time of grace, and then to 2 with wear. It stays zero while the contact has not begun.
    pub age: R,
}

impl<R: Real> Preload<R> {
    /// After a step that ends with the spring this compressed. It follows an overlap or a gap at one rate, since letting
    /// go faster would keep a pile heaving, but goes at once when the load does.
    #[inline(always)]
    pub fn next(self, compression: R, is_loaded: R::Mask, rate: R, tuning: &Tuning) -> Self {
        let (zero, overlap, life) = (compression.splat(0.0), compression - self.depth, -self.age + 2.0);
        let share = (life * FASTEST).at_most(rate.at_most(zero.splat(tuning.hz))).at_least(zero) * tuning.step;
        let unseen = overlap.at_least(zero).at_most(zero.splat(0.5 * tuning.rest_depth));
        let most = (compression + compression.at_most(zero.splat(GAP * tuning.rest_depth)))
            .at_most(zero.splat(GREATEST * tuning.slop));
        let depth =
            (self.depth + (overlap - unseen - self.depth * LEAK) * share).at_most(most).at_least(zero).only(is_loaded);
        let wear = (self.depth - depth).at_least(zero) * (1.0 / (LIFE * tuning.slop));
        let ageing = R::select(self.age.below(zero.splat(1.0)), zero.splat(tuning.step / GRACE), wear);
        Self { depth, age: self.age + ageing.only(self.age.positive() & life.positive()) }
    }
}
