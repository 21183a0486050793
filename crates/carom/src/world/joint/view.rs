//! Reading and changing a joint.

use crate::joints::kinds::{Measure, ask};
use crate::joints::{Jacobian, JointState};
use crate::{BodyId, JointId, JointKind, JointSettings, Motor, Result, Spring, Vec2, World};

/// A joint of a world, to read.
#[derive(Clone, Copy)]
pub struct JointRef<'w> {
    pub(super) world: &'w World,
    pub(super) edge: u32,
}

/// A joint of a world, to change. Every change wakes its bodies; setting what is set already does not.
///
/// Each method fails, changing nothing, on a setting that does not belong to the joint's kind, or on a value that is
/// not finite or is past a [limit](crate::limits).
pub struct JointMut<'w> {
    world: &'w mut World,
    edge: u32,
}

impl World {
    /// The joint with this handle.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn joint(&self, id: JointId) -> Result<JointRef<'_>> {
        Ok(JointRef { world: self, edge: self.joints.edge(id)? })
    }

    /// The joint with this handle, to change.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn joint_mut(&mut self, id: JointId) -> Result<JointMut<'_>> {
        Ok(JointMut { edge: self.joints.edge(id)?, world: self })
    }

    /// Every joint, in the order of their handles.
    pub fn joints(&self) -> impl Iterator<Item = JointRef<'_>> {
        self.joints.generations.live().map(|edge| JointRef { world: self, edge })
    }
}

impl<'w> JointRef<'w> {
    fn state(self) -> &'w JointState {
        self.world.joints.graph.get(self.edge)
    }

    /// Its handle.
    pub fn id(self) -> JointId {
        self.world.joints.id(self.edge)
    }

    /// What it is.
    pub fn kind(self) -> JointKind {
        self.settings().kind
    }

    /// Its present settings, with every default filled in. An axis is a unit vector in the frame of `a`.
    pub fn settings(self) -> &'w JointSettings {
        &self.world.joints.records[self.edge as usize].settings
    }

    /// Bodies `a` and `b`. A drag joint gives its one body twice.
    pub fn bodies(self) -> [BodyId; 2] {
        let [a, b] = self.state().bodies;
        [if a == 0 { b } else { a }, b].map(|body| self.world.bodies.id(body))
    }

    /// Where it holds each body, in the world. A drag joint's first anchor is its target.
    pub fn anchors(self) -> [Vec2; 2] {
        self.world.joints.anchors(&self.world.bodies, self.edge)
    }

    /// The same, in each body's own frame.
    pub fn local_anchors(self) -> [Vec2; 2] {
        self.world.joints.records[self.edge as usize].anchors
    }

    /// The points through which to draw it: its anchors, and between them those of a pulley.
    pub fn path(self) -> impl Iterator<Item = Vec2> + use<> {
        let over = if let JointKind::Pulley { over, .. } = self.kind() { Some(over) } else { None };
        let [a, b] = self.anchors();
        [a].into_iter().chain(over.into_iter().flatten()).chain([b])
    }

    /// The angle of `b` against `a` in radians, less the reference angle. It is within half a turn of the middle of a
    /// hinge's limits or else of its spring's rest, and otherwise of zero.
    pub fn angle(self) -> f32 {
        match self.settings().traits().measure {
            Measure::Angle => self.position(),
            _ => self.world.joints.layout(&self.world.bodies, self.edge).angle,
        }
    }

    /// What its limits, motor and spring act on: the angle of a hinge or a weld, the travel of a slider or a wheel along
    /// its axis, the length of a pulley's rope, or else the distance between its anchors.
    pub fn position(self) -> f32 {
        let (joints, state) = (&self.world.joints, self.state());
        let layout = joints.layout(&self.world.bodies, self.edge);
        let [.., free] = state.rows(joints.link(state), &layout);
        ask(self.kind(), |kind| kind.position(self.settings(), &layout)).unwrap_or(free.position)
    }

    /// How fast it moves now, as a [`Motor`]'s speed is measured: the spin of `b` against `a` for a wheel or a joint
    /// whose [position](Self::position) is an angle, and otherwise the rate of its travel or length.
    pub fn speed(self) -> f32 {
        let (World { joints, bodies, .. }, state) = (self.world, self.state());
        let [a, b] = state.bodies.map(|body| bodies.motion(body));
        let layout = joints.layout(bodies, self.edge);
        let row = match (self.kind(), self.settings().traits().measure) {
            (JointKind::Wheel { .. }, _) | (_, Measure::Angle) => return b.angular - a.angular,
            (JointKind::Drag { .. } | JointKind::Gear { .. }, _) => layout.length_row(),
            _ => state.rows(joints.link(state), &layout)[2],
        };
        row.jacobian.dot(Jacobian::from_words([a.x, a.y, a.angular, b.x, b.y, b.angular]))
    }

    /// The force that it put on `b`, as a mean over the last step in which it was awake. Impacts count.
    pub fn force(self) -> Vec2 {
        self.world.joints.force(self.edge, &self.world.tuning)
    }

    /// The torque that it put on `b` about its anchor, as a mean over the same step. A motor's counts.
    pub fn torque(self) -> f32 {
        self.world.joints.torque(&self.world.bodies, self.edge, &self.world.tuning)
    }
}

impl JointMut<'_> {
    /// The same joint, to read.
    pub fn get(&self) -> JointRef<'_> {
        JointRef { world: self.world, edge: self.edge }
    }

    /// Sets its least and greatest [position](JointRef::position), or frees it.
    pub fn set_limits(&mut self, limits: impl Into<Option<[f32; 2]>>) -> Result<()> {
        self.set(JointSettings { limits: limits.into(), ..*self.get().settings() })
    }

    /// Sets its motor, or takes it away.
    pub fn set_motor(&mut self, motor: impl Into<Option<Motor>>) -> Result<()> {
        self.set(JointSettings { motor: motor.into(), ..*self.get().settings() })
    }

    /// Sets the speed of its motor. If it has none, it gets one of unlimited strength.
    pub fn set_motor_speed(&mut self, speed: f32) -> Result<()> {
        self.set_motor(Motor { speed, ..self.get().settings().motor.unwrap_or(Motor::turning(speed, None)) })
    }

    /// Sets its spring, or takes it away. A spring, wheel or drag joint then has its default again.
    pub fn set_spring(&mut self, spring: impl Into<Option<Spring>>) -> Result<()> {
        self.set(JointSettings { spring: spring.into(), ..*self.get().settings() })
    }

    /// Sets the force under which it breaks, or lets it take any.
    pub fn set_break_force(&mut self, force: impl Into<Option<f32>>) -> Result<()> {
        self.set(JointSettings { break_force: force.into(), ..*self.get().settings() })
    }

    /// Sets the torque under which it breaks, or lets it take any.
    pub fn set_break_torque(&mut self, torque: impl Into<Option<f32>>) -> Result<()> {
        self.set(JointSettings { break_torque: torque.into(), ..*self.get().settings() })
    }

    /// Sets the length of a distance joint, rope, spring or pulley.
    pub fn set_length(&mut self, length: f32) -> Result<()> {
        self.set_in_kind("length", Some(length), JointKind::length_mut)
    }

    /// Sets the point of the world to which a drag joint pulls, or the point in the frame of `a` at which a servo's spring
    /// holds `b`.
    pub fn set_target(&mut self, point: impl Into<Vec2>) -> Result<()> {
        self.set_in_kind("target", Some(point.into()), |kind| match kind {
            JointKind::Drag { target, .. } | JointKind::Servo { target, .. } => Some(target),
            _ => None,
        })
    }

    /// Sets the most force that a drag joint or a servo gives.
    pub fn set_max_force(&mut self, force: f32) -> Result<()> {
        self.set_in_kind("maxForce", Some(force), |kind| match kind {
            JointKind::Drag { max_force, .. } | JointKind::Servo { max_force, .. } => Some(max_force),
            _ => None,
        })
    }

    /// Sets the most torque that a servo gives.
    pub fn set_max_torque(&mut self, torque: f32) -> Result<()> {
        self.set_in_kind("maxTorque", Some(torque), |kind| match kind {
            JointKind::Servo { max_torque, .. } => Some(max_torque),
            _ => None,
        })
    }

    /// Sets the velocity, in the frame of `a`, and the spin at which a servo drives `b`.
    pub fn set_velocity(&mut self, velocity: impl Into<Vec2>, spin: f32) -> Result<()> {
        let mut settings = *self.get().settings();
        let JointKind::Servo { velocity: own_velocity, spin: own_spin, .. } = &mut settings.kind else {
            return Err(settings.misfit("velocity"));
        };
        (*own_velocity, *own_spin) = (velocity.into(), spin);
        self.set(settings)
    }

    /// Sets where it holds each body, in that body's own frame. A drag joint has only the second, and keeps its target.
    pub fn set_local_anchors(&mut self, on_a: impl Into<Vec2>, on_b: impl Into<Vec2>) -> Result<()> {
        let tuning = &self.world.tuning;
        let anchors = [tuning.check_point("localA", on_a.into())?, tuning.check_point("localB", on_b.into())?];
        if std::mem::replace(&mut self.world.joints.records[self.edge as usize].anchors, anchors) != anchors {
            self.configure(*self.get().settings());
        }
        Ok(())
    }

    /// Sets the angle of `b` less that of `a` at which the angle of a hinge, weld, slider or servo is zero.
    pub fn set_reference_angle(&mut self, angle: f32) -> Result<()> {
        self.set(JointSettings { reference_angle: Some(angle), ..*self.get().settings() })
    }

    /// Sets the ratio of a gear.
    pub fn set_ratio(&mut self, ratio: f32) -> Result<()> {
        self.set_in_kind("ratio", ratio, |kind| match kind {
            JointKind::Gear { ratio } => Some(ratio),
            _ => None,
        })
    }

    fn set_in_kind<T>(&mut self, name: &str, value: T, field: fn(&mut JointKind) -> Option<&mut T>) -> Result<()> {
        let mut settings = *self.get().settings();
        *field(&mut settings.kind).ok_or_else(|| self.get().settings().misfit(name))? = value;
        self.set(settings)
    }

    fn set(&mut self, mut settings: JointSettings) -> Result<()> {
        settings.check(&self.world.tuning)?;
        settings.fill_spring();
        if settings != *self.get().settings() {
            self.configure(settings);
        }
        Ok(())
    }

    fn configure(&mut self, settings: JointSettings) {
        self.world.configure_joint(self.edge, settings);
        self.get().state().bodies.into_iter().for_each(|body| self.world.wake_dynamic(body));
    }
}
