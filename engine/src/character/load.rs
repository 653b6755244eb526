//! Making a character from files, and again when those change.

use super::{Character, Lineage, assemble::Assembler, rig::Rig, rigger::Rigger, stack::Stack};
use crate::{
    catalog::{CharacterFile, ColorSpec, Colors, Id, Places, RaceFile, yaml},
    diagnostic::{Diagnostic, Fault, Result, TextFile},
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

    /// Reads a character's file. A race's file, which has no `race` key, gives that race as it comes.
    pub fn load(library: &Library, path: impl AsRef<Path>) -> Result<Self> {
        let entry = Entry::on_disk(path.as_ref());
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
        Self::from_text(library, &text, name, &Entry::on_disk(folder.as_ref()).confined()?)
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
            race.source.clone_from(&text.name);
            race.extends = race.extends.or(race.patch.clone());
            let id = race.id.clone().unwrap_or_else(|| Id::new(stem));
            let file = CharacterFile { race: Some(id.clone()), ..CharacterFile::default() };
            return with_race(library, (&id, Some(&Arc::new(race))), |lineage| {
                Self::assemble(library, lineage, file.clone(), true)
            });
        }
        let character = Self::from_keys(library, yaml::parse(text, &None)?, folder);
        character.map_err(
            |fault| if fault.location.is_none() { fault.in_file(&text.name) } else { fault },
        )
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
        file.merge(over);
        Self::from_file(library, file)
    }

    /// A save has its sliders' numbers written out, so a slider has to be moved and not merged.
    pub(crate) fn with_sliders_moved(
        library: &Library,
        file: CharacterFile,
        over: &CharacterFile,
    ) -> Result<CharacterFile> {
        let mut character = Self::from_file(library, file)?;
        character
            .apply(CharacterFile { sliders: over.sliders.clone(), ..CharacterFile::default() })?;
        Ok(character.file)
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
        catalog.races.qualify(file.race.as_mut());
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
            if let Some(variants) = place.and_then(|place| catalog.slots.get(place.slot())) {
                variants.qualify(spec.variant.as_mut());
            }
            catalog.parts.qualify(spec.part.as_mut());
            qualify_colors(&mut spec.colors);
        }
    }

    pub(crate) fn from_file(library: &Library, file: CharacterFile) -> Result<Self> {
        let race = file.race.as_ref().ok_or_else(|| {
            Diagnostic::error("a character needs a race").help("add a line such as `race: human`")
        })?;
        with_race(library, (race, None), |lineage| {
            Self::assemble(library, lineage, file.clone(), true)
        })
    }

    /// `guise` has parts that lie over all others, and the view.
    pub(super) fn rig(
        library: &Library,
        lineage: &Lineage,
        file: &CharacterFile,
        is_strict: bool,
        (guise, view): (&Places, Option<&str>),
    ) -> Result<Arc<Rig>> {
        let mut warnings = Vec::new();
        let rig = rig_of(library, lineage, file, is_strict, (guise, view), &mut warnings)?;
        library.warn(warnings);
        Ok(Arc::new(rig))
    }

    /// The rig of choices that are only being tried, and so warn nobody.
    pub(super) fn quiet_rig(
        library: &Library,
        lineage: &Lineage,
        file: &CharacterFile,
    ) -> Result<Rig> {
        rig_of(library, lineage, file, false, (&Places::new(), None), &mut Vec::new())
    }

    pub(super) fn assemble(
        library: &Library,
        lineage: Lineage,
        file: CharacterFile,
        is_strict: bool,
    ) -> Result<Self> {
        let rig =
            Self::rig(library, &lineage, &file, is_strict, (&Places::new(), file.view.as_deref()))?;
        Ok(Self {
            library: library.clone(),
            lineage,
            file,
            poses: rig.rests.clone(),
            own_rig: rig.clone(),
            rig,
            guises: Vec::new(),
            dyes: Vec::new(),
            is_turned: false,
        })
    }

    /// Takes its parts and race from a library that has been reloaded, and keeps its choices and
    /// its pose. If that fails it stays as it was.
    pub fn refresh(&mut self, library: &Library) -> Result<()> {
        if library.is(&self.library) {
            return Ok(());
        }
        let race = (&Id::new(self.race()), self.lineage.loose.as_ref());
        let mut fresh = with_race(library, race, |lineage| {
            Self::assemble(library, lineage.clone(), self.file.clone(), false).or_else(|fault| {
                // If its race is sound, what it chose has gone. A save keeps such a choice, so it becomes one.
                let bare =
                    CharacterFile { race: self.file.race.clone(), ..CharacterFile::default() };
                Self::assemble(library, lineage.clone(), bare, false)?;
                Self::assemble(library, lineage, self.complete_file().map_err(|_| fault)?, false)
            })
        })?;
        fresh.take_pose_of(self);
        *self = fresh;
        Ok(())
    }
}

fn rig_of(
    library: &Library,
    lineage: &Lineage,
    file: &CharacterFile,
    is_strict: bool,
    (guise, view): (&Places, Option<&str>),
    warnings: &mut Vec<Diagnostic>,
) -> Result<Rig> {
    let catalog = library.catalog();
    let mut stack = Stack::new(lineage, file, warnings)?;
    stack.wear(catalog, file, guise, warnings)?;
    let tree = Assembler { library, lineage, view }.assemble(&stack, is_strict)?;
    warnings.extend(tree.warnings);
    if is_strict && !file.complete {
        warnings.extend(unheeded(library, file));
    }
    Rigger { catalog, warnings, is_complete: file.complete }.rig(tree.nodes, &stack.colors)
}

pub(super) fn with_race<T>(
    library: &Library,
    race: (&Id, Option<&Arc<RaceFile>>),
    make: impl Fn(Lineage) -> Result<T>,
) -> Result<T> {
    let mut warnings = Vec::new();
    let made = Lineage::make(library.catalog(), race, &mut warnings, make);
    library.warn(warnings);
    made
}

/// Warnings for a colour or a view that no part at all would heed.
pub(super) fn unheeded<'a>(
    library: &'a Library,
    file: &'a CharacterFile,
) -> impl Iterator<Item = Diagnostic> + 'a {
    let catalog = library.catalog();
    let colors = file.colors.keys().filter(|name| !catalog.color_names.contains(&***name));
    let colors = colors.map(|name| {
        name.error(format!("no part takes a colour `{name}`")).suggest(name, &catalog.color_names)
    });
    let views = || catalog.parts().flat_map(|part| part.file.views.keys());
    let view = file.view.iter().filter(move |view| !views().any(|known| known == *view));
    let view = view
        .map(move |view| view.error(format!("no part has a view `{view}`")).suggest(view, views()));
    colors.chain(view).map(|fault| fault.of_kind(Fault::UnknownName).into_warning())
}
