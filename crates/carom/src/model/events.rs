//! What a step tells the game.

use super::parts::Parts;
use super::{Bodies, Pair};
use crate::base::ledger::clone_in_place;
use crate::base::sort;
use crate::geometry::PixelRect;
use crate::{BodyId, JointId, ShapeId, Vec2};

/// Two bodies that began or ceased to touch. `a` has the lower handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Touch {
    /// One body.
    pub a: BodyId,
    /// The other.
    pub b: BodyId,
}

/// Two shapes that began or ceased to touch, and their bodies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias = "CollisionEvent", alias = "SensorEvent")]
pub struct ShapeTouch {
    /// The body with the lower handle.
    pub a: BodyId,
    /// The other body.
    pub b: BodyId,
    /// The shape of `a`.
    pub shape_a: ShapeId,
    /// The shape of `b`.
    pub shape_b: ShapeId,
}

impl ShapeTouch {
    /// That of two parts.
    #[inline]
    pub(crate) fn of(bodies: &Bodies, parts: &Parts, [a, b]: Pair) -> Self {
        let (a, b) = (&parts[a], &parts[b]);
        let (a, b) = if a.body < b.body { (a, b) } else { (b, a) };
        Self { a: bodies.id(a.body), b: bodies.id(b.body), shape_a: a.shape_id, shape_b: b.shape_id }
    }

    #[inline]
    pub(crate) fn bodies(self) -> Touch {
        Touch { a: self.a, b: self.b }
    }

    #[inline]
    pub(crate) fn shapes(self) -> [ShapeId; 2] {
        [self.shape_a, self.shape_b]
    }

    /// If `shape` is one of the two: the other's body, and the other.
    pub fn other(self, shape: ShapeId) -> Option<(BodyId, ShapeId)> {
        let sides = [(self.shape_a, (self.b, self.shape_b)), (self.shape_b, (self.a, self.shape_a))];
        sides.into_iter().find_map(|(own, other)| (own == shape).then_some(other))
    }
}

/// A contact that closed faster than [`Settings::hit_speed`](crate::Settings::hit_speed).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The body with the lower handle.
    pub a: BodyId,
    /// The other body.
    pub b: BodyId,
    /// The shape of `a`.
    pub shape_a: ShapeId,
    /// The shape of `b`.
    pub shape_b: ShapeId,
    /// Where they met.
    pub point: Vec2,
    /// A unit vector from `a` toward `b`.
    pub normal: Vec2,
    /// How fast they were closing along the normal.
    pub speed: f32,
    /// The momentum that passed along the normal: a good measure for the volume of a sound.
    pub impulse: f32,
}

/// A joint that broke, and is gone.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointBreak {
    /// Its handle, which is now stale.
    pub joint: JointId,
    /// Its first body.
    pub a: BodyId,
    /// Its second body.
    pub b: BodyId,
    /// Where it held `b`.
    pub point: Vec2,
    /// The force that it put on `b` in its last step.
    pub force: Vec2,
    /// The torque that it put on `b` in its last step.
    pub torque: f32,
}

/// A kinematic body that passed into a dynamic one, since that had no room left to give way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crush {
    /// The dynamic body.
    pub body: BodyId,
    /// The kinematic body.
    pub by: BodyId,
}

/// What happened in the last step. Read begins, then hits, then ends, and each pair's events are in order.
///
/// Every begin gets exactly one end. A bounce begins and ends within one step.
#[derive(Debug, Default, PartialEq)]
pub struct Events {
    pub(crate) begins: Vec<Touch>,
    hits: Vec<Hit>,
    pub(crate) ends: Vec<Touch>,
    pub(crate) shape_begins: Vec<ShapeTouch>,
    pub(crate) shape_ends: Vec<ShapeTouch>,
    slept: Vec<BodyId>,
    woke: Vec<BodyId>,
    /// Bodies that have moved, though their travel does not show it. Some may come twice.
    pub(crate) placed: Vec<BodyId>,
    cuts: Vec<Cut>,
    pub(crate) joint_breaks: Vec<JointBreak>,
    crushes: Vec<Crush>,
}

clone_in_place!(Events {
    begins,
    hits,
    ends,
    shape_begins,
    shape_ends,
    slept,
    woke,
    placed,
    cuts,
    joint_breaks,
    crushes
});

impl Events {
    /// The pairs of bodies that began to touch, or to overlap where one is a sensor.
    #[doc(alias = "collision_start", alias = "begin_contact")]
    pub fn begins(&self) -> &[Touch] {
        &self.begins
    }

    /// The contacts that closed hard.
    #[doc(alias = "post_solve", alias = "contact_force")]
    pub fn hits(&self) -> &[Hit] {
        &self.hits
    }

    /// The pairs of bodies that ceased to touch. If that is because one was removed, its handle is stale.
    #[doc(alias = "collision_end", alias = "end_contact", alias = "separate")]
    pub fn ends(&self) -> &[Touch] {
        &self.ends
    }

    /// The pairs of shapes that began to touch, or to overlap where one is a sensor.
    #[doc(alias = "sensor_events", alias = "collision_events")]
    pub fn shape_begins(&self) -> &[ShapeTouch] {
        &self.shape_begins
    }

    /// The pairs of shapes that ceased to touch. If that is because one was removed, its handle is stale.
    pub fn shape_ends(&self) -> &[ShapeTouch] {
        &self.shape_ends
    }

    /// The bodies that have fallen asleep since the step before, in the order of their handles.
    pub fn slept(&self) -> &[BodyId] {
        &self.slept
    }

    /// The bodies that have woken since the step before, in the order of their handles. Being added is not waking.
    pub fn woke(&self) -> &[BodyId] {
        &self.woke
    }

    /// The bodies that were cut since the step before, or by this step's script entries.
    pub fn cuts(&self) -> &[Cut] {
        &self.cuts
    }

    /// The bodies that a kinematic one is crushing against something immovable.
    pub fn crushes(&self) -> &[Crush] {
        &self.crushes
    }

    /// The joints that broke, in the order of their handles.
    pub fn joint_breaks(&self) -> &[JointBreak] {
        &self.joint_breaks
    }
}

/// Collects what happens to contacts, and turns it into events.
#[derive(Default)]
pub(crate) struct Log {
    /// Since the last report: +1 for a contact that began, -1 for one that ended, and 0 for a bounce.
    pub changes: Vec<(ShapeTouch, i32)>,
    /// Since the last report.
    pub cuts: Vec<Cut>,
    /// The bodies that were teleported since then.
    pub placed: Vec<BodyId>,
    pub events: Events,
}

clone_in_place!(Log { changes, cuts, placed, events });

impl Log {
    pub fn start_step(&mut self) {
        self.events.begins.clear();
        self.events.hits.clear();
        self.events.ends.clear();
        self.events.shape_begins.clear();
        self.events.shape_ends.clear();
        self.events.slept.clear();
        self.events.woke.clear();
        self.events.placed.clear();
        self.events.cuts.clear();
        self.events.joint_breaks.clear();
        self.events.crushes.clear();
    }

    pub fn note_crush(&mut self, bodies: &Bodies, body: u32, by: u32) {
        let crush = Crush { body: bodies.id(body), by: bodies.id(by) };
        if !self.events.crushes.contains(&crush) {
            self.events.crushes.push(crush);
        }
    }

    /// Reports what has happened to whole bodies.
    pub fn report_bodies(&mut self, bodies: &mut Bodies) {
        let Events { cuts, placed, slept, woke, .. } = &mut self.events;
        cuts.append(&mut self.cuts);
        placed.append(&mut self.placed);
        sort::by_key(&mut bodies.stirrings, |&(body, _)| body);
        for stirrings in bodies.stirrings.chunk_by(|x, y| x.0 == y.0) {
            let (body, awake) = stirrings[0];
            // One that is as it was before has no event.
            if stirrings.last() == Some(&(body, awake)) && bodies.slot(body).is_ok() {
                if awake { &mut *woke } else { &mut *slept }.push(body);
            }
        }
        bodies.stirrings.clear();
    }

    pub fn note_teleport(&mut self, body: BodyId) {
        if self.placed.last() != Some(&body) {
            self.placed.push(body);
        }
    }

    #[inline]
    pub fn note_touch(&mut self, bodies: &Bodies, parts: &Parts, pair: Pair, change: i32) {
        self.changes.push((ShapeTouch::of(bodies, parts, pair), change));
    }

    /// `normal` points from the first of the pair toward the second.
    #[inline]
    pub fn note_hit(
        &mut self,
        (bodies, parts): (&Bodies, &Parts),
        pair: Pair,
        [point, normal]: [Vec2; 2],
        speed: f32,
        impulse: f32,
    ) {
        let ShapeTouch { a, b, shape_a, shape_b } = ShapeTouch::of(bodies, parts, pair);
        let normal = if parts[pair[0]].body == a.slot { normal } else { -normal };
        self.events.hits.push(Hit { a, b, shape_a, shape_b, point, normal, speed, impulse });
    }
}

/// What a cut did to one body.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cut {
    /// The body that was cut. Its handle is stale if nothing is left of it.
    pub body: BodyId,
    /// What is left. The first is the largest, and is `body` itself.
    pub pieces: Vec<BodyId>,
    /// For a slice, each stretch of the path inside the body, as its points of entry and exit in the world.
    pub crossings: Vec<[Vec2; 2]>,
    /// The area that a wide blade or a carve took away. For a fill it is negative.
    pub removed_area: f32,
    /// The mass of the [slivers](crate::limits::MIN_THICKNESS) that were dropped, in kg.
    pub dropped_mass: f32,
    /// The joints that were removed because their anchors were cut away.
    pub broken_joints: Vec<JointId>,
    /// The pixels that the body's sprites lost, to the tool or to other pieces.
    pub pixels: Vec<PixelChange>,
}

/// Where a sprite's mask changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PixelChange {
    /// The index that the sprite's shape had before the cut. It changes only if a shape was cut away entirely.
    pub shape: usize,
    /// The rectangle around the pixels that are no longer solid, in the whole image.
    pub rect: PixelRect,
}
