//! Reads YAML so that faults name their cause.

use super::spanned::{Owner, reading};
use crate::diagnostic::{Diagnostic, Location, Result, TextFile};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned, de::Error as _,
};
use std::{cell::RefCell, fmt, hash::Hash, sync::Arc};

/// The newest `format` that this release reads, and the one that it writes.
const FORMAT: u32 = 1;

thread_local! {
    /// The file whose YAML is being parsed as a scene.
    static PARSING: RefCell<Option<Arc<TextFile>>> = const { RefCell::new(None) };
}

/// The `format` key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Format;

impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            ..=FORMAT => Ok(Self),
            newer => Err(D::Error::custom(format!(
                "this file has format {newer}, which needs a newer inkfolk: this one reads format {FORMAT}"
            ))),
        }
    }
}

impl Serialize for Format {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        FORMAT.serialize(serializer)
    }
}

/// A map that may be there with nothing in it, and in which no key comes twice: JSON's reader
/// would keep the last without a word.
pub(crate) fn unique<'de, D, K, V>(deserializer: D) -> Result<indexmap::IndexMap<K, V>, D::Error>
where
    D: Deserializer<'de>,
    K: Deserialize<'de> + Hash + Eq + fmt::Display,
    V: Deserialize<'de>,
{
    struct Visitor<K, V>(indexmap::IndexMap<K, V>);
    impl<'de, K: Deserialize<'de> + Hash + Eq + fmt::Display, V: Deserialize<'de>>
        serde::de::Visitor<'de> for Visitor<K, V>
    {
        type Value = indexmap::IndexMap<K, V>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a map")
        }

        fn visit_none<E>(self) -> Result<Self::Value, E> {
            Ok(self.0)
        }

        fn visit_some<D: Deserializer<'de>>(
            self,
            deserializer: D,
        ) -> Result<Self::Value, D::Error> {
            deserializer.deserialize_map(self)
        }

        fn visit_map<A: serde::de::MapAccess<'de>>(
            mut self,
            mut map: A,
        ) -> Result<Self::Value, A::Error> {
            while let Some(key) = map.next_key()? {
                if self.0.contains_key(&key) {
                    return Err(A::Error::custom(format!("duplicate key `{key}`")));
                }
                self.0.insert(key, map.next_value()?);
            }
            Ok(self.0)
        }
    }
    deserializer.deserialize_option(Visitor(Default::default()))
}

/// For a list or a map whose key is there with nothing after it.
pub(crate) fn or_empty<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}

pub(super) fn options(file: &TextFile) -> serde_saphyr::Options {
    // A large scene may have as many nodes as its text can spell out, but aliases may not multiply them.
    let most = file.text.len().max(1_000_000);
    let budget = serde_saphyr::budget! { max_events: most, max_nodes: most };
    serde_saphyr::options! { strict_booleans: true, with_snippet: false, budget: budget }
}

pub(crate) fn parse_with<T>(
    file: &Arc<TextFile>,
    seed: impl for<'de> serde::de::DeserializeSeed<'de, Value = T>,
) -> Result<T> {
    let outer = PARSING.replace(Some(file.clone()));
    let parsed = serde_saphyr::with_deserializer_from_str_with_options(
        &file.text,
        options(file),
        |reader| seed.deserialize(reader),
    );
    PARSING.set(outer);
    parsed.map_err(|error| explain(file, &error))
}

/// The file that [`parse_with`] is reading on this thread.
pub(super) fn file_being_parsed() -> Option<Arc<TextFile>> {
    PARSING.with_borrow(Clone::clone)
}

fn deserialise<T: DeserializeOwned + Default>(file: &Arc<TextFile>) -> Result<T> {
    let parsed = serde_saphyr::from_str_with_options::<Option<T>>(&file.text, options(file));
    parsed.map(Option::unwrap_or_default).map_err(|error| explain(file, &error))
}

pub(crate) fn parse<T: DeserializeOwned + Default>(
    file: &Arc<TextFile>,
    owner: &Owner,
) -> Result<T> {
    #[derive(Default, Deserialize)]
    struct Header {
        #[serde(default, rename = "format")]
        _format: Format,
    }
    let parsed = reading(file, owner, || deserialise(file));
    // A newer file may hold anything, so its format is the fault to report.
    parsed.map_err(|fault| {
        deserialise::<Header>(file)
            .err()
            .filter(|newer| newer.message.contains("newer inkfolk"))
            .unwrap_or(fault)
    })
}

/// A component's error comes through as text, with the reader's own terms and places in it.
fn plain_words(message: &str) -> String {
    match message.split(" at line ").next().unwrap_or(message) {
        deep if deep.contains("Depth {") || deep.contains("recursion limit") => {
            "this file nests too deep".to_owned()
        }
        large if large.contains("budget breached") => {
            "this file is too large once its aliases are copied in".to_owned()
        }
        null if null.contains("cannot deserialize null")
            || null.contains("null is not allowed") =>
        {
            "a value is missing here; the word `null` needs quotes to be a name".to_owned()
        }
        other => other.to_owned(),
    }
}

pub(super) fn explain(file: &Arc<TextFile>, error: &serde_saphyr::Error) -> Diagnostic {
    use serde_saphyr::{MessageFormatter, UserMessageFormatter};
    let error = error.without_snippet();
    let location = error.location().map_or_else(
        || Location::file(&file.name),
        |at| Location::at(file, at.line() as usize, at.column() as usize, at.span().len() as usize),
    );
    let line = location
        .line_and_column()
        .and_then(|(line, _)| file.text.lines().nth(line - 1))
        .unwrap_or_default();
    let around = |mark: &str, test: fn(Option<char>, &str) -> bool| {
        line.match_indices(mark)
            .any(|(at, _)| test(line[..at].chars().next_back(), &line[at + 1..]))
    };
    let has_bare_colour = around("#", |before, after| {
        matches!(before, Some(' ' | '[' | ','))
            && matches!(after.chars().take_while(char::is_ascii_hexdigit).count(), 3 | 4 | 6 | 8)
    });
    let has_decimal_comma = around(",", |before, after| {
        before.is_some_and(|c| c.is_ascii_digit())
            && after.starts_with(|c: char| c.is_ascii_digit())
    });
    let fault = match error {
        serde_saphyr::Error::SerdeUnknownField { field, expected, .. } => {
            Diagnostic::error(format!("`{field}` is not a key here")).suggest(field, expected)
        }
        _ => Diagnostic::error(plain_words(&UserMessageFormatter.format_message(error))),
    };
    let has_quoted_number =
        line.split(['"', '\'']).skip(1).step_by(2).any(|quoted| quoted.parse::<f64>().is_ok());
    match fault.at(&location) {
        fault if has_bare_colour => fault.help(UNQUOTED_COLOR),
        fault if line[..line.len() - line.trim_start().len()].contains('\t') => {
            fault.help("indent with spaces: YAML does not allow tabs there")
        }
        fault if has_decimal_comma => {
            fault.help("if that comma is a decimal mark, write a point: 0.5")
        }
        fault if line.contains(['\u{a0}', '\u{3000}']) => {
            fault.help("this line has a no-break or a wide space: type a plain one")
        }
        fault
            if has_quoted_number
                && (fault.message.starts_with("invalid") || fault.message.contains("a number")) =>
        {
            fault.help("write a number without quotes")
        }
        fault if line.contains(['“', '”', '‘', '’']) => {
            fault.help("use straight quotes: \"…\"")
        }
        fault => fault,
    }
}

pub(super) const UNQUOTED_COLOR: &str =
    "put the colour in quotes, as in \"#aa3311\": in YAML a bare # starts a comment";

/// Text that [`parse`] reads back to the same value.
pub(crate) fn write(value: &impl Serialize) -> String {
    serde_saphyr::to_string(value)
        .expect("the engine's own files are plain maps, lists and scalars")
}
