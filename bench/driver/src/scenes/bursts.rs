//! Scenes in which many bounces come at once. They are judged by their slowest step.

use carom::{Joint, Scene, Shape, vec2};

use super::{Random, elastic, falling, floating, grid, ground, loose, polar, walls};

fn floor() -> Shape {
    Shape::rect(400.0, 2.0).at([0.0, -1.0])
}

/// A block of bouncy boxes that touch falls 3 m.
pub fn pack(columns: u32, rows: u32) -> Scene {
    let boxes =
        grid(rows, columns).map(|(j, i)| loose(Shape::rect(0.5, 0.5).restitution(0.5), [0.5 * i, 3.25 + 0.5 * j]));
    falling([ground([floor()])].into_iter().chain(boxes))
}

/// Ten chains of 30 bouncy links fall across each other.
pub fn chains() -> Scene {
    let (mut scene, mut random) = (falling([ground([floor()])]), Random::new(8));
    for chain in 0..10 {
        let (start, pitch) =
            (vec2(random.between(-5.0, -4.0), 3.0 + chain as f32), polar(0.3, random.between(-0.04, 0.04)));
        let name = |link: u32| format!("{chain}.{link}");
        for link in 0..30 {
            let (shape, pin) = (Shape::capsule([0.0, 0.0], pitch, 0.06).restitution(0.6), start + link as f32 * pitch);
            scene.bodies.push(loose(shape, pin).name(name(link)));
            scene.joints.extend((link > 0).then(|| Joint::hinge(name(link - 1), name(link), pin)));
        }
    }
    scene
}

/// 400 elastic balls at 300 m/s.
pub fn hot_gas() -> Scene {
    let mut random = Random::new(9);
    let ball = |(j, i)| loose(elastic(Shape::circle(0.2)), vec2(i, j) - 9.5).velocity(polar(300.0, random.angle()));
    floating([ground(walls(21.0, 2.0).map(elastic))].into_iter().chain(grid(20, 20).map(ball)))
}
