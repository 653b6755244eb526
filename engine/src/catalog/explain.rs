//! Which file and mod set each value of a thing.

use super::{
    PartCatalog,
    definition::{Origin, in_force},
    kinds::origins,
    merge::RIVALS,
    outline::{self, Setting},
};
use crate::{
    diagnostic::{Diagnostic, Fault, Result},
    doc::Id,
};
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
        let mut rivals = Vec::new();
        if let Some((place, key)) =
            setting.key.rsplit_once('.').filter(|(place, _)| place.starts_with("parts."))
        {
            for (_, pushed_out) in RIVALS.iter().filter(|(own, _)| *own == key) {
                rivals.extend(pushed_out.map(|rival| format!("{place}.{rival}")));
            }
        }
        let is_lost = |key: &String| {
            within(key, &setting.key) || within(&setting.key, key) || rivals.contains(key)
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

impl PartCatalog {
    /// Explains every thing that has this id. A race's values include those of the races that it extends.
    pub fn explain(&self, id: &str) -> Result<Vec<Explanation>> {
        let (id, all) = (Id::new(id), &self.histories);
        let mut found = Vec::new();
        for mut asset in all.find(&id) {
            if asset.kind != "race" {
                found.push(explanation(asset.kind, asset.id, &asset.origins));
                continue;
            }
            let mut race = all.races.get(&id);
            // Races may extend each other in a circle.
            for _ in 1..self.races().count() {
                let parent = race.and_then(|own| {
                    in_force(own).iter().rev().find_map(|file| file.value.extends.as_ref())
                });
                race = parent.and_then(|parent| all.races.get(parent));
                asset.origins.splice(..0, race.map(origins).unwrap_or_default());
            }
            found.insert(0, explanation(asset.kind, asset.id, &asset.origins));
        }
        if found.is_empty() {
            return Err(Diagnostic::error(format!("nothing has the id `{id}`"))
                .of_kind(Fault::UnknownName)
                .suggest(&id, all.ids()));
        }
        Ok(found)
    }
}
