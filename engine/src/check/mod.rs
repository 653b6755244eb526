//! Finds every fault in a game's assets and mods, without a GPU.

mod parts;
mod races;

use crate::{
    catalog::Folders,
    diagnostic::{Diagnostic, Fault, Severity},
    part::Library,
    scene::{self, Registry, Scene},
};

/// Every message, in order of file and line. `registry` has the components that scenes may hold.
///
/// What a game would go on past, such as a mod that it disables, is an error here. A warning is
/// something that works, but perhaps not as meant.
pub fn check(folders: &Folders, registry: &Registry) -> Vec<Diagnostic> {
    let library = match Library::open_past_faults(folders) {
        Ok(library) => library,
        Err(fault) => return vec![fault],
    };
    let mut messages = parts::check(&library);
    messages.extend(races::check(&library));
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
    tidy(messages)
}

/// One cause may be met many times, and be worded longer where the work went on past it.
fn tidy(mut messages: Vec<Diagnostic>) -> Vec<Diagnostic> {
    messages.sort_by_cached_key(|message| {
        let place =
            message.location.as_ref().map(|at| (at.file_name().to_owned(), at.line_and_column()));
        (place, message.message.clone(), message.severity == Severity::Warning)
    });
    messages.dedup_by(|later, first| {
        let is_same = later.location == first.location && later.message.starts_with(&first.message);
        first.severity = if is_same { first.severity.max(later.severity) } else { first.severity };
        is_same
    });
    messages
}
