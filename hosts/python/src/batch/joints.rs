//! `JointArray`.

use carom::limits::{MAX_SPEED, MAX_SPIN};
use carom::{JointId, JointRef, Motor};
use pyo3::prelude::*;

use super::columns::{Columns, Dimensions, within};
use super::{Batch, Parts, Which};
use crate::convert::{ArrayLike, Floats, Reduced, hinted};
use crate::error::{Error, Result};
use crate::handles::Joint;
use crate::world::World;

hinted! {
    JointKeys = "Joint | Iterable[Joint]";
}

/// Some joints of a `World`, or the same joints in each of `Worlds`, to read and drive as arrays.
///
/// Its arrays are shaped as a `BodyArray`'s are. A joint that has broken keeps its place, where it reads as NaN and takes
/// no part in a change.
#[pyclass(frozen, mapping, module = "carom")]
pub struct JointArray(Columns<JointId>);

impl Batch {
    fn joint_id(&self, joint: &Bound<PyAny>) -> Result<JointId> {
        let Joint { world: owner, id } = joint.cast::<Joint>().map_err(PyErr::from)?.get();
        for world in self.worlds.iter().filter(|world| self.has_axis || world.is(owner)) {
            if world.get().read(|world| Ok(world.joint(*id).is_ok()))? {
                return Ok(*id);
            }
        }
        Err(Error::invalid(joint.repr()?, "the world has no such joint"))
    }

    pub(super) fn joint_array(self, keys: Option<JointKeys>) -> Result<JointArray> {
        let (ids, has_axis) = match keys.map(|keys| keys.0) {
            None => (self.in_any(|world| world.joints().map(JointRef::id).collect())?, true),
            Some(joint) if joint.is_instance_of::<Joint>() => (vec![self.joint_id(&joint)?], false),
            Some(joints) => (joints.try_iter()?.map(|joint| self.joint_id(&joint?)).collect::<Result<_>>()?, true),
        };
        Ok(JointArray(Columns { batch: self, ids, has_axis }))
    }
}

#[pymethods]
impl World {
    /// Some of its joints, by default all that it has now, to read and drive as arrays.
    #[pyo3(signature = (joints = None))]
    fn joint_array(slf: &Bound<Self>, joints: Option<JointKeys>) -> Result<JointArray> {
        Batch::alone(slf).joint_array(joints)
    }
}

impl JointArray {
    fn read<'py, const N: usize>(&self, py: Python<'py>, read: fn(JointRef) -> [f32; N]) -> Result<Floats<'py>> {
        self.0.read(py, |world, id| world.joint(id).ok().map(read))
    }

    /// Changes each motor. `check` and `change` are told whether it turns; `check` also gets the length of a metre.
    fn drive(
        &self,
        (name, values): (&str, ArrayLike),
        check: fn(f32, bool, f32) -> Result,
        change: fn(Motor, bool, f32) -> Motor,
    ) -> Result {
        self.0.write(
            values.0.py(),
            &self.0.rows(name, &values)?,
            |world, id| world.joint(id).is_ok(),
            |world, id, [value]| match world.joint(id)?.settings() {
                settings if settings.motor.is_some() => {
                    check(value, settings.kind.turns(), world.settings().pixels_per_meter)
                }
                settings => {
                    Err(Error::invalid(name, format!("a {} among these joints has no motor", settings.kind.name())))
                }
            },
            |world, id, [value]| {
                let mut joint = world.joint_mut(id)?;
                let settings = joint.get().settings();
                joint.set_motor(settings.motor.map(|motor| change(motor, settings.kind.turns(), value)))
            },
        )
    }
}

#[pymethods]
impl JointArray {
    /// The shape of an array that has one number for each joint.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> Result<Dimensions<'py>> {
        self.0.dimensions(py)
    }

    /// Each joint's angle, travel or length.
    #[getter]
    fn positions<'py>(&self, py: Python<'py>) -> Result<Floats<'py>> {
        self.read(py, |joint| [joint.position()])
    }

    /// How fast each joint moves now, measured as its motor's speed is.
    #[getter]
    fn speeds<'py>(&self, py: Python<'py>) -> Result<Floats<'py>> {
        self.read(py, |joint| [joint.speed()])
    }

    /// The x and y of the force that each joint put on its second body in the last step.
    #[getter]
    fn forces<'py>(&self, py: Python<'py>) -> Result<Floats<'py>> {
        self.read(py, |joint| joint.force().to_array())
    }

    /// The torque that each joint put on its second body in the last step.
    #[getter]
    fn torques<'py>(&self, py: Python<'py>) -> Result<Floats<'py>> {
        self.read(py, |joint| [joint.torque()])
    }

    /// The speed that each motor aims for. To set them, every joint must have a motor.
    #[getter]
    fn motor_speeds<'py>(&self, py: Python<'py>) -> Result<Floats<'py>> {
        self.read(py, |joint| [joint.settings().motor.map_or(f32::NAN, |motor| motor.speed)])
    }

    #[setter]
    fn set_motor_speeds(&self, value: ArrayLike) -> Result {
        self.drive(
            ("motor_speeds", value),
            |speed, turns, metre| within("motor_speeds", speed, if turns { MAX_SPIN } else { MAX_SPEED * metre }),
            |motor, _, speed| Motor { speed, ..motor },
        )
    }

    /// The most torque or force that each motor gives, which may be infinite.
    #[getter]
    fn motor_strengths<'py>(&self, py: Python<'py>) -> Result<Floats<'py>> {
        let strength = |motor: Motor| motor.max_torque.or(motor.max_force).unwrap_or(f32::INFINITY);
        self.0.read(py, |world, id| Some([strength(world.joint(id).ok()?.settings().motor?)]))
    }

    #[setter]
    fn set_motor_strengths(&self, value: ArrayLike) -> Result {
        self.drive(
            ("motor_strengths", value),
            |most, _, _| match most {
                0.0.. => Ok(()),
                _ => Err(Error::invalid("motor_strengths", format!("must be 0 or more, not {most}"))),
            },
            |Motor { speed, .. }, turns, most| {
                let most = most.is_finite().then_some(most);
                if turns { Motor::turning(speed, most) } else { Motor::sliding(speed, most) }
            },
        )
    }

    fn __getitem__(&self, which: Which) -> Result<Self> {
        self.0.subset(&which.0).map(Self)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Reduced<'py>> {
        let bits: Vec<_> = self.0.ids.iter().map(|id| id.to_bits()).collect();
        Reduced::new::<Self>(py, (self.0.batch.parts(py), bits, self.0.has_axis))
    }

    #[staticmethod]
    fn _rebuild(batch: Parts, bits: Vec<u64>, has_axis: bool) -> Self {
        Self(Columns {
            batch: Batch::from_parts(batch),
            ids: bits.into_iter().map(JointId::from_bits).collect(),
            has_axis,
        })
    }
}
