//! What Tiled's files hold. The fields are named as in its JSON, and its XML is read into the same types.

use glam::DVec2;
use serde::Deserialize;

use super::json;
use crate::properties::Properties;

#[derive(Deserialize)]
pub(super) struct Map {
    #[serde(default)]
    pub orientation: String,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub layers: Vec<Layer>,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    #[serde(default, deserialize_with = "json::properties")]
    pub properties: Properties,
}

/// A layer of any kind. Only a tile layer has cells, only an object layer objects, and only a group layers.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub name: String,
    pub class: String,
    /// In tiles. Early versions could move a layer so.
    pub x: f64,
    pub y: f64,
    pub offsetx: f64,
    pub offsety: f64,
    #[serde(deserialize_with = "json::properties")]
    pub properties: Properties,
    pub width: u32,
    pub height: u32,
    pub compression: Option<String>,
    pub data: Option<Cells>,
    /// What an infinite map has in place of `data`.
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Cells,
}

/// Global tile IDs, row by row.
pub(super) enum Cells {
    Plain(Vec<u32>),
    /// Four bytes each, the lowest first, compressed as the layer says.
    Base64(String),
}

/// What is `None` is taken from the template, if there is one.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub id: Option<u32>,
    pub name: Option<String>,
    pub r#type: Option<String>,
    /// What version 1.9 calls `type`.
    pub class: Option<String>,
    pub template: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    /// Degrees, clockwise about `x`, `y`.
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub point: bool,
    pub ellipse: bool,
    pub capsule: bool,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    #[serde(deserialize_with = "json::properties")]
    pub properties: Properties,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

impl From<Point> for DVec2 {
    fn from(Point { x, y }: Point) -> Self {
        Self { x, y }
    }
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

/// A tileset, or with `source` a reference to one.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub tilewidth: Option<f64>,
    pub tileheight: Option<f64>,
    pub tileoffset: Point,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub fillmode: String,
    #[serde(deserialize_with = "json::properties")]
    pub properties: Properties,
    #[serde(deserialize_with = "json::by_id")]
    pub tiles: Vec<Tile>,
    /// Where JSON before version 1.2 has the properties of tiles.
    #[serde(deserialize_with = "json::tile_properties")]
    pub tileproperties: Vec<Tile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    pub r#type: Option<String>,
    pub class: Option<String>,
    /// In a collection of images: the size of its own, and of the part of that which it shows.
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    #[serde(deserialize_with = "json::properties")]
    pub properties: Properties,
    /// Its collision shapes.
    pub objectgroup: Option<Layer>,
}

/// The class of a tile or an object, under whichever name it was saved.
pub(super) fn class<'a>(r#type: &'a Option<String>, class: &'a Option<String>) -> Option<&'a str> {
    [r#type, class].into_iter().flatten().map(String::as_str).find(|name| !name.is_empty())
}

impl Layer {
    /// This layer and all that are within it.
    pub fn family(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.layers.iter().flat_map(Self::family)).collect()
    }
}
