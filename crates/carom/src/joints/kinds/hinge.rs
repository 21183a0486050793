//! The hinge, or revolute joint: the anchors stay together, and the bodies turn about them.
//!
//! ```text
//! held   C = d = 0, along x and y
//! free   C = θ_b − θ_a − reference
//! ```

use carom_geometry::real::{Real, vector};

use super::{Context, Kind, Measure, Params, Placement, Setup, Traits};
use crate::joints::{Drive, Layout, Rows};
use crate::{JointKind, JointSettings};

pub(super) struct Hinge {}

impl Kind for Hinge {
    fn traits(&self) -> Traits {
        Traits { reference_angle: true, ..Traits::driven(Measure::Angle) }
    }

    fn placed(&self, _: &Placement) -> JointKind {
        JointKind::Hinge
    }

    fn setup(&self, settings: &JointSettings, context: &Context) -> Setup {
        let (origin, reference) = (origin(settings), settings.reference_angle.unwrap_or(0.0));
        let drive = Drive::of(settings, 0.0, origin, context.tuning);
        // A locked pin is held at the lighter body.
        let lighter = usize::from(context.masses.linear.x <= context.masses.linear.y);
        Setup {
            angle: reference + origin,
            drive,
            link: None,
            center: drive.is_locked().then_some(lighter),
            is_watched: false,
        }
    }

    fn position(&self, settings: &JointSettings, layout: &Layout<f32>) -> Option<f32> {
        Some(origin(settings) + layout.angle)
    }
}

/// The row measures its angle from the middle of the limits, or else from the spring's rest, so that it wraps as far
/// from those as can be.
fn origin(settings: &JointSettings) -> f32 {
    let rest = settings.spring.map_or(0.0, |spring| spring.offset);
    settings.limits.map_or(rest, |[lower, upper]| 0.5 * (lower + upper))
}

#[inline(always)]
pub(super) fn rows<R: Real>(layout: &Layout<R>, _: Params<R>) -> Rows<R> {
    let x = vector(layout.angle.splat(1.0), layout.angle.splat(0.0));
    [layout.world_row(x), layout.world_row(x.perp()), layout.angle_row()]
}
