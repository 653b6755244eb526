//! A character's file in about a kilobyte, for keeping thousands of them.

use super::{CharacterFile, ColorSpec, Colors, Id, Places, Spanned};
use crate::diagnostic::Diagnostic;
use indexmap::{IndexMap, map::MutableKeys};
use serde::Serialize;
use std::sync::Arc;

type Span = Spanned<()>;

/// Clones share it. Two are equal if they say the same, wherever they were typed but for the mod.
#[derive(Clone, Debug)]
pub(crate) struct PackedCharacter {
    /// MessagePack.
    bytes: Arc<[u8]>,
    /// Where each value was typed, in the order of [`swap_spans`].
    spans: Option<Arc<Spans>>,
    pub is_complete: bool,
}

/// Refuses a value from code that no file could hold, such as one with a number that is not finite.
pub(crate) fn check_readable<T: Serialize + serde::de::DeserializeOwned>(
    value: &T,
) -> Result<(), Diagnostic> {
    let bytes = rmp_serde::to_vec_named(value).unwrap_or_default();
    rmp_serde::from_slice::<T>(&bytes)
        .map(drop)
        .map_err(|error| Diagnostic::error(error.to_string()))
}

/// Nearly all of a character's values are typed in one file, which is therefore named once.
#[derive(Debug, Default)]
struct Spans {
    /// One of each file and mod, at no position.
    sources: Vec<Span>,
    /// An index into `sources`, and a position.
    all: Vec<(u32, [u32; 3])>,
}

impl Spans {
    fn push(&mut self, span: Span) {
        let source = self.sources.iter().position(|source| source.is_beside(&span));
        self.all.push((source.unwrap_or(self.sources.len()) as u32, span.position()));
        if source.is_none() {
            self.sources.push(span);
        }
    }
}

/// Hands `swap` each value's span in turn, to take or to replace.
fn swap_spans(file: &mut CharacterFile, swap: &mut dyn FnMut(&mut Span)) {
    type Swap<'a> = &'a mut dyn FnMut(&mut Span);
    fn one<T>(value: &mut Spanned<T>, swap: Swap) {
        let mut span = Span::default();
        value.swap_span(&mut span);
        swap(&mut span);
        value.swap_span(&mut span);
    }
    fn keys<V>(map: &mut IndexMap<Id, V>, swap: Swap) {
        for (key, _) in map.iter_mut2() {
            one(&mut key.0, swap);
        }
    }
    fn colors(colors: &mut Colors, swap: Swap) {
        keys(colors, swap);
        for color in colors.values_mut() {
            one(color, swap);
            if let ColorSpec::Swatch(swatch) = &mut color.value {
                one(&mut swatch.index, swap);
                if let Some(palette) = &mut swatch.palette {
                    one(&mut palette.0, swap);
                }
            }
        }
    }
    fn places(places: &mut Places, swap: Swap) {
        keys(places, swap);
        for spec in places.values_mut().flatten() {
            for name in [&mut spec.part, &mut spec.variant, &mut spec.parent].into_iter().flatten()
            {
                one(&mut name.0, swap);
            }
            for anchor in [&mut spec.at, &mut spec.pivot].into_iter().flatten() {
                one(anchor, swap);
            }
            if let Some(cell) = &mut spec.cell {
                one(cell, swap);
            }
            colors(&mut spec.colors, swap);
            keys(&mut spec.expressions, swap);
            keys(&mut spec.bends, swap);
        }
    }
    let names = [&mut file.file, &mut file.race, &mut file.view].into_iter().flatten();
    for name in names.chain(file.wear.iter_mut().flatten()) {
        one(&mut name.0, swap);
    }
    places(&mut file.parts, swap);
    places(&mut file.over_outfits.parts, swap);
    colors(&mut file.colors, swap);
    colors(&mut file.over_outfits.colors, swap);
    keys(&mut file.sliders, swap);
}

impl PackedCharacter {
    pub fn new(mut file: CharacterFile) -> Self {
        let mut spans = Spans::default();
        swap_spans(&mut file, &mut |span| spans.push(std::mem::take(span)));
        spans.all.shrink_to_fit();
        Self {
            bytes: rmp_serde::to_vec_named(&file)
                .expect("a character is plain maps and scalars")
                .into(),
            spans: spans.sources.iter().any(Span::has_span).then(|| spans.into()),
            is_complete: file.complete,
        }
    }

    pub fn unpack(&self) -> CharacterFile {
        let mut file =
            rmp_serde::from_slice(&self.bytes).expect("a character reads as it was written");
        if let Some(spans) = &self.spans {
            let mut all = spans.all.iter();
            swap_spans(&mut file, &mut |span| {
                if let Some((source, position)) = all.next() {
                    *span = spans.sources[*source as usize].moved_to(*position);
                }
            });
        }
        file
    }

    fn owners(&self) -> impl Iterator<Item = (usize, &str)> {
        let spans = self
            .spans
            .iter()
            .flat_map(|spans| spans.all.iter().map(|(source, _)| &spans.sources[*source as usize]))
            .enumerate();
        spans.filter_map(|(index, span)| Some((index, span.owner.as_deref()?)))
    }

    /// Lets go of the text of a save, which a program wrote and no message need quote again.
    pub fn without_saved_text(mut self) -> Self {
        if self.is_complete && self.owners().next().is_none() {
            self.spans = None;
        }
        self
    }
}

impl PartialEq for PackedCharacter {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes && self.owners().eq(other.owners())
    }
}

impl Eq for PackedCharacter {}

impl std::hash::Hash for PackedCharacter {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.bytes.hash(state);
    }
}
