use std::ops::RangeInclusive;

/// The result of a call that checks its input.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is out of range, or is not a number.
    #[error("{name} must be from {} to {}, not {value}", range.start(), range.end())]
    Range {
        /// The quantity, as files spell it.
        name: &'static str,
        /// What was given.
        value: f64,
        /// What is allowed.
        range: RangeInclusive<f64>,
    },
    /// The ball with this index cannot start as given, for this reason.
    #[error("ball {0} {1}")]
    Ball(usize, &'static str),
    /// The balls with these indices overlap by more than rounding explains.
    #[error("balls {0} and {1} overlap")]
    Overlap(usize, usize),
    /// The input makes no sense, or the rules do not allow it now.
    #[error("{0}")]
    Invalid(&'static str),
    /// The aim does not show which colour is meant, or which pocket for the 8: ask, and play again with the answer.
    #[error("nominate a colour, or call a pocket: the aim does not show which one is meant")]
    NominationNeeded,
    /// The balls were still moving after this many events.
    #[error("the shot had not ended after {0} events")]
    Endless(usize),
}

pub(crate) fn check_range(name: &'static str, value: f64, range: RangeInclusive<f64>) -> Result<()> {
    if range.contains(&value) { Ok(()) } else { Err(Error::Range { name, value, range }) }
}

pub(crate) fn require(condition: bool, otherwise: &'static str) -> Result<()> {
    if condition { Ok(()) } else { Err(Error::Invalid(otherwise)) }
}
