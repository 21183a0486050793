//! The table of all that is not a step: each operation, small and large, through each interface.

pub mod edits;
mod trials;

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use bench_protocol::calls::{Timing, is_enough};
use bench_protocol::operations::Subject;
use bench_protocol::plan::Change;
use carom::Body;
use wait4::Wait4;

use crate::Options;
use crate::engine::{Engine, exchange, target_folder};
use crate::lower::lower;
use crate::scenes::falling;
use crate::tables::{self, number, row};
use trials::{TRIALS, Trial};

pub const NAME: &str = "operations";

/// The top of the checkout, where `cargo xtask bench operations` has built the command and the npm package.
const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// The file that Carom's two runners are fed. It stays behind, for a profiler.
const SUBJECT: &str = "subject.json";

/// The microseconds of each operation that an interface has, with all of its calls.
type Times = HashMap<String, f64>;

type Interface = fn(&Trial, &Path) -> Result<Times>;

pub fn print(options: &Options) -> Result<()> {
    let mut interfaces: Vec<(&str, Interface)> = vec![("Rust", rust), ("JavaScript", javascript), ("Command", command)];
    interfaces.extend(options.engines.contains(&Engine::Box2D).then_some(("Box2D", box2d as Interface)));
    let folder = target_folder()?.join(NAME);
    let mut rows =
        vec![row("Operation", ["Sizes".into()].into_iter().chain(interfaces.iter().map(|(name, _)| name.to_string())))];
    for (name, sizes, make) in TRIALS {
        let trials = sizes.map(make);
        let mut measured = Vec::new();
        for (trial, size) in trials.iter().zip(sizes) {
            let folder = folder.join(format!("{name}-{size}"));
            eprintln!("{size} {name}");
            trial.write(&folder)?;
            measured.push(interfaces.iter().map(|(_, time)| time(trial, &folder)).collect::<Result<Vec<_>>>()?);
        }
        for (index, operation) in trials[0].operations.iter().enumerate() {
            let cell = |interface: usize| {
                let each = trials.iter().zip(&measured).filter_map(|(trial, times)| {
                    Some(number(times[interface].get(operation.name)? / f64::from(trial.operations[index].items)))
                });
                each.collect::<Vec<_>>().join(" / ")
            };
            let sizes = format!("{} / {} {name}", sizes[0], sizes[1]);
            rows.push(row(operation.name, [sizes].into_iter().chain((0..interfaces.len()).map(cell))));
        }
    }
    tables::print("## Operations, in µs of CPU time: small / large", &rows);
    Ok(())
}

fn rust(trial: &Trial, folder: &Path) -> Result<Times> {
    let mut runner = Command::new(Engine::Carom.runner()?);
    Ok(totals(trial, postcard::from_bytes(&exchange(runner.arg(NAME), &fs::read(folder.join(SUBJECT))?)?)?))
}

fn javascript(trial: &Trial, folder: &Path) -> Result<Times> {
    let mut node = Command::new("node");
    node.arg(Path::new(ROOT).join("bench/web/operations.js"));
    Ok(totals(trial, serde_json::from_slice(&exchange(&mut node, &fs::read(folder.join(SUBJECT))?)?)?))
}

fn box2d(trial: &Trial, _: &Path) -> Result<Times> {
    let lower_body = |body: &Body| match lower(&falling([body.clone()])).ok()?.script.pop()? {
        (_, Change::Add(body)) => Some(body),
        _ => None,
    };
    let operations = trial.called().filter_map(|(name, calls)| {
        Some((name, calls.iter().map(|call| call.for_peer(lower_body)).collect::<Option<_>>()?))
    });
    let operations: Vec<_> = operations.collect();
    if operations.is_empty() {
        return Ok(Times::new());
    }
    let input = postcard::to_stdvec(&Subject { scene: lower(&trial.scene)?, image: None, operations })?;
    Ok(totals(trial, postcard::from_bytes(&exchange(Command::new(Engine::Box2D.runner()?).arg(NAME), &input)?)?))
}

fn command(trial: &Trial, folder: &Path) -> Result<Times> {
    let mut times = Times::new();
    for (name, words) in trial.operations.iter().filter_map(|operation| Some((operation.name, operation.command?))) {
        let mut carom = Command::new(Path::new(ROOT).join("target/release/carom"));
        carom.args(words.split(' ')).current_dir(folder).stdout(Stdio::null());
        let mut runs = Vec::new();
        while !is_enough(runs.len(), runs.iter().sum()) {
            let ended = carom.spawn().context("cannot start `carom`")?.wait4()?;
            ensure!(ended.status.success(), "`carom {words}` failed ({})", ended.status);
            runs.push(ended.rusage.utime + ended.rusage.stime);
        }
        times.extend(runs.iter().min().map(|time| (name.to_owned(), 1e6 * time.as_secs_f64())));
    }
    Ok(times)
}

fn totals(trial: &Trial, timings: Vec<Timing>) -> Times {
    let calls: HashMap<_, _> = trial.called().collect();
    timings.into_iter().map(|Timing { name, micros, .. }| (name.clone(), micros * calls[&name].len() as f64)).collect()
}

impl Trial {
    /// Leaves the files that the interfaces read.
    fn write(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder)?;
        let (scene, raw) = (serde_json::to_string(&self.scene)?, folder.join("image.rgba"));
        fs::write(folder.join("scene.json"), &scene)?;
        let image = self.image.as_ref().map(|&(_, side)| (raw.display().to_string(), side));
        let operations = self.called().map(|(name, calls)| (name, calls.to_vec())).collect();
        fs::write(folder.join(SUBJECT), serde_json::to_vec(&Subject { scene, image, operations })?)?;
        if let Some(shot) = &self.shot {
            fs::write(folder.join("shot.json"), shot.to_string())?;
        }
        if let Some((pixels, side)) = &self.image {
            fs::write(raw, pixels)?;
            let mut encoder = png::Encoder::new(fs::File::create(folder.join("image.png"))?, *side, *side);
            encoder.set_color(png::ColorType::Rgba);
            encoder.write_header()?.write_image_data(pixels)?;
        }
        Ok(())
    }
}
