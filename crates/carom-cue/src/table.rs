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

/// The cut of the cushion on either side of a pocket.
struct Jaw {
    /// How far from the corner, or from the middle pocket's centre line, the cushion leaves its line, in metres.
    setback: f64,
    /// The arcs that follow: each has a radius in metres and ends when the face has turned so many degrees in all.
    arcs: [(f64, f64); 2],
}

// The rules give no pocket sizes. These follow an unofficial drawing of the 2005 tournament templates.
const CORNER_JAW: Jaw = Jaw { setback: 0.0903, arcs: [(0.0762, 28.6), (0.1143, 60.0)] };
const MIDDLE_JAW: Jaw = Jaw { setback: 0.1103, arcs: [(0.0794, 54.0), (0.0532, 90.0)] };
/// The radius of each fall and how far its centre is behind the cushion lines, in metres.
const CORNER_FALL: (f64, f64) = (0.0889, 0.0476);
const MIDDLE_FALL: (f64, f64) = (0.0532, 0.0516);

impl Table {
    /// The playing area of a full-size snooker table, in metres.
    pub const SNOOKER_SIZE: DVec2 = dvec2(1.778, 3.569);

    /// A table with four straight cushions and no pockets.
    pub fn pocketless(size: impl Into<DVec2>, nose_height: f64) -> Self {
        Self { size: size.into(), nose_height, cushions: Vec::new(), pockets: Vec::new() }
    }

    /// A full-size snooker table. Pockets and cushions are listed anticlockwise from the origin, and each cushion is
    /// five pieces in that order too: two arcs, a line and two arcs.
    pub fn snooker() -> Self {
        let DVec2 { x: w, y: l } = Self::SNOOKER_SIZE;
        let corner = |x, y, out_x, out_y| (dvec2(x, y), &CORNER_JAW, CORNER_FALL, dvec2(out_x, out_y));
        let middle = |x, out_x| (dvec2(x, l / 2.0), &MIDDLE_JAW, MIDDLE_FALL, dvec2(out_x, 0.0));
        let mouths = [
            corner(0.0, 0.0, -1.0, -1.0),
            corner(w, 0.0, 1.0, -1.0),
            middle(w, 1.0),
            corner(w, l, 1.0, 1.0),
            corner(0.0, l, -1.0, 1.0),
            middle(0.0, -1.0),
        ];
        let mut table = Self::pocketless(Self::SNOOKER_SIZE, 0.036);
        for (index, &(start, start_jaw, (radius, depth), outward)) in mouths.iter().enumerate() {
            let (end, end_jaw, ..) = mouths[(index + 1) % mouths.len()];
            let along = (end - start).normalize();
            let (from, to) = (start + along * start_jaw.setback, end - along * end_jaw.setback);
            table.cushions.extend(start_jaw.cut(from, along.perp(), 1.0).into_iter().rev());
            table.cushions.push(Cushion::Line { from, to });
            table.cushions.extend(end_jaw.cut(to, along.perp(), -1.0));
            table.pockets.push(Pocket { center: start + outward * depth, radius });
        }
        table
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

impl Jaw {
    /// The arcs that continue a straight face from its end. The face's `normal` turns anticlockwise if `sense` is 1.
    fn cut(&self, mut point: DVec2, normal: DVec2, sense: f64) -> [Cushion; 2] {
        let straight = libm::atan2(normal.y, normal.x);
        let mut angle = straight;
        self.arcs.map(|(radius, turned)| {
            let (from, to) = (angle, straight + sense * turned.to_radians());
            let center = point - radius * DVec2::from_angle(from);
            (point, angle) = (center + radius * DVec2::from_angle(to), to);
            Cushion::Arc { center, radius, start: from.min(to), sweep: (to - from).abs() }
        })
    }
}
