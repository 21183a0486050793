//! `cargo xtask test`: every check that a change must pass, the quickest first.

use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{cargo, cargo_in, run};

pub fn main() -> Result<()> {
    need_linters()?;
    run(cargo().args(["fmt", "--all", "--check"]))?;
    run(cargo().args(["clippy", "--workspace", "--all-targets", "--locked", "--", "-D", "warnings"]))?;
    run(cargo().args(["clippy", "--package", "carom", "--no-default-features", "--locked", "--", "-D", "warnings"]))?;
    // xtask has no tests, and Windows cannot rebuild a program while it runs.
    run(cargo().args(["test", "--workspace", "--exclude", "xtask*", "--locked"]))?;
    ["bench", "examples/fruit"].into_iter().try_for_each(check_apart)?;
    // Without libFuzzer itself, the targets need no nightly Rust and no C++ compiler.
    run(cargo_in("fuzz", "fmt").arg("--check"))?;
    run(cargo_in("fuzz", "clippy").args(["--no-default-features", "--", "-D", "warnings"]))?;
    run(cargo().args(["doc", "--workspace", "--no-deps", "--locked"]).env("RUSTDOCFLAGS", "-D warnings"))
}

/// Checks a workspace of its own: the format of all of it, and the lints and tests of its default members.
fn check_apart(folder: &str) -> Result<()> {
    run(cargo_in(folder, "fmt").args(["--all", "--check"]))?;
    run(cargo_in(folder, "clippy").args(["--all-targets", "--", "-D", "warnings"]))?;
    run(&mut cargo_in(folder, "test"))
}

/// Installs rustfmt and clippy if they are missing.
pub fn need_linters() -> Result<()> {
    need_component("fmt", "rustfmt")?;
    need_component("clippy", "clippy")
}

/// Installs the toolchain component behind a Cargo subcommand, which a minimal Rust lacks.
pub fn need_component(subcommand: &str, component: &str) -> Result<()> {
    if cargo().args([subcommand, "--version"]).output().is_ok_and(|output| output.status.success()) {
        return Ok(());
    }
    run(Command::new("rustup").args(["component", "add", component]))
        .with_context(|| format!("{component} is missing: install it for your Rust toolchain"))
}
