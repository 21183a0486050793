//! The tilesets and templates that a map uses.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::de::DeserializeOwned;

use super::model::{Layer, Map, Object, Template, Tileset, class};
use super::tile::{Gid, PlacedTile};
use super::xml::Element;
use crate::Result;
use crate::error::{InFile, Problem};
use crate::files::{Files, beside, parse_json, parse_xml};

/// Tiled's own tileset for automapping rules, which is in no file.
const BUILT_IN: &str = ":/";

/// Tilesets, each with the global ID of its first tile, in that order.
#[derive(Default)]
pub(super) struct Tilesets(Vec<(u32, Rc<Tileset>)>);

pub(super) struct Library {
    pub tilesets: Tilesets,
    /// By the path that the map gives. A template numbers its tile in its own way.
    templates: BTreeMap<String, Rc<(Object, Tilesets)>>,
}

/// Reads a map, a tileset or a template, as XML or JSON.
pub(super) fn parse<T: Element + DeserializeOwned>(text: &str) -> Result<T, Problem> {
    if !text.trim_start().starts_with('<') {
        return parse_json(text);
    }
    let document = parse_xml(text)?;
    match document.root_element() {
        root if root.has_tag_name(T::NAME) => T::read(root),
        root => Err(format!("it should hold a Tiled <{}>, not <{}>", T::NAME, root.tag_name().name())),
    }
}

impl Library {
    /// Takes the map's tilesets, and reads all that it refers to.
    pub fn load(map: &mut Map, path: &str, files: &mut Files) -> Result<Self> {
        let objects = map.layers.iter().flat_map(Layer::family).flat_map(|layer| &layer.objects);
        let references: BTreeMap<_, _> =
            objects.filter_map(|object| object.template.as_ref()).map(|name| (name, beside(path, name))).collect();
        let mut templates = Vec::new();
        for (path, text) in files.read_all(references.values().cloned())? {
            templates.push((parse::<Template>(&text).in_file(&path)?, path));
        }

        let of_templates = templates.iter().filter_map(|(template, path)| template.tileset.as_ref()?.file(path));
        let mut shared = BTreeMap::new();
        for (path, text) in files.read_all(map.tilesets.iter().filter_map(|set| set.file(path)).chain(of_templates))? {
            let tileset = parse::<Tileset>(&text).in_file(&path)?;
            shared.insert(path, Rc::new(tileset.indexed()));
        }

        let link = |(Template { tileset, object }, path): (Template, String)| {
            let tilesets = Tilesets::new(tileset, &path, &shared);
            (path, Rc::new((object, tilesets)))
        };
        let by_path: BTreeMap<_, _> = templates.into_iter().map(link).collect();
        let templates = references.into_iter().map(|(name, path)| (name.clone(), by_path[&path].clone())).collect();
        Ok(Self { tilesets: Tilesets::new(std::mem::take(&mut map.tilesets), path, &shared), templates })
    }

    /// An object with all that it takes from its template, and the tile that it shows.
    pub fn resolve(&self, object: &Object) -> Result<(Object, Option<PlacedTile<'_>>), Problem> {
        let template = object.template.as_ref().map(|name| &*self.templates[name]);
        let own = object.gid.map(|gid| (gid, &self.tilesets));
        let gid = own.or(template.and_then(|(object, tilesets)| Some((object.gid?, tilesets))));
        let tile = gid.filter(|&(gid, _)| Gid(gid).id() != 0).map(|(gid, tilesets)| tilesets.tile(Gid(gid)));
        Ok((template.map_or_else(|| object.clone(), |(template, _)| object.over(template)), tile.transpose()?))
    }
}

impl Tilesets {
    /// The tilesets of the file at `path`. Those that it only refers to are in `shared`.
    fn new(tilesets: impl IntoIterator<Item = Tileset>, path: &str, shared: &BTreeMap<String, Rc<Tileset>>) -> Self {
        let link = |tileset: Tileset| {
            (
                tileset.firstgid,
                tileset.file(path).map_or_else(|| Rc::new(tileset.indexed()), |file| shared[&file].clone()),
            )
        };
        let mut tilesets: Vec<_> = tilesets.into_iter().map(link).collect();
        tilesets.sort_by_key(|&(first, _)| first);
        Self(tilesets)
    }

    pub fn tile(&self, gid: Gid) -> Result<PlacedTile<'_>, Problem> {
        let before = &self.0[..self.0.partition_point(|&(first, _)| first <= gid.id())];
        let (first, tileset) = before.last().ok_or_else(|| format!("no tileset has tile {}", gid.id()))?;
        let index = tileset.tiles.binary_search_by_key(&(gid.id() - first), |tile| tile.id);
        Ok(PlacedTile { gid, tileset, tile: index.ok().map(|index| &tileset.tiles[index]) })
    }

    /// Every tile that has more to it than its picture.
    pub fn described(&self) -> impl Iterator<Item = PlacedTile<'_>> {
        self.0.iter().flat_map(|(first, tileset)| {
            let gid = |id| Gid(first.saturating_add(id));
            tileset.tiles.iter().map(move |tile| PlacedTile { gid: gid(tile.id), tileset, tile: Some(tile) })
        })
    }
}

impl Tileset {
    /// Where it is, if the file at `path` only refers to it.
    fn file(&self, path: &str) -> Option<String> {
        self.source.as_ref().filter(|source| !source.starts_with(BUILT_IN)).map(|source| beside(path, source))
    }

    /// The same tileset with one entry for each tile, in order.
    fn indexed(mut self) -> Self {
        self.tiles.append(&mut self.tileproperties);
        self.tiles.sort_by_key(|tile| tile.id);
        self.tiles.dedup_by(|later, tile| {
            let is_same = later.id == tile.id;
            if is_same {
                tile.properties.0.append(&mut later.properties.0);
            }
            is_same
        });
        self
    }
}

impl Object {
    /// This instance of a template.
    fn over(&self, template: &Self) -> Self {
        let has_form = self.point || self.ellipse || self.capsule || self.polygon.is_some() || self.polyline.is_some();
        Self {
            id: self.id,
            name: self.name.clone().or_else(|| template.name.clone()),
            r#type: self.class().or(template.class()).map(Into::into),
            x: self.x,
            y: self.y,
            width: self.width.or(template.width),
            height: self.height.or(template.height),
            rotation: self.rotation.or(template.rotation),
            properties: template.properties.and(&self.properties),
            ..if has_form { self } else { template }.clone()
        }
    }

    pub fn class(&self) -> Option<&str> {
        class(&self.r#type, &self.class)
    }
}
