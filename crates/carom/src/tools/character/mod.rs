//! A character that walks, rather than being pushed about by forces.
//!
//! It is a kinematic body, so sensors, queries and drawing treat it like any other. Before each step, it works out with
//! shape casts where it can get to, and its body is sent there. The solver would give that body unlimited mass, so the
//! character stops short of dynamic bodies, and trades momentum with them itself.

mod heft;
mod knock;
mod push;
mod surroundings;
mod walk;

use carom_geometry::Convex;
use carom_geometry::real::Real;

use crate::base::float_mode;
use crate::model::Motion;
use crate::{BodyType, Character, Error, Result, Surface, Vec2, World};
use heft::{Heft, knee};
use surroundings::{Contact, Surroundings};
use walk::{Gait, Walk, Way};

/// The most pieces of debris that one move kicks aside. It steps over any more.
const MAX_KICKS: usize = 4;

/// A character that rises by less than this share of what it meant to, under something that it has pushed already, has
/// found that the thing does not give way.
const STUCK_SHARE: f32 = 0.1;

impl World {
    /// Moves the characters that the world keeps.
    pub(crate) fn move_characters(&mut self) {
        for index in 0..self.bodies.characters.len() {
            let slot = self.bodies.characters[index];
            let walker =
                self.bodies.walker(slot).filter(|walker| walker.is_stepped && self.check_can_walk(slot).is_ok());
            if let Some(mut character) = walker.map(|walker| walker.character) {
                character.advance(self);
                self.keep_character(character, true);
            }
        }
    }

    /// Finishes the step of every character, whoever moves it.
    pub(crate) fn finish_characters(&mut self) {
        for index in 0..self.bodies.characters.len() {
            self.draw_leap(self.bodies.characters[index]);
        }
        if !self.bodies.characters.is_empty() {
            self.share_blows();
        }
    }

    /// Checks that a body can still walk, whatever has been done to it since it became a character.
    fn check_can_walk(&self, slot: u32) -> Result<()> {
        let can_walk = self.walking_type(slot) == BodyType::Kinematic
            && self.bodies.is_enabled(slot)
            && self.character_shape(slot).is_some();
        let fault = || Error::invalid("body", "a character's body must be kinematic and enabled, with a solid shape");
        can_walk.then_some(()).ok_or_else(fault)
    }
}

impl Character {
    /// Sends its body as far as it can go in the next step, for a game that keeps the character itself. Call it once
    /// before each step, after platforms have been given their motion for that step.
    ///
    /// # Errors
    /// If its body is gone or can no longer walk, if the world [has the character](World::set_character) and so moves
    /// it, or if a field is negative, not finite or past a [limit](crate::limits).
    pub fn update(&mut self, world: &mut World) -> Result<()> {
        self.check(world)?;
        world.check_can_walk(world.bodies.slot(self.body)?)?;
        if world.character(self.body).is_ok() {
            return Err(Error::invalid("body", "the world has this character, and moves it in each step"));
        }
        world.keep_character(*self, false);
        float_mode::standard(|| self.advance(world));
        world.keep_character(*self, false);
        Ok(())
    }

    fn advance(&mut self, world: &mut World) {
        let gait = Gait::new(self, (-world.gravity()).normalize_or_zero());
        self.take_knocks(world, gait.up);
        world.fit_tether(self);
        let Some(own) = world.character_shape(self.body.slot) else { return };
        let step = world.tuning.step;
        let stood_on = self.ground.filter(|ground| self.is_still_on(world, &own.1, ground));
        self.riding = stood_on
            .map_or(self.drift, |ground| self.ride(world, &ground, Heft::of(world, ground.body.slot, self, &own.1)));
        let range = step * self.riding.length() + gait.range(self.shift(world));
        let mut surroundings = Surroundings::new(world, own, self, stood_on, range);

        let mut way = self.find_way(world, &surroundings, gait, stood_on);
        for kicks in 1..=MAX_KICKS {
            let Some((contact, direction)) = way.debris(&surroundings, gait.up) else { break };
            self.kick(world, &mut surroundings, &contact, direction);
            if kicks == MAX_KICKS {
                surroundings.bear_all();
            }
            way = self.find_way(world, &surroundings, gait, stood_on);
        }

        let is_stuck = self.is_stuck_overhead(world, gait.up, way.at);
        let surface = |contact: Option<Contact>| contact.map(|contact| surroundings.surface(world, &contact));
        let arrives = Arrives { ground: stood_on.is_none(), wall: self.wall.is_none(), ceiling: !is_stuck };
        [self.ground, self.wall, self.ceiling] = [way.ground, way.wall, way.ceiling].map(surface);
        (self.is_dropping, self.is_crushed) = (false, way.is_crushed);
        self.velocity += step * (self.gravity_scale * world.gravity());
        self.react(world, gait.up, arrives);
        // Standing quite still lets the character, and whatever leans on it, fall asleep.
        let moves =
            way.at.length() > surroundings.least_move() || world.bodies.velocity[self.body.slot] != Motion::ZERO;
        let leap = surroundings.leap(&way, gait.up, world.bodies.is_dynamic(self.body.slot));
        world.send_character(self.body.slot, leap, moves.then_some(way.at - leap));
    }

    /// Whether what it pushed up in its last move has not given way, so that it has hardly risen on its way to `end`.
    fn is_stuck_overhead(&self, world: &World, up: Vec2, end: Vec2) -> bool {
        self.ceiling.filter(|ceiling| world.body(ceiling.body).is_ok()).is_some_and(|ceiling| {
            let giving = world.tuning.step * world.bodies.velocity[ceiling.body.slot].linear();
            end.dot(up).at_least(giving.dot(up)) < STUCK_SHARE * self.shift(world).dot(up)
        })
    }

    /// How far it would go in the next step with nothing in its way, apart from being carried.
    fn shift(&self, world: &World) -> Vec2 {
        let step = world.tuning.step;
        step * (self.motion() + 0.5 * step * (self.gravity_scale * world.gravity()))
    }

    fn find_way(&self, world: &World, surroundings: &Surroundings, gait: Gait, stood_on: Option<Surface>) -> Way {
        let (mut walk, shift) = (Walk::new(surroundings, gait), self.shift(world));
        let carried = stood_on.map_or(Vec2::ZERO, |_| world.tuning.step * self.riding);
        walk.ride(carried);
        if gait.up == Vec2::ZERO {
            walk.glide(shift);
        } else {
            // Rounding leaves a little of a sideways velocity along a slanted "up".
            let stays_down = self.velocity.dot(gait.up) <= world.tuning.creep_speed && self.gravity_scale >= 0.0;
            walk.travel(shift, stood_on.filter(|_| stays_down).map(|ground| ground.point + carried), self.is_dropping);
        }
        walk.way()
    }

    /// Whether the ground has not been removed, nor the character teleported away from it.
    fn is_still_on(&self, world: &World, own: &Convex, ground: &Surface) -> bool {
        let gap = own.distance(ground.point - world.bodies.center_pose(self.body.slot).at);
        world.body(ground.body).is_ok() && gap <= knee(own)
    }

    /// Changes its velocity for what it met, and pushes back.
    fn react(&mut self, world: &mut World, up: Vec2, arrives: Arrives) {
        if let Some(wall) = self.wall {
            let normal = wall.normal.reject_from_normalized(up).normalize_or_zero();
            self.stop_at(normal, self.run_into(world, &wall, normal, arrives.wall));
        }
        if let Some(ceiling) = self.ceiling {
            self.stop_at(-up, self.run_into(world, &ceiling, -up, arrives.ceiling).only(arrives.ceiling));
        }
        if let Some(ground) = self.ground {
            self.stand_on(world, &ground, arrives.ground.then_some(up));
            (self.velocity, self.drift) = (self.velocity.reject_from_normalized(up), Vec2::ZERO);
        } else if !arrives.ground {
            // Leaving a lift that goes down takes nothing from a jump.
            let rising = self.riding.dot(up).at_least(if self.velocity.dot(up) > 0.0 { 0.0 } else { f32::MIN });
            (self.velocity, self.drift) = (self.velocity + rising * up, self.riding.reject_from_normalized(up));
        }
        let limit = Vec2::splat(world.tuning.max_speed);
        [self.velocity, self.knock] = [self.velocity, self.knock].map(|velocity| velocity.min(limit).max(-limit));
        self.walking = self.velocity.reject_from_normalized(up);
    }

    /// Goes against `normal` no faster than what is there is `giving` way.
    fn stop_at(&mut self, normal: Vec2, giving: f32) {
        let giving = giving.at_least(0.0);
        self.drift -= self.drift.dot(normal).at_most(0.0) * normal;
        self.knock -= (self.knock.dot(normal) + giving).at_most(0.0) * normal;
        self.velocity -= ((self.velocity + self.knock).dot(normal) + giving).at_most(0.0) * normal;
    }
}

/// On which sides a character comes with momentum of its own, rather than pressing on what it had met before.
#[derive(Clone, Copy)]
struct Arrives {
    ground: bool,
    wall: bool,
    ceiling: bool,
}
