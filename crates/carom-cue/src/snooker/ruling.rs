use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Colour, Ending};

/// What made a stroke a foul.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", content = "ball", rename_all = "camelCase")]
pub enum Offence {
    /// A colour was on, and none was nominated.
    NoNomination,
    /// The stroke moved this ball, which was touching the cue ball.
    Push(Colour),
    /// The cue ball hit no ball.
    NothingHit,
    /// The cue ball hit this ball first.
    WrongBallFirst(Colour),
    /// The cue ball hit this ball at the same instant as the ball on.
    SplitHit(Colour),
    /// This ball was potted, and was not on.
    WrongBallPotted(Colour),
    /// The cue ball was potted.
    InOff,
    /// Nothing was scored, and the opponent is snookered by this ball, which was the free ball.
    SnookerBehindFreeBall(Colour),
}

/// The gravest offence of a stroke.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Foul {
    /// What was done.
    pub offence: Offence,
    /// Points to the other side, from 4 to 7.
    pub penalty: u32,
}

/// The referee's account of a stroke. It displays as what a referee would say.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Ruling {
    /// Who played.
    pub player: usize,
    /// The ball that was on, unless a colour was due and none was nominated.
    pub on: Option<Colour>,
    /// The ball that was nominated as a free ball.
    pub free_ball: Option<Colour>,
    /// What the cue ball hit first: several in a split hit. A touching ball that was on counts as hit.
    pub first_hit: Vec<Colour>,
    /// What went down, the cue ball included.
    pub potted: Vec<Colour>,
    /// Scored by the striker.
    pub points: u32,
    /// If there is one, `points` is 0.
    pub foul: Option<Foul>,
    /// Whether a miss was called, so that the balls can be restored.
    pub miss: bool,
    /// Whether the next player has a free ball.
    pub gives_free_ball: bool,
    /// Whether the cue ball has stopped touching another.
    pub touching_ball: bool,
    /// Whether the scores finished level, so that the black is back on its spot.
    pub respotted_black: bool,
    /// How the stroke ended the frame, if it did.
    pub ending: Option<Ending>,
}

impl Ruling {
    fn write_offence(&self, f: &mut fmt::Formatter<'_>, offence: Offence) -> fmt::Result {
        let due = self.free_ball.or(self.on).unwrap_or(Colour::Cue);
        let role = if self.free_ball.is_some() { "the free ball" } else { "on" };
        match offence {
            Offence::NoNomination => write!(f, "no colour was nominated"),
            Offence::Push(ball) => write!(f, "a push stroke moved {ball}, which was touching the cue ball"),
            Offence::NothingHit => write!(f, "the cue ball hit nothing"),
            Offence::WrongBallFirst(ball) => write!(f, "{ball} was hit first, but {due} was {role}"),
            Offence::SplitHit(ball) => write!(f, "{ball} was hit at the same instant as {due}"),
            Offence::WrongBallPotted(ball) => write!(f, "{ball} was potted, but {due} was {role}"),
            Offence::InOff => write!(f, "the cue ball was potted"),
            Offence::SnookerBehindFreeBall(ball) => {
                write!(f, "the cue ball was left snookered behind {ball}, the free ball")
            }
        }
    }

    fn write_pots(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reds = self.potted.iter().filter(|&&ball| ball == Colour::Red).count();
        let colours = self.potted.iter().filter(|&&ball| ball != Colour::Red || reds == 1);
        let names: Vec<_> = colours.map(Colour::to_string).chain((reds > 1).then(|| format!("{reds} reds"))).collect();
        let unit = if self.points == 1 { "point" } else { "points" };
        write!(f, "{} {unit} for {}", self.points, names.join(" and "))
    }
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.foul {
            Some(Foul { offence, penalty }) => {
                write!(f, "Foul{}, {penalty} away: ", if self.miss { " and a miss" } else { "" })?;
                self.write_offence(f, offence)?;
            }
            None if self.points > 0 => self.write_pots(f)?,
            None => f.write_str("No score")?,
        }
        let remarks = [
            (self.gives_free_ball, "Free ball"),
            (self.touching_ball, "Touching ball"),
            (self.respotted_black, "The scores are level, so the black is re-spotted"),
            (self.ending == Some(Ending::ThreeMisses), "A third miss with a full ball in sight loses the frame"),
            (self.ending == Some(Ending::LastBlack), "That ends the frame"),
        ];
        remarks.iter().filter(|(applies, _)| *applies).try_for_each(|(_, remark)| write!(f, ". {remark}"))?;
        f.write_str(".")
    }
}
