//! `carom-cue` for the snooker game in `web/snooker`, which draws, listens and asks, and knows no rule or physics.
//!
//! Values cross as plain objects. Their TypeScript types are generated from the Rust types.

mod table;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const VECTOR: &str = "export type DVec2 = [number, number];";
