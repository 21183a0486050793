//! Bevy's transforms as seen in the plane, and the crossing between its `Vec2` and the engine's.
//!
//! Only scalar arithmetic and square roots are used, since glam's quaternions round differently on each instruction
//! set.

use std::ops::Mul;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::{Isometry2d, Quat, Vec2};
use bevy_transform::components::Transform;
use carom::{Geometry, Pose, Rot, Shape, vec2};

/// A query along the hierarchy. Bevy's `Disabled` is not inherited, so an entity with it still places those below it.
pub(crate) type Tree<'w, 's, D> = Query<'w, 's, D, Allow<Disabled>>;

/// The same vector in the engine's version of glam.
pub(crate) fn to_engine(vector: Vec2) -> carom::Vec2 {
    vec2(vector.x, vector.y)
}

/// The same vector in Bevy's version of glam.
pub(crate) fn to_bevy(vector: carom::Vec2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

/// A scale, then a turn, then a shift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Planar {
    pub pose: Pose,
    pub scale: carom::Vec2,
}

impl Planar {
    pub const IDENTITY: Self = Self { pose: Pose::IDENTITY, scale: carom::Vec2::ONE };

    /// The frame in which an entity's `Transform` is given. `GlobalTransform` would be a frame late in a fixed step.
    pub fn above(entity: Entity, parents: &Tree<&ChildOf>, transforms: &Tree<&Transform>) -> Self {
        let ancestors = transforms.iter_many(parents.iter_ancestors(entity));
        ancestors.fold(Self::IDENTITY, |below, transform| Self::from(transform) * below)
    }

    /// A turn within this frame as it is seen from outside, or the reverse: a mirror changes its sense.
    fn sensed(self, rot: Rot) -> Rot {
        if self.scale.x * self.scale.y < 0.0 { rot.inverse() } else { rot }
    }

    /// The pose within this frame that is `pose` outside it.
    pub fn to_local(self, pose: Pose) -> Pose {
        let Pose { at, rot } = self.pose.relative(pose);
        Pose { at: at / self.scale, rot: self.sensed(rot) }
    }

    /// A shape of this frame, as it is outside.
    pub fn place(self, shape: Shape) -> carom::Result<Shape> {
        Ok(moved(scaled(shape, self.scale)?, self.pose))
    }

    /// The inverse of [`place`](Self::place).
    pub fn unplace(self, shape: Shape) -> carom::Result<Shape> {
        scaled(moved(shape, self.pose.relative(Pose::IDENTITY)), self.scale.recip())
    }
}

/// Pixels and tiles are square, so an uneven scale leaves only their outline.
pub(crate) fn scaled(shape: Shape, scale: carom::Vec2) -> carom::Result<Shape> {
    match scale.abs().to_array() {
        _ if scale == carom::Vec2::ONE => Ok(shape),
        [x, y] if x == y => shape.scaled(scale),
        _ => without_pixels(shape).scaled(scale),
    }
}

/// A sprite or a tile map as the area through which it collides. Any other shape stays as it is.
pub(crate) fn without_pixels(shape: Shape) -> Shape {
    match shape.as_sprite().and_then(carom::Sprite::outline) {
        Some(outline) => shape.with_geometry(Geometry::Region(outline.clone())),
        None => shape,
    }
}

fn moved(shape: Shape, by: Pose) -> Shape {
    Shape { at: by * shape.at, angle: shape.angle + by.rot.angle(), ..shape }
}

impl Mul for Planar {
    type Output = Self;

    /// As for two `Transform`s, any shear is lost.
    fn mul(self, inner: Self) -> Self {
        let inner_pose = Pose { at: self.scale * inner.pose.at, rot: self.sensed(inner.pose.rot) };
        Self { pose: self.pose * inner_pose, scale: self.scale * inner.scale }
    }
}

impl From<&Transform> for Planar {
    /// The turn is that of the y axis. Something that is seen from behind is mirrored.
    fn from(transform: &Transform) -> Self {
        let [x, y, z, w] = transform.rotation.to_array();
        let turn = vec2(w * w - x * x + y * y - z * z, 2.0 * (w * z - x * y)).normalize();
        let facing = if faces_away(transform.rotation) { -1.0 } else { 1.0 };
        Self {
            pose: Pose { at: to_engine(transform.translation.truncate()), rot: Rot { cos: turn.x, sin: turn.y } },
            scale: vec2(facing * transform.scale.x, transform.scale.y),
        }
    }
}

impl From<Planar> for Transform {
    fn from(Planar { pose, scale }: Planar) -> Self {
        posed(&Self::from_scale(to_bevy(scale).extend(1.0)), pose)
    }
}

impl From<Isometry2d> for Planar {
    fn from(Isometry2d { translation, rotation }: Isometry2d) -> Self {
        let rot = Rot { cos: rotation.cos, sin: rotation.sin };
        Self { pose: Pose { at: to_engine(translation), rot }, ..Self::IDENTITY }
    }
}

fn faces_away(rotation: Quat) -> bool {
    let [x, y, z, w] = rotation.to_array();
    x * x + y * y > z * z + w * w
}

/// A transform at `pose`, with the depth, scale and facing of `transform`.
pub(crate) fn posed(transform: &Transform, Pose { at, rot }: Pose) -> Transform {
    // (sin θ/2, cos θ/2) lies along both (sin θ, 1 + cos θ) and ±(1 − cos θ, sin θ), which never vanish together.
    let half = vec2(rot.sin + (1.0 - rot.cos).copysign(rot.sin), 1.0 + rot.cos + rot.sin.abs());
    let [z, w] = half.normalize().to_array();
    let rotation = if faces_away(transform.rotation) { [-z, w, 0.0, 0.0] } else { [0.0, 0.0, z, w] };
    let translation = to_bevy(at).extend(transform.translation.z);
    Transform { translation, rotation: Quat::from_array(rotation), scale: transform.scale }
}
