//! What a ball can reach in a straight line. Cushions are ignored: by the rules they never snooker.

use glam::DVec2;

use super::{BallSet, CUE, Lie};
use crate::{EventKind, Shot};

impl Lie<'_> {
    /// Between the centres of two balls in contact.
    fn reach(&self) -> f64 {
        2.0 * self.radius()
    }

    /// The members of `among` that a ball would hit on its way from `from` to `to`.
    fn obstacles(&self, among: BallSet, from: DVec2, to: DVec2) -> impl Iterator<Item = (usize, DVec2)> {
        let (way, length_squared, reach) = (to - from, from.distance_squared(to), self.reach());
        among.places(self.balls).filter(move |&(_, at)| {
            let (along, across) = (way.dot(at - from), way.perp_dot(at - from));
            across * across < reach * reach * length_squared
                && along > 0.0
                && (along < length_squared || at.distance_squared(to) < reach * reach)
        })
    }

    /// Whether a ball can go from `from` to `to` and meet no object ball but those in `except`.
    pub(crate) fn is_clear(&self, except: BallSet, from: DVec2, to: DVec2) -> bool {
        self.obstacles(self.objects() - except, from, to).next().is_none()
    }

    /// The ball that a shot was played at: what the cue ball met before any cushion, after squirt and swerve.
    /// If it stopped short of everything, the first ball on the line that it set out along.
    pub(crate) fn played_at(&self, shot: &Shot) -> Option<usize> {
        match shot.events().iter().map(|event| event.kind).find(|kind| !matches!(kind, EventKind::Strike { .. })) {
            Some(EventKind::Ball { balls: [CUE, ball] }) => Some(ball),
            Some(_) => None,
            None => {
                let start = shot.ball_at(CUE, 0.0);
                self.first_in_line(start.at, start.velocity.try_normalize()?)
            }
        }
    }

    /// The first object ball on the line from `from` along the unit vector `direction`.
    fn first_in_line(&self, from: DVec2, direction: DVec2) -> Option<usize> {
        let distance = |at: DVec2| {
            let (along, across) = (direction.dot(at - from), direction.perp_dot(at - from));
            along - (self.reach() * self.reach() - across * across).abs().sqrt()
        };
        let beyond_the_table = from + direction * self.simulator.table.size.length();
        let in_line = self.obstacles(self.objects(), from, beyond_the_table);
        in_line.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1))).map(|(ball, _)| ball)
    }

    /// Where the cue ball is as it grazes each edge of `target`.
    pub(crate) fn edges(&self, cue: DVec2, target: DVec2) -> [DVec2; 2] {
        let back = cue - target;
        let cos_squared = (self.reach() * self.reach() / back.length_squared()).min(1.0);
        let (middle, half) = (target + back * cos_squared, back.perp() * (cos_squared * (1.0 - cos_squared)).sqrt());
        [middle + half, middle - half]
    }

    /// For each ball on: the ball not on, nearest the cue ball, that hides either of its edges.
    pub(crate) fn hiders(&self, cue: DVec2) -> impl Iterator<Item = Option<usize>> {
        self.on.places(self.balls).map(move |(_, target)| {
            let edges = self.edges(cue, target).into_iter().filter(|_| !self.touch(cue, target));
            let hiders = edges.flat_map(|edge| self.obstacles(self.objects() - self.on, cue, edge));
            hiders.min_by(|a, b| a.1.distance_squared(cue).total_cmp(&b.1.distance_squared(cue))).map(|(ball, _)| ball)
        })
    }

    /// Whether no ball on can be hit on both edges.
    pub(crate) fn is_snookered_at(&self, cue: DVec2) -> bool {
        self.hiders(cue).all(|hider| hider.is_some())
    }

    /// Whether one of `balls` can be hit full in the face. They do not hide each other.
    pub(crate) fn sees_full_ball(&self, balls: BallSet, cue: DVec2) -> bool {
        balls.places(self.balls).any(|(_, target)| self.is_clear(balls, cue, target.move_towards(cue, self.reach())))
    }

    /// The balls that touch the cue ball.
    pub(crate) fn touching(&self) -> BallSet {
        let Some(cue) = self.balls[CUE] else { return BallSet::NONE };
        self.objects().places(self.balls).filter(|&(_, at)| self.touch(at, cue)).map(|(ball, _)| ball).collect()
    }

    /// Where the balls on lie: first those that can be hit full from `cue`, last those behind a ball not on, and
    /// among equals the nearest.
    pub fn targets(&self, cue: DVec2) -> Vec<DVec2> {
        let rank = |&(ball, at): &(usize, DVec2)| {
            let hidden = |except| !self.is_clear(except, cue, at.move_towards(cue, self.reach()));
            // Distances are not negative, so their bits are in the same order as they are.
            (hidden(self.on), hidden(BallSet::one(ball)), at.distance(cue).to_bits())
        };
        let mut targets: Vec<_> = self.on.places(self.balls).collect();
        targets.sort_by_key(rank);
        targets.into_iter().map(|(_, at)| at).collect()
    }
}
