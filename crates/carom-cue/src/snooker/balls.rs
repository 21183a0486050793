use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::{Ball, Physics};

/// How many balls there are. The cue ball has index 0, yellow to black are 1 to 6, and the reds follow.
pub const BALLS: usize = 22;
/// The index of the cue ball.
pub const CUE: usize = 0;
pub(crate) const RADIUS: f64 = Physics::SNOOKER.radius;

/// Where each ball lies, by index. `None` is off the table.
pub type Layout = [Option<DVec2>; BALLS];

/// Where the balls of a snooker [`Shot`](crate::Shot) are.
pub fn layout_of(balls: impl IntoIterator<Item = Ball>) -> Layout {
    let mut layout = [None; BALLS];
    layout.iter_mut().zip(balls).for_each(|(place, ball)| *place = (!ball.potted).then_some(ball.at));
    layout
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

/// A set of ball indices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct BallSet(u32);

impl BallSet {
    pub const NONE: Self = Self(0);
    pub const COLOURS: Self = Self(0b111_1110);
    pub const REDS: Self = Self((1 << BALLS) - (1 << 7));
    pub const OBJECTS: Self = Self(Self::COLOURS.0 | Self::REDS.0);

    pub fn one(ball: usize) -> Self {
        Self(1 << ball)
    }

    pub fn of_colour(colour: Colour) -> Self {
        if colour == Colour::Red { Self::REDS } else { Self::one(colour.index()) }
    }

    pub fn on_table(layout: &Layout) -> Self {
        (0..BALLS).filter(|&ball| layout[ball].is_some()).collect()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn has(self, ball: usize) -> bool {
        self.0 & (1 << ball) != 0
    }

    pub fn size(self) -> u32 {
        self.0.count_ones()
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(lowest)
        })
    }

    pub fn colours(self) -> impl Iterator<Item = Colour> {
        self.iter().map(Colour::of)
    }

    /// The members that are on the table, each with its place.
    pub fn places(self, layout: &Layout) -> impl Iterator<Item = (usize, DVec2)> {
        self.iter().filter_map(|ball| Some((ball, layout[ball]?)))
    }
}

impl FromIterator<usize> for BallSet {
    fn from_iter<I: IntoIterator<Item = usize>>(balls: I) -> Self {
        balls.into_iter().fold(Self::NONE, |set, ball| set | Self::one(ball))
    }
}

impl BitOr for BallSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for BallSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for BallSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
