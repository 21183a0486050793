//! What the page needs of each game, beyond its referee.

mod pool;
mod snooker;

use carom_cue::DVec2;
use carom_cue::opponent::Playable;
use carom_cue::rules::Length;
use serde::Serialize;
use tsify::Tsify;

/// The state of a frame, in its own game's terms.
#[derive(Serialize, Tsify)]
#[serde(tag = "game", rename_all = "camelCase")]
pub enum Rules {
    Snooker(snooker::SnookerRules),
    Eight(pool::PoolRules),
    Nine(pool::PoolRules),
}

/// What the page shows of any ruling.
#[derive(Serialize, Tsify)]
pub struct Summary {
    /// Who played.
    pub player: usize,
    pub points: u32,
    pub foul: bool,
    /// By name.
    pub potted: Vec<String>,
    /// Whether the striker's break goes on.
    #[serde(skip)]
    pub continues: bool,
}

/// What is drawn on the cloth, in metres.
#[derive(Serialize, Tsify)]
pub struct Markings {
    pub lines: Vec<Vec<DVec2>>,
    pub spots: Vec<DVec2>,
}

/// How the cue is laid ready.
pub struct Stance {
    /// Where the ball in hand is first put.
    pub place: DVec2,
    /// Of the cue, in m/s.
    pub speed: f64,
    /// In radians, or none for straight at a ball on.
    pub aim: Option<f64>,
}

/// A game that the page can show.
pub trait Shown: Playable {
    /// The match that one person practises in.
    const PRACTICE: Length;

    fn rules(&self) -> Rules;

    /// Of the balls that the game uses, by index.
    fn names(&self) -> Vec<String>;

    /// The index of the ball that no frame can do without.
    fn last_ball(&self) -> usize;

    fn markings() -> Markings;

    fn stance(&self) -> Stance;

    fn summary(ruling: &Self::Ruling) -> Summary;

    /// Whether the ruling on the last stroke still describes the frame, with no choice or concession since.
    fn stands(&self, ruling: &Self::Ruling) -> bool;
}
