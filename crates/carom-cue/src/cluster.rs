//! An impact among three or more balls that touch, or nearly do.
//!
//! Rigid impacts in a cluster have no one answer: taken a pair at a time, the order decides, and a hard break sends
//! all its energy down one edge of the rack. Real balls are squeezed by a tenth of a millimetre or so, and meanwhile
//! press on their neighbours. So the cluster is stepped through those few hundred microseconds with Hertz's law of
//! contact, and the impulses that result are applied at one instant.

use glam::DVec2;

use crate::impact::rub;
use crate::{Ball, Physics};

/// How far two balls that meet at 1 m/s are squeezed, in metres. It gives Alciatore's contact time of 284 µs.
const SQUEEZE: f64 = 9.66e-5;
/// The step, in the time taken to cover the squeeze at the closing speed. One contact lasts 2.94 of those.
const STEP: f64 = 0.1;
/// Enough for a wave to cross a rack several times. Whatever is still closing then is left to the next event.
const MAX_STEPS: u32 = 600;

/// How far an impact at this speed squeezes two balls, in metres.
fn squeeze(speed: f64) -> f64 {
    SQUEEZE * libm::pow(speed, 0.8)
}

/// The widest gap, in metres, that a ball may close while an impact at this speed lasts: about twice the squeeze.
pub(crate) fn reach(speed: f64) -> f64 {
    2.0 * SQUEEZE * speed.min(0.4 + 0.6 * speed)
}

/// Two balls of the cluster that are near enough to meet.
pub(crate) struct Link {
    pub balls: [usize; 2],
    normal: DVec2,
    /// In squeezes: negative while there is a gap.
    depth: f64,
    /// For each unit of mass, in m/s.
    pub impulse: f64,
    /// Seconds from the start of the impact until these two met.
    pub delay: f64,
}

/// Resolves an impact at `speed` within a cluster, and returns the pairs that met.
pub(crate) fn collide(balls: &mut [Ball], speed: f64, physics: &Physics) -> Vec<Link> {
    let squeeze = squeeze(speed);
    let mut links = link(balls, squeeze, reach(speed), physics.radius);
    // In these units a lone pair stops at a depth of one, having stored a quarter of the speed squared.
    let loading = 0.625 * STEP * speed;
    let unloading = loading * physics.ball_restitution * physics.ball_restitution;
    let mut pushes = vec![0.0; links.len()];
    for step in 0..MAX_STEPS {
        // All pushes come from the same velocities, so that the order of the links cannot break a symmetry.
        for (link, push) in links.iter_mut().zip(&mut pushes) {
            let closing = (balls[link.balls[0]].velocity - balls[link.balls[1]].velocity).dot(link.normal);
            link.depth += closing * (STEP / speed);
            let stiffness = if closing > 0.0 { loading } else { unloading };
            *push = if link.depth > 0.0 { stiffness * link.depth * link.depth.sqrt() } else { 0.0 };
        }
        if step > 0 && pushes.iter().all(|&push| push == 0.0) {
            break;
        }
        for (link, &push) in links.iter_mut().zip(&pushes).filter(|(_, push)| **push > 0.0) {
            if link.impulse == 0.0 {
                link.delay = f64::from(step) * STEP * squeeze / speed;
            }
            link.impulse += push;
            balls[link.balls[0]].velocity -= link.normal * push;
            balls[link.balls[1]].velocity += link.normal * push;
        }
    }
    links.retain(|link| link.impulse > 0.0);
    apply_friction(balls, &links, physics);
    links
}

fn link(balls: &[Ball], squeeze: f64, reach: f64, radius: f64) -> Vec<Link> {
    let pairs = (0..balls.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
    let within = (2.0 * radius + reach) * (2.0 * radius + reach);
    let near = pairs.filter(|&[a, b]| balls[a].at.distance_squared(balls[b].at) <= within);
    near.map(|[a, b]| {
        let (normal, distance) = (balls[b].at - balls[a].at).normalize_and_length();
        Link { balls: [a, b], normal, depth: (2.0 * radius - distance).min(0.0) / squeeze, impulse: 0.0, delay: 0.0 }
    })
    .collect()
}

/// Friction at every link at once. A ball's links share what it takes to stop its slip, so that none overshoots.
fn apply_friction(balls: &mut [Ball], links: &[Link], physics: &Physics) {
    let before = balls.to_vec();
    let mut loads = vec![0.0; balls.len()];
    links.iter().for_each(|link| link.balls.iter().for_each(|&ball| loads[ball] += link.impulse));
    for &Link { balls: [a, b], normal, impulse, .. } in links {
        let load = loads[a].max(loads[b]);
        let rub = rub(&before[a], &before[b], normal, load, physics).scaled(impulse / load);
        let [a, b] = balls.get_disjoint_mut([a, b]).expect("a link joins two different balls");
        rub.apply(a, b);
    }
}
