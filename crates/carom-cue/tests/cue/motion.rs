//! Single effects, against closed forms and published measurements.

use std::f64::consts::{FRAC_PI_2, PI};

use carom_cue::{Ball, DVec2, EventKind, Physics, Shot, Simulator, Strike, Table, dvec2};

use crate::{R, assert_near, open_table, rolling};

const SLIDE: f64 = 0.212 * 9.81;
const ROLL: f64 = 0.0128 * 9.81;

fn struck(strike: Strike, others: &[[f64; 2]]) -> Shot {
    let balls: Vec<_> = [[100.0, 100.0]].iter().chain(others).map(|&at| Ball::at(at)).collect();
    open_table().strike(&balls, 0, &strike).unwrap()
}

fn end(shot: &Shot, ball: usize) -> Ball {
    shot.rest().nth(ball).unwrap()
}

#[test]
fn a_stunned_ball_slides_and_then_rolls_at_five_sevenths() {
    let shot = open_table().roll(&[Ball { velocity: dvec2(2.0, 0.0), ..Ball::at([100.0, 100.0]) }]).unwrap();
    let (slide_time, speed) = (4.0 / (7.0 * SLIDE), 10.0 / 7.0);
    assert_near(shot.ball_at(0, slide_time).velocity.x, speed, 1e-12);
    assert_near(shot.ball_at(0, slide_time + 1.0).slip(R).length(), 0.0, 1e-12);
    assert_near(shot.duration(), slide_time + speed / ROLL, 1e-12);
    assert_near(end(&shot, 0).at.x, 100.0 + 48.0 / (49.0 * SLIDE) + speed * speed / (2.0 * ROLL), 1e-10);
}

#[test]
fn side_spin_outlasts_travel_and_bends_nothing() {
    let mut ball = rolling([100.0, 100.0], 0.1, 0.0);
    ball.spin.z = -50.0;
    let shot = open_table().roll(&[ball]).unwrap();
    assert_near(shot.travel_time(), 0.1 / ROLL, 1e-12);
    assert_near(shot.duration(), 5.0, 1e-12);
    assert_near(shot.ball_at(0, 4.0).spin.z, -10.0, 1e-12);
    assert_eq!((end(&shot, 0).at.y, end(&shot, 0).energy(R)), (100.0, 0.0));
}

#[test]
fn a_strike_at_two_fifths_rolls_at_once() {
    let ball = struck(Strike { top: 0.4, ..Strike::new(1.0, 0.3) }, &[]).ball_at(0, 0.0);
    assert_near(ball.slip(R).length(), 0.0, 1e-12);
    assert_near(ball.velocity.length(), 1.75 / (1.0 + 0.1406 / 0.5 + 0.4), 1e-12);
}

#[test]
fn left_side_squirts_right_and_with_elevation_swerves_left() {
    let level = Strike { side: 0.4, ..Strike::new(1.5, 0.0) };
    assert_near(struck(level, &[]).ball_at(0, 0.0).velocity.to_angle().to_degrees(), -1.68, 0.01);
    assert!(end(&struck(Strike { elevation: 0.5, ..level }, &[]), 0).at.y > 100.1);
    let masse = Strike { elevation: 1.3, top: -0.35, side: 0.2, ..level };
    assert!(end(&struck(masse, &[]), 0).at.x < 100.0, "a massé comes back");
}

#[test]
fn screw_comes_back_and_top_follows_through() {
    let after = |top| end(&struck(Strike { top, ..Strike::new(2.0, 0.0) }, &[[100.3, 100.0]]), 0).at.x;
    assert!(after(-0.45) < 100.0 && after(0.45) > 101.0);
}

#[test]
fn side_throws_the_object_ball() {
    let mut cue = Ball { velocity: dvec2(0.5, 0.0), ..Ball::at([100.0, 100.0]) };
    cue.spin.z = 10.0;
    let shot = open_table().roll(&[cue, Ball::at([100.0 + 2.0 * R, 100.0])]).unwrap();
    // The slip of 0.26 m/s is stopped, which takes a seventh of it.
    assert_near(shot.ball_at(1, 0.0).velocity.y, 10.0 * R / 7.0, 1e-12);
    assert_near(shot.ball_at(1, 0.0).velocity.x, 0.5 * 0.97, 1e-12);
    assert_near(shot.events()[0].speed, 0.5, 1e-12);
}

/// Mathavan, Jackson and Parkin 2014: speeds, and the cue ball's angle, once both balls roll again.
#[test]
fn cut_shots_match_a_real_table() {
    let measured = [(1.032, 26.36, 0.520, 0.629, 33.20), (1.731, 46.50, 1.275, 0.787, 27.97f64)];
    for (speed, cut, cue_speed, object_speed, angle) in measured {
        let object = dvec2(100.0001, 100.0) + DVec2::from_angle(f64::to_radians(cut)) * 2.0 * R;
        let shot = open_table().roll(&[rolling([100.0, 100.0], speed, 0.0), Ball::at(object)]).unwrap();
        let rolled = |ball| {
            (1..1000).map(|ms| shot.ball_at(ball, f64::from(ms) * 1e-3)).find(|state| state.slip(R).length() < 1e-9)
        };
        let [cue, object] = [0, 1].map(|ball| rolled(ball).unwrap().velocity);
        assert_near(cue.length(), cue_speed, 0.06 * cue_speed);
        assert_near(object.length(), object_speed, 0.06 * object_speed);
        assert_near(-cue.to_angle().to_degrees(), angle, 2.0);
    }
}

/// Mathavan, Jackson and Parkin 2009.
#[test]
fn a_cushion_returns_less_of_a_harder_shot() {
    for speed in [0.5, 1.0, 2.0, 3.0, 3.5] {
        let shot = open_table().roll(&[rolling([100.0, R], speed, -FRAC_PI_2)]).unwrap();
        assert_near(shot.ball_at(0, 0.0).velocity.y / speed, 1.131 - 0.0877 * speed - 0.0953 / speed, 0.05);
    }
}

#[test]
fn a_ball_against_a_cushion_bounces_or_runs_along_it() {
    let from_the_cushion = |heading| Simulator::snooker().roll(&[rolling([R, 0.6], 0.4, heading)]).unwrap();
    assert!(end(&from_the_cushion(PI), 0).at.x > 0.1);
    assert!(end(&from_the_cushion(FRAC_PI_2 + 1e-4), 0).at.x - R < 1e-4);
    let along = from_the_cushion(FRAC_PI_2);
    assert!(along.events().is_empty());
    assert_near(end(&along, 0).at.x, R, 1e-12);
}

#[test]
fn pockets_take_true_shots_and_jaws_reject_others() {
    let roll = |from: DVec2, to: DVec2, speed| {
        Simulator::snooker().roll(&[Ball::rolling(from, (to - from).normalize() * speed, R)]).unwrap()
    };
    for (index, pocket) in Table::snooker().pockets.iter().enumerate() {
        let mouth = pocket.center.clamp(DVec2::ZERO, Table::SNOOKER_SIZE);
        let shot = roll(mouth - (pocket.center - mouth).normalize() * 0.5, mouth, 0.6);
        assert_eq!(
            shot.events().iter().map(|event| event.kind).collect::<Vec<_>>(),
            [EventKind::Pot { ball: 0, pocket: index }]
        );
    }
    assert!(end(&roll(dvec2(R, 0.6), dvec2(R, 0.0), 0.6), 0).potted, "along the cushion into a corner");
    assert!(!end(&roll(dvec2(0.06, 1.28), dvec2(0.0, 1.7845), 0.6), 0).potted, "along the cushion at a middle");
    let rattle = roll(dvec2(0.4, 0.4), dvec2(0.04, 0.0), 1.0);
    let in_the_jaws = rattle.events().iter().filter(|event| event.at.length() < 0.1).count();
    assert!(in_the_jaws >= 2 && !end(&rattle, 0).potted, "{:?}", rattle.events());
}

#[test]
fn a_mirrored_shot_has_the_mirrored_result() {
    let play = |sense: f64| {
        let at = |x: f64, y| Ball::at([0.889 + sense * x, y]);
        let balls = [at(0.2, 1.0), at(0.1, 2.0), at(0.1, 2.0 + 2.0 * R), at(0.1 + 2.0 * R, 2.0)];
        let strike =
            Strike { side: 0.3 * sense, top: 0.2, elevation: 0.05, ..Strike::new(3.0, FRAC_PI_2 + 0.13 * sense) };
        Simulator::snooker().strike(&balls, 0, &strike).unwrap()
    };
    let (shot, mirrored) = (play(1.0), play(-1.0));
    assert!(shot.events().len() > 6);
    for (a, b) in shot.rest().zip(mirrored.rest()) {
        assert_near(a.at.distance(dvec2(1.778 - b.at.x, b.at.y)), 0.0, 1e-8);
    }
}

#[test]
fn paths_are_the_curves_that_the_balls_follow() {
    let shot = struck(Strike { side: 0.4, elevation: 1.0, ..Strike::new(2.0, 0.0) }, &[[90.0, 90.0]]);
    let [start, control, stop] = shot.path(0, 0.2).next().unwrap();
    assert_near(((start + stop) / 4.0 + control / 2.0).distance(shot.ball_at(0, 0.1).at), 0.0, 1e-12);
    assert_near(shot.path(0, f64::INFINITY).last().unwrap()[2].distance(end(&shot, 0).at), 0.0, 1e-12);
    assert_eq!(shot.path(1, f64::INFINITY).count(), 0);
    assert_eq!(shot.ball_at(0, f64::NAN), shot.ball_at(0, -1.0));
}

#[test]
fn a_table_survives_a_trip_through_json() {
    let table: Table = serde_json::from_str(&serde_json::to_string(&Table::snooker()).unwrap()).unwrap();
    assert_eq!(Simulator::new(table, Physics::SNOOKER).unwrap().table(), &Table::snooker());
}

fn elastic_impact(others: &[DVec2]) -> Vec<DVec2> {
    let physics = Physics { ball_restitution: 1.0, ball_friction: [0.0; 3], ..Physics::SNOOKER };
    let simulator = Simulator::new(Table::pocketless([200.0, 200.0], 0.036), physics).unwrap();
    let others = others.iter().map(|&offset| Ball::at(offset * 2.0 * R + 100.0));
    let balls: Vec<_> = [rolling([100.0, 100.0], 1.0, 0.0)].into_iter().chain(others).collect();
    simulator.roll(&balls).unwrap().balls_at(0.0).map(|ball| ball.velocity).collect()
}

/// Alciatore, TP B.29.
#[test]
fn a_ball_bounces_back_a_little_from_two_that_touch() {
    for (velocity, want) in elastic_impact(&[dvec2(1.0, 0.0), dvec2(2.0, 0.0)]).iter().zip([-0.071, 0.076, 0.995]) {
        assert_near(velocity.x, want, 0.002);
    }
}

#[test]
fn an_exact_split_hit_is_symmetric() {
    let after = elastic_impact(&[DVec2::from_angle(PI / 6.0), DVec2::from_angle(-PI / 6.0)]);
    assert_near(after[0].distance(dvec2(-0.2, 0.0)), 0.0, 0.002);
    assert_near(after[1].distance(after[2] * dvec2(1.0, -1.0)), 0.0, 1e-6);
}
