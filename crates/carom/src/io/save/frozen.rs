//! Reading the formats of earlier releases. They share the [codec](super::codec), but none of today's records.

use std::sync::Arc;

use carom_geometry::{Chunks, Mask};
use serde_json::Value;

use super::codec::{Reader, Stored};
use crate::math::Random;
use crate::{Result, Vec2};

/// How an earlier format lays out a value.
pub(super) trait Frozen {
    /// What it migrates to.
    type Today;

    fn read(reader: &mut Reader) -> Result<Self::Today>;
}

/// Declares the layouts of structs. Each migrates to its namesake in the module `today`.
macro_rules! frozen_records {
    ($($name:ident { $($field:ident: $type:ty),* $(,)? } $(+ { $($rest:tt)* })?)*) => {$(
        pub(super) enum $name {}

        impl Frozen for $name {
            type Today = today::$name;

            #[allow(clippy::needless_update, reason = "the type may yet grow")]
            fn read(reader: &mut Reader) -> Result<Self::Today> {
                Ok(today::$name { $($field: <$type as Frozen>::read(reader)?,)* $($($rest)*)? })
            }
        }
    )*};
}

/// The same for enums, with the number of each variant.
macro_rules! frozen_choices {
    ($($name:ident {
        $($tag:literal $variant:ident $(($inner:ident: $inner_type:ty))? $({ $($field:ident: $type:ty),* })?),* $(,)?
    })*) => {$(
        enum $name {}

        impl Frozen for $name {
            type Today = today::$name;

            fn read(reader: &mut Reader) -> Result<Self::Today> {
                match <u8 as Frozen>::read(reader)? {
                    $($tag => Ok(today::$name::$variant
                        $((<$inner_type as Frozen>::read(reader)?))?
                        $({ $($field: <$type as Frozen>::read(reader)?),* })?),)*
                    other => Err(super::codec::no_choice(other, stringify!($name))),
                }
            }
        }
    )*};
}
pub(super) use {frozen_choices, frozen_records};

macro_rules! unchanged {
    ($($type:ty),*) => {$(
        impl Frozen for $type {
            type Today = Self;

            fn read(reader: &mut Reader) -> Result<Self> {
                Stored::read(reader)
            }
        }
    )*};
}
unchanged!(bool, u8, u32, i32, u64, usize, f32, [u32; 2], [f32; 2], Vec2, [Vec2; 2], String, Box<str>);
unchanged!(Random, Value, Chunks, Arc<Mask>);

impl<T: Frozen> Frozen for Option<T> {
    type Today = Option<T::Today>;

    fn read(reader: &mut Reader) -> Result<Self::Today> {
        reader.option(T::read)
    }
}

impl<T: Frozen> Frozen for Vec<T> {
    type Today = Vec<T::Today>;

    fn read(reader: &mut Reader) -> Result<Self::Today> {
        reader.list(T::read)
    }
}

impl<T: Frozen> Frozen for Box<T> {
    type Today = Box<T::Today>;

    fn read(reader: &mut Reader) -> Result<Self::Today> {
        T::read(reader).map(Box::new)
    }
}

impl<A: Frozen, B: Frozen> Frozen for (A, B) {
    type Today = (A::Today, B::Today);

    fn read(reader: &mut Reader) -> Result<Self::Today> {
        Ok((A::read(reader)?, B::read(reader)?))
    }
}
