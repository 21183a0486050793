//! Scenes that are unlike the standard ones, and more like games.

use std::f32::consts::{FRAC_PI_2, TAU};

use carom::{Body, Joint, Scene, Shape, Vec2, vec2};

use super::{Random, falling, grid, ground, loose, polar, walls};

/// A circle, box, capsule or polygon that fits in a circle of radius `reach`.
fn convex(random: &mut Random, reach: f32) -> Shape {
    let slant = random.between(0.35, 0.78);
    let half = polar(reach, slant);
    match random.below(4) {
        0 => Shape::circle(reach * random.between(0.6, 1.0)),
        1 => Shape::rect(2.0 * half.x, 2.0 * half.y),
        2 => Shape::capsule([-reach * slant, 0.0], [reach * slant, 0.0], reach * (1.0 - slant)),
        _ => {
            let corners = 3 + random.below(6);
            Shape::polygon(
                (0..corners).map(|i| polar(reach, TAU * (i as f32 + random.between(0.0, 0.4)) / corners as f32)),
            )
        }
    }
}

/// A body that fits in a circle of radius `reach`. Three in ten are concave or made of several shapes.
fn oddment(random: &mut Random, reach: f32, at: Vec2) -> Body {
    let star = (0..10).map(|i| polar(if i % 2 == 0 { reach } else { 0.5 * reach }, TAU * i as f32 / 10.0));
    let ell = [[-0.7, -0.7], [0.7, -0.7], [0.7, -0.1], [-0.1, -0.1], [-0.1, 0.7], [-0.7, 0.7]];
    let weight = |side: f32| Shape::circle(0.4 * reach).at([0.6 * side * reach, 0.0]);
    let body = match random.below(10) {
        0 => loose(Shape::polygon(star), at),
        1 => loose(Shape::polygon(ell.map(|corner| reach * Vec2::from(corner))), at),
        2 => loose(Shape::rect(reach, 0.3 * reach), at).with(weight(-1.0)).with(weight(1.0)),
        _ => loose(convex(random, reach), at),
    };
    body.angle(random.angle())
}

/// A kinematic cross that turns about its middle.
fn stirrer(at: impl Into<Vec2>, length: f32, spin: f32) -> Body {
    let blade = Shape::rect(length, 0.08 * length);
    Body::kinematic().at(at).spin(spin).with(blade.clone()).with(blade.angle(FRAC_PI_2))
}

/// 4,000 bodies of every kind of shape fall through pegs onto hills.
pub fn mixed_shapes() -> Scene {
    let mut random = Random::new(3);
    let hills = (-55..=55).map(|x| x as f32).map(|x| [x, 2.0 * (0.25 * x).sin()]);
    let sides = [-56.0, 56.0].map(|x| Shape::rect(2.0, 120.0).at([x, 55.0]));
    let pegs = grid(2, 17).map(|(j, i)| Shape::circle(0.6).at([6.0 * i + 3.0 * j - 50.0, 12.0 + 5.0 * j]));
    let land = ground([Shape::chain(hills)].into_iter().chain(sides).chain(pegs));
    let load = grid(40, 100).map(|(j, i)| {
        let reach = random.between(0.3, 0.5);
        oddment(&mut random, reach, vec2(1.05 * i - 52.0, 20.0 + 1.05 * j))
    });
    falling([land].into_iter().chain(load))
}

/// About 5,000 bodies from 0.2 m to 6 m across fall into one heap.
pub fn mixed_sizes() -> Scene {
    /// Metres. The scene is a grid of such cells, each holding a few large bodies or many small ones.
    const CELL: f32 = 6.0;
    let mut random = Random::new(4);
    let mut scene = falling([ground(walls(12.0 * CELL, 4.0))]);
    for (row, column) in grid(9, 12) {
        let across = [1, 1, 2, 2, 3, 4, 6, 9, 18][random.below(9) as usize];
        let pitch = CELL / across as f32;
        for (j, i) in grid(across, across) {
            let at = CELL * (vec2(column, row) - 6.0) + pitch * (vec2(i, j) + 0.5);
            scene.bodies.push(loose(convex(&mut random, 0.49 * pitch), at).angle(random.angle()));
        }
    }
    scene
}

/// 3,000 bouncy bodies under gravity, which stirrers keep from settling.
pub fn bouncy_crowd() -> Scene {
    let mut random = Random::new(5);
    let mut scene = falling([ground(walls(80.0, 2.0))]);
    let turning = [(-32.0, 3.0), (-16.0, -3.0), (0.0, 3.0), (16.0, -3.0), (32.0, 3.0)];
    scene.bodies.extend(turning.map(|(x, spin)| stirrer([x, -34.0], 9.0, spin)));
    for (j, i) in grid(40, 75) {
        let shape = if random.below(2) == 0 { Shape::circle(0.3) } else { convex(&mut random, 0.4) };
        let shape = shape.restitution(random.between(0.6, 0.95)).friction(0.2);
        scene.bodies.push(loose(shape, [i - 37.0, 1.5 * j - 27.0]).velocity(polar(6.0, random.angle())));
    }
    scene
}

/// A small game's worth of bodies: a turning room, a chain of 9 links and 90 oddments.
pub fn hundred() -> Scene {
    let mut random = Random::new(6);
    let room = walls(14.0, 1.0).into_iter().fold(Body::kinematic().name("0").spin(0.4), Body::with);
    let mut scene = falling([room]);
    for link in 1..=9 {
        let start = 0.5 * (link - 1) as f32;
        let shape = Shape::capsule([-0.25, 0.0], [0.25, 0.0], 0.1).density(4.0);
        scene.bodies.push(loose(shape, [start + 0.25, 0.0]).name(link.to_string()));
        scene.joints.push(Joint::hinge((link - 1).to_string(), link.to_string(), [start, 0.0]));
    }
    scene.bodies.extend(grid(6, 15).map(|(j, i)| oddment(&mut random, 0.44, 0.9 * vec2(i - 7.0, -1.0 - j))));
    scene
}

/// Ten storeys, each 1 km long, with 20,000 crates asleep in piles. On each storey a cart ploughs into a few.
pub fn sleepy_level() -> Scene {
    let mut scene = falling([]);
    for (storey, stretch) in grid(10, 50) {
        let tiles = (0..10).map(|i| Shape::rect(2.0, 1.0).at([2.0 * i as f32 + 1.0, -0.5]));
        scene.bodies.push(ground(tiles).at([20.0 * stretch - 500.0, 10.0 * storey]));
    }
    for (storey, pile) in grid(10, 100) {
        let corner = vec2(10.0 * pile - 497.0, 10.0 * storey);
        let place = |(j, i): (f32, f32)| corner + vec2(0.52 * i, 0.5 * j + 0.25);
        scene.bodies.extend(grid(4, 5).map(|cell| loose(Shape::rect(0.5, 0.5), place(cell)).asleep(true)));
    }
    for storey in 0..10 {
        let (cart, at) = (format!("cart {storey}"), vec2(80.0 * storey as f32 - 401.0, 10.0 * storey as f32 + 0.6));
        scene.bodies.push(loose(Shape::rect(3.4, 0.8).density(10.0), at).name(&cart));
        for side in [-1.0, 1.0] {
            let (wheel, hub) = (format!("{cart}, wheel {side}"), at + vec2(side, 0.0));
            scene.bodies.push(loose(Shape::circle(0.6).density(10.0).friction(1.0), hub).name(&wheel));
            scene.joints.push(Joint::hinge(cart.as_str(), wheel, hub).motor(-4.0, 150.0));
        }
    }
    scene
}
