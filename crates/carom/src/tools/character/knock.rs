//! What dynamic bodies and joints do to a character.

use carom_geometry::real::Real;

use super::push::{response, strike};
use crate::model::tuning::Tuning;
use crate::{Character, Hit, Vec2, World};

/// m/s²: the least that its feet can do, however weak a character is. It is that of sliding at default friction.
const LEAST_GRIP: f32 = 6.0;

/// The cosine of the angle within which a blow only presses a character against what it already touches: 60°.
const BRACED: f32 = 0.5;

impl World {
    /// Shares the last step's hits by mass with the characters that allow it. The solver gave the other body the impulse
    /// J of a wall. With inverse masses w for the character and W for that body, it is owed all but J·W/(w + W).
    pub(super) fn share_blows(&mut self) {
        for index in 0..self.log.events.hits().len() {
            let hit = self.log.events.hits()[index];
            self.share_blow([hit.a.slot, hit.b.slot], hit.normal, &hit);
            self.share_blow([hit.b.slot, hit.a.slot], -hit.normal, &hit);
        }
    }

    /// `normal` points at the character.
    fn share_blow(&mut self, [other, body]: [u32; 2], normal: Vec2, hit: &Hit) {
        let Some(walker) = self.bodies.walker(body).filter(|_| !self.bodies.is_dynamic(body)) else { return };
        let (Character { ground, wall, ceiling, .. }, own) = (walker.character, walker.inverse_mass());
        if own == 0.0 || [ground, wall, ceiling].iter().flatten().any(|it| it.normal.dot(normal) < -BRACED) {
            return;
        }
        let its = response(self, other, hit.point, normal);
        let passed = hit.impulse * (its / (own + its));
        strike(self, body, passed * normal, hit.point);
        strike(self, other, (hit.impulse - passed) * normal, hit.point);
    }
}

impl Character {
    /// The most speed that its feet can give it or take away in a step.
    pub(super) fn grip(&self, tuning: &Tuning) -> f32 {
        tuning.step * (self.push_force * self.mass.inverse_or_zero()).at_least(LEAST_GRIP * tuning.metre)
    }

    /// Takes in what blows and joints have done since its last move. The sideways part is kept apart from `velocity`,
    /// which a game sets afresh in each step.
    pub(super) fn take_knocks(&mut self, world: &mut World, up: Vec2) {
        let (tuning, velocity) = (&world.tuning, world.bodies.velocity[self.body.slot].linear());
        let Some(walker) = world.bodies.walker_mut(self.body.slot) else { return };
        let blow = std::mem::take(&mut walker.blow);
        let pull = walker.tether.map_or(Vec2::ZERO, |tether| velocity - tether.planned);
        // Its feet resist a steady pull as it comes, but have no time to resist a blow.
        self.knock += pull.reject_from_normalized(up);
        if self.ground.is_some() || self.gravity_scale * tuning.gravity == Vec2::ZERO {
            self.knock = self.knock.move_towards(Vec2::ZERO, self.grip(tuning));
        }
        self.knock += blow.reject_from_normalized(up);
        self.velocity += (pull + blow).dot(up) * up;

        // A knock may only have been cancelling its walk, as at the end of a rope. Easing off must not fling it back.
        let (forward, speed) = self.walking.normalize_and_length();
        let eased = (speed - self.velocity.dot(forward)).at_most(speed);
        self.knock += eased.at_most(-self.knock.dot(forward)).at_least(0.0) * forward;
    }
}
