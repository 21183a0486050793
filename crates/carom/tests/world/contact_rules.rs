//! Ignored pairs, mixing rules, bumpers and the pre-solve hook.

use carom::{Body, BodyId, Mix, PreSolve, Scene, Shape, Slice, World};

use crate::common::*;

fn run_with(world: &mut World, steps: usize, mut hook: impl FnMut(&mut PreSolve)) {
    (0..steps).for_each(|_| world.step_with(&mut hook));
}

/// A floor whose top is at y = 0, as `change` leaves it.
fn ground(world: &mut World, change: impl Fn(Shape) -> Shape) -> BodyId {
    world.add(Body::fixed().at([0.0, -1.0]).with(change(Shape::rect(200.0, 2.0)))).unwrap()
}

#[test]
fn an_ignored_pair_passes_through_and_nothing_else_does() {
    let mut world = world(10.0);
    world.add(floor()).unwrap();
    let shelf = world.add(Body::fixed().at([0.0, 2.0]).with(Shape::rect(9.0, 0.2))).unwrap();
    let [ghost, other] = [0.0, 3.0].map(|x| put(&mut world, Shape::rect(1.0, 1.0), [x, 2.6], [0.0, 0.0]));
    run(&mut world, 90);
    world.set_ignored(ghost, shelf, true).unwrap();
    world.step();
    assert_eq!(world.events().ends().len(), 1);
    let pieces = world.slice(Slice::along([[0.0, 5.0], [0.0, 1.0]])).unwrap().remove(0).pieces;
    let mut world = World::load(&world.save_without_cache()).unwrap();
    run(&mut world, 90);
    pieces.iter().for_each(|&piece| near("piece", world.body(piece).unwrap().center().y, 0.5, 0.01));
    near("other", at(&world, other).y, 2.6, 0.01);

    world.set_ignored(shelf, ghost, false).unwrap();
    world.body_mut(ghost).unwrap().set_at([-2.0, 4.0]).unwrap();
    run(&mut world, 90);
    near("heeded again", at(&world, ghost).y, 2.6, 0.01);
    world.remove(pieces[1]).unwrap();
    assert_eq!(world.ignored().len(), 0);
    assert!(world.set_ignored(shelf, shelf, true).is_err() && world.set_ignored(shelf, pieces[1], true).is_err());
}

#[test]
fn a_scene_ignores_pairs_by_name() {
    let text = r#"{"ignore": [["pane", "ball"]], "script": [{"step": 60, "unignore": ["ball", "pane"]}], "bodies": [
        {"name": "pane", "type": "fixed", "shapes": [{"type": "rect", "size": [9, 0.1], "restitutionMix": "min"}]},
        {"name": "ball", "at": [0, -1], "velocity": [0, 9], "shapes": [{"type": "circle", "radius": 0.2, "restitution": 1}]}]}"#;
    let scene = Scene::from_json(text).unwrap();
    assert_eq!(Scene::from_json(&serde_json::to_string(&scene).unwrap()).unwrap(), scene);
    let mut world = World::load(&World::from_scene(&scene).unwrap().save()).unwrap();
    run(&mut world, 150);
    near("on the pane", at(&world, world.find("ball").unwrap()).y, 0.25, 0.01);
    let error =
        World::from_scene(&Scene::from_json(&text.replace(r#"["pane", "ball"]"#, r#"["pane", "bal"]"#)).unwrap());
    assert_eq!(error.unwrap_err().to_string(), "ignore[0]: no body is called `bal`");
}

#[test]
fn each_mixing_rule_holds_in_a_slide_and_in_a_bounce() {
    let rules =
        [(Mix::GeometricMean, 0.4), (Mix::Average, 0.5), (Mix::Min, 0.2), (Mix::Multiply, 0.16), (Mix::Max, 0.8)];
    for (rule, mixed) in rules {
        // The later rule wins, whichever shape has it.
        let mut world = world(10.0);
        ground(&mut world, |shape| {
            shape.friction(0.2).friction_mix(rule).restitution_mix(Mix::GeometricMean).restitution(0.2)
        });
        let sled = put(
            &mut world,
            Shape::rect(2.0, 0.2).friction(0.8).friction_mix(Mix::GeometricMean),
            [0.0, 0.1],
            [9.0, 0.0],
        );
        let ball = Body::dynamic().at([-9.0, 2.0]).velocity([0.0, -10.0]).gravity_scale(0.0);
        let ball = world.add(ball.with(Shape::circle(0.2).restitution(0.8).restitution_mix(rule))).unwrap();
        run(&mut world, 60);
        near(format!("slide, {rule:?}"), velocity(&world, sled).x, 9.0 - 10.0 * mixed, 0.05);
        near(format!("bounce, {rule:?}"), velocity(&world, ball).y, 10.0 * mixed, 1e-3);
    }
}

#[test]
fn a_bumper_adds_speed_up_to_the_limit_and_lets_nothing_out() {
    let mut world = world(0.0);
    let walls = room(1.0, 0.2).shapes.into_iter().map(|wall| wall.restitution(1.5).friction(0.0));
    world.add(walls.fold(Body::fixed(), Body::with)).unwrap();
    let ball = put(&mut world, Shape::circle(0.1), [0.0, 0.0], [2.0, 0.0]);
    run(&mut world, 15);
    near("after one bounce", velocity(&world, ball), [-3.0, 0.0], 1e-4);
    for _ in 0..300 {
        world.step();
        assert!(at(&world, ball).abs().max_element() < 0.45 && velocity(&world, ball).is_finite());
    }
    assert!(velocity(&world, ball).length() > 1000.0);
}

#[test]
fn a_bumper_with_friction_gives_its_whole_kick_to_any_shape() {
    for (shape, sideways) in [(Shape::circle(0.2), 0.0), (Shape::circle(0.2), 3.0), (Shape::rect(0.6, 0.4), 0.0)] {
        let mut world = world(0.0);
        ground(&mut world, |shape| shape.restitution(1.4));
        let body = put(&mut world, shape, [0.0, 1.0], [sideways, -5.0]);
        run(&mut world, 20);
        near("rebound", velocity(&world, body).y, 7.0, 0.01);
    }
}

#[test]
fn a_cancelled_contact_lets_through_at_any_speed_with_no_event() {
    for (speed, restitution) in [(0.3, 0.0), (5.0, 0.0), (5.0, 0.5), (300.0, 0.0), (300.0, 1.0)] {
        let mut world = world(0.0);
        let pane = world.add(Body::fixed().with(Shape::rect(0.1, 9.0).pre_solve(true))).unwrap();
        let shape = Shape::rect(0.3, 0.3).restitution(restitution);
        let [passes, stops] = [2.0, -2.0].map(|y| put(&mut world, shape.clone(), [-0.4, y], [speed, 0.0]));
        for _ in 0..180 {
            world.step_with(|contact| {
                assert_eq!(contact.own.body, pane);
                if contact.other.body == passes {
                    contact.cancel();
                }
            });
            assert!(world.events().begins().iter().all(|touch| touch.b == stops));
        }
        assert_eq!(velocity(&world, passes).x, speed);
        near(format!("stopped from {speed}"), velocity(&world, stops).x, -restitution * speed, 0.01);
    }
}

#[test]
fn the_hook_sees_an_impact_where_it_happens_and_no_near_miss() {
    let mut world = world(0.0);
    world.add(Body::fixed().with(Shape::circle(1.0).pre_solve(true))).unwrap();
    let [striker, _] = [0.9, -1.6].map(|y| put(&mut world, Shape::circle(0.5), [-9.0, y], [100.0, 0.0]));
    let mut seen = Vec::new();
    run_with(&mut world, 5, |contact| {
        contact.set_restitution(1.0).unwrap();
        assert!(contact.set_friction(f32::NAN).is_err() && contact.set_restitution(-1.0).is_err());
        seen.push(contact.clone());
    });
    let [contact] = &seen[..] else { panic!("{seen:?}") };
    assert_eq!(contact.other.body, striker);
    near("point", contact.point, [-0.8, 0.6], 1e-3);
    near("normal", contact.normal, [-0.8, 0.6], 1e-3);
    near("speed", contact.speed(), 80.0, 0.1);
    near("rebound", velocity(&world, striker).dot(contact.normal), 80.0, 0.1);
}

#[test]
fn the_hook_sets_friction_and_surface_speed_for_one_step_at_a_time() {
    let mut world = world(10.0);
    ground(&mut world, |shape| shape.pre_solve(true));
    let [carried, skater] = [0.0, 20.0].map(|x| put(&mut world, Shape::rect(2.0, 0.4), [x, 0.2], [1.0, 0.0]));
    let dropped = Body::dynamic().at([-20.0, 0.5]).velocity([0.0, -30.0]).lock_rotation(true);
    let dropped = world.add(dropped.with(Shape::circle(0.2))).unwrap();
    let hook = |contact: &mut PreSolve| match contact.other.body == skater {
        true => contact.set_friction(0.0).unwrap(),
        false => contact.set_surface_speed(3.0).unwrap(),
    };
    run_with(&mut world, 1, hook);
    near("in the impact", velocity(&world, dropped).x, 3.0, 0.01);
    run_with(&mut world, 60, hook);
    near("carried", velocity(&world, carried).x, 3.0, 0.01);
    near("on ice", velocity(&world, skater).x, 1.0, 0.01);
    run(&mut world, 120);
    assert!(all_asleep(&world));
}

#[test]
fn a_trapdoor_drops_a_pile_that_rested_on_it() {
    let mut world = world(10.0);
    ground(&mut world, |shape| shape.pre_solve(true));
    let pile = [0.5, 1.5, 2.5].map(|y| put(&mut world, Shape::rect(1.0, 1.0), [0.0, y], [0.0, 0.0]));
    run_with(&mut world, 20, |_| {});
    near("held", at(&world, pile[2]).y, 2.5, 0.01);
    run_with(&mut world, 60, PreSolve::cancel);
    near("fallen", at(&world, pile[2]).y, -2.5, 0.15);
}

#[test]
fn the_hook_is_asked_the_same_on_any_number_of_threads() {
    fn is_shared(_: &(impl Clone + Send + Sync)) {}
    let play = |threads| {
        let (mut world, mut dice, mut asked) = (world(10.0), Dice(5), Vec::new());
        is_shared(&world);
        world.set_threads(threads);
        world.add(room(26.0, 1.0)).unwrap();
        for index in 0..3600 {
            let place = [(index % 60) as f32 * 0.4 - 12.0, (index / 60) as f32 * 0.4 - 12.8];
            put(&mut world, Shape::circle(0.2).pre_solve(index % 3 == 0), place, 3.0 * dice.direction());
        }
        run_with(&mut world, 10, |contact| {
            asked.push((contact.own.body, contact.other.body));
            match dice.between(0.0, 2.0) {
                draw if draw < 1.0 => contact.set_restitution(draw).unwrap(),
                draw if draw < 1.2 => contact.cancel(),
                _ => {}
            }
        });
        assert!(asked.len() > 10_000);
        (world.hash(), asked)
    };
    assert!(play(1) == play(2));
}
