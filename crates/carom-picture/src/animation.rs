//! A film as a GIF. Each frame holds only the pixels that have changed.

use std::ops::Range;

use anyhow::Result;
use rayon::prelude::*;

use crate::painter::Painter;
use crate::palette::TRANSPARENT;
use crate::{Film, View};

/// How long the last frame stays before the film starts again, in seconds.
const HOLD: f64 = 1.0;
/// The shortest delay, in hundredths of a second. Browsers slow anything shorter to a tenth of a second.
const MIN_DELAY: u16 = 2;
/// Frames that are painted side by side on the cores, and so held in memory at once.
const BATCH: usize = 32;

impl Film {
    /// The bytes of an animated GIF. `on_painted` is told how many more frames are done.
    ///
    /// # Errors
    /// If the view is too large for a GIF.
    pub fn gif(&self, view: View, on_painted: impl FnMut(usize)) -> Result<Vec<u8>> {
        encode(self, view, on_painted)
    }
}

fn encode(film: &Film, view: View, mut on_painted: impl FnMut(usize)) -> Result<Vec<u8>> {
    let (painter, View { width, height, .. }) = (Painter::new(film, view), view);
    let palette = painter.palette.entries();
    let mut encoder = gif::Encoder::new(Vec::new(), width.try_into()?, height.try_into()?, palette.as_flattened())?;
    let mut shown = vec![TRANSPARENT; width * height];
    let mut changes = Vec::new();
    for batch in film.frames.chunks(BATCH) {
        let mut pictures = vec![shown];
        pictures.par_extend(painter.frames(batch).map(|canvas| canvas.pixels));
        changes.par_extend(pictures.par_windows(2).map(|pair| change(&pair[0], &pair[1], width)));
        shown = pictures.swap_remove(batch.len());
        on_painted(batch.len());
    }

    encoder.set_repeat(gif::Repeat::Infinite)?;
    let times = film.frames.iter().map(|frame| film.time_of(frame));
    let mut timed = times.zip(changes).filter_map(|(time, change)| Some((time, change?))).peekable();
    while let Some((time, frame)) = timed.next() {
        let until = timed.peek().map_or(time + HOLD, |&(next, _)| next);
        // Times are rounded, and delays are not, so that the errors do not add up.
        let delay = ((100.0 * until).round() - (100.0 * time).round()) as u16;
        encoder.write_lzw_pre_encoded_frame(&gif::Frame { delay: delay.max(MIN_DELAY), ..frame })?;
    }
    Ok(encoder.into_inner()?)
}

/// The compressed frame that turns one picture into the next, unless they are the same.
fn change(before: &[u8], after: &[u8], width: usize) -> Option<gif::Frame<'static>> {
    let row_pairs = || before.chunks_exact(width).zip(after.chunks_exact(width));
    let rows = span(row_pairs().map(|(old, new)| old != new))?;
    let row_pairs = || row_pairs().take(rows.end).skip(rows.start);
    let columns = row_pairs()
        .filter_map(|(old, new)| span(old.iter().zip(new).map(|(old, new)| old != new)))
        .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))?;
    let mut pixels = Vec::with_capacity(rows.len() * columns.len());
    for (old, new) in row_pairs() {
        let pairs = old[columns.clone()].iter().zip(&new[columns.clone()]);
        pixels.extend(pairs.map(|(old, new)| if old == new { TRANSPARENT } else { *new }));
    }
    let mut frame = gif::Frame::from_indexed_pixels(columns.len() as u16, rows.len() as u16, pixels, Some(TRANSPARENT));
    (frame.left, frame.top, frame.dispose) = (columns.start as u16, rows.start as u16, gif::DisposalMethod::Keep);
    frame.make_lzw_pre_encoded();
    Some(frame)
}

/// From the first that is true to the last.
fn span(mut flags: impl DoubleEndedIterator<Item = bool> + ExactSizeIterator + Clone) -> Option<Range<usize>> {
    Some(flags.clone().position(|flag| flag)?..flags.rposition(|flag| flag)? + 1)
}
