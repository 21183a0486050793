//! What is at a place, and what is nearest to it.

use std::ops::ControlFlow;

use carom_geometry::{Convex, Manifold};

use super::Query;
use crate::base::check;
use crate::base::simd::{BUNDLE, ones};
use crate::model::solid::Solid;
use crate::{Aabb, BodyId, Error, Pose, Result, Shape, Vec2};

/// Results that there is room for at first. Growing a list to this size costs more than finding them.
const USUAL_RESULTS: usize = 128;

/// A shape of a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Overlap {
    /// Its body.
    pub body: BodyId,
    /// Its index among the body's [shapes](crate::BodyRef::shapes).
    pub shape: usize,
}

/// The point of a world's shapes that is closest to another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Closest {
    /// The body that it is on.
    pub body: BodyId,
    /// The index of the shape among the body's [shapes](crate::BodyRef::shapes).
    pub shape: usize,
    /// The point. Shapes are filled, so in one it is the point that was asked about.
    pub point: Vec2,
    /// How far apart the two are.
    pub distance: f32,
}

impl Query<'_> {
    /// The shapes that `point` is in or on, in the order of their bodies' handles.
    #[doc(alias = "point_query", alias = "test_point", alias = "intersect_point", alias = "pick")]
    pub fn at_point(&self, point: impl Into<Vec2>) -> Result<Vec<Overlap>> {
        let point = self.world.tuning.check_point("point", point.into())?;
        let holds = |convex: &Convex, frame: Pose| convex.contains(frame.to_local(point));
        let mut ranks = Vec::new();
        self.collect(Aabb::new(point, point), false, holds, &mut ranks);
        Ok(self.in_order(ranks))
    }

    /// The shapes that share a point with a box, in the order of their bodies' handles. The test is of each shape
    /// itself, not of a box around it.
    #[doc(alias = "query_aabb", alias = "overlap_aabb")]
    pub fn in_box(&self, bounds: Aabb) -> Result<Vec<Overlap>> {
        let tuning = &self.world.tuning;
        if !tuning.check_point("min", bounds.min)?.cmple(tuning.check_point("max", bounds.max)?).all() {
            return Err(Error::invalid("max", format!("{} is less than min, {}", bounds.max, bounds.min)));
        }
        let mut ranks = Vec::new();
        self.collect(bounds, true, |convex, frame| meets_box(convex, frame, bounds), &mut ranks);
        Ok(self.in_order(ranks))
    }

    /// The shapes that share a point with `shape`, which is in world coordinates, in the order of their bodies' handles.
    #[doc(alias = "overlap_shape", alias = "intersect_shape")]
    pub fn overlapping(&self, shape: &Shape) -> Result<Vec<Overlap>> {
        let (pose, mut ranks) = (shape.pose(), Vec::new());
        for own in &self.convexes_of(shape)? {
            self.collect(own.bounds(pose), false, |convex, frame| meet(convex, frame, own, pose), &mut ranks);
        }
        Ok(self.in_order(ranks))
    }

    /// Whether [`overlapping`](Self::overlapping) would find anything. It stops at the first.
    pub fn overlaps(&self, shape: &Shape) -> Result<bool> {
        let pose = shape.pose();
        Ok(self.convexes_of(shape)?.iter().any(|own| {
            let test = |convex: &Convex, frame| meet(convex, frame, own, pose);
            self.each_part(own.bounds(pose), false, test, |_| ControlFlow::Break(())).is_break()
        }))
    }

    /// The point of any shape that is closest to `point`, if one is within `range`, which may be infinite.
    #[doc(alias = "project_point", alias = "nearest")]
    pub fn closest_point(&self, point: impl Into<Vec2>, range: f32) -> Result<Option<Closest>> {
        let world = self.world;
        let point = world.tuning.check_point("point", point.into())?;
        let mut best = (check::reach("range", range)?, u64::MAX, None);
        world.broad.search_around(world.cpu, point, range, &mut |part| {
            if self.admits(part) {
                let distance = world.parts[part].convex.distance(self.frame(part).to_local(point));
                let found = (distance, self.rank(part), Some(part));
                if found < best && self.confirms(part) {
                    best = found;
                }
            }
            best.0
        });
        let (distance, rank, Some(part)) = best else { return Ok(None) };
        let (Overlap { body, shape }, frame) = (self.ranked(rank), self.frame(part));
        let outside = || frame * world.parts[part].convex.closest_point(frame.to_local(point));
        Ok(Some(Closest { body, shape, point: if distance > 0.0 { outside() } else { point }, distance }))
    }

    /// The convex parts of a shape that a question is about, in its own frame.
    pub(super) fn convexes_of(&self, shape: &Shape) -> Result<Vec<Convex>> {
        let solid = Solid::new(shape, &self.world.tuning).map_err(|error| error.within("shape"))?;
        Ok(solid.convexes.into_iter().map(|(_, convex)| convex).collect())
    }

    /// Visits the chosen parts that pass `test`, which none outside `bounds` does. If it is `filled`, all inside do.
    #[inline]
    pub(crate) fn each_part(
        &self,
        bounds: Aabb,
        filled: bool,
        test: impl Fn(&Convex, Pose) -> bool,
        mut visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let world = self.world;
        world.broad.search_within(world.cpu, bounds, &mut |parts, overlapping, inside| {
            let certain = if filled { overlapping & inside } else { 0 };
            let doubtful = ones(overlapping & !certain).filter(|&lane| {
                let part = parts[lane % BUNDLE];
                self.admits(part) && test(&world.parts[part].convex, self.frame(part))
            });
            let found = doubtful.fold(certain, |found, lane| found | 1 << lane);
            let found = ones(found).map(|lane| parts[lane % BUNDLE]);
            found.filter(|&part| self.admits(part) && self.confirms(part)).try_for_each(&mut visit)
        })
    }

    #[inline]
    fn collect(&self, bounds: Aabb, filled: bool, test: impl Fn(&Convex, Pose) -> bool, ranks: &mut Vec<u64>) {
        ranks.reserve(USUAL_RESULTS);
        let _ = self.each_part(bounds, filled, test, |part| {
            ranks.push(self.rank(part));
            ControlFlow::Continue(())
        });
    }

    fn in_order(&self, mut ranks: Vec<u64>) -> Vec<Overlap> {
        ranks.sort_unstable();
        ranks.dedup();
        ranks.into_iter().map(|rank| self.ranked(rank)).collect()
    }
}

fn meet(a: &Convex, pose_a: Pose, b: &Convex, pose_b: Pose) -> bool {
    Manifold::between(a, pose_a, b, pose_b).separation() <= 0.0
}

#[inline]
fn meets_box(convex: &Convex, frame: Pose, bounds: Aabb) -> bool {
    let gap = |vertex: Vec2| (bounds.min - vertex).max(vertex - bounds.max).max(Vec2::ZERO).length_squared();
    if convex.vertices().iter().any(|&vertex| gap(frame * vertex) <= convex.radius() * convex.radius()) {
        return true;
    }
    let own = convex.bounds(frame);
    own.overlaps(bounds) && {
        // The corners of a box that is far larger than the part would round the answer away.
        let around = own.grown(own.size().max_element());
        let near = Aabb::new(bounds.min.max(around.min), bounds.max.min(around.max));
        meet(convex, frame, &Convex::rect(near.size().x, near.size().y).tidied(), Pose::new(near.center(), 0.0))
    }
}
