//! Screenshot regression tests for a game's or a mod's own art.
//!
//! ```no_run
//! #[test]
//! fn the_art_looks_as_it_did() -> inkfolk::Result<()> {
//!     let folders = inkfolk::Folders::or_usual(None, None);
//!     inkfolk::snapshot::run("tests/snapshots".as_ref(), &folders, false)?.passed()
//! }
//! # fn main() {}
//! ```
#![allow(clippy::test_attr_in_doctest)]

mod cases;
mod compare;
mod report;

pub use compare::Difference;

use crate::{
    catalog::Folders,
    diagnostic::{Diagnostic, Result},
    export::Opener,
    gpu::Gpu,
    picture::Picture,
    render::{Canvas, Quality},
    source::make_folder,
};
use std::path::{Path, PathBuf};

/// How one case came out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Verdict {
    /// It is as expected.
    Same,
    /// Its picture has been made the expected one.
    Blessed,
    /// It has no expected picture.
    New(Picture),
    /// It is not as expected.
    Different {
        /// What was expected.
        expected: Picture,
        /// What was drawn.
        actual: Picture,
        /// How they differ.
        difference: Difference,
    },
    /// It could not be drawn or compared.
    Failed(Diagnostic),
}

/// How a folder's cases came out.
#[derive(Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// Each case's name, and its verdict.
    pub cases: Vec<(String, Verdict)>,
    /// The HTML page that shows the expected and actual pictures, and their differences.
    pub report: PathBuf,
    /// What loading the targets had to say.
    pub warnings: Vec<Diagnostic>,
}

impl Verdict {
    /// What is wrong, if anything.
    pub fn fault(&self) -> Option<String> {
        match self {
            Self::Same | Self::Blessed => None,
            Self::New(_) => Some("it has no expected picture".to_owned()),
            Self::Different { difference, .. } => Some(difference.summary.clone()),
            Self::Failed(fault) => Some(fault.to_string()),
        }
    }
}

impl Outcome {
    /// An error that names every case that failed, if any did.
    pub fn passed(&self) -> Result<()> {
        let failed: Vec<String> = self
            .cases
            .iter()
            .filter_map(|(name, verdict)| Some(format!("\n  {name}: {}", verdict.fault()?)))
            .collect();
        if failed.is_empty() {
            return Ok(());
        }
        let message = Diagnostic::error(format!(
            "{} of {} snapshots failed:{}",
            failed.len(),
            self.cases.len(),
            failed.concat()
        ));
        Err(message
            .help(format!("look at {}, and bless them if they are right", self.report.display())))
    }
}

/// Draws the cases of `snapshots.yaml` in a folder, compares each with `expected/NAME.png`, and
/// writes `report.html`. With `bless`, pictures that differ or are new become the expected ones.
pub fn run(folder: &Path, folders: &Folders, bless: bool) -> Result<Outcome> {
    let (cases, opener, mut warnings) =
        (cases::read(folder)?, Opener::new(folders.clone()), Vec::new());
    let gpu = Gpu::new(&Default::default())?;
    let mut canvases = [Canvas::new(&gpu, Quality::High)?, Canvas::new(&gpu, Quality::Live)?];
    let mut judge = |case: &cases::Case| {
        let still = case.shot.take(&mut opener.open(&case.target, &mut warnings)?)?;
        let actual = canvases[usize::from(case.quality == Quality::Live)]
            .render(&still.frame, still.size)?;
        let path = folder.join("expected").join(format!("{}.png", case.name));
        let verdict = match path.exists().then(|| Picture::load(&path)) {
            Some(Ok(expected)) => match Difference::between(&actual, &expected) {
                Some(difference) => Verdict::Different { expected, actual, difference },
                None => Verdict::Same,
            },
            Some(Err(fault)) if !bless => return Err(fault),
            _ => Verdict::New(actual),
        };
        match verdict {
            Verdict::New(actual) | Verdict::Different { actual, .. } if bless => {
                make_folder(&folder.join("expected"))
                    .and_then(|()| actual.save(&path))
                    .map(|()| Verdict::Blessed)
            }
            verdict => Ok(verdict),
        }
    };
    let cases = cases
        .into_iter()
        .map(|case| (case.name.clone(), judge(&case).unwrap_or_else(Verdict::Failed)))
        .collect();
    warnings.extend(opener.take_warnings());
    let outcome = Outcome { cases, report: folder.join("report.html"), warnings };
    report::write(&outcome).map(|()| outcome)
}
