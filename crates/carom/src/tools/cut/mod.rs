//! Slicing, carving and fracture, and [filling](fill).
//!
//! The three cuts take one path. The chunks of a body that the tool meets are [divided](plan) into fragments, the fragments
//! are [grouped](group) into connected pieces, and only when that has worked for every body is the world
//! [changed](apply). The largest piece stays the body, and keeps all that was not touched.

/// The rules of a [`Slice`], a [`Carve`] or a [`Fracture`].
macro_rules! rules {
    ($world:expr, $cut:expr, $body:expr, $usual_types:expr) => {
        Rules {
            only: $body.map(|key| $world.slot_to_cut(key, $cut.types.is_none().then_some($usual_types))).transpose()?,
            types: $cut.types.as_deref().unwrap_or($usual_types),
            layers: $cut.layers,
            push: $cut.push,
            release: $cut.release,
        }
    };
}

mod apply;
mod blade;
mod explode;
mod fill;
mod group;
mod mass;
mod pixels;
mod plan;
mod tiles;

use carom_geometry::{Region, Segment};

pub use blade::Blade;

use crate::base::check;
use crate::base::sort;
use crate::limits;
use crate::model::ChunkId;
use crate::model::solid::{Found, Solid};
use crate::model::tuning::Tuning;
use crate::{Aabb, BodyKey, BodyType, Carve, Cut, Error, Fracture, Result, Shape, Slice, Vec2, World};
use plan::{Plan, Tool};

/// A round carve strays from its circle by the slop, but between these shares of its radius: 64 to 22 edges.
const ROUNDNESS: (f32, f32) = (0.0012, 0.01);

/// In radii of a body: a path's points beyond this are too coarse to be turned into the body's frame.
const FAR_RADII: f32 = 16.0;

/// What all kinds of cut have in common.
#[derive(Clone, Copy)]
struct Rules<'a> {
    /// The slot of the only body that is cut.
    only: Option<u32>,
    types: &'a [BodyType],
    layers: u32,
    push: f32,
    release: bool,
}

impl Rules<'_> {
    fn cuts(self, shape: &Shape) -> bool {
        shape.filter.layers & self.layers != 0 && shape.is_matter()
    }
}

const DYNAMIC: &[BodyType] = &[BodyType::Dynamic];
const ALL_TYPES: &[BodyType] = &[BodyType::Dynamic, BodyType::Fixed, BodyType::Kinematic];

fn check_push(push: f32, tuning: &Tuning) -> Result<()> {
    check::between("push", push, 0.0..=tuning.max_speed).map(drop)
}

impl Slice {
    pub(crate) fn check(&self, tuning: &Tuning) -> Result<()> {
        if self.path.len() < 2 {
            return Err(Error::invalid("path", "a path needs at least two points"));
        }
        check::count("path", self.path.len(), "points", limits::MAX_POINTS)?;
        self.path.iter().try_for_each(|&point| tuning.check_point("path", point).map(drop))?;
        check::between("width", self.width, 0.0..=limits::MAX_COORDINATE * tuning.metre)?;
        check_push(self.push, tuning)
    }
}

impl Carve {
    /// Returns what it removes, in its shape's frame.
    pub(crate) fn check(&self, tuning: &Tuning) -> Result<Region> {
        check_push(self.push, tuning)?;
        stamp_of(&self.shape, tuning, "carve")
    }
}

/// The area of a shape that is to carve or fill, in its own frame.
fn stamp_of(shape: &Shape, tuning: &Tuning, verb: &str) -> Result<Region> {
    let solid = Solid::new(shape, tuning).map_err(|error| error.within("shape"))?;
    let region = match (solid.found, shape.geometry.convex()) {
        (Found::Polygon(chunks), _) => chunks.merged(),
        (Found::Sprite(trace), _) => trace.chunks.merged(),
        (Found::Nothing, Some(convex)) => {
            let tolerance = tuning.slop.clamp(ROUNDNESS.0 * convex.radius(), ROUNDNESS.1 * convex.radius());
            Region::new(&convex.outline_within(tolerance), &[]).unwrap_or_default()
        }
        (Found::Nothing, None) => shape.geometry.outline(),
    };
    if region.is_empty() { Err(Error::invalid("shape", format!("it has no area to {verb} with"))) } else { Ok(region) }
}

impl Fracture {
    pub(crate) fn check(&self, tuning: &Tuning) -> Result<()> {
        check::between("pieces", self.pieces as f32, 1.0..=Region::MAX_CELLS as f32)?;
        tuning.check_point("at", self.at.unwrap_or_default())?;
        check_push(self.push, tuning)
    }
}

impl World {
    /// Cuts every dynamic body that a path crosses, into one body for each connected piece.
    ///
    /// ```
    /// use carom::{Body, Shape, Slice, World};
    /// let mut world = World::new();
    /// let ball = world.add(Body::dynamic().with(Shape::circle(1.0)))?;
    /// let cuts = world.slice([[-2.0, 0.5], [2.0, 0.5]])?;
    /// assert_eq!((cuts[0].pieces.len(), cuts[0].pieces[0]), (2, ball));
    /// world.slice(Slice::along([[0.0, -2.0], [0.0, 2.0]]).width(0.1).push(1.0))?;
    /// assert_eq!(world.bodies().count(), 4);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the path has fewer than two points, a value is past a [limit](crate::limits), or the body does not exist or
    /// would be passed by for not being dynamic.
    pub fn slice(&mut self, slice: impl Into<Slice>) -> Result<Vec<Cut>> {
        let slice = slice.into();
        slice.check(&self.tuning)?;
        let (rules, half) = (rules!(self, slice, slice.body.as_ref(), DYNAMIC), 0.5 * slice.width);
        let mut struck = Vec::new();
        for leg in legs(&slice.path) {
            let crosses = |bounds: Aabb| leg.clipped(bounds.grown(half)).is_some();
            self.find_struck(leg.bounds().grown(half), rules, crosses, &mut struck);
        }
        self.cut_struck(struck, rules, |world, slot| {
            let around = Aabb::around([world.bodies.center_pose(slot).at]);
            let (near, pose) =
                (around.grown(FAR_RADII * world.bodies.radius(slot) + half), world.bodies.origin_pose(slot));
            let path = refined(&slice.path, near).into_iter().map(|point| pose.to_local(point)).collect();
            let rounding = 4.0 * f32::EPSILON * (around.min.abs().max_element() + world.bodies.radius(slot));
            let error = rounding.min(limits::MIN_THICKNESS * world.tuning.metre);
            Ok(Tool::Blade { path, width: slice.width, error })
        })
    }

    /// Removes all that a shape covers, from every body. A dynamic body gives one body for each connected piece. A fixed
    /// or kinematic one stays one body, unless its loose islands are [released](Carve::release).
    ///
    /// ```
    /// use carom::{Body, Carve, Shape, World};
    /// let mut world = World::new();
    /// world.add(Body::fixed().with(Shape::rect(10.0, 1.0)))?;
    /// let cuts = world.carve(Carve::new(Shape::circle(1.0).at([3.0, 0.0])).release(true))?;
    /// assert!(world.body(cuts[0].pieces[1])?.mass() > 1.0); // the end of the ledge falls
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the shape is invalid or has no area, a value is past a [limit](crate::limits), or the body does not exist.
    pub fn carve(&mut self, carve: impl Into<Carve>) -> Result<Vec<Cut>> {
        let carve = carve.into();
        let (region, pose) = (carve.check(&self.tuning)?, carve.shape.pose());
        let (rules, mut struck) = (rules!(self, carve, carve.body.as_ref(), ALL_TYPES), Vec::new());
        let bounds = Aabb::around(region.rings().flatten().map(|&point| pose * point));
        self.find_struck(bounds, rules, |_| true, &mut struck);
        self.cut_struck(struck, rules, |world, slot| {
            Ok(Tool::Stamp(region.placed(world.bodies.origin_pose(slot).relative(pose))))
        })
    }

    /// Breaks a dynamic body into Voronoi cells. Returns `None` if that changed nothing.
    ///
    /// ```
    /// use carom::{Body, Fracture, Shape, World};
    /// let mut world = World::new();
    /// let pane = world.add(Body::dynamic().with(Shape::rect(3.0, 2.0)))?;
    /// world.fracture(Fracture::new(pane, 12).seed(7).at([1.0, 0.0]))?;
    /// assert_eq!(world.bodies().count(), 12);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the body does not exist or would be passed by for not being dynamic, or a value is past a
    /// [limit](crate::limits).
    pub fn fracture(&mut self, fracture: Fracture) -> Result<Option<Cut>> {
        fracture.check(&self.tuning)?;
        let rules = rules!(self, fracture, Some(&fracture.body), DYNAMIC);
        let parts = rules.only.iter().flat_map(|&slot| &self.bodies.records[slot as usize].parts);
        let struck = parts.filter_map(|&part| self.struck(part, rules)).collect();
        let mut cuts = self.cut_struck(struck, rules, |world, slot| {
            let body = world.body(world.bodies.id(slot))?;
            let impact = fracture.at.map(|point| body.pose().to_local(point));
            let cells = body.outline_of(|shape| rules.cuts(shape)).fracture_cells(
                fracture.pieces as usize,
                fracture.seed,
                impact,
            );
            cells.map(Tool::Cells).map_err(|error| Error::invalid("at", error))
        })?;
        Ok(cuts.pop())
    }

    /// The slot of the one body that a cut names, which must be of its `usual_types` if it lists none of its own.
    fn slot_to_cut(&self, key: &BodyKey, usual_types: Option<&[BodyType]>) -> Result<u32> {
        let slot = self.need_enabled(self.slot_of("body", key)?)?;
        if usual_types.is_none_or(|types| types.contains(&self.bodies.body_type(slot))) {
            return Ok(slot);
        }
        Err(Error::invalid(
            "body",
            "it is not dynamic: list its type in `types`, and set `release` for its pieces to fall",
        ))
    }

    /// The body and chunk of a part, if the rules let it be cut.
    fn struck(&self, part: u32, rules: Rules) -> Option<(u32, ChunkId)> {
        let (slot, id) = (self.parts[part].body, self.chunk_of(part));
        let shape = &self.bodies.records[slot as usize].shapes[id.shape as usize];
        // A cut passes a character by, unless it names it.
        let is_chosen = rules.only.map_or(self.bodies.walker(slot).is_none(), |only| only == slot)
            && rules.types.contains(&self.bodies.body_type(slot));
        (is_chosen && rules.cuts(shape)).then_some((slot, id))
    }

    fn find_struck(&self, bounds: Aabb, rules: Rules, meets: impl Fn(Aabb) -> bool, struck: &mut Vec<(u32, ChunkId)>) {
        self.parts_in(bounds, |part, its_bounds| {
            // The parts of a chunk tend to come together.
            let is_new = |found: &(u32, ChunkId)| struck.last() != Some(found) && meets(its_bounds);
            struck.extend(self.struck(part, rules).filter(is_new));
        });
    }

    /// Plans the cut of each body with the tool in its frame, and makes them all if none fails.
    fn cut_struck(
        &mut self,
        mut struck: Vec<(u32, ChunkId)>,
        rules: Rules,
        tool_for: impl Fn(&Self, u32) -> Result<Tool>,
    ) -> Result<Vec<Cut>> {
        sort::ascending(&mut struck);
        struck.dedup();
        let mut plans = Vec::new();
        for run in struck.chunk_by(|a, b| a.0 == b.0) {
            let (slot, tool) = (run[0].0, tool_for(self, run[0].0)?);
            let chunks = self.with_tiles_near(slot, run.iter().map(|entry| entry.1).collect(), &tool, rules);
            let plan = Plan::new(self, slot, chunks.into_iter(), &tool, rules.release);
            plans.extend(plan.map_err(|error| Error::invalid("path", error))?);
        }
        let pieces: usize = plans.iter().map(|plan| plan.piece_count as usize - 1).sum();
        check::count("pieces", self.bodies.len() + pieces, "bodies", limits::MAX_ITEMS)?;
        let cuts: Vec<_> = plans.into_iter().map(|plan| self.apply(plan, rules)).collect();
        self.log.cuts.extend_from_slice(&cuts);
        Ok(cuts)
    }
}

fn legs(path: &[Vec2]) -> impl Iterator<Item = Segment> {
    path.windows(2).map(|ends| Segment::new(ends[0], ends[1]))
}

/// The same path within `near`, with points where it enters and leaves, and without what comes before and after.
fn refined(path: &[Vec2], near: Aabb) -> Vec<Vec2> {
    let mut points = Vec::with_capacity(path.len());
    for leg in legs(path) {
        points.extend(leg.clipped(near).into_iter().flat_map(|inside| [inside.from, inside.to]));
        if !points.is_empty() {
            points.push(leg.to);
        }
    }
    points.dedup();
    while points.pop_if(|&mut point| !near.contains(Aabb::around([point]))).is_some() {}
    points
}
