//! What the tests share: worlds to start from, seeded numbers and comparisons.

use std::f32::consts::TAU;

use carom::{Body, BodyId, BodyType, Joint, Settings, Shape, Vec2, World, vec2};

/// A world in metres whose gravity is `gravity` downward.
pub fn world(gravity: f32) -> World {
    world_at(gravity, 60.0)
}

pub fn world_at(gravity: f32, hz: f32) -> World {
    World::with_settings(Settings::default().gravity([0.0, -gravity]).hz(hz)).unwrap()
}

/// A floor whose top is at y = 0.
pub fn floor() -> Body {
    Body::fixed().at([0.0, -1.0]).with(Shape::rect(200.0, 2.0))
}

/// A world with nothing but that floor, and a gravity of 10.
pub fn level() -> World {
    let mut world = world(10.0);
    world.add(floor()).unwrap();
    world
}

/// A closed box about the origin, `size` wide inside.
pub fn room(size: f32, wall: f32) -> Body {
    let (offset, long) = (0.5 * (size + wall), size + 2.0 * wall);
    [-offset, offset].into_iter().fold(Body::fixed(), |room, side| {
        room.with(Shape::rect(long, wall).at([0.0, side])).with(Shape::rect(wall, long).at([side, 0.0]))
    })
}

pub fn elastic(shape: Shape) -> Shape {
    shape.restitution(1.0).friction(0.0)
}

pub fn regular_polygon(corners: usize, radius: f32) -> Shape {
    Shape::polygon((0..corners).map(|corner| radius * Vec2::from_angle(corner as f32 * TAU / corners as f32)))
}

/// Adds a dynamic body of one shape.
pub fn put(world: &mut World, shape: Shape, at: impl Into<Vec2>, velocity: impl Into<Vec2>) -> BodyId {
    world.add(Body::dynamic().at(at).velocity(velocity).with(shape)).unwrap()
}

pub fn run(world: &mut World, steps: usize) {
    (0..steps).for_each(|_| world.step());
}

pub fn at(world: &World, body: BodyId) -> Vec2 {
    world.body(body).unwrap().at()
}

pub fn velocity(world: &World, body: BodyId) -> Vec2 {
    world.body(body).unwrap().velocity()
}

/// Kinetic and potential energy.
pub fn energy(world: &World) -> f32 {
    let each = world.bodies().map(|body| {
        let moving = 0.5 * body.velocity().length_squared() - world.gravity().dot(body.center());
        body.mass() * moving + 0.5 * body.inertia() * body.spin() * body.spin()
    });
    each.sum()
}

pub fn all_asleep(world: &World) -> bool {
    world.bodies().all(|body| body.body_type() != BodyType::Dynamic || body.is_asleep())
}

/// A room with `count` bodies of mixed shapes about to fall into a heap, some of them hinged.
pub fn mixed_heap(count: usize, seed: u64) -> World {
    let (mut world, mut dice) = (world(10.0), Dice(seed));
    let columns = (count as f32).sqrt() as usize;
    let size = 0.6 * columns as f32 + 1.0;
    world.add(room(size, 1.0)).unwrap();
    let shapes = [
        Shape::circle(0.2).restitution(0.5),
        Shape::rect(0.4, 0.3),
        Shape::capsule([-0.1, 0.0], [0.1, 0.0], 0.12),
        regular_polygon(5, 0.22),
        Shape::polygon([[-0.2, -0.2], [0.2, -0.2], [0.2, 0.0], [0.0, 0.0], [0.0, 0.2], [-0.2, 0.2]]),
    ];
    let mut last = None;
    for index in 0..count {
        let cell = vec2((index % columns) as f32, (index / columns) as f32);
        let place = 0.55 * cell - 0.5 * size + 0.7 + dice.between(0.0, 0.04);
        let body = Body::dynamic().at(place).angle(dice.between(0.0, 3.0)).with(shapes[index % shapes.len()].clone());
        let body = world.add(body).unwrap();
        if let Some(last) = last.replace(body).filter(|_| index % columns % 7 == 1) {
            world.add_joint(Joint::hinge(last, body, place - vec2(0.27, 0.0)).limits(-0.5, 0.5)).unwrap();
        }
    }
    world
}

/// Seeded random numbers.
pub struct Dice(pub u64);

impl Dice {
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let stirred = (self.0 ^ self.0 >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        low + (high - low) * (stirred >> 40) as f32 / (1 << 24) as f32
    }

    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0, TAU))
    }
}

/// Something with a distance to another of its kind.
pub trait Measured: Copy + std::fmt::Debug {
    fn gap(self, other: Self) -> f32;
}

impl Measured for f32 {
    fn gap(self, other: Self) -> f32 {
        (self - other).abs()
    }
}

impl Measured for Vec2 {
    fn gap(self, other: Self) -> f32 {
        self.distance(other)
    }
}

#[track_caller]
pub fn near<T: Measured>(what: impl std::fmt::Display, got: T, wanted: impl Into<T>, tolerance: f32) {
    let wanted = wanted.into();
    assert!(got.gap(wanted) <= tolerance, "{what}: got {got:?}, wanted {wanted:?} within {tolerance}");
}
