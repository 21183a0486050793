//! Changing a body.

use serde_json::Value;

use super::BodyRef;
use crate::base::check;
use crate::model::{MassData, Motion, Record, Support};
use crate::{BodyId, BodyType, Character, Error, Filter, Pose, Result, Rot, Vec2, World, limits};

/// A body of a world, to change. Every change but that of its name or data wakes it.
///
/// Each method fails, changing nothing, on a value that is not finite or is past a [limit](crate::limits). Forces and
/// impulses act on dynamic bodies alone, and a fixed body takes no velocity. A force needs time to act, and so does
/// nothing to a disabled body. An impulse also moves a character that has [knockback](Character::knockback).
pub struct BodyMut<'w> {
    pub(crate) world: &'w mut World,
    pub(crate) slot: u32,
}

impl World {
    /// The body with this handle, to change.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn body_mut(&mut self, id: BodyId) -> Result<BodyMut<'_>> {
        Ok(BodyMut { slot: self.bodies.slot(id)?, world: self })
    }

    /// Puts a body's origin at a pose, and leaves its joints to the caller.
    pub(crate) fn teleport(&mut self, slot: u32, origin: Pose) {
        let origin = Pose::new(origin.at, origin.rot.angle());
        BodyMut { world: self, slot }.start_afresh(|world| world.bodies.set_origin_pose(slot, origin));
        self.bodies.travel[slot] = Motion::ZERO;
        self.log.note_teleport(self.bodies.id(slot));
    }
}

impl BodyMut<'_> {
    /// The same body, to read.
    pub fn get(&self) -> BodyRef<'_> {
        BodyRef { world: self.world, slot: self.slot }
    }

    /// Puts its origin at `at` at once, whatever is in the way. What is joined to it, and would be torn off, follows
    /// with the next step, unless that is also teleported or is held in place.
    #[doc(alias = "set_position", alias = "set_translation", alias = "teleport")]
    pub fn set_at(&mut self, at: impl Into<Vec2>) -> Result<()> {
        let at = self.world.tuning.check_point("at", at.into())?;
        self.teleport(Pose { at, ..self.get().pose() });
        // It did not travel here, so it is not drawn on the way.
        let travel = &mut self.world.bodies.travel[self.slot];
        (travel.x, travel.y, travel.path) = (0.0, 0.0, 0.0);
        Ok(())
    }

    /// Turns it about its origin at once, whatever is in the way.
    #[doc(alias = "set_rotation")]
    pub fn set_angle(&mut self, angle: f32) -> Result<()> {
        let rot = Rot::new(check::finite("angle", angle)?);
        self.teleport(Pose { rot, ..self.get().pose() });
        let travel = &mut self.world.bodies.travel[self.slot];
        (travel.angular, travel.path) = (0.0, 0.0);
        Ok(())
    }

    /// Does [both](Self::set_at) of [these](Self::set_angle) at the cost of one.
    #[doc(alias = "set_transform")]
    pub fn set_pose(&mut self, at: impl Into<Vec2>, angle: f32) -> Result<()> {
        self.teleport(Pose::new(self.world.tuning.check_point("at", at.into())?, check::finite("angle", angle)?));
        self.world.bodies.travel[self.slot] = Motion::ZERO;
        Ok(())
    }

    /// Has a kinematic body move to a pose during the next step, turning the shorter way, and stop there. Unlike a
    /// teleport, that pushes what is in the way and carries what rests on it.
    ///
    /// It also fails if the body is not kinematic, is disabled, or would have to break the [speed limit](crate::limits::MAX_SPEED).
    #[doc(alias = "set_target_transform", alias = "set_next_kinematic_position")]
    pub fn move_to(&mut self, at: impl Into<Vec2>, angle: f32) -> Result<()> {
        let (World { tuning, settings, .. }, now) = (&*self.world, self.get().pose());
        if self.get().body_type() != BodyType::Kinematic {
            return Err(Error::invalid("body", "only a kinematic body can be moved to a pose"));
        }
        self.world.need_enabled(self.slot)?;
        let shift = tuning.check_point("at", at.into())? - now.at;
        let turn = (now.rot.inverse() * Rot::new(check::finite("angle", angle)?)).angle();
        if shift.abs().max_element() * settings.hz > tuning.max_speed {
            return Err(Error::invalid("at", format!("{} away is too far to go in one step", shift.length())));
        }
        self.move_by(shift, turn);
        Ok(())
    }

    /// Has a kinematic body move and turn by so much in the next step, and stop.
    pub(crate) fn move_by(&mut self, shift: Vec2, turn: f32) {
        let hz = self.world.settings.hz;
        self.set_motion(hz * shift, hz * turn);
        self.world.bodies.records[self.slot as usize].arrives = true;
        self.world.bodies.forced.push(self.slot);
    }

    /// Sets the velocity of its centre of mass, or if the world moves it as a character, the velocity of that.
    #[doc(alias = "set_linear_velocity", alias = "set_linvel")]
    pub fn set_velocity(&mut self, velocity: impl Into<Vec2>) -> Result<()> {
        let velocity = self.world.tuning.check_velocity("velocity", velocity.into())?;
        match self.world.bodies.walker(self.slot).filter(|walker| walker.is_stepped).map(|walker| walker.character) {
            Some(character) if self.world.walking_type(self.slot) == BodyType::Kinematic => {
                self.world.keep_character(Character { velocity, knock: Vec2::ZERO, ..character }, true);
            }
            _ => self.set_motion(velocity, self.get().spin()),
        }
        Ok(())
    }

    /// Sets its spin, in radians a second. A body whose rotation is locked takes none.
    #[doc(alias = "set_angular_velocity", alias = "set_angvel")]
    pub fn set_spin(&mut self, spin: f32) -> Result<()> {
        check::within("spin", spin, limits::MAX_SPIN)?;
        let cannot_turn =
            self.world.bodies.is_dynamic(self.slot) && self.world.bodies.mass[self.slot].inverse_inertia == 0.0;
        let locked = cannot_turn || self.get().record().lock_rotation;
        self.set_motion(self.get().velocity(), if locked { 0.0 } else { spin });
        Ok(())
    }

    /// Pushes its centre of mass for the next step. A force that depends on where the body is keeps its energy.
    #[doc(alias = "add_force")]
    pub fn apply_force(&mut self, force: impl Into<Vec2>) -> Result<()> {
        self.add_force(force.into(), 0.0)
    }

    /// Pushes it at a point of the world for the next step.
    pub fn apply_force_at(&mut self, force: impl Into<Vec2>, point: impl Into<Vec2>) -> Result<()> {
        let force = force.into();
        self.add_force(force, self.lever(point.into())?.perp_dot(force))
    }

    /// Twists it for the next step.
    #[doc(alias = "add_torque")]
    pub fn apply_torque(&mut self, torque: f32) -> Result<()> {
        self.add_force(Vec2::ZERO, torque)
    }

    /// Changes its momentum at once.
    #[doc(alias = "apply_linear_impulse")]
    pub fn apply_impulse(&mut self, impulse: impl Into<Vec2>) -> Result<()> {
        self.add_impulse(impulse.into(), 0.0)
    }

    /// Strikes it at a point of the world.
    pub fn apply_impulse_at(&mut self, impulse: impl Into<Vec2>, point: impl Into<Vec2>) -> Result<()> {
        let impulse = impulse.into();
        self.add_impulse(impulse, self.lever(point.into())?.perp_dot(impulse))
    }

    /// Changes its angular momentum at once.
    #[doc(alias = "apply_torque_impulse")]
    pub fn apply_angular_impulse(&mut self, impulse: f32) -> Result<()> {
        self.add_impulse(Vec2::ZERO, impulse)
    }

    /// Takes back the forces and torques that have been applied for the next step.
    #[doc(alias = "reset_forces")]
    pub fn clear_forces(&mut self) {
        let record = &mut self.world.bodies.records[self.slot as usize];
        (record.force, record.torque) = (Vec2::ZERO, 0.0);
    }

    /// Sets the speed below which it may fall asleep; 0 means never, and `None` is the default.
    #[doc(alias = "set_sleep_threshold", alias = "enable_sleep")]
    pub fn set_sleep_speed(&mut self, speed: impl Into<Option<f32>>) -> Result<()> {
        let speed = speed.into().map(|speed| check::not_negative("sleepSpeed", speed)).transpose()?;
        self.change_kick(|record| record.sleep_speed = speed);
        self.world.measure(self.slot, &[]);
        Ok(())
    }

    /// Sets whether its centre of mass is held still along the world's x axis, and along y, while it is dynamic.
    #[doc(alias = "lock_translations", alias = "set_motion_locks")]
    pub fn set_lock_axes(&mut self, locks: [bool; 2]) {
        if locks != self.get().lock_axes() {
            self.change_kick(|record| record.lock_axes = locks);
            self.set_motion(self.get().velocity(), self.get().spin());
        }
    }

    /// Sets how strongly gravity pulls it.
    pub fn set_gravity_scale(&mut self, scale: f32) -> Result<()> {
        check::within("gravityScale", scale, limits::MAX_FACTOR)?;
        self.change_kick(|record| record.gravity_scale = scale);
        Ok(())
    }

    /// Sets the rates at which its velocity and its spin decay, in 1/s.
    pub fn set_damping(&mut self, linear: f32, angular: f32) -> Result<()> {
        check::between("linearDamping", linear, 0.0..=limits::MAX_FACTOR)?;
        check::between("angularDamping", angular, 0.0..=limits::MAX_FACTOR)?;
        self.change_kick(|record| record.damping = [linear, angular]);
        Ok(())
    }

    /// Gives all its shapes this filter. Touches that it rules out end with the next step.
    pub fn set_filter(&mut self, filter: Filter) {
        let record = &mut self.world.bodies.records[self.slot as usize];
        record.shapes.iter_mut().for_each(|shape| shape.filter = filter);
        record.parts.iter().for_each(|&part| self.world.parts.tags[part as usize].filter = filter);
        self.start_afresh(|_| {});
    }

    /// Sets the speed at which the surface of all its shapes runs: see [`Shape::conveyor`](crate::Shape::conveyor).
    pub fn set_conveyor(&mut self, speed: f32) -> Result<()> {
        check::within("conveyor", speed, self.world.tuning.max_speed)?;
        let record = &mut self.world.bodies.records[self.slot as usize];
        record.shapes.iter_mut().for_each(|shape| shape.conveyor = speed);
        record.parts.clone().into_iter().for_each(|part| self.world.restate_part(part));
        self.wake();
        self.world.stores().wake_near(self.slot);
        Ok(())
    }

    /// Attaches anything of your own.
    pub fn set_data(&mut self, data: impl Into<Value>) -> Result<()> {
        let data = data.into();
        check::data(&data)?;
        self.world.bodies.records[self.slot as usize].set_data(data);
        Ok(())
    }

    /// Attaches a number of your own.
    pub fn set_user_data(&mut self, user_data: u64) {
        self.world.bodies.records[self.slot as usize].user_data = user_data;
    }

    /// Gives it a name that no other body of the world has, or takes its name away.
    pub fn set_name<'a>(&mut self, name: impl Into<Option<&'a str>>) -> Result<()> {
        let (name, bodies) = (name.into(), &mut self.world.bodies);
        if let Some(name) = name.filter(|name| bodies.find(name).is_some_and(|other| other != self.slot)) {
            return Err(Error::name_taken(name));
        }
        bodies.set_name(self.slot, name.map(Into::into));
        Ok(())
    }

    /// Wakes it, with everything that it touches or is joined to.
    #[doc(alias = "wake_up", alias = "activate")]
    pub fn wake(&mut self) {
        self.world.stores().wake(self.slot);
    }

    fn lever(&self, point: Vec2) -> Result<Vec2> {
        Ok(self.world.tuning.check_point("point", point)? - self.get().center())
    }

    fn teleport(&mut self, origin: Pose) {
        let slot = self.slot;
        self.world.note_teleport(slot);
        self.start_afresh(|world| world.bodies.set_origin_pose(slot, origin));
        self.world.log.note_teleport(self.world.bodies.id(slot));
    }

    /// Makes a change after which none of the body's contacts holds.
    fn start_afresh(&mut self, change: impl FnOnce(&mut World)) {
        let Self { world, slot } = self;
        world.stores().wake(*slot);
        world.stores().wake_near(*slot);
        world.remove_contacts_of(*slot);
        change(world);
        world.bodies.support[*slot as usize] = Support::default();
        world.broad.place_body(&world.bodies, &world.parts, *slot);
        world.stores().wake_near(*slot);
    }

    pub(in crate::world) fn set_motion(&mut self, velocity: Vec2, spin: f32) {
        if self.get().body_type() != BodyType::Fixed {
            self.wake();
            self.world.bodies.set_velocity(self.slot, velocity, spin, &self.world.tuning);
            self.world.bodies.records[self.slot as usize].arrives = false;
        }
    }

    pub(in crate::world) fn change_kick(&mut self, change: impl FnOnce(&mut Record)) {
        self.wake();
        change(&mut self.world.bodies.records[self.slot as usize]);
        self.world.bodies.update_kick(self.slot, &self.world.tuning);
    }

    fn add_force(&mut self, force: Vec2, torque: f32) -> Result<()> {
        let record = &self.world.bodies.records[self.slot as usize];
        let is_first = record.force == Vec2::ZERO && record.torque == 0.0;
        let force = check::vector("force", record.force + force, f32::MAX)?;
        let torque = check::finite("torque", record.torque + torque)?;
        if self.world.bodies.is_dynamic(self.slot) {
            self.wake();
            let record = &mut self.world.bodies.records[self.slot as usize];
            (record.force, record.torque) = (force, torque);
            self.world.bodies.forced.extend(is_first.then_some(self.slot));
        }
        Ok(())
    }

    fn add_impulse(&mut self, linear: Vec2, angular: f32) -> Result<()> {
        check::vector("impulse", linear, f32::MAX)?;
        check::finite("impulse", angular)?;
        if self.world.bodies.is_dynamic(self.slot) {
            let MassData { inverse_mass, inverse_inertia, .. } = self.world.bodies.mass[self.slot];
            self.set_motion(
                self.get().velocity() + inverse_mass * linear,
                self.get().spin() + inverse_inertia * angular,
            );
        } else if let Some(walker) = self.world.bodies.walker_mut(self.slot) {
            let limit = Vec2::splat(self.world.tuning.max_speed);
            walker.blow = (walker.blow + walker.inverse_mass() * linear).min(limit).max(-limit);
        }
        Ok(())
    }
}
