//! Covering a region with triangles, or with convex parts fit for contacts.

use glam::{DVec2, Vec2};

use super::Region;
use super::mesh::Mesh;
use crate::{Convex, ring};

const MAX_VERTICES: usize = Convex::MAX_VERTICES;

/// The most wedges that meet at the middle of a cell. At 30° each they are twice as long as wide.
const MAX_WEDGES: usize = 12;

/// The depth of a rim of parts as a share of the radius, times their number: about one and a half times their width.
const RIM_DEPTH: f64 = 9.0;

impl Region {
    /// Triangles that turn left and cover the region. Their corners are the region's own points.
    pub fn triangles(&self) -> Vec<[Vec2; 3]> {
        let mut triangles = Vec::new();
        for island in &self.islands {
            Mesh::new(island).for_each_face(|face| triangles.push([face[0], face[1], face[2]]));
        }
        triangles.retain(|triangle| ring::area(triangle) > 0.0);
        triangles
    }

    /// Convex polygons that cover the region, to within rounding, and do not overlap.
    ///
    /// The parts are few and as fat as the outline allows, since slivers make poor contacts. A convex island of up to
    /// eight points is one part.
    pub fn convex_parts(&self) -> Vec<Convex> {
        let mut parts = Vec::with_capacity(self.rings().map(|ring| ring.len() / 2 - 1).sum());
        for island in &self.islands {
            if island.is_convex() {
                add_cell(&island.outline, &mut parts);
                continue;
            }
            let mut mesh = Mesh::new(island);
            mesh.merge_faces();
            mesh.for_each_face(|cell| {
                if cell.len() > MAX_VERTICES {
                    ring::tidy(cell);
                }
                add_cell(cell, &mut parts);
            });
        }
        parts
    }
}

/// Covers a convex ring of any size.
fn add_cell(cell: &[Vec2], parts: &mut Vec<Convex>) {
    match cell.len() {
        count if count <= MAX_VERTICES => add_part(cell, parts),
        count if count <= 2 * MAX_VERTICES - 2 => add_halves(cell, parts),
        count if count <= MAX_WEDGES * (MAX_VERTICES - 2) => add_wedges(cell, parts),
        _ => add_rim_and_core(cell, parts),
    }
}

/// Adds a small ring that is convex but for rounding, less any corner that is flat.
fn add_part(ring: &[Vec2], parts: &mut Vec<Convex>) {
    if let Some(part) = Convex::polygon(ring) {
        parts.push(part);
    } else if ring.len() > 3 {
        let flattest = (0..ring.len()).min_by(|&i, &k| ring::turn_at(ring, i).total_cmp(&ring::turn_at(ring, k)));
        let rest: Vec<_> = (0..ring.len()).filter(|&i| Some(i) != flattest).map(|i| ring[i]).collect();
        add_part(&rest, parts);
    }
}

/// Adds the part made of `edges` edges of `cell` from point `start` on, and then the `inner` points.
fn add_arc(cell: &[Vec2], start: usize, edges: usize, inner: &[Vec2], parts: &mut Vec<Convex>) {
    let mut ring = [Vec2::ZERO; MAX_VERTICES];
    for (slot, &point) in ring.iter_mut().zip(cell[start..].iter().chain(cell).take(edges + 1).chain(inner)) {
        *slot = point;
    }
    add_part(&ring[..edges + 1 + inner.len()], parts);
}

/// Splits along the diagonal that leaves the thinner half thickest.
fn add_halves(cell: &[Vec2], parts: &mut Vec<Convex>) {
    let (count, whole) = (cell.len(), 2.0 * ring::area(cell));
    let mut best = (f64::NEG_INFINITY, 0, count / 2);
    for start in 0..count {
        let (mut end, mut area) = (ring::after(start, count), 0.0);
        for edges in 2..=count / 2 {
            let last = std::mem::replace(&mut end, (start + edges) % count);
            area += ring::turn(cell[start], cell[last], cell[end]);
            let smaller = area.min(whole - area);
            let thickness_squared = smaller * smaller / f64::from(cell[start].distance_squared(cell[end]));
            if count - edges < MAX_VERTICES && thickness_squared > best.0 {
                best = (thickness_squared, start, edges);
            }
        }
    }
    let (_, start, edges) = best;
    add_arc(cell, start, edges, &[], parts);
    add_arc(cell, (start + edges) % count, count - edges, &[], parts);
}

/// Splits like a cake. Diagonals alone would leave thin caps along a finely rounded side.
fn add_wedges(cell: &[Vec2], parts: &mut Vec<Convex>) {
    let (arcs, hub) = arcs_and_hub(cell, MAX_VERTICES - 2);
    for (start, edges) in arcs {
        add_arc(cell, start, edges, &[hub.as_vec2()], parts);
    }
}

/// Splits like an arch: a rim of blocks round a smaller cell with a fifth of the points.
fn add_rim_and_core(cell: &[Vec2], parts: &mut Vec<Convex>) {
    let (arcs, hub) = arcs_and_hub(cell, MAX_VERTICES - 3);
    let depth = RIM_DEPTH / arcs.len() as f64;
    let core: Vec<_> = arcs.iter().map(|&(start, _)| cell[start].as_dvec2().lerp(hub, depth).as_vec2()).collect();
    for ((start, edges), (from, to)) in arcs.into_iter().zip(ring::edges(&core)) {
        add_arc(cell, start, edges, &[to, from], parts);
    }
    add_cell(&core, parts);
}

/// Divides a convex ring into arcs, each a first point and a count of edges. The hub is the mean of those points, so it
/// sees every arc within half a turn.
fn arcs_and_hub(cell: &[Vec2], max_edges: usize) -> (Vec<(usize, usize)>, DVec2) {
    let length = |i: usize| cell[i].distance(cell[ring::after(i, cell.len())]);
    // Long edges end an arc early, which draws the hub away from where the points crowd.
    let max_length = 0.25 * (0..cell.len()).map(length).sum::<f32>();
    let (mut arcs, mut start) = (Vec::new(), 0);
    while start < cell.len() {
        let left = cell.len() - start;
        let even_share = left.div_ceil(left.div_ceil(max_edges));
        let (mut edges, mut covered) = (1, length(start));
        while edges < even_share && covered < max_length {
            covered += length(start + edges);
            edges += 1;
        }
        arcs.push((start, edges));
        start += edges;
    }
    let hub = arcs.iter().map(|&(start, _)| cell[start].as_dvec2()).sum::<DVec2>() / arcs.len() as f64;
    (arcs, hub)
}
