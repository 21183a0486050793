//! A shot as it is seen and heard.

use carom_cue::rules::Stroke;
use carom_cue::{DVec2, EventKind, Shot, Strike, Table};
use glam::DQuat;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;

/// How long a potted ball takes to drop out of sight, in seconds.
const DROP_TIME: f64 = 0.35;
/// Spin is summed into a turn in so many steps a call. Only the marks on the balls depend on it.
const SPIN_STEPS: u32 = 4;

/// What made a sound.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Source {
    Cue,
    Ball,
    Cushion,
    Pocket,
}

/// An event, for the ear.
#[derive(Serialize, Tsify)]
pub struct Impact {
    source: Source,
    /// Seconds into the shot.
    time: f64,
    /// The strength, in m/s.
    speed: f64,
    at: DVec2,
}

/// A stroke, and what is heard of it.
#[derive(Serialize, Tsify)]
pub struct Script {
    strike: Strike,
    /// Where the cue ball was put, if it was in hand.
    place: Option<DVec2>,
    impacts: Vec<Impact>,
    /// Seconds until there is nothing more to see.
    duration: f64,
}

/// The exact trajectory of one shot.
#[wasm_bindgen]
pub struct Playback {
    shot: Shot,
    strike: Strike,
    place: Option<DVec2>,
    /// For each ball that is potted: which, when, and the centre of its pocket.
    pots: Vec<(usize, f64, DVec2)>,
}

impl Playback {
    pub fn new<N>(shot: Shot, stroke: &Stroke<N>, Table { pockets, .. }: &Table) -> Self {
        let pots = shot.events().iter().filter_map(|event| match event.kind {
            EventKind::Pot { ball, pocket } => Some((ball, event.time, pockets[pocket].center)),
            _ => None,
        });
        Self { pots: pots.collect(), shot, strike: stroke.strike, place: stroke.place }
    }
}

#[wasm_bindgen]
impl Playback {
    /// The stroke, its sounds and its length.
    pub fn script(&self) -> Result<Ts<Script>> {
        let impacts = self.shot.events().iter().map(|event| {
            let source = match event.kind {
                EventKind::Strike { .. } => Source::Cue,
                EventKind::Ball { .. } => Source::Ball,
                EventKind::Cushion { .. } => Source::Cushion,
                EventKind::Pot { .. } => Source::Pocket,
            };
            Impact { source, time: event.time, speed: event.speed, at: event.at }
        });
        let duration = self.pots.iter().map(|&(_, time, _)| time + DROP_TIME).fold(self.shot.travel_time(), f64::max);
        Ok(Script { strike: self.strike, place: self.place, impacts: impacts.collect(), duration }.into_ts()?)
    }

    /// Moves `poses` on from one time to another. Each ball has seven numbers: x, y, how far it has dropped (from 0 on
    /// the cloth to 1 out of sight), and its turn as a quaternion.
    pub fn advance(&self, from: f64, to: f64, poses: &mut [f64]) {
        let step = (to - from) / f64::from(SPIN_STEPS);
        for (index, (ball, pose)) in self.shot.balls_at(to).zip(poses.as_chunks_mut::<7>().0).enumerate() {
            let [x, y, dropped, turn @ ..] = pose;
            let pot = self.pots.iter().find(|pot| pot.0 == index);
            let (fell, pocket) = pot.map_or((f64::NEG_INFINITY, ball.at), |&(_, time, pocket)| (time, pocket));
            *dropped = if ball.potted { ((to - fell) / DROP_TIME).min(1.0) } else { 0.0 };
            // Quickly at first, as the ball still has its speed, and not quite to the middle, which the rail hides.
            [*x, *y] = ball.at.lerp(pocket, 0.8 * (1.0 - (1.0 - *dropped).powi(3))).to_array();
            let spins = (0..SPIN_STEPS).map(|k| self.shot.ball_at(index, from + (f64::from(k) + 0.5) * step).spin);
            let turned = spins.fold(DQuat::from_array(*turn), |turn, spin| DQuat::from_scaled_axis(spin * step) * turn);
            *turn = turned.normalize().to_array();
        }
    }
}
