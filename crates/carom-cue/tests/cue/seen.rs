//! Made-up strokes, for the referees.

use carom_cue::rules::{CUE, Stroke};
use carom_cue::{DVec2, Event, EventKind, Strike};

/// A stroke as the referee sees it.
#[derive(Clone)]
pub struct Seen<N> {
    pub nominate: Option<N>,
    pub events: Vec<Event>,
    moves: Vec<(usize, DVec2)>,
}

impl<N: Copy> Seen<N> {
    pub fn nothing() -> Self {
        Self { nominate: None, events: Vec::new(), moves: Vec::new() }
    }

    pub fn event(mut self, delay: f64, kind: EventKind, at: impl Into<DVec2>) -> Self {
        let time = self.events.last().map_or(0.0, |event| event.time) + delay;
        self.events.push(Event { time, kind, speed: 1.0, at: at.into() });
        self
    }

    pub fn then(self, ball: usize) -> Self {
        self.event(0.5, EventKind::Ball { balls: [CUE, ball] }, DVec2::ZERO)
    }

    pub fn at_once(self, ball: usize) -> Self {
        self.event(0.0, EventKind::Ball { balls: [CUE, ball] }, DVec2::ZERO)
    }

    /// Into pocket 0.
    pub fn pot(self, ball: usize) -> Self {
        self.event(0.5, EventKind::Pot { ball, pocket: 0 }, DVec2::ZERO)
    }

    pub fn declaring(self, nomination: N) -> Self {
        Self { nominate: Some(nomination), ..self }
    }

    pub fn leaving(mut self, ball: usize, at: impl Into<DVec2>) -> Self {
        self.moves.push((ball, at.into()));
        self
    }

    /// The stroke, played from `place` if the cue ball is in hand, and where it leaves the balls.
    pub fn played<const BALLS: usize>(
        &self,
        mut balls: [Option<DVec2>; BALLS],
        place: DVec2,
    ) -> (Stroke<N>, [Option<DVec2>; BALLS]) {
        let place = balls[CUE].is_none().then_some(place);
        balls[CUE] = balls[CUE].or(place);
        self.moves.iter().for_each(|&(ball, at)| balls[ball] = Some(at));
        (Stroke { strike: Strike::new(1.0, 0.0), place, nominate: self.nominate }, balls)
    }
}
