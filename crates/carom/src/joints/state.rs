//! Joints as the solver reads them, laid out in quads for lanes to gather.

use bytemuck::{Pod, Zeroable};

use crate::base::simd::Quad;
use crate::model::tuning::{Softness, Tuning};
use crate::{JointKind, JointSettings, Motor, Rot, Spring, Vec2};

/// How far a joint with no limits may move. It is never reached, yet stays finite in the solver's arithmetic.
pub(crate) const NO_LIMIT: f32 = 1e12;

/// The grip of a spring that is no spring, but as stiff as the rest of its joint.
pub(crate) const LOCKED: f32 = 1.0;

/// What every kind of joint stores.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct JointState {
    /// On each body, from its centre of mass.
    pub anchors: [Vec2; 2],
    /// In the last sub-step, the impulse of each held row. Then the impulse on `b` over the whole step.
    pub impulse: Quad,
    pub range: Range,
    pub drive: Drive,
    /// In the last sub-step, the impulse of the spring, the motor and the limits. Then the angular impulse on `b` about
    /// its anchor, over the whole step.
    pub drive_impulse: Quad,
    pub bodies: [u32; 2],
    /// 1 if the bodies still collide.
    pub collide: u32,
    /// One more than the index of its [`Link`], or zero for a hinge or a weld.
    pub link: u32,
}

/// The free row is measured from the middle of its range, so that an angle wraps as far from the limits as can be.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Range {
    /// The rotation of `b` as seen from `a`: for a hinge or a weld, in the middle of the range.
    pub turn: Vec2,
    /// How far the middle is past the spring's rest.
    pub stretch: f32,
    /// How far the joint may move each way.
    pub reach: f32,
}

/// A motor and a spring.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Drive {
    pub motor_speed: f32,
    /// The most that the motor gives in a sub-step: zero if there is none.
    pub motor_impulse: f32,
    pub spring_rate: f32,
    /// Zero if there is no spring.
    pub spring_mass_scale: f32,
}

/// What a joint stores besides, if it is neither a hinge nor a weld.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Link {
    pub form: Form,
    /// The points of a pulley, or an axis in the frame of `a`. A gear keeps the last line between its axles in the second.
    pub points: [Vec2; 2],
    /// What acts on the held rows: the motor of a wheel, or the spring and the greatest impulse of a drag joint.
    pub hold: Drive,
}

/// Which rows a link has.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Form {
    /// One of the constants below, as a number that lanes can compare.
    pub kind: f32,
    /// The position in the middle of the range. A gear's is by how much its teeth are behind.
    pub middle: f32,
    pub ratio: f32,
    /// How much the line between a gear's axles counts when it turns: nothing, if they coincide.
    pub carrier: f32,
}

impl Form {
    pub const DISTANCE: f32 = 1.0;
    pub const SLIDER: f32 = 2.0;
    pub const WHEEL: f32 = 3.0;
    pub const DRAG: f32 = 4.0;
    pub const GEAR: f32 = 5.0;
    pub const PULLEY: f32 = 6.0;
}

impl Drive {
    fn new(motor: Option<Motor>, spring: Option<Spring>, tuning: &Tuning) -> Self {
        let (hz, damping) = spring.map_or((0.0, 0.0), |spring| (spring.hz, spring.damping));
        let Softness { bias_rate: rate, mass_scale } = Softness::lively(hz, damping, tuning.substep);
        let most = motor.map_or(0.0, |motor| motor.max_torque.or(motor.max_force).unwrap_or(f32::MAX));
        let motor_speed = motor.map_or(0.0, |motor| motor.speed);
        Self { motor_speed, motor_impulse: most * tuning.substep, spring_rate: rate, spring_mass_scale: mass_scale }
    }
}

impl JointSettings {
    /// The least and greatest position of the free row, if it has any, and the position at which its spring rests.
    fn span(&self) -> (Option<[f32; 2]>, f32) {
        let offset = self.spring.map_or(0.0, |spring| spring.offset);
        let is_rigid = self.limits.is_none() && self.motor.is_none() && self.spring.is_none();
        match self.kind {
            JointKind::Weld | JointKind::Gear { .. } => (is_rigid.then_some([0.0; 2]), offset),
            JointKind::Distance { length: Some(length) } | JointKind::Spring { length: Some(length) } => {
                (if is_rigid { Some([length; 2]) } else { self.limits }, length + offset)
            }
            // A lower limit of zero would stop one end from passing the other.
            JointKind::Rope { length: Some(length) } | JointKind::Pulley { length: Some(length), .. } => {
                (Some([-length, length]), 0.0)
            }
            _ => (self.limits, offset),
        }
    }

    /// The middle of the range, and how far the joint may move each way.
    pub(crate) fn range(&self) -> (f32, f32) {
        let (limits, rest) = self.span();
        limits.map_or((rest, NO_LIMIT), |[low, high]| (0.5 * (low + high), 0.5 * (high - low)))
    }
}

impl JointState {
    /// Takes on settings whose defaults are filled in. Impulses that still mean something are kept.
    pub(crate) fn configure(&mut self, link: Option<&mut Link>, settings: &JointSettings, tuning: &Tuning) {
        let JointSettings { kind, motor, spring, .. } = *settings;
        let (middle, reach) = settings.range();
        let angle = settings.reference_angle.unwrap_or(0.0) + if link.is_none() { middle } else { 0.0 };
        self.range = Range { turn: Vec2::from_angle(angle), stretch: middle - settings.span().1, reach };
        self.drive = match kind {
            _ if reach == 0.0 => Drive { spring_mass_scale: LOCKED, ..Drive::zeroed() },
            JointKind::Wheel { .. } => Drive::new(None, spring, tuning),
            JointKind::Drag { .. } => Drive::zeroed(),
            _ => Drive::new(motor, spring, tuning),
        };
        if reach == 0.0 {
            (self.range.stretch, self.range.reach) = (0.0, NO_LIMIT);
        }
        let in_use = [self.drive.spring_mass_scale > 0.0, self.drive.motor_impulse > 0.0, self.range.reach < NO_LIMIT];
        let can_twist = link.is_some() || in_use.contains(&true);
        for (impulse, is_in_use) in self.drive_impulse.iter_mut().zip(in_use.into_iter().chain([can_twist])) {
            *impulse = if is_in_use { *impulse } else { 0.0 };
        }
        if let Some(link) = link {
            link.configure(settings, middle, tuning);
        }
    }

    /// Bodies that cannot turn against each other move alike wherever they are held, but a long lever would magnify every
    /// error. So both anchors move together to a centre of mass: that of the lighter body, or of the one that slides.
    pub(crate) fn recenter(&mut self, kind: JointKind, [inverse_mass_a, inverse_mass_b]: [f32; 2]) {
        let (is_welded, [on_a, on_b]) = (self.link == 0 && self.drive.spring_mass_scale == LOCKED, self.anchors);
        let Vec2 { x: cos, y: sin } = self.range.turn;
        if is_welded && inverse_mass_a > inverse_mass_b {
            self.anchors = [Vec2::ZERO, on_b - Rot { cos, sin }.inverse() * on_a];
        } else if is_welded || matches!(kind, JointKind::Slider { .. }) {
            self.anchors = [on_a - Rot { cos, sin } * on_b, Vec2::ZERO];
        }
    }
}

impl Link {
    fn configure(&mut self, settings: &JointSettings, middle: f32, tuning: &Tuning) {
        let plain = |kind, axis| Self {
            form: Form { kind, middle, ratio: 0.0, carrier: 0.0 },
            points: [axis, Vec2::ZERO],
            hold: Drive::zeroed(),
        };
        *self = match settings.kind {
            JointKind::Slider { axis } => plain(Form::SLIDER, axis),
            JointKind::Wheel { axis } => {
                Self { hold: Drive::new(settings.motor, None, tuning), ..plain(Form::WHEEL, axis) }
            }
            JointKind::Drag { max_force, .. } => {
                let hold = Drive::new(Some(Motor::sliding(0.0, max_force)), settings.spring, tuning);
                Self { hold, ..plain(Form::DRAG, Vec2::X) }
            }
            JointKind::Gear { ratio } => {
                let carrier = if self.points[1].length() > tuning.slop { 1.0 + ratio } else { 0.0 };
                let form = Form { kind: Form::GEAR, middle: self.form.middle, ratio, carrier };
                Self { form, points: [Vec2::X, self.points[1]], hold: Drive::zeroed() }
            }
            JointKind::Pulley { over, ratio, .. } => Self {
                form: Form { kind: Form::PULLEY, middle, ratio, carrier: 0.0 },
                points: over,
                hold: Drive::zeroed(),
            },
            _ => plain(Form::DISTANCE, Vec2::X),
        };
    }
}
