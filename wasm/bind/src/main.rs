//! Does the job of the `wasm-bindgen` command, whose version must match the crate's. Here the lock file sees to that.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("give the .wasm file, and a folder to write to".into()) };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    Ok(bindgen
        .input_path(module)
        .web(true)?
        .remove_name_section(true)
        .omit_default_module_path(false)
        .generate(folder)?)
}
