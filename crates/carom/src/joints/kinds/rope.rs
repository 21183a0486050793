//! The rope: the anchors go no farther apart than its length. A motor makes it a winch, which changes that length.
//!
//! ```text
//! free   C = |d| ≤ length + speed·t
//! ```

pub(super) use super::distance::rows;

use super::{Context, Kind, Measure, Params, Placement, Setup, Traits, check_length};
use crate::joints::drive::most;
use crate::joints::{Drive, Layout, NO_LIMIT};
use crate::limits::MAX_COORDINATE;
use crate::model::tuning::Tuning;
use crate::{JointKind, JointSettings, Result};

pub(super) struct Rope {
    pub length: Option<f32>,
}

impl Rope {
    /// How fast a winch lets it out, which is no faster than it can be reeled in before it ends.
    fn speed(&self, settings: &JointSettings, tuning: &Tuning) -> f32 {
        let (speed, length) = (settings.motor.map_or(0.0, |motor| motor.speed), self.length.unwrap_or(0.0));
        speed.max(-length * tuning.hz).min((MAX_COORDINATE * tuning.metre - length) * tuning.hz)
    }
}

impl Kind for Rope {
    fn traits(&self) -> Traits {
        Traits { measure: Measure::Length, motor: true, ..Traits::default() }
    }

    fn check(&self, _: &JointSettings, tuning: &Tuning) -> Result<()> {
        check_length(self.length, tuning)
    }

    fn placed(&self, placement: &Placement) -> JointKind {
        JointKind::Rope { length: self.length.or(Some(placement.length())) }
    }

    fn setup(&self, settings: &JointSettings, context: &Context) -> Setup {
        let mut drive = Drive::IDLE.within(Some([-NO_LIMIT, self.length.unwrap_or(0.0)]));
        drive.range.speed = self.speed(settings, context.tuning);
        drive.effort.stops = most(settings.motor.and_then(|motor| motor.max_force), context.tuning);
        Setup { is_watched: settings.motor.is_some(), ..Setup::free([], drive) }
    }

    fn finish(
        &self,
        settings: &JointSettings,
        layout: &Layout<f32>,
        _: &mut Params,
        tuning: &Tuning,
    ) -> Option<JointKind> {
        let reeled = (self.length? + self.speed(settings, tuning) * tuning.step).max(0.0);
        // A winch of limited strength slips, as far as the load has drawn the rope past what the solver lets it stretch.
        let drawn = settings.motor?.max_force.map_or(0.0, |_| layout.apart.length() - tuning.slop);
        Some(JointKind::Rope { length: Some(reeled.max(drawn).min(MAX_COORDINATE * tuning.metre)) })
    }
}
