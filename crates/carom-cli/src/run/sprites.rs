//! Loading the images that a scene's sprites name.

use std::collections::btree_map::Entry;
use std::path::Path;

use anyhow::Result;
use carom::Scene;
use carom::geometry::Image;

use crate::files::InFile;
use crate::picture::Images;
use crate::pixels;

/// Gives each sprite its pixels, from a file whose path is relative to the scene's. Each file is read once.
pub fn load(scene: &mut Scene, scene_path: &Path) -> Result<Images> {
    let mut images = Images::new();
    for sprite in scene.sprites_mut() {
        let Some(name) = sprite.image.clone() else { continue };
        let path = scene_path.with_file_name(&name);
        let image = match images.entry(name) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(pixels::read_image(&path)?),
        };
        sprite.load(Image::rgba(image, image.width(), image.height())).in_file(&path)?;
    }
    Ok(images)
}
