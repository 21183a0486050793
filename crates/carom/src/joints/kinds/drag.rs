//! The drag, or mouse joint: a spring of bounded force pulls the anchor of one body to a target.
//!
//! Its body `a` is the empty body 0, whose frame is the world's.
//!
//! ```text
//! held   C = p_b − target, along x and y, with |λ| ≤ h·max_force
//! ```

use carom_geometry::real::Real;

use super::{Context, Kind, Params, Placement, Setup, Traits};
use crate::base::check;
use crate::joints::drive::most;
use crate::joints::{Drive, Layout, Rows};
use crate::model::tuning::Tuning;
use crate::{JointKind, JointSettings, Result, Spring, Vec2};

/// Follows a pointer closely, with hardly any overshoot.
const DEFAULT: Spring = Spring::new(6.0, 0.9);

/// m/s²: by default it can accelerate its body this much: enough to keep up with a pointer, but not to crush the body
/// into a wall.
const ACCELERATION: f32 = 981.0;

pub(super) struct Drag {
    pub target: Option<Vec2>,
    pub max_force: Option<f32>,
}

impl Kind for Drag {
    fn traits(&self) -> Traits {
        Traits { spring: true, default_spring: Some(DEFAULT), ..Traits::default() }
    }

    fn check(&self, _: &JointSettings, tuning: &Tuning) -> Result<()> {
        tuning.check_point("target", self.target.unwrap_or_default())?;
        check::not_negative("maxForce", self.max_force.unwrap_or(0.0)).map(drop)
    }

    fn placed(&self, placement: &Placement) -> JointKind {
        let max_force = self.max_force.or(Some(placement.mass * ACCELERATION * placement.tuning.metre));
        JointKind::Drag { target: self.target.or(Some(placement.anchors[1])), max_force }
    }

    fn setup(&self, settings: &JointSettings, context: &Context) -> Setup {
        let pull = Drive::IDLE.spring(settings.spring, 0.0);
        Setup::link([], [pull, pull, Drive::IDLE]).holding_at_most(most(self.max_force, context.tuning))
    }

    fn position(&self, _: &JointSettings, layout: &Layout<f32>) -> Option<f32> {
        Some(layout.apart.length())
    }
}

#[inline(always)]
pub(super) fn rows<R: Real>(layout: &Layout<R>, _: Params<R>) -> Rows<R> {
    [layout.world_row(layout.rot), layout.world_row(layout.rot.perp()), layout.absent()]
}
