//! A blade that follows a swipe over several frames.

use carom_geometry::Segment;

use super::{Cut, DYNAMIC, Rules};
use crate::base::sort;
use crate::{Aabb, BodyId, Result, Slice, Vec2, World};

/// The most points that are kept of the way through one body: 17 seconds of dawdling at 60 Hz.
const MAX_TRAIL: usize = 1024;

/// Follows a pointer, and cuts each body as it leaves it, along the way that it took through the moving body.
///
/// ```
/// use carom::{Blade, Body, Shape, World};
/// let mut world = World::new();
/// world.add(Body::dynamic().with(Shape::circle(1.0)))?;
/// let mut blade = Blade::new();
/// for x in [-2.0, -0.5, 0.5] {
///     assert!(blade.move_to(&mut world, [x, 0.0])?.is_empty());
///     world.step();
/// }
/// assert_eq!(blade.move_to(&mut world, [2.0, 0.0])?[0].pieces.len(), 2);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Blade {
    /// The settings of each cut. Its path is the last move.
    slice: Slice,
    /// Where the tip is, and the world's step when it got there.
    tip: Option<(Vec2, u64)>,
    /// For each body that it has entered and not cut, its way so far in the body's frame.
    trails: Vec<(BodyId, Vec<Vec2>)>,
}

impl Default for Blade {
    fn default() -> Self {
        Self::new()
    }
}

impl Blade {
    /// A blade of no width that cuts dynamic bodies.
    pub fn new() -> Self {
        Self::like(Slice::default())
    }

    /// A blade with the width, push and filters of `slice`, whose path is not used.
    pub fn like(slice: Slice) -> Self {
        Self { slice, tip: None, trails: Vec::new() }
    }

    /// Moves the tip in a straight line to `point`, or puts it down there. Call it on every frame of a swipe.
    ///
    /// # Errors
    /// As for [`World::slice`].
    pub fn move_to(&mut self, world: &mut World, point: impl Into<Vec2>) -> Result<Vec<Cut>> {
        let point = point.into();
        let (from, then) = self.tip.unwrap_or((point, world.steps()));
        self.slice.path = vec![from, point];
        self.slice.check(&world.tuning)?;
        self.start_trails(world, world.steps().saturating_sub(then) as f32 * world.tuning.step)?;
        self.tip = Some((point, world.steps()));

        let mut cuts = Vec::new();
        for (id, mut trail) in std::mem::take(&mut self.trails) {
            let Ok(body) = world.body(id) else { continue };
            let (local, is_near) = (body.pose().to_local(point), body.bounds().contains(Aabb::around([point])));
            trail.extend((trail.last() != Some(&local)).then_some(local));
            trail.drain(..trail.len().saturating_sub(MAX_TRAIL));
            let is_inside = world.query().at_point(point)?.iter().any(|found| found.body == id);
            let made = if is_inside { Vec::new() } else { self.cut(world, id, &trail)? };
            // In a hole or a notch, the way so far may yet be part of a cut.
            if made.is_empty() && is_near {
                self.trails.push((id, trail));
            }
            cuts.extend(made);
        }
        Ok(cuts)
    }

    /// Ends the swipe. A blade with a width leaves a slit in each body that it is still in.
    ///
    /// # Errors
    /// As for [`World::slice`].
    pub fn lift(&mut self, world: &mut World) -> Result<Vec<Cut>> {
        self.tip = None;
        let mut cuts = Vec::new();
        for (id, trail) in std::mem::take(&mut self.trails) {
            cuts.extend(self.cut(world, id, &trail)?);
        }
        Ok(cuts)
    }

    /// Starts a trail in each body that the last move meets, from where the tip was on it `elapsed` seconds ago.
    fn start_trails(&mut self, world: &World, elapsed: f32) -> Result<()> {
        let rules = rules!(world, self.slice, self.slice.body.as_ref(), DYNAMIC);
        let (leg, mut struck) = (Segment::new(self.slice.path[0], self.slice.path[1]), Vec::new());
        world.find_struck(leg.bounds(), rules, |bounds| leg.clipped(bounds).is_some(), &mut struck);
        sort::ascending(&mut struck);
        for (slot, _) in struck {
            let body = world.body(world.bodies.id(slot))?;
            if self.trails.iter().all(|(id, _)| *id != body.id()) {
                let start = leg.from + elapsed * body.velocity_at(leg.from);
                self.trails.push((body.id(), vec![body.pose().to_local(start)]));
            }
        }
        Ok(())
    }

    fn cut(&self, world: &mut World, id: BodyId, trail: &[Vec2]) -> Result<Vec<Cut>> {
        let Some(pose) = world.body(id).ok().filter(|_| trail.len() > 1).map(|body| body.pose()) else {
            return Ok(Vec::new());
        };
        let path = trail.iter().map(|&point| pose * point).collect();
        world.slice(Slice { path, body: Some(id.into()), ..self.slice.clone() })
    }
}
