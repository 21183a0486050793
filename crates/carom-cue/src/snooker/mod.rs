//! The game of snooker: the table's markings, a referee, frames and matches.
//!
//! ```
//! use carom_cue::snooker::{Action, Match, Setup, Stroke};
//! use carom_cue::{Strike, dvec2};
//!
//! let mut game = Match::new(Setup { breaker: Some(0), ..Setup::default() })?;
//! let short = Stroke { strike: Strike::new(0.2, 1.5), place: Some(dvec2(1.0, 0.7)), nominate: None };
//! let played = game.act(Action::Stroke(short))?.expect("a stroke gives a shot and a ruling");
//!
//! assert_eq!(played.ruling.to_string(), "Foul and a miss, 4 away: the cue ball hit nothing.");
//! assert_eq!(game.frame().scores, [0, 4]);
//! # Ok::<(), carom_cue::Error>(())
//! ```
//!
//! Each layer is plain serde data, and uses only the one before it:
//!
//! - A [`Position`] is what the striker faces. It can simulate a stroke, for a guide or a replay.
//! - A [`Frame`] adds the scores and whose turn it is. [`Frame::rule`] is the referee: a pure step from a shot's
//!   events to a [`Ruling`].
//! - A [`Match`] joins the referee to the simulator, counts frames, and is what a game saves.
//!
//! There are two *sides*, 0 and 1. *Players* 0 and 2 are on side 0, and players 1 and 3 on side 1.

mod balls;
mod frame;
mod judge;
mod position;
mod referee;
mod ruling;
mod spots;
mod standing;

pub use balls::{BALLS, Colour, Layout, layout_of};
pub(crate) use balls::{COLOURS, RADIUS, REDS, colours};
pub use frame::{Choice, Ending, Frame, Phase};
pub use position::{On, Position};
pub use ruling::{Foul, Offence, Ruling};
pub use spots::{D_CENTER, D_RADIUS, in_the_d};
pub use standing::Aggregate;

use crate::rules;
pub use crate::rules::{CUE, Length, MAX_CUE_SPEED, MAX_OFFSET, Setup};

/// A match of snooker.
pub type Match = rules::Match<Frame>;
/// Everything that can be done in one.
pub type Action = rules::Action<Colour, Choice>;
/// What a player does at the table. It nominates the colour after a red, or the free ball.
pub type Stroke = rules::Stroke<Colour>;
/// A stroke that has been played.
pub type Played = rules::Played<Frame>;
/// A finished frame.
pub type FrameResult = rules::FrameResult<Ending>;
