//! Liquids, attraction and zones of acceleration.

use std::f32::consts::PI;

use carom::{Body, BodyId, Field, Scene, Settings, Shape, Vec2, World, YAxis, vec2};

use crate::common::*;

/// Water from y = 0 down to a bed at y = -10.
fn pond(field: Field) -> (World, BodyId) {
    let mut world = world(10.0);
    world.add(floor().at([0.0, -11.0])).unwrap();
    let water = world.add(Body::kinematic().at([0.0, -10.0]).with(Shape::rect(200.0, 20.0).field(field))).unwrap();
    (world, water)
}

#[test]
fn a_body_floats_by_its_density_and_sleeps_there() {
    let catamaran = Shape::polygon([
        [-2., -0.5],
        [-1., -0.5],
        [-1., 0.3],
        [1., 0.3],
        [1., -0.5],
        [2., -0.5],
        [2., 0.5],
        [-2., 0.5],
    ]);
    let cases = [
        (Shape::rect(2.0, 1.0).density(0.25), 0.25),
        (Shape::rect(3.0, 1.0).density(0.9), -0.4),
        (Shape::circle(0.5).density(0.5), 0.0),
        (Shape::capsule([-1.0, 0.0], [1.0, 0.0], 0.2).density(0.5), 0.0),
        (catamaran.density(0.5), -0.1),
        (Shape::rect(1.0, 0.2).density(0.001), 0.1),
        (Shape::circle(0.02).density(0.5), 0.0),
        (Shape::rect(1.0, 1.0).density(3.0), -9.5),
    ];
    for (index, (shape, height)) in cases.into_iter().enumerate() {
        let (mut world, _) = pond(Field::liquid(1.0));
        let body = world.add(Body::dynamic().at([0.0, 2.0]).angle(0.2).with(shape)).unwrap();
        run(&mut world, 600);
        near(format!("height of {index}"), at(&world, body).y, height, 0.015);
        assert!(all_asleep(&world), "{index} is awake");
    }
}

#[test]
fn a_pond_of_several_parts_in_pixels_floats_a_loaded_raft() {
    let mut world = World::with_settings(Settings::default().pixels_per_meter(50.0).y_axis(YAxis::Down)).unwrap();
    let basin = [[-400.0, 0.0], [400.0, 0.0], [400.0, 300.0], [0.0, 100.0], [-400.0, 300.0]];
    world.add(Body::fixed().with(Shape::polygon(basin).field(Field::liquid(2.0)))).unwrap();
    let raft = put(&mut world, Shape::rect(200.0, 50.0).density(0.5), [0.0, -25.0], [0.0, 0.0]);
    put(&mut world, Shape::rect(50.0, 50.0).density(2.0), [0.0, -75.0], [0.0, 0.0]);
    run(&mut world, 900);
    near("half under", at(&world, raft), [0.0, 0.0], 1.0);
}

#[test]
fn a_river_carries_and_a_tide_lifts_what_sleeps_in_it() {
    let (mut world, _) = pond(Field::Liquid { density: 1.0, drag: Field::DRAG, flow: vec2(2.0, 0.0) });
    let log = put(&mut world, Shape::circle(0.5).density(0.5), [0.0, 0.0], [0.0, 0.0]);
    run(&mut world, 180);
    near("carried", velocity(&world, log), [2.0, 0.0], 0.01);

    let (mut world, water) = pond(Field::liquid(1.0));
    let log = put(&mut world, Shape::circle(0.5).density(0.5), [0.0, 0.0], [0.0, 0.0]);
    run(&mut world, 90);
    assert!(all_asleep(&world));
    world.body_mut(water).unwrap().set_velocity([0.0, 0.02]).unwrap();
    run(&mut world, 600);
    near("lifted", at(&world, log).y, 0.2, 0.005);
    world.body_mut(water).unwrap().set_velocity([0.0, 0.0]).unwrap();
    run(&mut world, 90);
    world.remove(water).unwrap();
    run(&mut world, 180);
    near("drained", at(&world, log).y, -9.5, 0.01);
}

#[test]
fn an_ellipse_keeps_its_energy_and_a_field_reports_its_touches() {
    let mut world = world(0.0);
    let well = Shape::circle(20.0).at([3.0, 0.0]).field(Field::attraction(500.0));
    world.add(Body::fixed().at([-3.0, 0.0]).with(well)).unwrap();
    let twin = Body::dynamic().at([8.0, 0.0]).velocity([0.0, 6.0]).spin(2.0);
    let moon =
        world.add(twin.with(Shape::circle(0.2).at([0.2, 0.0])).with(Shape::circle(0.2).at([-0.2, 0.0]))).unwrap();
    put(&mut world, Shape::circle(0.2), [-30.0, 15.0], [40.0, 0.0]);
    let mut events = [0, 0];
    for _ in 0..7200 {
        world.step();
        let energy = 0.5 * velocity(&world, moon).length_squared() - 500.0 / at(&world, moon).length();
        near("energy", energy, 18.0 - 62.5, 0.15);
        events = [events[0] + world.events().begins().len(), events[1] + world.events().ends().len()];
    }
    assert_eq!(events, [2, 1]);
}

#[test]
fn a_planet_holds_sleepers_on_its_ground_and_boats_on_its_sea() {
    let mut world = world(0.0);
    let (sea, sky) =
        (Shape::circle(12.0).field(Field::liquid(1.0)), Shape::circle(50.0).field(Field::attraction(1440.0)));
    world.add(Body::fixed().with(sea).with(Shape::circle(10.0)).with(sky)).unwrap();
    let drop = |turn: u8| {
        let shapes = [Shape::rect(0.4, 1.0).density(0.5), Shape::circle(0.2).density(4.0)];
        let angle = f32::from(turn) * PI / 4.0 + 0.1;
        let body = Body::dynamic().at(14.0 * Vec2::from_angle(angle)).angle(angle);
        world.add(body.with(shapes[usize::from(turn % 2)].clone())).unwrap()
    };
    let bodies: Vec<_> = (0..8).map(drop).collect();
    run(&mut world, 600);
    assert!(all_asleep(&world));
    for (body, height) in bodies.into_iter().zip([12.0, 10.2].into_iter().cycle()) {
        near("height", at(&world, body).length(), height, 0.02);
    }
}

#[test]
fn an_updraught_gives_back_what_it_took_and_heeds_filters() {
    let mut world = world(10.0);
    let fan = Shape::rect(20.0, 20.0).field(Field::acceleration([0.0, 30.0])).collides_with(1);
    world.add(Body::fixed().at([0.0, -10.0]).with(fan)).unwrap();
    let ball = put(&mut world, Shape::circle(0.2), [0.0, 4.0], [0.0, 0.0]);
    let stone = put(&mut world, Shape::circle(0.2).layers(2), [3.0, -1.0], [0.0, 0.0]);
    run(&mut world, 60);
    near("stone", at(&world, stone).y, -6.0, 1e-3);
    run(&mut world, 3000);
    let top = (0..300).map(|_| (world.step(), at(&world, ball).y).1).fold(0.0, f32::max);
    near("height", top, 4.0, 0.4);
}

#[test]
fn fields_are_read_from_scenes_saved_and_refused_by_name() {
    let scene = |fields: &str| {
        Scene::from_json(&format!(r#"{{"bodies": [{{"shapes": [{{"type": "circle", "radius": 1, {fields}}}]}}]}}"#))
    };
    for field in [
        r#""liquid", "density": 2, "flow": [1, 0]"#,
        r#""attraction", "strength": -3"#,
        r#""acceleration", "vector": [0, 1]"#,
    ] {
        let scene = scene(&format!(r#""sensor": true, "field": {{"type": {field}}}"#)).unwrap();
        assert_eq!(Scene::from_json(&serde_json::to_string(&scene).unwrap()).unwrap(), scene);
        let world = World::load(&World::from_scene(&scene).unwrap().save_without_cache()).unwrap();
        assert_eq!(world.bodies().next().unwrap().shapes()[0], scene.bodies[0].shapes[0]);
    }
    for (fields, cause) in [
        (r#""field": {"type": "liquid"}"#, "shapes[0].field: only a sensor"),
        (r#""sensor": true, "field": {"type": "liquid", "drag": -1}"#, "shapes[0].field.drag"),
        (r#""sensor": true, "field": {"type": "attraction"}"#, "missing field `strength`"),
        (r#""sensor": true, "field": {"type": "liquid", "vector": [0, 1]}"#, "`vector` does not belong"),
    ] {
        let error = scene(fields).and_then(|scene| World::from_scene(&scene)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_field_with_hundreds_of_bodies_gives_the_same_bits_however_it_finds_them() {
    let zones =
        [Shape::circle(12.0), Shape::rounded_rect(20.0, 16.0, 1.0), Shape::capsule([-5.0, 0.0], [5.0, 0.0], 9.0)];
    for (zone, field) in
        zones.into_iter().zip([Field::attraction(300.0), Field::acceleration([3.0, 1.0]), Field::attraction(-50.0)])
    {
        let (mut world, mut dice, mut touches) = (world(0.0), Dice(3), 0);
        let well = world.add(Body::kinematic().spin(0.2).with(zone.field(field).collides_with(1))).unwrap();
        let mut scatter = |index: u32| {
            let body = Body::dynamic().at(dice.between(2.0, 14.0) * dice.direction()).velocity(6.0 * dice.direction());
            let shape = Shape::circle(0.1).layers(1 + u32::from(index.is_multiple_of(9))).group(-1);
            let body = if index.is_multiple_of(5) { body.with(shape.clone().at([0.8, 0.0])).spin(3.0) } else { body };
            world.add(body.with(shape)).unwrap()
        };
        let bodies: Vec<_> = (0..300).map(&mut scatter).collect();
        for (step, &body) in bodies[..90].iter().enumerate() {
            match step % 3 {
                0 => world.remove(body).unwrap(),
                1 => world.set_ignored(well, body, true).unwrap(),
                _ => world.body_mut(body).unwrap().set_at([0.0, 1.0]).unwrap(),
            }
            // A world that has just been loaded has no index of what is in the field.
            let mut fresh = World::load(&world.save()).unwrap();
            [&mut world, &mut fresh].into_iter().for_each(World::step);
            assert_eq!((world.hash(), world.events().ends()), (fresh.hash(), fresh.events().ends()), "in step {step}");
            touches += world.events().ends().len();
        }
        assert!(touches > 80);
    }
}

#[test]
fn a_sleeper_sinks_when_its_water_is_taken_away_in_any_way() {
    let changes: [fn(&mut World, BodyId); 4] = [
        |world, water| world.body_mut(water).unwrap().set_enabled(false),
        |world, water| world.body_mut(water).unwrap().set_at([500.0, 0.0]).unwrap(),
        |world, water| world.remove_shape(world.body(water).unwrap().shape_ids()[0]).unwrap(),
        |world, water| {
            let mut shape = world.shape_mut(world.body(water).unwrap().shape_ids()[0]).unwrap();
            shape.update(|shape| shape.field = None).unwrap();
        },
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let (mut world, water) = pond(Field::liquid(1.0));
        let log = put(&mut world, Shape::circle(0.5).density(0.5), [0.0, 0.0], [0.0, 0.0]);
        run(&mut world, 90);
        change(&mut world, water);
        run(&mut world, 180);
        near(format!("after change {index}"), at(&world, log).y, -9.5, 0.01);

        // New water lifts it again, whatever the type of its body.
        let flood = [Body::fixed(), Body::kinematic()][index % 2].clone();
        world.add(flood.with(Shape::rect(50.0, 30.0).field(Field::liquid(1.0)))).unwrap();
        run(&mut world, 60);
        assert!(at(&world, log).y > -9.0, "flood {index}");
    }
}
