//! A scene in the making, which keeps names unique and holds the level to its limits.

use std::io;

use carom::geometry::Mask;
use carom::{Body, Scene, Settings, Shape, YAxis};
use glam::UVec2;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::error::{Problem, list};
use crate::limits::{MAX_CELLS, MAX_SCENE_BYTES};

#[derive(Default)]
pub(crate) struct Draft {
    bodies: Vec<Body>,
    /// For each name that is taken, the last number that was put after it.
    names: FxHashMap<String, u32>,
    cells: u64,
    weight: Weight,
}

/// Counts the bytes that are written to it.
#[derive(Default)]
struct Weight(usize);

impl io::Write for Weight {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Draft {
    /// Adds a body. An empty name is none, and the second body to be called `door` becomes `door 2`.
    pub fn add(&mut self, name: &str, body: Body) -> Result<(), Problem> {
        self.add_with(name, body, None)
    }

    /// The same for a body that is to have a tile map, whose size has been counted in cells.
    pub fn add_with(&mut self, name: &str, mut body: Body, map: Option<Shape>) -> Result<(), Problem> {
        body.name = (!name.is_empty()).then(|| self.unique(name));
        self.weigh(&body)?;
        body.shapes.extend(map);
        self.bodies.push(body);
        Ok(())
    }

    fn unique(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.names.contains_key(&name) {
            let number = self.names.entry(wanted.to_owned()).or_default();
            *number += 1;
            name = format!("{wanted} {number}");
        }
        self.names.insert(name.clone(), 1);
        name
    }

    /// Counts a part of the scene toward its limit. A tile or a template is written once, but may be used many times.
    pub fn weigh(&mut self, part: &impl Serialize) -> Result<(), Problem> {
        serde_json::to_writer(&mut self.weight, part).map_err(|error| error.to_string())?;
        if self.weight.0 > MAX_SCENE_BYTES {
            return Err(format!("the level's bodies take more than the limit of {} MiB", MAX_SCENE_BYTES >> 20));
        }
        Ok(())
    }

    /// Counts a layer toward the limit on cells, before it is unpacked.
    pub fn count_cells(&mut self, UVec2 { x: width, y: height }: UVec2) -> Result<(), Problem> {
        if width.max(height) > Mask::MAX_SIDE {
            return Err(format!("it is {width} × {height} cells, but the limit on a side is {}", Mask::MAX_SIDE));
        }
        self.cells += u64::from(width * height);
        if self.cells > MAX_CELLS {
            return Err(format!("with its {width} × {height} cells, the level has more than the limit of {MAX_CELLS}"));
        }
        Ok(())
    }

    /// The scene, if anything in it is solid. If not, the error offers the level's layers.
    pub fn finish(self, world: Settings, layers: &[&str]) -> Result<Scene, Problem> {
        if self.bodies.is_empty() {
            let advice = "Name the solid layers with --solid, or with the option `solid` in code";
            return Err(format!("nothing in it became a body. {advice}. Its layers: {}", list(layers)));
        }
        Ok(Scene { world: world.y_axis(YAxis::Down), bodies: self.bodies, ..Scene::default() })
    }
}
