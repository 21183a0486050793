//! The site in `web/`: `cargo xtask play`, `cargo xtask pack`, and its share of `cargo xtask test`.

use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{root, run};
use crate::wasm;

/// Each crate that is compiled to wasm, and the folder that its module is generated in.
const MODULES: &[(&str, &str)] = &[("carom-cue-wasm", "web/snooker/wasm")];

/// Builds the site and serves it on loopback until interrupted. The arguments go to `vite preview`.
pub fn play(args: &[String]) -> Result<()> {
    build()?;
    run(npm().args(["run", "--silent", "serve", "--"]).args(args))
}

/// Leaves all that is shipped to browsers in `dist/`.
pub fn pack() -> Result<()> {
    build()
}

/// Checks format, types and lints, and plays the built site in Chromium.
pub fn test() -> Result<()> {
    build()?;
    script("lint")?;
    script("test")
}

fn build() -> Result<()> {
    install()?;
    MODULES.iter().try_for_each(|(package, folder)| wasm::build(package, &root().join(folder)))?;
    script("build")
}

/// Installs the locked npm packages, unless that was done after the lock file last changed.
fn install() -> Result<()> {
    let changed = |file: &str| root().join(file).metadata().and_then(|file| file.modified()).ok();
    if changed("web/node_modules/.package-lock.json") >= changed("web/package-lock.json") {
        return Ok(());
    }
    npm().arg("--version").output().context("npm is missing: install Node.js 20.19, 22.13 or later")?;
    run(npm().arg("ci"))
}

fn script(name: &str) -> Result<()> {
    run(npm().args(["run", "--silent", name]))
}

fn npm() -> Command {
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    command.current_dir(root().join("web"));
    command
}
