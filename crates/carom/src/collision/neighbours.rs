//! The parts that lie against a point of another part's surface.

use arrayvec::ArrayVec;
use carom_geometry::Convex;
use carom_geometry::nearest::Nearest;
use carom_geometry::real::Real;

use super::Space;
use super::broad::Among;
use crate::model::Pair;
use crate::{Aabb, BodyType, Pose, Vec2};

/// Looking through this many parts of a body is quicker than asking the broad phase.
const FEW_PARTS: usize = 8;

/// The most neighbours that are heeded at one point: those with the lowest numbers.
const MAX_NEIGHBOURS: usize = 16;

/// The cosine of the angle within which two faces lie flat against each other: 8°.
const FLAT_AGAINST: f32 = 0.99;

/// A part beside the one whose surface is in question, and its pose in that one's frame.
struct Neighbour<'a>(&'a Convex, Pose);

/// The parts around one point of a body.
pub(super) struct Neighbours<'a> {
    space: &'a Space<'a>,
    body: u32,
    parts: ArrayVec<u32, MAX_NEIGHBOURS>,
}

impl Neighbour<'_> {
    /// See [`Neighbours::rise`].
    fn rise(&self, point: Vec2, normal: Vec2, slop: f32) -> f32 {
        let Self(convex, pose) = *self;
        let (point, normal) = (pose.to_local(point), pose.rot.inverse() * normal);
        if classify(convex, point, slop) == (false, false) {
            return -1.0;
        }
        let nearest = Nearest::shape_and_point(convex, point);
        let height = nearest.gap[0] - convex.radius();
        if height.abs() >= slop {
            return -height.signum();
        }
        let lies_over = |(start, edge): (Vec2, Vec2)| {
            let length = edge.length();
            edge.perp_dot(normal) > FLAT_AGAINST * length && (point - start).perp_dot(edge) > -slop * length
        };
        if convex.vertices().len() > 2 && edges(convex).any(lies_over) {
            return 1.0;
        }
        // Measuring from its own surface, a neighbour that is out of line by less than the slop is level.
        let ways = convex.vertices().iter().map(|&vertex| vertex - Vec2::from(nearest.on_a[0]));
        ways.map(|way| normal.dot(way) / way.length().at_least(slop)).fold(-1.0, f32::at_least)
    }
}

impl Neighbours<'_> {
    /// How steeply a neighbour within `slop` of `point` goes on from there toward `normal`: the sine of its angle above
    /// the surface. It is 1 where a neighbour lies over it, however thin, and -1 where there is none.
    pub fn rise(&self, point: Vec2, normal: Vec2, slop: f32) -> f32 {
        let neighbours = self.parts.iter().map(|&part| &self.space.parts[part]);
        let neighbours = neighbours.map(|part| Neighbour(&part.convex, self.pose_of(part.body)));
        neighbours.map(|neighbour| neighbour.rise(point, normal, slop)).fold(-1.0, f32::at_least)
    }

    #[inline]
    fn pose_of(&self, body: u32) -> Pose {
        let bodies = self.space.bodies;
        if body == self.body {
            Pose::IDENTITY
        } else {
            bodies.center_pose(self.body).relative(bodies.center_pose(body))
        }
    }

    fn add(&mut self, part: u32) {
        if self.parts.try_push(part).is_err()
            && let Some(highest) = self.parts.iter_mut().max()
        {
            *highest = part.min(*highest);
        }
    }
}

/// Where each edge of a core starts, and the way to its end.
pub(super) fn edges(convex: &Convex) -> impl Iterator<Item = (Vec2, Vec2)> {
    let vertices = convex.padded_vertices();
    (0..convex.vertices().len())
        .map(|index| (vertices[index], vertices[(index + 1) % vertices.len()] - vertices[index]))
}

/// Whether `point` may be within `range` of a shape's surface, and whether it is deeper inside: a quick first test.
fn classify(convex: &Convex, point: Vec2, range: f32) -> (bool, bool) {
    let (outer, inner) = (convex.radius() + range, convex.radius() - range);
    let (mut is_beyond, mut is_deep) = (false, true);
    for (start, edge) in edges(convex) {
        // Signed squares of distances from the edge's line, all scaled by the square of its length.
        let (height, scale) = ((point - start).perp_dot(edge), edge.length_squared());
        is_beyond |= height * height.abs() > outer * outer * scale;
        is_deep &= height * height.abs() < inner * inner.abs() * scale;
    }
    (!is_beyond && !is_deep, is_deep)
}

impl Space<'_> {
    /// The parts within `range` of `point`, on the first of the pair, that move with it and are solid to the second.
    pub(super) fn neighbours(&self, [own, other]: Pair, point: Vec2, range: f32) -> Neighbours<'_> {
        let body = self.parts[own].body;
        let is_fixed = |body| self.bodies.body_type(body) == BodyType::Fixed;
        let mut found = Neighbours { space: self, body, parts: ArrayVec::new() };
        let mut consider = |part: u32, its_body: u32| {
            let local = if its_body == body { point } else { found.pose_of(its_body).to_local(point) };
            if (part != own) & self.parts.extents[part as usize].is_near(local, range) {
                // Deep in a moving body, a contact is kept. In a fixed one it may be the lower end of a buried side.
                let (is_at_surface, is_deep) = classify(&self.parts[part].convex, local, range);
                if (is_at_surface || is_deep && !self.parts[own].is_dynamic()) && self.is_solid_to(own, [part, other]) {
                    found.add(part);
                }
            }
        };
        match &self.bodies.records[body as usize].parts[..] {
            siblings if siblings.len() <= FEW_PARTS && !is_fixed(body) => {
                siblings.iter().for_each(|&part| consider(part, body))
            }
            _ => {
                let among = if self.bodies.is_awake(body) { Among::Awake } else { Among::Still };
                // Twice the range covers the corners of a turned box.
                let around = Aabb::around([self.bodies.center_pose(body) * point]).grown(2.0 * range);
                self.broad.query(self.cpu, around, among, |part| {
                    let its_body = self.parts.tags[part as usize].body;
                    if its_body == body || (is_fixed(body) && is_fixed(its_body)) {
                        consider(part, its_body);
                    }
                });
            }
        }
        found
    }

    /// Whether a neighbour of `own` stops `other`. A one-way part does if `own` is one too, since then neither stops
    /// what the other lets through. The pre-solve hook may let anything through, so the same goes for a part that has it.
    fn is_solid_to(&self, own: u32, pair @ [part, other]: Pair) -> bool {
        let is_above = || {
            let [own, its] = pair.map(|part| self.bodies.center_pose(self.parts[part].body));
            let bounds = self.parts[part].convex.bounds(Pose::IDENTITY);
            let (up, center) = (self.tuning.up, own.to_local(its.at));
            up.dot(center) > up.dot(bounds.min).at_least(up.dot(bounds.max))
        };
        !self.parts.has_sensor(pair)
            && self.parts.may_collide([part, other], self.joints)
            && (!self.parts[part].one_way || self.parts[own].one_way || is_above())
            && (!self.parts[part].pre_solve || self.parts[own].pre_solve || is_above())
    }
}
