//! Operations outside the step, as data, so that each interface times the same calls.

use serde::{Deserialize, Serialize};

use crate::plan::Point;

/// A world, and what is done to it. Carom's runners get a scene's text and its bodies, and a peer gets a plan's.
#[derive(Serialize, Deserialize)]
pub struct Subject<Scene, Body> {
    /// The world, which takes one step before each operation.
    pub scene: Scene,
    /// The file of RGBA bytes that its sprites show, and the side of that square image.
    pub image: Option<(String, u32)>,
    /// The calls of each operation, by its name.
    pub operations: Vec<(String, Vec<Call<Body>>)>,
}

/// One call. A number is the index of a body in the scene.
#[derive(Clone, Serialize, Deserialize)]
pub enum Call<Body> {
    /// Adds a body.
    Add(Body),
    /// Removes one.
    Remove(usize),
    /// Puts one at a point.
    Move(usize, Point),
    /// Changes one.
    Edit(usize, Edit),
    /// Casts a ray from one point to the other.
    Ray([Point; 2]),
    /// Lists the shapes between two corners.
    Box([Point; 2]),
    /// Slices from one point to the other.
    Slice([Point; 2]),
    /// Carves a circle of this radius at a point.
    Crater(f32, Point),
    /// Makes another world from the scene's text.
    Open,
    /// Saves the world.
    Save,
    /// Makes another world from its save.
    Load,
    /// Overwrites a checkpoint, and restores it.
    Rollback,
    /// Makes a mask of a frame of the image.
    Mask([u32; 4]),
    /// Tests the mask of the whole image against itself, at a point and an angle.
    Overlap(Point, f32),
}

/// A change to a body of circles, after which its mass is up to date. A first number is the index of a shape.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Edit {
    /// Resizes a circle.
    Radius(usize, f32),
    /// Sets its friction.
    Friction(usize, f32),
    /// Sets its density.
    Density(usize, f32),
    /// Puts it on these layers.
    Layers(usize, u32),
    /// Adds a circle of this radius at the body's origin, and removes it.
    AddAndRemove(f32),
    /// Makes the body kinematic, and then what it was.
    Retype,
    /// Disables the body, and enables it.
    Reenable,
    /// Gives the body this mass.
    Mass(f32),
}

impl<Body> Call<Body> {
    /// The same call for a peer, unless the peers have nothing like it.
    pub fn for_peer<Theirs>(&self, lower: impl FnOnce(&Body) -> Option<Theirs>) -> Option<Call<Theirs>> {
        Some(match *self {
            Self::Add(ref body) => Call::Add(lower(body)?),
            Self::Remove(body) => Call::Remove(body),
            Self::Move(body, at) => Call::Move(body, at),
            Self::Edit(body, edit) => Call::Edit(body, edit),
            Self::Ray(ends) => Call::Ray(ends),
            Self::Box(corners) => Call::Box(corners),
            _ => return None,
        })
    }
}
