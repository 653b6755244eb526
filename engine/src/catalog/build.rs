//! Lays the base game's and the mods' files over each other, into one catalog.

use super::{
    Id, PartCatalog, PartInfo,
    clip::ClipFile,
    machine::Machine,
    pack::Pack,
    palette::PaletteFile,
    race::OutfitFile,
    scan::Scan,
    shelf::Shelf,
    states::StatesFile,
    thing::{History, Thing, gather, settle},
};
use crate::diagnostic::{Diagnostic, Result};
use std::sync::Arc;

/// The files behind the things that the catalog holds merged.
#[derive(Debug, Default)]
pub(super) struct Histories {
    pub parts: Shelf<History<PartInfo>>,
    pub palettes: Shelf<History<PaletteFile>>,
    pub outfits: Shelf<History<OutfitFile>>,
    pub clips: Shelf<History<ClipFile>>,
    pub states: Shelf<History<StatesFile>>,
}

fn settle_all<T: Clone, U>(
    histories: &Shelf<History<T>>,
    merge: fn(&mut T, &T),
    mut finish: impl FnMut(&T, &str) -> Result<U>,
    messages: &mut Vec<Diagnostic>,
) -> Shelf<U> {
    let mut shelf = Shelf::default();
    for (id, history) in histories.iter() {
        let origin = &history[0].origin;
        match settle(history, merge, |file| finish(file, id), messages) {
            Ok(value) => shelf.add(&origin.owner, &origin.name, value),
            Err(fault) => messages.push(fault),
        }
    }
    shelf
}

impl PartCatalog {
    pub(super) fn build(scan: Scan, messages: &mut Vec<Diagnostic>) -> Self {
        messages.extend(scan.messages.iter().cloned());
        let optional = |ranges: &[(Id, _)]| Vec::from_iter(ranges.iter().map(|(id, _)| id.clone()));
        let mods =
            scan.mods.iter().map(|loaded| (&*loaded.pack, optional(&loaded.manifest.optional)));
        let packs: Vec<(&Pack, Vec<Id>)> =
            [(&*scan.base, Vec::new())].into_iter().chain(mods).collect();
        fn all<'a, T>(
            packs: &'a [(&Pack, Vec<Id>)],
            of: fn(&Pack) -> &Vec<Arc<Thing<T>>>,
        ) -> impl Iterator<Item = (&'a Arc<Thing<T>>, &'a [Id])>
        where
            T: 'a,
        {
            packs.iter().flat_map(move |(pack, optional)| {
                of(pack).iter().map(|thing| (thing, &optional[..]))
            })
        }
        let histories = Histories {
            parts: gather("part", all(&packs, |pack| &pack.parts), messages),
            palettes: gather("palette", all(&packs, |pack| &pack.palettes), messages),
            outfits: gather("outfit", all(&packs, |pack| &pack.outfits), messages),
            clips: gather("clip", all(&packs, |pack| &pack.clips), messages),
            states: gather("state machine", all(&packs, |pack| &pack.states), messages),
        };
        let mut targets = Default::default();
        let mut catalog = Self {
            races: gather("race", all(&packs, |pack| &pack.races), messages),
            scenes: gather("scene", all(&packs, |pack| &pack.scenes), messages),
            palettes: settle_all(
                &histories.palettes,
                PaletteFile::merge,
                |file, _| file.colors(),
                messages,
            ),
            outfits: settle_all(
                &histories.outfits,
                OutfitFile::merge,
                |file, _| Ok(file.clone()),
                messages,
            ),
            clips: settle_all(
                &histories.clips,
                ClipFile::merge,
                |file, id| file.compile(id, &mut targets).map(Arc::new),
                messages,
            ),
            machines: settle_all(
                &histories.states,
                StatesFile::merge,
                |file, id| Machine::compile(file, id).map(Arc::new),
                messages,
            ),
            targets,
            mods: scan.mods.iter().map(|loaded| loaded.manifest.info.clone()).collect(),
            ..Self::default()
        };
        histories.parts.iter().for_each(|(_, history)| catalog.add_part(history, messages));
        Self { histories, scan, ..catalog }
    }

    fn add_part(&mut self, history: &History<PartInfo>, messages: &mut Vec<Diagnostic>) {
        let origin = &history[0].origin;
        let part = history[1..]
            .iter()
            .fold(history[0].value.clone(), |part, change| {
            let (own, new) = (&part.file, &change.value.file);
            let renamed = [(own.slot.as_deref(), &new.slot), (own.slot.as_ref().map(|_| part.variant()), &new.variant)];
            match renamed.iter().find_map(|(own, new)| new.as_ref().filter(|new| own.is_some_and(|own| own != &***new))) {
                Some(name) => {
                    let cause = name.error("a part keeps its `slot` and its `variant`, by which races and saves find it");
                    messages.push(change.origin.left_out(cause.help("remove this line, or add a new part instead")));
                    part
                }
                None => Arc::new(part.changed_by(change)),
            }
        });
        if let Some(slot) = part.slot() {
            self.slots.entry(slot.to_owned()).or_default().add(
                &origin.owner,
                part.variant(),
                part.clone(),
            );
        }
        let file = &part.file;
        self.joint_names.extend(
            file.joints.iter().filter_map(|joint| Some(joint.value.name.as_ref()?.to_string())),
        );
        self.color_names.extend(
            file.fields.iter().map(|field| field.color.as_ref().unwrap_or(&field.name).to_string()),
        );
        self.layer_names.extend(file.layers.iter().map(|layer| layer.group.to_string()));
        self.parts.add(&origin.owner, &origin.name, part);
    }
}
