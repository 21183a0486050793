//! Falling asleep, and every way of waking.

use carom::{Body, BodyId, Shape, World};

use crate::common::*;

/// A floor and a sleeping stack of three boxes, lowest first.
fn sleeping_stack() -> (World, BodyId, [BodyId; 3]) {
    let mut world = world(10.0);
    let ground = world.add(floor()).unwrap();
    let boxes = [0.5, 1.5, 2.5].map(|y| put(&mut world, Shape::rect(1.0, 1.0), [0.0, y], [0.0, 0.0]));
    run(&mut world, 90);
    assert!(all_asleep(&world));
    (world, ground, boxes)
}

#[test]
fn a_sleeping_world_does_not_change() {
    let (mut world, _, [.., top]) = sleeping_stack();
    let before = world.body(top).unwrap().pose();
    put(&mut world, Shape::circle(0.5), [9.0, 5.0], [0.0, 0.0]);
    run(&mut world, 30);
    assert_eq!(world.body(top).unwrap().pose(), before);
    assert_eq!(world.counts().awake_bodies, 1);
}

#[test]
fn taking_the_support_away_wakes_the_stack() {
    type Change = fn(&mut World, BodyId, BodyId);
    let changes: [Change; 4] = [
        |world, ground, _| world.remove(ground).unwrap(),
        |world, ground, _| world.body_mut(ground).unwrap().set_at([0.0, -5.0]).unwrap(),
        |world, _, lowest| world.remove(lowest).unwrap(),
        |world, _, lowest| world.body_mut(lowest).unwrap().set_at([9.0, 0.5]).unwrap(),
    ];
    for change in changes {
        let (mut world, ground, [lowest, _, top]) = sleeping_stack();
        change(&mut world, ground, lowest);
        run(&mut world, 40);
        assert!(at(&world, top).y < 1.6);
    }
}

#[test]
fn a_touch_wakes_the_whole_island() {
    let (mut world, _, boxes) = sleeping_stack();
    put(&mut world, Shape::circle(0.2), [0.0, 3.3], [0.0, 0.0]);
    run(&mut world, 12);
    assert!(boxes.iter().all(|&id| !world.body(id).unwrap().is_asleep()));
}

#[test]
fn a_platform_that_starts_to_move_wakes_its_load() {
    let mut world = world(10.0);
    let lift = world.add(Body::kinematic().with(Shape::rect(4.0, 1.0))).unwrap();
    let load = put(&mut world, Shape::rect(1.0, 1.0), [0.0, 1.0], [0.0, 0.0]);
    run(&mut world, 90);
    assert!(all_asleep(&world));
    world.body_mut(lift).unwrap().set_velocity([0.0, -0.5]).unwrap();
    run(&mut world, 120);
    near("load", at(&world, load), [0.0, 0.0], 0.005);
}

#[test]
fn bodies_added_asleep_stay_so_until_their_support_goes() {
    let mut world = world(10.0);
    let boxes =
        [0.5, 1.5].map(|y| world.add(Body::dynamic().at([0.0, y]).asleep(true).with(Shape::rect(1.0, 1.0))).unwrap());
    let ground = world.add(floor()).unwrap();
    run(&mut world, 5);
    assert!(all_asleep(&world));
    world.remove(ground).unwrap();
    run(&mut world, 30);
    assert!(at(&world, boxes[1]).y < 0.5);
}

#[test]
fn a_body_that_never_sleeps_keeps_its_island_awake() {
    let (mut world, _, [lowest, ..]) = sleeping_stack();
    world.add(Body::dynamic().at([0.0, 3.5]).sleep_speed(0.0).with(Shape::rect(1.0, 1.0))).unwrap();
    run(&mut world, 200);
    assert!(!world.body(lowest).unwrap().is_asleep());
}

#[test]
fn a_body_that_is_woken_within_a_step_is_found_where_it_falls() {
    let mut world = world(1000.0);
    let sleeper = world.add(Body::dynamic().asleep(true).with(Shape::circle(0.05))).unwrap();
    // A nudge too slight to take it from its forecast.
    put(&mut world, Shape::circle(0.05), [0.099, 0.0], [0.0, 0.0]);
    world.step();
    let place = at(&world, sleeper);
    assert!(place.y < -0.1, "it has not fallen clear of where it slept");
    let found = world.query().in_box(carom::Aabb::new(place - 0.01, place + 0.01)).unwrap();
    assert!(found.iter().any(|shape| shape.body == sleeper));
}

#[test]
fn rubble_of_very_different_masses_falls_asleep() {
    for seed in 0..3 {
        let (mut world, mut random) = (world(10.0), carom::math::Random::new(seed));
        world.add(floor()).unwrap();
        for row in 0..24 {
            let plank = Shape::rect(random.between(1.5, 3.0), 0.3).density(6.0);
            let plank = put(&mut world, plank, [random.between(-3.0, 3.0), 1.0 + 0.7 * row as f32], [0.0, 0.0]);
            if row % 4 != 0 {
                world.fracture(carom::Fracture::new(plank, 9).seed(row)).unwrap();
            }
        }
        run(&mut world, 1500);
        assert!(all_asleep(&world), "seed {seed}");
    }
}

#[test]
fn a_body_sleeps_just_below_its_sleep_speed_and_not_just_above() {
    for (speed, sleeps) in [(0.048, true), (0.052, false)] {
        let mut world = world(0.0);
        put(&mut world, Shape::circle(0.5), [0.0, 0.0], [speed, 0.0]);
        run(&mut world, 120);
        assert_eq!(all_asleep(&world), sleeps, "at {speed} m/s");
    }
}
