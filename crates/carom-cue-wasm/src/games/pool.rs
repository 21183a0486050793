use carom_cue::pool::{
    BALLS, CUE, Call, Choice, FOOT_SPOT, Frame, Game, Group, HEAD_STRING, Length, Phase, Ruling, Stage,
};
use carom_cue::{Table, dvec2};
use serde::Serialize;
use tsify::Tsify;

use super::{Markings, Rules, Shown, Stance, Summary};

/// Hard, from just behind the head string and to one side.
const BREAK: Stance = Stance { place: dvec2(0.9, HEAD_STRING - 0.02), speed: 7.0, aim: None };
/// Enough for most pots.
const PLAIN: Stance = Stance { place: dvec2(FOOT_SPOT.x, HEAD_STRING), speed: 1.3, aim: None };

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PoolRules {
    #[tsify(type = "PoolPhase")]
    phase: Phase,
    #[tsify(type = "PoolChoice[]")]
    choices: Vec<Choice>,
    /// The balls that may be hit first.
    on: Vec<usize>,
    /// By side.
    groups: [Option<Group>; 2],
    /// What is left of each side's group.
    left: [Vec<usize>; 2],
    /// Each side's fouls in a row.
    fouls: [u32; 2],
    /// Whether another foul loses the rack.
    warned: bool,
    /// Whether the ball in hand is held behind the head string.
    kitchen: bool,
    breaking: bool,
    needs_call: bool,
    may_push_out: bool,
    current_break: u32,
    /// Strokes since a ball was potted.
    quiet_strokes: u32,
}

fn name(ball: usize) -> String {
    if ball == CUE { "cue".into() } else { ball.to_string() }
}

impl Shown for Frame {
    const PRACTICE: Length = Length::FirstTo(1);

    fn rules(&self) -> Rules {
        let position = self.position;
        let groups = [0, 1].map(|side| self.group(side));
        let left = |group: Option<Group>| {
            let is_left = |&ball: &usize| position.balls[ball].is_some() && group.is_some() && Group::of(ball) == group;
            (0..BALLS).filter(is_left).collect()
        };
        let rules = PoolRules {
            phase: self.phase,
            choices: self.choices().into(),
            on: position.lie().balls_on().collect(),
            groups,
            left: groups.map(left),
            fouls: self.fouls,
            warned: self.is_warned(),
            kitchen: position.is_in_kitchen(),
            breaking: position.stage == Stage::Break,
            needs_call: position.needs_call(),
            may_push_out: position.stage == Stage::MayPushOut,
            current_break: self.current_break,
            quiet_strokes: self.quiet_strokes,
        };
        match position.game {
            Game::Eight => Rules::Eight(rules),
            Game::Nine => Rules::Nine(rules),
        }
    }

    fn names(&self) -> Vec<String> {
        (CUE..=self.position.game.object_balls()).map(name).collect()
    }

    fn last_ball(&self) -> usize {
        self.position.game.last_ball()
    }

    fn markings() -> Markings {
        let head_string = vec![dvec2(0.0, HEAD_STRING), dvec2(Table::POOL_SIZE.x, HEAD_STRING)];
        Markings { lines: vec![head_string], spots: vec![FOOT_SPOT] }
    }

    fn stance(&self) -> Stance {
        if self.position.stage == Stage::Break { BREAK } else { PLAIN }
    }

    fn summary(ruling: &Ruling) -> Summary {
        Summary {
            player: ruling.player,
            points: ruling.points,
            foul: ruling.foul.is_some() || ruling.illegal_break,
            potted: ruling.potted.iter().copied().map(name).collect(),
            continues: ruling.points > 0,
        }
    }

    fn stands(&self, ruling: &Ruling) -> bool {
        match self.phase {
            Phase::Play => !ruling.illegal_break && (ruling.call != Some(Call::PushOut) || ruling.foul.is_some()),
            Phase::Over { .. } => ruling.ending.is_some(),
            _ => true,
        }
    }
}
