//! The contacts of a body, as a game sees them.

use crate::{BodyId, Vec2, World};

/// Where a body touches another, or overlaps a sensor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touching {
    /// The other body.
    pub other: BodyId,
    /// The index of the shape of this body.
    pub shape: usize,
    /// The index of the shape of the other body.
    pub other_shape: usize,
    /// How they press on each other, unless one is a sensor.
    pub press: Option<Press>,
}

/// How two solid shapes press on each other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Press {
    /// Where they are nearest.
    pub point: Vec2,
    /// A unit vector along which the other body pushes this one: up, for the ground.
    pub normal: Vec2,
    /// How hard, at the end of the last step.
    pub force: f32,
}

impl World {
    pub(crate) fn touching(&self, body: u32) -> impl Iterator<Item = Touching> {
        let describe = move |parts: [u32; 2], press| {
            let [a, b] = parts.map(|part| &self.parts[part]);
            let (own, other) = if a.body == body { (a, b) } else { (b, a) };
            Touching {
                other: self.bodies.id(other.body),
                shape: own.shape as usize,
                other_shape: other.shape as usize,
                press,
            }
        };
        let contacts = self.contacts.graph.around(body).map(|(edge, _)| self.contacts.graph.get(edge));
        let solid = contacts.filter(|contact| contact.is_touching()).map(move |contact| {
            let placed = contact.placed(&self.bodies);
            let lever = placed.levers[usize::from(placed.separation[1] < placed.separation[0])][1];
            let press = Press {
                point: self.bodies.center_pose(contact.bodies[1]).at + Vec2::from(lever),
                normal: if contact.bodies[1] == body { placed.normal } else { -placed.normal }.into(),
                force: (contact.warm_start.first + contact.warm_start.second) / self.tuning.substep,
            };
            describe(contact.parts, Some(press))
        });
        solid.chain(
            self.overlaps.graph.around(body).map(move |(edge, _)| describe(self.overlaps.graph.get(edge).parts, None)),
        )
    }
}
