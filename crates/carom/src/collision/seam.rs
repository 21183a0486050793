//! Hides the seams where parts lie against each other: within a body, along a chain, and between fixed bodies.
//!
//! A manifold knows only its own two parts, so a box that slides over a tile meets the side of the next, and a rolling
//! ball meets its corner. A corner is *hidden* when a neighbouring part goes on from it toward the other body, which
//! must meet that neighbour first. A side is hidden when neighbours cover it at every point of the manifold.
//!
//! A hidden contact is restated against the part's open face where that matters: when the other body reaches into the
//! part, or a sharp corner could slip down the seam, and when the face rises ahead like a ramp. Otherwise it is dropped.
//! Nothing is stored, so parts can come and go.

use std::cell::LazyCell;

use carom_geometry::nearest::Nearest;

use super::neighbours::{Neighbours, edges};
use super::{Manifold, Space};
use crate::model::tuning::CONTACT_MARGIN;
use crate::model::{Pair, frame};
use crate::{Aabb, Vec2};

/// A neighbour that rises by less is level: the sine of a twentieth of a degree, which is above rounding error.
const LEVEL: f32 = 1e-3;

/// A neighbour that rises from a face by more than this, the sine of 30°, covers it. The far side of a valley rises
/// less wherever a body can touch both sides at their join.
const COVERING: f32 = 0.5;

/// In slops: how far from its end a face is tested for cover, which is enough to clear a wall that stands on that end.
const INSET: f32 = 2.5;

/// A point of a manifold on the part in question, and the parts around it.
struct Spot<'a> {
    at: Vec2,
    neighbours: Neighbours<'a>,
}

/// A face of a part that nothing covers.
#[derive(Clone, Copy)]
struct OpenFace {
    /// A point of its surface.
    at: Vec2,
    normal: Vec2,
    /// Whether it meets its neighbour in a hollow.
    is_ramp: bool,
}

impl Space<'_> {
    /// Corrects a manifold for the seams of both its parts. Returns whether it changed, or `None` if it is hidden.
    #[inline]
    pub(crate) fn mend_seams(&self, [a, b]: Pair, manifold: &mut Manifold) -> Option<bool> {
        let mut mended = false;
        if self.parts[a].has_seams {
            mended = self.mend_side([a, b], manifold)?;
        }
        if self.parts[b].has_seams {
            let mut flipped = manifold.flipped();
            if self.mend_side([b, a], &mut flipped)? {
                (*manifold, mended) = (flipped.flipped(), true);
            }
        }
        Some(mended)
    }

    fn mend_side(&self, pair: Pair, manifold: &mut Manifold) -> Option<bool> {
        let slop = self.tuning.slop_for(self.parts.max_penetration(pair));
        // Deep in a heap, the way out through a seam is better than none.
        if self.parts[pair[0]].is_dynamic() && manifold.gap() < -CONTACT_MARGIN * slop {
            return Some(false);
        }
        let near = usize::from(manifold.separation[1] < manifold.separation[0]);
        let spot = |point: usize| {
            let at = manifold.on_a(point);
            Spot { at, neighbours: self.neighbours(pair, at, (INSET + 1.0) * slop) }
        };
        let (first, second) = (spot(near), LazyCell::new(|| spot(1 - near)));
        if !self.is_hidden(manifold, &first, &second, slop) {
            return Some(false);
        }
        let through_second = || (manifold.two != 0.0).then(|| self.open_face(pair, manifold, &second, slop)).flatten();
        match self.open_face(pair, manifold, &first, slop).or_else(through_second) {
            Some(face) => *manifold = self.restate(pair, manifold, face, slop)?,
            // So it is for a body that is buried among the parts.
            None => return (manifold.gap() < -slop && !self.is_one_way(pair)).then_some(false),
        }
        Some(true)
    }

    /// Whether neighbours hide a manifold, given its nearer point and its other.
    fn is_hidden<'a, F: FnOnce() -> Spot<'a>>(
        &self,
        manifold: &Manifold,
        first: &Spot,
        second: &LazyCell<Spot<'a>, F>,
        slop: f32,
    ) -> bool {
        let rise = |spot: &Spot| spot.neighbours.rise(spot.at, manifold.normal, slop);
        let is_lone = manifold.two == 0.0 || (manifold.separation[0] - manifold.separation[1]).abs() > slop;
        if is_lone && manifold.frame != frame::FACE_OF_A {
            return rise(first) > LEVEL;
        }
        // Prediction has a sliding body sink by a step of gravity, and so graze the top of a side that nothing covers.
        let is_graze = manifold.on_a(0).distance(manifold.on_a(1)) < slop + self.tuning.sag;
        match rise(first) > COVERING {
            is_covered if manifold.two == 0.0 || is_covered == is_graze => is_covered,
            _ => rise(second) > COVERING,
        }
    }

    /// Of the first part's open faces through a spot, the one that looks most toward the second part.
    fn open_face(&self, pair: Pair, manifold: &Manifold, spot: &Spot, slop: f32) -> Option<OpenFace> {
        let Spot { at: point, ref neighbours } = *spot;
        let convex = &self.parts[pair[0]].convex;
        let middle = manifold.pose() * Aabb::around(self.parts[pair[1]].convex.vertices().iter().copied()).center();
        let open = |(start, edge): (Vec2, Vec2)| {
            let along = edge.try_normalize()?;
            let (normal, length) = (-along.perp(), edge.length());
            let (at, inset) = (start + convex.radius() * normal, (INSET * slop).min(0.5 * length));
            let inner = at + along.dot(point - at).min(length - inset).max(inset) * along;
            let is_open = normal.dot(point - at).abs() < slop
                && normal.dot(middle - at) > 0.0
                && neighbours.rise(inner, normal, slop.min(0.5 * inset)) <= COVERING;
            is_open.then_some((at, normal))
        };
        let faces = edges(convex).filter_map(open);
        let (at, normal) = faces.max_by(|a, b| a.1.dot(middle - a.0).total_cmp(&b.1.dot(middle - b.0)))?;
        Some(OpenFace { at, normal, is_ramp: neighbours.rise(point, normal, slop) > LEVEL })
    }

    /// A manifold for the second part's deepest point against the plane of `face`, if it needs one.
    fn restate(&self, [own, other]: Pair, manifold: &Manifold, face: OpenFace, slop: f32) -> Option<Manifold> {
        let (pose, normal, [own_radius, radius]) = (manifold.pose(), face.normal, manifold.radii);
        let height = |&vertex: &Vec2| normal.dot(pose * vertex - face.at);
        let vertex = *self.parts[other].convex.vertices().iter().min_by(|a, b| height(a).total_cmp(&height(b)))?;
        let (tip, height, gap) = (pose * vertex - radius * normal, height(&vertex) - radius, manifold.gap());
        // Far from the part its plane may run through open space, and far behind the plane the tip is not at this face.
        let range = if face.is_ramp { radius + gap.max(0.0) + CONTACT_MARGIN * slop } else { slop };
        let spot = tip - height.min(0.0) * normal;
        let is_near = Nearest::shape_and_point(&self.parts[own].convex, spot).gap[0] - own_radius < range;
        let is_in_front = height > -CONTACT_MARGIN * slop || gap < -slop;
        // It never claims a deeper overlap than there is, which would push pieces that fit exactly apart.
        let separation = height.max(gap.min(0.0));
        let anchors = [[tip - (separation + own_radius) * normal, vertex]; 2];
        let restated =
            Manifold { anchors, normal, separation: [separation; 2], frame: frame::FACE_OF_A, two: 0.0, ..*manifold };
        (is_near && is_in_front).then_some(restated)
    }
}
