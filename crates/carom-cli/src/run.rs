//! `carom run`.

use std::path::PathBuf;

use anyhow::Result;
use carom::Scene;

use crate::files::{self, InFile};
use crate::output;

/// Checks a scene file.
#[derive(clap::Args, Default)]
pub struct Args {
    /// The scene file
    scene: Option<PathBuf>,
    /// Print the scene as JSON
    #[arg(long)]
    json: bool,
    /// Write the scene to this file
    #[arg(long)]
    out: Option<PathBuf>,
}

pub fn main(args: &Args) -> Result<()> {
    let scene = match &args.scene {
        Some(path) => Scene::from_json(&files::read_text(path)?).in_file(path)?,
        None => Scene::default(),
    };
    if let Some(path) = &args.out {
        files::write(path, &serde_json::to_vec(&scene)?)?;
    }
    if args.json { output::json(&scene) } else { output::line(format_args!("{} bodies", scene.bodies.len())) }
}
