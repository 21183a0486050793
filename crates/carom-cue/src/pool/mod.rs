//! Eight-ball and nine-ball, under the rules of the World Pool-Billiard Association, on a nine-foot table.
//!
//! ```
//! use carom_cue::pool::{Action, Game, Match, Setup, Stroke};
//! use carom_cue::{Strike, dvec2};
//!
//! let mut game = Match::new(Game::Nine, Setup { breaker: Some(0), ..Setup::default() })?;
//! let short = Stroke { strike: Strike::new(0.2, 1.5), place: Some(dvec2(0.6, 0.5)), nominate: None };
//! let played = game.act(Action::Stroke(short))?.expect("a stroke gives a shot and a ruling");
//!
//! assert_eq!(played.ruling.to_string(), "Foul: the cue ball hit nothing.");
//! assert!(game.frame().position.lie().in_hand());
//! # Ok::<(), carom_cue::Error>(())
//! ```
//!
//! The layers are those of [`snooker`](crate::snooker): a [`Position`], a [`Frame`] that rules on a shot's events, and
//! a [`Match`]. A ball's index is its number, and the cue ball's is 0. The head cushion is at y = 0.

mod balls;
mod frame;
mod judge;
mod position;
mod referee;
mod ruling;

pub use balls::{BALLS, FOOT_SPOT, Game, Group, HEAD_STRING, Layout};
pub use frame::{Choice, Ending, Frame, Phase};
pub use position::{Call, Position, Stage};
pub use ruling::{Offence, Ruling};

use crate::rules;
pub use crate::rules::{CUE, Length, Setup};

/// A match of pool. It is won by frames, never on aggregate.
pub type Match = rules::Match<Frame>;
/// Everything that can be done in one.
pub type Action = rules::Action<Call, Choice>;
/// What a player does at the table. It nominates a [`Call`].
pub type Stroke = rules::Stroke<Call>;
/// A stroke that has been played.
pub type Played = rules::Played<Frame>;
/// A finished rack.
pub type FrameResult = rules::FrameResult<Ending>;
