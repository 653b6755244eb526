//! The XML of an SVG file, for what usvg does not keep: layer names and where things are.

use crate::{
    diagnostic::{Diagnostic, Location, Result, TextFile},
    drawing::Name,
    source::{MOST_BYTES, normalised},
};
use rustc_hash::FxHashMap;
use std::{borrow::Cow, collections::hash_map::Entry, ops::Range, sync::Arc};
use usvg::roxmltree::{self, Node, NodeId};

const MOST_NODES: u32 = 1_000_000;
const MOST_NESTING: u32 = 256;
/// Starts the ids given to elements that have a layer name and no id.
const LENT_ID: &str = "inkfolk-lent-";

pub(super) struct Document<'a> {
    file: &'a Arc<TextFile>,
    pub xml: roxmltree::Document<'a>,
    by_id: FxHashMap<String, NodeId>,
    /// What usvg must see in place of some of the text.
    edits: Vec<(Range<usize>, String)>,
}

fn parse_xml(text: &str) -> Result<roxmltree::Document<'_>, roxmltree::Error> {
    // Text between elements counts as nodes too.
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        nodes_limit: 2 * MOST_NODES,
        ..Default::default()
    };
    roxmltree::Document::parse_with_options(text, options)
}

/// At least the length of some XML once its entities are expanded, which the parser does not limit.
fn unpacked_length(text: &str) -> u64 {
    fn length<'a>(
        text: &'a str,
        values: &FxHashMap<&str, &'a str>,
        known: &mut FxHashMap<&'a str, u64>,
        depth: u32,
    ) -> u64 {
        let names = text.split('&').skip(1).filter_map(|rest| Some(rest.split_once(';')?.0));
        names.fold(text.len() as u64, |sum, name| {
            // The parser refuses a loop, and entities that nest deeper than this.
            if let Some(value) =
                values.get(name).filter(|_| depth < 16 && !known.contains_key(name))
            {
                known.insert(name, 0);
                let own = length(value, values, known, depth + 1);
                known.insert(name, own);
            }
            sum.saturating_add(known.get(name).copied().unwrap_or_default())
        })
    }
    let mut values = FxHashMap::default();
    for (at, keyword) in text.match_indices("<!ENTITY") {
        let Some((name, rest)) =
            text[at + keyword.len()..].trim_start().split_once(char::is_whitespace)
        else {
            continue;
        };
        let mut rest = rest.trim_start().chars();
        let value = rest
            .next()
            .filter(|quote| "'\"".contains(*quote))
            .and_then(|quote| rest.as_str().split(quote).next());
        values
            .entry(name)
            .and_modify(|old: &mut &str| {
                *old = std::cmp::max_by_key(*old, value.unwrap_or_default(), |text| text.len())
            })
            .or_insert(value.unwrap_or_default());
    }
    if values.is_empty() { 0 } else { length(text, &values, &mut FxHashMap::default(), 0) }
}

/// A rough count of an element's own segments, which is never many times too high.
fn segments(element: Node) -> u64 {
    /// No editor spends more characters than this on one.
    const LONGEST_SEGMENT: usize = 64;
    let outline = element.attribute("d").or(element.attribute("points")).unwrap_or_default();
    let commands = outline
        .bytes()
        .filter(|byte| byte.is_ascii_alphabetic() && !b"eEmMzZ".contains(byte))
        .count();
    commands.max(outline.len() / LONGEST_SEGMENT) as u64
}

/// Inkscape, Affinity and Illustrator keep the layer's name beside the id. Figma uses the id.
fn layer_name<'a>(element: Node<'a, '_>) -> Option<&'a str> {
    const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";
    const AFFINITY: &str = "http://www.serif.com/";
    let name = element.attribute((INKSCAPE, "label")).or(element.attribute((AFFINITY, "id")));
    name.or(element.attribute("data-name")).filter(|name| !name.is_empty())
}

/// Illustrator writes a character that an id cannot hold as `_x5F_`.
fn unescaped(id: &str) -> Cow<'_, str> {
    let Some((before, rest)) = id.split_once("_x") else { return id.into() };
    let mut text = before.to_owned();

    for piece in rest.split("_x") {
        let escape = piece.split_once('_').filter(|(code, _)| code.len() >= 2);
        match escape.and_then(|(code, after)| {
            Some((char::from_u32(u32::from_str_radix(code, 16).ok()?)?, after))
        }) {
            Some((character, after)) => text.extend([character].into_iter().chain(after.chars())),
            None => text.extend(["_x", piece]),
        }
    }
    text.into()
}

/// Figma writes each UTF-8 byte of a name as a character reference of its own.
fn reassembled(id: &str) -> Option<String> {
    let bytes: Option<Vec<u8>> = id.chars().map(|character| u8::try_from(character).ok()).collect();
    String::from_utf8(bytes?).ok()
}

impl<'a> Document<'a> {
    pub fn parse(file: &'a Arc<TextFile>) -> Result<Self> {
        if unpacked_length(&file.text) > MOST_BYTES {
            let message = format!(
                "this drawing's entities unpack to more than the limit of {} MiB",
                MOST_BYTES >> 20
            );
            return Err(Diagnostic::error(message).in_file(&file.name));
        }
        let xml = parse_xml(&file.text).map_err(|error| xml_fault(file, &error))?;
        let mut document = Self { file, xml, by_id: FxHashMap::default(), edits: Vec::new() };
        let root = document.xml.root_element();
        if root.tag_name().name() != "svg" {
            let message =
                format!("this is not an SVG file: it starts with <{}>", root.tag_name().name());
            return Err(Diagnostic::error(message).at(&document.locate(root)));
        }
        for element in document.xml.descendants().filter(Node::is_element) {
            document.edits.extend(super::colors::respellings(element, &file.text));
            let id =
                match (element.attribute("id"), layer_name(element), element.attributes().next()) {
                    (Some(id), ..) => id.to_owned(),
                    (None, Some(_), Some(first)) if first.range().start > root.range().start => {
                        let id = format!("{LENT_ID}{}", document.edits.len());
                        document.edits.push((
                            first.range().start..first.range().start,
                            format!("id=\"{id}\" "),
                        ));
                        id
                    }
                    _ => continue,
                };
            document.by_id.entry(id).or_insert(element.id());
        }
        document.edits.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
        document.edits.dedup_by_key(|(bytes, _)| bytes.clone());
        Ok(document)
    }

    /// Shows the elements of this name, and those around them, however they are hidden. One that has
    /// exactly that name leaves out those that have it with a suffix.
    pub fn reveal(&mut self, group: &str) {
        const SHOWN: &str = "display:inline !important;visibility:visible !important";
        let named = self.by_id.iter().filter_map(|(id, node)| Some((self.name(id)?, *node)));
        let mut named: Vec<(Name, NodeId)> = named.filter(|(name, _)| name.is(group)).collect();
        if named.iter().any(|(name, _)| name.exact() == group) {
            named.retain(|(name, _)| name.exact() == group);
        }
        let nodes = named.iter().filter_map(|(_, node)| self.xml.get_node(*node));
        for element in nodes.flat_map(|node| node.ancestors()).filter(Node::is_element) {
            let style = element.attributes().find(|attribute| attribute.name() == "style");
            let (at, text) = match (style, element.attributes().next_back()) {
                (Some(style), _) => {
                    let is_ended =
                        style.value().trim().is_empty() || style.value().trim().ends_with(';');
                    (style.range_value().end, format!("{}{SHOWN}", if is_ended { "" } else { ";" }))
                }
                (None, Some(last)) => (last.range().end, format!(" style=\"{SHOWN}\"")),
                (None, None) => continue,
            };
            self.edits.push((at..at, text));
        }
        self.edits.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
        self.edits.dedup_by_key(|(bytes, _)| bytes.clone());
    }

    /// Has usvg resolve styles, units and references. It reads no other file.
    pub fn simplify(&self) -> Result<usvg::Tree> {
        if self.expanded_size(self.xml.root_element(), 0, &mut FxHashMap::default())
            > u64::from(MOST_NODES)
        {
            return Err(too_large().at(&self.locate(self.xml.root_element())));
        }
        let options = usvg::Options { max_depth: MOST_NESTING, ..Default::default() };
        let mut resolvers = usvg::Resolvers::default();
        resolvers.image_href.resolve_data = Box::new(|_, _, _, _| None);
        resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
        let tree = match self.edits.is_empty() {
            true => usvg::Tree::from_xmltree(&self.xml, &options, &resolvers),
            false => usvg::Tree::from_str(&self.edited(), &options, &resolvers),
        };
        tree.map_err(|error| {
            let message = match error {
                usvg::Error::InvalidSize => Diagnostic::error("this drawing's page has no size")
                    .help("give <svg> a viewBox, or a width and a height, above zero"),
                usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached)
                | usvg::Error::ElementsLimitReached => too_large(),
                other => Diagnostic::error(format!("this is not valid SVG: {other}")),
            };
            message.at(&self.locate(self.xml.root_element()))
        })
    }

    /// How many elements one stands for, or how many segments if those are more, once all that it
    /// refers to is copied in. usvg limits only the elements that `<use>` multiplies.
    fn expanded_size(&self, element: Node, depth: u32, known: &mut FxHashMap<NodeId, u64>) -> u64 {
        if depth > 2 * MOST_NESTING {
            return u64::MAX;
        }
        let links = element
            .attributes()
            .filter(|attribute| attribute.value().contains('('))
            .flat_map(|attribute| attribute.value().split("url(").skip(1));
        let used = element
            .attributes()
            .filter(|attribute| attribute.name() == "href" && element.has_tag_name("use"))
            .map(|attribute| attribute.value());
        let targets = links.chain(used).filter_map(|link| {
            self.element(link.split(')').next()?.trim_matches(['#', '"', '\'', ' ']))
        });
        let mut size = segments(element).max(1);
        for target in targets.filter(|target| !target.tag_name().name().ends_with("Gradient")) {
            // A reference that leads back to itself counts for nothing.
            if let Entry::Vacant(unknown) = known.entry(target.id()) {
                unknown.insert(0);
                let expanded = self.expanded_size(target, depth + 1, known);
                known.insert(target.id(), expanded);
            }
            size = size.saturating_add(known[&target.id()]);
        }
        // What lies in `<defs>` counts where it is used.
        element
            .children()
            .filter(|child| child.is_element() && !child.has_tag_name("defs"))
            .fold(size, |size, child| {
                size.saturating_add(self.expanded_size(child, depth + 1, known))
            })
    }

    fn edited(&self) -> String {
        let mut text = String::new();
        let mut copied = 0;
        for (bytes, replacement) in &self.edits {
            text.extend([&self.file.text[copied..bytes.start], replacement]);
            copied = bytes.end;
        }
        text + &self.file.text[copied..]
    }

    pub fn element(&self, id: &str) -> Option<Node<'_, 'a>> {
        self.xml.get_node(*self.by_id.get(id)?)
    }

    pub fn name(&self, id: &str) -> Option<Name> {
        let label = layer_name(self.element(id)?).map(normalised);
        if id.is_ascii() && !id.contains("_x") {
            return Some(Name::new(id, label.as_deref()));
        }
        let id = reassembled(id).unwrap_or_else(|| id.to_owned());
        Some(Name::new(&normalised(&unescaped(&id)), label.as_deref()))
    }

    /// The start of an element's tag.
    pub fn locate(&self, element: Node) -> Location {
        let start = element.range().start;
        Location::span(self.file, start..start + 1 + element.tag_name().name().len())
    }

    /// How a message names an element.
    pub fn describe(&self, element: Node) -> String {
        let tag = element.tag_name().name();
        match layer_name(element).or(element.attribute("id")) {
            Some(name) => format!("<{tag}> `{name}`"),
            None => format!("<{tag}>"),
        }
    }
}

fn too_large() -> Diagnostic {
    Diagnostic::error(format!(
        "this drawing has more than {MOST_NODES} elements or segments, or nests them more than {MOST_NESTING} deep"
    ))
}

fn xml_fault(file: &Arc<TextFile>, error: &roxmltree::Error) -> Diagnostic {
    use roxmltree::Error::*;
    let end = file.text.trim_end().len();
    let position = error.pos();
    match error {
        NodesLimitReached => too_large().in_file(&file.name),
        NoRootNode if end == 0 => Diagnostic::error("this file is empty").in_file(&file.name),
        UnclosedRootNode | UnexpectedEndOfStream => {
            Diagnostic::error("this file ends before its </svg>")
                .at(&Location::span(file, end..end))
                .help("it may have been cut short; save it again")
        }
        _ => {
            let cause = error.to_string().replace(&format!(" at {position}"), "");
            let location = Location::at(file, position.row as usize, position.col as usize, 1);
            Diagnostic::error(format!("this is not valid XML: {cause}")).at(&location)
        }
    }
}
