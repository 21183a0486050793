//! Making characters, and keeping them in a world.

use std::f32::consts::PI;

use carom_geometry::Convex;

use crate::base::check;
use crate::model::solid::Solid;
use crate::model::tuning::Tuning;
use crate::model::{Tether, Walker, parts};
use crate::{Body, BodyId, BodyMut, BodyType, Character, CharacterSettings, Error, Pose, Result, Vec2, World, limits};

/// rad: the default steepest ground. It is 50°, so that the common 45° ramp is not on the edge.
const MAX_SLOPE: f32 = 50.0 * PI / 180.0;

/// rad: the most that the steepest ground may be set to, 85°. A step forward is then eleven times as far up.
const SLOPE_LIMIT: f32 = 85.0 * PI / 180.0;

/// The default step height and snap distance, as a share of a character's height: 36 cm for a person, about a knee.
pub(crate) const STEP_SHARE: f32 = 0.2;

/// m/s²: the default pushing force for each kilogram. It slides three times the character's mass at default friction.
const PUSH_ACCELERATION: f32 = 20.0;

/// kg: the heaviest character, whose momentum and weight still fit an `f32`.
const MAX_MASS: f32 = 1e24;

/// Checks that a body of this type, with so many convex parts that are not sensors, can be a character.
fn check_body(field: &str, body_type: BodyType, solid_parts: usize) -> Result<()> {
    match (body_type, solid_parts) {
        (BodyType::Kinematic, 1) => Ok(()),
        (BodyType::Kinematic, _) => {
            Err(Error::invalid(field, "a character's body must have one convex shape, sensors apart"))
        }
        _ => Err(Error::invalid(field, "a character's body must be kinematic")),
    }
}

impl CharacterSettings {
    fn check(&self, tuning: &Tuning) -> Result<()> {
        let farthest = limits::MAX_COORDINATE * tuning.metre;
        let ranges = [
            ("gravityScale", self.gravity_scale, -limits::MAX_FACTOR..=limits::MAX_FACTOR),
            ("maxSlope", self.max_slope, 0.0..=SLOPE_LIMIT),
            ("stepHeight", self.step_height, 0.0..=farthest),
            ("snapDistance", self.snap_distance, 0.0..=farthest),
            ("mass", self.mass, 0.0..=MAX_MASS),
            ("knockback", self.knockback, 0.0..=1.0),
        ];
        ranges
            .into_iter()
            .try_for_each(|(name, value, range)| check::between(name, value.unwrap_or(0.0), range).map(drop))?;
        check::not_negative("pushForce", self.push_force.unwrap_or(0.0)).map(drop)
    }
}

impl Body {
    /// Checks its character, given its shapes split up.
    pub(crate) fn check_character(&self, solids: &[Solid], tuning: &Tuning) -> Result<()> {
        let Some(settings) = &self.character else { return Ok(()) };
        let solid = self.shapes.iter().zip(solids).filter(|(shape, _)| !shape.sensor);
        check_body("character", self.body_type, solid.map(|(_, solid)| solid.convexes.len()).sum())?;
        settings.check(tuning).map_err(|error| error.within("character"))
    }
}

impl Character {
    /// A character that moves `body`, which must be kinematic and have one convex shape, sensors apart. It collides with
    /// whatever that shape's filter accepts.
    ///
    /// # Errors
    /// If the handle is stale or the body is not of that kind.
    pub fn new(world: &World, body: BodyId) -> Result<Self> {
        let slot = world.bodies.slot(body)?;
        check_body("body", world.walking_type(slot), world.solid_parts(slot).count())?;
        Ok(Self::with_settings(world, slot, CharacterSettings::default()))
    }

    /// Takes all of `settings`, with a default for each that is left out. Its motion and its ground stay.
    ///
    /// ```
    /// use carom::{Body, Character, CharacterSettings, Shape, World};
    /// let mut world = World::new();
    /// let body = world.add(Body::kinematic().with(Shape::rect(0.5, 2.0)))?;
    /// let mut hero = Character::new(&world, body)?;
    /// (hero.velocity.x, hero.knockback) = (3.0, 1.0);
    /// hero.configure(&world, CharacterSettings { mass: Some(80.0), ..Default::default() })?;
    /// assert_eq!((hero.velocity.x, hero.knockback, hero.push_force), (3.0, 0.0, 1600.0));
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`new`](Self::new) and [`check`](Self::check).
    pub fn configure(&mut self, world: &World, settings: CharacterSettings) -> Result<()> {
        Self::new(world, self.body)?;
        settings.check(&world.tuning)?;
        let Self { gravity_scale, max_slope, step_height, snap_distance, mass, push_force, knockback, .. } =
            Self::with_settings(world, self.body.slot, settings);
        *self = Self { gravity_scale, max_slope, step_height, snap_distance, mass, push_force, knockback, ..*self };
        Ok(())
    }

    /// Takes a body that has passed the checks.
    fn with_settings(world: &World, slot: u32, settings: CharacterSettings) -> Self {
        let (part, convex) = world.character_shape(slot).expect("the body has a solid part");
        let (up, metre) = ((-world.gravity()).normalize_or(world.tuning.up), world.tuning.metre);
        let knee = STEP_SHARE * (parts::reach(&convex, up) + parts::reach(&convex, -up));
        let density = world.bodies.records[slot as usize].shapes[world.parts[part].shape as usize].density;
        let mass = settings.mass.unwrap_or(density * convex.mass_properties().area / (metre * metre));
        Self {
            velocity: Vec2::ZERO,
            knock: Vec2::ZERO,
            gravity_scale: settings.gravity_scale.unwrap_or(1.0),
            max_slope: settings.max_slope.unwrap_or(MAX_SLOPE),
            step_height: settings.step_height.unwrap_or(knee),
            snap_distance: settings.snap_distance.unwrap_or(knee),
            mass,
            push_force: settings.push_force.unwrap_or(PUSH_ACCELERATION * metre * mass),
            knockback: settings.knockback.unwrap_or(0.0),
            body: world.bodies.id(slot),
            ground: None,
            wall: None,
            ceiling: None,
            drift: Vec2::ZERO,
            riding: Vec2::ZERO,
            walking: Vec2::ZERO,
            is_dropping: false,
            is_crushed: false,
        }
    }

    /// Whether a world would accept its fields.
    ///
    /// # Errors
    /// If one is negative, not finite or past a [limit](crate::limits).
    pub fn check(&self, world: &World) -> Result<()> {
        world.tuning.check_velocity("velocity", self.velocity)?;
        world.tuning.check_velocity("knock", self.knock)?;
        self.settings().check(&world.tuning)
    }

    fn settings(&self) -> CharacterSettings {
        CharacterSettings {
            gravity_scale: Some(self.gravity_scale),
            max_slope: Some(self.max_slope),
            step_height: Some(self.step_height),
            snap_distance: Some(self.snap_distance),
            mass: Some(self.mass),
            push_force: Some(self.push_force),
            knockback: Some(self.knockback),
        }
    }
}

impl World {
    /// Has each step move a character, or changes one that steps move already. Checkpoints and saves hold it, and it goes
    /// when its body does. While the body is not kinematic, is disabled or has no solid shape, the character waits.
    ///
    /// # Errors
    /// If its body is gone, or a field is negative, not finite or past a [limit](crate::limits).
    pub fn set_character(&mut self, character: Character) -> Result<()> {
        self.bodies.slot(character.body)?;
        character.check(self)?;
        self.keep_character(character, true);
        Ok(())
    }

    /// A copy of the character that steps move this body with. Change it, and [set](Self::set_character) it again.
    ///
    /// # Errors
    /// If the handle is stale, or the world has no such character.
    pub fn character(&self, body: BodyId) -> Result<Character> {
        let walker = self.bodies.walker(self.bodies.slot(body)?).filter(|walker| walker.is_stepped);
        walker
            .map(|walker| walker.character)
            .ok_or_else(|| Error::invalid("body", "is not one of the world's characters"))
    }

    /// The characters that steps move, in the order in which they do: that of their bodies' [indices](BodyId::index).
    pub fn characters(&self) -> impl Iterator<Item = Character> {
        let walkers = self.bodies.characters.iter().filter_map(|&slot| self.bodies.walker(slot));
        walkers.filter(|walker| walker.is_stepped).map(|walker| walker.character)
    }

    /// Makes a character's body a plain one again, and returns the character.
    ///
    /// # Errors
    /// If the handle is stale, or the world has no such character.
    pub fn remove_character(&mut self, body: BodyId) -> Result<Character> {
        let character = self.character(body)?;
        self.untether(body.slot);
        self.bodies.set_walker(body.slot, None);
        Ok(character)
    }

    /// The settings with which a copy of a body is a character too.
    pub(super) fn character_settings(&self, slot: u32) -> Option<CharacterSettings> {
        let walker = self.bodies.walker(slot).filter(|walker| walker.is_stepped)?;
        let fits = check_body("body", self.bodies.body_type(slot), self.solid_parts(slot).count()).is_ok();
        fits.then(|| walker.character.settings())
    }

    /// Makes a character of a body that has just been added.
    pub(super) fn add_character(&mut self, slot: u32, settings: CharacterSettings, velocity: Vec2) {
        BodyMut { world: self, slot }.set_motion(Vec2::ZERO, 0.0);
        self.keep_character(Character { velocity, ..Character::with_settings(self, slot, settings) }, true);
    }

    pub(crate) fn keep_character(&mut self, character: Character, is_stepped: bool) {
        let slot = character.body.slot;
        let new = Walker { character, is_stepped, blow: Vec2::ZERO, leap: Vec2::ZERO, tether: None };
        self.bodies
            .set_walker(slot, Some(Walker { character, is_stepped, ..*self.bodies.walker(slot).unwrap_or(&new) }));
    }

    /// Moves a character's body by `leap` at once, keeping its contacts, and has it move by `shift` in the next step.
    /// With neither it is left alone, and may sleep.
    pub(crate) fn send_character(&mut self, slot: u32, leap: Vec2, shift: Option<Vec2>) {
        let (hz, is_tethered) = (self.tuning.hz, self.bodies.is_dynamic(slot));
        match shift {
            Some(shift) if is_tethered => BodyMut { world: self, slot }.set_motion(hz * shift, 0.0),
            Some(shift) => BodyMut { world: self, slot }.move_by(shift, 0.0),
            None => {}
        }
        if leap != Vec2::ZERO {
            let pose = &mut self.bodies.pose[slot];
            (pose.x, pose.y) = (pose.x + leap.x, pose.y + leap.y);
            self.broad.place_body(&self.bodies, &self.parts, slot);
        }
        let planned = self.bodies.velocity[slot].linear();
        if let Some(walker) = self.bodies.walker_mut(slot) {
            (walker.leap, walker.tether) = (leap, walker.tether.map(|tether| Tether { planned, ..tether }));
        }
    }

    /// Counts a character's leap as travel of the step that has just been taken, so that it is drawn smoothly.
    pub(crate) fn draw_leap(&mut self, slot: u32) {
        let leap = self.bodies.walker_mut(slot).map_or(Vec2::ZERO, |walker| std::mem::take(&mut walker.leap));
        if self.bodies.is_awake(slot) {
            let travel = &mut self.bodies.travel[slot];
            (travel.x, travel.y) = (travel.x + leap.x, travel.y + leap.y);
        }
    }

    /// The type of a character's body, but for its being dynamic while it has joints.
    pub(crate) fn walking_type(&self, slot: u32) -> BodyType {
        let is_tethered = self.bodies.walker(slot).is_some_and(|walker| walker.tether.is_some());
        if is_tethered && self.bodies.is_dynamic(slot) { BodyType::Kinematic } else { self.bodies.body_type(slot) }
    }

    fn solid_parts(&self, slot: u32) -> impl Iterator<Item = u32> {
        self.parts.of(&self.bodies, slot).iter().copied().filter(|&part| !self.parts[part].is_sensor)
    }

    /// The part through which a character collides, and its form about the body's centre in the world's axes. If the
    /// body has since been given more, it is the first.
    pub(crate) fn character_shape(&self, slot: u32) -> Option<(u32, Convex)> {
        let part = self.solid_parts(slot).min_by_key(|&part| self.parts[part].shape)?;
        Some((part, self.parts[part].convex.placed(Pose { at: Vec2::ZERO, ..self.bodies.center_pose(slot) })))
    }
}
