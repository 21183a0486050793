//! Where a run's picture goes.
//!
//! A file that the user names is replaced. A picture that nobody named may only replace an earlier one of its kind, and
//! is sealed with a checksum so that a later run can tell that it is one and has not been edited.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use carom_picture::Film;

use crate::files;
use crate::progress::Progress;

pub enum Destination {
    Gif(PathBuf),
    Png(PathBuf),
    /// A GIF in the current folder, whose name starts with this.
    Unnamed(OsString),
}

pub struct Written {
    pub path: PathBuf,
    pub bytes: usize,
}

impl Destination {
    /// The file that the user asked for.
    pub fn named(path: &Path) -> Result<Self> {
        files::check_writable(path)?;
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("gif") => Ok(Self::Gif(path.to_owned())),
            Some("png") => Ok(Self::Png(path.to_owned())),
            _ => bail!("{}: a picture's name must end in .gif or .png", path.display()),
        }
    }

    /// A GIF that is named after a scene.
    pub fn after(scene: &Path) -> Self {
        Self::Unnamed(scene.file_stem().unwrap_or_default().to_owned())
    }

    pub fn write(self, film: &Film) -> Result<Written> {
        let (bytes, path) = match self {
            Self::Gif(path) => (gif(film)?, path),
            Self::Png(path) => (film.still(film.view()).png()?, path),
            Self::Unnamed(stem) => (sealed(gif(film)?), free_name(stem)),
        };
        files::write(&path, &bytes)?;
        Ok(Written { path, bytes: bytes.len() })
    }
}

fn gif(film: &Film) -> Result<Vec<u8>> {
    let mut progress = Progress::new("Drawing", film.frame_count() as u64);
    film.gif(film.view(), |frames| progress.advance(frames as u64))
}

/// The first of `stem.gif`, `stem-2.gif` and so on that is not a file of the user's.
fn free_name(stem: OsString) -> PathBuf {
    let name = |number: u64| {
        let mut name = stem.clone();
        name.push(if number == 1 { ".gif".to_owned() } else { format!("-{number}.gif") });
        PathBuf::from(name)
    };
    let is_free = |path: &PathBuf| match path.symlink_metadata() {
        Ok(found) => found.is_file() && files::read_bytes(path).is_ok_and(|bytes| is_sealed(&bytes)),
        Err(_) => true,
    };
    (1..).map(name).find(is_free).expect("a folder holds fewer files than there are numbers")
}

/// The end of a sealed GIF that starts with `content`: a comment block, and the trailer.
fn seal(content: &[u8]) -> Vec<u8> {
    let comment = format!("Carom may replace this picture. {:08x}", crc32fast::hash(content));
    [&[0x21, 0xfe, comment.len() as u8], comment.as_bytes(), &[0, b';']].concat()
}

fn sealed(mut gif: Vec<u8>) -> Vec<u8> {
    gif.pop(); // The trailer.
    gif.extend(seal(&gif));
    gif
}

fn is_sealed(bytes: &[u8]) -> bool {
    let (content, end) = bytes.split_at(bytes.len().saturating_sub(seal(&[]).len()));
    end == seal(content)
}
