//! Each part by itself.

use crate::{
    catalog::PartInfo,
    diagnostic::Diagnostic,
    part::{Library, Part},
};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::sync::Arc;

pub(super) fn check_look(part: &Part) -> Vec<Diagnostic> {
    let look = &part.look;
    let mut messages = look.off_page.clone();
    if look.layers.is_empty() && look.joints.len() < 2 {
        let help =
            "what lies off the page, or in a layer that is hidden or named `guide`, is left out";
        messages = vec![
            Diagnostic::warning("this part shows nothing").in_file(&look.sources[0]).help(help),
        ];
    }
    for joint in &look.joints {
        let name = &joint.name;
        for variant in &joint.unmarked {
            let message = format!(
                "joint `{name}` is missing from this drawing, though others of its part have it"
            );
            let help = format!("copy the shape `joint-{name}` here, so that it follows the morph");
            messages.push(Diagnostic::warning(message).in_file(&look.sources[*variant]).help(help));
        }
        if let Some([first, second]) = joint.rival_marks.as_deref() {
            let message =
                format!("`{first}` and `{second}` lie apart, but both mark the one joint `{name}`");
            let help = "if they are two joints, list both under `joints` in part.yaml";
            messages.push(Diagnostic::warning(message).in_file(&look.sources[0]).help(help));
        }
    }
    messages
}

fn check_part(library: &Library, info: &Arc<PartInfo>) -> Vec<Diagnostic> {
    let mut messages = Vec::new();
    for view in [None].into_iter().chain(info.views().map(Some)) {
        match library.load(info, view) {
            Ok(part) => messages.extend(check_look(&part)),
            Err(fault) => messages.push(fault),
        }
    }
    messages
}

/// A slot that no joint accepts may be a root's or a prop's, so only a near miss is reported.
fn misspelt_slots(library: &Library) -> Vec<Diagnostic> {
    let catalog = library.catalog();
    let joints = catalog.parts().flat_map(|part| &part.file.joints);
    let accepted: FxHashSet<&str> = joints
        .filter_map(|joint| joint.value.accepts.as_deref().or(joint.value.name.as_deref()))
        .collect();
    let is_near = |slot: &str| {
        accepted.iter().any(|other| {
            strsim::damerau_levenshtein(&slot.to_lowercase(), &other.to_lowercase()) <= 1
                && slot.len() > 2
        })
    };
    let slots = catalog.parts().filter_map(|part| part.file.slot.as_ref());
    let odd = slots
        .filter(|slot| !accepted.contains(&***slot) && !catalog.is_place(slot) && is_near(slot));
    odd.map(|slot| {
        slot.error(format!("no joint accepts the slot `{slot}`"))
            .suggest(slot, &accepted)
            .into_warning()
    })
    .collect()
}

pub(super) fn check(library: &Library) -> Vec<Diagnostic> {
    let parts = Vec::from_iter(library.catalog().parts());
    let mut messages: Vec<_> =
        parts.par_iter().flat_map_iter(|info| check_part(library, info)).collect();
    messages.extend(misspelt_slots(library));
    messages
}
