//! What one folder holds: `Assets/`, or a mod. Only YAML and palettes are read.

use super::{kinds::Contents, reader::Reader};
use crate::{
    diagnostic::Diagnostic,
    doc::Owner,
    source::{Changes, Entry},
};

#[derive(Debug, Default)]
pub(super) struct Pack {
    pub root: Option<Entry>,
    pub contents: Contents,
    /// Of the folder itself, and of the files that are missing from it.
    pub faults: Vec<Diagnostic>,
}

impl Pack {
    /// It reads again only what has changed since `before`.
    pub fn read(root: &Entry, owner: &Owner, before: &Self, changes: &Changes) -> Self {
        let contents = Contents::read(&Reader { root, owner, changes }, &before.contents);
        let faults = root.list().err().into_iter().chain(contents.faults().cloned()).collect();
        Self { root: Some(root.clone()), contents, faults }
    }
}
