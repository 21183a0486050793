//! Changing what a live body is, changing a world's settings, and the lists of bodies that moved, slept and woke.

use carom::*;
use serde_json::json;

use crate::common::*;

fn block(world: &mut World, at: [f32; 2]) -> BodyId {
    put(world, Shape::rect(1.0, 1.0), at, Vec2::ZERO)
}

fn moved(world: &World) -> Vec<BodyId> {
    world.moved().map(BodyRef::id).collect()
}

#[test]
fn a_shelf_falls_once_it_is_dynamic_and_holds_again_once_it_is_fixed() {
    let mut world = level();
    let shelf = world.add(Body::fixed().at([0.0, 3.0]).with(Shape::rect(2.0, 0.2))).unwrap();
    let load = block(&mut world, [0.0, 3.6]);
    run(&mut world, 90);
    world.body_mut(shelf).unwrap().set_type(BodyType::Dynamic);
    world.step();
    assert!(world.events().ends().is_empty() && world.events().begins().is_empty());
    run(&mut world, 20);
    world.body_mut(shelf).unwrap().set_type(BodyType::Fixed);
    let height = at(&world, shelf).y;
    assert!(height < 2.5 && moved(&world).contains(&shelf));
    run(&mut world, 90);
    assert_eq!(at(&world, shelf).y, height);
    near("load", at(&world, load).y, height + 0.6, 0.01);
}

#[test]
fn a_kinematic_limb_goes_limp_with_its_motion_and_its_joint() {
    let mut world = world(0.0);
    let hip = world.add(Body::fixed()).unwrap();
    let limb = world.add(Body::kinematic().spin(1.0).with(Shape::rect(2.0, 0.2).at([1.0, 0.0]))).unwrap();
    world.add_joint(Joint::hinge(hip, limb, Vec2::ZERO)).unwrap();
    world.body_mut(limb).unwrap().set_type(BodyType::Dynamic);
    near("velocity", velocity(&world, limb), [0.0, 1.0], 1e-6);
    run(&mut world, 60);
    near("hip", at(&world, limb), Vec2::ZERO, 0.005);
    near("angle", world.body(limb).unwrap().angle(), 1.0, 0.02);
}

#[test]
fn a_disabled_body_is_out_of_contacts_queries_and_time() {
    let mut world = level();
    let (base, top) = (block(&mut world, [0.0, 0.5]), block(&mut world, [0.0, 1.5]));
    run(&mut world, 90);
    world.body_mut(base).unwrap().set_enabled(false);
    assert!(world.query().at_point([0.0, 0.5]).unwrap().is_empty());
    assert!(world.fracture(Fracture::new(base, 3)).unwrap_err().to_string().contains("disabled"));
    world.step();
    assert_eq!((world.events().ends().len(), world.events().shape_ends().len()), (2, 2));
    run(&mut world, 90);
    near("top", at(&world, top).y, 0.5, 0.01);
    near("base", at(&world, base).y, 0.5, 0.01);
}

#[test]
fn a_pooled_bullet_keeps_the_velocity_that_it_is_given_while_disabled() {
    let mut world = world(0.0);
    let bullet = world.add(Body::dynamic().enabled(false).with(Shape::circle(0.1))).unwrap();
    let mut body = world.body_mut(bullet).unwrap();
    body.set_pose([5.0, 0.0], 1.0).and(body.set_velocity([60.0, 0.0])).unwrap();
    run(&mut world, 9);
    let mut world = World::load(&world.save_without_cache()).unwrap();
    assert_eq!((at(&world, bullet), velocity(&world, bullet)), (vec2(5.0, 0.0), vec2(60.0, 0.0)));
    world.body_mut(bullet).unwrap().set_enabled(true);
    world.step();
    near("place", at(&world, bullet), [6.0, 0.0], 1e-4);
}

#[test]
fn the_joints_of_a_disabled_body_hold_nothing_until_it_is_back() {
    let mut world = world(10.0);
    let [upper, lower] = [[0.0, 0.0], [0.0, -2.0]].map(|at| block(&mut world, at));
    let ceiling = world.add(Body::fixed()).unwrap();
    world.add_joint(Joint::weld(ceiling, upper, Vec2::ZERO)).unwrap();
    let rope = world.add_joint(Joint::rope(upper, lower, Vec2::ZERO, [0.0, -2.0])).unwrap();
    world.body_mut(upper).unwrap().set_enabled(false);
    run(&mut world, 30);
    near("falling", at(&world, lower).y, -3.25, 0.01);
    assert!(world.body(lower).unwrap().joints().eq([rope]));
    let mut without = world.clone();
    without.remove(lower).unwrap();
    assert!(without.joint(rope).is_err());
    world.body_mut(upper).unwrap().set_enabled(true);
    world.body_mut(lower).unwrap().set_at([0.0, -2.0]).unwrap();
    run(&mut world, 120);
    near("hanging", at(&world, lower).y, -2.0, 0.01);
}

#[test]
fn a_given_mass_centre_and_inertia_last_until_they_are_taken_back() {
    let mut world = world(0.0);
    let id = block(&mut world, [0.0, 0.0]);
    let mut body = world.body_mut(id).unwrap();
    body.set_mass(60.0).unwrap();
    near("inertia", body.get().inertia(), 10.0, 1e-4);
    body.set_center_of_mass(vec2(0.0, -0.25)).and(body.set_inertia(5.0)).unwrap();
    body.add_shape(Shape::rect(1.0, 1.0).at([1.0, 0.0])).unwrap();
    body.set_type(BodyType::Fixed);
    body.set_type(BodyType::Dynamic);
    body.apply_impulse_at([60.0, 0.0], Vec2::ZERO).unwrap();
    near("velocity", body.get().velocity(), [1.0, 0.0], 1e-6);
    near("spin", body.get().spin(), -3.0, 1e-5);
    body.set_lock_rotation(true);
    body.apply_angular_impulse(9.0).unwrap();
    assert_eq!(body.get().spin(), 0.0);
    body.set_mass(None).and(body.set_center_of_mass(None)).and(body.set_inertia(None)).unwrap();
    assert_eq!((body.get().mass(), body.get().center()), (2.0, vec2(0.5, 0.0)));
}

#[test]
fn a_low_centre_of_mass_rights_a_ball() {
    let mut world = level();
    let ball = Body::dynamic().at([0.0, 1.0]).angle(2.0).angular_damping(4.0).center_of_mass([0.0, -0.5]);
    let ball = world.add(ball.with(Shape::circle(1.0))).unwrap();
    run(&mut world, 900);
    near("angle", world.body(ball).unwrap().angle(), 0.0, 0.05);
}

#[test]
fn a_body_that_becomes_light_is_not_flung_by_what_held_it_up() {
    let mut world = level();
    let id = world.add(Body::dynamic().at([0.0, 0.5]).mass(1e4).with(Shape::rect(1.0, 1.0))).unwrap();
    run(&mut world, 20);
    world.body_mut(id).unwrap().set_mass(0.01).unwrap();
    world.step();
    near("velocity", velocity(&world, id), Vec2::ZERO, 0.01);
}

#[test]
fn pieces_share_a_given_mass() {
    for density in [3.0, 0.0] {
        let mut world = world(0.0);
        let plank = Body::dynamic().mass(80.0).center_of_mass([0.5, 0.0]).with(Shape::rect(4.0, 1.0).density(density));
        let plank = world.add(plank).unwrap();
        world.carve(Shape::rect(2.0, 2.0).at([-2.0, 0.0])).unwrap();
        assert_eq!(world.body(plank).unwrap().local_center(), vec2(0.5, 0.0));
        let pieces = world.slice([[1.0, -2.0], [1.0, 2.0]]).unwrap().remove(0).pieces;
        for (piece, (mass, center)) in pieces.into_iter().zip([(40.0, 0.0), (20.0, 1.5)]) {
            near("mass", world.body(piece).unwrap().mass(), mass, 1e-3);
            near("centre", world.body(piece).unwrap().center(), [center, 0.0], 1e-4);
        }
    }
}

#[test]
fn the_step_rate_can_change_under_a_flight_a_stack_a_motor_and_a_move() {
    let mut world = level();
    let (ball, stack) = (block(&mut world, [9.0, 50.0]), [0.5, 1.5, 2.5].map(|y| block(&mut world, [0.0, y])));
    let (wheel, post) = (block(&mut world, [-9.0, 9.0]), world.add(Body::kinematic()).unwrap());
    let axle = world.add(Body::fixed()).unwrap();
    world.add_joint(Joint::hinge(axle, wheel, [-9.0, 9.0]).motor(100.0, 1.0)).unwrap();
    run(&mut world, 15);
    world.body_mut(post).unwrap().move_to([0.5, 0.0], 0.0).unwrap();
    world.set_hz(1000.0).unwrap();
    for _ in 0..750 {
        world.step();
        near("stack", velocity(&world, stack[2]), Vec2::ZERO, 0.02);
    }
    near("flight", at(&world, ball).y, 45.0, 0.01);
    near("motor", world.body(wheel).unwrap().spin(), 6.0, 0.01);
    near("move", at(&world, post), [0.5, 0.0], 1e-5);
    let error = world.set_settings(world.settings().pixels_per_meter(32.0)).unwrap_err();
    assert!(error.to_string().starts_with("pixelsPerMeter"));
}

#[test]
fn bodies_that_moved_slept_and_woke_are_listed() {
    let mut world = level();
    let blocks: Vec<_> = (0..50).map(|index| block(&mut world, [2.0 * index as f32 - 50.0, 0.5])).collect();
    let mut slept = Vec::new();
    for _ in 0..90 {
        world.step();
        assert!(world.events().woke().is_empty());
        slept.extend_from_slice(world.events().slept());
    }
    assert_eq!((&slept, moved(&world)), (&blocks, vec![]));
    let (ball, sign) = (put(&mut world, Shape::circle(0.2), [1.0, 9.0], Vec2::ZERO), world.add(Body::fixed()).unwrap());
    world.step();
    assert_eq!(moved(&world), [ball]);
    world.body_mut(sign).unwrap().set_at([0.0, 7.0]).unwrap();
    world.body_mut(blocks[3]).unwrap().set_velocity([0.0, 2.0]).unwrap();
    world.body_mut(ball).unwrap().sleep().unwrap();
    for mut world in [World::load(&world.save()).unwrap(), world] {
        world.step();
        assert_eq!((world.events().woke(), world.events().slept()), (&[blocks[3]][..], &[ball][..]));
        assert_eq!(moved(&world), [blocks[3], ball, sign]);
        world.set_settings(world.settings().sleep(false)).unwrap();
        world.step();
        assert_eq!(world.events().woke().len(), 50);
    }
}

#[test]
fn a_body_can_be_renamed() {
    let mut world = world(0.0);
    let [a, b] = ["a", "b"].map(|name| world.add(Body::fixed().name(name)).unwrap());
    assert!(world.body_mut(b).unwrap().set_name("a").is_err());
    world.body_mut(a).unwrap().set_name(None).unwrap();
    world.body_mut(b).unwrap().set_name("a").unwrap();
    assert_eq!((world.find("a"), world.find("b")), (Some(b), None));
}

fn scripted(script: serde_json::Value) -> Result<World> {
    let hero =
        json!({ "name": "hero", "type": "fixed", "shapes": [{ "type": "rect", "size": [1, 2], "name": "trunk" }] });
    let scene = Scene::from_json(&json!({ "bodies": [hero], "script": script }).to_string())?;
    assert_eq!(Scene::from_json(&json!(scene).to_string())?, scene);
    World::from_scene(&scene)
}

#[test]
fn a_script_makes_every_edit_and_is_saved_with_the_rest() {
    let world = scripted(json!([
        { "step": 1, "addShape": { "body": "hero", "shape": { "type": "circle", "radius": 0.2, "at": [1, 0], "name": "fist" } } },
        { "step": 2, "setShape": { "body": "hero", "shape": "fist", "to": { "radius": 0.4, "friction": 0 } } },
        { "step": 3, "removeShape": { "body": "hero", "shape": 0 } },
        { "step": 4, "set": { "body": "hero", "type": "dynamic", "mass": 80, "scale": [-2, 2], "enabled": false, "spin": 3 } },
        { "step": 5, "setWorld": { "hz": 120 } },
    ]));
    let mut world = World::load(&world.unwrap().save()).unwrap();
    run(&mut world, 6);
    assert_eq!((world.take_script_error(), world.settings().hz), (None, 120.0));
    let fist = Shape::circle(0.8).at([-2.0, 0.0]).friction(0.0).name("fist");
    let wanted = Body::dynamic().name("hero").mass(80.0).enabled(false).spin(3.0).with(fist);
    assert_eq!(world.bodies().next().unwrap().describe(), wanted);
}

#[test]
fn a_faulty_edit_in_a_script_is_refused_before_the_first_step() {
    let removal = json!({ "step": 1, "removeShape": { "body": "hero", "shape": "trunk" } });
    for (entry, path) in [
        (removal.clone(), "removeShape.shape: the body has no shape called `trunk`"),
        (json!({ "step": 0, "setShape": { "body": "hero", "shape": 1, "to": {} } }), "setShape.shape"),
        (
            json!({ "step": 0, "setShape": { "body": "hero", "shape": 0, "to": { "size": [0, 1] } } }),
            "setShape.to.size",
        ),
        (
            json!({ "step": 9, "addShape": { "body": "her", "shape": { "type": "circle", "radius": 1 } } }),
            "addShape.body",
        ),
        (json!({ "step": 9, "set": { "body": "hero", "mass": -1 } }), "set.mass"),
        (json!({ "step": 9, "setWorld": { "hz": 0 } }), "setWorld.hz"),
    ] {
        let error = scripted(json!([removal, entry])).unwrap_err().to_string();
        assert!(error.starts_with(&format!("script[1].{path}")), "{error}");
    }
}
