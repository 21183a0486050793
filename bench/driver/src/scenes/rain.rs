//! Ragdolls that are dropped on five shelves, and replaced once there are a thousand of them.

use std::f32::consts::{FRAC_PI_4, PI};

use carom::{Action, Joint, Scene, ScriptEntry, Shape, Vec2, vec2};

use super::{falling, grid, ground, loose};

pub const STEPS: u64 = 1000;
const COLUMNS: u64 = 40;
const STEPS_BETWEEN_DROPS: usize = 8;

const GROUND_LAYER: u32 = 1;
const DOLL_LAYER: u32 = 2;

/// An upright capsule. Heights are above the ragdoll's origin, and `ends` above the bone's own.
#[derive(Clone, Copy)]
struct Bone {
    y: f32,
    ends: [f32; 2],
    radius: f32,
    damping: f32,
    link: Option<Link>,
    has_foot: bool,
}

/// The hinge from a bone to its parent.
#[derive(Clone, Copy)]
struct Link {
    parent: usize,
    y: f32,
    /// In half turns.
    limits: [f32; 2],
    /// The joint's friction, in N·m.
    torque: f32,
    rest_angle: f32,
}

impl Bone {
    fn new(y: f32, ends: [f32; 2], radius: f32) -> Self {
        Self { y, ends, radius, damping: 0.0, link: None, has_foot: false }
    }

    fn on(self, parent: usize, y: f32, limits: [f32; 2], stiffness: f32) -> Self {
        Self { link: Some(Link { parent, y, limits, torque: 0.05 * stiffness, rest_angle: 0.0 }), ..self }
    }
}

fn skeleton() -> Vec<Bone> {
    let (hip, torso, limb) = (0, 1, [-0.125, 0.125]);
    let mut bones = vec![
        Bone::new(0.95, [-0.02, 0.02], 0.095),
        Bone::new(1.2, [-0.135, 0.135], 0.09).on(hip, 1.0, [-0.25, 0.0], 0.5),
        Bone { damping: 0.1, ..Bone::new(1.475, [-0.038, 0.039], 0.075).on(torso, 1.4, [-0.3, 0.1], 0.25) },
    ];
    for _leg in 0..2 {
        let shin = Bone::new(0.475, [-0.155, 0.125], 0.045).on(bones.len(), 0.625, [-0.5, -0.02], 0.5);
        bones.extend([Bone::new(0.775, limb, 0.06).on(hip, 0.9, [-0.05, 0.4], 1.0), Bone { has_foot: true, ..shin }]);
    }
    for _arm in 0..2 {
        let forearm = Bone::new(0.975, limb, 0.03).on(bones.len(), 1.1, [-0.2, 0.3], 0.1);
        let link = forearm.link.map(|elbow| Link { rest_angle: FRAC_PI_4, ..elbow });
        bones.extend([
            Bone::new(1.225, limb, 0.035).on(torso, 1.35, [-0.1, 0.8], 0.5),
            Bone { damping: 0.1, link, ..forearm },
        ]);
    }
    bones
}

fn bone_name(doll: &str, bone: usize) -> String {
    format!("{doll}.{bone}")
}

fn ragdoll(bones: &[Bone], doll: &str, origin: Vec2, group: i32) -> Vec<Action> {
    let sole = [[-0.03, -0.185], [0.11, -0.185], [0.11, -0.16], [-0.03, -0.14]];
    let foot =
        Shape::rounded_polygon(sole, 0.015).friction(0.05).layers(DOLL_LAYER).collides_with(GROUND_LAYER).group(group);
    let mut actions = Vec::new();
    for (index, bone) in bones.iter().enumerate() {
        let capsule = Shape::capsule([0.0, bone.ends[0]], [0.0, bone.ends[1]], bone.radius);
        let mut body = loose(capsule.friction(0.2).layers(DOLL_LAYER).group(group), origin + vec2(0.0, bone.y));
        body.shapes.extend(bone.has_foot.then(|| foot.clone()));
        actions.push(Action::Add(body.name(bone_name(doll, index)).linear_damping(bone.damping).sleep_speed(0.1)));
        if let Some(Link { parent, y, limits: [lower, upper], torque, rest_angle }) = bone.link {
            let hinge = Joint::hinge(bone_name(doll, parent), bone_name(doll, index), origin + vec2(0.0, y));
            let hinge = hinge.reference_angle(rest_angle).limits(PI * lower, PI * upper);
            actions.push(Action::AddJoint(hinge.spring(5.0, 0.5).motor(0.0, torque)));
        }
    }
    actions
}

pub fn scene() -> Scene {
    let tiles = grid(5, 501).map(|(shelf, j)| Shape::rect(0.5, 0.5).at([0.5 * j - 125.0, 45.0 * shelf]));
    let (mut scene, bones) = (falling([ground(tiles)]), skeleton());
    for (drop, step) in (0..).zip((0..STEPS).step_by(STEPS_BETWEEN_DROPS)) {
        let (column, mut removals, mut additions) = (drop % COLUMNS, Vec::new(), Vec::new());
        for (shelf, place) in grid(5, 5) {
            let doll = format!("{column}.{shelf}.{place}");
            if drop >= COLUMNS {
                removals.extend((0..bones.len()).map(|bone| Action::Remove(bone_name(&doll, bone))));
            }
            let origin = vec2(6.25 * (column as f32 + 0.5) + 0.5 * place - 125.0, 40.0 + 45.0 * shelf);
            additions.extend(ragdoll(&bones, &doll, origin, -1 - place as i32));
        }
        scene.script.extend(removals.into_iter().chain(additions).map(|action| ScriptEntry { step, action }));
    }
    scene
}
