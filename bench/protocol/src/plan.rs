//! A scene as the peers take it: in metres, with convex shapes, and with bodies numbered in the order they are added.
//!
//! Fields that are not described here mean what they do in a Carom scene.

#![expect(missing_docs, reason = "most fields repeat those of a Carom scene")]

use serde::{Deserialize, Serialize};

pub type Point = [f32; 2];

#[derive(Debug, Serialize, Deserialize)]
pub struct Plan {
    pub gravity: Point,
    pub hz: f32,
    pub sleep: bool,
    /// Hits are reported only where the scene sets this.
    pub hit_speed: Option<f32>,
    /// The distinct filters of the scene's shapes.
    pub filters: Vec<Filter>,
    /// Each change, with the count of steps before it. Those at 0 build the world.
    pub script: Vec<(u64, Change)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Change {
    Add(Body),
    AddHinge(Hinge),
    Remove(usize),
    Set { body: usize, at: Option<Point>, angle: Option<f32>, velocity: Option<Point>, spin: Option<f32> },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum BodyType {
    Dynamic,
    Fixed,
    Kinematic,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Body {
    pub body_type: BodyType,
    pub at: Point,
    pub angle: f32,
    pub velocity: Point,
    pub spin: f32,
    pub linear_damping: f32,
    pub angular_damping: f32,
    pub gravity_scale: f32,
    pub lock_rotation: bool,
    pub asleep: bool,
    pub sleep_speed: Option<f32>,
    pub shapes: Vec<Shape>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Shape {
    pub form: Form,
    pub density: f32,
    pub friction: f32,
    pub restitution: f32,
    pub sensor: bool,
    /// An index into the plan's filters.
    pub filter: usize,
}

/// A form in its body's frame.
#[derive(Debug, Serialize, Deserialize)]
pub enum Form {
    Circle {
        center: Point,
        radius: f32,
    },
    Rect {
        center: Point,
        angle: f32,
        size: Point,
        radius: f32,
    },
    Capsule {
        from: Point,
        to: Point,
        radius: f32,
    },
    Segment {
        from: Point,
        to: Point,
    },
    /// Convex and counter-clockwise, with at most eight corners.
    Polygon {
        points: Vec<Point>,
        radius: f32,
    },
    /// A closed chain that is met only from the right of its direction.
    Loop {
        points: Vec<Point>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Filter {
    pub layers: u32,
    pub collides_with: u32,
    pub group: i32,
    /// Whether it collides with each of the plan's filters.
    pub accepts: Vec<bool>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Anchor {
    World(Point),
    Local(Point),
}

impl Anchor {
    /// The anchor in the frame of a body that is at `at`, turned by `angle`.
    pub fn local(self, at: Point, angle: f32) -> Point {
        match self {
            Self::Local(point) => point,
            Self::World([x, y]) => {
                let ((sin, cos), x, y) = (angle.sin_cos(), x - at[0], y - at[1]);
                [cos * x + sin * y, cos * y - sin * x]
            }
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Hinge {
    pub bodies: [usize; 2],
    pub anchors: [Anchor; 2],
    /// Whether it holds the angle too.
    pub is_weld: bool,
    pub collide: bool,
    pub reference_angle: Option<f32>,
    pub limits: Option<[f32; 2]>,
    /// Speed and greatest torque.
    pub motor: Option<(f32, f32)>,
    /// Frequency and damping ratio.
    pub spring: Option<(f32, f32)>,
}

impl Hinge {
    /// The joint's origin and zero angle in the frame of each body, given where the bodies are and how they are turned.
    pub fn frames(&self, [a, b]: [(Point, f32); 2]) -> [(Point, f32); 2] {
        let reference = self.reference_angle.unwrap_or(b.1 - a.1);
        [(self.anchors[0].local(a.0, a.1), reference), (self.anchors[1].local(b.0, b.1), 0.0)]
    }
}
