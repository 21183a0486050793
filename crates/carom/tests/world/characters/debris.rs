//! Debris, bridges and ropes: dynamic bodies that are lighter than the hero.

use carom::Joint;

use super::*;
use crate::common::Dice;

impl Game {
    /// A row of `count` hinged links from a fixed point, each `link` further on. Returns the last and its far end.
    pub fn chain(&mut self, from: [f32; 2], link: [f32; 2], count: usize, thickness: f32) -> (BodyId, Vec2) {
        let (link, mut last) =
            (Vec2::from(link), self.add(Body::fixed().at(from), Shape::circle(1.0).collides_with(0)));
        let size = link.abs().max(Vec2::splat(thickness)) / 2.0;
        for start in (0..count).map(|index| Vec2::from(from) + index as f32 * link) {
            let next = self.add(Body::dynamic().at(start + 0.5 * link), self.rect((-size).into(), size.into()));
            self.world.add_joint(Joint::hinge(last, next, self.point(start))).unwrap();
            last = next;
        }
        (last, self.point(Vec2::from(from) + count as f32 * link))
    }
}

#[test]
fn it_runs_over_debris_at_its_own_speed() {
    for (seed, (size, spacing)) in
        [(0.06, 0.6), (0.12, 0.6), (0.2, 0.6), (0.04, 0.1), (0.15, 0.2)].into_iter().enumerate()
    {
        each_game(|game| {
            let mut dice = Dice(seed as u64);
            game.floor();
            for x in (0..40).map(|index| 2.0 + spacing * index as f32) {
                let [wide, high] = [0; 2].map(|_| size * dice.between(0.3, 0.5));
                let shapes = [
                    game.rect([-wide, -high], [wide, high]),
                    game.polygon([[-wide, -high], [wide, -high], [0.0, high]]),
                    Shape::circle(high * game.variant.scale.x),
                ];
                game.add(Body::dynamic().at([x, high]), shapes[dice.between(0.0, 3.0) as usize].clone());
            }
            game.run(0.0, 0.3);
            let path = game.run(6.0, 3.0);
            let speeds = path.windows(2).map(|pair| (pair[1].0.x - pair[0].0.x) * game.variant.hz);
            speeds.for_each(|speed| near(format!("speed over {size} m"), speed, 3.5, 3.6));
            near(format!("distance over {size} m"), game.at().x, 17.5, 1.0);
            assert!(highest(&path) < 0.6, "thrown {} m up", highest(&path));
        });
    }
}

#[test]
fn it_dribbles_a_ball_and_steps_onto_a_light_board_that_is_stuck() {
    each_game(|game| {
        game.floor();
        let ball = game.add(Body::dynamic().at([1.0, 0.11]), Shape::circle(0.11 * game.variant.scale.x));
        assert!(highest(&game.run(3.0, 1.0)) < 1e-3);
        assert!(game.at().x > 2.9 && game.place(ball).x > game.at().x);

        game.add(Body::dynamic().at([-2.0, 0.0]), game.rect([-1.0, 0.0], [1.0, 0.2]));
        game.block([-9.0, 0.0], [-4.0, 0.2]);
        game.run(-3.0, 3.0);
        near("past the board", game.at(), [-6.0, 0.2], 0.3);
    });
}

#[test]
fn it_crosses_a_hinged_bridge() {
    for speed in [1.5, 5.0] {
        each_game(|game| {
            game.block([-9.0, -1.0], [1.0, 0.0]);
            let bank = game.block([9.0, -1.0], [30.0, 0.0]);
            let (last, end) = game.chain([1.0, -0.1], [0.5, 0.0], 16, 0.2);
            game.world.add_joint(Joint::hinge(last, bank, end)).unwrap();
            game.run(0.0, 1.0);
            game.run(speed, 12.0 / speed);
            near(format!("across at {speed}"), game.at(), [12.0, 0.0], 0.6);
        });
    }
}

#[test]
fn it_shares_its_jump_by_mass_with_what_is_over_it() {
    for (side, mass) in [(0.375, 0.05), (0.375, 0.14), (1.0, 0.14), (0.375, 3.0)] {
        each_game(|game| {
            game.floor();
            let shape = game.rect([-0.5 * side, 0.0], [0.5 * side, side]).density(mass / (side * side));
            game.add(Body::dynamic().at([0.0, 1.8]).lock_rotation(true), shape);
            game.run(0.0, 0.3);
            game.jump(6.0);
            let speed = 6.0 * game.hero.mass / (game.hero.mass + mass);
            near(format!("under {mass} kg"), highest(&game.run(0.0, 1.2)), speed * speed / 20.0, 0.12);
        });
    }
}

#[test]
fn the_end_of_a_rope_does_not_stop_its_jump_but_a_wedged_chip_does() {
    for x in [0.0, 0.1] {
        each_game(|game| {
            game.floor();
            game.chain([x, 6.0], [0.0, -0.4], 10, 0.05);
            game.run(0.0, 0.3);
            game.jump(6.0);
            near("under a rope", highest(&game.run(0.0, 1.2)), 1.55, 0.3);
        });
    }
    each_game(|game| {
        game.floor();
        game.block([-2.0, 2.2], [2.0, 3.0]);
        let chip = game.add(Body::dynamic().at([0.0, 1.8]), game.rect([-0.1, 0.0], [0.1, 0.2]));
        game.run(0.0, 0.3);
        game.jump(6.0);
        let path = game.run(0.0, 0.35);
        near("under a chip", highest(&path), 0.2, 0.02);
        assert!(game.hero.ground().is_some() && game.place(chip).y < 2.0);
    });
}
