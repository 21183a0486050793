//! Adding to a world, and finding what is in it.

use carom::geometry::real::Vector;
use carom::{BodyRef, JointRef, Pose};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use serde_json::Value;

use super::World;
use crate::convert::{Description, Fields, Floats, frozen, parse};
use crate::error::{Error, Result};
use crate::handles::{Body, BodyKey, Counts, Export, Joint};

/// A pose as x, y and angle, with the bits that [`write_poses`] gives.
pub fn pose_row(Pose { at, rot }: Pose) -> [f32; 3] {
    [at.x, at.y, Vector::<f32>::from(rot).angle()]
}

pub fn velocity_row(body: BodyRef) -> [f32; 3] {
    [body.velocity().x, body.velocity().y, body.spin()]
}

/// Writes a row for each body, in their order.
pub fn write_poses(world: &carom::World, alpha: f32, rows: &mut [[f32; 3]]) -> carom::Result<()> {
    let mut by_index = vec![[0.0; 3]; world.body_index_limit()];
    world.write_poses(alpha, by_index.as_flattened_mut())?;
    rows.iter_mut().zip(world.bodies()).for_each(|(row, body)| *row = by_index[body.id().index()]);
    Ok(())
}

pub fn write_velocities(world: &carom::World, rows: &mut [[f32; 3]]) -> carom::Result<()> {
    rows.iter_mut().zip(world.bodies()).for_each(|(row, body)| *row = velocity_row(body));
    Ok(())
}

impl World {
    fn table<'py>(
        &self,
        py: Python<'py>,
        write: impl FnOnce(&carom::World, &mut [[f32; 3]]) -> carom::Result<()>,
    ) -> Result<Floats<'py>> {
        let rows = self.read(|world| {
            let mut rows = vec![[0.0; 3]; world.bodies().count()];
            write(world, &mut rows).map(|()| rows)
        })?;
        let shape = [rows.len(), 3];
        frozen(py, rows.into_flattened(), &shape).map(Floats)
    }
}

#[pymethods]
impl World {
    /// Adds a body that is made of `shapes`. It is dynamic, unless its `type` is `"fixed"` or `"kinematic"`.
    ///
    /// `world.add(carom.circle(0.5), at=(0, 5), name="ball")`
    #[pyo3(signature = (*made_of: "ShapeFields | Shape", **fields: "Unpack[BodyFields]"))]
    fn add<'py>(
        slf: &Bound<'py, Self>,
        made_of: &Bound<'py, PyTuple>,
        fields: Option<Fields<'_, 'py>>,
    ) -> Result<Body> {
        let mut description = Description::default();
        let mut fields = description.fields(fields)?;
        if !made_of.is_empty() && fields.insert("shapes".into(), description.field("shapes", made_of)?).is_some() {
            return Err(Error::wrong_type("shapes", "give them by position or by keyword, not both"));
        }
        let mut body: carom::Body = parse(fields.into())?;
        let id = slf.get().with_state_mut(|state| {
            state.load(&description.textures, body.sprites_mut())?;
            Ok(state.engine.add(body)?)
        })?;
        Ok(id.export(slf))
    }

    /// Joins two bodies, each given as itself or by name. A `"drag"` joint has only one.
    ///
    /// `world.add_joint("hinge", car, wheel, at=(1, 0), motor={"speed": -5, "max_torque": 40})`
    #[pyo3(signature = (r#type: "JointType", a, b = None, **fields: "Unpack[JointOptions]"))]
    fn add_joint(
        slf: &Bound<Self>,
        r#type: &str,
        a: BodyKey,
        b: Option<BodyKey>,
        fields: Option<Fields>,
    ) -> Result<Joint> {
        let mut fields = Description::default().fields(fields)?;
        // JSON has only names for bodies, so blanks stand in until it has been read.
        let ends: &[&str] = match (r#type, &b) {
            ("drag", None) => &["body"],
            (_, None) => &["a"],
            (_, Some(_)) => &["a", "b"],
        };
        fields.extend(ends.iter().map(|&end| (end.into(), Value::from(""))).chain([("type".into(), r#type.into())]));
        let mut joint: carom::Joint = parse(fields.into())?;
        (joint.a, joint.b) = (a.id_in(slf.get())?.into(), b.as_ref().unwrap_or(&a).id_in(slf.get())?.into());
        Ok(slf.get().edit(|world| world.add_joint(joint))?.export(slf))
    }

    /// Lets two bodies pass through each other, or with `ignored=False` has them collide again.
    #[pyo3(signature = (a, b, ignored = true))]
    fn ignore(&self, a: BodyKey, b: BodyKey, ignored: bool) -> Result {
        let (a, b) = (a.id_in(self)?, b.id_in(self)?);
        self.edit(|world| world.set_ignored(a, b, ignored))
    }

    /// The pairs of bodies that pass through each other.
    #[getter]
    fn ignored(slf: &Bound<Self>) -> Result<Vec<(Body, Body)>> {
        Ok(slf.get().read(|world| Ok(world.ignored().collect::<Vec<_>>()))?.export(slf))
    }

    /// Every body. A new one comes last, unless it takes the place of one that was removed.
    #[getter]
    fn bodies(slf: &Bound<Self>) -> Result<Vec<Body>> {
        slf.get().read(|world| Ok(world.bodies().map(|body| body.id().export(slf)).collect()))
    }

    /// The bodies that moved in the last step, or were teleported since the step before.
    #[getter]
    fn moved(slf: &Bound<Self>) -> Result<Vec<Body>> {
        slf.get().read(|world| Ok(world.moved().map(|body| body.id().export(slf)).collect()))
    }

    /// Every joint.
    #[getter]
    fn joints(slf: &Bound<Self>) -> Result<Vec<Joint>> {
        slf.get().read(|world| Ok(world.joints().map(JointRef::id).map(|id| id.export(slf)).collect()))
    }

    /// How much it holds.
    #[getter]
    fn counts(slf: &Bound<Self>) -> Result<Counts> {
        slf.get().read(|world| Ok(world.counts().export(slf)))
    }

    /// The body with this name, if there is one.
    fn find(slf: &Bound<Self>, name: &str) -> Result<Option<Body>> {
        slf.get().read(|world| Ok(world.find(name).export(slf)))
    }

    /// The body with this name, or this world's counterpart of a body in a copy of it.
    fn __getitem__(slf: &Bound<Self>, key: BodyKey) -> Result<Body> {
        let id = slf.get().read(|world| Ok(key.counterpart(world)))?;
        Ok(id.ok_or_else(|| PyKeyError::new_err(key.to_string()))?.export(slf))
    }

    fn __contains__(&self, key: BodyKey) -> Result<bool> {
        self.read(|world| Ok(key.counterpart(world).is_some()))
    }

    /// The x, y and angle of each of `bodies`, with the shape `(bodies, 3)`.
    #[getter]
    fn poses<'py>(&self, py: Python<'py>) -> Result<Floats<'py>> {
        self.poses_between(py, 1.0)
    }

    /// `poses` as they were `alpha` of the way through the last step. Draw at a `Clock`'s `alpha` for smooth motion.
    fn poses_between<'py>(&self, py: Python<'py>, alpha: f32) -> Result<Floats<'py>> {
        self.table(py, |world, rows| write_poses(world, alpha, rows))
    }

    /// The velocity along x and y and the spin of each of `bodies`, with the shape `(bodies, 3)`.
    #[getter]
    fn velocities<'py>(&self, py: Python<'py>) -> Result<Floats<'py>> {
        self.table(py, write_velocities)
    }

    fn __repr__(&self) -> String {
        let summary = self.read(|world| {
            let carom::Counts { bodies, joints, .. } = world.counts();
            Ok(format!("<World bodies={bodies} joints={joints} steps={}>", world.steps()))
        });
        summary.unwrap_or_else(|_| "<World in use>".into())
    }
}
