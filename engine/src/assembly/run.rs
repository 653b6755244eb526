//! One assembly, from the files that lie over each other to an appearance.

use super::{
    appearance::Appearance, race::ResolvedRace, rigger::Rigger, root::RootFinder, stack::Stack,
};
use crate::{
    catalog::{AssetKey, PartCatalog},
    diagnostic::{Diagnostic, Fault, Result},
    doc::{CharacterFile, Id, Places},
    part::Library,
    rig::NameKey,
};
use std::{
    hash::BuildHasher,
    sync::{Arc, OnceLock},
};

#[derive(Clone, Copy)]
pub(crate) struct Assembly<'a> {
    pub library: &'a Library,
    pub race: &'a Arc<ResolvedRace>,
    pub file: &'a CharacterFile,
    /// A setting for a place that the character lacks is an error. Otherwise it is kept for later.
    pub is_strict: bool,
    /// The parts that clips have switched to, which lie over all others.
    pub switched: Option<&'a Places>,
    pub view: Option<&'a str>,
}

impl<'a> Assembly<'a> {
    pub fn new(library: &'a Library, race: &'a Arc<ResolvedRace>, file: &'a CharacterFile) -> Self {
        Self { library, race, file, is_strict: false, switched: None, view: file.view.as_deref() }
    }

    pub fn strict(self) -> Self {
        Self { is_strict: true, ..self }
    }

    /// Its warnings go to the library.
    pub fn run(self) -> Result<Appearance> {
        let (appearance, warnings) = self.try_on()?;
        self.library.warn(warnings);
        Ok(appearance)
    }

    /// For choices that are only being tried: it hands back its warnings.
    pub fn try_on(self) -> Result<(Appearance, Vec<Diagnostic>)> {
        let Self { library, race, file, view, .. } = self;
        let catalog = library.catalog();
        let mut stack = Stack::new(race, file)?;
        stack.wear(catalog, file, self.switched)?;
        let tree = RootFinder { library, race, view }.assemble(&stack, self.is_strict)?;
        let mut warnings = std::mem::take(&mut stack.warnings);
        warnings.extend(tree.warnings);
        if self.is_strict && !file.complete {
            warnings.extend(unheeded(catalog, file.colors.keys(), file.view.as_ref()));
        }

        let outfits = file.wear.as_deref().unwrap_or_default();
        let mut assets = Vec::from_iter(
            outfits
                .iter()
                .filter_map(|id| Some(AssetKey::new("outfit", catalog.outfits.entry(id)?.0))),
        );
        let mut rigger = Rigger {
            catalog,
            branches: &tree.branches,
            is_complete: file.complete,
            warnings: &mut warnings,
            assets: &mut assets,
        };
        let (rig, places) = rigger.rig(&stack.colors)?;
        let keys: Arc<[_]> = places
            .iter()
            .map(|place| [place.name(), place.short_path()].map(NameKey::of))
            .collect();
        let appearance = Appearance {
            rig,
            channels: Arc::default(),
            layout: rustc_hash::FxBuildHasher.hash_one(&keys),
            race: race.clone(),
            places,
            listed: OnceLock::new(),
            keys,
            color_names: stack.colors.keys().map(Id::to_string).collect(),
            slider_values: race
                .sliders
                .keys()
                .map(|name| Some(file.sliders.get(name)?.0))
                .collect(),
            outfits: outfits.iter().map(Id::to_string).collect(),
            view: view.map(str::to_owned),
            is_complete: file.complete,
            assets: assets.into(),
            has_warned: !warnings.is_empty(),
            ground: Arc::default(),
        };
        Ok((appearance, warnings))
    }
}

impl Appearance {
    /// Makes it ready for a character to keep.
    pub fn finished(mut self, catalog: &PartCatalog) -> Self {
        self.bind(catalog);
        self.share();
        self
    }
}

/// Warnings for colours and a view that no part at all would heed.
pub(crate) fn unheeded<'a>(
    catalog: &PartCatalog,
    colors: impl IntoIterator<Item = &'a Id>,
    view: Option<&Id>,
) -> Vec<Diagnostic> {
    let (known, mut faults) = (&catalog.index.color_names, Vec::new());
    for name in colors.into_iter().filter(|name| !known.contains(&***name)) {
        faults.push(name.error(format!("no part takes a colour `{name}`")).suggest(name, known));
    }
    let views = || catalog.parts().flat_map(|part| part.file.views.keys());
    if let Some(view) = view.filter(|view| !views().any(|known| known == *view)) {
        faults.push(view.error(format!("no part has a view `{view}`")).suggest(view, views()));
    }
    faults.into_iter().map(|fault| fault.of_kind(Fault::UnknownName).into_warning()).collect()
}
