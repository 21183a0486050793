//! What sets the levels apart.

use crate::Random;
use crate::snooker::{MAX_CUE_SPEED, MAX_OFFSET, Stroke};

#[derive(Debug)]
pub(super) struct Skill {
    /// Standard deviation of the aim of a gentle stroke, in radians.
    pub aim: f64,
    /// Standard deviation of the cue's speed, as a fraction of it.
    pub pace: f64,
    /// The most spin that it uses, in ball radii.
    pub spin: f64,
    /// How many strokes it draws, of pots and again of safeties. It simulates three times as many shots.
    pub breadth: usize,
    /// Points that it expects from an easy chance. The higher, the more it plays for position and for safety.
    pub stake: f64,
}

pub(super) const LEVELS: [Skill; 5] = [
    Skill { aim: 0.0070, pace: 0.14, spin: 0.15, breadth: 20, stake: 2.0 },
    Skill { aim: 0.0036, pace: 0.10, spin: 0.30, breadth: 50, stake: 6.0 },
    Skill { aim: 0.0023, pace: 0.08, spin: 0.40, breadth: 120, stake: 12.0 },
    Skill { aim: 0.0015, pace: 0.06, spin: 0.47, breadth: 300, stake: 20.0 },
    Skill { aim: 0.0009, pace: 0.04, spin: 0.47, breadth: 800, stake: 30.0 },
];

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
    pub fn execute(&self, intended: Stroke, Slip([aim, pace, height]): Slip) -> Stroke {
        let mut strike = intended.strike;
        // Power and side both cost accuracy: half as much error again at 4 m/s, or with full side.
        strike.aim += aim * self.aim * (1.0 + strike.speed * strike.speed / 32.0 + strike.side.abs());
        strike.speed = (strike.speed * (1.0 + pace * self.pace)).clamp(0.0, MAX_CUE_SPEED);
        let room = (MAX_OFFSET * MAX_OFFSET - strike.side * strike.side).sqrt();
        strike.top = (strike.top + height * 0.5 * self.pace).clamp(-room, room);
        Stroke { strike, ..intended }
    }
}
