use crate::common::*;

fn hero(game: &mut Game, x: f32, y: f32) -> Entity {
    game.spawn((CharacterController::default(), children![(Collider::capsule(0.3, 1.2), at(0.0, 0.9))], at(x, y)))
}

fn walk(game: &mut Game, hero: Entity, speed: f32, steps: usize) {
    for _ in 0..steps {
        game.edit(hero).get_mut::<LinearVelocity>().unwrap().x = speed;
        game.run(1);
    }
}

#[test]
fn a_character_walks_up_a_step_and_is_stopped_by_a_wall() {
    let mut game = Game::new();
    let floor = game.floor();
    let step = game.spawn((Collider::rectangle(4.0, 0.4), at(4.0, 0.0)));
    let wall = game.spawn((Collider::rectangle(1.0, 10.0), at(5.5, 0.0)));
    let hero = hero(&mut game, 0.0, 1.0);
    game.run(HZ);
    assert_eq!(game.get::<CharacterContacts>(hero).ground.unwrap().entity, floor);
    walk(&mut game, hero, 4.0, 2 * HZ);
    near_point(game.position(hero), [4.7, 0.2], 0.02);
    let contacts = game.get::<CharacterContacts>(hero);
    assert_eq!([contacts.ground, contacts.wall].map(|surface| surface.unwrap().entity), [step, wall]);
    near_point(game.velocity(hero), [0.0, 0.0], 1e-3);
}

#[test]
fn a_character_jumps_through_a_one_way_platform_and_drops_back() {
    let mut game = Game::new();
    game.floor();
    game.spawn((Collider::rectangle(4.0, 0.2), OneWay, at(0.0, 1.9)));
    let hero = hero(&mut game, 0.0, 0.0);
    game.run(5);
    game.edit(hero).insert(LinearVelocity(Vec2::new(0.0, 7.0)));
    game.run(2 * HZ);
    near(game.position(hero).y, 2.0, 0.02);
    game.edit(hero).get_mut::<CharacterController>().unwrap().drop_through = true;
    game.run(2 * HZ);
    near(game.position(hero).y, 0.0, 0.02);
}

#[test]
fn settings_change_and_the_controller_can_be_removed() {
    let mut game = Game::new();
    let hero = hero(&mut game, 0.0, 0.0);
    game.edit(hero).insert(LinearVelocity(Vec2::X));
    game.run(HZ);
    near_point(game.velocity(hero), [1.0, -9.81], 0.01);
    game.edit(hero).insert((GravityScale(-1.0), Mass(80.0)));
    game.run(HZ);
    near_point(game.velocity(hero), [1.0, 0.0], 0.01);
    assert_eq!(game.physics().engine().characters().next().unwrap().mass, 80.0);
    game.edit(hero).remove::<CharacterController>();
    game.run(HZ);
    assert_eq!(game.physics().engine().characters().count(), 0);
    near_point(game.position(hero), [2.0, -9.81], 0.05);
}

#[test]
fn a_character_that_goes_limp_is_thrown_as_any_body_is() {
    for keeps_controller in [false, true] {
        let mut game = Game::weightless();
        let hero = hero(&mut game, 0.0, 0.0);
        game.run(2);
        game.edit(hero).insert((RigidBody::Dynamic, LinearVelocity(Vec2::new(3.0, 0.0))));
        if !keeps_controller {
            game.edit(hero).remove::<CharacterController>();
        }
        game.run(HZ);
        near_point(game.position(hero), [3.0, 0.0], 0.01);
        assert_eq!(game.heard::<PhysicsError>().len(), usize::from(keeps_controller));
        game.edit(hero).insert((RigidBody::Kinematic, CharacterController::default()));
        game.run(1);
        assert_eq!(game.physics().engine().characters().count(), 1);
    }
}
