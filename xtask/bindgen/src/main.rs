//! Turns a compiled wasm file into an ES module with TypeScript types.

use anyhow::{Result, bail};
use walrus::{Module, ModuleConfig};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    let [wasm, folder] = args.as_slice() else { bail!("usage: xtask-bindgen FILE.wasm FOLDER") };
    let mut output =
        Bindgen::new().input_path(wasm).web(true)?.typescript(true).omit_default_module_path(true).generate_output()?;
    *output.wasm_mut() = stripped(output.wasm_mut())?;
    output.emit(folder)
}

/// The module without its names, but with its functions in their order: like lies by like, and compresses better.
fn stripped(module: &mut Module) -> Result<Module> {
    let mut config = ModuleConfig::new();
    config.generate_name_section(false).generate_producers_section(false);
    config.function_order(|module, functions| functions.sort_by_key(|function| &module.funcs.get(function.id()).name));
    config.parse(&module.emit_wasm())
}
