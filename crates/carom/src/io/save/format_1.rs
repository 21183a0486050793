//! The world section of format 1, as release 0.1 wrote it. The order, types and numbers here never change.
//!
//! Each type is the layout of a record in such a file, and reading it migrates it to its namesake of today. What follows
//! a `+` gives the fields that format 1 lacks.

use std::sync::Arc;

use carom_geometry::{Chunks, Mask};
use serde_json::Value;

use super::codec::Reader;
use super::frozen::{Frozen, frozen_choices, frozen_records};
use crate::math::Random;
use crate::{Result, Vec2};

/// What the layouts migrate to.
mod today {
    pub(super) use super::super::format_2::{SavedBody, SavedJoint, SavedTouch, SavedWorld};
    pub(super) use crate::geometry::PixelRect;
    pub(super) use crate::model::Ancestor;
    pub(super) use crate::scene::{Pixels, Trace};
    pub(super) use crate::*;
}

frozen_records! {
    SavedWorld {
        settings: Settings, steps: u64, random: Random, bodies: Vec<SavedBody>, free_bodies: Vec<BodyId>,
        joints: Vec<SavedJoint>, free_joints: Vec<JointId>, touching: Vec<SavedTouch>,
        touch_changes: Vec<(ShapeTouch, i32)>, cuts: Vec<Cut>, script: Vec<(usize, ScriptEntry)>,
    } + { ..today::SavedWorld::of(&today::World::new()) }
    SavedBody { id: BodyId, body: Body, rot: Rot, load: Option<(Vec2, f32)>, arrives: bool, ancestor: Option<Ancestor> }
        + { walker: None }
    SavedTouch { bodies: [u32; 2] } + { shapes: [0; 2] }
    SavedJoint { id: JointId, bodies: [u32; 2], anchors: [Vec2; 2], collide: bool, settings: JointSettings }

    Settings {
        gravity: Option<Vec2>, hz: f32, sleep: bool, pixels_per_meter: f32, y_axis: YAxis, hit_speed: Option<f32>,
    } + { ..Default::default() }
    BodyId { slot: u32, generation: u32 }
    JointId { slot: u32, generation: u32 }
    Rot { cos: f32, sin: f32 }
    Aabb { min: Vec2, max: Vec2 }
    ShapeTouch { a: BodyId, b: BodyId } + { shape_a: today::ShapeId::UNKNOWN, shape_b: today::ShapeId::UNKNOWN }

    Body {
        name: Option<String>, body_type: BodyType, at: Vec2, angle: f32, velocity: Vec2, spin: f32,
        linear_damping: f32, angular_damping: f32, gravity_scale: f32, lock_rotation: bool, asleep: bool,
        sleep_speed: Option<f32>, shapes: Vec<Shape>, data: Value,
    } + { ..Default::default() }
    Ancestor { name: Option<Box<str>>, bounds: Aabb }
    Shape {
        geometry: Geometry, at: Vec2, angle: f32, density: f32, friction: f32, restitution: f32,
        rolling_resistance: f32, conveyor: f32, sensor: bool, one_way: bool, filter: Filter,
    } + { ..today::Shape::circle(1.0) }
    Filter { layers: u32, collides_with: u32, group: i32 }
    Sprite {
        image: Option<String>, frame: Option<PixelRect>, threshold: u8, pixel_size: f32, tiles: IsTileMap,
        pixels: Option<Pixels>, trace: Option<Trace>,
    } + { ..today::Sprite::named("") }
    Pixels { mask: Arc<Mask>, corner: [u32; 2], pivot: Vec2, image_size: [u32; 2] }
    Trace { chunks: Chunks, scale: Vec2 }
    PixelRect { x: u32, y: u32, width: u32, height: u32 }

    Joint {
        a: BodyKey, b: BodyKey, anchor_a: Anchor, anchor_b: Anchor, collide: bool, settings: JointSettings,
    } + { ..today::Joint::hinge("", "", Vec2::ZERO) }
    JointSettings {
        kind: JointKind, reference_angle: Option<f32>, limits: Option<[f32; 2]>, motor: Option<Motor>,
        spring: Option<Spring>, break_force: Option<f32>, break_torque: Option<f32>,
    } + { ..today::JointKind::Hinge.into() }
    Motor { speed: f32, max_torque: Option<f32>, max_force: Option<f32> }
    Spring { hz: f32, damping: f32, offset: f32 } + { ..today::Spring::new(0.0, 0.0) }

    ScriptEntry { step: u64, action: Action }
    SetBody {
        body: String, at: Option<Vec2>, angle: Option<f32>, velocity: Option<Vec2>, spin: Option<f32>,
    } + { ..Default::default() }
    Slice {
        path: Vec<Vec2>, width: f32, body: Option<BodyKey>,
        types: Option<Vec<BodyType>>, layers: u32, push: f32, release: bool,
    }
    Carve { shape: Shape, body: Option<BodyKey>, types: Option<Vec<BodyType>>, layers: u32, push: f32, release: bool }
    Fracture {
        body: BodyKey, pieces: u32, seed: u64, at: Option<Vec2>,
        types: Option<Vec<BodyType>>, layers: u32, push: f32, release: bool,
    }
    Explosion { at: Vec2, radius: f32, impulse: f32, layers: u32 }
    Cut {
        body: BodyId, pieces: Vec<BodyId>, crossings: Vec<[Vec2; 2]>, removed_area: f32, dropped_mass: f32,
        broken_joints: Vec<JointId>, pixels: Vec<PixelChange>,
    }
    PixelChange { shape: usize, rect: PixelRect }
}

/// A `bool`. All tiles were square and alike.
enum IsTileMap {}

impl Frozen for IsTileMap {
    type Today = Option<crate::scene::tiles::Tiles>;

    fn read(reader: &mut Reader) -> Result<Self::Today> {
        Ok(<bool as Frozen>::read(reader)?.then(Default::default))
    }
}

frozen_choices! {
    YAxis { 0 Up, 1 Down }
    BodyType { 0 Dynamic, 1 Fixed, 2 Kinematic }
    BodyKey { 0 Name(name: String), 1 Id(id: BodyId) }
    Anchor { 0 World(point: Vec2), 1 Local(point: Vec2) }
    Geometry {
        0 Circle { radius: f32 },
        1 Rect { size: Vec2, radius: f32 },
        2 Capsule { from: Vec2, to: Vec2, radius: f32 },
        3 Segment { from: Vec2, to: Vec2 },
        4 Chain { points: Vec<Vec2>, closed: bool },
        5 Polygon { points: Vec<Vec2>, holes: Vec<Vec<Vec2>>, radius: f32 },
        6 Region(chunks: Chunks),
        7 Sprite(sprite: Box<Sprite>),
    }
    JointKind {
        0 Hinge,
        1 Weld,
        2 Slider { axis: Vec2 },
        3 Wheel { axis: Vec2 },
        4 Distance { length: Option<f32> },
        5 Rope { length: Option<f32> },
        6 Spring { length: Option<f32> },
        7 Drag { target: Option<Vec2>, max_force: Option<f32> },
        8 Gear { ratio: f32 },
        9 Pulley { over: [Vec2; 2], ratio: f32, length: Option<f32> },
    }
    Action {
        0 Add(body: Body),
        1 AddJoint(joint: Joint),
        2 Remove(name: String),
        3 Set(set: SetBody),
        4 Slice(slice: Slice),
        5 Carve(carve: Carve),
        6 Fracture(fracture: Fracture),
        7 Explode(explosion: Explosion),
    }
}
