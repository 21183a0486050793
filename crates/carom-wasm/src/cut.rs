//! Slices, carves, fills, fractures and explosions.

use carom::{Carve, Cut, Fill, Fracture, PixelChange, Slice};
use wasm_bindgen::prelude::*;

use crate::body::name_by_handle;
use crate::tape::{Put, Tape, fields};
use crate::world::Engine;
use crate::{Result, json};

fields! {
    Cut { body, pieces, crossings, removed_area, dropped_mass, broken_joints, pixels }
    PixelChange { shape, rect }
}

fn read_slice(slice: &str, body: &[u32]) -> Result<Slice> {
    let mut slice: Slice = json::read(slice)?;
    name_by_handle(slice.body.as_mut(), body);
    Ok(slice)
}

#[wasm_bindgen]
impl Engine {
    pub fn slice(&mut self, slice: &str, body: &[u32]) -> Result<Tape> {
        Ok(self.world.slice(read_slice(slice, body)?)?.tape())
    }

    pub fn carve(&mut self, carve: &str, body: &[u32]) -> Result<Tape> {
        let mut carve: Carve = json::read(carve)?;
        name_by_handle(carve.body.as_mut(), body);
        self.gallery.load(carve.shape.as_sprite_mut())?;
        Ok(self.world.carve(carve)?.tape())
    }

    pub fn fill(&mut self, fill: &str, body: &[u32]) -> Result<Tape> {
        let mut fill: Fill = json::read(fill)?;
        name_by_handle(Some(&mut fill.body), body);
        self.gallery.load(fill.shape.as_sprite_mut())?;
        Ok(self.world.fill(fill)?.tape())
    }

    pub fn fracture(&mut self, fracture: &str, body: &[u32]) -> Result<Tape> {
        let mut fracture: Fracture = json::read(fracture)?;
        name_by_handle(Some(&mut fracture.body), body);
        Ok(self.world.fracture(fracture)?.tape())
    }

    pub fn move_blade(&mut self, blade: &mut RawBlade, x: f32, y: f32) -> Result<Tape> {
        Ok(blade.0.move_to(&mut self.world, [x, y])?.tape())
    }

    pub fn lift_blade(&mut self, blade: &mut RawBlade) -> Result<Tape> {
        Ok(blade.0.lift(&mut self.world)?.tape())
    }

    pub fn explode(&mut self, explosion: &str) -> Result<Tape> {
        Ok(self.world.explode(json::read(explosion)?)?.tape())
    }
}

#[wasm_bindgen]
pub struct RawBlade(carom::Blade);

#[wasm_bindgen]
impl RawBlade {
    #[wasm_bindgen(constructor)]
    pub fn new(slice: &str, body: &[u32]) -> Result<Self> {
        Ok(Self(carom::Blade::like(read_slice(slice, body)?)))
    }
}
