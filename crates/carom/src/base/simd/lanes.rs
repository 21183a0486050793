//! Registers of each width, and how records get into and out of them.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use carom_geometry::real::Real;
use fearless_simd::prelude::*;
use fearless_simd::{f32x4, mask32x4};
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
use fearless_simd::{f32x8, f32x16, mask32x8, mask32x16};

use super::transpose::{Blocks, Transpose};
use super::{BUNDLE, Quad, Window};

/// A register width on an instruction set that the processor has.
pub(crate) trait Lanes: Copy {
    type F: Real;
    const WIDTH: usize;

    fn splat(self, value: f32) -> Self::F;
    fn load(self, values: &[f32]) -> Self::F;
    fn store(value: Self::F, into: &mut [f32]);
    /// Transposes a quad for each lane into four registers.
    fn gather(self, quad: impl Fn(usize) -> Quad) -> [Self::F; 4];
    /// The reverse of `gather`.
    fn scatter(values: [Self::F; 4], quad: impl FnMut(usize, Quad));
    /// A bit for each lane.
    fn bits(mask: <Self::F as Real>::Mask) -> u32;

    /// The windows that cover the first `len` items of a bundle.
    #[inline(always)]
    fn windows(self, len: usize) -> impl Iterator<Item = Window<Self>> {
        let count = if Self::WIDTH == BUNDLE { 1 } else { len.min(BUNDLE).div_ceil(Self::WIDTH) };
        (0..count).map(move |index| Window::new(self, index))
    }
}

/// One lane: for constraints that share bodies and must be solved in turn.
#[derive(Clone, Copy)]
pub(crate) struct Scalar;

impl Lanes for Scalar {
    type F = f32;
    const WIDTH: usize = 1;

    #[inline(always)]
    fn splat(self, value: f32) -> f32 {
        value
    }

    #[inline(always)]
    fn load(self, values: &[f32]) -> f32 {
        values[0]
    }

    #[inline(always)]
    fn store(value: f32, into: &mut [f32]) {
        into[0] = value;
    }

    #[inline(always)]
    fn gather(self, quad: impl Fn(usize) -> Quad) -> Quad {
        quad(0)
    }

    #[inline(always)]
    fn scatter(values: Quad, mut quad: impl FnMut(usize, Quad)) {
        quad(0, values);
    }

    #[inline(always)]
    fn bits(mask: bool) -> u32 {
        mask.into()
    }
}

/// A register that offers only the operations whose bits are the same everywhere.
#[derive(Clone, Copy)]
pub(crate) struct Register<V>(V);

macro_rules! operators {
    ($vector:ident: $($trait:ident $method:ident),*) => {$(
        impl<S: Simd> $trait for Register<$vector<S>> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl<S: Simd> $trait<f32> for Register<$vector<S>> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                Self(self.0.$method(other))
            }
        }
    )*};
}

macro_rules! real {
    ($vector:ident, $mask:ident) => {
        operators!($vector: Add add, Sub sub, Mul mul, Div div);

        impl<S: Simd> Neg for Register<$vector<S>> {
            type Output = Self;

            #[inline(always)]
            fn neg(self) -> Self {
                Self(-self.0)
            }
        }

        impl<S: Simd> AddAssign for Register<$vector<S>> {
            #[inline(always)]
            fn add_assign(&mut self, other: Self) {
                self.0 += other.0;
            }
        }

        impl<S: Simd> SubAssign for Register<$vector<S>> {
            #[inline(always)]
            fn sub_assign(&mut self, other: Self) {
                self.0 -= other.0;
            }
        }

        impl<S: Simd> Real for Register<$vector<S>> {
            type Mask = $mask<S>;

            #[inline(always)]
            fn splat(self, value: f32) -> Self {
                Self($vector::splat(self.0.simd, value))
            }

            #[inline(always)]
            fn sqrt(self) -> Self {
                Self(self.0.sqrt())
            }

            #[inline(always)]
            fn abs(self) -> Self {
                Self(self.0.abs())
            }

            #[inline(always)]
            fn below(self, other: Self) -> Self::Mask {
                self.0.simd_lt(other.0)
            }

            #[inline(always)]
            fn equals(self, other: Self) -> Self::Mask {
                self.0.simd_eq(other.0)
            }

            #[inline(always)]
            fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
                Self(mask.select(yes.0, no.0))
            }

            // x86 defines its minimum and maximum exactly as `Real` does.
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            #[inline(always)]
            fn at_most(self, other: Self) -> Self {
                Self(self.0.min(other.0))
            }

            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            #[inline(always)]
            fn at_least(self, other: Self) -> Self {
                Self(self.0.max(other.0))
            }
        }
    };
}

macro_rules! width {
    ($name:ident, $vector:ident, $mask:ident, $width:literal) => {
        real!($vector, $mask);

        #[derive(Clone, Copy)]
        pub(crate) struct $name<S>(pub S);

        impl<S: Simd> Lanes for $name<S>
        where
            $vector<S>: Transpose,
        {
            type F = Register<$vector<S>>;
            const WIDTH: usize = $width;

            #[inline(always)]
            fn splat(self, value: f32) -> Self::F {
                Register($vector::splat(self.0, value))
            }

            #[inline(always)]
            fn load(self, values: &[f32]) -> Self::F {
                Register($vector::from_slice(self.0, &values[..$width]))
            }

            #[inline(always)]
            fn store(value: Self::F, into: &mut [f32]) {
                value.0.store_slice(&mut into[..$width]);
            }

            #[inline(always)]
            fn gather(self, quad: impl Fn(usize) -> Quad) -> [Self::F; 4] {
                let (a, b) = ($vector::join(self.0, 0, &quad), $vector::join(self.0, 1, &quad));
                let (c, d) = ($vector::join(self.0, 2, &quad), $vector::join(self.0, 3, &quad));
                let [x, y, z, w] = Transpose::transpose([a, b, c, d]);
                [Register(x), Register(y), Register(z), Register(w)]
            }

            #[inline(always)]
            fn scatter([x, y, z, w]: [Self::F; 4], mut quad: impl FnMut(usize, Quad)) {
                let [a, b, c, d] = Transpose::transpose([x.0, y.0, z.0, w.0]);
                a.part(0, &mut quad);
                b.part(1, &mut quad);
                c.part(2, &mut quad);
                d.part(3, &mut quad);
            }

            #[inline(always)]
            fn bits(mask: $mask<S>) -> u32 {
                mask.to_bitmask() as u32
            }
        }
    };
}

width!(Wide4, f32x4, mask32x4, 4);

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod x86 {
    use super::*;

    width!(Wide8, f32x8, mask32x8, 8);
    width!(Wide16, f32x16, mask32x16, 16);
}
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub(crate) use x86::{Wide8, Wide16};
