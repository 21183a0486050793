//! Saves: a whole world as bytes that any machine and any later release can open.
//!
//! A save has two sections. The *world* holds what users made, in a module for each format. Loading builds it
//! through the same checks as any other input. The *cache* holds what the engine made of that: contacts, impulses and
//! the order of everything. It is laid over the world only if this release wrote it and the hash then comes out as it
//! was. So the cache may change freely, and losing it costs only the last bits of the continuation.

mod cache;
mod codec;
mod format_1;
mod format_2;
mod frozen;
mod world;

use std::sync::LazyLock;

use crc::{CRC_32_ISO_HDLC, Crc, Table};

use codec::{Reader, Stored, Writer};
use format_2::SavedWorld;
use frozen::Frozen;

use crate::{Error, Result, World};

/// The first byte is not text, and the line ending shows if a transfer has rewritten those.
const MAGIC: &[u8; 8] = b"\x89CAROM\r\n";

/// The magic, the format, and the length of each section.
const HEADER_BYTES: usize = 8 + 4 + 2 * 8;
const CHECKSUM_BYTES: usize = 4;

impl World {
    /// The format that [`save`](Self::save) writes. [`load`](Self::load) reads it and all before it.
    pub const SAVE_FORMAT: u32 = 2;

    /// Everything that is simulated, as the bytes of a file: bodies, shapes, pixels, joints, data and the script.
    ///
    /// ```
    /// # use carom::{Body, Shape, World};
    /// let mut world = World::new();
    /// let ball = world.add(Body::dynamic().with(Shape::circle(0.5)))?;
    /// let mut copy = World::load(&world.save())?;
    /// world.step();
    /// copy.step();
    /// assert_eq!(copy.hash(), world.hash());
    /// assert_eq!(copy.body(ball)?.at(), world.body(ball)?.at());
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[doc(alias = "serialize")]
    pub fn save(&self) -> Vec<u8> {
        seal([Writer::encode(&SavedWorld::of(self)), cache::write(self)])
    }

    /// A smaller save, without the solver's cache. It loads as one from another release does: whole, but to go on only
    /// nearly as this world would.
    pub fn save_without_cache(&self) -> Vec<u8> {
        seal([Writer::encode(&SavedWorld::of(self)), Vec::new()])
    }

    /// The world of a save, in which every handle means what it did. If this release wrote it, on any machine, it goes on
    /// bit for bit as the original does. It has no events until its first step.
    ///
    /// # Errors
    /// If the bytes are not a save, are cut short or damaged, or are in a newer format.
    #[doc(alias = "deserialize")]
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let (format, [world, cache]) = unseal(bytes)?;
        let read = match format {
            1 => format_1::SavedWorld::read,
            _ => SavedWorld::read,
        };
        let built = Reader::decode(world, read).and_then(SavedWorld::build);
        let (mut world, touching) = built.map_err(|error| damaged(error.to_string()))?;
        Ok(cache::apply(cache, world.clone()).unwrap_or_else(|| {
            // These pairs have lost their contacts. Those that get one again in the next step have no event.
            world.log.changes.extend(touching.into_iter().map(|touch| (touch, -1)));
            world
        }))
    }

    /// Whether these bytes begin as a save does.
    pub fn is_save(bytes: &[u8]) -> bool {
        !bytes.is_empty() && bytes.iter().zip(&MAGIC[..6]).all(|(byte, wanted)| byte == wanted)
    }
}

fn damaged(problem: impl std::fmt::Display) -> Error {
    Error::Save(format!("the save is damaged: {problem}"))
}

/// The CRC-32 of zip and PNG.
fn checksum_of(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    // Made on first use, since its 16 KB of tables would not compress in a download.
    static CRC: LazyLock<Crc<u32, Table<16>>> = LazyLock::new(|| Crc::<u32, Table<16>>::new(&CRC_32_ISO_HDLC));
    CRC.checksum(bytes).to_le_bytes()
}

fn seal(sections: [Vec<u8>; 2]) -> Vec<u8> {
    let lengths = sections.each_ref().map(|section| (section.len() as u64).to_le_bytes());
    let header = [MAGIC, &World::SAVE_FORMAT.to_le_bytes()[..], lengths.as_flattened()].concat();
    let mut bytes = Vec::with_capacity(HEADER_BYTES + sections[0].len() + sections[1].len() + CHECKSUM_BYTES);
    [&header, &sections[0], &sections[1]].into_iter().for_each(|piece| bytes.extend_from_slice(piece));
    bytes.extend(checksum_of(&bytes));
    bytes
}

/// The format and the sections. Every format is to start with the magic and its number and to end in the checksum, so
/// that a newer file can be told from a damaged one.
fn unseal(bytes: &[u8]) -> Result<(u32, [&[u8]; 2])> {
    if !World::is_save(bytes) {
        return Err(Error::Save(
            if bytes.is_empty() { "the file is empty" } else { "this is not a Carom save" }.into(),
        ));
    }
    let cut_short = |of: String| Error::Save(format!("the save is cut short: it has {} bytes{of}", bytes.len()));
    let sealed = bytes.split_last_chunk::<CHECKSUM_BYTES>().filter(|(content, _)| content.len() >= HEADER_BYTES);
    let (content, checksum) = sealed.ok_or_else(|| cut_short(String::new()))?;
    if !content.starts_with(MAGIC) {
        return Err(damaged("its line endings were converted, as if it were text"));
    }
    let number =
        |at: usize, size: usize| content[at..at + size].iter().rfold(0, |sum, &byte| sum << 8 | u128::from(byte));
    let (format, world, cache) = (number(8, 4), number(12, 8), number(20, 8));
    let stated = (HEADER_BYTES + CHECKSUM_BYTES) as u128 + world + cache;
    match checksum_of(content) == *checksum {
        false if stated > bytes.len() as u128 => Err(cut_short(format!(" of the {stated} that it states"))),
        false => Err(damaged("its checksum does not match")),
        true if format > World::SAVE_FORMAT.into() => Err(Error::Save(format!(
            "the save is in format {format}, from a newer version: this Carom reads up to format {}",
            World::SAVE_FORMAT
        ))),
        true if format == 0 || stated != bytes.len() as u128 => Err(damaged("its header is wrong")),
        true => Ok((format as u32, content[HEADER_BYTES..].split_at(world as usize).into())),
    }
}
