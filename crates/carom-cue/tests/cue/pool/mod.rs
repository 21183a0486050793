//! Pool. The referee is given made-up events, and its expected rulings are model-labelled, by applying the WPA's rules.

mod eight;
mod nine;
mod play;

use carom_cue::pool::{CUE, Call, Choice, Ending, FOOT_SPOT, Frame, Game, Offence, Phase, Position, Ruling};
use carom_cue::{DVec2, EventKind, Physics, Random, dvec2};

type Seen = crate::seen::Seen<Call>;

const R: f64 = Physics::POOL.radius;

fn racked(game: Game) -> Frame {
    Frame::new(Position::racked(game, &mut Random::new(0, 0)))
}

/// The middle of a rack, with the cue ball and these balls well apart and beyond the head string.
fn with_balls(game: Game, numbers: impl IntoIterator<Item = usize>) -> Frame {
    let mut balls = [None; 16];
    numbers.into_iter().chain([CUE]).for_each(|ball| balls[ball] = Some(dvec2(0.3, 0.8 + 0.1 * ball as f64)));
    Frame::new(Position::new(game, balls))
}

fn nothing() -> Seen {
    Seen::nothing()
}

fn hit(ball: usize) -> Seen {
    nothing().then(ball)
}

impl Seen {
    /// Each ball bounces off the head cushion.
    fn rails(self, balls: &[usize]) -> Self {
        balls.iter().fold(self, |seen, &ball| seen.cushion_at(ball, [0.5, 0.0]))
    }

    fn cushion_at(self, ball: usize, at: impl Into<DVec2>) -> Self {
        self.event(0.5, EventKind::Cushion { ball, cushion: 2 }, at)
    }

    /// For pocket 0, which is where `pot` puts a ball.
    fn calling(self, ball: usize) -> Self {
        self.declaring(Call::Pot { ball, pocket: 0 })
    }

    fn try_at(&self, frame: &mut Frame) -> carom_cue::Result<Ruling> {
        let (stroke, rest) = self.played(frame.position.balls, dvec2(0.9, 0.5));
        frame.rule(&stroke, &self.events, &rest)
    }

    fn at(&self, frame: &mut Frame) -> Ruling {
        self.try_at(frame).unwrap()
    }
}

fn choose(frame: &mut Frame, choice: Choice) {
    frame.choose(choice, &mut Random::new(1, 0)).unwrap();
}

/// The stroke is legal, and the striker plays again.
#[track_caller]
fn assert_plays_on(seen: Seen, frame: &mut Frame) -> Ruling {
    let ruling = seen.at(frame);
    assert_eq!((ruling.foul, frame.player(), frame.phase), (None, ruling.player, Phase::Play));
    ruling
}

/// The stroke is legal, and the opponent plays from where the balls lie.
#[track_caller]
fn assert_turn_ends(seen: Seen, frame: &mut Frame) -> Ruling {
    let ruling = seen.at(frame);
    assert_eq!((ruling.foul, frame.side(), frame.phase), (None, 1 - ruling.player % 2, Phase::Play));
    assert!(!frame.position.lie().in_hand());
    ruling
}

/// The stroke is this foul, and the opponent has the ball in hand anywhere.
#[track_caller]
fn assert_foul(seen: Seen, frame: &mut Frame, offence: Offence) -> Ruling {
    let ruling = seen.at(frame);
    assert_eq!((ruling.foul, ruling.points), (Some(offence), 0));
    assert_eq!((frame.side(), frame.phase), (1 - ruling.player % 2, Phase::Play));
    assert!(frame.position.lie().can_place(dvec2(1.0, 2.4)));
    ruling
}

#[track_caller]
fn assert_ends(seen: Seen, frame: &mut Frame, winner: usize, ending: Ending) {
    assert_eq!((seen.at(frame).ending, frame.phase), (Some(ending), Phase::Over { winner, ending }));
}

fn is_down(frame: &Frame, ball: usize) -> bool {
    frame.position.balls[ball].is_none()
}
