//! `cargo xtask bench`: runs the driver in `bench/`, which is outside the workspace so that users never build a peer.

use std::process::Command;

use anyhow::Result;

use crate::shell::{cargo, root, run};

pub fn main(args: &[String]) -> Result<()> {
    // This builds the driver and Carom's runner. The driver builds a peer, with that peer's flags, if it needs one.
    run(in_bench("build").arg("--release"))?;
    // It runs in the user's folder, where the scene files that they name are.
    let here = std::env::current_dir()?;
    run(in_bench("run").current_dir(here).args(["--release", "--quiet", "--bin", "bench-driver", "--"]).args(args))
}

/// Checks the formatting of all of `bench/`, and lints and tests whatever builds without a peer.
pub fn check() -> Result<()> {
    run(in_bench("fmt").args(["--all", "--check"]))?;
    run(in_bench("clippy").args(["--all-targets", "--", "-D", "warnings"]))?;
    run(&mut in_bench("test"))
}

fn in_bench(subcommand: &str) -> Command {
    let mut command = cargo();
    command.args([subcommand, "--manifest-path"]).arg(root().join("bench/Cargo.toml"));
    command
}
