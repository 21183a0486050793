//! How the frames of a film look.

use std::collections::BTreeMap;
use std::sync::Arc;

use carom::geometry::Segment;
use carom::{Aabb, Pose, Vec2, vec2};
use rayon::prelude::*;

use crate::canvas::{Brush, Canvas};
use crate::figure::{Figure, Outline, link};
use crate::film::{Film, Frame, Placed};
use crate::framing::typical_size;
use crate::palette::{Ink, Palette};
use crate::texture::Texture;
use crate::view::View;

// All sizes are in pixels.

/// The least spacing of the grid, whose squares are 1, 2 or 5 times a power of ten units wide.
const GRID_SPACING: f32 = 36.0;
/// Half the width of segments and chains.
const LINE_RADIUS: f32 = 1.25;
/// What a moving body loses all around, so that touching bodies stay distinct.
const INSET: f32 = 0.5;
/// What a fixed body gains all around, so that tiles show no seams.
const OVERLAP: f32 = 0.4;
/// No body is drawn smaller than this, so that a bullet in a wide scene can be seen.
const SMALLEST: f32 = 2.5;
/// Bodies smaller than this have no room for an inset, a spoke or a pin.
const DETAILED: f32 = 7.0;
/// The largest radius of a joint's pin.
const PIN_RADIUS: f32 = 2.5;
/// A still shows the paths of at most this many bodies. More make a tangle.
const MAX_TRAILS: usize = 24;

pub struct Painter<'a> {
    film: &'a Film,
    view: View,
    /// The size of a typical moving body, in pixels.
    body_size: f32,
    pub palette: Arc<Palette>,
}

impl<'a> Painter<'a> {
    pub fn new(film: &'a Film, view: View) -> Self {
        Self { film, view, body_size: typical_size(film) * view.scale, palette: film.images.palette() }
    }

    /// Paints frames side by side on the cores. Those that share their scenery share the work of painting it.
    pub fn frames(&self, frames: &[Frame]) -> impl ParallelIterator<Item = Canvas> {
        frames.par_chunk_by(|a, b| Arc::ptr_eq(&a.scenery, &b.scenery)).flat_map(move |run| {
            let backdrop = self.backdrop(&run[0]);
            run.par_iter().map(move |frame| self.with_movers(backdrop.clone(), frame))
        })
    }

    /// The last frame, with the paths by which the bodies came there.
    pub fn still(&self) -> Canvas {
        let frame = self.film.last_frame();
        let mut canvas = self.backdrop(frame);
        if self.film.figures.iter().filter(|figure| !figure.is_fixed()).count() <= MAX_TRAILS {
            self.paint_trails(&mut canvas);
        }
        self.with_movers(canvas, frame)
    }

    /// The last frame, with no grid and no paths.
    pub fn overlay(&self) -> Canvas {
        let (mut canvas, frame) = (self.blank(), self.film.last_frame());
        paint_bodies(&mut canvas, self.film, &self.view, &frame.scenery);
        self.with_movers(canvas, frame)
    }

    fn blank(&self) -> Canvas {
        Canvas::new(self.view.width, self.view.height, self.palette.clone())
    }

    fn backdrop(&self, frame: &Frame) -> Canvas {
        let mut canvas = self.blank();
        paint_grid(&mut canvas, &self.view);
        paint_bodies(&mut canvas, self.film, &self.view, &frame.scenery);
        canvas
    }

    fn with_movers(&self, mut canvas: Canvas, frame: &Frame) -> Canvas {
        self.paint_arms(&mut canvas, frame);
        paint_bodies(&mut canvas, self.film, &self.view, &frame.movers);
        if self.body_size >= DETAILED {
            self.paint_pins(&mut canvas, frame);
        }
        self.paint_beams(&mut canvas, frame);
        canvas
    }

    fn paint_beams(&self, canvas: &mut Canvas, frame: &Frame) {
        for (path, opacity) in self.film.beams_in(frame) {
            let around = Aabb::around([Vec2::ZERO, self.view.size()]).grown(GRID_SPACING);
            let legs = link(path, false).map(|leg| leg.map(|end| self.view.to_pixels(end)));
            let legs = legs.filter_map(|[from, to]| Segment { from, to }.clipped(around));
            let edges: Vec<_> = legs.map(|leg| [leg.from, leg.to]).collect();
            canvas.paint(&edges, Brush { opacity, ..Brush::line(Ink::Red, 2.0 * LINE_RADIUS) });
            canvas.paint(&edges, Brush { opacity, ..Brush::line(Ink::White, 0.6 * LINE_RADIUS) });
        }
    }

    /// Ropes, and rods from joints to the bodies that they hold at a distance.
    fn paint_arms(&self, canvas: &mut Canvas, frame: &Frame) {
        let brush = Brush::line(Ink::Mist, LINE_RADIUS.min(0.05 * self.body_size));
        for stretch in frame.joints.iter().flat_map(|tie| tie.line.windows(2)) {
            canvas.paint(&[[stretch[0], stretch[1]].map(|end| self.view.to_pixels(end))], brush);
        }
        for (anchor, body) in frame.joints.iter().flat_map(|tie| tie.anchors.into_iter().zip(tie.far_bodies)) {
            if let Some(centre) = body {
                canvas.paint(&[[anchor, centre].map(|end| self.view.to_pixels(end))], brush);
            }
        }
    }

    fn paint_pins(&self, canvas: &mut Canvas, frame: &Frame) {
        let radius = PIN_RADIUS.min(0.1 * self.body_size);
        for tie in &frame.joints {
            let points = if tie.line.is_empty() { &tie.anchors[..] } else { &tie.line };
            let pins: Vec<_> = points.iter().map(|&point| [self.view.to_pixels(point); 2]).collect();
            canvas.paint(&pins, Brush::line(Ink::Night, 1.6 * radius));
            canvas.paint(&pins, Brush::line(Ink::White, 0.8 * radius));
        }
    }

    fn paint_trails(&self, canvas: &mut Canvas) {
        let mut trails = BTreeMap::<u32, Vec<Vec2>>::new();
        for placed in self.film.frames.iter().flat_map(|frame| &frame.movers) {
            let middle = self.film.figure(placed).bounds(Pose::IDENTITY).center();
            trails.entry(placed.figure).or_default().push(self.view.to_pixels(placed.pose * middle));
        }
        for (figure, points) in trails {
            let brush = Brush { opacity: 0.5, ..Brush::line(self.film.figures[figure as usize].ink, 0.75) };
            canvas.paint(&link(&points, false).collect::<Vec<_>>(), brush);
        }
    }
}

fn paint_grid(canvas: &mut Canvas, view: &View) {
    let decade = 10f32.powf((GRID_SPACING / view.scale).log10().floor()) * view.scale;
    let spacing = decade * [1.0, 2.0, 5.0].into_iter().find(|times| times * decade >= GRID_SPACING).unwrap_or(10.0);
    let (size, first) = (view.size(), view.to_pixels(Vec2::ZERO).rem_euclid(Vec2::splat(spacing)));
    for count in 0..=(size.max_element() / GRID_SPACING) as u32 {
        // Through the centres of pixels, to be crisp.
        let at = (first + count as f32 * spacing).floor() + 0.5;
        canvas.paint(&[[vec2(at.x, 0.0), vec2(at.x, size.y)]], Brush::line(Ink::Grid, 0.5));
        canvas.paint(&[[vec2(0.0, at.y), vec2(size.x, at.y)]], Brush::line(Ink::Grid, 0.5));
    }
}

fn paint_bodies(canvas: &mut Canvas, film: &Film, view: &View, bodies: &[Placed]) {
    let mut edges = Vec::new();
    for placed in bodies {
        let (figure, to_pixels) = (film.figure(placed), |point: Vec2| view.to_pixels(placed.pose * point));
        for outline in &figure.outlines {
            let (brush, pose) = (brush(figure, outline, view.scale), placed.pose * outline.pose);
            let image = outline.image.as_ref().and_then(|(name, placement)| Some((film.images.get(name)?, *placement)));
            let texture = image.map(|(image, placement)| Texture::new(image, placement, to_pixels));
            let place = |point: Vec2| view.to_pixels(pose * point);
            outline.trace(place, &mut edges, |edges| match &texture {
                Some(texture) => canvas.paint_texture(edges, brush, texture),
                None => canvas.paint(edges, brush),
            });
            let (radius, is_ball) = (outline.radius * view.scale, !figure.is_fixed() && figure.outlines.len() == 1);
            if is_ball && outline.is_circle && 2.0 * radius >= DETAILED {
                let ends = [0.25, 0.65].map(|share| place(vec2(share * outline.radius, 0.0)));
                canvas.paint(&[ends], Brush { opacity: 0.5, ..Brush::line(Ink::Night, (0.13 * radius).max(0.7)) });
            }
        }
    }
}

fn brush(figure: &Figure, outline: &Outline, scale: f32) -> Brush {
    if outline.is_thin() {
        // A line of the scenery's own ink would be too faint.
        return Brush::line(if figure.ink == Ink::Stone { Ink::Mist } else { figure.ink }, LINE_RADIUS);
    }
    let thickness = outline.thickness * scale;
    let growth = if figure.is_fixed() {
        OVERLAP
    } else if figure.outlines.len() > 1 || outline.image.is_some() {
        // An inset would open cracks between the shapes, or shave off a sprite's rim.
        0.0
    } else {
        -INSET * (thickness / DETAILED).min(1.0)
    };
    let radius = outline.radius * scale + growth.max(0.5 * (SMALLEST - thickness));
    Brush { filled: outline.filled, ..Brush::line(figure.ink, radius) }
}
