//! What a run prints: lines of JSON for programs, or a summary for people.

use std::path::Path;

use carom::{BodyRef, BodyType, Vec2, World};
use indicatif::{DecimalBytes, HumanCount};
use serde::Serialize;
use serde_json::Value;

use super::destination::Written;
use super::events::Event;
use super::timing::Timing;

/// The state after one step.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Line<'a> {
    step: u64,
    hash: String,
    ms_per_step: f32,
    ms_script: f32,
    bodies: Vec<BodyState<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    events: Option<Vec<Event>>,
}

impl<'a> Line<'a> {
    pub fn new(world: &'a World, timing: &Timing, events: Option<Vec<Event>>) -> Self {
        Self {
            step: world.steps(),
            hash: format!("{:016x}", world.hash()),
            ms_per_step: timing.ms_per_step(),
            ms_script: timing.ms_script(),
            bodies: world.bodies().map(BodyState::new).collect(),
            events,
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct BodyState<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    /// For a piece of a cut body: the name of its first ancestor.
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<&'a str>,
    /// What events call a body that has no name.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<u64>,
    r#type: BodyType,
    at: Vec2,
    angle: f32,
    center: Vec2,
    velocity: Vec2,
    spin: f32,
    mass: f32,
    inertia: f32,
    area: f32,
    asleep: bool,
    /// Only if it is not.
    #[serde(skip_serializing_if = "Option::is_none")]
    enabled: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    user_data: Option<u64>,
    #[serde(skip_serializing_if = "Value::is_null")]
    data: &'a Value,
}

impl<'a> BodyState<'a> {
    fn new(body: BodyRef<'a>) -> Self {
        Self {
            name: body.name(),
            origin: body.origin(),
            id: body.name().is_none().then(|| body.id().to_bits()),
            r#type: body.body_type(),
            at: body.at(),
            angle: body.angle(),
            center: body.center(),
            velocity: body.velocity(),
            spin: body.spin(),
            mass: body.mass(),
            inertia: body.inertia(),
            area: body.area(),
            asleep: body.is_asleep(),
            enabled: (!body.is_enabled()).then_some(false),
            user_data: Some(body.user_data()).filter(|&number| number != 0),
            data: body.data(),
        }
    }
}

pub fn summary(source: &Path, world: &World, timing: &Timing, picture: Option<Written>) -> String {
    let counts = world.counts();
    let seconds = timing.steps() as f64 / f64::from(world.settings().hz);
    let mut lines = vec![
        format!("Scene    {}", source.display()),
        format!("Ran      {} ({seconds:.1} s)", counted(timing.steps(), "step", "steps")),
        format!(
            "World    {} ({} awake), {}, {}",
            counted(counts.bodies as u64, "body", "bodies"),
            HumanCount(counts.awake_bodies as u64),
            counted(counts.joints as u64, "joint", "joints"),
            counted(counts.contacts as u64, "contact", "contacts"),
        ),
    ];
    if timing.steps() > 1 {
        lines.push(format!("Speed    {:.4} ms a step, on {}", timing.ms_per_step(), world.simd()));
    }
    lines.push(format!("Hash     {:016x}", world.hash()));
    lines.extend(picture.map(|file| format!("Picture  {} ({})", file.path.display(), DecimalBytes(file.bytes as u64))));
    lines.join("\n")
}

fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{} {}", HumanCount(count), if count == 1 { one } else { many })
}
