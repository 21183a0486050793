//! Uses threads only while they pay.
//!
//! Whether a second core helps depends on how far apart the cores are, on what else they are doing, and on how well the
//! bodies' order in memory follows their places. No result depends on the thread count, so the engine simply tries.

use std::time::Instant;

use super::executor::Workers;

/// The way that is not in use is tried once in this many runs, so a bad trial costs a few per cent at most.
const RUNS_BETWEEN_TRIALS: u32 = 64;

/// Runs in a trial. The first only moves the data between the cores' caches.
const TRIAL_RUNS: u32 = 2;

/// The first trial comes after this many runs, once a new world's buffers have grown.
const FIRST_TRIAL: u32 = 6;

/// Chooses between one thread and several for one phase, by timing both.
#[derive(Clone, Default)]
pub(crate) struct Throttle {
    runs: u32,
    is_alone: bool,
    /// Seconds for each item in the last two runs of the way that is in use.
    costs: [f32; 2],
}

impl Throttle {
    /// Runs `work` on `items` things, either alone or with all the `workers`. Fewer than `least` are run alone.
    pub fn run<'a>(&mut self, workers: Workers<'a>, items: usize, least: usize, work: impl FnOnce(Workers<'a>)) {
        if workers.count() == 1 || items < least {
            return work(Workers::ALONE);
        }
        let in_trial = self.runs.checked_sub(FIRST_TRIAL).filter(|&run| run < TRIAL_RUNS);
        let start = Instant::now();
        work(if self.is_alone != in_trial.is_some() { Workers::ALONE } else { workers });
        self.note(in_trial, start.elapsed().as_secs_f32() / items as f32);
    }

    fn note(&mut self, in_trial: Option<u32>, cost: f32) {
        self.runs = (self.runs + 1) % RUNS_BETWEEN_TRIALS;
        match in_trial {
            None => self.costs = [self.costs[1], cost],
            Some(run) => self.is_alone ^= run + 1 == TRIAL_RUNS && cost < self.costs[0].min(self.costs[1]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_settles_on_the_quicker_way_and_follows_a_change() {
        let mut throttle = Throttle::default();
        for (alone, together) in [(1.0, 2.0), (1.0, 0.6), (1.0, 1.1)] {
            for _ in 0..RUNS_BETWEEN_TRIALS {
                let in_trial = throttle.runs.checked_sub(FIRST_TRIAL).filter(|&run| run < TRIAL_RUNS);
                throttle.note(in_trial, if throttle.is_alone != in_trial.is_some() { alone } else { together });
            }
            assert_eq!(throttle.is_alone, alone < together);
        }
    }
}
