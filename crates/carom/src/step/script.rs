//! Builds a world from a scene, and runs the scene's script.

use rustc_hash::FxHashSet;

use crate::base::check;
use crate::base::sort;
use crate::model::Script;
use crate::model::tuning::Tuning;
use crate::world::profile::Stopwatch;
use crate::{Action, BodyKey, Error, Result, Scene, ScriptEntry, SetBody, World, limits, scene};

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
        let mut names = scene.bodies.iter().filter_map(|body| body.name.as_deref()).collect();
        for &(index, entry) in &entries {
            rehearse(&entry.action, &mut names, &world.tuning).map_err(|error| in_entry(error, index))?;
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
        self.log.report_cuts();
    }

    fn perform(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Add(body) => self.add(body).map(drop).map_err(|error| error.within("add")),
            Action::AddJoint(joint) => self.add_joint(joint).map(drop).map_err(|error| error.within("addJoint")),
            Action::Remove(name) => self.remove(self.find(&name).ok_or_else(|| Error::no_body("remove", &name))?),
            Action::Set(set) => self.set_body(&set),
            Action::Ignore(names) => self.ignore_named("ignore", &names, true),
            Action::Unignore(names) => self.ignore_named("unignore", &names, false),
            Action::Slice(slice) => self.slice(slice).map(drop).map_err(|error| error.within("slice")),
            Action::Carve(carve) => self.carve(carve).map(drop).map_err(|error| error.within("carve")),
            Action::Fracture(fracture) => self.fracture(fracture).map(drop).map_err(|error| error.within("fracture")),
            Action::Explode(explosion) => self.explode(explosion).map(drop).map_err(|error| error.within("explode")),
        }
    }

    fn ignore_named(&mut self, field: &str, names: &[String; 2], is_ignored: bool) -> Result<()> {
        let [a, b] = names.each_ref().map(|name| self.find(name).ok_or_else(|| Error::no_body(field, name)));
        self.set_ignored(a?, b?, is_ignored)
    }

    fn set_body(&mut self, set: &SetBody) -> Result<()> {
        let mut body = self.body_mut(self.find(&set.body).ok_or_else(|| Error::no_body("set.body", &set.body))?)?;
        set.at.map_or(Ok(()), |at| body.set_at(at))?;
        set.angle.map_or(Ok(()), |angle| body.set_angle(angle))?;
        set.velocity.map_or(Ok(()), |velocity| body.set_velocity(velocity))?;
        set.spin.map_or(Ok(()), |spin| body.set_spin(spin))
    }
}

fn in_entry(error: Error, index: usize) -> Error {
    error.within(format_args!("script[{index}]"))
}

/// Checks an action ahead of its time, given the names that bodies will have by then, and brings those up to date.
fn rehearse<'a>(action: &'a Action, names: &mut FxHashSet<&'a str>, tuning: &Tuning) -> Result<()> {
    let need = |field: &str, name: &str| if names.contains(name) { Ok(()) } else { Err(Error::no_body(field, name)) };
    let need_key = |field: &str, key: Option<&BodyKey>| match key {
        Some(BodyKey::Name(name)) => need(field, name),
        _ => Ok(()),
    };
    match action {
        Action::Add(body) => {
            body.check(tuning, 0, limits::MAX_PARTS).map_err(|error| error.within("add"))?;
            match body.name.as_deref() {
                Some(name) if !names.insert(name) => Err(Error::name_taken(name).within("add")),
                _ => Ok(()),
            }
        }
        Action::AddJoint(joint) => {
            need_key("addJoint.a", Some(&joint.a))?;
            need_key("addJoint.b", Some(&joint.b))?;
            joint.check(tuning).map_err(|error| error.within("addJoint"))
        }
        Action::Remove(name) => need("remove", name).map(|()| _ = names.remove(name.as_str())),
        Action::Set(set) => {
            need("set.body", &set.body)?;
            tuning.check_point("set.at", set.at.unwrap_or_default())?;
            check::finite("set.angle", set.angle.unwrap_or_default())?;
            tuning.check_velocity("set.velocity", set.velocity.unwrap_or_default())?;
            check::within("set.spin", set.spin.unwrap_or_default(), limits::MAX_SPIN).map(drop)
        }
        Action::Ignore([a, b]) | Action::Unignore([a, b]) if a == b => Err(Error::ignores_itself()),
        Action::Ignore([a, b]) => need("ignore", a).and(need("ignore", b)),
        Action::Unignore([a, b]) => need("unignore", a).and(need("unignore", b)),
        Action::Slice(slice) => {
            need_key("body", slice.body.as_ref()).and(slice.check(tuning)).map_err(|error| error.within("slice"))
        }
        Action::Carve(carve) => need_key("body", carve.body.as_ref())
            .and(carve.check(tuning).map(drop))
            .map_err(|error| error.within("carve")),
        Action::Fracture(fracture) => {
            need_key("body", Some(&fracture.body)).and(fracture.check(tuning)).map_err(|error| error.within("fracture"))
        }
        Action::Explode(explosion) => explosion.check(tuning).map_err(|error| error.within("explode")),
    }
}
