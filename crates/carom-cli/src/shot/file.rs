//! Shot files, which call balls by name where the simulator uses indices.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use carom_cue::{Ball, DVec2, DVec3, Error, Physics, Shot, Simulator, Strike, Table};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::files::{self, InFile};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a table and balls")]
struct File {
    table: Option<FileTable>,
    #[serde(default)]
    physics: FilePhysics,
    balls: Vec<FileBall>,
    strike: Option<FileStrike>,
}

/// A name or a [`Table`], with the physics that goes with it.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct FileTable(Table, Physics);

impl TryFrom<Value> for FileTable {
    type Error = anyhow::Error;

    fn try_from(table: Value) -> Result<Self> {
        Ok(match table {
            Value::Object(_) => Self(serde_path_to_error::deserialize(table)?, Physics::SNOOKER),
            _ if table == "snooker" => Self(Table::snooker(), Physics::SNOOKER),
            _ if table == "pool" => Self(Table::pool(), Physics::POOL),
            _ => bail!("expected \"snooker\", \"pool\" or an object with size and noseHeight, not {table}"),
        })
    }
}

/// Some of the fields of [`Physics`]. The table decides the others.
#[derive(Default, Deserialize)]
#[serde(try_from = "Map<String, Value>")]
struct FilePhysics(Map<String, Value>);

impl TryFrom<Map<String, Value>> for FilePhysics {
    type Error = anyhow::Error;

    fn try_from(fields: Map<String, Value>) -> Result<Self> {
        // Read once here, where an error still gets its line.
        let _: Physics = serde_path_to_error::deserialize(&fields)?;
        Ok(Self(fields))
    }
}

impl FilePhysics {
    fn over(self, usual: Physics) -> Result<Physics> {
        let mut fields = serde_json::to_value(usual)?;
        self.0.into_iter().for_each(|(name, value)| fields[name] = value);
        Ok(serde_json::from_value(fields)?)
    }
}

/// The name of a `ball`, among the fields of a [`Strike`].
#[derive(Deserialize)]
#[serde(try_from = "Map<String, Value>")]
struct FileStrike(Value, Strike);

impl TryFrom<Map<String, Value>> for FileStrike {
    type Error = anyhow::Error;

    fn try_from(mut fields: Map<String, Value>) -> Result<Self> {
        let name = fields.remove("ball").unwrap_or_else(|| "cue".into());
        Ok(Self(name, serde_path_to_error::deserialize(Value::Object(fields))?))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FileBall {
    name: String,
    at: DVec2,
    #[serde(default)]
    velocity: DVec2,
    #[serde(default)]
    spin: DVec3,
    /// So that the balls which one shot prints can start the next.
    #[serde(default)]
    potted: bool,
}

/// A shot that is ready to be played.
pub struct Setup {
    pub simulator: Simulator,
    pub names: Vec<String>,
    pub balls: Vec<Ball>,
    strike: Option<(usize, Strike)>,
}

impl Setup {
    pub fn read(path: &Path) -> Result<Self> {
        Self::new(files::read_json(path)?).in_file(path)
    }

    fn new(file: File) -> Result<Self> {
        let FileTable(table, usual) = file.table.unwrap_or_else(|| FileTable(Table::snooker(), Physics::SNOOKER));
        let split = |FileBall { name, at, velocity, spin, potted }| (name, Ball { at, velocity, spin, potted });
        let (names, balls): (Vec<_>, Vec<_>) = file.balls.into_iter().map(split).unzip();
        let mut seen = HashSet::new();
        if let Some(name) = names.iter().find(|&name| !seen.insert(name)) {
            bail!("two balls are named {name:?}");
        }
        let strike = file.strike.map(|strike| find_ball(strike, &names)).transpose()?;
        Ok(Self { simulator: Simulator::new(table, file.physics.over(usual)?)?, names, balls, strike })
    }

    pub fn play(&self) -> Result<Shot> {
        let shot = match &self.strike {
            Some((ball, strike)) => self.simulator.strike(&self.balls, *ball, strike),
            None => self.simulator.roll(&self.balls),
        };
        shot.map_err(|error| match error {
            Error::Ball(ball, reason) => anyhow!("ball {:?} {reason}", self.names[ball]),
            Error::Overlap(a, b) => anyhow!("balls {:?} and {:?} overlap", self.names[a], self.names[b]),
            other => other.into(),
        })
    }
}

fn find_ball(FileStrike(name, strike): FileStrike, names: &[String]) -> Result<(usize, Strike)> {
    let ball = names.iter().position(|other| name == *other);
    Ok((ball.with_context(|| format!("strike.ball: no ball is named {name}"))?, strike))
}
