//! The character controller. Levels are written in metres with y up, and each is played in every [`Variant`].

use carom::{Body, BodyId, Character, Settings, Shape, Vec2, World, YAxis, vec2};

use crate::common::{Dice, near};

#[derive(Clone, Copy, Debug)]
struct Variant {
    /// From metres with y up to the world's units.
    scale: Vec2,
    hz: f32,
    /// Where the level's origin is, in metres.
    offset: f32,
}

/// A hero 0.6 m wide and 1.8 m high, whose origin is between its feet.
struct Game {
    variant: Variant,
    world: World,
    hero: Character,
}

fn each_game(play: impl Fn(&mut Game)) {
    let worlds = [(vec2(1.0, 1.0), 60.0, 0.0), (vec2(32.0, -32.0), 60.0, 300.0), (vec2(1.0, 1.0), 240.0, -7.0)];
    for (is_capsule, (scale, hz, offset)) in [false, true].into_iter().flat_map(|shape| worlds.map(|w| (shape, w))) {
        let variant = Variant { scale, hz, offset };
        println!("{variant:?}, capsule: {is_capsule}");
        let settings = Settings::default().pixels_per_meter(scale.x).gravity(scale * vec2(0.0, -10.0)).hz(hz);
        let mut world =
            World::with_settings(settings.y_axis(if scale.y < 0.0 { YAxis::Down } else { YAxis::Up })).unwrap();
        let shape = match is_capsule {
            true => Shape::capsule(scale * vec2(0.0, 0.3), scale * vec2(0.0, 1.5), 0.3 * scale.x),
            false => Shape::rect(0.6 * scale.x, 1.8 * scale.x).at(scale * vec2(0.0, 0.9)),
        };
        let body = world.add(Body::kinematic().at([offset * scale.x, 0.0]).with(shape)).unwrap();
        play(&mut Game { variant, hero: Character::new(&world, body).unwrap(), world });
    }
}

impl Game {
    fn add(&mut self, body: Body, shape: Shape) -> BodyId {
        let Variant { scale, offset, .. } = self.variant;
        let (at, velocity) = (scale * (body.at + vec2(offset, 0.0)), scale * body.velocity);
        self.world.add(body.at(at).velocity(velocity).with(shape)).unwrap()
    }

    fn polygon(&self, points: impl IntoIterator<Item = [f32; 2]>) -> Shape {
        Shape::polygon(points.into_iter().map(|point| self.variant.scale * Vec2::from(point)))
    }

    fn rect(&self, [left, bottom]: [f32; 2], [right, top]: [f32; 2]) -> Shape {
        self.polygon([[left, bottom], [right, bottom], [right, top], [left, top]])
    }

    fn block(&mut self, min: [f32; 2], max: [f32; 2]) -> BodyId {
        self.add(Body::fixed(), self.rect(min, max))
    }

    fn floor(&mut self) -> BodyId {
        self.block([-30.0, -1.0], [30.0, 0.0])
    }

    /// A slope of separate tiles that rises from x = 1.
    fn slope(&mut self, degrees: f32, tiles: u32) {
        let rise = 0.5 * degrees.to_radians().tan();
        for (x, y) in (0..tiles).map(|tile| (1.0 + 0.5 * tile as f32, rise * tile as f32)) {
            self.add(Body::fixed().at([x, y]), self.polygon([[0.0, -1.0], [0.5, -1.0], [0.5, rise], [0.0, 0.0]]));
        }
    }

    fn place(&self, body: BodyId) -> Vec2 {
        self.world.body(body).unwrap().at() / self.variant.scale - vec2(self.variant.offset, 0.0)
    }

    fn at(&self) -> Vec2 {
        self.place(self.hero.body())
    }

    fn put(&mut self, [x, y]: [f32; 2]) {
        let at = self.variant.scale * vec2(x + self.variant.offset, y);
        self.world.body_mut(self.hero.body()).unwrap().set_at(at).unwrap();
    }

    fn jump(&mut self, speed: f32) {
        self.hero.velocity.y = speed * self.variant.scale.y;
    }

    /// Runs at `speed`, and returns where the hero was after each step and whether it was on the ground.
    fn run(&mut self, speed: f32, seconds: f32) -> Vec<(Vec2, bool)> {
        let steps = (seconds * self.variant.hz).round() as usize;
        let step = |_| {
            self.hero.velocity.x = speed * self.variant.scale.x;
            self.hero.update(&mut self.world).unwrap();
            self.world.step();
            (self.at(), self.hero.ground().is_some())
        };
        (0..steps).map(step).collect()
    }

    /// Runs without leaving the ground or losing any speed.
    #[track_caller]
    fn run_freely(&mut self, speed: f32, seconds: f32) {
        self.run(0.0, 0.1);
        let start = self.at().x;
        let path = self.run(speed, seconds);
        assert_eq!(path.iter().find(|step| !step.1), None, "left the ground");
        near("distance", self.at().x - start, speed * seconds, 0.01);
    }
}

fn highest(path: &[(Vec2, bool)]) -> f32 {
    path.iter().map(|step| step.0.y).fold(f32::MIN, f32::max)
}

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
