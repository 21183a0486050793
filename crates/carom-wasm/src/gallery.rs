//! The images that sprites name. They stay in JavaScript, and only the frame that a sprite is made of crosses.

use carom::Sprite;
use carom::geometry::{Image, PixelRect};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::world::Engine;

#[wasm_bindgen]
extern "C" {
    /// The class of `gallery.ts`.
    pub type Gallery;

    #[wasm_bindgen(method)]
    fn size(this: &Gallery, name: &str) -> Option<Vec<u32>>;

    #[wasm_bindgen(method)]
    fn alpha(this: &Gallery, name: &str, x: u32, y: u32, width: u32, height: u32) -> Vec<u8>;
}

impl Gallery {
    /// A sprite whose image is missing is left as it is, for the world to refuse with its path.
    pub fn load<'a>(&self, sprites: impl IntoIterator<Item = &'a mut Sprite>) -> Result {
        sprites.into_iter().try_for_each(|sprite| self.load_one(sprite))
    }

    fn load_one(&self, sprite: &mut Sprite) -> Result {
        let Some(name) = &sprite.image else { return Ok(()) };
        let Some(&[width, height]) = self.size(name).as_deref() else { return Ok(()) };
        let whole = PixelRect::new(0, 0, width, height);
        // Of a frame that reaches outside the image nothing is needed, since `load` refuses it.
        let part = sprite.frame.unwrap_or(whole).intersect(whole).unwrap_or(PixelRect::new(0, 0, 0, 0));
        let alpha = self.alpha(name, part.x, part.y, part.width, part.height);
        Ok(sprite.load(Image::alpha(&alpha, part.width, part.height).part_of([width, height], [part.x, part.y]))?)
    }
}

#[wasm_bindgen]
impl Engine {
    /// The name of each image that a body is drawn with.
    pub fn image_names(&self) -> Vec<String> {
        let sprites = self.world.bodies().flat_map(|body| body.shapes()).filter_map(|shape| shape.as_sprite());
        let mut names: Vec<_> = sprites.filter_map(|sprite| sprite.image.as_deref()).collect();
        carom::geometry::sort::ascending(&mut names);
        names.dedup();
        names.into_iter().map(str::to_owned).collect()
    }
}
