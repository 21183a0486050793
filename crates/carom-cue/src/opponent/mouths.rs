//! Where to aim at each pocket, and how much room there is. It is measured once, by rolling balls at the real jaws.

use std::f64::consts::FRAC_1_SQRT_2;
use std::sync::LazyLock;

use glam::DVec2;

use crate::run::Run;
use crate::snooker::RADIUS;
use crate::{Ball, EventKind, Pocket, Simulator, Table};

/// Angles of approach that are measured, from straight in to the widest.
const ANGLES: usize = 17;
/// Lines tried on each side of the centre at each angle, and the metres between them.
const LINES: (i32, f64) = (30, 0.0015);
/// The distance in metres and the speed in m/s of the trial pots: a medium pace.
const TRIAL: (f64, f64) = (0.6, 1.2);
/// A ball this near the fall, in metres, hangs over the pocket and goes in from any angle.
const HANGING: f64 = 0.05;

pub(super) static MOUTHS: LazyLock<Vec<Mouth>> = LazyLock::new(|| {
    let mut mouths: Vec<Mouth> = Vec::new();
    for (index, &pocket) in Simulator::snooker().table().pockets.iter().enumerate() {
        let mouth = Mouth::new(pocket);
        let alike = mouths.iter().find(|other| other.pocket.radius == pocket.radius);
        let windows =
            alike.map_or_else(|| std::array::from_fn(|angle| mouth.measure(index, angle)), |other| other.windows);
        mouths.push(Mouth { windows, ..mouth });
    }
    mouths
});

/// The lines that drop, in metres across the approach.
#[derive(Clone, Copy, Default)]
struct Window {
    middle: f64,
    half_width: f64,
}

pub(super) struct Mouth {
    pocket: Pocket,
    /// Approaches are measured to this point.
    point: DVec2,
    /// The direction straight into the pocket.
    axis: DVec2,
    /// The sine of the widest approach.
    widest: f64,
    windows: [Window; ANGLES],
}

impl Mouth {
    fn new(pocket: Pocket) -> Self {
        let point = pocket.center.clamp(DVec2::ZERO, Table::SNOOKER_SIZE);
        let axis = (pocket.center - point).normalize();
        // A ball that runs along a cushion passes one radius from the corner. No middle pocket takes it.
        let (point, widest) =
            if axis.y == 0.0 { (point, 0.95) } else { (point - axis.signum() * RADIUS, FRAC_1_SQRT_2) };
        Self { pocket, point, axis, widest, windows: Default::default() }
    }

    fn measure(&self, index: usize, angle: usize) -> Window {
        let sin = self.widest * angle as f64 / (ANGLES - 1) as f64;
        let approach = DVec2::new((1.0 - sin * sin).sqrt(), sin).rotate(self.axis);
        let drops = |line: i32| {
            let direction = (approach * TRIAL.0 + approach.perp() * (f64::from(line) * LINES.1)).normalize();
            let ball = Ball::rolling(self.point - approach * TRIAL.0, direction * TRIAL.1, RADIUS);
            let mut run = Run::new(Simulator::snooker(), &[ball]);
            run.finish().is_ok()
                && run
                    .events()
                    .iter()
                    .any(|event| event.kind == EventKind::Pot { ball: 0, pocket: index } && event.time < 1.0)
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
            return Some((self.pocket.center.move_towards(ball, self.pocket.radius), 0.5 * RADIUS));
        }
        let approach = (self.point - ball).normalize();
        let sin = self.axis.perp_dot(approach);
        let nearest = (sin.abs() / self.widest * (ANGLES - 1) as f64 + 0.5) as usize;
        let window = self.windows.get(nearest).filter(|window| window.half_width > 0.0)?;
        Some((self.point + approach.perp() * (window.middle * sin.signum()), window.half_width))
    }
}
