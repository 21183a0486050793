//! An index of what overlaps a sensor with a great many bodies in it, such as a planet's field.
//!
//! It lets a step take those bodies a block at a time. It is not state: results are the same without it.

use super::parts::Parts;
use super::{Bodies, Pair};
use crate::base::simd::BUNDLE;

/// A set of small numbers, a block to a word.
#[derive(Clone, Default)]
pub(crate) struct Bits(pub Vec<u16>);

impl Bits {
    #[inline(always)]
    pub fn block(&self, block: usize) -> u32 {
        self.0.get(block).map_or(0, |&bits| bits.into())
    }

    #[inline(always)]
    pub fn has(&self, number: u32) -> bool {
        self.block(number as usize / BUNDLE) >> (number as usize % BUNDLE) & 1 == 1
    }

    fn set(&mut self, number: u32, is_in: bool) {
        let (block, bit) = (number as usize / BUNDLE, 1 << (number as usize % BUNDLE));
        self.0.resize(self.0.len().max(block + 1), 0);
        self.0[block] = if is_in { self.0[block] | bit } else { self.0[block] & !bit };
    }
}

/// The solid parts of dynamic bodies that overlap one part of a sensor.
#[derive(Clone, Default)]
pub(crate) struct Roster {
    pub sensor: u32,
    pub parts: Bits,
    /// Those that have any of `parts`.
    pub bodies: Bits,
    /// How many parts it has.
    pub len: usize,
}

impl Roster {
    /// The other part of a pair that has the sensor.
    #[inline(always)]
    fn partner(&self, [a, b]: Pair) -> Option<u32> {
        ((a == self.sensor) | (b == self.sensor)).then_some(a ^ b ^ self.sensor)
    }

    #[inline(always)]
    pub fn has(&self, pair: Pair) -> bool {
        self.partner(pair).is_some_and(|part| self.parts.has(part))
    }

    /// Follows an overlap that has begun.
    pub fn enter(&mut self, pair: Pair, parts: &Parts) {
        if let Some(part) = self.partner(pair).filter(|&part| parts[part].is_dynamic() && !parts[part].is_sensor) {
            self.parts.set(part, true);
            self.bodies.set(parts[part].body, true);
            self.len += 1;
        }
    }

    /// Follows an overlap that has ended.
    pub fn leave(&mut self, pair: Pair, bodies: &Bodies, parts: &Parts) {
        if let Some(part) = self.partner(pair).filter(|&part| self.parts.has(part)) {
            self.parts.set(part, false);
            let body = parts[part].body;
            self.bodies.set(body, parts.of(bodies, body).iter().any(|&part| self.parts.has(part)));
            self.len -= 1;
        }
    }
}
