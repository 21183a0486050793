//! What a renderer needs to know of a world.

use carom::geometry::Placement;
use carom::{DebugLayers, DebugShape, Geometry, Shape, Vec2};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::tape::{Put, Tape};
use crate::world::Engine;

/// How a shape is best drawn.
#[wasm_bindgen]
pub enum Form {
    Disc,
    Line,
    Area,
}

/// A shape, to draw in its body's frame.
struct Figure<'a>(&'a Shape);

impl Put for Figure<'_> {
    fn put(&self, tape: &mut Tape) {
        let Self(shape) = self;
        let place = |&point: &Vec2| shape.pose() * point;
        let line = |points: Vec<Vec2>| (Form::Line as u32, points);
        match &shape.geometry {
            Geometry::Circle { radius } => (Form::Disc as u32, (shape.at, radius)).put(tape),
            Geometry::Segment { from, to } => line(vec![place(from), place(to)]).put(tape),
            Geometry::Chain { points, closed } => {
                line(points.iter().chain(points.first().filter(|_| *closed)).map(place).collect()).put(tape);
            }
            other => (Form::Area as u32, other.outline().placed(shape.pose())).put(tape),
        }
        shape.sensor.put(tape);
        shape.as_sprite().and_then(|sprite| sprite.image_placement(shape.pose())).put(tape);
    }
}

/// As a canvas takes a transform: the two axes, then the origin.
impl Put for Placement {
    fn put(&self, tape: &mut Tape) {
        self.to_array().put(tape);
    }
}

impl Put for DebugShape {
    fn put(&self, tape: &mut Tape) {
        (self.role as u32, &self.points).put(tape);
    }
}

#[wasm_bindgen]
impl Engine {
    pub fn figures(&self, index: u32, generation: u32) -> Result<Tape> {
        Ok(self.body(index, generation)?.shapes().iter().map(Figure).collect::<Vec<_>>().tape())
    }

    pub fn image_name(&self, index: u32, generation: u32, shape: usize) -> Option<String> {
        self.body(index, generation).ok()?.shapes().get(shape)?.as_sprite()?.image.clone()
    }

    pub fn mesh(&self, index: u32, generation: u32) -> Result<Tape> {
        let mesh = self.body(index, generation)?.mesh();
        let runs: Vec<_> = mesh.shapes.iter().map(|run| [run.start, run.end]).collect();
        Ok(((mesh.vertices, mesh.uvs), (mesh.indices, runs)).tape())
    }

    pub fn debug_draw(&self, outlines: bool, contacts: bool, joints: bool, bounds: bool) -> Tape {
        self.world.debug_draw(DebugLayers { outlines, contacts, joints, bounds }).tape()
    }
}
