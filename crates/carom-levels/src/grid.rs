//! A layer of numbered tiles as one tile map.

use carom::{Legend, Shape, Sprite, Vec2};
use glam::UVec2;
use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use crate::draft::Draft;
use crate::error::Problem;
use crate::limits::MAX_KINDS;
use crate::properties::Properties;

/// What tiles are called in a map's rows, in the order that they are met.
const SYMBOLS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ123456789";
/// Further tiles take the CJK ideographs, which are the longest run of printable characters.
const MORE_SYMBOLS: char = '一';

/// The tiles of a layer, by their numbers in the editor. Number 0 is none.
pub(crate) struct Grid {
    pub size: UVec2,
    /// Row by row, from the top.
    pub cells: Vec<u32>,
    /// In pixels.
    pub cell_size: Vec2,
}

/// Gives each number a symbol. Tiles that collide alike share one.
struct Symbols {
    /// The shape of a plain tile, which needs no place in the legend.
    plain: Shape,
    by_number: FxHashMap<u32, char>,
    /// By the shapes' JSON.
    by_shapes: FxHashMap<String, char>,
    legend: Vec<(char, Vec<Shape>)>,
}

/// The shape that fills a cell, in a legend's units.
pub(crate) fn whole_cell() -> Shape {
    Shape::rect(1.0, 1.0)
}

impl Grid {
    /// The tile map, with its top left corner at the body's origin, and the symbol of each tile's number. `None` if no
    /// tile has shapes. `shapes_of` gives a tile's shapes, in a legend's units.
    pub fn tile_map(
        &self,
        properties: &Properties,
        draft: &mut Draft,
        mut shapes_of: impl FnMut(u32) -> Result<Vec<Shape>, Problem>,
    ) -> Result<Option<(Shape, Value)>, Problem> {
        let mut symbols = Symbols::new(properties)?;
        let mut rows = Vec::with_capacity(self.size.y as usize);
        for numbers in self.cells.chunks(self.size.x.max(1) as usize) {
            let mut row = String::with_capacity(numbers.len());
            for run in numbers.chunk_by(u32::eq) {
                let symbol = match symbols.by_number.get(&run[0]) {
                    Some(&symbol) => symbol,
                    None => symbols.add(run[0], shapes_of(run[0])?, draft)?,
                };
                row.extend(std::iter::repeat_n(symbol, run.len()));
            }
            rows.push(row);
        }
        let solid = symbols.by_number.iter().filter(|&(_, &symbol)| symbol != Legend::EMPTY);
        let key: Map<_, _> = solid.map(|(number, symbol)| (number.to_string(), symbol.to_string().into())).collect();
        if key.is_empty() {
            return Ok(None);
        }
        let map = Legend::new(symbols.legend).and_then(|legend| Sprite::tile_rows(&rows, self.cell_size, legend));
        let geometry = Shape::sprite(map.map_err(|error| error.to_string())?).geometry;
        Ok(Some((Shape { geometry, ..symbols.plain }.at(0.5 * self.size.as_vec2() * self.cell_size), key.into())))
    }
}

impl Symbols {
    fn new(properties: &Properties) -> Result<Self, Problem> {
        let plain = properties.dress(vec![whole_cell()])?.remove(0);
        let by_number = FxHashMap::from_iter([(0, Legend::EMPTY)]);
        Ok(Self { plain, by_number, by_shapes: FxHashMap::default(), legend: Vec::new() })
    }

    fn add(&mut self, number: u32, shapes: Vec<Shape>, draft: &mut Draft) -> Result<char, Problem> {
        draft.weigh(&(number, &shapes))?;
        let symbol = match &shapes[..] {
            [] => Legend::EMPTY,
            [only] if *only == self.plain => Legend::SOLID,
            _ => self.enter(shapes)?,
        };
        self.by_number.insert(number, symbol);
        Ok(symbol)
    }

    /// The symbol of these shapes in the legend.
    fn enter(&mut self, shapes: Vec<Shape>) -> Result<char, Problem> {
        let json = serde_json::to_string(&shapes).map_err(|error| error.to_string())?;
        if let Some(&symbol) = self.by_shapes.get(&json) {
            return Ok(symbol);
        }
        let symbol = SYMBOLS.chars().chain(MORE_SYMBOLS..).take(MAX_KINDS).nth(self.legend.len());
        let symbol = symbol.ok_or_else(|| format!("it has more than the limit of {MAX_KINDS} kinds of tile"))?;
        self.by_shapes.insert(json, symbol);
        self.legend.push((symbol, shapes));
        Ok(symbol)
    }
}
