//! `Joint`.

use carom::{BodyId, JointId, JointKind, JointMut, JointRef, Vec2};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;

use super::{Export, handle, properties};
use crate::convert::{Description, Point, Writer, hinted, parse};
use crate::error::Result;
use crate::world::World;

hinted! {
    JointType = "JointType";
    Motor = "Motor";
    Spring = "Spring";
}

handle! {
    /// A joint in a world, from `World.add_joint`.
    ///
    /// A setting that its type does not have reads as `None`, and cannot be set. A change wakes its bodies.
    Joint(JointId, joint)
}

impl Joint {
    fn read<T>(&self, read: impl FnOnce(JointRef) -> T) -> Result<T> {
        self.world.get().read(|world| world.joint(self.id).map(read))
    }

    fn assign<T>(&self, value: T, set: impl FnOnce(&mut JointMut, T) -> carom::Result<()>) -> Result {
        self.world.get().edit(|world| set(&mut world.joint_mut(self.id)?, value))
    }
}

/// One of the fields that belong to a joint's kind, by its name in a scene.
fn own<T: DeserializeOwned>(name: &str) -> impl Fn(JointRef) -> Option<T> {
    move |joint| {
        let mut description = carom::Joint::hinge("", "", Vec2::ZERO);
        description.settings = *joint.settings();
        T::deserialize(serde_json::to_value(description).ok()?.get(name)?).ok()
    }
}

/// A servo's velocity and spin.
fn drive(joint: JointRef) -> Option<(Vec2, f32)> {
    if let JointKind::Servo { velocity, spin, .. } = joint.kind() { Some((velocity, spin)) } else { None }
}

fn optional<T: DeserializeOwned>(name: &str, value: Option<Bound<PyAny>>) -> Result<Option<T>> {
    value.map(|value| parse(Description::default().field(name, &value)?)).transpose()
}

properties!(Joint {
    /// Its first body. A drag joint has one body, which is both.
    a: BodyId = |joint| joint.bodies()[0];
    /// Its second body.
    b: BodyId = |joint| joint.bodies()[1];
    /// Where it holds `a` and `b`, in the world.
    anchors: [Vec2; 2] = |joint| joint.anchors();
    /// Where it holds `a` and `b`, each in its own frame.
    local_anchors: [Vec2; 2] = |joint| joint.local_anchors(),
        set_local_anchors((Point, Point)) = |joint, (a, b)| joint.set_local_anchors(a, b);
    /// The points through which to draw it.
    path: Vec<Vec2> = |joint| joint.path().collect();
    /// The angle of `b` against `a`, less the reference angle.
    angle: f32 = |joint| joint.angle();
    /// What its limits and spring act on: an angle, a travel along its axis, or a length.
    position: f32 = |joint| joint.position();
    /// How fast it moves now, measured as its motor's speed is.
    speed: f32 = |joint| joint.speed();
    /// The force that it put on `b`, as a mean over the last step.
    force: Vec2 = |joint| joint.force();
    /// The torque that it put on `b` about its anchor, as a mean over the last step.
    torque: f32 = |joint| joint.torque();
    /// Its least and greatest `position`.
    limits: Option<[f32; 2]> = |joint| joint.settings().limits,
        set_limits(Option<Point>) = |joint, limits| joint.set_limits(limits.map(|limits| limits.0.to_array()));
    /// The speed of its motor. Setting it gives a joint with no motor one of unlimited strength.
    motor_speed: Option<f32> = |joint| joint.settings().motor.map(|motor| motor.speed),
        set_motor_speed(f32) = |joint, speed| joint.set_motor_speed(speed);
    /// The force under which it breaks.
    break_force: Option<f32> = |joint| joint.settings().break_force,
        set_break_force(Option<f32>) = |joint, force| joint.set_break_force(force);
    /// The torque under which it breaks.
    break_torque: Option<f32> = |joint| joint.settings().break_torque,
        set_break_torque(Option<f32>) = |joint, torque| joint.set_break_torque(torque);
    /// The angle of `b` less that of `a` that counts as zero.
    reference_angle: Option<f32> = |joint| joint.settings().reference_angle,
        set_reference_angle(f32) = |joint, angle| joint.set_reference_angle(angle);
    /// The length of a distance joint, rope, spring or pulley.
    length: Option<f32> = own("length"), set_length(f32) = |joint, length| joint.set_length(length);
    /// Where a drag joint or a servo pulls to.
    target: Option<Vec2> = own("target"), set_target(Point) = |joint, target| joint.set_target(target);
    /// The most force that a drag joint or a servo gives.
    max_force: Option<f32> = own("maxForce"), set_max_force(f32) = |joint, force| joint.set_max_force(force);
    /// The most torque that a servo gives.
    max_torque: Option<f32> = own("maxTorque"), set_max_torque(f32) = |joint, torque| joint.set_max_torque(torque);
    /// The ratio of a gear.
    ratio: Option<f32> = own("ratio"), set_ratio(f32) = |joint, ratio| joint.set_ratio(ratio);
    /// The velocity at which a servo drives `b`, in the frame of `a`.
    velocity: Option<Vec2> = |joint| drive(joint).map(|drive| drive.0),
        set_velocity(Point) = |joint, velocity| joint.set_velocity(velocity, drive(joint.get()).unwrap_or_default().1);
    /// The spin at which a servo drives `b`.
    spin: Option<f32> = |joint| drive(joint).map(|drive| drive.1),
        set_spin(f32) = |joint, spin| joint.set_velocity(drive(joint.get()).unwrap_or_default().0, spin);
});

#[pymethods]
impl Joint {
    /// Its kind, such as `"hinge"`.
    #[getter]
    fn r#type<'py>(&self, py: Python<'py>) -> Result<JointType<'py>> {
        Writer::new(py).write(self.read(|joint| joint.kind().name())?).map(JointType)
    }

    /// What drives it. To change it, assign a whole one.
    #[getter]
    fn motor<'py>(&self, py: Python<'py>) -> Result<Option<Motor<'py>>> {
        self.read(|joint| joint.settings().motor)?
            .map(|motor| Ok(Motor(Writer::new(py).read_only(motor)?.0)))
            .transpose()
    }

    #[setter]
    fn set_motor(&self, value: Option<Motor>) -> Result {
        self.assign(optional("motor", value.map(|motor| motor.0))?, |joint, motor| joint.set_motor(motor))
    }

    /// What pulls it toward its rest. To change it, assign a whole one.
    #[getter]
    fn spring<'py>(&self, py: Python<'py>) -> Result<Option<Spring<'py>>> {
        let spring = self.read(|joint| joint.settings().spring)?;
        spring.map(|spring| Ok(Spring(Writer::new(py).read_only(spring)?.0))).transpose()
    }

    #[setter]
    fn set_spring(&self, value: Option<Spring>) -> Result {
        self.assign(optional("spring", value.map(|spring| spring.0))?, |joint, spring| joint.set_spring(spring))
    }

    /// Takes it out of the world.
    fn remove(&self) -> Result {
        self.world.get().edit(|world| world.remove_joint(self.id))
    }

    fn __repr__(&self) -> String {
        let kind = self.read(|joint| format!(" {}", joint.kind().name())).unwrap_or_default();
        format!("<Joint {}{kind}>", self.id.index())
    }
}
