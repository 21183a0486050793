//! Levels as editors write them, checked by what is solid in the worlds that they give.

mod bad_input;
mod ldtk;
mod svg;
mod tiled_objects;
mod tiled_tiles;

use std::io::ErrorKind;

use carom::{Scene, Shape, World};
use carom_levels::{Options, Result};

/// Converts the first of some files, each a path and its text.
fn convert(files: &[(&str, &str)], options: &Options) -> Result<Scene> {
    let read = |path: &str| files.iter().find(|file| file.0 == path).map(|file| file.1.into());
    carom_levels::convert(files[0].0, files[0].1.as_bytes(), options, |path| {
        read(path).ok_or(ErrorKind::NotFound.into())
    })
}

fn solid(layers: &[&str]) -> Options {
    layers.iter().fold(Options::default(), |options, &layer| options.solid(layer))
}

/// The world of a level, whose scene must also be the same once it has been written and read.
fn open(files: &[(&str, &str)], layers: &[&str]) -> World {
    let scene = convert(files, &solid(layers)).unwrap();
    assert_eq!(Scene::from_json(&serde_json::to_string(&scene).unwrap()).unwrap(), scene);
    World::from_scene(&scene).unwrap()
}

#[track_caller]
fn assert_refused(files: &[(&str, &str)], layers: &[&str], words: &[&str]) {
    let message = convert(files, &solid(layers)).map(drop).unwrap_err().to_string();
    assert!(words.iter().all(|word| message.contains(word)), "wanted {words:?} in: {message}");
}

fn shape_at(world: &World, point: [f32; 2]) -> Option<&Shape> {
    let found = *world.query().sensors(true).at_point(point).unwrap().first()?;
    Some(&world.body(found.body).unwrap().shapes()[found.shape])
}

/// What is solid at the middles of squares `step` wide, from a corner, as rows with `/` between them.
fn sketch(world: &World, corner: [f32; 2], step: f32, [width, height]: [u32; 2]) -> String {
    let at = |axis: usize, count: u32| corner[axis] + (count as f32 + 0.5) * step;
    let row = |y| (0..width).map(|x| if shape_at(world, [at(0, x), at(1, y)]).is_some() { '#' } else { '.' }).collect();
    (0..height).map(row).collect::<Vec<String>>().join("/")
}

/// The box around a body, to a tenth of a pixel.
fn bounds(world: &World, name: &str) -> [f32; 4] {
    let bounds = world.body(world.find(name).unwrap()).unwrap().bounds();
    [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y].map(|side| (side * 10.0).round() / 10.0)
}

fn body<'w>(world: &'w World, name: &str) -> carom::BodyRef<'w> {
    world.body(world.find(name).unwrap()).unwrap()
}

/// A Tiled map with cells 16 pixels square.
fn tmx(content: &str) -> String {
    format!(r#"<?xml version="1.0"?><map orientation="orthogonal" tilewidth="16" tileheight="16">{content}</map>"#)
}

/// A tileset whose first tile is 1.
fn tileset(tiles: &str) -> String {
    format!(r#"<tileset firstgid="1" tilewidth="16" tileheight="16">{tiles}</tileset>"#)
}

/// A tile layer called `Ground`.
fn ground(width: usize, gids: &[u32]) -> String {
    let (height, csv) = (gids.len() / width, gids.iter().map(u32::to_string).collect::<Vec<_>>().join(","));
    format!(r#"<layer name="Ground" width="{width}" height="{height}"><data encoding="csv">{csv}</data></layer>"#)
}

const ACROSS: u32 = 1 << 31;
const DOWN: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;
