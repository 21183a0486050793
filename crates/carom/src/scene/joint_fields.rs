//! A joint as files write it.

use serde::{Deserialize, Serialize};

use super::flat::{Object, flat_object, need, unless};
use crate::{Anchor, BodyKey, Joint, JointKind, JointSettings, Motor, Spring, Vec2};

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
enum JointType {
    Hinge,
    Weld,
    Slider,
    Wheel,
    Distance,
    Rope,
    Spring,
    Drag,
    Gear,
    Pulley,
    Servo,
    Rack,
}

flat_object!(
    JointFields,
    "a joint object",
    JointType {
        a: BodyKey,
        b: BodyKey,
        body: BodyKey,
        at: Vec2,
        anchor_a: Vec2,
        anchor_b: Vec2,
        local_a: Vec2,
        local_b: Vec2,
        collide: bool,
        axis: Vec2,
        length: f32,
        target: Vec2,
        max_force: f32,
        max_torque: f32,
        velocity: Vec2,
        spin: f32,
        radius: f32,
        ratio: f32,
        over_a: Vec2,
        over_b: Vec2,
        reference_angle: f32,
        limits: [f32; 2],
        motor: Motor,
        spring: Spring,
        break_force: f32,
        break_torque: f32,
    }
);

/// The anchor on one side, given the point that both sides may share.
fn anchor(
    local: Option<Vec2>,
    world: Option<Vec2>,
    shared: Option<Vec2>,
    side: char,
) -> Result<Option<Anchor>, String> {
    if local.is_some() && world.is_some() {
        return Err(format!("give `anchor{side}` or `local{side}`, not both"));
    }
    Ok(local.map(Anchor::Local).or(world.or(shared).map(Anchor::World)))
}

impl JointFields {
    fn take_kind(&mut self) -> Result<JointKind, String> {
        Ok(match self.r#type {
            JointType::Hinge => JointKind::Hinge,
            JointType::Weld => JointKind::Weld,
            JointType::Slider => JointKind::Slider { axis: need(&mut self.axis, "axis")? },
            JointType::Wheel => JointKind::Wheel { axis: self.axis.take().unwrap_or(Vec2::Y) },
            JointType::Distance => JointKind::Distance { length: self.length.take() },
            JointType::Rope => JointKind::Rope { length: self.length.take() },
            JointType::Spring => JointKind::Spring { length: self.length.take() },
            JointType::Drag => JointKind::Drag { target: self.target.take(), max_force: self.max_force.take() },
            JointType::Servo => JointKind::Servo {
                target: self.target.take(),
                velocity: self.velocity.take().unwrap_or_default(),
                spin: self.spin.take().unwrap_or(0.0),
                max_force: self.max_force.take(),
                max_torque: self.max_torque.take(),
            },
            JointType::Rack => {
                JointKind::Rack { axis: need(&mut self.axis, "axis")?, radius: need(&mut self.radius, "radius")? }
            }
            JointType::Gear => JointKind::Gear { ratio: self.ratio.take().unwrap_or(1.0) },
            JointType::Pulley => JointKind::Pulley {
                over: [need(&mut self.over_a, "overA")?, need(&mut self.over_b, "overB")?],
                ratio: self.ratio.take().unwrap_or(1.0),
                length: self.length.take(),
            },
        })
    }

    fn of_kind(kind: JointKind) -> Self {
        match kind {
            JointKind::Hinge => Self::of(JointType::Hinge),
            JointKind::Weld => Self::of(JointType::Weld),
            JointKind::Slider { axis } => Self { axis: Some(axis), ..Self::of(JointType::Slider) },
            JointKind::Wheel { axis } => Self { axis: Some(axis), ..Self::of(JointType::Wheel) },
            JointKind::Distance { length } => Self { length, ..Self::of(JointType::Distance) },
            JointKind::Rope { length } => Self { length, ..Self::of(JointType::Rope) },
            JointKind::Spring { length } => Self { length, ..Self::of(JointType::Spring) },
            JointKind::Drag { target, max_force } => Self { target, max_force, ..Self::of(JointType::Drag) },
            JointKind::Servo { target, velocity, spin, max_force, max_torque } => {
                let (velocity, spin) = (unless(Vec2::ZERO, velocity), unless(0.0, spin));
                Self { target, velocity, spin, max_force, max_torque, ..Self::of(JointType::Servo) }
            }
            JointKind::Rack { axis, radius } => {
                Self { axis: Some(axis), radius: Some(radius), ..Self::of(JointType::Rack) }
            }
            JointKind::Gear { ratio } => Self { ratio: Some(ratio), ..Self::of(JointType::Gear) },
            JointKind::Pulley { over, ratio, length } => {
                let [over_a, over_b] = over.map(Some);
                Self { over_a, over_b, ratio: unless(1.0, ratio), length, ..Self::of(JointType::Pulley) }
            }
        }
    }

    /// The bodies, each with its anchor.
    fn take_ends(&mut self) -> Result<[(BodyKey, Anchor); 2], String> {
        // Anchors that stay together have no default. The others are at the bodies' origins.
        let needs_point = matches!(
            self.r#type,
            JointType::Hinge | JointType::Weld | JointType::Slider | JointType::Wheel | JointType::Rack
        );
        let at = self.at.take();
        let anchor = |local, world, side| match anchor(local, world, at, side)? {
            None if needs_point => Err(format!("missing field `at` or `local{side}`")),
            given => Ok(given.unwrap_or(Anchor::Local(Vec2::ZERO))),
        };
        let on_b = anchor(self.local_b.take(), self.anchor_b.take(), 'B');
        if matches!(self.r#type, JointType::Drag) {
            let end = (need(&mut self.body, "body")?, on_b?);
            return Ok([end.clone(), end]);
        }
        let on_a = anchor(self.local_a.take(), self.anchor_a.take(), 'A');
        Ok([(need(&mut self.a, "a")?, on_a?), (need(&mut self.b, "b")?, on_b?)])
    }
}

impl TryFrom<Object<JointFields>> for Joint {
    type Error = String;

    fn try_from(Object(mut fields): Object<JointFields>) -> Result<Self, String> {
        let settings = JointSettings {
            kind: fields.take_kind()?,
            reference_angle: fields.reference_angle.take(),
            limits: fields.limits.take(),
            motor: fields.motor.take(),
            spring: fields.spring.take(),
            break_force: fields.break_force.take(),
            break_torque: fields.break_torque.take(),
        };
        let [(a, anchor_a), (b, anchor_b)] = fields.take_ends()?;
        let collide = fields.collide.take().unwrap_or(false);
        fields.finish().map(|()| Self { a, b, anchor_a, anchor_b, collide, settings })
    }
}

impl From<Joint> for JointFields {
    fn from(joint: Joint) -> Self {
        let JointSettings { kind, reference_angle, limits, motor, spring, break_force, break_torque } = joint.settings;
        let collide = unless(false, joint.collide);
        let fields =
            Self { collide, reference_angle, limits, motor, spring, break_force, break_torque, ..Self::of_kind(kind) };
        let [(anchor_a, local_a), (anchor_b, local_b)] = [joint.anchor_a, joint.anchor_b].map(|anchor| match anchor {
            Anchor::World(point) => (Some(point), None),
            Anchor::Local(point) => (None, Some(point)),
        });
        if matches!(kind, JointKind::Drag { .. }) {
            return Self { body: Some(joint.b), at: anchor_b, local_b, ..fields };
        }
        let fields = Self { a: Some(joint.a), b: Some(joint.b), local_a, local_b, ..fields };
        if anchor_a == anchor_b { Self { at: anchor_a, ..fields } } else { Self { anchor_a, anchor_b, ..fields } }
    }
}
