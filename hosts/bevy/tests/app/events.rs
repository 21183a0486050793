use crate::common::*;

#[derive(Resource, Default)]
struct Told(Vec<(&'static str, Entity, Entity)>);

#[test]
fn a_bounce_is_one_message_of_each_kind_and_reaches_both_colliders_observers() {
    let mut game = Game::weightless();
    game.listen::<CollisionStart>().listen::<CollisionHit>().listen::<CollisionEnd>().init_resource::<Told>();
    let wall = game.spawn((Collider::rectangle(10.0, 1.0), at(0.0, -0.5)));
    let body = game.spawn((RigidBody::Dynamic, at(0.0, 1.0), LinearVelocity(Vec2::new(0.0, -5.0))));
    let ball = game.spawn((Collider::circle(0.5), Restitution::new(1.0), ChildOf(body)));
    for (entity, toward) in [(wall, Vec2::Y), (ball, Vec2::NEG_Y)] {
        game.edit(entity)
            .observe(|on: On<CollisionStart>, mut told: ResMut<Told>| {
                told.0.push(("start", on.collider1, on.collider2))
            })
            .observe(|on: On<CollisionEnd>, mut told: ResMut<Told>| told.0.push(("end", on.collider1, on.collider2)))
            .observe(move |on: On<CollisionHit>, mut told: ResMut<Told>| {
                near_point(on.normal, toward.into(), 1e-3);
                told.0.push(("hit", on.collider1, on.collider2));
            });
    }
    game.run(30);
    assert_eq!(
        game.heard::<CollisionStart>(),
        [CollisionStart { collider1: wall, collider2: ball, body1: None, body2: Some(body) }]
    );
    assert_eq!(game.heard::<CollisionEnd>().len(), 1);
    let [hit] = game.heard::<CollisionHit>()[..] else { panic!("there was not one hit") };
    near(hit.speed, 5.0, 0.01);
    near_point(hit.point, [0.0, 0.0], 0.02);
    let expected = ["start", "hit", "end"].map(|kind| [(kind, wall, ball), (kind, ball, wall)]);
    assert_eq!(game.world().resource::<Told>().0, expected.concat());
}

#[test]
fn an_observer_may_despawn_its_sensor_and_the_end_still_names_it() {
    let mut game = Game::new();
    game.listen::<CollisionEnd>();
    let coin = game.spawn((Collider::circle(0.2), Sensor));
    game.edit(coin).observe(|on: On<CollisionStart>, mut commands: Commands| commands.entity(on.collider1).despawn());
    let block = game.block(0.0, 2.0);
    game.run(HZ);
    assert!(!game.exists(coin));
    assert_eq!(
        game.heard::<CollisionEnd>(),
        [CollisionEnd { collider1: coin, collider2: block, body1: None, body2: Some(block) }]
    );
}

#[test]
fn a_collider_of_several_shapes_starts_and_ends_once() {
    let mut game = Game::weightless();
    game.listen::<CollisionStart>().listen::<CollisionEnd>();
    game.spawn((Collider::compound([0.0, 1.0, 2.0].map(|x| (Vec2::new(x, 0.0), Collider::circle(0.5)))), Sensor));
    game.spawn((RigidBody::Dynamic, Collider::circle(0.5), at(-2.0, 0.0), LinearVelocity(Vec2::new(6.0, 0.0))));
    game.run(HZ);
    assert_eq!((game.heard::<CollisionStart>().len(), game.heard::<CollisionEnd>().len()), (1, 1));
}

#[test]
fn a_pause_repeats_no_event() {
    let mut game = Game::new();
    game.listen::<CollisionStart>().spawn((Collider::circle(1.0), Sensor));
    game.block(0.0, 0.0);
    game.run(1);
    game.clock().pause();
    game.run(5);
    assert_eq!(game.heard::<CollisionStart>().len(), 1);
}

#[test]
fn every_start_has_its_end_whatever_is_edited_meanwhile() {
    let edits: [fn(&mut EntityWorldMut); 6] = [
        |body| _ = body.insert(RigidBodyDisabled),
        |body| _ = body.insert(ColliderDisabled),
        |body| _ = body.insert(RigidBody::Kinematic),
        |body| _ = body.insert(Sensor),
        |body| _ = body.insert(CollisionLayers::new(2, 2)),
        |body| _ = body.insert(at(0.0, 9.0)),
    ];
    for (edit, is_paused) in edits.into_iter().flat_map(|edit| [(edit, false), (edit, true)]) {
        let mut game = Game::new();
        let floor = game.listen::<CollisionStart>().listen::<CollisionEnd>().floor();
        let block = game.block(0.0, 0.5);
        game.run(5);
        game.clock().set_relative_speed(if is_paused { 0.0 } else { 1.0 });
        edit(&mut game.edit(block));
        game.run(1);
        game.edit(block).remove::<(RigidBodyDisabled, ColliderDisabled, Sensor, CollisionLayers)>();
        game.edit(block).insert((RigidBody::Dynamic, at(0.0, 0.5)));
        game.run(1);
        game.clock().set_relative_speed(1.0);
        game.run(5);
        assert!(game.system(move |collisions: Collisions| collisions.contains(floor, block)));
        game.edit(block).despawn();
        game.run(1);
        assert_eq!(game.heard::<CollisionStart>().len(), game.heard::<CollisionEnd>().len());
    }
}
