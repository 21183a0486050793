//! Seeing a world: as an array, on a pygame surface, and in a notebook.

use carom::{Aabb, Vec2, YAxis};
use carom_picture::{Film, Picture};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::World;
use crate::convert::{Bytes, Json, Point, Reduced, array};
use crate::error::{Error, Result};

/// The longest side of a picture, in pixels: that of an 8K screen, and then some.
const MAX_SIDE: usize = 8192;
/// Pixels in a unit of the world, from a picture that holds the largest world to one of the smallest shape.
const SCALES: std::ops::RangeInclusive<f32> = 1e-10..=1e10;

/// What a picture shows, and how large it is. `World.view` makes one.
#[pyclass(frozen, module = "carom")]
pub struct View(carom_picture::View);

impl View {
    fn fit((width, height): (usize, usize), bounds: Aabb, y_axis: YAxis) -> Result<Self> {
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(Error::invalid(
                "size",
                format!("each side must be from 1 to {MAX_SIDE}, not {width} and {height}"),
            ));
        }
        let view = carom_picture::View::fit([width, height], bounds, y_axis);
        if !(bounds.min.is_finite() && bounds.max.is_finite() && SCALES.contains(&view.scale)) {
            return Err(Error::invalid("bounds", "must be two finite corners of a box that has a size"));
        }
        Ok(Self(view))
    }
}

#[pymethods]
impl View {
    /// The width and height, in pixels.
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.0.width, self.0.height)
    }

    /// Pixels in a unit of the world.
    #[getter]
    fn scale(&self) -> f32 {
        self.0.scale
    }

    /// The lowest and highest corners of the box that it shows.
    #[getter]
    fn bounds(&self) -> (Point, Point) {
        (Point(self.0.bounds().min), Point(self.0.bounds().max))
    }

    /// Where a point of the world is, in pixels from the top left corner.
    fn to_pixels(&self, point: Point) -> Point {
        Point(self.0.to_pixels(point.0))
    }

    /// The point of the world at a place in the picture, such as the pointer's.
    fn to_world(&self, pixel: Point) -> Point {
        Point(self.0.to_world(pixel.0))
    }

    fn __repr__(&self) -> String {
        format!("<View {}x{} scale={}>", self.0.width, self.0.height, self.0.scale)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Reduced<'py>> {
        Reduced::new::<Self>(py, (self.size(), self.0.scale, Point(self.0.center), self.0.y_axis == YAxis::Up))
    }

    #[staticmethod]
    fn _rebuild(size: (usize, usize), scale: f32, center: Point, is_y_up: bool) -> Self {
        let y_axis = if is_y_up { YAxis::Up } else { YAxis::Down };
        Self(carom_picture::View { width: size.0, height: size.1, scale, center: center.0, y_axis })
    }
}

impl World {
    fn snapshot(&self, alpha: f32) -> Result<Film> {
        self.with_state(|state| Ok(Film::snapshot(&state.engine, alpha, state.images.clone())))
    }

    fn still(&self, py: Python, view: Option<&View>, alpha: f32) -> Result<(Picture, carom_picture::View)> {
        let film = self.snapshot(alpha)?;
        let view = view.map_or_else(|| film.view(), |view| view.0);
        Ok((py.detach(|| film.still(view)), view))
    }

    /// A world in pixels lies on a surface as it is, and one in metres is fitted to it.
    fn view_for(&self, size: (usize, usize)) -> Result<View> {
        let is_in_pixels = self.read(|world| Ok(world.settings().pixels_per_meter != 1.0))?;
        let own_pixels = (Point(Vec2::ZERO), Point(Vec2::new(size.0 as f32, size.1 as f32)));
        self.view(Some(size), is_in_pixels.then_some(own_pixels))
    }
}

#[pymethods]
impl World {
    /// A view of `size` pixels that shows the box between two corners. By default both suit the bodies as they lie now.
    #[pyo3(signature = (size = None, bounds = None))]
    fn view(&self, size: Option<(usize, usize)>, bounds: Option<(Point, Point)>) -> Result<View> {
        let (y_axis, bounds) = (self.read(|world| Ok(world.settings().y_axis))?, bounds.map(|(a, b)| (a.0, b.0)));
        let bounds = bounds.map(|(a, b)| if a.is_nan() || b.is_nan() { Aabb::EMPTY } else { Aabb::around([a, b]) });
        if let (Some(size), Some(bounds)) = (size, bounds) {
            return View::fit(size, bounds, y_axis);
        }
        let usual = self.snapshot(1.0)?.view();
        View::fit(size.unwrap_or((usual.width, usual.height)), bounds.unwrap_or(usual.bounds()), y_axis)
    }

    /// A picture of it, as RGB bytes with the shape `(height, width, 3)`. `alpha` is as for `poses_between`.
    #[pyo3(signature = (view = None, *, alpha = 1.0))]
    fn render<'py>(&self, py: Python<'py>, view: Option<&View>, alpha: f32) -> Result<Bytes<'py>> {
        let (picture, view) = self.still(py, view, alpha)?;
        array(py, picture.rgb().into_flattened(), &[view.height, view.width, 3]).map(Bytes)
    }

    /// Draws it on a pygame surface. With `clear=False`, what is there already shows between the bodies.
    ///
    /// With no view, a world in pixels is drawn at its own coordinates, and one in metres is fitted to the surface.
    #[pyo3(signature = (surface: "pygame.Surface", view = None, *, alpha = 1.0, clear = true))]
    fn draw(&self, surface: Json, view: Option<&View>, alpha: f32, clear: bool) -> Result {
        let (py, Json(surface)) = (surface.0.py(), surface);
        let view = match view {
            Some(view) => view.0,
            None => self.view_for(surface.call_method0("get_size")?.extract()?)?.0,
        };
        let film = self.snapshot(alpha)?;
        let picture = py.detach(|| if clear { film.still(view) } else { film.overlay(view) });
        let pixels = (PyBytes::new(py, picture.indices()), (view.width, view.height), "P");
        let layer = py.import("pygame.image")?.call_method1("frombuffer", pixels)?;
        layer.call_method1("set_palette", (picture.palette().map(<(u8, u8, u8)>::from).to_vec(),))?;
        if !clear {
            layer.call_method1("set_colorkey", (Picture::BACKGROUND,))?;
        }
        surface.call_method1("blit", (layer, (0, 0)))?;
        Ok(())
    }

    /// Films the next `steps` steps, in a copy: the world itself stays as it is. By default the view follows the action.
    #[pyo3(signature = (steps, view = None) -> "Film")]
    fn film<'py>(&self, py: Python<'py>, steps: u64, view: Option<&View>) -> Result<Json<'py>> {
        let copy = self.copy()?;
        let gif = copy.with_state_mut(|state| {
            let (world, images) = (&mut state.engine, state.images.clone());
            let mut film = Film::new(world, steps, &world.script().cloned().collect::<Vec<_>>(), images);
            for step in 1..=steps {
                py.check_signals()?;
                py.detach(|| world.step());
                world.take_script_error().map_or(Ok(()), Err)?;
                film.watch(world, step == steps);
            }
            let view = view.map_or_else(|| film.view(), |view| view.0);
            Ok(crate::batch::on_all_cores(py, || film.gif(view, drop))??)
        })?;
        Ok(Json(py.import("carom.film")?.call_method1("Film", (PyBytes::new(py, &gif),))?))
    }

    /// How a notebook shows it.
    fn _repr_png_<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &self.still(py, None, 1.0)?.0.png()?))
    }
}
