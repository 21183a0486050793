use crate::common::*;

#[test]
fn queries_find_colliders_by_entity() {
    let mut game = Game::weightless();
    let floor = game.floor();
    let body = game.spawn((RigidBody::Static, at(0.0, 3.0)));
    let ball = game.spawn((Collider::circle(1.0), CollisionLayers::new(2, u32::MAX), ChildOf(body)));
    let zone = game.spawn((Collider::circle(1.0), Sensor, at(0.0, 6.0)));
    game.run(1);
    game.system(move |spatial: SpatialQuery| {
        let (above, all) = (Vec2::new(0.0, 10.0), &SpatialQueryFilter::default());
        let first =
            |filter| spatial.cast_ray(above, Dir2::NEG_Y, f32::INFINITY, &filter).map(|hit| (hit.entity, hit.distance));
        assert_eq!(first(default()), Some((ball, 6.0)));
        assert_eq!(first(SpatialQueryFilter::from_mask(1)), Some((floor, 10.0)));
        assert_eq!(first(SpatialQueryFilter::from_excluded_entities([body])), Some((floor, 10.0)));
        assert_eq!(first(SpatialQueryFilter::from_excluded_entities([ball, floor])), None);
        assert_eq!(first(all.clone().with_sensors()), Some((zone, 3.0)));
        assert_eq!(spatial.cast_ray(above, Dir2::NEG_Y, 5.0, all), None);
        let entities = |hits: Vec<CastHit>| Vec::from_iter(hits.iter().map(|hit| hit.entity));
        assert_eq!(entities(spatial.ray_hits(above, Dir2::NEG_Y, 20.0, all)), [ball, floor]);

        let (plank, upright) = (Collider::rectangle(2.0, 0.5), Isometry2d::new(above, Rot2::FRAC_PI_2));
        for distance in [20.0, f32::INFINITY] {
            let hit = spatial.cast_shape(&plank, upright, Dir2::NEG_Y, distance, all).unwrap();
            near(hit.distance, 5.0, 0.01);
            near_point(hit.normal, [0.0, 1.0], 0.01);
        }
        assert_eq!(entities(spatial.shape_hits(&plank, above, Dir2::NEG_Y, 20.0, all)), [ball, floor]);
        assert_eq!(spatial.point_intersections(Vec2::new(0.5, 3.0), all), [ball]);
        assert_eq!(spatial.rect_intersections(Rect::new(-1.0, -1.0, 1.0, 9.0), all), [floor, ball]);
        assert_eq!(spatial.shape_intersections(&plank, Vec2::new(1.5, 3.0), all), [ball]);
        let nearest = spatial.project_point(Vec2::new(9.0, 1.0), f32::INFINITY, all).unwrap();
        assert_eq!(nearest.entity, floor);
        near_point(nearest.point, [9.0, 0.0], 1e-4);
    });
}

#[test]
fn contacts_are_listed_even_asleep() {
    let mut game = Game::new();
    let (floor, block, other) = (game.floor(), game.block(0.0, 0.5), game.block(5.0, 0.5));
    game.run(2 * HZ);
    assert!(game.has::<Sleeping>(block));
    game.system(move |collisions: Collisions| {
        assert!(
            collisions.contains(block, floor)
                && collisions.contains(floor, block)
                && !collisions.contains(block, other)
        );
        assert_eq!(collisions.entities_colliding_with(floor).count(), 2);
        let contact = collisions.contacts(block).next().unwrap();
        assert_eq!(contact.entity, floor);
        near_point(contact.normal, [0.0, 1.0], 1e-3);
        near(contact.force, 9.81, 0.5);
    });
}

#[test]
fn forces_act_for_one_step_and_reach_a_body_that_is_just_spawned() {
    let mut game = Game::weightless();
    let [pushed, struck, twisted] = [0.0, 5.0, 10.0].map(|y| game.block(0.0, y));
    game.system(move |mut forces: Forces| {
        forces.apply_force(pushed, Vec2::new(HZ as f32, 0.0));
        forces.apply_linear_impulse_at_point(struck, Vec2::X, Vec2::new(0.0, 4.5));
        forces.apply_torque(twisted, HZ as f32 / 6.0);
        forces.apply_angular_impulse(twisted, 1.0 / 6.0);
    });
    game.run(10);
    near_point(game.velocity(pushed), [1.0, 0.0], 1e-3);
    near_point(game.velocity(struck), [1.0, 0.0], 1e-3);
    near(game.get::<AngularVelocity>(struck).0, 3.0, 1e-2);
    near(game.get::<AngularVelocity>(twisted).0, 2.0, 1e-2);
}

#[test]
fn forces_do_not_pile_up_in_a_pause() {
    let mut game = Game::weightless();
    let block = game.block(0.0, 0.0);
    game.add_systems(FixedUpdate, move |mut forces: Forces| forces.apply_force(block, Vec2::X));
    game.clock().pause();
    game.run(HZ);
    game.clock().unpause();
    game.run(HZ);
    near(game.velocity(block).x, 1.0, 0.02);
}

#[test]
fn a_platform_that_is_moved_carries_its_load_and_stops() {
    let mut game = Game::new();
    let platform = game.spawn((RigidBody::Kinematic, Collider::rectangle(4.0, 1.0)));
    let load = game.block(0.0, 1.0);
    for step in 1..=2 * HZ {
        game.system(move |mut forces: Forces| forces.move_to(platform, Vec2::new(0.01 * step as f32, 0.0)));
        game.run(1);
    }
    game.run(HZ);
    near(game.position(load).x, 1.28, 0.1);
    assert_eq!(game.velocity(platform), Vec2::ZERO);
}

#[test]
fn a_blast_pushes_outward() {
    let mut game = Game::weightless();
    let blocks = [-2.0, 2.0].map(|x| game.block(x, 0.0));
    game.system(|mut forces: Forces| forces.explode(Vec2::ZERO, 5.0, 10.0));
    game.run(1);
    assert!(game.velocity(blocks[0]).x < -3.0 && game.velocity(blocks[1]).x > 3.0);
}
