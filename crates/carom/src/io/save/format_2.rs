//! The world section of format 2, which is written today: the order, types and numbers here are what files hold.
//!
//! A type that gains a field or a variant stops this from compiling, until it is listed. Once a release has written this
//! format, the next such change first freezes a copy of it, as [`format_1`](super::format_1) is.

use std::sync::Arc;

use carom_geometry::{Chunks, Mask, PixelRect};
use serde_json::Value;

use super::codec::{Reader, Stored, Writer, choices, fault, records, stored_as, stored_structs};
use crate::math::Random;
use crate::model::{Ancestor, Tether, Walker};
use crate::scene::tiles::{Symbols, Tiles};
use crate::scene::{Pixels, Trace};
use crate::*;

stored_structs! {
    /// All that users have made.
    SavedWorld {
        settings: Settings,
        steps: u64,
        random: Random,
        /// In the order they were added.
        bodies: Vec<SavedBody>,
        /// The slots with no body, each with its last generation. The last is the next to be used.
        free_bodies: Vec<BodyId>,
        /// The handle of each shape, body after body. With none, they are handed out afresh.
        shapes: Vec<ShapeId>,
        free_shapes: Vec<ShapeId>,
        joints: Vec<SavedJoint>,
        free_joints: Vec<JointId>,
        /// The jointed bodies that were teleported since the last step, each with where it was.
        teleports: Vec<(BodyId, Pose)>,
        /// The slots of each pair of bodies that ignore each other.
        ignored: Vec<[u32; 2]>,
        /// Each pair that is owed an `end`, once for each of its contacts.
        touching: Vec<SavedTouch>,
        /// What the next step is to report: contacts that began (1) or ended (-1), bodies that woke (true) or fell
        /// asleep, bodies that were teleported, and cuts.
        touch_changes: Vec<(ShapeTouch, i32)>,
        stirrings: Vec<(BodyId, bool)>,
        placed: Vec<BodyId>,
        cuts: Vec<Cut>,
        /// The entries that have yet to run, each with its index in the scene.
        script: Vec<(usize, ScriptEntry)>,
    }

    /// A body as it is now.
    SavedBody {
        id: BodyId,
        /// Its angle is zero.
        body: Body,
        rot: Rot,
        /// The force and the torque for the next step.
        load: Option<(Vec2, f32)>,
        /// Whether it stops after the next step.
        arrives: bool,
        ancestor: Option<Ancestor>,
        /// If it is a character.
        walker: Option<Walker>,
    }

    /// The slots of two bodies that touch, the lower first, and of their shapes: 0 if those are not known.
    SavedTouch {
        bodies: [u32; 2],
        shapes: [u32; 2],
    }

    /// A joint as it is now.
    SavedJoint {
        id: JointId,
        /// Their slots: 0 for the first of a drag joint.
        bodies: [u32; 2],
        /// In the bodies' own frames.
        anchors: [Vec2; 2],
        collide: bool,
        settings: JointSettings,
    }
}

records! {
    Settings {
        gravity: Option<Vec2>, hz: f32, sleep: bool, pixels_per_meter: f32, y_axis: YAxis, hit_speed: Option<f32>,
        solver_budget: f32,
    }
    BodyId { slot: u32, generation: u32 }
    JointId { slot: u32, generation: u32 }
    ShapeId { slot: u32, generation: u32 }
    Rot { cos: f32, sin: f32 }
    Pose { at: Vec2, rot: Rot }
    Aabb { min: Vec2, max: Vec2 }
    ShapeTouch { a: BodyId, b: BodyId, shape_a: ShapeId, shape_b: ShapeId }

    Body {
        name: Option<String>, body_type: BodyType, at: Vec2, angle: f32, velocity: Vec2, spin: f32,
        linear_damping: f32, angular_damping: f32, gravity_scale: f32, lock_rotation: bool, lock_x: bool, lock_y: bool,
        asleep: bool,
        sleep_speed: Option<f32>, shapes: Vec<Shape>, data: Value, user_data: u64, enabled: bool,
        mass: Option<f32>, center_of_mass: Option<Vec2>, inertia: Option<f32>, character: Option<CharacterSettings>,
    }
    Ancestor { name: Option<Box<str>>, bounds: Aabb }
    Shape {
        geometry: Geometry, at: Vec2, angle: f32, density: f32, friction: f32, restitution: f32,
        rolling_resistance: f32, conveyor: f32, sensor: bool, one_way: bool, filter: Filter,
        friction_mix: Option<Mix>, restitution_mix: Option<Mix>, pre_solve: bool, field: Option<Field>,
        name: Option<String>, data: Value, user_data: u64,
    }
    Filter { layers: u32, collides_with: u32, group: i32 }
    Sprite {
        image: Option<String>, frame: Option<PixelRect>, threshold: u8, pixel_size: f32, tiles: Option<Tiles>,
        pixels: Option<Pixels>, trace: Option<Trace>, mirrored: bool,
    }
    Pixels { mask: Arc<Mask>, corner: [u32; 2], pivot: Vec2, image_size: [u32; 2] }
    Tiles { legend: Legend, symbols: Symbols, aspect: f32 }
    Trace { chunks: Chunks, scale: Vec2 }
    PixelRect { x: u32, y: u32, width: u32, height: u32 }

    Joint { a: BodyKey, b: BodyKey, anchor_a: Anchor, anchor_b: Anchor, collide: bool, settings: JointSettings }
    JointSettings {
        kind: JointKind, reference_angle: Option<f32>, limits: Option<[f32; 2]>, motor: Option<Motor>,
        spring: Option<Spring>, break_force: Option<f32>, break_torque: Option<f32>,
    }
    Motor { speed: f32, max_torque: Option<f32>, max_force: Option<f32> }
    Spring { hz: f32, stiffness: Option<f32>, damping: f32, offset: f32 }

    CharacterSettings {
        gravity_scale: Option<f32>, max_slope: Option<f32>, step_height: Option<f32>, snap_distance: Option<f32>,
        mass: Option<f32>, push_force: Option<f32>, knockback: Option<f32>,
    }
    Walker { character: Character, is_stepped: bool, blow: Vec2, leap: Vec2, tether: Option<Tether> }
    Tether { planned: Vec2, gravity_scale: f32, lock_rotation: bool, mass: Option<f32> }
    Character {
        velocity: Vec2, knock: Vec2, gravity_scale: f32, max_slope: f32, step_height: f32, snap_distance: f32,
        mass: f32, push_force: f32, knockback: f32, body: BodyId,
        ground: Option<Surface>, wall: Option<Surface>, ceiling: Option<Surface>,
        drift: Vec2, riding: Vec2, walking: Vec2, is_dropping: bool, is_crushed: bool,
    }
    Surface { body: BodyId, shape: usize, point: Vec2, normal: Vec2 }

    ScriptEntry { step: u64, action: Action }
    SetBody {
        body: String, at: Option<Vec2>, angle: Option<f32>, velocity: Option<Vec2>, spin: Option<f32>,
        body_type: Option<BodyType>, enabled: Option<bool>, lock_rotation: Option<bool>, lock_x: Option<bool>,
        lock_y: Option<bool>, mass: Option<f32>,
        center_of_mass: Option<Vec2>, inertia: Option<f32>, gravity_scale: Option<f32>, scale: Option<Vec2>,
    }
    AddShape { body: String, shape: Shape }
    SetShape { body: String, shape: ShapeKey, to: Value }
    RemoveShape { body: String, shape: ShapeKey }
    SetWorld { gravity: Option<Vec2>, hz: Option<f32>, sleep: Option<bool>, hit_speed: Option<f32> }
    Slice {
        path: Vec<Vec2>, width: f32, body: Option<BodyKey>,
        types: Option<Vec<BodyType>>, layers: u32, push: f32, release: bool,
    }
    Carve { shape: Shape, body: Option<BodyKey>, types: Option<Vec<BodyType>>, layers: u32, push: f32, release: bool }
    Fill { body: BodyKey, shape: Shape, tile: Option<char> }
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

choices! {
    YAxis { 0 Up, 1 Down }
    BodyType { 0 Dynamic, 1 Fixed, 2 Kinematic }
    BodyKey { 0 Name(name: String), 1 Id(id: BodyId) }
    ShapeKey { 0 Name(name: String), 1 Index(index: usize) }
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
    Mix { 0 GeometricMean, 1 Average, 2 Min, 3 Multiply, 4 Max }
    Field {
        0 Liquid { density: f32, drag: f32, flow: Vec2 },
        1 Attraction { strength: f32 },
        2 Acceleration { vector: Vec2 },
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
        10 Servo { target: Option<Vec2>, velocity: Vec2, spin: f32, max_force: Option<f32>, max_torque: Option<f32> },
        11 Rack { axis: Vec2, radius: f32 },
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
        8 Ignore(names: [String; 2]),
        9 Unignore(names: [String; 2]),
        10 Fill(fill: Fill),
        12 AddShape(add: AddShape),
        13 SetShape(set: SetShape),
        14 RemoveShape(remove: RemoveShape),
        15 SetWorld(set: SetWorld),
    }
}

stored_as! {
    char as u32: |&symbol| symbol.into(), |code| code.try_into().map_err(fault);
    Symbols as Vec<(u32, char)>:
        |symbols| symbols.0,
        |changes| match changes.is_sorted_by(|a, b| a.0 < b.0) {
            true => Ok(Symbols(changes.into())),
            false => Err(fault("a map's tiles are out of order")),
        };
}

/// Each symbol with its shapes.
impl Stored for Legend {
    fn write(&self, writer: &mut Writer) {
        self.tiles().iter().map(|tile| (tile.symbol, tile.shapes.clone())).collect::<Vec<_>>().write(writer);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        // Shapes within shapes without end would overflow the stack.
        if std::mem::replace(&mut reader.is_in_legend, true) {
            return Err(fault("a tile holds a tile map"));
        }
        let tiles = Vec::<(char, Vec<Shape>)>::read(reader)?;
        reader.is_in_legend = false;
        Self::new(tiles)
    }
}
