//! Bad input is refused with its cause.

use carom_cue::opponent::Opponent;
use carom_cue::{Ball, Error, Physics, Simulator, Strike, Table, dvec2};

#[track_caller]
fn assert_names<T: std::fmt::Debug>(result: Result<T, Error>, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn balls_must_be_on_the_cloth_and_apart() {
    let roll = |balls: &[Ball]| Simulator::snooker().roll(balls);
    for at in [[f64::NAN, 1.0], [-1.0, 1.0], [0.01, 1.0], [-0.01, 1.0], [0.0, 0.0], [0.07, -0.02], [1.0, 9.0]] {
        assert_names(roll(&[Ball::at(at)]), "ball 0 is off the table");
    }
    assert_eq!(roll(&[Ball::at([1.0, 1.0]), Ball::at([1.05, 1.0])]).unwrap_err(), Error::Overlap(0, 1));
    assert_names(roll(&[Ball { velocity: dvec2(f64::NAN, 0.0), ..Ball::at([1.0, 1.0]) }]), "velocity");
    assert_names(roll(&[Ball::default(); 257]), "number of balls");
    assert_eq!(roll(&[]).unwrap().duration(), 0.0);
}

#[test]
fn a_strike_must_be_possible() {
    let strike = |ball, strike| Simulator::snooker().strike(&[Ball::at([1.0, 1.0])], ball, &strike);
    let plain = Strike::new(1.0, 0.0);
    assert_names(strike(1, plain), "does not exist");
    assert_names(strike(0, Strike { speed: -1.0, ..plain }), "speed");
    assert_names(strike(0, Strike { aim: f64::NAN, ..plain }), "aim");
    assert_names(strike(0, Strike { elevation: 2.0, ..plain }), "elevation");
    assert_names(strike(0, Strike { side: 0.8, top: 0.8, ..plain }), "outside the ball");
    assert_names(strike(0, Strike { top: f64::NAN, ..plain }), "outside the ball");
}

#[test]
fn physics_must_let_a_shot_end() {
    let with = |physics| Simulator::new(Table::snooker(), physics);
    assert_names(with(Physics { roll_friction: 0.0, ..Physics::SNOOKER }), "rollFriction");
    assert_names(with(Physics { ball_restitution: 1.1, ..Physics::SNOOKER }), "ballRestitution");
    assert_names(with(Physics { cushion_friction: 1.0, slide_friction: 1.0, ..Physics::SNOOKER }), "wedge");
    assert_names(Simulator::new(Table::pocketless([1.0, 0.0], 0.036), Physics::SNOOKER), "length");
    assert_names(Simulator::new(Table::pocketless([1.0, 1.0], 0.06), Physics::SNOOKER), "noseHeight");
}

#[test]
fn there_are_five_levels() {
    assert_names(Opponent::new(0), "level");
    assert_names(Opponent::new(6), "level");
}
