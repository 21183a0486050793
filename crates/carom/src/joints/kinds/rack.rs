//! The rack and pinion: as `b` turns, it rolls along an axis u of `a`. Other joints hold the rack and the axle.
//!
//! ```text
//! free   C = u·d + radius·(θ_b − θ_a) − constant = 0
//! ```
//!
//! Poses do not tell how many turns the pinion has made, so they are added to the constant step by step.

use carom_geometry::real::{Real, vector};

use super::{Context, Kind, Params, Placement, Setup, Traits, check_axis};
use crate::joints::{Drive, Layout, Row, Rows};
use crate::model::tuning::Tuning;
use crate::{JointKind, JointSettings, Result, Vec2};

pub(super) struct Rack {
    pub axis: Vec2,
    pub radius: f32,
}

impl Kind for Rack {
    fn traits(&self) -> Traits {
        Traits::default()
    }

    fn check(&self, _: &JointSettings, tuning: &Tuning) -> Result<()> {
        check_axis(self.axis, tuning)?;
        tuning.check_size("radius", self.radius.abs()).map(drop)
    }

    fn placed(&self, placement: &Placement) -> JointKind {
        JointKind::Rack { axis: placement.axis(self.axis), radius: self.radius }
    }

    fn setup(&self, _: &JointSettings, context: &Context) -> Setup {
        let along = vector(self.axis.x, self.axis.y).turned(context.layout.rot).dot(context.layout.apart);
        // A change of settings or of anchors meshes the teeth where they are.
        Setup {
            is_watched: true,
            ..Setup::free([-along, self.axis.x, self.axis.y, self.radius], Drive::locked_at(0.0))
        }
    }

    fn finish(
        &self,
        _: &JointSettings,
        layout: &Layout<f32>,
        [offset, ..]: &mut Params,
        _: &Tuning,
    ) -> Option<JointKind> {
        *offset += self.radius * (layout.travel.turn.y - layout.travel.turn.x);
        None
    }
}

#[inline(always)]
pub(super) fn rows<R: Real>(layout: &Layout<R>, [offset, x, y, radius, ..]: Params<R>) -> Rows<R> {
    let along = layout.axis_row(vector(x, y).turned(layout.rot));
    let position = offset + along.position + radius * (layout.travel.turn.y - layout.travel.turn.x);
    [
        layout.absent(),
        layout.absent(),
        Row { jacobian: along.jacobian + layout.angle_row().jacobian * radius, position },
    ]
}
