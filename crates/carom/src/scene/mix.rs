//! How two shapes' frictions, or restitutions, make that of their contact.

use carom_geometry::real::Real;
use serde::{Deserialize, Serialize};

/// A rule for mixing two coefficients. If both shapes name one, the later in this list is used.
///
/// ```
/// use carom::{Mix, Shape};
/// let mud = Shape::rect(4.0, 1.0).restitution_mix(Mix::Min); // nothing bounces on it
/// assert_eq!(Mix::Average.of(0.25, 0.75), 0.5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[doc(alias = "combine rule")]
pub enum Mix {
    /// √(a·b): the default for friction.
    GeometricMean,
    /// (a + b) / 2.
    Average,
    /// The smaller.
    Min,
    /// a·b.
    Multiply,
    /// The larger: the default for restitution.
    Max,
}

impl Mix {
    /// What this rule makes of two coefficients.
    #[inline]
    pub fn of(self, a: f32, b: f32) -> f32 {
        match self {
            Self::GeometricMean => (a * b).sqrt(),
            Self::Average => 0.5 * (a + b),
            Self::Min => a.at_most(b),
            Self::Multiply => a * b,
            Self::Max => a.at_least(b),
        }
    }
}
