//! Generational handles.

macro_rules! handle {
    ($name:ident, $noun:literal) => {
        #[doc = concat!("Names a ", $noun, " of one world. Once that is removed the handle is stale, and never names another.")]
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
    };
}

handle!(BodyId, "body");
handle!(JointId, "joint");
