//! Joints between bodies.

use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;

use super::SpawnOrder;

/// Ties two bodies. It usually has an entity of its own, and holds each body at its origin unless given anchors.
///
/// Changes take effect in place, but another kind, axis, body or `collide` makes it anew, and so measures again any
/// length or angle that was left out. The joint is despawned with either body: if its entity is also a body or a
/// collider, only this component goes. A setting that its kind does not take is an error. So is an entity that is not a
/// body, for which it then waits.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_carom::prelude::*;
/// fn add_wheel(commands: &mut Commands, car: Entity, wheel: Entity) {
///     let axle = Joint::wheel(car, wheel, Vec2::Y).with_local_anchor1(Vec2::new(1.2, -0.4));
///     commands.spawn(axle.with_spring(JointSpring::new(4.0, 0.7)).with_motor(JointMotor::new(-20.0).with_max(80.0)));
/// }
/// ```
#[derive(Component, Reflect, MapEntities, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[component(map_entities)]
#[require(SpawnOrder = SpawnOrder::next())]
#[doc(alias = "ImpulseJoint")]
pub struct Joint {
    /// How it ties them.
    pub kind: JointKind,
    /// The first body.
    #[entities]
    pub body1: Entity,
    /// The second body.
    #[entities]
    pub body2: Entity,
    /// Where it holds the first.
    pub anchor1: JointAnchor,
    /// Where it holds the second.
    pub anchor2: JointAnchor,
    /// The angle of the second body less that of the first at which the joint's angle is zero. By default, as placed.
    pub reference_angle: Option<f32>,
    /// The least and greatest angle, travel or length.
    pub limits: Option<[f32; 2]>,
    /// Drives it at a speed.
    pub motor: Option<JointMotor>,
    /// Pulls it toward its rest. A spring, wheel or drag joint has one by default.
    pub spring: Option<JointSpring>,
    /// It [breaks](crate::JointBroken) in a step in which it passes on more force than this.
    pub break_force: Option<f32>,
    /// The same for torque.
    pub break_torque: Option<f32>,
    /// Whether the two bodies still collide. By default they do not.
    pub collide: bool,
}

/// How a [`Joint`] ties its bodies. A length that is left out is as the bodies are placed.
///
/// An axis is in the frame of the first body, or in the world if that body's anchor is. Either way it turns with the
/// body.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum JointKind {
    /// The bodies turn about a shared point.
    Revolute,
    /// The bodies move as one. With a spring, they flex about the anchors.
    Fixed,
    /// The second slides along an axis of the first, without turning.
    Prismatic {
        /// The direction in which its travel grows.
        axis: Vec2,
    },
    /// The second turns freely, and rides on a spring along an axis of the first.
    Wheel {
        /// The direction of the suspension.
        axis: Vec2,
    },
    /// A rod. With limits, a motor or a spring, its length can change.
    Distance {
        /// The distance between the anchors.
        length: Option<f32>,
    },
    /// The anchors go no farther apart than its length. A motor makes it a winch.
    Rope {
        /// The greatest distance between the anchors.
        length: Option<f32>,
    },
    /// A spring between the anchors.
    Spring {
        /// The distance between the anchors at rest.
        length: Option<f32>,
    },
    /// A spring pulls the second body's anchor to a point, as a pointer does.
    Drag {
        /// A point of the world.
        target: Vec2,
        /// By default a hundred times what the body weighs on the Earth.
        max_force: Option<f32>,
    },
    /// The bodies turn each other, on axles that other joints hold.
    Gear {
        /// Turns of the second for one of the first, the other way. A negative ratio is a belt.
        ratio: f32,
    },
    /// A rope from the first body, over two fixed points, to the second.
    Pulley {
        /// The points of the world from which the bodies hang.
        over: [Vec2; 2],
        /// How many strands hold the second body.
        ratio: f32,
        /// The greatest length on the first side, plus `ratio` times that on the second.
        length: Option<f32>,
    },
    /// Drives the second body against the first: at a velocity or, with a spring, to a pose.
    Servo {
        /// Where a spring holds the second anchor, from the first and in its frame. By default, where it is.
        target: Option<Vec2>,
        /// In the frame of the first body.
        velocity: Vec2,
        /// In radians a second.
        spin: f32,
        /// By default there is no limit.
        max_force: Option<f32>,
        /// By default there is no limit.
        max_torque: Option<f32>,
    },
    /// The second body is a pinion that rolls along an axis of the first. Other joints hold the rack and the axle.
    Rack {
        /// The direction in which the rack moves when the pinion turns anticlockwise.
        axis: Vec2,
        /// That of the pinion.
        radius: f32,
    },
}

/// Where a [`Joint`] holds a body.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Clone, Debug, PartialEq)]
pub enum JointAnchor {
    /// From the body's origin along its own axes. It is not scaled.
    Local(Vec2),
    /// The point of the body that is here in the world when the anchor is set. The next step rewrites it as `Local`.
    World(Vec2),
}

/// Drives a [`Joint`]: it turns a revolute joint or a wheel, slides a prismatic or distance joint, and reels a rope.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Clone, Debug, PartialEq)]
pub struct JointMotor {
    /// In radians or units a second. With 0 it is a brake.
    pub speed: f32,
    /// The most torque or force that it gives. By default there is no limit.
    pub max: Option<f32>,
}

impl JointMotor {
    /// A motor of unlimited strength.
    pub const fn new(speed: f32) -> Self {
        Self { speed, max: None }
    }

    /// Limits its torque or force.
    pub const fn with_max(self, max: f32) -> Self {
        Self { max: Some(max), ..self }
    }
}

/// Pulls a [`Joint`] toward its rest, in the same way whatever the bodies weigh.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Clone, Debug, PartialEq)]
pub struct JointSpring {
    /// Swings in a second.
    pub frequency: f32,
    /// 0 swings on, and 1 returns without overshooting.
    pub damping_ratio: f32,
    /// Moves its rest by this angle or distance.
    pub offset: f32,
}

impl JointSpring {
    /// A spring with no offset.
    pub const fn new(frequency: f32, damping_ratio: f32) -> Self {
        Self { frequency, damping_ratio, offset: 0.0 }
    }
}

/// Lets go of a [`Joint`]'s bodies. One that breaks is given this, and removing it ties them again.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
pub struct JointDisabled;

impl Joint {
    /// A joint of any kind.
    pub const fn new(kind: JointKind, body1: Entity, body2: Entity) -> Self {
        Self {
            kind,
            body1,
            body2,
            anchor1: JointAnchor::Local(Vec2::ZERO),
            anchor2: JointAnchor::Local(Vec2::ZERO),
            reference_angle: None,
            limits: None,
            motor: None,
            spring: None,
            break_force: None,
            break_torque: None,
            collide: false,
        }
    }

    /// Pins two bodies together at a point, about which they turn.
    #[doc(alias = "RevoluteJoint", alias = "hinge")]
    pub const fn revolute(body1: Entity, body2: Entity) -> Self {
        Self::new(JointKind::Revolute, body1, body2)
    }

    /// Makes two bodies move as one.
    #[doc(alias = "FixedJoint", alias = "weld")]
    pub const fn fixed(body1: Entity, body2: Entity) -> Self {
        Self::new(JointKind::Fixed, body1, body2)
    }

    /// Lets the second body slide along an axis of the first.
    #[doc(alias = "PrismaticJoint", alias = "slider")]
    pub const fn prismatic(body1: Entity, body2: Entity, axis: Vec2) -> Self {
        Self::new(JointKind::Prismatic { axis }, body1, body2)
    }

    /// Gives a chassis a wheel, with its suspension along `axis`.
    pub const fn wheel(chassis: Entity, wheel: Entity, axis: Vec2) -> Self {
        Self::new(JointKind::Wheel { axis }, chassis, wheel)
    }

    /// Puts a rod between the anchors, as they are placed.
    #[doc(alias = "DistanceJoint")]
    pub const fn distance(body1: Entity, body2: Entity) -> Self {
        Self::new(JointKind::Distance { length: None }, body1, body2)
    }

    /// Ties a rope between the anchors.
    pub const fn rope(body1: Entity, body2: Entity, length: f32) -> Self {
        Self::new(JointKind::Rope { length: Some(length) }, body1, body2)
    }

    /// Puts a spring of this length at rest between the anchors.
    pub const fn spring(body1: Entity, body2: Entity, length: f32) -> Self {
        Self::new(JointKind::Spring { length: Some(length) }, body1, body2)
    }

    /// Takes hold of a body at a point of the world. Change the [target](JointKind::Drag) to drag it.
    #[doc(alias = "MouseJoint")]
    pub const fn drag(body: Entity, at: Vec2) -> Self {
        Self::new(JointKind::Drag { target: at, max_force: None }, body, body).with_anchor(at)
    }

    /// Holds both bodies at one point of the world.
    pub const fn with_anchor(self, at: Vec2) -> Self {
        Self { anchor1: JointAnchor::World(at), anchor2: JointAnchor::World(at), ..self }
    }

    /// Holds the first body at a point of its own frame.
    pub const fn with_local_anchor1(self, at: Vec2) -> Self {
        Self { anchor1: JointAnchor::Local(at), ..self }
    }

    /// Holds the second body at a point of its own frame.
    pub const fn with_local_anchor2(self, at: Vec2) -> Self {
        Self { anchor2: JointAnchor::Local(at), ..self }
    }

    /// Keeps its angle, travel or length between these two.
    pub const fn with_limits(self, min: f32, max: f32) -> Self {
        Self { limits: Some([min, max]), ..self }
    }

    /// Gives it a motor.
    pub const fn with_motor(self, motor: JointMotor) -> Self {
        Self { motor: Some(motor), ..self }
    }

    /// Gives it a spring.
    pub const fn with_spring(self, spring: JointSpring) -> Self {
        Self { spring: Some(spring), ..self }
    }

    /// Makes it break under more force than this.
    pub const fn with_break_force(self, force: f32) -> Self {
        Self { break_force: Some(force), ..self }
    }

    /// Makes it break under more torque than this.
    pub const fn with_break_torque(self, torque: f32) -> Self {
        Self { break_torque: Some(torque), ..self }
    }
}
