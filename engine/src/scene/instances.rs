//! Scenes within scenes, and scenes that mods patch.

use super::{
    MOST_ENTITIES, Registry, Scene, Tag,
    amend::Amending,
    characters::{Animators, CharacterKeys, Characters},
    column::Values,
    staged::{FileRef, Loading, Staged, folder_or_top},
    stored::{Plain, Props, Stored},
};
use crate::{
    catalog::{Origin, Role},
    character::Character,
    diagnostic::{Diagnostic, Fault, Result},
    doc::{Id, Loose},
    part::Library,
    source::Entry,
    world::{Entity, EntityId, World},
};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::{any::Any, rc::Rc};

const DEEPEST: usize = 256;

/// Another scene's entities, as the children of the entity that has this.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SceneInstance {
    #[serde(skip_serializing_if = "Option::is_none")]
    scene: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<Id>,
    /// For a uuid or a tag in that scene, changes to its components.
    #[serde(
        skip_serializing_if = "IndexMap::is_empty",
        deserialize_with = "crate::doc::yaml::unique"
    )]
    overrides: IndexMap<Id, Loose>,
    #[serde(skip)]
    folder: Option<Entry>,
}

impl Stored for SceneInstance {
    type Data = Self;

    fn capture(_: &World, _: &[Entity]) -> Result<Vec<(u32, Self)>> {
        Ok(Vec::new())
    }

    fn stage(_: Vec<u32>, _: Vec<Self>, _: &Loading) -> Result<Box<dyn Staged>> {
        Err(Diagnostic::error("an `instance` can be given only to a new entity"))
    }

    fn files(data: &mut Self) -> Option<FileRef<'_>> {
        let mut paths = Vec::from_iter(data.file.as_mut().map(|path| &mut path.0.value));
        let components =
            data.overrides.values_mut().filter_map(|change| change.0.as_object_mut()).flatten();
        for (name, change) in components {
            if let ("drawing" | "character", Some(Value::String(path))) =
                (name.as_str(), change.get_mut("file"))
            {
                paths.push(path);
            }
        }
        Some(FileRef { paths, folder: &mut data.folder })
    }
}

struct Flattener<'a> {
    library: &'a Library,
    needs_ids: bool,
    /// The scenes that are being flattened, the outermost first.
    path: Vec<String>,
    done: FxHashMap<String, Rc<Scene>>,
    /// The entities of all the scenes in `done`.
    held: usize,
}

impl Flattener<'_> {
    fn inner(&mut self, registry: &Registry, instance: &SceneInstance) -> Result<Rc<Scene>> {
        let (name, entry) = match (&instance.scene, &instance.file) {
            (Some(id), None) => (id, None),
            (None, Some(path)) => (
                path,
                Some(
                    self.library
                        .catalog()
                        .follow(&folder_or_top(&instance.folder, self.library), path)?,
                ),
            ),
            _ => return Err(Diagnostic::error("an `instance` takes either `scene` or `file`")),
        };
        let key = match &entry {
            Some(entry) => entry.at(&entry.resolved()).to_string(),
            None => self
                .library
                .catalog()
                .histories
                .scenes
                .entry(name)
                .map_or(&**name, |(id, _)| id)
                .to_owned(),
        };
        if let Some(done) = self.done.get(&key) {
            return Ok(done.clone());
        }
        if let Some(first) = self.path.iter().position(|outer| *outer == key) {
            let message = format!(
                "these scenes place each other in a cycle: {} → {key}",
                self.path[first..].join(" → ")
            );
            return Err(name.error(message).of_kind(Fault::Cycle));
        }
        if self.path.len() >= DEEPEST {
            return Err(name.error(format!("instances nest past the limit of {DEEPEST}")));
        }
        let mut scene = match &entry {
            Some(entry) => Scene::read(registry, entry, &entry.mod_id())?,
            None => Scene::from_catalog(self.library, registry, name)?,
        };
        self.path.push(key.clone());
        self.flatten(&mut scene)?;
        self.path.pop();
        self.held += scene.len();
        Ok(self.done.entry(key).or_insert(Rc::new(scene)).clone())
    }

    fn flatten(&mut self, scene: &mut Scene) -> Result<()> {
        scene.rows()?;
        if let Some(row) = scene.ids.iter().position(Option::is_none).filter(|_| self.needs_ids) {
            let message =
                scene.error(format!("entity {row} has no uuid, which a cooked scene needs"));
            return Err(message.help("`inkfolk convert` gives every entity one"));
        }
        let empty = (scene.registry.kinds()[Registry::INSTANCE].column)();
        let column = std::mem::replace(&mut scene.columns[Registry::INSTANCE], empty);
        let Ok(instances) = (column as Box<dyn Any>).downcast::<Values<SceneInstance>>() else {
            return Ok(());
        };
        let inner =
            |instance| self.inner(&scene.registry, instance).map_err(|fault| scene.located(fault));
        let inner: Vec<Rc<Scene>> = instances.values.iter().map(inner).collect::<Result<_>>()?;
        let count = inner.iter().map(|inner| inner.len()).sum::<usize>();
        if count > MOST_ENTITIES || self.held > 2 * MOST_ENTITIES {
            return Err(scene.error(format!(
                "its instances come to more than the limit of {MOST_ENTITIES} entities"
            )));
        }
        for ((row, instance), inner) in instances.rows.iter().zip(&instances.values).zip(inner) {
            let mut inner = (*inner).clone();
            for (key, change) in &instance.overrides {
                key.0
                    .reading_beside(|| inner.apply_override(key, &change.0, self.library))
                    .map_err(|fault| scene.located(fault.near(key.0.location().as_ref())))?;
            }
            inner.anchor(&folder_or_top(&instance.folder, self.library));
            let holder = scene.ids[*row as usize]
                .unwrap_or_else(|| EntityId::default().derive(&row.to_le_bytes()));
            inner.rename(
                inner
                    .ids
                    .iter()
                    .flatten()
                    .map(|id| (*id, holder.derive(id.0.as_bytes())))
                    .collect(),
            )?;
            let first = scene.len() as u32;
            scene.ids.extend(&inner.ids);
            scene.parents.extend(
                inner
                    .parents
                    .iter()
                    .map(|parent| Some(parent.map_or(*row, |parent| first + parent))),
            );
            let kinds = scene.registry.kinds().iter().zip(&mut scene.columns).zip(&inner.columns);
            for ((_, own), other) in kinds.filter(|((kind, _), _)| !kind.is_resource) {
                own.append(&**other, &|row| first + row);
            }
        }
        Ok(())
    }
}

impl Scene {
    /// Replaces its instances with their entities.
    pub(super) fn flatten(&mut self, library: &Library) -> Result<()> {
        Flattener {
            library,
            needs_ids: false,
            path: Vec::new(),
            done: FxHashMap::default(),
            held: 0,
        }
        .flatten(self)
    }

    /// The same scene with its instances flattened, ready to be saved as `.scene.bin`. Every entity
    /// needs a uuid of its own, so that cooking always gives the same bytes.
    pub fn cooked(mut self, library: &Library) -> Result<Self> {
        Flattener {
            library,
            needs_ids: true,
            path: Vec::new(),
            done: FxHashMap::default(),
            held: 0,
        }
        .flatten(&mut self)?;
        self.qualify(library);
        self.rows().map(|_| self)
    }

    fn values_mut<S: Stored>(&mut self, kind: usize) -> Option<&mut Values<S>> {
        (&mut *self.columns[kind] as &mut dyn Any).downcast_mut()
    }

    pub(super) fn has_saved_character(&mut self) -> bool {
        let characters = self.values_mut::<Characters>(Registry::CHARACTER);
        characters.is_some_and(|column| column.values.iter().any(|value| value.packed.is_complete))
    }

    /// Spells out the names that mean a mod's own things only because that mod typed them, so that
    /// they keep their meaning when it is written elsewhere.
    fn qualify(&mut self, library: &Library) {
        let mut keys = FxHashMap::default();
        if let Some(Values { rows, values, .. }) =
            self.values_mut::<Characters>(Registry::CHARACTER)
        {
            for (row, value) in rows.iter().zip(values) {
                let mut file = value.unpack();
                Character::qualify(library, &mut file, &folder_or_top(&value.folder, library));
                *value = CharacterKeys::new(file, value.folder.take());
                keys.insert(*row, value.clone());
            }
        }
        if let Some(Values { rows, values, .. }) = self.values_mut::<Animators>(Registry::ANIMATOR)
        {
            for (row, animator) in rows.iter().zip(values) {
                if animator.clip.iter().chain(&animator.states).any(|name| name.0.owner.is_some()) {
                    let character = keys.get(row).and_then(|keys| keys.assemble(library).ok());
                    animator.qualify(library, character.as_ref());
                }
            }
        }
        for prop in self
            .values_mut::<Props>(Registry::DRAWING)
            .into_iter()
            .flat_map(|column| &mut column.values)
        {
            library.catalog().parts.qualify(prop.part.as_mut());
        }
    }

    /// Merges a map of components into an entity's.
    pub(super) fn amend(&mut self, row: u32, components: &Value, amending: Amending) -> Result<()> {
        if !(components.is_object() || components.is_null()) {
            return Err(Diagnostic::error("components are a map from their names to their values"));
        }
        // Every column must keep the same order, so all are sorted and not just those that change.
        for column in &mut self.columns {
            column.tidy();
        }
        for (name, change) in components.as_object().into_iter().flatten() {
            let kind = self.registry.find(name.as_bytes(), false)?;
            self.columns[kind].amend(row, change, amending).map_err(|fault| Diagnostic {
                message: format!("`{name}`: {}", fault.message),
                ..fault
            })?;
        }
        Ok(())
    }

    fn apply_override(&mut self, key: &Id, change: &Value, library: &Library) -> Result<()> {
        let tags = (&*self.columns[Registry::TAG] as &dyn Any).downcast_ref::<Values<Plain<Tag>>>();
        let tags = || tags.into_iter().flat_map(|tags| tags.rows.iter().zip(&tags.values));
        let id = key.parse().ok().map(EntityId);
        let by_id =
            (0..).zip(&self.ids).filter(|(_, own)| id.is_some() && **own == id).map(|(row, _)| row);
        let rows: Vec<u32> = by_id
            .chain(tags().filter(|(_, tag)| Id::new(&tag.0) == *key).map(|(row, _)| *row))
            .collect();
        if rows.is_empty() {
            let message = Diagnostic::error(format!(
                "no entity of {} has the uuid or tag `{key}`",
                self.name
            ));
            return Err(message
                .of_kind(Fault::UnknownName)
                .suggest(key, tags().map(|(_, tag)| &tag.0)));
        }
        let amending = Amending { library: Some(library), is_command: false };
        rows.into_iter().try_for_each(|row| self.amend(row, change, amending))
    }

    /// A scene of the base game or of a mod, by its id, with what other mods patch in it.
    pub fn find(library: &Library, registry: &Registry, id: &str) -> Result<Self> {
        let mut scene = Self::from_catalog(library, registry, &Id::new(id))?;
        scene.header.retain(|key, _| key == "id");
        scene.qualify(library);
        Ok(scene)
    }

    fn from_catalog(library: &Library, registry: &Registry, id: &Id) -> Result<Self> {
        let (catalog, mut warnings) = (library.catalog(), Vec::new());
        let unknown = || catalog.unknown("scene", id, catalog.scenes());
        let (_, history) = catalog.histories.scenes.find(id, &mut warnings).ok_or_else(unknown)?;
        let read = |origin: &Origin| Self::read(registry, &origin.source, &origin.owner);
        let mut scene = read(&history[0].origin)?;
        for origin in history[1..].iter().map(|definition| &definition.origin) {
            let changed = read(origin).and_then(|change| {
                // A change that would stop the scene from loading is left out whole. Its instances
                // may lead back here, so they are not followed.
                let changed =
                    if origin.role == Role::Patches { scene.patched(&change)? } else { change };
                let mut trial = changed.clone();
                trial.columns[Registry::INSTANCE] = (registry.kinds()[Registry::INSTANCE].column)();
                trial.spawn(&mut super::new_world(library, registry)).map(|_| changed)
            });
            match changed {
                Ok(changed) => scene = changed,
                Err(cause) => warnings.push(origin.left_out(cause)),
            }
        }
        library.warn(warnings);
        Ok(scene)
    }

    /// A patch's entity with a known uuid gives that entity its components. The others are added.
    fn patched(&self, patch: &Self) -> Result<Self> {
        let (mut scene, known) = (self.clone(), self.rows()?);
        let row_of = |id: &Option<EntityId>| {
            id.and_then(|id| known.get(&id).copied()).unwrap_or_else(|| {
                scene.ids.push(*id);
                scene.ids.len() as u32 - 1
            })
        };
        let rows: Vec<u32> = patch.ids.iter().map(row_of).collect();
        scene.parents.resize(scene.ids.len(), None);
        for (row, parent) in
            rows.iter().zip(&patch.parents).filter_map(|(row, parent)| Some((*row, (*parent)?)))
        {
            scene.parents[row as usize] = Some(rows[parent as usize]);
        }
        for ((kind, own), other) in
            self.registry.kinds().iter().zip(&mut scene.columns).zip(&patch.columns)
        {
            own.append(&**other, &|row| if kind.is_resource { 0 } else { rows[row as usize] });
            own.tidy();
        }
        scene.check_parents().map(|()| scene)
    }
}
