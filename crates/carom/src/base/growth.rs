//! Grows vectors by a little at a time. Doubling would leave much of a world's memory unused.

/// A vector that is full grows by this share of its length.
const SHARE: usize = 16;

/// Makes room for `more` items.
#[inline]
pub(crate) fn reserve_gently<T>(items: &mut Vec<T>, more: usize) {
    if items.capacity() - items.len() < more {
        items.reserve_exact(more.max(items.len() / SHARE + 4));
    }
}

#[inline]
pub(crate) fn push_gently<T>(items: &mut Vec<T>, item: T) {
    reserve_gently(items, 1);
    items.push(item);
}

#[inline]
pub(crate) fn resize_gently<T: Clone>(items: &mut Vec<T>, len: usize, filler: T) {
    reserve_gently(items, len.saturating_sub(items.len()));
    items.resize(len, filler);
}

/// Replaces the item at `index`, or adds it if that is the end.
#[inline]
pub(crate) fn put_gently<T>(items: &mut Vec<T>, index: usize, item: T) {
    match items.get_mut(index) {
        Some(reused) => *reused = item,
        None => push_gently(items, item),
    }
}
