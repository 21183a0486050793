//! The markings, the rack, and putting colours back.

use glam::{DVec2, dvec2};

use super::{BALLS, BallSet, Colour, Layout, RADIUS};
use crate::{Random, Table};

/// The middle of the baulk line, which is also the brown's spot.
pub const D_CENTER: DVec2 = dvec2(0.889, 0.737);
/// In metres.
pub const D_RADIUS: f64 = 0.292;
/// Balls this close touch, in metres.
pub(super) const TOUCHING: f64 = 2.0 * RADIUS + 1e-6;
/// Between centres, in metres, when a ball is put as near as it can be to another without touching.
const BESIDE: f64 = 2.0 * RADIUS + 1e-4;
/// The mean gap between racked reds, in metres: about the tolerance on a ball's diameter.
const RACK_GAP: f64 = 4e-5;

impl Colour {
    /// Where the ball is spotted. Reds and the cue ball have no spot.
    pub fn spot(self) -> Option<DVec2> {
        match self {
            Self::Cue | Self::Red => None,
            Self::Yellow => Some(dvec2(1.181, D_CENTER.y)),
            Self::Green => Some(dvec2(0.597, D_CENTER.y)),
            Self::Brown => Some(D_CENTER),
            Self::Blue => Some(dvec2(D_CENTER.x, 1.7845)),
            Self::Pink => Some(dvec2(D_CENTER.x, 2.67675)),
            Self::Black => Some(dvec2(D_CENTER.x, 3.245)),
        }
    }
}

/// Whether a ball centred here is on or inside the lines of the D.
pub fn in_the_d(at: DVec2) -> bool {
    /// In metres, so that a point computed to be on a line counts.
    const ROUNDING: f64 = 1e-9;
    at.y <= D_CENTER.y + ROUNDING && at.distance(D_CENTER) <= D_RADIUS + ROUNDING
}

/// Whether a ball put here would touch no other.
pub(super) fn is_vacant(layout: &Layout, at: DVec2) -> bool {
    layout.iter().flatten().all(|ball| ball.distance_squared(at) > TOUCHING * TOUCHING)
}

/// The object balls at the start of a frame. Small random gaps make each break-off different, as on a real table.
pub(super) fn rack(random: &mut Random) -> Layout {
    let mut layout: Layout = std::array::from_fn(|ball| Colour::of(ball).spot());
    let apex = layout[Colour::Pink.index()].unwrap_or_default() + dvec2(0.0, BESIDE);
    let pitch = dvec2(1.0, 0.75f64.sqrt()) * (2.0 * RADIUS + RACK_GAP);
    let cells = (0..5).flat_map(|row| (0..=row).map(move |k| dvec2(f64::from(2 * k - row) / 2.0, f64::from(row))));
    for (ball, cell) in (Colour::Red.index()..BALLS).zip(cells) {
        let mut jitter = || random.between(-0.3, 0.3) * RACK_GAP;
        layout[ball] = Some(apex + cell * pitch + dvec2(jitter(), jitter()));
    }
    layout
}

/// Puts colours back. Those whose own spots are free go first, and then the others, highest first.
pub(super) fn respot(layout: &mut Layout, colours: BallSet) {
    let spots = || Colour::SPOTTED.into_iter().rev().filter_map(|colour| Some((colour.index(), colour.spot()?)));
    for (ball, own) in spots().filter(|&(ball, _)| colours.has(ball)) {
        layout[ball] = is_vacant(layout, own).then_some(own);
    }
    for (ball, own) in spots().filter(|&(ball, _)| colours.has(ball)) {
        if layout[ball].is_none() {
            let highest_free = spots().map(|(_, spot)| spot).find(|&spot| is_vacant(layout, spot));
            layout[ball] =
                highest_free.or_else(|| nearest_room(layout, own, 1.0)).or_else(|| nearest_room(layout, own, -1.0));
        }
    }
}

/// The vacant place nearest a taken spot, straight up the table from it (`sense` 1) or down (−1).
fn nearest_room(layout: &Layout, spot: DVec2, sense: f64) -> Option<DVec2> {
    let beside = |ball: &DVec2| {
        let across = ball.x - spot.x;
        (across.abs() < BESIDE).then(|| dvec2(spot.x, ball.y + sense * (BESIDE * BESIDE - across * across).sqrt()))
    };
    let on_table = RADIUS..=Table::SNOOKER_SIZE.y - RADIUS;
    let places = layout.iter().flatten().filter_map(beside);
    places
        .filter(|&at| sense * (at.y - spot.y) > 0.0 && on_table.contains(&at.y) && is_vacant(layout, at))
        .min_by(|a, b| (sense * a.y).total_cmp(&(sense * b.y)))
}
