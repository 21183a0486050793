//! `cargo xtask bench`: runs the crate in `bench/`, which is outside the workspace so that users never build a peer.

use anyhow::Result;

use crate::shell::{cargo, root, run};

pub fn main(args: &[String]) -> Result<()> {
    // It runs in the user's folder, where the scene files that they name are.
    let (manifest, here) = (root().join("bench/Cargo.toml"), std::env::current_dir()?);
    run(cargo().current_dir(here).args(["run", "--release", "--manifest-path"]).arg(manifest).arg("--").args(args))
}
