//! How large a level may be. A few bytes can unpack or refer to gigabytes, so each limit is checked before the work.

/// Bytes in a level and the files that it refers to, together: fifty million tiles that are not compressed.
pub const MAX_BYTES: usize = 256 << 20;
/// Files that a level refers to: ten times the levels of a large game.
pub const MAX_FILES: usize = 10_000;
/// Cells in the tile layers that are read, together: one layer 8,192 cells square. A side may be 16,384 cells.
pub const MAX_CELLS: u64 = 1 << 26;
/// Tiles of one layer that differ in their shapes, material or data: ten large tilesets in which no two are alike.
pub const MAX_KINDS: usize = 20_000;
/// Bytes of JSON that the bodies and shapes take, without rows of tiles: about 200,000 objects. An SVG may also be this
/// long once each reference stands for what it refers to.
pub const MAX_SCENE_BYTES: usize = 64 << 20;
/// How deep XML elements may nest, as for JSON. Each level takes a frame of the stack.
pub const MAX_DEPTH: usize = 128;
/// Pixels from the origin: where an `f32` stops telling one pixel from the next.
pub const MAX_COORDINATE: f64 = 16_777_216.0;
