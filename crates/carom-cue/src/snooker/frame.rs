use serde::{Deserialize, Serialize};

use super::judge::Verdict;
use super::{BALLS, BallSet, CUE, Colour, Layout, On, Position, Ruling, Stroke, sight};
use crate::Event;
use crate::error::{Result, require};

/// No frame comes near this score or this many strokes, and sums of such numbers cannot overflow.
pub(super) const MAX_COUNT: u32 = 1_000_000;

/// What a frame is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Phase {
    /// A stroke.
    Play,
    /// The winner of a toss chooses who starts the match, or who plays first at a re-spotted black.
    Toss,
    /// The player after a foul chooses.
    Foul,
    /// Nothing more.
    Over {
        /// The side that won. Only a frame of a match on aggregate can have none.
        winner: Option<usize>,
        /// How.
        ending: Ending,
    },
}

/// How a frame ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    /// By a pot or a foul with only the black left.
    LastBlack,
    /// The loser missed three times from one position with a full ball in sight.
    ThreeMisses,
    /// The loser conceded.
    Conceded,
    /// The winner claimed it, more than seven ahead with only the black left.
    Claimed,
}

/// What a player can do after a foul or a toss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Choice {
    /// Play from where the balls lie.
    Play,
    /// Have the other side play from where the balls lie.
    Pass,
    /// After a miss: put the balls back and have the offender play again.
    Restore,
}

/// The whole state of one frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    /// The balls, and which is on.
    pub position: Position,
    /// What is awaited, from [`Frame::player`].
    pub phase: Phase,
    /// By side.
    pub scores: [u32; 2],
    /// Points so far in this turn.
    pub current_break: u32,
    /// By side.
    pub highest_breaks: [u32; 2],
    /// The players in their order of play, with the sides alternating: `[0, 1, 0, 1]` in singles.
    pub order: [usize; 4],
    /// An index into `order`.
    pub turn: usize,
    /// The `turn` that broke off.
    pub opener: usize,
    /// Strokes played.
    pub strokes: u32,
    /// Strokes since a ball was last potted.
    pub quiet_strokes: u32,
    /// The position before the last stroke, while a miss lets it be restored.
    pub before_miss: Option<Position>,
    /// Misses in a row from one position with a full ball in sight. After two, the player is warned.
    pub misses: u32,
    /// The side that will win the toss if the black is re-spotted, or `None` if a level frame stays level.
    pub black_toss: Option<usize>,
    /// Whether the black has just been re-spotted, and no stroke played at it.
    pub black_respotted: bool,
}

impl Frame {
    /// A frame of singles with no score, and player 0 to play.
    pub fn new(position: Position) -> Self {
        Self {
            position,
            phase: Phase::Play,
            scores: [0; 2],
            current_break: 0,
            highest_breaks: [0; 2],
            order: [0, 1, 0, 1],
            turn: 0,
            opener: 0,
            strokes: 0,
            quiet_strokes: 0,
            before_miss: None,
            misses: 0,
            black_toss: Some(0),
            black_respotted: false,
        }
    }

    /// Who is to play or choose.
    pub fn player(&self) -> usize {
        self.order[self.turn % 4]
    }

    /// That player's side.
    pub fn side(&self) -> usize {
        self.player() % 2
    }

    /// How far that side is ahead: negative if it is behind.
    pub fn lead(&self) -> i64 {
        i64::from(self.scores[self.side()]) - i64::from(self.scores[1 - self.side()])
    }

    /// Whether the frame has ended.
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over { .. })
    }

    /// Whether another miss will lose the frame.
    pub fn is_warned(&self) -> bool {
        self.phase == Phase::Play && self.misses == 2
    }

    /// Whether either side is further behind than the points on the table.
    pub fn needs_penalty_points(&self) -> bool {
        self.lead().abs() > i64::from(self.position.points_remaining())
    }

    /// Whether the player can claim the frame: more than seven ahead, with only the black left.
    pub fn can_claim(&self) -> bool {
        !self.is_over() && self.is_on_last_black() && self.lead() > 7
    }

    /// What the player can choose. Empty unless a foul or a toss is waiting for an answer.
    pub fn choices(&self) -> &'static [Choice] {
        match self.phase {
            Phase::Foul if self.before_miss.is_some() => &[Choice::Play, Choice::Pass, Choice::Restore],
            Phase::Foul | Phase::Toss => &[Choice::Play, Choice::Pass],
            Phase::Play | Phase::Over { .. } => &[],
        }
    }

    /// Answers a foul or a toss.
    pub fn choose(&mut self, choice: Choice) -> Result<()> {
        require(self.choices().contains(&choice), "that choice is not on offer")?;
        if choice != Choice::Play {
            self.turn = (self.turn + if self.phase == Phase::Toss { 1 } else { 3 }) % 4;
            self.position.free_ball = false;
        }
        match self.before_miss.take() {
            Some(position) if choice == Choice::Restore => self.position = position,
            _ => self.misses = 0,
        }
        if self.phase == Phase::Toss && self.strokes == 0 {
            self.opener = self.turn;
        }
        self.phase = Phase::Play;
        Ok(())
    }

    /// Rules on a stroke, given its events and where it left the balls, and moves the frame on.
    /// To play while a choice is awaited is to choose [`Choice::Play`].
    pub fn rule(&mut self, stroke: &Stroke, events: &[Event], rest: &Layout) -> Result<Ruling> {
        self.check_in_play()?;
        self.position.check_stroke(stroke)?;
        Position::new(*rest).check()?;
        let named = events.iter().flat_map(|event| event.kind.balls());
        require(named.copied().all(|ball| ball < BALLS), "an event names a ball that does not exist")?;
        if self.phase != Phase::Play {
            self.choose(Choice::Play)?;
        }

        let before = self.clone();
        let verdict = self.position.judge(stroke.nominate, events, rest);
        self.score(&verdict);
        let miss = !before.is_on_last_black() && self.call_miss(&before, stroke, &verdict);
        if before.is_on_last_black() && (verdict.points > 0 || verdict.foul.is_some()) {
            self.settle();
        } else if self.misses == 3 {
            self.end(Some(self.side()), Ending::ThreeMisses);
        } else if verdict.foul.is_some() {
            self.phase = Phase::Foul;
            self.position.free_ball = self.position.is_snookered();
        }

        Ok(Ruling {
            player: before.player(),
            on: verdict.on,
            free_ball: verdict.free_ball,
            first_hit: verdict.first_hit.colours().collect(),
            potted: verdict.potted.colours().collect(),
            points: verdict.points,
            foul: verdict.foul,
            miss,
            gives_free_ball: self.position.free_ball,
            touching_ball: !self.is_over() && !self.position.touching_set().is_empty(),
            respotted_black: self.black_respotted,
            ending: if let Phase::Over { ending, .. } = self.phase { Some(ending) } else { None },
        })
    }

    fn score(&mut self, verdict: &Verdict) {
        let side = self.side();
        count(&mut self.scores[side], verdict.points);
        count(&mut self.scores[1 - side], verdict.foul.map_or(0, |foul| foul.penalty));
        count(&mut self.current_break, verdict.points);
        self.highest_breaks[side] = self.highest_breaks[side].max(self.current_break);
        if verdict.points == 0 {
            (self.turn, self.current_break) = ((self.turn + 1) % 4, 0);
        }
        count(&mut self.strokes, 1);
        count(&mut self.quiet_strokes, 1);
        if !(verdict.potted & BallSet::OBJECTS).is_empty() {
            self.quiet_strokes = 0;
        }
        (self.position, self.black_respotted) = (verdict.next, false);
    }

    /// The policy: every failure to hit the ball on first is a miss, unless a side needs penalty points before the
    /// stroke or after it. A repeated failure with a full ball in sight is a miss whatever the score.
    fn call_miss(&mut self, before: &Self, stroke: &Stroke, verdict: &Verdict) -> bool {
        let excused = before.misses == 0 && (before.needs_penalty_points() || self.needs_penalty_points());
        let miss = verdict.missed && !excused;
        let Position { balls, .. } = &before.position;
        let on = verdict.free_ball.or(verdict.on).map_or(BallSet::COLOURS, BallSet::of_colour);
        let full_ball = || balls[CUE].or(stroke.place).is_some_and(|cue| sight::sees_full_ball(balls, on, cue));
        self.misses = if miss && (before.misses > 0 || full_ball()) { before.misses + 1 } else { 0 };
        self.before_miss = miss.then_some(before.position);
        miss
    }

    pub(crate) fn is_on_last_black(&self) -> bool {
        self.position.on == On::Lowest && self.position.colour_on() == Some(Colour::Black)
    }

    /// Ends the frame on the scores, or re-spots the black if they are level.
    fn settle(&mut self) {
        match (self.scores[0] == self.scores[1], self.black_toss) {
            (true, Some(toss)) => self.respot_black(toss),
            (true, None) => self.end(None, Ending::LastBlack),
            (false, _) => self.end(Some(usize::from(self.scores[1] > self.scores[0])), Ending::LastBlack),
        }
    }

    pub(super) fn respot_black(&mut self, toss: usize) {
        let mut balls = [None; BALLS];
        balls[Colour::Black.index()] = Colour::Black.spot();
        (self.position, self.phase, self.black_respotted) = (Position::new(balls), Phase::Toss, true);
        self.turn = (self.turn + usize::from(self.side() != toss)) % 4;
        self.current_break = 0;
    }

    fn end(&mut self, winner: Option<usize>, ending: Ending) {
        (self.phase, self.before_miss, self.misses) = (Phase::Over { winner, ending }, None, 0);
    }

    /// Gives the frame to the side that is not `side`.
    pub fn concede(&mut self, side: usize) -> Result<()> {
        self.check_in_play()?;
        require(side < 2, "a side is 0 or 1")?;
        self.end(Some(1 - side), Ending::Conceded);
        Ok(())
    }

    /// Ends the frame without playing the last black, if [`Frame::can_claim`].
    pub fn claim(&mut self) -> Result<()> {
        require(self.can_claim(), "a frame can be claimed only when more than seven ahead with just the black left")?;
        self.end(Some(self.side()), Ending::Claimed);
        Ok(())
    }

    /// Changes which partner of a side plays first. Either side may before the break-off. At a re-spotted black only
    /// the side to play may, and the order then carries on from that partner.
    pub fn swap_partners(&mut self, side: usize) -> Result<()> {
        self.check_in_play()?;
        require(side < 2 && self.order[0] != self.order[2], "only side 0 or 1 of a four-handed frame has partners")?;
        if self.black_respotted && side == self.side() {
            self.turn = (self.turn + 2) % 4;
        } else {
            require(self.strokes == 0, "the order of play is fixed for the frame")?;
            let first = usize::from(self.order[0] % 2 != side);
            self.order.swap(first, first + 2);
        }
        Ok(())
    }

    pub(super) fn check_in_play(&self) -> Result<()> {
        require(!self.is_over(), "the frame is over")
    }

    /// Refuses a state that the rules could not go on from.
    pub(super) fn check(&self) -> Result<()> {
        self.position.check()?;
        self.before_miss.iter().try_for_each(Position::check)?;
        let has_ball_on = |position: &Position| position.balls[Colour::Black.index()].is_some();
        require(
            (self.is_over() || has_ball_on(&self.position)) && self.before_miss.iter().all(has_ball_on),
            "the black is missing",
        )?;
        let alternates =
            (0..4).all(|turn| self.order[turn] < 4 && self.order[turn] % 2 != self.order[(turn + 1) % 4] % 2);
        require(alternates && self.turn < 4 && self.opener < 4, "the order of play is impossible")?;
        let winner = if let Phase::Over { winner, .. } = self.phase { winner } else { None };
        require(winner.max(self.black_toss) < Some(2), "a side is 0 or 1")?;
        let counts = [self.scores, self.highest_breaks, [self.current_break, self.strokes], [self.quiet_strokes, 0]];
        require(
            self.misses < 3 && counts.as_flattened().iter().all(|&count| count <= MAX_COUNT),
            "a score or a count is impossible",
        )
    }
}

/// Adds to a count, but not past what a save may hold.
fn count(total: &mut u32, more: u32) {
    *total = total.saturating_add(more).min(MAX_COUNT);
}
