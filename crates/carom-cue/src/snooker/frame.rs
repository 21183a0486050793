use serde::{Deserialize, Serialize};

use super::judge::Verdict;
use super::{Aggregate, BALLS, CUE, Colour, Layout, On, Position, Ruling, Stroke, colours};
use crate::Event;
use crate::error::{Result, require};
use crate::rules::{BallSet, count, order};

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
    /// The `turn` that played first at a re-spotted black, once there has been one.
    #[serde(default)]
    pub black_opener: Option<usize>,
    /// The rest of a match on aggregate. The match keeps it up to date, so it is not saved.
    #[serde(skip)]
    pub aggregate: Option<Aggregate>,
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
            order: order::SINGLES,
            turn: 0,
            opener: 0,
            strokes: 0,
            quiet_strokes: 0,
            before_miss: None,
            misses: 0,
            black_toss: Some(0),
            black_respotted: false,
            black_opener: None,
            aggregate: None,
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

    /// Whether the frame has ended.
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over { .. })
    }

    /// Whether another miss will lose the frame.
    pub fn is_warned(&self) -> bool {
        self.phase == Phase::Play && self.misses == 2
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
            self.turn = if self.phase == Phase::Toss { order::after(self.turn) } else { order::before(self.turn) };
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
        self.position.lie().check_shot(stroke, events, rest)?;
        if self.phase != Phase::Play {
            self.choose(Choice::Play)?;
        }
        if self.black_respotted {
            self.black_opener = Some(self.turn);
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
            first_hit: colours(verdict.first_hit).collect(),
            potted: colours(verdict.potted).collect(),
            points: verdict.points,
            foul: verdict.foul,
            miss,
            gives_free_ball: self.position.free_ball,
            touching_ball: !self.is_over() && !self.position.lie().touching().is_empty(),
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
            (self.turn, self.current_break) = (order::after(self.turn), 0);
        }
        count(&mut self.strokes, 1);
        count(&mut self.quiet_strokes, 1);
        if !(verdict.potted - BallSet::one(CUE)).is_empty() {
            self.quiet_strokes = 0;
        }
        (self.position, self.black_respotted) = (verdict.next, false);
    }

    /// The policy: every failure to hit the ball on first is a miss, unless a side needs penalty points before the
    /// stroke or after it. A repeated failure with a full ball in sight is a miss whatever the score.
    fn call_miss(&mut self, before: &Self, stroke: &Stroke, verdict: &Verdict) -> bool {
        let excused = before.misses == 0 && (before.needs_penalty_points() || self.needs_penalty_points());
        let miss = verdict.missed && !excused;
        let cue = before.position.balls[CUE].or(stroke.place);
        let full_ball = || cue.is_some_and(|cue| before.position.sees_full_ball(cue));
        self.misses = if miss && (before.misses > 0 || full_ball()) { before.misses + 1 } else { 0 };
        self.before_miss = miss.then_some(before.position);
        miss
    }

    pub(crate) fn is_on_last_black(&self) -> bool {
        self.position.on == On::Lowest && self.position.colour_on() == Some(Colour::Black)
    }

    /// Ends the frame on the scores, or re-spots the black if they are level.
    fn settle(&mut self) {
        match (self.leader(), self.black_toss) {
            (None, Some(toss)) => self.toss_for_black(toss),
            (leader, _) => self.end(leader, Ending::LastBlack),
        }
    }

    /// The side with more points in this frame.
    fn leader(&self) -> Option<usize> {
        (self.scores[0] != self.scores[1]).then_some(usize::from(self.scores[1] > self.scores[0]))
    }

    /// Re-spots the black, and gives the choice to the side that won the toss.
    pub(super) fn toss_for_black(&mut self, toss: usize) {
        self.respot_black((self.turn + usize::from(self.side() != toss)) % 4, Phase::Toss);
    }

    pub(super) fn respot_black(&mut self, turn: usize, phase: Phase) {
        let mut balls = [None; BALLS];
        balls[Colour::Black.index()] = Colour::Black.spot();
        (self.position, self.turn, self.phase) = (Position::new(balls), turn, phase);
        (self.black_respotted, self.current_break, self.quiet_strokes) = (true, 0, 0);
    }

    fn end(&mut self, winner: Option<usize>, ending: Ending) {
        (self.phase, self.before_miss, self.misses) = (Phase::Over { winner, ending }, None, 0);
    }

    /// Gives the frame to the side that is not `side`.
    pub fn concede(&mut self, side: usize) -> Result<()> {
        self.check_in_play()?;
        order::check_side(side)?;
        self.end(Some(1 - side), Ending::Conceded);
        Ok(())
    }

    /// Ends the frame without playing the last black, if [`Frame::can_claim`].
    pub fn claim(&mut self) -> Result<()> {
        require(
            self.can_claim(),
            "a frame can be claimed only with just the black left, when that cannot change the result",
        )?;
        self.end(self.leader(), Ending::Claimed);
        Ok(())
    }

    /// Changes which partner of a side plays first. Either side may before the break-off. At a re-spotted black only
    /// the side to play may, and the order then carries on from that partner.
    pub fn swap_partners(&mut self, side: usize) -> Result<()> {
        self.check_in_play()?;
        if !(self.black_respotted && side == self.side()) {
            return order::swap_partners(&mut self.order, side, self.strokes);
        }
        order::check_partners(&self.order, side)?;
        self.turn = (self.turn + 2) % 4;
        Ok(())
    }

    fn check_in_play(&self) -> Result<()> {
        require(!self.is_over(), "the frame is over")
    }
}
