//! A shot as a picture: the table lying lengthwise, each path, a ring where a ball started and the ball where it stopped.

use anyhow::{Context, Result};
use carom_cue::pool::{FOOT_SPOT, HEAD_STRING};
use carom_cue::snooker::{Colour, D_CENTER, D_RADIUS};
use carom_cue::{DVec2, Shot, Table, dvec2};
use tiny_skia::{FillRule, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::file::Setup;

/// The picture's longer side, in pixels.
const PIXELS: f64 = 1600.0;
/// The width of a cushion, and of the cushion and the rail together, in metres.
const CUSHION: f64 = 0.05;
const RAIL: f64 = 0.15;
/// Of a table longer than this, in metres, only the part that the shot uses is shown.
const LONGEST: f64 = 6.0;

type Rgb = [u8; 3];

const WOOD: Rgb = [74, 44, 28];
const CUSHION_CLOTH: Rgb = [14, 84, 50];
const CLOTH: Rgb = [24, 112, 68];
const MARKING: Rgb = [110, 168, 134];
const SHADOW: Rgb = [10, 14, 12];
/// By value, from the cue ball to the black.
const BALLS: [Rgb; 8] = [
    [250, 248, 236],
    [226, 40, 44],
    [250, 210, 40],
    [70, 214, 120],
    [170, 104, 50],
    [60, 120, 250],
    [252, 150, 184],
    [22, 22, 26],
];

/// Pool's balls from the 1 to the 8. A stripe has the colour of the ball eight below it.
const NUMBERED: [Rgb; 8] =
    [BALLS[2], BALLS[5], BALLS[1], [150, 80, 200], [250, 130, 30], BALLS[3], [140, 36, 44], BALLS[7]];

pub fn draw(setup: &Setup, shot: &Shot) -> Result<Vec<u8>> {
    let (table, radius) = (setup.simulator.table(), setup.simulator.physics().radius);
    let mut canvas = Canvas::new(view(setup, shot)).context("the picture has no area")?;
    draw_table(&mut canvas, table);
    let colours: Vec<_> = setup.names.iter().map(|name| colour_of(name)).collect();
    for (ball, &colour) in colours.iter().enumerate() {
        if let Some(path) = canvas.curves(shot.path(ball, f64::INFINITY)) {
            canvas.stroke(Some(path), colour);
            canvas.stroke(canvas.circle(setup.balls[ball].at, radius), colour);
        }
    }
    for ((_, end), &colour) in setup.balls.iter().zip(shot.rest()).zip(&colours).filter(|((start, _), _)| !start.potted)
    {
        let size = if end.potted { 0.4 * radius } else { radius };
        canvas.fill(canvas.circle(end.at, size), colour);
    }
    Ok(canvas.pixmap.encode_png()?)
}

/// The corners of the part of the table that is shown.
fn view(setup: &Setup, shot: &Shot) -> [DVec2; 2] {
    let size = setup.simulator.table().size;
    if size.max_element() <= LONGEST || setup.balls.is_empty() {
        return [DVec2::splat(-RAIL), size + RAIL];
    }
    let paths = (0..setup.balls.len()).flat_map(|ball| shot.path(ball, f64::INFINITY)).flatten();
    let points = paths.chain(setup.balls.iter().map(|ball| ball.at));
    let [min, max] = points.fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[min, max], at| [min.min(at), max.max(at)]);
    let margin = RAIL + setup.simulator.physics().radius;
    [min - margin, max + margin]
}

fn draw_table(canvas: &mut Canvas, table: &Table) {
    let [r, g, b] = WOOD;
    canvas.pixmap.fill(tiny_skia::Color::from_rgba8(r, g, b, 255));
    let (near, far) = (DVec2::splat(-CUSHION), table.size + CUSHION);
    canvas.fill(canvas.polygon([near, dvec2(far.x, near.y), far, dvec2(near.x, far.y)]), CUSHION_CLOTH);
    canvas.fill(canvas.polygon(table.outline()), CLOTH);
    if table.size == Table::SNOOKER_SIZE {
        let d = (0..=60).map(|step| D_CENTER + D_RADIUS * DVec2::from_angle((-3.0 * f64::from(step)).to_radians()));
        let baulk_line = [dvec2(0.0, D_CENTER.y), dvec2(table.size.x, D_CENTER.y)];
        canvas.stroke(canvas.polygon(d.chain(baulk_line)), MARKING);
        for spot in Colour::SPOTTED.into_iter().filter_map(Colour::spot) {
            canvas.fill(canvas.circle(spot, 0.005), MARKING);
        }
    }
    if table.size == Table::POOL_SIZE {
        canvas.stroke(canvas.polygon([dvec2(0.0, HEAD_STRING), dvec2(table.size.x, HEAD_STRING)]), MARKING);
        canvas.fill(canvas.circle(FOOT_SPOT, 0.005), MARKING);
    }
    for pocket in &table.pockets {
        canvas.fill(canvas.circle(pocket.center, pocket.radius), SHADOW);
    }
}

/// A ball takes the colour that its name starts with, or that of its number in pool, and is otherwise red.
fn colour_of(name: &str) -> Rgb {
    if let Ok(number @ 1..=15) = name.parse::<usize>() {
        return NUMBERED[(number - 1) % 8];
    }
    let name = name.to_lowercase().replace("white", "cue");
    let named = Colour::SPOTTED.into_iter().chain([Colour::Cue]).find(|colour| name.starts_with(colour.name()));
    BALLS[named.unwrap_or(Colour::Red).value() as usize]
}

struct Canvas {
    pixmap: Pixmap,
    origin: DVec2,
    /// Pixels to a metre.
    scale: f64,
}

impl Canvas {
    fn new([min, max]: [DVec2; 2]) -> Option<Self> {
        let scale = PIXELS / (max - min).max_element();
        let size = ((max - min) * scale).round().max(DVec2::ONE);
        Some(Self { pixmap: Pixmap::new(size.y as u32, size.x as u32)?, origin: min, scale })
    }

    /// Baulk is on the left.
    fn pixel(&self, at: DVec2) -> (f32, f32) {
        let scaled = (at - self.origin) * self.scale;
        (scaled.y as f32, scaled.x as f32)
    }

    fn circle(&self, center: DVec2, radius: f64) -> Option<Path> {
        let (x, y) = self.pixel(center);
        PathBuilder::from_circle(x, y, (radius * self.scale) as f32)
    }

    fn polygon(&self, points: impl IntoIterator<Item = DVec2>) -> Option<Path> {
        let mut path = PathBuilder::new();
        for (x, y) in points.into_iter().map(|at| self.pixel(at)) {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        path.finish()
    }

    fn curves(&self, curves: impl Iterator<Item = [DVec2; 3]>) -> Option<Path> {
        let mut path = PathBuilder::new();
        for [start, control, end] in curves.map(|curve| curve.map(|at| self.pixel(at))) {
            if path.is_empty() {
                path.move_to(start.0, start.1);
            }
            path.quad_to(control.0, control.1, end.0, end.1);
        }
        path.finish()
    }

    fn fill(&mut self, path: Option<Path>, colour: Rgb) {
        if let Some(path) = path {
            self.pixmap.fill_path(&path, &paint(colour), FillRule::Winding, Transform::identity(), None);
        }
    }

    fn stroke(&mut self, path: Option<Path>, colour: Rgb) {
        if let Some(path) = path {
            let stroke = Stroke { width: 1.5, line_join: tiny_skia::LineJoin::Round, ..Stroke::default() };
            self.pixmap.stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
        }
    }
}

fn paint([r, g, b]: Rgb) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, 255);
    paint
}
