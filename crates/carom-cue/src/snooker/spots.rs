//! The markings, the rack, and putting colours back.

use glam::{DVec2, dvec2};

use super::{Colour, Layout, Position, RADIUS};
use crate::Random;
use crate::rules::{BallSet, Zone, setting};

/// The middle of the baulk line, which is also the brown's spot.
pub const D_CENTER: DVec2 = dvec2(0.889, 0.737);
/// In metres.
pub const D_RADIUS: f64 = 0.292;
pub(super) const D: Zone = Zone::D { center: D_CENTER, radius: D_RADIUS };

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
    D.contains(at)
}

/// The object balls at the start of a frame.
pub(super) fn rack(random: &mut Random) -> Layout {
    let mut layout: Layout = std::array::from_fn(|ball| Colour::of(ball).spot());
    let apex = layout[Colour::Pink.index()].unwrap_or_default() + dvec2(0.0, 2.0 * RADIUS + setting::BESIDE);
    let places = setting::rack(apex, &[1, 2, 3, 4, 5], RADIUS, random);
    layout[Colour::Red.index()..].iter_mut().zip(places).for_each(|(red, at)| *red = Some(at));
    layout
}

/// Puts colours back. Those whose own spots are free go first, and then the others, highest first.
pub(super) fn respot(layout: &mut Layout, colours: BallSet) {
    let spots = || Colour::SPOTTED.into_iter().rev().filter_map(|colour| Some((colour.index(), colour.spot()?)));
    for (ball, own) in spots().filter(|&(ball, _)| colours.has(ball)) {
        layout[ball] = Position::new(*layout).lie().is_vacant(own).then_some(own);
    }
    for (ball, own) in spots().filter(|&(ball, _)| colours.has(ball)) {
        if layout[ball].is_none() {
            let position = Position::new(*layout);
            let highest_free = spots().map(|(_, spot)| spot).find(|&spot| position.lie().is_vacant(spot));
            layout[ball] = highest_free.or_else(|| position.lie().room_near(own));
        }
    }
}
