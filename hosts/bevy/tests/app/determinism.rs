use bevy_carom::carom::{self, Body, Settings, Shape, World};

use crate::common::*;

fn places(count: usize) -> impl Iterator<Item = (usize, [f32; 2])> {
    (0..count).map(|index| {
        (index, [1.1 * (index % 40) as f32 - 22.0 + 0.01 * (index / 40) as f32, 0.6 + 1.05 * (index / 40) as f32])
    })
}

#[derive(Component)]
struct Odd;

/// Builds a heap both ways, in an app whose entities are in several archetypes and whose frames are not its steps.
fn twins(count: usize) -> (Game, World, Vec<Entity>, Vec<carom::BodyId>) {
    let (mut game, mut world) = (Game::with(default()), World::with_settings(Settings::default().hz(64.0)).unwrap());
    game.set_frame_time(STEP * 2 / 3);
    game.floor();
    world.add(Body::fixed().at([0.0, -0.5]).with(Shape::rect(100.0, 1.0))).unwrap();
    let (mut entities, mut ids) = (Vec::new(), Vec::new());
    for (index, [x, y]) in places(count) {
        let body = Body::dynamic().at([x, y]);
        let (entity, body) = if index % 2 == 0 {
            (game.block(x, y), body.with(Shape::rect(1.0, 1.0)))
        } else {
            let ball = (Collider::circle(0.4), Restitution::new(0.5), at(0.1, 0.0));
            let entity =
                game.spawn((Odd, RigidBody::Dynamic, AngularVelocity(2.0), Mass(3.0), at(x, y), children![ball]));
            (entity, body.spin(2.0).mass(3.0).with(Shape::circle(0.4).restitution(0.5).at([0.1, 0.0])))
        };
        entities.push(entity);
        ids.push(world.add(body).unwrap());
    }
    (game, world, entities, ids)
}

#[track_caller]
fn compare(game: &mut Game, world: &mut World, steps: usize) {
    for _ in 0..steps {
        world.step();
        while game.physics().engine().steps() < world.steps() {
            game.update();
        }
        assert_eq!(game.physics().hash(), world.hash(), "after step {}", world.steps());
    }
}

#[test]
fn an_app_has_the_hash_of_the_same_world_built_directly() -> carom::Result<()> {
    let (mut game, mut world, entities, ids) = twins(120);
    game.spawn(Joint::distance(entities[0], entities[41]));
    world.add_joint(carom::Joint::distance(ids[0], ids[41], [0.0; 2], [0.0; 2]).local_anchors([0.0; 2], [0.0; 2]))?;
    compare(&mut game, &mut world, 100);

    game.edit(entities[5]).despawn();
    world.remove(ids[5])?;
    game.edit(entities[6]).insert(LinearVelocity(Vec2::new(1.0, 9.0)));
    world.body_mut(ids[6])?.set_velocity([1.0, 9.0])?;
    game.queue(Slice::along([Vec2::new(-30.0, 0.4), Vec2::new(0.0, 0.7)]));
    world.slice([[-30.0, 0.4], [0.0, 0.7]])?;
    let struck = entities[30];
    game.system(move |mut forces: Forces| forces.apply_linear_impulse(struck, Vec2::new(0.0, 20.0)));
    world.body_mut(ids[30])?.apply_impulse([0.0, 20.0])?;
    compare(&mut game, &mut world, 200);
    assert!(world.bodies().count() > 130);
    Ok(())
}

#[test]
fn a_wall_that_is_large_enough_for_the_task_pool_has_the_hash_of_one_thread() {
    let (mut game, mut world, ..) = twins(0);
    // A wall of bricks has two contacts for each, from the first step. Threads start at 4,000.
    for (column, row) in (0..90).flat_map(|column| (0..40).map(move |row| (column, row))) {
        let [x, y] = [column as f32 - 45.0 + 0.5 * (row % 2) as f32, 0.5 + row as f32];
        game.block(x, y);
        world.add(Body::dynamic().at([x, y]).with(Shape::rect(1.0, 1.0))).unwrap();
    }
    compare(&mut game, &mut world, 5);
}
