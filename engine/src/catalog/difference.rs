//! What a reload has changed, so that only what uses that is made again.

use super::PartCatalog;
use crate::source::Entry;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// Stands for one asset in any catalog.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct AssetKey(u64);

impl AssetKey {
    /// `kind` is the word that [`Explanation`](super::Explanation) has.
    pub fn new(kind: &str, id: &str) -> Self {
        use twox_hash::XxHash64;
        Self(XxHash64::oneshot(XxHash64::oneshot(0, kind.as_bytes()), id.as_bytes()))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Difference {
    /// Assets have come or gone, so any name may now mean another.
    pub is_total: bool,
    pub assets: FxHashSet<AssetKey>,
}

impl Difference {
    pub fn between(old: &PartCatalog, new: &PartCatalog) -> Self {
        let mut assets = FxHashSet::default();
        let has_same_ids = new.histories.compare(&old.histories, &mut |kind, id| {
            assets.insert(AssetKey::new(kind, id));
        });
        let (a, b) = (&old.index, &new.index);
        let has_same_names = Arc::ptr_eq(a, b)
            || (old
                .parts()
                .map(|part| (part.slot(), part.variant()))
                .eq(new.parts().map(|part| (part.slot(), part.variant())))
                && a.joint_names == b.joint_names
                && a.layer_names == b.layer_names
                && a.color_names == b.color_names);
        Self { is_total: !(has_same_ids && has_same_names), assets }
    }
}

impl PartCatalog {
    /// Whether a file that has changed is a drawing which neither makes a folder a part nor ends one.
    pub(crate) fn is_only_a_drawing(&self, file: &Entry) -> bool {
        let is_in_part = file.path().ancestors().any(|folder| self.index.folders.contains(folder));
        file.stem_if(&["svg", "svgz"]).is_some() && is_in_part && file.is_file()
    }
}
