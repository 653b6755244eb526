//! Characters: assembled from a race's joint graph, coloured, posed and saved.

mod assemble;
mod choice;
mod draw;
mod edit;
mod pose;
mod random;
mod rig;
mod save;
mod stack;
mod tree;

pub use {pose::Pose, rig::Place};

use crate::{
    catalog::{CharacterFile, Id, PartInfo, RaceFile, yaml},
    diagnostic::{Diagnostic, Fault, Result, TextFile},
    drawing::Color,
    morph::Weights,
    part::Library,
    source::{Entry, normalised},
};
use assemble::Assembler;
use rig::{Rig, Rigger};
use stack::{Lineage, Stack, names_place};
use std::{path::Path, sync::Arc};

/// A figure made of parts.
///
/// Its *choices* (parts, colours, sliders, outfits) change through the `set_` methods, which leave
/// it as it was if they fail, and are what a save records. Its *pose* is yours to change in every
/// frame, and starts again from rest when a choice changes. Warnings go to its [`Library`].
///
/// ```
/// use inkfolk::{Character, Folders, Library};
///
/// let library = Library::open(&Folders::default())?;
/// let mut ada = Character::new(&library, "human")?;
/// ada.set_variant("hair", "bob")?.set_color("hair", "#aa3311".parse()?)?;
/// ada.pose_mut("right_arm")?.rotation = 100.0;
/// assert!(ada.to_yaml()?.contains("#aa3311"));
/// # Ok::<(), inkfolk::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Character {
    library: Library,
    lineage: Lineage,
    file: CharacterFile,
    rig: Arc<Rig>,
    poses: Vec<Pose>,
}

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
        Self::from_text(
            library,
            &entry.read_text()?,
            &entry.stem_if(crate::catalog::YAML).unwrap_or_else(|| entry.name()),
        )
    }

    /// The same as [`Self::load`], from text. `name` is what messages call it.
    pub fn from_yaml(library: &Library, text: &str, name: &str) -> Result<Self> {
        Self::from_text(
            library,
            &Arc::new(TextFile { name: name.to_owned(), text: text.to_owned() }),
            name,
        )
    }

    fn from_text(library: &Library, text: &Arc<TextFile>, stem: &str) -> Result<Self> {
        let keys: indexmap::IndexMap<String, serde::de::IgnoredAny> = yaml::parse(text, &None)?;
        let has = |key: &str| keys.contains_key(key);
        if !has("race")
            && (has("id")
                || has("extends")
                || has("random")
                || Path::new(&text.name).iter().any(|folder| folder == "Races"))
        {
            let mut race: RaceFile = yaml::parse(text, &None)?;
            race.source.clone_from(&text.name);
            let id = race.id.clone().unwrap_or_else(|| Id::new(stem));
            let lineage = collecting(library, |warnings| {
                Lineage::of(library.catalog(), &id, Arc::new(race), warnings)
            })?;
            return Self::assemble(
                library,
                lineage,
                CharacterFile { race: Some(id), ..CharacterFile::default() },
                true,
            );
        }
        Self::from_file(library, yaml::parse(text, &None)?).map_err(|fault| {
            if fault.location.is_none() { fault.in_file(&text.name) } else { fault }
        })
    }

    fn from_file(library: &Library, file: CharacterFile) -> Result<Self> {
        let race = file.race.as_ref().ok_or_else(|| {
            Diagnostic::error("a character needs a race").help("add a line such as `race: human`")
        })?;
        let lineage =
            collecting(library, |warnings| Lineage::find(library.catalog(), race, warnings))?;
        Self::assemble(library, lineage, file, true)
    }

    fn assemble(
        library: &Library,
        lineage: Lineage,
        file: CharacterFile,
        is_strict: bool,
    ) -> Result<Self> {
        let catalog = library.catalog();
        let rig = collecting(library, |warnings| {
            let mut stack = Stack::new(&lineage, &file, warnings)?;
            stack.wear(catalog, &file, warnings)?;
            let tree = Assembler { library, lineage: &lineage, view: file.view.as_deref() }
                .assemble(&stack, is_strict)?;
            warnings.extend(tree.warnings);
            if is_strict && !file.complete {
                warnings.extend(unheeded(library, &file));
            }
            Rigger { catalog, warnings, is_complete: file.complete }.rig(tree.nodes, &stack.colors)
        })?;
        let poses = rig.places.iter().map(|place| place.rest).collect();
        Ok(Self { library: library.clone(), lineage, file, rig: Arc::new(rig), poses })
    }

    /// Its race's id.
    pub fn race(&self) -> &str {
        &self.lineage.id
    }

    /// What it is called.
    pub fn name(&self) -> Option<&str> {
        self.file.name.as_deref()
    }

    /// Its places, filled or not. The root is first, and parents come before their children.
    pub fn places(&self) -> &[Place] {
        &self.rig.places
    }

    /// The index of the place with this name or path.
    pub fn place_index(&self, name: &str) -> Result<usize> {
        let name =
            if name.is_ascii() { name.into() } else { std::borrow::Cow::Owned(normalised(name)) };
        let places = self.places();
        let mut named =
            (0..places.len()).filter(|index| names_place(&name, &places[*index].node.path));
        match (named.next(), named.next()) {
            (Some(only), None) => Ok(only),
            (Some(first), _) if places[first].node.short_path() == name => Ok(first),
            (Some(first), Some(second)) => {
                Err(Diagnostic::error(format!("more than one joint is called `{name}`"))
                    .of_kind(Fault::AmbiguousPlace)
                    .help(format!(
                        "write its path: `{}` or `{}`",
                        places[first].name(),
                        places[second].name()
                    )))
            }
            (None, _) => {
                Err(Diagnostic::error(format!("this {} has no place `{name}`", self.race()))
                    .of_kind(Fault::UnknownPlace)
                    .suggest(&name, places.iter().map(Place::name)))
            }
        }
    }

    /// The parts that fit a place.
    pub fn fitting(&self, place: &str) -> Result<impl Iterator<Item = &Arc<PartInfo>> + use<'_>> {
        Ok(self.library.catalog().parts_in(self.places()[self.place_index(place)?].slot()))
    }

    /// Its colours, by name.
    pub fn colors(&self) -> impl Iterator<Item = (&str, Color)> {
        self.rig.colors.iter().map(|(name, color)| (name.as_str(), *color))
    }

    /// Its race's sliders, each with its value if it has been set.
    pub fn sliders(&self) -> impl Iterator<Item = (&str, Option<f32>)> {
        self.lineage
            .sliders()
            .into_keys()
            .map(|name| (&**name, self.file.sliders.get(name).map(|value| value.0)))
    }

    /// The pose of each place, in the order of [`Self::places`].
    pub fn poses_mut(&mut self) -> &mut [Pose] {
        &mut self.poses
    }

    /// The pose of one place.
    pub fn pose_mut(&mut self, place: &str) -> Result<&mut Pose> {
        let index = self.place_index(place)?;
        Ok(&mut self.poses[index])
    }

    /// Poses a place with an expression, from 0 to 1. A part shows its four strongest.
    pub fn express(&mut self, place: &str, expression: &str, weight: f32) -> Result<()> {
        let index = self.place_index(place)?;
        let known = self.rig.places[index].part().map_or(&[][..], |part| &part.look.expressions);
        let wanted =
            known.iter().position(|own| **own == normalised(expression)).ok_or_else(|| {
                Diagnostic::error(format!("`{place}` has no expression `{expression}`"))
                    .of_kind(Fault::UnknownName)
                    .suggest(expression, known)
            })?;
        let others = self.poses[index].expressions.terms().filter(|(other, _)| *other != wanted);
        let mut weights = Weights::default();
        others
            .chain([(wanted, weight)])
            .for_each(|(index, weight)| weights.add(index as u32, weight));
        self.poses[index].expressions = weights;
        Ok(())
    }

    /// Returns every place to its rest pose.
    pub fn rest(&mut self) {
        self.poses.iter_mut().zip(&self.rig.places).for_each(|(pose, place)| *pose = place.rest);
    }
}

/// Runs `work`, and hands its warnings to the library.
fn collecting<T>(
    library: &Library,
    work: impl FnOnce(&mut Vec<Diagnostic>) -> Result<T>,
) -> Result<T> {
    let mut warnings = Vec::new();
    let result = work(&mut warnings);
    library.warn(warnings);
    result
}

/// Warnings for a colour or a view that no part at all would heed.
fn unheeded<'a>(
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
