//! Prints random shots of pool with their rulings, one line of JSON each, for another referee to check.
//!
//! ```text
//! cargo run --release --example pool_rulings -- [SHOTS OF EACH GAME] [SEED]
//! ```
//!
//! The shots follow on through whole racks. Half are a club player's, and the others are those with a random pace and
//! a poor or a random aim, so that there are pots and endings as well as every kind of foul.

use std::error::Error;
use std::f64::consts::PI;

use carom_cue::Random;
use carom_cue::opponent::Opponent;
use carom_cue::pool::{Action, Game, Length, Match, Setup};
use serde_json::json;

fn main() -> Result<(), Box<dyn Error>> {
    let number = |index, default| std::env::args().nth(index).map_or(Ok(default), |text| text.parse::<u32>());
    let (shots, seed) = (number(1, 1000)?, number(2, 0)?);
    let (player, mut random) = (Opponent::new(3)?, Random::new(seed.into(), 0));
    for kind in [Game::Eight, Game::Nine] {
        let mut game = Match::new(kind, Setup { length: Length::FirstTo(shots), seed, ..Setup::default() })?;
        let mut left = shots;
        while left > 0 {
            let (before, mut action) = (game.frame().clone(), player.decide(&game).action);
            if let Action::Stroke(stroke) = &mut action
                && random.below(2) == 0
            {
                stroke.strike.speed = 8.0 * random.between(0.1, 1.0).powi(2);
                stroke.strike.aim += random.between(-1.0, 1.0) * [0.03, PI][random.below(2)];
            }
            if let Some(played) = game.act(action)? {
                let (events, after) = (played.shot.events(), game.frame());
                println!("{}", json!({ "before": before, "events": events, "ruling": played.ruling, "after": after }));
                left -= 1;
            }
        }
    }
    Ok(())
}
