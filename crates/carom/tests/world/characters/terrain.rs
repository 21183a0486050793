//! Walking and jumping on what stands still.

use carom::Sprite;
use carom::geometry::Mask;

use super::*;
use crate::common::Dice;

#[test]
fn a_jump_follows_the_closed_form_and_lands_exactly() {
    each_game(|game| {
        let floor = game.floor();
        game.run(0.0, 0.1);
        game.jump(5.0);
        let path = game.run(2.0, 1.5);
        near("height", highest(&path), 1.25, 1e-3);
        near("landing", game.at(), [3.0, 0.0], 5e-3);
        assert_eq!((game.hero.ground().unwrap().body, game.hero.velocity.y), (floor, 0.0));
        game.run(0.0, 1.0);
        assert!(game.world.body(game.hero.body()).unwrap().is_asleep());
    });
}

#[test]
fn walls_and_ceilings_stop_it_and_it_does_not_stick_to_them() {
    each_game(|game| {
        game.floor();
        let ceiling = game.block([-9.0, 2.5], [9.0, 3.0]);
        (0..10).for_each(|row| _ = game.block([2.0, 0.25 * row as f32], [2.01, 0.25 * (row + 1) as f32]));
        game.run(300.0, 0.1);
        near("at the wall", game.at(), [1.7, 0.0], 1e-3);
        assert_eq!((game.hero.wall().unwrap().normal.round(), game.hero.velocity.x), (Vec2::NEG_X, 0.0));
        game.jump(60.0);
        while game.hero.ceiling().is_none() {
            game.run(5.0, 1.0 / game.variant.hz);
            assert!(game.hero.ground().is_none());
        }
        assert_eq!(game.hero.ceiling().unwrap().body, ceiling);
        game.run(5.0, 0.3);
        near("falling freely", game.at(), [1.7, 0.7 - 0.45], 1e-3);
    });
}

#[test]
fn it_runs_over_the_seams_of_uneven_tiles() {
    each_game(|game| {
        let mut dice = Dice(1);
        game.hero.step_height = 0.0;
        for tile in -10..60 {
            let top = if tile < 20 { 0.0 } else { dice.between(-0.001, 0.001) };
            game.block([0.3 * tile as f32, -0.3], [0.3 * (tile + 1) as f32, top]);
        }
        game.run_freely(6.0, 2.5);
        game.run_freely(-0.7, 2.0);
    });
}

#[test]
fn it_fits_a_corridor_of_its_own_height_and_a_shaft_of_its_own_width() {
    each_game(|game| {
        game.block([-9.0, -9.0], [5.0, 0.0]);
        (1..5).for_each(|tile| _ = game.block([tile as f32, 1.8], [tile as f32 + 1.0, 3.0]));
        game.block([5.6, -9.0], [7.0, 3.0]);
        game.run_freely(4.0, 1.0);
        game.run(4.0, 1.5);
        assert!(game.at().y < -3.0, "{}", game.at());
    });
}

#[test]
fn it_walks_up_and_down_slopes_and_stands_still_on_them() {
    for degrees in [10.0, 30.0, 45.0, 50.0_f32] {
        each_game(|game| {
            game.floor();
            game.slope(degrees, 20);
            game.run_freely(4.0, 2.0);
            near("height", game.at().y, 7.0 * degrees.to_radians().tan(), 0.37);
            let stood = game.at();
            game.run(0.0, 1.0);
            near("standing", game.at(), stood, 1e-3);
            game.run_freely(-20.0, 0.5);
            near("back down", game.at().y, 0.0, 1e-3);
        });
    }
}

#[test]
fn it_cannot_climb_a_steep_slope_and_slides_down_it() {
    for degrees in [55.0, 70.0_f32] {
        each_game(|game| {
            game.floor();
            game.slope(degrees, 10);
            assert!(highest(&game.run(5.0, 1.0)) < 0.01);
            assert!(game.hero.ground().is_some() && game.hero.wall().is_some());
            // The first has a box's corner land on a seam.
            for x in [3.2001, 3.31, 4.0] {
                game.put([x, (x - 0.6) * degrees.to_radians().tan()]);
                let path = game.run(0.0, 2.0);
                near("slid down", path.last().unwrap().0.y, 0.0, 0.3);
            }
        });
    }
}

#[test]
fn it_takes_stairs_up_to_its_step_height_at_any_speed() {
    for (rise, tread, speed) in [(0.2, 0.3, 3.0), (0.35, 0.8, 0.5), (0.35, 0.8, 8.0), (0.1, 0.1, 2.0)] {
        each_game(|game| {
            println!("stairs of {rise} by {tread} at {speed}");
            game.floor();
            (0..4)
                .for_each(|stair| _ = game.block([1.0 + tread * stair as f32, 0.0], [9.0, rise * (stair + 1) as f32]));
            game.run_freely(speed, 4.0 / speed);
            near("top", game.at().y, 4.0 * rise, 1e-3);
            game.run_freely(-speed, 4.0 / speed);
            near("bottom", game.at().y, 0.0, 1e-3);
        });
    }
}

#[test]
fn it_steps_into_a_low_doorway_and_over_a_bevelled_kerb() {
    each_game(|game| {
        game.floor();
        game.block([1.0, 0.0], [2.0, 0.08]);
        game.block([1.0, 1.95], [2.0, 3.0]);
        game.add(Body::fixed(), game.polygon([[3.0, 0.0], [9.0, 0.0], [9.0, 0.2], [3.1, 0.2]]));
        game.run_freely(1.0, 4.0);
        near("on the kerb", game.at().y, 0.2, 1e-3);
    });
}

#[test]
fn wedged_between_steep_slopes_it_stands() {
    each_game(|game| {
        for side in [-1.0, 1.0] {
            game.add(Body::fixed(), game.polygon([[0.2, -3.0], [0.2 + side, -3.0], [0.2 + side, -0.5]]));
        }
        game.run(0.0, 1.5);
        assert!(game.run(0.0, 0.5).iter().all(|step| step.1 && (step.0.x - 0.2).abs() < 2e-3), "{}", game.at());
    });
}

#[test]
fn it_crosses_a_tile_map_and_falls_into_a_crater_that_is_carved_under_it() {
    each_game(|game| {
        let cells = Mask::from_fn(200, 40, |x, y| y >= 20 - u32::from(x % 7 == 0 && x > 104)).unwrap();
        game.add(Body::fixed(), Shape::sprite(Sprite::tiles(cells, 0.25 * game.variant.scale.x)));
        game.run_freely(8.0, 2.0);
        let feet = game.world.body(game.hero.body()).unwrap().at();
        let crater = Shape::circle(2.0 * game.variant.scale.x).at(feet);
        let (top, ground) = (game.at().y, game.hero.ground().unwrap().body);
        game.world.carve(carom::Carve::new(crater).body(ground)).unwrap();
        game.run(0.0, 1.0);
        near("in the crater", game.at().y, top - 2.0, 0.04);
        assert!(game.hero.ground().is_some());
    });
}

#[test]
fn a_high_step_stops_it_and_a_deep_drop_is_a_fall() {
    each_game(|game| {
        game.floor();
        game.block([1.0, 0.0], [3.0, 0.38]);
        game.run(3.0, 1.0);
        near("stopped", game.at(), [0.7, 0.0], 1e-3);
        game.block([5.0, 0.0], [7.0, 1.0]);
        game.put([6.0, 1.0]);
        game.run(0.0, 0.1);
        assert!(game.run(3.0, 1.5).iter().filter(|step| !step.1).count() as f32 > 0.3 * game.variant.hz);
    });
}

#[test]
fn without_gravity_it_slides_along_walls() {
    each_game(|game| {
        game.world.set_gravity([0.0, 0.0]).unwrap();
        (-5..9).for_each(|row| _ = game.block([1.0, row as f32], [2.0, row as f32 + 1.0]));
        game.jump(2.0);
        game.run(3.0, 2.0);
        near("along the wall", game.at(), [0.7, 4.0], 5e-3);
        assert!(game.hero.wall().is_some() && game.hero.ground().is_none());
    });
}

#[test]
fn it_never_ends_a_step_inside_rough_ground_and_gets_out_if_put_there() {
    each_game(|game| {
        let mut dice = Dice(4);
        let hills =
            (-60..=60).map(|x| [0.25 * x as f32, dice.between(-0.5, 0.0) + (0.2 * x as f32).sin()]).collect::<Vec<_>>();
        game.add(Body::fixed(), game.polygon(hills.into_iter().chain([[15.0, -3.0], [-15.0, -3.0]])));
        game.put([0.0, -0.4]);
        for _ in 0..100 {
            if game.hero.ground().is_some() && dice.between(0.0, 1.0) < 0.3 {
                game.jump(dice.between(1.0, 6.0));
            }
            game.run(dice.between(-9.0, 9.0) - game.at().x, 0.15);
            let parts = |id| game.world.body(id).unwrap().parts().map(|part| part.1);
            let (own, pose) = (parts(game.hero.body()).next().unwrap(), carom::Pose::IDENTITY);
            let ground = parts(game.world.bodies().last().unwrap().id());
            let gaps = ground.map(|part| carom::geometry::Manifold::between(&part, pose, &own, pose).separation());
            assert!(
                gaps.fold(f32::MAX, f32::min) > -1e-3 * game.variant.scale.x && !game.hero.is_crushed(),
                "{}",
                game.at()
            );
        }
    });
}

#[test]
fn it_is_never_stopped_by_ground_that_is_rough_but_not_steep() {
    for (seed, spacing) in [(1, 0.02), (2, 0.1), (3, 0.4)] {
        each_game(|game| {
            let (mut dice, mut height) = (Dice(seed), 0.0);
            let ridge = |index: i32| {
                height += spacing * dice.between(-1.1, 1.1);
                [spacing * index as f32 - 1.0, height]
            };
            let ridge: Vec<_> = (0..=(10.0 / spacing) as i32).map(ridge).collect();
            game.add(Body::fixed(), game.polygon(ridge.into_iter().chain([[9.0, -9.0], [-1.0, -9.0]])));
            game.put([0.0, 1.2]);
            game.run(0.0, 1.0);
            game.run_freely(7.0, 1.0);
            game.run_freely(-1.5, 2.0);
        });
    }
}

#[test]
fn in_a_maze_of_tiles_it_is_stopped_only_by_what_is_there() {
    each_game(|game| {
        let mut dice = Dice(9);
        for (x, y) in (-8..=8_i32).flat_map(|x| (-8..=8_i32).map(move |y| (x, y))) {
            if x.abs() == 8 || y.abs() == 8 || (dice.between(0.0, 1.0) < 0.2 && x.abs() + y.abs() > 2) {
                game.add(Body::fixed().at([0.9 * x as f32, 0.9 * y as f32]), game.rect([0.0, 0.0], [0.9, 0.9]));
            }
        }
        for _ in 0..150 {
            if dice.between(0.0, 1.0) < 0.4 {
                game.jump(dice.between(1.0, 12.0));
            }
            let (speed, before) = (dice.between(-12.0, 12.0), game.at());
            let path = game.run(speed, 0.1);
            let (scale, query) = (game.variant.scale, game.world.query().without(game.hero.body()));
            let feet = game.world.body(game.hero.body()).unwrap().at();
            let core = Shape::capsule(scale * vec2(0.0, 0.3), scale * vec2(0.0, 1.5), 0.298 * scale.x).at(feet);
            assert!(!query.overlaps(&core).unwrap() && !game.hero.is_crushed(), "inside at {path:?} from {before}");
            for surface in [game.hero.ground(), game.hero.wall(), game.hero.ceiling()].into_iter().flatten() {
                // The middle of a seam has a tile on both sides.
                let outside = surface.point + 0.01 * scale.x * surface.normal;
                let around = [-0.005, 0.005].map(|side| outside + side * scale.x * surface.normal.perp());
                assert!(around.iter().any(|&point| query.at_point(point).unwrap().is_empty()), "{surface:?}");
            }
        }
    });
}
