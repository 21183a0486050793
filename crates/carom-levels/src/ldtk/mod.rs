//! LDtk projects.

mod model;

use carom::{Body, Scene, Settings, Shape, Vec2};
use glam::{DAffine2, DVec2, dvec2, uvec2};
use serde_json::json;

use crate::choice::Choice;
use crate::draft::Draft;
use crate::error::{InFile, Problem, list};
use crate::figure::{self, Figure};
use crate::files::{Files, beside, parse_json};
use crate::grid::{Grid, whole_cell};
use crate::properties::Properties;
use crate::{Options, Result};
use model::{Definitions, Entity, Layer, LayerDefinition, Level, Project, World};

/// Pixels: LDtk's own default.
const GRID_SIZE: f32 = 16.0;

/// A level at its place.
struct Room {
    level: Level,
    world: String,
    corner: DVec2,
}

pub(crate) fn convert(path: &str, text: &str, options: &Options, files: &mut Files) -> Result<Scene> {
    if path.ends_with(".ldtkl") {
        return Err("this is one level of an LDtk project: open the project's .ldtk file").in_file(path);
    }
    let Project { defs, default_grid_size, world_layout, levels, worlds } = parse_json(text).in_file(path)?;
    let names: Vec<_> = defs.layers.iter().map(|layer| layer.identifier.as_str()).collect();
    let choices = Choice::all(&options.solid, &names).in_file(path)?;
    choices.iter().try_for_each(|choice| choice.check(&defs.values_on(choice.layer))).in_file(path)?;

    let worlds = std::iter::once(World { identifier: String::new(), world_layout, levels }).chain(worlds);
    let rooms = chosen(worlds.flat_map(World::into_rooms).collect(), &options.levels).in_file(path)?;
    let file_of = |room: &Room| room.level.external_rel_path.as_ref().map(|file| beside(path, file));
    let mut texts = files.read_all(rooms.iter().filter_map(file_of))?;
    let mut draft = Draft::default();
    for mut room in rooms {
        let file = file_of(&room);
        if let Some(file) = &file {
            let text = texts.remove(file).ok_or("two levels are in this one file").in_file(file)?;
            room.level = parse_json(&text).in_file(file)?;
        }
        room.add_to(&mut draft, &defs, &choices).in_file(file.as_deref().unwrap_or(path))?;
    }
    draft.finish(Settings::default().pixels_per_meter(default_grid_size.unwrap_or(GRID_SIZE)), &names).in_file(path)
}

/// The rooms that have one of these names, or are in a world that has. All, if there are no names.
fn chosen(mut rooms: Vec<Room>, names: &[String]) -> Result<Vec<Room>, Problem> {
    let known = || rooms.iter().flat_map(Room::names).filter(|name| !name.is_empty());
    if let Some(name) = names.iter().find(|&name| !known().any(|known| known == name)) {
        return Err(format!("it has no level or world `{name}`. It has: {}", list(known())));
    }
    rooms.retain(|room| names.is_empty() || room.names().iter().any(|&name| names.contains(name)));
    Ok(rooms)
}

impl World {
    /// In a linear layout, levels have no places of their own, and lie end to end.
    fn into_rooms(self) -> impl Iterator<Item = Room> {
        let mut end = DVec2::ZERO;
        self.levels.into_iter().map(move |level| {
            let corner = match self.world_layout.as_deref() {
                Some("LinearHorizontal") => dvec2(end.x, 0.0),
                Some("LinearVertical") => dvec2(0.0, end.y),
                _ => dvec2(level.world_x, level.world_y),
            };
            end += dvec2(level.px_wid, level.px_hei);
            Room { level, world: self.identifier.clone(), corner }
        })
    }
}

impl Definitions {
    fn layer(&self, name: &str) -> Option<&LayerDefinition> {
        self.layers.iter().find(|layer| layer.identifier == name)
    }

    /// All that can be chosen on a layer.
    fn values_on(&self, layer: &str) -> Vec<String> {
        match self.layer(layer) {
            Some(layer) if layer.kind != "Entities" => layer.values().flat_map(|(_, names)| names).collect(),
            _ => self.entities.iter().filter_map(|entity| entity.identifier.clone()).collect(),
        }
    }
}

impl LayerDefinition {
    /// Each IntGrid value, with its name, its number as text, and the name of its group.
    fn values(&self) -> impl Iterator<Item = (u32, [String; 3])> {
        self.int_grid_values.iter().zip(1..).map(|(value, place)| {
            let group = self.int_grid_values_groups.iter().find(|group| group.uid == value.group_uid);
            let (number, group) = (value.value.unwrap_or(place), group.and_then(|group| group.identifier.clone()));
            (number, [value.identifier.clone().unwrap_or_default(), number.to_string(), group.unwrap_or_default()])
        })
    }
}

impl Room {
    fn names(&self) -> [&String; 2] {
        [&self.world, &self.level.identifier]
    }

    fn add_to(&self, draft: &mut Draft, defs: &Definitions, choices: &[Choice]) -> Result<(), Problem> {
        for layer in self.level.layer_instances.iter().flatten() {
            let own: Vec<_> = choices.iter().filter(|choice| choice.layer == layer.identifier).collect();
            let takes = |names: &[String]| own.iter().any(|choice| choice.takes(names));
            let place = format_args!("level `{}`, layer `{}`", self.level.identifier, layer.identifier);
            if let Some(definition) =
                defs.layer(&layer.identifier).filter(|it| !own.is_empty() && it.kind != "Entities")
            {
                self.add_cells(layer, definition, takes, draft).within(place)?;
            }
            for entity in &layer.entity_instances {
                let is_chosen = (!choices.is_empty()).then(|| takes(std::slice::from_ref(&entity.identifier)));
                let place = format_args!("{place}, entity `{}`", entity.identifier);
                self.add_entity(entity, layer, is_chosen, draft).within(place)?;
            }
        }
        Ok(())
    }

    fn add_cells(
        &self,
        layer: &Layer,
        definition: &LayerDefinition,
        takes: impl Fn(&[String]) -> bool,
        draft: &mut Draft,
    ) -> Result<(), Problem> {
        let properties = Properties::from(&self.level.field_instances[..]);
        let shapes_of = |number: u32| {
            let names = definition.values().find(|value| value.0 == number).map(|value| value.1).unwrap_or_default();
            let name = Some(&names[0]).filter(|name| !name.is_empty()).map(|name| name.as_str().into());
            let shape = Shape { name, data: json!({ "value": number }), ..whole_cell() };
            properties.dress(takes(&names).then_some(shape).into_iter().collect())
        };
        draft.count_cells(uvec2(layer.width, layer.height))?;
        let Some((map, tiles)) = layer.grid(definition)?.tile_map(&properties, draft, shapes_of)? else {
            return Ok(());
        };
        let depth = json!(Some(self.level.world_depth).filter(|&depth| depth != 0));
        let [world, level] = self.names().map(|name| json!(name));
        let facts = [("world", world), ("level", level), ("depth", depth), ("tiles", tiles)];
        let body = Body::fixed().at(self.place(layer, DVec2::ZERO)?).data(properties.data(facts));
        draft.add_with(&format!("{}/{}", self.level.identifier, layer.identifier), body, Some(map))
    }

    /// `is_chosen` is `None` if the user has chosen nothing.
    fn add_entity(
        &self,
        entity: &Entity,
        layer: &Layer,
        is_chosen: Option<bool>,
        draft: &mut Draft,
    ) -> Result<(), Problem> {
        let properties = Properties::from(&entity.field_instances[..]);
        if !is_chosen.map_or_else(|| properties.body_type().map(|found| found.is_some()), Ok)? {
            return Ok(());
        }
        let size = DVec2::from([entity.width, entity.height].map(|side| side.unwrap_or(layer.grid_size.get().into())));
        let shapes = Figure::Rect(size).shapes(DAffine2::from_translation(-size * DVec2::from(entity.pivot)))?;
        let data = properties.data([
            ("id", json!(entity.iid)),
            ("class", json!(entity.identifier)),
            ("tags", json!(Some(&entity.tags).filter(|tags| !tags.is_empty()))),
            ("level", json!(self.level.identifier)),
            ("layer", json!(layer.identifier)),
        ]);
        let at = self.place(layer, entity.px.into())?;
        draft.add(&entity.identifier, Body { at, shapes: properties.dress(shapes)?, data, ..properties.body()? })
    }

    /// Where a point of a layer is in the world.
    fn place(&self, layer: &Layer, point: DVec2) -> Result<Vec2, Problem> {
        figure::point(self.corner + dvec2(layer.offset_x, layer.offset_y) + point)
    }
}

impl Layer {
    /// Its IntGrid values, or for a layer of tiles a 1 in each cell that has one.
    fn grid(&self, definition: &LayerDefinition) -> Result<Grid, Problem> {
        let (size, side) = (uvec2(self.width, self.height), self.grid_size.get());
        let mut cells = vec![0; size.element_product() as usize];
        let mut set = |index: usize, value| cells.get_mut(index).map(|cell| *cell = value);
        if definition.kind != "IntGrid" {
            let places =
                self.grid_tiles.iter().chain(&self.auto_layer_tiles).map(|tile| tile.px.map(|px| px / i64::from(side)));
            let inside = places.filter(|[x, y]| (0..size.x.into()).contains(x) && (0..size.y.into()).contains(y));
            inside.for_each(|[x, y]| _ = set((y * i64::from(size.x) + x) as usize, 1));
        } else if let Some(old) = self.int_grid.as_ref().filter(|_| self.int_grid_csv.is_empty()) {
            old.iter().for_each(|cell| _ = set(cell.coord_id, cell.v.wrapping_add(1) as u32));
        } else if self.int_grid_csv.len() == cells.len() {
            cells.copy_from_slice(&self.int_grid_csv);
        } else {
            return Err(format!("it should have {} × {} cells, but has {}", size.x, size.y, self.int_grid_csv.len()));
        }
        Ok(Grid { size, cells, cell_size: Vec2::splat(side as f32) })
    }
}
