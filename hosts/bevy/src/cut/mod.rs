//! Slicing, carving, fracture and filling.
//!
//! Each is a command that waits for the next step's [`Prepare`](crate::PhysicsSystems::Prepare). There the engine is up
//! to date and no `Transform` is eased, so a cut has the same result from whichever system it was queued.

mod commands;
mod pieces;

use bevy_app::App;
use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use bevy_math::{UVec2, Vec2};
use bevy_reflect::prelude::*;
use carom::{BodyType, Shape};

pub use commands::{Carve, Fill, Fracture, SetTile, Slice};
#[cfg(feature = "sprites")]
pub(crate) use pieces::Reshaped;

use crate::PhysicsWorld;
use crate::error::Faults;
use crate::sync::run_sync;
use crate::world::Refusal;
use pieces::Pieces;

/// A body was cut or filled. It is sent once its pieces are there.
///
/// The largest piece is the entity itself, with another [`Collider`](crate::Collider). If nothing is left, the entity
/// is despawned after its observers have run.
#[derive(EntityEvent, Message, Reflect, Clone, Debug, PartialEq)]
#[reflect(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyCut {
    /// The body.
    pub entity: Entity,
    /// The bodies that are left of it, largest first.
    pub pieces: Vec<Entity>,
    /// For a slice, each stretch of the path inside the body, as its points of entry and exit.
    pub crossings: Vec<[Vec2; 2]>,
    /// The area that a wide blade or a carve took away. For a fill it is negative.
    pub removed_area: f32,
}

/// A cut has made an entity: a body, or a collider that is the child of one. It has the physics of its source, its
/// parent and its `Transform`. This is the moment to give it the game's own components. Despawn a source only on
/// [`BodyCut`], which comes after all of these.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_carom::prelude::*;
/// # #[derive(Component, Clone)] struct Fruit;
/// fn inherit(spawned: On<PieceSpawned>, mut commands: Commands) {
///     commands.entity(spawned.source).clone_components::<(Fruit, Name)>(spawned.piece);
/// }
/// ```
#[derive(EntityEvent, Message, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Clone, Debug, PartialEq)]
pub struct PieceSpawned {
    /// The entity that it was cut from, whose observers are told.
    #[event_target]
    pub source: Entity,
    /// The new entity.
    pub piece: Entity,
}

/// The cuts that are waiting, in order.
#[derive(Resource, MapEntities, Clone, Default)]
pub(crate) struct Requests(#[entities] Vec<Request>);

#[derive(MapEntities, Clone)]
struct Request {
    tool: Tool,
    /// The only body that is cut.
    #[entities]
    body: Option<Entity>,
    rules: Rules,
}

#[derive(Clone, Debug)]
enum Tool {
    Slice { path: Vec<carom::Vec2>, width: f32 },
    Carve(Box<Shape>),
    Fracture { pieces: u32, seed: u64, impact: Option<carom::Vec2> },
    Fill(Box<Shape>),
    SetTile(UVec2, char),
}

#[derive(Clone, Debug)]
struct Rules {
    types: Option<Vec<BodyType>>,
    layers: u32,
    push: f32,
    release: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { types: None, layers: u32::MAX, push: 0.0, release: false }
    }
}

impl Tool {
    fn name(&self) -> &'static str {
        match self {
            Self::Slice { .. } => "Slice",
            Self::Carve(_) => "Carve",
            Self::Fracture { .. } => "Fracture",
            Self::Fill(_) => "Fill",
            Self::SetTile(..) => "SetTile",
        }
    }
}

impl Request {
    fn make(self, physics: &mut PhysicsWorld, pieces: &mut Pieces) -> Result<(), Refusal> {
        let Rules { types, layers, push, release } = self.rules;
        let id = self.body.map(|body| physics.body_id(body)).transpose()?;
        let (body, named, engine) = (id.map(Into::into), id.ok_or(Refusal::NoBody), &mut physics.engine);
        let cuts = match self.tool {
            Tool::Slice { path, width } => {
                engine.slice(carom::Slice { path, width, body, types, layers, push, release })?
            }
            Tool::Carve(shape) => engine.carve(carom::Carve { shape: *shape, body, types, layers, push, release })?,
            Tool::Fracture { pieces, seed, impact: at } => {
                let body = named?.into();
                Vec::from_iter(engine.fracture(carom::Fracture {
                    body,
                    pieces,
                    seed,
                    at,
                    types,
                    layers,
                    push,
                    release,
                })?)
            }
            Tool::Fill(shape) => Vec::from_iter(engine.fill(carom::Fill::new(named?, *shape))?),
            Tool::SetTile(cell, tile) => {
                let id = named?;
                engine.body_mut(id)?.put_tile(cell.x, cell.y, tile)?;
                pieces.follow_shapes(physics, id);
                Vec::new()
            }
        };
        pieces.follow_cuts(physics, &cuts);
        Ok(())
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Requests>().add_message::<BodyCut>().add_message::<PieceSpawned>();
}

/// Makes the cuts that are waiting. Any that their observers queue wait for the next step.
pub(crate) fn make_cuts(world: &mut World) -> Result {
    for request in std::mem::take(&mut world.resource_mut::<Requests>().0) {
        world.run_system_cached_with(make_cut, request)?;
        // Observers may have changed or despawned what the next cut meets.
        run_sync(world);
    }
    Ok(())
}

fn make_cut(
    In(request): In<Request>,
    mut physics: ResMut<PhysicsWorld>,
    mut pieces: Pieces,
    living: Query<()>,
    faults: Res<Faults>,
) {
    let (body, subject) = (request.body, request.tool.name());
    if body.is_none_or(|body| living.contains(body)) {
        request.make(&mut physics, &mut pieces).unwrap_or_else(|cause| faults.report(body, subject, &cause));
    }
}
