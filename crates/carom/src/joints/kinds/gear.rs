//! The gear: the bodies turn each other as toothed wheels on axles at the anchors do.
//!
//! With φ the angle of the line between the axles, so that gears also work on a carrier that turns:
//!
//! ```text
//! free   C = θ_b + ratio·θ_a − (1 + ratio)·φ = 0
//! ```
//!
//! Poses do not tell how many turns a body has made, so C is the slip of the teeth, added up step by step.

use carom_geometry::real::Real;

use super::{Context, Kind, Params, Placement, Setup, Traits};
use crate::base::check;
use crate::joints::{Drive, Jacobian, Layout, Row, Rows};
use crate::limits::RATIO;
use crate::model::tuning::Tuning;
use crate::{JointKind, JointSettings, Result};

pub(super) struct Gear {
    pub ratio: f32,
}

impl Kind for Gear {
    fn traits(&self) -> Traits {
        Traits::default()
    }

    fn check(&self, _: &JointSettings, _: &Tuning) -> Result<()> {
        check::between("ratio", self.ratio.abs(), RATIO).map(drop)
    }

    fn placed(&self, _: &Placement) -> JointKind {
        JointKind::Gear { ratio: self.ratio }
    }

    fn setup(&self, _: &JointSettings, context: &Context) -> Setup {
        // Axles that coincide have no line between them, and spins are then measured against the world.
        let carrier = (1.0 + self.ratio).only(context.layout.apart.length() > context.tuning.slop);
        let slip = context.previous.map_or(0.0, |[slip, ..]| slip);
        Setup { is_watched: true, ..Setup::free([slip, self.ratio, carrier], Drive::locked_at(0.0)) }
    }

    fn position(&self, _: &JointSettings, layout: &Layout<f32>) -> Option<f32> {
        Some(layout.apart.length())
    }

    fn finish(&self, _: &JointSettings, layout: &Layout<f32>, params: &mut Params, _: &Tuning) -> Option<JointKind> {
        let ([.., teeth], [slip, ..]) = (rows(layout, *params), params);
        *slip = teeth.position;
        None
    }
}

#[inline(always)]
pub(super) fn rows<R: Real>(layout: &Layout<R>, [slip, ratio, carrier, ..]: Params<R>) -> Rows<R> {
    let (apart, turned) = (layout.apart, layout.travel.turn);
    let tooth = apart.perp() * -(carrier * apart.dot(apart).inverse_or_zero());
    let jacobian = Jacobian::pulling(tooth, tooth, layout.levers) + Jacobian::turning(ratio, ratio.splat(1.0));
    let position = slip + (turned.y + ratio * turned.x - carrier * apart.unturned(layout.start.apart).angle());
    [layout.absent(), layout.absent(), Row { jacobian, position }]
}
