//! The files of a level: their paths, their text, and the XML or JSON in them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;

use roxmltree::{Document, ParsingOptions};
use serde::de::DeserializeOwned;

use crate::error::{InFile, Problem};
use crate::limits::{MAX_BYTES, MAX_DEPTH, MAX_FILES};
use crate::{Error, Result};

/// Reads what a level refers to, within the limits.
pub(crate) struct Files<'a> {
    read: &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
    count: usize,
    bytes: usize,
}

impl<'a> Files<'a> {
    pub fn new(read: &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>) -> Self {
        Self { read, count: 0, bytes: 0 }
    }

    /// The text of a file: UTF-8, or UTF-16 with a byte-order mark.
    pub fn admit<'b>(&mut self, bytes: &'b [u8]) -> Result<Cow<'b, str>, Problem> {
        self.bytes += bytes.len();
        if self.bytes > MAX_BYTES {
            return Err(too_large());
        }
        match encoding_rs::UTF_8.decode(bytes) {
            (_, encoding, true) => Err(format!("the text is not valid {}: save the file as UTF-8", encoding.name())),
            (text, ..) if text.trim().is_empty() => Err("the file is empty".into()),
            (text, ..) => Ok(text),
        }
    }

    /// The text of each of these files, by its path. All are asked for before a missing one is reported.
    pub fn read_all(&mut self, paths: impl IntoIterator<Item = String>) -> Result<BTreeMap<String, String>> {
        let mut texts: BTreeMap<_, _> = paths.into_iter().map(|path| (path, String::new())).collect();
        self.count += texts.len();
        let mut missing = None;
        for (path, text) in &mut texts {
            if self.count > MAX_FILES {
                return Err(format!("the level refers to more than the limit of {MAX_FILES} files")).in_file(path);
            }
            match (self.read)(path) {
                Ok(bytes) => *text = self.admit(&bytes).in_file(path)?.into_owned(),
                Err(cause) => _ = missing.get_or_insert(Error::Read { path: path.clone(), cause }),
            }
        }
        missing.map_or(Ok(texts), Err)
    }
}

pub(crate) fn too_large() -> Problem {
    format!("the level's files are larger than the limit of {} MiB", MAX_BYTES >> 20)
}

/// The path that `reference` means in the file at `path`. Each file has one such path, however it is referred to.
pub(crate) fn beside(path: &str, reference: &str) -> String {
    const SLASHES: [char; 2] = ['/', '\\'];
    let is_absolute = reference.starts_with(SLASHES) || reference.get(1..2) == Some(":");
    let mut parts: Vec<_> = if is_absolute { Vec::new() } else { path.split(SLASHES).collect() };
    parts.pop();
    for part in reference.split(SLASHES) {
        match (part, parts.last()) {
            (".", _) => {}
            ("..", Some(&last)) if !matches!(last, "" | "." | "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// An error gives the field, line and column.
pub(crate) fn parse_json<T: DeserializeOwned>(text: &str) -> Result<T, Problem> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|error| match error.inner().is_data() {
        true if error.path().iter().next().is_some() => error.to_string(),
        true => error.inner().to_string(),
        false => format!("not valid JSON: {}", error.inner()),
    })?;
    reader.end().within("not valid JSON").map(|()| value)
}

pub(crate) fn parse_xml(text: &str) -> Result<Document<'_>, Problem> {
    // Illustrator and early versions of Tiled write a document type.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).within("not valid XML")?;
    let mut branches = document.descendants().filter(roxmltree::Node::has_children);
    if branches.any(|node| node.ancestors().nth(MAX_DEPTH).is_some()) {
        return Err(format!("its elements nest deeper than the limit of {MAX_DEPTH}"));
    }
    Ok(document)
}
