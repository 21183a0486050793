//! `carom run`: simulates a scene, reports on it and draws it.

mod destination;
mod events;
mod report;
mod timing;

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use carom::{Scene, ScriptEntry, Simd, World};

use crate::convert::{self, LevelArgs};
use crate::files::{self, InFile};
use crate::output;
use crate::pixels;
use crate::progress::Progress;
use carom_picture::{Film, Images};
use destination::Destination;
use events::EventLog;
use timing::Timing;

const SHOWCASE: &str = include_str!("../../showcase.json");

/// How long a scene runs by default, in seconds, unless it comes to rest sooner or its script needs longer.
const USUAL_SECONDS: f64 = 10.0;
/// How long a run goes on by default after the last script entry, in seconds, to show what came of it.
const AFTERMATH_SECONDS: f64 = 2.0;
/// The longest default run, in seconds, so that a script entry in the far future does not make it endless.
const LONGEST_SECONDS: f64 = 600.0;

/// Simulate a scene, report on it and draw it
#[derive(clap::Args, Default)]
pub struct Args {
    /// The scene's JSON file, a level from Tiled, LDtk or an SVG editor, or a save to go on from [default: the showcase]
    scene: Option<PathBuf>,
    /// Steps to run [default: 10 seconds, more for a long script, less if all comes to rest]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    steps: Option<u64>,
    /// Draw the run as a .gif, or its end as a .png [default: SCENE.gif in this folder; none with --json]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Save the world as it is after the last step
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print the last step's state as a line of JSON, in place of the summary
    #[arg(long)]
    json: bool,
    /// Also print a line at the start and after each K-th step
    #[arg(long, value_name = "K", requires = "json")]
    every: Option<NonZeroU64>,
    /// Add to each line the events since the line before
    #[arg(long, requires = "json")]
    events: bool,
    /// Threads to simulate on; the result is the same [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// sse2, avx2, avx512 or neon; the result is the same [default: the best available]
    #[arg(long, value_name = "SET")]
    simd: Option<Simd>,
    #[command(flatten)]
    level: LevelArgs,
}

impl Args {
    /// What the scene is called in messages, and its picture after.
    fn source(&self) -> &Path {
        self.scene.as_deref().unwrap_or(Path::new("showcase"))
    }
}

pub fn main(args: &Args) -> Result<()> {
    let destination = match &args.out {
        Some(path) => Some(Destination::named(path)?),
        None => (!args.json).then(|| Destination::after(args.source())),
    };
    args.save.as_deref().map(|path| check_save_path(path, args)).transpose()?;
    let mut run = Run::start(args, destination.is_some())?;
    run.simulate()?;
    args.save.as_deref().map(|path| files::write(path, &run.world.save())).transpose()?;
    let picture = destination.zip(run.film).map(|(destination, film)| destination.write(&film)).transpose()?;
    if args.json { Ok(()) } else { output::line(report::summary(args.source(), &run.world, &run.timing, picture)) }
}

/// A save may replace an older one, but a slip must not cost the user a scene or any other file.
fn check_save_path(path: &Path, args: &Args) -> Result<()> {
    files::check_writable(path)?;
    let is_other = |bytes: Vec<u8>| !bytes.is_empty() && !is_save(path, &bytes);
    ensure!(
        !(path.is_file() && is_other(files::read_bytes(path)?)),
        "{}: this file is not a save, so it is not replaced",
        path.display()
    );
    ensure!(args.out.as_deref() != Some(path), "{}: --save and --out name the same file", path.display());
    Ok(())
}

/// The name counts too, so that a save whose first bytes are damaged is not called bad JSON.
fn is_save(path: &Path, bytes: &[u8]) -> bool {
    World::is_save(bytes) || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("carom"))
}

/// The world to run, its script, and the images of its sprites. A save holds their pixels' shapes, but no colours.
fn open(args: &Args) -> Result<(World, Vec<ScriptEntry>, Images)> {
    let path = args.source();
    let bytes = args.scene.as_deref().map_or(Ok(SHOWCASE.into()), files::read_bytes)?;
    if let Some(level) = args.level.open(path, &bytes)? {
        return Ok((convert::world_of(&level).in_file(path)?, Vec::new(), Images::default()));
    }
    if is_save(path, &bytes) {
        let world = World::load(&bytes).in_file(path)?;
        let script = world.script().cloned().collect();
        return Ok((world, script, Images::default()));
    }
    let mut scene = files::parse_json_with(&bytes, |text| Ok(Scene::from_json(text)?)).in_file(path)?;
    let mut images = Images::default();
    images.load(scene.sprites_mut(), |name| pixels::read_image(&Images::path_of(name, path))).in_file(path)?;
    if let Some(out) = &args.out {
        images.iter().try_for_each(|(name, _)| files::check_apart(out, &Images::path_of(name, path)))?;
    }
    Ok((World::from_scene(&scene).in_file(path)?, scene.script, images))
}

/// When a run ends.
struct Plan {
    /// It ends after this many steps,
    steps: u64,
    /// or, from this step on, as soon as nothing moves.
    may_rest_from: Option<u64>,
}

impl Plan {
    fn new(steps: Option<u64>, world: &World) -> Self {
        if let Some(steps) = steps {
            return Self { steps, may_rest_from: None };
        }
        let steps_in = |seconds: f64| (seconds * f64::from(world.settings().hz)).ceil() as u64;
        let script_end = world.script().map(|entry| entry.step).fold(world.steps(), u64::max);
        let wanted = (script_end - world.steps()).saturating_add(steps_in(AFTERMATH_SECONDS));
        let steps = wanted.clamp(steps_in(USUAL_SECONDS), steps_in(LONGEST_SECONDS));
        // A script entry wakes bodies that the step after it may be the first to count.
        Self { steps, may_rest_from: Some(script_end.saturating_add(1)) }
    }

    fn is_over(&self, done: u64, world: &World) -> bool {
        let may_rest = self.may_rest_from.is_some_and(|step| world.steps() >= step);
        done == self.steps || (may_rest && world.counts().awake_bodies == 0)
    }
}

/// A world, and all that watches it.
struct Run<'a> {
    args: &'a Args,
    world: World,
    plan: Plan,
    timing: Timing,
    events: Option<EventLog>,
    film: Option<Film>,
}

impl<'a> Run<'a> {
    fn start(args: &'a Args, filmed: bool) -> Result<Self> {
        let (mut world, script, images) = open(args)?;
        world.set_threads(args.threads.map_or(usize::MAX, NonZeroUsize::get));
        if let Some(simd) = args.simd {
            world.set_simd(simd).context("--simd")?;
        }
        let plan = Plan::new(args.steps, &world);
        let timing = Timing::start(&mut world);
        let events = args.events.then(|| EventLog::new(&world));
        let film = filmed.then(|| Film::new(&world, plan.steps, &script, images));
        Ok(Self { args, world, plan, timing, events, film })
    }

    fn simulate(&mut self) -> Result<()> {
        let mut progress = Progress::new("Simulating", self.plan.steps);
        for done in 0.. {
            let over = self.plan.is_over(done, &self.world);
            if let Some(film) = self.film.as_mut().filter(|_| done > 0) {
                film.watch(&self.world, over);
            }
            if self.args.json && (over || self.args.every.is_some_and(|every| done % every == 0)) {
                progress.suspend(|| self.print_line())?;
            }
            if over {
                break;
            }
            self.step()?;
            progress.advance(1);
        }
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        self.timing.step(&mut self.world);
        if let Some(events) = &mut self.events {
            events.record(&self.world);
        }
        self.world.take_script_error().map_or(Ok(()), Err).in_file(self.args.source())
    }

    fn print_line(&mut self) -> Result<()> {
        let events = self.events.as_mut().map(EventLog::take);
        match output::json(&report::Line::new(&self.world, &self.timing, events)) {
            // The picture and the save are still wanted when the reader has seen enough lines.
            Err(error) if error.is::<output::Closed>() && (self.film.is_some() || self.args.save.is_some()) => Ok(()),
            printed => printed,
        }
    }
}
