//! Builds the benchmark's scenes, runs them in each engine and prints the tables.

mod accuracy;
mod engine;
mod lower;
mod operations;
mod quality;
mod rollback;
mod scenes;
mod shapes;
mod store;
mod tables;
mod timing;

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use carom::{Scene, World};
use clap::Parser;

use engine::Engine;
use scenes::{Entry, GROUPS, Group, SCALE};
use timing::{Outcome, Subject};

/// Steps that a scene file runs for: ten seconds at the default rate.
const FILE_STEPS: u64 = 600;

/// Times Carom beside Box2D and Rapier, and prints Markdown tables.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench", after_help = catalogue())]
pub struct Options {
    /// Scenes, groups of scenes, scene files, `rollback`, `shapes`, `operations`, `edits`, `loads` or `accuracy` [default: all
    /// but `scale`, `operations` and `edits`]
    what: Vec<String>,
    /// The engines to run
    #[arg(long, value_delimiter = ',', default_value = "carom,box2d,rapier")]
    engines: Vec<Engine>,
    /// Threads for each engine
    #[arg(long, default_value = "1")]
    threads: NonZeroUsize,
    /// Hold Carom to sse2, avx2, avx512 or neon [default: the best there is]
    #[arg(long)]
    simd: Option<String>,
    /// Run each scene this many times in each engine, and keep the fastest
    #[arg(long, default_value = "1")]
    repeat: NonZeroUsize,
    /// Steps in a run [default: the scene's own, or 600 for a file]
    #[arg(long, value_parser = clap::value_parser!(u64).range(2..))]
    steps: Option<u64>,
    /// Count CPU time, which a busy machine disturbs less than wall time. It adds up over threads
    #[arg(long)]
    cpu_time: bool,
    /// Take the peers' results from their last run with the same scene and options, where there was one
    #[arg(long)]
    reuse: bool,
    /// Write the scenes as JSON files in this folder, and run nothing
    #[arg(long, value_name = "FOLDER")]
    write: Option<PathBuf>,
    /// Seeds the accuracy cases
    #[arg(long, default_value = "1")]
    seed: u64,
}

impl Options {
    fn wants(&self, name: &str) -> bool {
        self.names(name) || self.what.is_empty() && name != SCALE
    }

    fn names(&self, name: &str) -> bool {
        self.what.iter().any(|wanted| wanted == name)
    }
}

fn catalogue() -> String {
    let names = |scenes: &[Entry]| scenes.iter().map(|entry| entry.name).collect::<Vec<_>>().join(", ");
    GROUPS.map(|group| format!("Group `{}`: {}", group.name, names(group.scenes))).join("\n")
}

fn is_built_in(name: &str) -> bool {
    ["accuracy", "loads", operations::NAME, operations::edits::NAME, "rollback", "shapes"].contains(&name)
        || GROUPS.iter().any(|group| group.name == name || group.scenes.iter().any(|entry| entry.name == name))
}

fn read(path: &str, steps: u64) -> Result<Subject> {
    ensure!(Path::new(path).exists(), "there is no such file or built-in scene\n{}", catalogue());
    let scene = Scene::from_json(&fs::read_to_string(path)?)?;
    // The peers check little, and would crash on a bad value.
    World::from_scene(&scene)?;
    Ok(Subject { name: path.to_owned(), scene, steps, stacked: false, rounds: Vec::new() })
}

fn write(folder: &Path, subject: &Subject) -> Result<()> {
    let path = folder.join(&subject.name).with_extension("json");
    let json = serde_json::to_vec(&subject.scene)?;
    let written = fs::create_dir_all(folder).and_then(|()| fs::write(&path, json));
    written.with_context(|| format!("cannot write {}", path.display()))?;
    println!("{} ({} steps)", path.display(), subject.steps);
    Ok(())
}

fn run_group(title: &str, subjects: impl IntoIterator<Item = Subject>, options: &Options) -> Result<Vec<Outcome>> {
    let mut outcomes = Vec::new();
    for subject in subjects {
        let name = subject.name.clone();
        let outcome = timing::measure(subject, options).with_context(|| name.clone())?;
        let times = outcome.engines.iter().map(|(engine, figures)| format!("{engine:?} {:.3} ms", figures.ms_per_step));
        eprintln!("{name}: {}", times.collect::<Vec<_>>().join(", "));
        outcomes.push(outcome);
    }
    tables::print_group(title, &outcomes);
    Ok(outcomes)
}

fn main() -> ExitCode {
    let Err(error) = run(&Options::parse()) else { return ExitCode::SUCCESS };
    eprintln!("bench: {error:#}");
    ExitCode::from(2)
}

fn run(options: &Options) -> Result<()> {
    let paths = options.what.iter().filter(|name| !is_built_in(name));
    let files = paths.map(|path| read(path, options.steps.unwrap_or(FILE_STEPS)).with_context(|| path.clone()));
    let files = files.collect::<Result<Vec<_>>>()?;
    let groups = GROUPS.map(|group| {
        let wanted = group.scenes.iter().filter(move |entry| options.wants(group.name) || options.names(entry.name));
        let subjects = wanted.map(|&Entry { name, steps, stacked, build, rounds }| Subject {
            name: name.to_owned(),
            scene: build(),
            steps: options.steps.unwrap_or(steps),
            stacked,
            rounds: rounds(),
        });
        (group, subjects)
    });
    if let Some(folder) = &options.write {
        ensure!(files.is_empty(), "`--write` takes only scenes that are built in");
        return groups.into_iter().flat_map(|(_, subjects)| subjects).try_for_each(|subject| write(folder, &subject));
    }

    let clock = if options.cpu_time { "CPU" } else { "wall" };
    let mut world = World::new();
    if let Some(name) = &options.simd {
        world.set_simd(name.parse()?)?;
    }
    let simd = world.simd();
    let reused = if options.reuse { " The peers' results may be from an earlier run." } else { "" };
    println!("Threads: {}. Runs: {}. Clock: {clock}. Carom's SIMD: {simd}.{reused}\n", options.threads, options.repeat);
    for (Group { name, title, .. }, subjects) in groups {
        let outcomes = run_group(title, subjects, options)?;
        if name == SCALE && options.wants(SCALE) {
            tables::print_growth(&outcomes);
        }
    }
    run_group("Scene files", files, options)?;
    if options.wants("rollback") {
        rollback::print(options)?;
    }
    if options.wants("shapes") {
        shapes::print(options)?;
    }
    if options.names(operations::edits::NAME) {
        operations::edits::print(options)?;
    }
    if options.names(operations::NAME) {
        operations::print(options)?;
    }
    if options.wants("loads") && options.engines.contains(&Engine::Box2D) {
        accuracy::loads::print_costs(options)?;
    }
    if options.wants("accuracy") {
        accuracy::print(options)?;
    }
    Ok(())
}
