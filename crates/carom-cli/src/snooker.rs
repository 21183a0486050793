//! `carom snooker`.

use anyhow::Result;
use carom_cue::snooker::{Colour, Ending, Frame, Match, Ruling};
use serde::Serialize;

use crate::output;
use crate::self_play::{Effort, FrameLine, SelfPlay};

/// Has the computer play snooker against itself, and reports each stroke.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    play: SelfPlay,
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

pub fn main(Args { play }: &Args) -> Result<()> {
    let stroke = |frame, ruling: &Ruling, &Frame { scores: score, .. }: &Frame, effort| {
        if !play.json {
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
    };
    let finished = |line| if play.json { output::json(&line) } else { print_result(&line) };
    play.run(Match::new(play.setup())?, stroke, finished)
}

fn print_result(line: &FrameLine<Ending>) -> Result<()> {
    let FrameLine { frame, highest_break, frames_won: [first, second], .. } = line;
    let winner = line.winner.unwrap_or_default();
    let how = if line.ending == Ending::Conceded { " by concession" } else { "" };
    output::line(format_args!(
        "Frame {frame} to player {winner}{how}. Highest break {highest_break}. Frames {first} - {second}."
    ))
}
