//! What a ray or a moving shape meets.

use std::ops::ControlFlow;

use carom_geometry::real::Real;
use carom_geometry::{Convex, Manifold, RayHit};

use super::{Overlap, Query};
use crate::base::check;
use crate::base::sort;
use crate::model::parts::Part;
use crate::{Aabb, BodyId, Pose, Ray, Result, Rot, Shape, Vec2, limits};

/// In slops: a cast shape that overlaps by no more only touches. It is a tenth of a millimetre.
const TOUCH: f32 = 0.02;

/// A small shape's touch is at most this share of its size.
const TOUCH_SHARE: f32 = 0.01;

/// A touch is at least this share of the coordinates at hand, which is their rounding error.
const ROUNDING: f32 = 2.0 * f32::EPSILON;

/// In touches: corners that are nearer to each other than this meet.
const CORNER_DISTANCE: f32 = 2.0;

/// In touches: how far back along its path a cast looks at the surface from, to see past a seam.
const STEP_BACK: f32 = 50.0;

/// Where a ray or a moving shape meets a shape of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// The body that was hit.
    pub body: BodyId,
    /// The index of the shape among the body's [shapes](crate::BodyRef::shapes).
    pub shape: usize,
    /// How far the cast went, in lengths of the ray's direction or of the shape's shift.
    pub t: f32,
    /// The point that was hit.
    pub point: Vec2,
    /// The unit vector out of the surface there, or zero if the cast started in the shape.
    pub normal: Vec2,
}

/// A point or a shape whose origin follows a ray.
struct Cast<'a> {
    ray: Ray,
    /// A ray's are one point.
    convexes: &'a [Convex],
    rot: Rot,
    is_ray: bool,
    /// How deep an overlap still counts as a touch.
    touch: f32,
}

impl Cast<'_> {
    fn pose_at(&self, t: f32) -> Pose {
        Pose { at: self.ray.at(t), rot: self.rot }
    }
}

/// A convex of a cast that meets a part. The fields are in the order that decides which is first.
#[derive(Clone, Copy)]
struct Found {
    t: f32,
    rank: u64,
    part: u32,
    own: usize,
    /// In the part's frame.
    hit: RayHit,
}

impl Found {
    fn order(&self, other: &Self) -> std::cmp::Ordering {
        let key = |found: &Self| (found.rank, found.part, found.own);
        self.t.total_cmp(&other.t).then_with(|| key(self).cmp(&key(other)))
    }
}

impl Query<'_> {
    /// The first shape that `ray` meets. A ray that starts in or on a shape hits it at once, with a zero normal.
    #[doc(alias = "raycast", alias = "ray_cast", alias = "segment_query")]
    pub fn cast_ray(&self, ray: Ray) -> Result<Option<CastHit>> {
        self.with_ray(ray, Self::first)
    }

    /// Each shape that `ray` meets, once, where it first meets it: nearest first.
    #[doc(alias = "intersect_ray")]
    pub fn cast_ray_all(&self, ray: Ray) -> Result<Vec<CastHit>> {
        self.with_ray(ray, Self::all)
    }

    /// The first shape that `shape`, which is in world coordinates, meets as it moves by `shift` without turning.
    ///
    /// Sliding along a surface or leaving it is no hit. A shape that starts in another hits it at once, with a zero
    /// normal.
    ///
    /// ```
    /// # use carom::{Body, Shape, World};
    /// let mut world = World::new();
    /// world.add(Body::fixed().with(Shape::rect(20.0, 2.0)))?;
    /// let landing = world.query().cast_shape(&Shape::circle(0.5).at([0.0, 5.5]), [0.0, -8.0])?.unwrap();
    /// assert_eq!((landing.t, landing.point.y), (0.5, 1.0));
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[doc(alias = "shapecast", alias = "shape_cast", alias = "sweep")]
    pub fn cast_shape(&self, shape: &Shape, shift: impl Into<Vec2>) -> Result<Option<CastHit>> {
        self.with_shape(shape, shift.into(), Self::first)
    }

    /// Each shape that a [moving shape](Self::cast_shape) meets, once, where it first meets it: nearest first.
    pub fn cast_shape_all(&self, shape: &Shape, shift: impl Into<Vec2>) -> Result<Vec<CastHit>> {
        self.with_shape(shape, shift.into(), Self::all)
    }

    #[inline]
    fn with_ray<T>(&self, ray: Ray, answer: impl FnOnce(&Self, &Cast) -> T) -> Result<T> {
        self.world.tuning.check_point("origin", ray.origin)?;
        self.check_shift("direction", ray.direction)?;
        check::reach("limit", ray.limit)?;
        let (convexes, touch) = (&[Convex::circle(Vec2::ZERO, 0.0)], self.touch(ray.origin, f32::INFINITY));
        Ok(answer(self, &Cast { ray, convexes, rot: Rot::IDENTITY, is_ray: true, touch }))
    }

    #[inline]
    fn with_shape<T>(&self, shape: &Shape, shift: Vec2, answer: impl FnOnce(&Self, &Cast) -> T) -> Result<T> {
        let convexes = &self.convexes_of(shape)?;
        let ray = Ray { origin: shape.at, direction: self.check_shift("shift", shift)?, limit: 1.0 };
        let bounds = convexes.iter().map(|convex| convex.bounds(Pose::IDENTITY)).fold(Aabb::EMPTY, Aabb::union);
        let touch = self.touch(shape.at + bounds.center(), bounds.size().max_element());
        Ok(answer(self, &Cast { ray, convexes, rot: Rot::new(shape.angle), is_ray: false, touch }))
    }

    /// A shift may cross the world from end to end.
    #[inline]
    fn check_shift(&self, name: &str, shift: Vec2) -> Result<Vec2> {
        check::vector(name, shift, 2.0 * limits::MAX_COORDINATE * self.world.tuning.metre)
    }

    #[inline]
    fn touch(&self, at: Vec2, size: f32) -> f32 {
        (TOUCH * self.world.tuning.slop).at_most(TOUCH_SHARE * size).at_least(ROUNDING * at.abs().max_element())
    }

    fn first(&self, cast: &Cast) -> Option<CastHit> {
        let mut first: Option<Found> = None;
        self.search(cast, |found| {
            let is_first = first.is_none_or(|first| found.order(&first).is_lt()) && self.confirms(found.part);
            first = if is_first { Some(found) } else { first };
            is_first
        });
        first.map(|found| self.report(cast, &found, |_| true))
    }

    fn all(&self, cast: &Cast) -> Vec<CastHit> {
        let mut all = Vec::new();
        self.search(cast, |found| {
            all.push(found);
            false
        });
        // Only a shape's first hit is on its surface for sure. Later ones may be on the seams between its parts.
        sort::by(&mut all, |a, b| a.rank.cmp(&b.rank).then_with(|| a.order(b)));
        all.dedup_by_key(|found| found.rank);
        all.retain(|found| self.confirms(found.part));
        sort::by(&mut all, Found::order);
        all.iter().map(|found| self.report(cast, found, |part| self.rank(part) == found.rank)).collect()
    }

    /// Offers each meeting to `ends_search`, which says whether those beyond it are of no more interest.
    #[inline]
    fn search(&self, cast: &Cast, mut ends_search: impl FnMut(Found) -> bool) {
        let (world, mut limit) = (self.world, cast.ray.limit);
        for (own, convex) in cast.convexes.iter().enumerate() {
            let bounds = convex.bounds(Pose { at: Vec2::ZERO, rot: cast.rot }).grown(cast.touch);
            world.broad.search_along(world.cpu, Ray { limit, ..cast.ray }, bounds, &mut |part| {
                if self.admits(part)
                    && let Some(hit) = self.meeting(cast, convex, part).filter(|hit| hit.t <= limit)
                    && ends_search(Found { t: hit.t + 0.0, rank: self.rank(part), part, own, hit })
                {
                    limit = hit.t;
                }
                limit
            });
        }
    }

    #[inline]
    fn meeting(&self, cast: &Cast, own: &Convex, part: u32) -> Option<RayHit> {
        let (Part { convex, has_seams, .. }, frame) = (&self.world.parts[part], self.frame(part));
        let ray = cast.ray.to_local(frame);
        if cast.is_ray {
            convex.cast_ray(ray).or_else(|| has_seams.then(|| graze(convex, frame, ray))?)
        } else {
            convex.cast_convex(own, frame.rot.inverse() * cast.rot, ray, cast.touch)
        }
    }

    /// Describes a meeting in world coordinates. `is_neighbour` says which parts may hide a seam of the one hit.
    fn report(&self, cast: &Cast, found: &Found, is_neighbour: impl Fn(u32) -> bool) -> CastHit {
        let (part, own, frame) = (&self.world.parts[found.part], &cast.convexes[found.own], self.frame(found.part));
        let pose = Pose { at: found.hit.point, rot: frame.rot.inverse() * cast.rot };
        let point = match *own.vertices() {
            [center] => pose * center - own.radius() * found.hit.normal,
            _ => contact_point(&Manifold::between(&part.convex, Pose::IDENTITY, own, pose), cast.touch),
        };
        let mut normal = frame.rot * found.hit.normal;
        let has_seams = part.has_seams || cast.convexes.len() > 1;
        if has_seams && normal != Vec2::ZERO && corners_meet(&part.convex, own, pose, CORNER_DISTANCE * cast.touch) {
            normal = self.outer_normal(cast, found.t, frame * point, is_neighbour).unwrap_or(normal);
        }
        let Overlap { body, shape } = self.ranked(found.rank);
        CastHit { body, shape, t: found.t, point: frame * point, normal }
    }

    /// Where two sharp corners meet, either of two sides may be said to be hit, and one may be a seam. From a little way
    /// back, the nearest of all the surfaces that meet at `point` is a true one.
    fn outer_normal(&self, cast: &Cast, t: f32, point: Vec2, is_neighbour: impl Fn(u32) -> bool) -> Option<Vec2> {
        let (pose, range) = (cast.pose_at(t), 2.0 * CORNER_DISTANCE * cast.touch);
        let back = Pose { at: pose.at - STEP_BACK * cast.touch * cast.ray.direction.normalize_or_zero(), ..pose };
        let is_at_point = |convex: &Convex, frame: Pose| convex.distance(frame.to_local(point)) <= range;
        let mut nearest = (f32::INFINITY, u32::MAX, None);
        let _ = self.each_part(Aabb::new(point, point).grown(range), false, is_at_point, |part| {
            for own in cast.convexes.iter().filter(|own| is_neighbour(part) && is_at_point(own, pose)) {
                let manifold = Manifold::between(&self.world.parts[part].convex, self.frame(part), own, back);
                if (manifold.separation(), part) < (nearest.0, nearest.1) {
                    nearest = (manifold.separation(), part, Some(manifold.normal));
                }
            }
            ControlFlow::Continue(())
        });
        nearest.2.filter(|normal| nearest.0 > 0.0 && normal.dot(cast.ray.direction) < 0.0)
    }
}

/// The first corner that a ray misses only by rounding error. Tiles that are meant to meet may leave so wide a crack.
#[inline]
fn graze(convex: &Convex, frame: Pose, ray: Ray) -> Option<RayHit> {
    let length_squared = ray.direction.length_squared();
    let passing = convex.vertices().iter().filter_map(|&corner| {
        let crack = 2.0 * ROUNDING * (corner.abs() + frame.at.abs()).max_element();
        let miss = ray.direction.perp_dot(corner - ray.origin);
        let t = || ray.direction.dot(corner - ray.origin) / length_squared;
        (miss * miss <= crack * crack * length_squared).then(t).filter(|&t| t > 0.0).map(|t| (t, corner))
    });
    let (t, point) = passing.min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(RayHit { t, point, normal: -ray.direction.normalize_or_zero() })
}

/// The nearest point on a manifold's first shape, or the middle of two faces that lie flat on each other.
pub(crate) fn contact_point(manifold: &Manifold, touch: f32) -> Vec2 {
    match manifold.points() {
        [near, far] if far.separation - near.separation <= touch => near.on_a.midpoint(far.on_a),
        points => points[0].on_a,
    }
}

#[inline]
fn corners_meet(convex: &Convex, other: &Convex, pose: Pose, range: f32) -> bool {
    let is_at_corner =
        |point: Vec2| convex.vertices().iter().any(|vertex| vertex.distance_squared(point) <= range * range);
    other.vertices().iter().any(|&vertex| is_at_corner(pose * vertex))
}
