//! `BodyArray`.

use std::collections::HashSet;
use std::hash::Hash;

use carom::limits::{MAX_COORDINATE, MAX_SPEED, MAX_SPIN};
use carom::{BodyId, BodyMut, BodyRef, Vec2};
use pyo3::prelude::*;

use super::columns::{Columns, Dimensions, within};
use super::{Batch, Grain, Parts, Which};
use crate::convert::{ArrayLike, Bools, Floats, Reduced, frozen, hinted};
use crate::error::{Error, Result};
use crate::handles::BodyKey;
use crate::world::{World, pose_row, velocity_row};

/// The largest force, torque or impulse: far past any that has an effect, and small enough that its moment is finite.
const MAX_LOAD: f32 = 1e27;

hinted! {
    BodyKeys = "Body | str | Iterable[Body | str]";
}

/// Some bodies of a `World`, or the same bodies in each of `Worlds`, to read and change as arrays.
///
/// Arrays have an axis for the worlds, if there are several, and then one for the bodies, unless one was chosen on its
/// own. What you assign or pass is broadcast to that shape, and nothing changes unless all of it is valid. A body that has
/// been removed keeps its place, where it reads as NaN and takes no part in a change.
///
/// `array[which]` is the same bodies in some of the worlds.
#[pyclass(frozen, mapping, module = "carom")]
pub struct BodyArray(pub(super) Columns<BodyId>);

impl Batch {
    /// The handle of a body, which must be the same in every world.
    pub(super) fn body_id(&self, key: BodyKey) -> Result<BodyId> {
        if let (false, [world]) = (self.has_axis, &self.worlds[..]) {
            return key.id_in(world.get());
        }
        let found = self.worlds.iter().map(|world| world.get().read(|world| Ok(key.counterpart(world))));
        let ids: Vec<_> = found.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        match ids.first() {
            None => Err(key.missing()),
            Some(first) if ids.iter().all(|id| id == first) => Ok(*first),
            Some(_) => Err(Error::invalid(key, "has different places in these worlds: add bodies in the same order")),
        }
    }

    pub(super) fn body_array(self, keys: Option<BodyKeys>) -> Result<BodyArray> {
        let (ids, has_axis) = match keys.map(|keys| keys.0) {
            None => (self.in_any(|world| world.bodies().map(BodyRef::id).collect())?, true),
            Some(keys) => match keys.extract() {
                Ok(key) => (vec![self.body_id(key)?], false),
                Err(_) => (keys.try_iter()?.map(|key| self.body_id(key?.extract()?)).collect::<Result<_>>()?, true),
            },
        };
        Ok(BodyArray(Columns { batch: self, ids, has_axis }))
    }

    /// The handles that any of the worlds lists, in the order that they are first met.
    pub(super) fn in_any<Id: Copy + Eq + Hash>(&self, list: impl Fn(&carom::World) -> Vec<Id>) -> Result<Vec<Id>> {
        let (mut ids, mut seen) = (Vec::new(), HashSet::new());
        for world in &self.worlds {
            ids.extend(world.get().read(|world| Ok(list(world)))?.into_iter().filter(|&id| seen.insert(id)));
        }
        Ok(ids)
    }
}

#[pymethods]
impl World {
    /// Some of its bodies, by default all that it has now, to read and change as arrays.
    #[pyo3(signature = (bodies = None))]
    fn body_array(slf: &Bound<Self>, bodies: Option<BodyKeys>) -> Result<BodyArray> {
        Batch::alone(slf).body_array(bodies)
    }
}

impl BodyArray {
    fn read<'py, const N: usize>(&self, py: Python<'py>, read: fn(BodyRef) -> [f32; N]) -> Result<Floats<'py>> {
        self.0.read(py, |world, id| world.body(id).ok().map(read))
    }

    /// `limits` gives the bound on each number, from the length of a metre.
    fn write<const N: usize>(
        &self,
        (name, values): (&str, ArrayLike),
        limits: fn(f32) -> [f32; N],
        write: impl Fn(&mut BodyMut, [f32; N]) -> carom::Result<()> + Sync,
    ) -> Result {
        self.0.write(
            values.0.py(),
            &self.0.rows(name, &values)?,
            is_live,
            |world, _, row| all_within(name, row, limits(world.settings().pixels_per_meter)),
            |world, id, row| write(&mut world.body_mut(id)?, row),
        )
    }

    /// Applies a force or an impulse to each body: `apply` gets it in the world's axes, with any point that it acts at.
    fn push(
        &self,
        (name, loads): (&str, ArrayLike),
        at: Option<ArrayLike>,
        is_local: bool,
        apply: fn(&mut BodyMut, Vec2, Option<Vec2>) -> carom::Result<()>,
    ) -> Result {
        let points = at.map(|at| self.0.rows("at", &at)).transpose()?;
        let point = |index: usize| points.as_ref().map(|points| Vec2::from_array(points[index]));
        let rows = self.0.rows(name, &loads)?.into_iter().enumerate();
        let rows: Vec<_> = rows.map(|(index, load)| (Vec2::from_array(load), point(index))).collect();
        let in_world = |body: BodyRef, (load, at): (Vec2, Option<Vec2>)| match is_local.then(|| body.pose()) {
            Some(pose) => (pose.rot * load, at.map(|at| pose * at)),
            None => (load, at),
        };
        self.0.write(
            loads.0.py(),
            &rows,
            is_live,
            |world, id, row| {
                let farthest = MAX_COORDINATE * world.settings().pixels_per_meter;
                all_within(name, row.0.into(), [MAX_LOAD; 2])?;
                in_world(world.body(id)?, row).1.map_or(Ok(()), |at| all_within("at", at.into(), [farthest; 2]))
            },
            |world, id, row| {
                let (load, at) = in_world(world.body(id)?, row);
                apply(&mut world.body_mut(id)?, load, at)
            },
        )
    }
}

fn is_live(world: &carom::World, id: BodyId) -> bool {
    world.body(id).is_ok()
}

fn all_within<const N: usize>(name: &str, row: [f32; N], limits: [f32; N]) -> Result {
    row.into_iter().zip(limits).try_for_each(|(value, limit)| within(name, value, limit))
}

fn presses(body: BodyRef) -> impl Iterator<Item = carom::Press> {
    body.contacts().filter_map(|contact| contact.press)
}

#[pymethods]
impl BodyArray {
    /// The shape of an array that has one number for each body.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> Result<Dimensions<'py>> {
        self.0.dimensions(py)
    }

    /// Each body's x, y and angle. Setting them is a teleport.
    #[getter]
    fn poses<'py>(&self, py: Python<'py>) -> Result<Floats<'py>> {
        self.read(py, |body| pose_row(body.pose_between(1.0)))
    }

    #[setter]
    fn set_poses(&self, value: ArrayLike) -> Result {
        let limits = |metre| [MAX_COORDINATE * metre, MAX_COORDINATE * metre, f32::MAX];
        self.write(("poses", value), limits, |body, [x, y, angle]| body.set_pose([x, y], angle))
    }

    /// Each body's velocity along x and y, and its spin.
    #[getter]
    fn velocities<'py>(&self, py: Python<'py>) -> Result<Floats<'py>> {
        self.read(py, velocity_row)
    }

    #[setter]
    fn set_velocities(&self, value: ArrayLike) -> Result {
        let limits = |metre| [MAX_SPEED * metre, MAX_SPEED * metre, MAX_SPIN];
        self.write(("velocities", value), limits, |body, [x, y, spin]| {
            body.set_velocity([x, y]).and(body.set_spin(spin))
        })
    }

    /// Each body's mass.
    #[getter]
    fn masses<'py>(&self, py: Python<'py>) -> Result<Floats<'py>> {
        self.read(py, |body| [body.mass()])
    }

    /// Whether each body touches anything solid now.
    #[getter]
    fn touching<'py>(&self, py: Python<'py>) -> Result<Bools<'py>> {
        self.0.read_or(py, false, |world, id| Some([presses(world.body(id).ok()?).next().is_some()])).map(Bools)
    }

    /// The x and y of the force with which each body is pressed by all that it touches, friction apart.
    #[getter]
    fn contact_forces<'py>(&self, py: Python<'py>) -> Result<Floats<'py>> {
        self.read(py, |body| presses(body).map(|press| press.force * press.normal).sum::<Vec2>().to_array())
    }

    /// The sum of the impulses of each body's hits in the last step. It shows a bounce, which `touching` may miss.
    #[getter]
    fn hit_impulses<'py>(&self, py: Python<'py>) -> Result<Floats<'py>> {
        let Columns { batch, ids, .. } = &self.0;
        let sums = batch.gather(py, Grain::Light, (ids.len(), f32::NAN), |_, world, sums| {
            let mut by_index = vec![0.0; world.body_index_limit()];
            for hit in world.events().hits() {
                [hit.a, hit.b]
                    .into_iter()
                    .filter(|&id| world.body(id).is_ok())
                    .for_each(|id| by_index[id.index()] += hit.impulse);
            }
            let live = sums.iter_mut().zip(ids).filter(|(_, id)| world.body(**id).is_ok());
            live.for_each(|(sum, id)| *sum = by_index[id.index()]);
            Ok(())
        })?;
        frozen(py, sums, &self.0.shape(&[])).map(Floats)
    }

    /// Pushes each body throughout the next step by an x and y, at its centre of mass or `at` a point.
    ///
    /// Both are in the world's frame, or with `local` in the body's own.
    #[pyo3(signature = (forces, at = None, *, local = false))]
    fn apply_forces(&self, forces: ArrayLike, at: Option<ArrayLike>, local: bool) -> Result {
        self.push(("forces", forces), at, local, |body, force, at| match at {
            Some(at) => body.apply_force_at(force, at),
            None => body.apply_force(force),
        })
    }

    /// Twists each body throughout the next step.
    fn apply_torques(&self, torques: ArrayLike) -> Result {
        self.write(("torques", torques), |_| [MAX_LOAD], |body, [torque]| body.apply_torque(torque))
    }

    /// Changes each body's momentum at once. The arguments are as for `apply_forces`.
    #[pyo3(signature = (impulses, at = None, *, local = false))]
    fn apply_impulses(&self, impulses: ArrayLike, at: Option<ArrayLike>, local: bool) -> Result {
        self.push(("impulses", impulses), at, local, |body, impulse, at| match at {
            Some(at) => body.apply_impulse_at(impulse, at),
            None => body.apply_impulse(impulse),
        })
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
            ids: bits.into_iter().map(BodyId::from_bits).collect(),
            has_axis,
        })
    }
}
