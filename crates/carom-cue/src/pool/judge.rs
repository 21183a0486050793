//! What one stroke achieves or forfeits, and what it leaves. The order of play and earlier fouls do not come into it.

use glam::DVec2;

use super::{CUE, Call, Ending, FOOT_SPOT, Game, Group, HEAD_STRING, Layout, Offence, Position, Stage, Stroke};
use crate::rules::{BallSet, Contacts, SPLIT};
use crate::{Event, EventKind, Physics};

/// A break that pots nothing must drive so many object balls to a cushion.
const OPEN_BREAK: u32 = 4;
/// A ball with a gap of no more than this to a cushion, in metres, is frozen to it.
const FROZEN: f64 = 1e-4;

/// The judgement of a stroke.
pub(crate) struct Verdict {
    pub first_hit: BallSet,
    pub potted: BallSet,
    pub foul: Option<Offence>,
    /// In eight-ball, whether a break failed to open the rack. That is no foul in itself.
    pub illegal_break: bool,
    /// The balls that count for the striker, who plays on if there are any.
    pub scored: BallSet,
    /// The 8 or the 9, if it went down and has come back.
    pub spotted: Option<usize>,
    pub ending: Option<Ending>,
    /// Its group is still the striker's.
    pub next: Position,
}

impl Position {
    /// Judges a stroke from its events and from where it left the balls.
    pub(crate) fn judge(&self, stroke: &Stroke, events: &[Event], rest: &Layout) -> Verdict {
        let contacts = Contacts::of(events);
        let Contacts { first_hit, potted, .. } = contacts;
        let objects = potted - BallSet::one(CUE);
        let driven = self.driven_to_a_cushion(stroke, events, contacts.hit_time);
        let closed = self.stage == Stage::Break && objects.is_empty() && (driven & self.objects()).size() < OPEN_BREAK;
        let illegal_break = closed && self.game == Game::Eight;

        let foul = if stroke.nominate == Some(Call::PushOut) || illegal_break {
            potted.has(CUE).then_some(Offence::Scratch)
        } else {
            let offences = [
                self.fault_in_first_hit(events, &contacts),
                potted.has(CUE).then_some(Offence::Scratch),
                closed.then_some(Offence::ClosedBreak),
                (objects | driven).is_empty().then_some(Offence::NoCushion),
            ];
            offences.into_iter().flatten().next()
        };

        let made = made(stroke.nominate, events).filter(|_| foul.is_none());
        let group = self.group.or(made.and_then(Group::of));
        let scored = match (self.needs_call(), made) {
            _ if foul.is_some() || stroke.nominate == Some(Call::PushOut) => BallSet::NONE,
            (false, _) => objects,
            (true, Some(ball)) => objects & (BallSet::one(ball) | group.map_or(BallSet::NONE, Group::balls)),
            (true, None) => BallSet::NONE,
        };
        let last = self.game.last_ball();
        let ending = potted.has(last).then(|| self.ending(foul, scored, made)).flatten();
        let spotted = (potted.has(last) && ending.is_none()).then_some(last);
        let next = Self { group, ..self.after(rest, potted, spotted, foul.is_some()) };
        let scored = if ending.is_some_and(|ending| ending != Ending::LastBall) { BallSet::NONE } else { scored };
        Verdict { first_hit, potted, foul, illegal_break, scored, spotted, ending, next }
    }

    /// A split hit is taken to have met the ball on first.
    fn fault_in_first_hit(&self, events: &[Event], contacts: &Contacts) -> Option<Offence> {
        let fair = contacts.first_hit & self.balls_on();
        let Some((ball, at)) = fair.places(&self.balls).max_by(|a, b| a.1.y.total_cmp(&b.1.y)) else {
            return Some(contacts.first_hit.iter().next().map_or(Offence::NothingHit, Offence::WrongBallFirst));
        };
        let mut earlier = events.iter().filter(|event| event.time <= contacts.hit_time);
        let left_the_kitchen = at.y >= HEAD_STRING || earlier.any(|event| event.at.y >= HEAD_STRING);
        (self.is_in_kitchen() && !left_the_kitchen).then_some(Offence::BehindHeadString(ball))
    }

    /// The balls that met a cushion from the first hit on. One that was frozen to it has to leave it and come back.
    fn driven_to_a_cushion(&self, stroke: &Stroke, events: &[Event], hit_time: f64) -> BallSet {
        let has_moved = |ball: usize, contact: DVec2| {
            let start = if ball == CUE { self.balls[CUE].or(stroke.place) } else { self.balls[ball] };
            start.is_some_and(|start| start.distance(contact) > Physics::POOL.radius + FROZEN)
        };
        let later = events.iter().filter(|event| event.time >= hit_time - SPLIT);
        let bounces = later.filter_map(|event| match event.kind {
            EventKind::Cushion { ball, .. } if has_moved(ball, event.at) => Some(ball),
            _ => None,
        });
        bounces.collect()
    }

    /// What comes of potting the 8 or the 9: `None` if it is to be spotted.
    fn ending(&self, foul: Option<Offence>, scored: BallSet, made: Option<usize>) -> Option<Ending> {
        let last = self.game.last_ball();
        match self.game {
            Game::Nine => scored.has(last).then_some(Ending::LastBall),
            Game::Eight if self.stage == Stage::Break => None,
            Game::Eight if !self.balls_on().has(last) => Some(Ending::EightTooSoon),
            Game::Eight if foul.is_some() => Some(Ending::EightOnAFoul),
            Game::Eight => Some(if made == Some(last) { Ending::LastBall } else { Ending::EightUncalled }),
        }
    }

    fn after(&self, rest: &Layout, potted: BallSet, spotted: Option<usize>, fouled: bool) -> Self {
        let stage = match (self.stage, self.game, fouled) {
            (Stage::Break, Game::Eight, true) => Stage::Kitchen,
            (Stage::Break, Game::Nine, false) => Stage::MayPushOut,
            _ => Stage::Play,
        };
        let mut next = Self { balls: *rest, stage, ..*self };
        potted.iter().chain(fouled.then_some(CUE)).for_each(|ball| next.balls[ball] = None);
        if let Some(ball) = spotted {
            let lie = next.lie();
            next.balls[ball] = lie.is_vacant(FOOT_SPOT).then_some(FOOT_SPOT).or_else(|| lie.room_near(FOOT_SPOT));
        }
        next
    }
}

/// The called ball, if it went into the called pocket.
fn made(call: Option<Call>, events: &[Event]) -> Option<usize> {
    let Some(Call::Pot { ball, pocket }) = call else { return None };
    events.iter().any(|event| event.kind == EventKind::Pot { ball, pocket }).then_some(ball)
}
