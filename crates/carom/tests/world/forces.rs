//! Forces that a game works out before each step.

use carom::{Body, BodyId, BodyRef, Joint, Shape, Vec2, World, vec2};

use crate::common::*;

/// Steps with the acceleration that `law` gives the body, and returns its place and velocity after each step.
fn drive(world: &mut World, id: BodyId, steps: usize, law: impl Fn(BodyRef) -> Vec2) -> Vec<(Vec2, Vec2)> {
    let step = |_| {
        let body = world.body(id).unwrap();
        let force = body.mass() * law(body);
        world.body_mut(id).unwrap().apply_force(force).unwrap();
        world.step();
        (at(world, id), velocity(world, id))
    };
    (0..steps).map(step).collect()
}

/// The most of `measure` in the last ten seconds of a path.
fn last_peak(path: &[(Vec2, Vec2)], measure: impl Fn(Vec2) -> f32) -> f32 {
    path[path.len() - 600..].iter().map(|step| measure(step.0)).fold(f32::MIN, f32::max)
}

#[test]
fn an_orbit_keeps_its_radius() {
    for (start, tolerance) in [(Vec2::X, 0.01), (vec2(0.6, 0.8), 0.1)] {
        let mut world = world(0.0);
        let moon = put(&mut world, Shape::circle(0.3), 5.0 * start, 10.0 * start.perp());
        let path = drive(&mut world, moon, 7200, |moon| -500.0 * moon.at() / moon.at().length().powi(3));
        near("farthest", last_peak(&path, Vec2::length), 5.0, tolerance);
    }
}

#[test]
fn a_spring_keeps_its_swing_in_flight_on_ice_and_on_a_rail() {
    for (gravity, held, stiffness) in [(0.0, 0, 40.0), (0.0, 0, 900.0), (10.0, 1, 40.0), (10.0, 2, 400.0)] {
        let mut world = world(gravity);
        let ground = world.add(floor()).unwrap();
        let height = if held == 1 { 0.2 } else { 3.0 };
        let bob = put(&mut world, Shape::rect(0.4, 0.4).friction(0.0), [1.0, height], [0.0, 0.0]);
        if held == 2 {
            world.add_joint(Joint::slider(ground, bob, [1.0, height], [1.0, 0.0])).unwrap();
        }
        let path = drive(&mut world, bob, 3600, |bob| vec2(-stiffness * bob.at().x, 0.0));
        near(format!("swing at {stiffness}"), last_peak(&path, |at| at.x), 1.0, 0.01);
    }
}

#[test]
fn a_force_that_acts_only_in_a_zone_gives_back_what_it_took() {
    let laws: [fn(f32) -> f32; 2] = [|y| (-200.0 * y).max(0.0), |y| if y < 0.0 { 30.0 } else { 0.0 }];
    for law in laws {
        let mut world = world(10.0);
        let ball = put(&mut world, Shape::circle(0.2), [0.0, 4.0], [0.0, 0.0]);
        let path = drive(&mut world, ball, 3600, |ball| vec2(0.0, law(ball.at().y)));
        near("height", last_peak(&path, |at| at.y), 4.0, 0.4);
    }
}

#[test]
fn a_steady_force_gives_its_impulse_and_leaves_gravity_its_parabola() {
    for start in [0.0, 3.0] {
        let mut world = world(10.0);
        let ball = put(&mut world, Shape::circle(0.2), [0.0, 0.0], [start, 0.0]);
        let (at, velocity) = drive(&mut world, ball, 60, |_| vec2(4.0, 0.0))[59];
        near("velocity", velocity, [start + 4.0, -10.0], 1e-3);
        near("fall", at.y, -5.0, 1e-3);
        near("run", at.x, start + 2.0, if start == 0.0 { 1e-3 } else { 0.04 });
    }
}

#[test]
fn a_force_balances_gravity_friction_and_damping() {
    let mut world = world(10.0);
    world.add(floor()).unwrap();
    let drone = put(&mut world, Shape::circle(0.2), [-9.0, 50.0], [0.0, -2.0]);
    let path = drive(&mut world, drone, 660, |_| vec2(0.0, 10.0));
    near("descent", path[659].0.y - path[59].0.y, -20.0, 0.01);

    let load = put(&mut world, Shape::rect(2.0, 0.5), [0.0, 0.25], [0.0, 0.0]);
    run(&mut world, 20);
    near("creep", drive(&mut world, load, 300, |_| vec2(5.5, 0.0))[299].0.x, 0.0, 2e-3);

    let sled = Body::dynamic().at([9.0, 5.0]).velocity([1.0, 0.0]).gravity_scale(0.0).linear_damping(8.0);
    let sled = world.add(sled.with(Shape::circle(0.2))).unwrap();
    // Each sub-step damps first, and then accelerates.
    near("top speed", drive(&mut world, sled, 240, |_| vec2(40.0, 0.0))[239].1.x, 5.0 + 40.0 / 240.0, 1e-3);
}

#[test]
fn a_save_goes_on_with_the_same_split() {
    let mut world = world(0.0);
    let bob = put(&mut world, Shape::circle(0.2), [1.0, 0.0], [0.0, 2.0]);
    drive(&mut world, bob, 20, |bob| -40.0 * bob.at());
    let mut copy = World::load(&world.save()).unwrap();
    assert_eq!(drive(&mut copy, bob, 20, |bob| -40.0 * bob.at()), drive(&mut world, bob, 20, |bob| -40.0 * bob.at()));
}
