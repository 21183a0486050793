//! Cases whose answers are known in closed form, run in each engine with its default settings, and in Box2D at its best.

mod bounces;
mod chains;
mod energy;
pub mod loads;
mod seams;
mod tunnelling;

use anyhow::{Context, Result};
use bench_protocol::{Effort, Job, State};
use carom::{Scene, Shape, Vec2};

use crate::Options;
use crate::engine::Engine;
use crate::scenes::Random;
use crate::store::Slot;
use crate::tables::{self, number, row};

/// What Box2D is tried with for its best column: bullets, sixteen times the sub-steps, both and neither.
const EFFORTS: [Effort; 4] = [
    Effort { sub_steps: 4, bullets: false },
    Effort { sub_steps: 4, bullets: true },
    Effort { sub_steps: 64, bullets: false },
    Effort { sub_steps: 64, bullets: true },
];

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
    effort: Effort,
    options: &'a Options,
    random: Random,
}

impl<'a> Lab<'a> {
    fn new(engine: Engine, effort: Effort, options: &'a Options) -> Self {
        Self { engine, effort, options, random: Random::new(options.seed) }
    }

    /// The bodies at the start, and after every so many steps.
    fn film(&self, scene: &Scene, steps: u64, every: u64) -> Result<Vec<Vec<State>>> {
        let job =
            Job { steps, every, threads: 1, simd: self.options.simd.clone(), effort: self.effort, ..Job::default() };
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

/// A column of the table. Its figure is the least error under any of its efforts.
struct Column {
    title: String,
    engine: Engine,
    efforts: &'static [Effort],
    passed: usize,
}

impl Column {
    fn cell(&mut self, limit: f32, run: impl Fn(&mut Lab) -> Result<f32>, options: &Options) -> Result<String> {
        let errors = self.efforts.iter().map(|&effort| run(&mut Lab::new(self.engine, effort, options)));
        let error = errors.collect::<Result<Vec<_>>>()?.into_iter().fold(f32::INFINITY, f32::min);
        self.passed += usize::from(error <= limit);
        let figure = if error.fract() == 0.0 { error.to_string() } else { number(error.into()) };
        Ok(if error <= limit { figure } else { format!("{figure} ✗") })
    }
}

pub fn print(options: &Options) -> Result<()> {
    let column = |title, engine, efforts| Column { title, engine, efforts, passed: 0 };
    let mut columns: Vec<_> =
        options.engines.iter().map(|&engine| column(engine.name(), engine, &EFFORTS[..1])).collect();
    if options.engines.contains(&Engine::Box2D) {
        columns.push(column("Box2D at its best".into(), Engine::Box2D, &EFFORTS));
    }
    let header = ["Worst error", "Limit"].map(String::from).into_iter();
    let mut rows = vec![row("Case", header.chain(columns.iter().map(|column| column.title.clone())))];
    let mut add_row = |title: &'static str, figure: &str, limit: f32, run: &dyn Fn(&mut Lab) -> Result<f32>| {
        let cells = columns.iter_mut().map(|column| column.cell(limit, run, options).context(title));
        let cells = cells.collect::<Result<Vec<_>>>()?;
        rows.push(row(title, [figure.to_owned(), limit.to_string()].into_iter().chain(cells)));
        anyhow::Ok(())
    };
    for case in [bounces::CASES, chains::CASES, energy::CASES, tunnelling::CASES, seams::CASES].into_iter().flatten() {
        add_row(case.title, case.figure, case.limit, &case.run)?;
    }
    for load in loads::LOADS {
        add_row(load.title, load.figure, load.limit, &|lab| load.error(lab))?;
    }
    let totals = columns.iter().map(|column| format!("{} of {}", column.passed, rows.len() - 1));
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
