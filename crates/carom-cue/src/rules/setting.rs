//! Racking balls, and putting one back on a spot.

use glam::{DVec2, dvec2};

use super::Lie;
use crate::Random;

/// The mean gap between racked balls, in metres: about the tolerance on a ball's diameter.
const RACK_GAP: f64 = 4e-5;
/// The gap, in metres, when a ball is put as near as it can be to another without touching.
pub(crate) const BESIDE: f64 = 1e-4;

/// The places of a rack whose rows, up the table from `apex`, hold so many balls each. Small random gaps make each
/// break different, as on a real table.
pub(crate) fn rack(apex: DVec2, rows: &[u32], radius: f64, random: &mut Random) -> Vec<DVec2> {
    let pitch = dvec2(1.0, 0.75f64.sqrt()) * (2.0 * radius + RACK_GAP);
    let cells = (0..).zip(rows).flat_map(|(row, &count): (u32, _)| {
        (0..count).map(move |k| dvec2(f64::from(k) - f64::from(count - 1) / 2.0, f64::from(row)))
    });
    let mut jitter = || random.between(-0.3, 0.3) * RACK_GAP;
    cells.map(|cell| apex + cell * pitch + dvec2(jitter(), jitter())).collect()
}

impl Lie<'_> {
    /// The vacant place nearest a taken spot: straight up the table from it, or if there is no room there, down.
    pub(crate) fn room_near(&self, spot: DVec2) -> Option<DVec2> {
        let radius = self.radius();
        let on_table = radius..=self.simulator.table.size.y - radius;
        [1.0, -1.0].into_iter().find_map(|sense: f64| {
            let beside = |at: &DVec2| {
                let (across, apart) = (at.x - spot.x, 2.0 * radius + BESIDE);
                (across.abs() < apart).then(|| dvec2(spot.x, at.y + sense * (apart * apart - across * across).sqrt()))
            };
            let places = self.balls.iter().flatten().filter_map(beside);
            places
                .filter(|&at| sense * (at.y - spot.y) > 0.0 && on_table.contains(&at.y) && self.is_vacant(at))
                .min_by(|a, b| (sense * a.y).total_cmp(&(sense * b.y)))
        })
    }
}
