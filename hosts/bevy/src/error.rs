//! Telling the game about values that the engine refuses.

use std::fmt::Display;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy_ecs::entity::Entities;
use bevy_ecs::prelude::*;
use bevy_platform::collections::HashSet;

/// A value that was refused, and so changed nothing. It is also logged as an error.
///
/// A subject is reported once for each entity, however often it fails, and again only after it has been right.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PhysicsError {
    /// The entity whose value it was. A query, a slice or a resource has none.
    pub entity: Option<Entity>,
    /// The component, resource or call, such as `Mass`.
    pub subject: &'static str,
    /// The whole text, with the entity's `Name` if it has one.
    pub message: String,
}

/// What has been refused. It is behind a lock so that queries, which only read, can report too.
#[derive(Resource, Default)]
pub(crate) struct Faults(Mutex<Ledger>);

#[derive(Default)]
struct Ledger {
    standing: HashSet<(Option<Entity>, &'static str)>,
    untold: Vec<PhysicsError>,
}

impl Faults {
    /// The value of a result. Otherwise it is reported.
    pub fn check<T>(
        &self,
        entity: impl Into<Option<Entity>>,
        subject: &'static str,
        result: Result<T, impl Display>,
    ) -> Option<T> {
        let entity = entity.into();
        result.inspect(|_| self.clear(entity, subject)).inspect_err(|cause| self.report(entity, subject, cause)).ok()
    }

    /// Reports a fault, unless it is standing. Calls use this alone, since good and bad ones may take turns.
    pub fn report(&self, entity: impl Into<Option<Entity>>, subject: &'static str, cause: &dyn Display) {
        let (entity, mut ledger) = (entity.into(), self.ledger());
        if ledger.standing.insert((entity, subject)) {
            ledger.untold.push(PhysicsError { entity, subject, message: cause.to_string() });
        }
    }

    fn clear(&self, entity: Option<Entity>, subject: &'static str) {
        let standing = &mut self.ledger().standing;
        if !standing.is_empty() {
            standing.remove(&(entity, subject));
        }
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Logs and sends what has been refused since the last step.
pub(crate) fn tell_faults(
    faults: Res<Faults>,
    entities: &Entities,
    names: Query<&Name>,
    mut errors: MessageWriter<PhysicsError>,
) {
    let ledger = &mut *faults.ledger();
    if !ledger.untold.is_empty() {
        ledger.standing.retain(|(entity, _)| entity.is_none_or(|entity| entities.contains(entity)));
    }
    for error in ledger.untold.drain(..) {
        let owner = match error.entity.map(|entity| (entity, names.get(entity))) {
            Some((entity, Ok(name))) => format!(" of \"{name}\" ({entity})"),
            Some((entity, Err(_))) => format!(" of entity {entity}"),
            None => String::new(),
        };
        let message = format!("{}{owner} was refused: {}", error.subject, error.message);
        log::error!("{message}");
        errors.write(PhysicsError { message, ..error });
    }
}
