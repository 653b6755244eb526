//! A race with the races that it extends, and with what mods have changed in them.

use super::pool::Pool;
use crate::{
    catalog::{AssetKey, Origin, PartCatalog, Role, merge_colors},
    diagnostic::{Diagnostic, Fault, Result},
    doc::{Colors, Ground, Id, Pair, Property, RaceFile},
    part::Library,
};
use indexmap::IndexMap;
use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

/// A race's own file, if it is in no catalog.
#[derive(Clone, Debug)]
pub(crate) struct LooseRace {
    pub file: Arc<RaceFile>,
    /// What messages call it.
    pub source: String,
}

/// One `place.property` that a slider moves.
#[derive(Debug)]
pub(crate) struct SliderTarget {
    pub typed: Id,
    pub place: String,
    pub property: Property,
    pub range: Pair,
}

impl SliderTarget {
    fn new(typed: &Id, range: Pair) -> Result<Self> {
        let (place, key) = typed.rsplit_once('.').unwrap_or(("", typed));
        match Property::ALL.iter().find(|property| property.key() == key) {
            Some(&property) if !place.is_empty() => {
                Ok(Self { typed: typed.clone(), place: place.to_owned(), property, range })
            }
            _ => {
                let message = typed
                    .error(format!("a slider moves a `place.property`, and `{typed}` is none"));
                Err(message
                    .of_kind(Fault::UnknownName)
                    .suggest(key, Property::ALL.iter().map(|property| property.key())))
            }
        }
    }
}

/// Characters whose races come from the same readings of files share one.
#[derive(Debug)]
pub(crate) struct ResolvedRace {
    pub id: String,
    /// The oldest race's first, each followed by its patches.
    pub(super) files: Vec<Arc<RaceFile>>,
    /// What messages call the first of them.
    pub(super) source: String,
    pub loose: Option<LooseRace>,
    pub sliders: IndexMap<Id, Vec<Result<SliderTarget>>>,
    pub colors: Colors,
    pub(super) assets: Vec<AssetKey>,
    /// A name in it is ambiguous, or a mod's change is left out.
    pub(super) has_warned: bool,
}

impl ResolvedRace {
    fn identity(&self) -> (&str, Vec<*const RaceFile>, bool) {
        (&self.id, self.files.iter().map(Arc::as_ptr).collect(), self.has_warned)
    }
}

impl PartialEq for ResolvedRace {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Hash for ResolvedRace {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

struct Tracer<'a> {
    catalog: &'a PartCatalog,
    /// The files whose changes are left out.
    ignored: &'a [&'a Origin],
    /// Every change that it has come across.
    changes: Vec<&'a Origin>,
    warnings: Vec<Diagnostic>,
}

/// One race of those that extend each other.
struct Generation<'a> {
    /// Empty for a loose race.
    id: &'a str,
    files: Vec<Arc<RaceFile>>,
    source: String,
}

impl<'a> Tracer<'a> {
    fn new(catalog: &'a PartCatalog, ignored: &'a [&'a Origin]) -> Self {
        Self { catalog, ignored, changes: Vec::new(), warnings: Vec::new() }
    }

    fn generation(&mut self, id: &Id) -> Result<Generation<'a>> {
        let unknown = || self.catalog.unknown("race", id, self.catalog.races());
        let (id, history) =
            self.catalog.histories.races.find(id, &mut self.warnings).ok_or_else(unknown)?;
        let mut generation = Generation { id, files: Vec::new(), source: String::new() };
        for definition in history {
            let origin = &definition.origin;
            if self.ignored.iter().any(|other| std::ptr::eq(*other, origin)) {
                continue;
            }
            if origin.role != Role::Patches {
                (generation.files, generation.source) = (Vec::new(), origin.source.to_string());
            }
            if origin.role != Role::Adds {
                self.changes.push(origin);
            }
            generation.files.push(definition.value.clone());
        }
        Ok(generation)
    }

    fn trace(&mut self, id: &Id, loose: Option<&LooseRace>) -> Result<Arc<ResolvedRace>> {
        static POOL: Pool<ResolvedRace> = Pool::new();
        let mut generation = match loose {
            Some(LooseRace { file, source }) => {
                Generation { id: "", files: vec![file.clone()], source: source.clone() }
            }
            None => self.generation(id)?,
        };
        let id = if loose.is_some() { id } else { generation.id }.to_owned();
        let (mut ids, mut files) = (vec![generation.id], Vec::new());
        loop {
            let parent = generation.files.iter().rev().find_map(|file| file.extends.clone());
            files.splice(..0, generation.files);
            let Some(parent) = parent else { break };
            generation = self.generation(&parent)?;
            if ids.contains(&generation.id) {
                let message = parent.error(format!(
                    "these races extend each other in a circle: {} → {}",
                    ids.join(" → "),
                    generation.id
                ));
                return Err(message
                    .of_kind(Fault::Cycle)
                    .help("remove `extends` from the one that the others build on"));
            }
            ids.push(generation.id);
        }

        let (mut ranges, mut colors) = (IndexMap::<&Id, IndexMap<&Id, Pair>>::new(), Colors::new());
        for file in &files {
            merge_colors(&mut colors, &file.colors);
            for (name, targets) in &file.sliders {
                ranges
                    .entry(name)
                    .or_default()
                    .extend(targets.iter().map(|(target, range)| (target, *range)));
            }
        }
        let mut sliders = IndexMap::new();
        for (name, targets) in ranges {
            sliders.insert(
                name.clone(),
                targets
                    .into_iter()
                    .map(|(target, range)| SliderTarget::new(target, range))
                    .collect(),
            );
        }
        let mut race = Arc::new(ResolvedRace {
            id,
            files,
            source: generation.source,
            loose: loose.cloned(),
            sliders,
            colors,
            assets: ids.iter().map(|id| AssetKey::new("race", id)).collect(),
            has_warned: !self.warnings.is_empty() || !self.ignored.is_empty(),
        });
        POOL.share(&mut race);
        Ok(race)
    }
}

impl ResolvedRace {
    /// What `make` makes of a race. If that fails only because of what a mod changes in the race,
    /// the change is left out, with a warning: a mod cannot take a player's characters away.
    pub fn with<T>(
        library: &Library,
        id: &Id,
        loose: Option<&LooseRace>,
        make: impl Fn(&Arc<Self>) -> Result<T>,
    ) -> Result<T> {
        let catalog = library.catalog();
        let mut tracer = Tracer::new(catalog, &[]);
        let first = tracer.trace(id, loose).and_then(|race| make(&race));
        library.warn(tracer.warnings);
        let Err(fault) = first else { return first };
        if tracer.changes.is_empty() {
            return Err(fault);
        }
        let attempt = |ignored: &[&Origin]| make(&Tracer::new(catalog, ignored).trace(id, loose)?);
        let mut ignored = tracer.changes.clone();
        let mut made = attempt(&ignored).map_err(|_| fault)?;
        for change in tracer.changes {
            let others = Vec::from_iter(
                ignored.iter().copied().filter(|other| !std::ptr::eq(*other, change)),
            );
            match attempt(&others) {
                Ok(better) => (made, ignored) = (better, others),
                Err(cause) => library.warn(vec![change.left_out(cause)]),
            }
        }
        Ok(made)
    }

    /// What a slider moves, or why it cannot be moved.
    pub fn slider(&self, name: &Id) -> Result<Vec<&SliderTarget>> {
        let Some(targets) = self.sliders.get(name) else {
            let message = name.error(format!("race `{}` has no slider `{name}`", self.id));
            return Err(message.of_kind(Fault::UnknownName).suggest(name, self.sliders.keys()));
        };
        targets.iter().map(|target| target.as_ref().map_err(Clone::clone)).collect()
    }

    /// The clip that it plays in place of one of this name.
    pub fn clip_for<'a>(&'a self, name: &'a Id) -> &'a Id {
        self.files.iter().rev().find_map(|file| file.animations.get(name)).unwrap_or(name)
    }

    /// The names that it has clips of its own for.
    pub fn own_clips(&self) -> impl Iterator<Item = &Id> {
        self.files.iter().flat_map(|file| file.animations.keys())
    }

    pub(super) fn ground(&self) -> Option<Ground> {
        self.files.iter().rev().find_map(|file| file.ground)
    }

    pub fn states(&self) -> Option<&Id> {
        self.files.iter().rev().find_map(|file| file.states.as_ref())
    }
}
