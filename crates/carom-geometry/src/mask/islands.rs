//! Connected groups of pixels.

use std::ops::Range;

use super::bits::Bits;
use super::{Mask, Patch, PixelRect};
use crate::sort;

/// An unbroken part of a row.
struct Run {
    columns: Range<u32>,
    y: u32,
    /// An earlier run of the same island, or this one if it is the first.
    parent: u32,
}

impl Mask {
    /// The groups of solid pixels that are joined side to side, in the order of their first pixels. Each is cut out
    /// only when it is asked for.
    pub fn islands(&self) -> impl Iterator<Item = Patch> + use<> {
        let (mut runs, _) = self.joined_runs();
        for index in 0..runs.len() {
            runs[index].parent = runs[runs[index].parent as usize].parent;
        }
        sort::by_key(&mut runs, |run| run.parent);
        let mut start = 0;
        std::iter::from_fn(move || {
            let island = runs[start..].chunk_by(|a, b| a.parent == b.parent).next()?;
            start += island.len();
            let rects = island.iter().map(|run| PixelRect::spanning(run.columns.clone(), run.y..run.y + 1));
            let rect = rects.reduce(PixelRect::union)?;
            let mut bits = Bits::new(rect.width, rect.height);
            for run in island {
                bits.put(run.columns.start - rect.x..run.columns.end - rect.x, run.y - rect.y, true);
            }
            Some(Patch { rect, mask: Self::from_bits(bits) })
        })
    }

    /// The number of [`islands`](Self::islands).
    pub fn island_count(&self) -> u32 {
        (0..).zip(self.joined_runs().0).filter(|(index, run)| run.parent == *index).count() as u32
    }

    /// The number of empty areas that an island encloses. Empty pixels are joined at their corners too, since solid
    /// ones are not.
    pub fn hole_count(&self) -> u32 {
        self.joined_runs().1
    }

    /// Every run, joined to those it touches in the row above, and the number of joins that closed a loop: one a hole.
    fn joined_runs(&self) -> (Vec<Run>, u32) {
        let (mut runs, mut loops): (Vec<Run>, u32) = (Vec::new(), 0);
        let mut above = 0;
        for y in 0..self.height() {
            let row_start = runs.len();
            for columns in self.bits().runs(y) {
                let index = runs.len();
                runs.push(Run { columns: columns.clone(), y, parent: index as u32 });
                while above < row_start && runs[above].columns.end <= columns.start {
                    above += 1;
                }
                for other in above..row_start {
                    if runs[other].columns.start >= columns.end {
                        break;
                    }
                    let (a, b) = (first_of(&mut runs, index), first_of(&mut runs, other));
                    runs[a.max(b)].parent = a.min(b) as u32;
                    loops += u32::from(a == b);
                }
            }
            above = row_start;
        }
        (runs, loops)
    }
}

/// The first run of an island so far. The way there is halved for next time.
fn first_of(runs: &mut [Run], mut index: usize) -> usize {
    while runs[index].parent as usize != index {
        runs[index].parent = runs[runs[index].parent as usize].parent;
        index = runs[index].parent as usize;
    }
    index
}
