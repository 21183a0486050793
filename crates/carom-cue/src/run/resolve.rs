//! Carrying out impacts.
//!
//! A ball pressed against something by its own spin would bounce infinitely often in a finite time. So impacts in
//! quick succession rebound at a small least speed, paid for from the balls' own energy: lasting contact becomes a
//! chatter about a micrometre high.

use glam::DVec2;

use super::Run;
use crate::contact::Bounds;
use crate::{Ball, Event, EventKind, Simulator, cluster, impact};

/// Impacts on a ball within this many seconds of each other may be lasting contact.
const REPEAT: f64 = 0.005;
/// The least rebound of such impacts, in m/s. Against the cloth's full push it gives 500 of them a second.
const CHATTER: f64 = 0.002;
/// A ball that takes this many impacts while no time passes has no room to move, and is stopped.
const WEDGED: u32 = 2000;
/// Slower impacts, in m/s, are taken a pair at a time even in a cluster: they move no ball by a centimetre.
const GENTLE: f64 = 0.05;

impl Run<'_> {
    /// Resolves an impact between two balls. All that it moves look ahead again, except `ball`.
    pub(super) fn hit_ball(&mut self, ball: usize, other: usize) {
        let physics = &self.simulator.physics;
        let before = [self.ball(ball), self.ball(other)];
        let [mut first, mut second] = before;
        let speed = impact::closing_speed(&first, &second);
        if speed > GENTLE
            && let Some(members) = self.cluster([ball, other], cluster::reach(speed))
        {
            return self.hit_cluster(&members, speed);
        }
        impact::collide(&mut first, &mut second, self.least_rebound(ball).max(self.least_rebound(other)), physics);
        self.report(0.0, between(ball, other), speed, first.at.midpoint(second.at));
        self.rebound(&[ball, other], &before, &[first, second]);
        self.look_ahead(other);
    }

    /// The pair and every ball joined to it by gaps within `reach`, if there are any such.
    fn cluster(&self, pair: [usize; 2], reach: f64) -> Option<Vec<usize>> {
        let radius = self.simulator.physics.radius;
        let neighbours = |ball: usize| {
            let at = self.tracks[ball].leg.path_from(self.now).at;
            let (around, within) = (Bounds::around(at, at, radius + reach), 2.0 * radius + reach);
            let nearby = self.tracks.iter().enumerate().filter(move |(_, track)| track.bounds.meets(&around));
            nearby
                .filter(move |(_, track)| track.leg.path_from(self.now).at.distance_squared(at) <= within * within)
                .map(|(other, _)| other)
        };
        pair.into_iter().flat_map(neighbours).find(|other| !pair.contains(other))?;
        let (mut members, mut searched) = (pair.to_vec(), 0);
        while let Some(&ball) = members.get(searched) {
            for other in neighbours(ball) {
                if !members.contains(&other) {
                    members.push(other);
                }
            }
            searched += 1;
        }
        Some(members)
    }

    fn hit_cluster(&mut self, members: &[usize], speed: f64) {
        let physics = &self.simulator.physics;
        let before: Vec<_> = members.iter().map(|&ball| self.ball(ball)).collect();
        let mut after = before.clone();
        for link in cluster::collide(&mut after, speed, physics) {
            let [a, b] = link.balls;
            // As strong as the impact of a lone pair that gives the same impulse.
            let strength = 2.0 * link.impulse / (1.0 + physics.ball_restitution);
            self.report(link.delay, between(members[a], members[b]), strength, before[a].at.midpoint(before[b].at));
        }
        self.rebound(members, &before, &after);
        members[1..].iter().for_each(|&ball| self.look_ahead(ball));
    }

    pub(super) fn hit_cushion(&mut self, ball: usize, cushion: usize) {
        let Simulator { faces, nose, physics, .. } = self.simulator;
        let before = self.ball(ball);
        let (mut after, normal) = (before, faces[cushion].normal(before.at));
        let speed = nose.bounce(&mut after, normal, self.least_rebound(ball), physics);
        self.report(0.0, EventKind::Cushion { ball, cushion }, speed, before.at - normal * physics.radius);
        self.rebound(&[ball], &[before], &[after]);
    }

    pub(super) fn pot(&mut self, ball: usize, pocket: usize) {
        let falling = self.ball(ball);
        self.report(0.0, EventKind::Pot { ball, pocket }, falling.velocity.length(), falling.at);
        self.launch(ball, Ball { potted: true, ..falling });
    }

    fn least_rebound(&self, ball: usize) -> f64 {
        if self.now - self.tracks[ball].last_impact < REPEAT { CHATTER } else { 0.0 }
    }

    /// Sends balls off from an impact, with no more energy than they brought to it.
    fn rebound(&mut self, balls: &[usize], before: &[Ball], after: &[Ball]) {
        let energy = |balls: &[Ball]| balls.iter().map(|ball| ball.energy(self.simulator.physics.radius)).sum::<f64>();
        let (had, has) = (energy(before), energy(after));
        let scale = if has > had { (had / has).sqrt() } else { 1.0 };
        for (&ball, &state) in balls.iter().zip(after) {
            let track = &mut self.tracks[ball];
            track.impacts = if self.now == track.last_impact { track.impacts + 1 } else { 1 };
            track.last_impact = self.now;
            let scale = if track.impacts < WEDGED { scale } else { 0.0 };
            self.launch(ball, Ball { velocity: state.velocity * scale, spin: state.spin * scale, ..state });
        }
    }

    fn report(&mut self, delay: f64, kind: EventKind, speed: f64, at: DVec2) {
        // Neighbours knock the balls of a chatter about, so it is not all at the least speed.
        let chatter = speed < 2.0 * CHATTER && self.events.iter().rev().take(256).any(|event| event.kind == kind);
        if !chatter {
            self.events.push(Event { time: self.now + delay, kind, speed, at });
        }
    }
}

fn between(a: usize, b: usize) -> EventKind {
    EventKind::Ball { balls: [a.min(b), a.max(b)] }
}
