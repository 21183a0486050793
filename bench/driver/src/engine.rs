//! The three engines: building their runners, and handing them jobs.

use std::env::consts::EXE_SUFFIX;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use bench_protocol::{Job, Report};
use carom::Scene;
use clap::ValueEnum;

use crate::lower::lower;

/// Box2D is slower when GCC builds it. The first of these that is installed is used.
const COMPILERS: [&str; 2] = ["clang-19", "clang"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Engine {
    Carom,
    #[value(name = "box2d")]
    Box2D,
    Rapier,
}

impl Engine {
    pub fn name(self) -> String {
        format!("{self:?}")
    }

    pub fn is_peer(self) -> bool {
        self != Self::Carom
    }

    /// What this engine's runner reads.
    pub fn input(self, job: &Job, scene: &Scene) -> Result<Vec<u8>> {
        Ok(match self {
            Self::Carom => postcard::to_stdvec(&(job, serde_json::to_string(scene)?, lower(scene).is_ok()))?,
            _ => postcard::to_stdvec(&(Job { simd: None, ..job.clone() }, lower(scene)?))?,
        })
    }

    /// Runs a job, and gives its frames in metres. `scene` is what `input` was made from.
    pub fn run(self, input: &[u8], scene: &Scene) -> Result<Report> {
        let mut report: Report = postcard::from_bytes(&exchange(&mut Command::new(self.runner()?), input)?)?;
        if !self.is_peer() {
            let metres = scene.world.pixels_per_meter.recip();
            for state in report.frames.iter_mut().flatten().flatten() {
                for point in [&mut state.at, &mut state.center, &mut state.velocity] {
                    *point = point.map(|length| metres * length);
                }
                state.inertia *= metres * metres;
            }
        }
        Ok(report)
    }

    /// Carom's runner is built along with this program. A peer's is built when it is first needed.
    pub fn runner(self) -> Result<PathBuf> {
        static BUILT: [OnceLock<()>; 3] = [const { OnceLock::new() }; 3];
        let package = format!("bench-{}", self.name().to_lowercase());
        let file = format!("{package}{EXE_SUFFIX}");
        if !self.is_peer() {
            return Ok(std::env::current_exe()?.with_file_name(file));
        }
        let target = target_folder()?.join("peers");
        if BUILT[self as usize].get().is_none() {
            self.build(&package, &target)?;
            BUILT[self as usize].get_or_init(|| ());
        }
        Ok(target.join("peer").join(file))
    }

    fn build(self, package: &str, target: &Path) -> Result<()> {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
        cargo.args(["build", "--profile", "peer", "--package", package, "--target-dir"]).arg(target);
        cargo.env("RUSTFLAGS", format!("-Ctarget-cpu={}", peer_cpu()?));
        if self == Self::Box2D {
            cargo.env("CC", clang()?).env("CFLAGS", "-O3 -march=native");
        }
        ensure!(cargo.status().context("cannot start Cargo")?.success(), "{self:?}'s runner did not build");
        Ok(())
    }
}

/// Runs a program on `input`, and gives its output.
pub fn exchange(command: &mut Command, input: &[u8]) -> Result<Vec<u8>> {
    let program = command.get_program().display().to_string();
    let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = child.with_context(|| format!("cannot start {program}"))?;
    child.stdin.take().expect("the input is piped").write_all(input)?;
    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "{program} failed ({})", output.status);
    Ok(output.stdout)
}

/// Cargo's target folder, which this program is in.
pub fn target_folder() -> Result<PathBuf> {
    Ok(std::env::current_exe()?.ancestors().nth(2).context("the driver is not in a target folder")?.to_owned())
}

fn clang() -> Result<&'static str> {
    COMPILERS.into_iter().find(|name| Command::new(name).arg("--version").output().is_ok()).context(
        "Box2D's fastest build needs Clang, and neither `clang-19` nor `clang` is on the PATH. \
         Install it (on Debian, `apt install clang-19`), or leave Box2D out with `--engines carom,rapier`",
    )
}

fn peer_cpu() -> Result<&'static str> {
    #[cfg(target_arch = "x86_64")]
    ensure!(
        is_x86_feature_detected!("avx2"),
        "the peers' builds need AVX2, which this processor lacks: use `--engines carom`"
    );
    Ok(if cfg!(target_arch = "x86_64") { "x86-64-v3" } else { "native" })
}
