//! What one stroke scores or gives away, and what it leaves. The score and the order of play do not come into it.

use super::spots::respot;
use super::{COLOURS, CUE, Colour, Foul, Layout, Offence, On, Position, colours};
use crate::Event;
use crate::rules::{BallSet, Contacts};

/// A touching ball that is hit within this many seconds of the stroke was pushed, not returned to.
const PUSH: f64 = 0.01;

/// The judgement of a stroke.
pub(crate) struct Verdict {
    /// The ball on, once nominated.
    pub on: Option<Colour>,
    pub free_ball: Option<Colour>,
    pub first_hit: BallSet,
    /// Whether the cue ball failed to hit the right ball first.
    pub missed: bool,
    pub potted: BallSet,
    pub points: u32,
    pub foul: Option<Foul>,
    /// With the colours spotted. Whether there is a free ball is left to the frame.
    pub next: Position,
}

impl Position {
    /// Judges a stroke from its events and from where it left the balls.
    pub(crate) fn judge(&self, nominate: Option<Colour>, events: &[Event], rest: &Layout) -> Verdict {
        let nominee = nominate.filter(|colour| self.nominees().has(colour.index()));
        let (on, free_ball) = if self.on == On::Colour { (nominee, None) } else { (self.colour_on(), nominee) };
        let set = |colour: Option<Colour>| colour.map_or(BallSet::NONE, Colour::balls);
        let (required, allowed) = (set(free_ball.or(on)), set(on) | set(free_ball));
        let value = on.map_or(Colour::Black.value(), Colour::value);

        let Contacts { first_hit: hit, hit_time, potted } = Contacts::of(events);
        let touching = self.lie().touching();
        let pushed = if hit_time < PUSH { hit & touching } else { BallSet::NONE };
        let first_hit = if (touching & required).is_empty() { hit } else { touching & required };
        let missed = (first_hit & required).is_empty();

        let highest = |balls: BallSet| colours(balls).max();
        let wrong_first = if missed { Offence::WrongBallFirst } else { Offence::SplitHit };
        let offences = [
            on.is_none().then_some(Offence::NoNomination),
            highest(pushed).map(Offence::Push),
            first_hit.is_empty().then_some(Offence::NothingHit),
            highest(if missed { first_hit } else { first_hit - allowed }).map(wrong_first),
            highest(potted - allowed - BallSet::one(CUE)).map(Offence::WrongBallPotted),
            potted.has(CUE).then_some(Offence::InOff),
        ];
        let penalise = |offence| {
            let concerned = match offence {
                Offence::Push(ball)
                | Offence::WrongBallFirst(ball)
                | Offence::SplitHit(ball)
                | Offence::WrongBallPotted(ball) => Some(ball),
                _ => None,
            };
            // A free ball is worth only as much as the ball on.
            let concerned = concerned.filter(|&ball| Some(ball) != free_ball).map_or(0, Colour::value);
            Foul { offence, penalty: value.max(concerned).max(4) }
        };
        // Reversed, so that of equal penalties the earliest offence is named.
        let foul = offences.into_iter().flatten().map(penalise).rev().max_by_key(|foul| foul.penalty);

        let scored = if foul.is_some() { BallSet::NONE } else { potted };
        let points = if self.on == On::Red { scored.size() } else { value * scored.size().min(1) };
        let next = self.after(rest, potted, scored);
        let hidden = free_ball.filter(|&ball| points == 0 && next.is_snookered_behind(ball));
        let foul = foul.or(hidden.map(|ball| penalise(Offence::SnookerBehindFreeBall(ball))));
        Verdict {
            on,
            free_ball,
            first_hit,
            missed: missed || !(first_hit - allowed).is_empty(),
            potted,
            points,
            foul,
            next,
        }
    }

    fn after(&self, rest: &Layout, potted: BallSet, scored: BallSet) -> Self {
        let mut balls = *rest;
        potted.iter().for_each(|ball| balls[ball] = None);
        let stays_down = if self.on == On::Lowest { scored & self.balls_on() } else { BallSet::NONE };
        respot(&mut balls, (potted & COLOURS) - stays_down);
        let next = Self::new(balls);
        if self.on == On::Red && !scored.is_empty() { Self { on: On::Colour, ..next } } else { next }
    }

    /// With two object balls left it is the only snooker there is, and so it is allowed.
    fn is_snookered_behind(&self, free_ball: Colour) -> bool {
        let lie = self.lie();
        (BallSet::on_table(&self.balls) & lie.objects()).size() > 2
            && self.balls[CUE].is_some_and(|cue| lie.hiders(cue).all(|hider| hider == Some(free_ball.index())))
    }
}
