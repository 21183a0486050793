//! Geometry without a world.

use carom::geometry::{Ball, Convex, Manifold, Region, Side, bounce};
use carom::{Geometry, Pose, Ray, Rot, Shape, Vec2, math};
use wasm_bindgen::prelude::*;

use crate::arguments::Arguments;
use crate::failure::Error;
use crate::tape::{Put, Tape, shared};
use crate::{Result, json};

/// Declares the questions, and the function that answers any of them.
macro_rules! questions {
    ($arguments:ident: $($name:ident => $answer:expr,)*) => {
        #[wasm_bindgen]
        pub enum Question {
            $($name,)*
        }

        #[wasm_bindgen]
        pub fn answer(question: Question, numbers: &[f32]) -> Result<Tape> {
            let $arguments = &mut Arguments(numbers);
            Ok(match question {
                $(Question::$name => $answer,)*
            })
        }
    };
}

questions! { a:
    Sin => math::sin(a.number()?).tape(),
    Cos => math::cos(a.number()?).tape(),
    Atan2 => math::atan2(a.number()?, a.number()?).tape(),
    SideOfLine => sign(a.line()?.side(a.point()?)).tape(),
    DistanceToLine => a.line()?.signed_distance(a.point()?).tape(),
    ProjectOnLine => a.line()?.project(a.point()?).tape(),
    ReflectInLine => a.line()?.reflect(a.point()?).tape(),
    IntersectLines => shared(a.line()?.intersect(a.line()?), |line| [line.from, line.to]),
    IntersectSegments => shared(a.segment()?.intersect(a.segment()?), |segment| [segment.from, segment.to]),
    ClosestOnSegment => a.segment()?.closest_point(a.point()?).tape(),
    ShortestLink => a.segment()?.shortest_link(a.segment()?).tape(),
    ClipSegment => a.segment()?.clipped(a.aabb()?).tape(),
    TouchSegment => a.circle()?.touch_segment(a.segment()?).tape(),
    TouchCircle => a.circle()?.touch_circle(a.circle()?).tape(),
    Chord => a.circle()?.chord(a.segment()?).tape(),
    Bounce => bounce(a.point()?, a.point()?, a.number()?).tape(),
    CollideBalls => collide(a.ball()?, a.ball()?, a.number()?),
    RayAtSegment => a.segment()?.cast_ray(a.ray()?).tape(),
    RayAtCircle => a.circle()?.cast_ray(a.ray()?).tape(),
    RayAtBox => a.aabb()?.cast_ray(a.ray()?).tape(),
    RayAtRegion => a.region()?.cast_ray(a.ray()?).tape(),
    Mass => a.region()?.mass_properties().tape(),
    Bounds => a.region()?.bounds().tape(),
    Contains => a.region()?.contains(a.point()?).tape(),
    DistanceToRegion => a.region()?.signed_distance(a.point()?).tape(),
    ClosestInRegion => a.region()?.closest_point(a.point()?).tape(),
    Union => a.region()?.union(&a.region()?).tape(),
    Subtract => a.region()?.subtract(&a.region()?).tape(),
    Intersect => a.region()?.intersect(&a.region()?).tape(),
    Split => a.region()?.split(&a.points()?)?.tape(),
    SplitWide => a.region()?.split_wide(&a.points()?, a.number()?)?.tape(),
    Crossings => a.region()?.entries_and_exits(&a.points()?).tape(),
    Voronoi => a.region()?.voronoi(&a.points()?)?.tape(),
    Triangles => a.region()?.triangles().tape(),
    ConvexParts => a.region()?.convex_parts().iter().map(Convex::vertices).collect::<Vec<_>>().tape(),
}

fn sign(side: Side) -> f32 {
    match side {
        Side::Left => 1.0,
        Side::On => 0.0,
        Side::Right => -1.0,
    }
}

fn collide(mut a: Ball, mut b: Ball, restitution: f32) -> Tape {
    a.collide(&mut b, restitution).map(|impulse| (impulse, [a.velocity, b.velocity])).tape()
}

/// Apart from the other questions, because an `f32` cannot hold a seed.
#[wasm_bindgen]
pub fn fracture(numbers: &[f32], cells: usize, seed: u64) -> Result<Tape> {
    let arguments = &mut Arguments(numbers);
    Ok(arguments.region()?.fracture(cells, seed, arguments.points()?.pop())?.tape())
}

#[wasm_bindgen]
pub fn outline(shape: &str) -> Result<Tape> {
    let shape: Shape = json::read(shape)?;
    let region = match &shape.geometry {
        Geometry::Polygon { points, holes, radius: 0.0 } => Region::new(points, holes)?,
        other => other.outline(),
    };
    Ok(region.placed(shape.pose()).tape())
}

/// A shape that is one convex, where it lies.
fn convex(shape: &str) -> Result<Convex> {
    let shape: Shape = json::read(shape)?;
    let convex = match shape.geometry {
        Geometry::Segment { from, to } => Some(Convex::capsule(from, to, 0.0)),
        ref other => {
            other.convex().or_else(|| <[_; 1]>::try_from(other.outline().convex_parts()).ok()?.first().copied())
        }
    };
    Ok(convex
        .ok_or_else(|| Error::invalid("shape", "it is not convex, or has more than eight corners"))?
        .placed(shape.pose()))
}

#[wasm_bindgen]
pub fn manifold(a: &str, b: &str) -> Result<Tape> {
    let manifold = Manifold::between(&convex(a)?, Pose::IDENTITY, &convex(b)?, Pose::IDENTITY);
    Ok(((manifold.normal, manifold.separation()), manifold.points()).tape())
}

#[wasm_bindgen]
pub fn sweep(mover: &str, x: f32, y: f32, obstacle: &str, tolerance: f32) -> Result<Tape> {
    let ray = Ray::between(Vec2::ZERO, [x, y]);
    Ok(convex(obstacle)?.cast_convex(&convex(mover)?, Rot::IDENTITY, ray, tolerance).tape())
}
