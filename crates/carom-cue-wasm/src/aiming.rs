//! Where the cue starts, and the guide that shows where a stroke would send the balls.

use carom_cue::snooker::{CUE, Colour, D_CENTER, Frame, Position, Stroke};
use carom_cue::{DVec2, EventKind, Result, Shot, Strike, dvec2};
use serde::Serialize;
use tsify::Tsify;

/// Where the cue ball is first put: between the brown and the yellow, in metres.
const PLACE: DVec2 = dvec2(1.04, D_CENTER.y);
/// The usual break-off, thin off the end red and back to baulk: cue speed in m/s, and aim in radians.
const BREAK_OFF: (f64, f64) = (2.2, 1.5735);
/// Of the cue, in m/s: enough for most pots.
const PLAIN_SPEED: f64 = 1.6;
/// How far the short guide follows the cue ball, and the ball that it hits, past the first impact, in metres.
const FOLLOW: (f64, f64) = (0.25, 0.4);

/// The stroke that is ready when a player comes to the table: a break-off, or straight at a ball on.
pub fn address(frame: &Frame) -> Stroke {
    let position = &frame.position;
    let place = position.nearest_place(PLACE);
    let aim = position.balls[CUE].or(place).and_then(|cue| aims(position, cue).next()).unwrap_or_default();
    let (speed, aim) = if frame.strokes == 0 && !frame.black_respotted { BREAK_OFF } else { (PLAIN_SPEED, aim) };
    Stroke { strike: Strike::new(speed, aim), place, nominate: None }
}

pub fn aims(position: &Position, cue: DVec2) -> impl Iterator<Item = f64> {
    position.targets(cue).into_iter().map(move |target| (target - cue).to_angle())
}

/// The way that one ball goes.
#[derive(Serialize, Tsify)]
pub struct Track {
    ball: usize,
    /// Quadratic Bézier curves: start, control point and end.
    curves: Vec<[DVec2; 3]>,
}

/// What a stroke would do.
#[derive(Serialize, Tsify)]
pub struct Guide {
    /// Of the cue ball, and of the first ball that it hits.
    paths: Vec<Track>,
    /// The cue ball's centre at its first impact, or where it stops if it has none.
    ghost: DVec2,
    /// Whether the first ball hit would be the wrong one.
    wrong: bool,
}

impl Guide {
    pub fn new(position: &Position, stroke: &Stroke, full: bool) -> Result<Self> {
        let shot = position.simulate(stroke)?;
        let mut events = shot.events().iter().filter(|event| !matches!(event.kind, EventKind::Strike { .. }));
        let impact = events.clone().next().map_or(shot.travel_time(), |event| event.time);
        let hit = events.find_map(|event| match event.kind {
            EventKind::Ball { balls: [CUE, ball] } if full || event.time == impact => Some(ball),
            _ => None,
        });
        let path = |ball, distance| {
            let until = if full { f64::INFINITY } else { time_after(&shot, ball, impact, distance) };
            Track { ball, curves: shot.path(ball, until).collect() }
        };
        Ok(Self {
            paths: std::iter::once(path(CUE, FOLLOW.0)).chain(hit.map(|ball| path(ball, FOLLOW.1))).collect(),
            ghost: shot.ball_at(CUE, impact).at,
            wrong: hit.is_some_and(|ball| !position.may_hit_first(Colour::of(ball), stroke.nominate)),
        })
    }
}

/// When a ball has gone `distance` since `start`, or has met something, whichever is first.
fn time_after(shot: &Shot, ball: usize, start: f64, distance: f64) -> f64 {
    let next = shot.events().iter().find(|event| event.time > start && event.kind.balls().contains(&ball));
    let from = shot.ball_at(ball, start).at;
    let (mut early, mut late) = (start, next.map_or(shot.travel_time(), |event| event.time));
    // Enough halvings to bring a shot's length down to microseconds.
    for _ in 0..24 {
        let middle = early.midpoint(late);
        *if shot.ball_at(ball, middle).at.distance(from) < distance { &mut early } else { &mut late } = middle;
    }
    late
}
