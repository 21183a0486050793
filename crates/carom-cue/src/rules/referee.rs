use std::fmt::{Debug, Display};

use glam::DVec2;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{FrameResult, Length, Lie, Stroke};
use crate::error::{Error, Result, require};
use crate::{Random, Shot};

/// No frame comes near this score or this many strokes, and sums of such numbers cannot overflow.
pub(crate) const MAX_COUNT: u32 = 1_000_000;

/// Adds to a count, but not past what a save may hold.
pub(crate) fn count(total: &mut u32, more: u32) {
    *total = total.saturating_add(more).min(MAX_COUNT);
}

pub(crate) fn check_counts(counts: &[[u32; 2]]) -> Result<()> {
    require(counts.as_flattened().iter().all(|&count| count <= MAX_COUNT), "a score or a count is impossible")
}

/// What can be kept in a saved game.
pub trait Data: Clone + Debug + PartialEq + Serialize + DeserializeOwned + 'static {}

impl<T: Clone + Debug + PartialEq + Serialize + DeserializeOwned + 'static> Data for T {}

/// The state of one frame of some game, with the rules that move it on. A [`Match`](super::Match) needs no more.
///
/// A method that is refused changes nothing. The match calls those that change a frame only while it is in play, but
/// for [`next_frame`](Self::next_frame) and [`follow`](Self::follow).
pub trait Referee: Data {
    /// What the striker faces.
    type Position: Data + Copy;
    /// What a player declares before a stroke.
    type Nomination: Data + Copy;
    /// An answer to a foul, a toss or the like.
    type Choice: Data + Copy;
    /// The account of a stroke. It displays as what a referee would say.
    type Ruling: Data + Display;
    /// How a frame ends.
    type Ending: Data + Copy;

    /// The balls, and which is on.
    fn position(&self) -> &Self::Position;

    /// The geometry of a position.
    fn lie(position: &Self::Position) -> Lie<'_>;

    /// The players in their order of play, from whoever is to play or choose.
    fn players(&self) -> [usize; 4];

    /// Strokes since the balls were racked.
    fn strokes(&self) -> u32;

    /// What the player can choose. Empty unless an answer is awaited.
    fn choices(&self) -> &'static [Self::Choice];

    /// How the frame ended, if it has.
    fn result(&self) -> Option<FrameResult<Self::Ending>>;

    /// What a stroke declares: its own nomination, if that is allowed, or else what the way of the cue ball in its
    /// `shot` makes plain. The error is [`Error::NominationNeeded`] if the player has to be asked.
    fn nomination(&self, stroke: &Stroke<Self::Nomination>, shot: &Shot) -> Result<Option<Self::Nomination>>;

    /// Whether the cue ball may hit the ball with this index first.
    fn may_hit_first(&self, ball: usize, nomination: Option<Self::Nomination>) -> bool;

    /// Rules on a stroke, and moves the frame on. To play while a choice is awaited is to choose to play.
    fn rule_on(&mut self, stroke: &Stroke<Self::Nomination>, shot: &Shot) -> Result<Self::Ruling>;

    /// Takes one of the [`choices`](Self::choices). `random` is for a new rack.
    fn answer(&mut self, choice: Self::Choice, random: &mut Random) -> Result<()>;

    /// Gives the frame to the side that is not `side`.
    fn concede(&mut self, side: usize) -> Result<()>;

    /// Ends a frame that the other side can no longer win, where the rules allow that.
    fn claim(&mut self) -> Result<()> {
        Err(Error::Invalid("this game has no claims"))
    }

    /// Changes which partner of a side plays first.
    fn swap_partners(&mut self, side: usize) -> Result<()>;

    /// Starts again after a stalemate, with the same player to open.
    fn rerack(&mut self, random: &mut Random);

    /// Racks for the frame after this one, which the other side opens.
    fn next_frame(&mut self, random: &mut Random);

    /// Puts the ball with this index somewhere else, or off the table, outside the rules. The result is not checked.
    fn arrange(&mut self, ball: usize, at: Option<DVec2>);

    /// Learns its place in a match of this length, or refuses such a match.
    fn follow(&mut self, length: Length, earlier: &[FrameResult<Self::Ending>]) -> Result<()>;

    /// Makes good what an older `version` of the saved match did not hold.
    fn migrate(&mut self, _version: u32) {}

    /// Refuses a state that the rules could not go on from.
    fn check(&self) -> Result<()>;
}
