//! The npm package and the site in `web/`: `cargo xtask play`, `cargo xtask pack`, and its share of `cargo xtask test`.

use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{cargo, root, run};
use crate::wasm;

/// Each crate that is compiled to wasm, and the folder that its module is generated in.
const PACKAGE: &[(&str, &str)] = &[
    ("carom-wasm", "web/package/wasm"),
    ("carom-unpack", "web/package/wasm"),
    ("carom-levels-wasm", "web/package/wasm"),
];
const SITE: &[(&str, &str)] = &[("carom-cue-wasm", "web/snooker/wasm")];

/// Builds the site and serves it on loopback until interrupted. The arguments go to `vite preview`.
pub fn play(args: &[String]) -> Result<()> {
    build()?;
    run(npm().args(["run", "--silent", "serve", "--"]).args(args))
}

/// Leaves all that is shipped to browsers in `dist/`.
pub fn pack() -> Result<()> {
    build()?;
    run(npm().args(["pack", "--silent", "./package", "--pack-destination", "../dist"]))
}

/// Checks format, types and lints, tests the package, and plays the built site in Chromium.
pub fn test() -> Result<()> {
    pack()?;
    script("lint")?;
    // The command gives the native hashes. Asked for with a test, it has the features that `cargo test` built it with.
    run(cargo().args(["build", "--locked", "--workspace", "--exclude", "xtask*", "--bin", "carom", "--test", "run"]))?;
    script("test")
}

/// Times the package beside its peers, which are installed in `bench/web` alone.
pub fn bench(args: &[String]) -> Result<()> {
    build_package()?;
    let folder = root().join("bench/web");
    run(npm().current_dir(&folder).args(["ci", "--silent"]))?;
    run(Command::new("node").current_dir(&folder).arg("main.js").args(args))
}

/// Times the Phaser plugin beside Matter.js, which Phaser carries.
pub fn bench_phaser() -> Result<()> {
    build_package()?;
    run(Command::new("node").arg(root().join("bench/web/phaser.js")))
}

/// Builds the npm package alone.
pub fn build_package() -> Result<()> {
    install()?;
    compile(PACKAGE)?;
    script("build:package")
}

fn build() -> Result<()> {
    install()?;
    compile(&[PACKAGE, SITE].concat())?;
    script("build")
}

fn compile(modules: &[(&str, &str)]) -> Result<()> {
    modules.iter().try_for_each(|(package, folder)| wasm::build(package, &root().join(folder)))
}

/// Installs the locked npm packages, unless that was done after the lock file last changed.
pub fn install() -> Result<()> {
    npm().arg("--version").output().context("npm is missing: install Node.js 20.19, 22.13 or later")?;
    let changed = |file: &str| root().join(file).metadata().and_then(|file| file.modified()).ok();
    if changed("web/node_modules/.package-lock.json") >= changed("web/package-lock.json") {
        return Ok(());
    }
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
