//! Lasting contact: friction, stacks, filters and crowds.

use carom::{Body, Shape, Vec2, vec2};

use crate::common::*;

#[test]
fn friction_on_a_slope_follows_the_closed_form() {
    for tilt in [0.2_f32, 0.4, 0.6] {
        let (sin, cos) = tilt.sin_cos();
        let cases = [
            (Shape::rect(1.0, 1.0), 0.8, 0.0),
            (Shape::rect(1.0, 1.0), 0.1, 20.0 * (sin - 0.1 * cos)),
            (Shape::circle(0.5), 0.8, 40.0 * sin / 3.0),
        ];
        for (shape, friction, speed) in cases {
            let mut world = world(10.0);
            world.add(Body::fixed().angle(tilt).with(Shape::rect(100.0, 1.0).friction(friction))).unwrap();
            let rider = world.add(Body::dynamic().at([-sin, cos]).angle(tilt).with(shape.friction(friction))).unwrap();
            run(&mut world, 120);
            near(
                format!("tilt {tilt}, friction {friction}"),
                velocity(&world, rider).length(),
                speed,
                0.005 + speed / 200.0,
            );
        }
    }
}

#[test]
fn towers_and_pyramids_stand_and_sleep() {
    for size in [0.1, 1.0, 10.0] {
        let (mut world, mut dice) = (world(10.0), Dice(1));
        world.add(Body::fixed().at([0.0, -size]).with(Shape::rect(100.0 * size, 2.0 * size))).unwrap();
        let height = if size < 1.0 { 6 } else { 12 };
        let tower = (0..height).map(|row| vec2(dice.between(-10.01, -9.99), row as f32 + 0.5));
        let pyramid =
            (0..15).flat_map(|row| (row..15).map(move |k| vec2(k as f32 - 0.5 * row as f32, row as f32 + 0.5)));
        let places: Vec<Vec2> = tower.chain(pyramid).map(|place| size * place).collect();
        let boxes: Vec<_> =
            places.iter().map(|&place| put(&mut world, Shape::rect(size, size), place, [0.0, 0.0])).collect();
        run(&mut world, 1200);
        boxes.iter().zip(places).for_each(|(&id, place)| near(size, at(&world, id), place, 0.03 + 0.03 * size));
        assert!(all_asleep(&world), "size {size}");
    }
}

#[test]
fn a_heavy_box_rests_on_a_light_one() {
    let mut world = world(10.0);
    world.add(floor()).unwrap();
    put(&mut world, Shape::rect(1.0, 1.0), [0.0, 0.5], [0.0, 0.0]);
    let heavy = put(&mut world, Shape::rect(1.0, 1.0).density(50.0), [0.0, 1.5], [0.0, 0.0]);
    run(&mut world, 600);
    near("heavy box", at(&world, heavy), [0.0, 1.5], 0.03);
}

#[test]
fn a_hole_holds_a_ball() {
    let mut world = world(10.0);
    let square = |low: f32, high: f32| [[low, low], [high, low], [high, high], [low, high]];
    world.add(Body::fixed().with(Shape::polygon_with_holes(square(0.0, 4.0), [square(1.0, 3.0)]))).unwrap();
    let ball = put(&mut world, Shape::circle(0.5), [2.0, 2.0], [0.0, 0.0]);
    run(&mut world, 120);
    near("ball", at(&world, ball), [2.0, 1.5], 0.002);
}

#[test]
fn layers_and_groups_choose_what_collides() {
    let lands = |ground: fn(Shape) -> Shape, ball: fn(Shape) -> Shape| {
        let mut world = world(10.0);
        world.add(Body::fixed().with(ground(Shape::rect(9.0, 1.0)))).unwrap();
        let ball = put(&mut world, ball(Shape::circle(0.5)), [0.0, 2.0], [0.0, 0.0]);
        run(&mut world, 90);
        at(&world, ball).y > 0.0
    };
    assert!(lands(|shape| shape.layers(0b10), |shape| shape.collides_with(0b110)));
    assert!(!lands(|shape| shape.layers(0b10), |shape| shape.collides_with(0b101)));
    assert!(!lands(|shape| shape.collides_with(0b10), |shape| shape));
    assert!(!lands(|shape| shape.group(-3), |shape| shape.group(-3)));
    assert!(lands(|shape| shape.group(-3), |shape| shape.group(-4)));
    assert!(lands(|shape| shape.group(2).layers(0), |shape| shape.group(2)));
}

#[test]
fn bodies_added_at_one_point_have_a_bounded_number_of_contacts() {
    for shape in [Shape::circle(0.1), Shape::rect(0.2, 0.2).restitution(0.5)] {
        let mut world = world(0.0);
        (0..1000).for_each(|_| _ = put(&mut world, shape.clone(), [0.0, 0.0], [0.0, 0.0]));
        for _ in 0..20 {
            world.step();
            assert!(world.counts().contacts <= 32 * 1000);
        }
        let spread = world.bodies().map(|body| body.at().length()).fold(0.0, f32::max);
        assert!((0.2..20.0).contains(&spread), "they spread {spread} m");
    }
}

#[test]
fn trays_that_each_carry_many_balls_still_rest_on_each_other() {
    let mut world = world(10.0);
    world.add(floor()).unwrap();
    put(&mut world, Shape::rect(20.0, 0.5), [0.0, 0.25], [0.0, 0.0]);
    let upper = put(&mut world, Shape::rect(20.0, 0.5), [9.0, 1.0], [0.0, 0.0]);
    for index in 0..40 {
        put(&mut world, Shape::rect(0.15, 0.15), [-9.8 + 0.2 * index as f32, 0.575], [0.0, 0.0]);
        put(&mut world, Shape::rect(0.15, 0.15), [0.2 * index as f32, 1.325], [0.0, 0.0]);
    }
    run(&mut world, 120);
    near("upper tray", at(&world, upper).y, 0.75, 0.005);
}

#[test]
fn a_long_thin_floor_has_its_top() {
    let mut world = world(10.0);
    world.add(Body::fixed().with(Shape::rect(20_000.0, 0.5))).unwrap();
    let ball = put(&mut world, Shape::circle(0.1), [3.0, 2.0], [0.0, 0.0]);
    run(&mut world, 120);
    near("ball", at(&world, ball), [3.0, 0.35], 0.002);
}
