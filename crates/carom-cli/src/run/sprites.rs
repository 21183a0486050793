//! Loading the images that a scene's sprites name.

use std::collections::HashMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use anyhow::Result;
use carom::geometry::Image;
use carom::{Scene, Sprite};

use crate::files::InFile;
use crate::picture::Images;
use crate::pixels;

/// Where an image is. A scene that was written on Windows may have backslashes between its folders.
pub fn path_of(image: &str, scene_path: &Path) -> PathBuf {
    scene_path.with_file_name(image.replace('\\', "/"))
}

/// Gives each sprite its pixels, from a file whose path is relative to the scene's. Each file is read once, and
/// sprites that are alike share a mask.
pub fn load(scene: &mut Scene, scene_path: &Path) -> Result<Images> {
    let mut images = Images::new();
    let mut loaded = HashMap::<_, Sprite>::new();
    for sprite in scene.sprites_mut() {
        let Some(name) = sprite.image.clone() else { continue };
        let key = (name.clone(), sprite.frame.map(|rect| [rect.x, rect.y, rect.width, rect.height]), sprite.threshold);
        if let Some(alike) = loaded.get(&key) {
            *sprite = alike.clone().pixel_size(sprite.pixel_size);
            continue;
        }
        let path = path_of(&name, scene_path);
        let image = match images.entry(name) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(pixels::read_image(&path)?),
        };
        sprite.load(Image::rgba(image, image.width(), image.height())).in_file(&path)?;
        loaded.insert(key, sprite.clone());
    }
    Ok(images)
}
