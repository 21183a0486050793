//! The impulses of one impact: a few rows among a few bodies, solved on velocities alone.
//!
//! This is Poisson's law. The bodies are first brought to a common speed at each point, and then get a share of that
//! impulse again. With no friction and a restitution of one it keeps energy exactly, however many points there are.

use carom_geometry::real::Real;

use super::path::Path;
use crate::Vec2;
use crate::joints::Jacobian;
use crate::model::Coefficients;

/// The most rounds in each phase. One point needs one, and a flat landing a handful.
const MAX_ROUNDS: usize = 40;

/// A phase ends once a round changes no speed by more than this share of the fastest closing speed.
const CONVERGED: f32 = 1e-5;

/// Two points that act more alike than this are not told apart, which would magnify rounding error.
const MIN_INDEPENDENCE: f32 = 1e-5;

/// A body that takes part in an impact.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub body: u32,
    /// As it was before the impact, from that moment onward.
    pub path: Path,
    pub inverse_mass: f32,
    pub inverse_inertia: f32,
    /// See [`Bodies::freedom`](crate::model::Bodies::freedom).
    pub freedom: Vec2,
    pub velocity: Vec2,
    pub spin: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// It only pushes.
    Contact { restitution: f32 },
    /// It resists sliding, by up to a share of the impulse of the row before it.
    Friction { coefficient: f32 },
    /// It pushes and pulls, with up to this impulse.
    Joint { most: f32 },
    /// It has had its whole impulse.
    Bounced,
}

/// One direction in which two members push each other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    members: [usize; 2],
    /// The direction of the impulse on the second member, and the opposite of that on the first.
    directions: [Vec2; 2],
    /// The moment arm of each member.
    arms: [f32; 2],
    mass: f32,
    role: Role,
    /// The row of the other point of its manifold, if this is the first.
    partner: Option<usize>,
    /// The speed that counts as zero: that of a motor or a conveyor.
    bias: f32,
    /// How fast the members parted along it before the impact.
    pub initial_speed: f32,
    pub impulse: f32,
}

/// The members and rows of one impact.
#[derive(Clone, Default)]
pub(super) struct Rows {
    pub members: Vec<Member>,
    pub rows: Vec<Row>,
    work: usize,
}

impl Row {
    /// Its impulse on the second member, and the angular one about that member's centre.
    pub fn on_second(&self) -> (Vec2, f32) {
        (self.impulse * self.directions[1], self.impulse * self.arms[1])
    }

    #[inline]
    fn speed(&self, members: &[Member]) -> f32 {
        let (a, b) = (&members[self.members[0]], &members[self.members[1]]);
        let parting = self.directions[1].dot(b.velocity) - self.directions[0].dot(a.velocity);
        parting + (b.spin * self.arms[1] - a.spin * self.arms[0]) - self.bias
    }

    /// Sets the impulse, and returns by how much that changed the speed along the row.
    #[inline]
    fn set_impulse(&mut self, impulse: f32, members: &mut [Member]) -> f32 {
        let change = impulse - std::mem::replace(&mut self.impulse, impulse);
        for (side, change) in [(0, -change), (1, change)] {
            let member = &mut members[self.members[side]];
            member.velocity += member.inverse_mass * change * (self.directions[side] * member.freedom);
            member.spin += member.inverse_inertia * change * self.arms[side];
        }
        change.abs() * self.mass.inverse_or_zero()
    }
}

impl Rows {
    /// Adds a row along `direction`, at the ends of the two members' `levers`.
    #[inline]
    pub fn add(&mut self, members: [usize; 2], direction: Vec2, levers: [Vec2; 2], role: Role) {
        self.add_with_arms(members, [direction; 2], levers.map(|lever| lever.perp_dot(direction)), role);
    }

    /// Adds the rows of one point of contact.
    #[inline]
    pub fn add_contact(&mut self, members: [usize; 2], normal: Vec2, levers: [Vec2; 2], coefficients: Coefficients) {
        self.add(members, normal, levers, Role::Contact { restitution: coefficients.restitution });
        if coefficients.friction > 0.0 {
            self.add(members, normal.perp(), levers, Role::Friction { coefficient: coefficients.friction });
            if let Some(row) = self.rows.last_mut() {
                row.bias = -coefficients.belt_speed;
                row.initial_speed += coefficients.belt_speed;
            }
        }
    }

    /// Has the two points of one manifold solved together. In turn, points that are close together hardly converge.
    pub fn pair_up(&mut self, first: usize, second: usize) {
        self.rows[first].partner = Some(second);
    }

    /// Adds a row of a joint that is to keep to `speed`.
    pub fn add_joint(&mut self, members: [usize; 2], row: Jacobian<f32>, role: Role, speed: f32) {
        self.add_with_arms(members, [(-row.a).into(), row.b.into()], [-row.turn.x, row.turn.y], role);
        if let Some(row) = self.rows.last_mut() {
            (row.bias, row.initial_speed) = (speed, row.initial_speed - speed);
        }
    }

    /// Adds a row of a joint that keeps the speed that it has, with up to this impulse.
    pub fn add_motor(&mut self, members: [usize; 2], row: Jacobian<f32>, most: f32) {
        self.add_joint(members, row, Role::Joint { most }, 0.0);
        if let Some(row) = self.rows.last_mut() {
            row.bias = std::mem::take(&mut row.initial_speed);
        }
    }

    #[inline]
    fn add_with_arms(&mut self, members: [usize; 2], directions: [Vec2; 2], arms: [f32; 2], role: Role) {
        let yielding = |side: usize| {
            let member = &self.members[members[side]];
            member.inverse_mass * directions[side].dot(directions[side] * member.freedom)
                + member.inverse_inertia * arms[side] * arms[side]
        };
        let mass = (yielding(0) + yielding(1)).inverse_or_zero();
        let mut row =
            Row { members, directions, arms, mass, role, partner: None, bias: 0.0, initial_speed: 0.0, impulse: 0.0 };
        row.initial_speed = row.speed(&self.members);
        self.rows.push(row);
    }

    /// Changes the members' velocities. Returns how many rows it solved, over all its rounds.
    pub fn solve(&mut self) -> usize {
        self.work = 0;
        let tolerance = CONVERGED * self.rows.iter().fold(0.0, |fastest, row| (-row.initial_speed).at_least(fastest));
        // An unfinished compression would lose energy in an elastic bounce. With friction some is lost anyway.
        if !self.settle(tolerance) && !self.rows.iter().any(|row| matches!(row.role, Role::Friction { .. })) {
            self.rescale(1.0);
        }
        // Twice the energy that restitutions above 1 are meant to add.
        let (mut has_bounced, mut granted) = (false, 0.0);
        for row in &mut self.rows {
            if let Role::Contact { restitution } = row.role
                && restitution > 0.0
            {
                granted += (restitution * restitution - 1.0).at_least(0.0) * row.impulse * row.initial_speed.abs();
                row.set_impulse((1.0 + restitution) * row.impulse, &mut self.members);
                (row.role, has_bounced) = (Role::Bounced, true);
            }
        }
        if has_bounced && self.rows.len() > 1 {
            self.settle(tolerance);
            // Friction and mixed restitutions can make Poisson's law gain more than that.
            let [before, after] = self.energy_terms();
            if before + after > granted {
                // The root of 2s·before + s²(after − before) = granted, in the units of `rescale`.
                let inverse = before.abs().inverse_or_zero();
                self.rescale(1.0 + (1.0 + ((after - before) * inverse) * (granted * inverse)).sqrt());
            }
        }
        self.work
    }

    /// Returns whether it converged.
    fn settle(&mut self, tolerance: f32) -> bool {
        for _ in 0..MAX_ROUNDS {
            self.work += self.rows.len();
            let (mut greatest, mut previous) = (0.0, 0.0);
            for index in 0..self.rows.len() {
                if let Row { partner: Some(partner), role: Role::Contact { .. }, .. } = self.rows[index] {
                    greatest = self.anticipate(index, partner).at_least(greatest);
                }
                let row = &mut self.rows[index];
                let wanted = row.impulse - row.mass * row.speed(&self.members);
                let impulse = match row.role {
                    Role::Contact { .. } => wanted.at_least(0.0),
                    Role::Friction { coefficient } => {
                        wanted.at_most(coefficient * previous).at_least(-coefficient * previous)
                    }
                    Role::Joint { most } => wanted.at_most(most).at_least(-most),
                    Role::Bounced => row.impulse,
                };
                greatest = row.set_impulse(impulse, &mut self.members).at_least(greatest);
                previous = impulse;
            }
            if greatest <= tolerance || self.rows.len() == 1 {
                return true;
            }
        }
        false
    }

    /// Gives the second point of a manifold the impulse that it has when both are solved: see the solver's `apply_both`.
    /// Returns by how much that changed its speed.
    fn anticipate(&mut self, first: usize, second: usize) -> f32 {
        let (own, other) = (self.rows[first], self.rows[second]);
        let share = |side: usize| {
            let member = &self.members[own.members[side]];
            member.inverse_mass * own.directions[side].dot(other.directions[side] * member.freedom)
                + member.inverse_inertia * own.arms[side] * other.arms[side]
        };
        let coupling = share(0) + share(1);
        let (wish, other_wish) = (-own.mass * own.speed(&self.members), -other.mass * other.speed(&self.members));
        let independence = (1.0 - own.mass * coupling * other.mass * coupling).at_least(MIN_INDEPENDENCE);
        let guess = ((wish - own.mass * coupling * other_wish) / independence).at_least(-own.impulse);
        let impulse = (other.impulse + other_wish - other.mass * coupling * guess).at_least(0.0);
        self.rows[second].set_impulse(impulse, &mut self.members)
    }

    /// The impulses times the speeds before them, and times the speeds after. Half the sum is the energy gained.
    fn energy_terms(&self) -> [f32; 2] {
        let add = |[before, after]: [f32; 2], row: &Row| {
            [before + row.impulse * row.initial_speed, after + row.impulse * row.speed(&self.members)]
        };
        self.rows.iter().fold([0.0; 2], add)
    }

    /// Scales all impulses to `factor` times the size at which they take the most energy. At 2, they take none.
    fn rescale(&mut self, factor: f32) {
        let [before, after] = self.energy_terms();
        if after > before {
            let scale = (-factor * before / (after - before)).at_least(0.0);
            for row in &mut self.rows {
                row.set_impulse(scale * row.impulse, &mut self.members);
            }
        }
    }
}
