//! What `usvg` drops from a picture: the names of layers, and `data-` attributes. They are found again by `id`.

use std::borrow::Cow;

use roxmltree::{Document, Node, NodeId};
use rustc_hash::FxHashMap;

use crate::error::Problem;
use crate::limits::{MAX_DEPTH, MAX_SCENE_BYTES};
use crate::properties::Properties;

/// What begins an `id` that the picture did not have.
const MADE_UP: &str = "carom:";

/// The elements of a picture, by `id`.
pub(super) struct Notes<'a>(FxHashMap<&'a str, Node<'a, 'a>>);

/// The picture with an `id` on each element that has notes.
pub(super) fn with_ids<'a>(document: &Document<'a>) -> Cow<'a, str> {
    let text = document.input_text();
    let needs_id =
        |node: &Node| !node.has_attribute("id") && (label(*node).is_some() || !properties(*node).0.is_empty());
    let (mut marked, mut copied) = (String::new(), 0);
    for attribute in document.descendants().filter(needs_id).filter_map(|node| node.attributes().next()) {
        // An element that comes from an entity is written before the root.
        if let Some(before) = text.get(copied..attribute.range().start) {
            copied += before.len();
            marked += &format!("{before}id='{MADE_UP}{copied}' ");
        }
    }
    if copied == 0 { text.into() } else { (marked + &text[copied..]).into() }
}

/// An `id` as the name of a body.
pub(super) fn name(id: &str) -> &str {
    if id.starts_with(MADE_UP) { "" } else { id }
}

/// What Inkscape or Illustrator shows for an element in its list of layers.
pub(super) fn label<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    node.attributes().find(|attribute| matches!(attribute.name(), "label" | "data-name")).map(|found| found.value())
}

/// The names by which an element can be chosen.
pub(super) fn names<'a>(node: Node<'a, '_>) -> impl Iterator<Item = &'a str> {
    label(node).into_iter().chain(node.attribute("id").map(name)).filter(|name| !name.is_empty())
}

pub(super) fn properties(node: Node) -> Properties {
    let data =
        node.attributes().filter_map(|attribute| Some((attribute.name().strip_prefix("data-")?, attribute.value())));
    Properties(data.filter(|&(name, _)| name != "name").map(|(name, value)| (name.into(), value.into())).collect())
}

impl<'a> Notes<'a> {
    /// Fails if the picture would be past the limit once each reference is replaced by what it refers to.
    pub fn new(document: &'a Document<'a>) -> Result<Self, Problem> {
        let notes = Self(document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect());
        if notes.expansion(document.root(), 0, &mut FxHashMap::default())? > MAX_SCENE_BYTES {
            return Err(format!(
                "its <use> elements, clip paths and masks stand for more than the limit of {} MiB",
                MAX_SCENE_BYTES >> 20
            ));
        }
        Ok(notes)
    }

    pub fn element(&self, id: &str) -> Option<Node<'a, 'a>> {
        self.0.get(id).copied()
    }

    /// What is drawn again for an element: what a `<use>` copies, and its clip path, mask and markers. No image is read.
    fn referred_to(&self, node: Node<'a, 'a>) -> impl Iterator<Item = Node<'a, 'a>> {
        let href = node.attributes().find(|attribute| attribute.name() == "href" && node.has_tag_name("use"));
        let copied = href.and_then(|href| self.element(href.value().trim().strip_prefix('#')?));
        let urls = node.attributes().flat_map(|attribute| attribute.value().split("url(#").skip(1));
        let linked = urls.filter_map(|rest| self.element(rest.split(')').next()?));
        let drawn = linked.filter(|linked| matches!(linked.tag_name().name(), "clipPath" | "mask" | "marker"));
        copied.into_iter().filter(|copied| !copied.has_tag_name("image")).chain(drawn)
    }

    /// The bytes that the references within `node` stand for. `known` has those of what was referred to before.
    fn expansion(
        &self,
        node: Node<'a, 'a>,
        depth: usize,
        known: &mut FxHashMap<NodeId, usize>,
    ) -> Result<usize, Problem> {
        if depth > MAX_DEPTH {
            return Err(format!("its elements refer to themselves, or nest deeper than the limit of {MAX_DEPTH}"));
        }
        let mut bytes = 0_usize;
        for other in self.referred_to(node) {
            let within = known.get(&other.id()).copied().map_or_else(|| self.expansion(other, depth + 1, known), Ok)?;
            known.insert(other.id(), within);
            bytes = bytes.saturating_add(within).saturating_add(other.range().len());
        }
        node.children().try_fold(bytes, |sum, child| Ok(sum.saturating_add(self.expansion(child, depth + 1, known)?)))
    }
}
