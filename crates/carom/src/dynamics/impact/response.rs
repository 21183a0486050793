//! Resolves a group of simultaneous impacts, and sends their bodies on new paths.

use carom_geometry::real::Real;

use super::joint::Jolt;
use super::path::Path;
use super::queue::Event;
use super::rows::{Member, Rows};
use super::{BUDGET, HEAPED_COST, Pass};
use crate::Vec2;
use crate::dynamics::{Stores, route};
use crate::model::{Coefficients, MassData, Pair};

/// An impact spreads through joints and supporting contacts to at most this many bodies. The solver carries it on.
const MAX_MEMBERS: usize = 24;

/// In tolerances: both points of a manifold take part if they are this near to level, so that a flat landing stays flat.
const LEVEL: f32 = 4.0;

/// The cosine of the angle within which simultaneous blows between two bodies are reported as one hit: 8°.
const ALIKE: f32 = 0.99;

/// The work of making the manifold and the rows of one blow.
const BLOW_WORK: usize = 8;

/// A pair of parts that meets in an impact.
#[derive(Clone, Copy)]
struct Blow {
    pair: Pair,
    bodies: [u32; 2],
    bounces: bool,
    /// Whether it is too weak to part bodies that are pressed together.
    lands: bool,
    point: Vec2,
    normal: Vec2,
    /// The row of each of its points.
    rows: [Option<usize>; 2],
}

/// The buffers for resolving an impact.
#[derive(Clone, Default)]
pub(super) struct Response {
    system: Rows,
    blows: Vec<Blow>,
    jolts: Vec<Jolt>,
    /// Whether any blow bounces.
    bounces: bool,
}

impl Pass<'_, '_> {
    pub(super) fn resolve(&mut self, events: &[Event]) {
        let (mut time, mut spent) = (events[0].time, 0);
        for body in events.iter().flat_map(|event| self.stores.parts.bodies(event.pair)) {
            if let Some(struck) = self.impacts.struck(body) {
                (time, spent) = (time.at_least(struck.path.time), spent.max(struck.changes));
            }
        }
        if spent >= BUDGET || self.impacts.work_left < 0 {
            return events.iter().for_each(|event| self.halt(event.pair, time));
        }
        let mut response = std::mem::take(&mut self.impacts.response);
        response.system.members.clear();
        response.system.rows.clear();
        response.blows.clear();
        response.bounces = false;
        for event in events {
            event.pair.iter().for_each(|&part| self.stores.wake_sleeper(self.stores.parts.tags[part as usize].body));
            self.add_blow(&mut response, event.pair, time);
        }
        let struck = response.system.members.len();
        self.add_surroundings(&mut response, time);
        self.impacts.work_left -= (BLOW_WORK * events.len() + response.system.solve()) as i64;
        self.report_blows(&response);
        response.jolts.drain(..).for_each(|jolt| self.load_joint(&response.system, jolt));
        self.send_on(&mut response, struck, time);
        self.impacts.response = response;
    }

    /// The index of `body` among the members, to which it is added if need be.
    #[inline]
    pub(super) fn member(&self, system: &mut Rows, body: u32, time: f32) -> usize {
        system.members.iter().position(|member| member.body == body).unwrap_or_else(|| {
            let (MassData { inverse_mass, inverse_inertia, .. }, path) =
                (self.stores.bodies.mass[body], self.path(body, time));
            system.members.push(Member {
                body,
                path,
                inverse_mass,
                inverse_inertia,
                freedom: self.stores.bodies.freedom(body),
                velocity: path.velocity,
                spin: path.spin,
            });
            system.members.len() - 1
        })
    }

    #[inline]
    pub(super) fn coefficients(&self, pair: Pair) -> Coefficients {
        self.stores.contacts.rulings.coefficients(self.stores.parts, pair, self.stores.tuning)
    }

    fn add_blow(&self, response: &mut Response, pair: Pair, time: f32) {
        let bodies = self.stores.parts.bodies(pair);
        let members =
            [self.member(&mut response.system, bodies[0], time), self.member(&mut response.system, bodies[1], time)];
        let track = |side: usize| self.track_along(pair[side], response.system.members[members[side]].path);
        let (a, b) = (&track(0), &track(1));
        let sweep = self.sweep(pair, [a, b]);
        let mut manifold = sweep.manifold();
        if self.stores.space().mend_seams(pair, &mut manifold).is_none() || manifold.gap() > self.stores.tuning.slop {
            return;
        }
        let (rot_a, rot_b) = (a.rot(), b.rot());
        let normal = rot_a * manifold.normal;
        let levers_to = |[on_a, on_b]: [Vec2; 2]| {
            [rot_a * on_a + manifold.radii[0] * normal, rot_b * on_b - manifold.radii[1] * normal]
        };
        let levers = [levers_to(manifold.anchors[0]), levers_to(manifold.anchors[1])];
        let level = manifold.gap().at_least(0.0) + LEVEL * sweep.tolerance;
        let points = (0..manifold.point_count()).filter(|&point| manifold.separation[point] < level);

        let parting = |point: usize| {
            normal.dot(
                b.path.velocity + b.path.spin * levers[point][1].perp()
                    - a.path.velocity
                    - a.path.spin * levers[point][0].perp(),
            )
        };
        let closing = points.clone().fold(0.0, |closing, point| (-parting(point)).at_least(closing));
        let pressed = normal.dot(a.path.acceleration - b.path.acceleration).at_least(0.0) * self.stores.tuning.step;
        let least =
            if route::is_in_heap(self.stores.bodies, bodies) { self.stores.tuning.heap_bounce_speed } else { 0.0 };
        let coefficients = self.coefficients(pair);
        // Between two bumpers, speed would otherwise grow within the step until it overflowed.
        let restitution = coefficients.restitution.at_most((self.stores.tuning.max_speed / closing).at_least(1.0));
        let bounces = restitution > 0.0 && restitution * closing >= pressed && closing >= least;
        response.bounces |= bounces;
        let coefficients = Coefficients { restitution: restitution.only(bounces), ..coefficients };

        // A body that is held up by one facet does not accelerate into the next, but its weight is on it all the same.
        let pull = |side: usize| self.stores.bodies.kick[bodies[side]].linear();
        let mut blow = Blow {
            pair,
            bodies,
            bounces,
            lands: !bounces && pressed.at_least(normal.dot(pull(0) - pull(1))) > 0.0,
            point: Vec2::ZERO,
            normal,
            rows: [None; 2],
        };
        for point in points.clone() {
            blow.point += (b.start.at + b.path.offset + levers[point][1]) / points.clone().count() as f32;
            blow.rows[point] = Some(response.system.rows.len());
            response.system.add_contact(members, normal, levers[point], coefficients);
        }
        if let [Some(first), Some(second)] = blow.rows {
            response.system.pair_up(first, second);
        }
        response.blows.push(blow);
    }

    /// Adds the joints around the members and, to a bounce, the contacts that cannot bounce themselves. So a ball
    /// rebounds from a crate as from the floor that the crate stands on.
    fn add_surroundings(&self, response: &mut Response, time: f32) {
        let mut index = 0;
        while let Some(&Member { body, inverse_mass, .. }) = response.system.members.get(index) {
            index += 1;
            if inverse_mass == 0.0 {
                continue;
            }
            // Each tie between dynamic bodies is added from the one that is first among the members.
            let is_new = |system: &Rows, other: u32| match system.members.iter().position(|member| member.body == other)
            {
                Some(position) => position >= index || !self.stores.bodies.is_dynamic(other),
                None => system.members.len() < MAX_MEMBERS,
            };
            for (edge, other) in self.stores.joints.graph.around(body) {
                if is_new(&response.system, other) {
                    response.jolts.extend(self.add_joint_rows(&mut response.system, edge, time));
                }
            }
            for (edge, other) in self.stores.contacts.graph.around(body).take_while(|_| response.bounces) {
                let contact = self.stores.contacts.graph.get(edge);
                if contact.material.restitution == 0.0 && contact.is_touching() && is_new(&response.system, other) {
                    self.add_support_rows(&mut response.system, edge, time);
                }
            }
        }
    }

    fn add_support_rows(&self, system: &mut Rows, edge: u32, time: f32) {
        let contact = self.stores.contacts.graph.get(edge);
        let members = contact.bodies.map(|body| self.member(system, body, time));
        let placed = contact.placed(self.stores.bodies);
        for point in (0..contact.point_count()).filter(|&point| placed.separation[point] < self.stores.tuning.slop) {
            system.add_contact(
                members,
                placed.normal.into(),
                placed.levers[point].map(Vec2::from),
                Coefficients {
                    restitution: 0.0,
                    friction: contact.material.friction,
                    ..self.coefficients(contact.parts)
                },
            );
        }
    }

    /// Reports one hit for each pair of bodies, however many of their parts met.
    fn report_blows(&mut self, response: &Response) {
        let rows_of = |blow: &Blow| blow.rows.into_iter().flatten().map(|row| &response.system.rows[row]);
        for (index, blow) in response.blows.iter().enumerate() {
            if !blow.bounces {
                self.impacts.landed.push(blow.pair);
            }
            let is_alike = |other: &&Blow| other.bodies == blow.bodies && other.normal.dot(blow.normal) > ALIKE;
            if response.blows[..index].iter().any(|other| is_alike(&other)) {
                continue;
            }
            let (mut speed, mut impulse, mut moment) = (0.0, 0.0, Vec2::ZERO);
            for other in response.blows[index..].iter().filter(is_alike) {
                for row in rows_of(other) {
                    (speed, impulse) = ((-row.initial_speed).at_least(speed), impulse + row.impulse);
                    moment += row.impulse * (other.point - blow.point);
                }
            }
            if impulse > 0.0 {
                for other in response.blows[index..].iter().filter(is_alike) {
                    self.log.note_touch(self.stores.bodies, self.stores.parts, other.pair, 0);
                }
            }
            if impulse > 0.0 && speed > self.stores.tuning.hit_speed {
                self.log.note_hit(
                    (self.stores.bodies, self.stores.parts),
                    blow.pair,
                    [blow.point + moment / impulse, blow.normal],
                    speed,
                    impulse,
                );
            }
        }
    }

    /// Gives a new path to the first `struck` members, and to any other whose velocity changed.
    fn send_on(&mut self, response: &mut Response, struck: usize, time: f32) {
        let mut index = 0;
        response.system.members.retain(|&Member { body, path: old, velocity, spin, inverse_mass, .. }| {
            index += 1;
            let change =
                || (velocity - old.velocity).length() + (spin - old.spin).abs() * self.stores.bodies.radius(body);
            let is_left = || change() < self.stores.tuning.creep_speed || self.impacts.changes(body) >= BUDGET;
            if inverse_mass == 0.0 || (index > struck && is_left()) {
                return false;
            }
            let acceleration =
                self.acceleration_after(body, &old, velocity, &response.blows) * self.stores.bodies.freedom(body);
            let cost = if route::is_heaped(self.stores.bodies, body) { HEAPED_COST } else { 1 };
            self.set_path(body, Path { drift: velocity, turning: spin, velocity, spin, acceleration, ..old }, cost);
            true
        });
        self.sweep_bodies(response.system.members.iter().map(|member| member.body), time);
    }

    #[inline]
    pub(super) fn set_path(&mut self, body: u32, path: Path, cost: u16) {
        self.impacts.note_path(body, path, cost, &mut self.stores.bodies.waypoints);
        self.redirect(body, &path);
    }

    /// Gravity and forces act on a body in flight, and on one that has been knocked off its support. One that lands can
    /// still slide down one slope.
    #[inline]
    fn acceleration_after(&self, body: u32, old: &Path, velocity: Vec2, blows: &[Blow]) -> Vec2 {
        let Stores { bodies, joints, tuning, .. } = &*self.stores;
        let (pull, is_loose) =
            (bodies.kick[body].linear() * bodies.freedom(body) / tuning.substep, joints.graph.degree(body) == 0);
        let damping = (1.0 - bodies.damping[body].linear().max_element()) / tuning.substep;
        let flying = pull - damping.at_most(tuning.hz) * velocity;
        let Some(&Blow { normal, pair, .. }) = blows.iter().find(|blow| blow.lands) else {
            let is_lifted = is_loose && pull.dot(velocity - old.velocity) < -pull.length_squared() * tuning.step;
            return if old.is_free || is_lifted { flying } else { Vec2::ZERO };
        };
        let downhill = if old.is_free {
            let (along, grip) = (normal.perp_dot(flying), self.coefficients(pair).friction * normal.dot(flying).abs());
            along - along.at_most(grip).at_least(-grip)
        } else {
            // The solver gave a rolling ball a whole step of the pull along its first slope. This is what the next adds.
            let first = bodies.velocity[body].linear().normalize_or_zero();
            normal.perp_dot(pull - pull.dot(first) * first).only(is_loose && bodies.mass[body].core_radius == 0.0)
        };
        downhill.only(blows.iter().all(|blow| blow.normal.dot(normal).abs() > ALIKE)) * normal.perp()
    }
}
