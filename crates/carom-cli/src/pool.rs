//! `carom pool`.

use anyhow::Result;
use carom_cue::pool::{CUE, Call, Ending, Frame, Game, Group, Match, Offence, Ruling};
use serde::Serialize;

use crate::output;
use crate::self_play::{Effort, FrameLine, SelfPlay};

/// Has the computer play eight-ball or nine-ball against itself, and reports each stroke.
#[derive(clap::Args)]
pub struct Args {
    /// Which game to play
    #[arg(long, value_enum, default_value_t = GameName::Eight)]
    game: GameName,
    #[command(flatten)]
    play: SelfPlay,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum GameName {
    Eight,
    Nine,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StrokeLine {
    frame: u32,
    player: usize,
    on: Vec<String>,
    call: Option<Call>,
    first_hit: Vec<String>,
    potted: Vec<String>,
    points: u32,
    foul: u32,
    offence: Option<Offence>,
    illegal_break: bool,
    groups: [Option<Group>; 2],
    score: [u32; 2],
    ruling: String,
    #[serde(flatten)]
    effort: Effort,
}

pub fn main(Args { game, play }: &Args) -> Result<()> {
    let game = match game {
        GameName::Eight => Game::Eight,
        GameName::Nine => Game::Nine,
    };
    let stroke = |frame, ruling: &Ruling, after: &Frame, effort| {
        if !play.json {
            return output::line(format_args!("player {}: {ruling}", ruling.player));
        }
        output::json(&StrokeLine {
            frame,
            player: ruling.player,
            on: names(&ruling.on),
            call: ruling.call,
            first_hit: names(&ruling.first_hit),
            potted: names(&ruling.potted),
            points: ruling.points,
            foul: ruling.foul.is_some().into(),
            offence: ruling.foul,
            illegal_break: ruling.illegal_break,
            groups: [0, 1].map(|side| after.group(side)),
            score: after.scores,
            ruling: ruling.to_string(),
            effort,
        })
    };
    let finished = |line| if play.json { output::json(&line) } else { print_result(&line) };
    play.run(Match::new(game, play.setup())?, stroke, finished)
}

fn names(balls: &[usize]) -> Vec<String> {
    balls.iter().map(|&ball| if ball == CUE { "cue".into() } else { ball.to_string() }).collect()
}

fn print_result(&FrameLine { frame, winner, frames_won: [first, second], .. }: &FrameLine<Ending>) -> Result<()> {
    output::line(format_args!("Rack {frame} to player {}. Racks {first} - {second}.", winner.unwrap_or_default()))
}
