//! Checks a script before it runs, so that a fault in its last entry is found at once.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::base::check;
use crate::model::mass::GivenMass;
use crate::model::solid::Solid;
use crate::model::tuning::Tuning;
use crate::world::body::check_scale;
use crate::{
    Action, AddShape, Body, BodyKey, Error, RemoveShape, Result, SetBody, SetShape, Settings, Shape, World, limits,
};

/// What the entries so far will have made of a scene, cuts apart.
pub(super) struct Rehearsal<'a> {
    /// The shapes of each body that has a name.
    bodies: FxHashMap<&'a str, Cow<'a, [Shape]>>,
    settings: Settings,
    tuning: &'a Tuning,
}

impl<'a> Rehearsal<'a> {
    pub fn new(world: &'a World) -> Self {
        let bodies = world.bodies().filter_map(|body| Some((body.name()?, body.shapes().into())));
        Self { bodies: bodies.collect(), settings: world.settings, tuning: &world.tuning }
    }

    pub fn perform(&mut self, action: &'a Action) -> Result<()> {
        let tuning = self.tuning;
        let (field, outcome) = match action {
            Action::Add(body) => ("add", self.add(body)),
            Action::AddJoint(joint) => (
                "addJoint",
                self.need("a", Some(&joint.a)).and(self.need("b", Some(&joint.b))).and(joint.check(tuning)),
            ),
            Action::Remove(name) => {
                return self.bodies.remove(name.as_str()).map(drop).ok_or_else(|| Error::no_body("remove", name));
            }
            Action::Ignore(names) => return self.need_two("ignore", names),
            Action::Unignore(names) => return self.need_two("unignore", names),
            Action::Set(set) => ("set", self.set(set)),
            Action::AddShape(add) => ("addShape", self.add_shape(add)),
            #[cfg(feature = "json")]
            Action::SetShape(set) => ("setShape", self.set_shape(set)),
            Action::RemoveShape(remove) => ("removeShape", self.remove_shape(remove)),
            Action::SetWorld(set) => ("setWorld", Tuning::new(&set.over(self.settings)).map(drop)),
            #[cfg(feature = "cutting")]
            Action::Slice(slice) => ("slice", self.need("body", slice.body.as_ref()).and(slice.check(tuning))),
            #[cfg(feature = "cutting")]
            Action::Carve(carve) => {
                ("carve", self.need("body", carve.body.as_ref()).and(carve.check(tuning).map(drop)))
            }
            #[cfg(feature = "cutting")]
            Action::Fill(fill) => ("fill", self.need("body", Some(&fill.body)).and(fill.check(tuning).map(drop))),
            #[cfg(feature = "cutting")]
            Action::Fracture(fracture) => {
                ("fracture", self.need("body", Some(&fracture.body)).and(fracture.check(tuning)))
            }
            #[cfg(feature = "cutting")]
            Action::Explode(explosion) => ("explode", explosion.check(tuning)),
            #[cfg(not(all(feature = "cutting", feature = "json")))]
            other => return Err(other.missing_feature()),
        };
        outcome.map_err(|error| error.within(field))
    }

    fn need(&self, field: &str, key: Option<&BodyKey>) -> Result<()> {
        match key {
            Some(BodyKey::Name(name)) if !self.bodies.contains_key(name.as_str()) => Err(Error::no_body(field, name)),
            _ => Ok(()),
        }
    }

    fn need_two(&self, field: &str, names: &[String; 2]) -> Result<()> {
        match names.iter().find(|name| !self.bodies.contains_key(name.as_str())) {
            Some(name) => Err(Error::no_body(field, name)),
            None if names[0] == names[1] => Err(Error::ignores_itself()),
            None => Ok(()),
        }
    }

    fn shapes_of(&mut self, body: &str) -> Result<&mut Cow<'a, [Shape]>> {
        self.bodies.get_mut(body).ok_or_else(|| Error::no_body("body", body))
    }

    fn add(&mut self, body: &'a Body) -> Result<()> {
        let mut added = body.clone();
        added.check(self.tuning, 0, limits::MAX_PARTS)?;
        match body.name.as_deref() {
            Some(name) if self.bodies.insert(name, added.shapes.into()).is_some() => Err(Error::name_taken(name)),
            _ => Ok(()),
        }
    }

    fn set(&mut self, set: &SetBody) -> Result<()> {
        let (tuning, shapes) = (self.tuning, self.shapes_of(&set.body)?);
        if let Some(scale) = set.scale.map(check_scale).transpose()? {
            *shapes = Shape::scale_all(shapes, scale, tuning)?.0.into();
        }
        GivenMass { mass: set.mass, center: set.center_of_mass, inertia: set.inertia }.check(tuning)?;
        check::within("gravityScale", set.gravity_scale.unwrap_or_default(), limits::MAX_FACTOR)?;
        tuning.check_point("at", set.at.unwrap_or_default())?;
        check::finite("angle", set.angle.unwrap_or_default())?;
        tuning.check_velocity("velocity", set.velocity.unwrap_or_default())?;
        check::within("spin", set.spin.unwrap_or_default(), limits::MAX_SPIN).map(drop)
    }

    fn add_shape(&mut self, AddShape { body, shape }: &AddShape) -> Result<()> {
        let mut own = shape.clone();
        let others = Solid::new(shape, self.tuning).and_then(|_| own.part_by_material(self.tuning));
        let others = others.map_err(|error| error.within("shape"))?;
        self.shapes_of(body).map(|shapes| shapes.to_mut().extend([own].into_iter().chain(others)))
    }

    #[cfg(feature = "json")]
    fn set_shape(&mut self, SetShape { body, shape, to }: &SetShape) -> Result<()> {
        check::data(to).map_err(|error| error.within("to"))?;
        let (tuning, shapes) = (self.tuning, self.shapes_of(body)?.to_mut());
        let index = shape.find(shapes)?;
        shapes[index] = shapes[index].with_fields(to)?;
        Solid::new(&shapes[index], tuning).map(drop).map_err(|error| error.within("to"))
    }

    fn remove_shape(&mut self, RemoveShape { body, shape }: &RemoveShape) -> Result<()> {
        let shapes = self.shapes_of(body)?.to_mut();
        shape.find(shapes).map(|index| _ = shapes.remove(index))
    }
}
