//! Runs one generic kernel on whichever instruction set the processor has.
//!
//! Data is laid out in bundles of [`BUNDLE`] items whatever the processor. A kernel covers a bundle with one
//! [`Window`] on AVX-512, two on AVX2, four on SSE2, NEON and WebAssembly, and sixteen without SIMD.

mod lanes;
mod quad;
mod table;
mod transpose;
mod window;

use std::fmt;
use std::str::FromStr;

pub(crate) use lanes::{Lanes, Scalar, Wide4};
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub(crate) use lanes::{Wide8, Wide16};
pub(crate) use quad::{Fields, quads};
pub(crate) use table::{Block, Places, Quads, Table, prefetch};
pub(crate) use window::{Column, Slots, Window, ones, vectors};

use crate::{Error, Result};

/// Items in a bundle: as many `f32`s as the widest register holds.
pub(crate) const BUNDLE: usize = 16;

/// Bundles: how far ahead a large world prefetches. Working on this many takes about as long as a read from memory.
pub(crate) const PREFETCH_DISTANCE: usize = 2;

/// Four numbers that are loaded together: the unit in which lanes gather from records.
pub(crate) type Quad = [f32; 4];

/// An instruction set for the hot loops. All of them give the same bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simd {
    /// Sixteen lanes, on x86 since Ice Lake and Zen 4.
    Avx512,
    /// Eight lanes, on x86 since Haswell.
    Avx2,
    /// Four lanes, on any x86-64.
    Sse2,
    /// Four lanes, on 64-bit Arm.
    Neon,
    /// Four lanes, in WebAssembly built with `simd128`.
    Simd128,
    /// One lane, for processors that have none of the others.
    Scalar,
}

impl Simd {
    const FASTEST_FIRST: [Self; 6] = [Self::Avx512, Self::Avx2, Self::Sse2, Self::Neon, Self::Simd128, Self::Scalar];

    /// The instruction sets that this processor has, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::FASTEST_FIRST.into_iter().filter(|&simd| Cpu::with(simd).is_ok())
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{self:?}").to_ascii_lowercase())
    }
}

impl FromStr for Simd {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = Self::FASTEST_FIRST.into_iter().find(|simd| simd.to_string() == name);
        let all = || Self::FASTEST_FIRST.map(|simd| simd.to_string()).join(", ");
        known.ok_or_else(|| Error::invalid("simd", format!("`{name}` is none of {}", all())))
    }
}

/// Proof that the processor has an instruction set.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cpu {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx512(fearless_simd::Avx512),
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx2(fearless_simd::Avx2),
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Sse2(fearless_simd::Sse2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(fearless_simd::WasmSimd128),
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")))]
    Scalar,
}

impl Cpu {
    pub fn with(simd: Simd) -> Result<Self> {
        #[allow(unused_variables, reason = "some targets have nothing to detect")]
        let level = fearless_simd::Level::new();
        let cpu = match simd {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Simd::Avx512 => level.as_avx512().map(Self::Avx512),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Simd::Avx2 => level.as_avx2().map(Self::Avx2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Simd::Sse2 => level.as_sse2().map(Self::Sse2),
            #[cfg(target_arch = "aarch64")]
            Simd::Neon => level.as_neon().map(Self::Neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Simd::Simd128 => level.as_wasm_simd128().map(Self::Simd128),
            #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")))]
            Simd::Scalar => Some(Self::Scalar),
            _ => None,
        };
        cpu.ok_or_else(|| Error::invalid("simd", format!("{simd} is not available on this processor")))
    }

    /// The fastest instruction set there is.
    pub fn best() -> (Simd, Self) {
        let mut available = Simd::FASTEST_FIRST.into_iter().filter_map(|simd| Some((simd, Self::with(simd).ok()?)));
        available.next().expect("targets without a baseline instruction set have `Scalar`")
    }
}

/// Compiles `$kernel` once for each instruction set, with `$lanes` bound to its [`Lanes`], and runs the one for `$cpu`.
macro_rules! dispatch {
    ($cpu:expr, $lanes:ident => $kernel:expr) => {
        match $cpu {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            $crate::base::simd::Cpu::Avx512(token) => $crate::base::simd::dispatch!(@on token, Wide16, $lanes => $kernel),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            $crate::base::simd::Cpu::Avx2(token) => $crate::base::simd::dispatch!(@on token, Wide8, $lanes => $kernel),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            $crate::base::simd::Cpu::Sse2(token) => $crate::base::simd::dispatch!(@on token, Wide4, $lanes => $kernel),
            #[cfg(target_arch = "aarch64")]
            $crate::base::simd::Cpu::Neon(token) => $crate::base::simd::dispatch!(@on token, Wide4, $lanes => $kernel),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            $crate::base::simd::Cpu::Simd128(token) => $crate::base::simd::dispatch!(@on token, Wide4, $lanes => $kernel),
            #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")))]
            $crate::base::simd::Cpu::Scalar => {
                let $lanes = $crate::base::simd::Scalar;
                $kernel
            }
        }
    };
    (@on $token:ident, $width:ident, $lanes:ident => $kernel:expr) => {
        fearless_simd::Simd::vectorize(
            $token,
            #[inline(always)]
            || {
                let $lanes = $crate::base::simd::$width($token);
                $kernel
            },
        )
    };
}
pub(crate) use dispatch;
