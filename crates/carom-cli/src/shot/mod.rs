//! `carom shot`.

mod file;
mod picture;

use std::hint::black_box;
use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use carom_cue::{Ball, DVec2, Event, EventKind, Shot};
use serde::Serialize;

use crate::files::{self, InFile};
use crate::output;
use crate::stopwatch::mean_micros;
use file::Setup;

/// The most ball states that `--every` may print, which is about 200 MB of JSON.
const MAX_STATES: f64 = 1e6;

/// Simulates one billiard shot, reports its events and draws the balls' paths.
#[derive(clap::Args)]
pub struct Args {
    /// A JSON file with the table, the balls and the strike
    file: PathBuf,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    /// Add the state of every ball at this interval
    #[arg(long, value_name = "SECONDS", requires = "json", allow_negative_numbers = true)]
    every: Option<f64>,
    /// Time the simulation over this many runs
    #[arg(long, value_name = "N")]
    repeat: Option<NonZeroU32>,
    /// Draw the paths into this PNG file
    #[arg(long, value_name = "FILE.png", value_parser = files::png_path)]
    out: Option<PathBuf>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report<'a> {
    duration: f64,
    events: Vec<NamedEvent<'a>>,
    balls: Vec<NamedBall<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frames: Option<Vec<Frame<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    micros_per_shot: Option<f64>,
}

#[derive(Serialize)]
struct NamedEvent<'a> {
    time: f64,
    r#type: &'static str,
    balls: Vec<&'a str>,
    speed: f64,
    at: DVec2,
}

#[derive(Serialize)]
struct NamedBall<'a> {
    name: &'a str,
    #[serde(flatten)]
    ball: Ball,
}

#[derive(Serialize)]
struct Frame<'a> {
    time: f64,
    balls: Vec<NamedBall<'a>>,
}

pub fn main(args: &Args) -> Result<()> {
    let setup = Setup::read(&args.file)?;
    let shot = setup.play().in_file(&args.file)?;
    let report = Report {
        duration: shot.duration(),
        events: shot.events().iter().map(|event| name_event(event, &setup.names)).collect(),
        balls: name_balls(shot.rest(), &setup.names),
        frames: args.every.map(|interval| film(&shot, interval, &setup.names)).transpose()?,
        micros_per_shot: args.repeat.map(|runs| mean_micros(runs, || black_box(&setup).play())),
    };
    if let Some(path) = &args.out {
        files::write(path, &picture::draw(&setup, &shot)?)?;
    }
    if args.json { output::json(&report) } else { summarise(&report, &setup) }
}

fn name_event<'a>(event: &Event, names: &'a [String]) -> NamedEvent<'a> {
    let r#type = match event.kind {
        EventKind::Strike { .. } => "strike",
        EventKind::Ball { .. } => "ball",
        EventKind::Cushion { .. } => "cushion",
        EventKind::Pot { .. } => "pot",
    };
    let balls = event.kind.balls().iter().map(|&ball| names[ball].as_str()).collect();
    NamedEvent { time: event.time, r#type, balls, speed: event.speed, at: event.at }
}

fn name_balls(balls: impl Iterator<Item = Ball>, names: &[String]) -> Vec<NamedBall<'_>> {
    balls.zip(names).map(|(ball, name)| NamedBall { name, ball }).collect()
}

/// The states at each multiple of `interval`, up to the first at which all is still.
fn film<'a>(shot: &Shot, interval: f64, names: &'a [String]) -> Result<Vec<Frame<'a>>> {
    ensure!(interval > 0.0 && interval.is_finite(), "--every must be a positive number of seconds, not {interval}");
    let last = (shot.duration() / interval).ceil();
    ensure!(last * names.len() as f64 <= MAX_STATES, "--every {interval} would print more than a million ball states");
    let times = (0..=last as u32).map(|frame| f64::from(frame) * interval);
    Ok(times.map(|time| Frame { time, balls: name_balls(shot.balls_at(time), names) }).collect())
}

fn summarise(report: &Report, setup: &Setup) -> Result<()> {
    for NamedEvent { time, r#type, balls, speed, .. } in &report.events {
        output::line(format_args!("{time:7.3} s  {type:<7}  {speed:6.3} m/s  {}", balls.join(", ")))?;
    }
    output::line(format_args!("All is still after {:.3} s.", report.duration))?;
    for (NamedBall { name, ball }, _) in
        report.balls.iter().zip(&setup.balls).filter(|(end, start)| end.ball != **start)
    {
        let fate = if ball.potted { "is potted at" } else { "stops at" };
        output::line(format_args!("{name} {fate} {:.4}", ball.at))?;
    }
    report.micros_per_shot.map_or(Ok(()), |micros| output::line(format_args!("{micros:.2} µs a shot")))
}
