use bevy::ecs::entity_disabling::Disabled;

use crate::common::*;

fn pendulum(game: &mut Game) -> [Entity; 3] {
    let (pivot, bob) = (game.spawn(RigidBody::Static), game.block(2.0, 0.0));
    [pivot, bob, game.spawn(Joint::revolute(pivot, bob).with_anchor(Vec2::ZERO))]
}

fn joint_count(game: &Game) -> usize {
    game.physics().engine().joints().count()
}

#[test]
fn a_joint_holds_and_changes_in_place() {
    let mut game = Game::new();
    let [_, bob, joint] = pendulum(&mut game);
    game.run(HZ / 2);
    near(game.position(bob).length(), 2.0, 0.02);
    assert!(game.position(bob).y < -0.5);
    let id = game.physics().joint(joint).unwrap().id();
    game.edit(joint).get_mut::<Joint>().unwrap().motor = Some(JointMotor::new(1.0));
    game.run(10);
    near(game.get::<AngularVelocity>(bob).0, 1.0, 0.05);
    assert_eq!(game.physics().joint(joint).unwrap().id(), id);
}

#[test]
fn every_kind_reaches_the_engine() {
    let mut game = Game::weightless();
    let (a, b) = (game.block(0.0, 0.0), game.block(2.0, 0.0));
    let servo = JointKind::Servo { target: None, velocity: Vec2::X, spin: 0.0, max_force: None, max_torque: None };
    let pulley = JointKind::Pulley { over: [Vec2::Y, Vec2::ONE], ratio: 1.0, length: None };
    let kinds = [
        (Joint::revolute(a, b).with_limits(-1.0, 1.0), "hinge"),
        (Joint::fixed(a, b), "weld"),
        (Joint::prismatic(a, b, Vec2::X).with_motor(JointMotor::new(1.0).with_max(5.0)), "slider"),
        (Joint::wheel(a, b, Vec2::Y).with_motor(JointMotor::new(1.0).with_max(5.0)), "wheel"),
        (Joint::distance(a, b), "distance"),
        (Joint::rope(a, b, 3.0), "rope"),
        (Joint::spring(a, b, 3.0).with_spring(JointSpring::new(3.0, 1.0)), "spring"),
        (Joint::drag(b, Vec2::ZERO), "drag"),
        (Joint::new(JointKind::Gear { ratio: 2.0 }, a, b), "gear"),
        (Joint::new(pulley, a, b), "pulley"),
        (Joint::new(servo, a, b), "servo"),
        (Joint::new(JointKind::Rack { axis: Vec2::X, radius: 0.5 }, a, b), "rack"),
    ];
    let entity = game.spawn(());
    game.clock().pause();
    for (joint, name) in kinds {
        game.edit(entity).insert(joint);
        game.run(1);
        assert_eq!((game.physics().joint(entity).unwrap().kind().name(), joint_count(&game)), (name, 1));
    }
}

#[test]
fn a_drag_joint_follows_its_target() {
    let mut game = Game::weightless();
    let block = game.block(0.0, 0.0);
    let joint = game.spawn(Joint::drag(block, Vec2::ZERO));
    game.run(1);
    game.edit(joint).get_mut::<Joint>().unwrap().kind =
        JointKind::Drag { target: Vec2::new(3.0, 1.0), max_force: None };
    game.run(2 * HZ);
    near_point(game.position(block), [3.0, 1.0], 0.05);
}

#[test]
fn a_joint_goes_with_either_body() {
    let mut game = Game::new();
    let [pivot, bob, joint] = pendulum(&mut game);
    game.edit(bob).insert(Joint::distance(pivot, bob));
    game.run(1);
    assert_eq!(joint_count(&game), 2);
    game.edit(pivot).despawn();
    game.run(1);
    assert!(joint_count(&game) == 0 && !game.exists(joint) && game.exists(bob) && !game.has::<Joint>(bob));
}

#[test]
fn a_joint_lets_go_when_it_is_despawned_and_waits_for_its_body() {
    let mut game = Game::new();
    let [pivot, _, joint] = pendulum(&mut game);
    let mut count_after = |edit: &dyn Fn(EntityWorldMut), entity| {
        edit(game.edit(entity));
        game.run(2);
        joint_count(&game)
    };
    assert_eq!(count_after(&|mut pivot| _ = pivot.remove::<RigidBody>(), pivot), 0);
    assert_eq!(count_after(&|mut pivot| _ = pivot.insert(RigidBody::Static), pivot), 1);
    assert_eq!(count_after(&|mut pivot| _ = pivot.insert(Disabled), pivot), 0);
    assert_eq!(count_after(&|mut pivot| _ = pivot.remove::<Disabled>(), pivot), 1);
    assert_eq!(count_after(&|joint| joint.despawn(), joint), 0);
    let errors = game.heard::<PhysicsError>();
    assert!(errors.len() == 1 && errors[0].message.contains(&format!("{pivot} is not a body")), "{errors:?}");
}

#[test]
fn a_joint_breaks_once_and_can_be_mended() {
    let mut game = Game::new();
    let (hook, load) = (game.spawn(RigidBody::Static), game.block(0.0, -1.0));
    let entity = game.listen::<JointBroken>().spawn(Joint::distance(hook, load).with_break_force(5.0));
    game.run(10);
    assert_eq!(game.heard::<JointBroken>(), [JointBroken { entity }]);
    assert!(game.has::<JointDisabled>(entity) && game.position(load).y < -1.05);
    game.edit(entity).insert(Joint::distance(hook, load)).remove::<JointDisabled>();
    game.run(10);
    near(game.velocity(load).y, 0.0, 0.05);
}

#[test]
fn a_joint_that_was_refused_goes_with_its_body_too() {
    let mut game = Game::weightless();
    let (a, b) = (game.block(0.0, 0.0), game.block(2.0, 0.0));
    let joint = game.spawn(Joint::rope(a, b, -1.0));
    game.run(3);
    game.edit(a).despawn();
    game.run(1);
    assert_eq!((game.heard::<PhysicsError>().len(), game.exists(joint)), (1, false));
}

#[test]
fn a_joint_holds_once_one_of_its_bodies_is_dynamic() {
    let mut game = Game::new();
    let [_, bob, _] = pendulum(&mut game);
    game.edit(bob).insert(RigidBody::Static);
    game.run(3);
    game.heard::<PhysicsError>();
    game.edit(bob).insert(RigidBody::Dynamic);
    game.run(HZ);
    near(game.position(bob).length(), 2.0, 0.02);
}

#[test]
fn an_anchor_of_the_world_stays_on_its_body_when_the_joint_is_made_again() {
    let mut game = Game::weightless();
    let turned = at(0.0, 0.0).with_rotation(Quat::from_rotation_z(1.0));
    let [a, b] = [turned, at(2.0, 0.0)].map(|place| game.spawn((RigidBody::Kinematic, Collider::circle(0.5), place)));
    game.edit(a).insert(LinearVelocity(Vec2::X * 10.0));
    game.edit(b).insert((RigidBody::Dynamic, LinearVelocity(Vec2::X * 10.0)));
    let joint = game.spawn(Joint::prismatic(a, b, Vec2::X).with_anchor(Vec2::X));
    game.run(HZ);
    game.edit(joint).get_mut::<Joint>().unwrap().collide = true;
    game.edit(b).insert(LinearVelocity(Vec2::X * 11.0));
    game.run(HZ);
    near_point(game.position(b), [23.0, 0.0], 0.02);
    near_point(game.physics().joint(joint).unwrap().anchors()[0].to_array().into(), [21.0, 0.0], 0.02);
}
