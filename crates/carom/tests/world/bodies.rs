//! Mass, free motion, forces and handles, against closed forms.

use std::f32::consts::PI;

use carom::{Body, DebugLayers, DebugRole, Error, Joint, Scene, Settings, Shape, World, YAxis, vec2};

use crate::common::*;

const L_SHAPE: [[f32; 2]; 6] = [[0.0, 0.0], [2.0, 0.0], [2.0, 1.0], [1.0, 1.0], [1.0, 2.0], [0.0, 2.0]];

#[test]
fn free_flight_is_the_exact_parabola_at_any_rate() {
    for hz in [30.0, 60.0, 144.0, 240.0] {
        let mut world = world_at(10.0, hz);
        let ball = put(&mut world, Shape::circle(0.5), [0.0, 10.0], [3.0, 2.0]);
        run(&mut world, hz as usize);
        near(hz, at(&world, ball), [3.0, 7.0], 2e-4);
        near(hz, velocity(&world, ball), [3.0, -8.0], 2e-4);
    }
}

#[test]
fn mass_follows_the_shapes_and_leaves_the_origin_alone() {
    let mut world = world(0.0);
    let mut check = |body: Body, mass: f32, center: [f32; 2], inertia: f32| {
        let id = world.add(body.at([10.0, 5.0])).unwrap();
        let body = world.body(id).unwrap();
        near("origin", body.at(), [10.0, 5.0], 1e-4);
        near("centre", body.center() - body.at(), center, 1e-4);
        near("mass", body.mass(), mass, 1e-5 * mass);
        near("inertia", body.inertia(), inertia, 1e-5 * inertia);
    };
    check(Body::dynamic().with(Shape::circle(0.5).density(2.0)), PI / 2.0, [0.0, 0.0], PI / 16.0);
    check(Body::dynamic().with(Shape::rect(0.25, 0.25).at([512.125, 0.0])), 0.0625, [512.125, 0.0], 0.0625 / 96.0);
    check(Body::dynamic().with(Shape::polygon(L_SHAPE)), 3.0, [5.0 / 6.0; 2], 11.0 / 6.0);
    check(Body::dynamic().with(Shape::polygon(L_SHAPE.into_iter().rev())), 3.0, [5.0 / 6.0; 2], 11.0 / 6.0);
    let (light, heavy) = (Shape::rect(1.0, 1.0), Shape::rect(1.0, 1.0).at([4.0, 0.0]).density(3.0));
    check(Body::dynamic().with(light).with(heavy), 4.0, [3.0, 0.0], 12.0 + 4.0 / 6.0);
    check(Body::dynamic().with(Shape::segment([0.0, 0.0], [2.0, 0.0])), 1.0, [1.0, 0.0], 1.0 / 3.0);
}

#[test]
fn forces_last_one_step_and_impulses_act_at_once() {
    let mut world = world(0.0);
    let id = put(&mut world, Shape::rect(2.0, 1.0), [0.0, 0.0], [0.0, 0.0]);
    world.body_mut(id).unwrap().apply_force_at([120.0, 0.0], [0.0, -0.5]).unwrap();
    run(&mut world, 3);
    near("velocity", velocity(&world, id), [1.0, 0.0], 1e-5);
    near("spin", world.body(id).unwrap().spin(), 1.2, 1e-5);
    let mut body = world.body_mut(id).unwrap();
    body.apply_impulse([0.0, 4.0]).unwrap();
    body.apply_angular_impulse(-1.0).unwrap();
    near("velocity", body.get().velocity(), [1.0, 2.0], 1e-5);
    near("spin", body.get().spin(), 0.0, 1e-5);
}

#[test]
fn damping_gravity_scale_and_rotation_lock() {
    let mut world = world(10.0);
    let ball = || Body::dynamic().with(Shape::circle(0.5).group(-1));
    let damped =
        world.add(ball().gravity_scale(0.0).velocity([4.0, 0.0]).spin(3.0).linear_damping(1.0).angular_damping(2.0));
    let (damped, rising) = (damped.unwrap(), world.add(ball().gravity_scale(-0.5)).unwrap());
    let locked = world.add(ball().lock_rotation(true).spin(5.0)).unwrap();
    world.body_mut(locked).unwrap().apply_impulse_at([1.0, 0.0], [0.0, 0.5]).unwrap();
    run(&mut world, 60);
    near("damped", velocity(&world, damped).x, 4.0 * (-1.0_f32).exp(), 0.01);
    near("damped spin", world.body(damped).unwrap().spin(), 3.0 * (-2.0_f32).exp(), 0.01);
    near("rising", velocity(&world, rising), [0.0, 5.0], 1e-3);
    assert_eq!(world.body(locked).unwrap().angle(), 0.0);
}

#[test]
fn a_kinematic_body_keeps_its_velocity_and_carries_a_box() {
    let mut world = world(10.0);
    let lift = world.add(Body::kinematic().velocity([0.02, 0.01]).with(Shape::rect(4.0, 1.0))).unwrap();
    let crate_ = put(&mut world, Shape::rect(1.0, 1.0), [0.0, 1.0], [0.0, 0.0]);
    run(&mut world, 600);
    near("lift", at(&world, lift), [0.2, 0.1], 1e-4);
    near("box", at(&world, crate_), [0.2, 1.1], 0.002);
}

#[test]
fn a_pixel_world_behaves_as_the_same_world_in_metres() {
    let rest = |scale: f32, y_axis| {
        let up = if y_axis == YAxis::Up { scale } else { -scale };
        let mut world = World::with_settings(Settings::default().pixels_per_meter(scale).y_axis(y_axis)).unwrap();
        world.add(Body::fixed().at([0.0, -0.5 * up]).with(Shape::rect(40.0 * scale, scale))).unwrap();
        let body = put(&mut world, Shape::rect(scale, scale).restitution(0.3), [0.0, 3.0 * up], [4.0 * scale, 0.0]);
        run(&mut world, 300);
        assert!(all_asleep(&world));
        (at(&world, body) / vec2(scale, up), world.body(body).unwrap().mass())
    };
    let (metres, pixels) = (rest(1.0, YAxis::Up), rest(64.0, YAxis::Down));
    near("rest", pixels.0, metres.0, 0.01);
    near("mass", pixels.1, metres.1, 1e-6);
}

#[test]
fn handles_go_stale_and_bodies_keep_their_order() {
    let mut world = world(0.0);
    let [first, second, third] = ["a", "b", "c"].map(|name| world.add(Body::dynamic().name(name).data(name)).unwrap());
    let joint = world.add_joint(Joint::hinge(first, third, [0.0, 0.0])).unwrap();
    world.remove(first).unwrap();
    let fourth = world.add(Body::dynamic().name("a").data(7)).unwrap();
    assert_eq!(fourth.index(), first.index());
    assert_eq!(world.body(first).unwrap_err(), Error::StaleBody);
    assert_eq!(world.remove(first), Err(Error::StaleBody));
    assert_eq!(world.remove_joint(joint), Err(Error::StaleJoint));
    assert_eq!(world.bodies().map(|body| body.id()).collect::<Vec<_>>(), [second, third, fourth]);
    assert_eq!(world.find("a"), Some(fourth));
    assert_eq!(world.body(fourth).unwrap().data(), 7);
}

#[test]
fn a_script_runs_once_its_steps_are_done() {
    let scene = Scene::from_json(
        r#"{"world": {"gravity": [0, 0]}, "bodies": [{"name": "old"}],
            "script": [{"step": 2, "remove": "old"}, {"step": 0, "add": {"name": "new"}},
                       {"step": 1, "set": {"body": "new", "at": [5, 0], "velocity": [60, 0]}}]}"#,
    );
    let mut world = World::from_scene(&scene.unwrap()).unwrap();
    let new = world.find("new").unwrap();
    world.step();
    assert!(world.find("old").is_some());
    world.step();
    assert_eq!(world.find("old"), None);
    near("set", at(&world, new), [6.0, 0.0], 1e-5);
}

#[test]
fn the_debug_list_shows_each_layer() {
    let mut world = world(10.0);
    let ground = world.add(floor()).unwrap();
    put(&mut world, Shape::rect(1.0, 1.0), [0.0, 0.5], [0.0, 0.0]);
    let wheel = put(&mut world, Shape::circle(0.5), [5.0, 3.0], [0.0, 0.0]);
    world.add_joint(Joint::rope(ground, wheel, [5.0, 5.0], [5.0, 3.0])).unwrap();
    world.step();
    let shapes = world.debug_draw(DebugLayers { bounds: true, ..DebugLayers::default() });
    let of = |role| shapes.iter().filter(move |shape| shape.role == role);
    assert_eq!(
        [DebugRole::Fixed, DebugRole::Awake, DebugRole::Bounds, DebugRole::Joint].map(|role| of(role).count()),
        [1, 2, 3, 4]
    );
    let dots: Vec<_> = of(DebugRole::Contact).filter(|shape| shape.points.len() == 1).collect();
    assert_eq!(dots.len(), 2);
    dots.iter().for_each(|dot| near("contact", dot.points[0].abs(), [0.5, 0.0], 0.002));
}

#[test]
fn a_kinematic_body_whose_rotation_is_locked_takes_no_spin() {
    let mut world = world(0.0);
    let lift = world.add(Body::kinematic().lock_rotation(true).with(Shape::rect(2.0, 1.0))).unwrap();
    world.body_mut(lift).unwrap().set_spin(3.0).unwrap();
    run(&mut world, 10);
    assert_eq!(world.body(lift).unwrap().angle(), 0.0);
}
