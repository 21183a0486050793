use std::f64::consts::TAU;

use carom_random::Random as Generator;

/// One stream of seeded random numbers, in `f64`. They are the same on every platform and in every release.
#[derive(Clone, Debug)]
pub struct Random(Generator);

impl Random {
    /// One of the many independent streams that belong to `seed`.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mix = |bits| Generator::new(bits).bits();
        Self(Generator::new(mix(mix(seed) ^ stream)))
    }

    /// Uniform from `low` up to `high`.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.unit()
    }

    /// A uniform index below `count`, or 0 if that is 0.
    pub fn below(&mut self, count: usize) -> usize {
        self.0.below(count)
    }

    /// Normal, with mean 0 and standard deviation 1, by the Box–Muller transform.
    pub fn normal(&mut self) -> f64 {
        (-2.0 * libm::log(self.between(1.0, 0.0))).sqrt() * libm::cos(self.between(0.0, TAU))
    }
}
