//! Strokes worth simulating, drawn at random.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

use super::prospects::{Pot, pots};
use super::skill::Skill;
use super::tactics::Tactics;
use crate::impact::collide;
use crate::leg::Leg;
use crate::rules::{BallSet, CUE, Lie, Stroke};
use crate::{Ball, Physics, Random, Strike};

/// The hardest pot and the hardest safety that are tried, in m/s of the cue.
const HARDEST: (f64, f64) = (5.5, 3.5);
/// Places for the ball in hand that are looked at for a pot, to the square metre.
const PLACES: f64 = 300.0;
/// Lines that are looked at before the way is taken to be blocked.
const LOOKS: usize = 12;
/// However low the level, so many escapes are tried: few lines out of a snooker hit anything.
const LEAST_ESCAPES: usize = 150;

pub struct Candidates<'a, F> {
    frame: &'a F,
    /// Its balls on are all that may be hit first.
    pub(super) lie: Lie<'a>,
    pub(super) skill: &'a Skill,
    pub(super) random: &'a mut Random,
}

impl<'a, F: Tactics> Candidates<'a, F> {
    pub(super) fn new(frame: &'a F, skill: &'a Skill, random: &'a mut Random) -> Self {
        Self { frame, lie: frame.targets(), skill, random }
    }

    /// Ways to pot a ball, shared out in favour of the easier pots.
    pub(super) fn pots(&mut self) -> Vec<Stroke<F::Nomination>> {
        let (count, places) =
            (self.skill.breadth, if self.lie.in_hand() { PLACES * self.lie.zone.area() } else { 1.0 });
        let cues: Vec<_> = (0..places as usize).map(|_| self.cue()).collect();
        let mut found: Vec<_> = cues.iter().flat_map(|&cue| pots(&self.lie, F::mouths(), cue, self.skill)).collect();
        found.sort_by(|a, b| b.ease.total_cmp(&a.ease));
        found.truncate(6);
        let weight = |pot: &Pot| pot.ease * pot.ease * pot.ease;
        let total: f64 = found.iter().map(weight).sum();
        let shares =
            found.iter().flat_map(|pot| std::iter::repeat_n(pot, (count as f64 * weight(pot) / total) as usize));
        shares.map(|pot| self.pot(pot)).collect()
    }

    fn pot(&mut self, pot: &Pot) -> Stroke<F::Nomination> {
        let physics = self.physics();
        let at_contact = 1.4 * rolling_speed(physics, pot.at.distance(pot.target)) / pot.fullness;
        let softest = 0.8 * libm::hypot(at_contact, rolling_speed(physics, pot.cue.distance(pot.at)));
        let mut strike = self.strike(softest.clamp(0.15, 0.5 * HARDEST.0), HARDEST.0);

        // Friction throws the ball off the line of centres. Try the stroke, and turn that line by the error.
        let wanted = (pot.target - pot.at).normalize();
        let mut line = wanted;
        for _ in 0..2 {
            point_at(physics, &mut strike, pot.cue, pot.at - line * (2.0 * physics.radius));
            let Some(got) = object_direction(physics, &strike, pot.cue, pot.at) else { break };
            line = DVec2::new(got.dot(wanted), got.perp_dot(wanted)).rotate(line);
        }
        point_at(physics, &mut strike, pot.cue, pot.at - line * (2.0 * physics.radius));
        self.stroke(strike, pot.cue, self.frame.nominate(pot.ball, Some(pot.pocket)))
    }

    /// Strokes that should hit a ball on: more of them from a snooker.
    pub(super) fn safeties(&mut self, snookered: bool) -> Vec<Stroke<F::Nomination>> {
        let count = if snookered { LEAST_ESCAPES.max(2 * self.skill.breadth) } else { self.skill.breadth };
        (0..count).map(|_| self.safety()).collect()
    }

    /// Directly at a ball if one is in sight, and otherwise off the cushions.
    fn safety(&mut self) -> Stroke<F::Nomination> {
        let (cue, physics) = (self.cue(), self.physics());
        let touching = !self.lie.touching().is_empty() && self.random.below(2) == 0;
        for _ in 0..if touching { 0 } else { LOOKS } {
            let (ball, at) = self.target();
            let [left, right] = self.lie.edges(cue, at);
            // Thin contacts are drawn most, since they move the cue ball far and the object ball little.
            let across = left.midpoint(right) + (left - right) * (0.48 * libm::cos(self.random.between(0.0, PI)));
            let contact = across.move_towards(
                cue,
                (4.0 * physics.radius * physics.radius - across.distance_squared(at)).max(0.0).sqrt(),
            );
            if self.lie.is_clear(BallSet::one(ball), cue, contact) {
                let mut strike = self.strike(0.1 + 0.8 * rolling_speed(physics, cue.distance(at)), HARDEST.1);
                point_at(physics, &mut strike, cue, across);
                return self.stroke(strike, cue, self.frame.nominate(ball, None));
            }
        }
        self.escape(cue)
    }

    /// Aims at a ball's image in one or two cushions, or now and then anywhere at all.
    fn escape(&mut self, cue: DVec2) -> Stroke<F::Nomination> {
        /// A cushion is no mirror: the true line is within about this many radians of the image.
        const SPREAD: f64 = 0.1;
        let ((ball, at), physics, size) = (self.target(), self.physics(), self.lie.simulator.table.size);
        let mut mirror =
            |x: f64, far: f64| [x, 2.0 * physics.radius - x, 2.0 * (far - physics.radius) - x][self.random.below(3)];
        let image = DVec2::new(mirror(at.x, size.x), mirror(at.y, size.y));
        let mut strike = self.strike(0.1 + 0.8 * rolling_speed(physics, cue.distance(image)), HARDEST.1);
        point_at(physics, &mut strike, cue, image);
        let anywhere = image == at || self.random.below(5) == 0;
        strike.aim += self.random.between(-1.0, 1.0) * if anywhere { PI } else { SPREAD };
        self.stroke(strike, cue, self.frame.nominate(ball, None))
    }

    fn target(&mut self) -> (usize, DVec2) {
        let nth = self.random.below(self.lie.on.size() as usize);
        self.lie.on.places(self.lie.balls).nth(nth).expect("a frame in play has a ball on")
    }

    /// Where the cue ball is, or a place for it. The other balls can never cover the whole zone.
    pub(super) fn cue(&mut self) -> DVec2 {
        loop {
            let at = self.lie.balls[CUE].unwrap_or_else(|| self.lie.zone.sample(self.random));
            if !self.lie.in_hand() || self.lie.can_place(at) {
                return at;
            }
        }
    }

    pub(super) fn physics(&self) -> &'static Physics {
        &self.lie.simulator.physics
    }

    /// Any spin, and a speed that is even on a log scale. It has no aim yet.
    pub(super) fn strike(&mut self, softest: f64, hardest: f64) -> Strike {
        let speed = softest * libm::pow(hardest / softest, self.random.between(0.0, 1.0));
        let tip =
            DVec2::from_angle(self.random.between(0.0, TAU)) * self.skill.spin * self.random.between(0.0, 1.0).sqrt();
        let (side, top) = if self.random.below(2) == 0 { (0.0, tip.y) } else { (tip.x, tip.y) };
        Strike { side, top, ..Strike::new(speed, 0.0) }
    }

    pub(super) fn stroke(&self, strike: Strike, cue: DVec2, nominate: Option<F::Nomination>) -> Stroke<F::Nomination> {
        Stroke { strike, place: self.lie.in_hand().then_some(cue), nominate }
    }
}

/// The speed at which a ball rolls just this far.
fn rolling_speed(physics: &Physics, distance: f64) -> f64 {
    (2.0 * physics.roll_friction * physics.gravity * distance).sqrt()
}

/// Aims so that, after squirt, the cue ball heads for `point`.
pub(super) fn point_at(physics: &Physics, strike: &mut Strike, cue: DVec2, point: DVec2) {
    let (way, squirt) = (point - cue, strike.squirt(physics));
    strike.aim = libm::atan2(squirt.perp_dot(way), squirt.dot(way));
}

/// The direction in which a strike sends the ball at `at`, on a table with nothing else on it.
fn object_direction(physics: &Physics, strike: &Strike, cue: DVec2, at: DVec2) -> Option<DVec2> {
    let mut leg = Leg::new(0.0, strike.launch(cue, physics), physics);
    while leg.is_moving() {
        if let Some(delay) = leg.path_from(leg.start).time_to_circle(at, 2.0 * physics.radius, leg.end() - leg.start) {
            let mut object = Ball::at(at);
            collide(&mut leg.ball_at(leg.start + delay, physics), &mut object, 0.0, physics);
            return object.velocity.try_normalize();
        }
        leg = leg.next(physics);
    }
    None
}
