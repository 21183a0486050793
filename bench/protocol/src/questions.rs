//! The queries that a job asks after each step.

use serde::{Deserialize, Serialize};

use crate::plan::Point;

/// What is asked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// The first hit, with its normal, of a ray from one point to the other.
    Ray,
    /// The first hit of a circle of this radius that moves from one point to the other.
    Circle(f32),
    /// The shapes in the box between a least and a greatest corner.
    Box,
}

/// Queries of one kind, which find sensors too.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Batch {
    /// What is asked.
    pub kind: Kind,
    /// Only shapes on these layers are found, if they are given.
    pub layers: Option<u32>,
    /// The two points of each query.
    pub points: Vec<[Point; 2]>,
}

/// What the batches at one place in each round came to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tally {
    /// What was asked.
    pub name: String,
    /// How many queries.
    pub asked: usize,
    /// How many shapes they found.
    pub found: usize,
    /// How long they took.
    pub seconds: f64,
}

impl Tally {
    pub(crate) fn new(batch: &Batch) -> Self {
        let kind = match batch.kind {
            Kind::Ray => "ray",
            Kind::Circle(_) => "circle cast",
            Kind::Box => "box overlap",
        };
        let name = if batch.layers.is_some() { format!("filtered {kind}") } else { kind.to_owned() };
        Self { name, asked: 0, found: 0, seconds: 0.0 }
    }
}
