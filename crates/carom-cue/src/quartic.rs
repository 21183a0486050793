//! Where a polynomial of degree four or less falls through zero.
//!
//! The roots of the second derivative split time into pieces on which the polynomial is convex or concave. Such a
//! piece falls through zero at most once, and Newton's method started at the proper end of it cannot overshoot: it
//! either creeps up on the root or shows that there is none. So a graze is never lost to a tolerance on an imaginary
//! part, and nothing is divided by a leading coefficient that may vanish.

/// Enough for a double root, on which Newton's method gains only one bit a step.
const MAX_ITERATIONS: usize = 100;
/// A step shorter than this, in seconds, moves no ball by a measurable amount.
const CONVERGED: f64 = 1e-14;

/// Coefficients, from the constant term up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quartic(pub [f64; 5]);

impl Quartic {
    fn value(&self, t: f64) -> f64 {
        let [c0, c1, c2, c3, c4] = self.0;
        c0 + t * (c1 + t * (c2 + t * (c3 + t * c4)))
    }

    fn slope(&self, t: f64) -> f64 {
        let [_, c1, c2, c3, c4] = self.0;
        c1 + t * (2.0 * c2 + t * (3.0 * c3 + t * (4.0 * c4)))
    }

    /// The first time up to `horizon` at which the value falls through zero and which `accept` accepts.
    /// The leading coefficient must not be negative, and the cubic one must be zero when it is.
    pub fn first_fall(&self, horizon: f64, accept: impl Fn(f64) -> bool) -> Option<f64> {
        let (from, to) = self.concave_span();
        let (from, to) = (from.clamp(0.0, horizon), to.clamp(0.0, horizon));
        let accepted = |t: Option<f64>| t.filter(|&t| accept(t));
        accepted(self.convex_fall(0.0, from))
            .or_else(|| accepted(self.concave_fall(from, to)))
            .or_else(|| accepted(self.convex_fall(to, horizon)))
    }

    /// The interval on which the second derivative is negative. It may be empty or unbounded.
    fn concave_span(&self) -> (f64, f64) {
        let (a, half_b, c) = (6.0 * self.0[4], 1.5 * self.0[3], self.0[2]);
        let discriminant = half_b * half_b - a * c;
        if discriminant <= 0.0 {
            return (0.0, if c < 0.0 { f64::INFINITY } else { 0.0 });
        }
        let q = -(half_b + discriminant.sqrt().copysign(half_b));
        let (one, other) = (q / a, c / q);
        if one < other { (one, other) } else { (other, one) }
    }

    fn convex_fall(&self, from: f64, to: f64) -> Option<f64> {
        if from >= to || self.value(from) < 0.0 {
            return None;
        }
        let mut t = from;
        for _ in 0..MAX_ITERATIONS {
            let slope = self.slope(t);
            if slope >= 0.0 {
                return None;
            }
            let step = -self.value(t) / slope;
            if step < CONVERGED {
                break;
            }
            t += step;
            if t > to {
                return (self.value(to) < 0.0).then_some(to);
            }
        }
        Some(t)
    }

    fn concave_fall(&self, from: f64, to: f64) -> Option<f64> {
        if from >= to || self.value(to) >= 0.0 {
            return None;
        }
        let mut t = to;
        for _ in 0..MAX_ITERATIONS {
            let slope = self.slope(t);
            if slope >= 0.0 {
                return None;
            }
            let step = self.value(t) / slope;
            if step < CONVERGED {
                break;
            }
            t -= step;
            if t < from {
                return (self.value(from) >= 0.0).then_some(from);
            }
        }
        Some(t)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// (t − 1)(t − 2)(t − 3)(t − 4)
    const FOUR_ROOTS: Quartic = Quartic([24.0, -50.0, 35.0, -10.0, 1.0]);

    fn assert_near(found: Option<f64>, expected: f64) {
        assert!(found.is_some_and(|t| (t - expected).abs() < 1e-9), "{found:?} is not {expected}");
    }

    #[test]
    fn finds_falls_in_order_and_skips_rises() {
        assert_near(FOUR_ROOTS.first_fall(10.0, |_| true), 1.0);
        assert_near(FOUR_ROOTS.first_fall(10.0, |t| t > 1.5), 3.0);
        assert_eq!(FOUR_ROOTS.first_fall(10.0, |t| t > 3.5), None);
        assert_eq!(FOUR_ROOTS.first_fall(0.99, |_| true), None);
    }

    #[test]
    fn handles_lower_degrees() {
        assert_near(Quartic([2.0, -1.0, 0.0, 0.0, 0.0]).first_fall(5.0, |_| true), 2.0);
        assert_near(Quartic([0.0, 3.0, -1.0, 0.0, 0.0]).first_fall(5.0, |_| true), 3.0);
        assert_near(Quartic([2.0, -1.0, 0.0, 1e-30, 1e-60]).first_fall(5.0, |_| true), 2.0);
    }

    #[test]
    fn tells_a_graze_from_a_near_miss() {
        assert_near(Quartic([1.0 - 1e-10, -2.0, 1.0, 0.0, 0.0]).first_fall(5.0, |_| true), 1.0 - 1e-5);
        assert_eq!(Quartic([1.0 + 1e-10, -2.0, 1.0, 0.0, 0.0]).first_fall(5.0, |_| true), None);
    }
}
