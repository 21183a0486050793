use super::{BallSet, CUE};
use crate::{Event, EventKind};

/// Contacts within this many seconds are simultaneous. A real one lasts about five times as long.
pub(crate) const SPLIT: f64 = 5e-5;

/// What every referee looks for in a shot.
pub(crate) struct Contacts {
    /// What the cue ball hit first: several balls in a split hit.
    pub first_hit: BallSet,
    /// When, in seconds: infinite if it hit nothing.
    pub hit_time: f64,
    /// The cue ball included.
    pub potted: BallSet,
}

impl Contacts {
    pub fn of(events: &[Event]) -> Self {
        let (mut first_hit, mut hit_time, mut potted) = (BallSet::NONE, f64::INFINITY, BallSet::NONE);
        for event in events {
            match event.kind {
                EventKind::Ball { balls: [CUE, ball] | [ball, CUE] } if event.time <= hit_time + SPLIT => {
                    (first_hit, hit_time) = (first_hit | BallSet::one(ball), hit_time.min(event.time));
                }
                EventKind::Pot { ball, .. } => potted = potted | BallSet::one(ball),
                _ => {}
            }
        }
        Self { first_hit, hit_time, potted }
    }
}
