//! Which pots are on, and how easy they are, judged by geometry alone.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::DVec2;

use super::mouths::Mouth;
use super::skill::Skill;
use crate::rules::{BallSet, Lie};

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
    pub pocket: usize,
    /// Where the ball must go.
    pub target: DVec2,
    /// The cosine of the cut.
    pub fullness: f64,
    /// The chance of the pot, marked down for how hard it makes the next position. From 0 to 1.
    pub ease: f64,
}

impl Pot {
    fn new(lie: &Lie, cue: DVec2, (ball, at): (usize, DVec2), mouth: &Mouth, skill: &Skill) -> Option<Self> {
        if (at - cue).dot(mouth.way_from(at)) <= 0.0 {
            return None;
        }
        let (target, room) = mouth.target(at)?;
        let (direction, run) = (target - at).normalize_and_length();
        let contact = at - direction * (2.0 * lie.radius());
        let (line, reach) = (contact - cue).normalize_and_length();
        let fullness = line.dot(direction);
        if fullness < THINNEST {
            return None;
        }
        // An error in the aim moves the point of contact, and that turns the object ball by far more.
        let spread = skill.aim * (reach / (2.0 * lie.radius() * fullness) + THROW_ERROR) * run;
        let chance = libm::erf(room / spread * FRAC_1_SQRT_2);
        let possible = chance > LEAST_CHANCE
            && lie.is_clear(BallSet::one(ball), at, target)
            && lie.is_clear(BallSet::one(ball), cue, contact);
        possible.then(|| Self {
            cue,
            ball,
            at,
            pocket: mouth.index,
            target,
            fullness,
            ease: chance * control(fullness, reach, run),
        })
    }
}

/// How well the cue ball can be steered after a pot. It is best from close by, with a cut of about 25°: a straight pot
/// leaves only one line to travel on, and a thin one lets the cue ball run away.
fn control(fullness: f64, reach: f64, run: f64) -> f64 {
    let off_ideal = (1.0 - fullness * fullness).max(0.0).sqrt() - 0.42;
    1.0 / (1.0 + 0.7 * off_ideal * off_ideal + 0.08 * reach + 0.06 * run)
}

/// Every pot of a ball on from `cue`.
pub(super) fn pots(lie: &Lie, mouths: &[Mouth], cue: DVec2, skill: &Skill) -> impl Iterator<Item = Pot> {
    let balls = lie.on.places(lie.balls);
    balls.flat_map(move |ball| mouths.iter().filter_map(move |mouth| Pot::new(lie, cue, ball, mouth, skill)))
}

/// How good a choice of pots is, from their eases: the best, and a little for a second string.
pub(super) fn chances(eases: impl Iterator<Item = f64>) -> f64 {
    let (best, second) = eases
        .fold((0.0, 0.0), |(best, second), ease| if ease > best { (ease, best) } else { (best, ease.max(second)) });
    best + 0.3 * second * (1.0 - best)
}

/// Whether a ball has a clear way to a pocket, with room behind it for the cue ball, once the balls `gone` have gone.
pub(super) fn is_free(lie: &Lie, mouths: &[Mouth], (ball, at): (usize, DVec2), gone: BallSet) -> bool {
    /// Room for the cue ball behind it, in metres.
    const RUN_UP: f64 = 0.15;
    /// The furthest pocket that counts, in metres.
    const RANGE: f64 = 1.5;
    mouths.iter().filter_map(|mouth| mouth.target(at)).any(|(target, _)| {
        let behind = at - (target - at).normalize() * RUN_UP;
        behind.cmpgt(DVec2::splat(lie.radius())).all()
            && behind.cmplt(lie.simulator.table.size - lie.radius()).all()
            && at.distance_squared(target) < RANGE * RANGE
            && lie.is_clear(gone | BallSet::one(ball), behind, target)
    })
}
