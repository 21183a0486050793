//! `carom convert`: a level from Tiled, LDtk or an SVG editor as a scene. `carom run` opens levels from here too.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use carom::{Scene, World};
use carom_levels::{Format, Options};

use crate::files::{self, InFile};
use crate::output;

/// Turn a level from Tiled, LDtk or an SVG editor into a scene
#[derive(clap::Args)]
pub struct Args {
    /// A .tmx, .tmj, .json, .ldtk or .svg file
    file: PathBuf,
    /// Write the scene to this file [default: print it]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    level: LevelArgs,
}

/// What to make of a level.
#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "For levels")]
pub struct LevelArgs {
    /// Make bodies of this layer alone, or of these values on it. May be repeated
    #[arg(long, value_name = "LAYER[=VALUE,…]")]
    solid: Vec<String>,
    /// Take only this level or world of an LDtk project. May be repeated
    #[arg(long, value_name = "NAME")]
    level: Vec<String>,
    /// How many pixels make a metre [default: a tile's height, or 50 in an SVG]
    #[arg(long, value_name = "N")]
    pixels_per_meter: Option<f32>,
}

impl LevelArgs {
    /// The scene of a file that is a level. For any other file, these options are an error.
    pub fn open(&self, path: &Path, bytes: &[u8]) -> Result<Option<Scene>> {
        if Format::of(&path.to_string_lossy(), bytes).is_some() {
            return self.convert(path, bytes).map(Some);
        }
        let flags = "--solid, --level and --pixels-per-meter";
        ensure!(*self == Self::default(), "{}: this is not a level, and {flags} are only for levels", path.display());
        Ok(None)
    }

    fn convert(&self, path: &Path, bytes: &[u8]) -> Result<Scene> {
        let mut options = Options::default();
        (options.solid, options.levels) = (self.solid.clone(), self.level.clone());
        options.pixels_per_meter = self.pixels_per_meter;
        Ok(carom_levels::convert(&path.to_string_lossy(), bytes, &options, carom_levels::read_file)?)
    }
}

pub fn main(args: &Args) -> Result<()> {
    args.out.as_deref().map(check_out).transpose()?;
    let scene = args.level.convert(&args.file, &files::read_bytes(&args.file)?)?;
    world_of(&scene).in_file(&args.file)?;
    match &args.out {
        Some(path) => files::write(path, (to_json(&scene)? + "\n").as_bytes()),
        None => output::line(to_json(&scene)?),
    }
}

/// The world of a level. Its author has not seen the scene, so a faulty body is given by name as well as by number.
pub fn world_of(scene: &Scene) -> Result<World> {
    World::from_scene(scene).map_err(|error| {
        let index = error.to_string().strip_prefix("bodies[").and_then(|rest| rest.split(']').next()?.parse().ok());
        let body = index.and_then(|index: usize| scene.bodies.get(index));
        match body.and_then(|body| body.name.clone().or(body.data.get("id").map(|id| format!("object {id}")))) {
            Some(name) => anyhow::Error::new(error).context(name),
            None => error.into(),
        }
    })
}

/// A scene may replace an older one, but a slip must not cost the user a level, a tileset or any other file.
fn check_out(path: &Path) -> Result<()> {
    files::check_writable(path)?;
    let is_scene =
        |bytes: &[u8]| bytes.is_empty() || files::parse_json_with(bytes, |text| Ok(Scene::from_json(text)?)).is_ok();
    let is_free = !path.is_file() || is_scene(&files::read_bytes(path)?);
    ensure!(is_free, "{}: this file is not a scene, so it is not replaced", path.display());
    Ok(())
}

/// A line for each body, so that a change to the level is a change to a line.
fn to_json(scene: &Scene) -> Result<String> {
    let bodies = scene.bodies.iter().map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?.join(",\n    ");
    let (version, world) = (scene.version, serde_json::to_string(&scene.world)?);
    Ok(format!("{{\n  \"version\": {version},\n  \"world\": {world},\n  \"bodies\": [\n    {bodies}\n  ]\n}}"))
}
