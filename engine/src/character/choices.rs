//! A character's choices, kept small: a crowd has thousands, and seldom reads them again.

use super::draft::Draft;
use crate::{
    assembly::Appearance,
    catalog::PartCatalog,
    doc::{CharacterFile, Id, Number, PackedCharacter, PlaceSpec, Property},
    drawing::Color,
};

/// What an edit that needs no assembly sets, by indices that hold for one appearance.
#[derive(Clone, Copy, Debug)]
pub(super) enum QuickEdit {
    Color(usize, Color),
    Number(usize, Property, f32),
    Slider(usize, f32),
}

#[derive(Clone, Debug)]
pub(super) struct Choices {
    packed: PackedCharacter,
    /// Edits since it was packed, in order. Each sets something else, so they are few.
    pending: Vec<QuickEdit>,
    pub name: Option<String>,
    pub flip: Option<bool>,
}

impl Choices {
    pub fn new(mut file: CharacterFile) -> Self {
        let (name, flip) = (file.name.take(), file.flip.take());
        Self {
            packed: PackedCharacter::new(file).without_saved_text(),
            pending: Vec::new(),
            name,
            flip,
        }
    }

    pub fn note(&mut self, edit: QuickEdit) {
        use QuickEdit::{Color, Number, Slider};
        self.pending.retain(|earlier| match (*earlier, edit) {
            (Color(a, _), Color(b, _)) | (Slider(a, _), Slider(b, _)) => a != b,
            (Number(a, first, _), Number(b, second, _)) => (a, first) != (b, second),
            _ => true,
        });
        self.pending.push(edit);
    }

    /// `appearance` is what they have come to.
    pub fn draft<'a>(&self, catalog: &'a PartCatalog, appearance: &'a Appearance) -> Draft<'a> {
        let file =
            CharacterFile { name: self.name.clone(), flip: self.flip, ..self.packed.unpack() };
        let mut draft = Draft { catalog, appearance, file };
        for edit in &self.pending {
            match *edit {
                QuickEdit::Color(index, color) => {
                    draft.set_color(Id::new(&appearance.color_names[index]), color.into())
                }
                QuickEdit::Number(place, property, value) => {
                    let mut change = PlaceSpec::default();
                    *change.number_mut(property) = Some(Number(value));
                    draft.set_place(place, Some(change));
                }
                QuickEdit::Slider(index, value) => draft.set_slider(index, value),
            }
        }
        draft
    }
}
