//! The clock, poses between steps, and sending a kinematic body to a pose.

use carom::{Body, Clock, Rot, Shape, Simd, Vec2, vec2};

use crate::common::*;

#[test]
fn any_frame_rate_gives_the_same_steps_and_even_motion() {
    for rate in [24.0, 60.0, 75.0, 144.0_f32] {
        let (mut world, mut clock) = (world(0.0), Clock::new());
        let ball = put(&mut world, Shape::circle(0.5), [0.0, 0.0], [6.0, 0.0]);
        for frame in 1..=2 * rate as u32 {
            let steps = clock.advance(&world, 1.0 / rate).unwrap();
            run(&mut world, steps as usize);
            // What is drawn is one step behind.
            let wanted = 6.0 * (frame as f32 / rate - 1.0 / 60.0).max(0.0);
            near(rate, world.body(ball).unwrap().pose_between(clock.alpha()).at.x, wanted, 1e-4);
        }
        assert_eq!(world.steps(), 120);
    }
}

#[test]
fn a_long_frame_is_capped_and_not_owed_afterward() {
    let (world, mut clock) = (world(0.0), Clock::new());
    assert_eq!([3600.0, 0.0, 1e30, 1.0 / 60.0].map(|seconds| clock.advance(&world, seconds).unwrap()), [8, 0, 8, 1]);
    assert_eq!(Clock::new().max_steps(3).advance(&world, 1.0), Ok(3));
    assert_eq!(Clock::new().advance(&world_at(0.0, 1000.0), 0.02), Ok(20));
    for seconds in [-1.0, f64::NAN, f64::INFINITY] {
        let before = clock;
        assert!(clock.advance(&world, seconds).unwrap_err().to_string().starts_with("seconds:"));
        assert_eq!(clock, before);
    }
}

#[test]
fn a_fast_wheel_is_drawn_turning_forward_about_its_centre() {
    let mut world = world(0.0);
    let wheel = world.add(Body::dynamic().spin(300.0).with(Shape::circle(0.5).at([2.0, 0.0]))).unwrap();
    world.step();
    let pose = world.body(wheel).unwrap().pose_between(0.5);
    near("angle", pose.rot.angle(), 2.5, 1e-4);
    near("centre", pose * vec2(2.0, 0.0), [2.0, 0.0], 1e-5);
    assert_eq!(world.body(wheel).unwrap().pose_between(1.0), world.body(wheel).unwrap().pose());
}

#[test]
fn teleports_and_new_bodies_do_not_smear() {
    let mut world = world(0.0);
    let [moved, removed] = [0.0, 5.0].map(|y| put(&mut world, Shape::circle(0.5), [0.0, y], [60.0, 0.0]));
    world.step();
    world.body_mut(moved).unwrap().set_at([-9.0, 0.0]).unwrap();
    world.remove(removed).unwrap();
    let added = put(&mut world, Shape::circle(0.5), [7.0, 7.0], [0.0, 60.0]);
    assert_eq!(added.index(), removed.index());
    let drawn = |world: &carom::World| [moved, added].map(|id| world.body(id).unwrap().pose_between(0.25).at);
    assert_eq!(drawn(&world), [vec2(-9.0, 0.0), vec2(7.0, 7.0)]);
    world.step();
    near("after a teleport", drawn(&world)[0], [-8.75, 0.0], 1e-5);
    near("after adding", drawn(&world)[1], [7.0, 7.25], 1e-5);
}

#[test]
fn the_pieces_of_a_cut_body_are_drawn_from_where_it_was() {
    let mut world = world(0.0);
    let bar = world.add(Body::dynamic().velocity([30.0, 0.0]).spin(20.0).with(Shape::rect(4.0, 1.0))).unwrap();
    world.step();
    let whole = world.body(bar).unwrap().pose_between(0.0);
    assert_eq!(world.slice([[1.0, -9.0], [1.0, 9.0]]).unwrap()[0].pieces.len(), 2);
    for piece in world.bodies() {
        near("piece", piece.pose_between(0.0) * Vec2::ONE, whole * Vec2::ONE, 1e-5);
    }
}

#[test]
fn poses_in_bulk_run_from_the_last_pose_to_this_one() {
    let mut world = mixed_heap(50, 1);
    run(&mut world, 30);
    for simd in Simd::available() {
        world.set_simd(simd).unwrap();
        let before: Vec<_> = world.bodies().map(|body| body.pose()).collect();
        world.step();
        let mut poses = vec![f32::NAN; 3 * world.body_index_limit()];
        world.write_poses(0.3, &mut poses).unwrap();
        for (body, before) in world.bodies().zip(before) {
            near("start", body.pose_between(0.0) * Vec2::X, before * Vec2::X, 1e-5);
            let (wanted, written) = (body.pose_between(0.3), &poses[3 * body.id().index()..]);
            assert_eq!(written[..2], wanted.at.to_array());
            near("angle", Rot::new(written[2]) * Vec2::X, wanted.rot * Vec2::X, 1e-5);
        }
        assert!(world.write_poses(0.3, &mut poses[1..]).unwrap_err().to_string().starts_with("poses:"));
    }
}

#[test]
fn a_kinematic_body_arrives_in_one_step_and_stays() {
    let mut world = world(10.0);
    let arm = world.add(Body::kinematic().angle(3.0).with(Shape::rect(2.0, 0.2))).unwrap();
    world.body_mut(arm).unwrap().move_to([1.0, 2.0], -3.0).unwrap();
    near("the shorter way", world.body(arm).unwrap().spin(), 60.0 * (std::f32::consts::TAU - 6.0), 1e-3);
    run(&mut world, 5);
    near("place", at(&world, arm), [1.0, 2.0], 1e-5);
    near("angle", world.body(arm).unwrap().angle(), -3.0, 1e-5);

    world.body_mut(arm).unwrap().move_to([9.0, 9.0], -3.0).unwrap();
    world.body_mut(arm).unwrap().set_velocity([6.0, 0.0]).unwrap();
    run(&mut world, 10);
    near("a velocity takes over", at(&world, arm), [2.0, 2.0], 1e-4);
}

#[test]
fn a_platform_that_is_sent_along_carries_its_load() {
    let mut world = world(10.0);
    let platform = world.add(Body::kinematic().at([0.0, -0.5]).with(Shape::rect(4.0, 1.0))).unwrap();
    let load = put(&mut world, Shape::rect(1.0, 1.0), [0.0, 0.5], [0.0, 0.0]);
    run(&mut world, 90);
    for step in 1..=180 {
        let way = 1.0 - (step as f32 / 60.0).cos();
        world.body_mut(platform).unwrap().move_to([way, way - 0.5], 0.0).unwrap();
        world.step();
    }
    near("load", at(&world, load) - at(&world, platform), [0.0, 1.0], 0.01);
}

#[test]
fn a_bad_move_is_refused_and_changes_nothing() {
    let mut world = world(10.0);
    let [kinematic, dynamic] = [Body::kinematic(), Body::dynamic()].map(|body| world.add(body).unwrap());
    let hash = world.hash();
    let moves = [("body", dynamic, 1.0, 0.0), ("at", kinematic, 99.0, 0.0), ("angle", kinematic, 1.0, f32::NAN)];
    for (name, body, x, angle) in moves {
        assert!(world.body_mut(body).unwrap().move_to([x, 0.0], angle).unwrap_err().to_string().starts_with(name));
    }
    assert_eq!(world.hash(), hash);
}
