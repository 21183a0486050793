//! How well an engine simulated a scene, judged from poses alone. No engine's collision code is used.

use std::collections::HashSet;

use bench_protocol::plan::{BodyType, Change, Form, Plan};
use bench_protocol::{Frame, State};
use carom::{Aabb, Pose, Vec2, vec2};
use serde::{Deserialize, Serialize};

/// Metres. Shapes this near count as touching, so that an engine is credited for contacts with no overlap.
const TOUCHING: f32 = 0.005;

/// Lengths in metres, or `None` where the scene has nothing to measure.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Quality {
    /// The 99th percentile of depth, over the touching pairs of shapes in all frames.
    pub overlap: Option<f32>,
    /// The mean over frames of the farthest that any body is from where it began.
    pub drift: Option<f32>,
    /// The 99th percentile of the gap between a hinge's anchors, over all frames.
    pub joint_error: Option<f32>,
}

/// Every point within `radius` of a convex core, which turns left.
struct Piece {
    body: usize,
    filter: usize,
    core: Vec<Vec2>,
    radius: f32,
}

/// What quality is measured on: every shape and joint that the plan ever adds.
pub struct Model<'a> {
    plan: &'a Plan,
    dynamic: Vec<bool>,
    pieces: Vec<Piece>,
    /// The step after which each hinge exists, and each of its bodies with the local anchor.
    hinges: Vec<(u64, [(usize, Vec2); 2])>,
    /// Jointed pairs of bodies, which may overlap.
    exempt: HashSet<[usize; 2]>,
}

impl<'a> Model<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let mut model =
            Self { plan, dynamic: Vec::new(), pieces: Vec::new(), hinges: Vec::new(), exempt: HashSet::new() };
        // Each body's first pose, and the last step at which it is sure to be there.
        let mut placed = Vec::new();
        for &(step, ref change) in &plan.script {
            match change {
                Change::Add(body) => {
                    for shape in body.shapes.iter().filter(|shape| !shape.sensor) {
                        let piece = |(core, radius)| Piece { body: placed.len(), filter: shape.filter, core, radius };
                        model.pieces.extend(cores(&shape.form).into_iter().map(piece));
                    }
                    model.dynamic.push(body.body_type == BodyType::Dynamic);
                    let until = if body.body_type == BodyType::Fixed { u64::MAX } else { step };
                    placed.push(((body.at, body.angle), Some(until)));
                }
                Change::AddHinge(hinge) => {
                    let [a, b] = hinge.bodies;
                    model.exempt.extend([[a, b], [b, a]].into_iter().filter(|_| !hinge.collide));
                    // The anchors of a hinge between bodies that have moved differ by engine, so it is not measured.
                    if hinge.bodies.iter().all(|&body| placed[body].1 >= Some(step)) {
                        let [on_a, on_b] = hinge.frames([placed[a].0, placed[b].0]);
                        model.hinges.push((step, [(a, on_a.0.into()), (b, on_b.0.into())]));
                    }
                }
                Change::Set { body, at, angle, .. } if at.is_some() || angle.is_some() => placed[*body].1 = None,
                Change::Set { .. } | Change::Remove(_) => {}
            }
        }
        model
    }

    /// Judges frames that are `every` steps apart. The first tenth is passed over, as scenes may start overlapping.
    pub fn judge(&self, frames: &[Frame], every: u64, stacked: bool) -> Quality {
        let (mut depths, mut gaps, mut drifts) = (Vec::new(), Vec::new(), Vec::new());
        for (index, frame) in frames.iter().enumerate().skip(1 + frames.len() / 10) {
            let poses: Vec<_> = frame.iter().map(|state| state.map(|state| Pose::new(state.at, state.angle))).collect();
            self.find_depths(&poses, &mut depths);
            let hinges = self.hinges.iter().filter(|(added, _)| *added <= index as u64 * every);
            gaps.extend(
                hinges.filter_map(|&(_, [(a, on_a), (b, on_b)])| Some((poses[a]? * on_a).distance(poses[b]? * on_b))),
            );
            let moved = |(then, now): (&Option<State>, &Option<Pose>)| Some((*now)?.at.distance((*then)?.at.into()));
            drifts.extend(frames[0].iter().zip(&poses).filter_map(moved).max_by(f32::total_cmp));
        }
        let drift = stacked.then(|| drifts.iter().sum::<f32>() / drifts.len() as f32);
        Quality { overlap: percentile_99(depths), drift, joint_error: percentile_99(gaps) }
    }

    fn find_depths(&self, poses: &[Option<Pose>], depths: &mut Vec<f32>) {
        let place = |piece: &Piece| {
            let pose = (*poses.get(piece.body)?)?;
            let core: Vec<Vec2> = piece.core.iter().map(|&point| pose * point).collect();
            Some((Aabb::around(core.iter().copied()).grown(piece.radius + TOUCHING), Piece { core, ..*piece }))
        };
        let mut placed: Vec<_> = self.pieces.iter().filter_map(place).collect();
        placed.sort_unstable_by(|a, b| a.0.min.x.total_cmp(&b.0.min.x));
        for (index, (bounds, a)) in placed.iter().enumerate() {
            for (other, b) in placed[index + 1..].iter().take_while(|(other, _)| other.min.x <= bounds.max.x) {
                if bounds.overlaps(*other) && self.collide(a, b) {
                    let depth = a.radius + b.radius - separation(&a.core, &b.core);
                    depths.extend((depth > -TOUCHING).then_some(depth.max(0.0)));
                }
            }
        }
    }

    fn collide(&self, a: &Piece, b: &Piece) -> bool {
        a.body != b.body
            && (self.dynamic[a.body] || self.dynamic[b.body])
            && self.plan.filters[a.filter].accepts[b.filter]
            && !self.exempt.contains(&[a.body, b.body])
    }
}

fn cores(form: &Form) -> Vec<(Vec<Vec2>, f32)> {
    let vectors = |points: &[[f32; 2]]| points.iter().map(|&point| point.into()).collect::<Vec<Vec2>>();
    match *form {
        Form::Circle { center, radius } => vec![(vectors(&[center]), radius)],
        Form::Rect { center, angle, size, radius } => {
            let corners = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];
            vec![(corners.map(|corner| Pose::new(center, angle) * (corner * Vec2::from(size))).into(), radius)]
        }
        Form::Capsule { from, to, radius } => vec![(vectors(&[from, to]), radius)],
        Form::Segment { from, to } => vec![(vectors(&[from, to]), 0.0)],
        Form::Polygon { ref points, radius } => vec![(vectors(points), radius)],
        Form::Loop { ref points } => edges(&vectors(points)).map(|(from, to)| (vec![from, to], 0.0)).collect(),
    }
}

fn edges(ring: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    (0..ring.len()).map(|i| (ring[i], ring[(i + 1) % ring.len()]))
}

/// The distance between two convex cores, or minus the shortest move that parts them.
fn separation(a: &[Vec2], b: &[Vec2]) -> f32 {
    let both_ways = || [(a, b), (b, a)].into_iter().flat_map(|(own, other)| edges(own).map(move |edge| (edge, other)));
    let clearance = |((from, to), other): ((Vec2, Vec2), &[Vec2])| {
        let inward = (to - from).perp().try_normalize()?;
        other.iter().map(|&point| inward.dot(from - point)).reduce(f32::min)
    };
    let distances = both_ways().flat_map(|((from, to), other)| {
        let along = move |point: Vec2| (point - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
        other.iter().map(move |&point| (point - from).distance((to - from) * along(point).clamp(0.0, 1.0)))
    });
    let inside =
        both_ways().filter_map(clearance).reduce(f32::max).filter(|&widest| widest < 0.0 && a.len() + b.len() > 3);
    inside.unwrap_or_else(|| distances.fold(f32::INFINITY, f32::min))
}

fn percentile_99(mut values: Vec<f32>) -> Option<f32> {
    let rank = (values.len() * 99).div_ceil(100).checked_sub(1)?;
    Some(*values.select_nth_unstable_by(rank, f32::total_cmp).1)
}

#[cfg(test)]
mod tests {
    use carom::{Joint, Scene, Shape};

    use super::*;
    use crate::lower::lower;
    use crate::scenes::{falling, ground, loose};

    fn square(x: f32, y: f32) -> Vec<Vec2> {
        cores(&Form::Rect { center: [x, y], angle: 0.0, size: [2.0, 2.0], radius: 0.0 }).remove(0).0
    }

    fn frame(places: &[[f32; 2]]) -> Frame {
        let state = |&at| State {
            at,
            angle: 0.0,
            center: at,
            velocity: [0.0; 2],
            spin: 0.0,
            mass: 1.0,
            inertia: 1.0,
            asleep: false,
        };
        places.iter().map(state).map(Some).collect()
    }

    #[test]
    fn separation_is_a_distance_or_a_depth() {
        assert_eq!(separation(&square(0.0, 0.0), &square(5.0, 6.0)), 5.0);
        assert_eq!(separation(&square(0.0, 0.0), &square(1.75, 0.5)), -0.25);
        assert_eq!(separation(&square(0.0, 0.0), &[vec2(0.0, 0.5)]), -0.5);
        assert_eq!(separation(&[vec2(0.0, 0.0)], &[vec2(3.0, 4.0)]), 5.0);
        assert_eq!(separation(&[vec2(0.0, 0.0), vec2(1.0, 0.0)], &[vec2(3.0, 0.0), vec2(4.0, 0.0)]), 2.0);
        assert_eq!(separation(&[vec2(-4.0, 0.0), vec2(4.0, 0.0)], &[vec2(0.0, -0.5), vec2(0.0, 3.0)]), -0.5);
    }

    #[test]
    fn each_figure_is_what_the_poses_show() {
        let ball = |name, x| loose(Shape::circle(1.0), [x, 1.0]).name(name);
        let bodies = [ground([Shape::segment([-9.0, 0.0], [9.0, 0.0])]), ball("a", 0.0), ball("b", 1.0)];
        let plan = lower(&Scene { joints: vec![Joint::hinge("a", "b", [0.5, 1.0])], ..falling(bodies) }).unwrap();
        let frames = [frame(&[[0.0, 0.0], [0.0, 1.0], [1.0, 1.0]]), frame(&[[0.0, 0.0], [0.0, 0.875], [1.0, 1.5]])];
        let Quality { overlap, drift, joint_error } = Model::new(&plan).judge(&frames, 1, true);
        assert_eq!([overlap, drift, joint_error], [0.125, 0.5, 0.625].map(Some));
    }
}
