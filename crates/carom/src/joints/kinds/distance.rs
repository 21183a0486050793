//! The distance joint: a rod between the anchors. With limits, a motor or a spring, its length can change.
//!
//! ```text
//! free   C = |d|
//! ```

use carom_geometry::real::Real;

use super::{Context, Kind, Measure, Params, Placement, Setup, Traits, check_length};
use crate::joints::{Drive, Layout, Rows};
use crate::model::tuning::Tuning;
use crate::{JointKind, JointSettings, Result};

pub(super) struct Distance {
    pub length: Option<f32>,
}

impl Kind for Distance {
    fn traits(&self) -> Traits {
        Traits::driven(Measure::Length)
    }

    fn check(&self, _: &JointSettings, tuning: &Tuning) -> Result<()> {
        check_length(self.length, tuning)
    }

    fn placed(&self, placement: &Placement) -> JointKind {
        JointKind::Distance { length: self.length.or(Some(placement.length())) }
    }

    fn setup(&self, settings: &JointSettings, context: &Context) -> Setup {
        let length = self.length.unwrap_or(0.0);
        let is_rod = settings.limits.is_none() && settings.motor.is_none() && settings.spring.is_none();
        Setup::free(
            [],
            if is_rod { Drive::locked_at(length) } else { Drive::of(settings, length, 0.0, context.tuning) },
        )
    }
}

#[inline(always)]
pub(super) fn rows<R: Real>(layout: &Layout<R>, _: Params<R>) -> Rows<R> {
    [layout.absent(), layout.absent(), layout.length_row()]
}
