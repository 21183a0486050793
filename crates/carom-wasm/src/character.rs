//! Characters. The engine keeps them beside the world, so that steps move them and checkpoints hold them.

use carom::{Character, Surface, World};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::body::body_id;
use crate::tape::{Put, Tape, fields};
use crate::world::Engine;

fields! { Surface { body, shape, point, normal } }

/// The numbers of a character that can be set, in the order of `character.ts`. A NaN leaves one as it is.
fn with_numbers(mut character: Character, numbers: &[f32], world: &World) -> Result<Character> {
    let Character { velocity, gravity_scale, max_slope, step_height, snap_distance, mass, push_force, .. } =
        &mut character;
    let fields =
        [&mut velocity.x, &mut velocity.y, gravity_scale, max_slope, step_height, snap_distance, mass, push_force];
    for (field, &number) in fields.into_iter().zip(numbers).filter(|(_, number)| !number.is_nan()) {
        *field = number;
    }
    // A bad value is refused here, where it would otherwise stop the next step.
    character.check(world)?;
    Ok(character)
}

impl Engine {
    pub(crate) fn update_characters(&mut self) -> Result {
        self.characters.retain(|character| self.world.body(character.body()).is_ok());
        Ok(self.characters.iter_mut().try_for_each(|character| character.update(&mut self.world))?)
    }

    fn character(&mut self, index: u32, generation: u32) -> Result<&mut Character> {
        let found = self.characters.iter_mut().find(|character| character.body() == body_id(index, generation));
        Ok(found.ok_or(carom::Error::StaleBody)?)
    }
}

#[wasm_bindgen]
impl Engine {
    /// Only sets the numbers, if the body is a character already.
    pub fn add_character(&mut self, index: u32, generation: u32, numbers: &[f32]) -> Result {
        if self.character(index, generation).is_ok() {
            return self.set_character(index, generation, numbers);
        }
        let character = Character::new(&self.world, body_id(index, generation))?;
        self.characters.push(with_numbers(character, numbers, &self.world)?);
        Ok(())
    }

    pub fn set_character(&mut self, index: u32, generation: u32, numbers: &[f32]) -> Result {
        *self.character(index, generation)? = with_numbers(*self.character(index, generation)?, numbers, &self.world)?;
        Ok(())
    }

    pub fn character_velocity(&mut self, index: u32, generation: u32) -> Result<Tape> {
        Ok(self.character(index, generation)?.velocity.tape())
    }

    pub fn surroundings(&mut self, index: u32, generation: u32) -> Result<Tape> {
        let character = self.character(index, generation)?;
        Ok(([character.ground(), character.wall(), character.ceiling()], character.is_crushed()).tape())
    }

    pub fn drop_through(&mut self, index: u32, generation: u32) -> Result {
        self.character(index, generation).map(Character::drop_through)
    }
}
