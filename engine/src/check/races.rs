//! Each race with each part, outfit, clip and state machine.

use crate::{
    animation::{Animator, check_mask},
    catalog::{NameTable, Origin, PartCatalog, PartInfo},
    character::Character,
    diagnostic::{Diagnostic, Fault},
    doc::{Aspect, Id, Target},
    part::Library,
};
use fixedbitset::FixedBitSet;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::sync::Arc;

#[derive(Default)]
struct Findings {
    messages: Vec<Diagnostic>,
    /// The channels that some character can use.
    usable: FixedBitSet,
    /// Each place's slot, by its path.
    places: FxHashSet<(String, String)>,
    /// Some race or part did not load, so there may be more places than these.
    is_partial: bool,
    /// The text of the files that did not load.
    unread: String,
}

impl Findings {
    /// Whether something that did not load might have had a place of this name.
    fn may_be_lost(&self, place: &str, catalog: &PartCatalog) -> bool {
        self.is_partial
            && (catalog.is_place(place) || place.split('/').any(|name| self.unread.contains(name)))
    }
    /// The slots whose parts may go in a place of this name.
    fn slots_for<'a>(
        &self,
        place: &str,
        catalog: &'a PartCatalog,
    ) -> Vec<&'a NameTable<Arc<PartInfo>>> {
        if self.is_partial {
            return catalog.index.slots.values().collect();
        }
        let named = self
            .places
            .iter()
            .filter(|(own, _)| own.rsplit('/').next() == place.rsplit('/').next());
        named.filter_map(|(_, slot)| catalog.index.slots.get(slot)).collect()
    }

    fn joined(mut self, other: Self) -> Self {
        self.messages.extend(other.messages);
        self.usable.union_with(&other.usable);
        self.places.extend(other.places);
        self
    }

    fn of(character: &Character, place: Option<usize>) -> Self {
        let used =
            character.channels().all.iter().enumerate().filter(|(_, channel)| channel.is_used());
        let places = place.map_or(0..character.places().len(), |place| place..place + 1);
        Self {
            messages: places.filter_map(|place| character.appearance().gap_at(place)).collect(),
            usable: used.map(|(index, _)| index).collect(),
            places: character
                .places()
                .iter()
                .map(|place| (place.name().to_owned(), place.slot().to_owned()))
                .collect(),
            ..Self::default()
        }
    }

    fn failed(fault: Diagnostic) -> Self {
        Self { messages: vec![fault], ..Self::default() }
    }
}

/// Tries every part in every place, and in the places that those parts bring.
fn try_parts(character: &Character, seen: &FxHashSet<String>, depth: usize) -> Findings {
    let places = character
        .places()
        .iter()
        .enumerate()
        .filter(|(_, place)| place.parent().is_some() && !seen.contains(place.name()));
    // Of twin places, the first stands for all.
    let mut sockets = FxHashSet::default();
    let places = places.filter(|(_, place)| {
        sockets.insert((
            place.parent().and_then(|parent| character.places()[parent].part()).map(Arc::as_ptr),
            place.slot(),
        ))
    });
    let trials: Vec<(&str, &Arc<PartInfo>)> = places
        .flat_map(|(_, place)| {
            character.library().catalog().parts_in(place.slot()).map(|part| (place.name(), part))
        })
        .collect();
    let seen: FxHashSet<String> = seen
        .iter()
        .cloned()
        .chain(character.places().iter().map(|place| place.name().to_owned()))
        .collect();
    let trial = |(place, part): (&str, &Arc<PartInfo>)| {
        let mut wearer = character.clone();
        if let Err(fault) = wearer.set_part(place, part.id()) {
            // A part that does not load has been reported already.
            let is_whole = character.library().load(part, None).is_ok();
            let message = if is_whole {
                format!(
                    "{}, when a {} has part `{}` as its `{place}`",
                    fault.message,
                    character.race(),
                    part.id()
                )
            } else {
                fault.message.clone()
            };
            return Findings::failed(Diagnostic { message, ..fault.or_in_file(part.path()) });
        }
        let findings = Findings::of(&wearer, wearer.place_index(place).ok());
        if depth < 3 { findings.joined(try_parts(&wearer, &seen, depth + 1)) } else { findings }
    };
    trials.into_par_iter().map(trial).reduce(Findings::default, Findings::joined)
}

fn check_race(library: &Library, race: &str, origin: &Origin) -> Findings {
    let catalog = library.catalog();
    let character = match Character::new(library, race) {
        Ok(character) => character,
        Err(fault) => {
            return Findings::failed(fault.or_in_file(&origin.source));
        }
    };
    let mut findings =
        Findings::of(&character, None).joined(try_parts(&character, &FxHashSet::default(), 0));
    findings
        .messages
        .extend((0..4).filter_map(|seed| Character::random(library, race, seed).err()));
    let views: FxHashSet<&Id> = character
        .places()
        .iter()
        .filter_map(|place| place.part())
        .flat_map(|part| part.info.file.views.keys())
        .collect();
    findings
        .messages
        .extend(views.into_iter().filter_map(|view| character.clone().set_view(Some(view)).err()));
    for slider in character.sliders().map(|(name, _)| name) {
        findings.messages.extend(character.clone().set_slider(slider, 1.0).err());
    }
    let animator = Animator::new(&character);
    findings
        .messages
        .extend(character.resolved_race().own_clips().filter_map(|name| animator.clip(name).err()));
    findings.messages.extend(Animator::of_race(&character).err());
    let machine = character.resolved_race().states().and_then(|id| catalog.machines.entry(id));
    for clip in machine.iter().flat_map(|(_, machine)| &machine.clips) {
        let fault = animator.find_clip(clip, &mut findings.messages).err();
        findings.messages.extend(fault);
    }
    findings
}

/// An outfit may have places and parts that some races lack, but some race must be able to wear each.
fn check_outfits(library: &Library, findings: &mut Findings) {
    let catalog = library.catalog();
    for (_, outfit) in catalog.outfits.iter() {
        for color in outfit.colors.values() {
            let fault = catalog.color(color, &mut findings.messages).err();
            findings.messages.extend(fault);
        }
        for (place, spec) in outfit
            .parts
            .iter()
            .filter(|(_, spec)| spec.as_ref().is_none_or(|spec| spec.parent.is_none()))
        {
            let is_it = |name: &str| name.rsplit('/').next() == place.rsplit('/').next();
            let slots = findings.slots_for(place, catalog);
            if !findings.may_be_lost(place, catalog)
                && !findings.places.iter().any(|(name, _)| is_it(name))
            {
                let message = place
                    .error(format!("no race has a place `{place}`"))
                    .of_kind(Fault::UnknownPlace);
                findings.messages.push(
                    message
                        .suggest(place, findings.places.iter().map(|(name, _)| name))
                        .into_warning(),
                );
                continue;
            }
            let Some(spec) = spec else { continue };
            let choices = [(&spec.variant, slots), (&spec.part, vec![&*catalog.parts])];
            for (name, tables) in
                choices.iter().filter_map(|(name, tables)| Some((name.as_ref()?, tables)))
            {
                if tables.iter().all(|table| table.entry(name).is_none()) {
                    let message = name
                        .error(format!("no part for `{place}` is called `{name}`"))
                        .of_kind(Fault::UnknownPart);
                    let message =
                        message.suggest(name, tables.iter().flat_map(|table| table.names()));
                    findings.messages.push(catalog.explain_missing(name, message));
                }
            }
        }
    }
}

fn check_clips(library: &Library, findings: &Findings) -> Vec<Diagnostic> {
    let (catalog, mut messages) = (library.catalog(), Vec::new());
    let Findings { usable, places, is_partial, .. } = findings;
    let place_names = || places.iter().map(|(name, _)| &**name);
    for clip in catalog.clips() {
        messages.extend(clip.late_keys.iter().cloned());
        for (name, channel) in clip.names.iter().filter(|(_, channel)| !usable.contains(*channel)) {
            let is_excused = match &catalog.targets[*channel] {
                Target::Place(place, _) => findings.may_be_lost(place, catalog),
                _ => *is_partial,
            };
            if is_excused {
                continue;
            }
            let message = name
                .error(format!("no race can use the track `{name}`"))
                .of_kind(Fault::UnknownName)
                .into_warning();
            messages.push(match &catalog.targets[*channel] {
                Target::Place(place, Aspect::Expression(expression)) if catalog.is_place(place) => {
                    message.suggest(expression, catalog.parts().flat_map(|part| part.expressions()))
                }
                Target::Place(place, Aspect::Bend(joint)) if catalog.is_place(place) => {
                    message.suggest(joint, catalog.parts().flat_map(|part| &part.file.bones))
                }
                Target::Place(place, _) => message.suggest(place, place_names()),
                Target::Color(color, _) => message.suggest(color, &catalog.index.color_names),
                _ => message,
            });
        }
        let views = || catalog.parts().flat_map(|part| part.file.views.keys());
        for (switch, name) in clip.switches.iter().flat_map(|switch| {
            switch.keys.iter().filter_map(move |(_, key)| Some((switch, key.name.as_ref()?)))
        }) {
            let message = match &catalog.targets[switch.channel] {
                Target::View if !views().any(|view| view == name) => {
                    name.error(format!("no part has a view `{name}`")).suggest(name, views())
                }
                Target::Place(place, _) => {
                    let slots = || findings.slots_for(place, catalog).into_iter();
                    if slots().next().is_none() || slots().any(|slot| slot.entry(name).is_some()) {
                        continue;
                    }
                    name.error(format!("no part for `{place}` is called `{name}`"))
                        .suggest(name, slots().flat_map(|slot| slot.names()))
                }
                _ => continue,
            };
            messages.push(message.of_kind(Fault::UnknownName));
        }
    }
    let aliases: FxHashSet<&Id> = catalog
        .histories
        .races
        .iter()
        .flat_map(|(_, history)| history)
        .flat_map(|race| race.value.animations.keys())
        .collect();
    for (_, machine) in catalog.machines.iter() {
        let missing = machine
            .clips
            .iter()
            .filter(|clip| !aliases.contains(clip) && catalog.clips.entry(clip).is_none());
        messages.extend(missing.map(|clip| catalog.unknown("clip", clip, catalog.clips.names())));
        for mask in machine.layers.iter().filter_map(|layer| layer.mask.as_ref()) {
            messages.extend(check_mask(library, mask).err());
        }
    }
    messages
}

/// Unless `are_all_read`, some file has not loaded.
pub(super) fn check(
    library: &Library,
    are_all_read: bool,
    unread: &[&Diagnostic],
) -> Vec<Diagnostic> {
    let races: Vec<_> = library.catalog().histories.races.iter().collect();
    let checked =
        races.into_par_iter().map(|(race, history)| check_race(library, race, &history[0].origin));
    let mut findings = checked.reduce(Findings::default, Findings::joined);
    // A race that does not assemble would make all that is meant for it look useless.
    findings.is_partial = !are_all_read
        || library.catalog().races().any(|race| Character::new(library, race).is_err());
    findings.unread =
        unread.iter().filter_map(|fault| Some(fault.location.as_ref()?.text())).collect();
    check_outfits(library, &mut findings);
    let of_clips = check_clips(library, &findings);
    findings.messages.extend(of_clips);
    findings.messages
}
