//! Reading a level, and the files that it refers to, through Bevy's asset server.

use std::io;
use std::path::PathBuf;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, AssetPath, LoadContext};
use bevy_ecs::error::{BevyError, Result};
use bevy_platform::collections::HashMap;
use bevy_reflect::TypePath;
use carom::{Body, Scene, Settings, YAxis};
use serde::{Deserialize, Serialize};

/// The bodies of a Tiled map, an LDtk project or an SVG picture. A [`LevelRoot`](crate::LevelRoot) spawns them.
///
/// They are in the level's own pixels, with y up: its top left corner is the origin, and the rest has negative y.
#[derive(Asset, TypePath, Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// Its bodies, in the order of the file.
    pub bodies: Vec<Body>,
    /// The scale that it was drawn for: by default a tile's height, or 50 in an SVG. It is not applied to the app.
    pub pixels_per_meter: f32,
}

/// What to make of a level's file, for `AssetServer::load_builder` or a `.meta` file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LevelSettings {
    /// The only layers that become bodies, each as `LAYER` or `LAYER=VALUE,…`. An LDtk IntGrid layer must be named.
    pub solid: Vec<String>,
    /// The only levels or worlds of an LDtk project that become bodies. By default all do.
    pub levels: Vec<String>,
}

#[derive(TypePath)]
pub(super) struct LevelLoader;

impl AssetLoader for LevelLoader {
    type Asset = Level;
    type Settings = LevelSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<Level> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let mut options = carom_levels::Options::default();
        (options.solid, options.levels) = (settings.solid.clone(), settings.levels.clone());
        Ok(Level::from_scene(convert(&bytes, &options, context).await?)?)
    }

    fn extensions(&self) -> &[&str] {
        &["tmx", "tmj", "ldtk", "svg"]
    }
}

/// Conversion cannot wait for a file, so it is tried again with each round of files that it has asked for.
async fn convert(bytes: &[u8], options: &carom_levels::Options, context: &mut LoadContext<'_>) -> Result<Scene> {
    let (path, source) = (context.path().path().to_string_lossy().into_owned(), context.path().source().clone_owned());
    let mut files = HashMap::<String, Vec<u8>>::new();
    loop {
        let mut wanted = Vec::new();
        let scene = carom_levels::convert(&path, bytes, options, |path| {
            files.get(path).cloned().ok_or_else(|| {
                wanted.push(path.to_owned());
                io::ErrorKind::NotFound.into()
            })
        });
        if wanted.is_empty() {
            return Ok(scene?);
        }
        for path in wanted {
            let asset = AssetPath::from(PathBuf::from(&path)).with_source(source.clone());
            files.insert(path, context.read_asset_bytes(asset).await?);
        }
    }
}

impl Level {
    /// Each body passes through a world of its own. That checks it, and traces its tile maps and parts them by material
    /// on the loader's thread.
    fn from_scene(scene: Scene) -> carom::Result<Self> {
        let Settings { pixels_per_meter, y_axis, .. } = scene.world;
        let mut world = carom::World::with_settings(Settings::default().pixels_per_meter(pixels_per_meter))?;
        let prepare = |body: Body| {
            let body = if y_axis == YAxis::Down { body.with_other_y_axis()? } else { body };
            let id = world.add(body.clone())?;
            let shapes = world.body(id)?.shapes().to_vec();
            world.remove(id).map(|()| Body { shapes, ..body })
        };
        Ok(Self { bodies: scene.bodies.into_iter().map(prepare).collect::<carom::Result<_>>()?, pixels_per_meter })
    }
}
