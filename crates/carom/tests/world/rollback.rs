//! Checkpoints, and the numbers that game code replays with.

use carom::geometry::{Image, Mask};
use carom::math::{self, Random};
use carom::*;

use crate::common::*;
use crate::joints_under_load::any_joint;

/// A world in pixels, with y down, that has one of everything, and a script that is not over by step 200.
pub fn fairground() -> World {
    let disc: Vec<u8> =
        (0..400).map(|i| if (i % 20 - 10_i32).pow(2) + (i / 20 - 10_i32).pow(2) < 80 { 255 } else { 0 }).collect();
    let coin = Shape::sprite(Sprite::new(Image::alpha(&disc, 20, 20), 128).unwrap().pixel_size(1.5));
    let cells = Mask::from_fn(12, 3, |x, y| y == 2 || x % 5 == 0).unwrap();
    let hills = (0..=400).map(|i| vec2(2.0 * i as f32, 520.0 + 12.0 * math::sin(0.05 * i as f32)));
    let crate_at = |name: &str, x: f32| Body::dynamic().name(name).at([x, 470.0]).with(Shape::rect(60.0, 40.0));
    let mut scene = Scene { world: Settings::default().pixels_per_meter(50.0).y_axis(YAxis::Down), ..Scene::default() };
    scene.bodies = vec![
        Body::fixed().name("hills").with(Shape::polygon(hills.chain([vec2(800.0, 600.0), vec2(0.0, 600.0)]))),
        Body::fixed().name("walls").with(Shape::chain([[0.0, 600.0], [0.0, -200.0], [800.0, -200.0], [800.0, 600.0]])),
        Body::fixed().name("tiles").at([650.0, 300.0]).with(Shape::sprite(Sprite::tiles(cells, 16.0))),
        Body::fixed().name("gate").at([300.0, 480.0]).with(Shape::circle(80.0).sensor(true)),
        Body::fixed().at([150.0, 330.0]).with(Shape::rect(120.0, 8.0).one_way(true).conveyor(40.0)),
        Body::kinematic().name("lift").at([450.0, 330.0]).with(Shape::capsule([-40.0, 0.0], [40.0, 0.0], 5.0)),
        Body::dynamic().name("coin").at([630.0, 250.0]).with(coin.clone()).data(serde_json::json!({"worth": [5, "ü"]})),
        Body::dynamic().name("dozer").at([690.0, 100.0]).asleep(true).with(Shape::circle(9.0).rolling_resistance(0.1)),
        Body::dynamic()
            .at([150.0, 280.0])
            .linear_damping(0.1)
            .lock_rotation(true)
            .with(Shape::segment([-9.0, 0.0], [9.0, 0.0])),
        crate_at("left", 100.0),
        crate_at("middle", 300.0),
        crate_at("right", 740.0),
    ];
    let at = |step, action| ScriptEntry { step, action };
    scene.script = vec![
        at(20, Action::Slice(Slice::along([[625.0, 200.0], [636.0, 310.0]]))),
        at(45, Action::Carve(Carve::new(Shape::circle(25.0).at([400.0, 530.0])))),
        at(60, Action::Fracture(Fracture::new("middle", 5))),
        at(210, Action::Add(Body::dynamic().name("late").at([50.0, 50.0]).with(coin))),
        at(212, Action::AddJoint(Joint::rope("walls", "late", [50.0, 0.0], [50.0, 50.0]))),
        at(214, Action::Set(SetBody { body: "late".into(), spin: Some(3.0), ..SetBody::default() })),
        at(216, Action::Slice(Slice::along([[30.0, 0.0], [60.0, 599.0]]).width(2.0))),
        at(218, Action::Carve(Carve::new(Shape::rect(30.0, 30.0).at([200.0, 520.0])))),
        at(220, Action::Fracture(Fracture::new("right", 3).seed(9))),
        at(222, Action::Explode(Explosion::new([300.0, 500.0], 100.0, 20.0))),
        at(224, Action::Remove("gate".into())),
    ];
    let mut world = World::from_scene(&scene).unwrap();
    for index in 0..12 {
        let places = [0.0, 25.0].map(|right| vec2(30.0 + 48.0 * index as f32 + right, 40.0));
        let bodies = places.map(|place| put(&mut world, Shape::rect(16.0, 12.0), place, [0.0, 0.0]));
        world.add_joint(any_joint(index, bodies, places)).unwrap();
    }
    world
}

/// One frame of a game that spawns, removes, cuts, pushes and edits. Returns all that the game was told.
pub fn play(world: &mut World) -> String {
    let (step, x) = (world.steps(), world.random().between(30.0, 560.0));
    let mut told = String::new();
    if step % 6 == 0 && step < 180 {
        let shape = if step % 12 == 0 { Shape::circle(10.0).restitution(0.4) } else { regular_polygon(5, 14.0) };
        told += &format!("{:?}", world.add(Body::dynamic().name(format!("spawn {step}")).at([x, 380.0]).with(shape)));
    }
    if let Some(old) = world.find(&format!("spawn {}", step.wrapping_sub(77))).filter(|_| step % 4 == 1) {
        world.remove(old).unwrap();
    }
    if step % 40 == 39 {
        told += &format!("{:?}", world.slice([[x, 300.0], [x + 20.0, 590.0]]));
        told += &format!("{:?}", world.carve(Shape::circle(12.0).at([x, 530.0])));
        world.body_mut(world.find("tiles").unwrap()).unwrap().set_tile(8, 1, step % 80 == 39).unwrap();
    }
    world.step();
    // What is asked for after a step is still to come when a checkpoint or a save is made.
    if step < 200 {
        let place = vec2(450.0 + 30.0 * math::sin(0.05 * step as f32), 330.0);
        world.body_mut(world.find("lift").unwrap()).unwrap().move_to(place, 0.0).unwrap();
        world.body_mut(world.find("left").unwrap()).unwrap().apply_force([20.0, 0.0]).unwrap();
    }
    let bodies: Vec<_> =
        world.bodies().map(|body| (body.id(), body.name().and_then(|name| world.find(name)))).collect();
    assert_eq!(world.take_script_error(), None);
    told + &format!("{:x} {:?} {bodies:?}", world.hash(), world.events())
}

#[test]
fn rewinding_seven_steps_on_every_frame_changes_nothing() {
    const FRAMES: usize = 420;
    let mut straight = fairground();
    let told: Vec<_> = (0..FRAMES).map(|_| play(&mut straight)).collect();
    let asleep = straight.bodies().filter(|body| body.body_type() == BodyType::Dynamic && body.is_asleep()).count();
    assert!(asleep > 5, "{asleep} asleep");
    assert!(["Cut {", "JointBreak {"].iter().all(|event| told.iter().any(|told| told.contains(event))));

    let (mut world, mut ring) = (fairground(), vec![Checkpoint::default(); 8]);
    for frame in 0..FRAMES {
        let first = frame.saturating_sub(7);
        if frame > 0 {
            world.restore(&ring[first % 8]);
        }
        for (replayed, wanted) in told.iter().enumerate().take(frame + 1).skip(first) {
            world.checkpoint_into(&mut ring[replayed % 8]);
            assert!(play(&mut world) == *wanted, "frame {replayed}, replayed from {first}");
        }
    }
}

#[test]
fn a_wrong_guess_leaves_no_trace() {
    let (mut world, mut straight) = (fairground(), fairground());
    for frame in 0..120 {
        let checkpoint = world.checkpoint();
        let (coin, place) = (world.find("coin").unwrap(), at(&world, world.find("coin").unwrap()));
        world.remove(coin).unwrap();
        let ghosts: Vec<_> =
            (0..20).map(|i| put(&mut world, Shape::circle(9.0), [40.0 * i as f32, 490.0], [0.0, 99.0])).collect();
        world.add(Body::fixed().name("coin")).unwrap();
        world.add_joint(Joint::drag(ghosts[3], [0.0, 0.0])).unwrap();
        world.carve(Shape::circle(60.0).at([600.0, 330.0])).unwrap();
        run(&mut world, 2);
        world.restore(&checkpoint);
        assert!(ghosts.iter().all(|&ghost| world.body(ghost).is_err()));
        assert_eq!((world.find("coin"), at(&world, coin)), (Some(coin), place));
        let found = |world: &World| format!("{:?}", world.query().in_box(Aabb::new([0.0, 0.0], [800.0, 600.0])));
        assert_eq!(found(&world), found(&straight));
        assert!(play(&mut world) == play(&mut straight), "frame {frame}");
    }
}

#[test]
fn a_checkpoint_goes_into_any_world() {
    let (mut original, mut other) = (fairground(), mixed_heap(100, 1));
    (0..70).for_each(|_| _ = play(&mut original));
    run(&mut other, 30);
    other.restore(&original.checkpoint());
    (0..60).for_each(|frame| assert!(play(&mut other) == play(&mut original), "frame {frame}"));
}

#[test]
fn a_world_becomes_a_copy_of_another() {
    let (mut original, mut other) = (fairground(), mixed_heap(100, 1));
    (0..70).for_each(|_| _ = play(&mut original));
    other.copy_from(&original);
    (0..60).for_each(|frame| assert!(play(&mut other) == play(&mut original), "frame {frame}"));
}

#[test]
fn random_numbers_and_angles_have_fixed_bits() {
    // The published start of SplitMix64 from a seed of zero.
    let mut random = Random::new(0);
    assert_eq!([random.bits(), random.bits()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    assert!((0..1000).all(|_| (2.0..=3.0).contains(&random.between(2.0, 3.0)) && random.below(6) < 6));
    assert_eq!([math::sin(1.0), math::cos(1.0), math::atan2(1.0, -2.0)], [0.841_470_96, 0.540_302_3, 2.677_945_1]);
}
