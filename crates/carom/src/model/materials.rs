//! Parting a tile map by material, since a shape has only one. Contacts, events and cuts then need nothing new.

use rustc_hash::FxHashMap;

use super::tuning::Tuning;
use crate::base::check;
use crate::scene::tiles::{Cells, Tile};
use crate::{Body, Geometry, Legend, Result, Shape, Sprite, limits};

impl Body {
    /// Leaves each tile map its own material, and adds a map for each other material in its legend.
    pub(crate) fn part_tile_maps(&mut self, tuning: &Tuning) -> Result<()> {
        for index in 0..self.shapes.len() {
            let others = self.shapes[index].part_by_material(tuning);
            self.shapes.extend(others.map_err(|error| error.within(format_args!("shapes[{index}]")))?);
        }
        Ok(())
    }
}

/// A material, and the part of a legend that is of it.
struct Share {
    material: Shape,
    tiles: Vec<(char, Vec<Shape>)>,
    cells: Cells,
}

impl Shape {
    /// If it is a tile map that has not been in a world, keeps its own material, and returns a map for each other one.
    pub(crate) fn part_by_material(&mut self, tuning: &Tuning) -> Result<Vec<Self>> {
        let map = self.as_sprite().filter(|sprite| sprite.trace.is_none());
        let Some((map, (tiles, (mask, _)))) = map.and_then(|map| Some((map, map.tiles.as_ref().zip(map.mask())?)))
        else {
            return Ok(Vec::new());
        };
        let (mut shares, mut owners) = (vec![Share::of(self.material())], FxHashMap::default());
        for tile in tiles.legend.tiles() {
            owners.insert(tile.symbol, share_out(tile, &mut shares, tuning).map_err(|error| error.within("legend"))?);
        }
        if shares.len() == 1 {
            return Ok(Vec::new());
        }
        // So that a plain tile that is set later goes to this map, whatever order the body's shapes then have.
        if tiles.legend.get(Legend::SOLID).is_none() {
            shares[0].tiles.push((Legend::SOLID, vec![Shape::rect(1.0, 1.0)]));
        }
        let size = [mask.width(), mask.height()];
        let cells = shares.len().saturating_mul(size[0] as usize * size[1] as usize);
        check::count("legend", cells, "cells in the maps of its materials", limits::MAX_TILE_CELLS)?;
        for (run, symbol) in mask.runs().flat_map(|run| tiles.symbols.split(run)) {
            let owners = owners.get(&symbol).map_or(&[0][..], Vec::as_slice);
            owners.iter().for_each(|&owner| shares[owner].cells.push(run.clone(), symbol));
        }
        let into_shape = |share: Share| {
            let own = share.cells.into_map(size, Legend::new(share.tiles)?, tiles.aspect)?;
            let sprite = Sprite { pixel_size: map.pixel_size, mirrored: map.mirrored, ..own };
            Ok(Self { geometry: Geometry::Sprite(Box::new(sprite)), at: self.at, angle: self.angle, ..share.material })
        };
        let mut maps = shares.into_iter().map(into_shape).collect::<Result<Vec<_>>>()?;
        *self = maps.remove(0);
        Ok(maps)
    }
}

impl Share {
    fn of(material: Shape) -> Self {
        Self { material, tiles: Vec::new(), cells: Cells::default() }
    }
}

/// Enters each shape of a tile in the share of its material, and returns the indices of those shares.
fn share_out(tile: &Tile, shares: &mut Vec<Share>, tuning: &Tuning) -> Result<Vec<usize>> {
    let mut owners = Vec::new();
    if tile.shapes.is_empty() {
        shares[0].tiles.push((tile.symbol, Vec::new()));
    }
    for (index, shape) in tile.shapes.iter().enumerate() {
        let material = shape.material();
        let owner = shares.iter().position(|share| share.material == material).unwrap_or(shares.len());
        if owner == shares.len() {
            let path = format!("{}[{index}]", tile.symbol);
            check::count(&path, owner + 1, "materials", limits::MAX_TILE_MATERIALS)?;
            check::data(&material.data).and(material.check_material(tuning)).map_err(|error| error.within(path))?;
            shares.push(Share::of(material));
        }
        match shares[owner].tiles.last_mut() {
            Some((symbol, shapes)) if *symbol == tile.symbol => shapes.push(shape.clone()),
            _ => {
                shares[owner].tiles.push((tile.symbol, vec![shape.clone()]));
                owners.push(owner);
            }
        }
    }
    Ok(owners)
}
