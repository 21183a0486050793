//! Bringing a body's parts and contacts up to date with shapes that have changed.
//!
//! Parts are made again under their old numbers wherever they can be, so that their contacts last, with the impulses
//! that warm start them. Only the shapes in question are visited, unless a dynamic body's centre of mass moves.

use std::ops::Range;
use std::sync::Arc;

use crate::base::sort;
use crate::model::ShapePlace;
use crate::model::solid::Solid;
use crate::world::body::Piece;
use crate::{Aabb, BodyType, World};

impl World {
    /// The parts of some of a body's shapes, shape after shape.
    pub(crate) fn parts_of_shapes(&self, body: u32, shapes: Range<usize>) -> Vec<u32> {
        let record = &self.bodies.records[body as usize];
        if let [id] = record.shape_ids[shapes.clone()]
            && self.parts.count_of(id) <= 1
        {
            return self.parts.sole_of(id).into_iter().collect();
        }
        let shape_of = |part: &u32| self.parts.tags[*part as usize].shape as usize;
        let mut parts: Vec<_> = record.parts.iter().copied().filter(|part| shapes.contains(&shape_of(part))).collect();
        sort::by_key(&mut parts, shape_of);
        parts
    }

    pub(super) fn area_of(&self, parts: &[u32]) -> f64 {
        parts.iter().map(|&part| f64::from(self.parts[part].convex.mass_properties().area)).sum()
    }

    /// Follows new forms of a body's shapes from `first` onward, which its record already has.
    pub(crate) fn refit_shapes(&mut self, body: u32, first: usize, mut solids: Vec<Solid>) {
        let shapes = first..first + solids.len();
        let (old, is_dynamic) = (self.parts_of_shapes(body, shapes.clone()), self.bodies.is_dynamic(body));
        let lost_area = if is_dynamic { 0.0 } else { self.area_of(&old) };
        self.stores().wake(body);
        self.wake_around(body, &old);

        let record = &mut self.bodies.records[body as usize];
        shapes.clone().zip(&mut solids).for_each(|(index, solid)| record.keep_outline(index, solid));
        let solids: Vec<_> = solids.into_iter().map(Arc::new).collect();
        if is_dynamic {
            self.keep_solids(body);
        }
        self.bodies.records[body as usize].replace_solids(first, &solids);
        self.reweigh_but_for(body, shapes.clone());

        let record = &self.bodies.records[body as usize];
        let pieces = shapes.zip(&solids).flat_map(|(index, solid)| Piece::all_of(record, index, solid));
        let mut new = self.exchange_parts(body, &old, pieces.collect());
        if !is_dynamic {
            let area = self.bodies.records[body as usize].area - lost_area + self.area_of(&new);
            self.bodies.records[body as usize].area = area.max(0.0);
        }
        new.iter().for_each(|&part| self.broad.place_part(&self.bodies, &self.parts, part));
        // A body that can move wakes those that it touches.
        if self.bodies.body_type(body) == BodyType::Fixed || new.iter().any(|&part| self.parts[part].has_field) {
            self.wake_around(body, &new);
        }
        new.sort_unstable();
        self.outdate_contacts_on(body, &new);
    }

    /// Makes `pieces` the parts of their shapes in place of `old`, and returns their numbers. Both come shape by shape.
    fn exchange_parts(&mut self, body: u32, old: &[u32], pieces: Vec<Piece>) -> Vec<u32> {
        let before = self.bodies.records[body as usize].parts.len();
        let count = before - old.len() + pieces.len();
        let (mut old, mut spare, mut new) = (old.iter().copied().peekable(), Vec::new(), Vec::new());
        for piece in pieces {
            let shape_of = |part: &u32| self.parts[*part].shape;
            spare.extend(std::iter::from_fn(|| old.next_if(|part| shape_of(part) < piece.chunk.shape)));
            new.push(match old.next_if(|part| shape_of(part) == piece.chunk.shape) {
                Some(part) => self.replace_part(part, piece, count),
                None => self.add_part(body, piece, count),
            });
        }
        spare.extend(old);
        spare.sort_unstable();
        self.remove_contacts_on(body, &spare);
        spare.into_iter().for_each(|part| self.remove_part(body, part));
        // A part that is alone has no seams, and one that has gained a neighbour may.
        if (before == 1) != (count == 1) && count > 0 {
            self.restate_part(self.bodies.records[body as usize].parts[0]);
        }
        self.measure(body, &new);
        new
    }

    /// Follows a change of anything but the form, pose and weight of a shape.
    pub(super) fn refit_material(&mut self, ShapePlace { body, index }: ShapePlace) {
        let mut parts = self.parts_of_shapes(body, index..index + 1);
        parts.iter().for_each(|&part| self.restate_part(part));
        parts.sort_unstable();
        self.stores().wake(body);
        self.outdate_contacts_on(body, &parts);
        // What lies in a sensor may feel it.
        if self.bodies.records[body as usize].shapes[index].sensor {
            self.wake_around(body, &parts);
        }
    }

    /// Ends all that a shape touches, and has its pairs found afresh.
    pub(super) fn renew_shape(&mut self, ShapePlace { body, index }: ShapePlace) {
        let mut parts = self.parts_of_shapes(body, index..index + 1);
        parts.sort_unstable();
        self.remove_contacts_on(body, &parts);
        parts.iter().for_each(|&part| self.broad.renew(part));
        self.wake_around(body, &parts);
    }

    /// Wakes the sleepers around some of a body's parts.
    fn wake_around(&mut self, body: u32, parts: &[u32]) {
        if self.bodies.is_enabled(body) && !parts.is_empty() {
            let (pose, all) = (self.bodies.center_pose(body), parts.iter().map(|&part| &self.parts[part]));
            let bounds = all.clone().map(|part| part.convex.bounds(pose)).fold(Aabb::EMPTY, Aabb::union);
            let has_sensor = all.clone().any(|part| part.is_sensor);
            self.wake_within(bounds, has_sensor);
        }
    }
}
