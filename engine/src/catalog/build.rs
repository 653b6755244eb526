//! Lays the base game's and the mods' files over each other, into one catalog.

use super::{
    PartCatalog,
    definition::{History, is_same, settle},
    kinds::{Histories, Layer},
    machine::Machine,
    merge::Merge,
    names::NameTable,
    part::PartInfo,
    scan::Scan,
};
use crate::diagnostic::{Diagnostic, Result};
use rustc_hash::{FxHashMap, FxHashSet};
use std::{path::PathBuf, sync::Arc};

/// What is known of all parts together.
#[derive(Debug, Default)]
pub(crate) struct PartIndex {
    /// For each slot, its parts by variant name.
    pub slots: FxHashMap<String, NameTable<Arc<PartInfo>>>,
    /// The name of every joint, layer and colour that some `part.yaml` lists.
    pub joint_names: FxHashSet<String>,
    pub layer_names: FxHashSet<String>,
    pub color_names: FxHashSet<String>,
    pub(super) folders: FxHashSet<PathBuf>,
}

/// A kind's files, and what they were settled into, in the catalog before a reload.
type Earlier<'a, T, U> = (&'a Arc<NameTable<History<T>>>, &'a Arc<NameTable<U>>);

/// An asset whose files are as they were is shared with the earlier catalog.
fn settle_all<T: Clone + Merge, U: Clone>(
    histories: &Arc<NameTable<History<T>>>,
    (old_histories, old): Earlier<T, U>,
    mut finish: impl FnMut(&T, &str) -> Result<U>,
) -> Arc<NameTable<U>> {
    if Arc::ptr_eq(histories, old_histories) {
        return old.clone();
    }
    // It is not noted which asset a warning came from, so with any all are settled again.
    let reusable = old_histories.iter().zip(old.iter()).filter(|_| old.warnings.is_empty());
    let reusable: FxHashMap<&str, _> =
        reusable.map(|((id, history), (_, value))| (id, (history, value))).collect();
    let mut table = NameTable::default();
    for (id, history) in histories.iter() {
        let settled = match reusable.get(id) {
            Some((old, value)) if is_same(old, history) => Ok((*value).clone()),
            _ => settle(history, |file| finish(file, id), &mut table.warnings),
        };
        match settled {
            Ok(value) => table.add(&history[0].origin.owner, &history[0].origin.name, value),
            Err(fault) => table.warnings.push(fault),
        }
    }
    Arc::new(table)
}

fn layers(scan: &Scan) -> Vec<Layer<'_>> {
    let mut layers = vec![(&scan.base.contents, Vec::new())];
    for loaded in &scan.mods {
        layers.push((
            &loaded.pack.contents,
            loaded.manifest.optional.iter().map(|(id, _)| id.clone()).collect(),
        ));
    }
    layers
}

fn settle_part(history: &History<PartInfo>, warnings: &mut Vec<Diagnostic>) -> Arc<PartInfo> {
    let mut part = history[0].value.clone();
    for change in &history[1..] {
        let new = &change.value.file;
        let slot = new.slot.as_ref().filter(|slot| part.slot().is_some_and(|own| own != &***slot));
        let variant =
            new.variant.as_ref().filter(|name| part.slot().is_some() && part.variant() != &***name);
        match slot.or(variant) {
            Some(name) => {
                let cause = name.error(
                    "a part keeps its `slot` and its `variant`, by which races and saves find it",
                );
                warnings.push(
                    change
                        .origin
                        .left_out(cause.help("remove this line, or add a new part instead")),
                );
            }
            None => part = Arc::new(part.changed_by(change)),
        }
    }
    part
}

fn settle_parts(
    histories: &NameTable<History<PartInfo>>,
) -> (Arc<NameTable<Arc<PartInfo>>>, Arc<PartIndex>) {
    let (mut parts, mut index) = (NameTable::default(), PartIndex::default());
    let note = |names: &mut FxHashSet<String>, name: &str| {
        if !names.contains(name) {
            names.insert(name.to_owned());
        }
    };
    for (_, history) in histories.iter() {
        let (part, origin) = (settle_part(history, &mut parts.warnings), &history[0].origin);
        if let Some(slot) = part.slot() {
            index.slots.entry(slot.to_owned()).or_default().add(
                &origin.owner,
                part.variant(),
                part.clone(),
            );
        }
        for name in part.file.joints.iter().filter_map(|joint| joint.value.name.as_ref()) {
            note(&mut index.joint_names, name);
        }
        for name in part.colors() {
            note(&mut index.color_names, name);
        }
        for layer in &part.file.layers {
            note(&mut index.layer_names, &layer.group);
        }
        index
            .folders
            .extend(history.iter().map(|definition| definition.origin.source.path().to_owned()));
        parts.add(&origin.owner, &origin.name, part);
    }
    (Arc::new(parts), Arc::new(index))
}

impl PartCatalog {
    /// It shares with `before` all that comes from the same readings of files.
    pub(super) fn build(scan: Scan, before: &Self) -> Self {
        let (old, new) = (
            &before.histories,
            Histories::gather(&layers(&scan), &layers(&before.scan), &before.histories),
        );
        let (parts, index) = match Arc::ptr_eq(&new.parts, &old.parts) {
            true => (before.parts.clone(), before.index.clone()),
            false => settle_parts(&new.parts),
        };
        // A channel keeps its number through a reload, so that rigs and clips that have not changed still agree.
        let mut targets = before.targets.clone();
        Self {
            parts,
            index,
            palettes: settle_all(&new.palettes, (&old.palettes, &before.palettes), |file, _| {
                file.colors()
            }),
            outfits: settle_all(&new.outfits, (&old.outfits, &before.outfits), |file, _| {
                Ok(Arc::new(file.clone()))
            }),
            clips: settle_all(&new.clips, (&old.clips, &before.clips), |file, id| {
                file.compile(id, &mut targets).map(Arc::new)
            }),
            machines: settle_all(&new.states, (&old.states, &before.machines), |file, id| {
                Machine::compile(file, id).map(Arc::new)
            }),
            targets,
            mods: scan.mods.iter().map(|loaded| loaded.manifest.info.clone()).collect(),
            histories: new,
            scan,
        }
    }

    /// All that was found amiss in its files.
    pub(crate) fn messages(&self) -> Vec<Diagnostic> {
        let settled = [
            &self.palettes.warnings,
            &self.outfits.warnings,
            &self.clips.warnings,
            &self.machines.warnings,
            &self.parts.warnings,
        ];
        self.scan
            .messages
            .iter()
            .chain(self.histories.warnings())
            .chain(settled.into_iter().flatten())
            .cloned()
            .collect()
    }
}
