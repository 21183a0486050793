//! Cases whose answers are known in closed form, run in each engine with its default settings.

mod bounces;
mod chains;
mod energy;
mod seams;
mod tunnelling;

use anyhow::{Context, Result};
use bench_protocol::{Job, State};
use carom::{Scene, Shape, Vec2};

use crate::Options;
use crate::engine::Engine;
use crate::scenes::Random;
use crate::store::Slot;
use crate::tables::{self, number, row};

/// A scene with a known answer. Its figure is an error, the worst of its trials, so 0 is exact.
struct Case {
    title: &'static str,
    figure: &'static str,
    limit: f32,
    run: fn(&mut Lab) -> Result<f32>,
}

/// One engine, and the same random numbers that the others get.
struct Lab<'a> {
    engine: Engine,
    options: &'a Options,
    random: Random,
}

impl Lab<'_> {
    /// The bodies at the start, and after every so many steps.
    fn film(&self, scene: &Scene, steps: u64, every: u64) -> Result<Vec<Vec<State>>> {
        let job = Job { steps, every, threads: 1, simd: self.options.simd.clone(), ..Job::default() };
        let input = self.engine.input(&job, scene)?;
        let slot = Slot::new(self.engine, &input)?;
        if let Some(stored) = slot.load().filter(|_| self.options.reuse) {
            return Ok(stored);
        }
        let frames = self.engine.run(&input, scene)?.frames;
        let frames: Vec<Vec<State>> = frames.into_iter().map(|frame| frame.into_iter().flatten().collect()).collect();
        if self.engine.is_peer() {
            slot.save(&frames)?;
        }
        Ok(frames)
    }

    /// The bodies after so many steps.
    fn end(&self, scene: &Scene, steps: u64) -> Result<Vec<State>> {
        self.film(scene, steps, steps)?.pop().context("a run gave no frames")
    }
}

pub fn print(options: &Options) -> Result<()> {
    let header = ["Worst error", "Limit"].map(String::from).into_iter();
    let mut rows = vec![row("Case", header.chain(options.engines.iter().map(|engine| engine.name())))];
    let mut passes = vec![0; options.engines.len()];
    let cases = [bounces::CASES, chains::CASES, energy::CASES, tunnelling::CASES, seams::CASES];
    for case in cases.into_iter().flatten() {
        let mut cells = row(case.title, [case.figure.to_owned(), case.limit.to_string()]);
        for (&engine, passed) in options.engines.iter().zip(&mut passes) {
            let error =
                (case.run)(&mut Lab { engine, options, random: Random::new(options.seed) }).context(case.title)?;
            let passes = error <= case.limit;
            *passed += usize::from(passes);
            let figure = if error.fract() == 0.0 { error.to_string() } else { number(error.into()) };
            cells.push(format!("{figure} {}", if passes { "pass" } else { "FAIL" }));
        }
        rows.push(cells);
    }
    let totals = passes.iter().map(|passed| format!("{passed} of {}", rows.len() - 1));
    rows.push(row("Passed", [String::new(), String::new()].into_iter().chain(totals)));
    tables::print("## Accuracy", &rows);
    Ok(())
}

/// The greatest error. One that is not a number counts as infinite.
fn worst(errors: impl IntoIterator<Item = f32>) -> f32 {
    errors.into_iter().map(|error| if error.is_nan() { f32::INFINITY } else { error }).fold(0.0, f32::max)
}

/// The worst of several trials, each of which runs a world.
fn worst_trial<T>(trials: impl IntoIterator<Item = T>, run: impl FnMut(T) -> Result<f32>) -> Result<f32> {
    trials.into_iter().map(run).collect::<Result<Vec<_>>>().map(worst)
}

/// How far `got` is from `want`, as a percentage of `want`.
fn percent_off(got: f32, want: f32) -> f32 {
    100.0 * (got / want - 1.0).abs()
}

/// How far a body's velocity is from `want`, as a percentage of `speed`.
fn velocity_error(body: &State, want: impl Into<Vec2>, speed: f32) -> f32 {
    100.0 * want.into().distance(body.velocity.into()) / speed
}

/// Puts a shape on a layer of its own, so that up to 31 trials can share one place in one world.
fn in_lane(shape: Shape, lane: usize) -> Shape {
    shape.layers(1 << lane).collides_with(1 << lane)
}
