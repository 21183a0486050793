//! What is driven: winches, servos, racks, locked axes, and slow things that must not fall asleep.

use carom::{Body, Joint, Shape, Vec2, World, vec2};

use crate::common::*;

fn block() -> Shape {
    Shape::rect(1.0, 1.0)
}

#[test]
fn a_winch_gives_its_load_its_speed_or_slips() {
    for (strength, height) in [(None, -5.0), (Some(5.0), -12.5)] {
        let mut world = world(10.0);
        let (hook, load) = (world.add(Body::fixed()).unwrap(), put(&mut world, block(), [0.0, -10.0], Vec2::ZERO));
        world.add_joint(Joint::rope(hook, load, Vec2::ZERO, [0.0, -10.0]).motor(-5.0, strength)).unwrap();
        run(&mut world, 60);
        near("height", at(&world, load).y, height, 0.1);
        near("speed", velocity(&world, load).y.abs(), 5.0, 0.1);
    }
}

#[test]
fn a_servo_at_rest_is_friction_in_every_direction() {
    for way in [Vec2::X, vec2(0.6, 0.8)] {
        let mut world = world(0.0);
        let (table, puck) = (world.add(Body::fixed()).unwrap(), put(&mut world, block(), Vec2::ZERO, 4.0 * way));
        world.add_joint(Joint::servo(table, puck, 2.0, 1.0)).unwrap();
        run(&mut world, 200);
        near("where it stops", at(&world, puck), 4.0 * way, 0.03);
    }
}

#[test]
fn a_servo_drives_at_a_velocity_or_to_a_pose() {
    let mut world = world(10.0);
    let (frame, body) = (world.add(Body::fixed()).unwrap(), put(&mut world, block(), Vec2::ZERO, Vec2::ZERO));
    let servo = world.add_joint(Joint::servo(frame, body, 500.0, 100.0)).unwrap();
    world.joint_mut(servo).unwrap().set_velocity([1.0, 2.0], 3.0).unwrap();
    run(&mut world, 30);
    near("velocity", velocity(&world, body), [1.0, 2.0], 1e-3);
    let mut joint = world.joint_mut(servo).unwrap();
    assert!(joint.set_spring(carom::Spring::new(5.0, 1.0)).is_err());
    joint.set_velocity(Vec2::ZERO, 0.0).unwrap();
    joint.set_spring(carom::Spring::new(5.0, 1.0)).unwrap();
    joint.set_target([-2.0, 3.0]).unwrap();
    joint.set_reference_angle(0.7).unwrap();
    run(&mut world, 200);
    near("place", at(&world, body), [-2.0, 3.0], 0.015);
    near("angle", world.body(body).unwrap().angle(), 0.7, 0.01);
}

#[test]
fn a_pinion_drives_its_rack_through_many_turns() {
    let mut world = world(10.0);
    let frame = world.add(Body::fixed()).unwrap();
    let pinion = put(&mut world, Shape::circle(0.25), Vec2::ZERO, Vec2::ZERO);
    let rack = put(&mut world, Shape::rect(8.0, 0.2), [0.0, -0.35], Vec2::ZERO);
    world.add_joint(Joint::hinge(frame, pinion, Vec2::ZERO).motor(4.0, None)).unwrap();
    world.add_joint(Joint::slider(frame, rack, [0.0, -0.35], Vec2::X)).unwrap();
    world.add_joint(Joint::rack(rack, pinion, Vec2::ZERO, Vec2::X, 0.25)).unwrap();
    run(&mut world, 300);
    near("rack", at(&world, rack), [5.0, -0.35], 0.01);
}

#[test]
fn a_joint_follows_its_new_anchors() {
    let mut world = world(0.0);
    let (post, body) = (world.add(Body::fixed()).unwrap(), put(&mut world, block(), Vec2::ZERO, Vec2::ZERO));
    let weld = world.add_joint(Joint::weld(post, body, Vec2::ZERO)).unwrap();
    world.joint_mut(weld).unwrap().set_local_anchors([2.0, 0.0], [0.0, 1.0]).unwrap();
    run(&mut world, 90);
    near("place", at(&world, body), [2.0, -1.0], 0.005);
}

#[test]
fn a_locked_axis_holds_against_gravity_loads_and_blows() {
    let mut world = world(10.0);
    let shelf = world.add(Body::dynamic().lock_y(true).lock_rotation(true).with(Shape::rect(4.0, 0.2))).unwrap();
    let load = put(&mut world, block().density(100.0), [1.0, 0.6], Vec2::ZERO);
    let ball = put(&mut world, elastic(Shape::circle(0.2)), [-1.0, 2.0], [0.0, -10.0]);
    run(&mut world, 30);
    assert_eq!(at(&world, shelf).y, 0.0);
    near("load", at(&world, load).y, 0.6, 0.01);
    assert!(velocity(&world, ball).y > 6.0);
    world.body_mut(shelf).unwrap().set_lock_axes([true, false]);
    world.body_mut(shelf).unwrap().apply_impulse([50.0, 0.0]).unwrap();
    let (before, mut world) = (at(&world, shelf), World::load(&world.save()).unwrap());
    run(&mut world, 30);
    assert!(at(&world, shelf).x == before.x && at(&world, shelf).y < -1.0);
}

#[test]
fn what_is_driven_or_gains_speed_stays_awake() {
    let mut world = world(10.0);
    let (post, wheel) =
        (world.add(Body::fixed()).unwrap(), put(&mut world, Shape::circle(0.4), [0.0, 9.0], Vec2::ZERO));
    world.add_joint(Joint::hinge(post, wheel, [0.0, 9.0]).motor(0.05, None)).unwrap();
    world.add(Body::fixed().at([0.0, 3.0]).with(Shape::rect(9.0, 1.0).conveyor(0.02))).unwrap();
    let parcel = put(&mut world, block(), [0.0, 4.0], Vec2::ZERO);
    world.add(Body::fixed().angle(-0.005).with(Shape::rect(9.0, 1.0))).unwrap();
    let ball = put(&mut world, Shape::circle(0.5), [0.0, 1.0], Vec2::ZERO);
    run(&mut world, 600);
    near("wheel", world.body(wheel).unwrap().angle(), 0.5, 0.005);
    near("parcel", at(&world, parcel).x.abs(), 0.2, 0.005);
    near("ball", at(&world, ball).x, 1000.0 * 0.005 / 3.0, 0.05);
}

#[test]
fn a_stalled_motor_sleeps() {
    let mut world = world(10.0);
    let (post, arm) =
        (world.add(Body::fixed()).unwrap(), put(&mut world, Shape::rect(2.0, 0.2), [1.0, 0.0], Vec2::ZERO));
    world.add_joint(Joint::hinge(post, arm, Vec2::ZERO).limits(0.0, 0.5).motor(1.0, 100.0)).unwrap();
    run(&mut world, 200);
    assert!(all_asleep(&world));
}
