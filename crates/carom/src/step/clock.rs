//! Turns the uneven time of frames into whole steps.

use crate::{Error, Result, World};

/// s: by default, the most time that one frame makes up for. A game keeps true time down to eight frames a second.
const CATCH_UP: f32 = 0.125;

/// In steps: time this little short of a step counts as one, so that frames that add up to a step are not robbed of it
/// by rounding.
const ROUNDING: f64 = 1e-4;

/// Keeps a world in step with real time. Steps all have one length, so a game runs the same at any frame rate.
///
/// ```
/// use carom::{Body, Clock, Shape, World};
///
/// let (mut world, mut clock) = (World::new(), Clock::new());
/// let ball = world.add(Body::dynamic().with(Shape::circle(0.5)))?;
/// for _frame in 0..144 {
///     for _ in 0..clock.advance(&world, 1.0 / 144.0)? {
///         world.step(); // apply input before it, and read events after it
///     }
///     let drawn = world.body(ball)?.pose_between(clock.alpha());
/// }
/// assert_eq!(world.steps(), 60);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clock {
    /// Time that has passed and not been simulated, in steps.
    owed: f64,
    max_steps: Option<u32>,
}

impl Clock {
    /// A clock that makes up for at most an eighth of a second in a frame: 8 steps at 60 Hz.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the most steps in a frame. Time beyond that is dropped, so that a slow frame does not cause a slower one.
    #[must_use]
    pub fn max_steps(self, steps: u32) -> Self {
        Self { max_steps: Some(steps), ..self }
    }

    /// Lets `seconds` pass, and returns how many steps `world` should now take.
    ///
    /// # Errors
    /// If `seconds` is negative or not finite.
    pub fn advance(&mut self, world: &World, seconds: impl Into<f64>) -> Result<u32> {
        let (seconds, hz) = (seconds.into(), world.settings.hz);
        let owed = self.owed + seconds * f64::from(hz);
        if seconds < 0.0 || !owed.is_finite() {
            return Err(Error::invalid("seconds", format!("must be a finite number of 0 or more, not {seconds}")));
        }
        let due = (owed + ROUNDING).floor();
        self.owed = owed - due;
        Ok((due as u32).min(self.max_steps.unwrap_or((CATCH_UP * hz).ceil() as u32)))
    }

    /// How far through the last step to draw the world, from 0 to 1: see [`BodyRef::pose_between`](crate::BodyRef).
    pub fn alpha(&self) -> f32 {
        self.owed.max(0.0) as f32
    }
}
