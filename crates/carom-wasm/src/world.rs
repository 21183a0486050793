//! A world as a whole: its making, its settings and its time.

use carom::geometry::Random;
use carom::{Clock, Counts, Scene, World, vec2};
use wasm_bindgen::prelude::*;

use crate::gallery::Gallery;
use crate::tape::{Put, Tape, fields};
use crate::{Result, json};

fields! { Counts { bodies, awake_bodies, parts, joints, contacts } }

#[wasm_bindgen]
pub struct Engine {
    pub(crate) world: World,
    pub(crate) gallery: Gallery,
    /// The names of the bodies whose shapes the last step's script entries may have changed.
    pub(crate) scripted: Vec<String>,
    clock: Clock,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(gallery: Gallery) -> Self {
        Self { world: World::new(), gallery, scripted: Vec::new(), clock: Clock::new() }
    }

    /// What [`abandon`](Self::abandon) needs.
    pub fn address(&mut self) -> *mut Self {
        self
    }

    /// Gives back the memory of an engine whose call trapped. That call's borrow never ends, so `free` would refuse.
    ///
    /// # Safety
    /// `address` is that of such an engine, which is never used or freed afterwards.
    #[expect(unsafe_code, reason = "the borrow that forbids this belongs to a call that will never return")]
    pub unsafe fn abandon(address: *mut Self) {
        // SAFETY: the trap discarded every frame that referred to the engine, and the caller drops it only this once.
        unsafe { address.drop_in_place() }
    }

    pub fn set_up(&mut self, settings: &str) -> Result {
        self.world = World::with_settings(json::read(settings)?)?;
        Ok(())
    }

    /// The text of a file gets errors with lines, which that of an object is better without.
    pub fn open_scene(&mut self, text: &str, is_file: bool) -> Result {
        let mut scene = if is_file { Scene::from_json(text)? } else { json::read(text)? };
        self.gallery.load(scene.sprites_mut())?;
        self.world = World::from_scene(&scene)?;
        Ok(())
    }

    pub fn steps(&self) -> f64 {
        self.world.steps() as f64
    }

    pub fn hash(&self) -> u64 {
        self.world.hash()
    }

    pub fn counts(&self) -> Tape {
        self.world.counts().tape()
    }

    pub fn settings(&self) -> Result<String> {
        json::write(self.world.settings())
    }

    pub fn set_settings(&mut self, settings: &str) -> Result {
        Ok(self.world.set_settings(json::read(settings)?)?)
    }

    pub fn gravity(&self) -> Tape {
        self.world.gravity().tape()
    }

    pub fn set_gravity(&mut self, x: f32, y: f32) -> Result {
        Ok(self.world.set_gravity(vec2(x, y))?)
    }

    /// Lets time pass, and returns how many steps are due.
    pub fn advance(&mut self, seconds: f64) -> Result<u32> {
        Ok(self.clock.advance(&self.world, seconds)?)
    }

    pub fn alpha(&self) -> f32 {
        self.clock.alpha()
    }

    pub fn random(&mut self) -> f64 {
        self.world.random().unit()
    }

    pub fn seed(&mut self, seed: u64) {
        *self.world.random() = Random::new(seed);
    }

    pub fn body_index_limit(&self) -> usize {
        self.world.body_index_limit()
    }

    /// Writes each body's x, y and angle at three times its index, `alpha` of the way through the last step.
    pub fn write_poses(&self, alpha: f32, poses: &mut [f32]) -> Result {
        Ok(self.world.write_poses(alpha, poses)?)
    }

    /// Writes each body's velocity and spin at three times its index.
    pub fn write_velocities(&self, velocities: &mut [f32]) {
        let (velocities, _) = velocities.as_chunks_mut();
        for body in self.world.bodies() {
            if let Some(velocity) = velocities.get_mut(body.id().index()) {
                *velocity = [body.velocity().x, body.velocity().y, body.spin()];
            }
        }
    }
}
