//! A computer player for snooker, eight-ball and nine-ball.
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
mod pool;
mod prospects;
mod search;
mod skill;
mod snooker;
mod tactics;

use serde::{Deserialize, Serialize};

use crate::error::{Result, check_range};
use crate::rules::{Action, ActionOf, Match, Referee};
use search::Search;
use skill::{LEVELS, Slip};
use tactics::Tactics;

/// A game that the computer can play: the `Frame` of [`snooker`](crate::snooker) or of [`pool`](crate::pool).
pub trait Playable: Referee + Tactics {}

impl<F: Tactics> Playable for F {}

/// A computer player of one level.
#[derive(Clone, Copy, Debug)]
pub struct Opponent {
    /// An index into a game's skills.
    rung: usize,
}

/// What the computer does next, and the effort it took to decide.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision<A = crate::snooker::Action> {
    /// For [`Match::act`].
    pub action: A,
    /// Shots simulated.
    pub simulations: u32,
}

impl Opponent {
    /// A player from level 1, a beginner, to level 5, a professional.
    pub fn new(level: u8) -> Result<Self> {
        check_range("level", level.into(), 1.0..=LEVELS as f64)?;
        Ok(Self { rung: usize::from(level) - 1 })
    }

    /// Acts for whoever is to play or choose. When the frame is over, that is to ask for the next.
    pub fn decide<F: Playable>(&self, game: &Match<F>) -> Decision<ActionOf<F>> {
        let (frame, skill) = (game.frame(), &F::SKILLS[self.rung]);
        let mut search = Search::new(skill, game.random(1));
        let action = if frame.result().is_some() {
            Action::NextFrame
        } else if let Some(action) = frame.formality() {
            action
        } else if let Some(choice) = search.choose(frame) {
            Action::Choose(choice)
        } else {
            Action::Stroke(skill.execute(search.best(frame).stroke, Slip::draw(&mut game.random(2))))
        };
        Decision { action, simulations: search.simulations() }
    }

    /// Whether, playing for `side`, it agrees to [`Action::Rerack`]. It does unless that would cost it a clear lead.
    pub fn accepts_rerack<F: Playable>(&self, game: &Match<F>, side: usize) -> bool {
        side < 2 && !game.frame().is_well_ahead(side)
    }
}
