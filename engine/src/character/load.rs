//! Making a character from files.

use super::{Character, edit::Edit};
use crate::{
    assembly::{Assembly, LooseRace, ResolvedRace, random_choices},
    catalog::Merge,
    diagnostic::{Diagnostic, Result, TextFile},
    doc::{CharacterFile, ColorSpec, Colors, Id, RaceFile, check_readable, yaml},
    part::Library,
    source::Entry,
};
use std::{path::Path, sync::Arc};

impl Character {
    /// A race as it comes.
    pub fn new(library: &Library, race: &str) -> Result<Self> {
        Self::from_file(
            library,
            CharacterFile { race: Some(Id::new(race)), ..CharacterFile::default() },
        )
    }

    /// A random member of a race. The same seed and catalog give the same one on every platform.
    pub fn random(library: &Library, race: &str, seed: u64) -> Result<Self> {
        let (file, appearance) = ResolvedRace::with(library, &Id::new(race), None, |race| {
            random_choices(library, race, seed)
        })?;
        Ok(Self::of(library, file, appearance))
    }

    /// One whose file was made in code, or read as a [`Document`](crate::doc::Document). It opens no
    /// file, so a `file` in it is an error.
    pub fn from_document(library: &Library, file: &CharacterFile) -> Result<Self> {
        check_readable(file)?;
        Self::from_keys(library, file.clone(), &Entry::nowhere())
    }

    /// Reads a character's file. A race's file, which has no `race` key, gives that race as it comes.
    pub fn load(library: &Library, path: impl AsRef<Path>) -> Result<Self> {
        let entry = library.entry(path.as_ref());
        let stem = entry.stem_if(crate::catalog::YAML).unwrap_or_else(|| entry.name());
        Self::from_text(library, &entry.read_text()?, &stem, &entry.parent())
    }

    /// The same as [`Self::load`], from text. `name` is what messages call it. It opens no file, so
    /// a `file` in the text is an error.
    pub fn from_yaml(library: &Library, text: &str, name: &str) -> Result<Self> {
        let text = Arc::new(TextFile { name: name.to_owned(), text: text.to_owned() });
        Self::from_text(library, &text, name, &Entry::nowhere())
    }

    /// The same, but its `file` may name one within this folder.
    pub fn from_yaml_in(
        library: &Library,
        text: &str,
        name: &str,
        folder: impl AsRef<Path>,
    ) -> Result<Self> {
        let text = Arc::new(TextFile { name: name.to_owned(), text: text.to_owned() });
        Self::from_text(library, &text, name, &library.entry(folder.as_ref()).confined()?)
    }

    fn from_text(
        library: &Library,
        text: &Arc<TextFile>,
        stem: &str,
        folder: &Entry,
    ) -> Result<Self> {
        let keys: indexmap::IndexMap<String, serde::de::IgnoredAny> = yaml::parse(text, &None)?;
        let has = |key: &str| keys.contains_key(key);
        let is_in_races = Path::new(&text.name).iter().any(|folder| folder == "Races");
        if !has("race")
            && (["id", "extends", "random", "patch", "replace"].into_iter().any(has) || is_in_races)
        {
            // A mod's race names things as that mod does.
            let source = library.catalog().mods().iter().find(|info| folder.lies_in(&info.path));
            let mut race: RaceFile =
                yaml::parse(text, &source.map(|info| info.id.as_str().into()))?;

            race.extends = race.extends.or(race.patch.clone());
            let id = race.id.clone().unwrap_or_else(|| Id::new(stem));
            let file = CharacterFile { race: Some(id.clone()), ..CharacterFile::default() };
            let loose = LooseRace { file: Arc::new(race), source: text.name.clone() };
            return Self::assemble(library, &id, Some(&loose), file);
        }
        Self::from_keys(library, yaml::parse(text, &None)?, folder)
            .map_err(|fault| fault.or_in_file(&text.name))
    }

    /// A character's keys may lie over those of a `file`, whose path starts from `folder`.
    pub(crate) fn from_keys(
        library: &Library,
        mut over: CharacterFile,
        folder: &Entry,
    ) -> Result<Self> {
        let Some(path) = over.file.take() else { return Self::from_file(library, over) };
        let entry = library.catalog().follow(folder, &path)?;
        let owner = entry.mod_id().or(path.0.owner.clone());
        let mut file: CharacterFile = yaml::parse(&entry.read_text()?, &owner)?;
        if let Some(further) = &file.file {
            return Err(
                further.error("a character that another lies over cannot have a `file` itself")
            );
        }
        if !over.sliders.is_empty() {
            file = Self::with_sliders_moved(library, file, &over)?;
        }
        file.merge(&over);
        Self::from_file(library, file)
    }

    /// A save has its sliders' numbers written out, so a slider has to be moved and not merged.
    pub(crate) fn with_sliders_moved(
        library: &Library,
        file: CharacterFile,
        over: &CharacterFile,
    ) -> Result<CharacterFile> {
        let mut character = Self::from_file(library, file)?;
        for (name, value) in &over.sliders {
            character.apply(&Edit::Slider(name.clone(), value.0))?;
        }
        Ok(character.keys())
    }

    /// Spells out the names that mean a mod's own things only because that mod typed them, so that
    /// they mean the same in any file.
    pub(crate) fn qualify(library: &Library, file: &mut CharacterFile, folder: &Entry) {
        if file.names().all(|name| name.0.owner.is_none()) {
            return;
        }
        let catalog = library.catalog();
        let bare = CharacterFile { wear: Some(Vec::new()), ..file.clone() };
        // A variant's name is one within its place's slot.
        let characters = [bare, file.clone()].map(|keys| Self::from_keys(library, keys, folder));
        let qualify_colors = |colors: &mut Colors| {
            for color in colors.values_mut() {
                if let ColorSpec::Swatch(swatch) = &mut color.value {
                    catalog.palettes.qualify(swatch.palette.as_mut());
                }
            }
        };
        catalog.histories.races.qualify(file.race.as_mut());
        for outfit in file.wear.iter_mut().flatten() {
            catalog.outfits.qualify(Some(outfit));
        }
        qualify_colors(&mut file.colors);
        qualify_colors(&mut file.over_outfits.colors);
        for (key, spec) in file.parts.iter_mut().chain(&mut file.over_outfits.parts) {
            let Some(spec) = spec else { continue };
            let place = characters
                .iter()
                .flatten()
                .find_map(|character| Some(&character.places()[character.place_index(key).ok()?]));
            if let Some(variants) = place.and_then(|place| catalog.index.slots.get(place.slot())) {
                variants.qualify(spec.variant.as_mut());
            }
            catalog.parts.qualify(spec.part.as_mut());
            qualify_colors(&mut spec.colors);
        }
    }

    pub(crate) fn from_file(library: &Library, file: CharacterFile) -> Result<Self> {
        let Some(race) = file.race.clone() else {
            return Err(Diagnostic::error("a character needs a race")
                .help("add a line such as `race: human`"));
        };
        Self::assemble(library, &race, None, file)
    }

    fn assemble(
        library: &Library,
        race: &Id,
        loose: Option<&LooseRace>,
        file: CharacterFile,
    ) -> Result<Self> {
        let appearance = ResolvedRace::with(library, race, loose, |race| {
            Assembly::new(library, race, &file).strict().run()
        })?;
        Ok(Self::of(library, file, appearance))
    }
}
