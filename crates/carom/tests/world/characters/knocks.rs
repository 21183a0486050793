//! Blows, blasts and joints, which move the hero.

use carom::{BodyType, Carve, Explosion, Joint};

use super::*;

#[test]
fn a_blow_moves_it_by_their_masses_if_it_allows() {
    for (knockback, mass) in [(0.0, 30.0), (1.0, 30.0), (1.0, 0.1)] {
        each_game(|game| {
            game.floor();
            game.hero.knockback = knockback;
            let shape = game.rect([-0.5, -0.5], [0.5, 0.5]).density(mass).friction(0.0);
            let ram = game.add(
                Body::dynamic().at([-2.0, 0.9]).velocity([8.0, 0.0]).gravity_scale(0.0).lock_rotation(true),
                shape,
            );
            let path = game.run(0.0, 0.3);
            let speeds = path.windows(2).map(|pair| (pair[1].0.x - pair[0].0.x) * game.variant.hz);
            let shared = knockback * 8.0 * mass / (mass + game.hero.mass);
            near(format!("struck by {mass} kg"), speeds.fold(0.0, f32::max), shared, 0.1);
            assert_eq!(game.place(ram).x > 0.0, shared > 4.0);
            game.world.remove(ram).unwrap();
            game.run(0.0, 0.6);
            assert_eq!(game.hero.knock, Vec2::ZERO);
        });
    }
}

#[test]
fn a_blast_throws_it_if_it_allows_and_its_crater_leaves_it_whole() {
    for knockback in [0.0, 1.0] {
        each_game(|game| {
            game.floor();
            game.hero.knockback = knockback;
            game.run(0.0, 0.1);
            let (metre, area) = (game.variant.scale.x, game.world.body(game.hero.body()).unwrap().area());
            game.world.explode(Explosion::new(game.point([-1.0, 0.1]), 5.0 * metre, 6.0)).unwrap();
            let cuts = game.world.carve(Carve::new(Shape::circle(metre).at(game.point([-1.1, 0.9])))).unwrap();
            assert!(cuts.len() == 1 && game.world.body(game.hero.body()).unwrap().area() == area);
            let path = game.run(0.0, 2.0);
            assert_eq!([highest(&path) > 0.1, game.at().x > 2.0], [knockback > 0.0; 2], "{:?}", game.at());
            assert!(game.hero.ground().is_some());
        });
    }
}

#[test]
fn it_swings_on_a_rope_and_flies_off_with_its_speed() {
    each_game(|game| {
        let (hook, hero) = (game.block([2.9, 5.0], [3.1, 5.2]), game.hero.body());
        let rope = Joint::rope(hook, hero, game.point([3.0, 5.0]), game.point([0.0, 1.0]));
        let rope = game.world.add_joint(rope).unwrap();
        let path = game.run(0.0, 4.6 + 1.15);
        let lengths = path.iter().map(|step| step.0.distance(vec2(3.0, 4.0)));
        lengths.for_each(|length| near("length", length, 5.0, 0.02));
        near("far side", path.iter().map(|step| step.0.x).fold(0.0, f32::max), 6.0, 0.1);
        game.world.remove_joint(rope).unwrap();
        let from = game.at();
        game.run(0.0, 0.5);
        near("flight", game.at().x - from.x, 0.5 * 20.0_f32.sqrt(), 0.1);
        assert_eq!(game.world.body(hero).unwrap().body_type(), BodyType::Kinematic);
    });
}

#[test]
fn it_hangs_from_a_chain_of_links() {
    each_game(|game| {
        let (last, end) = game.chain([-3.0, 1.8], [0.5, 0.0], 6, 0.2);
        game.world.add_joint(Joint::hinge(last, game.hero.body(), end)).unwrap();
        // The chain's own fall can whip the hero above where it started, so the bound is on their energy together.
        let potential = |game: &Game| {
            let each = game.world.bodies().map(|body| body.mass() * body.center().y / game.variant.scale.y);
            each.sum::<f32>()
        };
        let mut path = game.run(0.0, 1.0 / game.variant.hz);
        let start = potential(game);
        for _ in 0..6 * game.variant.hz as usize {
            path.extend(game.run(0.0, 1.0 / game.variant.hz));
            assert!(potential(game) < start + 0.05);
        }
        assert!(path.iter().all(|step| step.0.distance(vec2(-3.0, 0.0)) < 3.2));
        assert!(path.iter().any(|step| step.0.x < -5.0));
    });
}

#[test]
fn it_walks_on_a_leash_and_drags_only_what_it_could_push() {
    for (density, wanted) in [(1.0, 8.0), (30.0, 2.0)] {
        each_game(|game| {
            game.floor();
            game.block([1.0, 0.0], [30.0, 0.2]);
            let sled = game.add(Body::dynamic().at([-12.0, 0.0]), game.rect([-1.0, 0.0], [1.0, 0.5]).density(density));
            let rope = Joint::rope(sled, game.hero.body(), game.point([-11.0, 0.3]), game.point([0.0, 0.3]));
            game.world.add_joint(rope.length(13.0 * game.variant.scale.x)).unwrap();
            game.run(2.0, 4.0);
            near(format!("with {density} kg"), game.at(), [wanted, 0.2], 0.4);
            let from = game.at();
            game.run(0.0, 1.0);
            near("at rest", game.at(), from, 0.02);
        });
    }
}
