//! Joints and stacks under loads that the soft step alone cannot hold.

use std::f32::consts::{PI, TAU};

use carom::{Body, BodyId, Joint, Settings, Shape, Simd, Vec2, World, vec2};

use crate::common::*;

fn weighing(mass: f32, width: f32, height: f32) -> Shape {
    Shape::rect(width, height).density(mass / (width * height)).group(-1)
}

fn gaps(world: &World) -> f32 {
    world.joints().map(|joint| joint.anchors()).map(|[a, b]| a.distance(b)).sum()
}

/// The greatest of a figure over some steps.
fn worst(world: &mut World, steps: usize, figure: impl Fn(&World) -> f32) -> f32 {
    (0..steps).fold(0.0, |worst, _| {
        world.step();
        figure(world).max(worst)
    })
}

/// Links of 1 kg and half a metre from the origin along `way`, and then the load.
fn string(world: &mut World, links: usize, way: Vec2, load: f32, tie: fn(BodyId, BodyId, Vec2) -> Joint) -> BodyId {
    let pin = world.add(Body::fixed()).unwrap();
    (0..=links).fold(pin, |last, link| {
        let shape = if link < links { weighing(1.0, 0.5, 0.1) } else { weighing(load, 0.5, 0.5) };
        let body = Body::dynamic().at((link as f32 + 0.5) * 0.5 * way).angle(way.y.asin()).with(shape);
        let next = world.add(body).unwrap();
        world.add_joint(tie(last, next, link as f32 * 0.5 * way)).unwrap();
        next
    })
}

#[test]
fn a_chain_keeps_its_length_and_gains_no_energy_under_any_weight() {
    for load in [1.0, 100.0, 10_000.0] {
        let mut world = world(10.0);
        string(&mut world, 40, Vec2::X, load, Joint::hinge);
        let scale: f32 = world.bodies().map(|body| body.mass() * 10.0 * body.center().x).sum();
        let stretch = worst(&mut world, 400, |world| {
            assert!(energy(world) < 0.01 * scale, "it gained energy under {load} kg");
            gaps(world) / 20.0
        });
        near(format!("stretch under {load} kg"), stretch, 0.0, 0.005);
    }
}

#[test]
fn a_chain_of_rods_and_beads_keeps_its_length() {
    let mut world = world(10.0);
    let pin = world.add(Body::fixed()).unwrap();
    (1..=20).fold(pin, |last, bead| {
        let at = vec2(0.25 * bead as f32, 0.0);
        let next = put(&mut world, weighing(if bead == 20 { 1000.0 } else { 1.0 }, 0.1, 0.1), at, Vec2::ZERO);
        world.add_joint(Joint::distance(last, next, at - 0.25 * Vec2::X, at)).unwrap();
        next
    });
    near("stretch", worst(&mut world, 300, |world| (gaps(world) - 5.0).abs()), 0.0, 0.025);
}

#[test]
fn a_welded_arm_stays_straight() {
    let mut world = world(10.0);
    let end = string(&mut world, 19, Vec2::X, 100.0, Joint::weld);
    near("droop", worst(&mut world, 120, |world| at(world, end).y.abs()), 0.0, 0.005);
}

#[test]
fn a_redundant_truss_hardly_sags_and_reports_the_forces_of_statics() {
    let mut world = World::with_settings(Settings::default().gravity([0.0, -10.0]).sleep(false)).unwrap();
    let place = |node: usize| vec2(2.0 * (node / 2) as f32, 2.0 * (node % 2) as f32);
    let nodes = (0..18).map(|node| {
        let mass = if node == 8 { 10_000.0 } else { 1.0 };
        let body = if node == 0 { Body::fixed() } else { Body::dynamic() };
        world.add(body.at(place(node)).with(weighing(mass, 0.2, 0.2))).unwrap()
    });
    let nodes: Vec<_> = nodes.collect();
    let ties = (0..18).flat_map(|a| (a + 1..18).map(move |b| [a, b])).filter(|[a, b]| b / 2 - a / 2 <= 1);
    ties.for_each(|[a, b]| _ = world.add_joint(Joint::distance(nodes[a], nodes[b], place(a), place(b))).unwrap());
    let prop = world.add_joint(Joint::distance(nodes[0], nodes[16], [16.0, -2.0], place(16))).unwrap();
    let error = worst(&mut world, 120, |world| (world.joint(prop).unwrap().force().y / 50_090.0 - 1.0).abs());
    near("the prop's share of the load", error, 0.0, 0.01);
    near("sag", at(&world, nodes[8]).y, 0.0, 0.003);
    // A chord at the middle carries the bending moment over the height: 50 kN × 8 m / 2 m.
    assert!(world.joints().all(|joint| joint.force().length() < 205_000.0));
}

#[test]
fn a_joint_breaks_at_its_rating() {
    for (share, breaks) in [(1.03, false), (0.97, true)] {
        let mut world = world(10.0);
        string(&mut world, 10, Vec2::NEG_Y, 300.0, Joint::hinge);
        let top = world.joints().next().unwrap().id();
        world.joint_mut(top).unwrap().set_break_force(share * 3100.0).unwrap();
        run(&mut world, 60);
        assert_eq!(world.joint(top).is_err(), breaks, "rated at {share} of its load");
    }
}

#[test]
fn a_heavy_box_rests_on_a_light_one_and_bounces_from_it() {
    for (ratio, restitution) in [(100.0, 0.0), (10_000.0, 0.0), (1000.0, 0.5)] {
        let mut world = world(10.0);
        world.add(floor()).unwrap();
        put(&mut world, Shape::rect(1.0, 1.0), [0.0, 0.5], Vec2::ZERO);
        let heavy =
            put(&mut world, Shape::rect(1.0, 1.0).density(ratio).restitution(restitution), [0.1, 2.3], Vec2::ZERO);
        near(format!("deepest at {ratio}"), worst(&mut world, 300, |world| 1.5 - at(world, heavy).y), 0.0, 0.03);
        near("height", at(&world, heavy).y, 1.5, 0.005);
        assert!(all_asleep(&world));
    }
}

#[test]
fn a_tower_of_any_size_stands_on_a_lift() {
    for (size, count) in [(0.02, 15), (1.0, 16), (0.5, 40)] {
        let mut world = world(10.0);
        let lift =
            world.add(Body::kinematic().at([0.0, -0.5]).velocity([0.0, 0.2]).with(Shape::rect(4.0, 1.0))).unwrap();
        let place = |level: usize| size * vec2(0.02 * (level as f32).sin(), level as f32 + 0.5);
        let boxes: Vec<_> =
            (0..count).map(|level| put(&mut world, Shape::rect(size, size), place(level), [0.0, 0.2])).collect();
        run(&mut world, 600);
        let top = at(&world, boxes[count - 1]) - at(&world, lift) - vec2(0.0, 0.5);
        near(format!("top of {count} boxes of {size} m"), top, place(count - 1), 0.1 * size);
    }
}

#[test]
fn a_pyramid_and_a_jar_of_balls_sleep_without_their_overlaps() {
    let mut world = world(10.0);
    world.add(floor()).unwrap();
    let places =
        (0..25).flat_map(|row| (0..25 - row).map(move |k| vec2(k as f32 + 0.5 * row as f32, row as f32 + 0.5)));
    let top = places.map(|place| put(&mut world, Shape::rect(1.0, 1.0), place, Vec2::ZERO)).last().unwrap();
    run(&mut world, 500);
    near("top", at(&world, top).y, 24.5, 0.012);
    assert!(all_asleep(&world));

    let (mut world, mut dice) = (crate::common::world(10.0), Dice(1));
    let walls = [-0.6, 0.6].map(|x| Shape::rect(0.2, 8.0).at([x, 4.0]));
    world.add(walls.into_iter().fold(Body::fixed().with(Shape::rect(2.0, 1.0).at([0.0, -0.5])), Body::with)).unwrap();
    let mut place =
        |ball: usize| 0.115 * vec2((ball % 8) as f32 - 3.5, (ball / 8 + 1) as f32) + 0.005 * dice.direction();
    let balls: Vec<_> = (0..150).map(|ball| put(&mut world, Shape::circle(0.05), place(ball), Vec2::ZERO)).collect();
    run(&mut world, 1200);
    let distances = (0..150)
        .flat_map(|a| (0..a).map(move |b| [a, b]))
        .map(|[a, b]| at(&world, balls[a]).distance(at(&world, balls[b])));
    near("nearest", distances.fold(1.0, f32::min), 0.1, 0.0025);
    assert!(all_asleep(&world));
}

#[test]
fn a_crate_that_is_dragged_against_another_only_touches_it() {
    let mut world = world(10.0);
    world.add(floor().with(Shape::rect(1.0, 4.0).at([2.0, 2.0]))).unwrap();
    let [dragged, other] = [-1.0, 1.0].map(|x| put(&mut world, Shape::rect(1.0, 1.0), [x, 0.5], Vec2::ZERO));
    let hand = world.add_joint(Joint::drag(dragged, [-1.0, 0.5])).unwrap();
    world.joint_mut(hand).unwrap().set_target([4.0, 0.5]).unwrap();
    run(&mut world, 120);
    near("places", vec2(at(&world, dragged).x, at(&world, other).x), [0.0, 1.0], 0.005);
}

#[test]
fn arms_on_a_small_hub_turn() {
    for (arms, tie) in [(4, Joint::weld as fn(BodyId, BodyId, Vec2) -> Joint), (8, Joint::hinge)] {
        let mut world = world(0.0);
        let (post, hub) =
            (world.add(Body::fixed()).unwrap(), put(&mut world, Shape::circle(0.2), Vec2::ZERO, Vec2::ZERO));
        world.add_joint(Joint::hinge(post, hub, Vec2::ZERO).motor(1.0, None)).unwrap();
        for angle in (0..arms).map(|arm| TAU * arm as f32 / arms as f32) {
            let way = Vec2::from_angle(angle);
            let arm = world.add(Body::dynamic().at(1.2 * way).angle(angle).with(weighing(0.8, 2.0, 0.4))).unwrap();
            world.add_joint(tie(hub, arm, 0.2 * way)).unwrap();
        }
        let fastest =
            worst(&mut world, 600, |world| world.bodies().map(|body| body.velocity().length()).fold(0.0, f32::max));
        assert!(fastest < 2.5, "{arms} arms reached {fastest} m/s");
    }
}

#[test]
fn joints_that_cannot_all_hold_come_to_rest_and_report_their_misfit() {
    let mut world = world(10.0);
    let plate = put(&mut world, Shape::rect(0.2, 0.2), Vec2::ZERO, Vec2::ZERO);
    for way in (0..3).map(|post| Vec2::from_angle(0.2 + TAU * post as f32 / 3.0)) {
        let post = world.add(Body::fixed().at(3.0 * way)).unwrap();
        world.add_joint(Joint::hinge(post, plate, Vec2::ZERO).local_anchors(Vec2::ZERO, 2.0 * way)).unwrap();
    }
    run(&mut world, 200);
    let forces: Vec<_> = world.joints().map(|joint| joint.force().length()).collect();
    assert!(all_asleep(&world) && forces.iter().all(|&force| force > 100.0), "{forces:?}");
    near("place", at(&world, plate), Vec2::ZERO, 0.01);
}

#[test]
fn what_is_lossless_keeps_going() {
    let ties: [fn(BodyId, BodyId) -> Joint; 3] = [
        |a, b| Joint::hinge(a, b, Vec2::ZERO),
        |a, b| Joint::distance(a, b, Vec2::ZERO, [0.3, 0.0]),
        |a, b| Joint::rope(a, b, Vec2::ZERO, [0.3, 0.0]),
    ];
    for (kind, tie) in ties.into_iter().enumerate() {
        let mut world = world(10.0);
        let (pin, bob) =
            (world.add(Body::fixed()).unwrap(), put(&mut world, Shape::circle(0.02), [0.3, 0.0], Vec2::ZERO));
        world.add_joint(tie(pin, bob)).unwrap();
        run(&mut world, 3600);
        near(format!("swing of kind {kind}"), energy(&world) / (3.0 * world.body(bob).unwrap().mass()), 0.0, 0.05);
    }
    let mut world = world(0.0);
    let pin = world.add(Body::fixed()).unwrap();
    let arm = world
        .add(Body::dynamic().at([1.0, 0.0]).velocity([0.0, 100.0]).spin(100.0).with(weighing(1.0, 2.0, 0.2)))
        .unwrap();
    world.add_joint(Joint::hinge(pin, arm, Vec2::ZERO)).unwrap();
    near("gap of a fast hinge", worst(&mut world, 300, gaps), 0.0, 0.005);
    near("its spin", world.body(arm).unwrap().spin(), 100.0, 5.0);
}

#[test]
fn an_undamped_spring_keeps_its_swing_whether_given_by_rate_or_by_stiffness() {
    let rate = TAU * 5.0;
    for by_rate in [true, false] {
        let mut world = world(0.0);
        let (pin, bob) =
            (world.add(Body::fixed()).unwrap(), put(&mut world, weighing(2.0, 0.1, 0.1), [1.2, 0.0], Vec2::ZERO));
        let spring = Joint::spring_between(pin, bob, Vec2::ZERO, [1.2, 0.0]).length(1.0);
        world
            .add_joint(if by_rate { spring.spring(5.0, 0.0) } else { spring.stiffness(2.0 * rate * rate, 0.0) })
            .unwrap();
        run(&mut world, 600);
        near("amplitude", (at(&world, bob).x - 1.0).hypot(velocity(&world, bob).x / rate), 0.2, 0.015);
    }
}

fn car(world: &mut World) -> [BodyId; 3] {
    world.add(Body::fixed().at([0.0, -1.0]).with(Shape::rect(400.0, 2.0))).unwrap();
    let chassis = put(world, weighing(1200.0, 3.0, 0.4), [0.0, 0.8], Vec2::ZERO);
    let [rear, front] = [-1.2, 1.2].map(|x| {
        let wheel = put(world, Shape::circle(0.33).density(20.0 / (PI * 0.33 * 0.33)), [x, 0.33], Vec2::ZERO);
        world.add_joint(Joint::wheel(chassis, wheel, [x, 0.33], Vec2::Y).spring(1.5, 0.7)).unwrap();
        wheel
    });
    [chassis, rear, front]
}

#[test]
fn a_chassis_sags_as_one_that_bounces_at_its_rate_does() {
    let mut world = world(10.0);
    let [chassis, ..] = car(&mut world);
    run(&mut world, 300);
    near("sag", 0.8 - at(&world, chassis).y, 10.0 / (TAU * 1.5).powi(2), 0.005);
}

#[test]
fn wheels_follow_a_teleport_once_however_it_is_made() {
    let moves: [fn(&mut World, [BodyId; 3]); 3] = [
        |world, [chassis, ..]| world.body_mut(chassis).unwrap().set_at([50.0, 0.8]).unwrap(),
        |world, [chassis, ..]| world.move_assembly(chassis, [50.0, 0.8], 0.0).unwrap(),
        |world, bodies| {
            for body in bodies {
                let to = at(world, body) + vec2(50.0, 0.0);
                world.body_mut(body).unwrap().set_at(to).unwrap();
            }
        },
    ];
    for teleport in moves {
        let mut world = world(10.0);
        let bodies = car(&mut world);
        teleport(&mut world, bodies);
        let mut world = World::load(&world.save_without_cache()).unwrap();
        run(&mut world, 60);
        near("front wheel", at(&world, bodies[2]), [51.2, 0.33], 0.02);
    }
}

#[test]
fn a_loaded_world_has_the_same_bits_at_every_width_and_after_a_save_or_a_rollback() {
    let mut world = world(10.0);
    world.add(floor().at([0.0, -7.0])).unwrap();
    string(&mut world, 10, Vec2::X, 500.0, Joint::hinge);
    (0..12).for_each(|level| _ = put(&mut world, Shape::rect(0.4, 0.4), [-1.0, 0.4 * level as f32 - 5.8], Vec2::ZERO));
    run(&mut world, 50);
    let (checkpoint, saved) = (world.checkpoint(), World::load(&world.save()).unwrap());
    let finish = |world: &mut World| (run(world, 100), world.hash()).1;
    let wanted = finish(&mut world);
    assert_eq!(finish(&mut { saved }), wanted);
    for simd in Simd::available() {
        world.restore(&checkpoint);
        world.set_simd(simd).unwrap();
        assert_eq!(finish(&mut world), wanted, "{simd}");
    }
}

#[test]
fn with_no_budget_a_loaded_chain_stretches_but_stays_finite() {
    let mut world = World::with_settings(Settings::default().solver_budget(0.0)).unwrap();
    string(&mut world, 20, Vec2::X, 1000.0, Joint::hinge);
    let stretch = worst(&mut world, 300, gaps);
    assert!(stretch > 1.0 && world.bodies().all(|body| body.at().is_finite() && body.velocity().is_finite()));
}

#[test]
fn a_blow_goes_through_the_welds_that_it_breaks() {
    let mut world = world(10.0);
    let mut below = world.add(floor()).unwrap();
    for foot in (0..7).map(|brick| vec2(0.0, 0.8 * brick as f32)) {
        let brick = put(&mut world, Shape::rect(0.5, 0.8), foot + 0.4 * Vec2::Y, Vec2::ZERO);
        world.add_joint(Joint::weld(std::mem::replace(&mut below, brick), brick, foot).break_force(250.0)).unwrap();
    }
    let (post, place) = (world.add(Body::fixed()).unwrap(), vec2(-1.5, 1.8));
    let ball = put(&mut world, Shape::circle(0.6).density(12.0), place, [9.0, 0.0]);
    world.add_joint(Joint::rope(post, ball, [-1.5, 7.0], place)).unwrap();
    run(&mut world, 30);
    assert!(at(&world, ball).x > 0.5, "the ball is at {}", at(&world, ball));
}

#[test]
fn the_chain_of_a_wrecking_ball_holds_in_a_wall_that_is_too_large_to_solve_with_it() {
    let mut world = world(10.0);
    world.add(floor().at([0.0, -6.6])).unwrap();
    let ground = world.query().cast_ray(carom::Ray::between([0.0, 0.0], [0.0, -20.0])).unwrap().unwrap().point.y;
    for (column, row) in (0..25).flat_map(|column| (0..16).map(move |row| (column as f32, row as f32))) {
        put(
            &mut world,
            Shape::rect(0.4, 0.4).density(20.0),
            [-1.0 - 0.4 * column, ground + 0.2 + 0.4 * row],
            Vec2::ZERO,
        );
    }
    string(&mut world, 10, Vec2::X, 500.0, Joint::hinge);
    near("stretch", worst(&mut world, 240, gaps) / 5.0, 0.0, 0.03);
}

#[test]
fn a_tower_of_small_boxes_does_not_sink_before_it_is_noticed() {
    let mut world = world(10.0);
    world.add(floor()).unwrap();
    let boxes = (0..20).map(|row| put(&mut world, Shape::rect(0.1, 0.1), [0.0, 0.05 + 0.1 * row as f32], Vec2::ZERO));
    let top = boxes.max().unwrap();
    near("sag", worst(&mut world, 60, |world| 1.95 - at(world, top).y), 0.0, 0.005);
}

/// A trunk with four limbs of two bones, whose joints have limits and a little friction.
fn ragdoll(world: &mut World, place: Vec2, group: i32) {
    let bone = |world: &mut World, from: Vec2, to: Vec2, radius| {
        put(world, Shape::capsule(from, to, radius).group(group), place, Vec2::ZERO)
    };
    let trunk = bone(world, vec2(0.0, -0.2), vec2(0.0, 0.2), 0.14);
    for way in [vec2(1.0, 0.8), vec2(-1.0, 0.8), vec2(0.3, -1.0), vec2(-0.3, -1.0)].map(Vec2::normalize) {
        [0.2, 0.5].into_iter().fold(trunk, |last, from| {
            let next = bone(world, from * way, (from + 0.27) * way, 0.045);
            world.add_joint(Joint::hinge(last, next, place + from * way).limits(-0.8, 0.8).motor(0.0, 0.02)).unwrap();
            next
        });
    }
}

#[test]
fn a_heap_of_ragdolls_holds_together_and_sleeps() {
    let (mut world, mut random) = (world(10.0), carom::math::Random::new(1));
    world
        .add(floor().with(Shape::rect(1.0, 60.0).at([-2.0, 30.0])).with(Shape::rect(1.0, 60.0).at([2.0, 30.0])))
        .unwrap();
    (0..8).for_each(|index| ragdoll(&mut world, vec2(random.between(-0.5, 0.5), 1.0 + 1.8 * index as f32), -1 - index));
    run(&mut world, 900);
    assert!(all_asleep(&world));
    near("mean gap", gaps(&world) / 64.0, 0.0, 0.001);
}
