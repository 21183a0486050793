//! Parts: the convex pieces through which shapes collide.

use carom_geometry::Convex;
use carom_geometry::real::Real;

use super::extent::Extent;
use super::ignored::Ignored;
use super::tuning::Tuning;
use super::{Bodies, Pair};
use crate::base::growth::{put_gently, resize_gently};
use crate::base::ledger::{Ledger, clone_in_place};
use crate::base::simd::{prefetch, quads};
use crate::{Filter, Mix, Shape, ShapeId, Vec2};

quads! {
    /// What measuring a pair reads of each part: see [`Part`].
    Gauge { radius, max_penetration, swing, restitution }

    /// What making a contact reads besides.
    Finish { width, friction, rolling_resistance, conveyor }
}

/// What the narrow phase reads of a part.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Part {
    // The first four are its `Gauge`, and are side by side so that one load fetches them.
    /// That of `convex`.
    pub radius: f32,
    /// How deep its body may sink into another before that counts as passing through. Infinite unless it is dynamic,
    /// so that a pair takes the lesser.
    pub max_penetration: f32,
    /// How far its core's farthest vertex is from the centre of mass: zero if turning does not move it.
    pub swing: f32,
    /// The most restitution that it is expected to give a pair. One that asks for the pre-solve hook may be given any,
    /// so it is routed as an elastic one is, and the hook sees its impacts at their true time.
    pub max_restitution: f32,
    // So are the next four, its `Finish`.
    /// The longer side of the box around its core.
    pub width: f32,
    pub friction: f32,
    pub rolling_resistance: f32,
    pub conveyor: f32,
    pub restitution: f32,
    pub body: u32,
    /// Which of the body's shapes it belongs to.
    pub shape: u32,
    pub shape_id: ShapeId,
    /// Whether other parts may lie against it and hide some of its surface.
    pub has_seams: bool,
    pub is_sensor: bool,
    /// Whether it is solid only from the side of its body that is [`Tuning::up`].
    pub one_way: bool,
    pub pre_solve: bool,
    pub has_field: bool,
    pub friction_mix: Option<Mix>,
    pub restitution_mix: Option<Mix>,
    /// How many vertices its core has.
    pub corners: u8,
    /// In the body's axes, about its centre of mass. It comes last, since few shapes fill it.
    pub convex: Convex,
}

impl Part {
    /// A part of the shape at `index` in `body`.
    pub fn new(
        convex: Convex,
        body: u32,
        (index, shape_id, shape): (u32, ShapeId, &Shape),
        max_penetration: f32,
        has_seams: bool,
    ) -> Self {
        let Shape { friction, restitution, rolling_resistance, conveyor, sensor: is_sensor, one_way, .. } = *shape;
        let (width, has_seams) = (width(&convex), has_seams && !is_sensor);
        Self {
            radius: convex.radius(),
            swing: convex.vertices().iter().map(|vertex| vertex.length()).fold(0.0, f32::at_least),
            corners: convex.vertices().len() as u8,
            convex,
            body,
            shape: index,
            shape_id,
            width,
            friction,
            restitution,
            rolling_resistance,
            conveyor,
            max_penetration,
            has_seams,
            is_sensor,
            one_way,
            max_restitution: if shape.pre_solve { restitution.at_least(1.0) } else { restitution },
            pre_solve: shape.pre_solve,
            has_field: shape.field.is_some(),
            friction_mix: shape.friction_mix,
            restitution_mix: shape.restitution_mix,
        }
    }

    #[inline(always)]
    pub fn gauge(&self) -> Gauge {
        [self.radius, self.max_penetration, self.swing, self.max_restitution].into()
    }

    #[inline(always)]
    pub fn finish(&self) -> Finish {
        [self.width, self.friction, self.rolling_resistance, self.conveyor].into()
    }

    /// Whether some of its surface may not be solid.
    #[inline(always)]
    pub fn is_irregular(&self) -> bool {
        self.has_seams | self.one_way
    }

    /// Whether a pair with it may not have the default mix of their materials.
    #[inline(always)]
    pub fn has_rules(&self) -> bool {
        self.pre_solve | self.friction_mix.is_some() | self.restitution_mix.is_some()
    }

    /// Whether a point of its body's frame is in it.
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        match *self.convex.vertices() {
            [center] => point.distance_squared(center) <= self.radius * self.radius,
            _ => self.convex.contains(point),
        }
    }

    fn has_special_surface(&self) -> bool {
        self.rolling_resistance > 0.0 || self.conveyor != 0.0 || self.pre_solve
    }

    #[inline]
    pub fn is_dynamic(&self) -> bool {
        self.max_penetration.is_finite()
    }
}

/// What the broad phase reads of a part.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tag {
    pub body: u32,
    pub shape: u32,
    pub filter: Filter,
    pub dynamic: bool,
    pub sensor: bool,
    /// How many vertices its core has.
    pub corners: u8,
}

/// Where a part belongs, which only edits and cuts ask.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Home {
    /// Which chunk of its shape it covers: 0 for a shape that has no chunks.
    pub chunk: u32,
    /// In a dynamic body, which convex of its shape's [`Solid`](super::solid::Solid) it was made from.
    pub source: u32,
    /// Its index among its body's parts.
    pub place: u32,
}

/// Every part of a world, by number.
#[derive(Default)]
pub(crate) struct Parts {
    items: Ledger<Part>,
    pub tags: Vec<Tag>,
    pub extents: Vec<Extent>,
    pub homes: Vec<Home>,
    free: Vec<u32>,
    /// For each body, the exclusive or of its parts' numbers: that of its part, if it has only one.
    pub sole: Vec<u32>,
    /// The same for each shape, with how many parts it has.
    of_shapes: Vec<(u32, u32)>,
    /// How many may bounce.
    pub bouncy: usize,
    /// How many have rolling resistance, or may have a surface speed.
    pub special: usize,
    /// How many ask for the pre-solve hook.
    pub hooked: usize,
    /// Those with a field, in order.
    pub fields: Vec<u32>,
    /// The bodies whose parts pass through each other.
    pub ignored: Ignored,
}

clone_in_place!(Parts { items, tags, extents, homes, free, sole, of_shapes, bouncy, special, hooked, fields, ignored });

impl std::ops::Index<u32> for Parts {
    type Output = Part;

    #[inline(always)]
    fn index(&self, part: u32) -> &Part {
        &self.items[part as usize]
    }
}

impl Parts {
    pub fn len(&self) -> usize {
        self.items.len() - self.free.len()
    }

    /// The numbers that are not in use. The last is the next to be.
    pub fn free(&self) -> &[u32] {
        &self.free
    }

    pub fn insert(&mut self, part: Part, filter: Filter, home: Home, tuning: &Tuning) -> u32 {
        let index = self.free.pop().unwrap_or(self.items.len() as u32);
        self.bouncy += usize::from(part.max_restitution > 0.0);
        self.hooked += usize::from(part.pre_solve);
        if part.has_field {
            self.fields.insert(self.fields.partition_point(|&other| other < index), index);
        }
        self.special += usize::from(part.has_special_surface());
        if self.sole.len() <= part.body as usize {
            resize_gently(&mut self.sole, part.body as usize + 1, 0);
        }
        self.sole[part.body as usize] ^= index;
        self.tally(part.shape_id, index, 1);
        put_gently(
            &mut self.tags,
            index as usize,
            Tag {
                body: part.body,
                shape: part.shape,
                filter,
                dynamic: part.is_dynamic(),
                sensor: part.is_sensor,
                corners: part.corners,
            },
        );
        put_gently(&mut self.extents, index as usize, Extent::new(&part.convex, part.max_penetration, tuning));
        put_gently(&mut self.homes, index as usize, home);
        self.items.put(index as usize, part);
        index
    }

    pub fn remove(&mut self, part: u32) {
        self.bouncy -= usize::from(self[part].max_restitution > 0.0);
        self.hooked -= usize::from(self[part].pre_solve);
        if self[part].has_field {
            self.fields.remove(self.fields.partition_point(|&other| other < part));
        }
        self.special -= usize::from(self[part].has_special_surface());
        self.sole[self.tags[part as usize].body as usize] ^= part;
        self.tally(self[part].shape_id, part, -1);
        self.free.push(part);
    }

    fn tally(&mut self, shape: ShapeId, part: u32, change: i32) {
        if self.of_shapes.len() <= shape.index() {
            resize_gently(&mut self.of_shapes, shape.index() + 1, (0, 0));
        }
        let (numbers, count) = &mut self.of_shapes[shape.index()];
        (*numbers, *count) = (*numbers ^ part, count.wrapping_add_signed(change));
    }

    /// How many parts a shape has.
    pub fn count_of(&self, shape: ShapeId) -> usize {
        self.of_shapes.get(shape.index()).map_or(0, |&(_, count)| count as usize)
    }

    /// The part of a shape that has exactly one.
    pub fn sole_of(&self, shape: ShapeId) -> Option<u32> {
        (self.count_of(shape) == 1).then(|| self.of_shapes[shape.index()].0)
    }

    /// The parts of a body. Most have one, which is found without reading their record: that is rarely in the cache.
    #[inline]
    pub fn of<'a>(&'a self, bodies: &'a Bodies, body: u32) -> &'a [u32] {
        match bodies.status[body as usize].has_one_part {
            true => std::slice::from_ref(&self.sole[body as usize]),
            false => &bodies.records[body as usize].parts,
        }
    }

    /// The part of a body that has exactly one.
    #[inline]
    pub fn sole(&self, bodies: &Bodies, body: u32) -> Option<u32> {
        bodies.status[body as usize].has_one_part.then(|| self.sole[body as usize])
    }

    #[inline(always)]
    pub fn bodies(&self, [a, b]: Pair) -> [u32; 2] {
        [self.tags[a as usize].body, self.tags[b as usize].body]
    }

    /// Prefetches what the swept bounds of a part follow from, but for its body.
    #[inline(always)]
    pub fn prefetch_extent(&self, part: u32) {
        prefetch(&self.tags[part as usize]);
        prefetch(&self.extents[part as usize]);
    }

    /// Records that the shape of a part has moved to another index in its body.
    pub fn set_shape(&mut self, part: u32, shape: u32) {
        self.items[part as usize].shape = shape;
        self.tags[part as usize].shape = shape;
    }

    #[inline]
    pub fn has_sensor(&self, [a, b]: Pair) -> bool {
        self.tags[a as usize].sensor | self.tags[b as usize].sensor
    }

    /// The most torque with which a pair resists rolling, for each unit of normal force.
    pub fn rolling_arm(&self, [a, b]: Pair) -> f32 {
        let curvature = self[a].convex.radius().inverse_or_zero() + self[b].convex.radius().inverse_or_zero();
        self[a].rolling_resistance.at_least(self[b].rolling_resistance) * curvature.inverse_or_zero()
    }

    /// The pair in the order that manifolds take: more vertices first, then the lower number.
    #[inline]
    pub fn ordered(&self, [a, b]: Pair) -> Pair {
        let rank = |part: u32| u64::from(self.tags[part as usize].corners) << 32 | u64::from(!part);
        std::hint::select_unpredictable(rank(a) > rank(b), [a, b], [b, a])
    }

    #[inline]
    pub fn max_penetration(&self, [a, b]: Pair) -> f32 {
        self[a].max_penetration.at_most(self[b].max_penetration)
    }
}

/// The longer side of the box around a core.
#[inline]
pub(crate) fn width(convex: &Convex) -> f32 {
    crate::Aabb::around(convex.vertices().iter().copied()).size().max_element()
}

/// How far a shape extends from its origin along a unit vector.
pub(crate) fn reach(convex: &Convex, direction: Vec2) -> f32 {
    convex.vertices().iter().map(|vertex| vertex.dot(direction)).fold(f32::MIN, f32::at_least) + convex.radius()
}

/// Half the least thickness of a shape.
pub(crate) fn half_thickness(convex: &Convex) -> f32 {
    let vertices = convex.vertices();
    let across = |edge: usize| {
        let along = (vertices[(edge + 1) % vertices.len()] - vertices[edge]).normalize_or_zero();
        vertices.iter().map(|&vertex| along.perp_dot(vertex - vertices[edge])).fold(0.0, f32::at_least)
    };
    0.5 * (0..vertices.len()).map(across).fold(f32::INFINITY, f32::at_most) + convex.radius()
}
