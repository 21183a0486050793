//! SVG pictures. `usvg` resolves styles, units, `<use>` and the `viewBox`, and leaves groups of plain paths.

mod notes;
mod paths;

use std::rc::Rc;

use carom::geometry::Region;
use carom::{Aabb, Body, Pose, Scene, Vec2};
use kurbo::Affine;
use roxmltree::Document;
use serde_json::json;
use usvg::{Group, ImageHrefResolver, Node, Path, Resolvers, Tree};

use crate::choice::Choice;
use crate::draft::Draft;
use crate::error::{InFile, Problem};
use crate::files::parse_xml;
use crate::properties::Properties;
use crate::{Options, Result, figure};
use notes::Notes;

/// A picture 800 pixels wide is then 16 m, about what a screen of a game shows.
const PIXELS_PER_METER: f32 = 50.0;

const UNNAMED: &str = "a shape with no id";

pub(crate) fn convert(text: &str, options: &Options) -> Result<Scene, Problem> {
    let text = notes::with_ids(&parse_xml(text)?);
    let document = parse_xml(&text)?;
    let root = document.root_element();
    if !root.has_tag_name("svg") {
        return Err(format!("it should hold an <svg>, not <{}>", root.tag_name().name()));
    }
    let is_drawn = |node: &roxmltree::Node| DRAWN.contains(&node.tag_name().name());
    let names: Vec<_> = root.descendants().filter(is_drawn).flat_map(notes::names).collect();
    let choices = Choice::all(&options.solid, &names)?;
    choices.iter().try_for_each(|choice| choice.check(&[""]))?;

    for path in root.descendants().filter(|node| node.has_tag_name("path")) {
        paths::check_data(path.attribute("d").unwrap_or_default())
            .within(notes::names(path).next().unwrap_or(UNNAMED))?;
    }
    let mut converter = Converter { notes: Notes::new(&document)?, choices: &choices, draft: Draft::default() };
    let properties = notes::properties(root);
    let scope = Scope { place: Affine::IDENTITY, is_solid: choices.is_empty(), properties, ..Scope::default() };
    converter.add_group(simplify(&document, &choices)?.root(), &scope)?;
    converter.draft.finish(scope.properties.world(PIXELS_PER_METER)?, &names)
}

/// The elements that can become bodies, or hold some.
const DRAWN: [&str; 9] = ["g", "use", "path", "rect", "circle", "ellipse", "line", "polyline", "polygon"];

/// What the picture shows, and the chosen layers even if they are hidden. No image that it refers to is read.
fn simplify(document: &Document, choices: &[Choice]) -> Result<Tree, Problem> {
    let chosen = document.descendants().filter(|&node| is_chosen(node, choices));
    let ids = chosen.flat_map(|node| node.ancestors()).filter_map(|node| node.attribute("id"));
    let shown = ids.map(|id| format!("[id=\"{id}\"] {{ display: inline !important; visibility: visible !important }}"));
    let options = usvg::Options { style_sheet: Some(shown.collect()), ..usvg::Options::default() };
    let image_href =
        ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    #[allow(clippy::needless_update, reason = "it has a field for fonts if another crate asks `usvg` for text")]
    let resolvers = Resolvers { image_href, ..Resolvers::default() };
    Tree::from_xmltree(document, &options, &resolvers).map_err(|error| error.to_string())
}

fn is_chosen(node: roxmltree::Node, choices: &[Choice]) -> bool {
    notes::names(node).any(|name| choices.iter().any(|choice| choice.layer == name))
}

/// What an element has, with what it takes from the groups around it.
#[derive(Clone, Default)]
struct Scope<'a> {
    place: Affine,
    /// All that clip paths and masks let through, if there are any.
    window: Option<Rc<Region>>,
    is_solid: bool,
    properties: Properties,
    /// The name of the nearest group that has one.
    layer: &'a str,
    /// The `id` of a `<use>`, whose copies have none of their own.
    name: &'a str,
}

struct Converter<'a> {
    notes: Notes<'a>,
    choices: &'a [Choice<'a>],
    draft: Draft,
}

impl<'a> Converter<'a> {
    /// The scope of the element that has this `id`.
    fn enter(&self, id: &str, outer: &Scope<'a>) -> Scope<'a> {
        let Some(element) = self.notes.element(id) else { return outer.clone() };
        let is_group = element.has_tag_name("g");
        Scope {
            is_solid: outer.is_solid || is_chosen(element, self.choices),
            properties: outer.properties.and(&notes::properties(element)),
            layer: notes::names(element).next().filter(|_| is_group).unwrap_or(outer.layer),
            name: if is_group { "" } else { element.attribute("id").map_or("", notes::name) },
            ..outer.clone()
        }
    }

    fn add_group(&mut self, group: &Group, outer: &Scope<'a>) -> Result<(), Problem> {
        let mut scope = self.enter(group.id(), outer);
        scope.place *= paths::affine(group.transform());
        if let Some(window) = paths::window(group, scope.place)? {
            scope.window = paths::both(Some(window), scope.window.as_deref().cloned()).map(Rc::new);
        }
        for node in group.children() {
            match node {
                Node::Group(inner) => self.add_group(inner, &scope)?,
                Node::Path(path) if path.is_visible() => {
                    let scope = self.enter(path.id(), &scope);
                    let name = if scope.name.is_empty() { UNNAMED } else { scope.name };
                    self.add_path(path, &scope).within(name)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add_path(&mut self, path: &Path, scope: &Scope) -> Result<(), Problem> {
        if !scope.is_solid {
            return Ok(());
        }
        let subpaths = paths::flatten(path, scope.place)?;
        let area = paths::area(path, &subpaths)?;
        let (at, shapes) = if area.is_empty() {
            let strokes = subpaths.into_iter().filter(|_| path.stroke().is_some());
            (Vec2::ZERO, strokes.filter_map(|stroke| figure::chain(stroke.points, stroke.is_closed)).collect())
        } else {
            let area = scope.window.as_ref().map_or(area.clone(), |window| area.intersect(window));
            let middle = Aabb::center(area.bounds());
            (middle, paths::solids(&area.placed(Pose::new(-middle, 0.0))))
        };
        if shapes.is_empty() {
            return Ok(());
        }
        let element = self.notes.element(path.id());
        let facts = [("label", json!(element.and_then(notes::label))), ("layer", json!(scope.layer))];
        let (shapes, data) = (scope.properties.dress(shapes)?, scope.properties.data(facts));
        self.draft.add(scope.name, Body { at, shapes, data, ..scope.properties.body()? })
    }
}
