//! The soft step's arithmetic for the spring, motor and stops on one row of any joint.

use bytemuck::Zeroable;
use carom_geometry::real::Real;

use super::ends::note;
use super::{Context, Pass, Stage};
use crate::base::simd::{BUNDLE, Column, Lanes, Window};
use crate::joints::{Drive, JointState, SpringLaw};
use crate::model::tuning::Softness;

/// One row of each joint of a bundle.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub(super) struct DriveRow {
    pub position: Column,
    /// That of the spring, the motor and the stops.
    pub impulses: [Column; 3],
    range: [Column; 4],
    effort: [Column; 4],
    spring: [Column; 4],
    /// The most joints that either body has.
    degree: Column,
    /// A bit for each row that has a spring, a motor, and stops. A window skips what none of its lanes has.
    has: [u32; 3],
}

impl Context<'_> {
    /// How a pass holds what is rigid.
    #[inline(always)]
    pub(super) fn joint_softness(&self, pass: Pass) -> Softness {
        if pass == Pass::Push { self.tuning.joint } else { Softness { bias_rate: 0.0, mass_scale: 1.0 } }
    }
}

impl DriveRow {
    /// Fills in all but the position and the impulses.
    #[inline(always)]
    pub fn prepare<L: Lanes>(
        &mut self,
        window: Window<L>,
        drives: &[&Drive; BUNDLE],
        joints: &[JointState; BUNDLE],
        context: &Context,
    ) {
        let (spring, effort) = (window.fields(drives, |it| it.spring), window.fields(drives, |it| it.effort));
        let drive = Drive { spring, effort, range: window.fields(drives, |it| it.range) };
        window.store_all(&mut self.spring, &<[_; 4]>::from(drive.spring));
        window.store_all(&mut self.effort, &<[_; 4]>::from(drive.effort));
        window.store_all(&mut self.range, &<[_; 4]>::from(drive.range));
        let [springs, motors, stops] = &mut self.has;
        note(springs, window, drive.has_spring());
        note(motors, window, drive.has_motor());
        note(stops, window, drive.has_stops());
        if *springs & window.all() != 0 {
            let degree = |item: usize| joints[item].bodies.map(|body| context.degrees.of(body));
            window.store(&mut self.degree, window.each(|item| degree(item)[0].max(degree(item)[1]) as f32));
        }
    }

    #[inline(always)]
    pub fn drive<L: Lanes>(&self, window: Window<L>) -> Drive<L::F> {
        let (spring, effort) = (window.load_all(&self.spring).into(), window.load_all(&self.effort).into());
        Drive { spring, effort, range: window.load_all(&self.range).into() }
    }

    /// Whether anything acts on any row of the window.
    #[inline(always)]
    pub fn is_used<L: Lanes>(&self, window: Window<L>) -> bool {
        (self.has[0] | self.has[1] | self.has[2]) & window.all() != 0
    }

    /// The sum of the row's impulses.
    #[inline(always)]
    pub fn impulse<L: Lanes>(&self, window: Window<L>) -> L::F {
        let [spring, motor, stops] = window.load_all(&self.impulses);
        spring + motor + stops
    }

    /// How far the row ends the step past a stop that is pushing it back.
    #[inline(always)]
    pub fn error<L: Lanes>(&self, window: Window<L>, context: &Context) -> L::F {
        let [.., stops] = window.load_all(&self.impulses);
        self.drive(window).overrun(window.load(&self.position), context.tuning.step).abs().only(stops.abs().positive())
    }

    /// Finds the row's impulses, given its speed Ċ and its inverse mass w = 1/m. Returns their sum.
    ///
    /// ```text
    /// spring   λ ← (impulse − damper·(Ċ − w·λ)) / (1 + damper·w)
    /// motor    λ ← λ − m·(Ċ − speed)
    /// stops    λ ← mass_scale·(λ − m·(Ċ − allowed)), where that pushes the row back into its range
    /// ```
    #[inline(always)]
    pub fn solve<L: Lanes>(
        &mut self,
        window: Window<L>,
        mut speed: L::F,
        inverse_mass: L::F,
        stage: Stage,
        context: &Context,
    ) -> L::F {
        let (tuning, rigid, drive) = (context.tuning, context.joint_softness(stage.pass), self.drive(window));
        let (mass, position, zero) = (inverse_mass.inverse_or_zero(), window.load(&self.position), window.splat(0.0));
        let [mut spring, mut motor, mut stops] = window.load_all(&self.impulses);
        let [has_spring, has_motor, has_stops] = self.has.map(|bits| bits & window.all() != 0);

        // A spring acts once in a sub-step. Acting again on where that led would damp it.
        if has_spring && stage.pass == Pass::Push {
            let SpringLaw { impulse, damper } =
                drive.spring_law(position, inverse_mass, window.load(&self.degree), tuning.substep);
            let unloaded = speed - inverse_mass * spring;
            spring = within((impulse - damper * unloaded) / (damper * inverse_mass + 1.0), drive.effort.spring);
            speed = L::F::select(drive.has_spring(), unloaded + inverse_mass * spring, speed);
        }
        let band = drive.band(position, stage.elapsed, rigid.bias_rate, tuning.substep_rate);
        if has_motor {
            let before = motor;
            motor = within(before - mass * (speed - drive.motor_speed(&band)), drive.effort.motor);
            speed += (motor - before) * inverse_mass;
        }
        if has_stops {
            let (holding, soft, one) = (stops - mass * speed, window.splat(rigid.mass_scale), window.splat(1.0));
            let up = ((holding + mass * band.least) * L::F::select(band.is_at[0], soft, one)).at_least(zero);
            let down = ((holding + mass * band.greatest) * L::F::select(band.is_at[1], soft, one)).at_most(zero);
            stops = within(up + down, drive.effort.stops).only(drive.has_stops());
        }
        window.store_all(&mut self.impulses, &[spring, motor, stops]);
        spring + motor + stops
    }
}

#[inline(always)]
fn within<R: Real>(impulse: R, most: R) -> R {
    impulse.at_most(most).at_least(-most)
}
