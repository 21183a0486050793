//! Seeded random values, and the shapes, bodies and joints made of them.

use std::f32::consts::{PI, TAU};

use crate::base::mix;
use crate::geometry::{Image, Mask};
use crate::{Body, BodyId, Field, Filter, Joint, Legend, Mix, Settings, Shape, Sprite, Vec2, YAxis, vec2};

/// m: how far from the origin things are put, which is near enough for most to meet.
pub const ARENA: f32 = 5.0;

/// The symbols of the tiles in maps.
pub const TILES: [char; 6] = ['.', '.', '#', '#', '/', '^'];

/// How often a number is one that no call should accept.
const BAD_ODDS: f32 = 0.002;

#[derive(Clone, Copy)]
pub struct Dice {
    state: u64,
    /// The world's units in a metre.
    pub metre: f32,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { state: seed, metre: 1.0 }
    }

    pub fn bits(&mut self) -> u64 {
        self.state = mix(self.state, 1);
        self.state
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.bits() % count as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn unit(&mut self) -> f32 {
        self.below(1 << 24) as f32 / (1 << 24) as f32
    }

    pub fn chance(&mut self, odds: f32) -> bool {
        self.unit() < odds
    }

    /// A number in a range, but for the odd bad one. Many are whole quarters, so that edges and corners coincide.
    pub fn number(&mut self, low: f32, high: f32) -> f32 {
        if self.chance(BAD_ODDS) {
            return self.pick(&[f32::NAN, f32::INFINITY, f32::NEG_INFINITY]);
        }
        let number = low + (high - low) * self.unit();
        if self.chance(0.3) { ((4.0 * number).round() / 4.0).clamp(low, high) } else { number }
    }

    /// Zero, or with these odds a number in a range.
    pub fn sometimes(&mut self, odds: f32, low: f32, high: f32) -> f32 {
        if self.chance(odds) { self.number(low, high) } else { 0.0 }
    }

    pub fn angle(&mut self) -> f32 {
        self.sometimes(0.6, -PI, PI)
    }

    pub fn length(&mut self, low: f32, high: f32) -> f32 {
        self.metre * self.number(low, high)
    }

    pub fn vector(&mut self, range: f32) -> Vec2 {
        vec2(self.length(-range, range), self.length(-range, range))
    }

    pub fn point(&mut self) -> Vec2 {
        self.vector(ARENA)
    }

    pub fn velocity(&mut self) -> Vec2 {
        let range = self.pick(&[0.0, 0.0, 0.0, 1.0, 1.0, 5.0, 5.0, 100.0]);
        self.vector(range)
    }

    pub fn settings(&mut self) -> Settings {
        self.metre = self.pick(&[1.0, 1.0, 32.0]);
        let settings = Settings::default().pixels_per_meter(self.metre).y_axis(self.pick(&[YAxis::Up, YAxis::Down]));
        let settings = settings.hz(self.pick(&[30.0, 60.0, 60.0, 144.0])).sleep(self.chance(0.9));
        if self.chance(0.3) { settings.gravity(Vec2::ZERO) } else { settings }
    }

    pub fn filter(&mut self) -> Filter {
        let collides_with = self.pick(&[u32::MAX, u32::MAX, 1, 2]);
        Filter { layers: self.pick(&[1, 2, 3]), collides_with, group: self.pick(&[-1, 0, 1]) }
    }

    /// A ring around the origin that is seldom convex.
    fn star(&mut self, low: f32, high: f32) -> Vec<Vec2> {
        let count = 3 + self.below(10);
        (0..count).map(|index| self.length(low, high) * Vec2::from_angle(TAU * index as f32 / count as f32)).collect()
    }

    /// Points in no order, which may cross or repeat.
    pub fn scribble(&mut self, range: f32) -> Vec<Vec2> {
        (0..2 + self.below(4)).map(|_| self.vector(range)).collect()
    }

    fn sprite(&mut self, size: f32) -> Sprite {
        let [width, height] = [1 + self.below(12) as u32, 1 + self.below(12) as u32];
        let fill = self.pick(&[0.5, 0.9, 1.0]);
        let alpha: Vec<u8> = (0..width * height).map(|_| if self.chance(fill) { 255 } else { 0 }).collect();
        let (image, pixel) = (Image::alpha(&alpha, width, height), self.metre * size / 4.0);
        match self.below(3) {
            0 => Sprite::new(image, Sprite::THRESHOLD).unwrap().pixel_size(pixel),
            1 => Sprite::tiles(Mask::new(image, Sprite::THRESHOLD).unwrap(), pixel),
            _ => {
                let rows: Vec<String> = (0..height).map(|_| (0..width).map(|_| self.pick(&TILES)).collect()).collect();
                let legend = Legend::new([
                    ('/', vec![Shape::polygon([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5]]).friction(0.1)]),
                    ('^', vec![Shape::rect(1.0, 0.4).at([0.2, 0.5]), Shape::rect(0.5, 0.5).sensor(true)]),
                ]);
                Sprite::tile_rows(&rows, [pixel, self.pick(&[1.0, 0.7]) * pixel], legend.unwrap()).unwrap()
            }
        }
    }

    /// A shape of any kind about the origin, with every property at its default.
    pub fn plain_shape(&mut self) -> Shape {
        let size = self.pick(&[0.1, 0.5, 0.5, 1.0, 1.0, 2.0]);
        let [width, height, radius] = [2.0, 2.0, 0.5].map(|most| self.length(0.1 * size, most * size));
        match self.below(16) {
            0..3 => Shape::circle(2.0 * radius),
            3..6 => Shape::rect(width, height),
            6 => Shape::rounded_rect(width, height, radius),
            7 => Shape::capsule(self.vector(size), self.vector(size), radius),
            8 => Shape::segment(self.vector(size), self.vector(size)),
            9 => Shape::chain(self.scribble(size)),
            10 => Shape::closed_chain(self.star(0.5 * size, size)),
            11 => Shape::polygon(self.star(0.3 * size, size)),
            12 if self.chance(0.5) => Shape::polygon(self.scribble(size)),
            12 => Shape::rounded_polygon(self.star(size, size), radius),
            13 => Shape::polygon_with_holes(self.star(0.8 * size, size), [self.star(0.1 * size, 0.35 * size)]),
            _ => Shape::sprite(self.sprite(size)),
        }
    }

    pub fn shape(&mut self) -> Shape {
        let offset = self.pick(&[0.0, 0.5]);
        let shape = (self.plain_shape().at(self.vector(offset)).angle(self.angle()))
            .density(self.pick(&[1.0, 1.0, 1.0, 1.0, 0.0, 0.1, 50.0]))
            .friction(self.sometimes(0.9, 0.0, 1.5))
            .restitution(self.sometimes(0.3, 0.0, 1.2))
            .pre_solve(self.chance(0.1))
            .rolling_resistance(self.sometimes(0.1, 0.0, 0.3))
            .conveyor(self.metre * self.sometimes(0.05, -2.0, 2.0))
            .sensor(self.chance(0.1))
            .one_way(self.chance(0.05));
        let rules = [Mix::GeometricMean, Mix::Average, Mix::Min, Mix::Multiply, Mix::Max];
        let [friction_mix, restitution_mix] = [0; 2].map(|_| self.chance(0.1).then(|| self.pick(&rules)));
        let field = (shape.sensor && self.chance(0.6)).then(|| self.field());
        let shape = Shape { friction_mix, restitution_mix, field, ..shape };
        if self.chance(0.1) { Shape { filter: self.filter(), ..shape } } else { shape }
    }

    pub fn field(&mut self) -> Field {
        match self.below(3) {
            0 => Field::Liquid { density: self.number(0.0, 30.0), drag: self.number(0.0, 9.0), flow: self.velocity() },
            1 => Field::attraction(self.metre.powi(3) * self.number(-20.0, 60.0)),
            _ => Field::acceleration(self.vector(20.0)),
        }
    }

    pub fn body(&mut self) -> Body {
        let starts = [Body::dynamic, Body::dynamic, Body::dynamic, Body::dynamic, Body::fixed, Body::kinematic];
        let shapes = (0..self.pick(&[0, 1, 1, 1, 1, 1, 1, 2, 2, 3])).map(|_| self.shape()).collect();
        let mut body = (self.pick(&starts)().at(self.point()).angle(self.angle()))
            .velocity(self.velocity())
            .spin(self.sometimes(0.3, -10.0, 10.0))
            .linear_damping(self.sometimes(0.4, 0.0, 8.0))
            .angular_damping(self.sometimes(0.4, 0.0, 8.0))
            .gravity_scale(self.pick(&[1.0, 1.0, 1.0, 0.0]))
            .lock_rotation(self.chance(0.1))
            .enabled(self.chance(0.95))
            .asleep(self.chance(0.2));
        body.mass = self.chance(0.1).then(|| self.number(0.0, 50.0));
        if self.chance(0.3) {
            body = body.sleep_speed(self.length(0.0, 5.0));
        }
        if self.chance(0.2) {
            body = body.name(self.name()).data(self.bits());
        }
        Body { shapes, ..body }
    }

    pub fn name(&mut self) -> String {
        format!("body {}", self.below(20))
    }

    /// A joint of any kind, near these points of its bodies. Some have a setting that their kind refuses.
    pub fn joint(&mut self, [a, b]: [BodyId; 2], near: [Vec2; 2]) -> Joint {
        let [on_a, on_b] = near.map(|point| point + self.vector(0.5));
        let mut joint = match self.below(11) {
            0 | 1 => Joint::hinge(a, b, on_b),
            2 => Joint::weld(a, b, on_b),
            3 => Joint::slider(a, b, on_b, self.vector(1.0)),
            4 => Joint::wheel(a, b, on_b, self.vector(1.0)),
            5 => Joint::distance(a, b, on_a, on_b),
            6 => Joint::rope(a, b, on_a, on_b),
            7 => Joint::spring_between(a, b, on_a, on_b),
            8 => Joint::drag(b, on_b),
            9 => Joint::gear(a, b, self.number(-3.0, 3.0)),
            _ => Joint::pulley(a, b, [on_a, self.point(), self.point(), on_b], self.number(0.5, 2.0)),
        };
        for _ in 0..self.below(3) {
            joint = match self.below(6) {
                0 => joint.collide(true),
                1 => joint.limits(self.number(-1.0, 0.5), self.number(0.5, 2.0)),
                2 => joint.motor(self.number(-3.0, 3.0), self.pick(&[None, Some(10.0)])),
                3 => joint.spring(self.number(0.0, 20.0), self.number(0.0, 2.0)),
                4 => joint.break_force(self.length(0.0, 100.0)),
                _ => joint.local_anchors(self.vector(1.0), self.vector(1.0)),
            };
        }
        joint
    }
}
