//! Scaling and mirroring a body.

use std::sync::Arc;

use super::BodyMut;
use crate::base::check;
use crate::model::Ancestor;
use crate::model::mass::GivenMass;
use crate::model::solid::Solid;
use crate::model::tuning::Tuning;
use crate::{Aabb, Error, Result, Shape, Vec2, limits};

pub(crate) fn check_scale(scale: Vec2) -> Result<Vec2> {
    check::vector("scale", scale, limits::MAX_FACTOR)?;
    if scale.x * scale.y == 0.0 { Err(Error::invalid("scale", "neither factor may be 0")) } else { Ok(scale) }
}

impl Shape {
    /// Scales the shapes of a body, checks them and splits them up.
    pub(crate) fn scale_all(shapes: &[Self], scale: Vec2, tuning: &Tuning) -> Result<(Vec<Self>, Vec<Solid>)> {
        let scaled = |(index, shape): (usize, &Self)| {
            let checked = shape.scaled(scale).and_then(|shape| Solid::new(&shape, tuning).map(|solid| (shape, solid)));
            checked.map_err(|error| error.within(format_args!("shapes[{index}]")))
        };
        shapes.iter().enumerate().map(scaled).collect()
    }
}

impl BodyMut<'_> {
    /// Stretches it about its origin, by a factor along each of its own axes. A negative one mirrors it: `[-1.0, 1.0]`
    /// makes it face the other way. Each shape is [scaled](Shape::scaled), and keeps its handle.
    ///
    /// The anchors of its joints and a centre of mass that it was given go along, and a mass that it was given stays.
    #[doc(alias = "mirror", alias = "flip", alias = "resize")]
    pub fn scale(&mut self, scale: impl Into<Vec2>) -> Result<()> {
        let (scale, record, tuning) = (check_scale(scale.into())?, self.get().record(), &self.world.tuning);
        if scale == Vec2::ONE {
            return Ok(());
        }
        let (shapes, solids) = Shape::scale_all(&record.shapes, scale, tuning)?;
        self.world.check_room(solids.iter().map(|solid| solid.convexes.len()).sum(), record.parts.len())?;
        let center = record.given.center.map(|center| scale * center);
        let inertia = record.given.inertia.map(|inertia| 0.5 * scale.length_squared() * inertia);
        let given = GivenMass { center, inertia, ..record.given }.clamped(tuning).check(tuning)?;
        let ends = self.world.joint_ends(self.slot);
        ends.iter().try_for_each(|end| tuning.check_point("anchor", scale * end.anchor).map(drop))?;

        let record = &mut self.world.bodies.records[self.slot as usize];
        (record.shapes, record.given) = (shapes, given);
        if let Some(Ancestor { bounds, .. }) = record.ancestor.as_mut().map(Arc::make_mut) {
            *bounds = Aabb::around([scale * bounds.min, scale * bounds.max]);
        }
        self.world.refit_shapes(self.slot, 0, solids);
        for mut end in ends {
            end.anchor *= scale;
            self.world.rehome_joint(end, self.slot);
        }
        Ok(())
    }
}
