//! Where to aim at each pocket, and how much room there is. It is measured once, by rolling balls at the real jaws.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::DVec2;

use crate::run::Run;
use crate::{Ball, EventKind, Pocket, Simulator};

/// Angles of approach that are measured, from straight in to the widest.
const ANGLES: usize = 17;
/// Lines tried on each side of the centre at each angle, and the metres between them.
const LINES: (i32, f64) = (30, 0.0015);
/// The distance in metres and the speed in m/s of the trial pots: a medium pace.
const TRIAL: (f64, f64) = (0.6, 1.2);
/// A ball this near the fall, in metres, hangs over the pocket and goes in from any angle.
const HANGING: f64 = 0.05;

/// One for each pocket of a table.
pub(super) fn measure(simulator: &Simulator) -> Vec<Mouth> {
    let mut mouths: Vec<Mouth> = Vec::new();
    for index in 0..simulator.table.pockets.len() {
        let mouth = Mouth::new(simulator, index);
        let alike = mouths.iter().find(|other| other.pocket.radius == mouth.pocket.radius);
        let windows =
            alike.map_or_else(|| std::array::from_fn(|angle| mouth.measure(simulator, angle)), |other| other.windows);
        mouths.push(Mouth { windows, ..mouth });
    }
    mouths
}

/// The lines that drop, in metres across the approach.
#[derive(Clone, Copy, Default)]
struct Window {
    middle: f64,
    half_width: f64,
}

pub struct Mouth {
    /// Among the table's pockets.
    pub index: usize,
    pocket: Pocket,
    ball_radius: f64,
    /// Approaches are measured to this point.
    point: DVec2,
    /// The direction straight into the pocket.
    axis: DVec2,
    /// The sine of the widest approach.
    widest: f64,
    windows: [Window; ANGLES],
}

impl Mouth {
    fn new(simulator: &Simulator, index: usize) -> Self {
        let (pocket, ball_radius) = (simulator.table.pockets[index], simulator.physics.radius);
        let point = pocket.center.clamp(DVec2::ZERO, simulator.table.size);
        let axis = (pocket.center - point).normalize();
        // A ball that runs along a cushion passes one radius from the corner. No middle pocket takes it.
        let (point, widest) =
            if axis.y == 0.0 { (point, 0.95) } else { (point - axis.signum() * ball_radius, FRAC_1_SQRT_2) };
        Self { index, pocket, ball_radius, point, axis, widest, windows: Default::default() }
    }

    fn measure(&self, simulator: &Simulator, angle: usize) -> Window {
        let sin = self.widest * angle as f64 / (ANGLES - 1) as f64;
        let approach = DVec2::new((1.0 - sin * sin).sqrt(), sin).rotate(self.axis);
        let drops = |line: i32| {
            let direction = (approach * TRIAL.0 + approach.perp() * (f64::from(line) * LINES.1)).normalize();
            let ball = Ball::rolling(self.point - approach * TRIAL.0, direction * TRIAL.1, self.ball_radius);
            let mut run = Run::new(simulator, &[ball]);
            run.finish().is_ok()
                && run
                    .events()
                    .iter()
                    .any(|event| event.kind == EventKind::Pot { ball: 0, pocket: self.index } && event.time < 1.0)
        };
        let lines: Vec<i32> = (-LINES.0..=LINES.0).filter(|&line| drops(line)).collect();
        let widest_run = lines.chunk_by(|a, b| a + 1 == *b).max_by_key(|run| run.len());
        widest_run.map_or(Window::default(), |run| Window {
            middle: f64::from(run[0] + run[run.len() - 1]) * LINES.1 / 2.0,
            half_width: run.len() as f64 * LINES.1 / 2.0,
        })
    }

    /// Roughly which way a ball must go: enough to rule out a pot without the cost of [`Mouth::target`].
    pub fn way_from(&self, ball: DVec2) -> DVec2 {
        self.pocket.center - ball
    }

    /// The point at which to send a ball, and by how many metres it may miss that point.
    pub fn target(&self, ball: DVec2) -> Option<(DVec2, f64)> {
        let reach = self.pocket.radius + HANGING;
        if ball.distance_squared(self.pocket.center) < reach * reach {
            return Some((self.pocket.center.move_towards(ball, self.pocket.radius), 0.5 * self.ball_radius));
        }
        let approach = (self.point - ball).normalize();
        let sin = self.axis.perp_dot(approach);
        let nearest = (sin.abs() / self.widest * (ANGLES - 1) as f64 + 0.5) as usize;
        let window = self.windows.get(nearest).filter(|window| window.half_width > 0.0)?;
        Some((self.point + approach.perp() * (window.middle * sin.signum()), window.half_width))
    }
}
