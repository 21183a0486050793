use bevy::gizmos::{GizmoAsset, GizmoPlugin};

use crate::common::*;

#[test]
fn outlines_are_drawn_unless_their_colour_is_taken_away() {
    let mut game = Game::weightless();
    game.init_asset::<Mesh>().init_asset::<bevy::mesh::skinning::SkinnedMeshInverseBindposes>();
    game.add_plugins((GizmoPlugin, PhysicsDebugPlugin));
    game.block(3.0, 0.0);
    let has_corner = |game: &mut Game| {
        game.run(3);
        let mut gizmos = game.world().resource::<Assets<GizmoAsset>>().iter();
        gizmos.any(|(_, gizmo)| gizmo.buffer().buffer().strip_positions.contains(&Vec3::new(3.5, 0.5, 0.0)))
    };
    assert!(has_corner(&mut game));
    game.world_mut().resource_mut::<GizmoConfigStore>().config_mut::<PhysicsGizmos>().1.awake_color = None;
    assert!(!has_corner(&mut game));
}
