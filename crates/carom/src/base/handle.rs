//! Generational handles.

use serde::{Deserialize, Serialize};

/// A slot and its generation: see [`slots`](super::slots).
pub(crate) trait Handle: Copy {
    fn join(slot: u32, generation: u32) -> Self;
    fn split(self) -> (u32, u32);
}

macro_rules! handle {
    ($name:ident, $noun:literal) => {
        #[doc = concat!("Names a ", $noun, " of one world. Once that is removed the handle is stale, and never names another.")]
        ///
        /// It serialises as its [bits](Self::to_bits), and means the same in a save or a clone of its world.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name {
            pub(crate) slot: u32,
            pub(crate) generation: u32,
        }

        impl $name {
            #[doc = concat!("A small number that no other live ", $noun, " has, to index arrays of your own with.")]
            pub fn index(self) -> usize {
                self.slot as usize
            }

            /// The handle as one number.
            pub fn to_bits(self) -> u64 {
                u64::from(self.generation) << 32 | u64::from(self.slot)
            }

            /// The handle whose [`to_bits`](Self::to_bits) gave `bits`.
            pub fn from_bits(bits: u64) -> Self {
                Self { slot: bits as u32, generation: (bits >> 32) as u32 }
            }
        }

        impl Handle for $name {
            #[inline]
            fn join(slot: u32, generation: u32) -> Self {
                Self { slot, generation }
            }

            #[inline]
            fn split(self) -> (u32, u32) {
                (self.slot, self.generation)
            }
        }

        impl Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
                self.to_bits().serialize(writer)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
                u64::deserialize(reader).map(Self::from_bits)
            }
        }
    };
}

handle!(BodyId, "body");
handle!(JointId, "joint");
handle!(ShapeId, "shape");

impl ShapeId {
    /// Stands for the shapes of a touch in a save that does not name them.
    pub(crate) const UNKNOWN: Self = Self { slot: 0, generation: 0 };
}
