//! Platforms, dynamic bodies, sensors and other characters.

use super::*;

#[test]
fn it_walks_up_a_one_way_ramp_and_along_its_seams() {
    each_game(|game| {
        game.floor();
        let ramp = [[1.0, 0.0], [2.0, 0.5], [3.0, 1.5], [4.0, 1.5], [9.0, 1.5]];
        game.add(Body::fixed(), Shape::chain(ramp.map(|point| game.variant.scale * Vec2::from(point))).one_way(true));
        game.run_freely(3.0, 2.0);
        near("on top", game.at().y, 1.5, 1e-3);
        game.run_freely(-3.0, 2.0);
    });
}

#[test]
fn it_rides_platforms_without_lagging_and_keeps_their_speed_in_a_jump() {
    for (velocity, one_way) in [([3.0, 0.0], false), ([-2.0, 6.0], true), ([1.0, -9.0], false)] {
        each_game(|game| {
            let platform = game.add(Body::kinematic(), game.rect([-1.0, -0.2], [1.0, 0.0]).one_way(one_way));
            game.run(0.0, 0.1);
            game.world.body_mut(platform).unwrap().set_velocity(game.variant.scale * Vec2::from(velocity)).unwrap();
            for _ in 0..30 {
                assert!(game.run(0.0, 1.0 / game.variant.hz)[0].1);
                near("riding", game.at(), game.place(platform), 2e-3);
            }
            game.jump(3.0);
            game.run(0.0, 3.0);
            near("landed", game.at(), game.place(platform), 0.02);
        });
    }
}

#[test]
fn a_turning_platform_and_a_conveyor_carry_it() {
    each_game(|game| {
        let belt = game.add(Body::fixed(), game.rect([-9.0, -1.0], [9.0, 0.0]).conveyor(2.0 * game.variant.scale.x));
        game.run(0.0, 1.0);
        near("on the belt", game.at(), [2.0, 0.0], 0.04);
        game.world.remove(belt).unwrap();
        let wheel = game.add(Body::kinematic().at([2.0, -5.0]), Shape::circle(5.0 * game.variant.scale.x));
        game.world.body_mut(wheel).unwrap().set_spin(0.1 * game.variant.scale.y.signum()).unwrap();
        assert!(game.run(0.0, 1.0).iter().all(|step| step.1));
        near("on the wheel", game.at().x, 1.5, 0.06);
    });
}

#[test]
fn a_moving_wall_pushes_it_until_it_is_crushed_and_never_through_a_fixed_one() {
    each_game(|game| {
        game.floor();
        game.block([2.0, 0.0], [2.05, 3.0]);
        game.add(Body::kinematic().velocity([2.0, 0.0]), game.rect([-3.0, 0.1], [-1.0, 3.0]));
        game.run(0.0, 1.0);
        near("pushed", game.at(), [1.3, 0.0], 5e-3);
        assert!(!game.hero.is_crushed());
        game.run(0.0, 0.3);
        near("crushed", game.at(), [1.7, 0.0], 5e-3);
        assert!(game.hero.is_crushed());
    });
}

#[test]
fn it_jumps_up_through_one_way_platforms_and_drops_down_through_them() {
    each_game(|game| {
        game.floor();
        let ends = [-2.0, 2.0].map(|x| game.variant.scale * vec2(x, 1.0));
        game.add(Body::fixed(), Shape::segment(ends[0], ends[1]).one_way(true));
        (-2..2)
            .for_each(|x| _ = game.add(Body::fixed(), game.rect([x as f32, 1.2], [x as f32 + 1.0, 1.5]).one_way(true)));
        game.put([-4.0, 0.0]);
        game.run_freely(4.0, 1.0);
        for (speed, landing) in [(4.2, 0.0), (6.0, 1.5)] {
            game.jump(speed);
            game.run(0.0, 1.5);
            near("after a jump", game.at().y, landing, 1e-3);
        }
        for landing in [1.0, 0.0, 0.0] {
            game.hero.drop_through();
            game.run(0.0, 1.0);
            near("after a drop", game.at().y, landing, 1e-3);
        }
    });
}

#[test]
fn it_pushes_a_light_crate_but_not_a_heavy_one_nor_one_at_a_wall() {
    for (density, wanted) in [(1.0, 5.0), (20.0, 1.5)] {
        each_game(|game| {
            game.floor();
            game.block([6.0, 0.0], [7.0, 3.0]);
            let shape = game.rect([-1.0, 0.0], [1.0, 0.6]).density(density);
            let crate_ = game.add(Body::dynamic().at([1.5, 0.0]), shape);
            game.run(2.0, 3.0);
            near("crate", game.place(crate_), [wanted, 0.0], 0.02);
            near("hero", game.at(), [wanted - 1.3, 0.0], 0.02);
        });
    }
}

#[test]
fn its_weight_tips_a_seesaw() {
    each_game(|game| {
        game.block([-9.0, -2.0], [9.0, -1.0]);
        game.add(Body::fixed(), game.polygon([[-2.5, -1.0], [-1.5, -1.0], [-2.0, -0.2]]));
        game.add(Body::dynamic().at([-2.0, 0.0]), game.rect([-3.0, -0.2], [3.0, 0.0]));
        let path = game.run(0.0, 2.0);
        assert!(path[path.len() / 2..].iter().all(|step| step.1));
        near("sunk", game.at().y, -0.5, 0.1);
    });
}

#[test]
fn it_trips_sensors_and_heeds_filters() {
    each_game(|game| {
        game.floor();
        game.add(Body::fixed(), game.rect([1.0, 0.0], [2.0, 3.0]).collides_with(2));
        let coin = game.add(Body::fixed(), game.rect([3.0, 0.5], [5.0, 1.0]).sensor(true));
        let mut begins = Vec::new();
        for _ in 0..game.variant.hz as usize {
            game.run(4.0, 1.0 / game.variant.hz);
            begins.extend(game.world.events().begins().iter().map(|touch| touch.b));
        }
        assert_eq!(begins, [coin]);
    });
}

#[test]
fn bad_input_is_refused_by_name() {
    let mut world = World::new();
    let ball = Shape::circle(0.5);
    for body in
        [Body::dynamic().with(ball.clone()), Body::kinematic(), Body::kinematic().with(ball.clone()).with(ball.clone())]
    {
        let body = world.add(body).unwrap();
        assert!(Character::new(&world, body).unwrap_err().to_string().starts_with("body:"));
    }
    let body = world.add(Body::kinematic().with(ball.clone()).with(ball.sensor(true))).unwrap();
    let (good, hash) = (Character::new(&world, body).unwrap(), world.hash());
    let mut bad = [good; 4];
    (bad[0].velocity.x, bad[1].max_slope, bad[2].step_height, bad[3].push_force) =
        (f32::NAN, 45.0, -1.0, f32::INFINITY);
    for (mut hero, name) in bad.into_iter().zip(["velocity", "maxSlope", "stepHeight", "pushForce"]) {
        assert!(hero.update(&mut world).unwrap_err().to_string().starts_with(name));
    }
    assert_eq!(world.hash(), hash);
    world.remove(body).unwrap();
    assert_eq!({ good }.update(&mut world), Err(carom::Error::StaleBody));
}

#[test]
fn a_teleport_leaves_the_platform_behind() {
    each_game(|game| {
        game.block([-9.0, -21.0], [9.0, -20.0]);
        game.block([0.3, -20.0], [9.0, -18.0]);
        game.add(Body::kinematic().velocity([5.0, 0.0]), game.rect([-9.0, -1.0], [9.0, 0.0]));
        game.run(0.0, 0.2);
        game.put([0.0, -20.0]);
        game.run(1.0, 0.2);
        near("at the wall", game.at(), [0.0, -20.0], 1e-3);
    });
}

#[test]
fn two_characters_do_not_walk_through_each_other() {
    each_game(|game| {
        game.floor();
        let body = game.add(Body::kinematic().at([3.0, 0.0]), game.rect([-0.3, 0.0], [0.3, 1.8]));
        let mut other = Character::new(&game.world, body).unwrap();
        for _ in 0..game.variant.hz as usize {
            other.velocity.x = -4.0 * game.variant.scale.x;
            other.update(&mut game.world).unwrap();
            game.run(4.0, 1.0 / game.variant.hz);
        }
        near("face to face", game.at(), [1.2, 0.0], 0.07);
        near("apart", game.place(body) - game.at(), [0.6, 0.0], 1e-3);
    });
}
