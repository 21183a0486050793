//! What the benchmark's driver and its runners share.
//!
//! Each engine has a runner of its own, so that each gets its own build flags and a fresh heap. A runner reads a
//! [`Job`] and a scene from standard input, and writes a [`Report`] to standard output. This crate does not depend on
//! Carom, so changing Carom never rebuilds a peer.

pub mod calls;
mod heap;
pub mod operations;
pub mod plan;
pub mod questions;
pub mod rollback;
pub mod shapes;

use std::io::{self, Read, Write};
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use plan::Point;
use questions::{Batch, Kind, Tally};

/// How to run a scene.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Job {
    /// Steps in all. The first is not timed.
    pub steps: u64,
    /// Steps between frames.
    pub every: u64,
    /// Threads, the caller's included.
    pub threads: usize,
    /// Whether to count the process's CPU time in place of wall time.
    pub cpu_time: bool,
    /// The instruction set that Carom is held to.
    pub simd: Option<String>,
    /// The queries to ask after each step. The rounds are taken in turn, over and over.
    pub rounds: Vec<Vec<Batch>>,
    /// How many times to go back a step, once the run is over.
    pub rollbacks: u64,
    /// What Box2D is given beyond its defaults.
    pub effort: Effort,
}

/// Box2D's settings that buy accuracy with time.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Effort {
    /// Sub-steps in a step. Its contacts and joints are stiffened in proportion.
    pub sub_steps: u16,
    /// Whether every dynamic body is a bullet.
    pub bullets: bool,
}

impl Default for Effort {
    /// What Box2D's manual advises and its own benchmark uses.
    fn default() -> Self {
        Self { sub_steps: 4, bullets: false }
    }
}

/// One body at one moment, in the units of the scene that the runner was given.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct State {
    /// Where its origin is.
    pub at: [f32; 2],
    /// How it is turned, in radians.
    pub angle: f32,
    /// Where its centre of mass is.
    pub center: [f32; 2],
    /// The velocity of its centre of mass.
    pub velocity: [f32; 2],
    /// Radians a second.
    pub spin: f32,
    /// Its mass, if it is dynamic.
    pub mass: f32,
    /// Its inertia about its centre of mass, if it is dynamic.
    pub inertia: f32,
    /// Whether it sleeps.
    pub asleep: bool,
}

/// Every body that has been added so far, in that order, with `None` for those since removed.
pub type Frame = Vec<Option<State>>;

/// What a run measured.
#[derive(Debug, Serialize, Deserialize)]
pub struct Report {
    /// The mean time of a step, its scripted changes and its queries, in milliseconds.
    pub ms_per_step: f64,
    /// The wall time of each of those steps with its scripted changes, in milliseconds.
    pub step_times: Vec<f32>,
    /// How the mean divides among the phases that the engine names.
    pub phases: Vec<(String, f64)>,
    /// What each kind of query found and cost.
    pub tallies: Vec<Tally>,
    /// The most heap that the engine held at once, in bytes.
    pub peak_heap: usize,
    /// What going back a step cost, if the job asked for that.
    pub rollback: Option<rollback::Rollback>,
    /// Frame `i` shows the world after `i * every` steps.
    pub frames: Vec<Frame>,
}

/// A world of some engine.
pub trait Engine {
    /// What the engine's scripts are made of.
    type Change;

    /// Makes one scripted change.
    fn apply(&mut self, change: &Self::Change);

    /// Takes one step.
    fn step(&mut self);

    /// Answers one query of a [`Batch`], and says how many shapes it found.
    fn answer(&self, kind: Kind, layers: Option<u32>, points: [Point; 2]) -> usize;

    /// The state of each body.
    fn frame(&self) -> Frame;

    /// The size of its world as a file, if it can restore one in place. Only then are the next two called.
    fn saved_bytes(&self) -> Option<usize> {
        None
    }

    /// Overwrites its one checkpoint.
    fn checkpoint(&mut self) {}

    /// Goes back to that.
    fn restore(&mut self) {}

    /// The wall time of each phase of the last step, always in the same order.
    fn phases(&self) -> impl Iterator<Item = (&'static str, Duration)> {
        std::iter::empty()
    }
}

/// All of standard input.
pub fn read_input() -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads what the driver has sent, such as a job and its scene.
pub fn receive<T: DeserializeOwned>() -> io::Result<T> {
    postcard::from_bytes(&read_input()?).map_err(io::Error::other)
}

/// Answers the driver.
pub fn send(answer: &impl Serialize) -> io::Result<()> {
    io::stdout().write_all(&postcard::to_stdvec(answer).map_err(io::Error::other)?)
}

/// Builds a world, runs it and writes the report. Each change of `script` comes with the count of steps before it.
pub fn run<E: Engine>(job: &Job, script: &[(u64, E::Change)], build: impl FnOnce() -> E) -> io::Result<()> {
    let mut script = script.iter().peekable();
    let mut catch_up = |engine: &mut E, done: u64| {
        while let Some((_, change)) = script.next_if(|(due, _)| *due <= done) {
            engine.apply(change);
        }
    };
    let (mut frames, mut phases, mut watch) = (Vec::new(), Vec::new(), Stopwatch::new());
    let mut tallies: Vec<_> = job.rounds.first().into_iter().flatten().map(Tally::new).collect();
    let (mut rounds, mut step_times) = (job.rounds.iter().cycle(), Vec::with_capacity(job.steps as usize));

    let mut gauge = heap::Gauge::start();
    let mut engine = build();
    catch_up(&mut engine, 0);
    gauge.overlook(|| frames.push(engine.frame()));
    for done in 1..=job.steps {
        let started = Instant::now();
        engine.step();
        catch_up(&mut engine, done);
        if done == 1 {
            gauge.overlook(|| phases.extend(engine.phases().map(|(name, _)| (name, Duration::ZERO))));
            watch = Stopwatch::new();
        } else {
            step_times.push(1e3 * started.elapsed().as_secs_f32());
            phases.iter_mut().zip(engine.phases()).for_each(|((_, total), (_, time))| *total += time);
            for (batch, tally) in rounds.next().into_iter().flatten().zip(&mut tallies) {
                ask(&engine, batch, job, tally);
            }
        }
        if done % job.every == 0 {
            watch.pause(|| gauge.overlook(|| frames.push(engine.frame())));
        }
    }
    watch.pause(|| ());
    let peak_heap = gauge.peak();
    let rollback = rollback::measure(&mut engine, job);

    let ms_per_step = 1e3 * watch.seconds(job) / (job.steps - 1) as f64;
    // Engines time their phases by the wall, so each gets its share of whichever clock was asked for.
    let share = |(name, time): (&str, Duration)| (name.to_owned(), ms_per_step * time.div_duration_f64(watch.wall));
    let phases = phases.into_iter().map(share).collect();
    send(&Report { ms_per_step, step_times, phases, tallies, peak_heap, rollback, frames })
}

fn ask(engine: &impl Engine, batch: &Batch, job: &Job, tally: &mut Tally) {
    let mut watch = Stopwatch::new();
    tally.found += batch.points.iter().map(|&points| engine.answer(batch.kind, batch.layers, points)).sum::<usize>();
    watch.pause(|| ());
    tally.asked += batch.points.len();
    tally.seconds += watch.seconds(job);
}

/// Adds up wall time and CPU time between pauses.
struct Stopwatch {
    wall: Duration,
    cpu: Duration,
    resumed: (ProcessTime, Instant),
}

impl Stopwatch {
    fn new() -> Self {
        Self { wall: Duration::ZERO, cpu: Duration::ZERO, resumed: (ProcessTime::now(), Instant::now()) }
    }

    /// By the clock that `job` asks for, up to the last pause.
    fn seconds(&self, job: &Job) -> f64 {
        if job.cpu_time { self.cpu } else { self.wall }.as_secs_f64()
    }

    fn pause(&mut self, untimed: impl FnOnce()) {
        self.wall += self.resumed.1.elapsed();
        self.cpu += self.resumed.0.elapsed();
        untimed();
        self.resumed = (ProcessTime::now(), Instant::now());
    }
}
