//! Finds and reads the SVG files of a part.

use crate::{
    catalog::{Id, VariantSpec, cell_of},
    diagnostic::{Diagnostic, Result},
    drawing::{Drawing, Shape},
    morph::Grid,
    source::Entry,
    svg,
};
use glam::UVec2;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// One drawing of a part: a file, or one named group of it.
#[derive(Clone)]
pub(super) struct Source {
    pub file: Entry,
    pub select: Option<Id>,
}

pub(super) fn find(folder: &Entry, path: &Id) -> Result<Entry> {
    folder.find(path).ok_or_else(|| {
        let names = folder.list().unwrap_or_default().into_iter().map(|entry| entry.name());
        path.error(format!("{folder} has no `{path}`")).suggest(path, names)
    })
}

/// The drawings of a grid, with their cells, from the one nearest to 0, 0 outward.
pub(super) fn grid_sources(folder: &Entry, listed: &[VariantSpec]) -> Result<Vec<(UVec2, Source)>> {
    let source = |variant: &VariantSpec| {
        Ok((
            UVec2::new(variant.x, variant.y),
            Source { file: find(folder, &variant.file)?, select: variant.select.clone() },
        ))
    };
    let mut sources: Vec<(UVec2, Source)> = match listed {
        [] => folder
            .list()?
            .into_iter()
            .filter_map(|file| Some((cell_of(&file)?, Source { file, select: None })))
            .collect(),
        _ => listed.iter().map(source).collect::<Result<_>>()?,
    };
    sources.sort_by_key(|(cell, _)| (u64::from(cell.x) + u64::from(cell.y), cell.y));
    let at = |index: usize, message: String| {
        let (cell, source): &(UVec2, Source) = &sources[index];
        let typed = listed.iter().rfind(|variant| [variant.x, variant.y] == cell.to_array());
        Diagnostic::error(message)
            .in_file(&source.file)
            .near(typed.and_then(|variant| variant.file.0.location()).as_ref())
    };
    if let Some(index) =
        sources.iter().position(|(cell, _)| cell.max_element() >= Grid::LONGEST_SIDE)
    {
        return Err(at(
            index,
            format!("a grid has at most {} drawings along a side", Grid::LONGEST_SIDE),
        ));
    }
    if let Some(index) = sources.windows(2).position(|pair| pair[0].0 == pair[1].0) {
        let (cell, first) = &sources[index];
        return Err(at(
            index + 1,
            format!("cell {}, {} already has a drawing: {}", cell.x, cell.y, first.file),
        ));
    }
    if sources.is_empty() {
        return Err(Diagnostic::error("this part has no drawings")
            .in_file(folder)
            .help("save one here as x0y0.svg"));
    }
    Ok(sources)
}

/// Keeps the files that parts are cut from, so that each is parsed once.
#[derive(Default)]
pub(super) struct Files(Mutex<FxHashMap<String, Arc<Drawing>>>);

impl Files {
    pub fn read(
        &self,
        Source { file, select }: &Source,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Drawing> {
        let name = file.to_string();
        let Some(group) = select else { return svg::read(&file.read()?, &name, warnings) };
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let whole = known().get(&name).cloned();
        let whole =
            whole.map_or_else(|| svg::read(&file.read()?, &name, warnings).map(Arc::new), Ok)?;
        known().insert(name, whole.clone());
        // `head` would also find `head-2`, which is another part if the file has both.
        let is_exact = |shape: &Shape| shape.names.iter().any(|name| name.exact() == &**group);
        let selected = match whole.shapes.iter().any(is_exact) {
            true => whole.filtered(is_exact),
            false => whole.filtered(|shape| shape.is_in(group)),
        };
        if selected.shapes.is_empty() {
            return Err(group
                .error(format!("{file} has no group `{group}`"))
                .suggest(group, names_in(&whole)));
        }
        Ok(selected)
    }
}

/// The names that an artist has given in a drawing.
pub(crate) fn names_in(drawing: &Drawing) -> impl Iterator<Item = &str> {
    drawing
        .shapes
        .iter()
        .flat_map(|shape| shape.names.iter())
        .filter(|name| !name.is_automatic())
        .map(|name| name.as_str())
}
