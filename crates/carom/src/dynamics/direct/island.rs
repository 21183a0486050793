//! Islands: the dynamic bodies that contacts and joints tie together, and how hard those are strained.

use crate::dynamics::soft::{Problem, Solved};
use crate::joints::{InverseMasses, Jacobian, JointState};
use crate::model::tuning::{Tuning, UNEVEN_MASSES};
use crate::model::{Bodies, Contact};

/// The most that a contact may be compressed unseen, as a share of the smaller body's radius. It is also about where a
/// tower of such bodies begins to sway.
const CONTACT_SHARE: f32 = 0.014;

/// The fewest bodies that make a tower.
const TOWER: usize = 4;

/// In heap bounce speeds: a tower whose bodies move faster against each other has already fallen.
const FALLING: f32 = 2.0;

/// Contacts are what make an island dear to solve. From this many on, each raises the strain at which that is worth it.
const FREE_CONTACTS: usize = 2;

/// In tolerances: by how much, in an island at rest, which will soon sleep, and in one that moves at the heap bounce
/// speed or more, where an error is not seen for long.
const CONTACT_PRICE: [f32; 2] = [0.04, 0.6];

/// In tolerances: the strain from which a mechanism is solved apart from what it touches. That is only a first guess at
/// their effect on each other, so it must have more to gain than a whole island.
const APART: f32 = 4.0;

/// How far an island reaches.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Extent {
    /// Through all joints and contacts.
    #[default]
    Whole,
    /// Through joints alone. Its contacts with dynamic bodies keep the soft step's impulses, which act on it as forces.
    /// So the chain of a wrecking ball holds while the wall that it hits is left to the soft step.
    Mechanism,
}

/// Why a flood gave no island.
pub(super) enum CutShort {
    /// It has more constraints than the budget could solve.
    TooLarge,
    /// It met a body that is being left alone, for this many more steps.
    Waiting(f32),
}

/// An island, with copies of its constraints.
#[derive(Clone, Default)]
pub(super) struct Island {
    pub extent: Extent,
    pub bodies: Vec<u32>,
    pub joints: Vec<Tie<JointState>>,
    pub contacts: Vec<Tie<Contact>>,
    /// Its strain, over that at which it is worth solving directly.
    pub urgency: f32,
    pub threshold: f32,
}

/// A constraint of an island.
#[derive(Clone, Copy)]
pub(super) struct Tie<T> {
    pub edge: u32,
    /// The place of each body among the island's, or their count if it is not dynamic.
    pub members: [u32; 2],
    pub item: T,
}

/// Finds islands by flooding the graphs.
#[derive(Clone, Default)]
pub(super) struct Finder {
    /// For each body, one more than its index in `reached`, or zero.
    places: Vec<u32>,
    /// The bodies that have been reached in this step, island after island.
    reached: Vec<u32>,
    /// The edges of the joints, and of the contacts, of the last flood.
    edges: [Vec<u32>; 2],
    /// Where the last flood starts in `reached`.
    first: usize,
    /// For each of `reached`, whether its island has been solved.
    settled: Vec<bool>,
}

impl Finder {
    /// Forgets the last step's floods.
    pub fn restart(&mut self) {
        self.reached.drain(..).for_each(|body| self.places[body as usize] = 0);
        self.settled.clear();
    }

    pub fn has_reached(&self, body: u32) -> bool {
        self.places.get(body as usize).is_some_and(|&place| place != 0)
    }

    /// Notes that bodies which it has reached have been solved.
    pub fn settle(&mut self, bodies: &[u32]) {
        self.settled.resize(self.reached.len(), false);
        bodies.iter().for_each(|&body| self.settled[self.places[body as usize] as usize - 1] = true);
    }

    pub fn is_settled(&self, body: u32) -> bool {
        self.has_reached(body) && self.settled.get(self.places[body as usize] as usize - 1) == Some(&true)
    }

    /// How many bodies it has reached in this step.
    pub fn effort(&self) -> usize {
        self.reached.len()
    }

    /// The bodies that the last flood reached.
    pub fn last(&self) -> &[u32] {
        &self.reached[self.first..]
    }

    /// Floods the island of a body that has not been reached, up to `most` joints and contacts.
    pub fn flood(
        &mut self,
        seed: u32,
        extent: Extent,
        problem: &Problem,
        most: [usize; 2],
        island: &mut Island,
    ) -> Result<(), CutShort> {
        let Problem { bodies, joints, contacts, .. } = problem;
        self.places.resize(bodies.records.len().max(self.places.len()), 0);
        self.edges.iter_mut().for_each(Vec::clear);
        self.first = self.reached.len();
        self.reach(seed);
        // Joints need not hurry a heap that has been turned down, since they have the second round.
        let wait = |body: u32| if problem.is_jointed(seed) { -bodies.rest[body].strain } else { 0.0 };
        let is_within = |&(_, other): &(u32, u32)| extent == Extent::Whole || !bodies.is_dynamic(other);
        let mut next = self.first;
        while let Some(&body) = self.reached.get(next) {
            if extent == Extent::Whole && wait(body) > 0.0 {
                return Err(CutShort::Waiting(wait(body)));
            }
            next += 1;
            self.spread(0, joints.graph.around(body), next, bodies, most)?;
            self.spread(1, contacts.graph.around(body).filter(is_within), next, bodies, most)?;
        }
        island.extent = extent;
        island.bodies.clear();
        island.bodies.extend_from_slice(self.last());
        self.copy_ties(0, |edge| *joints.graph.get(edge), |joint| joint.bodies, bodies, &mut island.joints);
        self.copy_ties(1, |edge| *contacts.graph.get(edge), |contact| contact.bodies, bodies, &mut island.contacts);
        Ok(())
    }

    fn copy_ties<T>(
        &self,
        kind: usize,
        get: impl Fn(u32) -> T,
        ends: impl Fn(&T) -> [u32; 2],
        bodies: &Bodies,
        ties: &mut Vec<Tie<T>>,
    ) {
        let ground = self.last().len() as u32;
        let member = |body: u32| {
            if bodies.is_dynamic(body) { self.places[body as usize] - 1 - self.first as u32 } else { ground }
        };
        ties.clear();
        ties.extend(self.edges[kind].iter().map(|&edge| {
            let item = get(edge);
            Tie { edge, members: ends(&item).map(member), item }
        }));
    }

    fn reach(&mut self, body: u32) {
        self.reached.push(body);
        self.places[body as usize] = self.reached.len() as u32;
    }

    /// Lists the edges of the body at `place`, but for those that a body before it has.
    fn spread(
        &mut self,
        kind: usize,
        around: impl Iterator<Item = (u32, u32)>,
        place: usize,
        bodies: &Bodies,
        most: [usize; 2],
    ) -> Result<(), CutShort> {
        for (edge, other) in around {
            match self.places[other as usize] as usize {
                0 if bodies.is_dynamic(other) => self.reach(other),
                0 => {}
                // An earlier flood, which can only be one that was cut short.
                earlier if earlier <= self.first => return Err(CutShort::Waiting(-bodies.rest[other].strain)),
                earlier if earlier < place => continue,
                _ => {}
            }
            self.edges[kind].push(edge);
            (self.edges[kind].len() <= most[kind]).then_some(()).ok_or(CutShort::TooLarge)?;
        }
        Ok(())
    }
}

impl Island {
    fn touching(&self) -> usize {
        self.contacts.iter().filter(|tie| tie.item.is_touching()).count()
    }

    /// The strain at which it is worth solving directly.
    pub fn threshold(&self, Problem { bodies, tuning, .. }: &Problem) -> f32 {
        if self.joints.is_empty() && self.is_tower(bodies, tuning) {
            return 1.0;
        }
        let speed = self.bodies.iter().map(|&body| bodies.start[body].linear().length()).sum::<f32>()
            / self.bodies.len() as f32;
        let ([still, moving], share) = (CONTACT_PRICE, (speed / tuning.heap_bounce_speed).min(1.0));
        let least = if self.extent == Extent::Whole { 1.0 } else { APART };
        least + (still + share * (moving - still)) * self.touching().saturating_sub(FREE_CONTACTS) as f32
    }

    /// Whether one of its bodies is so much heavier than another that the soft step cannot pass its weight on.
    pub fn is_uneven(&self, bodies: &Bodies) -> bool {
        let inverse_masses = || self.bodies.iter().map(|&body| bodies.mass[body].inverse_mass);
        inverse_masses().fold(0.0, f32::max) > UNEVEN_MASSES * inverse_masses().fold(f32::MAX, f32::min)
    }

    /// Whether it is a column of bodies at rest on each other, which soft contacts would let buckle.
    fn is_tower(&self, bodies: &Bodies, tuning: &Tuning) -> bool {
        let speed = |body: u32| bodies.start[body].linear().distance(bodies.start[self.bodies[0]].linear());
        self.bodies.len() >= TOWER
            && self.touching() <= self.bodies.len() + self.bodies.len() / 8 + 2
            && self.bodies.iter().all(|&body| speed(body) < FALLING * tuning.heap_bounce_speed)
    }

    /// The greatest compression of a contact that the soft step cannot mend, in tolerances. In an ordinary heap its
    /// preload does. `depth` is given each contact, and the compression that its load would make.
    pub fn contact_strain(&self, problem: &Problem, depth: impl Fn(&Tie<Contact>, f32) -> f32) -> f32 {
        let Problem { bodies, tuning, .. } = problem;
        let is_tower = self.is_tower(bodies, tuning);
        let strain = |tie: &Tie<Contact>| {
            let (pair @ [a, b], load) = (tie.item.bodies, tie.item.warm_start);
            let masses = InverseMasses::of(bodies, pair).linear;
            let is_uneven = masses.x > 0.0 && masses.x.max(masses.y) > UNEVEN_MASSES * masses.x.min(masses.y);
            let is_jointed = problem.is_jointed(a) || problem.is_jointed(b);
            let spring = if masses.x > 0.0 { tuning.contact } else { tuning.anchored };
            let radius = if masses.x > 0.0 { bodies.radius(a).min(bodies.radius(b)) } else { bodies.radius(b) };
            (is_tower || is_uneven || is_jointed).then(|| {
                depth(tie, spring.compression(load.first + load.second, masses.x + masses.y))
                    / tuning.slop.min(CONTACT_SHARE * radius)
            })
        };
        self.contacts.iter().filter_map(strain).fold(0.0, f32::max)
    }

    /// The greatest error that the soft step has just left, in tolerances.
    pub fn measured_strain(&self, problem: &Problem, solved: &Solved) -> f32 {
        // A blow has a great load and an overlap a great depth, and neither needs this solver.
        let contacts = self.contact_strain(problem, |tie, by_load| {
            let (row, lane) = solved.row_of(problem.contacts, tie.edge);
            by_load.min(solved.contacts[row].compression(lane))
        });
        self.joints.iter().map(|tie| joint_error(&tie.item, problem)).fold(contacts, f32::max)
    }
}

/// How far a joint ends the step past its stops, in tolerances.
fn joint_error(joint: &JointState, Problem { bodies, joints, tuning, .. }: &Problem) -> f32 {
    let ([a, b], link) = (joint.bodies, joints.link(joint));
    let layout = joint.start(bodies).moved(Jacobian::of(bodies.travel[a], bodies.travel[b]));
    let rows = joint.rows(link, &layout).into_iter().zip(joint.drives(link));
    // A soft step that has overflowed is strained without limit.
    rows.map(|(row, drive)| drive.overrun(row.position, tuning.step).abs() / row.jacobian.tolerance(tuning))
        .fold(0.0, |most, error| if error.is_nan() { f32::INFINITY } else { error.max(most) })
}
