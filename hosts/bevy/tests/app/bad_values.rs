use crate::common::*;

#[track_caller]
fn the_error(game: &mut Game) -> PhysicsError {
    game.run(10);
    let errors = game.heard::<PhysicsError>();
    assert_eq!(errors.len(), 1, "{errors:?}");
    errors[0].clone()
}

#[test]
fn a_bad_value_is_one_error_that_names_the_entity_and_the_body_goes_on() {
    let faults: [(fn(&mut EntityWorldMut), &str); 7] = [
        (|body| _ = body.insert(Mass(-1.0)), "Mass"),
        (|body| _ = body.insert(LinearVelocity(Vec2::NAN)), "LinearVelocity"),
        (|body| _ = body.insert(AngularVelocity(f32::INFINITY)), "AngularVelocity"),
        (|body| _ = body.insert(LinearDamping(-1.0)), "linearDamping"),
        (|body| _ = body.insert(Friction::new(f32::NAN)), "friction"),
        (|body| _ = body.insert(Collider::circle(-1.0)), "radius"),
        (|body| _ = body.insert(CharacterController::default()), "kinematic"),
    ];
    for (spoil, word) in faults {
        for is_from_the_start in [true, false] {
            let mut game = Game::new();
            let block = game.block(0.0, 0.0);
            game.edit(block).insert(Name::new("crate"));
            game.run(usize::from(!is_from_the_start));
            for _ in 0..3 {
                spoil(&mut game.edit(block));
                game.run(1);
            }
            let PhysicsError { entity, message, .. } = the_error(&mut game);
            assert!(entity == Some(block) && message.contains("\"crate\"") && message.contains(word), "{message}");
            assert!(game.position(block).y < -0.1, "{message}");
        }
    }
}

#[test]
fn a_value_that_is_mended_takes_effect_and_may_fail_again() {
    let mut game = Game::weightless();
    let block = game.spawn((RigidBody::Dynamic, Collider::rectangle(1.0, 1.0), at(f32::NAN, 0.0)));
    assert!(the_error(&mut game).message.contains(&format!("Transform of entity {block}")));
    game.edit(block).insert(at(1.0, 0.0));
    game.run(1);
    game.edit(block).insert(at(1.0, 0.0).with_scale(Vec3::ZERO));
    the_error(&mut game);
    near_point(game.size(block), [1.0, 1.0], 1e-4);
    game.edit(block).insert(at(1.0, 0.0).with_rotation(Quat::NAN));
    assert_eq!(the_error(&mut game).subject, "Transform");
    assert_eq!(game.body(block).angle(), 0.0);
}

#[test]
fn bad_joints_calls_and_resources_are_reported_once() {
    let mut game = Game::weightless();
    let (a, b, nothing) = (game.block(0.0, 0.0), game.block(2.0, 0.0), game.spawn(()));
    let joint = game.spawn(Joint::fixed(a, b).with_limits(0.0, 1.0));
    assert_eq!(the_error(&mut game).entity, Some(joint));
    game.add_systems(FixedUpdate, move |mut forces: Forces| forces.apply_force(nothing, Vec2::X));
    assert!(the_error(&mut game).message.contains("not a body"));
    game.add_systems(Update, |spatial: SpatialQuery| {
        assert!(spatial.point_intersections(Vec2::NAN, &default()).is_empty())
    });
    assert_eq!(the_error(&mut game).subject, "SpatialQuery::point_intersections");
    game.queue(Fracture::new(a, 0));
    assert_eq!(the_error(&mut game).entity, Some(a));
    game.insert_resource(Gravity(Vec2::NAN));
    assert_eq!(the_error(&mut game).subject, "Gravity");
    game.clock().set_relative_speed(-1.0);
    assert!(the_error(&mut game).message.contains("hz"));
}

#[test]
fn a_bad_unit_is_reported() {
    let mut game = Game::with(PhysicsPlugin::default().with_pixels_per_meter(0.0));
    assert!(the_error(&mut game).message.contains("pixelsPerMeter"));
}

#[test]
fn a_value_that_is_put_back_as_it_was_may_fail_again() {
    let mut game = Game::weightless();
    let block = game.block(0.0, 0.0);
    for _ in 0..2 {
        game.edit(block).insert(Mass(2.0));
        game.run(1);
        game.edit(block).insert(Mass(-1.0));
        assert_eq!(the_error(&mut game).subject, "Mass");
    }
}
