//! Warns of what usvg drops without a word.

use super::document::Document;
use crate::diagnostic::Diagnostic;
use rustc_hash::FxHashSet;
use usvg::roxmltree::Node;

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";

/// A property, from the element's `style` or else its attribute.
fn property<'a>(element: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let declarations = element.attribute("style").unwrap_or_default().rsplit(';');
    let styled = declarations
        .filter_map(|declaration| declaration.split_once(':'))
        .find(|(key, _)| key.trim() == name);
    styled.map(|(_, value)| value.trim()).or(element.attribute(name))
}

fn link<'a>(element: Node<'a, '_>) -> Option<&'a str> {
    element.attribute("href").or(element.attribute((XLINK, "href")))
}

/// What goes wrong with an element, and what to do about it.
fn loss(document: &Document, element: Node) -> Option<(&'static str, &'static str)> {
    let has_words = || {
        element
            .descendants()
            .any(|node| node.is_text() && node.text().is_some_and(|text| !text.trim().is_empty()))
    };
    let is_alternative = || {
        element.parent().is_some_and(|parent| parent.has_tag_name("switch"))
            && element.has_attribute("requiredExtensions")
    };
    match element.tag_name().name() {
        "text" | "flowRoot" if has_words() => {
            Some(("is text, which is not drawn", "convert the text to paths"))
        }
        "image" => Some(("is an image, which is not drawn", "trace it into paths, or remove it")),
        "foreignObject" if !is_alternative() => {
            Some(("is not SVG, so it is not drawn", "redraw it as paths, or remove it"))
        }
        "meshgradient" | "meshGradient" => {
            Some(("is a mesh gradient, which is not drawn", "use linear or radial gradients"))
        }
        "hatch" => Some(("is a hatch, which is not drawn", "convert the hatch to paths")),
        "use"
            if link(element).is_some_and(|link| {
                link.strip_prefix('#').and_then(|id| document.element(id)).is_none()
            }) =>
        {
            Some((
                "refers to something that is not in this file, so it is not drawn",
                "unlink the clone, or paste in what it refers to",
            ))
        }
        _ if property(element, "clip-path")
            .is_some_and(|clip| clip.contains('(') && !clip.starts_with("url(")) =>
        {
            Some((
                "is clipped by a CSS shape, which is not applied",
                "use a <clipPath> with that shape in it",
            ))
        }
        _ if property(element, "vector-effect") == Some("non-scaling-stroke")
            && property(element, "stroke") != Some("none") =>
        {
            Some((
                "has a non-scaling stroke, which is drawn as an ordinary one",
                "give it the width that it should have on the page",
            ))
        }
        _ => None,
    }
}

pub(super) fn report(document: &Document, warnings: &mut Vec<Diagnostic>) {
    let used = |element: Node| {
        element.has_tag_name("use").then(|| link(element)?.strip_prefix('#').map(str::to_owned))?
    };
    let used: FxHashSet<String> = document.xml.descendants().filter_map(used).collect();
    // Each with whether it shows only where a <use> refers to it.
    let mut pending = vec![(document.xml.root_element(), false)];
    while let Some((element, dormant)) = pending.pop() {
        let tag = element.tag_name();
        let has_own_warning = matches!(tag.name(), "pattern" | "filter");
        if !matches!(tag.namespace(), None | Some(SVG))
            || has_own_warning
            || property(element, "display") == Some("none")
        {
            continue;
        }
        let is_referred_to = element.attribute("id").is_some_and(|id| used.contains(id))
            || matches!(
                tag.name(),
                "clipPath" | "mask" | "marker" | "meshgradient" | "meshGradient" | "hatch"
            );
        let dormant =
            !is_referred_to && (dormant || matches!(tag.name(), "defs" | "symbol" | "metadata"));
        if let Some((what, remedy)) = loss(document, element).filter(|_| !dormant) {
            let message = Diagnostic::warning(format!("{} {what}", document.describe(element)));
            warnings.push(message.at(&document.locate(element)).help(remedy));
        }
        pending.extend(
            element.children().rev().filter(Node::is_element).map(|child| (child, dormant)),
        );
    }
}
