//! Tiled maps.

mod cells;
mod json;
mod library;
mod model;
mod tile;
mod xml;

use carom::{Body, Scene};
use glam::{DAffine2, DVec2, IVec2, dvec2};
use serde_json::json;

use crate::choice::Choice;
use crate::draft::Draft;
use crate::error::{InFile, Problem};
use crate::files::Files;
use crate::properties::Properties;
use crate::{Options, Result, figure};
use library::Library;
use model::{Layer, Map, Object};
use tile::{Gid, PlacedTile};

pub(crate) fn convert(path: &str, text: &str, options: &Options, files: &mut Files) -> Result<Scene> {
    let mut map = library::parse(text).and_then(check).in_file(path)?;
    let library = Library::load(&mut map, path, files)?;
    scene(&map, &library, options).in_file(path)
}

fn check(map: Map) -> Result<Map, Problem> {
    match map.orientation.as_str() {
        _ if map.tilewidth == 0 || map.tileheight == 0 => Err("its tiles have no width or no height".into()),
        "orthogonal" | "" => Ok(map),
        "staggered" => Err("the map is isometric (staggered), and only orthogonal maps can be opened".into()),
        other => Err(format!("the map is {other}, and only orthogonal maps can be opened")),
    }
}

fn scene(map: &Map, library: &Library, options: &Options) -> Result<Scene, Problem> {
    let names: Vec<_> = map.layers.iter().flat_map(Layer::family).map(|layer| layer.name.as_str()).collect();
    let choices = Choice::all(&options.solid, &names)?;
    let mut converter = Converter {
        library,
        cell: dvec2(map.tilewidth.into(), map.tileheight.into()),
        choices: &choices,
        has_solid_tiles: library.tilesets.described().any(PlacedTile::collides),
        seen: vec![Vec::new(); choices.len()],
        draft: Draft::default(),
    };
    map.layers.iter().try_for_each(|layer| converter.add_layer(layer, &Scope::default()))?;
    choices.iter().zip(&converter.seen).try_for_each(|(choice, seen)| choice.check(seen))?;
    converter.draft.finish(map.properties.world(map.tileheight as f32)?, &names)
}

/// What a layer has, with what it takes from the groups around it.
#[derive(Default)]
struct Scope {
    offset: DVec2,
    properties: Properties,
    /// The indices of the choices that name it.
    choices: Vec<usize>,
}

struct Converter<'a> {
    library: &'a Library,
    /// In pixels.
    cell: DVec2,
    choices: &'a [Choice<'a>],
    has_solid_tiles: bool,
    /// For each choice, the names of what is on its layers.
    seen: Vec<Vec<String>>,
    draft: Draft,
}

impl Converter<'_> {
    fn add_layer(&mut self, layer: &Layer, outer: &Scope) -> Result<(), Problem> {
        let naming = (0..self.choices.len()).filter(|&index| self.choices[index].layer == layer.name);
        let scope = Scope {
            offset: outer.offset + dvec2(layer.offsetx, layer.offsety),
            properties: outer.properties.and(&layer.properties),
            choices: naming.chain(outer.choices.iter().copied()).collect(),
        };
        if self.choices.is_empty() || !scope.choices.is_empty() {
            self.add_tiles(layer, &scope).within(format_args!("layer `{}`", layer.name))?;
            for object in &layer.objects {
                let place = format_args!("layer `{}`, object {}", layer.name, object.id.unwrap_or_default());
                self.add_object(object, layer, &scope).within(place)?;
            }
        }
        layer.layers.iter().try_for_each(|inner| self.add_layer(inner, &scope))
    }

    fn add_tiles(&mut self, layer: &Layer, scope: &Scope) -> Result<(), Problem> {
        if self.choices.is_empty() && !self.has_solid_tiles {
            return Ok(());
        }
        let Some((grid, corner)) = layer.grid(self.cell.as_vec2(), &mut self.draft)? else { return Ok(()) };
        let shapes_of = |gid| {
            let Some(gid) = Some(Gid(gid)).filter(|gid| gid.id() != 0) else { return Ok(Vec::new()) };
            let tile = self.library.tilesets.tile(gid)?;
            let names = [tile.class(), &gid.id().to_string()];
            match scope.takes(&names, self.choices, &mut self.seen).unwrap_or_else(|| tile.collides()) {
                true => tile.in_legend(self.cell, &scope.properties).within(format_args!("tile {}", gid.id())),
                false => Ok(Vec::new()),
            }
        };
        let Some((map, tiles)) = grid.tile_map(&scope.properties, &mut self.draft, shapes_of)? else { return Ok(()) };
        let at = figure::point(scope.offset + (corner.as_dvec2() + dvec2(layer.x, layer.y)) * self.cell)?;
        let first_cell = json!(Some(corner).filter(|&corner| corner != IVec2::ZERO));
        let facts = [("class", json!(layer.class)), ("firstCell", first_cell), ("tiles", tiles)];
        self.draft.add_with(&layer.name, scope.properties.body()?.at(at).data(scope.properties.data(facts)), Some(map))
    }

    fn add_object(&mut self, object: &Object, layer: &Layer, scope: &Scope) -> Result<(), Problem> {
        let (object, tile) = self.library.resolve(object)?;
        let own = tile.map(PlacedTile::properties).unwrap_or_default().and(&object.properties);
        let properties = tile.map_or(scope.properties.clone(), |tile| scope.properties.and(&tile.tileset.properties));
        let properties = properties.and(&own);
        let name = object.name.as_deref().unwrap_or_default();
        let class = object.class().or(tile.map(PlacedTile::class)).unwrap_or_default();
        let names = [class, name, &object.id.map(|id| id.to_string()).unwrap_or_default()];
        match scope.takes(&names, self.choices, &mut self.seen) {
            Some(true) => {}
            None if properties.body_type()?.is_some() => {}
            _ => return Ok(()),
        }
        let shapes = match tile {
            Some(tile) => {
                let size = DVec2::select(object.size().cmpeq(DVec2::ZERO), tile.size(), object.size());
                tile.as_object(size, &properties)?
            }
            None => properties.dress(object.figure().shapes(DAffine2::IDENTITY)?)?,
        };
        let (at, gid) = (figure::point(scope.offset + dvec2(object.x, object.y))?, object.gid);
        let facts =
            [("id", json!(object.id)), ("class", json!(class)), ("layer", json!(layer.name)), ("gid", json!(gid))];
        self.draft.add(name, Body { shapes, data: own.data(facts), at, angle: object.angle(), ..properties.body()? })
    }
}

impl Scope {
    /// Whether a tile or an object that goes by these names is chosen. `None` if the user has chosen nothing.
    fn takes(&self, names: &[&str], choices: &[Choice], seen: &mut [Vec<String>]) -> Option<bool> {
        for &index in self.choices.iter().filter(|&&index| !choices[index].values.is_empty()) {
            seen[index].extend(names.iter().map(|&name| name.to_owned()));
        }
        (!choices.is_empty()).then(|| self.choices.iter().any(|&index| choices[index].takes(names)))
    }
}
