use super::candidates::Candidates;
use super::mouths::Mouth;
use super::skill::{LEVELS, Skill};
use crate::rules::{ActionOf, Lie, Referee, Stroke};
use crate::{Ball, Event};

/// So many strokes without a pot make it half as careful, so that no frame ends in stalemate.
const PATIENCE: f64 = 16.0;

/// How much a safety's merit still counts after so many strokes without a pot, from 1 down to 0.
pub(super) fn care(quiet_strokes: u32) -> f64 {
    let idle = f64::from(quiet_strokes) / PATIENCE;
    1.0 / (1.0 + idle * idle)
}

/// What the search has to be told about a game. Values are in units of the game's own choosing, and what is worth so
/// much to one side costs the other as much.
pub trait Tactics: Referee {
    /// From level 1 up.
    const SKILLS: &'static [Skill; LEVELS];
    /// What winning the frame is worth.
    const WIN: f64;

    /// The pockets of the game's table.
    fn mouths() -> &'static [Mouth];

    /// An attack worth this much is better than any defence could be.
    fn good_enough(skill: &Skill) -> f64;

    /// An action that needs no search, if one is due.
    fn formality(&self) -> Option<ActionOf<Self>>;

    /// Whether a re-rack would cost this side a clear lead.
    fn is_well_ahead(&self, side: usize) -> bool;

    /// The balls, with every one that could be nominated counted as on.
    fn targets(&self) -> Lie<'_> {
        Self::lie(self.position())
    }

    /// What to declare when playing at a ball, either for a pocket or for safety.
    fn nominate(&self, ball: usize, pocket: Option<usize>) -> Option<Self::Nomination>;

    /// The strokes that are tried first.
    fn attacks(&self, candidates: &mut Candidates<Self>) -> Vec<Stroke<Self::Nomination>> {
        candidates.pots()
    }

    /// The strokes that are tried if no attack is good enough.
    fn defences(&self, candidates: &mut Candidates<Self>) -> Vec<Stroke<Self::Nomination>>;

    /// What a stroke is worth to the striker, given its events and where it left the balls.
    fn value(
        &self,
        stroke: &Stroke<Self::Nomination>,
        events: &[Event],
        rest: impl Iterator<Item = Ball>,
        skill: &Skill,
    ) -> f64;
}
