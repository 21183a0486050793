//! What is just within a limit works, and what is just past it is refused by name.

use carom::geometry::Mask;
use carom::limits::*;
use carom::{Body, Fracture, Scene, Settings, Shape, Slice, Sprite, World, vec2};

use crate::bad_input::names;
use crate::common::*;

/// Runs for a while, stays finite, and can be saved and opened.
#[track_caller]
fn assert_sound(mut world: World) {
    run(&mut world, 5);
    assert!(world.bodies().all(|body| body.at().is_finite() && body.velocity().is_finite() && body.spin().is_finite()));
    assert_eq!(World::load(&world.save()).unwrap().hash(), world.hash());
}

#[test]
fn each_range_includes_its_end_and_nothing_past_it() {
    type Make = fn(f32) -> (Settings, Body);
    fn body(body: Body) -> (Settings, Body) {
        (Settings::default(), body.with(Shape::circle(0.5)))
    }
    fn shape(shape: Shape) -> (Settings, Body) {
        (Settings::default(), Body::dynamic().with(shape))
    }
    fn settings(settings: Settings) -> (Settings, Body) {
        (settings, Body::dynamic().with(Shape::circle(2.0)))
    }
    let (up, down) = (1.001, 0.999);
    let ranges: [(&str, f32, f32, Make); 14] = [
        ("at", MAX_COORDINATE, up, |x| body(Body::dynamic().at([x, -x]))),
        ("velocity", MAX_SPEED, up, |x| body(Body::dynamic().velocity([x, -x]))),
        ("spin", MAX_SPIN, up, |x| body(Body::dynamic().spin(x))),
        ("gravityScale", MAX_FACTOR, up, |x| body(Body::dynamic().gravity_scale(x))),
        ("radius", MAX_COORDINATE, up, |x| shape(Shape::circle(x))),
        ("radius", MIN_SIZE, down, |x| shape(Shape::circle(x))),
        ("density", MAX_DENSITY, up, |x| shape(Shape::rect(MAX_COORDINATE, MAX_COORDINATE).density(x))),
        ("friction", MAX_FACTOR, up, |x| shape(Shape::rect(1.0, 1.0).friction(x))),
        ("restitution", MAX_RESTITUTION, up, |x| shape(Shape::circle(1.0).restitution(x))),
        ("gravity", MAX_ACCELERATION, up, |x| settings(Settings::default().gravity([x, -x]))),
        ("hz", *HZ.start(), down, |x| settings(Settings::default().hz(x))),
        ("hz", *HZ.end(), up, |x| settings(Settings::default().hz(x))),
        ("pixelsPerMeter", *PIXELS_PER_METER.start(), down, |x| settings(Settings::default().pixels_per_meter(x))),
        ("pixelsPerMeter", *PIXELS_PER_METER.end(), up, |x| settings(Settings::default().pixels_per_meter(x))),
    ];
    for (name, end, beyond, make) in ranges {
        let build =
            |(world, body)| World::from_scene(&Scene { world, bodies: vec![floor(), body], ..Scene::default() });
        assert_sound(build(make(end)).unwrap());
        names(build(make(end * beyond)), name);
    }
}

#[test]
fn the_pieces_of_the_largest_shape_can_be_saved() {
    let (mut world, far) = (World::new(), MAX_COORDINATE);
    world.add(Body::dynamic().with(Shape::capsule([-far, 0.0], [far, 0.0], far))).unwrap();
    assert_eq!(world.carve(Shape::circle(0.5 * far)).unwrap().len(), 1);
    assert_sound(world);
}

#[test]
fn a_full_world_refuses_a_body_and_a_cut() {
    let mut world = World::new();
    let pane = world.add(Body::dynamic().with(Shape::rect(1.0, 1.0))).unwrap();
    (2..MAX_ITEMS).for_each(|_| _ = world.add(Body::fixed()).unwrap());
    names(world.fracture(Fracture::new(pane, 3)), "1000001 bodies");
    world.fracture(Fracture::new(pane, 2)).unwrap();
    names(world.add(Body::fixed()), "1000001 bodies");
}

#[test]
fn a_list_is_read_no_further_than_its_limit() {
    let text = format!("{{\"bodies\": [{} and then nonsense", "{},".repeat(MAX_ITEMS + 1));
    names(Scene::from_json(&text), "bodies: the list is longer than the limit");
}

#[test]
fn too_many_points_parts_or_corners_are_refused() {
    let chain = |points: usize| Shape::chain((0..points).map(|index| [0.1 * index as f32, 0.0]));
    let mut world = World::new();
    names(world.add(Body::fixed().with(chain(MAX_POINTS + 1))), "1000001 points");
    names(world.add(Body { shapes: vec![chain(MAX_POINTS); 3], ..Body::fixed() }), "convex parts");
    let checks = Mask::from_fn(1002, 1000, |x, y| (x + y) % 2 == 0).unwrap();
    names(world.add(Body::fixed().with(Shape::sprite(Sprite::from(checks)))), "2004000 corners");
}

#[test]
fn sensors_at_one_point_have_a_bounded_number_of_overlaps_and_a_zone_senses_them_all() {
    let mut world = world(0.0);
    let zone = world.add(Body::fixed().with(Shape::rect(400.0, 9.0).sensor(true))).unwrap();
    (0..1000).for_each(|_| _ = put(&mut world, Shape::circle(0.1).sensor(true), [0.0, 0.0], [0.0, 0.0]));
    let mut begins = Vec::new();
    for _ in 0..5 {
        world.step();
        begins.extend_from_slice(world.events().begins());
    }
    assert!((10_000..32_000).contains(&begins.len()), "{} overlaps", begins.len());
    assert_eq!(begins.iter().filter(|touch| touch.a == zone).count(), 1000);
}

#[test]
fn a_wide_blade_may_have_many_points_to_its_width_unless_they_are_a_scribble() {
    let (mut world, mut dice) = (World::new(), Dice(1));
    world.add(Body::dynamic().with(Shape::rect(8.0, 8.0))).unwrap();
    let scribble: Vec<_> = (0..1400).map(|_| 0.2 * dice.direction()).collect();
    names(world.slice(Slice::along(scribble).width(1.0)), "cross more than");
    let arc = (0..100_000).map(|index| 3.0 * carom::Vec2::from_angle(1e-5 * index as f32) - vec2(1.0, 1.0));
    near("the strip", world.slice(Slice::along(arc).width(0.5)).unwrap()[0].removed_area, 1.5, 0.02);
}
