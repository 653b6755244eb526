//! How characters and their animators go from a scene's data to a live world, and back.

use super::{
    amend::{self, Amending},
    kept::{Kept, WithKept},
    staged::{FileRef, Loading, Staged, folder_or_top},
    stored::{Stored, each, of_entity, on_all_cores},
};
use crate::{
    animation::{Animator, AnimatorFile},
    catalog::Merge,
    character::{Character, Edit},
    diagnostic::{Diagnostic, Fault, Result},
    doc::{CharacterFile, Id, PackedCharacter},
    part::Library,
    source::Entry,
    world::{Component, Entity, World},
};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

/// A character in a scene. It is packed as it is read, since a world may have very many.
#[derive(Clone)]
pub(super) struct CharacterKeys {
    /// All but its `file`, which saving the scene elsewhere rewrites.
    pub packed: PackedCharacter,
    file: Option<Box<Id>>,
    pub folder: Option<Entry>,
}

impl CharacterKeys {
    pub fn new(mut keys: CharacterFile, folder: Option<Entry>) -> Self {
        Self { file: keys.file.take().map(Box::new), packed: PackedCharacter::new(keys), folder }
    }

    pub fn unpack(&self) -> CharacterFile {
        CharacterFile { file: self.file.as_deref().cloned(), ..self.packed.unpack() }
    }

    pub fn assemble(&self, library: &Library) -> Result<Character> {
        Character::from_keys(library, self.unpack(), &folder_or_top(&self.folder, library))
    }
}

impl Serialize for CharacterKeys {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.unpack().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for CharacterKeys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::new(CharacterFile::deserialize(deserializer)?, None))
    }
}

/// The live values and the kept ones, in the order of their entities.
fn capture_with_kept<T: Component, D: Component + Clone>(
    world: &World,
    entities: &[Entity],
    save: impl Fn(&T) -> Result<D> + Sync,
) -> Result<Vec<(u32, D)>> {
    let mut all = each(world, entities, save)?;
    all.extend(each(world, entities, |kept: &Kept<D>| Ok(kept.0.clone()))?);
    // Where a game has given the entity another since, that is the one to save.
    all.sort_by_key(|(row, _)| *row);
    all.dedup_by_key(|(row, _)| *row);
    Ok(all)
}

/// Takes from a file the keys that a change sets to null, and from the change those nulls. A null
/// place stays, since that empties the place.
fn clear_nulls(file: &mut CharacterFile, change: &mut Map<String, Value>) {
    change.retain(|key, value| {
        match (key.as_str(), value.is_null()) {
            ("file", true) => file.file = None,
            ("name", true) => file.name = None,
            ("flip", true) => file.flip = None,
            ("view", true) => file.view = None,
            ("wear", true) => (file.wear, file.over_outfits) = Default::default(),
            ("parts", true) => file.parts.clear(),
            ("colors", true) => file.colors.clear(),
            ("sliders", true) => file.sliders.clear(),
            _ => return true,
        }
        false
    });
    for (place, keys) in
        change.get_mut("parts").and_then(Value::as_object_mut).into_iter().flatten()
    {
        let (place, mut unset) = (file.key_for(&Id::new(place)), Default::default());
        let spec = file.parts.get_mut(&place).and_then(Option::as_mut).unwrap_or(&mut unset);
        if let Some(keys) = keys.as_object_mut() {
            keys.retain(|key, value| !(value.is_null() && spec.clear(key)));
        }
    }
}

pub(super) struct Characters;

impl Stored for Characters {
    type Data = CharacterKeys;

    fn capture(world: &World, entities: &[Entity]) -> Result<Vec<(u32, CharacterKeys)>> {
        capture_with_kept(world, entities, |character: &Character| {
            let keys = CharacterKeys::new(character.to_document()?, None);
            Ok(CharacterKeys { packed: keys.packed.without_saved_text(), ..keys })
        })
    }

    /// Characters that are typed alike are assembled once.
    fn stage(
        rows: Vec<u32>,
        values: Vec<CharacterKeys>,
        loading: &Loading,
    ) -> Result<Box<dyn Staged>> {
        /// More would not fit in memory once drawn. A few small files can ask for them, by instances.
        const MOST_CHARACTERS: usize = 100_000;
        if rows.len() > MOST_CHARACTERS {
            return Err(Diagnostic::error(format!(
                "this scene has more than the limit of {MOST_CHARACTERS} characters"
            )));
        }
        let library = loading.library()?;
        // For each kind, the index of the first of its characters.
        let mut kinds = indexmap::IndexMap::<_, usize, rustc_hash::FxBuildHasher>::default();
        let mut kind_of = Vec::with_capacity(values.len());
        for (index, value) in values.iter().enumerate() {
            let file = value
                .file
                .as_ref()
                .map(|path| (path, &path.0.owner, value.folder.as_ref().map(Entry::to_string)));
            let entry = kinds.entry((&value.packed, file));
            kind_of.push(entry.index());
            entry.or_insert(index);
        }
        let scene_name = loading.name;
        let firsts = Vec::from_iter(kinds.into_values());
        let mut made = on_all_cores(firsts.len(), |kind| {
            let (value, row) = (&values[firsts[kind]], rows[firsts[kind]]);
            match value.assemble(library) {
                Ok(character) => Ok(Some(character)),
                // A mod that has gone must not cost the player the whole saved world.
                Err(fault) if value.packed.is_complete && fault.fault != Fault::Other => {
                    let message =
                        format!("{}; its characters are kept, but not shown", fault.message);
                    library.warn(vec![
                        Diagnostic { message, location: None, ..fault.into_warning() }
                            .in_file(scene_name),
                    ]);
                    Ok(None)
                }
                Err(fault) => Err(of_entity(row)(fault)),
            }
        })?;
        // The last of each kind takes the one that was made, so a world of individuals is not held twice.
        let mut lasts = vec![0; firsts.len()];
        for (index, kind) in kind_of.iter().enumerate() {
            lasts[*kind] = index;
        }
        let characters =
            kind_of.into_iter().zip(values).enumerate().map(|(index, (kind, value))| {
                if lasts[kind] == index { made[kind].take() } else { made[kind].clone() }
                    .ok_or(value)
            });
        Ok(WithKept::new(&rows, characters))
    }

    fn amend(
        old: Option<CharacterKeys>,
        change: &Value,
        amending: Amending,
    ) -> Result<CharacterKeys> {
        let (Some(old), Value::Object(change)) = (old, change) else {
            return amend::read(change);
        };
        let (mut file, folder, mut change) = (old.unpack(), old.folder, change.clone());
        clear_nulls(&mut file, &mut change);
        let states_complete = change.contains_key("complete");
        let over: CharacterFile = amend::read(&Value::Object(change))?;
        let is_whole = file.complete && over.file.is_none() && !states_complete;
        let library = amending.library.filter(|_| is_whole && over.race.is_none());
        let live = library
            .filter(|_| amending.is_command)
            .map(|library| Character::from_file(library, file.clone()));
        if let Some(Ok(mut character)) = live {
            character.apply(&Edit::of_keys(over))?;
            return Ok(CharacterKeys::new(character.keys(), folder));
        }
        if let Some(library) = amending.library.filter(|_| is_whole && !over.sliders.is_empty()) {
            file = Character::with_sliders_moved(library, file, &over)?;
        }
        // A path that the change leaves alone still starts from where it was typed.
        let folder = folder.filter(|_| over.file.is_none());
        file.file = over.file.clone().or(file.file);
        file.complete = if states_complete { over.complete } else { file.complete };
        let changes_race = over.race.is_some();
        file.merge(&over);
        let keys = CharacterKeys::new(file, folder);
        // A command that names what is missing is a mistake, where a save that does so is only kept.
        if let Some(library) = amending.library.filter(|_| amending.is_command && changes_race) {
            keys.assemble(library)?;
        }
        Ok(keys)
    }

    fn strip(world: &mut World, entity: Entity) {
        WithKept::<Character, CharacterKeys>::strip(world, entity);
    }

    fn files(data: &mut CharacterKeys) -> Option<FileRef<'_>> {
        Some(FileRef { paths: vec![&mut data.file.as_mut()?.0.value], folder: &mut data.folder })
    }
}

pub(super) struct Animators;

impl Stored for Animators {
    type Data = AnimatorFile;

    fn capture(world: &World, entities: &[Entity]) -> Result<Vec<(u32, AnimatorFile)>> {
        capture_with_kept(world, entities, |animator: &Animator| Ok(animator.to_file()))
    }

    fn stage(
        rows: Vec<u32>,
        files: Vec<AnimatorFile>,
        loading: &Loading,
    ) -> Result<Box<dyn Staged>> {
        let mut characters: FxHashMap<u32, Option<&Character>> = FxHashMap::default();
        if let Some(WithKept { live, kept }) =
            loading.earlier::<WithKept<Character, CharacterKeys>>()
        {
            characters.extend(live.rows.iter().copied().zip(live.values.iter().map(Some)));
            characters.extend(kept.rows.iter().map(|row| (*row, None)));
        }
        let is_saved = loading.is_saved;
        let restore = |index: usize| {
            let character = match characters.get(&rows[index]) {
                Some(Some(character)) => character,
                Some(None) => return Ok(Err(files[index].clone())),
                None => return Err(Diagnostic::error("it has an `animator` but no `character`")),
            };
            let mut faults = Vec::new();
            let animator = Animator::restore(character, &files[index], &mut faults);
            // A mod that has gone must not cost the player the whole saved world.
            if let Some(fault) = faults.first().filter(|_| !files[index].is_written() && !is_saved)
            {
                return Err(fault.clone());
            }
            character.library().warn(faults.into_iter().map(Diagnostic::into_warning).collect());
            Ok(Ok(animator))
        };
        let values =
            on_all_cores(rows.len(), |index| restore(index).map_err(of_entity(rows[index])))?;
        Ok(WithKept::new(&rows, values))
    }

    fn amend(old: Option<AnimatorFile>, change: &Value, _: Amending) -> Result<AnimatorFile> {
        let mut new = amend::merged(old.as_ref(), change)?;
        if let Some(old) = old {
            new.clip = if change.get("clip").is_some() { new.clip } else { old.clip };
            new.states = if change.get("states").is_some() { new.states } else { old.states };
        }
        Ok(new)
    }

    fn strip(world: &mut World, entity: Entity) {
        WithKept::<Animator, AnimatorFile>::strip(world, entity);
    }
}

/// Brings to life the kept characters that a library can now assemble, with their animators.
pub(super) fn revive(world: &mut World, library: &Library) {
    let mut query = world.query::<hecs::Without<(Entity, &Kept<CharacterKeys>), &Character>>();
    let revived: Vec<(Entity, Character)> = query
        .iter()
        .filter_map(|(entity, kept)| Some((entity, kept.0.assemble(library).ok()?)))
        .collect();
    drop(query);
    for (entity, mut character) in revived {
        world.remove::<Kept<CharacterKeys>>(entity);
        if let Some(Kept(file)) = world.remove::<Kept<AnimatorFile>>(entity) {
            let mut faults = Vec::new();
            let mut animator = Animator::restore(&character, &file, &mut faults);
            library.warn(faults.into_iter().map(Diagnostic::into_warning).collect());
            animator.pose(&mut character);
            world.insert(entity, animator).ok();
        }
        world.insert(entity, character).ok();
    }
}
