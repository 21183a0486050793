//! The way to and from the integer coordinates on which `i_overlay` and `i_triangle` are exact.

use glam::{DVec2, Vec2};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use super::{Island, Region};
use crate::Aabb;
use crate::sort;

/// A ring or a path on a [`Grid`].
pub(super) type Path = Vec<IntPoint<i32>>;

/// The finest square grid on which every point of a box is an `f32`.
///
/// New points, where edges cross, therefore come back unrounded. Points that went in come back as they were.
pub(super) struct Grid {
    /// The distance between grid lines, a power of two.
    step: f64,
    /// The points that snapping moved, by where they landed. Sorted before it is searched.
    moved: Vec<((i32, i32), Vec2)>,
}

impl Grid {
    pub fn over(bounds: Aabb) -> Self {
        let (_, exponent) = libm::frexpf(bounds.min.abs().max(bounds.max.abs()).max_element());
        Self { step: libm::ldexp(1.0, exponent - f32::MANTISSA_DIGITS as i32), moved: Vec::new() }
    }

    /// The box whose points can be snapped: 32 times the size that was asked for, and half the libraries' range.
    pub fn reach(&self) -> Aabb {
        let limit = Vec2::splat(libm::ldexp(self.step, 29) as f32);
        Aabb::new(-limit, limit)
    }

    pub fn snap<'a>(&mut self, paths: impl IntoIterator<Item = &'a [Vec2]>) -> Vec<Path> {
        let scale = self.step.recip();
        let mut snap_point = |&point: &Vec2| {
            let exact = point.as_dvec2() * scale;
            let snapped = (exact + DVec2::splat(0.5).copysign(exact)).as_ivec2();
            if snapped.as_dvec2() != exact {
                self.moved.push((snapped.into(), point));
            }
            IntPoint::new(snapped.x, snapped.y)
        };
        paths.into_iter().map(|path| path.iter().map(&mut snap_point).collect()).collect()
    }

    /// The function that takes grid points back. Of points that landed together, the first snapped stands for all.
    pub fn into_restorer(mut self) -> impl Fn(&IntPoint<i32>) -> Vec2 {
        sort::by_key(&mut self.moved, |&(key, _)| key);
        self.moved.dedup_by_key(|&mut (key, _)| key);
        move |point| match self.moved.binary_search_by_key(&(point.x, point.y), |&(key, _)| key) {
            Ok(index) => self.moved[index].1,
            Err(_) => (DVec2::new(point.x.into(), point.y.into()) * self.step).as_vec2(),
        }
    }

    /// The region of `shapes`, each an outline and then its holes.
    pub fn into_region(self, shapes: &[Vec<Path>]) -> Region {
        let restore = self.into_restorer();
        let island = |shape: &Vec<Path>| Island::tidied(shape.iter().map(|ring| ring.iter().map(&restore).collect()));
        Region { islands: shapes.iter().filter_map(island).collect() }
    }

    /// A boolean of two sets of rings.
    pub fn overlay<'a>(
        mut self,
        subject: impl IntoIterator<Item = &'a [Vec2]>,
        clip: impl IntoIterator<Item = &'a [Vec2]>,
        rule: OverlayRule,
        fill: FillRule,
    ) -> Region {
        let (subject, clip) = (self.snap(subject), self.snap(clip));
        self.into_region(&overlay(&subject, &clip, rule, fill))
    }

    /// The shapes that `rings` enclose.
    pub fn fill(rings: &[Path]) -> Vec<Vec<Path>> {
        overlay(rings, &[], OverlayRule::Subject, FillRule::Positive)
    }
}

fn overlay(subject: &[Path], clip: &[Path], rule: OverlayRule, fill: FillRule) -> Vec<Vec<Path>> {
    // In OGC form a hole that touches its outline is still a ring of its own, so no ring touches itself.
    let options = IntOverlayOptions { ogc: true, ..Default::default() };
    Overlay::from_subj_and_clip_custom(subject, clip, options, Default::default()).overlay(rule, fill)
}
