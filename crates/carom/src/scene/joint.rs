//! The description of a joint.

use serde::{Deserialize, Serialize};

use super::joint_fields::JointFields;
use crate::{BodyKey, Vec2};

/// Where a joint holds a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    /// The point of the body that is here in the world when the joint is added.
    World(Vec2),
    /// A point in the body's own frame.
    Local(Vec2),
}

/// Drives a joint at a speed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "a motor object")]
pub struct Motor {
    /// The spin of body `b` relative to body `a`, in radians a second.
    pub speed: f32,
    /// The most torque that it gives. By default there is no limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_torque: Option<f32>,
}

/// Pulls a joint toward its rest. It feels the same whatever the bodies weigh.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a spring object")]
pub struct Spring {
    /// Swings in a second.
    pub hz: f32,
    /// 0 swings on, and 1 returns without overshooting.
    #[serde(default)]
    pub damping: f32,
}

/// What a hinge does with the angle between its bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hinge {
    /// The angle of `b` less that of `a` at which the hinge's angle is zero. By default, as they are placed.
    pub reference_angle: Option<f32>,
    /// The least and greatest angle of the hinge, in radians. They span less than a full turn.
    pub limits: Option<[f32; 2]>,
    /// Drives the angle.
    pub motor: Option<Motor>,
    /// Pulls the angle toward zero.
    pub spring: Option<Spring>,
}

/// How a joint ties its bodies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JointKind {
    /// The two anchors stay together, and the bodies turn about them.
    Hinge(Hinge),
}

/// A joint to add to a world.
///
/// ```
/// use carom::Joint;
/// let flipper = Joint::hinge("table", "flipper", [0.0, 0.0]).limits(0.0, 1.0).motor(30.0, 100.0);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "JointFields", into = "JointFields")]
pub struct Joint {
    /// How it ties its bodies.
    pub kind: JointKind,
    /// The first body.
    pub a: BodyKey,
    /// The second body.
    pub b: BodyKey,
    /// Where it holds `a`.
    pub anchor_a: Anchor,
    /// Where it holds `b`.
    pub anchor_b: Anchor,
    /// Whether the two bodies still collide. By default they do not.
    pub collide: bool,
}

impl Joint {
    /// Pins two bodies together at a point of the world, about which they turn freely.
    pub fn hinge(a: impl Into<BodyKey>, b: impl Into<BodyKey>, at: impl Into<Vec2>) -> Self {
        let (kind, anchor) = (JointKind::Hinge(Hinge::default()), Anchor::World(at.into()));
        Self { kind, a: a.into(), b: b.into(), anchor_a: anchor, anchor_b: anchor, collide: false }
    }

    /// Holds each body at a point of its own frame, in place of a point of the world.
    #[must_use]
    pub fn local_anchors(self, on_a: impl Into<Vec2>, on_b: impl Into<Vec2>) -> Self {
        Self { anchor_a: Anchor::Local(on_a.into()), anchor_b: Anchor::Local(on_b.into()), ..self }
    }

    setters! {
        /// Sets whether the two bodies still collide.
        collide: bool,
    }

    /// Sets the angle of `b` less that of `a` at which the joint's angle is zero.
    #[must_use]
    pub fn reference_angle(self, angle: f32) -> Self {
        self.with_hinge(|hinge| hinge.reference_angle = Some(angle))
    }

    /// Keeps the joint's angle between these two, in radians.
    #[must_use]
    pub fn limits(self, lower: f32, upper: f32) -> Self {
        self.with_hinge(|hinge| hinge.limits = Some([lower, upper]))
    }

    /// Drives the joint at `speed` radians a second. Give `None` for unlimited torque.
    #[must_use]
    pub fn motor(self, speed: f32, max_torque: impl Into<Option<f32>>) -> Self {
        self.with_hinge(|hinge| hinge.motor = Some(Motor { speed, max_torque: max_torque.into() }))
    }

    /// Pulls the joint's angle toward zero: see [`Spring`].
    #[must_use]
    pub fn spring(self, hz: f32, damping: f32) -> Self {
        self.with_hinge(|hinge| hinge.spring = Some(Spring { hz, damping }))
    }

    fn with_hinge(mut self, change: impl FnOnce(&mut Hinge)) -> Self {
        let JointKind::Hinge(hinge) = &mut self.kind;
        change(hinge);
        self
    }
}
