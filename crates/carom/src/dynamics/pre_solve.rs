//! The pre-solve hook: a game's say in a contact, before the solver or the impact pass acts on it.
//!
//! The hook is lent to a step, not kept by the world, and is called only by the thread that steps, in an order that
//! follows from the state. So it may be any closure, or a function of JavaScript or Python.

use super::Stores;
use crate::base::{check, sort};
use crate::collision::narrow::Detected;
use crate::model::events::Log;
use crate::model::{Coefficients, Contact, Motion, Pair, key};
use crate::{BodyId, Result, ShapeId, Vec2, limits};

pub(crate) type Hook<'a> = &'a mut dyn FnMut(&mut PreSolve);

/// One of the two shapes of a [`PreSolve`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactSide {
    /// Its body.
    pub body: BodyId,
    /// Its index among the body's [shapes](crate::BodyRef::shapes).
    pub shape: usize,
    /// Its handle.
    pub shape_id: ShapeId,
    /// Where the body's centre of mass is.
    pub center: Vec2,
    /// The velocity of the body at the point of contact.
    pub velocity: Vec2,
}

/// Two shapes that touch or are about to, as the hook of [`World::step_with`](crate::World::step_with) sees them.
/// What it changes holds for this step alone.
#[derive(Clone, Debug, PartialEq)]
pub struct PreSolve {
    /// A shape that has [`pre_solve`](crate::Shape::pre_solve) set.
    pub own: ContactSide,
    /// The shape that it meets, which may have it set too.
    pub other: ContactSide,
    /// Where they are nearest.
    pub point: Vec2,
    /// A unit vector from `own` toward `other`.
    pub normal: Vec2,
    /// The gap between them: negative in an overlap.
    pub separation: f32,
    coefficients: Coefficients,
    is_cancelled: bool,
    /// The belt speed of a surface that runs clockwise on screen at one unit a second.
    clockwise: f32,
    max_speed: f32,
}

impl PreSolve {
    /// How fast they close along the normal: negative if they part.
    pub fn speed(&self) -> f32 {
        (self.own.velocity - self.other.velocity).dot(self.normal)
    }

    /// Lets them pass through each other, with no event.
    pub fn cancel(&mut self) {
        self.is_cancelled = true;
    }

    /// Whether it has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled
    }

    /// Their coefficient of friction: at first the shapes' own, mixed.
    pub fn friction(&self) -> f32 {
        self.coefficients.friction
    }

    /// Their restitution: at first the shapes' own, mixed.
    pub fn restitution(&self) -> f32 {
        self.coefficients.restitution
    }

    /// The speed at which either surface runs around its shape, clockwise on screen: at first the sum of their
    /// [conveyors](crate::Shape::conveyor).
    pub fn surface_speed(&self) -> f32 {
        self.coefficients.belt_speed * self.clockwise
    }

    /// Sets their coefficient of friction.
    ///
    /// # Errors
    /// If it is negative, not finite or past the [limit](limits::MAX_FACTOR).
    pub fn set_friction(&mut self, friction: f32) -> Result<()> {
        self.coefficients.friction = check::between("friction", friction, 0.0..=limits::MAX_FACTOR)?;
        Ok(())
    }

    /// Sets their restitution.
    ///
    /// # Errors
    /// If it is negative, not finite or past the [limit](limits::MAX_RESTITUTION).
    pub fn set_restitution(&mut self, restitution: f32) -> Result<()> {
        self.coefficients.restitution = check::between("restitution", restitution, 0.0..=limits::MAX_RESTITUTION)?;
        Ok(())
    }

    /// Sets their [surface speed](Self::surface_speed).
    ///
    /// # Errors
    /// If it is not finite or is past the [limit](limits::MAX_SPEED).
    pub fn set_surface_speed(&mut self, speed: f32) -> Result<()> {
        self.coefficients.belt_speed = check::within("surfaceSpeed", speed, self.max_speed)? * self.clockwise;
        Ok(())
    }
}

/// A pair of parts at the moment when the hook is asked about it.
pub(super) struct Encounter {
    pub pair: Pair,
    pub centers: [Vec2; 2],
    pub velocities: [Motion; 2],
    pub point: Vec2,
    /// From the first toward the second.
    pub normal: Vec2,
    pub separation: f32,
}

impl Stores<'_> {
    /// The hook's ruling on a pair in this step: `None` if it is cancelled.
    pub(super) fn rule(&mut self, encounter: &Encounter, hook: Hook) -> Option<Coefficients> {
        let &Encounter { pair, centers, velocities, point, normal, separation } = encounter;
        let Self { bodies, parts, contacts, tuning, .. } = self;
        let side = |side: usize| ContactSide {
            body: bodies.id(parts[pair[side]].body),
            shape: parts[pair[side]].shape as usize,
            shape_id: parts[pair[side]].shape_id,
            center: centers[side],
            velocity: velocities[side].linear() + velocities[side].angular * (point - centers[side]).perp(),
        };
        contacts.rulings.get_or_ask(pair, || {
            let own = usize::from(!parts[pair[0]].pre_solve);
            let mut contact = PreSolve {
                own: side(own),
                other: side(1 - own),
                point,
                normal: [normal, -normal][own],
                separation,
                coefficients: Coefficients::mixed(parts, pair, tuning),
                is_cancelled: false,
                clockwise: tuning.up.y,
                max_speed: tuning.max_speed,
            };
            hook(&mut contact);
            (!contact.is_cancelled).then_some(contact.coefficients)
        })
    }

    fn rule_on_contact(&mut self, contact: &Contact, hook: Hook) -> Option<Coefficients> {
        let (placed, centers) = (contact.placed(self.bodies), contact.bodies.map(|it| self.bodies.center_pose(it).at));
        let nearer = usize::from(placed.separation[1] < placed.separation[0]);
        let encounter = Encounter {
            pair: contact.parts,
            centers,
            velocities: contact.bodies.map(|body| self.bodies.velocity[body]),
            point: centers[1] + Vec2::from(placed.levers[nearer][1]),
            normal: placed.normal.into(),
            separation: placed.separation[nearer],
        };
        self.rule(&encounter, hook)
    }

    /// Drops the fresh contacts that the hook cancels, before they can wake anything.
    pub fn vet_fresh_contacts(&mut self, Detected { fresh, apart, .. }: &mut Detected, hook: Hook) {
        if self.parts.hooked == 0 {
            return;
        }
        let mut hooked: Vec<_> = fresh.extract_if(.., |contact| self.parts.is_hooked(contact.parts)).collect();
        sort::by_key(&mut hooked, |contact| key(contact.parts));
        for contact in hooked {
            match self.rule_on_contact(&contact, hook) {
                Some(_) => fresh.push(contact),
                None => apart.push(contact.parts),
            }
        }
    }

    /// Gives each awake contact what the hook rules for it, or removes it.
    pub fn apply_rulings(&mut self, log: &mut Log, hook: Hook) {
        if self.parts.hooked == 0 {
            return;
        }
        let awake = self.contacts.graph.awake().iter().flat_map(|list| list.edges.iter().zip(list.items()));
        let hooked: Vec<_> = awake.filter(|(_, it)| self.parts.is_hooked(it.parts)).map(|(&edge, _)| edge).collect();
        for edge in hooked {
            let contact = *self.contacts.graph.get(edge);
            if let Some(Coefficients { friction, restitution, .. }) = self.rule_on_contact(&contact, hook) {
                let material = &mut self.contacts.graph.get_mut(edge).material;
                (material.friction, material.restitution) = (friction, restitution);
            } else {
                self.contacts.remove(edge, self.bodies, self.parts, log);
                self.broad.keep(&[contact.parts]);
            }
        }
    }
}
