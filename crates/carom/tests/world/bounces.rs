//! Impacts against closed forms, with default settings.

use carom::{Body, Joint, Shape, Vec2, World, vec2};

use crate::common::*;

fn reflect(velocity: Vec2, normal: Vec2, restitution: f32) -> Vec2 {
    velocity - (1.0 + restitution) * velocity.dot(normal) * normal
}

#[test]
fn a_ball_rebounds_from_any_slope_at_any_size_speed_and_rate() {
    let mut dice = Dice(1);
    for (radius, speed, hz) in [0.005, 0.2, 50.0].into_iter().flat_map(|radius| {
        [0.3, 9.0, 400.0].into_iter().flat_map(move |speed| [30.0, 60.0, 240.0].map(|hz| (radius, speed, hz)))
    }) {
        for _ in 0..6 {
            let mut world = world_at(0.0, hz);
            let (tilt, restitution) = (dice.between(-3.0, 3.0), dice.between(0.1, 1.0));
            let (normal, start) =
                (Vec2::from_angle(tilt).perp(), speed * Vec2::from_angle(tilt - dice.between(0.4, 2.7)));
            world.add(Body::fixed().angle(tilt).with(Shape::segment([-200.0, 0.0], [200.0, 0.0]))).unwrap();
            let shape = Shape::circle(radius).restitution(restitution).friction(0.0);
            let when = dice.between(0.01, 0.15);
            let ball = put(&mut world, shape, radius * normal - when * start, start);
            run(&mut world, (0.2 * hz) as usize);
            let (what, end) = (format!("{radius} m at {speed} m/s and {hz} Hz"), reflect(start, normal, restitution));
            near(&what, velocity(&world, ball), end, 1e-3 * speed);
            near(&what, at(&world, ball), radius * normal + (0.2 - when) * end, 1e-3 + 1e-4 * speed);
        }
    }
}

#[test]
fn a_ball_rebounds_from_an_end_or_a_corner_and_misses_when_it_should() {
    let mut dice = Dice(2);
    let edges = [Shape::segment([-5.0, 0.0], [0.0, 0.0]), Shape::rect(2.0, 2.0).at([-1.0, -1.0])];
    for (edge, restitution) in edges.iter().flat_map(|edge| [(edge, 1.0), (edge, 0.4), (edge, 0.0)]) {
        for share in [0.1, 0.5, 0.9, 1.02] {
            let (mut world, speed) = (world(0.0), dice.between(5.0, 90.0));
            world.add(Body::fixed().with(edge.clone())).unwrap();
            let shape = Shape::circle(0.5).restitution(restitution).friction(0.0);
            let ball = put(&mut world, shape, [0.5 * share, dice.between(1.0, 2.0)], [0.0, -speed]);
            run(&mut world, 30);
            let (start, normal) = (vec2(0.0, -speed), vec2(share, (1.0 - share * share).max(0.0).sqrt()));
            let tolerance = 1e-3;
            near(
                format!("{share} of a radius out, at {restitution}"),
                velocity(&world, ball),
                reflect(start, normal, restitution),
                tolerance * speed,
            );
        }
    }
}

#[test]
fn balls_of_any_masses_follow_the_closed_form() {
    let mut dice = Dice(3);
    for _ in 0..200 {
        let mut world = world(if dice.between(0.0, 1.0) < 0.5 { 0.0 } else { 10.0 });
        let (normal, when, restitution) = (dice.direction(), dice.between(0.02, 0.1), dice.between(0.05, 1.0));
        let pace = 10_f32.powf(dice.between(0.0, 2.3));
        let balls = [-1.0, 1.0].map(|side: f32| {
            let (radius, start) =
                (10_f32.powf(dice.between(-2.0, 0.5)), pace * (0.8 * dice.direction() - side * normal));
            let shape = Shape::circle(radius).restitution(restitution).friction(0.0).density(dice.between(0.1, 10.0));
            let ball = put(&mut world, shape, side * radius * normal - when * start, start);
            (ball, start, world.body(ball).unwrap().mass())
        });
        run(&mut world, 12);
        let [(a, start_a, mass_a), (b, start_b, mass_b)] = balls;
        let impulse = (1.0 + restitution) * (start_a - start_b).dot(normal) / (1.0 / mass_a + 1.0 / mass_b) * normal;
        near("first", velocity(&world, a) - 0.2 * world.gravity(), start_a - impulse / mass_a, 2e-3 * pace);
        near("second", velocity(&world, b) - 0.2 * world.gravity(), start_b + impulse / mass_b, 2e-3 * pace);
    }
}

#[test]
fn friction_in_a_bounce_follows_the_closed_form() {
    for (friction, sideways) in [(0.05, 6.0 - 0.05 * 1.8 * 5.0), (0.9, 4.0)] {
        let mut world = world(0.0);
        world.add(Body::fixed().with(Shape::segment([-9.0, 0.0], [9.0, 0.0]).friction(friction))).unwrap();
        let ball = put(&mut world, Shape::circle(0.5).restitution(0.8).friction(friction), [0.0, 1.0], [6.0, -5.0]);
        run(&mut world, 20);
        near(friction, velocity(&world, ball), [sideways, 4.0], 1e-3);
        near(friction, world.body(ball).unwrap().spin(), -4.0 * (6.0 - sideways), 1e-2);
    }
}

#[test]
fn a_dropped_ball_rises_to_the_square_of_its_restitution_and_comes_to_rest() {
    for restitution in [0.3, 0.6, 0.9] {
        let mut world = world(10.0);
        world.add(floor()).unwrap();
        let ball = put(&mut world, Shape::circle(0.25).restitution(restitution), [0.0, 3.25], [0.0, 0.0]);
        run(&mut world, 50);
        near(
            restitution,
            energy(&world) / (10.0 * world.body(ball).unwrap().mass()) - 0.25,
            3.0 * restitution * restitution,
            1e-3,
        );
        run(&mut world, 1200);
        assert!(all_asleep(&world));
    }
}

#[test]
fn a_ball_rolls_off_the_end_of_a_slope() {
    let mut world = world(10.0);
    world.add(Body::fixed().with(Shape::segment([0.0, 1.0], [3.0, 0.0]))).unwrap();
    let ball = put(&mut world, Shape::circle(0.2).restitution(0.5), [0.5, 1.3], [0.0, 0.0]);
    run(&mut world, 180);
    assert!(at(&world, ball).x > 3.2 && at(&world, ball).y < -3.0);
}

/// Five balls in a row on the x axis, added in a seeded order, with the first moving toward the rest.
fn cradle(world: &mut World, gap: f32, speed: f32, asleep: bool, seed: u64) -> Vec<carom::BodyId> {
    let mut dice = Dice(seed);
    let mut order: Vec<_> = (0..5).map(|index| (dice.between(0.0, 1.0), index)).collect();
    order.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut balls = vec![None; 5];
    for (_, index) in order {
        let ball = Body::dynamic().at([index as f32 * (1.0 + gap), 0.5]).with(elastic(Shape::circle(0.5)));
        let ball = if index == 0 { ball.at([-0.3, 0.5]).velocity([speed, 0.0]) } else { ball.asleep(asleep) };
        balls[index] = world.add(ball).ok();
    }
    balls.into_iter().flatten().collect()
}

#[test]
fn a_blow_passes_along_a_row_of_balls_in_flight_on_the_ground_or_asleep() {
    for (seed, gap) in [0.0, 1e-4, 0.01, 0.1].into_iter().enumerate() {
        for (speed, gravity, asleep) in
            [(0.3, 0.0, false), (0.3, 10.0, false), (3.0, 10.0, false), (3.0, 10.0, true), (90.0, 10.0, false)]
        {
            let mut world = world(gravity);
            world.add(Body::fixed().with(Shape::segment([-9.0, 0.0], [900.0, 0.0]))).unwrap();
            let balls = cradle(&mut world, gap, speed, asleep, seed as u64);
            run(&mut world, 200);
            for (index, &ball) in balls.iter().enumerate() {
                let what = format!("ball {index} at gap {gap}, {speed} m/s, gravity {gravity}");
                near(what, velocity(&world, ball), [if index == 4 { speed } else { 0.0 }, 0.0], 0.002 * speed);
            }
        }
    }
}

#[test]
fn a_hanging_cradle_swings_one_ball_at_a_time() {
    let mut world = world(10.0);
    let beam = world.add(Body::fixed()).unwrap();
    let balls = [0, 1, 2, 3, 4].map(|index| {
        let hook = vec2(0.5 * index as f32, 0.0);
        let down = Vec2::from_angle(if index == 0 { -0.5 } else { 0.0 }).rotate(vec2(0.0, -2.0));
        let ball = put(&mut world, elastic(Shape::circle(0.25)), hook + down, [0.0, 0.0]);
        world.add_joint(Joint::hinge(beam, ball, hook)).unwrap();
        ball
    });
    let (mut reach, mut stir) = (0.0_f32, 0.0_f32);
    for step in 0..600 {
        world.step();
        reach = if step > 340 { reach.max(at(&world, balls[4]).x - 2.0) } else { 0.0 };
        stir = (1..4).fold(stir, |stir, index| stir.max((at(&world, balls[index]).x - 0.5 * index as f32).abs()));
    }
    near("third swing of the last ball", reach, 2.0 * 0.5_f32.sin(), 0.03);
    near("the middle balls", stir, 0.0, 0.02);
}

#[test]
fn a_ball_that_meets_two_at_once_sends_them_off_alike() {
    let mut world = world(0.0);
    let [upper, lower] = [0.5, -0.5].map(|y| put(&mut world, elastic(Shape::circle(0.5)), [0.0, y], [0.0, 0.0]));
    let striker = put(&mut world, elastic(Shape::circle(0.5)), [-2.0, 0.0], [5.0, 0.0]);
    run(&mut world, 30);
    near("striker", velocity(&world, striker), [-1.0, 0.0], 1e-3);
    near("upper", velocity(&world, upper), [3.0, 3_f32.sqrt()], 1e-3);
    near("lower", velocity(&world, lower), [3.0, -(3_f32.sqrt())], 1e-3);
}

#[test]
fn a_ball_bounces_off_a_crate_as_off_the_floor_under_it() {
    let mut world = world(10.0);
    world.add(floor()).unwrap();
    put(&mut world, Shape::rect(1.0, 1.0), [0.0, 0.5], [0.0, 0.0]);
    let ball = put(&mut world, Shape::circle(0.5).restitution(0.8), [0.0, 6.5], [0.0, 0.0]);
    run(&mut world, 108);
    near("apex", at(&world, ball).y, 1.5 + 0.64 * 5.0, 0.02);
}

#[test]
fn elastic_bodies_of_every_shape_keep_their_energy() {
    let shapes = [
        Shape::circle(0.25),
        Shape::rect(0.6, 0.3),
        Shape::capsule([-0.25, 0.0], [0.25, 0.0], 0.1),
        regular_polygon(5, 0.3),
        Shape::polygon([[-0.3, -0.3], [0.3, -0.3], [0.3, 0.0], [0.0, 0.0], [0.0, 0.3], [-0.3, 0.3]]),
    ];
    for (shape, speed, gravity) in
        shapes.iter().flat_map(|shape| [(shape, 3.0, 0.0), (shape, 25.0, 0.0), (shape, 12.0, 10.0)])
    {
        let (mut world, mut dice) = (world(gravity), Dice(4));
        world.add(room(10.0, 1.0).at([0.0, 5.0])).unwrap();
        for index in 0..36 {
            let place = vec2((index % 6) as f32 * 1.5 - 3.75, (index / 6) as f32 * 1.5 + 1.25);
            let body =
                Body::dynamic().at(place).velocity(speed * dice.direction()).spin(speed * dice.between(-2.0, 2.0));
            world.add(body.with(elastic(shape.clone()))).unwrap();
        }
        let before = energy(&world);
        run(&mut world, 1200);
        near(format!("{:?} at {speed} m/s, gravity {gravity}", shape.geometry), energy(&world) / before, 1.0, 0.01);
    }
}

#[test]
fn a_flat_landing_stays_flat() {
    let tiles = [
        Body::fixed().at([-0.9, -1.0]).with(Shape::rect(2.0, 2.0)),
        Body::fixed().at([1.1, -1.0]).with(Shape::rect(2.0, 2.0)),
    ];
    let posts = [-0.4, 0.2].map(|x| Body::fixed().at([x, -0.1]).with(Shape::circle(0.1)));
    for ground in [&[floor()][..], &tiles, &posts] {
        for shape in [Shape::rect(1.0, 1.0), Shape::capsule([-0.5, 0.0], [0.5, 0.0], 0.5)] {
            let mut world = world(10.0);
            ground.iter().for_each(|body| _ = world.add(body.clone()).unwrap());
            let body = put(&mut world, elastic(shape), [0.0, 2.5], [0.0, 0.0]);
            run(&mut world, 76);
            near("apex", at(&world, body), [0.0, 2.5], 0.005);
            near("spin", world.body(body).unwrap().spin(), 0.0, 0.005);
        }
    }
}

#[test]
fn a_bouncy_heap_loses_energy_and_sleeps() {
    for (shape, seed) in [(Shape::circle(0.25), 1), (Shape::circle(0.25), 2), (Shape::rect(0.45, 0.35), 3)] {
        let (mut world, mut dice) = (world(10.0), Dice(seed));
        world.add(room(6.0, 1.0)).unwrap();
        for index in 0..90 {
            let place =
                vec2((index % 10) as f32 * 0.58 - 2.65 + dice.between(-0.03, 0.03), (index / 10) as f32 * 0.6 - 2.5);
            world.add(Body::dynamic().at(place).angular_damping(1.0).with(shape.clone().restitution(0.9))).unwrap();
        }
        let mut level = energy(&world);
        for _ in 0..120 {
            run(&mut world, 20);
            assert!(energy(&world) < level + 1.0, "energy rose from {level} to {}", energy(&world));
            level = energy(&world);
        }
        assert!(all_asleep(&world), "seed {seed}");
    }
}

/// A hundred balls, every other one `heavy` times as dense, that take up three quarters of a room.
fn dense_gas(restitution: f32, heavy: f32, speed: f32) -> World {
    let (mut world, mut dice) = (world(0.0), Dice(5));
    world.add(room(5.12, 1.0)).unwrap();
    for index in 0..100 {
        let place = 0.512 * (vec2((index % 10) as f32, (index / 10) as f32) - 4.5);
        let shape = Shape::circle(0.25).friction(0.0).restitution(restitution).density(if index % 2 == 0 {
            heavy
        } else {
            1.0
        });
        put(&mut world, shape, place, speed * dice.direction());
    }
    world
}

#[test]
fn a_dense_elastic_gas_keeps_its_energy_when_budgets_run_out() {
    for (heavy, speed) in [(100.0, 2.0), (1.0, 20.0), (10.0, 200.0)] {
        let mut world = dense_gas(1.0, heavy, speed);
        let before = energy(&world);
        run(&mut world, 120);
        near(format!("masses {heavy} to 1 at {speed} m/s"), energy(&world) / before, 1.0, 0.005);
    }
}

#[test]
fn a_dense_gas_that_is_nearly_elastic_never_gains_energy() {
    for (heavy, speed) in [(100.0, 2.0), (100.0, 30.0), (1.0, 200.0)] {
        let mut world = dense_gas(0.999, heavy, speed);
        for step in 0..120 {
            let before = energy(&world);
            world.step();
            assert!(
                energy(&world) < 1.001 * before,
                "masses {heavy} to 1 at {speed} m/s, step {step}: {before} to {}",
                energy(&world)
            );
        }
    }
}

#[test]
fn a_blow_passes_along_a_long_row_that_has_settled_on_the_ground() {
    for (radius, speed) in [(0.026, 1.0), (0.1, 5.0), (0.5, 30.0)] {
        let mut world = world(10.0);
        world.add(floor()).unwrap();
        let balls: Vec<_> = (0..10)
            .map(|k| put(&mut world, elastic(Shape::circle(radius)), [2.0 * radius * k as f32, radius], [0.0, 0.0]))
            .collect();
        put(&mut world, elastic(Shape::circle(radius)), [-2.0 * radius - 0.21 * speed, radius], [speed, 0.0]);
        run(&mut world, 30);
        for (index, &ball) in balls.iter().enumerate() {
            near(
                format!("ball {index} of radius {radius}"),
                velocity(&world, ball).x,
                if index == 9 { speed } else { 0.0 },
                0.002 * speed,
            );
        }
    }
}

#[test]
fn a_box_that_lands_flat_on_many_tiles_stops_dead_with_one_hit() {
    let mut dice = Dice(6);
    for (tile, width) in [(0.5, 1.0), (0.25, 1.0), (1.0, 4.0), (0.1, 3.0)] {
        for _ in 0..5 {
            let mut world = world(10.0);
            let tiles = (-50..50).map(|k| Shape::rect(tile, tile).at([k as f32 * tile, -0.5 * tile]));
            world.add(tiles.fold(Body::fixed(), Body::with)).unwrap();
            let start = vec2(dice.between(-1.0, 1.0), dice.between(1.0, 5.0));
            let body = put(&mut world, Shape::rect(width, 0.5), start, [0.0, 0.0]);
            let mut counts = [0; 3];
            for _ in 0..90 {
                world.step();
                let events = world.events();
                counts = [
                    counts[0] + events.begins().len(),
                    counts[1] + events.hits().len(),
                    counts[2] + events.ends().len(),
                ];
                near(format!("{width} m on {tile} m tiles"), world.body(body).unwrap().angle(), 0.0, 1e-3);
            }
            near("rest", at(&world, body), [start.x, 0.25], 0.002);
            assert_eq!(counts, [1, 1, 0]);
        }
    }
}

#[test]
fn a_narrow_box_bounces_upright() {
    let mut world = world(10.0);
    world.add(floor()).unwrap();
    let body = put(&mut world, Shape::rect(0.05, 1.0).restitution(0.5), [0.0, 2.5], [0.0, 0.0]);
    run(&mut world, 45);
    near("spin", world.body(body).unwrap().spin(), 0.0, 0.01);
}

#[test]
fn an_elastic_break_keeps_its_energy() {
    let mut dice = Dice(7);
    for (radius, gap, speed) in [(0.026, 0.0, 3.0), (0.026, 0.003, 8.0), (0.026, 1e-4, 0.5), (0.5, 0.0, 20.0)] {
        let mut world = world(0.0);
        for (row, k) in (0..5).flat_map(|row| (0..=row).map(move |k| (row as f32, k as f32))) {
            put(
                &mut world,
                elastic(Shape::circle(radius)),
                (2.0 * radius + gap) * vec2(0.866_025_4 * row, k - 0.5 * row),
                [0.0, 0.0],
            );
        }
        put(
            &mut world,
            elastic(Shape::circle(radius)),
            [-2.0 * radius - 0.11 * speed, radius * dice.between(-0.3, 0.3)],
            [speed, 0.0],
        );
        let before = energy(&world);
        run(&mut world, 25);
        near(format!("radius {radius}, gap {gap}"), energy(&world) / before, 1.0, 0.002);
    }
}
