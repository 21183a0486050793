//! The measurements that the table is drawn from.

use carom_cue::rules::{MAX_CUE_SPEED, MAX_OFFSET};
use carom_cue::{DVec2, Pocket, Table};
use serde::Serialize;
use tsify::Tsify;

use crate::games::{Markings, Shown};

/// The table, the balls and the cue, in metres: the same numbers that the simulator and the referee use.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Equipment {
    /// Whether it is a pool table.
    pool: bool,
    /// Width and length between the cushions.
    size: DVec2,
    /// The face of each cushion from jaw to jaw, anticlockwise from the baulk or head cushion.
    cushions: Vec<Vec<DVec2>>,
    pockets: Vec<Pocket>,
    markings: Markings,
    ball_radius: f64,
    /// Their names, by index.
    balls: Vec<String>,
    /// The index of the ball that no frame can do without.
    last_ball: usize,
    /// In m/s.
    max_cue_speed: f64,
    /// In ball radii.
    max_offset: f64,
}

impl Equipment {
    pub fn of<F: Shown>(frame: &F) -> Self {
        let simulator = F::lie(frame.position()).simulator;
        let table = simulator.table();
        let sides = table.cushions.chunks(table.cushions.len() / table.pockets.len());
        Self {
            pool: table.size == Table::POOL_SIZE,
            size: table.size,
            cushions: sides.map(|pieces| Table { cushions: pieces.to_vec(), ..table.clone() }.outline()).collect(),
            pockets: table.pockets.clone(),
            markings: F::markings(),
            ball_radius: simulator.physics().radius,
            balls: frame.names(),
            last_ball: frame.last_ball(),
            max_cue_speed: MAX_CUE_SPEED,
            max_offset: MAX_OFFSET,
        }
    }
}
