//! The kinds of joint, one to a file. Each says which settings it takes, how they become drives, and what its rows are.

mod distance;
mod drag;
mod gear;
mod hinge;
mod pulley;
mod rack;
mod rope;
mod servo;
mod slider;
mod spring;
mod weld;
mod wheel;

use carom_geometry::real::Real;

use super::{Drive, InverseMasses, Layout, Link, Rows, UNBOUNDED};
use crate::base::check;
use crate::limits::MAX_COORDINATE;
use crate::model::tuning::Tuning;
use crate::{Error, JointKind, JointSettings, Pose, Result, Spring, Vec2};

/// Ties each variant of [`JointKind`] to its file, which has a struct of the same fields and a function `rows`.
macro_rules! kinds {
    ($($file:ident::$name:ident { $($field:ident),* }),* $(,)?) => {
        /// A kind of joint, without its fields.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Tag {
            $($name),*
        }

        impl Tag {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// As [`Form::tag`](super::Form::tag) has it.
            pub const fn number(self) -> f32 {
                self as u8 as f32
            }

            pub fn of(kind: JointKind) -> Self {
                match kind {
                    $(JointKind::$name { .. } => Self::$name),*
                }
            }

            #[inline(always)]
            pub fn rows<R: Real>(self, layout: &Layout<R>, params: Params<R>) -> Rows<R> {
                match self {
                    $(Self::$name => $file::rows(layout, params)),*
                }
            }
        }

        /// Asks the file of a kind.
        pub(crate) fn ask<T>(kind: JointKind, question: impl FnOnce(&dyn Kind) -> T) -> T {
            match kind {
                $(JointKind::$name { $($field),* } => question(&$file::$name { $($field),* })),*
            }
        }
    };
}

kinds! {
    hinge::Hinge {},
    weld::Weld {},
    slider::Slider { axis },
    wheel::Wheel { axis },
    distance::Distance { length },
    rope::Rope { length },
    spring::Spring { length },
    drag::Drag { target, max_force },
    gear::Gear { ratio },
    pulley::Pulley { over, ratio, length },
    servo::Servo { target, velocity, spin, max_force, max_torque },
    rack::Rack { axis, radius },
}

/// The numbers that a kind's `setup` leaves for its `rows`.
pub(crate) type Params<R = f32> = [R; 8];

/// All that is asked of a kind but its rows, which are generic over the lanes.
pub(crate) trait Kind {
    fn traits(&self) -> Traits;

    /// Checks its own fields.
    fn check(&self, _settings: &JointSettings, _tuning: &Tuning) -> Result<()> {
        Ok(())
    }

    /// Itself, with what was left out taken from how the bodies lie.
    fn placed(&self, placement: &Placement) -> JointKind;

    /// What the solvers need of settings whose defaults are filled in.
    fn setup(&self, settings: &JointSettings, context: &Context) -> Setup;

    /// What [`JointRef::position`](crate::JointRef::position) gives, where that is not the position of its free row.
    fn position(&self, _settings: &JointSettings, _layout: &Layout<f32>) -> Option<f32> {
        None
    }

    /// Carries what a step has done, which ends at `layout`, into the next. It is asked only if its setup `is_watched`.
    /// Returns itself, if its fields have changed.
    fn finish(
        &self,
        _settings: &JointSettings,
        _layout: &Layout<f32>,
        _params: &mut Params,
        _tuning: &Tuning,
    ) -> Option<JointKind> {
        None
    }
}

/// What the position of a kind's free row measures.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Measure {
    Angle,
    /// A distance along an axis, of either sign.
    #[default]
    Travel,
    /// A distance along a line that swings as the bodies move.
    Length,
}

/// The settings that a kind takes. Any other is refused by name.
#[derive(Clone, Copy, Default)]
pub(crate) struct Traits {
    pub measure: Measure,
    pub reference_angle: bool,
    pub limits: bool,
    pub motor: bool,
    pub spring: bool,
    pub spring_offset: bool,
    /// The spring of a kind that cannot do without one.
    pub default_spring: Option<Spring>,
}

impl Traits {
    /// Limits, a motor and a spring.
    fn driven(measure: Measure) -> Self {
        Self { measure, limits: true, motor: true, spring: true, spring_offset: true, ..Self::default() }
    }
}

/// How a joint's bodies lie when it is added.
pub(crate) struct Placement<'a> {
    /// That of the origin of `a`.
    pub pose: Pose,
    /// In the world.
    pub anchors: [Vec2; 2],
    /// Whether directions were given in the frame of `a`.
    pub is_local: bool,
    /// That of `b`.
    pub mass: f32,
    pub tuning: &'a Tuning,
}

impl Placement<'_> {
    fn length(&self) -> f32 {
        self.anchors[0].distance(self.anchors[1])
    }

    /// An axis as a unit vector in the frame of `a`.
    fn axis(&self, axis: Vec2) -> Vec2 {
        if self.is_local { axis.normalize() } else { self.pose.rot.inverse() * axis.normalize() }
    }
}

/// What a setup may depend on besides the settings.
pub(crate) struct Context<'a> {
    pub tuning: &'a Tuning,
    pub masses: InverseMasses<f32>,
    /// Of the present poses.
    pub layout: Layout<f32>,
    /// Its params so far, unless it is new.
    pub previous: Option<Params>,
    /// Counts the joints of the same kind that have the same body `a`, itself included.
    pub siblings: &'a dyn Fn() -> usize,
}

/// What a kind makes of its settings.
pub(crate) struct Setup {
    /// That of `b` against `a` from which its angle is measured.
    pub angle: f32,
    /// That of the free row.
    pub drive: Drive,
    /// `None` for a pin.
    pub link: Option<Link>,
    /// The side to whose centre of mass both anchors may move: see `JointState::recenter`.
    pub center: Option<usize>,
    /// Whether [`Kind::finish`] has work to do.
    pub is_watched: bool,
}

impl Setup {
    /// A joint with these drives on its three rows.
    fn link<const N: usize>(own: [f32; N], [first, second, drive]: [Drive; 3]) -> Self {
        let mut params = Params::default();
        params[..N].copy_from_slice(&own);
        let link = Some(Link { params, drives: [first, second], most_held: UNBOUNDED });
        Self { angle: 0.0, drive, link, center: None, is_watched: false }
    }

    /// A joint with a free row alone.
    fn free<const N: usize>(own: [f32; N], drive: Drive) -> Self {
        Self::link(own, [Drive::IDLE, Drive::IDLE, drive])
    }

    /// The same, with the two held rows together giving no more than this impulse.
    fn holding_at_most(self, most_held: f32) -> Self {
        Self { link: self.link.map(|link| Link { most_held, ..link }), ..self }
    }
}

fn check_length(length: Option<f32>, tuning: &Tuning) -> Result<()> {
    check::between("length", length.unwrap_or(0.0), 0.0..=MAX_COORDINATE * tuning.metre).map(drop)
}

fn check_axis(axis: Vec2, tuning: &Tuning) -> Result<()> {
    let direction = tuning.check_point("axis", axis)?.try_normalize();
    direction.map(drop).ok_or_else(|| Error::invalid("axis", "must have a direction, so it cannot be zero"))
}
