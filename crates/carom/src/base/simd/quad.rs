//! Quads whose four numbers have names, for one record or for a register of each.

use bytemuck::Pod;

/// A struct of four `f32`s.
pub(crate) trait Fields: Pod {
    /// The same struct, with a register in each field.
    type Wide<R>: From<[R; 4]> + Into<[R; 4]>;
}

/// Declares structs of four numbers that lanes can gather and scatter.
macro_rules! quads {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Zeroable)]
        #[repr(C)]
        pub(crate) struct $name<R = f32> {
            $($(#[$field_doc])* pub $field: R),*
        }

        // SAFETY: it is `repr(C)` and has only `f32`s, so it has no padding and any bits are valid.
        #[allow(unsafe_code)]
        unsafe impl bytemuck::Pod for $name {}

        impl $crate::base::simd::Fields for $name {
            type Wide<R> = $name<R>;
        }

        impl<R> From<[R; 4]> for $name<R> {
            #[inline(always)]
            fn from([$($field),*]: [R; 4]) -> Self {
                Self { $($field),* }
            }
        }

        impl<R> From<$name<R>> for [R; 4] {
            #[inline(always)]
            fn from($name { $($field),* }: $name<R>) -> Self {
                [$($field),*]
            }
        }
    )*};
}
pub(crate) use quads;
