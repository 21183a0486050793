//! Reading Tiled's XML.

use std::fmt::Display;
use std::str::FromStr;

use roxmltree::Node;
use serde_json::Value;

use super::model::{Cells, Chunk, Layer, Map, Object, Point, Template, Tile, Tileset};
use crate::error::Problem;
use crate::properties::Properties;

type Result<T> = std::result::Result<T, Problem>;

/// What is read from an element of this name.
pub(super) trait Element: Sized {
    const NAME: &str;

    fn read(node: Node) -> Result<Self>;
}

impl Element for Map {
    const NAME: &str = "map";

    fn read(node: Node) -> Result<Self> {
        Ok(Self {
            orientation: or_default(node, "orientation")?,
            tilewidth: required(node, "tilewidth")?,
            tileheight: required(node, "tileheight")?,
            layers: layers(node)?,
            tilesets: all(node)?,
            properties: properties(node),
        })
    }
}

fn layers(parent: Node) -> Result<Vec<Layer>> {
    let is_layer = |node: &Node| matches!(node.tag_name().name(), "layer" | "objectgroup" | "imagelayer" | "group");
    parent.children().filter(is_layer).map(layer).collect()
}

fn layer(node: Node) -> Result<Layer> {
    let data = child(node, "data");
    let chunks: Vec<Chunk> = data.map_or(Ok(Vec::new()), all)?;
    Ok(Layer {
        name: or_default(node, "name")?,
        class: or_default(node, "class")?,
        x: or_default(node, "x")?,
        y: or_default(node, "y")?,
        offsetx: or_default(node, "offsetx")?,
        offsety: or_default(node, "offsety")?,
        properties: properties(node),
        width: or_default(node, "width")?,
        height: or_default(node, "height")?,
        compression: data.and_then(|data| data.attribute("compression")).map(Into::into),
        // An empty layer of an infinite map has no chunks.
        data: data.filter(|&data| chunks.is_empty() && !is_blank(data)).map(cells).transpose()?,
        chunks,
        objects: all(node)?,
        layers: layers(node)?,
    })
}

fn is_blank(node: Node) -> bool {
    node.first_element_child().is_none() && node.text().is_none_or(|text| text.trim().is_empty())
}

impl Element for Chunk {
    const NAME: &str = "chunk";

    fn read(node: Node) -> Result<Self> {
        let (x, y) = (required(node, "x")?, required(node, "y")?);
        Ok(Self { x, y, width: required(node, "width")?, height: required(node, "height")?, data: cells(node)? })
    }
}

/// The cells in `<data>`, or in one of its chunks.
fn cells(node: Node) -> Result<Cells> {
    let text = node.text().unwrap_or_default();
    match node.ancestors().take(2).find_map(|data| data.attribute("encoding")) {
        None => children(node, "tile").map(|tile| or_default(tile, "gid")).collect::<Result<_>>().map(Cells::Plain),
        Some("csv") => {
            let gids = text.split([',', ' ', '\t', '\r', '\n']).filter(|gid| !gid.is_empty());
            gids.map(|gid| parse(node, "a tile", gid)).collect::<Result<_>>().map(Cells::Plain)
        }
        Some("base64") => Ok(Cells::Base64(text.split_ascii_whitespace().collect())),
        Some(other) => Err(fault(node, format_args!("the encoding `{other}` is not csv or base64"))),
    }
}

impl Element for Object {
    const NAME: &str = "object";

    fn read(node: Node) -> Result<Self> {
        Ok(Self {
            id: optional(node, "id")?,
            name: optional(node, "name")?,
            r#type: optional(node, "type")?,
            class: optional(node, "class")?,
            template: optional(node, "template")?,
            x: or_default(node, "x")?,
            y: or_default(node, "y")?,
            width: optional(node, "width")?,
            height: optional(node, "height")?,
            rotation: optional(node, "rotation")?,
            gid: optional(node, "gid")?,
            point: child(node, "point").is_some(),
            ellipse: child(node, "ellipse").is_some(),
            capsule: child(node, "capsule").is_some(),
            polygon: child(node, "polygon").map(points).transpose()?,
            polyline: child(node, "polyline").map(points).transpose()?,
            properties: properties(node),
        })
    }
}

fn points(node: Node) -> Result<Vec<Point>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
        Ok(Point { x: parse(node, "a point's x", x)?, y: parse(node, "a point's y", y)? })
    };
    node.attribute("points").unwrap_or_default().split_ascii_whitespace().map(point).collect()
}

impl Element for Template {
    const NAME: &str = "template";

    fn read(node: Node) -> Result<Self> {
        let object = all(node)?.pop().ok_or_else(|| fault(node, "it has no <object>"))?;
        Ok(Self { tileset: all(node)?.pop(), object })
    }
}

impl Element for Tileset {
    const NAME: &str = "tileset";

    fn read(node: Node) -> Result<Self> {
        let offset = |node| Result::Ok(Point { x: or_default(node, "x")?, y: or_default(node, "y")? });
        Ok(Self {
            firstgid: or_default(node, "firstgid")?,
            source: optional(node, "source")?,
            tilewidth: optional(node, "tilewidth")?,
            tileheight: optional(node, "tileheight")?,
            tileoffset: child(node, "tileoffset").map(offset).transpose()?.unwrap_or_default(),
            objectalignment: or_default(node, "objectalignment")?,
            tilerendersize: or_default(node, "tilerendersize")?,
            fillmode: or_default(node, "fillmode")?,
            properties: properties(node),
            tiles: all(node)?,
            tileproperties: Vec::new(),
        })
    }
}

impl Element for Tile {
    const NAME: &str = "tile";

    fn read(node: Node) -> Result<Self> {
        let of_image = |name| child(node, "image").map_or(Ok(None), |image| optional(image, name));
        Ok(Self {
            id: required(node, "id")?,
            r#type: optional(node, "type")?,
            class: optional(node, "class")?,
            imagewidth: of_image("width")?,
            imageheight: of_image("height")?,
            width: optional(node, "width")?,
            height: optional(node, "height")?,
            properties: properties(node),
            objectgroup: child(node, "objectgroup").map(layer).transpose()?,
        })
    }
}

fn properties(owner: Node) -> Properties {
    let nodes = children(owner, "properties").flat_map(|list| children(list, "property"));
    Properties(nodes.map(|node| (node.attribute("name").unwrap_or_default().to_owned(), value(node))).collect())
}

/// The value of a property, or of an item in a list, as Tiled's JSON has it.
fn value(node: Node) -> Value {
    let text = node.attribute("value").or(node.text()).unwrap_or_default();
    match node.attribute("type") {
        Some("class") => properties(node).to_json(),
        Some("list") => children(node, "item").map(value).collect(),
        Some("bool") => matches!(text, "true" | "1").into(),
        Some("int" | "float" | "object") => text.parse().map_or_else(|_| text.into(), Value::Number),
        _ => text.into(),
    }
}

fn children<'a, 'x>(node: Node<'a, 'x>, name: &'static str) -> impl Iterator<Item = Node<'a, 'x>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

fn child<'a, 'x>(node: Node<'a, 'x>, name: &'static str) -> Option<Node<'a, 'x>> {
    children(node, name).next()
}

fn all<T: Element>(node: Node) -> Result<Vec<T>> {
    children(node, T::NAME).map(T::read).collect()
}

fn optional<T: FromStr<Err: Display>>(node: Node, name: &str) -> Result<Option<T>> {
    let read = |text: &str| text.parse().map_err(|error| fault(node, format_args!("`{name}` is {text:?}: {error}")));
    node.attribute(name).map(read).transpose()
}

fn or_default<T: FromStr<Err: Display> + Default>(node: Node, name: &str) -> Result<T> {
    optional(node, name).map(Option::unwrap_or_default)
}

fn required<T: FromStr<Err: Display>>(node: Node, name: &str) -> Result<T> {
    optional(node, name)?.ok_or_else(|| fault(node, format_args!("it has no `{name}`")))
}

/// One of the numbers in a list.
fn parse<T: FromStr<Err: Display>>(node: Node, what: &str, text: &str) -> Result<T> {
    text.parse().map_err(|error| fault(node, format_args!("{what} is `{text:.24}`: {error}")))
}

fn fault(node: Node, problem: impl Display) -> Problem {
    let line = node.document().text_pos_at(node.range().start).row;
    format!("<{}> at line {line}: {problem}", node.tag_name().name())
}
