//! The weld: a [hinge](super::hinge) whose angle is locked, or with a spring flexes.

pub(super) use super::hinge::rows;

use super::hinge::Hinge;
use super::{Context, Kind, Measure, Placement, Setup, Traits};
use crate::joints::Layout;
use crate::{JointKind, JointSettings};

pub(super) struct Weld {}

impl Kind for Weld {
    fn traits(&self) -> Traits {
        Traits { reference_angle: true, limits: false, motor: false, ..Traits::driven(Measure::Angle) }
    }

    fn placed(&self, _: &Placement) -> JointKind {
        JointKind::Weld
    }

    fn setup(&self, settings: &JointSettings, context: &Context) -> Setup {
        Hinge {}.setup(&JointSettings { limits: settings.spring.is_none().then_some([0.0; 2]), ..*settings }, context)
    }

    fn position(&self, settings: &JointSettings, layout: &Layout<f32>) -> Option<f32> {
        Hinge {}.position(settings, layout)
    }
}
