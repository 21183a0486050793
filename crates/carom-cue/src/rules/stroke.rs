use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::Strike;

/// The hardest stroke that a player may play, in m/s of the cue.
pub const MAX_CUE_SPEED: f64 = 8.0;
/// The furthest from the centre that a chalked tip grips, in ball radii.
pub const MAX_OFFSET: f64 = 0.5;

/// What a player does at the table. `N` is the game's [nomination](super::Referee::Nomination).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Stroke<N> {
    /// At most [`MAX_CUE_SPEED`] and [`MAX_OFFSET`].
    pub strike: Strike,
    /// Where the cue ball is put, when it is in hand.
    #[serde(default)]
    pub place: Option<DVec2>,
    /// What is declared beforehand: in snooker the colour after a red or the free ball, and in pool the call.
    #[serde(default = "Option::default")]
    pub nominate: Option<N>,
}
