//! The spring: a [distance joint](super::distance) that always has one, and takes no motor.

pub(super) use super::distance::rows;

use super::distance::Distance;
use super::{Context, Kind, Measure, Placement, Setup, Traits, check_length};
use crate::model::tuning::Tuning;
use crate::{JointKind, JointSettings, Result};

/// Slow and lively enough to look like a spring.
const DEFAULT: crate::Spring = crate::Spring::new(2.0, 0.2);

pub(super) struct Spring {
    pub length: Option<f32>,
}

impl Kind for Spring {
    fn traits(&self) -> Traits {
        Traits { motor: false, default_spring: Some(DEFAULT), ..Traits::driven(Measure::Length) }
    }

    fn check(&self, _: &JointSettings, tuning: &Tuning) -> Result<()> {
        check_length(self.length, tuning)
    }

    fn placed(&self, placement: &Placement) -> JointKind {
        JointKind::Spring { length: self.length.or(Some(placement.length())) }
    }

    fn setup(&self, settings: &JointSettings, context: &Context) -> Setup {
        Distance { length: self.length }.setup(settings, context)
    }
}
