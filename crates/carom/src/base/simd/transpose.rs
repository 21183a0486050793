//! Turns a quad for each lane into four registers, and back.
//!
//! Row `r` holds the quads of lanes `r`, `r + 4` and so on, one to each 128-bit block. The transposition then never
//! crosses a block, and shuffles that do not are about twice as quick.

use fearless_simd::f32x4;
use fearless_simd::prelude::*;

use super::Quad;

/// A register, as a row of quads.
pub(super) trait Blocks<S: Simd>: Sized {
    /// Joins the quads of every fourth lane from `first`.
    fn join(simd: S, first: usize, quad: &impl Fn(usize) -> Quad) -> Self;
    /// The reverse of `join`.
    fn part(self, first: usize, quad: &mut impl FnMut(usize, Quad));
}

/// A register that can be transposed with three others, in each block.
pub(super) trait Transpose: Sized {
    fn transpose(rows: [Self; 4]) -> [Self; 4];
}

impl<S: Simd> Blocks<S> for f32x4<S> {
    #[inline(always)]
    fn join(simd: S, first: usize, quad: &impl Fn(usize) -> Quad) -> Self {
        quad(first).simd_into(simd)
    }

    #[inline(always)]
    fn part(self, first: usize, quad: &mut impl FnMut(usize, Quad)) {
        quad(first, self.into());
    }
}

impl<S: Simd> Transpose for f32x4<S> {
    #[inline(always)]
    fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let (even, odd) = (a.interleave(c), b.interleave(d));
        let ((x, y), (z, w)) = (even.0.interleave(odd.0), even.1.interleave(odd.1));
        [x, y, z, w]
    }
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod x86 {
    #[cfg(target_arch = "x86")]
    use std::arch::x86::*;
    #[cfg(target_arch = "x86_64")]
    use std::arch::x86_64::*;

    use fearless_simd::{Avx2, Avx512, f32x8, f32x16};

    use super::*;

    macro_rules! wide {
        ($vector:ident: two $half:ident, $lanes_in_half:literal; $token:ident, $register:ty, $low:ident, $high:ident) => {
            impl<S: Simd> Blocks<S> for $vector<S> {
                #[inline(always)]
                fn join(simd: S, first: usize, quad: &impl Fn(usize) -> Quad) -> Self {
                    $half::join(simd, first, quad).combine($half::join(simd, first + $lanes_in_half, quad))
                }

                #[inline(always)]
                fn part(self, first: usize, quad: &mut impl FnMut(usize, Quad)) {
                    let (low, high) = self.split();
                    low.part(first, quad);
                    high.part(first + $lanes_in_half, quad);
                }
            }

            impl Transpose for $vector<$token> {
                #[inline(always)]
                fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
                    fearless_simd::kernel!(
                        #[inline(always)]
                        fn interleave(token: $token, a: $register, b: $register) -> [$vector<$token>; 2] {
                            [$low(a, b).simd_into(token), $high(a, b).simd_into(token)]
                        }
                    );
                    let (even, odd) = (interleave(a.simd, a.into(), c.into()), interleave(a.simd, b.into(), d.into()));
                    let [x, y] = interleave(a.simd, even[0].into(), odd[0].into());
                    let [z, w] = interleave(a.simd, even[1].into(), odd[1].into());
                    [x, y, z, w]
                }
            }
        };
    }

    wide!(f32x8: two f32x4, 4; Avx2, __m256, _mm256_unpacklo_ps, _mm256_unpackhi_ps);
    wide!(f32x16: two f32x8, 8; Avx512, __m512, _mm512_unpacklo_ps, _mm512_unpackhi_ps);
}
