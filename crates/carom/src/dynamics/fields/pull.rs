//! Attraction and acceleration: fields that pull a body's centre of mass.

use carom_geometry::real::{Real, Vector, vector};

use super::source::{Source, field_of, midway};
use crate::base::simd::{BUNDLE, Cpu, Lanes, Window, dispatch, ones};
use crate::collision::{Sounding, Space};
use crate::limits::MAX_ACCELERATION;
use crate::model::roster::Roster;
use crate::model::tuning::Tuning;
use crate::model::{Bodies, MassData, Motion, Transform};
use crate::{Field, Vec2};

/// What one shape's field adds to a velocity in a sub-step.
#[derive(Clone, Copy)]
pub(super) enum Pull {
    /// `strength` / r², up to `most`.
    Toward {
        center: Vec2,
        strength: f32,
        most: f32,
    },
    Along(Vec2),
}

impl Pull {
    /// That of the shape whose parts these are, unless it is a liquid.
    pub fn new(space: Space, shape: &[u32]) -> Option<Self> {
        let Tuning { substep, metre, .. } = *space.tuning;
        match field_of(space, shape[0]) {
            Field::Attraction { strength } => Some(Self::Toward {
                center: Source::new(space, shape[0]).pose * centroid(space, shape),
                strength: substep * strength,
                most: substep * MAX_ACCELERATION * metre,
            }),
            Field::Acceleration { vector } => Some(Self::Along(substep * vector)),
            Field::Liquid { .. } => None,
        }
    }

    /// A body's kick, with the pull added.
    #[inline(always)]
    fn added<R: Real>(self, kick: Motion<R>, at: Vector<R>, radius: R) -> Motion<R> {
        let gain = match self {
            // Within its own radius of the centre, a body is pulled as it would be inside a ball of that size.
            Self::Toward { center, strength, most } => {
                let way = vector(-at.x + center.x, -at.y + center.y);
                let inverse = radius.splat(1.0) / way.length().at_least(radius);
                let size = (inverse * inverse * strength).at_most(radius.splat(most)).at_least(radius.splat(-most));
                way * (size * inverse)
            }
            Self::Along(gain) => vector(radius.splat(gain.x), radius.splat(gain.y)),
        };
        Motion { x: kick.x + gain.x, y: kick.y + gain.y, ..kick }
    }

    pub fn act(self, bodies: &mut Bodies, body: u32, tuning: &Tuning) {
        bodies.kick[body] = self.added(bodies.kick[body], midway(bodies, body, tuning).at.into(), bodies.radius(body));
    }

    /// Acts on the awake bodies of a roster that are well inside its sensor, and adds to `doubtful` any other awake
    /// body that is not well outside.
    pub fn act_on_blocks(
        self,
        zone: (&Roster, &Sounding),
        bodies: &mut Bodies,
        tuning: &Tuning,
        cpu: Cpu,
        doubtful: &mut Vec<u32>,
    ) {
        dispatch!(cpu, lanes => {
            for index in 0..bodies.blocks.len() {
                let (block, mut settled) = (bodies.blocks[index] as usize, 0);
                for window in lanes.windows(BUNDLE) {
                    settled |= self.act_on_window(window, block, zone, bodies, 0.5 * tuning.step);
                }
                doubtful.extend(ones(bodies.awake_bits(block) & !settled).map(|lane| (block * BUNDLE + lane) as u32));
            }
        });
    }

    /// Returns a bit for each body that it acted on, or that is well outside.
    #[inline(always)]
    fn act_on_window<L: Lanes>(
        self,
        window: Window<L>,
        block: usize,
        (roster, sounding): (&Roster, &Sounding),
        bodies: &mut Bodies,
        half_step: f32,
    ) -> u32 {
        let (pose, velocity): (Transform<_>, Motion<_>) =
            (bodies.pose.load_in_order(window, block), bodies.velocity.load_in_order(window, block));
        let MassData { radius, .. } = bodies.mass.load_in_order(window, block);
        let at = pose.at() + velocity.xy() * window.splat(half_step);
        let [inside, outside] = sounding.classify(window, at, radius);
        let pulled = inside & roster.bodies.block(block) & bodies.awake_bits(block);
        if pulled != 0 {
            let kick = self.added(bodies.kick.load_in_order(window, block), at, radius);
            let kicks = &mut bodies.kick.blocks[block].0;
            window.scatter(kick.into(), |lane, quad| {
                if pulled >> lane & 1 == 1 {
                    kicks[lane] = quad;
                }
            });
        }
        pulled | outside
    }
}

/// The centroid of some parts of a body, from its centre of mass. That of segments is the middle of the first.
fn centroid(space: Space, parts: &[u32]) -> Vec2 {
    let mut each = parts.iter().map(|&part| space.parts[part].convex.mass_properties());
    let first = each.next().unwrap_or_default();
    let (area, moment) = each.fold((first.area, Vec2::ZERO), |(area, moment), next| {
        (area + next.area, moment + next.area * (next.center - first.center))
    });
    first.center + moment * area.inverse_or_zero()
}
