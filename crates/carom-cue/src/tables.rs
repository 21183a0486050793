//! The standard tables, and how their pockets are cut.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

use glam::{DVec2, dvec2};

use crate::{Cushion, Pocket, Table};

/// In metres.
const INCH: f64 = 0.0254;

/// How a pocket is cut. Lengths are metres.
struct Cut {
    /// How far from the corner, or from the middle pocket's centre line, the cushion leaves its line.
    setback: f64,
    /// What the cushion's face does from there into the pocket.
    jaw: [Piece; 2],
    /// The radius of the fall, and how far its centre is behind the cushion lines.
    fall: (f64, f64),
}

#[derive(Clone, Copy)]
enum Piece {
    /// An arc of this radius, which ends when the face has turned so many degrees in all.
    Bend(f64, f64),
    /// A straight facing, which ends this far behind the cushion's line.
    Facing(f64),
}

// The rules of snooker give no pocket sizes. These follow an unofficial drawing of the 2005 tournament templates.
const SNOOKER_CORNER: Cut =
    Cut { setback: 0.0903, jaw: [Piece::Bend(0.0762, 28.6), Piece::Bend(0.1143, 60.0)], fall: (0.0889, 0.0476) };
const SNOOKER_MIDDLE: Cut =
    Cut { setback: 0.1103, jaw: [Piece::Bend(0.0794, 54.0), Piece::Bend(0.0532, 90.0)], fall: (0.0532, 0.0516) };

/// The radius, in metres, to which cloth rounds the point of a pool cushion.
const KNUCKLE: f64 = 0.003;

/// A pool pocket as the WPA's specification gives it: the facings' angle to the cushions in degrees, the mouth from
/// point to point, and the shelf from the middle of the mouth to the fall. The fall's radius is Carom's own choice.
fn pool_cut(corner: bool, angle: f64, mouth: f64, shelf: f64, radius: f64) -> Cut {
    let turn = 180.0 - angle;
    let (point, depth) = if corner {
        (mouth * FRAC_1_SQRT_2, (shelf + radius - mouth / 2.0) * FRAC_1_SQRT_2)
    } else {
        (mouth / 2.0, shelf + radius)
    };
    let setback = point + KNUCKLE * libm::tan(turn.to_radians() / 2.0);
    Cut { setback, jaw: [Piece::Bend(KNUCKLE, turn), Piece::Facing(2.0 * INCH)], fall: (radius, depth) }
}

impl Table {
    /// The playing area of a full-size snooker table, in metres.
    pub const SNOOKER_SIZE: DVec2 = dvec2(1.778, 3.569);
    /// The playing area of a nine-foot pool table, in metres.
    pub const POOL_SIZE: DVec2 = dvec2(50.0 * INCH, 100.0 * INCH);

    /// A full-size snooker table. Pockets and cushions are listed anticlockwise from the origin, and each cushion is
    /// five pieces in that order too: two arcs, a line and two arcs.
    pub fn snooker() -> Self {
        Self::with_pockets(Self::SNOOKER_SIZE, 0.036, &SNOOKER_CORNER, &SNOOKER_MIDDLE)
    }

    /// A nine-foot pool table, listed as [`Table::snooker`] is. Each jaw is a small arc and a straight facing.
    pub fn pool() -> Self {
        let corner = pool_cut(true, 142.0, 4.5 * INCH, 1.5 * INCH, 3.0 * INCH);
        let side = pool_cut(false, 104.0, 5.0 * INCH, 0.25 * INCH, 2.5 * INCH);
        Self::with_pockets(Self::POOL_SIZE, 0.635 * 2.25 * INCH, &corner, &side)
    }

    fn with_pockets(size: DVec2, nose_height: f64, corner: &Cut, middle: &Cut) -> Self {
        let DVec2 { x: w, y: l } = size;
        let mouths = [
            (dvec2(0.0, 0.0), corner, dvec2(-1.0, -1.0)),
            (dvec2(w, 0.0), corner, dvec2(1.0, -1.0)),
            (dvec2(w, l / 2.0), middle, dvec2(1.0, 0.0)),
            (dvec2(w, l), corner, dvec2(1.0, 1.0)),
            (dvec2(0.0, l), corner, dvec2(-1.0, 1.0)),
            (dvec2(0.0, l / 2.0), middle, dvec2(-1.0, 0.0)),
        ];
        let mut table = Self::pocketless(size, nose_height);
        for (index, &(start, start_cut, outward)) in mouths.iter().enumerate() {
            let (end, end_cut, _) = mouths[(index + 1) % mouths.len()];
            let along = (end - start).normalize();
            let (from, to) = (start + along * start_cut.setback, end - along * end_cut.setback);
            table.cushions.extend(start_cut.jaw(from, along.perp(), 1.0).into_iter().rev());
            table.cushions.push(Cushion::Line { from, to });
            table.cushions.extend(end_cut.jaw(to, along.perp(), -1.0));
            let (radius, depth) = start_cut.fall;
            table.pockets.push(Pocket { center: start + outward * depth, radius });
        }
        table
    }
}

impl Cut {
    /// The pieces that continue a straight face from its `end`. The face's `normal` turns anticlockwise if `sense` is 1.
    fn jaw(&self, end: DVec2, normal: DVec2, sense: f64) -> [Cushion; 2] {
        let straight = libm::atan2(normal.y, normal.x);
        let (mut point, mut angle) = (end, straight);
        self.jaw.map(|piece| match piece {
            Piece::Bend(radius, turned) => {
                let (from, to) = (angle, straight + sense * turned.to_radians());
                let center = point - radius * DVec2::from_angle(from);
                (point, angle) = (center + radius * DVec2::from_angle(to), to);
                Cushion::Arc { center, radius, start: from.min(to), sweep: (to - from).abs() }
            }
            Piece::Facing(depth) => {
                let (near, onward) = (point, DVec2::from_angle(angle + sense * FRAC_PI_2));
                point += onward * ((depth + (near - end).dot(normal)) / -onward.dot(normal));
                if sense > 0.0 {
                    Cushion::Line { from: point, to: near }
                } else {
                    Cushion::Line { from: near, to: point }
                }
            }
        })
    }
}
