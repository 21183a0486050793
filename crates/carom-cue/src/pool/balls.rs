//! The balls, the markings and the racks.

use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use crate::rules::{BallSet, setting};
use crate::{Physics, Random, Table};

/// How many balls there are: the cue ball, and the numbers 1 to 15. Nine-ball leaves those above 9 off the table.
pub const BALLS: usize = 16;
/// How far up the table the head string is, in metres.
pub const HEAD_STRING: f64 = Table::POOL_SIZE.y / 4.0;
/// Where the apex of the rack stands, and where a ball is spotted.
pub const FOOT_SPOT: DVec2 = dvec2(Table::POOL_SIZE.x / 2.0, Table::POOL_SIZE.y - HEAD_STRING);

/// Where each ball lies, by number. `None` is off the table.
pub type Layout = [Option<DVec2>; BALLS];

/// Which game of pool is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Game {
    /// Eight-ball: pot your group, and then the 8, calling each shot.
    Eight,
    /// Nine-ball: hit the lowest ball first, and win by potting the 9.
    Nine,
}

/// A side's seven balls in eight-ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Group {
    /// 1 to 7.
    Solids,
    /// 9 to 15.
    Stripes,
}

impl Group {
    pub(crate) const BOTH: [Self; 2] = [Self::Solids, Self::Stripes];

    /// The group of the ball with this number. The cue ball and the 8 have none.
    pub fn of(ball: usize) -> Option<Self> {
        Self::BOTH.into_iter().find(|group| ball < BALLS && group.balls().has(ball))
    }

    /// The opponent's.
    pub fn other(self) -> Self {
        if self == Self::Solids { Self::Stripes } else { Self::Solids }
    }

    pub(crate) fn balls(self) -> BallSet {
        if self == Self::Solids { BallSet::range(1, 8) } else { BallSet::range(9, BALLS) }
    }
}

impl Game {
    /// The ball that wins the rack: the 8 or the 9.
    pub fn last_ball(self) -> usize {
        if self == Self::Eight { 8 } else { 9 }
    }

    /// How many object balls are racked.
    pub fn object_balls(self) -> usize {
        if self == Self::Eight { 15 } else { 9 }
    }

    /// The object balls at the start of a rack. The last ball is in the middle of the third row. A triangle has a
    /// solid and a stripe at its back corners, a diamond has the 1 at its apex, and the others are in no order.
    pub(super) fn rack(self, random: &mut Random) -> Layout {
        /// The middle of the third row, and the back corners of a triangle, counting from the apex row by row.
        const SLOTS: (usize, [usize; 2]) = (4, [10, 14]);
        let (rows, mut fixed): (&[u32], _) = match self {
            Self::Eight => {
                let solid = random.below(2);
                let corners = [(SLOTS.1[solid], 1 + random.below(7)), (SLOTS.1[1 - solid], 9 + random.below(7))];
                (&[1, 2, 3, 4, 5], corners.to_vec())
            }
            Self::Nine => (&[1, 2, 3, 2, 1], vec![(0, 1)]),
        };
        fixed.push((SLOTS.0, self.last_ball()));
        let is_loose = |ball: &usize| fixed.iter().all(|(_, other)| other != ball);
        let mut loose: Vec<_> = (1..=self.object_balls()).filter(is_loose).collect();
        let mut layout = [None; BALLS];
        for (slot, at) in setting::rack(FOOT_SPOT, rows, Physics::POOL.radius, random).into_iter().enumerate() {
            let ball = fixed.iter().find(|(other, _)| *other == slot).map(|&(_, ball)| ball);
            layout[ball.unwrap_or_else(|| loose.swap_remove(random.below(loose.len())))] = Some(at);
        }
        layout
    }
}
