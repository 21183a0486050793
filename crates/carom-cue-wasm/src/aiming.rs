//! Where the cue starts, and the guide that shows where a stroke would send the balls.

use carom_cue::rules::{CUE, Lie, Referee, Stroke};
use carom_cue::{DVec2, Error, EventKind, Result, Shot, Strike};
use serde::Serialize;
use tsify::Tsify;

use crate::games::{Shown, Stance};

/// How far the short guide follows the cue ball, and the ball that it hits, past the first impact, in metres.
const FOLLOW: (f64, f64) = (0.25, 0.4);

/// The stroke that is ready when a player comes to the table: a break, or straight at a ball on.
pub fn address<F: Shown>(frame: &F) -> Stroke<F::Nomination> {
    let (lie, Stance { place, speed, aim }) = (F::lie(frame.position()), frame.stance());
    let place = lie.nearest_place(place);
    let aim = aim.or_else(|| aims(&lie, lie.balls[CUE].or(place)?).next()).unwrap_or_default();
    Stroke { strike: Strike::new(speed, aim), place, nominate: None }
}

pub fn aims(lie: &Lie, cue: DVec2) -> impl Iterator<Item = f64> + use<> {
    lie.targets(cue).into_iter().map(move |target| (target - cue).to_angle())
}

/// The way that one ball goes.
#[derive(Serialize, Tsify)]
pub struct Track {
    ball: usize,
    /// Quadratic Bézier curves: start, control point and end.
    curves: Vec<[DVec2; 3]>,
    /// Where it stops or drops, if the curves go that far.
    rest: Option<DVec2>,
}

/// What a stroke would do.
#[derive(Serialize, Tsify)]
pub struct Guide<N> {
    /// Of the cue ball, and of the first ball that it hits.
    paths: Vec<Track>,
    /// The cue ball's centre at its first impact, or where it stops if it has none.
    ghost: DVec2,
    /// Whether the first ball hit would be the wrong one.
    wrong: bool,
    /// What the referee would take to be declared: by the player, or else by the aim.
    nomination: Option<N>,
    /// Whether the stroke would be refused for want of that.
    unclear: bool,
}

impl<N: Copy> Guide<N> {
    pub fn new<F: Referee<Nomination = N>>(frame: &F, stroke: &Stroke<N>, full: bool) -> Result<Self> {
        let shot = F::lie(frame.position()).simulate(stroke)?;
        let (nomination, unclear) = match frame.nomination(stroke, &shot) {
            Err(Error::NominationNeeded) => (None, true),
            nomination => (nomination?, false),
        };
        let mut events = shot.events().iter().filter(|event| !matches!(event.kind, EventKind::Strike { .. }));
        let impact = events.clone().next().map_or(shot.travel_time(), |event| event.time);
        let hit = events.find_map(|event| match event.kind {
            EventKind::Ball { balls: [CUE, ball] } if full || event.time == impact => Some(ball),
            _ => None,
        });
        let path = |ball, distance| {
            let until = if full { f64::INFINITY } else { time_after(&shot, ball, impact, distance) };
            Track { ball, curves: shot.path(ball, until).collect(), rest: full.then(|| shot.ball_at(ball, until).at) }
        };
        Ok(Self {
            paths: std::iter::once(path(CUE, FOLLOW.0)).chain(hit.map(|ball| path(ball, FOLLOW.1))).collect(),
            ghost: shot.ball_at(CUE, impact).at,
            wrong: hit.is_some_and(|ball| !frame.may_hit_first(ball, nomination)),
            nomination,
            unclear,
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
