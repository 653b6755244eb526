//! Putting outfits on.

use super::{Character, draft::dresses};
use crate::{
    assembly::{Appearance, Assembly, Choice},
    diagnostic::Result,
    doc::{Id, OutfitFile},
};

/// Whether an outfit suits the character that has tried it on.
fn suits(outfit: &OutfitFile, wearer: &Appearance) -> bool {
    let (mut parts, mut worn) = (0, 0);
    for (key, spec) in &outfit.parts {
        if spec.as_ref().and_then(Choice::of).is_some() {
            let place = wearer.find(key).map(|index| &wearer.places[index]);
            parts += 1;
            worn += usize::from(
                place.is_some_and(|place| place.part().is_some() && !place.is_stand_in),
            );
        }
    }
    if parts > 0 {
        return 2 * worn > parts;
    }
    let mut colors =
        wearer.places.iter().filter_map(|place| place.part()).flat_map(|part| part.info.colors());
    outfit.parts.keys().any(|key| wearer.find(key).is_some())
        || colors.any(|name| outfit.colors.contains_key(name))
}

impl Character {
    pub(super) fn wear(&mut self, ids: &[Id]) -> Result<()> {
        let (catalog, draft) = (self.library.catalog(), self.draft());
        let (mut kept, mut fresh) = (Vec::new(), Vec::new());
        for id in ids {
            let outfit = &**catalog
                .outfits
                .get(id)
                .ok_or_else(|| catalog.unknown("outfit", id, catalog.outfits()))?;
            match draft.worn().any(|own| std::ptr::eq(own, outfit)) {
                true => kept.push(outfit),
                false => fresh.push(outfit),
            }
        }
        if fresh.is_empty() && kept.len() == self.outfits().count() {
            kept.clear();
        }
        // What was chosen over an outfit stays over it, until another is put on that covers the same.
        let stays = |touches: &dyn Fn(&OutfitFile) -> bool| {
            kept.iter().any(|outfit| touches(outfit)) && !fresh.iter().any(|outfit| touches(outfit))
        };
        let mut file = draft.file;
        file.over_outfits
            .colors
            .retain(|name, _| stays(&|outfit| outfit.colors.contains_key(name)));
        file.over_outfits.parts.retain(|key, _| {
            let path = self.own.find(key).map_or(&**key, |index| &self.own.places[index].path);
            stays(&|outfit| dresses(outfit, path))
        });
        file.wear = (!ids.is_empty()).then(|| ids.to_vec());
        self.reassemble(file)
    }

    /// The outfits that suit it: those of which it can wear most parts or, of one that has only
    /// colours, any.
    pub fn fitting_outfits(&self) -> Vec<&str> {
        let (mut file, mut fitting) = (self.draft().file, Vec::new());
        file.over_outfits = Default::default();
        for (id, outfit) in self.library.catalog().outfits.iter() {
            file.wear = Some(vec![Id::new(id)]);
            let assembly =
                Assembly { view: None, ..Assembly::new(&self.library, &self.own.race, &file) };
            if assembly.try_on().is_ok_and(|(wearer, _)| suits(outfit, &wearer)) {
                fitting.push(id);
            }
        }
        fitting
    }
}
