//! How each kind of value goes from a scene's data to a live world, and back.

use super::{
    Prop, Transform,
    amend::{self, Amending},
    prop::PropFile,
    staged::{Components, FileRef, Later, Loading, Staged},
};
use crate::{
    diagnostic::{Diagnostic, Fault, Result},
    world::{Component, Entity, EntityId, Relation, World},
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use std::marker::PhantomData;

pub(super) trait Stored: 'static {
    type Data: Clone + Serialize + DeserializeOwned + Send + Sync;
    const IS_RESOURCE: bool = false;

    /// Each value with its entity's index among these.
    fn capture(world: &World, entities: &[Entity]) -> Result<Vec<(u32, Self::Data)>>;
    /// Does all that can fail, and touches no world.
    fn stage(rows: Vec<u32>, values: Vec<Self::Data>, loading: &Loading)
    -> Result<Box<dyn Staged>>;
    /// Merges some keys into a value.
    fn amend(old: Option<Self::Data>, change: &Value, _: Amending) -> Result<Self::Data> {
        amend::merged(old.as_ref(), change)
    }

    fn strip(_world: &mut World, _entity: Entity) {}

    fn files(_data: &mut Self::Data) -> Option<FileRef<'_>> {
        None
    }
}

/// The first fault in the order of the items, whichever thread met one first.
pub(super) fn on_all_cores<T: Send>(
    count: usize,
    work: impl Fn(usize) -> Result<T> + Sync + Send,
) -> Result<Vec<T>> {
    (0..count).into_par_iter().map(work).collect::<Vec<_>>().into_iter().collect()
}

pub(super) fn each<T: Component, D: Send>(
    world: &World,
    entities: &[Entity],
    save: impl Fn(&T) -> Result<D> + Sync,
) -> Result<Vec<(u32, D)>> {
    let mut query = world.query::<&T>();
    let view = query.view();
    let found: Vec<(u32, &T)> =
        (0..).zip(entities).filter_map(|(row, entity)| Some((row, view.get(*entity)?))).collect();
    on_all_cores(found.len(), |index| Ok((found[index].0, save(found[index].1)?)))
}

pub(super) fn of_entity(row: u32) -> impl Fn(Diagnostic) -> Diagnostic {
    move |fault| Diagnostic { message: format!("entity {row}: {}", fault.message), ..fault }
}

pub(super) struct Plain<T>(PhantomData<T>);

impl<T: Component + Clone + Serialize + DeserializeOwned> Stored for Plain<T> {
    type Data = T;

    fn capture(world: &World, entities: &[Entity]) -> Result<Vec<(u32, T)>> {
        each(world, entities, |value: &T| Ok(value.clone()))
    }

    fn stage(rows: Vec<u32>, values: Vec<T>, _: &Loading) -> Result<Box<dyn Staged>> {
        Ok(Box::new(Components { rows, values }))
    }

    fn strip(world: &mut World, entity: Entity) {
        world.remove::<T>(entity);
    }
}

pub(super) struct Transforms;

fn finite((row, transform): (u32, &Transform)) -> Result<()> {
    let is_finite = transform.position.is_finite()
        && transform.rotation.is_finite()
        && transform.scale.is_finite();
    if is_finite {
        Ok(())
    } else {
        Err(of_entity(row)(Diagnostic::error("its transform is not finite")))
    }
}

impl Stored for Transforms {
    type Data = Transform;

    fn capture(world: &World, entities: &[Entity]) -> Result<Vec<(u32, Transform)>> {
        let all = Plain::<Transform>::capture(world, entities)?;
        all.iter().try_for_each(|(row, transform)| finite((*row, transform))).map(|()| all)
    }

    fn stage(rows: Vec<u32>, values: Vec<Transform>, loading: &Loading) -> Result<Box<dyn Staged>> {
        rows.iter().copied().zip(&values).try_for_each(finite)?;
        Plain::stage(rows, values, loading)
    }

    fn strip(world: &mut World, entity: Entity) {
        world.remove::<Transform>(entity);
    }
}

pub(super) struct Resource<T>(PhantomData<T>);

impl<T: Component + Clone + Serialize + DeserializeOwned> Stored for Resource<T> {
    type Data = T;
    const IS_RESOURCE: bool = true;

    fn capture(world: &World, _: &[Entity]) -> Result<Vec<(u32, T)>> {
        Ok(Vec::from_iter(world.singleton::<T>().map(|value| (0, value.clone()))))
    }

    fn stage(_: Vec<u32>, values: Vec<T>, _: &Loading) -> Result<Box<dyn Staged>> {
        Ok(Later::new(|world, _| {
            for value in values {
                world.set_singleton(value);
            }
        }))
    }
}

pub(super) struct Links<R>(PhantomData<R>);

impl<R: Relation> Stored for Links<R> {
    type Data = Vec<EntityId>;

    fn capture(world: &World, entities: &[Entity]) -> Result<Vec<(u32, Vec<EntityId>)>> {
        let targets = |entity: &Entity| {
            Vec::from_iter(
                world.targets::<R>(*entity).iter().filter_map(|target| world.id(*target)),
            )
        };
        Ok((0..)
            .zip(entities.iter().map(targets))
            .filter(|(_, targets)| !targets.is_empty())
            .collect())
    }

    fn stage(
        rows: Vec<u32>,
        values: Vec<Vec<EntityId>>,
        loading: &Loading,
    ) -> Result<Box<dyn Staged>> {
        let own: FxHashMap<EntityId, &[EntityId]> = loading
            .ids
            .iter()
            .map(|id| (*id, &[][..]))
            .chain(
                rows.iter()
                    .zip(&values)
                    .map(|(row, targets)| (loading.ids[*row as usize], &targets[..])),
            )
            .collect();
        for (row, targets) in rows.iter().zip(&values) {
            let missing = targets
                .iter()
                .find(|id| !own.contains_key(id) && loading.world.find(**id).is_none());
            let fault = match missing {
                Some(id) => format!("it is linked to {id}, which no entity has as its uuid"),
                None if R::IS_EXCLUSIVE && targets.len() > 1 => {
                    "it has several links of a kind that allows one".to_owned()
                }
                None => continue,
            };
            return Err(of_entity(*row)(Diagnostic::error(fault)));
        }
        if R::IS_OWNED {
            let in_world = |id: &EntityId| {
                loading.world.find(*id).map_or(&[][..], |entity| loading.world.targets::<R>(entity))
            };
            let onward = |id: &EntityId| match own.get(id) {
                Some(targets) => targets.to_vec(),
                None => {
                    in_world(id).iter().filter_map(|target| loading.world.id(*target)).collect()
                }
            };
            let mut owners: FxHashMap<EntityId, Vec<EntityId>> = FxHashMap::default();
            let mut pending = loading.ids.to_vec();
            while let Some(id) = pending.pop() {
                owners.entry(id).or_insert_with(|| {
                    onward(&id).into_iter().inspect(|next| pending.push(*next)).collect()
                });
            }
            let ids: Vec<EntityId> = owners.keys().copied().collect();
            if pathfinding::directed::topological_sort::topological_sort_into_groups(&ids, |id| {
                owners[id].clone()
            })
            .is_err()
            {
                return Err(Diagnostic::error("these links make an entity own itself, in a cycle")
                    .of_kind(Fault::Cycle));
            }
        }
        Ok(Later::new(move |world, entities| {
            for (row, targets) in rows.into_iter().zip(values) {
                let source = entities[row as usize];
                Self::strip(world, source);
                let targets: indexmap::IndexSet<Entity> =
                    targets.into_iter().filter_map(|id| world.find(id)).collect();
                world.relate_all::<R>(targets.into_iter().map(|target| (source, target)));
            }
        }))
    }

    fn strip(world: &mut World, entity: Entity) {
        for target in world.targets::<R>(entity).to_vec() {
            world.unrelate::<R>(entity, target);
        }
    }
}

pub(super) struct Props;

impl Stored for Props {
    type Data = PropFile;

    fn capture(world: &World, entities: &[Entity]) -> Result<Vec<(u32, PropFile)>> {
        each(world, entities, |prop: &Prop| Ok(prop.to_file()))
    }

    fn stage(rows: Vec<u32>, files: Vec<PropFile>, loading: &Loading) -> Result<Box<dyn Staged>> {
        let (library, mut drawings) = (loading.library()?, FxHashMap::default());
        library.load_ahead(
            files.iter().filter_map(|file| library.catalog().part(file.part.as_ref()?)).collect(),
            None,
        );
        let props = rows.iter().zip(files).map(|(row, file)| {
            Prop::from_file(library, file, loading.is_saved, &mut drawings).map_err(of_entity(*row))
        });
        Ok(Box::new(Components { values: props.collect::<Result<_>>()?, rows }))
    }

    fn strip(world: &mut World, entity: Entity) {
        world.remove::<Prop>(entity);
    }

    fn amend(old: Option<PropFile>, change: &Value, _: Amending) -> Result<PropFile> {
        let is_given = |key: &str| change.get(key).is_some_and(|value| !value.is_null());
        match old {
            // `part` and `file` make one choice.
            Some(old) if is_given("part") || is_given("file") => {
                amend::merged(Some(&PropFile { morph: old.morph, ..PropFile::default() }), change)
            }
            Some(old) => {
                let new: PropFile = amend::merged(Some(&old), change)?;
                Ok(PropFile {
                    part: new.part.and(old.part),
                    file: new.file.and(old.file),
                    folder: old.folder,
                    ..new
                })
            }
            None => amend::read(change),
        }
    }

    fn files(data: &mut PropFile) -> Option<FileRef<'_>> {
        Some(FileRef { paths: vec![&mut data.file.as_mut()?.0.value], folder: &mut data.folder })
    }
}
