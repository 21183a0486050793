use bevy::ecs::entity_disabling::Disabled;

use crate::common::*;

#[test]
fn a_body_falls_in_pixels_and_rests_with_its_depth_kept() {
    let mut game = Game::with(PhysicsPlugin::default().with_pixels_per_meter(50.0));
    near_point(game.world().resource::<Gravity>().0, [0.0, -490.5], 1e-3);
    game.spawn((Collider::rectangle(800.0, 40.0), at(0.0, -20.0)));
    let ball = game.spawn((RigidBody::Dynamic, Collider::circle(25.0), Transform::from_xyz(0.0, 200.0, 7.0)));
    game.run(3 * HZ);
    near_point(game.position(ball), [0.0, 25.0], 0.5);
    near(game.body(ball).mass(), 0.25 * std::f32::consts::PI, 1e-3);
    assert!(game.has::<Sleeping>(ball) && game.get::<Transform>(ball).translation.z == 7.0);
}

#[test]
fn gravity_can_change() {
    let mut game = Game::weightless();
    let block = game.block(0.0, 0.0);
    game.run(HZ);
    game.insert_resource(Gravity(Vec2::X));
    game.run(HZ);
    near_point(game.velocity(block), [1.0, 0.0], 1e-3);
}

#[test]
fn a_ball_bounces_as_its_restitution_says_until_that_is_removed() {
    let mut game = Game::weightless();
    game.floor();
    let ball = game.spawn((RigidBody::Dynamic, Collider::circle(0.5), Restitution::new(0.8)));
    let throw = |game: &mut Game| {
        game.edit(ball).insert((at(0.0, 1.0), LinearVelocity(Vec2::new(0.0, -5.0))));
        game.run(20);
        game.velocity(ball).y
    };
    near(throw(&mut game), 4.0, 0.05);
    game.edit(ball).remove::<Restitution>();
    near(throw(&mut game), 0.0, 0.05);
}

#[test]
fn every_component_changes_in_place_and_reverts_when_removed() {
    let mut game = Game::weightless();
    let block = game.block(0.0, 0.0);
    game.run(1);
    let (ids, before) = ((game.body(block).id(), game.body(block).shape_ids().to_vec()), game.body(block).describe());
    let motion = (Mass(5.0), AngularInertia(2.0), CenterOfMass(Vec2::X), LinearDamping(1.0), AngularDamping(2.0));
    let rules = (GravityScale(3.0), LockedAxes::ALL_LOCKED, SleepingDisabled, RigidBodyDisabled);
    let friction = Friction::new(0.1).with_combine_rule(CoefficientCombine::Min);
    let material = (friction, Restitution::new(0.5), RollingResistance(0.2), ColliderDensity(4.0), Conveyor(2.0));
    let filter = (CollisionLayers::new(2, 4), Sensor, OneWay);
    game.edit(block).insert((motion, rules, material, filter));
    game.run(1);

    let body = game.body(block).describe();
    assert_eq!((body.mass, body.inertia, body.center_of_mass.map(|at| at.x)), (Some(5.0), Some(2.0), Some(1.0)));
    assert_eq!([body.linear_damping, body.angular_damping, body.gravity_scale], [1.0, 2.0, 3.0]);
    assert!(body.lock_x && body.lock_y && body.lock_rotation && !body.enabled && body.sleep_speed == Some(0.0));
    let shape = &body.shapes[0];
    let coefficients = [shape.friction, shape.restitution, shape.rolling_resistance, shape.density, shape.conveyor];
    assert_eq!((coefficients, shape.friction_mix), ([0.1, 0.5, 0.2, 4.0, 2.0], Some(bevy_carom::carom::Mix::Min)));
    assert!(shape.sensor && shape.one_way && (shape.filter.layers, shape.filter.collides_with) == (2, 4));

    game.edit(block).retain::<(RigidBody, Collider)>().insert((RigidBody::Dynamic, Collider::rectangle(1.0, 1.0)));
    game.run(1);
    assert_eq!(game.body(block).describe(), before);
    assert_eq!((game.body(block).id(), game.body(block).shape_ids().to_vec()), ids);
}

#[test]
fn a_new_collider_keeps_the_contacts_of_the_old() {
    let mut game = Game::new();
    game.listen::<CollisionEnd>().floor();
    let block = game.block(0.0, 0.5);
    game.run(HZ);
    game.edit(block).insert(Collider::rectangle(3.0, 1.0));
    game.run(10);
    near(game.body(block).mass(), 3.0, 1e-4);
    assert_eq!(game.heard::<CollisionEnd>(), []);
}

#[test]
fn the_type_of_a_body_changes() {
    let mut game = Game::new();
    let block = game.spawn((RigidBody::Kinematic, Collider::circle(0.5), LinearVelocity(Vec2::X)));
    game.run(HZ);
    near_point(game.position(block), [1.0, 0.0], 1e-3);
    game.edit(block).insert(RigidBody::Dynamic);
    game.run(HZ);
    near_point(game.position(block), [2.0, -4.905], 0.02);
    // A collider with no body is static.
    game.edit(block).remove::<RigidBody>();
    game.run(HZ);
    near_point(game.position(block), [2.0, -4.905], 0.02);
    assert_eq!(game.velocity(block), Vec2::ZERO);
}

#[test]
fn removing_a_velocity_stops_the_body() {
    let mut game = Game::weightless();
    let block = game.spawn((RigidBody::Dynamic, LinearVelocity(Vec2::X)));
    game.run(HZ);
    game.edit(block).remove::<LinearVelocity>();
    game.run(HZ);
    near_point(game.position(block), [1.0, 0.0], 1e-3);
}

#[test]
fn layers_sensors_and_disabling_let_bodies_through() {
    let mut game = Game::new();
    game.floor();
    let blocks = [0.0, 2.0, 4.0, 6.0, 8.0].map(|x| game.block(x, 0.5));
    game.run(HZ);
    game.edit(blocks[0]).insert(CollisionLayers::new(1, 2));
    game.edit(blocks[1]).insert(Sensor);
    game.edit(blocks[2]).insert(ColliderDisabled);
    game.edit(blocks[3]).remove::<Collider>();
    game.run(HZ);
    assert_eq!(blocks.map(|block| game.position(block).y < -2.0), [true, true, true, true, false]);
}

#[test]
fn sleep_is_shown_and_can_be_ordered() {
    let mut game = Game::new();
    let block = game.spawn((RigidBody::Dynamic, Collider::circle(0.5), Sleeping));
    game.run(10);
    assert_eq!(game.position(block), Vec2::ZERO);
    game.edit(block).remove::<Sleeping>();
    game.run(10);
    game.edit(block).insert(Sleeping);
    let height = game.position(block).y;
    game.run(10);
    assert!(height < -0.1 && game.position(block).y == height && game.velocity(block) == Vec2::ZERO);
    game.edit(block).insert(LinearVelocity(Vec2::X));
    game.run(1);
    assert!(!game.has::<Sleeping>(block));
}

#[test]
fn a_sleeping_body_has_no_component_written() {
    let mut game = Game::with(PhysicsPlugin::default());
    game.floor();
    let block = game.block(0.0, 0.5);
    game.run(2 * HZ);
    let ticks = |game: &mut Game| game.edit(block).get_change_ticks::<Transform>().unwrap().changed;
    let before = ticks(&mut game);
    game.run(5);
    assert_eq!(ticks(&mut game), before);
}

#[test]
fn despawning_and_disabling_take_a_body_out_of_the_world() {
    let mut game = Game::weightless();
    let [gone, hidden] = [0.0, 2.0].map(|x| game.block(x, 0.0));
    game.edit(hidden).insert((LinearVelocity(Vec2::Y), children![Collider::circle(0.2)]));
    game.run(HZ);
    game.edit(gone).despawn();
    game.edit(hidden).insert(Disabled);
    game.run(HZ);
    assert_eq!(game.physics().engine().bodies().count(), 0);
    game.edit(hidden).remove::<Disabled>();
    game.run(HZ);
    near_point(game.position(hidden), [2.0, 2.0], 1e-3);
}

#[test]
fn a_cloned_entity_is_a_body_of_its_own() {
    let mut game = Game::weightless();
    let block = game.block(0.0, 0.0);
    game.run(1);
    let copy = game.edit(block).clone_and_spawn();
    game.edit(copy).insert((at(5.0, 0.0), LinearVelocity(Vec2::X)));
    game.run(HZ);
    near_point(game.position(copy), [6.0, 0.0], 1e-3);
    assert_eq!(game.position(block), Vec2::ZERO);
}

#[test]
fn fields_float_and_blow() {
    let mut game = Game::new();
    game.spawn((Collider::rectangle(20.0, 4.0), ForceField::liquid(1.0), at(0.0, -2.0)));
    let raft = game.spawn((RigidBody::Dynamic, Collider::rectangle(4.0, 1.0), ColliderDensity(0.25), at(0.0, 1.0)));
    let lift = game.spawn((Collider::circle(5.0), ForceField::Acceleration(Vec2::new(0.0, 9.81)), at(50.0, 0.0)));
    let feather = game.block(50.0, 0.0);
    game.run(5 * HZ);
    near(game.position(raft).y, 0.25, 0.03);
    near(game.position(feather).y, 0.0, 1.0);
    game.edit(lift).despawn();
    game.run(HZ);
    assert!(game.position(feather).y < -3.0);
}

#[test]
fn colliders_come_from_primitives_and_compounds() {
    let mut game = Game::weightless();
    let parts = [(Vec2::X, Collider::from(Circle::new(0.5))), (-Vec2::X, Rectangle::new(1.0, 3.0).into())];
    let body = game.spawn((RigidBody::Dynamic, Collider::compound(parts)));
    game.run(1);
    near_point(game.size(body), [3.0, 3.0], 1e-4);
    game.edit(body).insert(Collider::from(Capsule2d::new(0.5, 1.0)));
    game.run(1);
    near_point(game.size(body), [1.0, 2.0], 1e-4);
}

#[test]
fn a_spin_may_come_in_the_same_step_as_the_collider() {
    let mut game = Game::weightless();
    let body = game.spawn(RigidBody::Dynamic);
    game.run(1);
    game.edit(body).insert((Collider::circle(1.0), AngularVelocity(2.0)));
    game.run(1);
    near(game.get::<AngularVelocity>(body).0, 2.0, 1e-4);
}

#[test]
fn a_body_at_rest_of_any_type_comes_back_from_being_disabled() {
    for kind in [RigidBody::Dynamic, RigidBody::Kinematic, RigidBody::Static] {
        let mut game = Game::weightless();
        let body = game.spawn((kind, Collider::circle(1.0)));
        game.run(2 * HZ);
        game.edit(body).insert(Disabled);
        game.run(1);
        game.edit(body).remove::<Disabled>().insert(LinearVelocity(Vec2::X));
        game.run(HZ);
        near(game.position(body).x, if kind == RigidBody::Static { 0.0 } else { 1.0 }, 1e-3);
    }
}

#[test]
fn a_sleeper_wakes_when_sleep_is_disabled() {
    let mut game = Game::weightless();
    let block = game.block(0.0, 0.0);
    game.run(2 * HZ);
    assert!(game.has::<Sleeping>(block));
    game.edit(block).insert(SleepingDisabled);
    game.run(1);
    assert!(!game.has::<Sleeping>(block));
}
