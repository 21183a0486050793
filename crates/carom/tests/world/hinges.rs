//! The hinge, against closed forms.

use std::f32::consts::TAU;

use carom::{Body, BodyId, Joint, JointId, Motor, Shape, Vec2, World};

use crate::common::*;

/// A body hinged to the origin.
fn hinged(gravity: f32, body: Body, joint: impl FnOnce(Joint) -> Joint) -> (World, BodyId, JointId) {
    let mut world = world(gravity);
    let (pivot, body) = (world.add(Body::fixed()).unwrap(), world.add(body.sleep_speed(0.0)).unwrap());
    let joint = world.add_joint(joint(Joint::hinge(pivot, body, [0.0, 0.0]))).unwrap();
    (world, body, joint)
}

fn bar() -> Body {
    Body::dynamic().at([1.0, 0.0]).with(Shape::rect(2.0, 0.2))
}

#[test]
fn a_pendulum_keeps_its_period() {
    let start = 2.0 * Vec2::from_angle(0.1 - TAU / 4.0);
    let (mut world, bob, _) = hinged(10.0, Body::dynamic().at(start).with(Shape::circle(0.2)), |joint| joint);
    let period = TAU * (4.02_f32 / 20.0).sqrt() * (1.0 + 0.01 / 16.0);
    for step in 1..=600 {
        world.step();
        near(step, at(&world, bob).x, start.x * (TAU * step as f32 / 60.0 / period).cos(), 0.004);
    }
}

#[test]
fn limits_hold_against_gravity_and_an_unlimited_motor() {
    let (mut world, _, joint) = hinged(10.0, bar(), |joint| joint.limits(-0.5, 3.5));
    run(&mut world, 120);
    near("lower limit", world.joint(joint).unwrap().angle(), -0.5, 0.005);
    world.joint_mut(joint).unwrap().set_motor(Motor::turning(20.0, None)).unwrap();
    run(&mut world, 600);
    near("upper limit", world.joint(joint).unwrap().angle(), 3.5, 0.005);
}

#[test]
fn a_motor_gives_no_more_than_its_torque() {
    let disc = || Body::dynamic().with(Shape::rect(2.0, 1.0));
    let (mut world, wheel, _) = hinged(0.0, disc(), |joint| joint.motor(5.0, 2.5));
    run(&mut world, 60);
    near("speeding up", world.body(wheel).unwrap().spin(), 3.0, 1e-3);
    run(&mut world, 60);
    near("at speed", world.body(wheel).unwrap().spin(), 5.0, 1e-4);
}

#[test]
fn a_spring_swings_at_its_frequency() {
    let disc = Body::dynamic().angle(0.5).with(Shape::circle(1.0));
    let (mut world, _, joint) = hinged(0.0, disc, |joint| joint.reference_angle(0.0).spring(1.0, 0.0));
    run(&mut world, 30);
    near("after half a swing", world.joint(joint).unwrap().angle(), -0.5, 0.03);
    run(&mut world, 15);
    near("after three quarters", world.joint(joint).unwrap().angle(), 0.0, 0.02);
}

#[test]
fn jointed_bodies_collide_only_when_asked_or_parted() {
    let mut world = world(0.0);
    let [a, b] = [0.0, 0.5].map(|x| put(&mut world, Shape::circle(0.5), [x, 0.0], [0.0, 0.0]));
    let joint = world.add_joint(Joint::hinge(a, b, [0.25, 2.0])).unwrap();
    run(&mut world, 60);
    near("jointed", at(&world, a).distance(at(&world, b)), 0.5, 1e-4);
    let mut asked = world.clone();
    world.remove_joint(joint).unwrap();
    asked.remove_joint(joint).unwrap();
    asked.add_joint(Joint::hinge(a, b, [0.25, 2.0]).collide(true)).unwrap();
    for world in [&mut world, &mut asked] {
        run(world, 120);
        assert!(at(world, a).distance(at(world, b)) > 0.99);
    }
}

#[test]
fn a_wide_swing_keeps_its_energy() {
    let (mut world, ..) = hinged(10.0, bar(), |joint| joint);
    let at_the_bottom = 0.4 * 10.0;
    for step in 0..1800 {
        world.step();
        near(step, energy(&world), 0.0, 0.02 * at_the_bottom);
    }
}

#[test]
fn a_motor_a_limit_and_a_spring_meet_the_inertia_about_the_pin() {
    let bob = || Body::dynamic().at([5.0, 0.0]).with(Shape::circle(0.05));
    let (mut world, _, joint) = hinged(10.0, bob(), |joint| joint.motor(1.0, None).limits(-1.0, 1.0));
    run(&mut world, 30);
    near("lifted", world.joint(joint).unwrap().angle(), 0.5, 0.01);
    run(&mut world, 120);
    near("at the limit", world.joint(joint).unwrap().angle(), 1.0, 0.002);

    let (mut world, _, joint) = hinged(0.0, bob(), |joint| joint.reference_angle(-0.2).spring(1.0, 0.0));
    run(&mut world, 150);
    near("after five half swings", world.joint(joint).unwrap().angle(), -0.2, 0.005);
}
