use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::spots::{TOUCHING, is_vacant, rack};
use super::{BALLS, BallSet, CUE, Colour, Layout, in_the_d, sight};
use crate::error::{Error, Result, check_range, require};
use crate::{Ball, Random, Shot, Simulator, Strike};

/// The hardest stroke that a player may play, in m/s of the cue.
pub const MAX_CUE_SPEED: f64 = 8.0;
/// The furthest from the centre that a chalked tip grips, in ball radii.
pub const MAX_OFFSET: f64 = 0.5;

/// What the striker must hit first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum On {
    /// Any red.
    Red,
    /// After a red: the colour that the striker nominates.
    Colour,
    /// Once the reds have gone: the lowest colour on the table.
    Lowest,
}

/// What a player does at the table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Stroke {
    /// At most [`MAX_CUE_SPEED`] and [`MAX_OFFSET`].
    pub strike: Strike,
    /// Where the cue ball is put, when it is in hand.
    #[serde(default)]
    pub place: Option<DVec2>,
    /// The colour after a red, or the free ball.
    #[serde(default)]
    pub nominate: Option<Colour>,
}

/// What the striker faces.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Position {
    /// The cue ball is `None` while it is in hand.
    pub balls: Layout,
    /// The ball on.
    pub on: On,
    /// Whether any ball may be nominated in its place.
    pub free_ball: bool,
}

impl Position {
    /// The start of a frame.
    pub fn racked(random: &mut Random) -> Self {
        Self::new(rack(random))
    }

    /// The start of a turn with the balls lying so.
    pub fn new(balls: Layout) -> Self {
        let reds = BallSet::REDS & BallSet::on_table(&balls);
        Self { balls, on: if reds.is_empty() { On::Lowest } else { On::Red }, free_ball: false }
    }

    /// Whether the cue ball is to be put in the D.
    pub fn in_hand(&self) -> bool {
        self.balls[CUE].is_none()
    }

    /// Whether the cue ball, being in hand, may be put here.
    pub fn can_place(&self, at: DVec2) -> bool {
        self.in_hand() && in_the_d(at) && is_vacant(&self.balls, at)
    }

    /// The ball on, or `None` if it is the striker's choice or the table is cleared.
    pub fn colour_on(&self) -> Option<Colour> {
        self.balls_on().colours().next().filter(|_| self.on != On::Colour)
    }

    pub(crate) fn balls_on(&self) -> BallSet {
        let present = BallSet::on_table(&self.balls);
        match self.on {
            On::Red => present & BallSet::REDS,
            On::Colour => present & BallSet::COLOURS,
            On::Lowest => (present & BallSet::COLOURS).iter().take(1).collect(),
        }
    }

    /// The colours that the striker can nominate: empty unless on a colour or given a free ball.
    pub fn nominations(&self) -> impl Iterator<Item = Colour> {
        self.nominees().colours()
    }

    pub(crate) fn nominees(&self) -> BallSet {
        match self.on {
            On::Colour => self.balls_on(),
            _ if self.free_ball => (BallSet::on_table(&self.balls) & BallSet::COLOURS) - self.balls_on(),
            _ => BallSet::NONE,
        }
    }

    /// The nomination that a stroke's aim makes plain, if any. A touching colour leaves nothing plain.
    pub fn obvious_nomination(&self, stroke: &Stroke) -> Option<Colour> {
        let cue = self.balls[CUE].or(stroke.place)?;
        let aimed_at = sight::first_in_line(&self.balls, cue, stroke.strike.direction())?;
        let nominees = self.nominees();
        (nominees.has(aimed_at) && (self.touching_set() & nominees).is_empty()).then(|| Colour::of(aimed_at))
    }

    /// The indices of the balls that touch the cue ball, and that it must be played away from.
    pub fn touching(&self) -> impl Iterator<Item = usize> {
        self.touching_set().iter()
    }

    pub(crate) fn touching_set(&self) -> BallSet {
        let Some(cue) = self.balls[CUE] else { return BallSet::NONE };
        let near =
            BallSet::OBJECTS.places(&self.balls).filter(|(_, at)| at.distance_squared(cue) <= TOUCHING * TOUCHING);
        near.map(|(ball, _)| ball).collect()
    }

    /// Whether balls not on keep the striker from hitting both edges of any ball on.
    pub fn is_snookered(&self) -> bool {
        let on = self.balls_on();
        !on.is_empty()
            && match self.balls[CUE] {
                Some(cue) => sight::is_snookered(&self.balls, on, cue),
                None => sight::is_snookered_in_hand(&self.balls, on),
            }
    }

    /// The most that the striker can still score without a foul or a free ball.
    pub fn points_remaining(&self) -> u32 {
        let present = BallSet::on_table(&self.balls);
        let colours: u32 = (present & BallSet::COLOURS).colours().map(Colour::value).sum();
        8 * (present & BallSet::REDS).size() + colours + if self.on == On::Colour { 7 } else { 0 }
    }

    /// Simulates a stroke and changes nothing: for an aiming guide, or to replay a shot.
    /// The shot's balls have the indices of the [`Layout`].
    pub fn simulate(&self, stroke: &Stroke) -> Result<Shot> {
        self.check_stroke(stroke)?;
        Simulator::snooker().strike(&self.ball_states(stroke.place), CUE, &stroke.strike)
    }

    pub(crate) fn ball_states(&self, place: Option<DVec2>) -> [Ball; BALLS] {
        let mut balls = self.balls;
        balls[CUE] = balls[CUE].or(place);
        balls.map(|at| Ball { potted: at.is_none(), ..Ball::at(at.unwrap_or_default()) })
    }

    pub(super) fn check_stroke(&self, stroke: &Stroke) -> Result<()> {
        check_range("speed", stroke.strike.speed, 0.0..=MAX_CUE_SPEED)?;
        require(
            stroke.strike.offset() <= MAX_OFFSET + 1e-9,
            "side and top put the tip more than half a radius from the centre",
        )?;
        match (self.in_hand(), stroke.place) {
            (true, Some(at)) => {
                require(self.can_place(at), "the cue ball must be placed in the D, touching no other ball")
            }
            (true, None) => Err(Error::Invalid("the cue ball is in hand: the stroke needs a place")),
            (false, place) => require(place.is_none(), "the cue ball is not in hand, so it cannot be placed"),
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        Simulator::snooker().check_balls(&self.ball_states(None))?;
        let reds_left = Self::new(self.balls).on == On::Red;
        require(
            self.on == On::Colour || reds_left == (self.on == On::Red),
            "the ball on does not match the reds on the table",
        )?;
        require(!(self.free_ball && self.on == On::Colour), "there is no free ball after a red")
    }
}
