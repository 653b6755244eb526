//! Where each value and each comment lies in a file's text, from yaml-edit's lossless syntax tree.

use crate::source::normalised;
use std::ops::Range;
use yaml_edit::{AsYaml, SyntaxKind, YamlFile};

type SyntaxNode = rowan::SyntaxNode<yaml_edit::Lang>;

/// One value. Its range starts and ends with its own text, and not with space or a comment.
#[derive(Clone, Debug)]
pub(super) struct Value {
    pub range: Range<usize>,
    /// `MAPPING`, `SEQUENCE`, or anything else, which is replaced whole.
    pub kind: SyntaxKind,
    /// It is in brackets.
    pub is_flow: bool,
    pub children: Vec<Child>,
}

/// An entry of a map, or an item of a list.
#[derive(Clone, Debug)]
pub(super) struct Child {
    pub key: Option<String>,
    /// From its key or its dash to the end of its value.
    pub range: Range<usize>,
    /// The end of its colon or its dash, or else its start.
    pub after_mark: usize,
    /// `None` if nothing follows the mark.
    pub value: Option<Value>,
}

pub(super) struct Layout {
    /// `None` if the file has only comments.
    pub top: Option<Value>,
    pub comments: Vec<Range<usize>>,
}

fn is_blank(kind: SyntaxKind) -> bool {
    use SyntaxKind::{COMMENT, INDENT, NEWLINE, WHITESPACE};
    matches!(kind, WHITESPACE | NEWLINE | INDENT | COMMENT)
}

/// Without the comma that ends an entry in brackets.
fn range_of(node: &SyntaxNode) -> Option<Range<usize>> {
    let mut range: Option<Range<usize>> = None;
    for token in node.descendants_with_tokens().filter_map(|element| element.into_token()) {
        let own: Range<usize> = token.text_range().into();
        if !(is_blank(token.kind()) || own.is_empty() || token.kind() == SyntaxKind::COMMA) {
            range = Some(range.map_or(own.start, |range| range.start)..own.end);
        }
    }
    range
}

fn value_of(node: &SyntaxNode) -> Option<Value> {
    let range = range_of(node)?;
    let brackets = [SyntaxKind::LEFT_BRACE, SyntaxKind::LEFT_BRACKET];
    let is_flow = node.children_with_tokens().any(|element| brackets.contains(&element.kind()));
    let entries = [SyntaxKind::MAPPING_ENTRY, SyntaxKind::SEQUENCE_ENTRY];
    let children = node
        .children()
        .filter(|child| entries.contains(&child.kind()))
        .filter_map(|child| child_of(&child));
    Some(Value { range, kind: node.kind(), is_flow, children: children.collect() })
}

fn child_of(entry: &SyntaxNode) -> Option<Child> {
    let range = range_of(entry)?;
    let inside = |kind: SyntaxKind| entry.children().find(|node| node.kind() == kind);
    let key = inside(SyntaxKind::KEY).map(|key| {
        let typed = key.text().to_string();
        normalised(serde_saphyr::from_str::<String>(&typed).unwrap_or(typed).trim())
    });
    let marks = [SyntaxKind::COLON, SyntaxKind::DASH];
    let mark = entry.children_with_tokens().find(|element| marks.contains(&element.kind()));
    let holder = if key.is_some() { inside(SyntaxKind::VALUE) } else { Some(entry.clone()) };
    Some(Child {
        key,
        after_mark: mark.map_or(range.start, |mark| mark.text_range().end().into()),
        value: holder.and_then(|holder| value_of(&holder.first_child()?)),
        range,
    })
}

impl Layout {
    pub fn of(text: &str) -> Option<Self> {
        let file: YamlFile = text.parse().ok()?;
        let comments =
            file.comments().map(|comment| comment.syntax().text_range().into()).collect();
        let top =
            file.document().and_then(|document| value_of(&document.as_node()?.first_child()?));
        Some(Self { top, comments })
    }
}
