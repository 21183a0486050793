//! The handles of shapes. A shape itself is kept in its body's record, at an index that changes as others go.

use super::Bodies;
use crate::base::growth::resize_gently;
use crate::base::ledger::clone_in_place;
use crate::base::slots::Slots;
use crate::{Error, Result, Shape, ShapeId};

/// Where a shape is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ShapePlace {
    pub body: u32,
    pub index: usize,
}

/// Leads from each shape's handle to its place.
#[derive(Default)]
pub(crate) struct Shapes {
    pub handles: Slots,
    /// The body and the index, by slot.
    places: Vec<[u32; 2]>,
}

clone_in_place!(Shapes { handles, places });

impl Shapes {
    pub fn place(&self, id: ShapeId) -> Result<ShapePlace> {
        let [body, index] = self.places[self.handles.slot(id).ok_or(Error::StaleShape)? as usize];
        Ok(ShapePlace { body, index: index as usize })
    }

    pub(super) fn insert(&mut self, body: u32, index: usize) -> ShapeId {
        let slot = self.handles.take();
        resize_gently(&mut self.places, self.handles.limit(), [0; 2]);
        self.places[slot as usize] = [body, index as u32];
        self.handles.id(slot)
    }

    fn set_index(&mut self, id: ShapeId, index: usize) {
        self.places[id.index()][1] = index as u32;
    }
}

/// None of these touches the parts of a shape.
impl Bodies {
    pub fn shape(&self, ShapePlace { body, index }: ShapePlace) -> &Shape {
        &self.records[body as usize].shapes[index]
    }

    pub fn shape_mut(&mut self, ShapePlace { body, index }: ShapePlace) -> &mut Shape {
        &mut self.records[body as usize].shapes[index]
    }

    pub fn push_shape(&mut self, body: u32, shape: Shape) -> ShapeId {
        let record = &mut self.records[body as usize];
        let id = self.shapes.insert(body, record.shapes.len());
        record.shapes.push(shape);
        record.shape_ids.push(id);
        id
    }

    /// Removes a shape, and moves those after it up.
    pub fn remove_shape(&mut self, ShapePlace { body, index }: ShapePlace) {
        let record = &mut self.records[body as usize];
        record.shapes.remove(index);
        record.forget_outline(index);
        self.shapes.handles.give_up(record.shape_ids.remove(index).slot);
        record.shape_ids.iter().enumerate().skip(index).for_each(|(index, &id)| self.shapes.set_index(id, index));
    }

    /// Removes a shape from a record that keeps no outlines on the side, and puts the last in its place.
    pub fn swap_remove_shape(&mut self, ShapePlace { body, index }: ShapePlace) {
        let record = &mut self.records[body as usize];
        record.shapes.swap_remove(index);
        self.shapes.handles.give_up(record.shape_ids.swap_remove(index).slot);
        record.shape_ids.get(index).into_iter().for_each(|&id| self.shapes.set_index(id, index));
    }
}
