//! The boundary of a rounded shape, as a ring of points.

use std::f64::consts::TAU;

use glam::{DVec2, Vec2};

use crate::{Convex, ring};

/// Edges in a whole turn by default: the outline then strays from an arc by under 0.1% of its radius.
const EDGES_PER_TURN: f64 = 64.0;

/// The fewest edges in a turn that still look round, and the most that f32 can keep convex.
const EDGES_PER_TURN_RANGE: (f64, f64) = (8.0, 1024.0);

/// A vertex of a core, with the arc that rounding puts about it.
pub(crate) struct Corner {
    pub at: DVec2,
    /// The vertex that follows.
    pub next: DVec2,
    /// The outward normal of the edge that arrives, where the arc starts.
    pub normal_in: DVec2,
    /// The outward normal of the edge that leaves, where the arc ends.
    pub normal_out: DVec2,
    /// The arc's angle in radians.
    pub angle: f64,
}

impl Convex {
    /// The boundary as a ring that turns left, with 64 edges to a whole turn of rounding. A segment gives its two ends.
    ///
    /// Arcs are crossed, not inscribed, so that the ring has the shape's area and cutting a ball loses no mass.
    ///
    /// ```
    /// use carom_geometry::{Convex, Region};
    /// let disc = Region::new(&Convex::circle([0.0, 0.0], 1.0).outline(), &[])?;
    /// assert!((disc.area() - std::f32::consts::PI).abs() < 1e-5);
    /// # Ok::<(), carom_geometry::Error>(())
    /// ```
    pub fn outline(&self) -> Vec<Vec2> {
        self.outline_in_steps(TAU / EDGES_PER_TURN)
    }

    /// The [`outline`](Self::outline) with as few edges as keep it within `tolerance` of the true boundary, but from 8
    /// to 1,024 to a whole turn.
    pub fn outline_within(&self, tolerance: f32) -> Vec<Vec2> {
        // A chord over the angle a lies r·a²/8 inside its arc.
        let step = (8.0 * f64::from(tolerance) / f64::from(self.radius())).sqrt();
        let (fewest, most) = EDGES_PER_TURN_RANGE;
        self.outline_in_steps(if step > TAU / most { step.min(TAU / fewest) } else { TAU / most })
    }

    fn outline_in_steps(&self, max_step: f64) -> Vec<Vec2> {
        let radius = f64::from(self.radius());
        if radius <= 0.0 {
            return self.vertices().to_vec();
        }
        let mut points = Vec::new();
        for corner in self.corners() {
            let edges = (corner.angle / max_step).ceil().max(2.0);
            let step = corner.angle / edges;
            let (sin, cos) = libm::sincos(step);
            let stretch = if sin > 0.0 { step / sin } else { 1.0 };
            let is_circle = corner.at == corner.next;
            // The ends of an arc stay on the straight sides; the points between move out to make up the area.
            let bulge = match is_circle {
                true => stretch.sqrt(),
                false => edges * stretch / (1.0 + (1.0 + (edges - 2.0) * edges * stretch).sqrt()),
            };
            let mut normal = corner.normal_in;
            let mut push = |offset: DVec2| points.push((corner.at + radius * offset).as_vec2());
            push(if is_circle { bulge * normal } else { normal });
            for _ in 1..edges as usize {
                normal = DVec2::new(cos, sin).rotate(normal);
                push(bulge * normal);
            }
            if !is_circle {
                push(corner.normal_out);
            }
        }
        points
    }

    pub(crate) fn corners(&self) -> impl Iterator<Item = Corner> {
        let core = self.vertices();
        let count = core.len();
        (0..count).map(move |i| {
            let [last, at, next] = [ring::before(i, count), i, ring::after(i, count)].map(|k| core[k].as_dvec2());
            let normal_in = (last - at).perp().normalize_or(DVec2::X);
            let normal_out = (at - next).perp().normalize_or(DVec2::X);
            let bend = || libm::atan2(normal_in.perp_dot(normal_out).abs(), normal_in.dot(normal_out));
            Corner { at, next, normal_in, normal_out, angle: if count == 1 { TAU } else { bend() } }
        })
    }
}
