//! Each part by itself, and the files that belong to none.

use crate::{
    catalog::{FOLDERS, PartInfo},
    diagnostic::Diagnostic,
    part::Library,
    source::Entry,
};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::{path::PathBuf, sync::Arc};

/// Its faults, and the files that it reads.
fn check_part(library: &Library, info: &Arc<PartInfo>) -> (Vec<Diagnostic>, Vec<PathBuf>) {
    let (mut messages, mut files) = (Vec::new(), Vec::new());
    for view in [None].into_iter().chain(info.file.views.keys().map(|view| Some(&**view))) {
        let part = match library.load(info, view) {
            Ok(part) => part,
            Err(fault) => {
                messages.push(fault);
                continue;
            }
        };
        files.extend(
            part.look.sources.iter().filter_map(|file| file.path().file_name().map(PathBuf::from)),
        );
        if let (true, Some(file)) =
            (part.look.layers.is_empty() && part.look.joints.len() < 2, part.look.sources.first())
        {
            messages.push(
                Diagnostic::warning("this part shows nothing")
                    .in_file(file)
                    .help("what lies off the page, or in a layer named `guide`, is left out"),
            );
        }
        for (joint, variant) in part
            .look
            .joints
            .iter()
            .flat_map(|joint| joint.unmarked.iter().map(move |variant| (joint, *variant)))
        {
            let message = Diagnostic::warning(format!(
                "joint `{}` is missing from this drawing, though others of its part have it",
                joint.name
            ));
            messages.push(message.in_file(&part.look.sources[variant]).help(format!(
                "copy the shape `joint-{}` here, so that it follows the morph",
                joint.name
            )));
        }
    }
    (messages, files)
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

fn strays(
    folder: &Entry,
    parts: &FxHashSet<&std::path::Path>,
    used: &FxHashSet<PathBuf>,
    depth: usize,
    messages: &mut Vec<Diagnostic>,
) {
    for entry in
        folder.list().unwrap_or_default().into_iter().filter(|entry| !parts.contains(entry.path()))
    {
        if entry.is_folder() && depth < 8 {
            strays(&entry, parts, used, depth + 1, messages);
        } else if entry.stem_if(&["svg", "svgz"]).is_some()
            && folder.find("part.yaml").is_none()
            && !entry
                .path()
                .file_name()
                .is_some_and(|name| used.contains(std::path::Path::new(name)))
        {
            let message = Diagnostic::warning("this drawing belongs to no part").in_file(&entry);
            messages.push(message.help(
                "put it in a folder of its own as x0y0.svg, beside a part.yaml that gives its slot",
            ));
        }
    }
}

pub(super) fn check(library: &Library) -> Vec<Diagnostic> {
    let catalog = library.catalog();
    let checked: Vec<_> =
        Vec::from_iter(catalog.parts()).par_iter().map(|info| check_part(library, info)).collect();
    let (messages, used): (Vec<_>, Vec<_>) = checked.into_iter().unzip();
    let mut messages: Vec<Diagnostic> =
        messages.into_iter().flatten().chain(misspelt_slots(library)).collect();
    let used = used.into_iter().flatten().collect();
    let parts = catalog
        .parts()
        .flat_map(|part| part.patches().map(|patch| &patch.source).chain([&part.folder]))
        .map(Entry::path)
        .collect();
    messages.extend(
        catalog.blank_files().map(|file| Diagnostic::warning("this file is empty").in_file(file)),
    );
    for root in catalog.roots() {
        root.find("Parts")
            .into_iter()
            .for_each(|folder| strays(&folder, &parts, &used, 0, &mut messages));
        for folder in root.list().unwrap_or_default().into_iter().filter(Entry::is_folder) {
            let distance = |known: &&str| {
                strsim::damerau_levenshtein(&folder.name().to_lowercase(), &known.to_lowercase())
            };
            if FOLDERS.iter().map(distance).min() == Some(1) {
                messages.push(
                    Diagnostic::warning("this folder is not read")
                        .in_file(&folder)
                        .suggest(&folder.name(), FOLDERS),
                );
            }
        }
    }
    messages
}
