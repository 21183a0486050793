//! Billiard physics that is exact between impacts, with referees for snooker, eight-ball and nine-ball, and a computer
//! opponent.
//!
//! ```
//! use carom_cue::{Ball, EventKind, Simulator, Strike};
//!
//! let balls = [Ball::at([0.8, 0.8]), Ball::at([0.4, 0.4])];
//! let screw = Strike { top: -0.4, ..Strike::new(1.5, -135f64.to_radians()) };
//! let shot = Simulator::snooker().strike(&balls, 0, &screw)?;
//!
//! assert!(shot.events().iter().any(|event| matches!(event.kind, EventKind::Pot { ball: 1, .. })));
//! println!("after half a second the cue ball is at {}", shot.ball_at(0, 0.5).at);
//! # Ok::<(), carom_cue::Error>(())
//! ```
//!
//! Units are SI. x runs across the table from the left cushion, y up it from the baulk or head cushion, and z up.
//!
//! There is no time step. Between two events a ball follows a parabola, so the next event is the root of a
//! polynomial and a [`Shot`] knows the state at any time. Only `+ − × ÷ √` and `libm` touch the state, so every
//! platform, WebAssembly included, computes the same bits. Balls never leave the cloth.

mod ball;
mod cluster;
mod contact;
mod cushion;
mod error;
mod impact;
mod leg;
pub mod opponent;
mod physics;
pub mod pool;
mod quartic;
mod random;
pub mod rules;
mod run;
mod shot;
mod simulator;
pub mod snooker;
mod strike;
mod table;
mod tables;

pub use ball::Ball;
pub use error::{Error, Result};
pub use glam::{DVec2, DVec3, dvec2, dvec3};
pub use physics::Physics;
pub use random::Random;
pub use shot::{Event, EventKind, Shot};
pub use simulator::Simulator;
pub use strike::Strike;
pub use table::{Cushion, Pocket, Table};
