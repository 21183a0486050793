//! The commands that ask for cuts.

use bevy_ecs::prelude::*;
use bevy_math::{Isometry2d, UVec2, Vec2};
use carom::Shape;

use super::{Request, Requests, Rules, Tool};
use crate::planar::to_engine;
use crate::{Collider, RigidBody};

/// A command that cuts every dynamic body that a path crosses, into one body for each connected piece.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_carom::prelude::*;
/// fn wreck(commands: &mut Commands, swipe: Vec<Vec2>, pane: Entity, impact: Vec2) {
///     commands.queue(Slice::along(swipe).push(1.0));
///     commands.queue(Carve::new(&Collider::circle(1.5), impact).release());
///     commands.queue(Fracture::new(pane, 30).seed(7).at(impact));
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use = "a cut is made by `Commands::queue`"]
pub struct Slice {
    path: Vec<carom::Vec2>,
    width: f32,
    body: Option<Entity>,
    rules: Rules,
}

impl Slice {
    /// A cut of no width, along two or more points of the world. It changes a body only if it parts it.
    pub fn along(path: impl IntoIterator<Item = Vec2>) -> Self {
        Self { path: path.into_iter().map(to_engine).collect(), width: 0.0, body: None, rules: Rules::default() }
    }

    /// Makes it remove a strip this wide.
    pub fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Makes it cut this body alone.
    pub fn only(self, body: Entity) -> Self {
        Self { body: Some(body), ..self }
    }
}

/// A command that removes all that a shape covers, from every body but characters.
#[derive(Clone, Debug)]
#[must_use = "a cut is made by `Commands::queue`"]
pub struct Carve {
    shapes: Vec<Shape>,
    body: Option<Entity>,
    rules: Rules,
}

impl Carve {
    /// Removes what `shape` covers when it is at `pose`.
    pub fn new(shape: &Collider, pose: impl Into<Isometry2d>) -> Self {
        Self { shapes: shape.shapes_moved(pose.into()), body: None, rules: Rules::default() }
    }

    /// Makes it cut this body alone.
    pub fn only(self, body: Entity) -> Self {
        Self { body: Some(body), ..self }
    }
}

/// A command that breaks a dynamic body into Voronoi cells.
#[derive(Clone, Debug)]
#[must_use = "a cut is made by `Commands::queue`"]
#[doc(alias = "shatter")]
pub struct Fracture {
    body: Entity,
    pieces: u32,
    seed: u64,
    impact: Option<carom::Vec2>,
    rules: Rules,
}

impl Fracture {
    /// Breaks `body` into about this many pieces.
    pub fn new(body: Entity, pieces: u32) -> Self {
        Self { body, pieces, seed: 0, impact: None, rules: Rules::default() }
    }

    /// Chooses the pattern: the same seed gives the same pieces.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Makes the pieces smaller near this point of the world.
    pub fn at(self, impact: Vec2) -> Self {
        Self { impact: Some(to_engine(impact)), ..self }
    }
}

/// Writes the builder methods that all three kinds of cut have.
macro_rules! rules {
    ($($cut:ty),+) => {$(
        impl $cut {
            /// Makes it act on these types of body, in place of its usual ones.
            pub fn types(mut self, types: impl IntoIterator<Item = RigidBody>) -> Self {
                self.rules.types = Some(types.into_iter().map(Into::into).collect());
                self
            }

            /// Makes it cut only colliders that are on one of these layers.
            pub fn layers(mut self, layers: u32) -> Self {
                self.rules.layers = layers;
                self
            }

            /// Moves the pieces of a body off from their common centre at this speed. Momentum is kept.
            pub fn push(mut self, speed: f32) -> Self {
                self.rules.push = speed;
                self
            }

            /// Makes what it parts from a static or kinematic body dynamic, so that it falls.
            pub fn release(mut self) -> Self {
                self.rules.release = true;
                self
            }
        }
    )+};
}

rules!(Slice, Carve, Fracture);

/// A command that adds to one body all that a shape covers, as a [`Carve`] takes it away.
#[derive(Clone, Debug)]
#[must_use = "a fill is made by `Commands::queue`"]
pub struct Fill {
    body: Entity,
    shapes: Vec<Shape>,
}

impl Fill {
    /// Adds to `body` what `shape` covers when it is at `pose`.
    pub fn new(body: Entity, shape: &Collider, pose: impl Into<Isometry2d>) -> Self {
        Self { body, shapes: shape.shapes_moved(pose.into()) }
    }
}

/// A command that sets one cell of a body's tile map, such as a layer of a level.
#[derive(Clone, Copy, Debug)]
pub struct SetTile {
    /// The body.
    pub body: Entity,
    /// The column, and the row from the top.
    pub cell: UVec2,
    /// A symbol of the map's legend. `#` is a plain tile, and `.` none.
    pub tile: char,
}

fn request(world: &mut World, tools: impl IntoIterator<Item = Tool>, body: Option<Entity>, rules: Rules) {
    let requests = tools.into_iter().map(|tool| Request { tool, body, rules: rules.clone() });
    world.resource_mut::<Requests>().0.extend(requests);
}

impl Command for Slice {
    type Out = ();

    fn apply(self, world: &mut World) {
        request(world, [Tool::Slice { path: self.path, width: self.width }], self.body, self.rules);
    }
}

impl Command for Carve {
    type Out = ();

    fn apply(self, world: &mut World) {
        request(world, self.shapes.into_iter().map(Box::new).map(Tool::Carve), self.body, self.rules);
    }
}

impl Command for Fracture {
    type Out = ();

    fn apply(self, world: &mut World) {
        let Self { body, pieces, seed, impact, rules } = self;
        request(world, [Tool::Fracture { pieces, seed, impact }], Some(body), rules);
    }
}

impl Command for Fill {
    type Out = ();

    fn apply(self, world: &mut World) {
        request(world, self.shapes.into_iter().map(Box::new).map(Tool::Fill), Some(self.body), Rules::default());
    }
}

impl Command for SetTile {
    type Out = ();

    fn apply(self, world: &mut World) {
        request(world, [Tool::SetTile(self.cell, self.tile)], Some(self.body), Rules::default());
    }
}
