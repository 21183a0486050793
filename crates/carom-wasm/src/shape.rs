//! Adding, reading and changing the shapes of bodies.

use carom::geometry::Mask;
use carom::{Geometry, Shape, ShapeId, ShapeRef};
use wasm_bindgen::prelude::*;

use crate::mask::RawMask;
use crate::tape::{Put, Tape, handle};
use crate::world::Engine;
use crate::{Result, json};

/// What can be read from a shape as numbers.
#[wasm_bindgen]
pub enum ShapeFact {
    Index,
    Area,
    Bounds,
    Contacts,
    /// The part of its image that a sprite covers.
    PixelRect,
}

pub fn shape_id(index: u32, generation: u32) -> ShapeId {
    ShapeId::from_bits(handle(index, generation))
}

impl Engine {
    fn shape(&self, index: u32, generation: u32) -> Result<ShapeRef<'_>> {
        Ok(self.world.shape(shape_id(index, generation))?)
    }

    /// Reads a shape, and gives it its pixels.
    pub(crate) fn read_shape(&self, shape: &str) -> Result<Shape> {
        let mut shape: Shape = json::read(shape)?;
        self.gallery.load(shape.as_sprite_mut())?;
        Ok(shape)
    }
}

#[wasm_bindgen]
impl Engine {
    pub fn add_shape(&mut self, body: u32, generation: u32, shape: &str) -> Result<Tape> {
        let shape = self.read_shape(shape)?;
        Ok(self.body_mut(body, generation)?.add_shape(shape)?.tape())
    }

    pub fn remove_shape(&mut self, index: u32, generation: u32) -> Result {
        Ok(self.world.remove_shape(shape_id(index, generation))?)
    }

    pub fn has_shape(&self, index: u32, generation: u32) -> bool {
        self.shape(index, generation).is_ok()
    }

    pub fn set_shape(&mut self, index: u32, generation: u32, fields: &str) -> Result {
        let mut shape = self.shape(index, generation)?.with_fields(&json::read(fields)?)?;
        self.gallery.load(shape.as_sprite_mut().filter(|sprite| sprite.mask().is_none()))?;
        Ok(self.world.shape_mut(shape_id(index, generation))?.set(shape)?)
    }

    /// Without `form`, those of its geometry are a stand-in's, since a terrain's are long.
    pub fn shape_fields(&self, index: u32, generation: u32, form: bool) -> Result<String> {
        let shape = self.shape(index, generation)?.get();
        if form { json::write(shape) } else { json::write(&shape.with_geometry(Geometry::Circle { radius: 1.0 })) }
    }

    pub fn shape_fact(&self, index: u32, generation: u32, fact: ShapeFact) -> Result<Tape> {
        let shape = self.shape(index, generation)?;
        Ok(match fact {
            ShapeFact::Index => shape.index().tape(),
            ShapeFact::Area => shape.area().tape(),
            ShapeFact::Bounds => shape.bounds().tape(),
            ShapeFact::Contacts => shape.contacts().collect::<Vec<_>>().tape(),
            ShapeFact::PixelRect => shape.as_sprite().and_then(|sprite| Some(sprite.mask()?.1)).tape(),
        })
    }

    /// A sprite's solid pixels in a rectangle of its image.
    pub fn shape_mask(&self, index: u32, generation: u32, x: u32, y: u32, width: u32, height: u32) -> Result<RawMask> {
        let pixels = self.shape(index, generation)?.get().as_sprite().and_then(|sprite| sprite.mask());
        let is_solid = |across: u32, down: u32| {
            let (mask, rect) = pixels?;
            Some(mask.get(x.checked_add(across)?.checked_sub(rect.x)?, y.checked_add(down)?.checked_sub(rect.y)?))
        };
        Ok(RawMask(Mask::from_fn(width, height, |across, down| is_solid(across, down).unwrap_or(false))?))
    }
}
