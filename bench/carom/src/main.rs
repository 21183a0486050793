//! Runs a benchmark job in Carom, with its default settings.

mod operations;
mod shapes;

use std::error::Error;
use std::hint::black_box;
use std::time::Duration;

use bench_protocol::plan::Point;
use bench_protocol::questions::Kind;
use bench_protocol::{Engine, Frame, Job, State, calls, receive, send};
use carom::{Aabb, Action, BodyId, BodyRef, Ray, Scene, Shape, World};

fn main() -> Result<(), Box<dyn Error>> {
    if calls::is_wanted("shapes") {
        return Ok(send(&shapes::timings())?);
    }
    if calls::is_wanted("operations") {
        return Ok(send(&operations::timings()?)?);
    }
    let (job, json, suits_peers): (Job, String, bool) = receive()?;
    let mut scene = Scene::from_json(&json)?;
    // The script is played from outside, as it is for the peers, so that it is no part of any engine's heap. One that
    // they cannot take is left to the world's own player.
    let outside = if suits_peers { std::mem::take(&mut scene.script) } else { Vec::new() };
    let mut script: Vec<_> = outside.into_iter().map(|entry| (entry.step, entry.action)).collect();
    script.sort_by_key(|&(step, _)| step);
    let simd = job.simd.as_deref().map(str::parse).transpose()?;
    let build = || {
        let mut world = World::from_scene(&scene).expect("the driver has checked the scene");
        world.set_threads(job.threads);
        world.set_profiling(true);
        if let Some(simd) = simd {
            world.set_simd(simd).expect("the driver has checked the instruction set");
        }
        Carom { bodies: world.bodies().map(|body| body.id()).collect(), world, checkpoint: None }
    };
    Ok(bench_protocol::run(&job, &script, build)?)
}

struct Carom {
    world: World,
    /// Every body that has been added, the removed ones too.
    bodies: Vec<BodyId>,
    checkpoint: Option<carom::Checkpoint>,
}

impl Carom {
    fn find(&self, name: &str) -> BodyId {
        self.world.find(name).expect("the driver has checked the script's names")
    }

    fn perform(&mut self, action: &Action) -> carom::Result<()> {
        match action {
            Action::Add(body) => self.world.add(body.clone()).map(|id| self.bodies.push(id)),
            Action::AddJoint(joint) => self.world.add_joint(joint.clone()).map(drop),
            Action::Remove(name) => self.world.remove(self.find(name)),
            Action::Set(set) => {
                let mut body = self.world.body_mut(self.find(&set.body))?;
                set.at.map_or(Ok(()), |at| body.set_at(at))?;
                set.angle.map_or(Ok(()), |angle| body.set_angle(angle))?;
                set.velocity.map_or(Ok(()), |velocity| body.set_velocity(velocity))?;
                set.spin.map_or(Ok(()), |spin| body.set_spin(spin))
            }
            other => unreachable!("the peers cannot take {other:?}"),
        }
    }
}

impl Engine for Carom {
    type Change = Action;

    fn apply(&mut self, action: &Action) {
        self.perform(action).expect("the driver has checked the script");
    }

    fn step(&mut self) {
        self.world.step();
    }

    fn answer(&self, kind: Kind, layers: Option<u32>, [from, to]: [Point; 2]) -> usize {
        let (query, ray) = (self.world.query().sensors(true), Ray::between(from, to));
        let query = layers.map_or(query, |layers| query.layers(layers));
        let found = match kind {
            Kind::Ray => query.cast_ray(ray).map(|hit| black_box(hit).iter().len()),
            Kind::Circle(radius) => {
                query.cast_shape(&Shape::circle(radius).at(from), ray.direction).map(|hit| black_box(hit).iter().len())
            }
            Kind::Box => query.in_box(Aabb::new(from, to)).map(|shapes| black_box(shapes).len()),
        };
        found.expect("the built-in queries are valid")
    }

    fn saved_bytes(&self) -> Option<usize> {
        Some(self.world.save().len())
    }

    fn checkpoint(&mut self) {
        self.world.checkpoint_into(self.checkpoint.get_or_insert_default());
    }

    fn restore(&mut self) {
        self.world.restore(self.checkpoint.as_ref().expect("a checkpoint comes first"));
    }

    fn frame(&self) -> Frame {
        let state = |body: BodyRef| State {
            at: body.at().into(),
            angle: body.angle(),
            center: body.center().into(),
            velocity: body.velocity().into(),
            spin: body.spin(),
            mass: body.mass(),
            inertia: body.inertia(),
            asleep: body.is_asleep(),
        };
        self.bodies.iter().map(|&id| self.world.body(id).ok().map(state)).collect()
    }

    fn phases(&self) -> impl Iterator<Item = (&'static str, Duration)> {
        self.world.profile().phases()
    }
}
