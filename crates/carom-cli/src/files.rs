//! Reading and writing users' files. Every error from here names the file.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;

/// The largest file that is read, in bytes. An indented scene of 200,000 bodies takes about a quarter of it.
const MAX_FILE_BYTES: u64 = 256 << 20;
/// In bytes: a larger file was not typed, and parsing it again to quote a fault could take gigabytes.
const MAX_QUOTED_FILE_BYTES: usize = 4 << 20;
/// How much of a faulty line a message quotes, in characters: enough to recognise it.
const QUOTED_CHARS: usize = 24;

/// Puts a file's name before the cause of an error.
pub trait InFile<T> {
    /// The same result, with any error laid at the door of `path`.
    fn in_file(self, path: &Path) -> Result<T>;
}

impl<T, E: Into<anyhow::Error>> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T> {
        self.map_err(|error| error.into().context(path.display().to_string()))
    }
}

/// Reads a whole file or pipe.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        let mut bytes = Vec::new();
        // A pipe states no length, so the read is bounded as well.
        let fits = file.metadata()?.len() <= MAX_FILE_BYTES
            && file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 <= MAX_FILE_BYTES;
        ensure!(fits, "the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
        Ok(bytes)
    };
    read().in_file(path)
}

/// Decodes UTF-8 text, or UTF-16 that starts with a byte-order mark.
fn decode(bytes: &[u8]) -> Result<String> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let line = 1 + text.chars().take_while(|&c| c != char::REPLACEMENT_CHARACTER).filter(|&c| c == '\n').count();
        bail!("line {line} is not valid {}: save the file as UTF-8", encoding.name());
    }
    ensure!(!text.trim().is_empty(), "the file is empty");
    Ok(text.into_owned())
}

/// Reads a JSON file. An error gives the field, line and column.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let parsed = parse_json_with(&read_bytes(path)?, |text| {
        let mut reader = serde_json::Deserializer::from_str(text);
        let value = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
            // A path ends in an unknown segment when the text is broken between fields.
            let in_field = error.path().iter().next_back().is_some_and(|last| !matches!(last, Segment::Unknown));
            anyhow::Error::msg(if in_field { error.to_string() } else { error.inner().to_string() })
        })?;
        reader.end()?;
        Ok(value)
    });
    parsed.in_file(path)
}

/// Reads JSON with a parser of its own. Text that is not JSON at all is quoted, because "expected value" does
/// not tell the user that the cause is a comment or a NaN.
pub fn parse_json_with<T>(bytes: &[u8], parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let text = decode(bytes)?;
    parse(&text).map_err(|error| syntax_fault(&text).unwrap_or(error))
}

fn syntax_fault(text: &str) -> Option<anyhow::Error> {
    let error = (text.len() <= MAX_QUOTED_FILE_BYTES).then(|| serde_json::from_str::<Value>(text))?.err()?;
    let line = text.lines().nth(error.line().checked_sub(1)?)?;
    let rest = line.char_indices().skip_while(|&(byte, _)| byte + 1 < error.column());
    let quote: String = rest.map(|(_, c)| c).take(QUOTED_CHARS).collect();
    error.is_syntax().then(|| anyhow!("not valid JSON: {error}, where it says {:?}", quote.trim_end()))
}

/// Accepts the name of a PNG file, as an argument.
pub fn png_path(text: &str) -> Result<PathBuf, String> {
    let is_png = Path::new(text).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    if is_png { Ok(text.into()) } else { Err("the name must end in .png".into()) }
}

/// Refuses to draw a picture over an image that it shows.
pub fn check_apart(picture: &Path, image: &Path) -> Result<()> {
    let is_same = picture.canonicalize().is_ok_and(|picture| image.canonicalize().is_ok_and(|image| image == picture));
    ensure!(!is_same, "{}: the picture would replace an image that it is drawn from", picture.display());
    Ok(())
}

/// Checks the name of a file that is to be written later, so that a long run is not lost to a slip in it.
pub fn check_writable(path: &Path) -> Result<()> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "{}: there is no folder {}", path.display(), folder.display());
    ensure!(!path.is_dir(), "{}: this is a folder", path.display());
    Ok(())
}

/// Writes a file under a temporary name and then renames it, so that `path` is never left half written.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let old = path.metadata().ok();
        // Renaming would put a file in the place of a pipe or a device.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return std::fs::write(path, bytes);
        }
        // A link stays a link, and the file behind it is replaced.
        let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().unwrap_or(Path::new(""));
        // `create_new` gives the usual permissions, where `tempfile` would keep the file private.
        let mut draft = tempfile::Builder::new().prefix(".carom").make_in(folder, |name| File::create_new(name))?;
        old.map_or(Ok(()), |old| draft.as_file().set_permissions(old.permissions()))?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().context("cannot write the file").in_file(path)
}
