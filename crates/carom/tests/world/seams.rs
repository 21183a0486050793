//! No false contact where parts lie against each other.

use carom::{Body, Shape, Vec2, World, vec2};

use crate::common::*;

/// Ways to build a flat surface along y = 0, from x = -0.5 onward.
fn grounds() -> Vec<(&'static str, Vec<Body>)> {
    let tiles = |width: f32| (0..80).map(move |x| Shape::rect(width, 1.0).at([x as f32, -0.5]));
    let apart = |width| tiles(width).map(|tile| Body::fixed().at(tile.at).with(tile.at([0.0, 0.0]))).collect();
    let comb = (0..80).map(|x| [x as f32, -1.0 - (x % 2) as f32]).chain([[80.0, 0.0], [40.0, 0.0], [-0.5, 0.0]]);
    vec![
        ("tiles", apart(1.0)),
        ("overlapping tiles", apart(1.1)),
        ("one body", vec![tiles(1.0).fold(Body::fixed(), Body::with)]),
        ("a kinematic body", vec![tiles(1.0).fold(Body::kinematic(), Body::with)]),
        ("a chain", vec![Body::fixed().with(Shape::chain((0..160).map(|x| [0.5 * x as f32 - 0.5, 0.0])))]),
        ("short links", vec![Body::fixed().with(Shape::chain((0..1600).map(|x| [0.05 * x as f32 - 0.5, 0.0])))]),
        (
            "small tiles",
            vec![
                (0..1000)
                    .map(|x| Shape::rect(0.08, 0.08).at([0.08 * x as f32 - 0.46, -0.04]))
                    .fold(Body::fixed(), Body::with),
            ],
        ),
        (
            "teeth",
            (0..80)
                .map(|x| Body::fixed().at([x as f32, 0.0]).with(Shape::polygon([[-0.5, 0.0], [0.5, 0.0], [0.0, -1.0]])))
                .collect(),
        ),
        ("a concave polygon", vec![Body::fixed().with(Shape::polygon(comb))]),
    ]
}

fn world_with(ground: &[Body], turn: f32) -> World {
    let (mut world, rot) = (world(0.0), Vec2::from_angle(turn));
    world.set_gravity(rot.rotate(vec2(0.0, -10.0))).unwrap();
    ground.iter().for_each(|body| _ = world.add(body.clone().at(rot.rotate(body.at)).angle(turn)).unwrap());
    world
}

#[test]
fn bodies_slide_over_seams_without_losing_speed() {
    let riders = [Shape::rect(0.5, 0.5), Shape::circle(0.25), Shape::capsule([-0.3, 0.0], [0.3, 0.0], 0.25)];
    for (name, ground) in grounds() {
        for (rider, speed, turn) in riders
            .iter()
            .flat_map(|rider| [(rider, 0.4, 0.0), (rider, 7.3, 0.0), (rider, 5.1, 0.5), (rider, 60.0, 0.0)])
        {
            let (mut world, rot) = (world_with(&ground, turn), Vec2::from_angle(turn));
            let body = Body::dynamic().at(rot.rotate(vec2(0.1, 0.25))).angle(turn).velocity(speed * rot);
            let body = world.add(body.with(rider.clone().friction(0.0))).unwrap();
            for step in 0..((4000.0 / speed) as usize).min(400) {
                world.step();
                near(
                    format!("{:?} on {name}, turned {turn}, step {step}", rider.geometry),
                    velocity(&world, body),
                    speed * rot,
                    0.02,
                );
            }
        }
    }
}

#[test]
fn a_bouncy_ball_rebounds_from_a_seam_as_from_a_flat_floor() {
    let mut dice = Dice(1);
    for (name, ground) in grounds() {
        let mut world = world_with(&ground, 0.0);
        let ball =
            put(&mut world, elastic(Shape::circle(0.2)), [0.5, dice.between(0.22, 0.4)], [dice.between(3.0, 6.0), 0.0]);
        let (sideways, before) = (velocity(&world, ball).x, energy(&world));
        run(&mut world, 600);
        near(name, velocity(&world, ball).x, sideways, 0.005);
        near(name, energy(&world) / before, 1.0, 0.002);
    }
}

#[test]
fn a_spike_does_not_slip_down_a_seam() {
    for (name, ground) in grounds() {
        for (speed, offset) in [(0.0, 0.0), (0.0, 1e-4), (8.0, 0.0), (200.0, 0.0)] {
            let mut world = world_with(&ground, 0.0);
            let spike = Shape::polygon([[0.0, 0.0], [0.1, 1.0], [-0.1, 1.0]]).density(100.0);
            let spike = Body::dynamic().at([3.5 + offset, 0.3]).velocity([0.0, -speed]).lock_rotation(true).with(spike);
            let spike = world.add(spike).unwrap();
            run(&mut world, 90);
            near(format!("on {name} at {speed} m/s"), at(&world, spike), [3.5, 0.0], 0.01);
        }
    }
}

#[test]
fn a_real_step_and_a_wall_still_stop_a_box() {
    for (height, speed) in [(0.02, 3.0), (0.05, 40.0), (2.0, 3.0), (2.0, 200.0)] {
        let mut world = world(10.0);
        for x in 0..10 {
            world
                .add(Body::fixed().at([x as f32, if x < 5 { -2.0 } else { height - 2.0 }]).with(Shape::rect(1.0, 4.0)))
                .unwrap();
        }
        let body = Body::dynamic().at([0.0, 0.25]).velocity([speed, 0.0]).lock_rotation(height < 1.0);
        let body = world.add(body.with(Shape::rect(0.5, 0.5).friction(0.0))).unwrap();
        run(&mut world, 120);
        near(format!("{height} m at {speed} m/s"), at(&world, body), [4.25, 0.25], 0.03);
    }
}

#[test]
fn a_fast_box_goes_up_a_ramp_that_stands_on_the_floor() {
    for speed in [5.0, 30.0, 150.0] {
        let mut world = world(10.0);
        world.add(floor()).unwrap();
        world.add(Body::fixed().with(Shape::polygon([[3.0, 0.0], [43.0, 0.0], [43.0, 10.0]]))).unwrap();
        let body = put(&mut world, Shape::rect(0.5, 0.5).friction(0.0), [0.0, 0.25], [speed, 0.0]);
        while at(&world, body).x < 6.0 {
            world.step();
            let place = at(&world, body);
            assert!(
                place.y > 0.25 * (place.x - 3.0) + 0.1 && velocity(&world, body).x > 0.3 * speed,
                "at {speed} m/s: {place}"
            );
        }
    }
}

#[test]
fn seams_follow_tiles_as_they_come_and_go() {
    let mut world = world(10.0);
    let tile = |x: usize| Body::fixed().at([x as f32, -0.5]).with(Shape::rect(1.0, 1.0));
    let mut tiles: std::collections::VecDeque<_> = (0..3).map(|x| world.add(tile(x)).unwrap()).collect();
    let body = put(&mut world, Shape::rect(0.5, 0.5).friction(0.0), [1.0, 0.25], [6.0, 0.0]);
    for x in 3..40 {
        tiles.push_back(world.add(tile(x)).unwrap());
        run(&mut world, 10);
        world.remove(tiles.pop_front().unwrap()).unwrap();
        near(x, velocity(&world, body), [6.0, 0.0], 0.02);
    }
}

#[test]
fn a_ball_that_lands_at_any_speed_keeps_its_speed_along_the_ground() {
    let mut dice = Dice(2);
    for (name, ground) in grounds() {
        for speed in [3.0, 9.0, 40.0, 300.0] {
            for jointed in [false, true] {
                let mut world = world_with(&ground, 0.0);
                let start = speed * Vec2::from_angle(dice.between(-1.2, -0.2));
                let place = vec2(10.0, 0.4) - dice.between(0.005, 0.03) * start;
                let ball = put(&mut world, Shape::circle(0.4).friction(0.0), place, start);
                // A jointed body lands in the solver, and a free one in the impact pass.
                if jointed {
                    let core = put(&mut world, Shape::circle(0.1).collides_with(0), place, start);
                    world.add_joint(carom::Joint::hinge(ball, core, place)).unwrap();
                }
                run(&mut world, 8);
                near(format!("on {name} at {start}"), velocity(&world, ball), [start.x, 0.0], 0.003 * speed);
            }
        }
    }
}

#[test]
fn a_finer_half_pipe_brakes_a_ball_less() {
    // Each corner takes the square of its angle from the energy of motion: 18% in all for 32 links, and 5% for 128.
    for (links, radius, least) in [(32, 0.5, 0.8), (128, 0.5, 0.92), (256, 0.1, 0.92), (1024, 0.25, 0.92)] {
        let mut world = world(10.0);
        let rim = |link: i32| -5.0 * Vec2::from_angle(link as f32 * std::f32::consts::PI / links as f32);
        world.add(Body::fixed().at([0.0, 5.0]).with(Shape::chain((0..=links).map(rim)))).unwrap();
        let ball = put(&mut world, Shape::circle(radius).friction(0.0), [radius - 4.99, 4.9], [0.0, 0.0]);
        let before = energy(&world);
        for _ in 0..150 {
            world.step();
            assert!(energy(&world) < 1.001 * before, "{links} links gave it energy at step {}", world.steps());
        }
        assert!(
            at(&world, ball).x > 3.0 && (least..1.0).contains(&(energy(&world) / before)),
            "{links} links keep {}",
            energy(&world) / before
        );
    }
}

#[test]
fn a_ramp_of_columns_acts_as_one_piece() {
    let mut dice = Dice(3);
    for trial in 0..40 {
        let (slope, speed) = (dice.between(0.2, 1.0), dice.between(4.0, 15.0));
        let column = |from: f32, to: f32| {
            Body::fixed().with(Shape::polygon([
                [from, -1.0],
                [to, -1.0],
                [to, slope * to.max(0.0)],
                [from, slope * from.max(0.0)],
            ]))
        };
        let mut world = world(10.0);
        (-3..20).for_each(|x| _ = world.add(column(x as f32, x as f32 + 1.0)).unwrap());
        let body = Body::dynamic().at([-1.0, 0.25]).velocity([speed, 0.0]).lock_rotation(true);
        let body = world.add(body.with(Shape::rect(0.5, 0.5).friction(0.0))).unwrap();
        run(&mut world, 20);
        let before = energy(&world);
        near(trial, velocity(&world, body).perp_dot(vec2(1.0, slope)), 0.0, 0.02);
        run(&mut world, 15);
        let along = speed * speed / (1.0 + slope * slope);
        near(trial, before / 0.25, 0.5 * along + 2.5, 0.04 * along);
        near(trial, energy(&world) / before, 1.0, 0.03);
    }
}

#[test]
fn a_box_slides_over_seams_at_a_low_step_rate() {
    for (name, ground) in grounds() {
        let mut world = world_at(10.0, 30.0);
        ground.into_iter().for_each(|body| _ = world.add(body).unwrap());
        let body = put(&mut world, Shape::rect(0.1, 0.1).friction(0.0), [0.13, 0.05], [9.7, 0.0]);
        run(&mut world, 200);
        near(name, velocity(&world, body), [9.7, 0.0], 0.02);
    }
}

#[test]
fn an_arch_takes_only_what_its_corners_explain() {
    for (facets, speed) in [(64, 10.0), (256, 15.0), (256, 38.0)] {
        let (mut world, corner) = (world(0.0), std::f32::consts::PI / facets as f32);
        let arch = (0..=facets).map(|facet| 2.0 * Vec2::from_angle(facet as f32 * corner));
        world
            .add(Body::fixed().with(Shape::chain([vec2(2.0, -3.0)].into_iter().chain(arch).chain([vec2(-2.0, -30.0)]))))
            .unwrap();
        let ball = put(&mut world, Shape::circle(0.15).friction(0.0), [1.85, -1.0], [0.0, speed]);
        run(&mut world, (840.0 / speed) as usize);
        near(
            format!("round {facets} facets at {speed} m/s"),
            -velocity(&world, ball).y / speed,
            corner.cos().powi(facets),
            0.015,
        );
    }
}
