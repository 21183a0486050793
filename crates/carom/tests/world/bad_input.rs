//! Bad input is named, and changes nothing.

use carom::{Body, Joint, Scene, Settings, Shape, World};

use crate::common::*;

#[track_caller]
pub fn names(result: carom::Result<impl std::fmt::Debug>, cause: &str) {
    let message = result.expect_err(cause).to_string();
    assert!(message.contains(cause), "`{message}` does not name `{cause}`");
}

#[test]
fn bad_calls_are_named_and_change_nothing() {
    let mut world = mixed_heap(9, 1);
    let known = world.add(Body::dynamic().name("known")).unwrap();
    let other = world.bodies().next().unwrap().id();
    let (before, nan) = (world.hash(), f32::NAN);
    let with = |shape| Body::dynamic().with(Shape::circle(1.0)).with(shape);
    names(world.add(with(Shape::circle(-1.0))), "shapes[1].radius");
    names(world.add(with(Shape::rect(1.0, 0.0))), "shapes[1].size");
    names(world.add(with(Shape::segment([1.0, 1.0], [1.0, 1.0]))), "two different ends");
    names(world.add(with(Shape::chain([[1.0, 1.0]]))), "chain");
    names(world.add(with(Shape::polygon([[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]))), "polygon");
    names(world.add(with(Shape::polygon([[0.0, 0.0], [1.0, nan], [2.0, 0.0]]))), "points");
    names(world.add(with(Shape::circle(1.0).restitution(10.5))), "restitution");
    names(world.add(with(Shape::circle(1.0).density(-1.0))), "density");
    names(world.add(Body::dynamic().at([1e9, 0.0])), "at");
    names(world.add(Body::dynamic().velocity([nan, 0.0])), "velocity");
    names(world.add(Body::dynamic().name("known")), "`known`");
    names(world.add_joint(Joint::hinge(known, "nobody", [0.0, 0.0])), "`nobody`");
    names(world.add_joint(Joint::hinge(known, known, [0.0, 0.0])), "two different bodies");
    names(world.add_joint(Joint::hinge(known, other, [0.0, 0.0]).limits(1.0, -1.0)), "limits");
    names(world.set_gravity([0.0, f32::INFINITY]), "gravity");
    let mut body = world.body_mut(known).unwrap();
    names(body.set_at([nan, 0.0]), "at");
    names(body.apply_force([0.0, nan]), "force");
    names(body.apply_impulse_at([1.0, 0.0], [nan, 0.0]), "point");
    names(body.set_damping(1.0, -1.0), "angularDamping");
    assert_eq!(world.hash(), before);
    names(World::with_settings(Settings::default().hz(0.0)), "hz");
}

#[test]
fn bad_scenes_are_named_with_their_place() {
    let load = |text: &str| Scene::from_json(text).and_then(|scene| World::from_scene(&scene));
    names(load("{\"bodies\": [{},\n{\"velocty\": [1, 0]}]}"), "bodies[1].velocty: unknown field");
    names(load("{\"bodies\": [\n{\"at\": [0, 0],,}]}"), "line 2");
    names(
        load(r#"{"bodies": [{"shapes": [{"type": "circle", "size": [1, 1], "radius": 1}]}]}"#),
        "`size` does not belong",
    );
    names(load(r#"{"bodies": [{"shapes": [{"type": "circle"}]}]}"#), "missing field `radius`");
    names(load(r#"{"bodies": [{"velocity": [1e39, 0]}]}"#), "bodies[0].velocity");
    names(load(r#"{"version": 2, "portals": []}"#), "version");
    names(load(r#"{"script": [{"step": 90, "remove": "ghost"}]}"#), "script[0].remove: no body is called `ghost`");
    names(load(r#"{"script": [{"step": 1}]}"#), "exactly one action");
}

#[test]
fn huge_pushes_are_held_to_the_speed_limit() {
    let mut world = mixed_heap(25, 1);
    let ids: Vec<_> = world.bodies().map(|body| body.id()).collect();
    for step in 0..30 {
        let mut body = world.body_mut(ids[step % ids.len()]).unwrap();
        body.apply_force_at([1e30, -1e30], [1.0, 2.0]).unwrap();
        body.apply_impulse([-1e38, 1e38]).unwrap();
        world.step();
    }
    for body in world.bodies() {
        assert!(body.velocity().abs().max_element() <= carom::limits::MAX_SPEED);
        assert!(body.at().length() < 2000.0 && body.angle().is_finite(), "{body:?}");
    }
}

#[test]
fn data_is_refused_if_it_nests_too_deep_for_a_save_to_open() {
    let nested = |levels| (0..levels).fold(serde_json::json!(1), |inner, _| serde_json::Value::Array(vec![inner]));
    let (deepest, mut world) = (carom::limits::MAX_NESTING, World::new());
    let body = world.add(Body::dynamic().data(nested(deepest))).unwrap();
    assert!(world.add(Body::dynamic().data(nested(deepest + 1))).unwrap_err().to_string().starts_with("data:"));
    assert!(world.body_mut(body).unwrap().set_data(nested(deepest + 1)).is_err());
    assert_eq!(*World::load(&world.save()).unwrap().body(body).unwrap().data(), nested(deepest));
}
