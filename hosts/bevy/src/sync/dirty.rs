//! Finding the entities that may have changed, at little cost for those that have not.

use bevy_app::App;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::ArchetypeFilter;
use bevy_reflect::GetTypeRegistration;
use bevy_transform::components::Transform;

use super::{BodyLink, Shown, SyncSchedule, SyncSystems};
use crate::PhysicsWorld;
use crate::components::{AngularVelocity, LinearVelocity, Loading, Registrar, SpawnOrder, register_all};

/// Entities to look at, with all their descendants.
#[derive(Resource, Default)]
pub(crate) struct Dirty(pub EntityHashSet);

/// The bodies, colliders and joints among them, living or gone, in the order in which they were spawned.
#[derive(Resource, Default)]
pub(super) struct Work(Vec<(SpawnOrder, Entity)>);

impl Work {
    pub fn iter(&self) -> impl Iterator<Item = (SpawnOrder, Entity)> {
        self.0.iter().copied()
    }

    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.iter().map(|(_, entity)| entity)
    }
}

/// What takes part in physics, or may be above something that does.
type Relevant = (Or<(With<SpawnOrder>, With<Children>)>, EvenIfDisabled);

/// As `Allow<Disabled>`, with which a query cannot scan whole tables.
type EvenIfDisabled = Or<(With<Disabled>, Without<Disabled>)>;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Dirty>().init_resource::<Work>();
    register_all::<Watched>(app);
    watch::<Transform>(app);
    watch::<ChildOf>(app);
    watch::<Loading>(app);
    app.add_observer(|add: On<Add, Disabled>, mut dirty: ResMut<Dirty>| _ = dirty.0.insert(add.entity));
    app.add_observer(|remove: On<Remove, Disabled>, mut dirty: ResMut<Dirty>| _ = dirty.0.insert(remove.entity));
}

struct Watched;

impl Registrar for Watched {
    fn register<C: Component + GetTypeRegistration>(app: &mut App) {
        watch::<C>(app.register_type::<C>());
    }
}

/// Has an entity looked at when this component is inserted, changed or removed.
fn watch<C: Component>(app: &mut App) {
    app.add_systems(SyncSchedule, note_changes::<C>.in_set(SyncSystems::Watch)).add_observer(note_removal::<C>);
}

fn note_removal<C: Component>(remove: On<Remove, C>, relevant: Query<(), Relevant>, mut dirty: ResMut<Dirty>) {
    if relevant.contains(remove.entity) {
        dirty.0.insert(remove.entity);
    }
}

fn note_changes<C: Component>(
    components: Query<(Entity, Ref<C>), Relevant>,
    physics: Res<PhysicsWorld>,
    mut dirty: ResMut<Dirty>,
) {
    for_each_changed(&components, |entity, component| {
        if !physics.links.bodies.get(&entity).is_some_and(|link| is_as_written(link, component)) {
            dirty.0.insert(entity);
        }
    });
}

/// Whether a component is one that steps write, and is as the last one left it. That is nearly every change.
fn is_as_written(link: &BodyLink, component: &dyn std::any::Any) -> bool {
    component.downcast_ref::<Transform>().is_some_and(|transform| Shown::from(transform) == link.shown)
        || component.downcast_ref() == Some(&LinearVelocity(link.spec.velocity))
        || component.downcast_ref() == Some(&AngularVelocity(link.spec.spin))
}

/// As a `Changed` filter, but a table of sleeping bodies is passed by in one vectorised scan of its ticks.
fn for_each_changed<C: Component, F: ArchetypeFilter>(
    components: &Query<(Entity, Ref<C>), F>,
    mut visit: impl FnMut(Entity, &C),
) {
    let Ok(tables) = components.contiguous_iter() else {
        // A game has made a sparse-set component one that disables entities.
        let changed = components.iter().filter(|(_, component)| component.is_changed());
        return changed.for_each(|(entity, component)| visit(entity, &component));
    };
    for (entities, column) in tables {
        let (ticks, last_run, this_run) =
            (column.changed_ticks_slice(), column.last_run_tick(), column.this_run_tick());
        let is_new = |tick: &Tick| tick.is_newer_than(last_run, this_run);
        if ticks.iter().fold(false, |any, tick| any | is_new(tick)) {
            let rows = entities.iter().zip(column.iter()).zip(ticks);
            rows.filter(|(_, tick)| is_new(tick)).for_each(|((&entity, component), _)| visit(entity, component));
        }
    }
}

pub(super) fn list_work(
    mut dirty: ResMut<Dirty>,
    mut work: ResMut<Work>,
    physics: Res<PhysicsWorld>,
    orders: Query<&SpawnOrder>,
    children: Query<&Children, Allow<Disabled>>,
) {
    // Taken whole, since a set that once held a level would be slow to walk and to clear ever after.
    let mut seen = std::mem::take(&mut dirty.0);
    let mut stack: Vec<_> = seen.iter().copied().collect();
    work.0.clear();
    while let Some(entity) = stack.pop() {
        let order = orders.get(entity).ok().copied().or_else(|| physics.links.order_of(entity));
        work.0.extend(order.map(|order| (order, entity)));
        stack.extend(children.get(entity).into_iter().flatten().filter(|&&child| seen.insert(child)));
    }
    work.0.sort_unstable();
}
