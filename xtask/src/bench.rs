//! `cargo xtask bench`: runs the driver in `bench/`, which is outside the workspace so that users never build a peer.

use anyhow::Result;

use crate::shell::{cargo, cargo_in, run};

pub fn main(args: &[String]) -> Result<()> {
    // That table also times the command and the npm package.
    if args.iter().any(|argument| argument == "operations") {
        run(cargo().args(["build", "--release", "--package", "carom-cli", "--target-dir", "target"]))?;
        crate::web::build_package()?;
    }
    // This builds the driver and Carom's runner. The driver builds a peer, with that peer's flags, if it needs one.
    run(cargo_in("bench", "build").arg("--release"))?;
    // It runs in the user's folder, where the scene files that they name are.
    let here = std::env::current_dir()?;
    run(cargo_in("bench", "run")
        .current_dir(here)
        .args(["--release", "--quiet", "--bin", "bench-driver", "--"])
        .args(args))
}
