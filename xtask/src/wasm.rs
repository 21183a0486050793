//! Compiling a crate to WebAssembly, and finding a toolchain that can.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{cargo, root, run};

const TARGET: &str = "wasm32-unknown-unknown";
/// The Rust taken from conda-forge when rustup cannot add the target.
const CONDA_RUST: &str = "1.96.0";

/// Compiles a crate of the workspace, and writes its wasm, module and types to `folder`.
pub fn build(package: &str, folder: &Path) -> Result<()> {
    // A folder of its own: another compiler would otherwise evict the native build's macros and build scripts.
    let built = root().join("target/wasm");
    let options = ["build", "--locked", "--profile", "wasm", "--target", TARGET, "--package", package];
    run(wasm_cargo()?.args(options).args(["--config", &without_local_paths()]).arg("--target-dir").arg(&built))?;
    let wasm = built.join(TARGET).join("wasm").join(package.replace('-', "_")).with_extension("wasm");
    run(cargo()
        .args(["run", "--locked", "--profile", "tool", "--package", "xtask-bindgen", "--"])
        .arg(wasm)
        .arg(folder))
}

/// The setting that keeps this machine's folders out of the places that panics name.
fn without_local_paths() -> String {
    let usual = || std::env::home_dir().unwrap_or_default().join(".cargo");
    let sources = std::env::var_os("CARGO_HOME").map_or_else(usual, PathBuf::from).join("registry").join("src");
    let registries = std::fs::read_dir(sources).into_iter().flatten().flatten();
    let flags: Vec<_> = registries.map(|folder| format!("--remap-path-prefix={}=", folder.path().display())).collect();
    format!("target.{TARGET}.rustflags={flags:?}")
}

/// A Cargo that has the wasm target: the user's own if rustup can give it one, and otherwise conda-forge's.
fn wasm_cargo() -> Result<Command> {
    let conda = root().join("target/wasm-toolchain");
    let installed = conda.join("lib/rustlib").join(TARGET).exists();
    if has_target() || !installed && run(Command::new("rustup").args(["target", "add", TARGET])).is_ok() {
        return Ok(cargo());
    }
    if !installed {
        let packages = [format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}")];
        run(Command::new("micromamba").args(["create", "-qy", "-c", "conda-forge", "-p"]).arg(&conda).args(packages))
            .with_context(|| {
            format!("Rust's {TARGET} target is missing, and neither rustup nor micromamba could install it")
        })?;
    }
    let (bin, path) = (conda.join("bin"), std::env::var_os("PATH").unwrap_or_default());
    let path = std::env::join_paths(std::iter::once(bin.clone()).chain(std::env::split_paths(&path)))?;
    let mut command = Command::new(bin.join("cargo"));
    command.current_dir(root()).env("PATH", path).env("RUSTC", bin.join("rustc"));
    Ok(command)
}

fn has_target() -> bool {
    let asked = Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output();
    asked.is_ok_and(|answer| PathBuf::from(String::from_utf8_lossy(&answer.stdout).trim()).is_dir())
}
