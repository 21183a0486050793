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
