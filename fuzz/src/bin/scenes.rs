//! Reads a scene, builds its world and steps it.
#![no_main]

use carom::geometry::Image;
use carom::{Action, Scene, World};
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};

const STEPS: usize = 12;

fuzz_target!(|bytes: &[u8]| -> Corpus {
    let Ok(mut scene) = Scene::from_json(&String::from_utf8_lossy(bytes)) else { return Corpus::Reject };
    let alpha: Vec<_> = (0..24 * 24).map(|pixel| (pixel % 24 * (pixel / 24)) as u8).collect();
    for sprite in scene.sprites_mut().filter(|sprite| sprite.image.is_some()) {
        sprite.frame = None;
        sprite.load(Image::alpha(&alpha, 24, 24)).unwrap();
    }
    for entry in &mut scene.script {
        entry.step %= STEPS as u64;
        if let Action::Fracture(fracture) = &mut entry.action {
            fracture.pieces %= 64;
        }
    }
    let Ok(mut world) = World::from_scene(&scene) else { return Corpus::Reject };
    carom_fuzz::exercise(&mut world, STEPS);
    Corpus::Keep
});

fuzz_mutator!(|bytes: &mut [u8], size: usize, max_size: usize, seed: u32| {
    carom_fuzz::json::mutate(bytes, size, max_size, seed)
});
