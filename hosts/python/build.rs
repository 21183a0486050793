//! Lets Cargo link the extension on macOS without maturin, as the tests have it do.

fn main() {
    pyo3_build_config::add_extension_module_link_args();
}
