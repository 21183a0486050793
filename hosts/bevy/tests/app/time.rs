use bevy_carom::carom;

use crate::common::*;

fn glider(physics: PhysicsPlugin) -> (Game, Entity) {
    let mut game = Game::with(physics);
    let body = game.spawn((RigidBody::Kinematic, LinearVelocity(Vec2::new(HZ as f32, 0.0))));
    game.run(2);
    game.set_frame_time(STEP / 4);
    (game, body)
}

fn track(game: &mut Game, body: Entity, frames: usize) -> Vec<f32> {
    let next = |_| {
        game.update();
        (100.0 * game.position(body).x).round() / 100.0
    };
    (0..frames).map(next).collect()
}

#[test]
fn bodies_are_interpolated_by_default() {
    let (mut game, body) = glider(PhysicsPlugin::default());
    assert_eq!(track(&mut game, body, 6), [1.25, 1.5, 1.75, 2.0, 2.25, 2.5]);
    game.edit(body).insert(NoInterpolation);
    assert_eq!(track(&mut game, body, 3), [3.0, 4.0, 4.0]);
    let (mut game, body) = glider(PhysicsPlugin::default().without_interpolation());
    assert_eq!(track(&mut game, body, 5), [2.0, 2.0, 2.0, 3.0, 3.0]);
}

#[test]
fn fixed_systems_see_true_poses() {
    let (mut game, body) = glider(PhysicsPlugin::default());
    game.add_systems(FixedUpdate, move |transforms: Query<&Transform>, physics: Res<PhysicsWorld>| {
        assert_eq!(transforms.get(body).unwrap().translation.x, physics.body(body).unwrap().at().x);
    });
    game.run(12);
}

#[test]
fn a_transform_that_is_written_between_steps_is_a_teleport_of_what_was_written() {
    let (mut game, body) = glider(PhysicsPlugin::default());
    game.run(1);
    game.edit(body).get_mut::<Transform>().unwrap().translation.y = 7.0;
    assert_eq!(track(&mut game, body, 4), [1.5, 1.75, 2.0, 2.25]);
    assert_eq!(game.body(body).at().y, 7.0);
    game.edit(body).insert(at(100.0, 0.0));
    assert_eq!(track(&mut game, body, 4), [100.0, 100.0, 100.0, 100.25]);
}

#[test]
fn a_pause_stops_steps_but_not_edits() {
    let (mut game, body) = glider(PhysicsPlugin::default());
    game.clock().pause();
    game.run(4);
    let late = game.block(0.0, 9.0);
    assert_eq!(track(&mut game, body, 8), [2.0; 8]);
    assert_eq!(game.body(late).at().y, 9.0);
    game.clock().unpause();
    game.run(12);
    assert!(game.position(body).x > 3.0 && game.position(late).y < 9.0);
}

#[test]
fn slow_motion_takes_shorter_steps() {
    let mut game = Game::new();
    let block = game.block(0.0, 0.0);
    game.clock().set_relative_speed(0.25);
    game.run(4 * HZ);
    near(game.position(block).y, -4.905, 0.01);
    near(game.clock().elapsed_secs(), 1.0, 1e-4);
    assert_eq!(game.physics().engine().steps(), 4 * HZ as u64);
    // As when a game eases time to a stop.
    for speed in [1e-9, 0.0] {
        game.clock().set_relative_speed(speed);
        game.run(5);
    }
    near(game.position(block).y, -4.905, 0.02);
}

#[test]
fn the_sets_run_in_order_in_any_schedule() {
    let mut game = Game::with(PhysicsPlugin::new(PostUpdate));
    let body = game.spawn((RigidBody::Kinematic, LinearVelocity(Vec2::new(HZ as f32, 0.0))));
    let expect = |engine: f32, shown: f32| {
        move |physics: Res<PhysicsWorld>, transforms: Query<&Transform>| {
            let at: carom::Vec2 = physics.body(body).unwrap().at();
            assert_eq!([at.x, transforms.get(body).unwrap().translation.x], [engine, shown]);
        }
    };
    use PhysicsSystems::*;
    game.add_systems(PostUpdate, expect(0.0, 0.0).after(Prepare).before(StepSimulation));
    game.add_systems(PostUpdate, expect(1.0, 0.0).after(StepSimulation).before(Writeback));
    game.add_systems(PostUpdate, expect(1.0, 1.0).after(Writeback).before(Report));
    game.run(1);
    assert_eq!(game.position(body).x, 1.0);
}
