//! What all kinds of joint share: impacts, breaking, sleep and determinism.

use carom::{Body, BodyId, Error, Joint, Shape, Simd, Vec2, World, vec2};

use crate::common::*;
use crate::joints::hung;

#[test]
fn a_joint_breaks_once_under_more_than_its_load() {
    let hinge = |strength| move |a, b| Joint::hinge(a, b, [0.0, 0.0]).break_force(strength);
    let (mut world, load, _) = hung(10.0, [0.0, -1.0], hinge(11.0));
    run(&mut world, 120);
    near("held", at(&world, load), [0.0, -1.0], 0.001);

    let (mut world, load, joint) = hung(10.0, [0.0, -1.0], hinge(9.0));
    world.step();
    let [event] = world.events().joint_breaks() else { panic!("wanted one break") };
    assert_eq!((event.joint, event.b), (joint, load));
    assert_eq!(world.joint(joint).err(), Some(Error::StaleJoint));
    run(&mut world, 60);
    near("falling", velocity(&world, load).y, -10.0, 0.1);
    assert!(world.events().joint_breaks().is_empty());

    let (mut world, ..) = hung(10.0, [2.0, 0.0], |a, b| Joint::weld(a, b, [0.0, 0.0]).break_torque(15.0));
    world.step();
    assert_eq!(world.counts().joints, 0);
}

#[test]
fn a_jerk_or_a_blow_breaks_a_joint_whenever_in_the_step_it_comes() {
    for trial in 0..20 {
        let slack = 1.0 + 0.01 * trial as f32;
        let (mut world, ..) =
            hung(10.0, [0.0, 0.0], |a, b| Joint::rope(a, b, [0.0, 0.0], [0.0, 0.0]).length(slack).break_force(100.0));
        run(&mut world, 60);
        assert_eq!(world.counts().joints, 0, "jerk {trial}");

        let (mut world, ..) = hung(0.0, [0.0, 0.0], |a, b| Joint::weld(a, b, [0.0, 0.0]).break_force(100.0));
        put(&mut world, elastic(Shape::circle(0.2)), [slack, 0.0], [-20.0, 0.0]);
        run(&mut world, 10);
        assert_eq!(world.counts().joints, 0, "blow {trial}");
    }
}

/// A ball as heavy as the box strikes it from above, and rebounds as from a wall if the joint holds.
#[test]
fn whatever_is_rigid_holds_in_an_impact() {
    const PLACE: [f32; 2] = [3.0, 0.0];
    let joints: [fn(BodyId, BodyId) -> Joint; 8] = [
        |a, b| Joint::weld(a, b, [0.0, 0.0]),
        |a, b| Joint::hinge(a, b, [0.0, 0.0]).motor(0.0, None),
        |a, b| Joint::hinge(a, b, [0.0, 0.0]).limits(0.0, 1.0),
        |a, b| Joint::slider(a, b, [0.0, 0.0], [1.0, 0.0]),
        |a, b| Joint::wheel(a, b, PLACE, [1.0, 0.0]),
        |a, b| Joint::distance(a, b, [3.0, -5.0], PLACE),
        |a, b| Joint::rope(a, b, [3.0, 5.0], PLACE),
        |a, b| Joint::pulley(a, b, [[0.0, 0.0], [0.0, 5.0], [3.0, 5.0], PLACE], 2.0),
    ];
    for (index, joint) in joints.into_iter().enumerate() {
        let (mut world, load, _) = hung(0.0, PLACE, joint);
        let ball = put(&mut world, elastic(Shape::circle(0.5).density(1.27)), [3.0, 1.53], [0.0, -5.0]);
        run(&mut world, 20);
        near(index, velocity(&world, ball), [0.0, 5.0], 0.005);
        near(index, at(&world, load), PLACE, 0.001);
    }
}

#[test]
fn a_blow_passes_through_gears() {
    let mut world = world(0.0);
    let frame = world.add(Body::fixed()).unwrap();
    let [a, b] = [0.0, -4.0].map(|x| put(&mut world, Shape::rect(3.0, 0.2), [x, 0.0], [0.0, 0.0]));
    world.add_joint(Joint::hinge(frame, a, [0.0, 0.0])).unwrap();
    world.add_joint(Joint::hinge(frame, b, [-4.0, 0.0])).unwrap();
    world.add_joint(Joint::gear(a, b, 2.0)).unwrap();
    put(&mut world, elastic(Shape::circle(0.3)), [1.0, 0.53], [0.0, -5.0]);
    let before = energy(&world);
    run(&mut world, 10);
    let [a, b] = [a, b].map(|body| world.body(body).unwrap().spin());
    assert!(a < -0.5);
    near("ratio", b / a, -2.0, 0.002);
    near("energy", energy(&world) / before, 1.0, 0.005);
}

/// Joins two bodies in the `index`-th of all the ways there are.
pub fn any_joint(index: usize, [a, b]: [BodyId; 2], [from, to]: [Vec2; 2]) -> Joint {
    let middle = from.midpoint(to);
    match index % 14 {
        0 => Joint::hinge(a, b, middle),
        1 => Joint::weld(a, b, middle),
        2 => Joint::slider(a, b, middle, to - from).limits(-0.1, 0.3).motor(0.5, 2.0),
        3 => Joint::wheel(a, b, to, [0.0, 1.0]).motor(3.0, 0.05),
        4 => Joint::distance(a, b, from, to),
        5 => Joint::rope(a, b, from, to).break_force(5.0),
        6 => Joint::spring_between(a, b, from, to),
        7 => Joint::drag(b, to + 0.1),
        8 => Joint::gear(a, b, 1.5),
        9 => Joint::pulley(a, b, [from, from + 9.0 * Vec2::Y, to + 9.0 * Vec2::Y, to], 2.0),
        10 => Joint::hinge(a, b, middle).limits(-0.3, 0.3).spring(3.0, 0.5).motor(0.0, 0.01),
        11 => Joint::servo(a, b, 5.0, 0.5).spring(2.0, 0.5),
        12 => Joint::rack(a, b, to, to - from, 0.25),
        _ => Joint::weld(a, b, middle).spring(4.0, 0.3).break_torque(1.0),
    }
}

/// Rows of bodies, each joined to the next in another way, and a hub with more joints than there are colours.
pub fn tangle() -> World {
    let mut world = world(10.0);
    world.add(room(14.0, 1.0)).unwrap();
    let place = |index: usize| vec2((index % 13) as f32 - 6.0, (index / 13) as f32 - 5.0);
    let shapes = [Shape::rect(0.5, 0.4), Shape::circle(0.25).restitution(0.6)];
    let bodies: Vec<_> =
        (0..78).map(|index| put(&mut world, shapes[index % 2].clone(), place(index), [1.0, 0.0])).collect();
    let hub = put(&mut world, Shape::circle(1.0), [0.0, 4.0], [0.0, 0.0]);
    for index in (1..78).filter(|index| index % 13 != 0) {
        world
            .add_joint(any_joint(index, [bodies[index - 1], bodies[index]], [place(index - 1), place(index)]))
            .unwrap();
        if index > 50 {
            world.add_joint(Joint::rope(hub, bodies[index], [0.0, 4.0], place(index))).unwrap();
        }
    }
    world
}

#[test]
fn mixed_kinds_give_the_same_bits_at_every_width() {
    let hashes = Simd::available().map(|simd| {
        let mut world = tangle();
        world.set_simd(simd).unwrap();
        run(&mut world, 300);
        assert!(world.bodies().all(|body| body.at().abs().max_element() < 7.0), "a body has left the room");
        world.hash()
    });
    assert!(hashes.collect::<Vec<_>>().windows(2).all(|pair| pair[0] == pair[1]));
}

#[test]
fn a_change_wakes_a_joint_and_the_same_setting_again_does_not() {
    let mut world = world(10.0);
    let load = put(&mut world, Shape::circle(0.5), [0.0, 0.0], [0.0, 0.0]);
    let hand = world.add_joint(Joint::drag(load, [0.0, 0.0])).unwrap();
    for _ in 0..120 {
        world.joint_mut(hand).unwrap().set_target([0.0, 1.0]).unwrap();
        world.step();
    }
    assert!(all_asleep(&world));
    world.joint_mut(hand).unwrap().set_target([2.0, 1.0]).unwrap();
    run(&mut world, 60);
    near("dragged", at(&world, load), [2.0, 1.0], 0.01);
}

#[test]
fn a_weld_or_a_slider_holds_however_far_off_its_anchor_is() {
    for far in [0.0, 30.0, 1000.0] {
        let weld = |a, b| Joint::weld(a, b, [far, 0.3 * far]);
        let slider = |a, b| Joint::slider(a, b, [far, 0.3 * far], Vec2::X).limits(0.0, 0.0);
        for joint in [&weld as &dyn Fn(BodyId, BodyId) -> Joint, &slider] {
            let mut world = world(10.0);
            world.add(floor()).unwrap();
            let [a, b] = [0.0, 0.6].map(|x| put(&mut world, Shape::rect(0.5, 0.5), [x, 2.0], [0.0, 5.0 * x]));
            world.add_joint(joint(a, b)).unwrap();
            for _ in 0..300 {
                world.step();
                near(far, at(&world, a).distance(at(&world, b)), 0.6, 0.01);
            }
            assert!(all_asleep(&world), "{far}");
        }
    }
}

#[test]
fn poses_stay_finite_under_joints_that_rounding_defeats() {
    let mut world = world(10.0);
    let [a, b] = [0.0, 1.0].map(|x| put(&mut world, Shape::circle(1e-3), [x, 0.0], [0.0, 9.0 * x]));
    world.add_joint(Joint::weld(a, b, [9e5, 0.0]).spring(30.0, 1.0)).unwrap();
    run(&mut world, 60);
    assert!(world.bodies().all(|body| body.at().is_finite() && body.velocity().is_finite()));
}

#[test]
fn every_kind_follows_its_piece_through_a_cut() {
    for index in 0..12 {
        let mut world = world(0.0);
        let [a, b] = [-2.0, 2.0].map(|x| put(&mut world, Shape::rect(4.2, 1.0), [x, 0.0], [0.0, 0.0]));
        let joint = world.add_joint(any_joint(index, [a, b], [vec2(-0.05, 0.0), vec2(0.05, 0.0)])).unwrap();
        let before = world.joint(joint).unwrap().anchors();
        world.slice([[2.5, -1.0], [2.5, 1.0]]).unwrap();
        world.slice([[-1.0, -1.0], [-1.0, 1.0]]).unwrap();
        let after = world.joint(joint).unwrap().anchors();
        (0..2).for_each(|side| near(index, after[side], before[side], 1e-5));
        let mut copy = World::load(&world.save()).unwrap();
        run(&mut world, 30);
        run(&mut copy, 30);
        assert_eq!(copy.hash(), world.hash(), "{index}");
    }
}

#[test]
fn a_light_arm_that_is_held_at_both_ends_carries_a_heavy_load_without_shaking() {
    for (thickness, density, turns) in
        [(0.1, 1.0, false), (0.2, 2.0, false), (0.2, 5.0, false), (0.3, 1.0, true), (0.1, 1.0, true)]
    {
        let mut world = world(10.0);
        let wall = world.add(Body::fixed()).unwrap();
        let arm = put(&mut world, Shape::rect(1.0, thickness), [0.5, 0.0], [0.0, 0.0]);
        let load = put(&mut world, Shape::rect(1.0, 1.0).density(density), [1.5, 0.0], [0.0, 0.0]);
        let shoulder = if turns {
            Joint::hinge(wall, arm, [0.0, 0.0]).motor(1.0, None)
        } else {
            Joint::weld(wall, arm, [0.0, 0.0])
        };
        world.add_joint(shoulder).unwrap();
        world.add_joint(Joint::weld(arm, load, [1.0, 0.0])).unwrap();
        run(&mut world, 300);
        // A turning arm sags one way and then the other, which shows in the speed of its end.
        for _ in 0..60 {
            world.step();
            near(
                format!("an arm {thickness} thick"),
                velocity(&world, load).length(),
                if turns { 1.5 } else { 0.0 },
                if turns { 0.06 } else { 0.01 },
            );
        }
    }
}

#[test]
fn a_joint_elsewhere_does_not_stop_a_tiny_ball_that_friction_spins_to_the_limit() {
    let speed = |has_joint: bool| {
        let mut world = world(10.0);
        let ground = world.add(Body::fixed().with(Shape::rect(400.0, 1.0).at([0.0, -0.5]).friction(1e4))).unwrap();
        let ball = put(&mut world, Shape::circle(0.002).friction(1e4), [0.0, 0.002], [200.0, 0.0]);
        if has_joint {
            let bob = put(&mut world, Shape::circle(0.1), [-8.0, 5.0], [0.0, 0.0]);
            world.add_joint(Joint::hinge(ground, bob, [-9.0, 5.0])).unwrap();
        }
        run(&mut world, 2);
        velocity(&world, ball).x
    };
    assert!(speed(false) > 10.0);
    assert_eq!(speed(true), speed(false));
}
