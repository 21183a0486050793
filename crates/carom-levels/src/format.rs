//! Telling which editor a file is from.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;

/// A kind of level file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A Tiled map, as XML or JSON.
    Tiled,
    /// An LDtk project.
    Ldtk,
    /// An SVG picture.
    Svg,
}

/// For each editor that writes JSON, a field at the top of its files which a scene does not have.
const MARKS: [(&str, Format); 2] = [("tilewidth", Format::Tiled), ("jsonVersion", Format::Ldtk)];

impl Format {
    /// The format of a file, by the end of its name or else by what it holds. `None` if it is no level, as for a scene.
    pub fn of(path: &str, bytes: &[u8]) -> Option<Self> {
        match path.rsplit('.').next()?.to_ascii_lowercase().as_str() {
            "tmx" | "tmj" => Some(Self::Tiled),
            "ldtk" | "ldtkl" => Some(Self::Ldtk),
            "svg" => Some(Self::Svg),
            _ => Self::of_text(encoding_rs::UTF_8.decode(bytes).0.trim_start()),
        }
    }

    fn of_text(text: &str) -> Option<Self> {
        match text.chars().next()? {
            '<' => Some(if text.contains("<svg") { Self::Svg } else { Self::Tiled }),
            '{' => {
                let (mark, format) = MARKS.into_iter().find(|(mark, _)| text.contains(mark))?;
                // A level that is broken is still one, and its reader says where.
                let top = serde_json::from_str::<BTreeMap<String, IgnoredAny>>(text);
                top.ok().is_none_or(|top| top.contains_key(mark)).then_some(format)
            }
            _ => None,
        }
    }
}
