use std::fmt;

use serde::{Deserialize, Serialize};

use super::{CUE, Call, Ending, Group};

/// What made a stroke a foul.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "PoolOffence"))]
#[serde(tag = "type", content = "ball", rename_all = "camelCase")]
pub enum Offence {
    /// The cue ball hit no ball.
    NothingHit,
    /// The cue ball hit this ball first.
    WrongBallFirst(usize),
    /// From behind the head string, the cue ball hit this ball without first crossing the string.
    BehindHeadString(usize),
    /// The cue ball was potted.
    Scratch,
    /// A nine-ball break potted nothing, and drove fewer than four balls to a cushion.
    ClosedBreak,
    /// Nothing was potted, and no ball reached a cushion after the hit.
    NoCushion,
}

/// The referee's account of a stroke. It displays as what a referee would say. Balls are given by number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "PoolRuling"))]
#[serde(rename_all = "camelCase")]
pub struct Ruling {
    /// Who played.
    pub player: usize,
    /// The balls that could be hit first.
    pub on: Vec<usize>,
    /// What was called.
    pub call: Option<Call>,
    /// What the cue ball hit first: several in a split hit.
    pub first_hit: Vec<usize>,
    /// What went down, the cue ball included.
    pub potted: Vec<usize>,
    /// How many of them count for the striker, who plays on unless it is 0.
    pub points: u32,
    /// The first offence. The next player has the ball in hand.
    #[cfg_attr(feature = "typescript", tsify(type = "PoolOffence | null"))]
    pub foul: Option<Offence>,
    /// Whether an eight-ball break potted nothing, and drove fewer than four balls to a cushion.
    pub illegal_break: bool,
    /// The striker's group, if this stroke decided it.
    pub group: Option<Group>,
    /// The ball that went down and has come back.
    pub spotted: Option<usize>,
    /// How the stroke ended the rack, if it did.
    #[cfg_attr(feature = "typescript", tsify(type = "PoolEnding | null"))]
    pub ending: Option<Ending>,
}

impl Ruling {
    fn write_offence(&self, f: &mut fmt::Formatter<'_>, offence: Offence) -> fmt::Result {
        match (offence, self.on.as_slice()) {
            (Offence::NothingHit, _) => write!(f, "the cue ball hit nothing"),
            (Offence::WrongBallFirst(ball), [on]) => write!(f, "the {ball} was hit first, but the {on} was on"),
            (Offence::WrongBallFirst(ball), _) => write!(f, "the {ball} was hit first, and was not on"),
            (Offence::BehindHeadString(ball), _) => write!(f, "the {ball} was hit from behind the head string"),
            (Offence::Scratch, _) => write!(f, "the cue ball was potted"),
            (Offence::ClosedBreak, _) => write!(f, "the break drove fewer than four balls to a cushion"),
            (Offence::NoCushion, _) => write!(f, "no ball reached a cushion after the hit"),
        }
    }

    fn write_stroke(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let potted: Vec<_> = self.potted.iter().filter(|&&ball| ball != CUE).map(usize::to_string).collect();
        let Some((last, others)) = potted.split_last() else {
            return f.write_str(match self.call {
                Some(Call::PushOut) => "Push out",
                Some(Call::Safety) => "Safety",
                _ => "Nothing potted",
            });
        };
        let list = if others.is_empty() { last.clone() } else { format!("{} and {last}", others.join(", ")) };
        let how = match self.call {
            _ if self.points > 0 || self.ending.is_some() => "",
            Some(Call::PushOut) => " on a push out",
            Some(Call::Safety) => " on a safety",
            Some(Call::Pot { .. }) => ", but the call was not made",
            None => " without a call",
        };
        write!(f, "Potted the {list}{how}")
    }
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.illegal_break, self.foul) {
            (true, foul) => {
                f.write_str("Illegal break: fewer than four balls reached a cushion")?;
                f.write_str(if foul.is_some() { ", and the cue ball was potted" } else { "" })?;
            }
            (false, Some(offence)) => {
                f.write_str("Foul: ")?;
                self.write_offence(f, offence)?;
            }
            (false, None) => self.write_stroke(f)?,
        }
        self.spotted.iter().try_for_each(|ball| write!(f, ". The {ball} is spotted"))?;
        f.write_str(match (self.ending, self.group) {
            (Some(Ending::LastBall), _) => ". That wins the rack.",
            (Some(Ending::EightTooSoon), _) => ". The 8 went down too soon, which loses the rack.",
            (Some(Ending::EightOnAFoul), _) => ". The 8 went down on a foul, which loses the rack.",
            (Some(Ending::EightUncalled), _) => ". That pocket was not called for the 8, which loses the rack.",
            (Some(Ending::ThreeFouls), _) => ". A third foul in a row loses the rack.",
            (_, Some(Group::Solids)) => ", and takes the solids.",
            (_, Some(Group::Stripes)) => ", and takes the stripes.",
            (Some(Ending::Conceded) | None, None) => ".",
        })
    }
}
