//! Shattering a region.

use glam::{DVec2, Vec2};

use super::boolean::keep_behind;
use super::repair::check_points;
use super::{Island, Region};
use crate::Random;
use crate::{Error, ring};

/// Near a point of impact, sites are in turn the nearest of this many tries. Each doubling halves the area that they
/// fall in, so the density falls smoothly with distance.
const TRIES_NEAR_IMPACT: [usize; 5] = [1, 2, 4, 8, 16];

impl Region {
    /// The most Voronoi cells in one call. Finding them takes time that grows with the square of their number.
    pub const MAX_CELLS: usize = 10_000;

    /// Breaks the region into `cells` Voronoi cells, which are smaller near `impact` if there is one. The same seed
    /// gives the same pieces. A cell that falls apart, as across a notch, gives a piece for each part.
    ///
    /// ```
    /// use carom_geometry::{Convex, Region, vec2};
    /// let shards = Region::from(&Convex::rect(3.0, 2.0)).fracture(12, 7, Some(vec2(1.0, 0.0)))?;
    /// assert_eq!(shards.len(), 12);
    /// assert!((shards.iter().map(Region::area).sum::<f32>() - 6.0).abs() < 1e-5);
    /// # Ok::<(), carom_geometry::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `cells` is zero or above [`MAX_CELLS`](Self::MAX_CELLS), or `impact` is not finite or too far.
    pub fn fracture(&self, cells: usize, seed: u64, impact: Option<Vec2>) -> Result<Vec<Self>, Error> {
        Ok(self.pieces_in(&self.fracture_cells(cells, seed, impact)?))
    }

    /// The convex cells along which [`fracture`](Self::fracture) breaks the region. They reach well beyond it.
    ///
    /// # Errors
    ///
    /// As for [`fracture`](Self::fracture).
    pub fn fracture_cells(&self, cells: usize, seed: u64, impact: Option<Vec2>) -> Result<Vec<Self>, Error> {
        check_count(cells)?;
        check_points(impact.as_slice())?;
        let mut points = self.random_points(seed);
        let mut site = |index: usize| match impact {
            None => points.next(),
            Some(impact) => (points.by_ref().take(TRIES_NEAR_IMPACT[index % TRIES_NEAR_IMPACT.len()]))
                .min_by(|a, b| a.distance_squared(impact).total_cmp(&b.distance_squared(impact))),
        };
        let sites: Vec<_> = (0..cells).filter_map(&mut site).collect();
        Ok(self.cells(&sites))
    }

    /// The connected pieces of the region that are nearest to each of `sites`, in their order.
    ///
    /// # Errors
    ///
    /// If there are no sites or more than [`MAX_CELLS`](Self::MAX_CELLS), or one is not finite or too far.
    pub fn voronoi(&self, sites: &[Vec2]) -> Result<Vec<Self>, Error> {
        check_count(sites.len())?;
        check_points(sites)?;
        Ok(if self.is_empty() { Vec::new() } else { self.pieces_in(&self.cells(sites)) })
    }

    /// Endless points that are spread evenly over the region, or none if it is empty.
    pub fn random_points(&self, seed: u64) -> impl Iterator<Item = Vec2> + use<> {
        let triangles = self.triangles();
        let mut total = 0.0;
        let mut add_area = |triangle: &[Vec2; 3]| {
            total += ring::area(triangle);
            total
        };
        let area_so_far: Vec<_> = triangles.iter().map(&mut add_area).collect();
        let mut random = Random::new(seed);
        std::iter::from_fn(move || {
            let pick = random.unit() * total;
            let [a, b, c] = triangles.get(area_so_far.partition_point(|&area| area < pick))?.map(|p| p.as_dvec2());
            Some(a.lerp(b.lerp(c, random.unit()), random.unit().sqrt()).as_vec2())
        })
    }

    fn pieces_in(&self, cells: &[Self]) -> Vec<Self> {
        cells.iter().flat_map(|cell| self.intersect(cell).into_pieces()).collect()
    }

    fn cells(&self, sites: &[Vec2]) -> Vec<Self> {
        let (min, max) = (self.surroundings().min.as_dvec2(), self.surroundings().max.as_dvec2());
        let mut cells = Vec::with_capacity(sites.len());
        for (index, site) in sites.iter().enumerate().filter(|&(index, site)| !sites[..index].contains(site)) {
            let mut cell = vec![min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)];
            for other in sites[..index].iter().rev().chain(&sites[index + 1..]) {
                let (site, other) = (site.as_dvec2(), other.as_dvec2());
                keep_behind(&mut cell, site.midpoint(other), other - site);
            }
            let cell = Island::tidied([cell.iter().map(|corner| corner.as_vec2()).collect()]);
            cells.push(Self { islands: cell.into_iter().collect() });
        }
        cells
    }
}

fn check_count(cells: usize) -> Result<(), Error> {
    if (1..=Region::MAX_CELLS).contains(&cells) { Ok(()) } else { Err(Error::CellCount(cells)) }
}
