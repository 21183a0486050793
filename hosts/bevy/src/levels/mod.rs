//! Tiled, LDtk and SVG files as assets.

mod loader;
mod spawn;

use bevy_app::prelude::*;
use bevy_asset::{AssetApp, AssetServer};
use bevy_ecs::prelude::*;

pub use loader::{Level, LevelSettings};
pub use spawn::{LevelData, LevelReady, LevelRoot};

pub(crate) fn plugin(app: &mut App) {
    app.register_type::<LevelRoot>().register_type::<LevelData>();
    if app.world().contains_resource::<AssetServer>() {
        app.init_asset::<Level>().register_asset_loader(loader::LevelLoader);
        app.add_systems(SpawnScene, spawn::spawn_levels.run_if(any_with_component::<LevelRoot>));
        app.add_observer(spawn::mark_piece);
    }
}
