//! A computer player for snooker.
//!
//! ```
//! use carom_cue::opponent::Opponent;
//! use carom_cue::snooker::{Match, Setup};
//!
//! let mut game = Match::new(Setup::default())?;
//! let computer = Opponent::new(2)?;
//! while game.frame().strokes < 3 {
//!     let action = computer.decide(&game).action;
//!     if let Some(played) = game.act(action)? {
//!         println!("{}", played.ruling);
//!     }
//! }
//! # Ok::<(), carom_cue::Error>(())
//! ```
//!
//! It draws pots and safety strokes at random, plays each in the simulator with the errors that its own arm makes,
//! has the referee judge the outcome, and spends more trials on those that do best. The stroke that it then plays has
//! a fresh error, which it has not seen.
//!
//! It keeps no state and reads no clock. A decision depends only on the level and the [`Match`], so it can be made on
//! another thread from a saved game, and it comes out the same every time.

mod candidates;
mod mouths;
mod prospects;
mod search;
mod skill;

use serde::{Deserialize, Serialize};

use crate::error::{Result, check_range};
use crate::snooker::{Action, Choice, Frame, Match, Phase};
use search::Search;
use skill::{LEVELS, Skill, Slip};

/// It concedes when it needs more penalty points than this: four snookers.
const HOPELESS: i64 = 16;

/// A computer player of one level.
#[derive(Clone, Copy, Debug)]
pub struct Opponent {
    skill: &'static Skill,
}

/// What the computer does next, and the effort it took to decide.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    /// For [`Match::act`].
    pub action: Action,
    /// Shots simulated.
    pub simulations: u32,
}

impl Opponent {
    /// A player from level 1, a beginner, to level 5, a professional.
    pub fn new(level: u8) -> Result<Self> {
        check_range("level", level.into(), 1.0..=LEVELS.len() as f64)?;
        Ok(Self { skill: &LEVELS[usize::from(level) - 1] })
    }

    /// Acts for whoever is to play or choose. When the frame is over, that is to ask for the next.
    pub fn decide(&self, game: &Match) -> Decision {
        let frame = game.frame();
        let mut search = Search::new(self.skill, game.random(1));
        let action = match frame.phase {
            Phase::Over { .. } => Action::NextFrame,
            Phase::Toss => Action::Choose(Choice::Play),
            _ if is_hopeless(frame) => Action::Concede(frame.side()),
            _ if frame.can_claim() && frame.current_break == 0 => Action::Claim,
            Phase::Foul => Action::Choose(choose(&mut search, frame)),
            Phase::Play => {
                Action::Stroke(self.skill.execute(search.best(frame).stroke, Slip::draw(&mut game.random(2))))
            }
        };
        Decision { action, simulations: search.simulations() }
    }
}

fn is_hopeless(frame: &Frame) -> bool {
    let remaining = i64::from(frame.position.points_remaining());
    // A foul on the last black ends the frame, so no snooker can help there.
    let obtainable = if remaining > 7 { HOPELESS } else { 0 };
    frame.current_break == 0 && frame.black_toss.is_some() && -frame.lead() > remaining + obtainable
}

/// Weighs each choice by the best stroke that it leads to, taking the other side to be as good as itself.
fn choose(search: &mut Search, frame: &Frame) -> Choice {
    let worth = |&choice: &Choice| {
        let mut next = frame.clone();
        next.choose(choice).ok()?;
        let value = search.best(&next).value;
        Some((choice, if next.side() == frame.side() { value } else { -value }))
    };
    frame
        .choices()
        .iter()
        .filter_map(worth)
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(Choice::Play, |(choice, _)| choice)
}
