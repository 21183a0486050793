//! One-way platforms, conveyors and rolling resistance.

use carom::{Body, Settings, Shape, World, YAxis};

use crate::common::*;

#[test]
fn a_one_way_platform_holds_only_what_clears_it() {
    let platforms = [Shape::rect(4.0, 0.2).at([0.0, -0.1]), Shape::chain([[-2.0, 0.0], [0.1, 0.0], [2.0, 0.0]])];
    let jumpers = [Shape::rect(0.5, 0.5), Shape::circle(0.25), Shape::circle(0.25).restitution(0.3)];
    for (platform, jumper) in platforms.iter().flat_map(|platform| jumpers.iter().map(move |jumper| (platform, jumper)))
    {
        for (apex, rest) in [(1.7, 0.25), (1.94, 0.25), (2.05, 2.25), (45.0, 2.25)] {
            let mut world = world(10.0);
            world.add(floor()).unwrap();
            world.add(Body::fixed().at([0.0, 2.0]).with(platform.clone().one_way(true))).unwrap();
            let body = put(&mut world, jumper.clone(), [0.0, 0.25], [0.0, f32::sqrt(20.0 * apex)]);
            run(&mut world, 600);
            near(format!("{jumper:?} to {apex} m"), at(&world, body), [0.0, rest], 0.01);
        }
    }
}

#[test]
fn the_solid_side_is_up_on_screen_and_turns_with_the_body() {
    for (y_axis, angle, direction, stops) in [
        (YAxis::Down, 0.0, [0.0, 1.0], true),
        (YAxis::Down, 0.0, [0.0, -1.0], false),
        (YAxis::Up, std::f32::consts::FRAC_PI_2, [1.0, 0.0], true),
        (YAxis::Up, std::f32::consts::FRAC_PI_2, [-1.0, 0.0], false),
        (YAxis::Up, 0.0, [1.0, 0.0], false),
    ] {
        for speed in [5.0, 300.0] {
            let mut world = World::with_settings(Settings::default().gravity([0.0, 0.0]).y_axis(y_axis)).unwrap();
            world.add(Body::fixed().angle(angle).with(Shape::rect(2.0, 0.2).one_way(true))).unwrap();
            let direction = carom::Vec2::from(direction);
            let body = put(&mut world, Shape::rect(0.3, 0.3), -2.0 * direction, speed * direction);
            run(&mut world, 60);
            near(direction, velocity(&world, body).length(), if stops { 0.0 } else { speed }, 0.01);
        }
    }
}

#[test]
fn a_conveyor_carries_to_the_right_on_screen_and_wakes_its_load() {
    for (y_axis, up) in [(YAxis::Up, 1.0), (YAxis::Down, -1.0)] {
        let mut world = World::with_settings(Settings::default().gravity([0.0, -10.0 * up]).y_axis(y_axis)).unwrap();
        let belt = world.add(Body::fixed().with(Shape::rect(40.0, 1.0))).unwrap();
        let load = put(&mut world, Shape::rect(1.0, 1.0), [0.0, up], [0.0, 0.0]);
        run(&mut world, 60);
        world.body_mut(belt).unwrap().set_conveyor(3.0).unwrap();
        run(&mut world, 15);
        near("speeding up", velocity(&world, load), [1.5, 0.0], 0.02);
        run(&mut world, 60);
        near("at speed", velocity(&world, load), [3.0, 0.0], 1e-3);
        let ball = put(&mut world, Shape::circle(0.5).restitution(0.9), [-9.0, 1.5 * up], [0.0, -9.0 * up]);
        run(&mut world, 10);
        near("after a bounce", velocity(&world, ball).x, 1.0, 1e-3);
    }
}

#[test]
fn rolling_resistance_slows_a_ball_as_the_closed_form_says_and_holds_it_on_a_slope() {
    let mut world = world(10.0);
    world.add(floor()).unwrap();
    let ball = Body::dynamic().at([0.0, 0.5]).velocity([3.0, 0.0]).spin(-6.0).sleep_speed(0.0);
    let ball = world.add(ball.with(Shape::circle(0.5).rolling_resistance(0.15))).unwrap();
    run(&mut world, 60);
    near("after a second", velocity(&world, ball).x, 2.0, 0.02);
    run(&mut world, 150);
    world.set_gravity([1.0, -10.0]).unwrap();
    run(&mut world, 300);
    near("at rest", at(&world, ball).x, 4.5, 0.05);
}

#[test]
fn a_body_of_several_parts_clears_a_one_way_platform_as_a_whole() {
    let bumpy = [[-2.0, 0.0], [-2.0, -0.6], [-0.7, -0.2], [0.1, -0.7], [0.8, -0.25], [2.0, -0.6], [2.0, 0.0]];
    let platforms =
        [Shape::rect(4.0, 0.2).at([0.0, -0.1]), Shape::segment([-2.0, 0.0], [2.0, 0.0]), Shape::polygon(bumpy)];
    let figure = Body::dynamic().with(Shape::rect(0.5, 0.5)).with(Shape::rect(0.4, 0.4).at([0.0, 0.45]));
    for jumper in [figure, Body::dynamic().with(Shape::circle(0.25))] {
        for (platform, (apex, rest)) in platforms
            .iter()
            .flat_map(|platform| [(1.6, 0.25), (1.8, 0.25), (1.92, 0.25), (2.2, 2.25)].map(|jump| (platform, jump)))
        {
            let mut world = world(10.0);
            world.add(floor()).unwrap();
            world.add(Body::fixed().at([0.0, 2.0]).with(platform.clone().one_way(true))).unwrap();
            let body = jumper.clone().at([0.0, 0.25]).velocity([0.0, f32::sqrt(20.0 * apex)]).lock_rotation(true);
            let body = world.add(body).unwrap();
            run(&mut world, 150);
            near(format!("{:?} to {apex} m", platform.geometry), at(&world, body), [0.0, rest], 0.01);
        }
    }
}
