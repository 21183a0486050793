use std::f64::consts::PI;

use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use super::spots::{D, rack};
use super::{COLOURS, CUE, Colour, D_CENTER, D_RADIUS, Layout, REDS, Stroke, colours};
use crate::error::{Result, require};
use crate::rules::{BallSet, Lie};
use crate::{Random, Shot, Simulator};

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
        let reds = REDS & BallSet::on_table(&balls);
        Self { balls, on: if reds.is_empty() { On::Lowest } else { On::Red }, free_ball: false }
    }

    /// Its geometry.
    pub fn lie(&self) -> Lie<'_> {
        Lie { simulator: Simulator::snooker(), balls: &self.balls, zone: D, on: self.balls_on() }
    }

    /// Whether the cue ball is to be put in the D.
    pub fn in_hand(&self) -> bool {
        self.balls[CUE].is_none()
    }

    /// See [`Lie::can_place`].
    pub fn can_place(&self, at: DVec2) -> bool {
        self.lie().can_place(at)
    }

    /// See [`Lie::nearest_place`].
    pub fn nearest_place(&self, wish: DVec2) -> Option<DVec2> {
        self.lie().nearest_place(wish)
    }

    /// See [`Lie::targets`].
    pub fn targets(&self, cue: DVec2) -> Vec<DVec2> {
        self.lie().targets(cue)
    }

    /// See [`Lie::simulate`].
    pub fn simulate(&self, stroke: &Stroke) -> Result<Shot> {
        self.lie().simulate(stroke)
    }

    /// The ball on, or `None` if it is the striker's choice or the table is cleared.
    pub fn colour_on(&self) -> Option<Colour> {
        colours(self.balls_on()).next().filter(|_| self.on != On::Colour)
    }

    pub(crate) fn balls_on(&self) -> BallSet {
        let present = BallSet::on_table(&self.balls);
        match self.on {
            On::Red => present & REDS,
            On::Colour => present & COLOURS,
            On::Lowest => (present & COLOURS).lowest(),
        }
    }

    /// The colours that the striker can nominate: empty unless on a colour or given a free ball.
    pub fn nominations(&self) -> impl Iterator<Item = Colour> {
        colours(self.nominees())
    }

    pub(crate) fn nominees(&self) -> BallSet {
        match self.on {
            On::Colour => self.balls_on(),
            _ if self.free_ball => (BallSet::on_table(&self.balls) & COLOURS) - self.balls_on(),
            _ => BallSet::NONE,
        }
    }

    /// The nomination that a stroke makes plain, if any: the colour that the cue ball will meet before anything else.
    /// A touching colour leaves nothing plain.
    pub fn obvious_nomination(&self, stroke: &Stroke) -> Option<Colour> {
        self.nominated_by(&self.simulate(stroke).ok()?)
    }

    pub(super) fn nominated_by(&self, shot: &Shot) -> Option<Colour> {
        let (lie, nominees) = (self.lie(), self.nominees());
        let ball = lie.played_at(shot)?;
        (nominees.has(ball) && (lie.touching() & nominees).is_empty()).then(|| Colour::of(ball))
    }

    /// Whether the cue ball may hit this colour first. With no nomination yet, any that could be nominated may be.
    pub fn may_hit_first(&self, colour: Colour, nominate: Option<Colour>) -> bool {
        let due = nominate.map_or(self.balls_on() | self.nominees(), Colour::balls);
        // A ball on that touches the cue ball counts as hit already.
        !(due & (colour.balls() | self.lie().touching())).is_empty()
    }

    /// The indices of the balls that touch the cue ball, and that it must be played away from.
    pub fn touching(&self) -> impl Iterator<Item = usize> {
        self.lie().touching().iter()
    }

    /// Whether balls not on keep the striker from hitting both edges of any ball on.
    pub fn is_snookered(&self) -> bool {
        let lie = self.lie();
        !lie.on.is_empty()
            && match self.balls[CUE] {
                Some(cue) => lie.is_snookered_at(cue),
                None => places_in_the_d().filter(|&at| lie.can_place(at)).all(|at| lie.is_snookered_at(at)),
            }
    }

    /// Whether a ball that is on, or that the striker could have nominated, can be hit full in the face from `cue`.
    pub(super) fn sees_full_ball(&self, cue: DVec2) -> bool {
        let lie = self.lie();
        let mut could_be_on = self.colour_on().into_iter().chain(self.nominations());
        could_be_on.any(|colour| lie.sees_full_ball(colour.balls(), cue))
    }

    /// The most that the striker can still score without a foul. A free ball adds the ball on, and after a red a black.
    pub fn points_remaining(&self) -> u32 {
        let present = BallSet::on_table(&self.balls);
        let extra = match self.on {
            On::Colour => 7,
            _ if self.nominees().is_empty() => 0,
            On::Red => 8,
            On::Lowest => self.colour_on().map_or(0, Colour::value),
        };
        8 * (present & REDS).size() + colours(present & COLOURS).map(Colour::value).sum::<u32>() + extra
    }

    pub(super) fn check(&self) -> Result<()> {
        self.lie().check()?;
        let reds_left = Self::new(self.balls).on == On::Red;
        require(
            self.on == On::Colour || reds_left == (self.on == On::Red),
            "the ball on does not match the reds on the table",
        )?;
        require(!(self.free_ball && self.on == On::Colour), "there is no free ball after a red")
    }
}

/// The places that settle whether a player in hand is snookered.
///
/// A clear view stays clear nearer the ball, so if there is one it reaches the edge of the D, which is tried every
/// millimetre. The coarse grid inside is for a ball on that lies in the D itself.
fn places_in_the_d() -> impl Iterator<Item = DVec2> {
    let fractions = |count: u32| (0..=count).map(move |step| f64::from(step) / f64::from(count));
    let line = fractions(584).map(|t| dvec2(2.0 * t - 1.0, 0.0));
    let arc = fractions(918).map(|t| DVec2::from_angle(-PI * t));
    let inside = fractions(40).flat_map(move |x| fractions(20).map(move |y| dvec2(2.0 * x - 1.0, -y)));
    line.chain(arc).chain(inside).map(|unit| D_CENTER + unit * D_RADIUS)
}
