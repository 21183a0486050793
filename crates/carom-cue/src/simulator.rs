use std::sync::LazyLock;

use glam::{DVec2, DVec3};

use crate::contact::{Bounds, Face};
use crate::cushion::Nose;
use crate::error::{Error, Result, check_range};
use crate::run::Run;
use crate::{Ball, Physics, Shot, Strike, Table};

/// Overlap up to this, in metres, is put down to rounded coordinates and counts as touching.
const ROUNDING: f64 = 1e-4;
/// Each event looks at every ball, which suits a table and not a ball pit.
const MAX_BALLS: f64 = 256.0;
/// In m/s, for a ball's centre and for its surface: several times what any player can give it.
const MAX_SPEED: f64 = 100.0;

/// A table and its physics, checked and ready for any number of shots.
#[derive(Clone, Debug)]
pub struct Simulator {
    pub(crate) table: Table,
    pub(crate) physics: Physics,
    pub(crate) nose: Nose,
    pub(crate) faces: Vec<Face>,
    /// Indices into `faces`. Straight faces are cheap and usually end a leg, so they are tried first.
    pub(crate) straights: Vec<usize>,
    /// The other faces in groups that lie close together, each with its bounds.
    pub(crate) jaws: Vec<(Bounds, Vec<usize>)>,
}

impl Simulator {
    /// Checks a table and its physics.
    pub fn new(table: Table, physics: Physics) -> Result<Self> {
        physics.check()?;
        table.check(physics.radius)?;
        let nose = Nose::new(table.nose_height, &physics)?;
        let faces: Vec<_> = table.boundary().iter().map(|cushion| Face::new(cushion, physics.radius)).collect();
        let indices: Vec<_> = (0..faces.len()).collect();
        let jaws = indices
            .split(|&index| faces[index].is_straight())
            .filter(|group| !group.is_empty())
            .map(|group| {
                (group.iter().fold(Bounds::EMPTY, |all, &index| all.union(faces[index].bounds)), group.to_vec())
            })
            .collect();
        let straights = indices.into_iter().filter(|&index| faces[index].is_straight()).collect();
        Ok(Self { table, physics, nose, faces, straights, jaws })
    }

    /// A full-size snooker table with the default physics.
    pub fn snooker() -> &'static Self {
        static SNOOKER: LazyLock<Simulator> =
            LazyLock::new(|| Simulator::new(Table::snooker(), Physics::SNOOKER).expect("the defaults are valid"));
        &SNOOKER
    }

    /// A nine-foot pool table, with its own balls and cloth.
    pub fn pool() -> &'static Self {
        static POOL: LazyLock<Simulator> =
            LazyLock::new(|| Simulator::new(Table::pool(), Physics::POOL).expect("the defaults are valid"));
        &POOL
    }

    /// The table.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The physics.
    pub fn physics(&self) -> &Physics {
        &self.physics
    }

    /// Lets balls that are already moving run until they stop.
    pub fn roll(&self, balls: &[Ball]) -> Result<Shot> {
        self.check_balls(balls)?;
        Run::recorded(self, balls).into_shot()
    }

    /// Strikes the ball with index `ball`, which must be at rest, and lets all run until they stop.
    pub fn strike(&self, balls: &[Ball], ball: usize, strike: &Strike) -> Result<Shot> {
        self.check_balls(balls)?;
        strike.check()?;
        let struck = balls.get(ball).ok_or(Error::Ball(ball, "does not exist"))?;
        if struck.potted || struck.velocity != DVec2::ZERO || struck.spin != DVec3::ZERO {
            return Err(Error::Ball(ball, "must be at rest on the table to be struck"));
        }
        let mut run = Run::recorded(self, balls);
        run.strike(ball, strike);
        run.into_shot()
    }

    /// Whether a ball could rest at `at` if the table were empty.
    pub fn holds(&self, at: DVec2) -> bool {
        let within = |margin: f64| at.cmpge(DVec2::splat(margin)).all() && at.cmple(self.table.size - margin).all();
        let pockets = || self.table.pockets.iter().map(|pocket| (at.distance(pocket.center), pocket.radius));
        let in_a_mouth = || within(-self.physics.radius) && pockets().any(|(distance, fall)| distance < 2.0 * fall);
        let place = Bounds::around(at, at, 2.0 * self.physics.radius);
        (within(0.0) || in_a_mouth())
            && pockets().all(|(distance, fall)| distance > fall - ROUNDING)
            && self.faces.iter().all(|face| !face.bounds.meets(&place) || face.overlap(at) <= ROUNDING)
    }

    pub(crate) fn check_balls(&self, balls: &[Ball]) -> Result<()> {
        check_range("the number of balls", balls.len() as f64, 0.0..=MAX_BALLS)?;
        let radius = self.physics.radius;
        let least = 2.0 * radius - ROUNDING;
        for (index, ball) in balls.iter().enumerate() {
            if !(ball.at.is_finite() && (ball.potted || self.holds(ball.at))) {
                return Err(Error::Ball(index, "is off the table, in a cushion or over a pocket"));
            }
            if !(ball.velocity.length() <= MAX_SPEED && ball.spin.length() * radius <= MAX_SPEED) {
                return Err(Error::Ball(index, "needs a velocity, and a spin at its surface, of at most 100 m/s"));
            }
            let overlaps =
                |other: &Ball| !ball.potted && !other.potted && ball.at.distance_squared(other.at) < least * least;
            if let Some(other) = balls[..index].iter().position(overlaps) {
                return Err(Error::Overlap(other, index));
            }
        }
        Ok(())
    }
}
