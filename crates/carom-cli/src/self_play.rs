//! What `carom snooker` and `carom pool` share: their flags, and the computer playing itself.

use std::time::Instant;

use anyhow::Result;
use carom_cue::opponent::{Opponent, Playable};
use carom_cue::rules::{Action, Length, Match, Setup};
use clap::value_parser;
use serde::Serialize;

#[derive(clap::Args)]
pub struct SelfPlay {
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
    pub json: bool,
}

/// What went into a stroke, and into any choice before it.
#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Effort {
    think_ms: f64,
    simulations: u32,
}

/// The line of JSON for a finished frame.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FrameLine<E> {
    pub frame: u32,
    pub winner: Option<usize>,
    score: [u32; 2],
    pub highest_break: u32,
    pub ending: E,
    #[serde(skip)]
    pub frames_won: [u32; 2],
}

impl SelfPlay {
    pub fn setup(&self) -> Setup {
        Setup { length: Length::FirstTo(self.frames), seed: self.seed, ..Setup::default() }
    }

    /// Plays the frames. `stroke` is given the frame's number, a ruling, the frame after it, and the effort.
    pub fn run<F: Playable>(
        &self,
        mut game: Match<F>,
        stroke: impl Fn(u32, &F::Ruling, &F, Effort) -> Result<()>,
        finished: impl Fn(FrameLine<F::Ending>) -> Result<()>,
    ) -> Result<()> {
        let players = [Opponent::new(self.level)?, Opponent::new(self.against.unwrap_or(self.level))?];
        for frame in 1..=self.frames {
            if frame > 1 {
                game.act(Action::NextFrame)?;
            }
            let mut effort = Effort::default();
            let result = loop {
                if let Some(result) = game.frame().result() {
                    break result;
                }
                let start = Instant::now();
                let decision = players[game.frame().players()[0] % 2].decide(&game);
                effort.think_ms += start.elapsed().as_secs_f64() * 1e3;
                effort.simulations += decision.simulations;
                if let Some(played) = game.act(decision.action)? {
                    stroke(frame, &played.ruling, game.frame(), std::mem::take(&mut effort))?;
                }
            };
            finished(FrameLine {
                frame,
                winner: result.winner,
                score: result.scores,
                highest_break: result.highest_breaks[0].max(result.highest_breaks[1]),
                ending: result.ending,
                frames_won: game.frames_won(),
            })?;
        }
        Ok(())
    }
}
