//! Times operations through Carom's Rust interface.

use std::error::Error;
use std::hint::black_box;

use bench_protocol::calls::{Timing, time};
use bench_protocol::operations::{Call, Edit, Subject};
use carom::geometry::{Image, Mask, Placement};
use carom::{Aabb, Body, BodyId, BodyType, Checkpoint, Filter, Geometry, Ray, Scene, Shape, Sprite, Vec2, World};

struct Inputs<'a> {
    scene: &'a str,
    image: Image<'a>,
    mask: Option<Mask>,
    save: Vec<u8>,
}

struct State {
    world: World,
    bodies: Vec<BodyId>,
    checkpoint: Checkpoint,
}

pub fn timings() -> Result<Vec<Timing>, Box<dyn Error>> {
    let subject: Subject<String, Body> = serde_json::from_slice(&bench_protocol::read_input()?)?;
    let (pixels, side) = match subject.image {
        Some((file, side)) => (std::fs::read(file)?, side),
        None => Default::default(),
    };
    let image = Image::rgba(&pixels, side, side);
    let mut inputs =
        Inputs { scene: &subject.scene, image, mask: Mask::new(image, Sprite::THRESHOLD).ok(), save: Vec::new() };
    let mut world = inputs.open()?;
    world.step();
    inputs.save = world.save();
    let bodies: Vec<_> = world.bodies().map(|body| body.id()).collect();
    let prepare = || State { world: world.clone(), bodies: bodies.clone(), checkpoint: Checkpoint::default() };
    let perform = |state: &mut State, call: &Call<Body>| inputs.perform(state, call).expect("the calls are valid");
    Ok(subject.operations.iter().map(|(name, calls)| time(name, calls, prepare, perform)).collect())
}

impl Inputs<'_> {
    fn open(&self) -> carom::Result<World> {
        let mut scene = Scene::from_json(self.scene)?;
        scene.sprites_mut().try_for_each(|sprite| sprite.load(self.image))?;
        World::from_scene(&scene)
    }

    /// Returns how much the call found or made.
    fn perform(&self, State { world, bodies, checkpoint }: &mut State, call: &Call<Body>) -> carom::Result<usize> {
        Ok(match *call {
            Call::Add(ref body) => world.add(body.clone()).map(|_| 1)?,
            Call::Remove(body) => world.remove(bodies[body]).map(|()| 1)?,
            Call::Move(body, at) => world.body_mut(bodies[body])?.set_at(at).map(|()| 1)?,
            Call::Edit(body, change) => edit(world, bodies[body], change).map(|()| 1)?,
            Call::Ray([from, to]) => black_box(world.query().cast_ray(Ray::between(from, to))?).iter().len(),
            Call::Box([min, max]) => world.query().in_box(Aabb::new(min, max))?.len(),
            Call::Slice(ends) => world.slice(ends)?.len(),
            Call::Crater(radius, at) => world.carve(Shape::circle(radius).at(at))?.len(),
            Call::Open => self.open()?.counts().bodies,
            Call::Save => world.save().len(),
            Call::Load => World::load(&self.save)?.counts().bodies,
            Call::Rollback => {
                world.checkpoint_into(checkpoint);
                world.restore(checkpoint);
                1
            }
            Call::Mask(frame) => Mask::new(self.image.frame(frame), Sprite::THRESHOLD)?.count() as usize,
            Call::Overlap(at, angle) => {
                let placement = Placement::new(at, angle, Vec2::ONE, Vec2::ZERO);
                self.mask.iter().filter(|mask| mask.overlaps(mask, placement)).count()
            }
        })
    }
}

fn edit(world: &mut World, id: BodyId, edit: Edit) -> carom::Result<()> {
    let (shapes, body_type) = world.body(id).map(|body| (body.shape_ids(), body.body_type()))?;
    match edit {
        Edit::Radius(shape, radius) => world.shape_mut(shapes[shape])?.set_geometry(Geometry::Circle { radius })?,
        Edit::Friction(shape, friction) => world.shape_mut(shapes[shape])?.set_friction(friction)?,
        Edit::Density(shape, density) => world.shape_mut(shapes[shape])?.set_density(density)?,
        Edit::Layers(shape, layers) => {
            world.shape_mut(shapes[shape])?.set_filter(Filter { layers, ..Filter::default() })?
        }
        Edit::AddAndRemove(radius) => {
            let shape = world.body_mut(id)?.add_shape(Shape::circle(radius))?;
            world.remove_shape(shape)?;
        }
        Edit::Retype => {
            let mut body = world.body_mut(id)?;
            [BodyType::Kinematic, body_type].into_iter().for_each(|body_type| body.set_type(body_type));
        }
        Edit::Reenable => {
            let mut body = world.body_mut(id)?;
            [false, true].into_iter().for_each(|enabled| body.set_enabled(enabled));
        }
        Edit::Mass(mass) => world.body_mut(id)?.set_mass(mass)?,
    }
    Ok(())
}
