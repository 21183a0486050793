//! Times one scene in each engine.

use std::collections::BTreeMap;

use anyhow::Result;
use bench_protocol::questions::{Batch, Tally};
use bench_protocol::{Job, Report};
use carom::Scene;
use serde::{Deserialize, Serialize};

use crate::Options;
use crate::engine::Engine;
use crate::lower::lower;
use crate::quality::{Model, Quality};
use crate::store::Slot;

/// Frames that a run is judged on: enough for steady figures, and too few to disturb the caches.
const FRAMES: u64 = 50;

/// A small scene gets more frames, up to this many poses in all. From 50 frames of ten joints, a 99th percentile swings
/// by half from one run's length to the next.
const POSES: u64 = 100_000;

/// A scene that is ready to run.
pub struct Subject {
    pub name: String,
    pub scene: Scene,
    pub steps: u64,
    pub stacked: bool,
    pub rounds: Vec<Vec<Batch>>,
}

/// What one engine made of one scene.
#[derive(Serialize, Deserialize)]
pub struct Figures {
    pub ms_per_step: f64,
    /// The least time that each step took in any run, in milliseconds. A run repeats exactly, but for the machine's noise.
    pub step_times: Vec<f32>,
    pub phases: Vec<(String, f64)>,
    pub tallies: Vec<Tally>,
    pub peak_heap: usize,
    pub quality: Quality,
}

impl Figures {
    /// In milliseconds.
    pub fn slowest_step(&self) -> f64 {
        self.step_times.iter().copied().fold(0.0, f32::max).into()
    }
}

/// Keeps the lesser time of each step.
pub fn keep_least(times: &mut [f32], others: &[f32]) {
    times.iter_mut().zip(others).for_each(|(time, &other)| *time = time.min(other));
}

pub struct Outcome {
    pub name: String,
    /// How many the scene starts with.
    pub bodies: usize,
    pub engines: BTreeMap<Engine, Figures>,
}

/// The engines take turns, so that a slow spell of the machine falls on all of them. Each keeps its fastest run.
pub fn measure(subject: Subject, options: &Options) -> Result<Outcome> {
    let Subject { name, scene, steps, stacked, rounds } = subject;
    let frames = FRAMES.max(POSES / scene.bodies.len().max(scene.script.len()).max(1) as u64);
    // An odd stride sees every phase of a script that repeats every 2, 4 or 8 steps. An even one may see only one.
    let (threads, every) = (options.threads.get(), steps.div_ceil(frames) | 1);
    let job =
        Job { steps, every, threads, cpu_time: options.cpu_time, simd: options.simd.clone(), rounds, ..Job::default() };
    // A scene that the peers cannot take, such as one with cuts, may still be timed in Carom alone.
    let plan = lower(&scene).ok();
    let model = plan.as_ref().map(Model::new);

    let (mut engines, mut turns) = (BTreeMap::<Engine, Figures>::new(), Vec::new());
    for &engine in &options.engines {
        let input = engine.input(&job, &scene)?;
        let slot = Slot::new(engine, &input)?;
        match slot.load().filter(|_| options.reuse) {
            Some(stored) => drop(engines.insert(engine, stored)),
            None => turns.push((engine, input, slot)),
        }
    }
    for (engine, input, slot) in (0..options.repeat.get()).flat_map(|_| &turns) {
        let Report { ms_per_step, step_times, phases, tallies, peak_heap, frames, .. } = engine.run(input, &scene)?;
        let best = engines.entry(*engine).or_insert_with(|| Figures {
            ms_per_step: f64::INFINITY,
            step_times: step_times.clone(),
            phases: Vec::new(),
            tallies: Vec::new(),
            peak_heap,
            quality: model.as_ref().map(|model| model.judge(&frames, every, stacked)).unwrap_or_default(),
        });
        keep_least(&mut best.step_times, &step_times);
        if ms_per_step < best.ms_per_step {
            (best.ms_per_step, best.phases, best.tallies) = (ms_per_step, phases, tallies);
        }
        if engine.is_peer() {
            slot.save(best)?;
        }
    }
    Ok(Outcome { name, bodies: scene.bodies.len(), engines })
}
