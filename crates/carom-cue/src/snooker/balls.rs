use std::fmt;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::rules::{self, BallSet, CUE};
use crate::{Ball, Physics};

/// How many balls there are. The cue ball has index 0, yellow to black are 1 to 6, and the reds follow.
pub const BALLS: usize = 22;
pub(crate) const RADIUS: f64 = Physics::SNOOKER.radius;

/// Where each ball lies, by index. `None` is off the table.
pub type Layout = [Option<DVec2>; BALLS];

/// Where the balls of a snooker [`Shot`](crate::Shot) are.
pub fn layout_of(balls: impl IntoIterator<Item = Ball>) -> Layout {
    rules::layout_of(balls)
}

/// What a ball is, in order of value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Colour {
    Cue,
    Red,
    Yellow,
    Green,
    Brown,
    Blue,
    Pink,
    Black,
}

impl Colour {
    /// The six balls that have spots, in rising value.
    pub const SPOTTED: [Self; 6] = [Self::Yellow, Self::Green, Self::Brown, Self::Blue, Self::Pink, Self::Black];

    /// The colour of the ball with this index.
    pub fn of(ball: usize) -> Self {
        match ball {
            CUE => Self::Cue,
            1..=6 => Self::SPOTTED[ball - 1],
            _ => Self::Red,
        }
    }

    /// The index of the ball of this colour, or of the first red.
    pub fn index(self) -> usize {
        match self {
            Self::Cue => CUE,
            Self::Red => 7,
            _ => self as usize - 1,
        }
    }

    /// The ball of this colour, or all the reds.
    pub(crate) fn balls(self) -> BallSet {
        if self == Self::Red { REDS } else { BallSet::one(self.index()) }
    }

    /// Points for potting it: from 1 for a red to 7 for the black, and 0 for the cue ball.
    pub fn value(self) -> u32 {
        self as u32
    }

    /// Its name in lower case, as files spell it.
    pub fn name(self) -> &'static str {
        ["cue", "red", "yellow", "green", "brown", "blue", "pink", "black"][self as usize]
    }
}

/// As it is called in a sentence: "a red", "the blue".
impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cue => f.write_str("the cue ball"),
            Self::Red => f.write_str("a red"),
            _ => write!(f, "the {}", self.name()),
        }
    }
}

pub(crate) const COLOURS: BallSet = BallSet::range(1, 7);
pub(crate) const REDS: BallSet = BallSet::range(7, BALLS);

/// The colour of each ball of a set.
pub(crate) fn colours(balls: BallSet) -> impl Iterator<Item = Colour> {
    balls.iter().map(Colour::of)
}
