use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::leg::Leg;
use crate::{Ball, Physics};

/// Something that can be heard.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// Seconds since the shot began.
    pub time: f64,
    /// What happened, and to which balls.
    #[serde(flatten)]
    pub kind: EventKind,
    /// The strength, in m/s: the closing speed of an impact, or the speed of a ball that is struck or potted.
    pub speed: f64,
    /// The point of an impact, or the centre of a ball that is struck or potted.
    pub at: DVec2,
}

/// The kinds of [`Event`]. Balls are given by their index in the list that the shot began with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum EventKind {
    /// The cue struck a ball.
    Strike {
        /// The ball struck.
        ball: usize,
    },
    /// Two balls met.
    Ball {
        /// The lower index comes first.
        balls: [usize; 2],
    },
    /// A ball met a cushion or a jaw.
    Cushion {
        /// The ball that bounced.
        ball: usize,
        /// An index into [`Table::boundary`](crate::Table::boundary).
        cushion: usize,
    },
    /// A ball fell.
    Pot {
        /// The ball that fell.
        ball: usize,
        /// An index into [`Table::pockets`](crate::Table::pockets).
        pocket: usize,
    },
}

impl EventKind {
    /// The one or two balls concerned.
    pub fn balls(&self) -> &[usize] {
        match self {
            Self::Ball { balls } => balls,
            Self::Strike { ball } | Self::Cushion { ball, .. } | Self::Pot { ball, .. } => std::slice::from_ref(ball),
        }
    }
}

/// All that the balls did, from the start until they came to rest.
///
/// Methods that take a ball's index panic if there is no such ball.
#[derive(Clone, Debug)]
pub struct Shot {
    pub(crate) physics: Physics,
    pub(crate) events: Vec<Event>,
    /// For each ball, in order of time. The last is at rest.
    pub(crate) legs: Vec<Vec<Leg>>,
}

impl Shot {
    /// The events in order of time. While one ball presses on another or on a cushion, only the first touch is listed.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Seconds until no ball travels any more. Some may still spin on the spot.
    pub fn travel_time(&self) -> f64 {
        self.last_legs().map(|leg| leg.start).fold(0.0, f64::max)
    }

    /// Seconds until all is still, spin included.
    pub fn duration(&self) -> f64 {
        self.last_legs()
            .map(|leg| leg.start + leg.ball.spin.z.abs() / self.physics.spin_deceleration)
            .fold(0.0, f64::max)
    }

    /// A ball's exact state so many seconds into the shot. At the time of an impact it is the state just after.
    /// Times outside the shot give its start or its end.
    pub fn ball_at(&self, ball: usize, time: f64) -> Ball {
        let time = if time > 0.0 { time.min(f64::MAX) } else { 0.0 };
        let legs = &self.legs[ball];
        legs[legs.partition_point(|leg| leg.start <= time) - 1].ball_at(time, &self.physics)
    }

    /// Every ball's exact state so many seconds into the shot.
    pub fn balls_at(&self, time: f64) -> impl ExactSizeIterator<Item = Ball> {
        (0..self.legs.len()).map(move |ball| self.ball_at(ball, time))
    }

    /// Every ball once all is still.
    pub fn rest(&self) -> impl ExactSizeIterator<Item = Ball> {
        self.balls_at(f64::INFINITY)
    }

    /// The exact path of a ball's centre up to the time `until`, as quadratic Bézier curves: start, control point and
    /// end. It is empty for a ball that has not moved.
    pub fn path(&self, ball: usize, until: f64) -> impl Iterator<Item = [DVec2; 3]> {
        self.legs[ball].windows(2).filter_map(move |pair| {
            let duration = pair[1].start.min(until) - pair[0].start;
            let path = pair[0].path_from(pair[0].start);
            let curve = [path.at, path.at + path.velocity * (0.5 * duration), path.after(duration).at];
            (pair[0].is_moving() && duration > 0.0).then_some(curve)
        })
    }

    fn last_legs(&self) -> impl Iterator<Item = &Leg> {
        self.legs.iter().filter_map(|legs| legs.last())
    }
}
