use std::f32::consts::{FRAC_PI_2, PI};

use bevy::ecs::entity_disabling::Disabled;

use crate::common::*;

#[test]
fn transform_goes_both_ways() {
    let mut game = Game::weightless();
    let block = game.block(0.0, 0.0);
    game.run(1);
    game.edit(block).insert((at(3.0, 4.0).with_rotation(Quat::from_rotation_z(1.0)), AngularVelocity(3.0)));
    game.run(HZ);
    near_point(game.position(block), [3.0, 4.0], 1e-5);
    assert!(game.get::<Transform>(block).rotation.angle_between(Quat::from_rotation_z(4.0)) < 2e-3);
}

#[test]
fn scale_applies_to_colliders_while_the_body_moves() {
    let mut game = Game::with(PhysicsPlugin::default());
    let block =
        game.spawn((RigidBody::Dynamic, Collider::rectangle(1.0, 1.0), Transform::from_scale(Vec3::splat(2.0))));
    game.run(5);
    near_point(game.size(block), [2.0, 2.0], 1e-4);
    game.edit(block).get_mut::<Transform>().unwrap().scale.x = 3.0;
    game.run(1);
    near_point(game.size(block), [3.0, 2.0], 1e-4);
}

#[test]
fn a_body_faces_the_other_way_by_its_scale_or_by_half_a_turn() {
    for mirror in
        [Transform::from_scale(Vec3::new(-1.0, 1.0, 1.0)), Transform::from_rotation(Quat::from_rotation_y(PI))]
    {
        let mut game = Game::weightless();
        let body = game.spawn((RigidBody::Kinematic, mirror, AngularVelocity(FRAC_PI_2)));
        let nose = game.spawn((Collider::circle(0.5), at(2.0, 0.0), ChildOf(body)));
        game.run(HZ);
        near_point(game.position(nose), [0.0, -2.0], 2e-3);
        near(game.body(body).bounds().min.y, -2.5, 2e-3);
    }
}

#[test]
fn a_collider_lies_where_bevy_draws_it() {
    let mut game = Game::weightless();
    let turned = |x, y, angle| at(x, y).with_rotation(Quat::from_rotation_z(angle));
    let root = game.spawn(turned(1.0, 2.0, 0.3).with_scale(Vec3::new(-2.0, 2.0, 1.0)));
    let spinning = (RigidBody::Kinematic, AngularVelocity(1.0), LinearVelocity(Vec2::X), ChildOf(root));
    let body = game.spawn((spinning, turned(3.0, 0.0, 0.5).with_scale(Vec3::new(1.0, 3.0, 1.0))));
    let arm = game.spawn((turned(0.0, 1.0, 0.7), ChildOf(body)));
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y];
    let hand = game.spawn((Collider::polygon(corners), turned(2.0, 0.0, 0.2), ChildOf(arm)));
    for _ in 0..2 {
        game.run(20);
        let (_, part) = game.body(body).parts().next().unwrap();
        for corner in corners.map(|corner| game.get::<GlobalTransform>(hand).transform_point(corner.extend(0.0))) {
            assert!(part.vertices().iter().any(|vertex| corner.truncate().distance(vertex.to_array().into()) < 1e-3));
        }
        game.edit(arm).insert(turned(1.0, 1.0, -0.4));
    }
}

#[test]
fn a_collider_belongs_to_the_nearest_body_above_it() {
    let mut game = Game::weightless();
    let outer = game.spawn(RigidBody::Dynamic);
    let inner = game.spawn((RigidBody::Dynamic, ChildOf(outer), at(5.0, 0.0)));
    let collider = game.spawn((Collider::rectangle(1.0, 2.0), ChildOf(inner)));
    let owner = |game: &mut Game| {
        game.run(1);
        assert_eq!(game.physics().engine().bodies().map(|body| body.shapes().len()).sum::<usize>(), 1);
        game.physics().body_of(collider).unwrap()
    };
    assert_eq!(owner(&mut game), inner);
    game.edit(inner).remove::<RigidBody>();
    assert_eq!(owner(&mut game), outer);
    near(game.body(outer).center().x, 5.0, 1e-4);
    game.edit(collider).remove::<ChildOf>();
    assert_eq!(owner(&mut game), collider);
    game.edit(collider).insert(ChildOf(outer));
    assert_eq!(owner(&mut game), outer);
    game.edit(collider).despawn();
    game.run(1);
    assert!(game.body(outer).shapes().is_empty());
}

#[test]
fn children_take_their_bodys_friction_unless_they_have_their_own() {
    let mut game = Game::weightless();
    let parts = children![Collider::circle(1.0), (Collider::circle(1.0), Friction::new(0.9))];
    let body = game.spawn((RigidBody::Dynamic, parts));
    game.run(1);
    game.edit(body).insert(Friction::new(0.1));
    game.run(1);
    assert_eq!(Vec::from_iter(game.body(body).shapes().iter().map(|shape| shape.friction)), [0.1, 0.9]);
}

#[test]
fn a_body_below_a_moving_body_stays_put_and_sleeps() {
    for physics in [PhysicsPlugin::default(), PhysicsPlugin::default().without_interpolation()] {
        let mut game = Game::with(physics);
        game.set_frame_time(STEP * 3 / 4);
        game.floor();
        let parent = game.spawn((RigidBody::Kinematic, LinearVelocity(Vec2::X), AngularVelocity(1.0)));
        let child = game.block(0.0, 0.5);
        game.edit(child).insert(ChildOf(parent));
        game.run(3 * HZ);
        near_point(game.position(child), [0.0, 0.5], 0.01);
        assert!(game.has::<Sleeping>(child) && game.position(parent).x > 2.0);
    }
}

#[test]
fn moving_a_parent_takes_its_bodies_along() {
    let mut game = Game::weightless();
    let root = game.spawn(Transform::default());
    let wall = game.spawn((Collider::circle(1.0), at(1.0, 0.0), ChildOf(root)));
    game.run(1);
    game.edit(root).insert(at(0.0, 10.0));
    game.run(1);
    assert_eq!(game.body(wall).at().to_array(), [1.0, 10.0]);
}

#[test]
fn a_disabled_entity_still_places_what_is_below_it() {
    let mut game = Game::weightless();
    let root = game.spawn(at(10.0, 0.0));
    let body = game.spawn((RigidBody::Kinematic, LinearVelocity(Vec2::X), ChildOf(root)));
    let pivot = game.spawn((at(0.0, 5.0), ChildOf(body)));
    let collider = game.spawn((Collider::circle(1.0), ChildOf(pivot)));
    game.run(HZ);
    [root, pivot].into_iter().for_each(|entity| _ = game.edit(entity).insert(Disabled));
    game.run(HZ);
    assert_eq!(game.physics().body_of(collider), Some(body));
    near_point(game.body(body).bounds().min.to_array().into(), [11.0, 4.0], 1e-3);
    near(game.get::<Transform>(body).translation.x, 2.0, 1e-3);
    game.edit(root).insert(at(10.0, 7.0));
    game.run(1);
    near(game.body(body).at().y, 7.0, 1e-3);
}
