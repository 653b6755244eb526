//! Putting outfits on, and the choices that are made over them.

use super::{Character, choice::Choice, stack::names_place};
use crate::{
    catalog::{CharacterFile, ColorSpec, Id, OutfitFile, PlaceSpec, Typed, lay_over},
    diagnostic::Result,
};

impl OutfitFile {
    fn dresses(&self, path: &str) -> bool {
        self.parts.keys().any(|key| names_place(key, path))
    }
}

impl Character {
    fn worn(&self) -> impl Iterator<Item = &OutfitFile> {
        let outfits = &self.library.catalog().outfits;
        self.file.wear.iter().flatten().filter_map(|id| Some(outfits.find(id, &mut Vec::new())?.1))
    }

    /// Writes a choice for a place into its own entry, where it stays once the outfits are off, and
    /// over any outfit that would hide it.
    pub(super) fn choose_for(
        &self,
        file: &mut CharacterFile,
        index: usize,
        change: Option<PlaceSpec>,
    ) {
        self.choose_over_outfits(file, index, change.clone());
        lay_over(&mut file.parts, self.key_of(index), change);
    }

    pub(super) fn choose_over_outfits(
        &self,
        file: &mut CharacterFile,
        index: usize,
        change: Option<PlaceSpec>,
    ) {
        let (node, over) = (&self.places()[index].node, &mut file.over_outfits.parts);
        let own = over.keys().find(|key| self.place_index(key) == Ok(index)).cloned();
        if own.is_some() || self.worn().any(|outfit| outfit.dresses(&node.path)) {
            lay_over(over, own.unwrap_or_else(|| Id::new(node.short_path())), change);
        }
    }

    /// The same for a colour.
    pub(super) fn choose_color(&self, file: &mut CharacterFile, name: Id, color: Typed<ColorSpec>) {
        let over = &mut file.over_outfits.colors;
        if over.contains_key(&name) || self.worn().any(|outfit| outfit.colors.contains_key(&name)) {
            over.insert(name.clone(), color.clone());
        }
        file.colors.insert(name, color);
    }

    /// Sets the outfits that lie over its own parts and colours, the outermost last. Those that it
    /// did not wear, or all if the list is the same, also lie over what was chosen since.
    pub fn set_outfits(&mut self, outfits: &[&str]) -> Result<&mut Self> {
        self.wear(outfits.iter().map(|id| Id::new(id)).collect())
    }

    pub(super) fn wear(&mut self, ids: Vec<Id>) -> Result<&mut Self> {
        let catalog = self.library.catalog();
        let (mut kept, mut fresh) = (Vec::new(), Vec::new());
        for id in &ids {
            let found = catalog.outfits.find(id, &mut Vec::new());
            let (_, outfit) =
                found.ok_or_else(|| catalog.unknown("outfit", id, catalog.outfits()))?;
            match self.worn().any(|own| std::ptr::eq(own, outfit)) {
                true => kept.push(outfit),
                false => fresh.push(outfit),
            }
        }
        if fresh.is_empty() && kept.len() == self.outfits().count() {
            kept.clear();
        }
        let stays = |touches: &dyn Fn(&OutfitFile) -> bool| {
            kept.iter().any(|outfit| touches(outfit)) && !fresh.iter().any(|outfit| touches(outfit))
        };
        let mut over = self.file.over_outfits.clone();
        over.colors.retain(|name, _| stays(&|outfit| outfit.colors.contains_key(name)));
        over.parts.retain(|key, _| {
            let path = self
                .own_rig
                .find(key)
                .map_or(&**key, |index| &self.own_rig.places[index].node.path);
            stays(&|outfit| outfit.dresses(path))
        });
        self.edit(|file| {
            file.wear = Some(ids).filter(|ids| !ids.is_empty());
            file.over_outfits = over;
        })
    }

    /// The outfits that suit it: those of which it can wear most parts or, of one that has only
    /// colours, any.
    pub fn fitting_outfits(&self) -> Vec<&str> {
        let catalog = self.library.catalog();
        let fits = |(id, outfit): &(&str, &OutfitFile)| {
            let mut wearer = CharacterFile { wear: Some(vec![Id::new(id)]), ..self.file.clone() };
            wearer.over_outfits = Default::default();
            let Ok(rig) = Self::quiet_rig(&self.library, &self.lineage, &wearer) else {
                return false;
            };
            let (mut parts, mut worn) = (0, 0);
            for (key, spec) in &outfit.parts {
                if spec.as_ref().and_then(Choice::of).is_some() {
                    let place = rig.find(key).map(|index| &rig.places[index]);
                    parts += 1;
                    worn +=
                        usize::from(place.is_some_and(|place| {
                            place.part().is_some() && !place.node.is_stand_in
                        }));
                }
            }
            let mut colors = rig
                .places
                .iter()
                .filter_map(|place| place.part())
                .flat_map(|part| part.info.colors());
            match parts {
                0 => {
                    outfit.parts.keys().any(|key| rig.find(key).is_some())
                        || colors.any(|name| outfit.colors.contains_key(name))
                }
                _ => 2 * worn > parts,
            }
        };
        catalog.outfits.iter().filter(fits).map(|(id, _)| id).collect()
    }
}
