//! Measures the simulator and the computer player.
//!
//! ```text
//! cargo run --release --example snooker_bench -- [shots | breaks | ladder] [FRAMES] [SEED]
//! ```
//!
//! `shots` times shots, `breaks` has each level play itself, and `ladder` has each
//! level play the one below it. With no argument it runs all three.

mod common;

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use carom_cue::snooker::{CUE, Match, Position};
use carom_cue::{Ball, DVec2, Random, Simulator, Strike, dvec2};

/// Each kind of shot is timed over this many different ones.
const SHOTS: usize = 1000;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let number = |index: usize, default| args.get(index).map_or(Ok(default), |text| text.parse::<u32>());
    let (frames, seed) = (number(1, 20)?, number(2, 0)?);
    match args.first().map(String::as_str) {
        Some("shots") => shots(),
        Some("breaks") => breaks(frames, seed),
        Some("ladder") => ladder(frames, seed),
        None => shots().and(breaks(frames, seed)).and(ladder(frames, seed)),
        Some(other) => Err(format!("{other} is not shots, breaks or ladder").into()),
    }
}

type Case = (Vec<Ball>, Strike);
type Maker = fn(&mut Random) -> Case;

fn shots() -> Result<(), Box<dyn Error>> {
    let kinds: [(&str, Maker); 3] = [
        ("two balls", two_balls),
        ("break-off", |random| at_the_pack(random, 2.5)),
        ("full-power break", |random| at_the_pack(random, 8.0)),
    ];
    for (name, make) in kinds {
        let mut random = Random::new(0, 0);
        let cases: Vec<_> = (0..SHOTS).map(|_| make(&mut random)).collect();
        let (mut fastest, mut events) = (f64::INFINITY, 0);
        for _ in 0..10 {
            let start = Instant::now();
            events = 0;
            for (balls, strike) in &cases {
                events += black_box(Simulator::snooker().strike(balls, CUE, strike)?).events().len();
            }
            fastest = fastest.min(start.elapsed().as_secs_f64());
        }
        println!(
            "{name:<17}{:7.1} µs a shot, {:5.1} events",
            fastest * 1e6 / SHOTS as f64,
            events as f64 / SHOTS as f64
        );
    }
    Ok(())
}

fn spun(random: &mut Random, speed: f64, way: DVec2) -> Strike {
    let aim = libm::atan2(way.y, way.x);
    Strike { side: random.between(-0.3, 0.3), top: random.between(-0.35, 0.35), ..Strike::new(speed, aim) }
}

fn two_balls(random: &mut Random) -> Case {
    let cue = dvec2(random.between(0.2, 1.6), random.between(1.0, 1.8));
    let red = dvec2(random.between(0.2, 1.6), random.between(2.0, 2.8));
    let (speed, cut) = (random.between(1.0, 4.0), dvec2(random.between(-0.04, 0.04), 0.0));
    (vec![Ball::at(cue), Ball::at(red)], spun(random, speed, red + cut - cue))
}

fn at_the_pack(random: &mut Random, speed: f64) -> Case {
    let mut balls = Position::racked(random).balls.map(|at| Ball::at(at.unwrap_or(dvec2(1.05, 0.72))));
    balls[CUE].at.x += random.between(-0.05, 0.05);
    let red = balls[[9, 16, 21][random.below(3)]].at;
    let way = red + dvec2(random.between(0.02, 0.04), 0.0) - balls[CUE].at;
    (balls.to_vec(), Strike { side: 0.0, ..spun(random, speed, way) })
}

fn breaks(frames: u32, seed: u32) -> Result<(), Box<dyn Error>> {
    println!("level  mean best break  highest  strokes a frame  fouls  simulations a stroke  ms a stroke  longest ms");
    for level in 1..=5 {
        let (mut game, mut fouls) = (Match::new(common::setup(frames, seed))?, 0);
        let tally =
            common::play(&mut game, [level; 2], frames, |played, _| fouls += u32::from(played.ruling.foul.is_some()))?;
        let bests = || game.results().iter().map(|result| result.highest_breaks[0].max(result.highest_breaks[1]));
        let strokes = tally.strokes;
        println!(
            "{level:5}{:17.1}{:9}{:17.0}{:6.1}%{:22.0}{:13.1}{:12.0}",
            f64::from(bests().sum::<u32>()) / f64::from(frames),
            bests().max().unwrap_or(0),
            strokes / f64::from(frames),
            100.0 * f64::from(fouls) / strokes,
            tally.simulations / strokes,
            1e3 * tally.seconds / strokes,
            1e3 * tally.longest,
        );
    }
    Ok(())
}

fn ladder(frames: u32, seed: u32) -> Result<(), Box<dyn Error>> {
    Ok(common::ladder(frames, || Match::new(common::setup(frames, seed)))?)
}
