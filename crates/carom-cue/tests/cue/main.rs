//! Tests of the public interface, in one program so that they link once.

mod input;
mod invariants;
mod matches;
mod motion;
mod opponent;
mod pool;
mod rulings;
mod seen;

use carom_cue::{Ball, DVec2, Physics, Simulator, Table};

const R: f64 = Physics::SNOOKER.radius;

/// A table so large that a shot from its middle, (100, 100), meets no cushion.
fn open_table() -> Simulator {
    Simulator::new(Table::pocketless([200.0, 200.0], 0.036), Physics::SNOOKER).unwrap()
}

fn rolling(at: [f64; 2], speed: f64, heading: f64) -> Ball {
    Ball::rolling(at, DVec2::from_angle(heading) * speed, R)
}

#[track_caller]
fn assert_near(got: f64, want: f64, tolerance: f64) {
    assert!((got - want).abs() <= tolerance, "got {got}, want {want} within {tolerance}");
}
