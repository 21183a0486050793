use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, dvec2};
use serde::Serialize;

use crate::{Random, Simulator};

/// In metres, so that a point computed to be on a line counts as inside it.
const ROUNDING: f64 = 1e-9;

/// Where the centre of a ball in hand may be put, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Zone {
    /// The half of a disc that is nearer the baulk cushion.
    D {
        /// The middle of the baulk line.
        center: DVec2,
        /// Of the disc.
        radius: f64,
    },
    /// The whole table, or the part behind the head string.
    Rect {
        /// The corner nearest the origin.
        min: DVec2,
        /// The opposite corner.
        max: DVec2,
    },
}

impl Zone {
    /// Between the cushions, and no further up the table than `reach`.
    pub(crate) fn table(simulator: &Simulator, reach: f64) -> Self {
        let min = DVec2::splat(simulator.physics.radius);
        Self::Rect { min, max: (simulator.table.size - min).min(dvec2(f64::INFINITY, reach)) }
    }

    /// Whether a point is on or inside its lines.
    pub fn contains(&self, at: DVec2) -> bool {
        self.nearest(at).distance(at) <= ROUNDING
    }

    pub(crate) fn nearest(&self, at: DVec2) -> DVec2 {
        match *self {
            Self::D { center, radius } => {
                center + dvec2(at.x - center.x, (at.y - center.y).min(0.0)).clamp_length_max(radius)
            }
            Self::Rect { min, max } => at.clamp(min, max),
        }
    }

    /// In m².
    pub(crate) fn area(&self) -> f64 {
        match *self {
            Self::D { radius, .. } => FRAC_PI_2 * radius * radius,
            Self::Rect { min, max } => (max - min).element_product(),
        }
    }

    /// A random point of the box around it. In the D it is most often near the baulk line, where players put the ball.
    pub(crate) fn sample(&self, random: &mut Random) -> DVec2 {
        match *self {
            Self::D { center, radius } => {
                let depth = random.between(0.0, 1.0);
                center + dvec2(random.between(-1.0, 1.0), -depth * depth) * radius
            }
            Self::Rect { min, max } => dvec2(random.between(min.x, max.x), random.between(min.y, max.y)),
        }
    }
}
