//! Slices, craters, fracture and blasts.

use carom::{Carve, Explosion, Fill, Fracture, Slice};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::World;
use crate::convert::{Description, Fields, Json, Point, ShapeLike, parse};
use crate::error::Result;
use crate::handles::{Body, BodyKey, Cut, Export};

/// Reads a cut from the keywords of a call, and the fields that it took by position.
fn describe<'py, T: DeserializeOwned>(
    description: &mut Description<'py>,
    options: Option<Fields<'_, 'py>>,
    given: Value,
) -> Result<T> {
    let mut fields = description.fields(options)?;
    if let Value::Object(given) = given {
        fields.extend(given);
    }
    parse(fields.into())
}

impl World {
    fn target(&self, body: Option<BodyKey>) -> Result<Option<carom::BodyKey>> {
        body.map(|body| Ok(body.id_in(self)?.into())).transpose()
    }
}

#[pymethods]
impl World {
    /// Cuts the dynamic bodies that a path of two or more points crosses, or only `body`.
    #[pyo3(signature = (path: "Points", *, body = None, **options: "Unpack[SliceOptions]"))]
    fn slice<'py>(
        slf: &Bound<'py, Self>,
        path: Json<'py>,
        body: Option<BodyKey>,
        options: Option<Fields<'_, 'py>>,
    ) -> Result<Vec<Cut>> {
        let description = &mut Description::default();
        let given = json!({ "path": description.field("path", &path.0)? });
        let slice = Slice { body: slf.get().target(body)?, ..describe(description, options, given)? };
        Ok(slf.get().edit(|world| world.slice(slice))?.export(slf))
    }

    /// Removes what a shape covers, at its place in the world, from every body or only from `body`.
    #[pyo3(signature = (shape, *, body = None, **options: "Unpack[CarveOptions]"))]
    fn carve<'py>(
        slf: &Bound<'py, Self>,
        shape: ShapeLike<'py>,
        body: Option<BodyKey>,
        options: Option<Fields<'_, 'py>>,
    ) -> Result<Vec<Cut>> {
        let shape = slf.get().tool(&shape)?;
        let options = describe(&mut Description::default(), options, json!({ "shape": carom::Shape::circle(1.0) }))?;
        let carve = Carve { shape, body: slf.get().target(body)?, ..options };
        Ok(slf.get().edit(|world| world.carve(carve))?.export(slf))
    }

    /// Adds to `body` what a shape covers, at its place in the world. A tile map's empty cells get `tile`, or `"#"`.
    #[pyo3(signature = (body, shape, *, tile = None))]
    fn fill(slf: &Bound<Self>, body: BodyKey, shape: ShapeLike, tile: Option<char>) -> Result<Option<Cut>> {
        let fill = Fill { tile, ..Fill::new(body.id_in(slf.get())?, slf.get().tool(&shape)?) };
        Ok(slf.get().edit(|world| world.fill(fill))?.export(slf))
    }

    /// Shatters a body into about this many pieces, which are smaller near the point `at`.
    #[pyo3(signature = (body, pieces, **options: "Unpack[FractureOptions]"))]
    fn fracture(slf: &Bound<Self>, body: BodyKey, pieces: u32, options: Option<Fields>) -> Result<Option<Cut>> {
        let options = describe(&mut Description::default(), options, json!({ "body": "", "pieces": pieces }))?;
        let fracture = Fracture { body: body.id_in(slf.get())?.into(), ..options };
        Ok(slf.get().edit(|world| world.fracture(fracture))?.export(slf))
    }

    /// Pushes the dynamic bodies within `radius` of a point, and returns them.
    ///
    /// Each unit of length that faces the blast gets `impulse`, fading to nothing at `radius`.
    #[pyo3(signature = (at, radius, impulse, *, layers = None))]
    fn explode(slf: &Bound<Self>, at: Point, radius: f32, impulse: f32, layers: Option<u32>) -> Result<Vec<Body>> {
        let blast = Explosion::new(at, radius, impulse).layers(layers.unwrap_or(u32::MAX));
        Ok(slf.get().edit(|world| world.explode(blast))?.export(slf))
    }

    /// A blade for a swipe over several frames, with the options of `slice`.
    #[pyo3(signature = (*, body = None, **options: "Unpack[SliceOptions]"))]
    fn blade(slf: &Bound<Self>, body: Option<BodyKey>, options: Option<Fields>) -> Result<Blade> {
        let options = describe(&mut Description::default(), options, json!({ "path": [] }))?;
        let slice = Slice { body: slf.get().target(body)?, ..options };
        Ok(Blade { world: slf.clone().unbind(), blade: carom::Blade::like(slice) })
    }
}

/// Follows a pointer from frame to frame, and cuts each body as it leaves it. `World.blade` makes one.
#[pyclass(module = "carom")]
pub struct Blade {
    world: Py<World>,
    blade: carom::Blade,
}

#[pymethods]
impl Blade {
    /// Moves the tip in a straight line to a point, or puts it down there. Call it on every frame of a swipe.
    fn move_to(&mut self, py: Python, point: Point) -> Result<Vec<Cut>> {
        Ok(self.world.get().edit(|world| self.blade.move_to(world, point))?.export(self.world.bind(py)))
    }

    /// Ends the swipe.
    fn lift(&mut self, py: Python) -> Result<Vec<Cut>> {
        Ok(self.world.get().edit(|world| self.blade.lift(world))?.export(self.world.bind(py)))
    }
}
