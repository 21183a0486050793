//! Characters, which the world keeps.

use carom::{Character, Surface};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::body::body_id;
use crate::tape::{Put, Tape, fields};
use crate::world::Engine;

fields! { Surface { body, shape, point, normal } }

/// The numbers of a character that can be set, in the order of `character.ts`. A NaN leaves one as it is.
fn with_numbers(mut character: Character, numbers: &[f32]) -> Character {
    let Character {
        velocity, gravity_scale, max_slope, step_height, snap_distance, mass, push_force, knockback, ..
    } = &mut character;
    let fields = [
        &mut velocity.x,
        &mut velocity.y,
        gravity_scale,
        max_slope,
        step_height,
        snap_distance,
        mass,
        push_force,
        knockback,
    ];
    for (field, &number) in fields.into_iter().zip(numbers).filter(|(_, number)| !number.is_nan()) {
        *field = number;
    }
    character
}

#[wasm_bindgen]
impl Engine {
    /// Only sets the numbers, if the body is a character already.
    pub fn add_character(&mut self, index: u32, generation: u32, numbers: &[f32]) -> Result {
        let body = body_id(index, generation);
        let character = self.world.character(body).or_else(|_| Character::new(&self.world, body))?;
        Ok(self.world.set_character(with_numbers(character, numbers))?)
    }

    pub fn set_character(&mut self, index: u32, generation: u32, numbers: &[f32]) -> Result {
        let character = self.world.character(body_id(index, generation))?;
        Ok(self.world.set_character(with_numbers(character, numbers))?)
    }

    /// Its velocity, and then its knock.
    pub fn character_velocity(&self, index: u32, generation: u32) -> Result<Tape> {
        let character = self.world.character(body_id(index, generation))?;
        Ok([character.velocity, character.knock].tape())
    }

    pub fn set_knock(&mut self, index: u32, generation: u32, x: f32, y: f32) -> Result {
        let mut character = self.world.character(body_id(index, generation))?;
        character.knock = carom::vec2(x, y);
        Ok(self.world.set_character(character)?)
    }

    pub fn remove_character(&mut self, index: u32, generation: u32) -> Result {
        Ok(self.world.remove_character(body_id(index, generation)).map(drop)?)
    }

    pub fn surroundings(&self, index: u32, generation: u32) -> Result<Tape> {
        let character = self.world.character(body_id(index, generation))?;
        Ok(([character.ground(), character.wall(), character.ceiling()], character.is_crushed()).tape())
    }

    pub fn drop_through(&mut self, index: u32, generation: u32) -> Result {
        let mut character = self.world.character(body_id(index, generation))?;
        character.drop_through();
        Ok(self.world.set_character(character)?)
    }
}
