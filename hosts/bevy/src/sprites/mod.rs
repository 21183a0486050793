//! From pictures to colliders, and from cut colliders back to pictures.

mod collider;
mod layout;
mod skin;

use bevy_app::prelude::*;
use bevy_asset::AssetEventSystems;
use bevy_ecs::prelude::*;
use bevy_transform::TransformSystems;

pub use collider::{ImageColliderError, SpriteCollider};
#[cfg(feature = "ggrs")]
pub(crate) use {collider::Traced, skin::Skin};

use crate::PhysicsSystems;
use crate::sync::{SyncSchedule, SyncSystems};

pub(crate) fn plugin(app: &mut App) {
    let remesh =
        skin::remesh.after(PhysicsSystems::Report).before(TransformSystems::Propagate).before(AssetEventSystems);
    app.register_type::<SpriteCollider>()
        .add_systems(SyncSchedule, collider::trace_sprites.in_set(SyncSystems::Construct))
        .add_systems(PostUpdate, remesh)
        .add_observer(collider::forget_sprite)
        .add_observer(skin::inherit_skin)
        .add_observer(skin::restore_look);
}
