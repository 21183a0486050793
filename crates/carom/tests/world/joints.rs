//! Each kind of joint but the hinge, against a closed form.

use std::f32::consts::TAU;

use carom::{Body, BodyId, Joint, JointId, Motor, Scene, Shape, Spring, Vec2, World, vec2};

use crate::common::*;

/// A box of 1 kg at `place`, joined to a fixed body at the origin.
pub fn hung(gravity: f32, place: [f32; 2], joint: impl FnOnce(BodyId, BodyId) -> Joint) -> (World, BodyId, JointId) {
    let mut world = world(gravity);
    let hook = world.add(Body::fixed()).unwrap();
    let load = world.add(Body::dynamic().at(place).sleep_speed(0.0).with(Shape::rect(1.0, 1.0))).unwrap();
    let joint = world.add_joint(joint(hook, load)).unwrap();
    (world, load, joint)
}

fn spin(world: &World, body: BodyId) -> f32 {
    world.body(body).unwrap().spin()
}

#[test]
fn a_joint_has_the_speed_that_its_motor_gives_it() {
    let kinds: [fn(BodyId, BodyId) -> Joint; 4] = [
        |a, b| Joint::hinge(a, b, [0.0, 0.0]),
        |a, b| Joint::wheel(a, b, [4.0, 0.0], [0.0, 1.0]),
        |a, b| Joint::slider(a, b, [4.0, 0.0], [1.0, 1.0]),
        |a, b| Joint::distance(a, b, [0.0, 0.0], [4.0, 0.0]),
    ];
    for kind in kinds {
        let (mut world, _, joint) = hung(0.0, [4.0, 0.0], kind);
        world.joint_mut(joint).unwrap().set_motor_speed(-0.7).unwrap();
        run(&mut world, 30);
        near("speed", world.joint(joint).unwrap().speed(), -0.7, 0.02);
    }
}

#[test]
fn a_weld_carries_a_weight_and_its_moment() {
    let (mut world, load, joint) = hung(10.0, [4.0, 0.0], |a, b| Joint::weld(a, b, [0.0, 0.0]));
    run(&mut world, 120);
    near("place", at(&world, load), [4.0, 0.0], 0.001);
    near("force", world.joint(joint).unwrap().force(), [0.0, 10.0], 0.01);
    near("torque", world.joint(joint).unwrap().torque(), 40.0, 0.05);
    world.joint_mut(joint).unwrap().set_spring(Spring::new(2.0, 1.0)).unwrap();
    run(&mut world, 120);
    near("flexed", world.joint(joint).unwrap().angle(), -40.0 / (16.0 + 1.0 / 6.0) / (2.0 * TAU).powi(2), 1e-4);
}

#[test]
fn a_slider_runs_down_its_axis_to_its_limit_and_is_driven_back() {
    let axis = vec2(0.8, -0.6);
    let (mut world, load, joint) =
        hung(10.0, [0.0, 2.0], |a, b| Joint::slider(a, b, [0.0, 0.0], axis).limits(0.0, 4.0));
    run(&mut world, 60);
    near("velocity", velocity(&world, load), 6.0 * axis, 0.002);
    near("angle", world.joint(joint).unwrap().angle(), 0.0, 1e-3);
    run(&mut world, 60);
    near("limit", world.joint(joint).unwrap().position(), 4.0, 0.001);
    world.joint_mut(joint).unwrap().set_motor(Motor::sliding(-5.0, 7.0)).unwrap();
    run(&mut world, 60);
    near("driven by 1 N to spare", velocity(&world, load), -axis, 0.01);
}

#[test]
fn a_bead_on_a_turning_rail_flies_out_as_the_cosh() {
    let mut world = world(0.0);
    let rail = world.add(Body::kinematic().spin(1.0)).unwrap();
    let bead =
        world.add(Body::dynamic().at([1.0, 0.0]).velocity([0.0, 1.0]).spin(1.0).with(Shape::circle(0.1))).unwrap();
    let joint = world.add_joint(Joint::slider(rail, bead, [1.0, 0.0], [1.0, 0.0])).unwrap();
    run(&mut world, 120);
    near("travel", world.joint(joint).unwrap().position(), 2.0_f32.cosh() - 1.0, 0.02);
}

#[test]
fn a_rod_is_a_simple_pendulum_that_also_pushes() {
    let start = 2.0 * Vec2::from_angle(0.1 - TAU / 4.0);
    let (mut world, bob, _) = hung(10.0, start.into(), |a, b| Joint::distance(a, b, [0.0, 0.0], start));
    let period = TAU * 0.2_f32.sqrt() * (1.0 + 0.01 / 16.0);
    for step in 1..=600 {
        world.step();
        near(step, at(&world, bob).x, start.x * (TAU * step as f32 / 60.0 / period).cos(), 0.004);
    }
    let (mut world, bob, joint) = hung(10.0, [0.0, 2.0], |a, b| Joint::distance(a, b, [0.0, 0.0], [0.0, 2.0]));
    world.joint_mut(joint).unwrap().set_length(3.0).unwrap();
    run(&mut world, 60);
    near("propped up", at(&world, bob), [0.0, 3.0], 0.001);
}

#[test]
fn a_rope_lets_its_load_fall_until_it_is_taut() {
    let (mut world, load, joint) = hung(10.0, [0.0, 2.0], |a, b| Joint::rope(a, b, [0.0, 0.0], [0.0, 2.0]).length(4.0));
    run(&mut world, 60);
    near("past the hook, in free fall", at(&world, load), [0.0, -3.0], 1e-3);
    run(&mut world, 60);
    near("taut", at(&world, load), [0.0, -4.0], 1e-3);
    near("tension", world.joint(joint).unwrap().force(), [0.0, 10.0], 0.01);
}

#[test]
fn a_spring_swings_and_decays_as_it_is_tuned() {
    for damping in [0.0, 0.1] {
        let spring = |a, b| Joint::spring_between(a, b, [0.0, 0.0], [2.5, 0.0]).length(2.0).spring(1.0, damping);
        let (mut world, load, _) = hung(0.0, [2.5, 0.0], spring);
        let ringing = TAU * (1.0 - damping * damping).sqrt();
        for step in 1..=300 {
            world.step();
            let time = step as f32 / 60.0;
            let swing = (ringing * time).cos() + damping * TAU / ringing * (ringing * time).sin();
            near(step, at(&world, load).x, 2.0 + 0.5 * (-damping * TAU * time).exp() * swing, 0.015);
        }
    }
}

#[test]
fn a_car_sits_on_its_springs_and_drives_at_the_speed_of_its_wheels() {
    let mut world = world(10.0);
    world.add(floor()).unwrap();
    let car = put(&mut world, Shape::rect(4.0, 0.5), [0.0, 1.0], [0.0, 0.0]);
    let axles = [-1.5, 1.5].map(|x| {
        let wheel = put(&mut world, Shape::circle(0.5), [x, 0.5], [0.0, 0.0]);
        world.add_joint(Joint::wheel(car, wheel, [x, 0.5], [0.0, 1.0]).motor(0.0, 2.0)).unwrap()
    });
    run(&mut world, 120);
    near("sag", world.joint(axles[0]).unwrap().position(), 10.0 / (5.0 * TAU).powi(2), 1e-4);
    axles.iter().for_each(|&axle| world.joint_mut(axle).unwrap().set_motor_speed(-8.0).unwrap());
    run(&mut world, 300);
    near("speed", velocity(&world, car), [4.0, 0.0], 0.02);
}

#[test]
fn a_drag_joint_reaches_its_target_with_no_more_than_its_force() {
    let (mut world, load, joint) = hung(0.0, [0.0, 0.0], |_, b| Joint::drag(b, [0.0, 0.0]).max_force(5.0));
    world.joint_mut(joint).unwrap().set_target([30.0, 40.0]).unwrap();
    run(&mut world, 60);
    near("velocity", velocity(&world, load), [3.0, 4.0], 1e-3);

    let (mut world, _, joint) = hung(10.0, [0.0, 0.0], |_, b| Joint::drag(b, [0.0, 0.5]));
    world.joint_mut(joint).unwrap().set_target([0.0, 3.0]).unwrap();
    run(&mut world, 60);
    near("grip", world.joint(joint).unwrap().anchors()[1], [0.0, 3.0 - 10.0 / (6.0 * TAU).powi(2)], 1e-3);
}

#[test]
fn gears_share_a_torque_and_stay_in_mesh() {
    for ratio in [2.0, -0.5] {
        let mut world = world(0.0);
        let frame = world.add(Body::fixed()).unwrap();
        let [a, b] = [0.0, 3.0].map(|x| put(&mut world, Shape::rect(1.0, 1.0), [x, 0.0], [0.0, 0.0]));
        world.add_joint(Joint::hinge(frame, a, [0.0, 0.0]).motor(40.0, 5.0)).unwrap();
        world.add_joint(Joint::hinge(frame, b, [3.0, 0.0])).unwrap();
        world.add_joint(Joint::gear(a, b, ratio)).unwrap();
        run(&mut world, 60);
        let wanted = 30.0 / (1.0 + ratio * ratio);
        near("spins", vec2(spin(&world, a), spin(&world, b)), [wanted, -ratio * wanted], 0.05);
        run(&mut world, 6000);
        let [a, b] = [a, b].map(|body| world.body(body).unwrap().angle());
        near("mesh", (2.0 * (b + ratio * a)).sin(), 0.0, 0.005);
    }
}

#[test]
fn a_planet_gear_rolls_round_a_fixed_one() {
    let mut world = world(0.0);
    let sun = world.add(Body::fixed()).unwrap();
    let arm = put(&mut world, Shape::rect(3.0, 0.2), [1.5, 0.0], [0.0, 0.0]);
    let planet = put(&mut world, Shape::circle(1.0), [3.0, 0.0], [0.0, 0.0]);
    world.add_joint(Joint::hinge(sun, arm, [0.0, 0.0]).motor(1.0, 50.0)).unwrap();
    world.add_joint(Joint::hinge(arm, planet, [3.0, 0.0])).unwrap();
    world.add_joint(Joint::gear(sun, planet, 2.0)).unwrap();
    run(&mut world, 600);
    near("spin", spin(&world, planet), 3.0, 0.01);
}

#[test]
fn a_pulley_is_atwoods_machine() {
    for ratio in [1.0, 2.0] {
        let mut world = world(10.0);
        let a = put(&mut world, Shape::rect(1.0, 1.0).density(3.0), [-2.0, -10.0], [0.0, 0.0]);
        let b = put(&mut world, Shape::rect(1.0, 1.0), [2.0, -10.0], [0.0, 0.0]);
        world.add_joint(Joint::pulley(a, b, [[-2.0, -10.0], [-2.0, 0.0], [2.0, 0.0], [2.0, -10.0]], ratio)).unwrap();
        run(&mut world, 60);
        let falling = 10.0 * (3.0 - 1.0 / ratio) / (3.0 + 1.0 / (ratio * ratio));
        near("speeds", vec2(velocity(&world, a).y, velocity(&world, b).y), [-falling, falling / ratio], 0.005);
    }
}

#[test]
fn every_kind_is_written_as_it_is_read() {
    let joints = r#"{"joints": [
        {"type": "hinge", "a": "a", "b": "b", "at": [1, 2], "breakForce": 3, "breakTorque": 4},
        {"type": "weld", "a": "a", "b": "b", "localA": [1, 2], "localB": [3, 4], "referenceAngle": 1},
        {"type": "slider", "a": "a", "b": "b", "at": [1, 2], "axis": [1, 0], "motor": {"speed": 1, "maxForce": 2}},
        {"type": "wheel", "a": "a", "b": "b", "at": [1, 2], "spring": {"hz": 1, "offset": 0.1}, "collide": true},
        {"type": "distance", "a": "a", "b": "b", "limits": [1, 2]},
        {"type": "rope", "a": "a", "b": "b", "anchorA": [1, 2], "anchorB": [3, 4], "length": 5},
        {"type": "spring", "a": "a", "b": "b", "anchorA": [1, 2], "localB": [3, 4]},
        {"type": "drag", "body": "b", "at": [1, 2], "target": [3, 4], "maxForce": 5},
        {"type": "gear", "a": "a", "b": "b", "ratio": -2},
        {"type": "pulley", "a": "a", "b": "b", "overA": [1, 2], "overB": [3, 4], "ratio": 2}
    ], "bodies": [{"name": "a"}, {"name": "b"}]}"#;
    let scene = Scene::from_json(joints).unwrap();
    assert_eq!(Scene::from_json(&serde_json::to_string(&scene).unwrap()).unwrap(), scene);
    let mut world = World::from_scene(&scene).unwrap();
    run(&mut world, 60);
    assert!(world.bodies().all(|body| body.at().is_finite()), "bodies with no extent and joints at odds stay finite");
}

#[test]
fn a_setting_that_does_not_fit_is_refused_by_name() {
    let (mut world, load, rope) = hung(10.0, [0.0, -1.0], |a, b| Joint::rope(a, b, [0.0, 0.0], [0.0, -1.0]));
    let (other, origin) = (world.add(Body::fixed()).unwrap(), Vec2::ZERO);
    let before = world.hash();
    for (joint, field) in [
        (Joint::weld(other, load, origin).motor(1.0, None), "motor"),
        (Joint::slider(other, load, origin, origin), "axis"),
        (Joint::slider(other, load, origin, Vec2::X).limits(1.0, -1.0), "limits"),
        (Joint::gear(other, load, 0.0), "ratio"),
        (Joint::rope(other, load, origin, origin).length(-1.0), "length"),
        (Joint::drag(load, origin).break_force(f32::NAN), "breakForce"),
    ] {
        assert!(world.add_joint(joint).unwrap_err().to_string().starts_with(field), "{field}");
    }
    let refusal = world.joint_mut(rope).unwrap().set_target(origin).unwrap_err();
    assert_eq!(refusal.to_string(), "target: does not belong to a rope joint");
    assert_eq!(world.hash(), before);
}
