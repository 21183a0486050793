//! Whatever the shot: no overlap, no escape, no gain in energy, and an end.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use carom_cue::{Ball, DVec2, Physics, Random, Shot, Simulator, Strike, Table, dvec2, dvec3};

use crate::{R, open_table, rolling};

/// Checks the state at each event, halfway between events, and at even times, so that a missed impact shows.
#[track_caller]
fn check(simulator: &Simulator, shot: &Shot, case: usize) {
    let radius = simulator.physics().radius;
    assert!(shot.events().len() < 5000, "case {case}: {} events", shot.events().len());
    let mut times: Vec<_> =
        shot.events().windows(2).flat_map(|pair| [pair[1].time, pair[0].time.midpoint(pair[1].time)]).collect();
    times.extend((0..=40).map(|step| shot.travel_time() * (f64::from(step) / 40.0).powi(2)));
    times.sort_by(f64::total_cmp);
    times.dedup();
    let mut energy = f64::INFINITY;
    for time in times {
        let balls: Vec<_> = shot.balls_at(time).filter(|ball| !ball.potted).collect();
        let now: f64 = balls.iter().map(|ball| ball.energy(radius)).sum();
        assert!(now <= energy * (1.0 + 1e-12) + 1e-20, "case {case}: energy rose from {energy} to {now} at {time}");
        energy = now;
        for (index, ball) in
            balls.iter().enumerate().filter(|(_, ball)| ball.velocity != DVec2::ZERO || time == shot.travel_time())
        {
            assert!(simulator.holds(ball.at), "case {case}: a ball escaped to {} at {time}", ball.at);
            let others = balls.iter().enumerate().filter(|&(other, _)| other != index);
            let nearest = others.map(|(_, other)| other.at.distance_squared(ball.at)).fold(1.0, f64::min).sqrt();
            assert!(nearest > 2.0 * radius - 1e-7, "case {case}: an overlap of {} at {time}", 2.0 * radius - nearest);
        }
    }
    assert!(shot.rest().all(|ball| ball.energy(radius) == 0.0));
}

/// Balls in the open, against cushions, in the jaws, against each other and in the nooks between two.
fn scatter(simulator: &Simulator, random: &mut Random) -> Vec<Ball> {
    let (table, radius, count) = (simulator.table(), simulator.physics().radius, 2 + random.below(21));
    let mut places: Vec<DVec2> = Vec::new();
    while places.len() < count {
        let anywhere = dvec2(random.between(0.0, 1.0), random.between(0.0, 1.0)) * table.size;
        let way = DVec2::from_angle(random.between(0.0, TAU));
        let at = match (random.below(8), places.as_slice()) {
            (0, _) => ((anywhere - table.size / 2.0) * 3.0 + table.size / 2.0)
                .clamp(DVec2::splat(radius), table.size - radius),
            (1, _) if !table.pockets.is_empty() => {
                table.pockets[random.below(6)].center + way * random.between(0.05, 0.15)
            }
            (2..=4, [.., last]) => *last + way * 2.0 * radius,
            (5 | 6, [.., a, b]) if a.distance(*b) < 2.01 * radius => *a + DVec2::from_angle(PI / 3.0).rotate(*b - *a),
            _ => anywhere,
        };
        if simulator.holds(at) && places.iter().all(|other| other.distance(at) > 2.0 * radius - 1e-12) {
            places.push(at);
        }
    }
    places.into_iter().map(Ball::at).collect()
}

fn random_shots(simulator: &Simulator, random: &mut Random, cases: std::ops::Range<usize>) {
    for case in cases {
        let balls = scatter(simulator, random);
        let (ball, target) = (random.below(balls.len()), balls[random.below(balls.len())].at);
        let aim = match random.below(4) {
            0 => FRAC_PI_2 * random.below(4) as f64,
            1 => (target - balls[ball].at).to_angle(),
            2 => (target - balls[ball].at).to_angle() + random.between(-0.05, 0.05),
            _ => random.between(0.0, TAU),
        };
        let strike = Strike {
            side: random.between(-0.5, 0.5) * random.below(2) as f64,
            top: random.between(-0.5, 0.5),
            elevation: if random.below(4) == 0 { random.between(0.0, FRAC_PI_2) } else { 0.0 },
            ..Strike::new(8.0 * random.between(0.0, 1.0).powi(2), aim)
        };
        check(
            simulator,
            &simulator.strike(&balls, ball, &strike).unwrap_or_else(|error| panic!("case {case}: {error}")),
            case,
        );
    }
}

#[test]
fn random_shots_on_the_pool_table_keep_every_invariant() {
    random_shots(Simulator::pool(), &mut Random::new(4, 0), 0..3000);
}

#[test]
fn ten_thousand_random_shots_keep_every_invariant() {
    random_shots(Simulator::snooker(), &mut Random::new(1, 0), 0..10_000);
}

#[test]
fn extreme_physics_on_a_crowded_table_keeps_every_invariant() {
    let mut random = Random::new(2, 0);
    for case in 0..300 {
        let mut either = |low, high| [low, high][random.below(2)];
        let physics = Physics {
            ball_restitution: either(0.0, 1.0),
            ball_friction: [either(0.0, 1.0), 0.0, 0.0],
            cushion_restitution: Some(either(0.0, 1.0)),
            cushion_friction: either(0.0, 0.6),
            roll_friction: either(0.02, 0.3),
            ..Physics::SNOOKER
        };
        let simulator = Simulator::new(Table::pocketless([0.5, 0.7], either(R, 0.04)), physics).unwrap();
        random_shots(&simulator, &mut random, case..case + 1);
    }
}

#[test]
fn a_rack_with_no_gaps_breaks_cleanly() {
    let mut random = Random::new(3, 0);
    for (case, gap) in [0.0, 1e-9, 1e-7, 1e-5].repeat(10).into_iter().enumerate() {
        let cells =
            (0..5).flat_map(|row| (0..=row).map(move |k| dvec2(f64::from(2 * k - row), f64::from(row) * 3f64.sqrt())));
        let reds = cells.map(|cell| Ball::at(dvec2(0.889, 2.73) + cell * (R + gap)));
        let balls: Vec<_> = [Ball::at([0.889, 0.7])].into_iter().chain(reds).collect();
        let aim = FRAC_PI_2 + if case < 4 { 0.0 } else { random.between(-0.03, 0.03) };
        let shot = Simulator::snooker().strike(&balls, 0, &Strike { top: 0.4, ..Strike::new(8.0, aim) }).unwrap();
        check(Simulator::snooker(), &shot, case);
        assert!(shot.rest().zip(&balls).filter(|(end, start)| end.at.distance(start.at) > 0.1).count() > 3);
    }
}

#[test]
fn topspin_pushes_a_touching_ball_along_and_is_one_event() {
    let spinning = Ball { spin: dvec3(0.0, 100.0, 0.0), ..Ball::at([100.0, 100.0]) };
    let shot = open_table().roll(&[spinning, Ball::at([100.0 + 2.0 * R, 100.0])]).unwrap();
    check(&open_table(), &shot, 0);
    assert!(shot.rest().all(|ball| ball.at.x > 100.2), "{:?}", shot.rest().collect::<Vec<_>>());
    assert_eq!(shot.events().len(), 1);
}

#[test]
fn spin_pressing_into_a_cushion_or_a_corner_dies_there() {
    let simulator = Simulator::new(Table::pocketless([1.0, 1.0], 0.036), Physics::SNOOKER).unwrap();
    for (case, spin) in [dvec3(0.0, -200.0, 0.0), dvec3(150.0, -150.0, 0.0)].into_iter().enumerate() {
        let shot = simulator.roll(&[Ball { spin, ..Ball::at([R, R]) }]).unwrap();
        check(&simulator, &shot, case);
        assert!(shot.ball_at(0, f64::INFINITY).at.distance(dvec2(R, R)) < 1e-3);
    }
}

#[test]
fn balls_wedged_between_two_cushions_stop() {
    let simulator = Simulator::new(Table::pocketless([6.0 * R, 1.0], 0.036), Physics::SNOOKER).unwrap();
    let balls = [rolling([R, 0.5], 2.0, 0.0), Ball::at([3.0 * R, 0.5]), Ball::at([5.0 * R, 0.5])];
    check(&simulator, &simulator.roll(&balls).unwrap(), 0);
}

#[test]
fn balls_that_overlap_by_rounding_touch_and_sink_no_further() {
    let balls = [rolling([100.0, 100.0], 1.0, 0.0), Ball::at([100.0 + 2.0 * R - 2e-5, 100.0])];
    let shot = open_table().roll(&balls).unwrap();
    assert_eq!(shot.events()[0].time, 0.0);
    assert!(shot.ball_at(1, 0.0).velocity.x > 0.9);
}
