//! The event loop.
//!
//! Each ball holds its current leg and the one event that it expects next. The earliest of these is carried out, and
//! only the balls in it look ahead again. A ball whose partner has changed course in the meantime finds that out when
//! its event comes due. Every pair has therefore always been checked up to the earlier of its two events.
//! Of impacts that are due at the same instant, the fastest goes first.

mod resolve;

use glam::DVec2;

use crate::contact::{Bounds, Path};
use crate::error::{Error, Result};
use crate::leg::Leg;
use crate::{Ball, Event, EventKind, Shot, Simulator, Strike};

/// Thousands of times what a hard break takes.
const MAX_EVENTS: usize = 2_000_000;

#[derive(Clone, Copy, Debug)]
enum Step {
    /// Sliding turns to rolling, or rolling to rest.
    Transition,
    /// Void unless the other ball is still on the leg that was its `leg`-th.
    Ball {
        other: usize,
        leg: u32,
    },
    Cushion(usize),
    Pot(usize),
}

#[derive(Clone, Copy, Debug)]
struct Due {
    time: f64,
    /// The closing speed of an impact that is due at once, and otherwise zero.
    urgency: f64,
    step: Step,
}

impl Due {
    fn precedes(&self, other: &Self) -> bool {
        self.time < other.time || (self.time == other.time && self.urgency > other.urgency)
    }

    fn consider(&mut self, time: f64, urgency: f64, step: Step) {
        let due = Self { time, urgency, step };
        if due.precedes(self) {
            *self = due;
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Track {
    leg: Leg,
    /// How many legs came before this one.
    legs: u32,
    due: Due,
    /// Holds the ball until `due`.
    bounds: Bounds,
    last_impact: f64,
    /// How many impacts there were at `last_impact`.
    impacts: u32,
}

impl Track {
    fn follow(&mut self, leg: Leg, now: f64, radius: f64) {
        self.leg = leg;
        self.due = Due { time: leg.end(), urgency: 0.0, step: Step::Transition };
        self.bounds = match leg.ball {
            Ball { potted: true, .. } => Bounds::EMPTY,
            Ball { at, .. } if !leg.is_moving() => Bounds::around(at, at, radius),
            _ => leg.path_from(now).bounds(leg.end() - now, radius),
        };
    }
}

/// A shot in progress.
#[derive(Clone, Debug)]
pub(crate) struct Run<'a> {
    simulator: &'a Simulator,
    now: f64,
    tracks: Vec<Track>,
    events: Vec<Event>,
    /// Every leg of every ball, or empty if only the outcome is wanted.
    history: Vec<Vec<Leg>>,
}

impl<'a> Run<'a> {
    /// A run that keeps only its events and where the balls stop. The balls are taken on trust.
    pub fn new(simulator: &'a Simulator, balls: &[Ball]) -> Self {
        let track = |&ball| {
            let leg = Leg::new(0.0, ball, &simulator.physics);
            let due = Due { time: 0.0, urgency: 0.0, step: Step::Transition };
            let mut track =
                Track { leg, legs: 0, due, bounds: Bounds::EMPTY, last_impact: f64::NEG_INFINITY, impacts: 0 };
            track.follow(leg, 0.0, simulator.physics.radius);
            track
        };
        let tracks = balls.iter().map(track).collect();
        Self { simulator, now: 0.0, tracks, events: Vec::with_capacity(16), history: Vec::new() }
    }

    /// A run that can become a [`Shot`].
    pub fn recorded(simulator: &'a Simulator, balls: &[Ball]) -> Self {
        let run = Self::new(simulator, balls);
        Self { history: run.tracks.iter().map(|track| vec![track.leg]).collect(), ..run }
    }

    pub fn strike(&mut self, ball: usize, strike: &Strike) {
        let struck = strike.launch(self.tracks[ball].leg.ball.at, &self.simulator.physics);
        self.events.push(Event {
            time: 0.0,
            kind: EventKind::Strike { ball },
            speed: struck.velocity.length(),
            at: struck.at,
        });
        self.launch(ball, struck);
    }

    pub fn into_shot(mut self) -> Result<Shot> {
        self.finish()?;
        Ok(Shot { physics: self.simulator.physics, events: self.events, legs: self.history })
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Each ball at the start of its current leg: after `finish`, where it stopped.
    pub fn balls(&self) -> impl Iterator<Item = Ball> {
        self.tracks.iter().map(|track| track.leg.ball)
    }

    /// Runs until no ball travels.
    pub fn finish(&mut self) -> Result<()> {
        for ball in 0..self.tracks.len() {
            if self.tracks[ball].leg.is_moving() {
                self.look_ahead(ball);
            }
        }
        for _ in 0..MAX_EVENTS {
            let Some((ball, due)) = self.earliest() else {
                // Contacts within a cluster are reported a moment ahead.
                self.events.sort_by(|a, b| a.time.total_cmp(&b.time));
                return Ok(());
            };
            self.now = due.time;
            match due.step {
                Step::Transition => self.begin(ball, self.tracks[ball].leg.next(&self.simulator.physics)),
                Step::Ball { other, leg } if self.tracks[other].legs == leg => self.hit_ball(ball, other),
                Step::Ball { .. } => {
                    let track = &mut self.tracks[ball];
                    track.follow(track.leg, self.now, self.simulator.physics.radius);
                }
                Step::Cushion(cushion) => self.hit_cushion(ball, cushion),
                Step::Pot(pocket) => self.pot(ball, pocket),
            }
            self.look_ahead(ball);
        }
        Err(Error::Endless(MAX_EVENTS))
    }

    fn earliest(&self) -> Option<(usize, Due)> {
        let dues = self.tracks.iter().map(|track| &track.due).enumerate();
        let (ball, due) = dues.reduce(|best, next| if next.1.precedes(best.1) { next } else { best })?;
        due.time.is_finite().then_some((ball, *due))
    }

    /// Finds what a ball will meet first on its leg.
    fn look_ahead(&mut self, ball: usize) {
        let Track { leg, mut due, mut bounds, .. } = self.tracks[ball];
        let path = leg.path_from(self.now);
        if leg.is_moving() {
            bounds = self.look_at_table(&path, bounds, &mut due);
        }
        let reach = 2.0 * self.simulator.physics.radius;
        for (other, track) in self.tracks.iter().enumerate() {
            if !bounds.meets(&track.bounds) || other == ball || !(leg.is_moving() || track.leg.is_moving()) {
                continue;
            }
            let relative = path.relative_to(&track.leg.path_from(self.now));
            if let Some(delay) = relative.time_to_circle(DVec2::ZERO, reach, due.time.min(track.due.time) - self.now) {
                let urgency = if delay == 0.0 { -relative.velocity.dot(relative.at) / reach } else { 0.0 };
                due.consider(self.now + delay, urgency, Step::Ball { other, leg: track.legs });
            }
        }
        (self.tracks[ball].due, self.tracks[ball].bounds) = (due, bounds);
    }

    /// Brings `due` forward to the first cushion or pocket on `path`, and returns bounds that hold until then.
    fn look_at_table(&self, path: &Path, mut bounds: Bounds, due: &mut Due) -> Bounds {
        let Simulator { faces, straights, jaws, table, physics, .. } = self.simulator;
        let look_at_faces = |indices: &[usize], bounds: &Bounds, due: &mut Due| {
            for &index in indices.iter().filter(|&&index| faces[index].bounds.meets(bounds)) {
                if let Some(delay) = faces[index].time_to_touch(path, due.time - self.now) {
                    let urgency = if delay == 0.0 { -path.velocity.dot(faces[index].normal(path.at)) } else { 0.0 };
                    due.consider(self.now + delay, urgency, Step::Cushion(index));
                }
            }
        };
        look_at_faces(straights, &bounds, due);
        if let Step::Cushion(_) = due.step {
            bounds = path.bounds(due.time - self.now, physics.radius);
        }
        for (index, pocket) in table.pockets.iter().enumerate() {
            if Bounds::around(pocket.center, pocket.center, pocket.radius - physics.radius).meets(&bounds)
                && let Some(delay) = path.time_to_circle(pocket.center, pocket.radius, due.time - self.now)
            {
                due.consider(self.now + delay, 0.0, Step::Pot(index));
                bounds = path.bounds(delay, physics.radius);
            }
        }
        for (_, group) in jaws.iter().filter(|(around, _)| around.meets(&bounds)) {
            look_at_faces(group, &bounds, due);
        }
        bounds
    }

    fn ball(&self, ball: usize) -> Ball {
        self.tracks[ball].leg.ball_at(self.now, &self.simulator.physics)
    }

    fn launch(&mut self, ball: usize, state: Ball) {
        self.begin(ball, Leg::new(self.now, state, &self.simulator.physics));
    }

    fn begin(&mut self, ball: usize, leg: Leg) {
        let track = &mut self.tracks[ball];
        track.follow(leg, self.now, self.simulator.physics.radius);
        track.legs += 1;
        if let Some(legs) = self.history.get_mut(ball) {
            legs.pop_if(|last| last.start == leg.start);
            legs.push(leg);
        }
    }
}
