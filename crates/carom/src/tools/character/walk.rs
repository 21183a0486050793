//! Where one step takes a character.
//!
//! It is carried by its ground and moved out of whatever it overlaps. Then it goes sideways and vertically in separate
//! passes, the higher first. Kept apart, each has a simple rule, and neither turns into the other: standing on a slope
//! never slides it down, and running at a steep one never lifts it.

use carom_geometry::real::Real;

use super::surroundings::{Contact, Heed, Surroundings};
use crate::model::parts::reach;
use crate::{Character, Rot, Vec2};

/// The most surfaces that one pass turns at: enough for ground that is traced by the pixel, at a run.
const MAX_TURNS: usize = 16;

/// A normal this much short of the cosine of the steepest ground still counts, so that the limit itself does.
const COSINE_ROUNDING: f32 = 1e-4;

/// In step heights: how far a character is lifted to get over a step. The lower tries fit under a lintel, and the last,
/// which is raised to a clearance, takes it over the seams between tiles.
const LIFTS: [f32; 4] = [1.0, 0.5, 0.25, 0.0];

/// Sliding uses up a move without getting so far down. This many times a depth is enough to reach it at 30°.
const SLIDE_ALLOWANCE: f32 = 4.0;

/// In half widths: how far beyond a step ground is looked for. A rounded foot, or a bevelled edge, has none at once.
const FOOTHOLDS: [f32; 4] = [0.0, 0.25, 0.5, 1.0];

/// In clearances: how far a character sinks at once into a one-way platform that it drops through, which then no longer
/// holds it even on a slope.
const DROP: f32 = 3.0;

/// How a character walks.
#[derive(Clone, Copy)]
pub(super) struct Gait {
    /// A unit vector, or zero without gravity.
    pub up: Vec2,
    /// The cosine and sine of the steepest ground.
    slope: Rot,
    step_height: f32,
    snap_distance: f32,
}

impl Gait {
    pub fn new(&Character { max_slope, step_height, snap_distance, .. }: &Character, up: Vec2) -> Self {
        Self { up, slope: Rot::new(max_slope), step_height, snap_distance }
    }

    /// The farthest that a character looks when it means to move by `shift`.
    pub fn range(&self, shift: Vec2) -> f32 {
        shift.length() / self.slope.cos + self.step_height.at_least(self.snap_distance)
    }

    /// Whether a surface is level enough to stop a move along `direction`, up or down, rather than to turn it aside.
    fn stops(&self, direction: Vec2, normal: Vec2) -> bool {
        -direction.dot(normal) >= self.slope.cos - COSINE_ROUNDING
    }

    fn is_ground(&self, normal: Vec2) -> bool {
        self.stops(-self.up, normal)
    }
}

/// What came of a slide.
struct Slide {
    end: Vec2,
    /// What it first touched.
    first: Option<Contact>,
    /// What ended it early: a level surface, or the second side of a wedge.
    stop: Option<Contact>,
}

pub(super) struct Walk<'a> {
    around: &'a Surroundings,
    gait: Gait,
    /// How far the character has come.
    at: Vec2,
    ground: Option<Contact>,
    wall: Option<Contact>,
    ceiling: Option<Contact>,
    is_crushed: bool,
    has_stepped: bool,
}

/// What came of a [`Walk`].
pub(super) struct Way {
    pub at: Vec2,
    pub ground: Option<Contact>,
    pub wall: Option<Contact>,
    pub ceiling: Option<Contact>,
    pub is_crushed: bool,
    /// Whether it went up a step.
    pub has_stepped: bool,
}

impl Way {
    /// The debris that stopped the character, if any did, and the direction in which to kick it. What hangs from joints
    /// is never kicked from underfoot, since it may be a bridge.
    pub fn debris(&self, around: &Surroundings, up: Vec2) -> Option<(Contact, Vec2)> {
        let wall = self.wall.map(|wall| (wall, -wall.normal.reject_from_normalized(up).normalize_or_zero()));
        let ground = self.ground.filter(|ground| around.is_loose(ground)).map(|ground| (ground, -up));
        [self.ceiling.map(|ceiling| (ceiling, up)), wall, ground]
            .into_iter()
            .flatten()
            .find(|it| around.is_debris(&it.0))
    }
}

impl<'a> Walk<'a> {
    pub fn new(around: &'a Surroundings, gait: Gait) -> Self {
        Self {
            around,
            gait,
            at: Vec2::ZERO,
            ground: None,
            wall: None,
            ceiling: None,
            is_crushed: false,
            has_stepped: false,
        }
    }

    pub fn way(self) -> Way {
        let Self { at, ground, wall, ceiling, is_crushed, has_stepped, .. } = self;
        Way { at, ground, wall, ceiling, is_crushed, has_stepped }
    }

    /// Goes along with the ground, and gets out of whatever that leaves it in. In a crush, fixed bodies win.
    pub fn ride(&mut self, carried: Vec2) {
        self.at = self.slide(self.at, carried, Heed::Fixed, false).end;
        for _ in 0..MAX_TURNS {
            let Some((depth, contact @ Contact { normal, .. })) = self.deepest() else { return };
            // Leaving a slope along its normal would be creeping down it.
            let up = self.gait.up;
            let out = if self.gait.is_ground(normal) { depth / normal.dot(up) * up } else { depth * normal };
            let is_fixed = self.around.is_fixed(&contact);
            self.at = if is_fixed { self.at + out } else { self.slide(self.at, out, Heed::Fixed, false).end };
        }
        self.is_crushed = self.deepest().is_some_and(|(depth, _)| depth > self.around.clearance());
    }

    fn deepest(&self) -> Option<(f32, Contact)> {
        self.around.deepest(self.at, |normal| self.gait.is_ground(normal))
    }

    /// Moves with no up or down.
    pub fn glide(&mut self, shift: Vec2) {
        let Slide { end, first, stop } = self.slide(self.at, shift, Heed::All, false);
        (self.at, self.wall) = (end, stop.or(first));
    }

    /// Moves under gravity. `footing` is the point of the world that it stands on, unless it jumps.
    pub fn travel(&mut self, shift: Vec2, footing: Option<Vec2>, drops: bool) {
        let up = self.gait.up;
        let (rise, sideways) = (shift.dot(up), shift.reject_from_normalized(up));
        if let Some(footing) = footing.filter(|_| !(drops && self.drop_through())) {
            let foot = self.at.dot(up) - reach(&self.around.own, -up);
            self.stride(sideways, (footing - self.around.origin).dot(up).at_least(foot) - foot);
        } else if rise > 0.0 {
            let jump = self.slide(self.at, rise * up, Heed::All, true);
            (self.at, self.wall) = self.advance(jump.end, sideways);
            self.ceiling = jump.stop;
        } else {
            (self.at, self.wall) = self.advance(self.at, sideways);
        }
        if self.ground.is_none() && rise < 0.0 {
            let fall = self.slide(self.at, rise * up, Heed::All, true);
            (self.at, self.ground) = (fall.end, fall.stop);
        }
    }

    /// Sinks into the ground, if all of that is one-way.
    fn drop_through(&mut self) -> bool {
        let (down, depth) = (-self.gait.up, DROP * self.around.clearance());
        let drops = self.around.cast(self.at, down, depth, Heed::TwoWay).is_none();
        self.at += if drops { depth * down } else { Vec2::ZERO };
        drops
    }

    /// Walks on the ground, whose point under the character is `perch` above its lowest point.
    fn stride(&mut self, sideways: Vec2, perch: f32) {
        let (Gait { up, slope, step_height, snap_distance }, start) = (self.gait, self.at);
        (self.at, self.wall) = self.advance(start, sideways);
        if self.wall.is_some_and(|wall| self.around.bears(&wall)) {
            let left = sideways - (self.at - start).reject_from_normalized(up);
            let over =
                |share: &f32| self.step_up(left, (share * (perch + step_height)).at_least(self.around.clearance()));
            if let Some(ground) = LIFTS.iter().find_map(over) {
                self.has_stepped = true;
                return (self.at, self.ground, self.wall) = (ground.at, Some(ground), None);
            }
        }
        let downhill = if snap_distance > 0.0 { sideways.length() * slope.sin / slope.cos } else { 0.0 };
        self.ground = self.footing(snap_distance.at_least(downhill).at_least(self.around.clearance()));
        self.at = self.ground.map_or(self.at, |ground| ground.at);
    }

    /// Where the character comes to stand if it goes over a step of at most `height`.
    fn step_up(&self, sideways: Vec2, height: f32) -> Option<Contact> {
        let (up, around, forward) = (self.gait.up, self.around, sideways.try_normalize()?);
        let top =
            around.cast(self.at, up, height, Heed::All).map_or(self.at + (height + around.hair()) * up, |hit| hit.at);
        let (over, _) = self.advance(top, sideways);
        if (over - top).dot(forward) < 0.5 * around.hair().at_most(sideways.length()) {
            return None;
        }
        let drop = |from: Vec2| around.cast(from, -up, (from - self.at).dot(up) + around.clearance(), Heed::All);
        let half_width = 0.5 * (reach(&around.own, forward) + reach(&around.own, -forward));
        let foothold = FOOTHOLDS.iter().find_map(|share| {
            let (above, _) = self.advance(over, share * half_width * forward);
            let landing = around.past_seam(drop(above)?, -up);
            // A rounded foot fits over an edge that is higher than it was lifted.
            let highest = over.dot(up) - reach(&around.own, -up) + around.clearance();
            (self.gait.is_ground(landing.normal) && around.point(&landing).dot(up) <= highest).then_some(landing)
        })?;
        let rest = drop(over)?;
        Some(Contact { normal: if self.gait.is_ground(rest.normal) { rest.normal } else { foothold.normal }, ..rest })
    }

    /// What the character would rest on, if there is ground within `depth` below. That may be the edge of a stair, which
    /// is too steep by itself.
    fn footing(&self, depth: f32) -> Option<Contact> {
        let (down, hair) = (-self.gait.up, self.around.hair());
        let Slide { first, stop, .. } = self.slide(self.at, SLIDE_ALLOWANCE * depth * down, Heed::All, true);
        let (first, stop) = (first?, stop.filter(|stop| (stop.at - self.at).dot(down) <= depth + hair)?);
        Some(if first.at.distance(stop.at) > hair { Contact { normal: stop.normal, ..first } } else { stop })
    }

    /// Goes sideways, and up any ground in the way. Returns where it ends, and the wall that stopped it.
    fn advance(&self, mut at: Vec2, sideways: Vec2) -> (Vec2, Option<Contact>) {
        let Some(forward) = sideways.try_normalize() else { return (at, None) };
        let (goal, mut direction) = ((at + sideways).dot(forward), forward);
        for _ in 0..MAX_TURNS {
            let distance = (goal - at.dot(forward)) / direction.dot(forward);
            if distance <= 0.0 {
                break;
            }
            let Some(hit) = self.around.cast(at, direction, distance, Heed::All) else {
                return (at + distance * direction, None);
            };
            if !self.gait.is_ground(hit.normal) {
                return (hit.at, Some(hit));
            }
            (at, direction) = (hit.at, hit.normal.perp() * hit.normal.perp_dot(forward).signum());
        }
        (at, None)
    }

    /// Moves by `shift`, sliding along what is in the way. If it `is_vertical`, level surfaces stop it.
    fn slide(&self, from: Vec2, shift: Vec2, heed: Heed, is_vertical: bool) -> Slide {
        let (mut slide, mut left) = (Slide { end: from, first: None, stop: None }, shift);
        let Some(aim) = shift.try_normalize() else { return slide };
        for _ in 0..MAX_TURNS {
            let (direction, distance) = left.normalize_and_length();
            if distance == 0.0 {
                return Slide { stop: None, ..slide };
            }
            let Some(hit) = self.around.cast(slide.end, direction, distance, heed) else {
                return Slide { end: slide.end + left, stop: None, ..slide };
            };
            let hit = if is_vertical { self.around.past_seam(hit, aim) } else { hit };
            left =
                ((distance - hit.at.distance(slide.end)).at_least(0.0) * direction).reject_from_normalized(hit.normal);
            slide = Slide { end: hit.at, first: slide.first.or(Some(hit)), stop: Some(hit) };
            if (is_vertical && self.gait.stops(aim, hit.normal)) || left.dot(aim) < 0.0 {
                break;
            }
        }
        slide
    }
}
