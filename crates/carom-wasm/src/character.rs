//! Characters. The engine keeps them beside the world, so that steps move them and checkpoints hold them.

use carom::{Character, Surface};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::body::body_id;
use crate::tape::{Put, Tape, fields};
use crate::world::Engine;

fields! { Surface { body, shape, point, normal } }

/// The numbers of a character that can be read and set.
#[wasm_bindgen]
pub enum CharacterField {
    VelocityX,
    VelocityY,
    GravityScale,
    MaxSlope,
    StepHeight,
    SnapDistance,
    Mass,
    PushForce,
}

fn field_of(character: &mut Character, field: CharacterField) -> &mut f32 {
    match field {
        CharacterField::VelocityX => &mut character.velocity.x,
        CharacterField::VelocityY => &mut character.velocity.y,
        CharacterField::GravityScale => &mut character.gravity_scale,
        CharacterField::MaxSlope => &mut character.max_slope,
        CharacterField::StepHeight => &mut character.step_height,
        CharacterField::SnapDistance => &mut character.snap_distance,
        CharacterField::Mass => &mut character.mass,
        CharacterField::PushForce => &mut character.push_force,
    }
}

impl Engine {
    pub(crate) fn update_characters(&mut self) -> Result {
        self.characters.retain(|character| self.world.body(character.body()).is_ok());
        Ok(self.characters.iter_mut().try_for_each(|character| character.update(&mut self.world))?)
    }

    fn character(&mut self, index: u32, generation: u32) -> Result<&mut Character> {
        let found = self.characters.iter_mut().find(|character| character.body() == body_id(index, generation));
        Ok(found.ok_or("stale handle: the character has been undone by a checkpoint")?)
    }
}

#[wasm_bindgen]
impl Engine {
    /// Does nothing if the body is a character already.
    pub fn add_character(&mut self, index: u32, generation: u32) -> Result {
        if self.character(index, generation).is_err() {
            self.characters.push(Character::new(&self.world, body_id(index, generation))?);
        }
        Ok(())
    }

    pub fn character_field(&mut self, index: u32, generation: u32, field: CharacterField) -> Result<f32> {
        Ok(*field_of(self.character(index, generation)?, field))
    }

    /// A bad value is refused here, where it would otherwise stop the next step.
    pub fn set_character_field(&mut self, index: u32, generation: u32, field: CharacterField, value: f32) -> Result {
        let mut changed = *self.character(index, generation)?;
        *field_of(&mut changed, field) = value;
        changed.check(&self.world)?;
        *self.character(index, generation)? = changed;
        Ok(())
    }

    pub fn surroundings(&mut self, index: u32, generation: u32) -> Result<Tape> {
        let character = self.character(index, generation)?;
        Ok(([character.ground(), character.wall(), character.ceiling()], character.is_crushed()).tape())
    }

    pub fn drop_through(&mut self, index: u32, generation: u32) -> Result {
        self.character(index, generation).map(Character::drop_through)
    }
}
