//! The computer playing itself against the clock, for the benchmarks.

use std::time::Instant;

use carom_cue::Result;
use carom_cue::opponent::{Opponent, Playable};
use carom_cue::rules::{Length, Match, Played, Setup};

/// What some frames took.
#[derive(Default)]
pub struct Tally {
    pub strokes: f64,
    pub simulations: f64,
    pub seconds: f64,
    /// Of one decision, in seconds.
    pub longest: f64,
}

/// A match that is long enough for so many frames.
pub fn setup(frames: u32, seed: u32) -> Setup {
    Setup { length: Length::FirstTo(frames), seed, ..Setup::default() }
}

/// Plays so many frames between two levels. `watch` sees each stroke, and the frame after it.
pub fn play<F: Playable>(
    game: &mut Match<F>,
    levels: [u8; 2],
    frames: u32,
    mut watch: impl FnMut(&Played<F>, &F),
) -> Result<Tally> {
    let players = [Opponent::new(levels[0])?, Opponent::new(levels[1])?];
    let mut tally = Tally::default();
    while game.results().len() < frames as usize {
        let start = Instant::now();
        let decision = players[game.frame().players()[0] % 2].decide(game);
        let seconds = start.elapsed().as_secs_f64();
        (tally.seconds, tally.longest) = (tally.seconds + seconds, tally.longest.max(seconds));
        tally.simulations += f64::from(decision.simulations);
        if let Some(played) = game.act(decision.action)? {
            tally.strokes += 1.0;
            watch(&played, game.frame());
        }
    }
    Ok(tally)
}

/// Has each level play the one below it, in a match that `start` makes.
pub fn ladder<F: Playable>(frames: u32, start: impl Fn() -> Result<Match<F>>) -> Result<()> {
    for level in 2..=5 {
        let mut game = start()?;
        play(&mut game, [level, level - 1], frames, |_, _| {})?;
        let [won, lost] = game.frames_won();
        println!("level {level} against level {}: {won} - {lost}", level - 1);
    }
    Ok(())
}
