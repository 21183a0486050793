//! Adding to a world, and finding what is in it.

use carom::JointRef;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use serde_json::Value;

use super::World;
use crate::convert::{Description, Fields, parse};
use crate::error::{Error, Result};
use crate::handles::{Body, BodyKey, Counts, Export, Joint};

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

    /// Every body, the oldest first.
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

    fn __repr__(&self) -> String {
        let summary = self.read(|world| {
            let carom::Counts { bodies, joints, .. } = world.counts();
            Ok(format!("<World bodies={bodies} joints={joints} steps={}>", world.steps()))
        });
        summary.unwrap_or_else(|_| "<World in use>".into())
    }
}
