//! Measures the computer player at eight-ball and nine-ball.
//!
//! ```text
//! cargo run --release --example pool_bench -- (runs | ladder) [RACKS] [SEED]
//! ```
//!
//! `runs` has each level play itself, and `ladder` has each level play the one below it.

mod common;

use std::error::Error;

use carom_cue::pool::{Game, Match, Phase, Stage};

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let number = |index: usize, default| args.get(index).map_or(Ok(default), |text| text.parse::<u32>());
    let (racks, seed) = (number(1, 100)?, number(2, 0)?);
    for game in [Game::Eight, Game::Nine] {
        println!("{game:?}-ball");
        let start = || Match::new(game, common::setup(racks, seed));
        match args.first().map(String::as_str) {
            Some("runs") => runs(racks, start)?,
            Some("ladder") => common::ladder(racks, start)?,
            _ => return Err("the first argument is runs or ladder".into()),
        }
    }
    Ok(())
}

fn runs(racks: u32, start: impl Fn() -> carom_cue::Result<Match>) -> carom_cue::Result<()> {
    println!("level  pots on the break  runs from the break  strokes a rack  fouls  ms a stroke  longest ms");
    for level in 1..=5 {
        let (mut wet, mut runs, mut fouls, mut unbroken) = (0, 0, 0, false);
        let tally = common::play(&mut start()?, [level; 2], racks, |played, after| {
            let (is_break, scored) = (played.from.stage == Stage::Break, played.ruling.points > 0);
            unbroken = (unbroken || is_break) && scored;
            wet += u32::from(is_break && scored);
            runs += u32::from(unbroken && matches!(after.phase, Phase::Over { .. }));
            fouls += u32::from(played.ruling.foul.is_some());
        })?;
        let share = |count: u32| 100.0 * f64::from(count) / f64::from(racks);
        println!(
            "{level:5}{:18.0}%{:20.0}%{:16.1}{:6.1}%{:13.1}{:12.0}",
            share(wet),
            share(runs),
            tally.strokes / f64::from(racks),
            100.0 * f64::from(fouls) / tally.strokes,
            1e3 * tally.seconds / tally.strokes,
            1e3 * tally.longest,
        );
    }
    Ok(())
}
