//! The broad phase against brute force, and as derived state.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::collision::broad::{BroadPhase, PairFilter};
use crate::model::Pair;
use crate::{Body, BodyType, Joint, Settings, Shape, Vec2, World, vec2};

/// Something to do to a world before a step.
#[derive(Clone, Debug)]
enum Edit {
    Add(Vec<Body>),
    Remove(usize),
    Teleport(usize, Vec2),
    Join(usize, usize),
    Wait,
}

fn point(range: f32) -> impl Strategy<Value = Vec2> {
    (-range..range, -range..range).prop_map(|(x, y)| vec2(x, y))
}

fn body() -> impl Strategy<Value = Body> {
    let size = || prop_oneof![9 => 0.05_f32..0.6, 1 => 1.0_f32..9.0];
    let shape = prop_oneof![
        size().prop_map(Shape::circle),
        (size(), size()).prop_map(|(width, height)| Shape::rect(width, height)),
        (point(1.0), point(1.0)).prop_map(|(from, to)| Shape::capsule(from, to, 0.1)),
    ];
    let shape = (shape, point(0.5), -2..1, prop_oneof![Just(0.0), Just(0.8)], prop::bool::weighted(0.03)).prop_map(
        |(shape, at, group, restitution, sensor)| shape.at(at).group(group).restitution(restitution).sensor(sensor),
    );
    let start = prop_oneof![8 => Just(Body::dynamic()), 2 => Just(Body::fixed()), 1 => Just(Body::kinematic())];
    let velocity = prop_oneof![2 => Just(Vec2::ZERO), 2 => point(3.0), 1 => point(60.0)];
    (start, prop::collection::vec(shape, 1..3), point(14.0), velocity, -3.0_f32..3.0, prop::bool::weighted(0.2))
        .prop_map(|(start, shapes, at, velocity, angle, asleep)| Body {
            shapes,
            ..start.at(at).velocity(velocity).angle(angle).asleep(asleep)
        })
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let edit = prop_oneof![
        2 => prop::collection::vec(body(), 1..40).prop_map(Edit::Add),
        3 => any::<usize>().prop_map(Edit::Remove),
        1 => (any::<usize>(), point(14.0)).prop_map(|(body, at)| Edit::Teleport(body, at)),
        1 => any::<(usize, usize)>().prop_map(|(a, b)| Edit::Join(a, b)),
        8 => Just(Edit::Wait),
    ];
    prop::collection::vec(edit, 90)
}

fn apply(world: &mut World, edit: &Edit) {
    let ids: Vec<_> = world.bodies().map(|body| body.id()).collect();
    let pick = |index: usize| ids[index % ids.len()];
    match *edit {
        Edit::Add(ref bodies) => bodies.iter().for_each(|body| _ = world.add(body.clone()).unwrap()),
        _ if ids.len() < 2 => {}
        Edit::Remove(body) => world.remove(pick(body)).unwrap(),
        Edit::Teleport(body, at) => world.body_mut(pick(body)).unwrap().set_at(at).unwrap(),
        Edit::Join(a, b) if pick(a) != pick(b) => {
            _ = world.add_joint(Joint::hinge(pick(a), pick(b), Vec2::ZERO)).unwrap()
        }
        Edit::Join(..) | Edit::Wait => {}
    }
}

/// Weightless, so that bodies fall asleep and are woken within a short run.
fn start() -> World {
    World::with_settings(Settings::default().gravity(Vec2::ZERO)).unwrap()
}

fn sorted(pairs: impl IntoIterator<Item = Pair>) -> Vec<Pair> {
    let mut pairs: Vec<_> = pairs.into_iter().map(|[a, b]| [a.min(b), a.max(b)]).collect();
    pairs.sort_unstable();
    pairs
}

/// The pairs that the next step would find, and those that it should.
fn found_and_wanted(mut world: World) -> [Vec<Pair>; 2] {
    let mut near = Vec::new();
    world.bodies.predict(world.cpu, &world.tuning);
    let filter =
        PairFilter { parts: &world.parts, joints: &world.joints, contacts: &world.contacts, overlaps: &world.overlaps };
    world.broad.find_pairs(world.cpu, &world.bodies, filter, world.steps, &mut near);
    let parts: Vec<u32> =
        world.bodies.slots().flat_map(|body| world.bodies.records[body as usize].parts.to_vec()).collect();
    let every = parts.iter().enumerate().flat_map(|(index, &a)| parts[..index].iter().map(move |&b| [a, b]));
    let wanted = every.filter(|&pair @ [a, b]| {
        world.parts.bodies(pair).iter().any(|&body| world.bodies.is_awake(body))
            && !world.broad.bounds[a as usize].is_apart_from(&world.broad.bounds[b as usize])
            && world.parts.may_collide(pair, &world.joints)
            && !world.contacts.has(pair)
            && !world.overlaps.has(pair)
    });
    [sorted(near), sorted(wanted)]
}

/// Throws away the trees, the candidates and every buffer, and builds them again in another order.
fn rebuild(world: &mut World) {
    (world.broad, world.phases) = (BroadPhase::default(), Default::default());
    world
        .bodies
        .slots()
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
        .for_each(|body| world.broad.place_body(&world.bodies, &world.parts, body));
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 200, ..Config::default() })]

    #[test]
    fn it_finds_exactly_the_pairs_that_brute_force_does(edits in edits()) {
        let mut world = start();
        for edit in &edits {
            apply(&mut world, edit);
            let [found, wanted] = found_and_wanted(world.clone());
            prop_assert_eq!(found, wanted);
            world.step();
        }
    }

    #[test]
    fn every_part_ends_a_step_inside_its_box(edits in edits()) {
        let mut world = start();
        for edit in &edits {
            apply(&mut world, edit);
            world.step();
            for body in world.bodies().filter(|body| body.body_type() != BodyType::Fixed) {
                for &part in world.parts.of(&world.bodies, body.id().slot) {
                    let bounds = world.parts[part].convex.bounds(world.bodies.center_pose(body.id().slot));
                    prop_assert!(world.broad.bounds[part as usize].aabb().grown(1e-4).contains(bounds), "{:?}", body);
                }
            }
        }
    }

    #[test]
    fn rebuilding_all_derived_state_at_every_step_changes_nothing(edits in edits()) {
        let (mut kept, mut rebuilt) = (start(), start());
        for edit in &edits {
            for world in [&mut kept, &mut rebuilt] {
                apply(world, edit);
                world.step();
            }
            prop_assert_eq!((kept.hash(), kept.events()), (rebuilt.hash(), rebuilt.events()));
            rebuild(&mut rebuilt);
        }
    }
}
