//! Questions about a world as it is now: what a ray or a moving shape meets, what is at a place, and what is nearest.
//!
//! The broad phase offers candidates in an order that depends on its trees. Each is tested exactly, in its body's frame,
//! and ties go to the lowest body and shape, so that no answer depends on that order.

mod cast;
mod overlap;

pub use cast::CastHit;
pub(crate) use cast::contact_point;
pub use overlap::{Closest, Overlap};

use crate::{BodyId, BodyRef, Filter, Pose, Shape, ShapeId, World};

type Predicate<'w> = &'w dyn Fn(BodyRef<'_>, &Shape) -> bool;

/// A choice of a world's shapes, to ask questions of. It sees every change at once, without a step.
///
/// ```
/// use carom::{Body, Ray, Shape, World};
///
/// let mut world = World::new();
/// let ground = world.add(Body::fixed().with(Shape::rect(20.0, 2.0)))?;
/// let player = world.add(Body::dynamic().at([0.0, 3.0]).with(Shape::circle(0.5)))?;
///
/// let below = world.query().without(player).cast_ray(Ray::new([0.0, 3.0], [0.0, -1.0]))?.unwrap();
/// assert_eq!((below.body, below.t), (ground, 2.0));
/// assert_eq!(world.query().at_point([0.2, 3.0])?[0].body, player);
/// # Ok::<(), carom::Error>(())
/// ```
///
/// Each question fails on a value that is not finite or is past a [limit](crate::limits), and on a degenerate shape.
#[derive(Clone, Copy)]
#[must_use]
pub struct Query<'w> {
    world: &'w World,
    layers: Option<u32>,
    filter: Option<Filter>,
    /// The slot of the body that is left out. Slot 0 has no parts.
    without: u32,
    /// The ranks of the shapes that it keeps to: the first, and how many.
    only: (u64, u64),
    sensors: bool,
    predicate: Option<Predicate<'w>>,
}

#[inline]
fn rank_of(body: u32, shape: u32) -> u64 {
    u64::from(body) << 32 | u64::from(shape)
}

impl World {
    /// Starts a query of every shape but sensors.
    pub fn query(&self) -> Query<'_> {
        Query {
            world: self,
            layers: None,
            filter: None,
            without: 0,
            only: (0, u64::MAX),
            sensors: false,
            predicate: None,
        }
    }
}

impl<'w> Query<'w> {
    /// Keeps to the shapes that are on any of these layers.
    pub fn layers(self, layers: u32) -> Self {
        Self { layers: Some(layers), ..self }
    }

    /// Keeps to the shapes that a shape with this filter would collide with.
    pub fn colliding_with(self, filter: Filter) -> Self {
        Self { filter: Some(filter), ..self }
    }

    /// Leaves out one body, in place of any that was left out before. A stale handle leaves out nothing.
    pub fn without(self, body: BodyId) -> Self {
        Self { without: self.world.bodies.slot(body).unwrap_or(0), ..self }
    }

    /// Keeps to the shapes of one body. A stale handle finds nothing.
    pub fn only(self, body: BodyId) -> Self {
        Self { only: self.world.bodies.slot(body).map_or((0, 0), |slot| (rank_of(slot, 0), rank_of(1, 0))), ..self }
    }

    /// Keeps to one shape, which may be a sensor. A stale handle finds nothing.
    pub fn only_shape(self, shape: ShapeId) -> Self {
        let place = self.world.bodies.shapes.place(shape);
        Self { only: place.map_or((0, 0), |place| (rank_of(place.body, place.index as u32), 1)), sensors: true, ..self }
    }

    /// Sets whether sensors are found too.
    pub fn sensors(self, sensors: bool) -> Self {
        Self { sensors, ..self }
    }

    /// Keeps to the shapes that `predicate` accepts. Which shapes it is asked about, how often and in what order is not
    /// defined, so it should do nothing but answer.
    pub fn matching(self, predicate: &'w dyn Fn(BodyRef<'_>, &Shape) -> bool) -> Self {
        Self { predicate: Some(predicate), ..self }
    }

    /// Whether a part passes all but the predicate, which may be slow and so is asked last.
    #[inline]
    fn admits(&self, part: u32) -> bool {
        let tag = &self.world.parts.tags[part as usize];
        (tag.body != self.without)
            & (self.rank(part).wrapping_sub(self.only.0) < self.only.1)
            & (self.sensors | !tag.sensor)
            & self.layers.is_none_or(|layers| layers & tag.filter.layers != 0)
            && self.filter.is_none_or(|filter| filter.accepts(tag.filter))
    }

    #[inline]
    fn confirms(&self, part: u32) -> bool {
        self.predicate.is_none_or(|predicate| {
            let Overlap { body, shape } = self.owner(part);
            self.world.body(body).is_ok_and(|body| predicate(body, &body.shapes()[shape]))
        })
    }

    /// The slot of a part's body and the index of its shape: the order of results that are otherwise equal.
    #[inline]
    fn rank(&self, part: u32) -> u64 {
        let tag = &self.world.parts.tags[part as usize];
        rank_of(tag.body, tag.shape)
    }

    #[inline]
    fn ranked(&self, rank: u64) -> Overlap {
        Overlap { body: self.world.bodies.id((rank >> 32) as u32), shape: rank as u32 as usize }
    }

    #[inline]
    fn owner(&self, part: u32) -> Overlap {
        self.ranked(self.rank(part))
    }

    /// The pose of the frame that a part is stored in.
    #[inline]
    fn frame(&self, part: u32) -> Pose {
        self.world.bodies.center_pose(self.world.parts.tags[part as usize].body)
    }
}
