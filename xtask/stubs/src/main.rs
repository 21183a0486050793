//! Prints the signatures, types and docs of the Python extension, as PyO3 has recorded them in it.

use anyhow::{Context, Result};
use pyo3_introspection::{introspect_cdylib, module_stub_files};

fn main() -> Result<()> {
    let library = std::env::args_os().nth(1).context("usage: xtask-stubs LIBRARY")?;
    module_stub_files(&introspect_cdylib(library, "_native")?).values().for_each(|stub| print!("{stub}"));
    Ok(())
}
