//! Who can still win: by the frame's points, or on aggregate by the match's.

use super::{Frame, Position};

/// The points of a frame without a foul: fifteen reds, each with a black, and the colours.
const MAXIMUM: i64 = 147;

/// Where a frame stands in a match on aggregate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aggregate {
    /// Of the earlier frames, by side.
    pub points: [u64; 2],
    /// This one included. It is 0 at the black that settles a level match.
    pub frames_left: u32,
}

impl Frame {
    /// How far the player's side is ahead: negative if it is behind. On aggregate, earlier frames count.
    pub fn lead(&self) -> i64 {
        let total =
            |side: usize| i64::from(self.scores[side]) + self.aggregate.map_or(0, |all| all.points[side] as i64);
        total(self.side()) - total(1 - self.side())
    }

    /// The frames after this one whose points will be added to its own.
    pub(crate) fn frames_to_come(&self) -> u32 {
        self.aggregate.map_or(0, |all| all.frames_left.saturating_sub(1))
    }

    /// How much further the side that trails is behind than it can still score. A colour or a free ball that is due
    /// counts only for the player at the table.
    pub(crate) fn penalty_points_needed(&self) -> i64 {
        let faced = if self.lead() < 0 { self.position } else { Position::new(self.position.balls) };
        self.lead().abs() - i64::from(faced.points_remaining()) - MAXIMUM * i64::from(self.frames_to_come())
    }

    /// Whether either side is further behind than the points on the table, and on aggregate in the frames to come.
    pub fn needs_penalty_points(&self) -> bool {
        self.penalty_points_needed() > 0
    }

    /// Whether the player can claim the frame: more than seven ahead, with only the black left. On aggregate that is
    /// the lead in the match, and only in its last frame.
    pub fn can_claim(&self) -> bool {
        !self.is_over() && self.is_on_last_black() && self.frames_to_come() == 0 && self.lead() > 7
    }
}
