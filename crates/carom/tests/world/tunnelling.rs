//! Nothing passes through anything.

use carom::{Body, BodyType, Joint, Shape, Vec2, World, vec2};

use crate::common::*;

fn projectiles(size: f32) -> impl Iterator<Item = Shape> {
    let shapes = [
        Shape::circle(0.5 * size),
        Shape::rect(size, size),
        Shape::capsule([-2.0 * size, 0.0], [2.0 * size, 0.0], 0.2 * size),
        regular_polygon(3, size),
    ];
    shapes.into_iter().flat_map(|shape| [shape.clone(), shape.clone().restitution(0.5), elastic(shape)])
}

#[track_caller]
fn stays_inside(world: &mut World, half: f32, steps: usize, what: impl std::fmt::Debug) {
    for step in 0..steps {
        world.step();
        for body in world.bodies().filter(|body| body.body_type() == BodyType::Dynamic) {
            assert!(body.center().abs().max_element() < half, "{what:?} left at step {step}: {body:?}");
        }
    }
}

#[test]
fn thin_walls_hold_anything_at_any_speed() {
    let mut dice = Dice(1);
    let corners = [[-5.0, -5.0], [5.0, -5.0], [5.0, 5.0], [-5.0, 5.0]];
    for walls in [room(10.0, 0.02), Body::fixed().with(Shape::closed_chain(corners))] {
        for shape in [0.01, 0.1, 0.5].into_iter().flat_map(projectiles) {
            for speed in [20.0, 400.0] {
                let mut world = world_at(10.0, 30.0);
                world.add(walls.clone()).unwrap();
                let body = Body::dynamic().velocity(speed * dice.direction()).spin(dice.between(-60.0, 60.0));
                world.add(body.with(shape.clone())).unwrap();
                stays_inside(&mut world, 5.0, 60, (&shape, speed));
            }
        }
    }
}

#[test]
fn a_fast_crowd_stays_in_a_round_chain() {
    let (mut world, mut dice) = (world(10.0), Dice(2));
    world
        .add(Body::fixed().with(Shape::closed_chain((0..60).map(|k| 5.0 * Vec2::from_angle(k as f32 * 0.10472)))))
        .unwrap();
    for (index, shape) in [0.05, 0.1, 0.15].into_iter().flat_map(projectiles).enumerate() {
        put(&mut world, shape, vec2((index % 6) as f32, (index / 6) as f32) - 2.5, 150.0 * dice.direction());
    }
    stays_inside(&mut world, 5.0, 400, "a body");
}

#[test]
fn fast_bodies_never_swap_sides() {
    let mut dice = Dice(3);
    for shape in [Shape::circle(0.05), Shape::rect(0.1, 0.1), Shape::rect(0.02, 1.0)] {
        for restitution in [0.0, 0.7] {
            for speed in [10.0, 100.0, 400.0] {
                let mut world = world(0.0);
                let shape = shape.clone().restitution(restitution);
                let [left, right] = [-1.0, 1.0].map(|side| {
                    put(&mut world, shape.clone(), [side * dice.between(1.0, 2.0), 0.0], [-side * speed, 0.0])
                });
                run(&mut world, 15);
                assert!(at(&world, left).x < at(&world, right).x, "{shape:?} at {speed}");
                near("rebound", velocity(&world, right), [restitution * speed, 0.0], 0.01 * speed);
            }
        }
    }
}

#[test]
fn a_bullet_drives_a_row_of_boxes_and_passes_none() {
    for gap in [0.0, 0.03, 0.3] {
        let mut world = world(0.0);
        let mut row = vec![put(&mut world, Shape::circle(0.05).density(100.0), [-2.0, 0.0], [300.0, 0.0])];
        let thin = Body::dynamic().lock_rotation(true).with(Shape::rect(0.1, 1.0));
        row.extend((0..4).map(|index| world.add(thin.clone().at([index as f32 * (0.1 + gap), 0.0])).unwrap()));
        for _ in 0..10 {
            world.step();
            assert!(row.is_sorted_by_key(|&body| at(&world, body).x), "gap {gap}");
        }
    }
}

#[test]
fn a_fast_paddle_strikes_the_ball() {
    for restitution in [0.0, 0.5, 1.0] {
        let mut world = world(0.0);
        let paddle =
            world.add(Body::kinematic().at([-3.3, 0.0]).velocity([120.0, 0.0]).with(Shape::rect(0.1, 2.0))).unwrap();
        let ball = put(&mut world, Shape::circle(0.1).restitution(restitution), [0.0, 0.0], [0.0, 0.0]);
        run(&mut world, 10);
        assert!(at(&world, ball).x > at(&world, paddle).x);
        near("ball", velocity(&world, ball), [120.0 * (1.0 + restitution), 0.0], 0.1);
    }
}

#[test]
fn a_spinning_paddle_strikes_the_ball() {
    let mut dice = Dice(4);
    for (spin, restitution) in [10.0, 40.0, 150.0].into_iter().flat_map(|spin| [(spin, 0.0), (spin, 0.8)]) {
        for _ in 0..10 {
            let mut world = world(0.0);
            world.add(Body::kinematic().spin(spin).with(Shape::rect(2.0, 0.04))).unwrap();
            let (angle, distance) = (dice.between(0.2, 2.9), dice.between(0.3, 0.9));
            let shape = Shape::circle(0.03).restitution(restitution).friction(0.0);
            let ball = put(&mut world, shape, distance * Vec2::from_angle(angle), [0.0, 0.0]);
            run(&mut world, (60.0 * angle / spin) as usize + 2);
            let speed = velocity(&world, ball).length();
            assert!(
                speed > 0.9 * (1.0 + restitution) * spin * distance,
                "{speed} m/s at {spin} rad/s, {restitution}, {angle}"
            );
        }
    }
}

#[test]
fn a_motor_flipper_strikes_the_ball() {
    let mut dice = Dice(5);
    for (torque, restitution) in [(Some(1e4), 0.0), (None, 0.0), (Some(1e4), 0.6)] {
        for _ in 0..10 {
            let mut world = world(0.0);
            let table = world.add(Body::fixed()).unwrap();
            let flipper = put(&mut world, Shape::rect(1.0, 0.04).density(50.0), [0.5, 0.0], [0.0, 0.0]);
            world.add_joint(Joint::hinge(table, flipper, [0.0, 0.0]).limits(0.0, 1.0).motor(30.0, torque)).unwrap();
            // A ball that starts in contact is carried, and only one that is clear of the flipper bounces.
            let direction = Vec2::from_angle(dice.between(if restitution > 0.0 { 0.09 } else { 0.07 }, 0.85));
            let ball = put(&mut world, Shape::circle(0.03).restitution(restitution), 0.8 * direction, [0.0, 0.0]);
            run(&mut world, 20);
            let speed = velocity(&world, ball).dot(direction.perp());
            assert!(speed > 20.0 * (1.0 + restitution), "{speed} m/s toward {direction} at {restitution}");
            assert!(restitution == 0.0 || speed < 25.0 * (1.0 + restitution), "{speed} m/s is more than it was given");
        }
    }
}

#[test]
fn nothing_is_driven_through_a_wall() {
    for shape in projectiles(0.2) {
        let mut world = world(0.0);
        world.add(room(10.0, 0.05)).unwrap();
        let mut crushed = world.clone();
        put(&mut world, shape.clone(), [4.5, 0.0], [0.0, 0.0]);
        put(&mut world, Shape::circle(0.05).density(50.0), [-2.0, 0.0], [200.0, 0.0]);
        stays_inside(&mut world, 5.0, 30, &shape);
        put(&mut crushed, shape.clone(), [4.0, 0.0], [0.0, 0.0]);
        crushed.add(Body::kinematic().at([2.0, 0.0]).velocity([2.0, 0.0]).with(Shape::rect(1.0, 12.0))).unwrap();
        stays_inside(&mut crushed, 5.0, 120, &shape);
    }
}

#[test]
fn a_ball_between_two_close_walls_takes_a_bounded_number_of_impacts() {
    let mut world = world(0.0);
    world.add(room(1.0001, 1.0)).unwrap();
    let ball = put(&mut world, elastic(Shape::circle(0.5)), [0.0, 0.0], [300.0, 0.0]);
    for _ in 0..60 {
        world.step();
        assert!(world.events().hits().len() <= 40);
        // No body sinks into a wall by more than half its radius.
        assert!(at(&world, ball).length() < 0.25 && velocity(&world, ball).length() <= 300.1);
    }
}

#[test]
fn rods_stay_in_a_chain_room_with_its_corners() {
    let mut dice = Dice(6);
    for _ in 0..150 {
        let mut world = world_at(0.0, 240.0);
        world
            .add(Body::fixed().with(Shape::closed_chain([[-3.6, -3.6], [3.6, -3.6], [3.6, 3.6], [-3.6, 3.6]])))
            .unwrap();
        for index in 0..6 {
            let rod = Body::dynamic().at(1.8 * Vec2::from_angle(index as f32 * 1.047)).angle(dice.between(0.0, 3.0));
            let rod = rod.velocity(100.0 * dice.direction()).spin(dice.between(-30.0, 30.0));
            world.add(rod.with(Shape::rect(1.2, 0.075).friction(0.0))).unwrap();
        }
        stays_inside(&mut world, 3.6, 100, "a rod");
    }
}
