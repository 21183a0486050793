use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{BALLS, CUE, Game, Group, HEAD_STRING, Layout, Stroke};
use crate::error::{Error, Result, require};
use crate::rules::{BallSet, Lie, Zone};
use crate::{EventKind, Random, Shot, Simulator};

/// A ball on the head string is not behind it, so the ball in hand stays this many metres short.
const BEHIND: f64 = 1e-4;
/// A pocket is plainly meant if the ball sets out to pass it by less than so many metres, and so much more for each
/// metre that it has to go.
const PLAINLY: (f64, f64) = (0.12, 0.08);

/// What a player declares before a stroke.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Call {
    /// In eight-ball, the shot that has to be made for the turn to go on.
    Pot {
        /// A ball on.
        ball: usize,
        /// An index into [`Table::pockets`](crate::Table::pockets).
        pocket: usize,
    },
    /// In eight-ball: the turn ends, whatever is potted.
    Safety,
    /// In nine-ball, just after the break: the cue ball need hit nothing, and the opponent chooses who plays next.
    PushOut,
}

/// How far a rack has gone, where that changes the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Stage {
    /// The break, from behind the head string.
    Break,
    /// Eight-ball, after a foul on the break: in hand, but only behind the head string.
    Kitchen,
    /// Nine-ball, after a legal break: the striker may push out.
    MayPushOut,
    /// The rest of the rack.
    Play,
}

/// What the striker faces.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Position {
    /// Whose rules apply.
    pub game: Game,
    /// The cue ball is `None` while it is in hand.
    pub balls: Layout,
    /// How far the rack has gone.
    pub stage: Stage,
    /// The striker's. It is `None` while the table is open, and in nine-ball.
    pub group: Option<Group>,
}

impl Position {
    /// The start of a rack.
    pub fn racked(game: Game, random: &mut Random) -> Self {
        Self { stage: Stage::Break, ..Self::new(game, game.rack(random)) }
    }

    /// The balls lying so, some time after the break, with the table open.
    pub fn new(game: Game, balls: Layout) -> Self {
        Self { game, balls, stage: Stage::Play, group: None }
    }

    /// Its geometry, which simulates strokes and places the ball in hand.
    pub fn lie(&self) -> Lie<'_> {
        let simulator = Simulator::pool();
        let reach = if self.is_in_kitchen() { HEAD_STRING - BEHIND } else { f64::INFINITY };
        Lie { simulator, balls: &self.balls, zone: Zone::table(simulator, reach), on: self.balls_on() }
    }

    /// Whether the cue ball is in hand behind the head string.
    pub fn is_in_kitchen(&self) -> bool {
        self.balls[CUE].is_none() && matches!(self.stage, Stage::Break | Stage::Kitchen)
    }

    /// Whether a pot counts only if it is called: in eight-ball, after the break.
    pub fn needs_call(&self) -> bool {
        self.game == Game::Eight && self.stage != Stage::Break
    }

    pub(crate) fn objects(&self) -> BallSet {
        BallSet::on_table(&self.balls) - BallSet::one(CUE)
    }

    /// The balls that may be hit first.
    pub(crate) fn balls_on(&self) -> BallSet {
        let (present, eight) = (self.objects(), BallSet::one(Game::Eight.last_ball()));
        let is_cleared = |group: Group| (present & group.balls()).is_empty();
        match (self.game, self.group) {
            (Game::Nine, _) => present.lowest(),
            (Game::Eight, Some(group)) => present & if is_cleared(group) { eight } else { group.balls() },
            // On an open table, a group that has gone can be claimed in order to play the 8.
            (Game::Eight, None) if self.stage == Stage::Break || Group::BOTH.into_iter().any(is_cleared) => present,
            (Game::Eight, None) => present - eight,
        }
    }

    /// The stroke's own call if it has one, and otherwise the obvious one. The 8 is never played at without a call.
    pub(super) fn call(&self, stroke: &Stroke, shot: &Shot) -> Result<Option<Call>> {
        self.check_call(stroke.nominate)?;
        if stroke.nominate.is_some() || !self.needs_call() {
            return Ok(stroke.nominate);
        }
        let (lie, eight) = (self.lie(), self.game.last_ball());
        let ball = lie.played_at(shot).filter(|&ball| lie.on.has(ball));
        match ball.and_then(|ball| Some(Call::Pot { ball, pocket: pocket_ahead(ball, shot)? })) {
            None if ball == Some(eight) || lie.on == BallSet::one(eight) => Err(Error::NominationNeeded),
            call => Ok(call),
        }
    }

    pub(super) fn check_call(&self, call: Option<Call>) -> Result<()> {
        match call {
            None => Ok(()),
            Some(Call::PushOut) => {
                require(self.stage == Stage::MayPushOut, "a push out comes only just after a legal nine-ball break")
            }
            Some(_) if !self.needs_call() => {
                Err(Error::Invalid("shots are called only in eight-ball, after the break"))
            }
            Some(Call::Safety) => Ok(()),
            Some(Call::Pot { ball, pocket }) => {
                require(ball < BALLS && self.balls_on().has(ball), "the called ball must be a ball on")?;
                require(pocket < Simulator::pool().table.pockets.len(), "a pocket is from 0 to 5")
            }
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        self.lie().check()?;
        let unused = &self.balls[self.game.object_balls() + 1..];
        require(unused.iter().all(Option::is_none), "nine-ball has no ball above the 9")?;
        let possible = match self.game {
            Game::Eight => self.stage != Stage::MayPushOut && (self.group.is_none() || self.stage == Stage::Play),
            Game::Nine => self.stage != Stage::Kitchen && self.group.is_none(),
        };
        require(possible, "the stage of the rack does not fit its game or its groups")
    }
}

/// The pocket that a ball sets out for when it is first hit. Only its first direction counts, so that a fluke or a
/// bank is never called for the player.
fn pocket_ahead(ball: usize, shot: &Shot) -> Option<usize> {
    /// Seconds after the hit, by which a ball with a neighbour has its direction.
    const SETTLED: f64 = 1e-6;
    let hit = shot.events().iter().find(|event| event.kind == EventKind::Ball { balls: [CUE, ball] })?;
    let start = shot.ball_at(ball, hit.time + SETTLED);
    let direction = start.velocity.try_normalize()?;
    let error = |center: DVec2| {
        let (along, across) = (direction.dot(center - start.at), direction.perp_dot(center - start.at));
        if along > 0.0 { across.abs() / (PLAINLY.0 + PLAINLY.1 * along) } else { f64::INFINITY }
    };
    let errors = Simulator::pool().table.pockets.iter().map(|pocket| error(pocket.center)).enumerate();
    errors.filter(|&(_, error)| error < 1.0).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(pocket, _)| pocket)
}
