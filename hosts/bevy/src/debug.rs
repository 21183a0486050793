//! Drawing what the engine sees.

use bevy_app::prelude::*;
use bevy_color::Color;
use bevy_color::palettes::tailwind;
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use carom::{DebugLayers, DebugRole};

use crate::planar::to_bevy;
use crate::{PhysicsSystems, PhysicsWorld};

/// m: half the width of the cross that marks an anchor or a point of contact.
const MARK_SIZE: f32 = 0.04;

/// Draws colliders, contacts and joints as gizmos, where the last step left them. [`PhysicsGizmos`] chooses what and
/// how.
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias = "RapierDebugRenderPlugin")]
pub struct PhysicsDebugPlugin;

impl Plugin for PhysicsDebugPlugin {
    fn build(&self, app: &mut App) {
        let draw = draw.after(PhysicsSystems::Report).before(bevy_gizmos::GizmoMeshSystems);
        app.init_gizmo_group::<PhysicsGizmos>().add_systems(PostUpdate, draw);
    }
}

/// The gizmo group of the [`PhysicsDebugPlugin`], in Bevy's `GizmoConfigStore`. What has no colour is not drawn.
#[derive(GizmoConfigGroup, Reflect, Clone, Debug, PartialEq)]
#[reflect(Clone, Debug, Default, PartialEq)]
pub struct PhysicsGizmos {
    /// The convex parts of dynamic bodies that are awake.
    pub awake_color: Option<Color>,
    /// Those of sleeping ones.
    pub sleeping_color: Option<Color>,
    /// Those of static ones.
    pub static_color: Option<Color>,
    /// Those of kinematic ones.
    pub kinematic_color: Option<Color>,
    /// Points of contact, with their normals. By default none.
    pub contact_color: Option<Color>,
    /// Joints and their anchors.
    pub joint_color: Option<Color>,
    /// The box around each body. By default none.
    pub aabb_color: Option<Color>,
}

impl Default for PhysicsGizmos {
    fn default() -> Self {
        Self {
            awake_color: Some(tailwind::ORANGE_400.into()),
            sleeping_color: Some(tailwind::SLATE_400.into()),
            static_color: Some(tailwind::GREEN_400.into()),
            kinematic_color: Some(tailwind::SKY_400.into()),
            contact_color: None,
            joint_color: Some(tailwind::PINK_400.into()),
            aabb_color: None,
        }
    }
}

impl PhysicsGizmos {
    fn layers(&self) -> DebugLayers {
        let [contacts, joints, bounds] =
            [self.contact_color, self.joint_color, self.aabb_color].map(|color| color.is_some());
        DebugLayers { outlines: true, contacts, joints, bounds }
    }

    fn color(&self, role: DebugRole) -> Option<Color> {
        match role {
            DebugRole::Awake => self.awake_color,
            DebugRole::Asleep => self.sleeping_color,
            DebugRole::Fixed => self.static_color,
            DebugRole::Kinematic => self.kinematic_color,
            DebugRole::Contact => self.contact_color,
            DebugRole::Joint => self.joint_color,
            DebugRole::Bounds => self.aabb_color,
            _ => None,
        }
    }
}

fn draw(physics: Res<PhysicsWorld>, mut gizmos: Gizmos<PhysicsGizmos>) {
    if !gizmos.config.enabled {
        return;
    }
    let (config, mark) = (gizmos.config_ext, MARK_SIZE * physics.engine.settings().pixels_per_meter);
    for shape in physics.engine.debug_draw(config.layers()) {
        let Some(color) = config.color(shape.role) else { continue };
        let points: Vec<Vec2> = shape.points.into_iter().map(to_bevy).collect();
        match points[..] {
            [point] => gizmos.cross_2d(point, mark, color),
            [from, to] => gizmos.line_2d(from, to, color),
            _ => gizmos.lineloop_2d(points, color),
        }
    }
}
