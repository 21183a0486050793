//! What every game shares: strokes, matches, and the [`Referee`] that a game's frame must be.
//!
//! [`snooker`](crate::snooker) and [`pool`](crate::pool) have aliases of these types for their own use. This module is
//! for code that serves any game:
//!
//! ```
//! use carom_cue::rules::{Action, Match, Referee, Setup};
//! use carom_cue::{Result, pool, snooker};
//!
//! fn resign<F: Referee>(mut game: Match<F>) -> Result<Option<usize>> {
//!     game.act(Action::Concede(0))?;
//!     Ok(game.winner())
//! }
//!
//! assert_eq!(resign(snooker::Match::new(Setup::default())?)?, Some(1));
//! assert_eq!(resign(pool::Match::new(pool::Game::Nine, Setup::default())?)?, Some(1));
//! # Ok::<(), carom_cue::Error>(())
//! ```
//!
//! There are two *sides*, 0 and 1. *Players* 0 and 2 are on side 0, and players 1 and 3 on side 1. A rack of pool is a
//! *frame* too.

mod ball_set;
mod contacts;
mod game;
mod lie;
pub(crate) mod order;
mod referee;
pub(crate) mod setting;
mod sight;
mod stroke;
mod zone;

pub(crate) use ball_set::BallSet;
pub(crate) use contacts::{Contacts, SPLIT};
pub use game::{Action, ActionOf, FrameResult, Length, Match, Played, Saved, Setup};
pub use lie::{CUE, Lie, layout_of};
pub use referee::{Data, Referee};
pub(crate) use referee::{MAX_COUNT, check_counts, count};
pub use stroke::{MAX_CUE_SPEED, MAX_OFFSET, Stroke};
pub use zone::Zone;
