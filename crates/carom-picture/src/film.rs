//! A run, kept as poses. It is drawn afterwards, once it is known where the action was.

use std::collections::HashMap;
use std::sync::Arc;

use carom::{Aabb, Action, BodyId, BodyRef, BodyType, JointKind, JointRef, Pose, ScriptEntry, Vec2, World, YAxis};

use crate::figure::Figure;
use crate::images::Images;
use crate::palette::Ink;

/// The highest rate that divides 60 Hz and that browsers play GIFs at, in frames a second.
const FRAME_RATE: f64 = 30.0;
/// The longest film, in seconds. A longer run is sped up to fit.
const MAX_SECONDS: f64 = 20.0;
/// The most bodies and joints in all frames together, which bounds memory, drawing time and file size. A film of
/// 10,000 bodies has at most 150 frames.
const MAX_POSES: usize = 1_500_000;
/// The fewest frames that a crowded film is thinned to.
const MIN_FRAMES: usize = 30;
/// How long the path of a slice glows, in seconds: just long enough to be seen.
const GLOW_SECONDS: f64 = 0.3;
/// With more bodies than this, a colour for each looks like noise. They get bands, which show how they mix.
const CROWD: usize = 200;

/// A figure of the film, at a pose.
#[derive(Clone, Copy, PartialEq)]
pub struct Placed {
    pub figure: u32,
    pub pose: Pose,
}

/// A joint of the film.
pub struct Tie {
    pub anchors: [Vec2; 2],
    /// The line of its rope, rod or spring: empty if it has none.
    pub line: Vec<Vec2>,
    /// For each moving body that lies away from its anchor, as a pendulum's bob does: its centre.
    pub far_bodies: [Option<Vec2>; 2],
}

impl Tie {
    fn new(world: &World, joint: &JointRef, alpha: f32) -> Self {
        let (anchors, bodies) = (joint.anchors(), joint.bodies());
        // Where a point of either body was, `alpha` of the way through the last step.
        let rewound = |end: usize, point: Vec2| match world.body(bodies[end]) {
            Ok(body) if end == 1 || bodies[0] != bodies[1] => body.pose_between(alpha) * body.pose().to_local(point),
            // A drag joint's first anchor is its target, which is on no body.
            _ => point,
        };
        let far_body = |end: usize| {
            let body = world.body(bodies[end]).ok().filter(|body| body.body_type() != BodyType::Fixed)?;
            let near = body.bounds().grown(0.1 * body.bounds().size().max_element());
            (!near.contains(Aabb::new(anchors[end], anchors[end]))).then(|| rewound(end, body.center()))
        };
        let has_line = !matches!(joint.kind(), JointKind::Hinge | JointKind::Weld | JointKind::Gear { .. });
        let mut line: Vec<_> = joint.path().filter(|_| has_line).collect();
        let drawn = [0, 1].map(|end| rewound(end, anchors[end]));
        if let [first, .., last] = &mut line[..] {
            [*first, *last] = drawn;
        }
        Self { anchors: drawn, line, far_bodies: [0, 1].map(far_body) }
    }
}

pub struct Frame {
    pub step: u64,
    /// The fixed bodies, shared with the frame before unless they have changed.
    pub scenery: Arc<Vec<Placed>>,
    pub movers: Vec<Placed>,
    pub joints: Vec<Tie>,
}

/// The poses of a world's bodies and joints, over a run or at one moment.
pub struct Film {
    pub(crate) figures: Vec<Figure>,
    pub(crate) frames: Vec<Frame>,
    pub(crate) images: Images,
    /// The step and path of each slice in the script.
    beams: Vec<(u64, Vec<Vec2>)>,
    pub(crate) y_axis: YAxis,
    /// The world's units in a metre.
    pub(crate) metre: f32,
    hz: f64,
    /// Steps from one frame to the next.
    stride: u64,
    /// Bodies and joints in all frames together.
    poses: usize,
    latest_figures: HashMap<BodyId, u32>,
    /// The body that each piece was cut from, or an earlier one that has been filmed.
    parents: HashMap<BodyId, BodyId>,
    /// The box that is divided into bands of colour, if the world starts crowded.
    crowd: Option<Aabb>,
    /// `None` if hues go by handle, since there is no earlier frame to remember them from.
    hues_dealt: Option<usize>,
}

impl Film {
    /// Starts with the world as it is now, for a run of at most `steps`.
    pub fn new(world: &World, steps: u64, script: &[ScriptEntry], images: Images) -> Self {
        let dynamic = || world.bodies().filter(|body| body.body_type() == BodyType::Dynamic);
        let crowd = (dynamic().count() > CROWD).then(|| Aabb::around(dynamic().map(|body| body.center())));
        let mut film = Self { crowd, ..Self::blank(world, steps, script, images) };
        film.shoot(world, 1.0);
        film
    }

    /// One frame, `alpha` of the way through the world's last step. A body has the same colour in every snapshot.
    pub fn snapshot(world: &World, alpha: f32, images: Images) -> Self {
        let mut film = Self { hues_dealt: None, ..Self::blank(world, 0, &[], images) };
        film.shoot(world, alpha);
        film
    }

    fn blank(world: &World, steps: u64, script: &[ScriptEntry], images: Images) -> Self {
        let settings = world.settings();
        let hz = f64::from(settings.hz);
        let stride = (hz / FRAME_RATE).round().max((steps as f64 / (MAX_SECONDS * FRAME_RATE)).ceil()).max(1.0);
        let beams = script.iter().filter_map(|entry| match &entry.action {
            Action::Slice(slice) => Some((entry.step, slice.path.clone())),
            _ => None,
        });
        Self {
            figures: Vec::new(),
            frames: Vec::new(),
            images,
            beams: beams.collect(),
            y_axis: settings.y_axis,
            metre: settings.pixels_per_meter,
            hz,
            stride: stride as u64,
            poses: 0,
            latest_figures: HashMap::new(),
            parents: HashMap::new(),
            crowd: None,
            hues_dealt: Some(0),
        }
    }

    /// How many frames it has.
    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    /// Takes a frame if one is due, or if this is the `last` step.
    pub fn watch(&mut self, world: &World, last: bool) {
        for cut in world.events().cuts() {
            let parent = self.parents.get(&cut.body).copied().unwrap_or(cut.body);
            self.parents.extend(cut.pieces.iter().map(|&piece| (piece, parent)));
        }
        let first = self.frames[0].step;
        if (world.steps() - first).is_multiple_of(self.stride) && self.is_full() {
            self.stride *= 2;
            self.frames.retain(|frame| (frame.step - first).is_multiple_of(self.stride));
            self.poses = (0..self.frames.len()).map(|index| self.poses_in(index)).sum();
        }
        if (world.steps() - first).is_multiple_of(self.stride) || last {
            self.shoot(world, 1.0);
        }
    }

    fn is_full(&self) -> bool {
        self.poses > MAX_POSES && self.frames.len() >= 2 * MIN_FRAMES
    }

    /// When a frame is shown, in seconds from the start of the film.
    pub(crate) fn time_of(&self, frame: &Frame) -> f64 {
        let steps_to = |frame: &Frame| (frame.step - self.frames[0].step) as f64;
        steps_to(frame) / self.hz.max(steps_to(self.last_frame()) / MAX_SECONDS)
    }

    /// The paths of the slices that still glow in a frame, each with its brightness from 0 to 1.
    pub(crate) fn beams_in(&self, frame: &Frame) -> impl Iterator<Item = (&[Vec2], f32)> {
        self.beams.iter().filter_map(move |(step, path)| {
            let brightness = 1.0 - frame.step.checked_sub(*step)? as f64 / (GLOW_SECONDS * self.hz);
            (brightness > 0.0).then_some((&path[..], brightness as f32))
        })
    }

    pub(crate) fn last_frame(&self) -> &Frame {
        &self.frames[self.frames.len() - 1]
    }

    pub(crate) fn figure(&self, placed: &Placed) -> &Figure {
        &self.figures[placed.figure as usize]
    }

    fn shoot(&mut self, world: &World, alpha: f32) {
        let (mut scenery, mut movers) = (Vec::new(), Vec::new());
        for body in world.bodies().filter(|body| body.is_enabled() && !body.shapes().is_empty()) {
            let placed = Placed { figure: self.figure_of(world, &body), pose: body.pose_between(alpha) };
            if body.body_type() == BodyType::Fixed { &mut scenery } else { &mut movers }.push(placed);
        }
        let unchanged = self.frames.last().map(|frame| &frame.scenery).filter(|before| ***before == scenery);
        let scenery = unchanged.cloned().unwrap_or_else(|| Arc::new(scenery));
        let joints: Vec<_> = world.joints().map(|joint| Tie::new(world, &joint, alpha)).collect();
        self.frames.push(Frame { step: world.steps(), scenery, movers, joints });
        self.poses += self.poses_in(self.frames.len() - 1);
    }

    /// The bodies and joints that a frame adds to the film.
    fn poses_in(&self, index: usize) -> usize {
        let Frame { scenery, movers, joints, .. } = &self.frames[index];
        let is_shared = self.frames[..index].last().is_some_and(|before| Arc::ptr_eq(&before.scenery, scenery));
        movers.len() + joints.len() + if is_shared { 0 } else { scenery.len() }
    }

    fn figure_of(&mut self, world: &World, body: &BodyRef) -> u32 {
        let ink = match self.latest_figures.get(&body.id()).map(|&index| (index, &self.figures[index as usize])) {
            Some((index, seen)) if seen.shapes == body.shapes() && seen.body_type == body.body_type() => return index,
            Some((_, seen)) if seen.body_type == body.body_type() => seen.ink,
            _ => self.choose_ink(world, body),
        };
        let index = self.figures.len() as u32;
        self.figures.push(Figure::new(body.shapes(), body.body_type(), ink, body.pose()));
        if let Some(outdated) = self.latest_figures.insert(body.id(), index) {
            self.figures[outdated as usize].shapes = Vec::new();
        }
        index
    }

    fn choose_ink(&mut self, world: &World, body: &BodyRef) -> Ink {
        let asked_for = body.data()["color"].as_str().and_then(Ink::named);
        let parent = self.parents.get(&body.id()).and_then(|parent| self.latest_figures.get(parent));
        let parent =
            parent.map(|&index| &self.figures[index as usize]).filter(|seen| seen.body_type == body.body_type());
        asked_for.or(parent.map(|seen| seen.ink)).unwrap_or_else(|| match body.body_type() {
            BodyType::Fixed => Ink::Stone,
            BodyType::Kinematic => Ink::Mist,
            BodyType::Dynamic => Ink::HUES[self.band_of(body.center()).unwrap_or_else(|| self.deal_hue(world, body))],
        })
    }

    /// The band of the starting crowd that holds a point, counted from the top of the screen.
    fn band_of(&self, point: Vec2) -> Option<usize> {
        let crowd = self.crowd.filter(|crowd| self.frames.is_empty() && crowd.size().y > 0.0)?;
        let from_top = if self.y_axis == YAxis::Up { crowd.max.y - point.y } else { point.y - crowd.min.y };
        Some(((from_top / crowd.size().y * Ink::HUES.len() as f32) as usize).min(Ink::HUES.len() - 1))
    }

    fn deal_hue(&mut self, world: &World, body: &BodyRef) -> usize {
        let turn = match &mut self.hues_dealt {
            Some(dealt) => std::mem::replace(dealt, *dealt + 1),
            // The pieces of a named body share its hue.
            None => body.origin().and_then(|name| world.find(name)).unwrap_or(body.id()).index(),
        };
        turn % Ink::HUES.len()
    }
}
