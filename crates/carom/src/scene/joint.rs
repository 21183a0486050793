//! The description of a joint.

use serde::{Deserialize, Serialize};

use super::flat::Object;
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

/// Drives a joint at a speed. It turns a hinge or a wheel, and slides a slider or a distance joint, and reels a rope.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "a motor object")]
pub struct Motor {
    /// How fast body `b` moves against body `a`, in radians or units a second.
    pub speed: f32,
    /// The most torque that a turning motor gives. By default there is no limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_torque: Option<f32>,
    /// The most force that a sliding motor gives. By default there is no limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_force: Option<f32>,
}

impl Motor {
    /// A motor for a hinge or a wheel. Give `None` for unlimited torque.
    pub fn turning(speed: f32, max_torque: impl Into<Option<f32>>) -> Self {
        Self { speed, max_torque: max_torque.into(), max_force: None }
    }

    /// A motor for a slider, a distance joint or a rope. Give `None` for unlimited force.
    pub fn sliding(speed: f32, max_force: impl Into<Option<f32>>) -> Self {
        Self { speed, max_torque: None, max_force: max_force.into() }
    }
}

/// Pulls a joint toward its rest. Given in `hz`, it feels the same whatever the two bodies weigh.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields, expecting = "a spring object")]
pub struct Spring {
    /// Swings in a second. For a wheel, those of the chassis on all its wheels.
    #[serde(default)]
    pub hz: f32,
    /// In place of `hz`: the force for each unit of stretch, such as N/m, or the torque for each radian.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stiffness: Option<f32>,
    /// 0 swings on, and 1 returns without overshooting.
    #[serde(default)]
    pub damping: f32,
    /// Moves its rest, which is otherwise at zero or at the joint's length, by this angle or distance.
    #[serde(default)]
    pub offset: f32,
}

impl Spring {
    /// A spring with no offset.
    pub const fn new(hz: f32, damping: f32) -> Self {
        Self { hz, stiffness: None, damping, offset: 0.0 }
    }

    /// A spring of a given [stiffness](Self::stiffness), with no offset.
    pub const fn with_stiffness(stiffness: f32, damping: f32) -> Self {
        Self { hz: 0.0, stiffness: Some(stiffness), damping, offset: 0.0 }
    }
}

/// How a joint ties its bodies. A length that is left out is as the bodies are placed.
///
/// An axis is a direction in the world if the anchor of `a` is a point of the world, and otherwise in the frame of `a`.
/// Either way it turns with `a`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum JointKind {
    /// The anchors stay together, and the bodies turn about them.
    Hinge,
    /// The bodies move as one. With a spring, they flex about the anchors.
    Weld,
    /// `b` slides along an axis of `a`, and does not turn against it.
    Slider {
        /// The direction in which its position grows.
        axis: Vec2,
    },
    /// `b` turns freely, and rides on a spring along an axis of `a`.
    Wheel {
        /// The direction of the suspension.
        axis: Vec2,
    },
    /// A rod between the anchors. With limits, a motor or a spring, its length can change.
    Distance {
        /// The distance between the anchors.
        length: Option<f32>,
    },
    /// The anchors come as near as they like, but go no farther apart than its length.
    Rope {
        /// The greatest distance between the anchors.
        length: Option<f32>,
    },
    /// A spring between the anchors.
    Spring {
        /// The distance between the anchors at rest.
        length: Option<f32>,
    },
    /// A spring pulls the anchor of one body to a target, as a pointer does.
    Drag {
        /// A point of the world. By default, where the anchor is.
        target: Option<Vec2>,
        /// The most force that it gives. By default a hundred times what the body weighs on the Earth.
        max_force: Option<f32>,
    },
    /// The bodies turn each other as toothed wheels on axles at the anchors do. Other joints hold the axles.
    Gear {
        /// Turns of `b` for one turn of `a` the other way. A negative ratio is a belt: both turn the same way.
        ratio: f32,
    },
    /// A rope from the anchor of `a`, over two fixed points, to the anchor of `b`.
    Pulley {
        /// The points of the world from which `a` and `b` hang.
        over: [Vec2; 2],
        /// How many strands hold `b`: it moves this many times less than `a`.
        ratio: f32,
        /// The greatest length on the side of `a`, plus `ratio` times that on the side of `b`.
        length: Option<f32>,
    },
    /// Drives `b` against `a` with bounded force and torque: at a velocity or, if it has a spring, to a pose. At no
    /// velocity it is friction, as for a floor seen from above.
    #[doc(alias("motor joint", "friction joint"))]
    Servo {
        /// Where a spring holds the anchor of `b`: from that of `a`, in its frame. By default, where it is. The angle
        /// that it holds is the spring's `offset`.
        target: Option<Vec2>,
        /// That of the anchor of `b`, in the frame of `a`.
        velocity: Vec2,
        /// That of `b` against `a`, in radians a second.
        spin: f32,
        /// By default there is no limit.
        max_force: Option<f32>,
        /// By default there is no limit.
        max_torque: Option<f32>,
    },
    /// A rack and pinion: `b` rolls along an axis of `a` as it turns. Other joints hold the rack and the axle.
    Rack {
        /// The direction in which the rack moves past the pinion when that turns from +x toward +y.
        axis: Vec2,
        /// That of the pinion.
        radius: f32,
    },
}

impl JointKind {
    /// Its `type` in a scene file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hinge => "hinge",
            Self::Weld => "weld",
            Self::Slider { .. } => "slider",
            Self::Wheel { .. } => "wheel",
            Self::Distance { .. } => "distance",
            Self::Rope { .. } => "rope",
            Self::Spring { .. } => "spring",
            Self::Drag { .. } => "drag",
            Self::Gear { .. } => "gear",
            Self::Pulley { .. } => "pulley",
            Self::Servo { .. } => "servo",
            Self::Rack { .. } => "rack",
        }
    }

    /// Whether a motor would turn it, rather than slide it.
    pub fn turns(self) -> bool {
        matches!(self, Self::Hinge | Self::Wheel { .. })
    }
}

/// What a joint does. A setting that means nothing to its kind is refused.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointSettings {
    /// How it ties its bodies.
    pub kind: JointKind,
    /// For a hinge, weld or slider: the angle of `b` less that of `a` at which the joint's angle is zero. By default,
    /// as they are placed.
    pub reference_angle: Option<f32>,
    /// The least and greatest angle of a hinge, position of a slider or wheel, or length of a distance joint or spring.
    pub limits: Option<[f32; 2]>,
    /// Drives a hinge, wheel, slider or distance joint, or makes a rope a winch.
    pub motor: Option<Motor>,
    /// For any kind but a rope, gear or pulley. A spring, wheel or drag joint has one by default.
    pub spring: Option<Spring>,
    /// It breaks in a step in which it passes on more force than this.
    pub break_force: Option<f32>,
    /// It breaks in a step in which it passes on more torque than this.
    pub break_torque: Option<f32>,
}

impl From<JointKind> for JointSettings {
    fn from(kind: JointKind) -> Self {
        let (reference_angle, limits, motor, spring, break_force, break_torque) = Default::default();
        Self { kind, reference_angle, limits, motor, spring, break_force, break_torque }
    }
}

/// A joint to add to a world. Its constructors take points of the world.
///
/// ```
/// use carom::Joint;
/// let flipper = Joint::hinge("table", "flipper", [0.0, 0.0]).limits(0.0, 1.0).motor(30.0, 100.0);
/// let tow = Joint::rope("truck", "car", [0.0, 0.5], [-3.0, 0.5]).length(4.0).break_force(2e4);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Object<JointFields>", into = "JointFields")]
#[doc(alias = "Constraint")]
pub struct Joint {
    /// The first body. A drag joint has only `b`, and ignores this and its anchor.
    pub a: BodyKey,
    /// The second body.
    pub b: BodyKey,
    /// Where it holds `a`.
    pub anchor_a: Anchor,
    /// Where it holds `b`.
    pub anchor_b: Anchor,
    /// Whether the two bodies still collide. By default they do not.
    #[doc(alias = "collide_connected", alias = "contacts_enabled")]
    pub collide: bool,
    /// What it does.
    pub settings: JointSettings,
}

/// Writes a builder method for each setting.
macro_rules! settings {
    ($($(#[$doc:meta])* $field:ident($($argument:ident: $type:ty),*) = $value:expr;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $field(mut self, $($argument: $type),*) -> Self {
            self.settings.$field = Some($value);
            self
        }
    )*};
}

impl Joint {
    /// A joint of any kind, with an anchor on each body.
    pub fn new(kind: JointKind, a: impl Into<BodyKey>, b: impl Into<BodyKey>, anchors: [Vec2; 2]) -> Self {
        let [anchor_a, anchor_b] = anchors.map(Anchor::World);
        Self { a: a.into(), b: b.into(), anchor_a, anchor_b, collide: false, settings: kind.into() }
    }

    /// Pins two bodies together at a point, about which they turn freely.
    #[doc(alias = "revolute", alias = "pivot", alias = "pin")]
    pub fn hinge(a: impl Into<BodyKey>, b: impl Into<BodyKey>, at: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Hinge, a, b, [at.into(); 2])
    }

    /// Makes two bodies move as one.
    #[doc(alias = "fixed")]
    pub fn weld(a: impl Into<BodyKey>, b: impl Into<BodyKey>, at: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Weld, a, b, [at.into(); 2])
    }

    /// Lets `b` slide along a line of `a`.
    #[doc(alias = "prismatic")]
    pub fn slider(a: impl Into<BodyKey>, b: impl Into<BodyKey>, at: impl Into<Vec2>, axis: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Slider { axis: axis.into() }, a, b, [at.into(); 2])
    }

    /// Makes `b` a wheel of `a`, with its axle at `at` and its suspension along `axis`.
    #[doc(alias = "suspension", alias = "groove")]
    pub fn wheel(a: impl Into<BodyKey>, b: impl Into<BodyKey>, at: impl Into<Vec2>, axis: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Wheel { axis: axis.into() }, a, b, [at.into(); 2])
    }

    /// Puts a rod between two points.
    #[doc(alias = "rod")]
    pub fn distance(
        a: impl Into<BodyKey>,
        b: impl Into<BodyKey>,
        on_a: impl Into<Vec2>,
        on_b: impl Into<Vec2>,
    ) -> Self {
        Self::new(JointKind::Distance { length: None }, a, b, [on_a.into(), on_b.into()])
    }

    /// Ties a rope between two points.
    #[doc(alias = "slide")]
    pub fn rope(a: impl Into<BodyKey>, b: impl Into<BodyKey>, on_a: impl Into<Vec2>, on_b: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Rope { length: None }, a, b, [on_a.into(), on_b.into()])
    }

    /// Puts a spring between two points. [`Joint::spring`] tunes it.
    #[doc(alias = "damped_spring")]
    pub fn spring_between(
        a: impl Into<BodyKey>,
        b: impl Into<BodyKey>,
        on_a: impl Into<Vec2>,
        on_b: impl Into<Vec2>,
    ) -> Self {
        Self::new(JointKind::Spring { length: None }, a, b, [on_a.into(), on_b.into()])
    }

    /// Takes hold of a body at a point. [`JointMut::set_target`](crate::JointMut::set_target) drags it.
    #[doc(alias = "mouse")]
    pub fn drag(body: impl Into<BodyKey>, at: impl Into<Vec2>) -> Self {
        let body = body.into();
        Self::new(JointKind::Drag { target: None, max_force: None }, body.clone(), body, [at.into(); 2])
    }

    /// Meshes two bodies that turn about their origins: `b` turns `ratio` times as fast as `a`, the other way.
    pub fn gear(a: impl Into<BodyKey>, b: impl Into<BodyKey>, ratio: f32) -> Self {
        Self::new(JointKind::Gear { ratio }, a, b, [Vec2::ZERO; 2]).local_anchors(Vec2::ZERO, Vec2::ZERO)
    }

    /// Runs a rope through four points: on `a`, over a pulley, over another, and on `b`, which hangs by `ratio` strands.
    pub fn pulley(a: impl Into<BodyKey>, b: impl Into<BodyKey>, path: [impl Into<Vec2>; 4], ratio: f32) -> Self {
        let [on_a, over_a, over_b, on_b] = path.map(Into::into);
        Self::new(JointKind::Pulley { over: [over_a, over_b], ratio, length: None }, a, b, [on_a, on_b])
    }

    /// Drives the origin of `b` against `a`, with at most this force and torque: to rest, until it is given a
    /// [velocity](crate::JointMut::set_velocity) or a [spring](Self::spring).
    pub fn servo(
        a: impl Into<BodyKey>,
        b: impl Into<BodyKey>,
        max_force: impl Into<Option<f32>>,
        max_torque: impl Into<Option<f32>>,
    ) -> Self {
        let (max_force, max_torque) = (max_force.into(), max_torque.into());
        let kind = JointKind::Servo { target: None, velocity: Vec2::ZERO, spin: 0.0, max_force, max_torque };
        Self::new(kind, a, b, [Vec2::ZERO; 2]).local_anchors(Vec2::ZERO, Vec2::ZERO)
    }

    /// Meshes a pinion of this radius, whose axle is at `at`, with a rack that runs along `axis`.
    pub fn rack(
        rack: impl Into<BodyKey>,
        pinion: impl Into<BodyKey>,
        at: impl Into<Vec2>,
        axis: impl Into<Vec2>,
        radius: f32,
    ) -> Self {
        Self::new(JointKind::Rack { axis: axis.into(), radius }, rack, pinion, [at.into(); 2])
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

    settings! {
        /// Sets the angle of `b` less that of `a` at which the joint's angle is zero.
        reference_angle(angle: f32) = angle;
        /// Keeps the joint's angle, position or length between these two.
        limits(lower: f32, upper: f32) = [lower, upper];
        /// Pulls the joint toward its rest: see [`Spring`].
        spring(hz: f32, damping: f32) = Spring::new(hz, damping);
        /// Makes it break under more force than this.
        break_force(force: f32) = force;
        /// Makes it break under more torque than this.
        break_torque(torque: f32) = torque;
    }

    /// Pulls the joint toward its rest with this force for each unit of stretch, or torque for each radian.
    #[must_use]
    pub fn stiffness(mut self, stiffness: f32, damping: f32) -> Self {
        self.settings.spring = Some(Spring::with_stiffness(stiffness, damping));
        self
    }

    /// Drives the joint at `speed`, with at most this torque or force. Give `None` for no limit.
    #[must_use]
    pub fn motor(mut self, speed: f32, most: impl Into<Option<f32>>) -> Self {
        let turns = self.settings.kind.turns();
        self.settings.motor = Some(if turns { Motor::turning(speed, most) } else { Motor::sliding(speed, most) });
        self
    }

    /// Sets the length of a distance joint, rope, spring or pulley. Other kinds have none.
    #[must_use]
    pub fn length(mut self, length: f32) -> Self {
        if let Some(own) = self.settings.kind.length_mut() {
            *own = Some(length);
        }
        self
    }

    /// Sets the most force that a drag joint or a servo gives. Other kinds have no such limit.
    #[must_use]
    pub fn max_force(mut self, force: f32) -> Self {
        if let JointKind::Drag { max_force, .. } | JointKind::Servo { max_force, .. } = &mut self.settings.kind {
            *max_force = Some(force);
        }
        self
    }
}

impl JointKind {
    pub(crate) fn length_mut(&mut self) -> Option<&mut Option<f32>> {
        match self {
            Self::Distance { length } | Self::Rope { length } | Self::Spring { length } => Some(length),
            Self::Pulley { length, .. } => Some(length),
            _ => None,
        }
    }
}
