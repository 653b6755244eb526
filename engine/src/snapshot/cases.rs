//! `snapshots.yaml`.

use crate::{
    diagnostic::{Diagnostic, Result},
    doc::{Format, Id, Number, OneOrMany, Pair, yaml},
    drawing::{Color, Rect},
    export::Shot,
    render::Quality,
    source::Entry,
};
use glam::{UVec2, Vec2};
use indexmap::IndexMap;
use serde::Deserialize;
use std::{
    num::NonZeroU32,
    path::{Path, PathBuf},
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct CaseSpec {
    /// Default: the case's name.
    target: Option<Id>,
    width: Option<NonZeroU32>,
    size: Option<[NonZeroU32; 2]>,
    view: Option<[Number; 4]>,
    morph: Option<Pair>,
    animation: OneOrMany,
    time: Number,
    set: IndexMap<String, String>,
    background: Option<Color>,
    quality: Quality,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct CasesFile {
    #[serde(rename = "format")]
    _format: Format,
    cases: IndexMap<Id, Option<CaseSpec>>,
}

pub(super) struct Case {
    pub name: String,
    pub target: PathBuf,
    pub shot: Shot,
    pub quality: Quality,
}

pub(super) fn read(path: &Path) -> Result<Vec<Case>> {
    const HELP: &str = "list them in snapshots.yaml, as in `cases: {waving: {target: human, animation: wave, time: 0.5}}`";
    let folder = Entry::on_disk(path);
    let file = folder.find("snapshots.yaml").or_else(|| folder.find("snapshots.yml"));
    let cases =
        file.map_or(Ok(CasesFile::default()), |file| yaml::parse(&file.read_text()?, &None))?.cases;
    if cases.is_empty() {
        return Err(Diagnostic::error("this folder lists no cases").in_file(&folder).help(HELP));
    }
    let mut names = rustc_hash::FxHashSet::default();
    let case = |(name, spec): (Id, Option<CaseSpec>)| {
        if name.is_empty()
            || name.starts_with('.')
            || name.contains(['/', '\\', ':', '\0'])
            || !names.insert(name.to_lowercase())
        {
            return Err(name
                .error(format!("`{name}` cannot be the name of a file of its own"))
                .help("a case's name is that of its picture"));
        }
        let spec = spec.unwrap_or_default();
        let target = spec.target.unwrap_or_else(|| name.clone());
        let shot = Shot {
            width: spec.width.map(NonZeroU32::get),
            size: spec.size.map(|size| UVec2::from(size.map(NonZeroU32::get))),
            view: spec.view.map(|[x, y, width, height]| {
                Rect::new(Vec2::new(x.0, y.0), Vec2::new(width.0, height.0))
            }),
            morph: spec.morph.map(Pair::point),
            settings: spec.set.into_iter().collect(),
            animations: spec.animation.0.iter().map(Id::to_string).collect(),
            time: spec.time.0.into(),
            background: spec.background,
        };
        let target = folder
            .find(&target)
            .map_or_else(|| PathBuf::from(&*target), |found| found.path().to_owned());
        Ok(Case { name: name.to_string(), target, shot, quality: spec.quality })
    };
    cases.into_iter().map(case).collect()
}
