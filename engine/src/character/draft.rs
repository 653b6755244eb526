//! A character's file while it is changed, so that each choice shows over its race and its outfits.

use crate::{
    assembly::{Appearance, names_place},
    catalog::{PartCatalog, lay_over},
    doc::{CharacterFile, ColorSpec, Id, Number, OutfitFile, PlaceSpec, Spanned},
};

pub(super) struct Draft<'a> {
    pub catalog: &'a PartCatalog,
    /// What the file came to before. Places go by their indices in it.
    pub appearance: &'a Appearance,
    pub file: CharacterFile,
}

pub(super) fn dresses(outfit: &OutfitFile, path: &str) -> bool {
    outfit.parts.keys().any(|key| names_place(key, path))
}

impl<'a> Draft<'a> {
    pub fn worn(&self) -> impl Iterator<Item = &'a OutfitFile> {
        self.file.wear.iter().flatten().filter_map(|id| Some(&**self.catalog.outfits.get(id)?))
    }

    /// The character's own entry for a place, under whichever name its file has for that.
    fn key_of(&self, index: usize) -> Id {
        let (places, place) = (&self.appearance.places, &self.appearance.places[index]);
        let own = self.file.parts.keys().filter(|key| self.appearance.keyed(key) == Some(index));
        if let Some(key) = own.max_by_key(|key| key.len()) {
            return key.clone();
        }
        // Its name alone would also make a place of every bone that has that name.
        let mut bones =
            places.iter().filter_map(|place| place.part()).flat_map(|part| part.info.bones());
        Id::new(if bones.any(|bone| bone == place.name()) {
            place.short_path()
        } else {
            place.name()
        })
    }

    /// Writes a choice for a place into its own entry, where it stays once the outfits are off, and
    /// over any outfit that would hide it.
    pub fn set_place(&mut self, index: usize, change: Option<PlaceSpec>) {
        self.set_over_outfits(index, change.clone());
        let key = self.key_of(index);
        lay_over(&mut self.file.parts, key, change);
    }

    fn set_over_outfits(&mut self, index: usize, change: Option<PlaceSpec>) {
        let info = &self.appearance.places[index];
        let own = self
            .file
            .over_outfits
            .parts
            .keys()
            .find(|key| self.appearance.keyed(key) == Some(index))
            .cloned();
        if own.is_some() || self.worn().any(|outfit| dresses(outfit, &info.path)) {
            lay_over(
                &mut self.file.over_outfits.parts,
                own.unwrap_or_else(|| Id::new(info.short_path())),
                change,
            );
        }
    }

    /// The same for a colour.
    pub fn set_color(&mut self, name: Id, color: Spanned<ColorSpec>) {
        if self.file.over_outfits.colors.contains_key(&name)
            || self.worn().any(|outfit| outfit.colors.contains_key(&name))
        {
            self.file.over_outfits.colors.insert(name.clone(), color.clone());
        }
        self.file.colors.insert(name, color);
    }

    /// Moves the race's slider of this index, which replaces the file's own values for what that moves.
    pub fn set_slider(&mut self, slider: usize, value: f32) {
        let appearance = self.appearance;
        let Some((name, _)) = appearance.race.sliders.get_index(slider) else { return };
        let others = self.file.sliders.keys().filter(|other| *other != name);
        let others = Vec::from_iter(others.flat_map(|other| appearance.slides(other)));
        for slide in appearance.slides(name) {
            let mut change = PlaceSpec::default();
            *change.number_mut(slide.property) = Some(Number(slide.at(value.clamp(0.0, 1.0))));
            self.set_over_outfits(slide.place, Some(change.clone()));
            if self.file.complete {
                let key = self.key_of(slide.place);
                lay_over(&mut self.file.parts, key, Some(change));
                continue;
            }
            for (key, spec) in &mut self.file.parts {
                if let Some(spec) =
                    spec.as_mut().filter(|_| appearance.keyed(key) == Some(slide.place))
                {
                    *spec.number_mut(slide.property) = None;
                }
            }
            // Of two sliders that move one number, the later in the file holds.
            if others
                .iter()
                .any(|other| (other.place, other.property) == (slide.place, slide.property))
            {
                self.file.sliders.shift_remove(name);
            }
        }
        self.file.sliders.insert(Id::new(name), Number(value));
    }
}
