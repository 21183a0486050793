//! The pulley: a rope from the anchor of `a`, over two fixed points o_a and o_b, to the anchor of `b`.
//!
//! ```text
//! free   C = |p_a − o_a| + ratio·|p_b − o_b| ≤ length
//! ```

use carom_geometry::real::{Real, vector};

use super::{Context, Kind, Measure, Params, Placement, Setup, Traits, check_length};
use crate::base::check;
use crate::joints::{Drive, Jacobian, Layout, NO_LIMIT, Row, Rows};
use crate::limits::RATIO;
use crate::model::tuning::Tuning;
use crate::{JointKind, JointSettings, Result, Vec2};

pub(super) struct Pulley {
    pub over: [Vec2; 2],
    pub ratio: f32,
    pub length: Option<f32>,
}

impl Kind for Pulley {
    fn traits(&self) -> Traits {
        Traits { measure: Measure::Length, ..Traits::default() }
    }

    fn check(&self, _: &JointSettings, tuning: &Tuning) -> Result<()> {
        check_length(self.length, tuning)?;
        tuning.check_point("overA", self.over[0])?;
        tuning.check_point("overB", self.over[1])?;
        check::between("ratio", self.ratio, RATIO).map(drop)
    }

    fn placed(&self, placement: &Placement) -> JointKind {
        let (&Self { over, ratio, length }, [on_a, on_b]) = (self, placement.anchors);
        JointKind::Pulley {
            over,
            ratio,
            length: length.or(Some(over[0].distance(on_a) + ratio * over[1].distance(on_b))),
        }
    }

    fn setup(&self, _: &JointSettings, _: &Context) -> Setup {
        let ([a, b], rope) = (self.over, Drive::IDLE.within(Some([-NO_LIMIT, self.length.unwrap_or(0.0)])));
        Setup::free([a.x, a.y, b.x, b.y, self.ratio], rope)
    }
}

#[inline(always)]
pub(super) fn rows<R: Real>(layout: &Layout<R>, [ax, ay, bx, by, ratio, ..]: Params<R>) -> Rows<R> {
    // Taking the centre from the points first keeps this precise far from the origin.
    let (center, on_a) = (layout.start.center, layout.travel.a + layout.levers[0]);
    let (strand_a, strand_b) = ((center - vector(ax, ay)) + on_a, (center - vector(bx, by)) + (on_a + layout.apart));
    let (length_a, length_b) = (strand_a.length(), strand_b.length());
    let (out_a, out_b) = (strand_a * length_a.inverse_or_zero(), strand_b * length_b.inverse_or_zero());
    let jacobian = Jacobian::pulling(-out_a, out_b * ratio, layout.levers);
    [layout.absent(), layout.absent(), Row { jacobian, position: length_a + length_b * ratio }]
}
