//! A joint as files write it.

use serde::{Deserialize, Serialize};

use super::flat::{flat_object, need, unless};
use crate::{Anchor, BodyKey, Hinge, Joint, JointKind, Motor, Spring, Vec2};

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum JointType {
    Hinge,
}

flat_object!(
    JointFields,
    "a joint object",
    JointType {
        a: BodyKey,
        b: BodyKey,
        at: Vec2,
        local_a: Vec2,
        local_b: Vec2,
        collide: bool,
        reference_angle: f32,
        limits: [f32; 2],
        motor: Motor,
        spring: Spring,
    }
);

fn anchor(local: Option<Vec2>, world: Option<Vec2>, local_name: &str) -> Result<Anchor, String> {
    let anchor = local.map(Anchor::Local).or(world.map(Anchor::World));
    anchor.ok_or_else(|| format!("missing field `at` or `{local_name}`"))
}

impl TryFrom<JointFields> for Joint {
    type Error = String;

    fn try_from(mut fields: JointFields) -> Result<Self, String> {
        let kind = match fields.r#type {
            JointType::Hinge => JointKind::Hinge(Hinge {
                reference_angle: fields.reference_angle.take(),
                limits: fields.limits.take(),
                motor: fields.motor.take(),
                spring: fields.spring.take(),
            }),
        };
        let at = fields.at.take();
        let joint = Self {
            kind,
            a: need(&mut fields.a, "a")?,
            b: need(&mut fields.b, "b")?,
            anchor_a: anchor(fields.local_a.take(), at, "localA")?,
            anchor_b: anchor(fields.local_b.take(), at, "localB")?,
            collide: fields.collide.take().unwrap_or(false),
        };
        fields.finish().map(|()| joint)
    }
}

impl From<Joint> for JointFields {
    fn from(joint: Joint) -> Self {
        let JointKind::Hinge(Hinge { reference_angle, limits, motor, spring }) = joint.kind;
        let split = |anchor| match anchor {
            Anchor::World(point) => (Some(point), None),
            Anchor::Local(point) => (None, Some(point)),
        };
        let ((world_a, local_a), (world_b, local_b)) = (split(joint.anchor_a), split(joint.anchor_b));
        Self {
            a: Some(joint.a),
            b: Some(joint.b),
            at: world_a.or(world_b),
            local_a,
            local_b,
            collide: unless(false, joint.collide),
            reference_angle,
            limits,
            motor,
            spring,
            ..Self::of(JointType::Hinge)
        }
    }
}
