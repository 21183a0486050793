//! The mass of a body, from its shapes.

use carom_geometry::real::Real;

use crate::model::solid::Solid;
use crate::model::tuning::Tuning;
use crate::{Aabb, BodyType, Shape, Vec2};

/// kg: anything lighter counts as having no mass, since products of inverse masses would overflow.
const MIN_MASS: f64 = 1e-12;

/// Area, mass, centre of mass and inertia about it.
pub(crate) struct Mass {
    pub area: f64,
    pub mass: f32,
    pub center: Vec2,
    pub inertia: f32,
}

impl Mass {
    pub fn of(body_type: BodyType, shapes: &[Shape], solids: &[Solid], tuning: &Tuning) -> Self {
        let area = solids.iter().map(|solid| f64::from(solid.mass.area)).sum();
        if body_type != BodyType::Dynamic {
            return Self { area, mass: 0.0, center: Vec2::ZERO, inertia: 0.0 };
        }
        let shares = || {
            shapes.iter().zip(solids).map(|(shape, Solid { mass, .. })| {
                let density = f64::from(shape.density.only(!shape.sensor)) / f64::from(tuning.metre * tuning.metre);
                (
                    density * f64::from(mass.area),
                    (shape.pose() * mass.center).as_dvec2(),
                    density * f64::from(mass.inertia),
                )
            })
        };
        let mass: f64 = shares().map(|share| share.0).sum();
        if mass < MIN_MASS {
            return Self { area, ..Self::of_weightless(shapes, solids) };
        }
        let center =
            shares().map(|(share, center, _)| share / mass * center).reduce(|sum, term| sum + term).unwrap_or_default();
        let inertia: f64 = shares().map(|(mass, own, inertia)| inertia + mass * own.distance_squared(center)).sum();
        Self { area, mass: mass as f32, center: center.as_vec2(), inertia: inertia as f32 }
    }

    /// One kilogram, spread over the box around the shapes.
    fn of_weightless(shapes: &[Shape], solids: &[Solid]) -> Self {
        let shapes = shapes.iter().zip(solids);
        let boxes =
            shapes.flat_map(|(shape, solid)| solid.convexes.iter().map(|(_, convex)| convex.bounds(shape.pose())));
        let bounds = boxes.reduce(Aabb::union).unwrap_or(Aabb::new(Vec2::ZERO, Vec2::ZERO));
        Self { area: 0.0, mass: 1.0, center: bounds.center(), inertia: bounds.size().length_squared() / 12.0 }
    }
}
