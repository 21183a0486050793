//! Area, centre of mass and moment of inertia.

use glam::{DVec2, Vec2};

use crate::{Convex, Region, ring};

/// How a shape of unit density resists being moved. Multiply `area` and `inertia` by a density to get the real ones.
///
/// ```
/// let plank = carom_geometry::Convex::rect(2.0, 1.0).mass_properties();
/// assert_eq!((plank.area, plank.inertia), (2.0, 5.0 / 6.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MassProperties {
    /// The area, which is the mass at unit density.
    pub area: f32,
    /// The centre of mass.
    pub center: Vec2,
    /// The moment of inertia about `center`.
    pub inertia: f32,
}

impl Convex {
    /// The exact mass properties, rounding included. A segment has no area, and its centre is its midpoint.
    pub fn mass_properties(&self) -> MassProperties {
        let core = self.vertices();
        let radius = f64::from(self.radius());
        let mut moments = Moments::about(core[0].as_dvec2().midpoint(core[core.len() - 1].as_dvec2()));
        moments.add_ring(core);
        if radius > 0.0 {
            for corner in self.corners() {
                let (at, next) = (corner.at - moments.origin, corner.next - moments.origin);
                let out = radius * corner.normal_out;
                moments.add_sector(at, radius, corner.angle, corner.normal_in - corner.normal_out);
                for (a, b) in [(next, at), (at, at + out), (at + out, next + out), (next + out, next)] {
                    moments.add_edge(a, b);
                }
            }
        }
        moments.finish()
    }
}

impl Region {
    /// The mass properties of all islands together, less their holes.
    pub fn mass_properties(&self) -> MassProperties {
        MassProperties::of_rings(self.rings())
    }
}

impl MassProperties {
    /// Those of the area inside a ring that turns left and does not cross itself. All are zero if it has no points.
    pub fn of_ring(ring: &[Vec2]) -> Self {
        Self::of_rings(std::iter::once(ring).filter(|ring| !ring.is_empty()))
    }

    pub(crate) fn of_rings<'a>(rings: impl Iterator<Item = &'a [Vec2]>) -> Self {
        let mut rings = rings.peekable();
        let mut moments = Moments::about(rings.peek().map_or(DVec2::ZERO, |ring| ring[0].as_dvec2()));
        rings.for_each(|ring| moments.add_ring(ring));
        moments.finish()
    }
}

/// Integrals of 1, p and |p|² over a shape. They are taken about a point on the shape, since about a far origin the
/// inertia would be the small difference of two huge numbers.
struct Moments {
    origin: DVec2,
    area: f64,
    first: DVec2,
    second: f64,
}

impl Moments {
    fn about(origin: DVec2) -> Self {
        Self { origin, area: 0.0, first: DVec2::ZERO, second: 0.0 }
    }

    fn add_ring(&mut self, ring: &[Vec2]) {
        for (a, b) in ring::edges(ring) {
            self.add_edge(a.as_dvec2() - self.origin, b.as_dvec2() - self.origin);
        }
    }

    /// Adds the signed triangle between the origin and an edge.
    fn add_edge(&mut self, a: DVec2, b: DVec2) {
        let area = 0.5 * a.perp_dot(b);
        self.area += area;
        self.first += (area * (1.0 / 3.0)) * (a + b);
        self.second += (area * (1.0 / 6.0)) * (a.dot(a) + a.dot(b) + b.dot(b));
    }

    /// Adds a slice of a disc. `chord` runs from the end of its arc to the start, on the unit circle.
    fn add_sector(&mut self, apex: DVec2, radius: f64, angle: f64, chord: DVec2) {
        let area = 0.5 * radius * radius * angle;
        let first_about_apex = (radius * radius * radius / 3.0) * chord.perp();
        self.area += area;
        self.first += area * apex + first_about_apex;
        self.second += area * (apex.dot(apex) + 0.5 * radius * radius) + 2.0 * apex.dot(first_about_apex);
    }

    fn finish(self) -> MassProperties {
        if self.area <= 0.0 {
            return MassProperties { area: 0.0, center: self.origin.as_vec2(), inertia: 0.0 };
        }
        let center = self.first / self.area;
        MassProperties {
            area: self.area as f32,
            center: (self.origin + center).as_vec2(),
            inertia: (self.second - self.area * center.dot(center)).max(0.0) as f32,
        }
    }
}
