//! The measurements that the table is drawn from.

use carom_cue::snooker::{BALLS, Colour, D_CENTER, D_RADIUS, MAX_CUE_SPEED, MAX_OFFSET};
use carom_cue::{DVec2, Physics, Pocket, Table};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// The table, the balls and the cue, in metres.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Equipment {
    /// Width and length between the cushions.
    size: DVec2,
    /// The face of each cushion from jaw to jaw, anticlockwise from the baulk cushion.
    cushions: Vec<Vec<DVec2>>,
    pockets: Vec<Pocket>,
    d_center: DVec2,
    d_radius: f64,
    spots: Vec<DVec2>,
    ball_radius: f64,
    /// By index.
    balls: Vec<Colour>,
    /// In m/s.
    max_cue_speed: f64,
    /// In ball radii.
    max_offset: f64,
}

/// The same numbers that the simulator and the referee use.
#[wasm_bindgen]
pub fn equipment() -> Result<Ts<Equipment>, JsError> {
    let table = Table::snooker();
    let sides = table.cushions.chunks(table.cushions.len() / table.pockets.len());
    let equipment = Equipment {
        size: table.size,
        cushions: sides.map(|pieces| Table { cushions: pieces.to_vec(), ..table.clone() }.outline()).collect(),
        pockets: table.pockets,
        d_center: D_CENTER,
        d_radius: D_RADIUS,
        spots: Colour::SPOTTED.into_iter().filter_map(Colour::spot).collect(),
        ball_radius: Physics::SNOOKER.radius,
        balls: (0..BALLS).map(Colour::of).collect(),
        max_cue_speed: MAX_CUE_SPEED,
        max_offset: MAX_OFFSET,
    };
    Ok(equipment.into_ts()?)
}
