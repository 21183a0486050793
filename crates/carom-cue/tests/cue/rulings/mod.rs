//! The referee, given made-up events. The expected rulings are model-labelled, by applying the rules of snooker.

mod endings;
mod free_ball;
mod misses;
mod scoring;
mod spotting;

use carom_cue::snooker::{CUE, Colour, Frame, Offence, On, Position, Ruling};
use carom_cue::{DVec2, dvec2};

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

type Seen = crate::seen::Seen<Colour>;

fn nothing() -> Seen {
    Seen::nothing()
}

fn hit(ball: usize) -> Seen {
    nothing().then(ball)
}

impl Seen {
    fn naming(self, ball: usize) -> Self {
        self.declaring(Colour::of(ball))
    }

    fn on(&self, frame: &mut Frame) -> Ruling {
        let (stroke, rest) = self.played(frame.position.balls, dvec2(1.0, 0.6));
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
