//! The Python package in `hosts/python`: its tests, stubs, wheel and benchmark.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{cargo, root, run};
use crate::test::need_component;

/// Checks the format, lints, stubs and types, and tests the package with the workspace's dev build of the extension.
pub fn test() -> Result<()> {
    let tools = Environment::with("test")?;
    need_component("fmt", "rustfmt")?;
    need_component("clippy", "clippy")?;
    run(cargo().args(["fmt", "--package", "carom-python", "--check"]))?;
    // The whole workspace, so that the work is shared with the rest of `cargo xtask test`.
    run(cargo().args(["clippy", "--workspace", "--all-targets", "--locked", "--", "-D", "warnings"]))?;
    run(tools.module("ruff").args(["format", "--no-cache", "--check"]))?;
    run(tools.module("ruff").args(["check", "--no-cache"]))?;
    generate(&tools, &["--check"])?;
    run(&mut tools.module("mypy"))?;
    run(tools.module("pytest").arg("-q").env("CAROM", root().join(format!("target/debug/carom{EXE_SUFFIX}"))))
}

/// Writes the type stubs and the fields' types afresh.
pub fn stubs() -> Result<()> {
    generate(&Environment::with("test")?, &[])
}

/// Leaves the wheel in `dist/`.
pub fn pack() -> Result<()> {
    build_wheel(&root().join("dist"))
}

/// Times the wheel beside its peers, which are installed in an environment of their own.
pub fn bench(args: &[String]) -> Result<()> {
    let (peers, wheels) = (Environment::with("bench")?, root().join("target/python/wheels"));
    build_wheel(&wheels)?;
    let reinstall = ["install", "--quiet", "--force-reinstall", "--no-deps", "--no-index", "carom", "--find-links"];
    run(peers.module("pip").args(reinstall).arg(wheels))?;
    run(peers.python().arg("bench/main.py").args(args))
}

fn package() -> PathBuf {
    root().join("hosts/python")
}

fn build_wheel(folder: &Path) -> Result<()> {
    let tools = Environment::with("wheel")?;
    run(tools.program("maturin").args(["build", "--release", "--strip", "--locked", "--out"]).arg(folder))
}

/// Builds the extension, puts it in the package's source, and runs the generator on what PyO3 has recorded in it.
fn generate(tools: &Environment, args: &[&str]) -> Result<()> {
    // Asked for in this way, every dependency has the features that `cargo test` built it with.
    let targets = ["--lib", "--bin", "carom", "--test", "run"];
    run(cargo().args(["build", "--locked", "--workspace", "--exclude", "xtask*"]).args(targets))?;
    let library = root().join(format!("target/debug/{DLL_PREFIX}carom_python{DLL_SUFFIX}"));
    let installed = package().join(if cfg!(windows) { "carom/_native.pyd" } else { "carom/_native.abi3.so" });
    // A new file, since a Python that has the old one loaded would crash if it were overwritten.
    fs::remove_file(&installed).ok();
    fs::copy(&library, installed)?;
    let (recorded, mut reader) = (root().join("target/python/recorded.pyi"), cargo());
    reader.args(["run", "--locked", "--profile", "tool", "--package", "xtask-stubs", "--"]).arg(library);
    run(reader.stdout(File::create(&recorded)?))?;
    run(tools.python().arg("tools/generate.py").args(args).stdin(File::open(recorded)?))
}

/// A virtual environment under `target/python`.
struct Environment(PathBuf);

impl Environment {
    /// The one that has the packages of `requirements/NAME.txt`. It is made afresh whenever that list changes.
    fn with(name: &str) -> Result<Self> {
        let (this, list) =
            (Self(root().join("target/python").join(name)), package().join(format!("requirements/{name}.txt")));
        let installed = this.0.join("requirements.txt");
        if fs::read(&installed).ok() != Some(fs::read(&list)?) {
            let usual = || if cfg!(windows) { "python" } else { "python3" }.into();
            let python = std::env::var_os("PYTHON").unwrap_or_else(usual);
            run(Command::new(python).args(["-m", "venv", "--clear"]).arg(&this.0))
                .context("Python 3.11 or later is needed, with its `venv` module: install it, or name it in PYTHON")?;
            run(this.module("pip").args(["install", "--quiet", "--no-compile", "--requirement"]).arg(&list))?;
            fs::copy(list, installed)?;
        }
        Ok(this)
    }

    /// One of its programs, set to run in the package's folder.
    fn program(&self, name: &str) -> Command {
        let mut command = Command::new(self.0.join(if cfg!(windows) { "Scripts" } else { "bin" }).join(name));
        command.current_dir(package());
        command
    }

    fn python(&self) -> Command {
        self.program("python")
    }

    fn module(&self, name: &str) -> Command {
        let mut command = self.python();
        command.args(["-m", name]);
        command
    }
}
