//! Which mods can load, and in what order.

use super::manifest::Manifest;
use crate::diagnostic::Diagnostic;
use std::collections::BTreeMap;

/// Mods by their index among those given.
#[derive(Default)]
pub(super) struct Order {
    pub loaded: Vec<usize>,
    pub disabled: Vec<(usize, Diagnostic)>,
    pub warnings: Vec<Diagnostic>,
}

pub(super) fn of(mods: &[&Manifest]) -> Order {
    let mut disabled = Vec::new();
    let mut candidates: BTreeMap<&str, usize> = BTreeMap::new();
    let mut newest_first: Vec<usize> = (0..mods.len()).collect();
    // Of two with one version, the folder is the one being worked on.
    newest_first
        .sort_by_key(|index| std::cmp::Reverse((&mods[*index].version, mods[*index].is_folder)));
    for index in newest_first {
        let kept = *candidates.entry(&mods[index].info.id).or_insert(index);
        if kept != index {
            let twin = &mods[kept].info;
            let message = format!(
                "{} has the same id, `{}`, and is version {}",
                twin.path.display(),
                twin.id,
                twin.version
            );
            disabled.push((
                index,
                Diagnostic::error(message)
                    .in_file(mods[index].info.path.display())
                    .help("remove one of them"),
            ));
        }
    }
    // A mod that steps aside takes along those that require it, so the rest are sorted again.
    loop {
        let mut order = sort(mods, candidates.clone());
        let find = |id: &str| {
            order.loaded.iter().map(|index| mods[*index]).find(|other| other.info.id == id)
        };
        let clash = order.loaded.iter().rev().find_map(|index| {
            let mut breaks = mods[*index].breaks.iter();
            let (id, _) = breaks.find(|(id, versions)| {
                find(id).is_some_and(|other| versions.matches(&other.version))
            })?;
            Some((
                *index,
                id.error(format!("it breaks `{id}`, which is loaded"))
                    .help("switch one of them off"),
            ))
        });
        if let Some((index, cause)) = clash {
            candidates.remove(&*mods[index].info.id);
            disabled.push((index, cause));
            continue;
        }
        let unsuited = order.loaded.iter().flat_map(|index| &mods[*index].optional).filter_map(
            |(id, versions)| {
                let other = find(id).filter(|other| !versions.matches(&other.version))?;
                Some(
                    id.error(format!(
                        "this mod is made for `{id}` {versions}, and that is version {}",
                        other.version
                    ))
                    .into_warning(),
                )
            },
        );
        order.warnings = unsuited.collect();
        order.disabled.splice(..0, disabled);
        return order;
    }
}

fn sort(mods: &[&Manifest], mut waiting: BTreeMap<&str, usize>) -> Order {
    let mut order = Order::default();
    loop {
        let blocker = |index: usize| {
            let earlier =
                mods[index].requires.iter().chain(&mods[index].optional).map(|(id, _)| id);
            earlier.chain(&mods[index].load_after).find(|id| waiting.contains_key(&***id))
        };
        // If all are blocked, following the blockers for long enough ends on a cycle.
        let on_cycle = || {
            std::iter::successors(waiting.values().next(), |index| {
                waiting.get(&**blocker(**index)?)
            })
            .nth(waiting.len())
        };
        let Some(&next) =
            waiting.values().find(|index| blocker(**index).is_none()).or_else(on_cycle)
        else {
            return order;
        };
        let cycle = blocker(next).map(|id| {
            id.error(format!("it must load after `{id}`, which leads back to it in a cycle"))
        });
        let unmet = mods[next].requires.iter().find_map(|(id, versions)| {
            match order.loaded.iter().map(|index| mods[*index]).find(|other| other.info.id == **id)
            {
                Some(other) if versions.matches(&other.version) => None,
                Some(other) => Some(id.error(format!(
                    "it requires `{id}` {versions}, and that is version {}",
                    other.version
                ))),
                None => {
                    Some(id.error(format!("it requires `{id}`, which is missing, off or disabled")))
                }
            }
        });
        waiting.remove(&*mods[next].info.id);
        match cycle.or(unmet) {
            Some(cause) => order.disabled.push((next, cause)),
            None => order.loaded.push(next),
        }
    }
}
