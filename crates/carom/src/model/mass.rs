//! The mass of a body, from its shapes and from what it was given.

use carom_geometry::real::Real;

use crate::base::check;
use crate::model::solid::Solid;
use crate::model::tuning::Tuning;
use crate::{Aabb, Result, Shape, Vec2, limits};

/// kg: anything lighter counts as having no mass, since products of inverse masses would overflow.
const MIN_MASS: f64 = 1e-12;

/// Area, mass, centre of mass and inertia about it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mass {
    pub area: f64,
    pub mass: f32,
    pub center: Vec2,
    pub inertia: f32,
    /// Whether the shapes weigh nothing, so that the rest is made up.
    pub is_weightless: bool,
}

/// What follows from a body's shapes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Weighing {
    pub own: Mass,
    /// How deep it may sink into another body before that counts as passing through.
    pub max_penetration: f32,
}

/// What a body has in place of what its shapes give.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct GivenMass {
    pub mass: Option<f32>,
    pub center: Option<Vec2>,
    pub inertia: Option<f32>,
}

impl GivenMass {
    pub fn check(self, tuning: &Tuning) -> Result<Self> {
        self.mass.map(|mass| check::between("mass", mass, limits::MASS)).transpose()?;
        self.center.map(|center| tuning.check_point("centerOfMass", center)).transpose()?;
        self.inertia.map(|inertia| check::between("inertia", inertia, inertia_range(tuning))).transpose()?;
        Ok(self)
    }

    /// The same, with a mass and an inertia that were worked out held to their limits.
    pub fn clamped(self, tuning: &Tuning) -> Self {
        let clamp = |value: Option<f32>, (least, most)| value.map(|value| value.at_least(least).at_most(most));
        let mass = clamp(self.mass, limits::MASS.into_inner());
        Self { mass, inertia: clamp(self.inertia, inertia_range(tuning).into_inner()), ..self }
    }
}

fn inertia_range(tuning: &Tuning) -> std::ops::RangeInclusive<f32> {
    let unit = tuning.metre * tuning.metre;
    unit * limits::INERTIA.start()..=unit * limits::INERTIA.end()
}

impl Mass {
    /// That of a body that nothing can move.
    pub fn immovable<'a>(solids: impl Iterator<Item = &'a Solid>) -> Self {
        Self { area: solids.map(|solid| f64::from(solid.mass.area)).sum(), ..Self::default() }
    }

    /// That of a dynamic body. Each shape joins those before it by the parallel axis theorem:
    ///
    /// ```text
    /// M' = M + m      C' = C + (c − C) m / M'      I' = I + i + |c − C|² M m / M'
    /// ```
    pub fn of<'a>(shapes: &[Shape], solids: impl Iterator<Item = &'a Solid> + Clone, tuning: &Tuning) -> Self {
        let (mut area, mut mass, mut center, mut inertia) = (0.0, 0.0, Vec2::ZERO.as_dvec2(), 0.0);
        let per_area = 1.0 / f64::from(tuning.metre * tuning.metre);
        for (shape, Solid { mass: unit, .. }) in shapes.iter().zip(solids.clone()) {
            let density = per_area * f64::from(shape.density.only(!shape.sensor));
            let own = density * f64::from(unit.area);
            area += f64::from(unit.area);
            if own > 0.0 {
                let (offset, share) = ((shape.pose() * unit.center).as_dvec2() - center, own / (mass + own));
                inertia += density * f64::from(unit.inertia) + offset.length_squared() * mass * share;
                (mass, center) = (mass + own, center + share * offset);
            }
        }
        if mass < MIN_MASS {
            return Self { area, ..Self::of_weightless(shapes, solids) };
        }
        let inertia = (inertia as f32).at_most(f32::MAX);
        Self { area, mass: mass as f32, center: center.as_vec2(), inertia, is_weightless: false }
    }

    /// One kilogram, spread over the box around the shapes.
    fn of_weightless<'a>(shapes: &[Shape], solids: impl Iterator<Item = &'a Solid>) -> Self {
        let shapes = shapes.iter().zip(solids);
        let boxes =
            shapes.flat_map(|(shape, solid)| solid.convexes.iter().map(|(_, convex)| convex.bounds(shape.pose())));
        let bounds = boxes.reduce(Aabb::union).unwrap_or(Aabb::new(Vec2::ZERO, Vec2::ZERO));
        let inertia = bounds.size().length_squared() / 12.0;
        Self { area: 0.0, mass: 1.0, center: bounds.center(), inertia, is_weightless: true }
    }

    /// With what was given in place of its own. The inertia goes with the mass, unless that is given too.
    pub fn with(self, given: GivenMass) -> Self {
        let in_proportion = |mass: f32| (self.inertia / self.mass * mass).at_most(f32::MAX);
        let inertia = given.inertia.or(given.mass.map(in_proportion)).unwrap_or(self.inertia);
        Self { mass: given.mass.unwrap_or(self.mass), center: given.center.unwrap_or(self.center), inertia, ..self }
    }
}
