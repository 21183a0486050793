//! How good a position is, judged by geometry alone.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::{DVec2, dvec2};

use super::mouths::{MOUTHS, Mouth};
use super::skill::Skill;
use crate::Table;
use crate::snooker::sight::is_clear;
use crate::snooker::{BallSet, CUE, Colour, D_CENTER, D_RADIUS, Layout, On, Position, RADIUS};

/// The cosine of the thinnest cut worth trying: 80°.
const THINNEST: f64 = 0.17;
/// A pot less likely than this is not counted.
const LEAST_CHANCE: f64 = 0.03;
/// The error in a potted ball's direction that comes of misjudged throw, for each radian of error in the aim.
const THROW_ERROR: f64 = 3.0;

/// A ball that can be sent straight into a pocket.
#[derive(Clone, Copy)]
pub(super) struct Pot {
    pub cue: DVec2,
    pub ball: usize,
    pub at: DVec2,
    /// Where the ball must go.
    pub target: DVec2,
    /// The cosine of the cut.
    pub fullness: f64,
    /// The chance of the pot, marked down for how hard it makes the next position. From 0 to 1.
    pub ease: f64,
}

impl Pot {
    fn new(layout: &Layout, cue: DVec2, (ball, at): (usize, DVec2), mouth: &Mouth, skill: &Skill) -> Option<Self> {
        if (at - cue).dot(mouth.way_from(at)) <= 0.0 {
            return None;
        }
        let (target, room) = mouth.target(at)?;
        let (direction, run) = (target - at).normalize_and_length();
        let contact = at - direction * (2.0 * RADIUS);
        let (line, reach) = (contact - cue).normalize_and_length();
        let fullness = line.dot(direction);
        if fullness < THINNEST {
            return None;
        }
        // An error in the aim moves the point of contact, and that turns the object ball by far more.
        let spread = skill.aim * (reach / (2.0 * RADIUS * fullness) + THROW_ERROR) * run;
        let chance = libm::erf(room / spread * FRAC_1_SQRT_2);
        let others = BallSet::OBJECTS - BallSet::one(ball);
        let possible =
            chance > LEAST_CHANCE && is_clear(layout, others, at, target) && is_clear(layout, others, cue, contact);
        possible.then(|| Self { cue, ball, at, target, fullness, ease: chance * control(fullness, reach, run) })
    }
}

/// How well the cue ball can be steered after a pot. It is best from close by, with a cut of about 25°: a straight pot
/// leaves only one line to travel on, and a thin one lets the cue ball run away.
fn control(fullness: f64, reach: f64, run: f64) -> f64 {
    let off_ideal = (1.0 - fullness * fullness).max(0.0).sqrt() - 0.42;
    1.0 / (1.0 + 0.7 * off_ideal * off_ideal + 0.08 * reach + 0.06 * run)
}

/// Every pot of one of `balls` from `cue`.
pub(super) fn pots(layout: &Layout, balls: BallSet, cue: DVec2, skill: &Skill) -> impl Iterator<Item = Pot> {
    let mouths = MOUTHS.as_slice();
    balls
        .places(layout)
        .flat_map(move |ball| mouths.iter().filter_map(move |mouth| Pot::new(layout, cue, ball, mouth, skill)))
}

/// The points that the striker may expect from this turn.
pub(super) fn worth(position: &Position, skill: &Skill) -> f64 {
    let on = position.balls_on();
    let chances_from = |cue| {
        let (mut best, mut second) = (0.0, 0.0);
        for pot in pots(&position.balls, on, cue, skill) {
            // The higher colours score more, and keep the cue ball near the reds.
            let rank =
                if position.on == On::Colour { 0.79 + 0.03 * f64::from(Colour::of(pot.ball).value()) } else { 1.0 };
            let ease = pot.ease * rank;
            (best, second) = if ease > best { (ease, best) } else { (best, ease.max(second)) };
        }
        best + 0.3 * second * (1.0 - best)
    };
    let chances = match position.balls[CUE] {
        Some(cue) => chances_from(cue),
        None => [-1.0, 0.0, 1.0]
            .map(|side| chances_from(D_CENTER + dvec2(0.8 * side, -0.2) * D_RADIUS))
            .into_iter()
            .fold(0.0, f64::max),
    };
    chances * skill.stake.min(f64::from(position.points_remaining()) + 7.0) * openness(&position.balls)
}

/// The share of the stake that comes of being near a ball on, even with no pot in sight: plants, doubles and an easy
/// safety all lie that way. It is what sends the cue ball back to baulk.
pub(super) fn comfort(position: &Position) -> f64 {
    let cue = position.balls[CUE].unwrap_or(D_CENTER);
    let nearest =
        position.balls_on().places(&position.balls).map(|(_, at)| at.distance_squared(cue)).fold(f64::MAX, f64::min);
    0.3 / (1.0 + nearest)
}

/// How far a break can go before it needs balls moved, from 0.7 to 1. It makes opening the pack worth some risk.
fn openness(layout: &Layout) -> f64 {
    /// So many free reds give time to free more.
    const PLENTY: usize = 4;
    /// Room for the cue ball behind a red, in metres.
    const RUN_UP: f64 = 0.15;
    let is_free = |&(ball, at): &(usize, DVec2)| {
        MOUTHS.iter().filter_map(|mouth| mouth.target(at)).any(|(target, _)| {
            let behind = at - (target - at).normalize() * RUN_UP;
            behind.cmpgt(DVec2::splat(RADIUS)).all()
                && behind.cmplt(Table::SNOOKER_SIZE - RADIUS).all()
                && at.distance_squared(target) < 1.5 * 1.5
                && is_clear(layout, BallSet::OBJECTS - BallSet::one(ball), behind, target)
        })
    };
    let reds = || BallSet::REDS.places(layout);
    let wanted = reds().count().min(PLENTY);
    1.0 - 0.3 * (wanted - reds().filter(is_free).take(wanted).count()) as f64 / PLENTY as f64
}
