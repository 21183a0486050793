//! A tile's collision shapes, placed as Tiled draws the tile.

use carom::geometry::FillRule;
use carom::{Rot, Shape, Vec2, vec2};
use glam::{DAffine2, DMat2, DVec2, dvec2};

use super::model::{Object, Point, Tile, Tileset, class};
use crate::error::Problem;
use crate::figure::{self, Figure, Outline};
use crate::grid::whole_cell;
use crate::properties::Properties;

/// Pixels: a corner this near to its cell's border was meant to be on it, and would otherwise make a step or a crack.
const SNAP: f32 = 0.5;

/// Pixels: the thickness that a line in a tile is given, since a tile map is made of areas.
const LINE_THICKNESS: f32 = 1.0;

/// A global tile ID, whose highest bits say how the tile is flipped.
#[derive(Clone, Copy)]
pub(super) struct Gid(pub u32);

impl Gid {
    const ACROSS: u32 = 1 << 31;
    const DOWN: u32 = 1 << 30;
    const DIAGONAL: u32 = 1 << 29;
    /// The fourth flag turns hexagonal tiles, and may be left over in any map.
    const ID: u32 = (1 << 28) - 1;

    pub fn id(self) -> u32 {
        self.0 & Self::ID
    }

    /// The flips about the tile's middle. That in the diagonal comes first.
    fn flips(self) -> DMat2 {
        let sign = |flag| if self.0 & flag == 0 { 1.0 } else { -1.0 };
        let swap = if self.0 & Self::DIAGONAL == 0 { DMat2::IDENTITY } else { DMat2::from_cols(DVec2::Y, DVec2::X) };
        DMat2::from_diagonal(dvec2(sign(Self::ACROSS), sign(Self::DOWN))) * swap
    }
}

/// A tile where it is used.
#[derive(Clone, Copy)]
pub(super) struct PlacedTile<'a> {
    pub gid: Gid,
    pub tileset: &'a Tileset,
    /// `None` if there is nothing to it but its picture.
    pub tile: Option<&'a Tile>,
}

impl<'a> PlacedTile<'a> {
    pub fn class(self) -> &'a str {
        self.tile.and_then(|tile| class(&tile.r#type, &tile.class)).unwrap_or_default()
    }

    pub fn properties(self) -> Properties {
        self.tile.map(|tile| tile.properties.clone()).unwrap_or_default()
    }

    /// What is drawn in its collision editor, but for points, which only mark places.
    fn colliders(self) -> impl Iterator<Item = &'a Object> {
        let objects = self.tile.into_iter().flat_map(|tile| &tile.objectgroup).flat_map(|layer| &layer.objects);
        objects.filter(|object| !matches!(object.figure(), Figure::Point))
    }

    /// Whether it is solid without its layer being called so.
    pub fn collides(self) -> bool {
        self.colliders().next().is_some() || self.properties().is_true("collides")
    }

    /// The size of its picture.
    pub fn size(self) -> DVec2 {
        let width = self.tile.and_then(|tile| tile.width.or(tile.imagewidth)).or(self.tileset.tilewidth);
        let height = self.tile.and_then(|tile| tile.height.or(tile.imageheight)).or(self.tileset.tileheight);
        dvec2(width.unwrap_or_default(), height.unwrap_or_default()).max(DVec2::ONE)
    }

    /// Takes its picture's pixels to a box of `size` whose bottom left corner is the origin.
    fn fitted(self, size: DVec2) -> DAffine2 {
        let (flips, mut scale) = (self.gid.flips(), size / self.size());
        if self.tileset.fillmode == "preserve-aspect-fit" {
            scale = DVec2::splat(scale.min_element());
        }
        // A long tile that is turned on its side keeps its bottom left corner.
        let middle = (flips * size).abs() * dvec2(0.5, -0.5) + scale * DVec2::from(self.tileset.tileoffset);
        let matrix = flips * DMat2::from_diagonal(scale);
        DAffine2::from_mat2_translation(matrix, middle - matrix * (0.5 * self.size()))
    }

    /// Its shapes as an object of `size`, about that object's origin. With no collision shapes it is solid all over.
    pub fn as_object(self, size: DVec2, properties: &Properties) -> Result<Vec<Shape>, Problem> {
        let place = DAffine2::from_translation((DVec2::Y - self.tileset.alignment()) * size) * self.fitted(size);
        let mut shapes = Vec::new();
        for collider in self.colliders() {
            let made = collider.figure().shapes(place * collider.pose())?;
            shapes.extend(collider.finish(made, properties, "", &Properties::default())?);
        }
        if shapes.is_empty() { properties.dress(Figure::Rect(self.size()).shapes(place)?) } else { Ok(shapes) }
    }

    /// Its shapes in a layer with cells of `cell` pixels, in a legend's units. With none of its own, it fills its cell.
    pub fn in_legend(self, cell: DVec2, of_layer: &Properties) -> Result<Vec<Shape>, Problem> {
        let size = if self.tileset.tilerendersize == "grid" { cell } else { self.size() };
        let place = DAffine2::from_translation(cell * dvec2(-0.5, 0.5)) * self.fitted(size);
        let (inherited, own) = (of_layer.and(&self.tileset.properties), self.properties().without("collides"));
        let mut shapes = Vec::new();
        for collider in self.colliders() {
            let areas = areas(&collider.figure(), place * collider.pose(), cell.as_vec2())?;
            shapes.extend(collider.finish(areas, &inherited, self.class(), &own)?);
        }
        if self.colliders().next().is_none() {
            shapes = Object::default().finish(vec![whole_cell()], &inherited, self.class(), &own)?;
        }
        Ok(shapes)
    }
}

/// The polygons, in cells, of a figure that is placed in pixels about a cell's middle.
fn areas(figure: &Figure, place: DAffine2, cell: Vec2) -> Result<Vec<Shape>, Problem> {
    // Only corners are snapped. A curve would be flattened wherever it comes near the border.
    let is_round = matches!(figure, Figure::Ellipse(_) | Figure::Capsule(_));
    let reach = if is_round { Vec2::ZERO } else { Vec2::splat(SNAP).min(cell / 16.0) };
    let snap = |&point: &Vec2| {
        let border = (0.5 * cell).copysign(point);
        Vec2::select((point - border).abs().cmplt(reach), border, point)
    };
    let (rings, rule) = match figure.outline(place)? {
        Outline::Ring(ring) => (vec![ring.iter().map(snap).collect()], FillRule::EvenOdd),
        Outline::Line(line) => {
            (line.windows(2).map(|ends| bar(snap(&ends[0]), snap(&ends[1]), cell)).collect(), FillRule::NonZero)
        }
    };
    let in_cells = |ring: Vec<Vec2>| ring.into_iter().map(|point| point / cell).collect();
    Ok(figure::polygons(&figure::fill(&rings.into_iter().map(in_cells).collect::<Vec<_>>(), rule)?))
}

/// A thin area with the line for one side. It lies under a floor or a slope, and inside its cell for a wall or a ceiling.
fn bar(from: Vec2, to: Vec2, cell: Vec2) -> Vec<Vec2> {
    let (along, middle) = (to - from, from.midpoint(to));
    let inward = match along.y.abs() > along.x.abs() {
        true => vec2(-middle.x.signum(), 0.0),
        false if middle.y == 0.5 * cell.y => Vec2::NEG_Y,
        false => Vec2::Y,
    };
    // All bars turn the same way, so that those which overlap do not cancel.
    let [from, to] = if along.perp_dot(inward) > 0.0 { [from, to] } else { [to, from] };
    vec![from, to, to + LINE_THICKNESS * inward, from + LINE_THICKNESS * inward]
}

impl Tileset {
    /// Where the origin of a tile object is in its box, from 0 at the top left to 1 at the bottom right.
    fn alignment(&self) -> DVec2 {
        match self.objectalignment.as_str() {
            "topleft" => dvec2(0.0, 0.0),
            "top" => dvec2(0.5, 0.0),
            "topright" => dvec2(1.0, 0.0),
            "left" => dvec2(0.0, 0.5),
            "center" => dvec2(0.5, 0.5),
            "right" => dvec2(1.0, 0.5),
            "bottom" => dvec2(0.5, 1.0),
            "bottomright" => dvec2(1.0, 1.0),
            _ => dvec2(0.0, 1.0),
        }
    }
}

impl Object {
    pub fn size(&self) -> DVec2 {
        dvec2(self.width.unwrap_or_default(), self.height.unwrap_or_default())
    }

    /// Radians.
    pub fn angle(&self) -> f32 {
        self.rotation.unwrap_or_default().to_radians() as f32
    }

    fn pose(&self) -> DAffine2 {
        let Rot { cos, sin } = Rot::new(self.angle());
        let axis = dvec2(cos.into(), sin.into());
        DAffine2::from_cols(axis, axis.perp(), dvec2(self.x, self.y))
    }

    pub fn figure(&self) -> Figure {
        let points = |points: &[Point]| points.iter().map(|&point| point.into()).collect();
        match self {
            Self { polygon: Some(corners), .. } => Figure::Polygon(points(corners)),
            Self { polyline: Some(corners), .. } => Figure::Polyline(points(corners)),
            _ if self.point || self.size() == DVec2::ZERO => Figure::Point,
            Self { ellipse: true, .. } => Figure::Ellipse(self.size()),
            Self { capsule: true, .. } => Figure::Capsule(self.size()),
            _ => Figure::Rect(self.size()),
        }
    }

    /// Gives the shapes of this collider its name, material and data, with the class and properties of its tile.
    fn finish(
        &self,
        shapes: Vec<Shape>,
        inherited: &Properties,
        class: &str,
        of_tile: &Properties,
    ) -> Result<Vec<Shape>, Problem> {
        let own = of_tile.and(&self.properties);
        let shapes = inherited.and(&own).dress(shapes)?;
        let data = own.data([("class", self.class().unwrap_or(class).into())]);
        let name = self.name.as_deref().filter(|name| !name.is_empty());
        Ok(shapes.into_iter().map(|shape| Shape { name: name.map(Into::into), data: data.clone(), ..shape }).collect())
    }
}
