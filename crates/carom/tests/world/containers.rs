//! Closed containers keep their cargo however they move, and no step of a landing pack runs on.

use carom::math::Random;
use carom::{Body, BodyId, BodyType, Joint, Shape, Vec2, World, vec2};

use crate::common::*;

/// A closed square of one of four kinds of motion, with up to nine bodies in it.
fn packed(random: &mut Random, motion: u64) -> (World, BodyId, f32) {
    let mut world = world(10.0);
    let (width, wall) = if motion == 3 { (1.0, random.between(0.03, 0.1)) } else { (4.0, random.between(0.02, 0.2)) };
    let (mut container, mut throw) = (room(width, wall), Vec2::ZERO);
    container.body_type = if motion < 2 { BodyType::Kinematic } else { BodyType::Dynamic };
    container.spin = if motion == 1 { 0.0 } else { random.between(-7.0, 7.0) };
    if motion == 3 {
        world.add(room(10.0, 1.0)).unwrap();
        throw = random.between(5.0, 20.0) * Vec2::from_angle(random.between(0.0, 6.3));
    }
    let (spin, container) = (container.spin, world.add(container.velocity(throw)).unwrap());
    if motion == 2 {
        let post = world.add(Body::fixed()).unwrap();
        world.add_joint(Joint::hinge(post, container, Vec2::ZERO).motor(spin, None)).unwrap();
    }
    for spot in 0..random.between(1.0, 10.0) as usize {
        let size = 0.14 * width;
        let shape = match random.between(0.0, 4.0) as u32 {
            0 => Shape::rect(size, size * random.between(0.06, 0.15)),
            1 => Shape::rect(0.5 * size, 0.5 * size),
            2 => Shape::circle(size / 3.0),
            _ => Shape::capsule([-0.5 * size, 0.0], [0.5 * size, 0.0], size / 12.0),
        };
        let place = 0.25 * width * vec2((spot % 3) as f32 - 1.0, (spot / 3) as f32 - 1.0);
        world.add(Body::dynamic().at(place).angle(random.between(0.0, 3.0)).velocity(throw).with(shape)).unwrap();
    }
    (world, container, width)
}

/// Whether the centre of any cargo is ever outside.
fn leaks(seed: u64) -> bool {
    let mut random = Random::new(seed);
    let (mut world, container, width) = packed(&mut random, seed % 4);
    (0..150).any(|step| {
        if seed % 4 == 1 && step % 6 == 0 {
            let jolt = random.between(3.0, 30.0) * Vec2::from_angle(random.between(0.0, 6.3));
            let back = -velocity(&world, container);
            world.body_mut(container).unwrap().set_velocity(if step % 12 == 0 { jolt } else { back }).unwrap();
        }
        world.step();
        let pose = world.body(container).unwrap().pose();
        let mut cargo = world.bodies().filter(|body| body.body_type() == BodyType::Dynamic && body.id() != container);
        cargo.any(|body| pose.to_local(body.center()).abs().max_element() > 0.5 * width + 0.02)
    })
}

#[test]
fn nothing_leaves_a_drum_a_shaken_box_or_a_thrown_crate() {
    let leaking: Vec<_> = (0..2000).filter(|&seed| leaks(seed)).collect();
    assert!(leaking.is_empty(), "seeds {leaking:?} leak");
}

#[test]
fn a_piston_reports_a_crush_only_when_there_is_no_room() {
    let mut world = world(0.0);
    world.add(Body::fixed().at([5.5, 0.0]).with(Shape::rect(1.0, 9.0))).unwrap();
    let piston = world.add(Body::kinematic().at([-0.5, 0.0]).velocity([3.0, 0.0]).with(Shape::rect(1.0, 9.0))).unwrap();
    let body = put(&mut world, Shape::rect(1.0, 1.0), [1.0, 0.0], Vec2::ZERO);
    while world.events().crushes().is_empty() && world.steps() < 200 {
        world.step();
    }
    assert_eq!(
        world.events().crushes().iter().map(|crush| [crush.body, crush.by]).collect::<Vec<_>>(),
        [[body, piston]]
    );
    assert!((3.5..4.3).contains(&at(&world, piston).x), "the piston is at {}", at(&world, piston));
}

#[test]
fn a_bouncy_pack_lands_with_a_bounded_number_of_hits_and_comes_to_rest() {
    let mut world = world(10.0);
    world.add(floor()).unwrap();
    for index in 0..400 {
        let place = 0.5 * vec2((index % 20) as f32, (index / 20 + 4) as f32);
        put(&mut world, Shape::rect(0.5, 0.5).restitution(0.3), place, Vec2::ZERO);
    }
    for _ in 0..120 {
        world.step();
        assert!(world.events().hits().len() < 2000, "step {} has {} hits", world.steps(), world.events().hits().len());
        assert!(world.bodies().all(|body| body.body_type() == BodyType::Fixed || body.at().y > 0.1));
    }
}

#[test]
fn a_bounce_is_drawn_at_the_floor() {
    let mut world = world(0.0);
    world.add(floor()).unwrap();
    let ball = put(&mut world, Shape::circle(0.1).restitution(0.9), [0.0, 0.26], [0.0, -20.0]);
    world.step();
    let mut poses = vec![0.0; 3 * world.body_index_limit()];
    let heights = (0..=100).map(|alpha| {
        world.write_poses(alpha as f32 / 100.0, &mut poses).unwrap();
        assert_eq!(poses[3 * ball.index() + 1], world.body(ball).unwrap().pose_between(alpha as f32 / 100.0).at.y);
        poses[3 * ball.index() + 1]
    });
    near("lowest", heights.fold(1.0, f32::min), 0.1, 0.004);
}

#[test]
fn planks_that_are_hurled_about_a_room_do_not_end_up_through_each_other() {
    for seed in 0..20 {
        let (mut world, mut random) = (world(10.0), Random::new(seed));
        world.add(room(10.0, 1.0)).unwrap();
        let mut plank = |index: i32| {
            let (place, heading) =
                (1.9 * vec2((index % 5 - 2) as f32, (index / 5 - 2) as f32), random.between(0.0, 6.3));
            let body =
                Body::dynamic().at(place).velocity(60.0 * Vec2::from_angle(heading)).spin(random.between(-80.0, 80.0));
            world.add(body.with(Shape::rect(1.4, 0.05))).unwrap()
        };
        let planks: Vec<_> = (0..20).map(&mut plank).collect();
        run(&mut world, 120);
        let ends = |plank| [-0.65, 0.65].map(|x| world.body(plank).unwrap().pose() * vec2(x, 0.0));
        let straddles = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
        for (index, &a) in planks.iter().enumerate() {
            assert!(
                !planks[..index].iter().any(|&b| straddles(ends(a), ends(b)) && straddles(ends(b), ends(a))),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_tiny_elastic_box_keeps_the_energy_of_any_spin_that_it_is_given() {
    let mut world = world(0.0);
    world.add(room(2.0, 1.0)).unwrap();
    world.add(Body::dynamic().angle(0.3).velocity([310.0, 90.0]).with(elastic(Shape::rect(0.03, 0.02)))).unwrap();
    let before = energy(&world);
    run(&mut world, 30);
    near("energy", energy(&world) / before, 1.0, 0.01);
}
