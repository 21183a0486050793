//! Adding, reading and changing bodies.

use carom::geometry::real::Vector;
use carom::{Body, BodyId, BodyKey, BodyMut, BodyRef, BodyType, Filter, Pixel, Pose, Press, Touching, vec2};
use wasm_bindgen::prelude::*;

use crate::arguments::Arguments;
use crate::tape::{Put, Tape, fields, handle};
use crate::world::Engine;
use crate::{Result, json};

fields! {
    Pixel { shape, x, y, solid }
    Touching { other, shape, other_shape, press }
    Press { point, normal, force }
}

/// What can be read from a body as numbers.
#[wasm_bindgen]
pub enum BodyFact {
    Type,
    Center,
    /// The velocity and the spin.
    Motion,
    Mass,
    Inertia,
    Area,
    Asleep,
    Bounds,
    Outline,
    Contacts,
    Shapes,
    Joints,
    Enabled,
    LockRotation,
    LockAxes,
    CenterOfMass,
    GravityScale,
    Damping,
    SleepSpeed,
    KineticEnergy,
    /// The force and the torque.
    Load,
}

/// What can be done to a body with a vector or a number, and perhaps a point. A NaN takes a setting away.
#[wasm_bindgen]
pub enum BodyEdit {
    At,
    Angle,
    Velocity,
    Spin,
    GravityScale,
    Damping,
    Conveyor,
    Force,
    ForceAt,
    Torque,
    Impulse,
    ImpulseAt,
    AngularImpulse,
    MoveTo,
    Wake,
    Sleep,
    SleepSpeed,
    Type,
    Enabled,
    LockRotation,
    LockAxes,
    Mass,
    Inertia,
    CenterOfMass,
    Scale,
    ClearForces,
}

pub fn body_id(index: u32, generation: u32) -> BodyId {
    BodyId::from_bits(handle(index, generation))
}

/// JSON has only names for bodies. A handle comes beside it, and takes the place of a blank name.
pub fn name_by_handle(key: Option<&mut BodyKey>, handle: &[u32]) {
    if let (Some(key), &[index, generation]) = (key, handle) {
        *key = body_id(index, generation).into();
    }
}

impl Engine {
    pub(crate) fn body(&self, index: u32, generation: u32) -> Result<BodyRef<'_>> {
        Ok(self.world.body(body_id(index, generation))?)
    }

    pub(crate) fn body_mut(&mut self, index: u32, generation: u32) -> Result<BodyMut<'_>> {
        Ok(self.world.body_mut(body_id(index, generation))?)
    }
}

#[wasm_bindgen]
impl Engine {
    pub fn add(&mut self, body: &str) -> Result<Tape> {
        let mut body: Body = json::read(body)?;
        self.gallery.load(body.sprites_mut())?;
        Ok(self.world.add(body)?.tape())
    }

    pub fn remove(&mut self, index: u32, generation: u32) -> Result {
        Ok(self.world.remove(body_id(index, generation))?)
    }

    pub fn bodies(&self) -> Tape {
        self.world.bodies().map(BodyRef::id).collect::<Vec<_>>().tape()
    }

    pub fn find(&self, name: &str) -> Tape {
        self.world.find(name).tape()
    }

    pub fn read(&self, index: u32, generation: u32, fact: BodyFact) -> Result<Tape> {
        let body = self.body(index, generation)?;
        Ok(match fact {
            BodyFact::Type => (body.body_type() as u32).tape(),
            BodyFact::Center => body.center().tape(),
            BodyFact::Motion => (body.velocity(), body.spin()).tape(),
            BodyFact::Mass => body.mass().tape(),
            BodyFact::Inertia => body.inertia().tape(),
            BodyFact::Area => body.area().tape(),
            BodyFact::Asleep => body.is_asleep().tape(),
            BodyFact::Bounds => body.bounds().tape(),
            BodyFact::Contacts => body.contacts().collect::<Vec<_>>().tape(),
            BodyFact::Shapes => body.shape_ids().tape(),
            BodyFact::Joints => body.joints().collect::<Vec<_>>().tape(),
            BodyFact::Enabled => body.is_enabled().tape(),
            BodyFact::LockRotation => body.lock_rotation().tape(),
            BodyFact::LockAxes => body.lock_axes().tape(),
            BodyFact::CenterOfMass => body.local_center().tape(),
            BodyFact::GravityScale => body.gravity_scale().tape(),
            BodyFact::Damping => body.damping().tape(),
            BodyFact::SleepSpeed => body.sleep_speed().tape(),
            BodyFact::KineticEnergy => body.kinetic_energy().tape(),
            BodyFact::Load => (body.force(), body.torque()).tape(),
            BodyFact::Outline => body.outline().tape(),
        })
    }

    #[expect(clippy::too_many_arguments, reason = "only numbers cross without being allocated")]
    pub fn edit(&mut self, index: u32, generation: u32, edit: BodyEdit, x: f32, y: f32, px: f32, py: f32) -> Result {
        let (mut body, vector, point) = (self.body_mut(index, generation)?, vec2(x, y), vec2(px, py));
        let given = (!x.is_nan()).then_some(x);
        match edit {
            BodyEdit::At => body.set_at(vector)?,
            BodyEdit::Angle => body.set_angle(x)?,
            BodyEdit::Velocity => body.set_velocity(vector)?,
            BodyEdit::Spin => body.set_spin(x)?,
            BodyEdit::GravityScale => body.set_gravity_scale(x)?,
            BodyEdit::Damping => body.set_damping(x, y)?,
            BodyEdit::Conveyor => body.set_conveyor(x)?,
            BodyEdit::Force => body.apply_force(vector)?,
            BodyEdit::ForceAt => body.apply_force_at(vector, point)?,
            BodyEdit::Torque => body.apply_torque(x)?,
            BodyEdit::Impulse => body.apply_impulse(vector)?,
            BodyEdit::ImpulseAt => body.apply_impulse_at(vector, point)?,
            BodyEdit::AngularImpulse => body.apply_angular_impulse(x)?,
            BodyEdit::MoveTo => body.move_to(vector, px)?,
            BodyEdit::Wake => body.wake(),
            BodyEdit::Sleep => body.sleep()?,
            BodyEdit::SleepSpeed => body.set_sleep_speed(given)?,
            BodyEdit::Type => body.set_type([BodyType::Dynamic, BodyType::Fixed, BodyType::Kinematic][x as usize]),
            BodyEdit::Enabled => body.set_enabled(x != 0.0),
            BodyEdit::LockRotation => body.set_lock_rotation(x != 0.0),
            BodyEdit::LockAxes => body.set_lock_axes([x != 0.0, y != 0.0]),
            BodyEdit::Mass => body.set_mass(given)?,
            BodyEdit::Inertia => body.set_inertia(given)?,
            BodyEdit::CenterOfMass => body.set_center_of_mass(given.map(|_| vector))?,
            BodyEdit::Scale => body.scale(vector)?,
            BodyEdit::ClearForces => body.clear_forces(),
        }
        Ok(())
    }

    /// With the bits that [`Engine::write_poses`] gives, so that no game can tell by which way its pose came.
    pub fn pose(&self, index: u32, generation: u32, alpha: f32) -> Result<Tape> {
        let Pose { at, rot } = self.body(index, generation)?.pose_between(alpha);
        Ok((at, Vector::<f32>::from(rot).angle()).tape())
    }

    pub fn move_assembly(&mut self, index: u32, generation: u32, x: f32, y: f32, angle: f32) -> Result {
        Ok(self.world.move_assembly(body_id(index, generation), [x, y], angle)?)
    }

    pub fn velocity_at(&self, index: u32, generation: u32, x: f32, y: f32) -> Result<Tape> {
        Ok(self.body(index, generation)?.velocity_at([x, y]).tape())
    }

    pub fn name(&self, index: u32, generation: u32) -> Option<String> {
        self.body(index, generation).ok()?.name().map(str::to_owned)
    }

    pub fn user_data(&self, index: u32, generation: u32) -> f64 {
        self.world.body(body_id(index, generation)).map_or(0.0, |body| body.user_data() as f64)
    }

    pub fn origin(&self, index: u32, generation: u32) -> Result<Option<String>> {
        Ok(self.body(index, generation)?.origin().map(str::to_owned))
    }

    pub fn describe(&self, index: u32, generation: u32) -> Result<String> {
        json::write(&self.body(index, generation)?.describe())
    }

    pub fn find_shape(&self, index: u32, generation: u32, name: &str) -> Result<Tape> {
        Ok(self.body(index, generation)?.find_shape(name).tape())
    }

    pub fn set_ignored(&mut self, pair: &[u32], is_ignored: bool) -> Result {
        Ok(self.world.set_ignored(body_id(pair[0], pair[1]), body_id(pair[2], pair[3]), is_ignored)?)
    }

    pub fn is_ignored(&self, pair: &[u32]) -> Result<bool> {
        Ok(self.world.is_ignored(body_id(pair[0], pair[1]), body_id(pair[2], pair[3]))?)
    }

    pub fn data(&self, index: u32, generation: u32) -> Result<String> {
        json::write(self.body(index, generation)?.data())
    }

    pub fn set_data(&mut self, index: u32, generation: u32, data: &str) -> Result {
        self.body_mut(index, generation)?.set_data(json::read::<serde_json::Value>(data)?)?;
        Ok(())
    }

    pub fn set_filter(&mut self, index: u32, generation: u32, layers: u32, collides_with: u32, group: i32) -> Result {
        self.body_mut(index, generation)?.set_filter(Filter { layers, collides_with, group });
        Ok(())
    }

    pub fn put_tile(&mut self, index: u32, generation: u32, x: u32, y: u32, tile: char) -> Result {
        Ok(self.body_mut(index, generation)?.put_tile(x, y, tile)?)
    }

    pub fn tile(&self, index: u32, generation: u32, x: u32, y: u32) -> Result<Option<char>> {
        Ok(self.body(index, generation)?.tile(x, y))
    }

    pub fn pixel_at(&self, index: u32, generation: u32, x: f32, y: f32) -> Result<Tape> {
        Ok(self.body(index, generation)?.pixel_at([x, y]).tape())
    }

    pub fn pixels_overlap(&self, index: u32, generation: u32, other: u32, other_generation: u32) -> Result<bool> {
        Ok(self.body(index, generation)?.pixels_overlap(self.body(other, other_generation)?))
    }

    pub fn pixels_overlap_circle(&self, index: u32, generation: u32, x: f32, y: f32, radius: f32) -> Result<bool> {
        Ok(self.body(index, generation)?.pixels_overlap_circle([x, y], radius))
    }

    pub fn cast_ray_at_pixels(&self, index: u32, generation: u32, ray: &[f32]) -> Result<Tape> {
        let ray = Arguments(ray).ray()?;
        Ok(self.body(index, generation)?.cast_ray_at_pixels(ray).tape())
    }
}
