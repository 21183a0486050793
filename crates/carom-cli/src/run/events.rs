//! Gathers the events of many steps for one line of a report.

use std::collections::{HashMap, VecDeque};

use carom::{Action, BodyId, JointBreak, ShapeId, ShapeTouch, Vec2, World};
use serde::Serialize;

/// A body's name, or its `id` if it has none.
#[derive(Serialize)]
#[serde(untagged)]
enum Label {
    Name(String),
    Id(u64),
}

/// Two bodies, and the names of their shapes in question if those have any.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Pair {
    a: Label,
    b: Label,
    #[serde(skip_serializing_if = "Option::is_none")]
    shape_a: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shape_b: Option<String>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum What {
    Begin {
        a: Label,
        b: Label,
    },
    ShapeBegin(Pair),
    Hit {
        #[serde(flatten)]
        pair: Pair,
        speed: f32,
        impulse: f32,
        point: Vec2,
        normal: Vec2,
    },
    ShapeEnd(Pair),
    End {
        a: Label,
        b: Label,
    },
    Cut {
        body: Label,
        pieces: Vec<Label>,
        crossings: Vec<[Vec2; 2]>,
        removed_area: f32,
        dropped_mass: f32,
    },
    JointBreak {
        a: Label,
        b: Label,
        point: Vec2,
        force: Vec2,
        torque: f32,
    },
    Crush {
        body: Label,
        by: Label,
    },
}

#[derive(Serialize)]
pub struct Event {
    step: u64,
    #[serde(flatten)]
    what: What,
}

pub struct EventLog {
    /// Of every body that has had a name. The world forgets a removed body before it reports that its contacts ended.
    names: HashMap<BodyId, String>,
    /// The same for shapes.
    shape_names: HashMap<ShapeId, String>,
    /// The step and name of each body that the script has yet to add. No other new body has a name.
    coming: VecDeque<(u64, String)>,
    events: Vec<Event>,
}

impl EventLog {
    pub fn new(world: &World) -> Self {
        let names = world.bodies().filter_map(|body| Some((body.id(), body.name()?.to_owned())));
        let coming = world.script().filter_map(|entry| match &entry.action {
            Action::Add(body) => Some((entry.step, body.name.clone()?)),
            _ => None,
        });
        let mut log =
            Self { names: names.collect(), shape_names: HashMap::new(), coming: coming.collect(), events: Vec::new() };
        world.bodies().flat_map(|body| body.shape_ids()).for_each(|&id| log.learn_shape(world, id));
        // The script may have cut before the first step.
        log.record(world);
        log
    }

    /// Adds the events of the step just done.
    pub fn record(&mut self, world: &World) {
        self.learn_names(world);
        let label = |id: BodyId| self.names.get(&id).cloned().map_or(Label::Id(id.to_bits()), Label::Name);
        let events = world.events();
        let pair = |ShapeTouch { a, b, shape_a, shape_b }| {
            let [shape_a, shape_b] = [shape_a, shape_b].map(|id| self.shape_names.get(&id).cloned());
            Pair { a: label(a), b: label(b), shape_a, shape_b }
        };
        let named =
            |&touch: &ShapeTouch| Some(pair(touch)).filter(|pair| pair.shape_a.is_some() || pair.shape_b.is_some());
        let shape_begins = events.shape_begins().iter().filter_map(named).map(What::ShapeBegin);
        let shape_ends = events.shape_ends().iter().filter_map(named).map(What::ShapeEnd);
        let begins = events.begins().iter().map(|touch| What::Begin { a: label(touch.a), b: label(touch.b) });
        let hits = events.hits().iter().map(|hit| What::Hit {
            pair: pair(ShapeTouch { a: hit.a, b: hit.b, shape_a: hit.shape_a, shape_b: hit.shape_b }),
            speed: hit.speed,
            impulse: hit.impulse,
            point: hit.point,
            normal: hit.normal,
        });
        let ends = events.ends().iter().map(|touch| What::End { a: label(touch.a), b: label(touch.b) });
        let cuts = events.cuts().iter().map(|cut| What::Cut {
            body: label(cut.body),
            pieces: cut.pieces.iter().copied().map(label).collect(),
            crossings: cut.crossings.clone(),
            removed_area: cut.removed_area,
            dropped_mass: cut.dropped_mass,
        });
        let breaks = events.joint_breaks().iter().map(|&JointBreak { a, b, point, force, torque, .. }| {
            What::JointBreak { a: label(a), b: label(b), point, force, torque }
        });
        let crushes = events.crushes().iter().map(|crush| What::Crush { body: label(crush.body), by: label(crush.by) });
        let all = begins
            .chain(shape_begins)
            .chain(hits)
            .chain(shape_ends)
            .chain(ends)
            .chain(breaks)
            .chain(crushes)
            .chain(cuts);
        self.events.extend(all.map(|what| Event { step: world.steps(), what }));
    }

    /// The events since the last call.
    pub fn take(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    fn learn_names(&mut self, world: &World) {
        let due = self.coming.partition_point(|&(step, _)| step <= world.steps());
        self.names.extend(self.coming.drain(..due).filter_map(|(_, name)| Some((world.find(&name)?, name))));
        for touch in world.events().shape_begins() {
            [touch.shape_a, touch.shape_b].into_iter().for_each(|id| self.learn_shape(world, id));
        }
    }

    fn learn_shape(&mut self, world: &World, id: ShapeId) {
        self.shape_names.extend(world.shape(id).ok().and_then(|shape| Some((id, shape.name.clone()?))));
    }
}
