//! Messages that say where, what, and how to mend it.

use std::{fmt, ops::Range, sync::Arc};

/// The result of anything that can fail on its input or its device.
pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// Whether the work went on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// It went on, perhaps without something.
    Warning,
    /// It stopped.
    Error,
}

/// What kind of fault a message is about, for programs that handle some kinds themselves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// No race has that id.
    UnknownRace,
    /// No part has that id or variant name.
    UnknownPart,
    /// The character has no such place.
    UnknownPlace,
    /// A name is offered by several joints, so it needs its path.
    AmbiguousPlace,
    /// A part's slot is not the one that its joint accepts.
    DoesNotFit,
    /// No palette has that id, or it has no colour at that index.
    UnknownColor,
    /// No slider, outfit, view or expression has that name.
    UnknownName,
    /// Joints, or races that extend each other, lead back to themselves.
    Cycle,
    /// What a mod patches or replaces would break it, and so is left out.
    LeftOut,
    /// The GPU was reset or removed, or ran out of memory. Open it again, and draw on.
    DeviceLost,
    /// Anything else: a file that cannot be read, a device that fails.
    #[default]
    Other,
}

/// A file's name and text, kept so that a message can quote it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct TextFile {
    pub name: String,
    pub text: String,
}

/// A file, and perhaps a place in it.
#[derive(Clone, PartialEq, Eq)]
pub struct Location {
    file: Arc<TextFile>,
    bytes: Option<Range<usize>>,
}

impl Location {
    /// A whole file.
    pub fn file(name: impl fmt::Display) -> Self {
        let file = TextFile { name: name.to_string(), text: String::new() };
        Self { file: Arc::new(file), bytes: None }
    }

    pub(crate) fn span(file: &Arc<TextFile>, bytes: Range<usize>) -> Self {
        let start = file.text.floor_char_boundary(bytes.start);
        let end = file.text.floor_char_boundary(bytes.end).max(start);
        Self { file: file.clone(), bytes: Some(start..end) }
    }

    /// Both count from 1, and columns count characters.
    pub(crate) fn at(file: &Arc<TextFile>, line: usize, column: usize, characters: usize) -> Self {
        let line_start: usize =
            file.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let byte = |index: usize| {
            let rest = &file.text[line_start..];
            line_start + rest.char_indices().nth(index).map_or(rest.len(), |(byte, _)| byte)
        };
        let first = column.saturating_sub(1);
        Self::span(file, byte(first)..byte(first + characters))
    }

    /// The file's name, as the user gave it.
    pub fn file_name(&self) -> &str {
        &self.file.name
    }

    /// The whole text of the file, where that is known.
    pub(crate) fn text(&self) -> &str {
        &self.file.text
    }

    /// The line and the column, from 1.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        let before = &self.file.text[..self.bytes.as_ref()?.start];
        let on_line = before.rsplit('\n').next().unwrap_or_default();
        Some((before.matches('\n').count() + 1, on_line.chars().count() + 1))
    }

    /// The text before the place on its line, the place, and the text after it, each cut short:
    /// an editor may save a whole drawing as one line.
    fn excerpt(&self) -> Option<[String; 3]> {
        const MOST_CHARACTERS: usize = 48;
        let bytes = self.bytes.clone()?;
        let text = &self.file.text;
        let is_inline = |c: &char| !matches!(c, '\n' | '\r');
        let shown = |c: char| if c.is_control() { ' ' } else { c };
        let before: Vec<char> =
            text[..bytes.start].chars().rev().take_while(is_inline).take(MOST_CHARACTERS).collect();
        let mut rest = text[bytes.start..].chars().take_while(is_inline).map(shown);
        let length = text[bytes].chars().take(MOST_CHARACTERS).count();
        let place = rest.by_ref().take(length).collect();
        Some([
            before.into_iter().rev().map(shown).collect(),
            place,
            rest.take(MOST_CHARACTERS).collect(),
        ])
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line_and_column() {
            Some((line, column)) => write!(f, "{}:{line}:{column}", self.file.name),
            None => f.write_str(&self.file.name),
        }
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// An error or a warning. Its `Display` form is ready to show to a person.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic {
    /// Whether the work went on.
    pub severity: Severity,
    /// What kind of fault it is.
    pub fault: Fault,
    /// What is wrong.
    pub message: String,
    /// Where.
    pub location: Option<Location>,
    /// How to mend it.
    pub help: Option<String>,
}

impl Diagnostic {
    /// A fault that stops the work.
    pub fn error(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            fault: Fault::Other,
            message: message.into(),
            location: None,
            help: None,
        }
    }

    /// A fault that the work goes on past.
    pub fn warning(message: impl Into<String>) -> Self {
        Self::error(message).into_warning()
    }

    /// The same fault, now that the work goes on past it.
    pub fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// The same fault, now that the work stops at it.
    pub fn into_error(self) -> Self {
        Self { severity: Severity::Error, ..self }
    }

    /// Says what kind of fault it is.
    pub fn of_kind(self, fault: Fault) -> Self {
        Self { fault, ..self }
    }

    /// Says where, if that is known.
    pub(crate) fn near(self, location: Option<&Location>) -> Self {
        Self { location: location.cloned().or(self.location), ..self }
    }

    /// Says where.
    pub fn at(self, location: &Location) -> Self {
        Self { location: Some(location.clone()), ..self }
    }

    /// Says in which file.
    pub fn in_file(self, name: impl fmt::Display) -> Self {
        self.at(&Location::file(name))
    }

    /// The same, unless it says where already.
    pub(crate) fn or_in_file(self, name: impl fmt::Display) -> Self {
        if self.location.is_none() { self.in_file(name) } else { self }
    }

    /// Says that it is about a value, unless it says where already.
    pub(crate) fn or_near(self, location: Option<Location>) -> Self {
        Self { location: self.location.or(location), ..self }
    }

    /// Says how to mend it.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Offers the known name nearest to `typed`, or else lists the known ones.
    pub fn suggest<S: AsRef<str>>(self, typed: &str, known: impl IntoIterator<Item = S>) -> Self {
        const MOST_LISTED: usize = 12;
        let mut known: Vec<String> =
            known.into_iter().map(|name| name.as_ref().to_owned()).collect();
        known.sort();
        known.dedup();
        let likeness = |name: &str| {
            strsim::normalized_damerau_levenshtein(&typed.to_lowercase(), &name.to_lowercase())
        };
        let Some(nearest) = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) else {
            return self;
        };
        if likeness(nearest) >= 0.5 {
            return self.help(format!("did you mean `{nearest}`?"));
        }
        let listed: Vec<_> =
            known.iter().take(MOST_LISTED).map(|name| format!("`{name}`")).collect();
        let more = if known.len() > MOST_LISTED { " and more" } else { "" };
        self.help(format!("the choices are {}{more}", listed.join(", ")))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let label = match self.severity {
            Severity::Warning => "warning",
            Severity::Error => "error",
        };
        write!(f, "{label}: {}", self.message)?;
        if let Some(location) = &self.location {
            write!(f, "\n  ┌─ {location}")?;
            if let Some([before, place, after]) = location.excerpt() {
                let width = unicode_width::UnicodeWidthStr::width;
                let (indent, marks) =
                    (" ".repeat(width(before.as_str())), "^".repeat(width(place.as_str()).max(1)));
                write!(f, "\n  │ {before}{place}{after}\n  │ {indent}{marks}")?;
            }
        }
        match &self.help {
            Some(help) => write!(f, "\n  = help: {help}"),
            None => Ok(()),
        }
    }
}

/// The same as `Display`, so that `main` can return one.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(text: &str) -> Arc<TextFile> {
        Arc::new(TextFile { name: "elf.yaml".into(), text: text.into() })
    }

    #[test]
    fn a_message_quotes_its_line_and_suggests_a_name() {
        let location = Location::at(&file("id: elf\r\n髪: bobb\r\n"), 2, 4, 4);
        let message =
            Diagnostic::error("no such hair").at(&location).suggest("bobb", ["long", "bob"]);
        assert_eq!(
            message.to_string(),
            "error: no such hair\n  ┌─ elf.yaml:2:4\n  │ 髪: bobb\n  │     ^^^^\n  = help: did you mean `bob`?"
        );
    }

    #[test]
    fn a_very_long_line_is_cut_short() {
        let location = Location::span(&file(&"x".repeat(100_000)), 50_000..90_000);
        assert!(Diagnostic::error("bad").at(&location).to_string().len() < 400);
    }
}
