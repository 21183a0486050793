//! What sets the levels apart.

use crate::Random;
use crate::rules::{MAX_CUE_SPEED, MAX_OFFSET, Stroke};

/// How many levels there are.
pub const LEVELS: usize = 5;

#[derive(Debug)]
pub struct Skill {
    /// Standard deviation of the aim of a gentle stroke, in radians.
    pub aim: f64,
    /// Standard deviation of the cue's speed, as a fraction of it.
    pub pace: f64,
    /// The most spin that it uses, in ball radii.
    pub spin: f64,
    /// How many strokes it draws, of pots and again of safeties. It simulates three times as many shots.
    pub breadth: usize,
    /// What it expects from an easy chance, as its game values things. The higher, the more it plays for position and
    /// for safety.
    pub stake: f64,
}

/// The errors of one stroke in aim, pace and height of the tip, in standard deviations.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slip([f64; 3]);

impl Slip {
    pub fn draw(random: &mut Random) -> Self {
        Self([(); 3].map(|()| random.normal()))
    }

    pub fn opposite(self) -> Self {
        Self(self.0.map(|error| -error))
    }
}

impl Skill {
    /// The stroke that comes out when `intended` is played.
    pub(super) fn execute<N>(&self, intended: Stroke<N>, Slip([aim, pace, height]): Slip) -> Stroke<N> {
        let mut strike = intended.strike;
        // Power and side both cost accuracy: half as much error again at 4 m/s, or with full side.
        strike.aim += aim * self.aim * (1.0 + strike.speed * strike.speed / 32.0 + strike.side.abs());
        strike.speed = (strike.speed * (1.0 + pace * self.pace)).clamp(0.0, MAX_CUE_SPEED);
        let room = (MAX_OFFSET * MAX_OFFSET - strike.side * strike.side).sqrt();
        strike.top = (strike.top + height * 0.5 * self.pace).clamp(-room, room);
        Stroke { strike, ..intended }
    }
}
