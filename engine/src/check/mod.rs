//! Finds every fault in a game's assets and mods, without a GPU.

mod files;
mod parts;
mod path;
mod races;

pub use path::check_path;

use crate::{
    catalog::{Folders, Usage, is_part_file},
    diagnostic::{Diagnostic, Fault, Severity},
    part::Library,
    scene::{self, Registry, Scene},
    source::Entry,
};

/// Every message, in order of file and line. `registry` has the components that scenes may hold.
///
/// What a game would go on past, such as a mod that it disables, is an error here. A warning is
/// something that works, but perhaps not as meant.
pub fn check(folders: &Folders, registry: &Registry) -> Vec<Diagnostic> {
    let library = match Library::scan(Entry::on_disk("".as_ref()), folders, true) {
        Ok(library) => library,
        Err(fault) => return vec![fault],
    };
    let usages: Vec<Usage> = library.catalog().usages().collect();
    let unread: Vec<&Diagnostic> = usages.iter().flat_map(|usage| &usage.faults).collect();
    let mut messages = parts::check(&library);
    let are_all_read =
        unread.is_empty() && messages.iter().all(|message| message.severity == Severity::Warning);
    messages.extend(files::check(library.catalog(), &usages));
    messages.extend(races::check(&library, are_all_read, &unread));
    for id in library.catalog().scenes() {
        let scene = Scene::find(&library, registry, id);
        messages.extend(
            scene.and_then(|scene| scene.spawn(&mut scene::new_world(&library, registry))).err(),
        );
    }
    messages.extend(library.messages().into_iter().map(|message| match message.fault {
        Fault::LeftOut => message.into_error(),
        _ => message,
    }));

    // What names a thing whose file does not load is not at fault.
    let lost: Vec<String> = unread.iter().flat_map(|fault| names_in_unread(fault)).collect();
    let misses_lost = |message: &Diagnostic| {
        let mut quoted = message.message.split('`').skip(1).step_by(2);
        message.fault != Fault::Other
            && quoted.any(|name| lost.iter().any(|lost| name.rsplit(':').next() == Some(lost)))
    };
    messages.retain(|message| {
        !misses_lost(message) || unread.iter().any(|fault| fault.location == message.location)
    });
    tidy(messages)
}

/// What the thing in a file that does not load would have been called, as far as can be told.
fn names_in_unread(fault: &Diagnostic) -> Vec<String> {
    let Some(location) = &fault.location else { return Vec::new() };
    let file = Entry::on_disk(location.file_name().as_ref());
    let name = if is_part_file(&file) { file.parent().name() } else { file.name() };
    let mut names = vec![name.split('.').next().unwrap_or_default().to_owned()];
    for line in location.text().lines() {
        if let Some(("id" | "variant", value)) = line.split_once(':') {
            let value = value.split(" #").next().unwrap_or_default();
            names.push(value.trim().trim_matches(['"', '\'']).to_owned());
        }
    }
    names
}

/// One cause may be met many times, and be worded longer where the work went on past it.
fn tidy(mut messages: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let place_of = |message: &Diagnostic| {
        message.location.as_ref().map(|at| (at.file_name().to_owned(), at.line_and_column()))
    };
    messages.sort_by_cached_key(|message| {
        (
            place_of(message),
            message.message.len(),
            message.message.clone(),
            message.severity == Severity::Warning,
        )
    });
    let mut kept: Vec<Diagnostic> = Vec::new();
    for later in messages {
        let mut at_same_place =
            kept.iter_mut().rev().take_while(|first| first.location == later.location);
        match at_same_place.find(|first| later.message.contains(&first.message)) {
            Some(first) => first.severity = first.severity.max(later.severity),
            None => kept.push(later),
        }
    }
    kept.sort_by_cached_key(|message| (place_of(message), message.message.clone()));
    kept
}
