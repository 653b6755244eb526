//! Finds a character's root, grows its tree, and accounts for the settings that found no place.

use super::{
    place::names_place,
    race::ResolvedRace,
    stack::{Merged, Setting, Stack, Tier, forgive},
    tree::{Grower, Tree},
};
use crate::{
    diagnostic::{Diagnostic, Fault, Result},
    doc::Id,
    part::Library,
};
use indexmap::IndexMap;

pub(super) struct RootFinder<'a> {
    pub library: &'a Library,
    pub race: &'a ResolvedRace,
    pub view: Option<&'a str>,
}

impl RootFinder<'_> {
    /// The root is the one key that no joint offers. Where the catalog leaves several such, it is
    /// the one from which most of the others are reached.
    fn grow(&self, stack: &Stack, takes_originals: bool) -> Result<Tree> {
        let catalog = self.library.catalog();
        let base = |setting: &&Setting| {
            if stack.is_complete {
                setting.tier == Tier::Character
            } else {
                matches!(setting.tier, Tier::Race(_))
            }
        };
        let mut keys: IndexMap<&Id, Merged> = IndexMap::new();
        for setting in stack.settings.iter().filter(base) {
            keys.entry(setting.key).or_default().add(setting.spec);
        }
        let first = keys.keys().next().copied();
        keys.retain(|key, merged| {
            !merged.is_emptied && merged.spec.parent.is_none() && !key.contains('/')
        });
        let is_likely = |key: &Id, merged: &Merged| {
            !catalog.index.joint_names.contains(&**key)
                && (merged.spec.part.is_some() || catalog.index.slots.contains_key(&**key))
        };
        if keys.iter().any(|(key, merged)| is_likely(key, merged)) {
            keys.retain(|key, merged| is_likely(key, merged));
        } else if keys.keys().any(|key| !catalog.index.joint_names.contains(&***key)) {
            keys.retain(|key, _| !catalog.index.joint_names.contains(&***key));
        }
        let grower = Grower { library: self.library, stack, view: self.view, takes_originals };
        let places_found = |tree: &Tree| tree.used.iter().flatten().count();
        let best = keys.keys().map(|root| grower.grow(root)).reduce(|best, other| {
            if places_found(&other) > places_found(&best) { other } else { best }
        });
        let mut tree = best.ok_or_else(|| self.rootless(first))?;
        if tree.branches[0].part.is_none() && !tree.branches[0].is_stand_in {
            let root = tree.branches[0]
                .settings
                .last()
                .map_or(&tree.branches[0].joint.name, |setting| stack.settings[*setting].key);
            tree.fault.get_or_insert(
                root.error(format!("`{root}` is the root, and cannot be empty"))
                    .help("give it a `variant` or a `part`"),
            );
        }
        tree.fault.take().map_or(Ok(tree), Err)
    }

    /// `first` is the first place that the files name.
    fn rootless(&self, first: Option<&Id>) -> Diagnostic {
        let race = &self.race.id;
        let Some(key) = first else {
            let message = Diagnostic::error(format!("race `{race}` has no parts"));
            return message.in_file(&self.race.source).help("list its places under `parts`");
        };
        let cause = "its places are empty, or hang from each other in a cycle";
        let message =
            key.error(format!("race `{race}` has no root: {cause}")).of_kind(Fault::Cycle);
        message.help("one place must have a part and no `parent`")
    }

    /// Unless it `is_strict`, the character may keep settings for places that it has lost.
    pub fn assemble(&self, stack: &Stack, is_strict: bool) -> Result<Tree> {
        self.assemble_from(stack, is_strict, false).or_else(|fault| {
            // A mod's change to a part, such as a joint taken away, cannot cost a player a character.
            let catalog = self.library.catalog();
            let any_changed = catalog.parts().any(|part| part.before.is_some());
            let Some(mut tree) =
                any_changed.then(|| self.assemble_from(stack, is_strict, true).ok()).flatten()
            else {
                return Err(fault);
            };
            let used = tree.branches.iter().filter_map(|branch| {
                catalog.part(branch.part.as_ref()?.info.id())?.before.as_ref()
            });
            tree.warnings.extend(used.map(|(_, change)| {
                change.left_out(Diagnostic { location: None, ..fault.clone() })
            }));
            Ok(tree)
        })
    }

    fn assemble_from(&self, stack: &Stack, is_strict: bool, takes_originals: bool) -> Result<Tree> {
        let mut tree = self.grow(stack, takes_originals)?;
        let unused: Vec<usize> = (0..stack.settings.len())
            .filter(|index| tree.used[*index].is_none() && stack.applies(&stack.settings[*index]))
            .collect();
        let mut race_trees: Vec<Option<Tree>> = self.race.files.iter().map(|_| None).collect();
        // Whether the races up to this one, by themselves, have a place of that name.
        let mut race_has = |race: usize, key: &str| -> Result<bool> {
            let tree = match &mut race_trees[race] {
                Some(tree) => tree,
                empty => empty.insert(
                    self.grow(&Stack::of_races(&self.race.files[..=race]), takes_originals)?,
                ),
            };
            Ok(tree.branches.iter().any(|branch| names_place(key, &branch.path)))
        };
        let last_race = self.race.files.len() - 1;
        for setting in unused.into_iter().map(|index| &stack.settings[index]) {
            let key = setting.key;
            match setting.tier {
                Tier::Race(race)
                    if race_has(race, key)? || (race > 0 && race_has(race - 1, key)?) => {}
                Tier::Race(_) => return Err(self.homeless(setting, stack, &tree)),
                // One outfit may serve races that differ in their places.
                Tier::Outfit(_) => {}
                Tier::Character if !is_strict || race_has(last_race, key).unwrap_or(false) => {}
                Tier::Character => {
                    let is_known = self
                        .library
                        .catalog()
                        .index
                        .joint_names
                        .contains(key.rsplit('/').next().unwrap_or(key));
                    let has_lost_parts = tree.branches.iter().any(|branch| branch.is_stand_in);
                    if !(has_lost_parts || (is_known && stack.is_complete)) {
                        forgive(
                            self.homeless(setting, stack, &tree),
                            stack.is_complete,
                            &mut tree.warnings,
                        )?;
                    }
                }
            }
        }
        for target in self.race.sliders.values().flatten().filter(|_| is_strict) {
            let target = target.as_ref().map_err(Clone::clone)?;
            let (place, target) = (&*target.place, &target.typed);
            let is_known = tree.branches.iter().any(|branch| names_place(place, &branch.path))
                || self.library.catalog().index.joint_names.contains(place);
            if !is_known && !(0..=last_race).any(|race| race_has(race, place).unwrap_or(false)) {
                let message = target
                    .error(format!("race `{}` has no place `{place}`", self.race.id))
                    .of_kind(Fault::UnknownPlace);
                return Err(
                    message.suggest(place, tree.branches.iter().map(|branch| &branch.joint.name))
                );
            }
        }
        Ok(tree)
    }

    /// Why a setting found no place.
    fn homeless(&self, setting: &Setting, stack: &Stack, tree: &Tree) -> Diagnostic {
        let key = setting.key;
        let places =
            || tree.branches.iter().flat_map(|branch| [&*branch.joint.name, branch.short_path()]);
        let parent_of = |key: &Id| {
            stack
                .settings
                .iter()
                .rev()
                .filter(|other| other.key == key)
                .find_map(|other| other.spec?.parent.as_ref())
        };
        let chain: Vec<&Id> = std::iter::successors(parent_of(key), |parent| parent_of(parent))
            .take(stack.settings.len())
            .collect();
        if let Some(end) = chain.iter().position(|parent| *parent == key) {
            let names: Vec<&str> = [key]
                .into_iter()
                .chain(chain[..=end].iter().copied())
                .map(|name| &**name)
                .collect();
            return key
                .error(format!(
                    "these places hang from each other in a cycle: {}",
                    names.join(" → ")
                ))
                .of_kind(Fault::Cycle)
                .help("give one of them another `parent`");
        }
        let fault = match (chain.last(), setting.spec) {
            (Some(parent), _) => parent
                .error(format!("`{key}` hangs from `{parent}`, which is not a filled place"))
                .suggest(parent, places()),
            (None, Some(spec))
                if spec.part.is_some()
                    || self.library.catalog().index.slots.contains_key(&**key) =>
            {
                key.error(format!(
                    "no joint offers `{key}`, so it would be a second root beside `{}`",
                    tree.branches[0].path
                ))
                .help(
                    "add a joint of that name to a part, or give this place a `parent` and an `at`",
                )
            }
            (None, _) => key
                .error(format!("race `{}` has no place `{key}`", self.race.id))
                .suggest(key, places()),
        };
        fault.of_kind(Fault::UnknownPlace)
    }
}
