//! Times checkpoints.

use serde::{Deserialize, Serialize};

use crate::{Engine, Job, Stopwatch};

/// What going back one step costs, as means in milliseconds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Rollback {
    /// Overwriting a checkpoint.
    pub checkpoint: f64,
    /// Restoring it.
    pub restore: f64,
    /// How much longer the same step takes after the restore than it did before.
    pub left_over: f64,
    /// The size of the world as a file, in bytes.
    pub saved_bytes: usize,
}

/// Takes each step twice, with a restore between. It is `None` if the job asks for no rollback.
pub(crate) fn measure(engine: &mut impl Engine, job: &Job) -> Option<Rollback> {
    let saved_bytes = (job.rollbacks > 0).then(|| engine.saved_bytes())??;
    let mut totals = [0.0; 4];
    // The first checkpoint allocates, and is not timed.
    engine.checkpoint();
    for _ in 0..job.rollbacks {
        let stages = [Engine::checkpoint, Engine::step, Engine::restore, Engine::step];
        for (total, stage) in totals.iter_mut().zip(stages) {
            let mut watch = Stopwatch::new();
            stage(engine);
            watch.pause(|| ());
            *total += watch.seconds(job);
        }
    }
    let [checkpoint, first, restore, again] = totals.map(|seconds| 1e3 * seconds / job.rollbacks as f64);
    Some(Rollback { checkpoint, restore, left_over: again - first, saved_bytes })
}
