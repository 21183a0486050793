//! A world as a whole: its making, its step and its events.

use carom::geometry::Random;
use carom::{Character, Clock, Counts, Hit, JointBreak, Scene, Touch, World, vec2};
use wasm_bindgen::prelude::*;

use crate::failure::Error;
use crate::gallery::Gallery;
use crate::tape::{Put, Tape, fields};
use crate::{Result, json};

fields! {
    Touch { a, b }
    Hit { a, b, point, normal, speed, impulse }
    JointBreak { joint, a, b, point, force, torque }
    Counts { bodies, awake_bodies, parts, joints, contacts }
}

/// What the package has to look into after a step, one to a bit.
#[wasm_bindgen]
pub enum News {
    Touches = 1,
    Hits = 2,
    /// A joint broke or a body was cut.
    Damage = 4,
    /// Script entries ran, and may have changed anything.
    Script = 8,
}

#[wasm_bindgen]
pub struct Engine {
    pub(crate) world: World,
    pub(crate) gallery: Gallery,
    pub(crate) characters: Vec<Character>,
    clock: Clock,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(gallery: Gallery) -> Self {
        Self { world: World::new(), gallery, characters: Vec::new(), clock: Clock::new() }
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

    /// Returns the [`News`].
    pub fn step(&mut self) -> Result<u32> {
        self.update_characters()?;
        let entries = self.world.script().len();
        self.world.step();
        let events = self.world.events();
        let news = [
            (News::Touches, events.begins().len() + events.ends().len()),
            (News::Hits, events.hits().len()),
            (News::Damage, events.cuts().len() + events.joint_breaks().len()),
            (News::Script, entries - self.world.script().len()),
        ];
        Ok(news.into_iter().map(|(bit, count)| if count > 0 { bit as u32 } else { 0 }).sum())
    }

    pub fn take_script_error(&mut self) -> JsValue {
        self.world.take_script_error().map_or(JsValue::UNDEFINED, |error| Error::from(error).into())
    }

    pub fn begins(&self) -> Tape {
        self.world.events().begins().tape()
    }

    pub fn hits(&self) -> Tape {
        self.world.events().hits().tape()
    }

    pub fn ends(&self) -> Tape {
        self.world.events().ends().tape()
    }

    pub fn cuts(&self) -> Tape {
        self.world.events().cuts().tape()
    }

    pub fn joint_breaks(&self) -> Tape {
        self.world.events().joint_breaks().tape()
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
