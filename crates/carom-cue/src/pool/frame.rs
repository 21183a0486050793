use serde::{Deserialize, Serialize};

use super::judge::Verdict;
use super::{CUE, Call, Game, Group, Layout, Position, Ruling, Stroke};
use crate::error::{Result, require};
use crate::rules::{BallSet, count, order};
use crate::{Event, Random};

/// So many fouls in a row lose a rack of nine-ball.
pub(super) const FOUL_LIMIT: u32 = 3;

/// What a rack is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "PoolPhase"))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Phase {
    /// A stroke.
    Play,
    /// The winner of the toss, which stands for the lag, chooses who breaks first.
    Toss,
    /// Nine-ball: the player after a push out takes the shot, or passes it back.
    PushedOut,
    /// Eight-ball: the break did not open the rack, and the next player takes the table or has it racked again.
    IllegalBreak,
    /// Eight-ball: the 8 went down on the break and has been spotted. The player takes the table, or breaks anew.
    /// That is the breaker, unless the break was a foul.
    EightOnBreak,
    /// Nothing more.
    Over {
        /// The side that won.
        winner: usize,
        /// How.
        #[cfg_attr(feature = "typescript", tsify(type = "PoolEnding"))]
        ending: Ending,
    },
}

/// How a rack ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "PoolEnding"))]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    /// The winner potted the 8 or the 9 legally.
    LastBall,
    /// The loser potted the 8 before it was on.
    EightTooSoon,
    /// The loser potted the 8 and fouled.
    EightOnAFoul,
    /// The loser potted the 8 in a pocket that was not called for it.
    EightUncalled,
    /// The loser fouled three times in a row at nine-ball.
    ThreeFouls,
    /// The loser conceded.
    Conceded,
}

/// What a player can do when the rack is waiting for an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "PoolChoice"))]
#[serde(rename_all = "camelCase")]
pub enum Choice {
    /// Play from where the balls lie.
    Play,
    /// Have the other side play from where the balls lie.
    Pass,
    /// Rack the balls again, and break.
    Break,
    /// Rack the balls again, and have the offender break.
    PassBreak,
}

/// The whole state of one rack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    /// The balls, and which are on.
    pub position: Position,
    /// What is awaited, from [`Frame::player`].
    pub phase: Phase,
    /// Balls that each side has potted to its credit. They decide nothing.
    pub scores: [u32; 2],
    /// Such balls in this turn.
    pub current_break: u32,
    /// The most in one turn, by side.
    pub highest_breaks: [u32; 2],
    /// Each side's fouls since its last legal stroke, in nine-ball.
    pub fouls: [u32; 2],
    /// The players in their order of play, with the sides alternating: `[0, 1, 0, 1]` in singles.
    pub order: [usize; 4],
    /// An index into `order`.
    pub turn: usize,
    /// The `turn` whose break it first was.
    pub opener: usize,
    /// Strokes since the balls were racked.
    pub strokes: u32,
    /// Strokes since a ball was last potted.
    pub quiet_strokes: u32,
}

impl Frame {
    /// A rack of singles, with player 0 to play.
    pub fn new(position: Position) -> Self {
        Self::opened_by(position, order::SINGLES, 0)
    }

    pub(super) fn opened_by(position: Position, order: [usize; 4], opener: usize) -> Self {
        let (scores, highest_breaks, fouls) = Default::default();
        let (phase, turn) = (Phase::Play, opener);
        let (current_break, strokes, quiet_strokes) = Default::default();
        Self {
            position,
            phase,
            scores,
            current_break,
            highest_breaks,
            fouls,
            order,
            turn,
            opener,
            strokes,
            quiet_strokes,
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

    /// A side's group, once the table is no longer open.
    pub fn group(&self, side: usize) -> Option<Group> {
        self.position.group.map(|group| if side == self.side() { group } else { group.other() })
    }

    /// Whether the rack has ended.
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over { .. })
    }

    /// Whether another foul will lose the rack.
    pub fn is_warned(&self) -> bool {
        !self.is_over() && self.fouls[self.side()] == FOUL_LIMIT - 1
    }

    /// What the player can choose. Empty unless an answer is awaited.
    pub fn choices(&self) -> &'static [Choice] {
        match self.phase {
            Phase::Toss | Phase::PushedOut => &[Choice::Play, Choice::Pass],
            Phase::IllegalBreak => &[Choice::Play, Choice::Break, Choice::PassBreak],
            Phase::EightOnBreak => &[Choice::Play, Choice::Break],
            Phase::Play | Phase::Over { .. } => &[],
        }
    }

    /// Takes one of the [`choices`](Self::choices). `random` is for a new rack.
    pub fn choose(&mut self, choice: Choice, random: &mut Random) -> Result<()> {
        require(self.choices().contains(&choice), "that choice is not on offer")?;
        match choice {
            Choice::Play => {}
            Choice::Pass if self.phase == Phase::Toss => {
                self.turn = order::after(self.turn);
                self.opener = self.turn;
            }
            Choice::Pass => self.turn = order::before(self.turn),
            Choice::Break => self.rack_for(self.turn, random),
            Choice::PassBreak => self.rack_for(order::before(self.turn), random),
        }
        self.phase = Phase::Play;
        Ok(())
    }

    /// Starts the rack afresh, with this turn to break.
    pub(super) fn rack_for(&mut self, turn: usize, random: &mut Random) {
        *self = Self { turn, ..Self::opened_by(Position::racked(self.position.game, random), self.order, self.opener) };
    }

    /// Rules on a stroke, given its events and where it left the balls, and moves the rack on.
    /// To play while a choice is awaited is to choose [`Choice::Play`].
    pub fn rule(&mut self, stroke: &Stroke, events: &[Event], rest: &Layout) -> Result<Ruling> {
        require(!self.is_over(), "the frame is over")?;
        self.position.lie().check_shot(stroke, events, rest)?;
        self.position.check_call(stroke.nominate)?;
        let (player, before) = (self.player(), self.position);
        let verdict = before.judge(stroke, events, rest);
        self.advance(&verdict, stroke.nominate);
        Ok(Ruling {
            player,
            on: before.balls_on().iter().collect(),
            call: stroke.nominate,
            first_hit: verdict.first_hit.iter().collect(),
            potted: verdict.potted.iter().collect(),
            points: verdict.scored.size(),
            foul: verdict.foul,
            illegal_break: verdict.illegal_break,
            group: verdict.next.group.filter(|_| before.group.is_none() && !self.is_over()),
            spotted: verdict.spotted,
            ending: if let Phase::Over { ending, .. } = self.phase { Some(ending) } else { None },
        })
    }

    /// Moves the rack on by a stroke that has been judged.
    pub(crate) fn advance(&mut self, verdict: &Verdict, call: Option<Call>) {
        let (side, game) = (self.side(), self.position.game);
        self.fouls[side] = if game == Game::Nine && verdict.foul.is_some() { self.fouls[side] + 1 } else { 0 };
        self.phase = match verdict.ending {
            Some(ending @ Ending::LastBall) => Phase::Over { winner: side, ending },
            Some(ending) => Phase::Over { winner: 1 - side, ending },
            None if self.fouls[side] >= FOUL_LIMIT => Phase::Over { winner: 1 - side, ending: Ending::ThreeFouls },
            None if verdict.illegal_break => Phase::IllegalBreak,
            None if game == Game::Eight && verdict.spotted.is_some() => Phase::EightOnBreak,
            None if call == Some(Call::PushOut) && verdict.foul.is_none() => Phase::PushedOut,
            None => Phase::Play,
        };

        let points = verdict.scored.size();
        count(&mut self.scores[side], points);
        count(&mut self.current_break, points);
        self.highest_breaks[side] = self.highest_breaks[side].max(self.current_break);
        count(&mut self.strokes, 1);
        count(&mut self.quiet_strokes, 1);
        if !(verdict.potted - BallSet::one(CUE)).is_empty() {
            self.quiet_strokes = 0;
        }
        self.position = verdict.next;
        if points == 0 {
            (self.turn, self.current_break) = (order::after(self.turn), 0);
            self.position.group = self.position.group.map(Group::other);
        }
    }
}
