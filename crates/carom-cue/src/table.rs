use std::f64::consts::PI;

use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use crate::error::{Result, check_range, require};

/// The largest coordinate, in metres. Within it, rounding stays well under the distance at which balls touch.
const EXTENT: f64 = 1000.0;

/// A playing surface. It is plain data, so any table can be described, and drawn from the same numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Table {
    /// Width and length between the cushion faces, in metres.
    pub size: DVec2,
    /// The height at which a cushion meets a ball, in metres.
    pub nose_height: f64,
    /// The pieces of the boundary, which should join without corners that point into the table.
    /// If there are none, four straight cushions enclose `size`.
    #[serde(default)]
    pub cushions: Vec<Cushion>,
    /// Where balls fall.
    #[serde(default)]
    pub pockets: Vec<Pocket>,
}

/// One piece of a cushion's face.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", deny_unknown_fields, rename_all = "camelCase")]
pub enum Cushion {
    /// A straight face, with the cloth on the left of the way from `from` to `to`.
    Line {
        /// One end.
        from: DVec2,
        /// The other end.
        to: DVec2,
    },
    /// A curved jaw, with the cloth outside the circle.
    Arc {
        /// Of the circle.
        center: DVec2,
        /// Of the circle. Zero makes a sharp corner.
        radius: f64,
        /// The angle at which the arc starts, in radians.
        start: f64,
        /// How far it runs anticlockwise, in radians: at most π.
        sweep: f64,
    },
}

/// A ball is potted when its centre crosses this circle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Pocket {
    /// Of the fall.
    pub center: DVec2,
    /// Of the fall.
    pub radius: f64,
}

impl Table {
    /// A table with four straight cushions and no pockets.
    pub fn pocketless(size: impl Into<DVec2>, nose_height: f64) -> Self {
        Self { size: size.into(), nose_height, cushions: Vec::new(), pockets: Vec::new() }
    }

    /// The pieces of the boundary: `cushions`, or the four sides if there are none.
    pub fn boundary(&self) -> Vec<Cushion> {
        if !self.cushions.is_empty() {
            return self.cushions.clone();
        }
        let corners = [DVec2::ZERO, dvec2(self.size.x, 0.0), self.size, dvec2(0.0, self.size.y)];
        (0..4).map(|side| Cushion::Line { from: corners[side], to: corners[(side + 1) % 4] }).collect()
    }

    /// The edge of the cloth as a polygon to draw, if the cushions are listed anticlockwise. Arcs get a point every 3°.
    pub fn outline(&self) -> Vec<DVec2> {
        let points = |cushion| match cushion {
            Cushion::Line { from, to } => vec![from, to],
            Cushion::Arc { center, radius, start, sweep } => {
                let steps = (sweep.to_degrees() / 3.0).ceil().clamp(1.0, 120.0) as u32;
                let angles = (0..=steps).rev().map(|step| start + sweep * f64::from(step) / f64::from(steps));
                angles.map(|angle| center + radius * DVec2::from_angle(angle)).collect()
            }
        };
        self.boundary().into_iter().flat_map(points).collect()
    }

    pub(crate) fn check(&self, ball_radius: f64) -> Result<()> {
        let point =
            |name, at: DVec2| at.to_array().into_iter().try_for_each(|x| check_range(name, x, -EXTENT..=EXTENT));
        check_range("the table's width", self.size.x, 2.0 * ball_radius..=EXTENT)?;
        check_range("the table's length", self.size.y, 2.0 * ball_radius..=EXTENT)?;
        check_range("noseHeight", self.nose_height, 0.5 * ball_radius..=1.75 * ball_radius)?;
        check_range(
            "the number of cushions and pockets",
            (self.cushions.len() + self.pockets.len()) as f64,
            0.0..=500.0,
        )?;
        for cushion in &self.cushions {
            match *cushion {
                Cushion::Line { from, to } => {
                    point("a cushion's from", from)?;
                    point("a cushion's to", to)?;
                    require(from.distance(to) > 0.0, "a cushion has no length")?;
                }
                Cushion::Arc { center, radius, start, sweep } => {
                    point("a cushion's center", center)?;
                    check_range("a cushion's radius", radius, 0.0..=EXTENT)?;
                    check_range("a cushion's start", start, -100.0..=100.0)?;
                    check_range("a cushion's sweep", sweep, 0.001..=PI)?;
                }
            }
        }
        self.pockets.iter().try_for_each(|pocket| {
            point("a pocket's center", pocket.center)?;
            check_range("a pocket's radius", pocket.radius, 0.001..=EXTENT)
        })
    }
}
