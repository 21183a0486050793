//! Unpacks the engine that the npm package's default entry carries.
//!
//! It is a module of its own because a decoder in JavaScript runs once, before it has been optimised, and takes twice
//! as long. The platform's own decoders are asynchronous.

use miniz_oxide::inflate::decompress_slice_iter_to_slice;
use wasm_bindgen::prelude::*;

/// The `length` bytes that were deflated to `packed`, unless that is damaged.
#[wasm_bindgen]
pub fn unpack(packed: &[u8], length: usize) -> Option<Vec<u8>> {
    let mut bytes = vec![0; length];
    decompress_slice_iter_to_slice(&mut bytes, std::iter::once(packed), false, true).ok()?;
    Some(bytes)
}
