//! What must hold of a world between any two calls.

use std::collections::BTreeSet;

use crate::model::{Motion, ShapePlace, Transform};
use crate::{BodyId, BodyRef, BodyType, ShapeTouch, Touch, World};

/// The pairs that the events so far say are touching.
#[derive(Default)]
pub struct Touches {
    bodies: BTreeSet<Touch>,
    shapes: BTreeSet<ShapeTouch>,
}

impl Touches {
    /// Follows the events of a step, which must leave exactly the pairs that do touch.
    pub fn follow(&mut self, world: &World) {
        let events = world.events();
        for hit in events.hits() {
            let is_finite = hit.point.is_finite() && hit.normal.is_finite() && (hit.speed + hit.impulse).is_finite();
            assert!(is_finite, "a hit is not finite: {hit:?}");
        }
        let shape_of = |body: BodyId, index: usize| world.body(body).unwrap().shape_ids()[index];
        let pairs = world.bodies().flat_map(|a| a.contacts().map(move |with| (a.id(), with)));
        let touching = pairs.filter(|(a, with)| a.slot < with.other.slot).map(|(a, with)| {
            let (shape_a, shape_b) = (shape_of(a, with.shape), shape_of(with.other, with.other_shape));
            ShapeTouch { a, b: with.other, shape_a, shape_b }
        });
        let touching: BTreeSet<_> = touching.collect();
        follow(&mut self.bodies, events.begins(), events.ends(), touching.iter().map(|it| it.bodies()).collect());
        follow(&mut self.shapes, events.shape_begins(), events.shape_ends(), touching);
        assert!(events.slept().iter().all(|&body| !world.bodies.is_awake(body.slot)));
        let moved: Vec<_> = world.moved().map(BodyRef::id).collect();
        assert_eq!(moved.iter().collect::<BTreeSet<_>>().len(), moved.len(), "a body has moved twice");
    }
}

fn follow<T: Copy + Ord + std::fmt::Debug>(told: &mut BTreeSet<T>, begins: &[T], ends: &[T], touching: BTreeSet<T>) {
    begins.iter().for_each(|&touch| assert!(told.insert(touch), "{touch:?} began twice"));
    ends.iter().for_each(|touch| assert!(told.remove(touch), "{touch:?} ended but had not begun"));
    let odd: Vec<_> = touching.symmetric_difference(told).collect();
    assert!(odd.is_empty(), "events and contacts disagree on {odd:?}");
}

impl World {
    /// Panics on anything that is inconsistent.
    pub(super) fn audit(&self) {
        self.bodies.slots().for_each(|slot| self.audit_body(slot));
        let shapes = self.bodies().map(|body| body.shapes().len());
        assert_eq!(shapes.sum::<usize>(), self.bodies.shapes.handles.len(), "a handle has outlived its shape");
        self.audit_parts();
        self.audit_contacts();
        self.audit_joints();
        self.overlaps.graph.audit(|_| false, |overlap| self.parts.bodies(overlap.parts));
        for (_, overlap) in self.overlaps.graph.iter() {
            assert!(overlap.parts.iter().all(|&part| self.is_live(part)), "an overlap has outlived its part");
            assert!(self.overlaps.has(overlap.parts) && self.parts.has_sensor(overlap.parts));
        }
    }

    fn is_live(&self, part: u32) -> bool {
        let (body, place) = (self.parts[part].body, self.parts.homes[part as usize].place);
        self.bodies.records[body as usize].parts.get(place as usize) == Some(&part)
    }

    fn audit_body(&self, slot: u32) {
        let (bodies, record) = (&self.bodies, &self.bodies.records[slot as usize]);
        let [velocity, kick, change, travel] =
            [&bodies.velocity, &bodies.kick, &bodies.change, &bodies.travel].map(|table| table[slot].into());
        let values: [[f32; 4]; 6] =
            [bodies.pose[slot].into(), bodies.mass[slot].into(), velocity, kick, change, travel];
        assert!(values.as_flattened().iter().all(|value| value.is_finite()), "body {slot} is not finite: {values:?}");
        let Transform { cos, sin, .. } = bodies.pose[slot];
        assert!((cos * cos + sin * sin - 1.0).abs() < 1e-3, "the rotation of body {slot} is not a unit");
        assert_eq!(record.mass > 0.0, bodies.is_dynamic(slot), "the mass of body {slot}");
        if bodies.is_awake(slot) {
            assert_ne!(bodies.body_type(slot), BodyType::Fixed, "fixed body {slot} is awake");
        } else {
            assert_eq!([bodies.velocity[slot], bodies.kick[slot]], [Motion::ZERO; 2], "body {slot} moves in its sleep");
        }
        assert!(record.name.as_deref().is_none_or(|name| bodies.find(name) == Some(slot)));
        assert_eq!(bodies.walker(slot).is_some(), bodies.characters.contains(&slot));
        assert_eq!(self.parts.of(bodies, slot), &record.parts[..]);
        let meets = bodies.is_awake(slot) || self.contacts.graph.degree(slot) + self.overlaps.graph.degree(slot) > 0;
        assert!(bodies.is_enabled(slot) || !meets, "disabled body {slot} takes part");
        for (index, &id) in record.shape_ids.iter().enumerate() {
            assert_eq!(bodies.shapes.place(id), Ok(ShapePlace { body: slot, index }));
            let own = record.parts.iter().filter(|&&part| self.parts[part].shape as usize == index);
            assert!(own.clone().all(|&part| self.parts[part].shape_id == id), "shape {index} of body {slot}");
            assert!(own.eq(&self.parts_of_shapes(slot, index..index + 1)));
        }
    }

    fn audit_parts(&self) {
        let mut parts = Vec::new();
        for slot in self.bodies.slots() {
            let record = &self.bodies.records[slot as usize];
            for &index in record.parts.iter() {
                let (part, tag) = (&self.parts[index], self.parts.tags[index as usize]);
                assert!(self.is_live(index), "part {index} is not at home");
                assert_eq!((part.body, tag.body, tag.shape), (slot, slot, part.shape));
                assert_eq!(tag.filter, record.shapes[part.shape as usize].filter);
                assert_eq!(tag.dynamic, self.bodies.is_dynamic(slot));
                let chunks = record.chunks(part.shape).map_or(1, |chunks| chunks.len());
                assert!((self.parts.homes[index as usize].chunk as usize) < chunks, "part {index} has no chunk");
                parts.push((index, self.bodies.is_awake(slot), part.convex.bounds(self.bodies.center_pose(slot))));
            }
        }
        assert_eq!(parts.len(), self.parts.len());
        assert_eq!(parts.iter().filter(|part| self.parts[part.0].max_restitution > 0.0).count(), self.parts.bouncy);
        assert_eq!(parts.iter().filter(|part| self.parts[part.0].pre_solve).count(), self.parts.hooked);
        let field = |part: u32| {
            self.bodies.records[self.parts[part].body as usize].shapes[self.parts[part].shape as usize].field
        };
        let fields: BTreeSet<_> = parts.iter().map(|part| part.0).filter(|&part| field(part).is_some()).collect();
        assert!(fields.iter().eq(&self.parts.fields), "the list of fields is wrong");
        assert!(self.ignored().flatten().all(|body| self.body(body).is_ok()), "a removed body is still ignored");
        parts.retain(|part| self.bodies.is_enabled(self.parts[part.0].body));
        self.broad.audit(&parts, self.tuning.slop);
    }

    fn audit_contacts(&self) {
        let graph = &self.contacts.graph;
        graph.audit(|body| self.bodies.is_dynamic(body), |contact| contact.bodies);
        let mut pairs = BTreeSet::new();
        for (edge, contact) in graph.iter() {
            let parts @ [a, b] = contact.parts;
            assert!(self.is_live(a) && self.is_live(b), "a contact has outlived its part");
            assert!(pairs.insert([a.min(b), a.max(b)]), "parts {parts:?} have two contacts");
            assert_eq!(self.parts.bodies(parts), contact.bodies);
            assert!(self.contacts.has(parts), "the pair set lacks {parts:?}");
            assert!(self.bodies.is_dynamic(contact.bodies[1]) && !self.parts.has_sensor(parts));
            assert!(self.parts.may_collide(parts, &self.joints), "bodies {:?} may not collide", contact.bodies);
            let numbers: &[f32] = bytemuck::cast_slice(std::slice::from_ref(contact));
            assert!(numbers.iter().all(|number| number.is_finite()), "a contact is not finite: {contact:?}");
            self.audit_sleep("contact", contact.bodies, graph.is_awake(edge));
        }
        assert_eq!(self.contacts.pair_count(), pairs.len(), "the pair set has pairs without a contact");
    }

    fn audit_joints(&self) {
        let graph = &self.joints.graph;
        graph.audit(|body| self.bodies.is_simulated(body), |joint| joint.ends(&self.bodies));
        assert_eq!(self.joints().count(), graph.len());
        for joint in self.joints() {
            assert!(joint.bodies().iter().all(|&body| self.body(body).is_ok()), "a joint has outlived its body");
            let (edge, state) = (joint.id().slot, graph.get(joint.id().slot));
            assert!(state.bodies.iter().all(|&body| self.joints.edges_of(body).any(|other| other == edge)));
            let is_finite = [<[f32; 4]>::from(state.held), state.free.into()]
                .as_flattened()
                .iter()
                .all(|impulse| impulse.is_finite());
            assert!(is_finite, "a joint is not finite: {state:?}");
            self.audit_sleep("joint", state.ends(&self.bodies), graph.is_awake(edge));
        }
        assert!(self.joints.watched.iter().all(|&edge| self.joints.generations.is_live(edge)));
    }

    /// A constraint is awake exactly when its dynamic bodies are, and nothing that moves holds a sleeper.
    fn audit_sleep(&self, kind: &str, bodies: [u32; 2], is_awake: bool) {
        let dynamic = bodies.map(|body| self.bodies.is_simulated(body));
        assert!(dynamic != [false; 2] || !is_awake, "a {kind} with no dynamic body is awake");
        for side in (0..2).filter(|&side| dynamic[side]) {
            assert_eq!(self.bodies.is_awake(bodies[side]), is_awake, "the sleep of the {kind} of {bodies:?}");
            let is_held_still = self.bodies.velocity[bodies[1 - side]] == Motion::ZERO;
            assert!(is_awake || is_held_still, "the {kind} of {bodies:?} sleeps on a body that moves");
        }
    }
}
