//! The cost of checkpoints and the size of saves, in the engines that can restore a world in place.

use std::process::Command;

use anyhow::{Context, Result};
use bench_protocol::rollback::Rollback;
use bench_protocol::{Job, Report};

use crate::engine::{Engine, exchange};
use crate::tables::{self, number, row};
use crate::{Options, scenes};

/// Steps after which the pit's balls have all landed, so that it has its full number of contacts.
const STEPS: u64 = 300;

/// Enough for a steady mean.
const ROLLBACKS: u64 = 200;

/// Box2D builds each snapshot in a new buffer. By default glibc hands that memory back to the kernel every time, and
/// the page faults cost several times as much as the copying. A game would see to it that the memory was kept.
const KEEP_MEMORY: (&str, &str) =
    ("GLIBC_TUNABLES", "glibc.malloc.trim_threshold=0x40000000:glibc.malloc.mmap_threshold=0x2000000");

fn measure(engine: Engine, input: &[u8]) -> Result<Rollback> {
    let report: Report = postcard::from_bytes(&exchange(Command::new(engine.runner()?).envs([KEEP_MEMORY]), input)?)?;
    report.rollback.context("it has no checkpoints")
}

fn total(cost: &Rollback) -> f64 {
    cost.checkpoint + cost.restore + cost.left_over.max(0.0)
}

pub fn print(options: &Options) -> Result<()> {
    let (scene, steps) = (scenes::ball_pit(), options.steps.unwrap_or(STEPS));
    let Options { threads, cpu_time, .. } = *options;
    let simd = options.simd.clone();
    let job =
        Job { steps, every: steps, threads: threads.get(), cpu_time, simd, rollbacks: ROLLBACKS, ..Job::default() };
    let mut rows =
        vec![row("Engine", ["Checkpoint", "Restore", "Left to the next step", "In all", "Save, MB"].map(Into::into))];
    for engine in options.engines.iter().filter(|&&engine| engine != Engine::Rapier) {
        let input = engine.input(&job, &scene)?;
        let runs = (0..options.repeat.get()).map(|_| measure(*engine, &input));
        let best = runs.collect::<Result<Vec<_>>>()?.into_iter().min_by(|a, b| total(a).total_cmp(&total(b)));
        rows.extend(best.map(|cost| {
            let figures = [cost.checkpoint, cost.restore, cost.left_over, total(&cost), cost.saved_bytes as f64 / 1e6];
            row(engine.name(), figures.map(number))
        }));
    }
    tables::print("## Rollback of `ball_pit`, in milliseconds", &rows);
    Ok(())
}
