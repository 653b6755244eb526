//! Which file and mod set each value of a thing.

use super::{
    Id, PartCatalog,
    outline::{self, Setting},
    shelf::Shelf,
    thing::{History, Origin, in_force},
};
use crate::diagnostic::{Diagnostic, Fault, Result};
use indexmap::IndexMap;

/// Where one thing's values come from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// `part`, `race`, `palette`, `outfit`, `clip`, `states` or `scene`.
    pub kind: &'static str,
    /// Its full id.
    pub id: String,
    /// The files and folders that make it, in order, each with its mod's id.
    pub files: Vec<(String, Option<String>)>,
    /// For each key, every value that it has been given. The last one holds.
    pub values: Vec<Vec<Setting>>,
}

fn origins<T>(history: &History<T>) -> Vec<&Origin> {
    in_force(history).iter().map(|thing| &thing.origin).collect()
}

fn explanation(kind: &'static str, id: &str, origins: &[&Origin]) -> Explanation {
    let mut values: IndexMap<String, Vec<Setting>> = IndexMap::new();
    for setting in origins.iter().flat_map(|origin| outline::values(origin)) {
        if setting.adds() {
            values.insert(format!("{} {}", values.len(), setting.location), vec![setting]);
            continue;
        }
        // A whole value pushes out what was set within it, as `hat: null` does, and the other way round.
        let within = |inner: &str, outer: &str| {
            inner.strip_prefix(outer).is_some_and(|rest| rest.starts_with('.'))
        };
        let rival = [("variant", "part"), ("part", "variant")].iter().find_map(|(own, other)| {
            Some(format!("{}.{other}", setting.key.strip_suffix(own)?.strip_suffix('.')?))
        });
        let is_lost = |key: &String| {
            within(key, &setting.key) || within(&setting.key, key) || Some(key) == rival.as_ref()
        };
        let lost: Vec<Setting> =
            values.extract_if(.., |key, _| is_lost(key)).flat_map(|(_, lost)| lost).collect();
        values.entry(setting.topic()).or_default().extend(lost.into_iter().chain([setting]));
    }
    let files = origins
        .iter()
        .map(|origin| (origin.source.to_string(), origin.owner.as_deref().map(str::to_owned)));
    Explanation {
        kind,
        id: id.to_owned(),
        files: files.collect(),
        values: values.into_values().collect(),
    }
}

fn of<T>(kind: &'static str, shelf: &Shelf<History<T>>, id: &Id) -> Option<Explanation> {
    shelf.find(id, &mut Vec::new()).map(|(id, history)| explanation(kind, id, &origins(history)))
}

impl PartCatalog {
    /// Explains every thing that has this id. A race's values include those of the races that it extends.
    pub fn explain(&self, id: &str) -> Result<Vec<Explanation>> {
        let (id, all) = (Id::new(id), &self.histories);
        let race = |id: &Id| self.races.find(id, &mut Vec::new());
        let lineage = std::iter::successors(race(&id), |(_, history)| {
            race(in_force(history).iter().rev().find_map(|thing| thing.value.extends.as_ref())?)
        });
        let lineage: Vec<_> = lineage.take(self.races().count()).collect();
        let inherited: Vec<&Origin> =
            lineage.iter().rev().flat_map(|(_, history)| origins(history)).collect();
        let found = [
            lineage.first().map(|(id, _)| explanation("race", id, &inherited)),
            of("part", &all.parts, &id),
            of("palette", &all.palettes, &id),
            of("outfit", &all.outfits, &id),
            of("clip", &all.clips, &id),
            of("states", &all.states, &id),
            of("scene", &self.scenes, &id),
        ];
        let found: Vec<Explanation> = found.into_iter().flatten().collect();
        if found.is_empty() {
            let known = self
                .races()
                .chain(self.parts.names())
                .chain(self.palettes.names())
                .chain(self.outfits());
            let known =
                known.chain(self.clips.names()).chain(self.state_machines()).chain(self.scenes());
            return Err(Diagnostic::error(format!("nothing has the id `{id}`"))
                .of_kind(Fault::UnknownName)
                .suggest(&id, known));
        }
        Ok(found)
    }
}
