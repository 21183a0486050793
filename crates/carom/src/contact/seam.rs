//! Hides the seams where parts lie against each other: within a body, along a chain, and between fixed bodies.
//!
//! A manifold knows only its own two parts, so a box that slides over a tile meets the side of the next, and a rolling
//! ball meets its corner. Such a contact is *hidden* when a neighbouring part covers the side, or has a face that runs
//! up to the corner. It is then dropped, or, if the other body reaches into the part, restated against the neighbour's
//! surface: otherwise a sharp corner could slip down the seam. Nothing is stored, so parts can come and go.

use arrayvec::ArrayVec;
use carom_geometry::Convex;
use carom_geometry::nearest::Nearest;
use carom_geometry::real::Real;

use super::Meeting;
use super::record::frame;
use crate::broad::{Among, Pair};
use crate::tuning::CONTACT_MARGIN;
use crate::{Aabb, BodyType, Pose, Vec2, World};

/// In slops: how far outside the surface a point is probed, which is enough to clear a neighbour that is level with it.
const PROBE_DISTANCE: f32 = 2.5;

/// Looking through this many parts of a body is quicker than asking the broad phase.
const FEW_PARTS: usize = 8;

/// The most neighbours that are heeded at one point: those with the lowest numbers.
const MAX_NEIGHBOURS: usize = 16;

/// A part beside the one whose surface is in question, and its pose in that one's frame.
struct Neighbour<'a>(&'a Convex, Pose);

/// The point of a shape's surface that is nearest to a probe.
#[derive(Clone, Copy)]
struct Patch {
    at: Vec2,
    normal: Vec2,
    /// Of the probe: negative inside.
    height: f32,
    is_flat: bool,
}

impl Neighbour<'_> {
    fn patch_under(&self, probe: Vec2) -> Patch {
        let Self(convex, pose) = *self;
        let nearest = Nearest::shape_and_point(convex, pose.to_local(probe));
        let (normal, height) = (pose.rot * Vec2::from(nearest.normal), nearest.gap[0] - convex.radius());
        Patch { at: probe - height * normal, normal, height, is_flat: nearest.face_of_a }
    }
}

/// Whether `point` may be within `range` of a shape's surface, and whether it is deeper inside: a quick first test.
fn classify(convex: &Convex, point: Vec2, range: f32) -> (bool, bool) {
    let (vertices, outer, inner) = (convex.padded_vertices(), convex.radius() + range, convex.radius() - range);
    let (mut is_beyond, mut is_deep) = (false, true);
    for index in 0..convex.vertices().len() {
        let edge = vertices[(index + 1) % vertices.len()] - vertices[index];
        // Signed squares of distances from the edge's line, all scaled by the square of its length.
        let (height, scale) = ((point - vertices[index]).perp_dot(edge), edge.length_squared());
        is_beyond |= height * height.abs() > outer * outer * scale;
        is_deep &= height * height.abs() < inner * inner.abs() * scale;
    }
    (!is_beyond && !is_deep, is_deep)
}

impl World {
    /// Corrects a manifold for the seams of both its parts. Returns whether it changed, or `None` if it is hidden.
    #[inline]
    pub(crate) fn mend_seams(&self, [a, b]: Pair, meeting: &mut Meeting) -> Option<bool> {
        let mut mended = false;
        if self.parts[a].has_seams {
            mended = self.mend_side([a, b], meeting)?;
        }
        if self.parts[b].has_seams {
            let mut flipped = meeting.flipped();
            if self.mend_side([b, a], &mut flipped)? {
                (*meeting, mended) = (flipped.flipped(), true);
            }
        }
        Some(mended)
    }

    fn mend_side(&self, pair: Pair, meeting: &mut Meeting) -> Option<bool> {
        let slop = self.tuning.slop_for(self.parts.give(pair));
        // Deep in a heap or a part, the way out through a seam is better than none.
        let is_sunk = self.parts[pair[0]].is_dynamic() && meeting.gap() < -CONTACT_MARGIN * slop;
        let cover = if is_sunk { None } else { self.cover(pair, meeting, slop) };
        let Some(patch) = cover.filter(|patch| patch.height > -slop) else { return Some(false) };
        *meeting = self.restate(pair, meeting, patch, slop)?;
        Some(true)
    }

    /// The neighbouring surface that hides a manifold on the first of its parts.
    fn cover(&self, pair: Pair, meeting: &Meeting, slop: f32) -> Option<Patch> {
        let near = usize::from(meeting.separation[1] < meeting.separation[0]);
        let point = meeting.on_a(near);
        let neighbours = self.neighbours(pair, point, slop);
        if neighbours.is_empty() {
            return None;
        }
        // Leaning the probe toward the other part chooses its side of a neighbour that has no thickness.
        let middle = meeting.pose() * Aabb::around(self.parts[pair[1]].convex.vertices().iter().copied()).center();
        let lean = 0.5 * slop * (middle - point).normalize_or_zero();
        let probe = |at: Vec2, distance: f32| at + distance * meeting.normal + lean;

        let is_lone = meeting.two == 0.0 || meeting.separation[1 - near] - meeting.separation[near] > slop;
        if is_lone && meeting.frame != frame::FACE_OF_A {
            let probe = probe(point, (meeting.separation[near] + meeting.radii[1]).at_least(PROBE_DISTANCE * slop));
            let runs_up = |patch: &Patch| patch.is_flat && patch.normal.dot(point - patch.at).abs() < slop;
            let touching = neighbours.iter().filter(|neighbour| neighbour.patch_under(point).height < slop);
            if let Some(patch) = touching.map(|neighbour| neighbour.patch_under(probe)).find(runs_up) {
                return Some(patch);
            }
        }
        let buried = |neighbours: &[Neighbour], at: Vec2| {
            let patches = neighbours.iter().map(|neighbour| neighbour.patch_under(probe(at, PROBE_DISTANCE * slop)));
            patches.min_by(|a, b| a.height.total_cmp(&b.height)).filter(|patch| patch.height < 1.5 * slop)
        };
        let first = buried(&neighbours, point)?;
        if meeting.two == 0.0 {
            return Some(first);
        }
        let other = meeting.on_a(1 - near);
        let second = buried(&self.neighbours(pair, other, slop), other)?;
        Some(if second.height > first.height { second } else { first })
    }

    /// The parts around `point`, on the first of the pair, that move with it and are solid to the second.
    fn neighbours(&self, [own, other]: Pair, point: Vec2, slop: f32) -> ArrayVec<Neighbour<'_>, MAX_NEIGHBOURS> {
        let body = self.parts[own].body;
        let (pose, range) = (self.bodies.center_pose(body), (PROBE_DISTANCE + 2.0) * slop);
        let is_fixed = |body| self.bodies.body_type(body) == BodyType::Fixed;
        let mut found = ArrayVec::<(u32, Pose), MAX_NEIGHBOURS>::new();
        let mut consider = |part: u32| {
            let relative = match self.parts.tags[part as usize].body {
                _ if part == own => return,
                its_body if its_body == body => Pose::IDENTITY,
                its_body if is_fixed(body) && is_fixed(its_body) => pose.relative(self.bodies.center_pose(its_body)),
                _ => return,
            };
            let local = relative.to_local(point);
            if !self.parts.extents[part as usize].is_near(local, range) {
                return;
            }
            // Deep in a moving body, a contact is kept. In a fixed one it may be the lower end of a buried side.
            let (is_at_surface, is_deep) = classify(&self.parts[part].convex, local, range);
            let is_near = is_at_surface || (is_deep && !self.parts[own].is_dynamic());
            if is_near && self.is_solid_to([part, other]) {
                let place = found.partition_point(|entry| entry.0 < part);
                if place < MAX_NEIGHBOURS {
                    found.truncate(MAX_NEIGHBOURS - 1);
                    found.insert(place, (part, relative));
                }
            }
        };
        let siblings = &self.bodies.records[body as usize].parts;
        if is_fixed(body) || siblings.len() > FEW_PARTS {
            let among = if self.bodies.is_awake(body) { Among::Awake } else { Among::Still };
            // Twice the range covers the corners of a turned box.
            self.broad.query(self.cpu, Aabb::around([pose * point]).grown(2.0 * range), among, &mut consider);
        } else {
            siblings.iter().copied().for_each(consider);
        }
        found.into_iter().map(|(part, pose)| Neighbour(&self.parts[part].convex, pose)).collect()
    }

    fn is_solid_to(&self, pair @ [part, other]: Pair) -> bool {
        let is_above = || {
            let [own, its] = pair.map(|part| self.bodies.center_pose(self.parts[part].body));
            let bounds = self.parts[part].convex.bounds(Pose::IDENTITY);
            let (up, center) = (self.tuning.up, own.to_local(its.at));
            up.dot(center) > up.dot(bounds.min).at_least(up.dot(bounds.max))
        };
        !self.parts.has_sensor(pair)
            && self.parts.may_collide([part, other], &self.joints)
            && (!self.parts[part].one_way || is_above())
    }

    /// A manifold for the second part's deepest point against the plane of `patch`, if that point is at the first part.
    fn restate(&self, [own, other]: Pair, meeting: &Meeting, patch: Patch, slop: f32) -> Option<Meeting> {
        let (pose, normal, [own_radius, radius]) = (meeting.pose(), patch.normal, meeting.radii);
        let height = |&vertex: &Vec2| normal.dot(pose * vertex - patch.at);
        let vertex = *self.parts[other].convex.vertices().iter().min_by(|a, b| height(a).total_cmp(&height(b)))?;
        let (tip, separation) = (pose * vertex - radius * normal, height(&vertex) - radius);
        let is_at_part = Neighbour(&self.parts[own].convex, Pose::IDENTITY).patch_under(tip).height < slop;
        let anchors = [[tip - (separation + own_radius) * normal, vertex]; 2];
        let restated =
            Meeting { anchors, normal, separation: [separation; 2], frame: frame::FACE_OF_A, two: 0.0, ..*meeting };
        is_at_part.then_some(restated)
    }
}
