//! Finds and reads the SVG files of a part.

use crate::{
    catalog::{PartInfo, cell_of},
    diagnostic::{Diagnostic, Result},
    doc::{Id, VariantSpec},
    drawing::{Drawing, Shape},
    morph::Grid,
    source::Entry,
    svg,
};
use glam::UVec2;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex};

/// One drawing of a part: a file, or one named group of it.
#[derive(Clone)]
pub(super) struct Source {
    pub file: Entry,
    pub select: Option<Id>,
}

pub(super) fn find(folder: &Entry, path: &Id) -> Result<Entry> {
    folder.find(path).ok_or_else(|| {
        if path.starts_with(['/', '\\']) || path.contains(":\\") || path.contains(":/") {
            return path
                .error(format!("`{path}` is an absolute path"))
                .help("write it from this file's own folder");
        }
        let mut on_the_way =
            path.match_indices(['/', '\\']).filter_map(|(at, _)| folder.find(&path[..at]));
        if let Some(outside) = on_the_way.find_map(|above| above.list().err()) {
            return outside.near(path.0.location().as_ref());
        }
        let names = folder.list().unwrap_or_default().into_iter().map(|entry| entry.name());
        folder.miss(path, path.error(format!("{folder} has no `{path}`")).suggest(path, names))
    })
}

fn named_by_cell(folder: &Entry) -> Result<Vec<(UVec2, Source)>> {
    let files = folder.list()?.into_iter();
    Ok(files.filter_map(|file| Some((cell_of(&file)?, Source { file, select: None }))).collect())
}

/// The drawings of a grid, with their cells, from the one nearest to 0, 0 outward. `view_folder`
/// is that of a view with drawings of its own.
pub(super) fn grid_sources(
    info: &PartInfo,
    view_folder: Option<&Entry>,
    listed: &[VariantSpec],
) -> Result<Vec<(UVec2, Source)>> {
    let folder = view_folder.unwrap_or(&info.folder);
    let source = |variant: &VariantSpec| {
        Ok((
            UVec2::new(variant.x, variant.y),
            Source {
                file: find(view_folder.unwrap_or(info.folder_of(&variant.file)), &variant.file)?,
                select: variant.select.clone(),
            },
        ))
    };
    let mut sources: Vec<(UVec2, Source)> = listed.iter().map(source).collect::<Result<_>>()?;
    let mut fill = |more: Vec<(UVec2, Source)>, wins: bool| {
        sources.retain(|(cell, _)| !wins || more.iter().all(|(other, _)| other != cell));
        let taken: Vec<UVec2> = sources.iter().map(|(cell, _)| *cell).collect();
        sources.extend(more.into_iter().filter(|(cell, _)| !taken.contains(cell)));
    };
    let is_own = |variant: &VariantSpec| {
        view_folder.is_some() || info.folder_of(&variant.file).path() == folder.path()
    };
    if !listed.iter().any(is_own) {
        fill(named_by_cell(folder)?, false);
    }
    // A patch's folder may hold drawings for some cells.
    for patch in Vec::from_iter(info.patches().filter(|_| view_folder.is_none())).iter().rev() {
        fill(named_by_cell(&patch.source)?, true);
    }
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
pub(super) struct Sheets(Mutex<FxHashMap<String, Arc<Drawing>>>);

impl Sheets {
    pub fn read(
        &self,
        Source { file, select }: &Source,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Drawing> {
        let name = file.to_string();
        let Some(group) = select else { return svg::read(&file.read()?, &name, warnings) };
        let known = || crate::sync::lock(&self.0);
        let whole = known().get(&name).cloned();
        let whole =
            whole.map_or_else(|| svg::read(&file.read()?, &name, warnings).map(Arc::new), Ok)?;
        known().insert(name, whole.clone());
        // `head` would also find `head-2`, which is another part if the file has both.
        let is_exact = |shape: &Shape| shape.names.iter().any(|name| name.exact() == &**group);
        let is_shown = whole.shapes.iter().any(is_exact);
        // An artist hides all the layers of a sheet but the one being worked on.
        let whole = match is_shown {
            true => whole,
            false => Arc::new(svg::read_revealing(
                &file.read()?,
                &file.to_string(),
                Some(group),
                warnings,
            )?),
        };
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
        .filter(|name| !name.is_automatic() && name.after("joint-").is_none())
        .map(|name| name.as_str())
}
