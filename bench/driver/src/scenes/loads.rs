//! Machines and stacks under load. The body that a case watches comes last.

use std::f32::consts::{PI, TAU};

use carom::{Body, Joint, Scene, Shape, Vec2, vec2};

use super::{Random, falling, floating, grid, ground, loose, polar, sleepless};

fn slab(width: f32, height: f32, mass: f32) -> Shape {
    Shape::rect(width, height).density(mass / (width * height))
}

fn ball(radius: f32, mass: f32) -> Shape {
    Shape::circle(radius).density(mass / (PI * radius * radius))
}

fn floor(top: f32) -> Body {
    ground([Shape::rect(400.0, 2.0).at([0.0, top - 1.0]).friction(1.0)])
}

/// A bar of this mass from one point to another.
fn bar(from: Vec2, to: Vec2, mass: f32) -> Body {
    loose(slab(from.distance(to), 0.1, mass).group(-1), from.midpoint(to)).angle((to - from).to_angle())
}

/// Adds bars of 1 kg, named by number from 1, each joined to the one before at its first point. `0` is the first's support.
fn add_bars(scene: &mut Scene, points: &[Vec2], join: fn(String, String, Vec2) -> Joint) {
    scene.bodies.push(Body::fixed().name("0"));
    for (index, ends) in points.windows(2).enumerate() {
        scene.bodies.push(bar(ends[0], ends[1], 1.0).name((index + 1).to_string()));
        scene.joints.push(join(index.to_string(), (index + 1).to_string(), ends[0]));
    }
}

/// Adds a level row of bars from the origin, with a weight on its end.
fn add_boom(scene: &mut Scene, bars: u32, pitch: f32, weight: f32, join: fn(String, String, Vec2) -> Joint) {
    let points: Vec<_> = (0..=bars).map(|index| vec2(pitch * index as f32, 0.0)).collect();
    let tip = points[bars as usize];
    add_bars(scene, &points, join);
    scene.bodies.push(loose(ball(0.25, weight).group(-1), tip + vec2(0.25, 0.0)).name("weight"));
    scene.joints.push(join(bars.to_string(), "weight".into(), tip));
}

/// 99 links swing down with 1,000 links' weight.
pub fn chain() -> Scene {
    let mut scene = falling([]);
    add_boom(&mut scene, 99, 0.25, 1000.0, Joint::hinge);
    sleepless(scene)
}

/// 20 welded bars hold out 100 times the mass of one.
pub fn arm() -> Scene {
    let mut scene = falling([]);
    add_boom(&mut scene, 20, 0.5, 100.0, Joint::weld);
    sleepless(scene)
}

/// 500 kg on 20 links swings through a pyramid of 105 boxes.
pub fn wrecking_ball() -> Scene {
    let place = |(row, index): (f32, f32)| vec2(0.4 * (index + row / 2.0) - 4.0, 0.4 * row - 5.5);
    let places = grid(14, 14).filter(|(row, index)| row + index < 14.0).map(place);
    let mut scene = falling(places.map(|at| loose(Shape::rect(0.4, 0.4).density(20.0), at)).chain([floor(-5.7)]));
    add_boom(&mut scene, 20, 0.25, 500.0, Joint::hinge);
    scene
}

/// 200 kg is put on a hanging bridge of 30 planks.
pub fn bridge() -> Scene {
    let points: Vec<_> =
        (0..=30).map(|index| vec2(0.0, 21.0) - polar(21.0, 0.7 * (index as f32 / 30.0 - 0.5)).perp()).collect();
    let mut scene = falling([]);
    add_bars(&mut scene, &points, Joint::hinge);
    scene.joints.push(Joint::hinge("30", "0", points[30]));
    scene.bodies.push(loose(slab(2.0, 1.0, 200.0), [0.2, 0.7]));
    sleepless(scene)
}

/// A Warren truss of 16 m, with bars of 10 kg, carries 10 t.
pub fn truss() -> Scene {
    let node = |index: usize| vec2(index as f32, if index.is_multiple_of(2) { 0.0 } else { 1.5 });
    let mut scene = falling([Body::fixed().name("bank")]);
    // Every bar at a node is pinned to the first that came there.
    let mut first = [const { None::<String> }; 17];
    (first[0], first[16]) = (Some("bank".into()), Some("bank".into()));
    for (from, to) in (0..16).flat_map(|from| [(from, from + 1), (from, from + 2)]).filter(|&(_, to)| to <= 16) {
        let name = format!("{from} to {to}");
        scene.bodies.push(bar(node(from), node(to), 10.0).name(&name));
        for end in [from, to] {
            match &first[end] {
                Some(other) => scene.joints.push(Joint::hinge(other.as_str(), name.as_str(), node(end))),
                None => first[end] = Some(name.clone()),
            }
        }
    }
    scene.bodies.push(loose(ball(0.5, 1e4).group(-1), node(8)).name("weight"));
    scene.joints.push(Joint::hinge("6 to 8", "weight", node(8)));
    sleepless(scene)
}

/// A cart of 200 kg drives off on wheels of 1 kg.
pub fn cart() -> Scene {
    let mut scene = falling([floor(0.0)]);
    for (name, x) in [("back", -1.0), ("front", 1.0)] {
        scene.bodies.push(loose(ball(0.4, 1.0).friction(1.0), [x, 0.4]).name(name));
        scene.joints.push(Joint::hinge("cart", name, [x, 0.4]).motor(-100.0, 80.0));
    }
    scene.bodies.push(loose(slab(3.0, 0.5, 200.0), [0.0, 0.8]).name("cart"));
    scene
}

/// A box of 1,000 kg on one of 1 kg.
pub fn heavy_box() -> Scene {
    sleepless(falling([floor(0.0), loose(slab(1.0, 1.0, 1.0), [0.0, 0.5]), loose(slab(1.0, 1.0, 1e3), [0.05, 1.5])]))
}

/// 20 boxes of 10 cm, stacked by hand.
pub fn tower() -> Scene {
    let mut random = Random::new(10);
    let boxes = grid(20, 1).map(|(j, _)| loose(Shape::rect(0.1, 0.1), [random.between(-0.002, 0.002), 0.1 * j + 0.05]));
    sleepless(falling([floor(0.0)].into_iter().chain(boxes)))
}

/// 60 rows of 1 m boxes.
pub fn pyramid() -> Scene {
    let places =
        grid(60, 60).filter(|(row, index)| row + index < 60.0).map(|(row, index)| [index + row / 2.0, row + 0.5]);
    falling([floor(0.0)].into_iter().chain(places.map(|at| loose(Shape::rect(1.0, 1.0), at))))
}

/// In metres.
pub const JAR_BALL: f32 = 0.075;

/// 150 small balls fall into a jar, which is the first body.
pub fn jar() -> Scene {
    let mut random = Random::new(11);
    let wall = |size: [f32; 2], at: [f32; 2]| {
        Shape::rect(JAR_BALL * size[0], JAR_BALL * size[1]).at(JAR_BALL * Vec2::from(at))
    };
    let jar =
        ground([wall([24.0, 2.0], [0.0, -3.0]), wall([2.0, 100.0], [-11.0, 20.0]), wall([2.0, 100.0], [11.0, 20.0])]);
    let place = |(j, i): (f32, f32)| JAR_BALL * vec2(2.3 * (i - 3.5) + random.between(0.0, 0.2), 2.3 * j);
    falling([jar].into_iter().chain(grid(19, 8).take(150).map(place).map(|at| loose(Shape::circle(JAR_BALL), at))))
}

/// Four blades, welded to a small hub that a motor turns at 1 rad/s.
pub fn windmill() -> Scene {
    let mut scene = falling([Body::fixed().name("post"), loose(Shape::circle(0.25).group(-1), [0.0, 0.0]).name("hub")]);
    scene.joints.push(Joint::hinge("post", "hub", [0.0, 0.0]).motor(1.0, 1000.0));
    for blade in 0..4 {
        let (angle, name) = (0.1 + TAU * blade as f32 / 4.0, blade.to_string());
        scene.bodies.push(loose(Shape::rect(2.0, 0.4).group(-1), polar(1.25, angle)).angle(angle).name(&name));
        scene.joints.push(Joint::weld("hub", name, polar(0.25, angle)));
    }
    scene
}

/// A rod whirls about its end at 100 rad/s.
pub fn whirling_rod() -> Scene {
    let rod = loose(Shape::capsule([-1.0, 0.0], [1.0, 0.0], 0.1), [1.0, 0.0]).spin(100.0).velocity([0.0, 100.0]);
    let mut scene = floating([Body::fixed().name("hub"), rod.name("rod")]);
    scene.joints.push(Joint::hinge("hub", "rod", [0.0, 0.0]));
    scene
}

/// A plate is pinned to three posts that are too far apart for it.
pub fn impossible_linkage() -> Scene {
    let mut scene =
        falling([Body::fixed().name("posts"), loose(Shape::rect(0.2, 0.2), [0.0, 0.0]).angle(0.2).name("plate")]);
    let pin = |angle| Joint::hinge("posts", "plate", Vec2::ZERO).local_anchors(polar(3.0, angle), polar(2.0, angle));
    scene.joints.extend([0.0, TAU / 3.0, -TAU / 3.0].map(pin));
    sleepless(scene)
}
