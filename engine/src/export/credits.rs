//! Who drew what a picture shows.

use super::Target;
use crate::{catalog::PartInfo, character::Character, part::Library};
use std::collections::{BTreeMap, BTreeSet};

/// The parts that have one author and one licence.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Credit {
    /// From each part's own file, or else from its mod's manifest.
    pub author: Option<String>,
    /// The same.
    pub license: Option<String>,
    /// Their ids.
    pub parts: BTreeSet<String>,
}

#[derive(Default)]
pub(super) struct Credits(BTreeMap<[Option<String>; 2], BTreeSet<String>>);

impl Credits {
    fn add(&mut self, part: &PartInfo, library: Option<&Library>) {
        let source = library.and_then(|library| {
            library.catalog().mods().iter().find(|info| Some(&*info.id) == part.mod_id())
        });
        let author = part.author().map(str::to_owned).or_else(|| source?.author.clone());
        let license = part.license().map(str::to_owned).or_else(|| source?.license.clone());
        self.0.entry([author, license]).or_default().insert(part.id().to_owned());
    }

    pub fn add_character(&mut self, character: &Character) {
        let shown = character
            .places()
            .iter()
            .filter(|place| !place.is_hidden())
            .filter_map(|place| place.part());
        for part in shown {
            self.add(part.info(), Some(character.library()));
        }
    }

    pub fn finish(self) -> Vec<Credit> {
        self.0
            .into_iter()
            .map(|([author, license], parts)| Credit { author, license, parts })
            .collect()
    }
}

impl Credit {
    /// Several lists as one.
    pub fn merged(all: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut credits = Credits::default();
        for credit in all {
            credits.0.entry([credit.author, credit.license]).or_default().extend(credit.parts);
        }
        credits.finish()
    }
}

impl std::fmt::Display for Credit {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (author, license) = (
            self.author.as_deref().unwrap_or("No author named"),
            self.license.as_deref().unwrap_or("no licence named"),
        );
        // A credit is one line, however its author was typed.
        let [author, license] =
            [author, license].map(|text| Vec::from_iter(text.split_whitespace()).join(" "));
        write!(
            f,
            "{author} ({license}): {}",
            Vec::from_iter(self.parts.iter().map(String::as_str)).join(", ")
        )
    }
}

impl Target {
    /// The authors and licences of the parts that it shows, as now posed.
    pub fn credits(&self) -> Vec<Credit> {
        let mut credits = Credits::default();
        match self {
            Self::Drawing(_) => {}
            Self::Part(part) => credits.add(part.info(), None),
            Self::Character(character) => credits.add_character(character),
            #[cfg(feature = "scene")]
            Self::Scene(world) => {
                for character in &mut world.query::<&Character>() {
                    credits.add_character(character);
                }
                for part in
                    world.query::<&crate::scene::Prop>().iter().filter_map(|prop| prop.part())
                {
                    credits.add(part.info(), world.singleton());
                }
            }
        }
        credits.finish()
    }
}
