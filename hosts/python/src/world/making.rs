//! Making a world from settings, a scene or a save.

use std::path::PathBuf;

use carom::Scene;
use carom_picture::Images;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyMapping};

use super::{State, World};
use crate::convert::{Description, Fields, Json, NamedImages, Textures, hinted, parse};
use crate::error::{Error, Result, guarded};
use crate::files::read_scene;

hinted! {
    SceneLike = "Mapping[str, Any] | str | PathLike[str]";
}

#[pymethods]
impl World {
    #[new]
    #[pyo3(signature = (**settings: "Unpack[Settings]"))]
    fn new(settings: Option<Fields>) -> Result<Self> {
        let settings = parse(Description::default().fields(settings)?.into())?;
        Ok(State::new(carom::World::with_settings(settings)?, Images::default()).into())
    }

    /// The world of a scene: a dict, or the path of a scene file or a level.
    ///
    /// A sprite's image is the one of that name in `images`, or else a file, which is found from the scene's own.
    #[staticmethod]
    #[pyo3(signature = (scene, *, images = None))]
    pub fn from_scene<'py>(scene: SceneLike<'py>, images: Option<NamedImages<'py>>) -> Result<Self> {
        let (SceneLike(source), mut description) = (scene, Description::default());
        let py = source.py();
        let (mut scene, path): (Scene, _) = if source.cast::<PyMapping>().is_ok() {
            (parse(description.field("scene", &source)?)?, PathBuf::new())
        } else {
            let path = path_of(&source, "scene", "a dict or a path")?;
            (py.detach(|| read_scene(&path))?, path)
        };
        let mut loaded = Images::default();
        description.textures.extend(images)?;
        description.textures.load(&mut loaded, scene.sprites_mut(), &path)?;
        let engine = py.detach(|| guarded(|| Ok(carom::World::from_scene(&scene))))?;
        // A file's fields keep the file's spelling.
        let in_file = |error| {
            if path.as_os_str().is_empty() { Error::from(error) } else { Error::invalid(path.display(), error) }
        };
        Ok(State::new(engine.map_err(in_file)?, loaded).into())
    }

    /// The world of a save, given as bytes or as a path. It may be from `save`, the command or any other binding.
    ///
    /// A save has no colours. To draw its sprites, pass the `images` of the world that wrote it.
    #[staticmethod]
    #[pyo3(signature = (save: "bytes | str | PathLike[str]", *, images = None))]
    pub fn load<'py>(save: Json<'py>, images: Option<NamedImages<'py>>) -> Result<Self> {
        let (Json(save), mut textures, mut loaded) = (save, Textures::default(), Images::default());
        let engine = match save.cast::<PyBytes>() {
            Ok(bytes) => guarded(|| Ok(carom::World::load(bytes.as_bytes())?))?,
            Err(_) => {
                let path = path_of(&save, "save", "bytes or a path")?;
                let bytes = crate::files::read(&path)?;
                guarded(|| Ok(carom::World::load(&bytes)?)).map_err(|error| error.within(save.py(), path.display()))?
            }
        };
        textures.extend(images)?;
        textures.store(&mut loaded)?;
        Ok(State::new(engine, loaded).into())
    }
}

fn path_of(source: &Bound<PyAny>, name: &str, expected: &str) -> Result<PathBuf> {
    let kind = source.get_type().name()?;
    source.extract().map_err(|_| Error::wrong_type(name, format!("expected {expected}, not {kind}")))
}
