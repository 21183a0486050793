//! How long a run's steps take.

use std::time::{Duration, Instant};

use carom::World;

pub struct Timing {
    steps: u64,
    /// In all steps but the first, which also builds the world's caches.
    stepping: Duration,
    script: Duration,
}

impl Timing {
    pub fn start(world: &mut World) -> Self {
        world.set_profiling(true);
        Self { steps: 0, stepping: Duration::ZERO, script: world.profile().script }
    }

    /// Steps the world, against the clock.
    pub fn step(&mut self, world: &mut World) {
        let start = Instant::now();
        world.step();
        let (elapsed, script) = (start.elapsed(), world.profile().script);
        if self.steps > 0 {
            self.stepping += elapsed.saturating_sub(script);
        }
        self.script += script;
        self.steps += 1;
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The mean time of a step without its script entries. It is 0 until two steps are done.
    pub fn ms_per_step(&self) -> f32 {
        1e3 * self.stepping.as_secs_f32() / self.steps.saturating_sub(1).max(1) as f32
    }

    /// The time in all script entries together.
    pub fn ms_script(&self) -> f32 {
        1e3 * self.script.as_secs_f32()
    }
}
