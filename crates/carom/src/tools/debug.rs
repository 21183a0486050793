//! What the engine sees, as a list of lines and dots for any renderer.

use crate::{BodyRef, BodyType, Vec2, World};

/// m: the length of a drawn normal, short enough not to cover its neighbours.
const NORMAL_LENGTH: f32 = 0.25;

/// Which things to draw. By default, all but the bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DebugLayers {
    /// The outline of each convex part.
    pub outlines: bool,
    /// Each point of contact, with its normal.
    pub contacts: bool,
    /// Each joint's anchors, and a line through them from one centre of mass to the other.
    pub joints: bool,
    /// The box around each body.
    pub bounds: bool,
}

impl Default for DebugLayers {
    fn default() -> Self {
        Self { outlines: true, contacts: true, joints: true, bounds: false }
    }
}

/// What a [`DebugShape`] shows, for the renderer to choose a colour by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DebugRole {
    /// A part of an awake dynamic body.
    Awake,
    /// A part of a sleeping dynamic body.
    Asleep,
    /// A part of a fixed body.
    Fixed,
    /// A part of a kinematic body.
    Kinematic,
    /// A contact.
    Contact,
    /// A joint.
    Joint,
    /// A bounding box.
    Bounds,
}

/// Something to draw, in world coordinates.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebugShape {
    /// What it shows.
    pub role: DebugRole,
    /// One point is a dot, two are a line, and more are a closed outline.
    pub points: Vec<Vec2>,
}

impl World {
    /// Lists what the engine sees, back to front.
    ///
    /// ```
    /// # let world = carom::World::new();
    /// for shape in world.debug_draw(carom::DebugLayers::default()) {
    ///     println!("{:?} through {:?}", shape.role, shape.points);
    /// }
    /// ```
    #[doc(alias = "debug_render")]
    pub fn debug_draw(&self, layers: DebugLayers) -> Vec<DebugShape> {
        let mut shapes = Vec::new();
        let mut draw = |role, points| shapes.push(DebugShape { role, points });
        for body in self.bodies().filter(|body| body.is_enabled()) {
            if layers.bounds {
                draw(DebugRole::Bounds, body.bounds().corners().into());
            }
            if layers.outlines {
                body.parts().for_each(|(_, part)| draw(role_of(body), part.outline()));
            }
        }
        if layers.joints {
            self.draw_joints(&mut draw);
        }
        if layers.contacts {
            self.draw_contacts(&mut draw);
        }
        shapes
    }

    fn draw_joints(&self, draw: &mut impl FnMut(DebugRole, Vec<Vec2>)) {
        for joint in self.joints() {
            let [a, b] = joint.bodies().map(|body| self.bodies.center_pose(body.slot).at);
            let is_drag = matches!(joint.kind(), crate::JointKind::Drag { .. });
            let points: Vec<_> = (!is_drag).then_some(a).into_iter().chain(joint.path()).chain([b]).collect();
            points.windows(2).filter(|line| line[0] != line[1]).for_each(|line| draw(DebugRole::Joint, line.to_vec()));
            joint.path().for_each(|point| draw(DebugRole::Joint, vec![point]));
        }
    }

    fn draw_contacts(&self, draw: &mut impl FnMut(DebugRole, Vec<Vec2>)) {
        for (_, contact) in self.contacts.graph.iter().filter(|(_, contact)| contact.is_touching()) {
            let (placed, body) = (contact.placed(&self.bodies), contact.bodies[1]);
            let length = (NORMAL_LENGTH * self.tuning.metre).min(self.bodies.radius(body));
            for index in (0..contact.point_count()).filter(|&index| placed.separation[index] < 2.0 * self.tuning.slop) {
                let point = self.bodies.center_pose(body).at + Vec2::from(placed.levers[index][1]);
                draw(DebugRole::Contact, vec![point, point + length * Vec2::from(placed.normal)]);
                draw(DebugRole::Contact, vec![point]);
            }
        }
    }
}

fn role_of(body: BodyRef) -> DebugRole {
    match body.body_type() {
        BodyType::Fixed => DebugRole::Fixed,
        BodyType::Kinematic => DebugRole::Kinematic,
        BodyType::Dynamic if body.is_asleep() => DebugRole::Asleep,
        BodyType::Dynamic => DebugRole::Awake,
    }
}
