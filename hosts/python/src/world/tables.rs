//! The poses and velocities of all a world's bodies, with a row for each.

use carom::geometry::real::Vector;
use carom::{BodyRef, Pose};
use pyo3::prelude::*;

use super::World;
use crate::convert::{Floats, frozen};
use crate::error::Result;

pub type Table = Vec<[f32; 3]>;

/// A pose as x, y and angle, with the bits that it has in [`poses`].
pub fn pose_row(Pose { at, rot }: Pose) -> [f32; 3] {
    [at.x, at.y, Vector::<f32>::from(rot).angle()]
}

pub fn velocity_row(body: BodyRef) -> [f32; 3] {
    [body.velocity().x, body.velocity().y, body.spin()]
}

pub fn poses(world: &carom::World, alpha: f32) -> carom::Result<Table> {
    let mut by_index = vec![[0.0; 3]; world.body_index_limit()];
    world.write_poses(alpha, by_index.as_flattened_mut())?;
    let mut rows = Table::with_capacity(by_index.len());
    rows.extend(world.bodies().map(|body| by_index[body.id().index()]));
    Ok(rows)
}

pub fn velocities(world: &carom::World) -> carom::Result<Table> {
    Ok(world.bodies().map(velocity_row).collect())
}

fn to_array(py: Python<'_>, rows: Table) -> Result<Floats<'_>> {
    let shape = [rows.len(), 3];
    frozen(py, rows.into_flattened(), &shape).map(Floats)
}

#[pymethods]
impl World {
    /// The x, y and angle of each of `bodies`, with the shape `(bodies, 3)`.
    #[getter]
    fn poses<'py>(&self, py: Python<'py>) -> Result<Floats<'py>> {
        self.poses_between(py, 1.0)
    }

    /// `poses` as they were `alpha` of the way through the last step. Draw at a `Clock`'s `alpha` for smooth motion.
    fn poses_between<'py>(&self, py: Python<'py>, alpha: f32) -> Result<Floats<'py>> {
        to_array(py, self.read(|world| poses(world, alpha))?)
    }

    /// The velocity along x and y and the spin of each of `bodies`, with the shape `(bodies, 3)`.
    #[getter]
    fn velocities<'py>(&self, py: Python<'py>) -> Result<Floats<'py>> {
        to_array(py, self.read(velocities)?)
    }
}
