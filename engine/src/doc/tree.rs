//! What a document says, whatever its type and however it was typed; and new text for that.

use crate::diagnostic::{Diagnostic, Result};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize, Serializer};

/// A value that fits in this many characters is written on one line.
const WIDTH: usize = 80;

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub(super) enum Tree {
    Null,
    Flag(bool),
    Whole(i64),
    Number(f64),
    Text(String),
    List(Vec<Tree>),
    Map(IndexMap<String, Tree>),
}

/// The order of keys counts, since a layer starts in its first state.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) => true,
            (Self::Flag(a), Self::Flag(b)) => a == b,
            (Self::Whole(a), Self::Whole(b)) => a == b,
            (Self::Number(a), Self::Number(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            (Self::Map(a), Self::Map(b)) => a.iter().eq(b),
            _ => false,
        }
    }
}

impl Serialize for Tree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Flag(flag) => flag.serialize(serializer),
            Self::Whole(number) => number.serialize(serializer),
            // People write 12, not 12.0.
            Self::Number(number) if *number == f64::from(*number as i32) => {
                (*number as i32).serialize(serializer)
            }
            Self::Number(number) => number.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Map(map) => map.serialize(serializer),
        }
    }
}

impl Tree {
    pub fn of(document: &impl Serialize) -> Result<Self> {
        // By way of text, an `f32` keeps the few digits that it was typed with.
        let tree = serde_json::to_string(document).and_then(|text| serde_json::from_str(&text));
        tree.map_err(|error| Diagnostic::error(format!("this cannot be written: {error}")))
    }

    /// Its entries or its items. An item has no key.
    pub fn children(&self) -> Vec<(Option<&str>, &Self)> {
        match self {
            Self::List(items) => items.iter().map(|item| (None, item)).collect(),
            Self::Map(map) => map.iter().map(|(key, value)| (Some(&**key), value)).collect(),
            _ => Vec::new(),
        }
    }

    /// On one line, and quoted so that it may stand within brackets.
    pub fn inline(&self) -> String {
        let listed = super::yaml::write(&serde_saphyr::FlowSeq([self]));
        let listed = listed.trim_end();
        listed[1..listed.len() - 1].to_owned()
    }

    /// The text that follows a key's colon, where that key is in this column.
    pub fn after_key(&self, column: usize) -> String {
        let (inline, children) = (self.inline(), self.children());
        // A map of lists or maps at the top is a section, with a line for each.
        let is_section =
            column == 0 && children.iter().any(|(_, child)| !child.children().is_empty());
        if children.is_empty() || (inline.len() <= WIDTH && !is_section) {
            return format!(" {inline}");
        }
        let column = if matches!(self, Self::Map(_)) { column + 2 } else { column };
        let mut text = String::new();
        for (key, child) in children {
            text += &format!("\n{}{}", " ".repeat(column), child.block_entry(key, column));
        }
        text
    }

    /// As an entry of a map, or with no key an item of a list, that starts in this column.
    pub fn block_entry(&self, key: Option<&str>, column: usize) -> String {
        if let Some(key) = key {
            return format!("{}:{}", Self::Text(key.to_owned()).inline(), self.after_key(column));
        }
        let inline = self.inline();
        if inline.len() <= WIDTH || self.children().is_empty() {
            return format!("- {inline}");
        }
        let lines = Vec::from_iter(
            self.children().into_iter().map(|(key, child)| child.block_entry(key, column + 2)),
        );
        format!("- {}", lines.join(&format!("\n{}", " ".repeat(column + 2))))
    }

    /// The same within brackets.
    pub fn flow_entry(&self, key: Option<&str>) -> String {
        match key {
            Some(key) => format!("{}: {}", Self::Text(key.to_owned()).inline(), self.inline()),
            None => self.inline(),
        }
    }
}
