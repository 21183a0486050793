//! Answers as a run of numbers, which `web/package/src/tape.ts` reads back in the same order.

use carom::geometry::{Intersection, ManifoldPoint, MassProperties, PixelRect, RayHit, Region, Segment, Touch};
use carom::{Aabb, BodyId, JointId, ShapeId, Vec2};

pub type Tape = Vec<f64>;

/// A value that can be written to a tape. A list starts with its length, and an option is a list of one or none.
pub trait Put {
    fn put(&self, tape: &mut Tape);

    fn tape(&self) -> Tape {
        let mut tape = Tape::new();
        self.put(&mut tape);
        tape
    }
}

/// Writes these fields of each type, in this order.
macro_rules! fields {
    ($($type:ty { $($field:tt),* })*) => {$(
        impl $crate::tape::Put for $type {
            fn put(&self, tape: &mut $crate::tape::Tape) {
                $($crate::tape::Put::put(&self.$field, tape);)*
            }
        }
    )*};
}
pub(crate) use fields;

fields! {
    Vec2 { x, y }
    Aabb { min, max }
    Segment { from, to }
    PixelRect { x, y, width, height }
    RayHit { t, point, normal }
    Touch { point, normal, depth }
    ManifoldPoint { on_a, on_b, separation }
    MassProperties { area, center, inertia }
}

/// Writes each type as the value that an expression makes of it.
macro_rules! as_other {
    ($($type:ty: |$value:ident| $other:expr;)*) => {$(
        impl Put for $type {
            fn put(&self, tape: &mut Tape) {
                let $value = self;
                $other.put(tape);
            }
        }
    )*};
}

as_other! {
    f32: |value| f64::from(*value);
    u32: |value| f64::from(*value);
    bool: |value| u32::from(*value);
    usize: |value| *value as f64;
    BodyId: |id| halves(id.to_bits());
    JointId: |id| halves(id.to_bits());
    ShapeId: |id| halves(id.to_bits());
    Region: |region| region.islands().collect::<Vec<_>>();
}

fn halves(bits: u64) -> [u32; 2] {
    [bits as u32, (bits >> 32) as u32]
}

/// The bits of the handle that was written as these two numbers.
pub fn handle(index: u32, generation: u32) -> u64 {
    u64::from(generation) << 32 | u64::from(index)
}

impl Put for f64 {
    fn put(&self, tape: &mut Tape) {
        tape.push(*self);
    }
}

impl<T: Put + ?Sized> Put for &T {
    fn put(&self, tape: &mut Tape) {
        T::put(self, tape);
    }
}

impl<T: Put, const N: usize> Put for [T; N] {
    fn put(&self, tape: &mut Tape) {
        self.iter().for_each(|item| item.put(tape));
    }
}

impl<T: Put> Put for [T] {
    fn put(&self, tape: &mut Tape) {
        self.len().put(tape);
        self.iter().for_each(|item| item.put(tape));
    }
}

impl<T: Put> Put for Vec<T> {
    fn put(&self, tape: &mut Tape) {
        self.as_slice().put(tape);
    }
}

impl<T: Put> Put for Option<T> {
    fn put(&self, tape: &mut Tape) {
        self.as_slice().put(tape);
    }
}

impl<A: Put, B: Put> Put for (A, B) {
    fn put(&self, tape: &mut Tape) {
        self.0.put(tape);
        self.1.put(tape);
    }
}

/// The points that are shared: none, one, or the two that give a segment or a line.
pub fn shared<T>(intersection: Intersection<T>, ends: fn(T) -> [Vec2; 2]) -> Tape {
    match intersection {
        Intersection::None => Vec::new(),
        Intersection::Point(point) => vec![point],
        Intersection::Overlap(overlap) => ends(overlap).to_vec(),
    }
    .tape()
}
