use std::f64::consts::TAU;

use glam::DVec2;

use super::{BallSet, MAX_CUE_SPEED, MAX_OFFSET, Stroke, Zone};
use crate::error::{Error, Result, check_range, require};
use crate::{Ball, Event, Shot, Simulator};

/// The index of the cue ball.
pub const CUE: usize = 0;
/// Balls with a gap of no more than this touch, in metres.
const TOUCHING: f64 = 1e-6;
/// The rings on which a free place is looked for: how many, the metres between them, and the places on each.
const RINGS: (u32, f64, u32) = (300, 0.002, 72);

/// Where the balls of a [`Shot`] are, by index. `None` is off the table.
pub fn layout_of<const BALLS: usize>(balls: impl IntoIterator<Item = Ball>) -> [Option<DVec2>; BALLS] {
    let mut layout = [None; BALLS];
    layout.iter_mut().zip(balls).for_each(|(place, ball)| *place = (!ball.potted).then_some(ball.at));
    layout
}

/// How the balls lie, in any game: a position's geometry without its rules.
#[derive(Clone, Copy, Debug)]
pub struct Lie<'a> {
    /// The table that they are on.
    pub simulator: &'static Simulator,
    /// By index. `None` is off the table, which for the cue ball is in hand.
    pub balls: &'a [Option<DVec2>],
    /// Where the cue ball may be put, if it is in hand.
    pub zone: Zone,
    /// The balls on.
    pub(crate) on: BallSet,
}

impl Lie<'_> {
    pub(crate) fn radius(&self) -> f64 {
        self.simulator.physics.radius
    }

    /// Every index but the cue ball's.
    pub(crate) fn objects(&self) -> BallSet {
        BallSet::range(CUE + 1, self.balls.len())
    }

    /// The indices of the balls on.
    pub fn balls_on(&self) -> impl Iterator<Item = usize> + use<> {
        self.on.iter()
    }

    /// Whether the cue ball is to be placed.
    pub fn in_hand(&self) -> bool {
        self.balls[CUE].is_none()
    }

    /// Whether balls at these two places would touch.
    pub(crate) fn touch(&self, a: DVec2, b: DVec2) -> bool {
        let reach = 2.0 * self.radius() + TOUCHING;
        a.distance_squared(b) <= reach * reach
    }

    /// Whether a ball put here would touch no other.
    pub(crate) fn is_vacant(&self, at: DVec2) -> bool {
        !self.balls.iter().flatten().any(|&ball| self.touch(ball, at))
    }

    /// Whether the cue ball, being in hand, may be put here.
    pub fn can_place(&self, at: DVec2) -> bool {
        self.in_hand() && self.zone.contains(at) && self.is_vacant(at)
    }

    /// The place nearest to `wish`, within a few millimetres, where the cue ball may be put. `None` unless in hand.
    pub fn nearest_place(&self, wish: DVec2) -> Option<DVec2> {
        self.in_hand().then(|| self.nearest_vacancy(wish)).flatten()
    }

    /// The place nearest to `wish`, anywhere on the table, where there is room for this ball.
    pub fn nearest_room(&self, ball: usize, wish: DVec2) -> Option<DVec2> {
        let mut others = self.balls.to_vec();
        *others.get_mut(ball)? = None;
        Lie { balls: &others, zone: Zone::table(self.simulator, f64::INFINITY), ..*self }.nearest_vacancy(wish)
    }

    fn nearest_vacancy(&self, wish: DVec2) -> Option<DVec2> {
        let (start, (rings, step, places)) = (self.zone.nearest(wish), RINGS);
        let ring = |ring: u32| {
            let angles = (0..places).map(move |place| TAU * f64::from(place) / f64::from(places));
            angles.map(move |angle| start + DVec2::from_angle(angle) * (step * f64::from(ring)))
        };
        (0..rings).flat_map(ring).find(|&at| self.zone.contains(at) && self.is_vacant(at))
    }

    /// Simulates a stroke and changes nothing: for an aiming guide, or to replay a shot.
    /// The shot's balls have the same indices as these.
    pub fn simulate<N>(&self, stroke: &Stroke<N>) -> Result<Shot> {
        self.check_stroke(stroke)?;
        self.simulator.strike(&self.ball_states(stroke.place), CUE, &stroke.strike)
    }

    pub(crate) fn ball_states(&self, place: Option<DVec2>) -> Vec<Ball> {
        let places = std::iter::once(self.balls[CUE].or(place)).chain(self.balls[CUE + 1..].iter().copied());
        places.map(|at| Ball { potted: at.is_none(), ..Ball::at(at.unwrap_or_default()) }).collect()
    }

    fn check_stroke<N>(&self, stroke: &Stroke<N>) -> Result<()> {
        check_range("speed", stroke.strike.speed, 0.0..=MAX_CUE_SPEED)?;
        require(
            stroke.strike.offset() <= MAX_OFFSET + 1e-9,
            "side and top put the tip more than half a radius from the centre",
        )?;
        let misplaced = match self.zone {
            Zone::D { .. } => "the cue ball must be placed in the D, touching no other ball",
            zone if zone == Zone::table(self.simulator, f64::INFINITY) => {
                "the cue ball must be placed between the cushions, touching no other ball"
            }
            Zone::Rect { .. } => "the cue ball must be placed behind the head string, touching no other ball",
        };
        match (self.in_hand(), stroke.place) {
            (true, Some(at)) => require(self.can_place(at), misplaced),
            (true, None) => Err(Error::Invalid("the cue ball is in hand: the stroke needs a place")),
            (false, place) => require(place.is_none(), "the cue ball is not in hand, so it cannot be placed"),
        }
    }

    /// Refuses an account of a stroke that could not have been played from here.
    pub(crate) fn check_shot<N>(&self, stroke: &Stroke<N>, events: &[Event], rest: &[Option<DVec2>]) -> Result<()> {
        self.check_stroke(stroke)?;
        Lie { balls: rest, ..*self }.check()?;
        let mut named = events.iter().flat_map(|event| event.kind.balls());
        require(named.all(|&ball| ball < self.balls.len()), "an event names a ball that does not exist")
    }

    /// Refuses balls that overlap, or are not on the cloth.
    pub(crate) fn check(&self) -> Result<()> {
        self.simulator.check_balls(&self.ball_states(None))
    }
}
