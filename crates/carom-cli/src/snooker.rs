//! `carom snooker`.

use std::time::Instant;

use anyhow::Result;
use carom_cue::opponent::Opponent;
use carom_cue::snooker::{Action, Colour, Ending, Length, Match, Ruling, Setup};
use clap::value_parser;
use serde::Serialize;

use crate::output;

/// Has the computer play snooker against itself, and reports each stroke.
#[derive(clap::Args)]
pub struct Args {
    /// How many frames to play
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// The same seed gives the same frames
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// From 1, a beginner, to 5, a professional
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u8).range(1..=5))]
    level: u8,
    /// The level of player 1, if it differs from that of player 0
    #[arg(long, value_name = "LEVEL", value_parser = value_parser!(u8).range(1..=5))]
    against: Option<u8>,
    /// Print one line of JSON for each stroke and each frame
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StrokeLine<'a> {
    frame: u32,
    player: usize,
    on: &'a [Colour],
    free_ball: Option<Colour>,
    first_hit: &'a [Colour],
    potted: &'a [Colour],
    points: u32,
    foul: u32,
    miss: bool,
    score: [u32; 2],
    ruling: String,
    #[serde(flatten)]
    effort: Effort,
}

/// What went into a stroke, and into any choice before it.
#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Effort {
    think_ms: f64,
    simulations: u32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FrameLine {
    frame: u32,
    winner: Option<usize>,
    score: [u32; 2],
    highest_break: u32,
    ending: Ending,
}

pub fn main(args: &Args) -> Result<()> {
    let players = [Opponent::new(args.level)?, Opponent::new(args.against.unwrap_or(args.level))?];
    let mut game = Match::new(Setup { length: Length::FirstTo(args.frames), seed: args.seed, ..Setup::default() })?;
    for frame in 1..=args.frames {
        if frame > 1 {
            game.act(Action::NextFrame)?;
        }
        let mut effort = Effort::default();
        while !game.frame().is_over() {
            let start = Instant::now();
            let decision = players[game.frame().side()].decide(&game);
            effort.think_ms += start.elapsed().as_secs_f64() * 1e3;
            effort.simulations += decision.simulations;
            if let Some(played) = game.act(decision.action)? {
                print_stroke(args, frame, &played.ruling, game.frame().scores, std::mem::take(&mut effort))?;
            }
        }
        print_result(args, frame, &game)?;
    }
    Ok(())
}

fn print_stroke(args: &Args, frame: u32, ruling: &Ruling, score: [u32; 2], effort: Effort) -> Result<()> {
    if !args.json {
        return output::line(format_args!("{:3} - {:<3}  player {}: {ruling}", score[0], score[1], ruling.player));
    }
    output::json(&StrokeLine {
        frame,
        player: ruling.player,
        on: ruling.on.as_slice(),
        free_ball: ruling.free_ball,
        first_hit: &ruling.first_hit,
        potted: &ruling.potted,
        points: ruling.points,
        foul: ruling.foul.map_or(0, |foul| foul.penalty),
        miss: ruling.miss,
        score,
        ruling: ruling.to_string(),
        effort,
    })
}

fn print_result(args: &Args, frame: u32, game: &Match) -> Result<()> {
    let Some(result) = game.results().last() else { return Ok(()) };
    let (score, highest_break) = (result.scores, result.highest_breaks[0].max(result.highest_breaks[1]));
    if args.json {
        return output::json(&FrameLine { frame, winner: result.winner, score, highest_break, ending: result.ending });
    }
    let (winner, [first, second]) = (result.winner.unwrap_or_default(), game.frames_won());
    let how = if result.ending == Ending::Conceded { " by concession" } else { "" };
    output::line(format_args!(
        "Frame {frame} to player {winner}{how}. Highest break {highest_break}. Frames {first} - {second}."
    ))
}
