//! The same bodies or joints in each world of a batch, read into arrays and written from them.

use numpy::Element;
use pyo3::prelude::*;

use super::{Batch, Grain};
use crate::convert::{ArrayLike, Floats, frozen, hinted};
use crate::error::{Error, Result};

hinted! {
    Dimensions = "tuple[int, ...]";
}

pub struct Columns<Id> {
    pub batch: Batch,
    pub ids: Vec<Id>,
    /// Whether arrays have an axis for the handles. They do not if one was asked for on its own.
    pub has_axis: bool,
}

/// Fails unless `value` is finite and within ±`limit`.
pub fn within(name: &str, value: f32, limit: f32) -> Result {
    match value {
        _ if value.abs() <= limit => Ok(()),
        _ if value.is_finite() => Err(Error::invalid(name, format!("must be within ±{limit}, not {value}"))),
        _ => Err(Error::invalid(name, format!("must be finite, not {value}"))),
    }
}

impl<Id: Copy + Send + Sync> Columns<Id> {
    /// The shape of an array that has `inner` for each handle in each world.
    pub fn shape(&self, inner: &[usize]) -> Vec<usize> {
        let own = self.has_axis.then_some(self.ids.len());
        self.batch.shape(&own.into_iter().chain(inner.iter().copied()).collect::<Vec<_>>())
    }

    pub fn dimensions<'py>(&self, py: Python<'py>) -> Result<Dimensions<'py>> {
        Ok(Dimensions(pyo3::types::PyTuple::new(py, self.shape(&[]))?.into_any()))
    }

    /// The same for `N` numbers, of which a single one has no axis.
    fn shape_of<const N: usize>(&self) -> Vec<usize> {
        if N == 1 { self.shape(&[]) } else { self.shape(&[N]) }
    }

    /// The same columns, in some of the worlds.
    pub fn subset(&self, which: &Bound<PyAny>) -> Result<Self> {
        if !self.batch.has_axis {
            return Err(Error::wrong_type("index", "picks among worlds, and this array is of one world"));
        }
        let (indices, has_axis) = self.batch.pick(which)?;
        Ok(Self { batch: self.batch.subset(which.py(), &indices, has_axis), ids: self.ids.clone(), ..*self })
    }

    /// Reads `N` items for each handle. One that is stale gets `blank`.
    pub fn read_or<'py, T: Element + Copy, const N: usize>(
        &self,
        py: Python<'py>,
        blank: T,
        read: impl Fn(&carom::World, Id) -> Option<[T; N]> + Sync,
    ) -> Result<Bound<'py, PyAny>> {
        let rows = self.batch.gather(py, Grain::Light, (self.ids.len(), [blank; N]), |_, world, rows| {
            rows.iter_mut().zip(&self.ids).for_each(|(row, &id)| *row = read(world, id).unwrap_or(*row));
            Ok(())
        })?;
        frozen(py, rows.into_flattened(), &self.shape_of::<N>())
    }

    pub fn read<'py, const N: usize>(
        &self,
        py: Python<'py>,
        read: impl Fn(&carom::World, Id) -> Option<[f32; N]> + Sync,
    ) -> Result<Floats<'py>> {
        self.read_or(py, f32::NAN, read).map(Floats)
    }

    /// An argument as `N` numbers for each handle in each world.
    pub fn rows<const N: usize>(&self, name: &str, values: &ArrayLike) -> Result<Vec<[f32; N]>> {
        Ok(values.broadcast(name, &self.shape_of::<N>())?.as_chunks().0.to_vec())
    }

    /// Writes a row for each handle that is not stale, but only once all have passed `check`.
    pub fn write<Row: Copy + Sync>(
        &self,
        py: Python,
        rows: &[Row],
        is_live: impl Fn(&carom::World, Id) -> bool + Sync,
        check: impl Fn(&carom::World, Id, Row) -> Result + Sync,
        write: impl Fn(&mut carom::World, Id, Row) -> carom::Result<()> + Sync,
    ) -> Result {
        let cells = |index: usize| self.ids.iter().copied().zip(rows[index * self.ids.len()..].iter().copied());
        self.batch.edit(py, Grain::Light, |index, state| {
            let world = &state.engine;
            cells(index).try_for_each(|(id, row)| {
                check(world, id, row).or_else(|error| if is_live(world, id) { Err(error) } else { Ok(()) })
            })
        })?;
        self.batch.edit(py, Grain::Light, |index, state| {
            for (id, row) in cells(index) {
                if is_live(&state.engine, id) {
                    write(&mut state.engine, id, row)?;
                }
            }
            Ok(())
        })
    }
}
