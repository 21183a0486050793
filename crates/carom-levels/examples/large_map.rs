//! Times large Tiled maps, from their text to a world: `cargo run --release -p carom-levels --example large_map`.

use std::error::Error;
use std::time::Instant;

use carom::World;
use carom::math::Random;
use carom_levels::Options;

/// Tile 1 is plain, 2 a slope and 3 ice.
const TILESET: &str = r#"<tileset firstgid="1" tilewidth="16" tileheight="16">
    <tile id="1"><objectgroup><object><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
    <tile id="2"><properties><property name="friction" value="0"/></properties></tile></tileset>"#;

/// Winding caves about ten cells across, with a slope on each step up to the right and ice on some floors.
fn cave(x: u32, y: u32) -> u32 {
    let is_rock =
        |x: f32, y: f32| (0.21 * x + 2.0 * (0.13 * y).sin()).sin() + (0.33 * y + (0.17 * x).sin()).sin() > 0.0;
    let (x, y) = (x as f32, y as f32);
    match [is_rock(x, y), is_rock(x, y - 1.0), is_rock(x - 1.0, y)] {
        [false, ..] => 0,
        [_, false, false] => 2,
        [_, false, _] if x % 40.0 < 10.0 => 3,
        _ => 1,
    }
}

fn time(name: &str, side: u32, mut tile: impl FnMut(u32, u32) -> u32) -> Result<(), Box<dyn Error>> {
    let csv = (0..side * side).map(|cell| tile(cell % side, cell / side).to_string() + ",").collect::<String>();
    let layer =
        format!(r#"<layer name="Ground" width="{side}" height="{side}"><data encoding="csv">{csv}</data></layer>"#);
    let map = format!(r#"<map tilewidth="16" tileheight="16">{TILESET}{layer}</map>"#);
    let start = Instant::now();
    let scene =
        carom_levels::convert("map.tmx", map.as_bytes(), &Options::default().solid("Ground"), carom_levels::read_file)?;
    let converted = start.elapsed();
    let mut world = World::from_scene(&scene)?;
    world.step();
    println!(
        "{name}, {side} cells square: converted in {converted:.2?}, and ready after a step in {:.2?}",
        start.elapsed()
    );
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut random = Random::new(1);
    for side in [1000, 3163] {
        time("Caves", side, cave)?;
        time("Noise", side, |_, _| u32::from(random.below(4) == 0))?;
    }
    Ok(())
}
