//! Sensors, and the list of a body's contacts.

use carom::{Body, Filter, Shape, World};

use crate::common::*;

/// The begins and ends of the next steps, as `+` and `-`.
fn signs(world: &mut World, steps: usize) -> String {
    let mut signs = String::new();
    for _ in 0..steps {
        world.step();
        signs += &("+".repeat(world.events().begins().len()) + &"-".repeat(world.events().ends().len()));
    }
    signs
}

#[test]
fn anything_that_moves_trips_a_thin_sensor_at_any_speed() {
    for speed in [4.0, 50.0, 400.0] {
        for shape in [Shape::circle(0.02), Shape::rect(0.3, 0.1)] {
            for (gate, shot) in [
                (Body::fixed(), Body::dynamic()),
                (Body::fixed(), Body::kinematic()),
                (Body::kinematic(), Body::dynamic()),
            ] {
                let mut world = world(0.0);
                world.add(gate.with(Shape::segment([0.0, -1.0], [0.0, 1.0]).sensor(true))).unwrap();
                let shot = world.add(shot.at([-3.3, 0.0]).velocity([speed, 0.0]).with(shape.clone())).unwrap();
                assert_eq!(signs(&mut world, 90), "+-", "{speed} m/s");
                near("undisturbed", velocity(&world, shot), [speed, 0.0], 0.0);
            }
        }
    }
}

#[test]
fn a_sensor_follows_the_true_path_of_a_bounce() {
    for (place, wanted) in [([0.5, 0.0], 1), ([1.5, 0.0], 0), ([-2.0, 0.0], 1)] {
        let mut world = world(0.0);
        let gate = world.add(Body::fixed().at(place).with(Shape::circle(0.05).sensor(true))).unwrap();
        world.add(Body::fixed().with(Shape::segment([1.0, -1.0], [1.0, 1.0]))).unwrap();
        put(&mut world, elastic(Shape::circle(0.05)), [0.0, 0.0], [300.0, 0.0]);
        world.step();
        assert_eq!(world.events().begins().iter().filter(|touch| touch.a == gate).count(), wanted, "{place:?}");
    }
}

#[test]
fn an_overlap_lasts_through_sleep_and_ends_however_it_is_broken() {
    type Change = fn(&mut World, carom::BodyId, carom::BodyId);
    let changes: [Change; 5] = [
        |world, zone, _| world.remove(zone).unwrap(),
        |world, _, body| world.remove(body).unwrap(),
        |world, zone, _| world.body_mut(zone).unwrap().set_at([9.0, 0.0]).unwrap(),
        |world, _, body| world.body_mut(body).unwrap().set_at([9.0, 0.0]).unwrap(),
        |world, zone, _| world.body_mut(zone).unwrap().set_filter(Filter { collides_with: 2, ..Filter::default() }),
    ];
    for change in changes {
        let mut world = world(0.0);
        let zone = world.add(Body::fixed().with(Shape::rect(4.0, 4.0).sensor(true))).unwrap();
        let body = put(&mut world, Shape::circle(0.5), [0.0, 0.0], [0.0, 0.0]);
        assert_eq!(signs(&mut world, 60), "+");
        assert!(all_asleep(&world));
        world.body_mut(body).unwrap().set_at([0.5, 0.0]).unwrap();
        assert_eq!(signs(&mut world, 60), "");
        change(&mut world, zone, body);
        assert_eq!(signs(&mut world, 60), "-");
    }
}

#[test]
fn a_body_lists_what_it_touches() {
    let mut world = world(10.0);
    let ground = world.add(floor()).unwrap();
    let player = Body::dynamic().at([2.0, 0.5]).with(Shape::rect(1.0, 1.0)).with(Shape::circle(3.0).sensor(true));
    let player = world.add(player).unwrap();
    run(&mut world, 20);
    let player = world.body(player).unwrap();
    let [solid, sensed] = player.contacts().collect::<Vec<_>>()[..] else { panic!("not two contacts") };
    assert_eq!((solid.other, solid.shape, sensed.other, sensed.shape, sensed.press), (ground, 0, ground, 1, None));
    near("mass", player.mass(), 1.0, 1e-6);
    near("normal", solid.press.unwrap().normal, [0.0, 1.0], 1e-5);
    near("force", solid.press.unwrap().force, 10.0, 0.01);
}

#[test]
fn a_touch_at_the_very_end_of_a_step_begins_once() {
    let mut world = world(0.0);
    world.add(Body::fixed().with(Shape::rect(1.0, 1.0).sensor(true))).unwrap();
    for tenths in 0..20 {
        let ball = put(&mut world, Shape::circle(0.5), [-1.5 - 0.1 * tenths as f32, 0.0], [6.0, 0.0]);
        assert_eq!(signs(&mut world, 60), "+-");
        world.remove(ball).unwrap();
    }
}
