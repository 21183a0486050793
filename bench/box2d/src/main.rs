//! Runs a benchmark job in Box2D, with its default tuning unless the job asks for more effort.

#![expect(unsafe_code, reason = "Box2D is a C library")]

mod operations;

use std::alloc::{self, Layout};
use std::ffi::{c_int, c_void};

use bench_protocol::plan::{Body, BodyType, Change, Form, Hinge, Plan, Point, Shape};
use bench_protocol::questions::Kind;
use bench_protocol::{Effort, Engine, Frame, Job, State, calls, receive, send};
use boxdd_sys::ffi::*;

/// Bytes. Box2D aligns every block to this, and rounds its size up to a multiple.
const ALIGNMENT: usize = 32;

fn main() -> std::io::Result<()> {
    if calls::is_wanted("operations") {
        return send(&operations::timings(&receive()?));
    }
    let (job, plan): (Job, Plan) = receive()?;
    bench_protocol::run(&job, &plan.script, || Box2d::new(&plan, job.threads, job.effort))
}

/// Box2D allocates through Rust, so that its heap is counted like the others.
unsafe extern "C" fn allocate(size: usize, alignment: c_int) -> *mut c_void {
    assert_eq!(alignment as usize, ALIGNMENT);
    // SAFETY: Box2D never asks for zero bytes.
    unsafe { alloc::alloc(layout(size)).cast() }
}

unsafe extern "C" fn free(block: *mut c_void, size: usize) {
    // SAFETY: Box2D gives back each block with the size that it needed, which rounds to the same layout.
    unsafe { alloc::dealloc(block.cast(), layout(size)) }
}

fn layout(size: usize) -> Layout {
    Layout::from_size_align(size, ALIGNMENT).expect("a block fits in memory").pad_to_align()
}

/// Notes in `found` that a cast hit something, and cuts the cast short there.
unsafe extern "C" fn keep_closest(_: b2ShapeId, _: b2Pos, _: b2Vec2, fraction: f32, found: *mut c_void) -> f32 {
    // SAFETY: `answer` passes a count that outlives the query.
    unsafe { *found.cast::<usize>() = 1 };
    fraction
}

unsafe extern "C" fn count_overlap(_: b2ShapeId, found: *mut c_void) -> bool {
    // SAFETY: `answer` passes a count that outlives the query.
    unsafe { *found.cast::<usize>() += 1 };
    true
}

fn vector([x, y]: Point) -> b2Vec2 {
    b2Vec2 { x, y }
}

fn point(b2Vec2 { x, y }: b2Vec2) -> Point {
    [x, y]
}

fn rotation(angle: f32) -> b2Rot {
    b2Rot { c: angle.cos(), s: angle.sin() }
}

/// Box2D's constraints are springs, which more sub-steps make no stiffer unless their frequency is raised too.
fn stiffening(effort: Effort) -> f32 {
    f32::from(effort.sub_steps) / f32::from(Effort::default().sub_steps)
}

/// `world` lives as long as this does, and `bodies` holds only ids that are live.
struct Box2d<'a> {
    plan: &'a Plan,
    world: b2WorldId,
    effort: Effort,
    /// Box2D's sensors notice only the shapes that ask for it.
    has_sensors: bool,
    bodies: Vec<Option<b2BodyId>>,
    /// Room for a snapshot, and how much of it the last one took.
    image: Vec<u8>,
    image_len: c_int,
}

impl<'a> Box2d<'a> {
    fn new(plan: &'a Plan, threads: usize, effort: Effort) -> Self {
        // SAFETY: the allocator is set before Box2D's first allocation, and the definition starts from the default.
        let world = unsafe {
            b2SetAllocator(Some(allocate), Some(free));
            let default = b2DefaultWorldDef();
            b2CreateWorld(&b2WorldDef {
                gravity: vector(plan.gravity),
                enableSleep: plan.sleep,
                hitEventThreshold: plan.hit_speed.unwrap_or(default.hitEventThreshold),
                contactHertz: default.contactHertz * stiffening(effort),
                // Above 1, this starts Box2D's own scheduler.
                workerCount: threads as c_int,
                ..default
            })
        };
        let adds_sensor =
            |change: &Change| matches!(change, Change::Add(body) if body.shapes.iter().any(|shape| shape.sensor));
        let has_sensors = plan.script.iter().any(|(_, change)| adds_sensor(change));
        Self { plan, world, effort, has_sensors, bodies: Vec::new(), image: Vec::new(), image_len: 0 }
    }

    fn id(&self, body: usize) -> b2BodyId {
        self.bodies[body].expect("a plan names only live bodies")
    }

    fn pose(&self, body: usize) -> (Point, f32) {
        // SAFETY: the id is live.
        let b2Transform { p, q } = unsafe { b2Body_GetTransform(self.id(body)) };
        (point(p), q.s.atan2(q.c))
    }

    fn add(&mut self, body: &Body) {
        // SAFETY: this only returns a value.
        let mut def = unsafe { b2DefaultBodyDef() };
        def.type_ = match body.body_type {
            BodyType::Dynamic => b2BodyType_b2_dynamicBody,
            BodyType::Fixed => b2BodyType_b2_staticBody,
            BodyType::Kinematic => b2BodyType_b2_kinematicBody,
        };
        (def.position, def.rotation) = (vector(body.at), rotation(body.angle));
        (def.linearDamping, def.angularDamping) = (body.linear_damping, body.angular_damping);
        def.isBullet = self.effort.bullets && body.body_type == BodyType::Dynamic;
        def.gravityScale = body.gravity_scale;
        def.motionLocks.angularZ = body.lock_rotation;
        def.isAwake = !body.asleep || !self.plan.sleep;
        def.enableSleep = body.sleep_speed != Some(0.0);
        def.sleepThreshold = body.sleep_speed.unwrap_or(def.sleepThreshold);
        def.linearVelocity = vector(body.velocity);
        // SAFETY: the world is live.
        let id = unsafe { b2CreateBody(self.world, &def) };
        self.bodies.push(Some(id));
        body.shapes.iter().for_each(|shape| self.attach(id, shape));
        // SAFETY: the id is live.
        unsafe { b2Body_ApplyMassFromShapes(id) };
        if body.spin != 0.0 {
            // SAFETY: the id is live. Spin comes last, since moving the centre of a spinning body changes its velocity.
            unsafe { b2Body_SetAngularVelocity(id, body.spin) };
        }
    }

    fn attach(&self, id: b2BodyId, shape: &Shape) {
        let filter = &self.plan.filters[shape.filter];
        // SAFETY: this only returns a value.
        let mut def = unsafe { b2DefaultShapeDef() };
        (def.density, def.material.friction, def.material.restitution) =
            (shape.density, shape.friction, shape.restitution);
        def.filter = b2Filter {
            categoryBits: filter.layers.into(),
            maskBits: filter.collides_with.into(),
            groupIndex: filter.group,
        };
        // By default, each new shape has the masses of all the others added up again.
        def.updateBodyMass = false;
        def.isSensor = shape.sensor;
        def.enableSensorEvents = self.has_sensors;
        def.enableHitEvents = self.plan.hit_speed.is_some();
        // SAFETY: the id is live, a `Point` is laid out as a `b2Vec2`, and Box2D copies whatever it is pointed to.
        unsafe {
            match shape.form {
                Form::Circle { center, radius } => {
                    b2CreateCircleShape(id, &def, &b2Circle { center: vector(center), radius });
                }
                Form::Rect { center, angle, size: [width, height], radius } => {
                    let rect =
                        b2MakeOffsetRoundedBox(width / 2.0, height / 2.0, vector(center), rotation(angle), radius);
                    b2CreatePolygonShape(id, &def, &rect);
                }
                Form::Capsule { from, to, radius } => {
                    b2CreateCapsuleShape(id, &def, &b2Capsule { center1: vector(from), center2: vector(to), radius });
                }
                Form::Segment { from, to } => {
                    b2CreateSegmentShape(id, &def, &b2Segment { point1: vector(from), point2: vector(to) });
                }
                Form::Polygon { ref points, radius } => {
                    let hull = b2ComputeHull(points.as_ptr().cast(), points.len() as c_int);
                    // Box2D has no place for a sliver that is thinner than its slop.
                    if hull.count > 0 {
                        b2CreatePolygonShape(id, &def, &b2MakePolygon(&hull, radius));
                    }
                }
                Form::Loop { ref points } => {
                    let mut chain = b2DefaultChainDef();
                    (chain.points, chain.count, chain.isLoop) = (points.as_ptr().cast(), points.len() as c_int, true);
                    (chain.materials, chain.filter) = (&def.material, def.filter);
                    b2CreateChain(id, &chain);
                }
            }
        }
    }

    fn add_hinge(&self, hinge: &Hinge) {
        let frames = hinge.frames(hinge.bodies.map(|body| self.pose(body)));
        // SAFETY: this only returns a value.
        let mut def = unsafe { b2DefaultRevoluteJointDef() };
        [def.base.bodyIdA, def.base.bodyIdB] = hinge.bodies.map(|body| self.id(body));
        [def.base.localFrameA, def.base.localFrameB] =
            frames.map(|(at, angle)| b2Transform { p: vector(at), q: rotation(angle) });
        def.base.collideConnected = hinge.collide;
        def.base.constraintHertz *= stiffening(self.effort);
        if hinge.is_weld {
            // SAFETY: the world and both ids are live.
            unsafe { b2CreateWeldJoint(self.world, &b2WeldJointDef { base: def.base, ..b2DefaultWeldJointDef() }) };
            return;
        }
        (def.enableLimit, [def.lowerAngle, def.upperAngle]) =
            (hinge.limits.is_some(), hinge.limits.unwrap_or_default());
        (def.enableMotor, (def.motorSpeed, def.maxMotorTorque)) =
            (hinge.motor.is_some(), hinge.motor.unwrap_or_default());
        (def.enableSpring, (def.hertz, def.dampingRatio)) = (hinge.spring.is_some(), hinge.spring.unwrap_or_default());
        // SAFETY: the world and both ids are live.
        unsafe { b2CreateRevoluteJoint(self.world, &def) };
    }

    fn state(&self, body: usize) -> Option<State> {
        let (id, (at, angle)) = (self.bodies[body]?, self.pose(body));
        // SAFETY: the id is live.
        Some(unsafe {
            State {
                at,
                angle,
                center: point(b2Body_GetWorldCenter(id)),
                velocity: point(b2Body_GetLinearVelocity(id)),
                spin: b2Body_GetAngularVelocity(id),
                mass: b2Body_GetMass(id),
                inertia: b2Body_GetRotationalInertia(id),
                asleep: !b2Body_IsAwake(id),
            }
        })
    }
}

impl Drop for Box2d<'_> {
    fn drop(&mut self) {
        // SAFETY: the world is live, and is not used again.
        unsafe { b2DestroyWorld(self.world) };
    }
}

impl Engine for Box2d<'_> {
    type Change = Change;

    fn apply(&mut self, change: &Change) {
        match *change {
            Change::Add(ref body) => self.add(body),
            Change::AddHinge(ref hinge) => self.add_hinge(hinge),
            Change::Remove(body) => {
                // SAFETY: the id is live, and is forgotten next.
                unsafe { b2DestroyBody(self.id(body)) };
                self.bodies[body] = None;
            }
            // SAFETY: the id is live.
            Change::Set { body, at, angle, velocity, spin } => unsafe {
                let (id, now) = (self.id(body), self.pose(body));
                if at.is_some() || angle.is_some() {
                    b2Body_SetTransform(id, vector(at.unwrap_or(now.0)), rotation(angle.unwrap_or(now.1)));
                    b2Body_SetAwake(id, true);
                }
                if let Some(velocity) = velocity {
                    b2Body_SetLinearVelocity(id, vector(velocity));
                }
                if let Some(spin) = spin {
                    b2Body_SetAngularVelocity(id, spin);
                }
            },
        }
    }

    fn step(&mut self) {
        // SAFETY: the world is live.
        unsafe { b2World_Step(self.world, self.plan.hz.recip(), self.effort.sub_steps.into()) };
    }

    fn answer(&self, kind: Kind, layers: Option<u32>, [from, to]: [Point; 2]) -> usize {
        let filter = b2QueryFilter { categoryBits: u64::MAX, maskBits: layers.map_or(u64::MAX, u64::from) };
        let (zero, shift, mut found) = (vector([0.0; 2]), vector([to[0] - from[0], to[1] - from[1]]), 0_usize);
        let context = (&raw mut found).cast();
        // SAFETY: the world is live, and each callback takes its context for the count that it is.
        unsafe {
            match kind {
                Kind::Ray => found = b2World_CastRayClosest(self.world, vector(from), shift, filter).hit.into(),
                Kind::Circle(radius) => {
                    let circle = b2MakeProxy(&zero, 1, radius);
                    b2World_CastShape(self.world, vector(from), &circle, shift, filter, Some(keep_closest), context);
                }
                Kind::Box => {
                    let bounds = b2AABB { lowerBound: vector(from), upperBound: vector(to) };
                    b2World_OverlapAABB(self.world, zero, bounds, filter, Some(count_overlap), context);
                }
            }
        }
        found
    }

    fn saved_bytes(&self) -> Option<usize> {
        // SAFETY: the world is live, and no buffer asks for the size alone.
        Some(unsafe { b2World_Snapshot(self.world, std::ptr::null_mut(), 0) } as usize)
    }

    fn checkpoint(&mut self) {
        // SAFETY: the world is live, and Box2D writes nothing unless it fits the capacity.
        self.image_len = unsafe { b2World_Snapshot(self.world, self.image.as_mut_ptr(), self.image.len() as c_int) };
        if self.image_len as usize > self.image.len() {
            self.image.resize(2 * self.image_len as usize, 0);
            self.checkpoint();
        }
    }

    fn restore(&mut self) {
        // SAFETY: the image is a whole snapshot of this world, whose ids stay valid.
        assert!(unsafe { b2World_Restore(self.world, self.image.as_ptr(), self.image_len) });
    }

    fn frame(&self) -> Frame {
        (0..self.bodies.len()).map(|body| self.state(body)).collect()
    }
}
