//! Runs a benchmark job in Rapier, with its default tuning.

mod shapes;

use std::f32::consts::TAU;
use std::hint::black_box;
use std::io;

use bench_protocol::plan::{self, Body, BodyType, Change, Form, Hinge, Plan};
use bench_protocol::questions::Kind;
use bench_protocol::{Engine, Frame, Job, State, calls, receive, send};
use rapier2d::parry::query::ShapeCastOptions;
use rapier2d::prelude::*;

/// In 1/s. Rapier's motors close on their speed at a rate; at this one they reach it within a sub-step, as the others do.
const MOTOR_RATE: f32 = 1e6;

fn main() -> io::Result<()> {
    if calls::is_wanted("shapes") {
        return send(&shapes::timings());
    }
    let (job, plan): (Job, Plan) = receive()?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(job.threads).build().map_err(io::Error::other)?;
    // Stepping from inside the pool spares Rapier a hand-over between threads in each parallel section.
    pool.install(|| bench_protocol::run(&job, &plan.script, || Rapier::new(&plan)))
}

struct Rapier<'a> {
    plan: &'a Plan,
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
    /// Rapier has masks but no groups. Up to 32 distinct filters get a bit each; more than that need the slower hook.
    masks: Option<Vec<InteractionGroups>>,
}

/// Filters pairs by the index of each collider's filter, which is its user data.
struct FilterHook<'a>(&'a [plan::Filter]);

impl PhysicsHooks for FilterHook<'_> {
    fn filter_contact_pair(&self, pair: &PairFilterContext) -> Option<SolverFlags> {
        let [a, b] = [pair.collider1, pair.collider2].map(|handle| pair.colliders[handle].user_data as usize);
        self.0[a].accepts[b].then_some(SolverFlags::COMPUTE_RIGID_IMPULSES)
    }
}

fn masks((index, filter): (usize, &plan::Filter)) -> InteractionGroups {
    let accepted = filter.accepts.iter().enumerate().map(|(bit, &accepts)| u32::from(accepts) << bit).sum();
    InteractionGroups::new(
        Group::from_bits_retain(1 << index),
        Group::from_bits_retain(accepted),
        InteractionTestMode::And,
    )
}

/// The most specific of Rapier's shapes, which is the fastest. Slivers have none.
fn collider(form: &Form) -> Option<ColliderBuilder> {
    let vectors = |points: &[plan::Point]| points.iter().map(|&point| point.into()).collect();
    Some(match *form {
        Form::Circle { center, radius } => ColliderBuilder::ball(radius).translation(center.into()),
        Form::Rect { center, angle, size: [width, height], radius } => match radius {
            0.0 => ColliderBuilder::cuboid(width / 2.0, height / 2.0),
            _ => ColliderBuilder::round_cuboid(width / 2.0, height / 2.0, radius),
        }
        .position(Pose::new(center.into(), angle)),
        Form::Capsule { from, to, radius } => ColliderBuilder::capsule_from_endpoints(from.into(), to.into(), radius),
        Form::Segment { from, to } => ColliderBuilder::segment(from.into(), to.into()),
        Form::Polygon { ref points, radius: 0.0 } => ColliderBuilder::convex_polyline(vectors(points))?,
        Form::Polygon { ref points, radius } => ColliderBuilder::round_convex_polyline(vectors(points), radius)?,
        Form::Loop { ref points } => {
            let count = points.len() as u32;
            ColliderBuilder::oriented_polyline(
                vectors(points),
                Some((0..count).map(|i| [i, (i + 1) % count]).collect()),
            )
        }
    })
}

impl<'a> Rapier<'a> {
    fn new(plan: &'a Plan) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = plan.gravity.into();
        world.integration_parameters.dt = plan.hz.recip();
        let masks = (plan.filters.len() <= 32).then(|| plan.filters.iter().enumerate().map(masks).collect());
        Self { plan, world, bodies: Vec::new(), masks }
    }

    fn add(&mut self, body: &Body) {
        let may_sleep = self.plan.sleep && body.sleep_speed != Some(0.0);
        let builder = match body.body_type {
            BodyType::Dynamic => RigidBodyBuilder::dynamic(),
            BodyType::Fixed => RigidBodyBuilder::fixed(),
            BodyType::Kinematic => RigidBodyBuilder::kinematic_velocity_based(),
        };
        let mut built = builder
            .pose(Pose::new(body.at.into(), body.angle))
            .linvel(body.velocity.into())
            .angvel(body.spin)
            .linear_damping(body.linear_damping)
            .angular_damping(body.angular_damping)
            .gravity_scale(body.gravity_scale)
            .locked_axes(if body.lock_rotation { LockedAxes::ROTATION_LOCKED } else { LockedAxes::empty() })
            .can_sleep(may_sleep)
            .sleeping(may_sleep && body.asleep)
            .build();
        if let Some(speed) = body.sleep_speed.filter(|_| may_sleep) {
            built.activation_mut().normalized_linear_threshold = speed;
        }
        let handle = self.world.insert_body(built);
        self.bodies.push(handle);
        body.shapes.iter().for_each(|shape| self.attach(handle, shape));
    }

    fn attach(&mut self, body: RigidBodyHandle, shape: &plan::Shape) {
        let Some(builder) = collider(&shape.form) else { return };
        let builder = builder
            .sensor(shape.sensor)
            .density(shape.density)
            .friction(shape.friction)
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            .restitution(shape.restitution)
            .restitution_combine_rule(CoefficientCombineRule::Max);
        let builder = match &self.masks {
            Some(masks) => builder.collision_groups(masks[shape.filter]),
            None => builder.user_data(shape.filter as u128).active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS),
        };
        self.world.insert_collider(builder, Some(body));
    }

    fn add_hinge(&mut self, hinge: &Hinge) {
        let [a, b] = hinge.bodies.map(|body| self.bodies[body]);
        let poses = [a, b]
            .map(|handle| &self.world.bodies[handle])
            .map(|body| (body.translation().into(), body.rotation().angle()));
        let [on_a, on_b] = hinge.frames(poses).map(|(at, angle)| Pose::new(at.into(), angle));
        let locking =
            |axes| GenericJointBuilder::new(axes).local_frame1(on_a).local_frame2(on_b).contacts_enabled(hinge.collide);
        let driven = |joint: GenericJointBuilder, (speed, torque)| {
            joint.motor_velocity(JointAxis::AngX, speed, MOTOR_RATE).motor_max_force(JointAxis::AngX, torque)
        };

        let mut joint =
            locking(if hinge.is_weld { JointAxesMask::LOCKED_FIXED_AXES } else { JointAxesMask::LOCKED_REVOLUTE_AXES });
        if let Some(limits) = hinge.limits {
            joint = joint.limits(JointAxis::AngX, limits);
        }
        if let Some((hz, damping)) = hinge.spring {
            joint = joint.motor_position(JointAxis::AngX, 0.0, (TAU * hz).powi(2), 2.0 * damping * TAU * hz);
        }
        match hinge.motor {
            // The spring has taken the hinge's one motor, so this one needs a joint that does nothing else.
            Some(motor) if hinge.spring.is_some() => {
                self.world.insert_impulse_joint(a, b, driven(locking(JointAxesMask::empty()), motor));
            }
            Some(motor) => joint = driven(joint, motor),
            None => {}
        }
        self.world.insert_impulse_joint(a, b, joint);
    }
}

impl Engine for Rapier<'_> {
    type Change = Change;

    fn apply(&mut self, change: &Change) {
        match *change {
            Change::Add(ref body) => self.add(body),
            Change::AddHinge(ref hinge) => self.add_hinge(hinge),
            Change::Remove(body) => drop(self.world.remove_body(self.bodies[body])),
            Change::Set { body, at, angle, velocity, spin } => {
                let body = &mut self.world.bodies[self.bodies[body]];
                if let Some(at) = at {
                    body.set_translation(at.into(), true);
                }
                if let Some(angle) = angle {
                    body.set_rotation(Rotation::new(angle), true);
                }
                if let Some(velocity) = velocity {
                    body.set_linvel(velocity.into(), true);
                }
                if let Some(spin) = spin {
                    body.set_angvel(spin, true);
                }
            }
        }
    }

    fn step(&mut self) {
        self.world.step_with_events(&FilterHook(&self.plan.filters), &());
    }

    fn answer(&self, kind: Kind, layers: Option<u32>, points: [plan::Point; 2]) -> usize {
        let groups = layers.map(|layers| {
            let filters = self.plan.filters.iter().enumerate();
            let wanted = filters.map(|(bit, filter)| u32::from(filter.layers & layers != 0) << bit).sum();
            InteractionGroups::new(Group::ALL, Group::from_bits_retain(wanted), InteractionTestMode::And)
        });
        let (filter, [from, to]) = (QueryFilter { groups, ..QueryFilter::default() }, points.map(Vector::from));
        match kind {
            Kind::Ray => black_box(self.world.cast_ray_and_get_normal(&Ray::new(from, to - from), 1.0, true, filter))
                .iter()
                .len(),
            Kind::Circle(radius) => {
                let (pose, options) = (Pose::from_translation(from), ShapeCastOptions::with_max_time_of_impact(1.0));
                black_box(self.world.cast_shape(&pose, to - from, &Ball::new(radius), options, filter)).iter().len()
            }
            Kind::Box => self.world.intersect_aabb_conservative(Aabb::new(from, to), filter).count(),
        }
    }

    fn frame(&self) -> Frame {
        let state = |body: &RigidBody| State {
            at: body.translation().into(),
            angle: body.rotation().angle(),
            center: body.center_of_mass().into(),
            velocity: body.linvel().into(),
            spin: body.angvel(),
            mass: body.mass(),
            inertia: body.mass_properties().local_mprops.principal_inertia(),
            asleep: body.is_sleeping(),
        };
        self.bodies.iter().map(|&handle| self.world.bodies.get(handle).map(state)).collect()
    }
}
