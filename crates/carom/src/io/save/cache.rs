//! The cache section of a save: what makes a loaded world go on bit for bit. Only the release that wrote it reads it.
//!
//! Nothing in it is trusted. Whatever does not fit the world that was built gives `None`, and the cache is dropped.

use bytemuck::{Zeroable, cast, cast_slice};

use super::codec::{Reader, Stored, Writer, records, stored_structs};
use crate::base::mix;
use crate::base::sort;
use crate::collision::broad::BroadPhase;
use crate::dynamics::direct::LONGEST_WAIT;
use crate::model::graph::{Graph, Image, is_permutation};
use crate::model::overlaps::{Overlap, Overlaps};
use crate::model::parts::{Home, Part, Parts};
use crate::model::{Contact, Contacts};
use crate::model::{Load, MassData, Motion, Pair, Support};
use crate::{Result, Vec2, World, limits};

const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// No length, speed or impulse of a world that has not blown up is larger, and products of a few stay finite.
const LARGEST: f32 = 1e12;

const CONTACT_WORDS: usize = size_of::<Contact>() / 4;
const _: () = assert!(CONTACT_WORDS <= u32::BITS as usize);

stored_structs! {
    /// The graphs' constraints are in the order of their images.
    Cache {
        release: String,
        hash: u64,
        bodies: Vec<CachedBody>,
        free_parts: Vec<u32>,
        contacts: (Image, Vec<CachedContact>),
        overlaps: (Image, Vec<Pair>),
        joints: (Image, Vec<CachedJoint>),
    }

    /// What a body has from its past.
    CachedBody {
        /// Its centre of mass, where finding that from its origin rounds differently.
        center: Option<Vec2>,
        change: (Vec2, f32),
        mean: Option<(Vec2, f32)>,
        load: Option<Load>,
        timer: f32,
        strain: f32,
        support: Support,
        /// If it is not dynamic, its area and two radii, which cuts bring up to date instead of measuring again.
        size: Option<(f64, [f32; 2])>,
        /// The number and the fingerprint of each part, and whether it looks for seams.
        parts: Vec<(u32, u32, bool)>,
    }

    /// A contact, as the words in which it differs from the one before: few, among bodies that are alike.
    CachedContact {
        parts: Pair,
        /// A bit for each word that differs.
        differs: u32,
        words: Vec<[u8; 4]>,
    }

    /// What a joint has from its past.
    CachedJoint {
        impulses: [[f32; 4]; 2],
        /// Its kind's own numbers, such as the slip of a gear.
params: Option<[f32; 8]>,
    }
}

records! {
    Image { places: Vec<(u32, u8, bool)>, free: Vec<u32>, around: Vec<Vec<u32>> }
    Load { whole: [f32; 3], steady: [f32; 3] }
    Support { presser: u32, is_shared: bool, by_mover: bool, beside: u8, neighbour: u32 }
}

pub(super) fn write(world: &World) -> Vec<u8> {
    let mut previous = [0; CONTACT_WORDS];
    let contacts = world.contacts.graph.iter().map(|(_, contact)| CachedContact::of(contact, &mut previous));
    let joints = world.joints.graph.iter().map(|(_, joint)| {
        let params = (joint.link != 0).then(|| world.joints.link(joint).params);
        CachedJoint { impulses: [joint.held.into(), joint.free.into()], params }
    });
    Writer::encode(&Cache {
        release: RELEASE.to_owned(),
        hash: world.hash(),
        bodies: world.bodies.slots().map(|slot| CachedBody::of(world, slot)).collect(),
        free_parts: world.parts.free().to_vec(),
        contacts: (world.contacts.graph.image(), contacts.collect()),
        overlaps: (
            world.overlaps.graph.image(),
            world.overlaps.graph.iter().map(|(_, overlap)| overlap.parts).collect(),
        ),
        joints: (world.joints.graph.image(), joints.collect()),
    })
}

/// Lays a cache over the world that was built from the same save.
pub(super) fn apply(bytes: &[u8], mut world: World) -> Option<World> {
    need(bytes.starts_with(&Writer::encode(&RELEASE.to_owned())))?;
    let Cache { release: _, hash, bodies, free_parts, contacts, overlaps, joints } =
        Reader::decode(bytes, Cache::read).ok()?;
    let slots: Vec<_> = world.bodies.slots().collect();
    need(slots.len() == bodies.len())?;
    renumber_parts(&mut world, &slots, &bodies, &free_parts)?;
    slots.iter().zip(bodies).try_for_each(|(&slot, body)| body.apply(&mut world, slot))?;
    world.contacts = restore_contacts(&world, contacts)?;
    world.overlaps = restore_overlaps(&world, overlaps)?;
    restore_joints(&mut world, joints)?;
    // A fuzzer could not guess the hash, as someone who forges a file can.
    (world.hash() == hash || cfg!(fuzzing)).then_some(world)
}

fn need(condition: bool) -> Option<()> {
    condition.then_some(())
}

fn need_tame(numbers: &[f32]) -> Option<()> {
    need(numbers.iter().all(|number| number.abs() <= LARGEST))
}

/// Tells a part from the others of its body. Parts are not stored, but made again from the shapes and then recognised.
fn fingerprint(parts: &Parts, part: u32) -> u32 {
    let Part { convex, shape, .. } = &parts[part];
    let words = [*shape, parts.homes[part as usize].chunk, convex.radius().to_bits()];
    words.iter().chain(cast_slice(convex.vertices())).fold(0, |state, &word| mix(state, word.into())) as u32
}

impl CachedBody {
    fn of(world: &World, slot: u32) -> Self {
        let (bodies, record) = (&world.bodies, &world.bodies.records[slot as usize]);
        let (center, MassData { core_radius: swing, radius, .. }) = (bodies.center_pose(slot).at, bodies.mass[slot]);
        let found = bodies.origin_pose(slot) * record.local_center;
        let part = |&part: &u32| (part, fingerprint(&world.parts, part), world.parts[part].has_seams);
        Self {
            center: (cast::<_, [u32; 2]>(found) != cast::<_, [u32; 2]>(center)).then_some(center),
            change: (bodies.change[slot].linear(), bodies.change[slot].angular),
            mean: Some(bodies.mean[slot])
                .filter(|&mean| mean != Motion::ZERO)
                .map(|mean| (mean.linear(), mean.angular)),
            load: (record.load != Load::default()).then_some(record.load),
            timer: bodies.rest[slot].timer,
            strain: bodies.rest[slot].strain,
            support: bodies.support[slot as usize],
            size: (!bodies.is_dynamic(slot)).then_some((record.area, [swing, radius])),
            parts: record.parts.iter().map(part).collect(),
        }
    }

    fn apply(self, world: &mut World, slot: u32) -> Option<()> {
        let (
            Self { center, change: (change, spin_change), mean, load, timer, strain, support, size, parts: _ },
            bodies,
        ) = (self, &mut world.bodies);
        need_tame(&[change.x, change.y, spin_change, timer, strain])?;
        need(strain >= -LONGEST_WAIT)?;
        need(bodies.is_awake(slot) || (change, spin_change) == (Vec2::ZERO, 0.0))?;
        (bodies.change[slot], bodies.rest[slot].timer) = (Motion::new(change, spin_change), timer);
        bodies.support[slot as usize] = support;
        if let Some((linear, angular)) = mean {
            need_tame(&[linear.x, linear.y, angular])?;
            need(bodies.is_awake(slot))?;
            bodies.mean[slot] = Motion::new(linear, angular);
        }
        if let Some(load) = load {
            need_tame([load.whole, load.steady].as_flattened())?;
            bodies.records[slot as usize].load = load;
            bodies.forced.push(slot);
        }
        bodies.set_strain(&[slot], strain);
        if let Some(center) = center {
            need_tame(&center.to_array())?;
            (bodies.pose[slot].x, bodies.pose[slot].y) = center.into();
        }
        if let Some((area, radii)) = size.filter(|_| !bodies.is_dynamic(slot)) {
            need_tame(&radii)?;
            need(
                area.is_finite() && radii[0] >= bodies.mass[slot].core_radius && radii[1] >= bodies.mass[slot].radius,
            )?;
            bodies.records[slot as usize].area = area;
            [bodies.mass[slot].core_radius, bodies.mass[slot].radius] = radii;
        }
        world.broad.place_body(&world.bodies, &world.parts, slot);
        Some(())
    }
}

/// Gives every part the number, and the place in its body, that it had. None is left in the broad phase.
fn renumber_parts(world: &mut World, slots: &[u32], bodies: &[CachedBody], free: &[u32]) -> Option<()> {
    let numbers = bodies.iter().flat_map(|body| &body.parts).map(|part| part.0);
    let count = world.parts.len() + free.len();
    need(is_permutation(numbers.chain(free.iter().copied()), count))?;
    let (old, mut sources) = (std::mem::take(&mut world.parts), vec![None; count]);
    for (&slot, body) in slots.iter().zip(bodies) {
        let record = &mut world.bodies.records[slot as usize];
        let mut built: Vec<_> = record.parts.iter().map(|&part| (fingerprint(&old, part), part)).collect();
        let mut saved: Vec<_> = body.parts.iter().zip(0..).collect();
        sort::ascending(&mut built);
        sort::by_key(&mut saved, |(part, _)| part.1);
        need(built.iter().map(|part| part.0).eq(saved.iter().map(|(part, _)| part.1)))?;
        for ((_, part), (&(number, _, has_seams), place)) in built.into_iter().zip(saved) {
            let home = Home { place, ..old.homes[part as usize] };
            sources[number as usize] =
                Some((Part { has_seams, ..old[part].clone() }, old.tags[part as usize].filter, home));
            record.parts[place as usize] = number;
        }
    }
    let shape = crate::Shape::circle(1.0);
    let unused = (
        Part::new(shape.geometry.convex()?, 0, (0, crate::ShapeId::UNKNOWN, &shape), f32::INFINITY, false),
        shape.filter,
        Home { chunk: 0, source: 0, place: 0 },
    );
    for (part, filter, home) in sources.into_iter().map(|source| source.unwrap_or_else(|| unused.clone())) {
        world.parts.insert(part, filter, home, &world.tuning);
    }
    free.iter().for_each(|&part| world.parts.remove(part));
    (world.parts.ignored, world.broad) = (old.ignored, BroadPhase::default());
    Some(())
}

impl CachedContact {
    fn of(contact: &Contact, previous: &mut [u32; CONTACT_WORDS]) -> Self {
        let words: [u32; CONTACT_WORDS] = cast(Contact { bodies: [0; 2], parts: [0; 2], ..*contact });
        let before = std::mem::replace(previous, words);
        let differing = || (0..CONTACT_WORDS).filter(|&index| words[index] != before[index]);
        let differs = differing().fold(0, |bits, index| bits | 1 << index);
        Self { parts: contact.parts, differs, words: differing().map(|index| words[index].to_le_bytes()).collect() }
    }
}

/// The bodies of a pair of parts that are in use.
fn bodies_of(world: &World, pair: Pair) -> Option<[u32; 2]> {
    let body = |part: u32| {
        world
            .parts
            .tags
            .get(part as usize)
            .map(|tag| tag.body)
            .filter(|&body| body != 0 && world.bodies.is_enabled(body))
    };
    Some([body(pair[0])?, body(pair[1])?])
}

fn awake_if_dynamic(world: &World) -> impl Fn(u32) -> Option<bool> {
    |body| world.bodies.is_simulated(body).then(|| world.bodies.is_awake(body))
}

/// No impulse may change a body's speed by more than any sane one could, or the solver's arithmetic would overflow.
fn need_tame_impulses(world: &World, bodies: [u32; 2], impulses: &[f32]) -> Option<()> {
    let inverse_mass = bodies.iter().map(|&body| world.bodies.mass[body].inverse_mass).sum::<f32>();
    need(impulses.iter().all(|impulse| impulse.abs() * inverse_mass <= LARGEST))
}

fn restore_contacts(world: &World, (image, cached): (Image, Vec<CachedContact>)) -> Option<Contacts> {
    let (mut words, mut items) = ([0; CONTACT_WORDS], Vec::new());
    for CachedContact { parts, differs, words: new } in cached {
        for (index, word) in crate::base::simd::ones(differs).zip(new) {
            *words.get_mut(index)? = u32::from_le_bytes(word);
        }
        let bodies = bodies_of(world, parts).filter(|bodies| world.bodies.is_dynamic(bodies[1]))?;
        let contact = Contact { bodies, parts, ..cast(words) };
        need_tame(cast_slice(&[Contact { warm_start: Zeroable::zeroed(), ..cast(words) }]))?;
        need_tame_impulses(world, bodies, cast_slice(&[contact.warm_start]))?;
        need(
            Vec2::new(contact.normal.x, contact.normal.y).length_squared() < 2.0
                && contact.material.friction <= limits::MAX_FACTOR,
        )?;
        items.push((contact, bodies));
    }
    Contacts::of(Graph::from_image(image, &items, awake_if_dynamic(world))?)
}

fn restore_overlaps(world: &World, (image, pairs): (Image, Vec<Pair>)) -> Option<Overlaps> {
    let items = pairs.into_iter().map(|parts| Some((Overlap { parts }, bodies_of(world, parts)?)));
    Overlaps::of(Graph::from_image(image, &items.collect::<Option<Vec<_>>>()?, |_| None)?)
}

fn restore_joints(world: &mut World, (image, cached): (Image, Vec<CachedJoint>)) -> Option<()> {
    need(image.free == world.joints.graph.free_edges() && image.places.len() == world.joints.graph.len())?;
    let mut items = Vec::new();
    for (&(edge, ..), CachedJoint { impulses, params }) in image.places.iter().zip(cached) {
        need(world.joints.generations.is_live(edge))?;
        let mut joint = *world.joints.graph.get(edge);
        need_tame_impulses(world, joint.bodies, impulses.as_flattened())?;
        (joint.held, joint.free) = (impulses[0].into(), impulses[1].into());
        if let Some(params) = params {
            need_tame(&params)?;
            world.joints.links.get_mut((joint.link as usize).wrapping_sub(1))?.params = params;
        }
        items.push((joint, joint.ends(&world.bodies)));
    }
    let graph = Graph::from_image(image, &items, awake_if_dynamic(world))?;
    world.joints.graph = graph;
    Some(())
}
