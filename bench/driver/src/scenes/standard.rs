//! Scenes with the parameters of Erin Catto's benchmark for Box2D, and two more made of circles.

use std::f32::consts::{PI, TAU};

use carom::{Action, Body, Joint, Scene, ScriptEntry, SetBody, Shape, Vec2, vec2};

use super::{Random, elastic, falling, floating, grid, ground, loose, polar, sleepless, walls};

fn square(side: f32) -> Shape {
    Shape::rect(side, side)
}

/// Moves even rows one way and odd rows the other.
fn stagger(row: f32, by: f32) -> f32 {
    if row % 2.0 == 0.0 { by } else { -by }
}

/// Unit boxes, `base` of them in the bottom row, the first of which is at `first`.
fn pyramid(base: u32, first: Vec2) -> impl Iterator<Item = Body> {
    let places = grid(base, base).filter(move |(row, k)| row + k < base as f32);
    places.map(move |(row, k)| loose(square(1.0), first + vec2(k + 0.5 * row, row)))
}

/// A floor and two walls, of tiles that overlap a little.
fn tiled_yard(half_width: i32, height: i32) -> Body {
    let floor = (-half_width..=half_width).map(|x| Shape::rect(1.1, 1.0).at([x as f32, 0.0]));
    let wall = |x: i32| (1..=height).map(move |y| Shape::rect(1.0, 1.1).at([x as f32, y as f32]));
    ground(floor.chain(wall(-half_width)).chain(wall(half_width)))
}

pub fn large_pyramid() -> Scene {
    let floor = ground([Shape::rect(200.0, 2.0)]).at([0.0, -1.0]);
    sleepless(falling([floor].into_iter().chain(pyramid(100, vec2(-49.5, 0.5)))))
}

pub fn many_pyramids() -> Scene {
    let floors = ground((0..20).map(|f| 11.0 * f as f32).map(|y| Shape::segment([-110.0, y], [110.0, y])));
    let boxes = grid(20, 20).flat_map(|(floor, c)| pyramid(10, vec2(11.0 * c - 109.0, 11.0 * floor + 0.5)));
    sleepless(falling([floors].into_iter().chain(boxes)))
}

pub fn joint_grid() -> Scene {
    let name = |column: f32, row: f32| format!("{column},{row}");
    let mut scene = sleepless(falling([]));
    for (column, row) in grid(100, 100) {
        let body = if row == 0.0 && (47.0..=53.0).contains(&column) { Body::fixed() } else { Body::dynamic() };
        let knot = Shape::circle(0.4).layers(2).collides_with(!2);
        scene.bodies.push(body.name(name(column, row)).at([column, -row]).with(knot));
        if row > 0.0 {
            scene.joints.push(Joint::hinge(name(column, row - 1.0), name(column, row), [column, 0.5 - row]));
        }
        if column > 0.0 {
            scene.joints.push(Joint::hinge(name(column - 1.0, row), name(column, row), [column - 0.5, -row]));
        }
    }
    scene
}

pub fn tumbler() -> Scene {
    let sides = [10.0, -10.0].map(|x| Shape::rect(1.0, 20.0).at([x, 0.0]));
    let ends = [10.0, -10.0].map(|y| Shape::rect(20.0, 1.0).at([0.0, y]));
    let bars = sides.into_iter().chain(ends).map(|bar| bar.density(50.0));
    let drum = bars.fold(Body::dynamic().name("drum").at([0.0, 10.0]), Body::with);
    let boxes = grid(45, 45).map(|(j, i)| loose(square(0.25), [0.4 * i - 9.0, 1.0 + 0.4 * j]));
    let axle = Joint::hinge("ground", "drum", [0.0, 10.0]).motor(25f32.to_radians(), 1e8);
    Scene { joints: vec![axle], ..falling([Body::fixed().name("ground"), drum].into_iter().chain(boxes)) }
}

pub fn smash() -> Scene {
    let hammer = loose(square(8.0).density(8.0), [-20.0, 0.0]).velocity([40.0, 0.0]);
    let block = grid(120, 80).map(|(i, j)| loose(square(0.4), [30.0 + 0.4 * i, 0.4 * (j - 40.0)]).asleep(true));
    floating([hammer].into_iter().chain(block))
}

pub fn spinner() -> Scene {
    let rim = (0..360).map(|i| vec2(0.0, 32.0) + polar(40.0, -TAU * i as f32 / 360.0));
    let bowl = ground([Shape::closed_chain(rim).friction(0.1)]).name("bowl");
    let paddle = loose(Shape::rounded_rect(0.8, 40.0, 0.2).friction(0.0), [0.0, 12.0]).name("paddle").sleep_speed(0.0);
    let kinds = [Shape::capsule([-0.25, 0.0], [0.25, 0.0], 0.25), Shape::circle(0.35), square(0.7)];
    let kinds = kinds.map(|shape| shape.density(0.25).friction(0.1).restitution(0.1));
    let load =
        (0..6076).map(|n| loose(kinds[n % 3].clone(), vec2(-23.0, 2.0) + 0.5 * vec2((n % 92) as f32, (n / 92) as f32)));
    let axle = Joint::hinge("bowl", "paddle", [0.0, 12.0]).motor(5.0, None);
    Scene { joints: vec![axle], ..falling([bowl, paddle].into_iter().chain(load)) }
}

pub fn washer() -> Scene {
    let sector = |inner: f32, from: f32, to: f32| {
        let corners = [(inner, from), (inner + 2.0, from), (inner + 2.0, to), (inner, to)];
        Shape::polygon(corners.map(|(radius, degrees)| polar(radius, degrees.to_radians())))
    };
    let mut ring = Body::kinematic().at([0.0, 10.0]).spin(25f32.to_radians()).velocity([0.001, -0.002]);
    for i in 0..36 {
        let start = 10.0 * i as f32;
        ring.shapes.push(sector(16.0, start - 1.0, start + 11.0));
        ring.shapes.extend((i % 9 == 0).then(|| sector(14.0, start, start + 10.0)));
    }
    let load = grid(90, 90).map(|(j, i)| loose(square(0.2), [0.21 * i - 9.9, 0.1 + 0.21 * j]));
    let scene = falling([Body::fixed(), ring].into_iter().chain(load));
    Scene { world: scene.world.hit_speed(1.0), ..scene }
}

pub fn junkyard() -> Scene {
    let mut angles = [0.0, 1.0, 2.0, 3.0, 4.0].map(|k| k * PI * (5f32.sqrt() - 1.0) % TAU);
    angles.sort_by(f32::total_cmp);
    let scrap = Shape::polygon(angles.map(|angle| polar(0.25, angle)));
    let debris = grid(200, 40).map(|(i, j)| loose(scrap.clone(), [0.75 * i - 75.0 + stagger(j, -0.1), 15.0 + j]));
    let pusher = Body::kinematic().name("pusher").with(Shape::rect(4.0, 8.0).at([0.0, 4.0]));

    let place = |step: u64| 60.0 * (0.2 * step as f64 / 60.0).sin();
    let push = |step: u64| {
        let velocity = Some(vec2((60.0 * (place(step) - place(step - 1))) as f32, 0.0));
        ScriptEntry { step, action: Action::Set(SetBody { body: "pusher".into(), velocity, ..SetBody::default() }) }
    };
    let bodies = [tiled_yard(80, 50)].into_iter().chain(debris).chain([pusher]);
    Scene { script: (1..800).map(push).collect(), ..falling(bodies) }
}

pub fn compounds() -> Scene {
    let yard = tiled_yard(40, 100).with(Shape::segment([-800.0, -80.0], [800.0, -80.0]));
    let wing = |side: f32| Shape::polygon([[-side, 0.0], [0.5 * side, 1.0], [0.0, 2.0]]).friction(0.5);
    let dart =
        |(i, j): (f32, f32)| loose(wing(1.0), [2.0 * i - 19.0 + stagger(j, 0.25), 5.575 + 2.25 * j]).with(wing(-1.0));
    falling([yard].into_iter().chain(grid(20, 150).map(dart)))
}

pub fn ball_pit() -> Scene {
    let mut random = Random::new(1);
    let [left, right] = [-32.0, 32.0].map(|x| Shape::rect(2.0, 100.0).at([x, 50.0]));
    let pit = ground([Shape::rect(66.0, 2.0).at([0.0, -1.0]), left, right]);
    let ball =
        |(j, i): (f32, f32)| loose(Shape::circle(0.25), [0.6 * i - 29.7 + random.between(-0.04, 0.04), 0.5 + 0.6 * j]);
    sleepless(falling([pit].into_iter().chain(grid(100, 100).map(ball))))
}

/// A square room with `side` × `side` elastic circles, one to a square metre.
pub fn gas(side: u32) -> Scene {
    let (mut random, middle) = (Random::new(2), 0.5 * (side - 1) as f32);
    let ball = |(j, i)| loose(elastic(Shape::circle(0.25)), vec2(i, j) - middle).velocity(polar(5.0, random.angle()));
    floating([ground(walls(side as f32, 2.0).map(elastic))].into_iter().chain(grid(side, side).map(ball)))
}
