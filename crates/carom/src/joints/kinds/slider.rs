//! The slider, or prismatic joint: `b` slides along an axis u of `a`, and does not turn against it.
//!
//! ```text
//! held   C = θ_b − θ_a − reference = 0
//! held   C = u⊥·d = 0
//! free   C = u·d
//! ```

use carom_geometry::real::{Real, vector};

use super::{Context, Kind, Measure, Params, Placement, Setup, Traits, check_axis};
use crate::joints::{Drive, Layout, Rows};
use crate::model::tuning::Tuning;
use crate::{JointKind, JointSettings, Result, Vec2};

pub(super) struct Slider {
    pub axis: Vec2,
}

impl Kind for Slider {
    fn traits(&self) -> Traits {
        Traits { reference_angle: true, ..Traits::driven(Measure::Travel) }
    }

    fn check(&self, _: &JointSettings, tuning: &Tuning) -> Result<()> {
        check_axis(self.axis, tuning)
    }

    fn placed(&self, placement: &Placement) -> JointKind {
        JointKind::Slider { axis: placement.axis(self.axis) }
    }

    fn setup(&self, settings: &JointSettings, context: &Context) -> Setup {
        let drives = [Drive::locked_at(0.0), Drive::locked_at(0.0), Drive::of(settings, 0.0, 0.0, context.tuning)];
        Setup {
            angle: settings.reference_angle.unwrap_or(0.0),
            center: Some(1),
            ..Setup::link(self.axis.into(), drives)
        }
    }
}

#[inline(always)]
pub(super) fn rows<R: Real>(layout: &Layout<R>, [x, y, ..]: Params<R>) -> Rows<R> {
    let axis = vector(x, y).turned(layout.rot);
    [layout.angle_row(), layout.axis_row(axis.perp()), layout.axis_row(axis)]
}
