//! Builds a world from a scene, and runs the scene's script.

use super::rehearsal::Rehearsal;
use crate::base::sort;
use crate::model::Script;
use crate::world::profile::Stopwatch;
use crate::{
    Action, AddShape, BodyMut, Error, RemoveShape, Result, Scene, ScriptEntry, SetBody, SetShape, ShapeId, ShapeKey,
    World, scene,
};

impl World {
    /// A world with the settings, bodies and joints of `scene`. It keeps the script, and has run its entries for step 0.
    ///
    /// # Errors
    /// If anything in the scene is invalid, script entries included. The error gives its path.
    pub fn from_scene(scene: &Scene) -> Result<Self> {
        scene::check_version(scene.version)?;
        let mut world = Self::with_settings(scene.world).map_err(|error| error.within("world"))?;
        for (index, body) in scene.bodies.iter().enumerate() {
            world.add(body.clone()).map_err(|error| error.within(format_args!("bodies[{index}]")))?;
        }
        for (index, joint) in scene.joints.iter().enumerate() {
            world.add_joint(joint.clone()).map_err(|error| error.within(format_args!("joints[{index}]")))?;
        }
        for (index, names) in scene.ignore.iter().enumerate() {
            world.ignore_named(&format!("ignore[{index}]"), names, true)?;
        }
        let mut entries: Vec<_> = scene.script.iter().enumerate().collect();
        sort::by_key(&mut entries, |(_, entry)| entry.step);
        let mut rehearsal = Rehearsal::new(&world);
        for &(index, entry) in &entries {
            rehearsal.perform(&entry.action).map_err(|error| in_entry(error, index))?;
        }
        world.script = Script::new(entries.into_iter().map(|(index, entry)| (index, entry.clone())).collect());
        let mut watch = Stopwatch::start(true);
        world.run_script();
        world.profile.script = watch.lap();
        world.take_script_error().map_or(Ok(world), Err)
    }

    /// The first script entry that has failed since this was last called. One fails only if the world is full, or has been
    /// changed behind the script's back, as by removing a body that it names. It then changes nothing, and the rest go on.
    pub fn take_script_error(&mut self) -> Option<Error> {
        self.script.error.take()
    }

    /// The entries of the script that have yet to run, soonest first.
    pub fn script(&self) -> impl ExactSizeIterator<Item = &ScriptEntry> {
        self.script.remaining().iter().map(|(_, entry)| entry)
    }

    pub(crate) fn run_script(&mut self) {
        while let Some((index, entry)) =
            self.script.remaining().first().filter(|(_, entry)| entry.step <= self.steps).cloned()
        {
            self.script.done += 1;
            if let Err(error) = self.perform(entry.action) {
                self.script.error.get_or_insert(in_entry(error, index));
            }
        }
        self.log.report_bodies(&mut self.bodies);
    }

    fn perform(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Add(body) => self.add(body).map(drop).map_err(|error| error.within("add")),
            Action::AddJoint(joint) => self.add_joint(joint).map(drop).map_err(|error| error.within("addJoint")),
            Action::Remove(name) => self.remove(self.find(&name).ok_or_else(|| Error::no_body("remove", &name))?),
            Action::Set(set) => self.set_body(&set).map_err(|error| error.within("set")),
            Action::AddShape(add) => self.add_shape(add).map_err(|error| error.within("addShape")),
            #[cfg(feature = "json")]
            Action::SetShape(set) => self.set_shape(&set).map_err(|error| error.within("setShape")),
            Action::RemoveShape(RemoveShape { body, shape }) => {
                self.remove_shape(self.named_shape(&body, &shape).map_err(|error| error.within("removeShape"))?)
            }
            Action::SetWorld(set) => {
                self.set_settings(set.over(self.settings)).map_err(|error| error.within("setWorld"))
            }
            Action::Ignore(names) => self.ignore_named("ignore", &names, true),
            Action::Unignore(names) => self.ignore_named("unignore", &names, false),
            #[cfg(feature = "cutting")]
            Action::Slice(slice) => self.slice(slice).map(drop).map_err(|error| error.within("slice")),
            #[cfg(feature = "cutting")]
            Action::Carve(carve) => self.carve(carve).map(drop).map_err(|error| error.within("carve")),
            #[cfg(feature = "cutting")]
            Action::Fill(fill) => self.fill(fill).map(drop).map_err(|error| error.within("fill")),
            #[cfg(feature = "cutting")]
            Action::Fracture(fracture) => self.fracture(fracture).map(drop).map_err(|error| error.within("fracture")),
            #[cfg(feature = "cutting")]
            Action::Explode(explosion) => self.explode(explosion).map(drop).map_err(|error| error.within("explode")),
            #[cfg(not(all(feature = "cutting", feature = "json")))]
            other => Err(other.missing_feature()),
        }
    }

    fn ignore_named(&mut self, field: &str, names: &[String; 2], is_ignored: bool) -> Result<()> {
        let [a, b] = names.each_ref().map(|name| self.find(name).ok_or_else(|| Error::no_body(field, name)));
        self.set_ignored(a?, b?, is_ignored)
    }

    fn named_body(&mut self, name: &str) -> Result<BodyMut<'_>> {
        self.body_mut(self.find(name).ok_or_else(|| Error::no_body("body", name))?)
    }

    fn named_shape(&self, name: &str, key: &ShapeKey) -> Result<ShapeId> {
        let body = self.body(self.find(name).ok_or_else(|| Error::no_body("body", name))?)?;
        Ok(body.shape_ids()[key.find(body.shapes())?])
    }

    fn add_shape(&mut self, AddShape { body, shape }: AddShape) -> Result<()> {
        self.named_body(&body)?.add_shape(shape).map(drop).map_err(|error| error.within("shape"))
    }

    #[cfg(feature = "json")]
    fn set_shape(&mut self, set: &SetShape) -> Result<()> {
        let mut shape = self.shape_mut(self.named_shape(&set.body, &set.shape)?)?;
        shape.set(shape.get().with_fields(&set.to)?).map_err(|error| error.within("to"))
    }

    /// The scale comes first, since it alone can fail once it has been rehearsed, and the motion last.
    fn set_body(&mut self, set: &SetBody) -> Result<()> {
        let mut body = self.named_body(&set.body)?;
        set.scale.map_or(Ok(()), |scale| body.scale(scale))?;
        set.body_type.into_iter().for_each(|body_type| body.set_type(body_type));
        set.enabled.into_iter().for_each(|enabled| body.set_enabled(enabled));
        set.lock_rotation.into_iter().for_each(|lock| body.set_lock_rotation(lock));
        let [x, y] = body.get().lock_axes();
        body.set_lock_axes([set.lock_x.unwrap_or(x), set.lock_y.unwrap_or(y)]);
        set.mass.map_or(Ok(()), |mass| body.set_mass(mass))?;
        set.center_of_mass.map_or(Ok(()), |center| body.set_center_of_mass(center))?;
        set.inertia.map_or(Ok(()), |inertia| body.set_inertia(inertia))?;
        set.gravity_scale.map_or(Ok(()), |scale| body.set_gravity_scale(scale))?;
        set.at.map_or(Ok(()), |at| body.set_at(at))?;
        set.angle.map_or(Ok(()), |angle| body.set_angle(angle))?;
        set.velocity.map_or(Ok(()), |velocity| body.set_velocity(velocity))?;
        set.spin.map_or(Ok(()), |spin| body.set_spin(spin))
    }
}

#[cfg(not(all(feature = "cutting", feature = "json")))]
impl Action {
    /// The error for an action that the crate was built without.
    pub(super) fn missing_feature(&self) -> Error {
        let feature = if matches!(self, Self::SetShape(_)) { "json" } else { "cutting" };
        Error::invalid("action", format!("needs Carom's `{feature}` feature"))
    }
}

fn in_entry(error: Error, index: usize) -> Error {
    error.within(format_args!("script[{index}]"))
}
