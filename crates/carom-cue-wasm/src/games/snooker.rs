use carom_cue::snooker::{BALLS, Choice, Colour, D_CENTER, D_RADIUS, Frame, Length, Phase, Ruling};
use carom_cue::{DVec2, Table, dvec2};
use serde::Serialize;
use tsify::Tsify;

use super::{Markings, Rules, Shown, Stance, Summary};

/// Between the brown and the yellow, in metres.
const PLACE: DVec2 = dvec2(1.04, D_CENTER.y);
/// The usual break-off, thin off the end red and back to baulk.
const BREAK_OFF: Stance = Stance { place: PLACE, speed: 2.2, aim: Some(1.5735) };
/// Enough for most pots.
const PLAIN: Stance = Stance { place: PLACE, speed: 1.6, aim: None };

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SnookerRules {
    phase: Phase,
    choices: Vec<Choice>,
    /// None when the player picks a colour.
    on: Option<Colour>,
    free_ball: bool,
    nominations: Vec<Colour>,
    snookered: bool,
    touching: bool,
    /// Whether another miss loses the frame.
    warned: bool,
    black_respotted: bool,
    can_claim: bool,
    scores: [u32; 2],
    current_break: u32,
    remaining: u32,
    needs_penalty_points: bool,
    /// Strokes since a ball was potted.
    quiet_strokes: u32,
}

impl Shown for Frame {
    // On aggregate a level frame just ends, and the two sides' scores mean nothing to one player.
    const PRACTICE: Length = Length::Aggregate(1);

    fn rules(&self) -> Rules {
        let position = &self.position;
        Rules::Snooker(SnookerRules {
            phase: self.phase,
            choices: self.choices().into(),
            on: position.colour_on(),
            free_ball: position.free_ball,
            nominations: position.nominations().collect(),
            snookered: position.is_snookered(),
            touching: position.touching().next().is_some(),
            warned: self.is_warned(),
            black_respotted: self.black_respotted,
            can_claim: self.can_claim(),
            scores: self.scores,
            current_break: self.current_break,
            remaining: position.points_remaining(),
            needs_penalty_points: self.needs_penalty_points(),
            quiet_strokes: self.quiet_strokes,
        })
    }

    fn names(&self) -> Vec<String> {
        (0..BALLS).map(|ball| Colour::of(ball).name().into()).collect()
    }

    fn last_ball(&self) -> usize {
        Colour::Black.index()
    }

    fn markings() -> Markings {
        let baulk_line = vec![dvec2(0.0, D_CENTER.y), dvec2(Table::SNOOKER_SIZE.x, D_CENTER.y)];
        let d = (0..=90).map(|step| D_CENTER + D_RADIUS * DVec2::from_angle((-2.0 * f64::from(step)).to_radians()));
        Markings {
            lines: vec![baulk_line, d.collect()],
            spots: Colour::SPOTTED.into_iter().filter_map(Colour::spot).collect(),
        }
    }

    fn stance(&self) -> Stance {
        if self.strokes == 0 && self.position.in_hand() && !self.black_respotted { BREAK_OFF } else { PLAIN }
    }

    fn summary(ruling: &Ruling) -> Summary {
        Summary {
            player: ruling.player,
            points: ruling.points,
            foul: ruling.foul.is_some(),
            potted: ruling.potted.iter().map(|colour| colour.name().into()).collect(),
            continues: ruling.points > 0 && !ruling.respotted_black,
        }
    }

    fn stands(&self, ruling: &Ruling) -> bool {
        match self.phase {
            Phase::Play => ruling.foul.is_none() && !self.black_respotted,
            Phase::Foul | Phase::Toss => true,
            Phase::Over { .. } => ruling.ending.is_some(),
        }
    }
}
