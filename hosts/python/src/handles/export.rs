//! The engine's values as Python's. A handle needs to be told its world on the way.

use std::ops::Deref;

use carom::geometry::PixelRect;
use carom::{Aabb, BodyId, JointId, ShapeId, Vec2};
use pyo3::prelude::*;

use super::{Body, Joint, Shape};
use crate::convert::Point;
use crate::world::World;

pub trait Export {
    type Python;

    fn export(&self, world: &Bound<World>) -> Self::Python;
}

macro_rules! exports {
    ($($rust:ty => $python:ty = |$value:pat_param, $world:pat_param| $body:expr;)*) => {$(
        impl Export for $rust {
            type Python = $python;

            fn export(&self, $world: &Bound<World>) -> $python {
                let $value = self;
                $body
            }
        }
    )*};
}

exports! {
    bool => bool = |&flag, _| flag;
    f32 => f32 = |&number, _| number;
    u32 => u32 = |&number, _| number;
    u64 => u64 = |&number, _| number;
    usize => usize = |&number, _| number;
    String => String = |text, _| text.clone();
    Vec2 => Point = |&point, _| Point(point);
    Aabb => (Point, Point) = |bounds, _| (Point(bounds.min), Point(bounds.max));
    PixelRect => (u32, u32, u32, u32) = |rect, _| (rect.x, rect.y, rect.width, rect.height);
    BodyId => Body = |&id, world| Body { world: world.clone().unbind(), id };
    ShapeId => Shape = |&id, world| Shape { world: world.clone().unbind(), id };
    JointId => Joint = |&id, world| Joint { world: world.clone().unbind(), id };
    carom::Touch => (Body, Body) = |touch, world| [touch.a, touch.b].export(world);
}

impl<T: Export> Export for Option<T> {
    type Python = Option<T::Python>;

    fn export(&self, world: &Bound<World>) -> Self::Python {
        self.as_ref().map(|value| value.export(world))
    }
}

impl<T: Export> Export for [T] {
    type Python = Vec<T::Python>;

    fn export(&self, world: &Bound<World>) -> Self::Python {
        self.iter().map(|value| value.export(world)).collect()
    }
}

impl<T: Export> Export for Vec<T> {
    type Python = Vec<T::Python>;

    fn export(&self, world: &Bound<World>) -> Self::Python {
        self[..].export(world)
    }
}

impl<T: Export> Export for [T; 2] {
    type Python = (T::Python, T::Python);

    fn export(&self, world: &Bound<World>) -> Self::Python {
        (self[0].export(world), self[1].export(world))
    }
}

/// A result that names a shape by its index, with that shape's handle. An index would not last through an edit.
#[derive(Clone)]
pub struct OnShape<T> {
    pub shape: ShapeId,
    result: T,
}

impl<T> OnShape<T> {
    /// `body` and `index` are from a result that `world` has just given.
    pub fn new(world: &carom::World, body: BodyId, index: usize, result: T) -> Self {
        Self::find(world, body, index, result).expect("a fresh result names a shape of the world")
    }

    /// `None` if the shape has gone since.
    pub fn find(world: &carom::World, body: BodyId, index: usize, result: T) -> Option<Self> {
        Some(Self { shape: *world.body(body).ok()?.shape_ids().get(index)?, result })
    }
}

impl<T> Deref for OnShape<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.result
    }
}
