//! The Bevy plugin's checks and benchmark. It is a workspace of its own, so that only those who use Bevy build it.

use anyhow::Result;

use crate::shell::{cargo_in, run};

const FOLDER: &str = "hosts/bevy";

/// The plugin with every feature, and the examples. Checking them together checks Bevy's renderer once.
const WINDOWED: [&str; 5] = ["--package", "bevy_carom", "--package", "bevy-carom-examples", "--all-features"];
/// The benchmark, and with it the plugin with no features.
const BENCH: [&str; 2] = ["--package", "bevy-carom-bench"];
/// Every feature that needs no renderer, which would take longer to build than all the rest.
const HEADLESS: [&str; 3] = ["--no-default-features", "--features", "gizmos,sprites,levels,ggrs"];

pub fn test() -> Result<()> {
    crate::test::need_linters()?;
    run(cargo_in(FOLDER, "fmt").args(["--all", "--check"]))?;
    run(cargo_in(FOLDER, "clippy").args(WINDOWED).args(["--all-targets", "--", "-D", "warnings"]))?;
    run(cargo_in(FOLDER, "doc").args(WINDOWED).args(["--lib", "--no-deps"]).env("RUSTDOCFLAGS", "-D warnings"))?;
    run(cargo_in(FOLDER, "clippy").args(BENCH).args(["--", "-D", "warnings"]))?;
    run(cargo_in(FOLDER, "test").args(HEADLESS))
}

pub fn bench() -> Result<()> {
    run(cargo_in(FOLDER, "run").args(BENCH).arg("--release"))
}
