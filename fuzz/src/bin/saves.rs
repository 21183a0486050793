//! Loads a save, steps its world and cuts it.
#![no_main]

use carom::{Shape, World};
use libfuzzer_sys::{Corpus, fuzz_target};

/// The same save with its lengths and checksum made right, so that what it holds is read.
fn resealed(bytes: &[u8]) -> Option<Vec<u8>> {
    let (start, rest) = bytes.split_first_chunk::<12>()?;
    let (cache, rest) = rest.get(8..)?.split_first_chunk()?;
    let (sections, _) = rest.split_last_chunk::<4>()?;
    let world = (sections.len() as u64).checked_sub(u64::from_le_bytes(*cache))?;
    let content = [&start[..], &world.to_le_bytes(), cache, sections].concat();
    Some([&content[..], &crc32fast::hash(&content).to_le_bytes()].concat())
}

fuzz_target!(|bytes: &[u8]| -> Corpus {
    let Ok(mut world) = World::load(resealed(bytes).as_deref().unwrap_or(bytes)) else { return Corpus::Reject };
    carom_fuzz::exercise(&mut world, 3);
    let middle = world.bodies().next().map(|body| body.center()).unwrap_or_default();
    _ = world.carve(Shape::circle(0.4 * world.settings().pixels_per_meter).at(middle));
    carom_fuzz::exercise(&mut world, 1);
    Corpus::Keep
});
