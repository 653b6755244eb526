//! A race with the races that it extends, and with what mods have changed in them.

use crate::{
    catalog::{
        Colors, Ground, History, Id, Origin, Pair, PartCatalog, RaceFile, Role, merge_colors,
    },
    diagnostic::{Diagnostic, Fault, Result},
};
use indexmap::IndexMap;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) struct Lineage {
    pub id: String,
    /// The oldest first, each followed by its patches.
    pub(super) races: Vec<Arc<RaceFile>>,
    /// The race's own file, if it is in no catalog.
    pub(super) loose: Option<Arc<RaceFile>>,
}

struct Tracer<'a> {
    catalog: &'a PartCatalog,
    /// The files whose changes are left out.
    ignored: &'a [&'a Origin],
    /// Every change that it has come across.
    changes: Vec<&'a Origin>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Tracer<'a> {
    fn files(&mut self, id: &Id) -> Result<(&'a str, Vec<Arc<RaceFile>>)> {
        let unknown = || self.catalog.unknown("race", id, self.catalog.races());
        let (name, history): (_, &History<RaceFile>) =
            self.catalog.races.find(id, &mut self.warnings).ok_or_else(unknown)?;
        let mut files = Vec::new();
        for thing in history
            .iter()
            .filter(|thing| !self.ignored.iter().any(|other| std::ptr::eq(*other, &thing.origin)))
        {
            files.retain(|_| thing.origin.role == Role::Patches);
            files.push(thing.value.clone());
            self.changes.extend((thing.origin.role != Role::Adds).then_some(&thing.origin));
        }
        Ok((name, files))
    }

    fn trace(&mut self, id: &Id, loose: Option<&Arc<RaceFile>>) -> Result<Lineage> {
        let (name, mut files) =
            loose.map_or_else(|| self.files(id), |race| Ok(("", vec![race.clone()])))?;
        let id = if loose.is_some() { id } else { name }.to_owned();
        let (mut names, mut races) = (vec![name], Vec::new());
        loop {
            let parent = files.iter().rev().find_map(|file| file.extends.clone());
            races.splice(..0, files);
            let Some(parent) = parent else {
                return Ok(Lineage { id, races, loose: loose.cloned() });
            };
            let name;
            (name, files) = self.files(&parent)?;
            if names.contains(&name) {
                let message = parent.error(format!(
                    "these races extend each other in a circle: {} → {name}",
                    names.join(" → ")
                ));
                return Err(message
                    .of_kind(Fault::Cycle)
                    .help("remove `extends` from the one that the others build on"));
            }
            names.push(name);
        }
    }
}

impl Lineage {
    /// What `make` makes of a race. If that fails only because of what a mod changes in the race,
    /// the change is left out, with a warning: a mod cannot take a player's characters away.
    pub(super) fn make<T>(
        catalog: &PartCatalog,
        (id, loose): (&Id, Option<&Arc<RaceFile>>),
        warnings: &mut Vec<Diagnostic>,
        make: impl Fn(Self) -> Result<T>,
    ) -> Result<T> {
        let mut tracer =
            Tracer { catalog, ignored: &[], changes: Vec::new(), warnings: Vec::new() };
        let first = tracer.trace(id, loose).and_then(&make);
        warnings.append(&mut tracer.warnings);
        let Err(fault) = first else { return first };
        let attempt = |ignored: &[&Origin]| {
            Tracer { catalog, ignored, changes: Vec::new(), warnings: Vec::new() }
                .trace(id, loose)
                .and_then(&make)
        };
        let mut ignored = tracer.changes.clone();
        let mut made = Some(&ignored)
            .filter(|all| !all.is_empty())
            .and_then(|all| attempt(all).ok())
            .ok_or(fault)?;
        for change in tracer.changes {
            let others: Vec<&Origin> =
                ignored.iter().copied().filter(|other| !std::ptr::eq(*other, change)).collect();
            match attempt(&others) {
                Ok(better) => (made, ignored) = (better, others),
                Err(cause) => warnings.push(change.left_out(cause)),
            }
        }
        Ok(made)
    }

    /// For each slider, the range of each `place.property` that it moves.
    pub(super) fn sliders(&self) -> IndexMap<&Id, IndexMap<&Id, Pair>> {
        let mut sliders: IndexMap<&Id, IndexMap<&Id, Pair>> = IndexMap::new();
        for (name, targets) in self.races.iter().flat_map(|race| &race.sliders) {
            sliders
                .entry(name)
                .or_default()
                .extend(targets.iter().map(|(target, range)| (target, *range)));
        }
        sliders
    }

    pub fn colors(&self) -> Colors {
        let mut colors = Colors::new();
        self.races.iter().for_each(|race| merge_colors(&mut colors, &race.colors));
        colors
    }

    /// The clip that it plays in place of one of this name.
    pub fn clip_for<'a>(&'a self, name: &'a Id) -> &'a Id {
        self.races.iter().rev().find_map(|race| race.animations.get(name)).unwrap_or(name)
    }

    /// The names that it has clips of its own for, each with such a clip.
    pub fn own_clips(&self) -> impl Iterator<Item = (&Id, &Id)> {
        self.races.iter().flat_map(|race| &race.animations)
    }

    pub(super) fn ground(&self) -> Option<Ground> {
        self.races.iter().rev().find_map(|race| race.ground)
    }

    pub fn states(&self) -> Option<&Id> {
        self.races.iter().rev().find_map(|race| race.states.as_ref())
    }

    /// Tells it from any other lineage of the same catalog.
    pub fn mark(&self) -> usize {
        self.races.last().map_or(0, |race| Arc::as_ptr(race).addr())
    }
}
