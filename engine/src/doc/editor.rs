//! Changes a file's text until it says what a document does, and leaves all else as it was typed.
//!
//! What the text says is compared with what is wanted, and each difference is spliced in. The result
//! is read again, so an edit that would go wrong is refused and never written.

use super::{
    layout::{Child, Layout, Value},
    tree::Tree,
};
use crate::diagnostic::{Diagnostic, Result};
use std::ops::Range;
use yaml_edit::SyntaxKind;

/// An edit at an anchor changes its aliases too, which the next round puts back.
const MOST_ROUNDS: usize = 3;

/// `read` says what a text means.
pub(super) fn edit(
    text: &str,
    wanted: &Tree,
    read: &dyn Fn(&str) -> Result<Tree>,
    name: &str,
) -> Result<String> {
    let refusal =
        || Diagnostic::error("this file cannot be changed without spoiling it").in_file(name);
    let (mut text, mut said) = (text.to_owned(), read(text)?);
    for _ in 0..MOST_ROUNDS {
        if said == *wanted {
            return Ok(text);
        }
        let mut editor = Editor { layout: Layout::of(&text).ok_or_else(refusal)?, text };
        editor.change_top(&said, wanted).ok_or_else(refusal)?;
        text = editor.text;
        said = read(&text).map_err(|fault| refusal().help(fault.message))?;
    }
    if said == *wanted { Ok(text) } else { Err(refusal()) }
}

/// The indices of the children that lead from the top to a value.
type Path = [usize];

struct Editor {
    text: String,
    layout: Layout,
}

/// The pairs of equal items that make the longest run common to both lists.
fn common<T: PartialEq>(old: &[T], new: &[T]) -> Vec<(usize, usize)> {
    // The length of that run between each two tails.
    let mut lengths = vec![vec![0u32; new.len() + 1]; old.len() + 1];
    for a in (0..old.len()).rev() {
        for b in (0..new.len()).rev() {
            let skipping = lengths[a + 1][b].max(lengths[a][b + 1]);
            lengths[a][b] = if old[a] == new[b] { lengths[a + 1][b + 1] + 1 } else { skipping };
        }
    }
    let (mut pairs, mut a, mut b) = (Vec::new(), 0, 0);
    while a < old.len() && b < new.len() {
        if old[a] == new[b] {
            pairs.push((a, b));
            (a, b) = (a + 1, b + 1);
        } else if lengths[a + 1][b] >= lengths[a][b + 1] {
            a += 1;
        } else {
            b += 1;
        }
    }
    pairs
}

impl Editor {
    fn value(&self, path: &Path) -> Option<&Value> {
        let mut value = self.layout.top.as_ref()?;
        for index in path {
            value = value.children.get(*index)?.value.as_ref()?;
        }
        Some(value)
    }

    fn position(&self, path: &Path, key: &str) -> Option<usize> {
        self.value(path)?.children.iter().position(|child| child.key.as_deref() == Some(key))
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    fn line_end(&self, at: usize) -> usize {
        self.text[at..].find(['\r', '\n']).map_or(self.text.len(), |end| at + end)
    }

    fn column(&self, at: usize) -> usize {
        self.text[self.line_start(at)..at].chars().count()
    }

    fn starts_line(&self, at: usize) -> bool {
        self.text[self.line_start(at)..at].trim().is_empty()
    }

    /// Comments in the range move to lines of their own above it.
    fn splice(&mut self, range: Range<usize>, new: &str) -> Option<()> {
        let line = self.line_start(range.start);
        let indent = self.text[line..].len() - self.text[line..].trim_start_matches(' ').len();
        let mut moved = String::new();
        for comment in self.layout.comments.iter().filter(|comment| range.contains(&comment.start))
        {
            moved += &format!("{}{}\n", " ".repeat(indent), self.text[comment.clone()].trim_end());
        }
        let line_break = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        self.text.replace_range(range, &new.replace('\n', line_break));
        self.text.insert_str(line, &moved.replace('\n', line_break));
        self.layout = Layout::of(&self.text)?;
        Some(())
    }

    fn change_top(&mut self, old: &Tree, new: &Tree) -> Option<()> {
        match &self.layout.top {
            Some(top) if top.kind == SyntaxKind::MAPPING => self.change_map(&[], old, new),
            top => {
                let mut text = String::new();
                for (key, value) in new.children() {
                    text += &(value.block_entry(key, 0) + "\n");
                }
                let end = self.text.len();
                let range = top.as_ref().map_or(end..end, |top| top.range.clone());
                let line_break = if self.column(range.start) > 0 { "\n" } else { "" };
                self.splice(range, &format!("{line_break}{text}"))
            }
        }
    }

    /// Changes the child at `index` of the collection at `path`.
    fn change(&mut self, path: &Path, index: usize, old: &Tree, new: &Tree) -> Option<()> {
        if old == new {
            return Some(());
        }
        let own = [path, &[index]].concat();
        let typed = self.value(&own).map(|value| (value.kind, value.children.len()));
        match (typed, old, new) {
            (Some((SyntaxKind::MAPPING, _)), Tree::Map(_), Tree::Map(_)) => {
                self.change_map(&own, old, new)
            }
            (Some((SyntaxKind::SEQUENCE, count)), Tree::List(old), Tree::List(new))
                if count == old.len() =>
            {
                self.change_list(&own, old, new)
            }
            _ => self.replace(path, index, new),
        }
    }

    fn change_map(&mut self, path: &Path, old: &Tree, new: &Tree) -> Option<()> {
        let (Tree::Map(old), Tree::Map(new)) = (old, new) else { return None };
        let (old_keys, new_keys) = (Vec::from_iter(old.keys()), Vec::from_iter(new.keys()));
        let staying = Vec::from_iter(
            common(&old_keys, &new_keys).into_iter().map(|(index, _)| old_keys[index]),
        );
        // What has moved goes first. What has gone goes last, so that the map is never left empty on the way.
        for key in old.keys().filter(|key| new.contains_key(*key) && !staying.contains(key)) {
            if let Some(index) = self.position(path, key) {
                self.remove(path, index)?;
            }
        }
        let mut next = 0;
        for (key, value) in new {
            match (self.position(path, key), old.get(key)) {
                (Some(index), Some(before)) => self.change(path, index, before, value)?,
                // It is typed with the value that it has anyway.
                (Some(index), None) => self.replace(path, index, value)?,
                // It has its value without being typed.
                (None, Some(before)) if before == value && staying.contains(&key) => {}
                (None, _) => self.insert(path, next, Some(key), value)?,
            }
            next = self.position(path, key).map_or(next, |index| index + 1);
        }
        for key in old.keys().filter(|key| !new.contains_key(*key)) {
            if let Some(index) = self.position(path, key) {
                self.remove(path, index)?;
            }
        }
        Some(())
    }

    fn change_list(&mut self, path: &Path, old: &[Tree], new: &[Tree]) -> Option<()> {
        // The list is right up to `done`, and from there on is the old one from `from`.
        let (mut from, mut done) = (0, 0);
        for (old_end, new_end) in common(old, new).into_iter().chain([(old.len(), new.len())]) {
            while from < old_end || done < new_end {
                if done == new_end {
                    self.remove(path, done)?;
                } else if from == old_end {
                    self.insert(path, done, None, &new[done])?;
                } else {
                    self.change(path, done, &old[from], &new[done])?;
                }
                (from, done) = ((from + 1).min(old_end), (done + 1).min(new_end));
            }
            (from, done) = (from + 1, done + 1);
        }
        Some(())
    }

    fn replace(&mut self, path: &Path, index: usize, new: &Tree) -> Option<()> {
        let parent = self.value(path)?;
        let Child { key, range, after_mark, value } = parent.children[index].clone();
        let on_same_line = value.filter(|value| value.range.start <= self.line_end(after_mark));
        let after_key = new.after_key(self.column(range.start));
        match on_same_line {
            Some(value) if parent.is_flow || key.is_none() || after_key.starts_with(' ') => {
                self.splice(value.range, &new.inline())
            }
            _ if parent.is_flow => self.splice(range, &new.flow_entry(key.as_deref())),
            _ if key.is_none() => self.splice(after_mark..range.end, &format!(" {}", new.inline())),
            // A comment after the key stays there.
            _ if after_key.starts_with('\n') && range.end <= self.line_end(after_mark) => {
                let comment = self.text[range.end..self.line_end(after_mark)].to_owned();
                self.layout.comments.retain(|comment| comment.start < range.end);
                self.splice(after_mark..self.line_end(after_mark), &(comment + &after_key))
            }
            _ => self.splice(after_mark..range.end, &after_key),
        }
    }

    fn insert(&mut self, path: &Path, index: usize, key: Option<&str>, new: &Tree) -> Option<()> {
        let parent = self.value(path)?;
        let Some(first) = parent.children.first() else {
            let inside = parent.range.start + 1;
            return self.splice(inside..inside, &new.flow_entry(key));
        };
        let neighbour = parent.children.get(index.wrapping_sub(1)).unwrap_or(first).range.clone();
        let column = self.column(if parent.is_flow { neighbour.start } else { first.range.start });
        let new_line = format!("\n{}", " ".repeat(column));
        let (entry, gap) = match parent.is_flow {
            true if self.starts_line(neighbour.start) => {
                (new.flow_entry(key), format!(",{new_line}"))
            }
            true => (new.flow_entry(key), ", ".to_owned()),
            false => (new.block_entry(key, column), new_line),
        };
        if index == 0 {
            return self.splice(neighbour.start..neighbour.start, &(entry + &gap));
        }
        // A comment at the end of a line stays with that line.
        let at = if parent.is_flow { neighbour.end } else { self.line_end(neighbour.end) };
        self.splice(at..at, &(gap + &entry))
    }

    fn remove(&mut self, path: &Path, index: usize) -> Option<()> {
        let parent = self.value(path)?;
        let own = parent.children[index].range.clone();
        let before = parent.children.get(index.wrapping_sub(1)).map(|child| child.range.end);
        let after = parent.children.get(index + 1).map(|child| child.range.start);
        if parent.is_flow {
            let inside = parent.range.start + 1..parent.range.end - 1;
            let with_comma =
                after.map(|after| own.start..after).or(before.map(|before| before..own.end));
            return self.splice(with_comma.unwrap_or(inside), "");
        }
        if let (None, None, Some((last, above))) = (before, after, path.split_last()) {
            let is_map = parent.kind == SyntaxKind::MAPPING;
            return self.replace(
                above,
                *last,
                &if is_map { Tree::Map(Default::default()) } else { Tree::List(Vec::new()) },
            );
        }
        if before.is_none() && after.is_none() {
            return self.splice(own, "{}");
        }
        if self.starts_line(own.start) {
            let end =
                self.text[own.end..].find('\n').map_or(self.text.len(), |end| own.end + end + 1);
            return self.splice(self.line_start(own.start)..end, "");
        }
        // It shares its line with the dash of the list that its map is in.
        self.splice(own.start..after?, "")
    }
}
