//! Adding, changing and removing a shape.

use std::mem::replace;

use serde_json::Value;

use super::ShapeRef;
use crate::base::check;
use crate::model::ShapePlace;
use crate::model::solid::Solid;
use crate::{BodyMut, Filter, Geometry, Result, Shape, ShapeId, World, limits};

/// A shape of a world, to change. It keeps its handle, and its body keeps its origin, joints and contacts.
///
/// A change wakes what it bears on; setting what is set already, a name or data does not. Each method fails, changing
/// nothing, where [adding](World::add) such a shape would.
///
/// ```
/// use carom::{Body, Geometry, Shape, World};
/// let mut world = World::new();
/// let body = world.add(Body::dynamic().with(Shape::rect(0.6, 1.0)))?;
/// let head = world.body_mut(body)?.add_shape(Shape::circle(0.2).at([0.0, 0.8]).name("head"))?;
/// world.shape_mut(head)?.set_geometry(Geometry::Circle { radius: 0.3 })?;
/// world.shape_mut(head)?.update(|shape| shape.at.y = 0.9)?;
/// assert_eq!(world.shape(head)?.bounds().max.y, 1.2);
/// world.remove_shape(head)?;
/// # Ok::<(), carom::Error>(())
/// ```
pub struct ShapeMut<'w> {
    world: &'w mut World,
    place: ShapePlace,
}

impl World {
    /// The shape with this handle, to change.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn shape_mut(&mut self, id: ShapeId) -> Result<ShapeMut<'_>> {
        Ok(ShapeMut { place: self.bodies.shapes.place(id)?, world: self })
    }

    /// Removes a shape from its body, whose other shapes keep their order. Its `end` events come with the next step.
    ///
    /// # Errors
    /// If the handle is stale.
    #[doc(alias = "destroy_shape", alias = "remove_collider")]
    pub fn remove_shape(&mut self, id: ShapeId) -> Result<()> {
        let place @ ShapePlace { body, index } = self.bodies.shapes.place(id)?;
        self.refit_shapes(body, index, vec![Solid::default()]);
        self.bodies.remove_shape(place);
        for &part in &self.bodies.records[body as usize].parts {
            let shape = self.parts.tags[part as usize].shape;
            if shape as usize > index {
                self.parts.set_shape(part, shape - 1);
            }
        }
        Ok(())
    }

    /// Checks a shape that is to take the place of so many parts, and splits it up.
    /// Returns the shape's solid, and the maps of its other materials with theirs, if it is a tile map.
    fn check_shape(&self, shape: &mut Shape, replaced: usize) -> Result<(Solid, Vec<(Shape, Solid)>)> {
        let with_solid = |map: Shape| Solid::new(&map, &self.tuning).map(|solid| (map, solid));
        let others: Vec<_> =
            shape.part_by_material(&self.tuning)?.into_iter().map(with_solid).collect::<Result<_>>()?;
        let solid = Solid::new(shape, &self.tuning)?;
        let added = others.iter().map(|other| &other.1).chain([&solid]).map(|solid| solid.convexes.len()).sum();
        self.check_room(added, replaced).map(|()| (solid, others))
    }

    fn append_shape(&mut self, body: u32, (shape, solid): (Shape, Solid)) -> ShapeId {
        let index = self.bodies.records[body as usize].shapes.len();
        let id = self.bodies.push_shape(body, shape);
        self.refit_shapes(body, index, vec![solid]);
        id
    }

    /// Cuts may have taken the world past the limit, and then only an edit that adds to it is refused.
    pub(crate) fn check_room(&self, added: usize, replaced: usize) -> Result<()> {
        let count = self.parts.len();
        check::count("shapes", count - replaced + added, "convex parts", limits::MAX_PARTS.max(count))
    }
}

impl BodyMut<'_> {
    /// Adds a shape after its others, and returns the shape's handle.
    #[doc(alias = "create_shape", alias = "create_fixture", alias = "add_collider")]
    pub fn add_shape(&mut self, mut shape: Shape) -> Result<ShapeId> {
        let (solid, others) = self.world.check_shape(&mut shape, 0)?;
        let id = self.world.append_shape(self.slot, (shape, solid));
        others.into_iter().for_each(|other| _ = self.world.append_shape(self.slot, other));
        Ok(id)
    }
}

/// The fields of a shape whose change calls for more than new materials.
#[derive(Clone, Copy)]
struct Role {
    filter: Filter,
    sensor: bool,
    density: f32,
}

impl Role {
    fn of(&Shape { filter, sensor, density, .. }: &Shape) -> Self {
        Self { filter, sensor, density }
    }
}

impl ShapeMut<'_> {
    /// The same shape, to read.
    pub fn get(&self) -> ShapeRef<'_> {
        ShapeRef { world: self.world, place: self.place }
    }

    /// Replaces all its fields.
    #[doc(alias = "replace")]
    pub fn set(&mut self, mut shape: Shape) -> Result<()> {
        let (ShapePlace { body, index }, old) = (self.place, self.world.bodies.shape(self.place));
        if (shape.at, shape.angle, &shape.geometry) == (old.at, old.angle, &old.geometry) {
            shape.check_material(&self.world.tuning)?;
            self.set_data(shape.data.clone())?;
            self.set_name(shape.name.as_deref());
            self.set_user_data(shape.user_data);
            return self.set_field(|shape| shape, shape);
        }
        let (solid, others) = self.world.check_shape(&mut shape, self.world.parts.count_of(self.get().id()))?;
        let before = Role::of(&replace(self.world.bodies.shape_mut(self.place), shape));
        self.part_if_unfit(before);
        self.world.refit_shapes(body, index, vec![solid]);
        others.into_iter().for_each(|other| _ = self.world.append_shape(body, other));
        Ok(())
    }

    /// Changes any of its fields, in a copy that is then [set](Self::set).
    pub fn update(&mut self, change: impl FnOnce(&mut Shape)) -> Result<()> {
        let mut shape = self.get().get().clone();
        change(&mut shape);
        self.set(shape)
    }

    /// Gives it another form or size. What it then overlaps is eased out of it.
    #[doc(alias = "resize", alias = "set_shape", alias = "set_radius")]
    pub fn set_geometry(&mut self, geometry: Geometry) -> Result<()> {
        self.set(self.get().with_geometry(geometry))
    }

    /// Sets its density, in kg/m².
    pub fn set_density(&mut self, density: f32) -> Result<()> {
        self.set_field(|shape| &mut shape.density, density)
    }

    /// Sets its coefficient of friction.
    pub fn set_friction(&mut self, friction: f32) -> Result<()> {
        self.set_field(|shape| &mut shape.friction, friction)
    }

    /// Sets the share of closing speed that a bounce gives back.
    #[doc(alias = "set_elasticity")]
    pub fn set_restitution(&mut self, restitution: f32) -> Result<()> {
        self.set_field(|shape| &mut shape.restitution, restitution)
    }

    /// Sets whether it only reports overlaps.
    pub fn set_sensor(&mut self, sensor: bool) -> Result<()> {
        self.set_field(|shape| &mut shape.sensor, sensor)
    }

    /// Sets which shapes it collides with. Touches that this rules out end with the next step.
    #[doc(alias = "set_collision_groups")]
    pub fn set_filter(&mut self, filter: Filter) -> Result<()> {
        self.set_field(|shape| &mut shape.filter, filter)
    }

    /// Gives it a name, or takes that away.
    pub fn set_name<'a>(&mut self, name: impl Into<Option<&'a str>>) {
        self.world.bodies.shape_mut(self.place).name = name.into().map(Into::into);
    }

    /// Attaches anything of your own.
    pub fn set_data(&mut self, data: impl Into<Value>) -> Result<()> {
        let data = data.into();
        check::data(&data).map(|()| self.world.bodies.shape_mut(self.place).data = data)
    }

    /// Attaches a number of your own.
    pub fn set_user_data(&mut self, user_data: u64) {
        self.world.bodies.shape_mut(self.place).user_data = user_data;
    }

    /// Makes a change that leaves its form and its pose as they are.
    fn set_field<T: PartialEq>(&mut self, field: fn(&mut Shape) -> &mut T, value: T) -> Result<()> {
        let shape = self.world.bodies.shape_mut(self.place);
        if *field(shape) == value {
            return Ok(());
        }
        let (before, old) = (Role::of(shape), replace(field(shape), value));
        shape.check_material(&self.world.tuning).inspect_err(|_| *field(shape) = old)?;
        let weighs_otherwise = (shape.density, shape.sensor) != (before.density, before.sensor);
        self.part_if_unfit(before);
        self.world.refit_material(self.place);
        if weighs_otherwise {
            self.world.reweigh(self.place.body);
        }
        Ok(())
    }

    /// Has its pairs found afresh, if it now meets other shapes than before or meets them in another way.
    fn part_if_unfit(&mut self, before: Role) {
        if (self.get().filter, self.get().sensor) != (before.filter, before.sensor) {
            self.world.renew_shape(self.place);
        }
    }
}
