//! The order of play: four turns that go round, with the sides alternating.

use crate::error::{Result, require};

/// The players of singles, by turn.
pub(crate) const SINGLES: [usize; 4] = [0, 1, 0, 1];
/// The players of a four-handed frame, by turn.
pub(crate) const DOUBLES: [usize; 4] = [0, 1, 2, 3];

pub(crate) fn after(turn: usize) -> usize {
    (turn + 1) % 4
}

pub(crate) fn before(turn: usize) -> usize {
    (turn + 3) % 4
}

/// The players in their order, starting at this turn.
pub(crate) fn from(order: [usize; 4], turn: usize) -> [usize; 4] {
    std::array::from_fn(|later| order[(turn + later) % 4])
}

pub(crate) fn check_side(side: usize) -> Result<()> {
    require(side < 2, "a side is 0 or 1")
}

pub(crate) fn check_partners(order: &[usize; 4], side: usize) -> Result<()> {
    require(side < 2 && order[0] != order[2], "only side 0 or 1 of a four-handed frame has partners")
}

/// Changes which partner of a side plays first, in a frame that has had so many strokes.
pub(crate) fn swap_partners(order: &mut [usize; 4], side: usize, strokes: u32) -> Result<()> {
    check_partners(order, side)?;
    require(strokes == 0, "the order of play is fixed for the frame")?;
    let first = usize::from(order[0] % 2 != side);
    order.swap(first, first + 2);
    Ok(())
}

pub(crate) fn check(order: &[usize; 4], turns: &[usize]) -> Result<()> {
    let alternates = (0..4).all(|turn| order[turn] < 4 && order[turn] % 2 != order[after(turn)] % 2);
    require(alternates && turns.iter().all(|&turn| turn < 4), "the order of play is impossible")
}
