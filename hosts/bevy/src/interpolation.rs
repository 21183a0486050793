//! Drawing bodies between one step and the next.
//!
//! After a frame's fixed steps, each moving body's `Transform` is eased back along its path, by way of its bounces.
//! Before the next frame's steps it is put back, so systems in `FixedUpdate` see true poses. Whatever the game has
//! written meanwhile is left alone, and is a teleport.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;

use crate::moved::MovedTransforms;
use crate::planar::Tree;
use crate::step::is_stepping;
use crate::sync::Shown;
use crate::{PhysicsSystems, PhysicsWorld};

/// Has a body drawn where the last step left it, with no lag and no smoothing.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
#[doc(alias = "NoTransformEasing")]
pub struct NoInterpolation;

/// The bodies that are eased now: each with its true pose, and the one that is drawn.
#[derive(Resource, Default)]
struct Eased(Vec<(Entity, Shown, Shown)>);

pub(crate) fn plugin(app: &mut App) {
    let ease = ease.run_if(is_stepping).in_set(PhysicsSystems::Interpolate);
    app.init_resource::<Eased>().add_systems(
        RunFixedMainLoop,
        (
            restore.after(RunFixedMainLoopSystems::BeforeFixedMainLoop).before(RunFixedMainLoopSystems::FixedMainLoop),
            ease.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
        ),
    );
}

fn ease(
    physics: Res<PhysicsWorld>,
    time: Res<Time<Fixed>>,
    exempt: Query<(), With<NoInterpolation>>,
    mut moved: MovedTransforms,
    mut eased: ResMut<Eased>,
) {
    let (alpha, any_exempt) = (time.overstep_fraction(), !exempt.is_empty());
    let alpha_of = |entity| if any_exempt && exempt.contains(entity) { 1.0 } else { alpha };
    moved.list(&physics, |entity, body| body.pose_between(alpha_of(entity)));
    let eased = &mut eased.0;
    moved.place(|own, transform, new, _| {
        let (actual, drawn) = (physics.links.bodies[own.id].shown, Shown::from(&new));
        exchange(transform, actual, drawn);
        eased.push((own.entity, actual, drawn));
    });
}

fn restore(mut eased: ResMut<Eased>, mut transforms: Tree<&mut Transform>) {
    for (entity, actual, drawn) in eased.0.drain(..) {
        if let Ok(mut transform) = transforms.get_mut(entity) {
            exchange(&mut transform, drawn, actual);
        }
    }
}

/// Replaces each of x, y and the rotation that is still as it was written.
fn exchange(transform: &mut Transform, written: Shown, new: Shown) {
    for axis in 0..2 {
        if transform.translation[axis] == written.translation[axis] {
            transform.translation[axis] = new.translation[axis];
        }
    }
    if transform.rotation == written.rotation {
        transform.rotation = new.rotation;
    }
}
