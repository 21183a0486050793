use bevy::asset::LoadState;

use crate::common::*;

#[derive(Component)]
struct Ready;

/// Spawns a level from the project's `scenes/levels`, with time paused. Loading takes as long as it takes.
fn open(path: &'static str, solid: &'static [&str], pixels_per_meter: f32) -> Result<(Game, Entity), String> {
    let mut game = Game::with(PhysicsPlugin::default().with_pixels_per_meter(pixels_per_meter).without_interpolation());
    game.add_observer(|on: On<LevelReady>, mut commands: Commands| _ = commands.entity(on.entity).insert(Ready));
    game.clock().pause();
    let assets = game.world().resource::<AssetServer>().clone();
    let choose = |settings: &mut LevelSettings| settings.solid = solid.iter().map(|&layer| layer.into()).collect();
    let level = assets.load_builder().with_settings(choose).load(path);
    let root = game.spawn(LevelRoot(level.clone()));
    while !game.has::<Ready>(root) {
        if let LoadState::Failed(error) = assets.load_state(&level) {
            return Err(error.to_string());
        }
        game.update();
        std::thread::yield_now();
    }
    game.run(1);
    Ok((game, root))
}

fn named(game: &mut Game, name: &str) -> Entity {
    game.all::<Name>().into_iter().find(|&entity| game.get::<Name>(entity).as_str() == name).unwrap()
}

fn first_below(game: &mut Game, x: f32, y: f32) -> CastHit {
    game.system(move |spatial: SpatialQuery| spatial.cast_ray(Vec2::new(x, y), Dir2::NEG_Y, 1e3, &default()).unwrap())
}

#[test]
fn a_tiled_map_is_upright_with_a_collider_for_each_material() {
    let (mut game, root) = open("hills.tmx", &[], 32.0).unwrap();
    let slope = first_below(&mut game, 144.0, -50.0);
    near_point(slope.point, [144.0, -176.0], 0.01);
    near_point(slope.normal, [0.707, 0.707], 0.01);
    near(first_below(&mut game, 330.0, -100.0).point.y, -128.0, 0.01);
    let (ice, ground) = (first_below(&mut game, 250.0, -50.0).entity, named(&mut game, "Ground"));
    assert_eq!(game.get::<LevelData>(ice)["class"], "ice");
    assert_eq!((game.physics().body_of(ice), game.get::<ChildOf>(ground).parent()), (Some(ground), root));

    let ball = named(&mut game, "ball");
    near_point(game.position(ball), [40.0, -8.0], 1e-3);
    game.clock().unpause();
    game.run(3 * HZ);
    let center = game.body(ball).center();
    assert!(center.x > 200.0 && (-256.0..-150.0).contains(&center.y), "{center}");
    game.edit(root).despawn();
    game.run(1);
    assert_eq!(game.physics().engine().bodies().count(), 0);
}

#[test]
fn tiles_can_be_set_and_carved_and_then_moved_with_the_root() {
    let (mut game, root) = open("hills.tmx", &[], 32.0).unwrap();
    let ground = named(&mut game, "Ground");
    let ice = game.get::<LevelData>(ground)["tiles"]["3"].as_str().unwrap().parse().unwrap();
    game.queue(SetTile { body: ground, cell: UVec2::new(15, 2), tile: ice });
    game.queue(Carve::new(&Collider::circle(10.0), Vec2::new(16.0, -16.0)));
    game.run(1);
    game.edit(root).insert(at(1000.0, 0.0).with_scale(Vec3::splat(2.0)));
    game.run(1);
    let hit = first_below(&mut game, 1000.0 + 2.0 * 496.0, 0.0);
    near(hit.point.y, -128.0, 0.01);
    assert_eq!(game.get::<LevelData>(hit.entity)["class"], "ice");
    near(first_below(&mut game, 1032.0, 10.0).point.y, -64.0, 0.01);
}

#[test]
fn an_ldtk_project_takes_its_layers_from_the_settings() {
    let (mut game, _) = open("keep.ldtk", &["Walls=stone", "Things"], 16.0).unwrap();
    named(&mut game, "Hall/Walls");
    game.clock().unpause();
    game.run(3 * HZ);
    let crates = Vec::from_iter(game.all::<RigidBody>().into_iter().filter(|&body| game.has::<Sleeping>(body)));
    assert!(crates.len() == 3 && crates.iter().all(|&body| game.position(body).y > -96.0));
    assert!(open("keep.ldtk", &["Moat"], 16.0).err().unwrap().contains("Moat"));
}

#[test]
fn an_svg_is_spawned_again_when_its_asset_changes() {
    let (mut game, root) = open("bowl.svg", &[], 50.0).unwrap();
    let (ball, star) = (named(&mut game, "ball"), named(&mut game, "star"));
    near_point(game.position(ball), [90.0, -40.0], 0.2);
    game.queue(Fracture::new(star, 3));
    game.run(1);
    let level = game.get::<LevelRoot>(root).0.clone();
    game.world_mut().resource_mut::<Assets<Level>>().get_mut(&level).unwrap().bodies.truncate(2);
    game.run(3);
    assert_eq!((game.get::<Children>(root).len(), game.physics().engine().bodies().count()), (2, 2));
}
