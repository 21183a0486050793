//! Joints as the solvers read them, laid out in quads for lanes to gather.

use bytemuck::{Pod, Zeroable};
use carom_geometry::real::vector;

use super::kinds::{Params, Setup, Tag};
use super::{Drive, Layout, Rows, Start};
use crate::base::simd::quads;
use crate::model::{Bodies, Transform};
use crate::{Rot, Vec2};

quads! {
    /// What tells a joint's lane from the others of its bundle.
    Form {
        /// The rotation of `b` as seen from `a` at which the joint's angle is zero.
        cos,
        sin,
        /// Its [`Tag`], as a number that lanes can compare.
        tag,
        /// 1 if anything acts on its free row.
        is_driven,
    }

    /// A joint's impulses along its held rows in the last sub-step, and its impulse on `b` over the whole step.
    HeldImpulses { first, second, load_x, load_y }

    /// Those along its free row, and its angular impulse on `b`, about the anchor, over the whole step.
    FreeImpulses { spring, motor, stops, twist }
}

/// What every kind of joint stores.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct JointState {
    /// On each body, from its centre of mass.
    pub anchors: [Vec2; 2],
    pub form: Form,
    pub held: HeldImpulses,
    pub bodies: [u32; 2],
    /// 1 if the bodies still collide.
    pub collide: u32,
    /// One more than the index of its [`Link`], or zero for a pin.
    pub link: u32,
    pub free: FreeImpulses,
    /// That of the free row.
    pub drive: Drive,
}

/// What a joint stores besides, unless it is a *pin*: a hinge or a weld, whose held rows lock its anchors together.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Link {
    /// Its kind's own numbers.
    pub params: Params,
    /// Those of the held rows.
    pub drives: [Drive; 2],
    /// The greatest impulse of the two held rows together, as the length of a vector.
    pub most_held: f32,
}

impl Link {
    pub const PIN: Self = Self { params: [0.0; 8], drives: [Drive::locked_at(0.0); 2], most_held: super::UNBOUNDED };
}

impl JointState {
    pub fn tag(&self) -> Tag {
        Tag::ALL[self.form.tag as usize]
    }

    /// How it lies when its bodies' centres of mass have these poses.
    #[inline]
    pub fn start_at(&self, poses: [Transform; 2]) -> Start<f32> {
        Start::new(poses, self.anchors.map(Into::into), vector(self.form.cos, self.form.sin))
    }

    #[inline]
    pub fn start(&self, bodies: &Bodies) -> Start<f32> {
        self.start_at(self.bodies.map(|body| bodies.pose[body]))
    }

    #[inline]
    pub fn rows(&self, link: &Link, layout: &Layout<f32>) -> Rows<f32> {
        self.tag().rows(layout, link.params)
    }

    /// The drive of each of its rows.
    pub fn drives<'a>(&'a self, link: &'a Link) -> [&'a Drive; 3] {
        [&link.drives[0], &link.drives[1], &self.drive]
    }

    /// Forgets its impulses.
    pub fn unload(&mut self) {
        (self.held, self.free) = Default::default();
    }

    /// Takes on a setup. Impulses that still mean something are kept.
    pub(super) fn configure(&mut self, tag: Tag, setup: &Setup) {
        let (Rot { cos, sin }, drive) = (Rot::new(setup.angle), setup.drive);
        let kept = |impulse: f32, is_in_use: bool| if is_in_use { impulse } else { 0.0 };
        self.form = Form { cos, sin, tag: tag.number(), is_driven: (!drive.is_idle()).into() };
        self.drive = drive;
        self.free = FreeImpulses {
            spring: kept(self.free.spring, drive.has_spring()),
            motor: kept(self.free.motor, drive.has_motor()),
            stops: kept(self.free.stops, drive.has_stops()),
            twist: kept(self.free.twist, setup.link.is_some() || !drive.is_idle()),
        };
        if let Some(Link { drives: [first, second], .. }) = setup.link {
            self.held.first = kept(self.held.first, !first.is_idle());
            self.held.second = kept(self.held.second, !second.is_idle());
        }
    }

    /// Bodies that cannot turn against each other move alike wherever they are held, but a long lever would magnify
    /// every error. So both anchors move together to the centre of mass on one `side`.
    pub(super) fn recenter(&mut self, side: usize) {
        let ([on_a, on_b], turn) = (self.anchors, Rot { cos: self.form.cos, sin: self.form.sin });
        self.anchors = match side {
            0 => [Vec2::ZERO, on_b - turn.inverse() * on_a],
            _ => [on_a - turn * on_b, Vec2::ZERO],
        };
    }
}
