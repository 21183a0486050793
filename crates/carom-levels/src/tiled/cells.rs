//! Unpacking a tile layer.

use std::borrow::Cow;
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use carom::Vec2;
use flate2::read::{GzDecoder, ZlibDecoder};
use glam::{IVec2, UVec2, ivec2, uvec2};
use ruzstd::decoding::StreamingDecoder;

use super::model::{Cells, Layer};
use crate::draft::Draft;
use crate::error::{InFile, Problem};
use crate::grid::Grid;

/// A rectangle of a layer's cells: all of them, or a chunk.
struct Block<'a> {
    corner: IVec2,
    size: UVec2,
    cells: &'a Cells,
}

impl Layer {
    /// Its cells, and the column and row of the map at which they start. `None` if it has none.
    pub fn grid(&self, cell_size: Vec2, draft: &mut Draft) -> Result<Option<(Grid, IVec2)>, Problem> {
        let blocks = self.blocks();
        let Some(corner) = blocks.iter().map(|block| block.corner).reduce(IVec2::min) else { return Ok(None) };
        let place = |block: &Block| block.corner.wrapping_sub(corner).as_uvec2();
        let size = blocks.iter().map(|block| place(block).saturating_add(block.size)).fold(UVec2::ZERO, UVec2::max);
        draft.count_cells(size)?;
        let mut cells = vec![0; size.element_product() as usize];
        if blocks.iter().map(|block| u64::from(block.size.element_product())).sum::<u64>() > cells.len() as u64 {
            return Err("its chunks overlap".into());
        }
        for block in &blocks {
            let (at, width) = (place(block), block.size.x as usize);
            for (row, y) in block.unpack(self.compression.as_deref())?.chunks(width).zip(at.y..) {
                cells[(y * size.x + at.x) as usize..][..width].copy_from_slice(row);
            }
        }
        Ok(Some((Grid { size, cells, cell_size }, corner)))
    }

    fn blocks(&self) -> Vec<Block<'_>> {
        let whole = self.data.iter().map(|cells| (IVec2::ZERO, uvec2(self.width, self.height), cells));
        let chunks = self.chunks.iter().map(|it| (ivec2(it.x, it.y), uvec2(it.width, it.height), &it.data));
        let blocks = whole.chain(chunks).map(|(corner, size, cells)| Block { corner, size, cells });
        blocks.filter(|block| block.size.min_element() > 0).collect()
    }
}

impl Block<'_> {
    fn unpack(&self, compression: Option<&str>) -> Result<Cow<'_, [u32]>, Problem> {
        let count = self.size.element_product() as usize;
        let gids: Cow<[u32]> = match self.cells {
            Cells::Plain(gids) => gids.into(),
            Cells::Base64(text) => {
                let packed = BASE64_STANDARD.decode(text).within("its base64 is damaged")?;
                // One more than there should be is enough to tell that there are too many.
                let bytes = decompress(&packed, compression.unwrap_or_default(), size_of::<u32>() * (count + 1))?;
                bytes.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect()
            }
        };
        if gids.len() != count {
            let found = if gids.len() < count { format!("only {}", gids.len()) } else { "more".into() };
            return Err(format!("it should have {} × {} tiles, but has {found}", self.size.x, self.size.y));
        }
        Ok(gids)
    }
}

fn decompress(packed: &[u8], compression: &str, most: usize) -> Result<Vec<u8>, Problem> {
    let damaged = format_args!("its {compression} data is damaged");
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).within(damaged)?),
        _ => return Err(format!("the compression `{compression}` is not gzip, zlib or zstd")),
    };
    let mut bytes = Vec::new();
    reader.take(most as u64).read_to_end(&mut bytes).within(damaged)?;
    Ok(bytes)
}
