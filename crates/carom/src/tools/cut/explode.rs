//! Explosions.

use std::f32::consts::PI;

use crate::base::check;
use crate::model::tuning::Tuning;
use crate::{Aabb, BodyId, BodyRef, BodyType, Explosion, Ray, Result, Rot, Shape, Vec2, World, limits};

/// The rays with which a body is felt, across the angle that it fills. Its width is then right to about 3%.
const RAYS: usize = 32;

/// The rays for a body that reaches round the centre, and so may be in any direction.
const RAYS_ALL_ROUND: usize = 256;

/// kg/s: the greatest impulse on a unit of length, whose moment about any point in range still fits an `f32`.
const MAX_IMPULSE: f32 = 1e15;

impl Explosion {
    pub(crate) fn check(&self, tuning: &Tuning) -> Result<()> {
        tuning.check_point("at", self.at)?;
        check::between("radius", self.radius, 0.0..=limits::MAX_COORDINATE * tuning.metre)?;
        check::within("impulse", self.impulse, MAX_IMPULSE).map(drop)
    }
}

impl World {
    /// Pushes each dynamic body in range away from a point, by the outline that it turns toward it: a plank that faces
    /// the blast takes more than one that is edge on, and is set spinning if it is struck unevenly. Fixed and
    /// kinematic bodies shield what is behind them. A character is pushed if it has
    /// [knockback](crate::Character::knockback). Returns the bodies that were pushed.
    ///
    /// ```
    /// use carom::{Body, Explosion, Shape, World};
    /// let mut world = World::new();
    /// let crate_ = world.add(Body::dynamic().at([2.0, 0.0]).with(Shape::rect(1.0, 1.0)))?;
    /// world.explode(Explosion::new([0.0, 0.0], 5.0, 10.0))?;
    /// assert!(world.body(crate_)?.velocity().x > 6.0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a value is not finite or is past a [limit](crate::limits).
    pub fn explode(&mut self, blast: Explosion) -> Result<Vec<BodyId>> {
        blast.check(&self.tuning)?;
        let mut slots = Vec::new();
        self.parts_in(Aabb::around([blast.at]).grown(blast.radius), |part, _| {
            let body = self.parts[part].body;
            let gives =
                self.bodies.is_dynamic(body) || self.bodies.walker(body).is_some_and(|it| it.inverse_mass() > 0.0);
            slots.extend(gives.then_some(body));
        });
        slots.sort_unstable();
        slots.dedup();
        let buried_in: Vec<_> = self.query().at_point(blast.at)?.iter().map(|found| found.body).collect();
        let mut pushes = Vec::new();
        for id in slots.into_iter().map(|slot| self.bodies.id(slot)) {
            pushes.extend(self.push_on(self.body(id)?, blast, &buried_in)?.map(|push| (id, push)));
        }
        for &(id, (linear, angular)) in &pushes {
            let mut body = self.body_mut(id)?;
            body.apply_impulse(linear)?;
            body.apply_angular_impulse(angular)?;
        }
        Ok(pushes.into_iter().map(|(id, _)| id).collect())
    }

    /// The linear and angular impulse on a body, if the blast reaches it.
    fn push_on(&self, body: BodyRef, blast: Explosion, buried_in: &[BodyId]) -> Result<Option<(Vec2, f32)>> {
        let stops_rays = |other: BodyRef, _: &Shape| {
            other.id() == body.id() || (other.body_type() != BodyType::Dynamic && !buried_in.contains(&other.id()))
        };
        let query = self.query().layers(blast.layers).matching(&stops_rays);
        let ahead = (body.center() - blast.at).normalize_or(Vec2::X);
        let (first, last, rays) = span(body, blast.at, ahead).map_or((-PI, PI, RAYS_ALL_ROUND), |(a, b)| (a, b, RAYS));
        let (angle, mut push) = ((last - first) / rays as f32, None);
        for index in 0..rays {
            let direction = Rot::new(first + (index as f32 + 0.5) * angle) * ahead;
            let hit = query.cast_ray(Ray { origin: blast.at, direction, limit: blast.radius })?;
            if let Some(hit) = hit.filter(|hit| hit.body == body.id() && hit.t > 0.0) {
                let impulse = blast.impulse * (1.0 - hit.t / blast.radius) * hit.t * angle * direction;
                let (linear, angular) = push.get_or_insert((Vec2::ZERO, 0.0));
                (*linear, *angular) = (*linear + impulse, *angular + (hit.point - body.center()).perp_dot(impulse));
            }
        }
        Ok(push)
    }
}

/// The least and greatest angle from `ahead` at which a body is seen from `eye`, if it is all in front.
fn span(body: BodyRef, eye: Vec2, ahead: Vec2) -> Option<(f32, f32)> {
    let (mut first, mut last) = (PI, -PI);
    for (_, part) in body.parts() {
        for offset in part.vertices().iter().map(|&vertex| vertex - eye) {
            if offset.dot(ahead) <= part.radius() {
                return None;
            }
            let middle = Rot { cos: offset.dot(ahead), sin: ahead.perp_dot(offset) }.angle();
            let tangent = (offset.length_squared() - part.radius() * part.radius()).max(0.0).sqrt();
            let half = Rot { cos: tangent, sin: part.radius() }.angle();
            (first, last) = (first.min(middle - half), last.max(middle + half));
        }
    }
    Some((first, last))
}
