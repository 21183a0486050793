//! Strokes worth simulating, drawn at random.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

use super::prospects::{Pot, pots};
use super::skill::Skill;
use crate::impact::collide;
use crate::leg::Leg;
use crate::snooker::sight::{edges, is_clear};
use crate::snooker::{BallSet, CUE, Colour, D_CENTER, D_RADIUS, Position, RADIUS, Stroke};
use crate::{Ball, Physics, Random, Strike, Table};

/// The hardest pot and the hardest safety that are tried, in m/s of the cue.
const HARDEST: (f64, f64) = (5.5, 3.5);
/// Places in the D that are looked at for a pot.
const PLACES: usize = 40;
/// Lines that are looked at before the way is taken to be blocked.
const LOOKS: usize = 12;

pub(super) struct Candidates<'a> {
    position: &'a Position,
    skill: &'a Skill,
    random: &'a mut Random,
    /// The balls that may be hit first.
    targets: BallSet,
}

impl<'a> Candidates<'a> {
    pub fn new(position: &'a Position, skill: &'a Skill, random: &'a mut Random) -> Self {
        Self { position, skill, random, targets: position.balls_on() | position.nominees() }
    }

    /// About `count` ways to pot a ball, shared out in favour of the easier pots.
    pub fn pots(&mut self, count: usize) -> Vec<Stroke> {
        let cues: Vec<_> = (0..if self.position.in_hand() { PLACES } else { 1 }).map(|_| self.cue()).collect();
        let mut found: Vec<_> =
            cues.iter().flat_map(|&cue| pots(&self.position.balls, self.targets, cue, self.skill)).collect();
        found.sort_by(|a, b| b.ease.total_cmp(&a.ease));
        found.truncate(6);
        let weight = |pot: &Pot| pot.ease * pot.ease * pot.ease;
        let total: f64 = found.iter().map(weight).sum();
        let shares =
            found.iter().flat_map(|pot| std::iter::repeat_n(pot, (count as f64 * weight(pot) / total) as usize));
        shares.map(|pot| self.pot(pot)).collect()
    }

    fn pot(&mut self, pot: &Pot) -> Stroke {
        let at_contact = 1.4 * rolling_speed(pot.at.distance(pot.target)) / pot.fullness;
        let softest = 0.8 * libm::hypot(at_contact, rolling_speed(pot.cue.distance(pot.at)));
        let mut strike = self.strike(softest.clamp(0.15, 0.5 * HARDEST.0), HARDEST.0);

        // Friction throws the ball off the line of centres. Try the stroke, and turn that line by the error.
        let wanted = (pot.target - pot.at).normalize();
        let mut line = wanted;
        for _ in 0..2 {
            point_at(&mut strike, pot.cue, pot.at - line * (2.0 * RADIUS));
            let Some(got) = object_direction(&strike, pot.cue, pot.at) else { break };
            line = DVec2::new(got.dot(wanted), got.perp_dot(wanted)).rotate(line);
        }
        point_at(&mut strike, pot.cue, pot.at - line * (2.0 * RADIUS));
        self.stroke(strike, pot.cue, pot.ball)
    }

    /// A stroke that should hit a ball on: directly if one is in sight, and otherwise off the cushions.
    pub fn safety(&mut self) -> Stroke {
        let cue = self.cue();
        let touching = !self.position.touching_set().is_empty() && self.random.below(2) == 0;
        for _ in 0..if touching { 0 } else { LOOKS } {
            let (ball, at) = self.target();
            let [left, right] = edges(cue, at);
            // Thin contacts are drawn most, since they move the cue ball far and the object ball little.
            let across = left.midpoint(right) + (left - right) * (0.48 * libm::cos(self.random.between(0.0, PI)));
            let contact =
                across.move_towards(cue, (4.0 * RADIUS * RADIUS - across.distance_squared(at)).max(0.0).sqrt());
            if is_clear(&self.position.balls, BallSet::OBJECTS - BallSet::one(ball), cue, contact) {
                let mut strike = self.strike(0.1 + 0.8 * rolling_speed(cue.distance(at)), HARDEST.1);
                point_at(&mut strike, cue, across);
                return self.stroke(strike, cue, ball);
            }
        }
        self.escape(cue)
    }

    /// Aims at a ball's image in one or two cushions, or now and then anywhere at all.
    fn escape(&mut self, cue: DVec2) -> Stroke {
        /// A cushion is no mirror: the true line is within about this many radians of the image.
        const SPREAD: f64 = 0.1;
        let (ball, at) = self.target();
        let mut mirror = |x: f64, far: f64| [x, 2.0 * RADIUS - x, 2.0 * (far - RADIUS) - x][self.random.below(3)];
        let image = DVec2::new(mirror(at.x, Table::SNOOKER_SIZE.x), mirror(at.y, Table::SNOOKER_SIZE.y));
        let mut strike = self.strike(0.1 + 0.8 * rolling_speed(cue.distance(image)), HARDEST.1);
        point_at(&mut strike, cue, image);
        let anywhere = image == at || self.random.below(5) == 0;
        strike.aim += self.random.between(-1.0, 1.0) * if anywhere { PI } else { SPREAD };
        self.stroke(strike, cue, ball)
    }

    fn target(&mut self) -> (usize, DVec2) {
        let nth = self.random.below(self.targets.size() as usize);
        self.targets.places(&self.position.balls).nth(nth).expect("a frame in play has a ball on")
    }

    /// Where the cue ball is, or a place for it. The other balls can never cover the whole D.
    fn cue(&mut self) -> DVec2 {
        loop {
            let at = self.position.balls[CUE].unwrap_or_else(|| {
                let depth = self.random.between(0.0, 1.0);
                D_CENTER + DVec2::new(self.random.between(-1.0, 1.0), -depth * depth) * D_RADIUS
            });
            if !self.position.in_hand() || self.position.can_place(at) {
                return at;
            }
        }
    }

    /// Any spin, and a speed that is even on a log scale. It has no aim yet.
    fn strike(&mut self, softest: f64, hardest: f64) -> Strike {
        let speed = softest * libm::pow(hardest / softest, self.random.between(0.0, 1.0));
        let tip =
            DVec2::from_angle(self.random.between(0.0, TAU)) * self.skill.spin * self.random.between(0.0, 1.0).sqrt();
        let (side, top) = if self.random.below(2) == 0 { (0.0, tip.y) } else { (tip.x, tip.y) };
        Strike { side, top, ..Strike::new(speed, 0.0) }
    }

    fn stroke(&self, strike: Strike, cue: DVec2, ball: usize) -> Stroke {
        Stroke { strike, place: self.position.in_hand().then_some(cue), nominate: Some(Colour::of(ball)) }
    }
}

/// The speed at which a ball rolls just this far.
fn rolling_speed(distance: f64) -> f64 {
    (2.0 * Physics::SNOOKER.roll_friction * Physics::SNOOKER.gravity * distance).sqrt()
}

/// Aims so that, after squirt, the cue ball heads for `point`.
fn point_at(strike: &mut Strike, cue: DVec2, point: DVec2) {
    let (way, squirt) = (point - cue, strike.squirt(&Physics::SNOOKER));
    strike.aim = libm::atan2(squirt.perp_dot(way), squirt.dot(way));
}

/// The direction in which a strike sends the ball at `at`, on a table with nothing else on it.
fn object_direction(strike: &Strike, cue: DVec2, at: DVec2) -> Option<DVec2> {
    let physics = &Physics::SNOOKER;
    let mut leg = Leg::new(0.0, strike.launch(cue, physics), physics);
    while leg.is_moving() {
        if let Some(delay) = leg.path_from(leg.start).time_to_circle(at, 2.0 * RADIUS, leg.end() - leg.start) {
            let mut object = Ball::at(at);
            collide(&mut leg.ball_at(leg.start + delay, physics), &mut object, 0.0, physics);
            return object.velocity.try_normalize();
        }
        leg = leg.next(physics);
    }
    None
}
