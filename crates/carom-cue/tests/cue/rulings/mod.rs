//! The referee, given made-up events. The expected rulings are model-labelled, by applying the rules of snooker.

mod endings;
mod free_ball;
mod misses;
mod scoring;
mod spotting;

use carom_cue::snooker::{CUE, Colour, Frame, Offence, On, Position, Ruling, Stroke};
use carom_cue::{DVec2, Event, EventKind, Strike, dvec2};

const YELLOW: usize = 1;
const GREEN: usize = 2;
const BROWN: usize = 3;
const BLUE: usize = 4;
const PINK: usize = 5;
const BLACK: usize = 6;
const RED: usize = 7;
const RED_2: usize = 8;

/// The colours on their spots, and the cue ball with a clear view of so many reds.
fn with_reds(reds: usize) -> Frame {
    let mut balls = std::array::from_fn(|ball| Colour::of(ball).spot());
    balls[CUE] = Some(dvec2(1.4, 1.5));
    (0..reds).for_each(|red| balls[RED + red] = Some(dvec2(1.4 - 0.1 * red as f64, 2.5)));
    Frame::new(Position::new(balls))
}

/// The same, just after a red.
fn on_a_colour(reds: usize) -> Frame {
    let mut frame = with_reds(reds);
    frame.position.on = On::Colour;
    frame
}

/// Only the colours from this one up.
fn down_to(lowest: usize) -> Frame {
    let mut frame = with_reds(0);
    frame.position.balls[YELLOW..lowest].fill(None);
    frame
}

fn put(frame: &mut Frame, ball: usize, at: impl Into<DVec2>) {
    frame.position.balls[ball] = Some(at.into());
}

/// A stroke as the referee sees it.
#[derive(Clone, Default)]
struct Seen {
    nominate: Option<Colour>,
    events: Vec<Event>,
    moves: Vec<(usize, DVec2)>,
}

fn nothing() -> Seen {
    Seen::default()
}

fn hit(ball: usize) -> Seen {
    nothing().then(ball)
}

impl Seen {
    fn event(mut self, delay: f64, kind: EventKind) -> Self {
        let time = self.events.last().map_or(0.0, |event| event.time) + delay;
        self.events.push(Event { time, kind, speed: 1.0, at: DVec2::ZERO });
        self
    }

    fn then(self, ball: usize) -> Self {
        self.event(0.5, EventKind::Ball { balls: [CUE, ball] })
    }

    fn at_once(self, ball: usize) -> Self {
        self.event(0.0, EventKind::Ball { balls: [CUE, ball] })
    }

    fn pot(self, ball: usize) -> Self {
        self.event(0.5, EventKind::Pot { ball, pocket: 0 })
    }

    fn naming(self, ball: usize) -> Self {
        Self { nominate: Some(Colour::of(ball)), ..self }
    }

    fn leaving(mut self, ball: usize, at: impl Into<DVec2>) -> Self {
        self.moves.push((ball, at.into()));
        self
    }

    fn on(&self, frame: &mut Frame) -> Ruling {
        let place = frame.position.in_hand().then_some(dvec2(1.0, 0.6));
        let mut rest = frame.position.balls;
        rest[CUE] = rest[CUE].or(place);
        self.moves.iter().for_each(|&(ball, at)| rest[ball] = Some(at));
        let stroke = Stroke { strike: Strike::new(1.0, 0.0), place, nominate: self.nominate };
        frame.rule(&stroke, &self.events, &rest).unwrap()
    }
}

#[track_caller]
fn assert_foul(ruling: &Ruling, penalty: u32, offence: Offence) {
    assert_eq!((ruling.points, ruling.foul.map(|foul| (foul.penalty, foul.offence))), (0, Some((penalty, offence))));
}

#[track_caller]
fn assert_scores(ruling: &Ruling, points: u32) {
    assert_eq!((ruling.points, ruling.foul), (points, None));
}

fn is_spotted(frame: &Frame, ball: usize) -> bool {
    frame.position.balls[ball] == Colour::of(ball).spot()
}

fn is_down(frame: &Frame, ball: usize) -> bool {
    frame.position.balls[ball].is_none()
}
