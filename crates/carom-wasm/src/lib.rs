//! Carom for the npm package in `web/package`, which is its only caller. There is no physics here.
//!
//! Descriptions cross as JSON, and are read by the code that reads scene files. Whatever a game asks for on every frame
//! crosses as numbers: poses in one array, and other answers on a tape. A handle is two numbers, its index
//! and its generation.

// The doc comments that users read are those of the package, which wraps each of these functions.
#![allow(missing_docs)]

mod arguments;
mod body;
mod character;
mod cut;
mod failure;
mod figure;
mod gallery;
mod geometry;
mod joint;
mod json;
mod mask;
mod query;
mod shape;
mod state;
mod step;
mod tape;
mod world;

use failure::Result;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
/** A point or a vector: `[x, y]`. */
export type Vec2 = readonly [number, number];
/** Anything that JSON can hold. */
export type Value = unknown;
/** The name of a body. */
export type BodyKey = string;
export type Shape = ShapeFields;
export type Field = FieldFields;
export type Joint = JointFields;
export type ScriptEntry = EntryFields;";
